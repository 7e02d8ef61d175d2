//! Estimating the size of a search tree from a sample of its nodes.
//!
//! One random path (Knuth, 1975) sees nothing of a tree in which most paths die young. So a round follows
//! several branches, or none, as in Purdom's partial backtracking (1978), with the chances set so that it
//! meets about one node at each depth. A node stands for the inverse of its chance, which keeps the
//! estimate unbiased. Effort is counted in literals and never by the clock, so an estimate is repeatable.

use fastrand::Rng;

use crate::problem::{Lit, Padded, Propagator};

/// More nodes than any search will visit.
const ENDLESS: f64 = 1e30;
/// A search so long is never the one chosen, so its exact size matters little.
const HOPELESS: f64 = 1e13;
/// A depth that has been met fewer times may well have more below it than has been seen.
const ENOUGH_VISITS: u32 = 12;
/// How far past the effort asked for it is worth going while such depths hold much of the estimate.
const MOST_OVERTIME: usize = 30;
/// With fewer nodes for each literal spent, the search itself is soon over.
const OVERTIME_PAYS: f64 = 8.0;
/// Looking for the tightest of so many rows takes as long as assigning one literal.
const ROWS_PER_LITERAL: usize = 100;

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub nodes: f64,
    pub solutions: f64,
}

#[derive(Clone, Copy, Default)]
struct Level {
    /// The weights of its nodes, added up over all rounds.
    nodes: f64,
    /// The same for their children, each times its bias.
    biased: f64,
    visits: u32,
}

#[derive(Clone, Copy)]
struct Probe {
    /// How many nodes it stands for.
    weight: f64,
    /// Its guessed size, against a node of its depth that took the likeliest branch every time.
    bias: f64,
}

struct Sampler<'a> {
    padded: &'a Padded,
    rng: &'a mut Rng,
    levels: Vec<Level>,
    rounds: f64,
    total: f64,
    solutions: f64,
    spent: usize,
    least_undecided: usize,
}

/// The estimated size of the tree from `propagator` down, after assigning about `effort` literals.
pub fn sampled_size(padded: &Padded, propagator: &mut Propagator, effort: usize, rng: &mut Rng) -> Size {
    let undecided = propagator.undecided();
    let mut sampler = Sampler {
        padded,
        rng,
        levels: Vec::new(),
        rounds: 0.0,
        total: 0.0,
        solutions: 0.0,
        spent: 0,
        least_undecided: undecided,
    };
    let most = MOST_OVERTIME * effort;
    loop {
        // The first round is a single path, which is always followed to its end.
        sampler.round(propagator, if sampler.rounds == 0.0 { usize::MAX } else { most });
        let Sampler { rounds, spent, total, .. } = sampler;
        let nodes = total / rounds;
        // A small tree is not worth more sampling than searching.
        let is_enough = spent >= effort || (rounds >= 16.0 && nodes < 100.0 * rounds);
        let may_end = !(OVERTIME_PAYS * spent as f64..HOPELESS).contains(&nodes) || sampler.is_settled();
        if total >= ENDLESS || spent >= most || (is_enough && may_end) {
            let nodes = if sampler.is_settled() {
                nodes
            } else {
                extended(nodes, sampler.least_undecided, undecided)
            };
            return Size { nodes, solutions: sampler.solutions / rounds };
        }
    }
}

/// A sample that ran out of effort near the top has seen only that part. The rest is taken to multiply
/// the nodes as the top did, which for a long board is plain repetition.
fn extended(mut nodes: f64, left: usize, undecided: usize) -> f64 {
    let mut seen = (undecided - left).max(1);
    while 2 * seen <= undecided && nodes < ENDLESS {
        (nodes, seen) = (nodes * nodes, 2 * seen);
    }
    nodes
}

