//! Local search: quick ways to one solution of a large, easy problem. They prove nothing when they fail.

mod factor;
mod loops;
mod repair;
mod splitting;

use fastrand::Rng;

use super::run::{Method, Run};
use crate::base::Result;
use crate::problem::{Choice, Components, Constraint, Cycle, Problem};
use factor::Graph;
pub use loops::join_loops;
use repair::Packing;

/// A few loops may have no swap between them, and then another factor is tried.
const FACTORS_TO_TRY: usize = 4;

/// A problem that one of the methods suits, ready for any number of searches.
pub struct Local<'a> {
    problem: &'a Problem,
    form: Neighbourhood<'a>,
}

enum Neighbourhood<'a> {
    /// Each vertex is to have so many edges: two in a tour, and one in a tiling by dominoes.
    Factor(Graph),
    Packing(Packing<'a>),
    /// Of a connected graph.
    Splitting(&'a Components),
}

impl<'a> Local<'a> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let mut fixed = vec![None; problem.len()];
        let mut others = Vec::new();
        for constraint in &problem.constraints {
            match constraint {
                Constraint::Clause(lits) if lits.len() == 1 => fixed[lits[0].vidx()] = Some(lits[0].is_pos()),
                _ => others.push(constraint),
            }
        }
        let form = match others[..] {
            [Constraint::Cycle(cycle)] => Neighbourhood::Factor(tour(cycle, fixed)?),
            [Constraint::Components(rules)] if rules.graph.parts(|_| true).1 == 1 => {
                Neighbourhood::Splitting(rules)
            }
            _ => match matching(&others, &fixed) {
                Some(graph) => Neighbourhood::Factor(graph),
                None => Neighbourhood::Packing(Packing::new(problem, &others, fixed)?),
            },
        };
        Some(Local { problem, form })
    }

    /// A solution, unless the search gives up. `effort` is in entries of the constraints, each about 2 ns.
    pub fn find(&self, effort: f64, rng: &mut Rng, run: &Run) -> Result<Option<Vec<bool>>> {
        let found = match &self.form {
            Neighbourhood::Packing(packing) => packing.repair(effort, rng, &run.control)?,
            Neighbourhood::Factor(graph) => self.join_a_factor(graph, rng, run)?,
            Neighbourhood::Splitting(rules) => {
                splitting::split(rules, self.problem.len(), effort, rng, &run.control)?
            }
        };
        let found = found.filter(|values| self.problem.is_solved_by(values));
        if found.is_some() {
            run.used(Method::Local);
        }
        Ok(found)
    }

    fn join_a_factor(&self, graph: &Graph, rng: &mut Rng, run: &Run) -> Result<Option<Vec<bool>>> {
        for _ in 0..FACTORS_TO_TRY {
            if let Some(mut values) = graph.factor(rng, &run.control)?
                && (!self.problem.has_graph() || join_loops(self.problem, &mut values))
            {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }
}

/// A cycle through all its vertices, in which each edge has a choice of its own.
fn tour(cycle: &Cycle, fixed: Vec<Option<bool>>) -> Option<Graph> {
    let mut ends = vec![None; fixed.len()];
    for edge in &cycle.edges {
        if ends[edge.choice as usize].replace(edge.ends).is_some() {
            return None;
        }
    }
    cycle.required.iter().all(|&required| required).then(|| Graph::new(cycle.required.len(), 2, ends, fixed))
}

/// Exactly-one constraints, and each choice in two of them.
fn matching(constraints: &[&Constraint], fixed: &[Option<bool>]) -> Option<Graph> {
    const NONE: Choice = Choice::MAX;
    if !constraints.iter().all(|constraint| matches!(constraint, Constraint::ExactlyOne(_))) {
        return None;
    }
    let mut ends = vec![[NONE; 2]; fixed.len()];
    for (vertex, constraint) in (0..).zip(constraints) {
        for &choice in constraint.exclusive()? {
            *ends[choice as usize].iter_mut().find(|end| **end == NONE)? = vertex;
        }
    }
    let ends = ends.into_iter().map(|ends| (ends[1] != NONE).then_some(Some(ends))).collect::<Option<_>>()?;
    Some(Graph::new(constraints.len(), 1, ends, fixed.to_vec()))
}
