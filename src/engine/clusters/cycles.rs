//! Cycles whose edges have a given weight, by walking them.
//!
//! If some vertex is required, as the hub of open tours is, every walk sets out from that *root*, and is known by its
//! first stop. Otherwise each cycle is walked from its least vertex. Either way it is met once in each direction.

use itertools::Itertools;
use num_bigint::BigUint;

use super::surroundings::{self, Class};
use crate::base::{Control, Lists, Result};
use crate::engine::run::Run;
use crate::problem::{Choice, Constraint, Cycle, OpenPart, Sum, made, weight_of};

/// With so much weight left, a walk looks whether it is to stop.
const WEIGHT_TO_CHECK: u32 = 5;
/// In nanoseconds: an arc that is tried, and one that is compared with those of another vertex.
const ARC: f64 = 3.0;
const COMPARISON: f64 = 10.0;
/// The share of a stop's arcs by which a walk goes on, if it may end anywhere and if it must come home.
const ONWARD: [f64; 2] = [0.75, 0.5];

/// An edge, as it leaves a vertex.
#[derive(Clone, Copy, Default)]
struct Arc {
    to: u32,
    edge: u32,
    choice: Choice,
    weight: u32,
    /// How many of the required vertices and the edges that must be used it passes.
    duties: u32,
}

pub struct Cycles {
    /// Those of each vertex, in the order of their other ends.
    arcs: Lists<Arc>,
    /// For each choice, how many edges it has. They are several after folding.
    edges_of: Vec<u32>,
    root: Option<u32>,
    total: u32,
    duties: u32,
    /// The open choices that no constraint mentions, such as the direction of a tour.
    free: usize,
    classes: Vec<Class>,
}

impl Cycles {
    /// `None` unless the sum is over the edges of the only cycle, and every edge that avoids the root weighs something.
    pub fn new(open: &OpenPart, sum: &Sum) -> Option<Cycles> {
        let cycle = only_cycle(open)?;
        let value = |choice: Choice| open.fixed[choice as usize];
        let edges = cycle.edges.iter().filter(|edge| value(edge.choice) != Some(false)).collect_vec();
        let mut edges_of = vec![0; open.fixed.len()];
        for edge in &edges {
            edges_of[edge.choice as usize] += 1;
        }
        let is_stray = |choice: Choice| edges_of[choice as usize] == 0 && value(choice) != Some(false);
        let incidence = cycle.incidence();
        let root = cycle.required.iter().positions(|&is| is).max_by_key(|&vertex| incidence[vertex].len());
        let root = root.map(|root| root as u32);
        let mut arcs = Vec::new();
        for (number, edge) in (0..).zip(&edges) {
            let (whole, parts) = (weight_of(&sum.terms, edge.choice), edges_of[edge.choice as usize]);
            if whole % parts != 0 || (whole == 0 && edge.ends.iter().all(|&end| Some(end) != root)) {
                return None;
            }
            for from in edge.ends {
                let to = edge.other(from);
                let duties = u32::from(cycle.required[to as usize]) + u32::from(value(edge.choice).is_some());
                arcs.push((
                    from,
                    Arc { to, edge: number, choice: edge.choice, weight: whole / parts, duties },
                ));
            }
        }
        if sum.terms.iter().any(|term| is_stray(term.0)) {
            return None;
        }
        arcs.sort_by_key(|(_, arc)| arc.to);
        let fixed_edges = edges.iter().filter(|edge| value(edge.choice).is_some()).count();
        let mut cycles = Cycles {
            arcs: Lists::grouped(cycle.required.len(), arcs.into_iter()),
            root,
            total: sum.total,
            duties: (cycle.required.iter().filter(|&&is| is).count() + fixed_edges) as u32,
            free: open.choices().filter(|&choice| is_stray(choice)).count(),
            edges_of,
            classes: Vec::new(),
        };
        cycles.classes = cycles.classify();
        Some(cycles)
    }

    fn classify(&self) -> Vec<Class> {
        let mut neighbours = Lists::default();
        for (vertex, arcs) in (0..).zip(self.arcs.iter()) {
            let ends = arcs.iter().map(|arc| arc.to);
            neighbours.push(ends.filter(|&to| Some(to) != self.root && Some(vertex) != self.root));
        }
        // What shares a choice may be anywhere, so a vertex at such an edge is like no other. Nor is the root.
        let colour = |(vertex, arcs): (u32, &[Arc])| {
            let is_unique =
                Some(vertex) == self.root || arcs.iter().any(|arc| self.edges_of[arc.choice as usize] > 1);
            let roles = arcs.iter().map(|arc| (arc.weight, arc.duties, Some(arc.to) == self.root));
            (is_unique.then_some(vertex), roles.collect_vec())
        };
        // A cycle stays within half its length of any stop.
        let reach = if self.root.is_some() { self.total } else { self.total / 2 } + 1;
        surroundings::classes(&neighbours, (0..).zip(self.arcs.iter()).map(colour), reach)
    }

    pub fn work(&self) -> f64 {
        let arcs = self.arcs.iter().flatten().filter(|arc| Some(arc.to) != self.root).count() as f64;
        let degree = arcs / self.arcs.len() as f64;
        let onward = (ONWARD[usize::from(self.root.is_none())] * degree).max(1.0);
        let stops = onward.powi(self.total as i32 - i32::from(self.root.is_none()));
        COMPARISON * arcs * f64::from(self.total) + ARC * self.classes.len() as f64 * stops * degree
    }

