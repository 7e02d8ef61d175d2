//! Searching one cube: by propagation until what is left fits the bitset kernel, and then by that.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::cover::Cover;
use super::{kernel, lister};
use crate::control::Control;
use crate::engine::job::Visitor;
use crate::engine::split::{Next, walk};
use crate::error::Result;
use crate::problem::{Choice, Padded, Partial, Problem, Tally};

/// What to do at a node of the tree.
enum Node {
    Solution,
    /// The rest is small enough for the kernel.
    Small(Cover),
    Large,
}

fn examine(problem: &Problem, is_packing: bool, partial: &Partial) -> Node {
    if partial.undecided() == 0 {
        Node::Solution
    } else if is_packing && let Some(cover) = Cover::left_by(problem, partial) {
        Node::Small(cover)
    } else {
        Node::Large
    }
}

pub fn count(padded: &Padded, partial: &mut Partial, control: &Control) -> Result<Tally> {
    let (problem, is_packing) = (&padded.problem, padded.problem.is_packing());
    let is_graded = !problem.grades.is_empty();
    // Solutions that are met one by one cannot outgrow a word.
    let (mut tally, mut one_by_one) = (Tally::default(), FxHashMap::<u32, u64>::default());
    walk(partial, control, None, |partial| {
        let grade = || if is_graded { problem.grade_of(&partial.values()) } else { 0 };
        match examine(problem, is_packing, partial) {
            Node::Large => return Ok(Next::Descend),
            Node::Solution => *one_by_one.entry(grade()).or_default() += 1,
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
pub fn list(padded: &Padded, partial: &mut Partial, control: &Control, visit: Visitor) -> Result<bool> {
    let (is_packing, original) = (padded.problem.is_packing(), ..padded.original_len());
    walk(partial, control, None, |partial| {
        let is_broken = match examine(&padded.problem, is_packing, partial) {
            Node::Large => return Ok(Next::Descend),
            Node::Solution => visit(&partial.values()[original])?.is_break(),
            Node::Small(cover) => {
                let mut values = partial.values();
                lister::list(&cover, control, &mut |made| {
                    set(&mut values, made, true);
                    let flow = visit(&values[original]);
                    set(&mut values, made, false);
                    flow
                })?
            }
        };
        Ok(if is_broken { Next::Stop } else { Next::Skip })
    })
}

fn set(values: &mut [bool], choices: &[Choice], value: bool) {
    for &choice in choices {
        values[choice as usize] = value;
    }
}
