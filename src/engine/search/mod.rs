//! The search engine: backtracking on the tightest constraint.
//!
//! Any problem can be searched by propagation. As soon as what is left of a packing fits in a few
//! machine words, the bitset kernel takes over. A packing with room to spare is counted by `subsets`.

mod bits;
mod branching;
mod cover;
mod kernel;
mod lister;
mod matrix;
mod subsets;
mod watch;

use std::ops::ControlFlow;

use fastrand::Rng;

use super::job::{Job, Visitor};
use super::split::{Next, Tree, walk};
use crate::control::Control;
use crate::error::Result;
use crate::journal::Algorithm;
use crate::problem::{Constraint, Cube, Fingerprint, Padded, Partial, Problem, Tally};
use crate::run::{Method, Run};
use cover::MOST_ITEMS;
use subsets::Subsets;

/// So many cubes for a seed to shuffle.
const CUBES_TO_SHUFFLE: usize = 64;
const DIVES: usize = 40;
/// A dive may take a wrong turn for each right one, and this many more.
const SPARE_NODES_PER_DIVE: usize = 200;

/// Which of its loops a search will spend its time in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Subsets,
    /// Propagation all the way down.
    General,
    /// The kernel from the root on.
    Narrow,
    /// Propagation, until the kernel can take over.
    Wide,
}

impl Mode {
    pub fn of(tree: &Tree) -> Mode {
        let problem = &tree.padded.problem;
        let items = problem.constraints.iter().filter(|c| matches!(c, Constraint::ExactlyOne(_))).count();
        if Subsets::suit(tree) {
            Mode::Subsets
        } else if !problem.is_packing() {
            Mode::General
        } else if items <= MOST_ITEMS {
            Mode::Narrow
        } else {
            Mode::Wide
        }
    }
}

/// Enough that setting up a cube costs a few per cent of searching it.
pub fn nodes_per_cube(tree: &Tree) -> f64 {
    match Mode::of(tree) {
        Mode::Subsets => 8.0 * (tree.padded.problem.len() as f64).powi(2),
        Mode::General => 2_000.0,
        Mode::Narrow | Mode::Wide => 20_000.0,
    }
}

pub fn algorithm(job: Job) -> Algorithm {
    if job.symmetry.is_some() { Algorithm::Search } else { Algorithm::SearchWithoutSymmetry }
}

pub fn count(tree: &Tree, run: &Run) -> Result<Tally> {
    run.used(Method::Search);
    let counter = CubeCounter::new(tree, &run.control);
    tree.count(algorithm(tree.job), nodes_per_cube(tree), run, |partial| counter.count(partial))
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
            None => branching::count(self.padded, partial, self.control),
        }
    }
}

pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    run.used(Method::Search);
    let padded = problem.padded();
    if let Some(mut root) = Partial::new(&padded.problem) {
        branching::list(&padded, &mut root, &run.control, visit)?;
    }
    Ok(())
}

/// A complete search, which symmetry shortens where there is no solution.
pub fn find(tree: &Tree, run: &Run) -> Result<Option<Vec<bool>>> {
    run.used(Method::Search);
    let (Some(mut partial), seed) = (tree.root(), run.settings.seed) else { return Ok(None) };
    let mut cubes = tree.cubes(nodes_per_cube(tree), if seed == 0 { 1 } else { CUBES_TO_SHUFFLE }, run)?;
    if seed != 0 {
        Rng::with_seed(seed).shuffle(&mut cubes);
    }
    // The cubes are taken in order, so a journal needs only the number that have no solution.
    let journal = run.journal.map(|journal| (journal, refuted_fact(tree.job.problem, &cubes)));
    let refuted = journal.as_ref().and_then(|(journal, fact)| journal.fact(fact)).unwrap_or(0);
    let (root, mut found) = (partial.mark(), None);
    for (number, cube) in (1..).zip(cubes).skip(refuted as usize) {
        let mut keep = |values: &[bool]| {
            found = Some(values.to_vec());
            Ok(ControlFlow::Break(()))
        };
        if partial.assume(&cube.lits) && branching::list(&tree.padded, &mut partial, &run.control, &mut keep)?
        {
            break;
        }
        partial.rollback(&root);
        if let Some((journal, fact)) = &journal {
            journal.save_fact(fact, number)?;
        }
    }
    Ok(found)
}

fn refuted_fact(problem: &Problem, cubes: &[Cube]) -> String {
    let lits = cubes.iter().map(|cube| cube.lits.iter().map(|lit| lit.lidx() as u32));
    format!("refuted {}", lits.fold(problem.fingerprint(), Fingerprint::and))
}

/// Short random searches with restarts, which soon find a solution where there are many.
pub fn dive(tree: &Tree, run: &Run) -> Result<Option<Vec<bool>>> {
    let Some(mut partial) = tree.root() else { return Ok(None) };
    let (mut rng, mut found) = (Rng::with_seed(run.settings.seed), None);
    for dive in 0..DIVES {
        let mut nodes_left = 2 * partial.unfilled() + SPARE_NODES_PER_DIVE;
        // The plain order goes first: it lays tiles edge to edge, where a random one leaves gaps.
        let shuffle = (dive > 0 || run.settings.seed != 0).then_some(&mut rng);
        walk(&mut partial, &run.control, shuffle, |partial| {
            if partial.undecided() == 0 {
                found = Some(partial.values()[..tree.padded.original_len()].to_vec());
                return Ok(Next::Stop);
            }
            nodes_left -= 1;
            Ok(if nodes_left == 0 { Next::Stop } else { Next::Descend })
        })?;
        if found.is_some() {
            run.used(Method::Search);
            break;
        }
    }
    Ok(found)
}
