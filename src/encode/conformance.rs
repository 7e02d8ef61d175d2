//! The check that every encoding must pass, ours and other people's.

use fastrand::Rng;
use itertools::Itertools;
use varisat::ExtendFormula;

use super::{Encoder, Encoding, Encodings, Kind, lazy};
use crate::error::{Error, Result};
use crate::problem::{Bond, Constraint, Cycle, Edge, Lit, Problem, Region, Spanning};

const CASES: usize = 60;
/// Connectivity has a third form, which gets these further cases.
const SPANNING_CASES: usize = 30;

/// Tries an encoding on small constraints, under every assignment of their choices.
///
/// It must accept exactly the assignments that meet the constraint. If it claims to keep the count,
/// each of those must have one model; if it does not, some must have more.
pub fn check(encoding: &Encoding) -> Result<()> {
    let fail =
        |what: String| Err(Error::Disagreement(format!("{}={} {what}", encoding.key(), encoding.name())));
    let encodings = Encodings::only(encoding.clone());
    let mut rng = Rng::with_seed(0);
    let mut adds_models = false;
    let cases = CASES + if encoding.kind() == Kind::Connectivity { SPANNING_CASES } else { 0 };
    for case in 0..cases {
        let problem = sample(encoding.kind(), case, &mut rng);
        let encoder = Encoder::new(&problem, &encodings, true);
        let cnf = encoder.cnf()?;
        let mut solver = varisat::Solver::new();
        (0..cnf.variables).for_each(|_| _ = solver.new_var());
        cnf.clauses.iter().for_each(|clause| solver.add_clause(&convert(clause.iter().copied())));
        for values in assignments(problem.len(), &mut rng) {
            let lits = convert((0..).zip(&values).map(|(choice, &value)| Lit::new(choice, !value)));
            solver.assume(&lits);
            let is_accepted = solver.solve().is_ok_and(|found| found)
                && (!encoder.is_lazy() || lazy::cuts(&problem, &values).is_empty());
            let describe = || {
                format!(
                    "the choices {:?} under {:?}",
                    values.iter().positions(|&v| v).collect_vec(),
                    problem.constraints
                )
            };
            if is_accepted != problem.is_solved_by(&values) {
                return fail(format!(
                    "wrongly {} {}",
                    if is_accepted { "accepts" } else { "rejects" },
                    describe()
                ));
            }
            if is_accepted && !adds_models {
                let model = solver.model().unwrap_or_default();
                solver.add_clause(&model[..cnf.variables as usize].iter().map(|&lit| !lit).collect_vec());
                adds_models = solver.solve().is_ok_and(|found| found);
                if adds_models && encoding.keeps_count() {
                    return fail(format!("claims to keep the count, but has two models for {}", describe()));
                }
            }
        }
    }
    if encoding.is_exportable() && !adds_models && !encoding.keeps_count() {
        return fail("keeps the count in every case tried; say so with keeping_count()".into());
    }
    Ok(())
}

fn convert(lits: impl Iterator<Item = Lit>) -> Vec<varisat::Lit> {
    lits.map(|lit| varisat::Lit::from_index(lit.vidx(), lit.is_pos())).collect()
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
    let mut problem = Problem::new();
    let choices = (0..len).map(|_| problem.choice([])).collect_vec();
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
            problem.sum(terms, rng.u32(..=len * heaviest));
        }
        Kind::Connectivity if case >= CASES => {
            let bond = |index| Bond { ends: pair(rng), on: Lit::new(index % len, rng.bool()) };
            let bonds = (0..len + vertices / 2).map(bond).collect();
            problem.constraints.push(Constraint::Spanning(Spanning { vertices: vertices as usize, bonds }));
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
