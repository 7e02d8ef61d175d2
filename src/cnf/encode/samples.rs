//! The constraints on which an encoding is tried, and the assignments for each.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::encoding::Kind;
use crate::problem::{Bond, Bonds, Constraint, Cycle, Edge, Lit, Problem, Region, Sum};

const CASES: usize = 60;
/// Connectivity has a third form, which gets these further cases.
const SPANNING_CASES: usize = 30;
/// The vertices of the long graphs. Small graphs hide a cap on depth, and a counter that wraps too soon.
const LENGTHS: [u32; 3] = [11, 20, 35];
/// Each is the length of a second loop that some modulus of a counter divides.
const SECOND_LOOPS: [u32; 4] = [6, 8, 16, 30];

pub struct Sample {
    pub problem: Problem,
    pub assignments: Vec<Vec<bool>>,
}

/// The smallest come first, so that a fault is shown on one that can be read.
pub fn samples(kind: Kind) -> Vec<Sample> {
    let (mut rng, mut samples) = (Rng::with_seed(0), Vec::new());
    for case in 0..CASES + if kind == Kind::Connectivity { SPANNING_CASES } else { 0 } {
        let problem = sample(kind, case, &mut rng);
        samples.push(Sample { assignments: assignments(problem.len(), &mut rng), problem });
    }
    if kind == Kind::Connectivity {
        samples.extend(LENGTHS.into_iter().flat_map(long_graphs));
        samples.extend(
            iproduct!(SECOND_LOOPS, [true, false]).map(|(length, is_rooted)| two_loops(length, is_rooted)),
        );
    }
    samples
}

fn with_choices(choices: u32) -> Problem {
    let mut problem = Problem::new();
    for _ in 0..choices {
        problem.choice([]);
    }
    problem
}

/// A chain as a region and as a spanning graph, and a ring, each whole and with any one choice unmade.
fn long_graphs(length: u32) -> [Sample; 3] {
    let chain = (1..length).map(|vertex| (vertex - 1, [vertex - 1, vertex]));
    let [mut region, mut spanning, mut ring] = [length, length - 1, length].map(with_choices);
    region.connected(&region.choices().collect_vec(), chain.clone().map(|(_, ends)| ends.into()));
    spanning.spanning([], chain.clone(), []);
    ring.cycle(chain.chain([(length - 1, [length - 1, 0])]), 0..length);
    [region, spanning, ring].map(|problem| {
        let all_but = |unmade| (0..problem.len()).map(|choice| choice != unmade).collect();
        Sample { assignments: (0..=problem.len()).map(all_but).collect(), problem }
    })
}

/// A triangle and a longer loop beside it, each under one choice.
fn two_loops(length: u32, is_rooted: bool) -> Sample {
    let ring =
        |choice, first, length| (0..length).map(move |at| (choice, [first + at, first + (at + 1) % length]));
    let mut problem = with_choices(2);
    problem.cycle(ring(0, 0, 3).chain(ring(1, 3, length)), is_rooted.then_some(0));
    Sample {
        problem,
        assignments: iproduct!([false, true], [false, true]).map(|(a, b)| vec![a, b]).collect(),
    }
}

/// All assignments of a few choices. Of many, those with up to two made, and some with three.
fn assignments(choices: usize, rng: &mut Rng) -> Vec<Vec<bool>> {
    let sets: Vec<Vec<usize>> = match choices {
        ..=10 => (0..choices).powerset().collect(),
        _ => (0..=3)
            .flat_map(|size| (0..choices).combinations(size))
            .filter(|s| s.len() < 3 || rng.u8(..) < 4)
            .collect(),
    };
    sets.iter().map(|set| (0..choices).map(|choice| set.contains(&choice)).collect()).collect()
}

/// One constraint, with shared choices and parallel edges as folding leaves them.
fn sample(kind: Kind, case: usize, rng: &mut Rng) -> Problem {
    let len = if kind == Kind::AtMostOne { 2 + case as u32 / 2 } else { rng.u32(3..=9) };
    let mut problem = with_choices(len);
    let choices = problem.choices().collect_vec();
    let vertices = if case.is_multiple_of(2) { rng.u32(2..=6) } else { len + rng.u32(..2) };
    let pair = |rng: &mut Rng| {
        let first = rng.u32(..vertices);
        [first, (first + rng.u32(1..vertices)) % vertices]
    };
    match kind {
        Kind::AtMostOne if case.is_multiple_of(2) => problem.at_most_one(choices),
        Kind::AtMostOne => problem.exactly_one(choices),
        Kind::Cardinality => {
            let heaviest = 1 + case as u32 % 4;
            let terms = choices.iter().map(|&choice| (choice, rng.u32(1..=heaviest))).collect_vec();
            let total = rng.u32(..=len * heaviest);
            problem.constraints.push(Constraint::Sum(Sum { terms, total }));
        }
        Kind::Connectivity if case >= CASES => {
            let bond = |index| Bond { ends: pair(rng), on: Lit::new(index % len, rng.bool()) };
            let bonds = (0..len + vertices / 2).map(bond).collect();
            problem.constraints.push(Constraint::Spanning(Bonds { vertices: vertices as usize, bonds }));
        }
        Kind::Connectivity if case.is_multiple_of(2) => {
            let edges =
                (0..len + rng.u32(..3)).map(|index| Edge { ends: pair(rng), choice: index % len }).collect();
            let required = (0..vertices).map(|vertex| vertex == 0 || rng.u8(..) < 80).collect();
            problem.constraints.push(Constraint::Cycle(Cycle { required, edges }));
        }
        Kind::Connectivity => {
            let members = (0..vertices).map(|vertex| vertex % len).collect();
            let pairs = (0..vertices + 2).map(|_| pair(rng)).collect();
            problem.constraints.push(Constraint::Connected(Region { members, pairs }));
        }
    }
    problem
}
