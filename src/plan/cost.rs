//! What a search would cost, in states of the frontier engine, which take about 20 ns each.

use crate::engine::search::Mode;
use crate::engine::split::Tree;

pub const A_SECOND: f64 = 5e7;
pub const AN_HOUR: f64 = 3600.0 * A_SECOND;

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
        Mode::General => GENERAL_NODE * tree.nodes_to_visit(),
        // A node of the kernel costs more as its sets grow wider.
        Mode::Narrow => (0.7 + choices / 400.0) * tree.nodes_to_visit(),
        Mode::Wide if tree.padded.groups().next().is_none() => WIDE_COVER_NODE * tree.nodes_to_visit(),
        // So many groups that may stay empty are blocks, not lines, and hide the symmetries.
        Mode::Wide => WIDE_PACKING_NODE * nodes,
    };
    // Any sample can miss most of a large problem's tree, so none is priced below a few paths through it.
    sampled.max((tree.job.problem.len() as f64).powi(2) / 10.0)
}
