//! Showing that a counter in a formula bounds a sum, which a solver takes exponential time to see.
//!
//! The inputs of the part are set one after another, in the order in which its clauses name them. In a tree of gates,
//! a branch whose inputs are all set then matters only by its outputs. So many ways to set them leave the same
//! clauses, and each remainder is searched once.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::part::{Part, parts};
use super::residual::Residual;
use crate::base::{Control, Result};
use crate::cnf::{Cnf, Incremental, Solver};
use crate::problem::{Lit, Weighted};

/// The search goes one call deeper for each input.
const MOST_INPUTS: usize = 2_000;
/// Some 100 MB of them. A part with more is no tree of gates, or is too large a one.
const MOST_REMAINDERS: usize = 1 << 21;
const REMAINDERS_BETWEEN_CHECKS: usize = 1 << 8;

/// The literals that hold weigh at least `least`.
pub struct Bound {
    terms: Vec<(Lit, u32)>,
    least: u32,
}

impl Bound {
    pub fn at_least(terms: &[Weighted], least: u32) -> Bound {
        Bound {
            terms: terms.iter().map(|&(choice, weight)| (Lit::positive(choice), weight)).collect(),
            least,
        }
    }

    pub fn at_most(terms: &[Weighted], most: u32) -> Bound {
        let all: u32 = terms.iter().map(|term| term.1).sum();
        let terms = terms.iter().map(|&(choice, weight)| (Lit::negative(choice), weight)).collect();
        Bound { terms, least: all.saturating_sub(most) }
    }

    /// Whether one of the parts is shown to imply it. If not, it may still hold.
    pub fn follows_from(&self, counters: &[Cnf], shown: u32, control: &Control) -> Result<bool> {
        if self.least == 0 {
            return Ok(true);
        }
        for counter in counters {
            if self.follows_from_part(counter, shown, control)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn follows_from_part(&self, counter: &Cnf, shown: u32, control: &Control) -> Result<bool> {
        let named = counter.clauses.iter().flatten().map(|lit| lit.vidx32());
        let inputs = named.filter(|&variable| variable < shown).unique().collect_vec();
        if inputs.len() > MOST_INPUTS || 2 * inputs.len() < self.terms.len() {
            return Ok(false);
        }
        let Some(residual) = Residual::new(counter, shown) else { return Ok(true) };
        let mut weights = vec![0; 2 * shown as usize];
        for &(lit, weight) in &self.terms {
            weights[lit.lidx()] = weight;
        }
        let mut rng = fastrand::Rng::with_seed(1);
        let keys = (0..shown).map(|_| rng.u128(..)).collect();
        let mut solver = Solver::Batsat.start(control)?;
        solver.add(counter);
        let mut sweep =
            Sweep { residual, solver, inputs, weights, keys, shown: FxHashMap::default(), control };
        sweep.reaches(0, self.least, 0, 0)
    }
}

/// The parts of a formula that have variables of their own, the smallest first.
pub fn counters(formula: &Cnf, shown: u32) -> Vec<Cnf> {
    let with_own = parts(formula, shown).into_iter().filter(|part| part.len() > 1);
    with_own.map(|part| Part::new(formula, &part, shown).cnf(shown)).collect()
}

struct Sweep<'a> {
    residual: Residual<'a>,
    /// For where all the inputs are set, and propagation has not refuted them.
    solver: Box<dyn Incremental>,
    inputs: Vec<u32>,
    /// For each literal of a choice.
    weights: Vec<u32>,
    /// For each choice, a random one. Their sum tells which inputs are set.
    keys: Vec<u128>,
    /// For each remainder, a weight that its open inputs are shown to reach.
    shown: FxHashMap<u128, u32>,
    control: &'a Control,
}

impl Sweep<'_> {
    /// Whether the weight of the trail from `unweighed` on, and of the open inputs, is shown to be at least `least`.
    /// The inputs before `next` are set, and `set` is the sum of the keys of those that are weighed already.
    fn reaches(&mut self, unweighed: usize, mut least: u32, next: usize, mut set: u128) -> Result<bool> {
        for lit in self.residual.trail[unweighed..].iter().filter(|lit| lit.vidx() < self.keys.len()) {
            least = least.saturating_sub(self.weights[lit.lidx()]);
            set = set.wrapping_add(self.keys[lit.vidx()]);
        }
        let remainder = self.residual.hash.wrapping_add(set);
        if least <= self.shown.get(&remainder).copied().unwrap_or(0) {
            return Ok(true);
        }
        let holds = match (next..self.inputs.len()).find(|&place| self.residual.is_open(self.inputs[place])) {
            _ if self.shown.len() >= MOST_REMAINDERS => false,
            Some(place) => self.reaches_either_way(place, least, set)?,
            None => !self.solver.solve_under(&self.residual.trail)?,
        };
        if !holds {
            return Ok(false);
        }
        self.shown.insert(remainder, least);
        if self.shown.len().is_multiple_of(REMAINDERS_BETWEEN_CHECKS) {
            self.control.check()?;
        }
        Ok(true)
    }

    fn reaches_either_way(&mut self, place: usize, least: u32, set: u128) -> Result<bool> {
        // The lighter value comes first, since it leaves more to be shown of each remainder that they share.
        let mut values = [Lit::negative(self.inputs[place]), Lit::positive(self.inputs[place])];
        values.sort_by_key(|lit| self.weights[lit.lidx()]);
        let kept = self.residual.trail.len();
        for lit in values {
            let holds = !self.residual.assume(lit) || self.reaches(kept, least, place + 1, set)?;
            self.residual.retract(kept);
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::base::Cancel;
    use crate::cnf::answer::satisfies;

    #[test]
    fn a_bound_is_shown_only_if_every_model_meets_it() {
        const SHOWN: u32 = 6;
        const VARIABLES: u32 = 10;
        let control = Control::new(None, u64::MAX, &Cancel::default());
        let (mut rng, mut exact) = (Rng::with_seed(1), 0);
        for _ in 0..400 {
            let mut formula = Cnf { variables: VARIABLES, ..Cnf::default() };
            for _ in 0..rng.usize(8..24) {
                let variables = [rng.u32(SHOWN..VARIABLES), rng.u32(..VARIABLES), rng.u32(..SHOWN)];
                formula.push(variables.map(|variable| Lit::new(variable, rng.bool())));
            }
            let terms = (0..SHOWN).map(|choice| (choice, rng.u32(1..4))).collect_vec();
            let all = (0..1u32 << VARIABLES)
                .map(|bits| (0..VARIABLES).map(|place| bits >> place & 1 == 1).collect_vec());
            let models = all.filter(|values| formula.clauses.iter().all(|clause| satisfies(values, clause)));
            let weight = |values: Vec<bool>| {
                terms.iter().filter(|term| values[term.0 as usize]).map(|term| term.1).sum()
            };
            let Some((least, most)): Option<(u32, u32)> = models.map(weight).minmax().into_option() else {
                continue;
            };

            let follows =
                |bound: Bound| bound.follows_from(&counters(&formula, SHOWN), SHOWN, &control).unwrap();
            assert!(!follows(Bound::at_least(&terms, least + 1)));
            assert!(most == 0 || !follows(Bound::at_most(&terms, most - 1)));
            exact += usize::from(least > 0 && follows(Bound::at_least(&terms, least)));
        }
        assert!(exact > 50, "{exact}");
    }
}
