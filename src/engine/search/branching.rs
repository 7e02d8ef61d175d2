//! Searching one cube: by propagation until what is left fits the bitset kernel, and then by that.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::cover::Cover;
use super::demands::Demands;
use super::{hitting, kernel, lister};
use crate::base::{Control, Result};
use crate::engine::job::Visitor;
use crate::engine::split::{Next, walk};
use crate::problem::{Choice, Padded, Problem, Propagator, Tally};

/// Which bitset search can take over.
#[derive(Clone, Copy, PartialEq)]
enum Residue {
    Packing,
    Monotone,
    General,
}

/// What to do at a node of the tree.
enum Node {
    Solution,
    /// The rest is small enough for the kernel, or for `hitting`.
    Small(Cover),
    Demanding(Demands),
    Large,
}

impl Residue {
    fn of(problem: &Problem) -> Residue {
        if problem.is_packing() {
            Residue::Packing
        } else if problem.is_monotone() {
            Residue::Monotone
        } else {
            Residue::General
        }
    }

    fn examine(self, problem: &Problem, propagator: &Propagator) -> Node {
        match self {
            _ if propagator.undecided() == 0 => Node::Solution,
            Residue::Packing => Cover::left_by(problem, propagator).map_or(Node::Large, Node::Small),
            Residue::Monotone => Demands::left_by(problem, propagator).map_or(Node::Large, Node::Demanding),
            Residue::General => Node::Large,
        }
    }
}

/// `None` unless `hitting` takes over at this node.
pub fn demands_at(problem: &Problem, propagator: &Propagator) -> Option<Demands> {
    let is_its_turn = Residue::of(problem) == Residue::Monotone && propagator.undecided() > 0;
    if is_its_turn { Demands::left_by(problem, propagator) } else { None }
}

pub fn count(padded: &Padded, propagator: &mut Propagator, control: &Control) -> Result<Tally> {
    let (problem, form) = (&padded.problem, Residue::of(&padded.problem));
    let is_graded = !problem.grades.is_empty();
    // Solutions that are met one by one cannot outgrow a word.
    let (mut tally, mut one_by_one) = (Tally::default(), FxHashMap::<u32, u64>::default());
    walk(propagator, control, None, |propagator| {
        let grade = || if is_graded { problem.grade_of(&propagator.values()) } else { 0 };
        match form.examine(problem, propagator) {
            Node::Large => return Ok(Next::Descend),
            Node::Solution => *one_by_one.entry(grade()).or_default() += 1,
            Node::Demanding(demands) => tally.add_times(&hitting::count(&demands, grade(), control)?, 1),
            Node::Small(cover) if !is_graded && cover.quotas.is_empty() => {
                tally.add(0, kernel::count(&cover, control)?)
            }
            Node::Small(cover) => {
                let so_far = grade();
                lister::list(&cover, control, &mut |made| {
                    let rest: u32 = made.iter().map(|&choice| problem.grade_at(choice)).sum();
                    *one_by_one.entry(so_far + rest).or_default() += 1;
                    Ok(ControlFlow::Continue(()))
                })?;
            }
        }
        Ok(Next::Skip)
    })?;
    for (grade, count) in one_by_one {
        tally.add(grade, count);
    }
    Ok(tally)
}

/// Returns whether the visitor broke off.
pub fn list(padded: &Padded, propagator: &mut Propagator, control: &Control, visit: Visitor) -> Result<bool> {
    let (form, original) = (Residue::of(&padded.problem), ..padded.original_len());
    walk(propagator, control, None, |propagator| {
        // A large problem has many nodes above its first solution, at which the values are not needed.
        let mut so_far = None;
        let mut visit_with = |made: &[Choice]| {
            let values = so_far.get_or_insert_with(|| propagator.values());
            set(values, made, true);
            let flow = visit(&values[original]);
            set(values, made, false);
            flow
        };
        let is_broken = match form.examine(&padded.problem, propagator) {
            Node::Large => return Ok(Next::Descend),
            Node::Solution => visit_with(&[])?.is_break(),
            Node::Small(cover) => lister::list(&cover, control, &mut visit_with)?,
            Node::Demanding(demands) => hitting::list(&demands, control, &mut visit_with)?,
        };
        Ok(if is_broken { Next::Stop } else { Next::Skip })
    })
}

pub fn set(values: &mut [bool], choices: &[Choice], value: bool) {
    for &choice in choices {
        values[choice as usize] = value;
    }
}
