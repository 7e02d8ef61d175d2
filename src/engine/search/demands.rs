//! What is left of a monotone problem under a partial assignment, renumbered for `hitting`.

use std::cmp::Reverse;

use crate::base::Lists;
use crate::problem::{Choice, Constraint, Problem, Propagator};

/// The widest sets for which the search is compiled.
const MOST_MEMBERS: usize = 2048;

/// Choose *options* so that each clause gets one or more, each exclusion at most one, and each quota its weight.
pub struct Demands {
    /// The choice that each option stands for.
    pub options: Vec<Choice>,
    pub grades: Vec<u32>,
    /// An exactly-one is both a clause and an exclusion.
    pub clauses: Lists<usize>,
    pub exclusions: Lists<usize>,
    pub quotas: Vec<Quota>,
    /// Whether some clause may be met twice.
    pub has_overlaps: bool,
}

/// What the weights must still add up to.
pub struct Quota {
    pub terms: Vec<(usize, u32)>,
    pub least: u32,
    pub most: u32,
}

impl Demands {
    /// `None` while too much is left.
    pub fn left_by(problem: &Problem, propagator: &Propagator) -> Option<Demands> {
        debug_assert!(problem.is_monotone());
        if propagator.undecided() > MOST_MEMBERS || propagator.unmet() > MOST_MEMBERS {
            return None;
        }
        let options = by_reach(problem, propagator);
        let mut option_of = vec![None; problem.len()];
        for (option, &choice) in options.iter().enumerate() {
            option_of[choice as usize] = Some(option);
        }
        let grades = options.iter().map(|&choice| problem.grade_at(choice)).collect();
        let (clauses, exclusions, quotas) = Default::default();
        let mut demands = Demands { options, grades, clauses, exclusions, quotas, has_overlaps: false };
        let is_made = |choice: &Choice| propagator.value(*choice) == Some(true);
        let option = |choice: &Choice| option_of[*choice as usize];
        for constraint in &problem.constraints {
            if let Some(choices) = constraint.demanded().filter(|choices| !choices.iter().any(is_made)) {
                demands.clauses.push(choices.iter().filter_map(option));
                demands.has_overlaps |= constraint.exclusive().is_none();
            }
            if let Some(choices) =
                constraint.exclusive().filter(|all| all.iter().filter_map(option).count() > 1)
            {
                demands.exclusions.push(choices.iter().filter_map(option));
            }
            if let Some((terms, range)) = constraint.sum() {
                let held: u32 = terms.iter().filter(|term| is_made(&term.0)).map(|term| term.1).sum();
                let terms: Vec<_> =
                    terms.iter().filter_map(|term| Some((option(&term.0)?, term.1))).collect();
                // Propagation has seen to it that a sum with nothing left is within its range.
                if !terms.is_empty() {
                    let (least, most) = (range.start().saturating_sub(held), range.end() - held);
                    demands.quotas.push(Quota { terms, least, most });
                }
            }
        }
        Some(demands)
    }

    /// The words that a set of its options or of its clauses needs.
    pub fn words(&self) -> usize {
        self.options.len().max(self.clauses.len()).div_ceil(64)
    }
}

/// The open choices, those in the most clauses first. Their later siblings then go without them, and are soon
/// seen to fall short.
fn by_reach(problem: &Problem, propagator: &Propagator) -> Vec<Choice> {
    let mut reach = vec![0; problem.len()];
    for constraint in &problem.constraints {
        if let Constraint::Clause(lits) = constraint {
            for lit in lits {
                reach[lit.vidx()] += 1;
            }
        }
    }
    let mut open: Vec<Choice> =
        problem.choices().filter(|&choice| propagator.value(choice).is_none()).collect();
    open.sort_by_key(|&choice| Reverse(reach[choice as usize]));
    open
}