    pub fn count(&self, run: &Run) -> Result<BigUint> {
        let walks =
            surroundings::at_each(&self.classes, run, || Walk::new(self, &run.control), Walk::all_from)?;
        let both_ways: BigUint =
            walks.into_iter().map(|(walks, vertices)| BigUint::from(walks) * vertices).sum();
        assert!(!both_ways.bit(0), "each cycle is walked in both directions");
        Ok(both_ways >> 1 << self.free)
    }
}

/// The only other constraints that may bind are the sum, and a clause that any cycle meets.
fn only_cycle<'a>(open: &OpenPart<'a>) -> Option<&'a Cycle> {
    let cycles = open
        .constraints
        .iter()
        .filter_map(|own| if let Constraint::Cycle(cycle) = own { Some(cycle) } else { None });
    let cycle = cycles.exactly_one().ok()?;
    let is_implied = |constraint: &&Constraint| match constraint {
        Constraint::Cycle(_) | Constraint::Sum(_) => true,
        Constraint::Clause(lits) => {
            cycle.edges.iter().all(|edge| lits.binary_search(&made(edge.choice)).is_ok())
        }
        _ => false,
    };
    open.constraints.iter().all(is_implied).then_some(cycle)
}

/// One thread's walk.
struct Walk<'a> {
    cycles: &'a Cycles,
    control: &'a Control,
    home: u32,
    /// The least weight on the way home from each vertex. One that is passed or too far has `AWAY`.
    distances: Vec<u32>,
    near: Vec<u32>,
    /// For each choice the edges that are used, and how many edges those choices have that are not.
    used: Vec<u32>,
    missing: u32,
}

const AWAY: u32 = u32::MAX / 2;

impl<'a> Walk<'a> {
    fn new(cycles: &'a Cycles, control: &'a Control) -> Self {
        let (distances, used) = (vec![AWAY; cycles.arcs.len()], vec![0; cycles.edges_of.len()]);
        let mut walk = Walk { cycles, control, home: 0, distances, near: Vec::new(), used, missing: 0 };
        if let Some(root) = cycles.root {
            walk.settle_at(root, 0);
        }
        walk
    }

    /// Finds the distances, among the vertices from `least` on. An arc from home is taken to be free if any is.
    fn settle_at(&mut self, home: u32, least: u32) {
        for vertex in self.near.drain(..) {
            self.distances[vertex as usize] = AWAY;
        }
        let arcs = &self.cycles.arcs;
        let first_step = u32::from(arcs[home as usize].iter().all(|arc| arc.weight > 0));
        self.home = home;
        self.distances[home as usize] = 0;
        self.near.push(home);
        let mut next = 0;
        while let Some(&vertex) = self.near.get(next) {
            let distance = if vertex == home { first_step } else { self.distances[vertex as usize] + 1 };
            for &Arc { to, .. } in &arcs[vertex as usize] {
                if to >= least && self.distances[to as usize] == AWAY && 2 * distance <= self.cycles.total {
                    self.distances[to as usize] = distance;
                    self.near.push(to);
                }
            }
            next += 1;
        }
    }

    /// The walks that this vertex is the first stop of, or else the least vertex.
    fn all_from(&mut self, vertex: u32) -> Result<u64> {
        let Cycles { arcs, root, total, duties, .. } = self.cycles;
        if root.is_none() {
            self.settle_at(vertex, vertex);
        }
        let first_arcs = match *root {
            Some(root) => {
                let all = &arcs[root as usize];
                &all[all.partition_point(|arc| arc.to < vertex)..all.partition_point(|arc| arc.to <= vertex)]
            }
            None => &arcs[vertex as usize],
        };
        let mut walks = 0;
        for arc in first_arcs {
            walks += self.along(arc, *total, *duties)?;
        }
        Ok(walks)
    }

    /// The ways to finish by this arc, with so much weight and so many duties left.
    #[inline(always)]
    fn along(&mut self, arc: &Arc, weight: u32, duties: u32) -> Result<u64> {
        if arc.weight + self.distances[arc.to as usize] > weight {
            return Ok(0);
        }
        let weight = weight - arc.weight;
        let duties = duties - arc.duties;
        let missing = self.missing;
        let choice = arc.choice as usize;
        self.missing = missing + if self.used[choice] == 0 { self.cycles.edges_of[choice] } else { 0 } - 1;
        let walks = if arc.to == self.home {
            u64::from(weight == 0 && duties == 0 && self.missing == 0)
        } else {
            self.used[choice] += 1;
            let walks = self.onward(arc, weight, duties)?;
            self.used[choice] -= 1;
            walks
        };
        self.missing = missing;
        Ok(walks)
    }

    fn onward(&mut self, arrival: &Arc, weight: u32, duties: u32) -> Result<u64> {
        if weight >= WEIGHT_TO_CHECK {
            self.control.check()?;
        }
        let distance = std::mem::replace(&mut self.distances[arrival.to as usize], AWAY);
        let mut walks = 0;
        for arc in self.cycles.arcs[arrival.to as usize].iter().filter(|arc| arc.edge != arrival.edge) {
            walks += self.along(arc, weight, duties)?;
        }
        self.distances[arrival.to as usize] = distance;
        Ok(walks)
    }
}
