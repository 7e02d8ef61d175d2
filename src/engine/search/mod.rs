//! The search engine: backtracking on the tightest constraint.
//!
//! Any problem can be searched by propagation. As soon as what is left of a packing fits in a few
//! machine words, the bitset kernel takes over. A packing with room to spare is counted by `subsets`, and a small
//! cover with many options by `scan`. At-least-one clauses and sums with ranges have their own kernel, `hitting`.

mod bits;
mod branching;
mod cover;
mod demands;
mod hitting;
mod kernel;
mod lanes;
mod lister;
mod matrix;
mod scan;
mod subsets;
mod watch;
mod weights;

use std::ops::ControlFlow;

use fastrand::Rng;

use super::job::Visitor;
use super::run::{Method, Run};
use super::split::{CubeSolver, Next, Tree, walk};
use crate::base::{Control, Result, thresholds};
use crate::problem::{Constraint, Cube, Fingerprint, Padded, Problem, Propagator, Tally};
use cover::MOST_ITEMS;
use scan::{Scan, Tables};
use subsets::Subsets;

/// So many cubes for a seed to shuffle.
const CUBES_TO_SHUFFLE: usize = 64;
/// Solutions of a packing are found by the slower lister.
const NODES_PER_CUBE_TO_FIND: f64 = 20_000.0;
const DIVES: usize = 40;
/// A dive may take a wrong turn for each right one, and this many more.
const SPARE_NODES_PER_DIVE: usize = 200;

const LANES_NODE: f64 = 0.5;

/// Which of its loops a search will spend its time in.
pub enum Mode {
    Subsets,
    /// Propagation all the way down.
    General,
    /// `hitting` from the root on, with what it costs in all, in units of 20 ns.
    Hitting(f64),
    /// The kernel from the root on, with what a node costs.
    Narrow(f64),
    /// With what it costs in all, in the same units, before any use of symmetry.
    Scan(Scan, f64),
    /// Propagation, until the kernel can take over.
    Wide,
}

impl Mode {
    pub fn of(tree: &Tree) -> Mode {
        let problem = &tree.padded.problem;
        let items = problem.constraints.iter().filter(|c| matches!(c, Constraint::ExactlyOne(_))).count();
        if Subsets::suit(tree) {
            return Mode::Subsets;
        } else if !problem.is_packing() {
            let demands = tree.root().and_then(|root| branching::demands_at(problem, &root));
            return demands.map_or(Mode::General, |demands| Mode::Hitting(hitting::estimate(&demands)));
        } else if items > MOST_ITEMS {
            return Mode::Wide;
        }
        let node = Mode::kernel_node(problem);
        let by_kernel = node * tree.size.nodes;
        let scan = if by_kernel > thresholds::SCAN_SETUP.get() { Scan::new(tree) } else { None };
        match scan.map(|scan| (thresholds::SCAN_NODE.get() * scan.pages() as f64 * scan.nodes, scan)) {
            Some((by_scan, scan)) if by_scan < by_kernel => Mode::Scan(scan, by_scan),
            _ => Mode::Narrow(node),
        }
    }

    /// It costs more as the sets grow wider. Items lose about half their options before the busy depths.
    fn kernel_node(problem: &Problem) -> f64 {
        let suits_lanes = |constraint: &Constraint| match constraint {
            Constraint::ExactlyOne(choices) => choices.len() <= 2 * lanes::MOST_OPTIONS as usize,
            Constraint::Sum(_) => false,
            _ => true,
        };
        if problem.grades.is_empty() && problem.constraints.iter().all(suits_lanes) {
            return LANES_NODE;
        }
        0.7 + problem.len() as f64 / 50.0
    }

    /// Enough that setting up a cube costs a few per cent of searching it.
    fn nodes_per_cube(&self, tree: &Tree) -> f64 {
        match *self {
            Mode::Subsets => 8.0 * (tree.padded.problem.len() as f64).powi(2),
            Mode::General => 2_000.0,
            // The tree's nodes are those of propagation, which has none of its bounds.
            Mode::Hitting(cost) => {
                tree.nodes_to_visit() / (cost / thresholds::HITTING_PER_CUBE.get()).max(1.0)
            }

            Mode::Narrow(node) if node == LANES_NODE => 200_000.0,
            Mode::Scan(..) => 200_000.0,
            Mode::Narrow(_) | Mode::Wide => 20_000.0,
        }
    }
}

