//! The search engine: backtracking on the tightest constraint.
//!
//! Any problem can be searched by propagation. As soon as what is left of a packing fits in a few
//! machine words, the bitset kernel takes over. A packing with room to spare is counted by `subsets`.

mod bits;
mod cover;
mod kernel;
mod subsets;
mod watch;

use std::ops::ControlFlow;

use fastrand::Rng;

use super::split::Tree;
use super::{Job, Visitor};
use crate::control::Control;
use crate::error::Result;
use crate::problem::packing::Padded;
use crate::problem::partial::Partial;
use crate::problem::{Constraint, Fingerprint, Problem};
use crate::run::tree::{self, Next};
use crate::run::{Method, Run, Tally};
use cover::Cover;
use subsets::Subsets;

/// The estimated cost of a whole search, in states of the frontier engine.
pub fn cost(tree: &Tree) -> f64 {
    // Any sample can miss most of a large problem's tree, so none is priced below a few paths through it.
    sampled_cost(tree).max((tree.job.problem.len() as f64).powi(2) / 10.0)
}

fn sampled_cost(tree: &Tree) -> f64 {
    let (problem, nodes) = (&tree.padded.problem, tree.size.nodes);
    let items = problem.constraints.iter().filter(|c| matches!(c, Constraint::ExactlyOne(_))).count();
    if Subsets::suit(tree) {
        // The larger the board, the more solutions each population count takes in.
        8.0 * nodes.min(8.0 * tree.nodes_to_visit()) / problem.len() as f64
    } else if !problem.is_packing() {
        100.0 * tree.nodes_to_visit()
    } else if items <= cover::MOST_ITEMS {
        (0.7 + problem.len() as f64 / 400.0) * tree.nodes_to_visit()
    } else if tree.padded.groups().next().is_none() {
        300.0 * tree.nodes_to_visit()
    } else {
        // So many groups that may stay empty are blocks, not lines, and hide the symmetries.
        40.0 * nodes
    }
}

/// Enough that setting up a cube costs a few per cent of searching it.
pub fn nodes_per_cube(tree: &Tree) -> f64 {
    let problem = &tree.padded.problem;
    if Subsets::suit(tree) {
        8.0 * (problem.len() as f64).powi(2)
    } else if problem.is_packing() {
        20_000.0
    } else {
        2_000.0
    }
}

pub fn method(job: Job) -> Method {
    if job.symmetry.is_some() { Method::Search } else { Method::SearchWithoutSymmetry }
}

pub fn count(tree: &Tree, run: &Run) -> Result<Tally> {
    run.used("search");
    let counter = CubeCounter::new(tree, &run.control);
    tree.count(method(tree.job), nodes_per_cube(tree), run, |partial| counter.count(partial))
}

pub struct CubeCounter<'a> {
    padded: &'a Padded,
    subsets: Option<Subsets<'a>>,
    control: &'a Control,
}

impl<'a> CubeCounter<'a> {
    pub fn new(tree: &'a Tree, control: &'a Control) -> Self {
        CubeCounter { padded: &tree.padded, subsets: Subsets::new(tree), control }
    }

    pub fn count(&self, partial: &mut Partial) -> Result<Tally> {
        match &self.subsets {
            Some(subsets) => subsets.count(partial, self.control),
            None => count_by_branching(self.padded, partial, self.control),
        }
    }
}

fn count_by_branching(padded: &Padded, partial: &mut Partial, control: &Control) -> Result<Tally> {
    let (problem, mut tally) = (&padded.problem, Tally::default());
    let mut by_grade: Vec<u64> = Vec::new();
    let mut add = |grade: u32| {
        by_grade.resize(by_grade.len().max(grade as usize + 1), 0);
        by_grade[grade as usize] += 1;
    };
    let is_packing = problem.is_packing();
    tree::walk(partial, control, None, |partial| {
        let grade = || if problem.grades.is_empty() { 0 } else { problem.grade_of(&partial.values()) };
        if partial.undecided() == 0 {
            add(grade());
        } else if let Some(cover) = is_packing.then(|| Cover::left_by(problem, partial)).flatten() {
            if problem.grades.is_empty() && cover.quotas.is_empty() {
                tally.add(0, kernel::count(&cover, control)?);
            } else {
                let grade = grade();
                kernel::list(&cover, control, &mut |made| {
                    add(grade + made.iter().map(|&choice| problem.grade(choice)).sum::<u32>());
                    Ok(ControlFlow::Continue(()))
                })?;
            }
        } else {
            return Ok(Next::Descend);
        }
        Ok(Next::Skip)
    })?;
    (0..).zip(by_grade).for_each(|(grade, count)| tally.add(grade, count));
    Ok(tally)
}

pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    run.used("search");
    let padded = problem.padded();
    Partial::new(&padded.problem)
        .map(|mut root| list_cube(&padded, &mut root, &run.control, visit))
        .transpose()?;
    Ok(())
}

/// Returns whether the visitor broke off.
fn list_cube(padded: &Padded, partial: &mut Partial, control: &Control, visit: Visitor) -> Result<bool> {
    let is_packing = padded.problem.is_packing();
    let original = ..padded.original_len();
    tree::walk(partial, control, None, |partial| {
        let is_broken = if partial.undecided() == 0 {
            visit(&partial.values()[original])?.is_break()
        } else if let Some(cover) = is_packing.then(|| Cover::left_by(&padded.problem, partial)).flatten() {
            let mut values = partial.values();
            kernel::list(&cover, control, &mut |made| {
                made.iter().for_each(|&choice| values[choice as usize] = true);
                let flow = visit(&values[original]);
                made.iter().for_each(|&choice| values[choice as usize] = false);
                flow
            })?
        } else {
            return Ok(Next::Descend);
        };
        Ok(if is_broken { Next::Stop } else { Next::Skip })
    })
}

/// A complete search, which symmetry shortens where there is no solution.
pub fn find(tree: &Tree, run: &Run) -> Result<Option<Vec<bool>>> {
    run.used("search");
    let Some(mut partial) = tree.root() else { return Ok(None) };
    let mut cubes = tree.cubes(nodes_per_cube(tree), if run.settings.seed == 0 { 1 } else { 64 }, run)?;
    if run.settings.seed != 0 {
        Rng::with_seed(run.settings.seed).shuffle(&mut cubes);
    }
    // The cubes are taken in order, so a journal needs only the number that have no solution.
    let journal = run.journal().map(|journal| {
        let lits = cubes.iter().map(|cube| cube.lits.iter().map(|lit| lit.lidx() as u32));
        (journal, format!("refuted {}", lits.fold(tree.job.problem.fingerprint(), Fingerprint::and)))
    });
    let refuted = journal.as_ref().and_then(|(journal, name)| journal.fact(name)).unwrap_or(0);
    let (root, mut found) = (partial.mark(), None);
    for (number, cube) in (1..).zip(cubes).skip(refuted as usize) {
        let mut keep = |values: &[bool]| {
            found = Some(values.to_vec());
            Ok(ControlFlow::Break(()))
        };
        if partial.assume(&cube.lits) && list_cube(&tree.padded, &mut partial, &run.control, &mut keep)? {
            break;
        }
        partial.rollback(&root);
        if let Some((journal, name)) = &journal {
            journal.save_fact(name, number)?;
        }
    }
    Ok(found)
}

/// Short random searches with restarts, which soon find a solution where there are many.
pub fn dive(tree: &Tree, run: &Run) -> Result<Option<Vec<bool>>> {
    const DIVES: usize = 40;
    let Some(mut partial) = tree.root() else { return Ok(None) };
    let mut rng = Rng::with_seed(run.settings.seed);
    let mut found = None;
    for dive in 0..DIVES {
        let mut nodes_left = 2 * partial.unfilled() + 200;
        // The plain order goes first: it lays tiles edge to edge, where a random one leaves gaps.
        let shuffle = (dive > 0 || run.settings.seed != 0).then_some(&mut rng);
        tree::walk(&mut partial, &run.control, shuffle, |partial| {
            nodes_left -= 1;
            found =
                (partial.undecided() == 0).then(|| partial.values()[..tree.padded.original_len()].to_vec());
            Ok(if found.is_some() || nodes_left == 0 { Next::Stop } else { Next::Descend })
        })?;
        if found.is_some() {
            run.used("search");
            break;
        }
    }
    Ok(found)
}
