//! What a search would cost, in states of the frontier engine, which take about 20 ns each.

use crate::base::Threshold;
use crate::engine::Job;
use crate::engine::search::Mode;
use crate::engine::split::Tree;
use crate::problem::{Constraint, Problem};

pub const A_SECOND: f64 = 5e7;
pub const AN_HOUR: f64 = 3600.0 * A_SECOND;
/// A search that is cheaper than this is not worth trying to avoid.
pub const A_MOMENT: Threshold<f64> = Threshold { usual: A_SECOND / 100.0, eager: 0.0 };

/// A node of propagation, with its undoing.
const GENERAL_NODE: f64 = 100.0;
/// A node of a wide cover, where the kernel is set up again and again.
const WIDE_COVER_NODE: f64 = 300.0;
const WIDE_PACKING_NODE: f64 = 40.0;

pub fn of_search(tree: &Tree) -> f64 {
    let (choices, nodes) = (tree.padded.problem.len() as f64, tree.size.nodes);
    let sampled = match Mode::of(tree) {
        // The larger the board, the more solutions each population count takes in.
        Mode::Subsets => 8.0 * nodes.min(8.0 * tree.nodes_to_visit()) / choices,
        // Most children fill the sum, which rules out every other choice, and only then fail.
        Mode::General if tree.padded.is_sparse() => (GENERAL_NODE + 5.0 * choices) * tree.nodes_to_visit(),
        Mode::General => GENERAL_NODE * tree.nodes_to_visit(),
        Mode::Hitting(cost) => cost,
        Mode::Narrow(node) => node * tree.nodes_to_visit(),
        Mode::Scan(_, cost) => cost * tree.nodes_to_visit() / nodes.max(1.0),
        Mode::Wide if tree.padded.groups().next().is_none() => WIDE_COVER_NODE * tree.nodes_to_visit(),
        // So many groups that may stay empty are blocks, not lines, and hide the symmetries.
        Mode::Wide => WIDE_PACKING_NODE * nodes,
    };
    // Any sample can miss most of a large problem's tree, so none is priced below a few paths through it.
    sampled.max((tree.job.problem.len() as f64).powi(2) / 10.0)
}

/// A state costs more where each step has many moves to try, as when each cell has dozens of tiles.
pub fn of_a_state(problem: &Problem) -> f64 {
    const MOVES_PER_UNIT: f64 = 16.0;
    match problem.constraints.iter().filter_map(Constraint::exclusive).count() {
        0 => 1.0,
        exclusions => 1.0 + problem.len() as f64 / exclusions as f64 / MOVES_PER_UNIT,
    }
}

/// Whether each cell has dozens of tiles, in any number of copies. Many partial tilings then leave the same cells,
/// which saves more than symmetry does, unless that has a torus's several elements for each cell.
pub fn is_rich_tiling(Job { problem, symmetry }: Job) -> bool {
    const RICH: f64 = 2.5;
    let is_cell = |constraint: &Constraint| matches!(constraint, Constraint::ExactlyOne(choices) if problem.common_point(choices).is_some());
    let has_large_group = symmetry.is_some_and(|group| group.claimed_order() > 2 * problem.constraints.len());
    of_a_state(problem) >= RICH && !has_large_group && problem.constraints.iter().all(is_cell)
}