pub struct CubeCounter<'a> {
    padded: &'a Padded,
    subsets: Option<Subsets<'a>>,
    scan: Option<Tables>,
    nodes_per_cube: f64,
    control: &'a Control,
}

impl<'a> CubeCounter<'a> {
    pub fn new(tree: &'a Tree, run: &'a Run) -> Self {
        run.used(Method::Search);
        let mode = Mode::of(tree);
        CubeCounter {
            padded: &tree.padded,
            subsets: Subsets::new(tree),
            scan: if let Mode::Scan(scan, _) = &mode { Some(Tables::new(scan)) } else { None },
            nodes_per_cube: mode.nodes_per_cube(tree),
            control: &run.control,
        }
    }
}

impl CubeSolver for CubeCounter<'_> {
    fn count(&self, propagator: &mut Propagator) -> Result<Tally> {
        match (&self.subsets, &self.scan) {
            (Some(subsets), _) => subsets.count(propagator, self.control),
            (_, Some(scan)) => scan.count(propagator, self.control).map(Tally::of),
            _ => branching::count(self.padded, propagator, self.control),
        }
    }

    fn list(&self, propagator: &mut Propagator, visit: Visitor) -> Result<()> {
        branching::list(self.padded, propagator, self.control, visit).map(drop)
    }

    fn nodes_per_cube(&self) -> f64 {
        self.nodes_per_cube
    }

    fn counts_in_bulk(&self) -> bool {
        true
    }
}

pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    run.used(Method::Search);
    let padded = problem.padded();
    if let Some(mut root) = Propagator::new(&padded.problem) {
        branching::list(&padded, &mut root, &run.control, visit)?;
    }
    Ok(())
}

/// A complete search, which symmetry shortens where there is no solution.
pub fn find(tree: &Tree, run: &Run) -> Result<Option<Vec<bool>>> {
    run.used(Method::Search);
    let (Some(mut propagator), seed) = (tree.root(), run.settings.seed) else { return Ok(None) };
    let most_nodes = if tree.padded.problem.is_packing() { NODES_PER_CUBE_TO_FIND } else { f64::INFINITY };
    let mut cubes = tree.cubes(
        most_nodes.min(Mode::of(tree).nodes_per_cube(tree)),
        if seed == 0 { 1 } else { CUBES_TO_SHUFFLE },
        run,
    )?;
    if seed != 0 {
        Rng::with_seed(seed).shuffle(&mut cubes);
    }
    // The cubes are taken in order, so a journal needs only the number that have no solution.
    let journal = run.journal.map(|journal| (journal, refuted_fact(tree.job.problem, &cubes)));
    let refuted = journal.as_ref().and_then(|(journal, fact)| journal.fact(fact)).unwrap_or(0);
    let (root, mut found) = (propagator.mark(), None);
    for (number, cube) in (1..).zip(cubes).skip(refuted as usize) {
        let mut keep = |values: &[bool]| {
            found = Some(values.to_vec());
            Ok(ControlFlow::Break(()))
        };
        if propagator.assume(&cube.lits)
            && branching::list(&tree.padded, &mut propagator, &run.control, &mut keep)?
        {
            break;
        }
        propagator.rollback(&root);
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
    let Some(mut propagator) = tree.root() else { return Ok(None) };
    let (mut rng, mut found) = (Rng::with_seed(run.settings.seed), None);
    if let Some(demands) = branching::demands_at(&tree.padded.problem, &propagator) {
        let Some(made) = hitting::probe(&demands, &mut rng) else { return Ok(None) };
        run.used(Method::Search);
        let mut values = propagator.values();
        branching::set(&mut values, &made, true);
        return Ok(Some(values));
    }
    for dive in 0..DIVES {
        let mut nodes_left = 2 * propagator.unfilled() + SPARE_NODES_PER_DIVE;
        // The plain order goes first: it lays tiles edge to edge, where a random one leaves gaps.
        let shuffle = (dive > 0 || run.settings.seed != 0).then_some(&mut rng);
        walk(&mut propagator, &run.control, shuffle, |propagator| {
            if propagator.undecided() == 0 {
                found = Some(propagator.values()[..tree.padded.original_len()].to_vec());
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