impl Sampler<'_> {
    fn is_settled(&self) -> bool {
        let doubtful = self.levels.iter().filter(|level| level.visits < ENOUGH_VISITS);
        // The depths that are in doubt hold under a twentieth of the estimate.
        20.0 * doubtful.map(|level| level.nodes).sum::<f64>() < self.total
    }

    fn round(&mut self, propagator: &mut Propagator, most: usize) {
        self.rounds += 1.0;
        let root = propagator.mark();
        let mut stack =
            vec![(propagator.mark(), self.visit(0, Probe { weight: 1.0, bias: 1.0 }, propagator))];
        while let Some((mark, children)) =
            stack.last_mut().filter(|_| self.total < ENDLESS && self.spent < most)
        {
            propagator.rollback(mark);
            let Some((lit, probe)) = children.pop() else {
                stack.pop();
                continue;
            };
            let known = propagator.trail().len();
            let is_alive = propagator.assume(&[lit]);
            self.spent += 1 + propagator.trail().len() - known;
            if is_alive {
                stack.push((propagator.mark(), self.visit(stack.len(), probe, propagator)));
            }
        }
        self.spent += 1;
        propagator.rollback(&root);
    }

    /// Counts a node, and draws the children to follow.
    fn visit(
        &mut self,
        depth: usize,
        Probe { weight, bias }: Probe,
        propagator: &Propagator,
    ) -> Vec<(Lit, Probe)> {
        let branches = propagator.branches();
        self.spent += propagator.rows() / ROWS_PER_LITERAL;
        let shares = self.padded.shares(&branches);
        let largest = shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        self.levels.resize(self.levels.len().max(depth + 1), Level::default());
        let level = &mut self.levels[depth];
        (level.nodes, level.visits) = (level.nodes + weight, level.visits + 1);
        level.biased += if branches.is_empty() { 0.0 } else { weight * bias / largest };
        self.total += weight;
        self.least_undecided = self.least_undecided.min(propagator.undecided());
        self.solutions += if branches.is_empty() { weight } else { 0.0 };

        // One offset for all the children makes their number vary as little as it can.
        let due = level.biased / self.rounds;
        let mut gap = self.rng.f64();
        let mut children = Vec::new();
        for (&lit, share) in branches.iter().zip(shares) {
            let bias = bias * share / largest;
            let chance = (weight * bias / due).min(1.0);
            gap -= chance;
            if gap < 0.0 {
                gap += 1.0;
                children.push((lit, Probe { weight: weight / chance, bias }));
            }
        }
        children
    }
}

/// Takes a random branch that propagation does not refute, and returns the inverse of its chance.
/// `None` at a leaf.
pub fn random_step(padded: &Padded, propagator: &mut Propagator, rng: &mut Rng) -> Option<f64> {
    let mut branches = propagator.branches();
    let mark = propagator.mark();
    // Few branches are all tried first. Of many, some of those counted may be dead.
    if branches.len() <= 8 {
        branches.retain(|&lit| propagator.allows(&[lit]));
    }
    while !branches.is_empty() {
        let shares = padded.shares(&branches);
        let drawn = draw(&shares, rng);
        if propagator.assume(&[branches.swap_remove(drawn)]) {
            return Some(1.0 / shares[drawn]);
        }
        propagator.rollback(&mark);
    }
    None
}

/// An index, each with the chance of its share.
fn draw(shares: &[f64], rng: &mut Rng) -> usize {
    let mut gap = rng.f64();
    for (index, share) in shares.iter().enumerate() {
        gap -= share;
        if gap < 0.0 {
            return index;
        }
    }
    // Rounding has left the shares short of 1.
    0
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::base::{Cancel, Control};
    use crate::engine::split::{Next, walk};
    use crate::problem::Problem;

    /// Queens, whose tree has many dead ends with 9 of them and is lopsided with 3.
    fn queens(number: u32) -> Padded {
        let mut problem = Problem::new();
        let cells: Vec<_> = iproduct!(0..9, 0..9).map(|cell| (cell, problem.choice([cell]))).collect();
        for ((a, b), line) in iproduct!([(0, 1), (1, 0), (1, 1), (1, -1)], -8..17) {
            problem.at_most_one(cells.iter().filter(|((x, y), _)| a * x + b * y == line).map(|cell| cell.1));
        }
        problem.exactly(number, problem.choices());
        problem.tighten();
        problem.padded()
    }

    #[test]
    fn a_deep_lopsided_tree_has_a_sensible_estimate() {
        let mut problem = Problem::new();
        for x in 0..2000 {
            problem.choice([(x, 0)]);
        }
        problem.exactly(2, problem.choices());
        let padded = problem.padded();
        let mut root = Propagator::new(&padded.problem).unwrap();
        let solutions = sampled_size(&padded, &mut root, 1_000_000, &mut Rng::with_seed(0)).solutions;
        assert!((0.5..2.0).contains(&(solutions / 1_999_000.0)), "{solutions}");
    }

    #[test]
    fn the_estimates_average_to_the_true_size() {
        for padded in [3, 9].map(queens) {
            let (mut root, mut nodes) = (Propagator::new(&padded.problem).unwrap(), 0.0);
            let control = Control::new(None, u64::MAX, &Cancel::default());
            let count = |_: &Propagator| {
                nodes += 1.0;
                Ok(Next::Descend)
            };
            walk(&mut root, &control, None, count).unwrap();
            let estimate = |seed| sampled_size(&padded, &mut root, 10_000, &mut Rng::with_seed(seed)).nodes;
            let mean = (0..100).map(estimate).sum::<f64>() / 100.0;
            assert!((0.9..1.1).contains(&(mean / nodes)), "{mean} for {nodes}");
        }
    }
}
