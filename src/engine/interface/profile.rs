//! One description of a job, from which every engine bids. Its dearer parts are made when they are first needed.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::engine::job::Job;
use crate::engine::search::Mode;
use crate::engine::split::Tree;
use crate::problem::{Constraint, Problem};

/// Costs are in states of the frontier engine, which take about 20 ns each.
pub const A_SECOND: f64 = 5e7;
pub const A_NANOSECOND: f64 = A_SECOND / 1e9;
pub const AN_HOUR: f64 = 3600.0 * A_SECOND;

/// A node of propagation, with its undoing.
const GENERAL_NODE: f64 = 100.0;
/// A node of a wide cover, where the kernel is set up again and again.
const WIDE_COVER_NODE: f64 = 300.0;
const WIDE_PACKING_NODE: f64 = 40.0;
/// A state costs one more unit for so many moves of a step.
const MOVES_PER_UNIT: f64 = 16.0;
/// What a state costs where each cell has dozens of tiles.
const RICH: f64 = 2.5;

pub struct Profile<'a> {
    pub job: Job<'a>,
    pub problem: &'a Problem,
    pub has_graph: bool,
    pub has_sum: bool,
    /// A state costs more where each step has many moves to try.
    pub state_cost: f64,
    tree: OnceCell<Rc<Tree<'a>>>,
    search_cost: OnceCell<f64>,
}

impl<'a> Profile<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let problem = job.problem;
        let state_cost = match problem.constraints.iter().filter_map(Constraint::exclusive).count() {
            0 => 1.0,
            exclusions => 1.0 + problem.len() as f64 / exclusions as f64 / MOVES_PER_UNIT,
        };
        Profile {
            job,
            problem,
            has_graph: problem.has_graph(),
            has_sum: problem.constraints.iter().any(|constraint| constraint.sum().is_some()),
            state_cost,
            tree: OnceCell::new(),
            search_cost: OnceCell::new(),
        }
    }

    /// The search tree, with its sampled size.
    pub fn tree(&self) -> &Rc<Tree<'a>> {
        self.tree.get_or_init(|| Rc::new(Tree::new(self.job)))
    }

    /// What a complete search would cost. It is the yardstick of every bid.
    pub fn search_cost(&self) -> f64 {
        *self.search_cost.get_or_init(|| cost_of_search(self.tree()))
    }

    /// What finding that out would cost: each node of a path through the tree looks at all the constraints.
    pub fn sizing_cost(&self) -> f64 {
        (self.problem.len() as f64).powi(2) / 4.0
    }

    /// Those of an engine that can only count. The others draw a thousand samples for little more than one.
    pub fn counts_to_sample(&self) -> f64 {
        1000.0 * self.problem.len() as f64
    }

    /// Whether it has cases, or else only clauses and exclusions and is no mere packing or covering.
    pub fn is_general_formula(&self) -> bool {
        let is_general = |constraint: &Constraint| match constraint {
            Constraint::Clause(lits) => lits.len() > 1 && lits.iter().any(|lit| lit.is_neg()),
            _ => false,
        };
        let has_cases = self
            .problem
            .constraints
            .iter()
            .any(|own| matches!(own, Constraint::Cases(cases) if cases.len() > 1));
        !self.has_graph && (has_cases || !self.has_sum && self.problem.constraints.iter().any(is_general))
    }

    /// Whether each cell has dozens of tiles, in any number of copies. Many partial tilings then leave the same cells,
    /// which saves more than symmetry does, unless that has a torus's several elements for each cell.
    pub fn is_rich_tiling(&self) -> bool {
        let constraints = &self.problem.constraints;
        let is_cell = |constraint: &Constraint| match constraint {
            Constraint::ExactlyOne(choices) => self.problem.common_point(choices).is_some(),
            _ => false,
        };
        let has_large_group =
            self.job.symmetry.is_some_and(|group| group.claimed_order() > 2 * constraints.len());
        self.state_cost >= RICH && !has_large_group && constraints.iter().all(is_cell)
    }
}

fn cost_of_search(tree: &Tree) -> f64 {
    let choices = tree.padded.problem.len() as f64;
    let nodes = tree.size.nodes;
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
