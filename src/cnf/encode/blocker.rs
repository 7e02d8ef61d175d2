//! The clause that rules out one solution, and no other.

use crate::problem::{Choice, Constraint, Lit, Problem};

pub struct Blocker {
    /// For each defining choice, whether a solution that does not make it rules it out by those that it makes. Only
    /// then may a clause leave it out; otherwise that would block the solution's supersets too.
    is_shut_out: Vec<bool>,
}

impl Blocker {
    /// A choice that an exact constraint holds cannot be added to a solution, unless derived choices make up for it.
    pub fn new(problem: &Problem) -> Blocker {
        let mut is_shut_out = vec![problem.is_antichain; problem.defining().len()];
        let is_exact = |c: &&Constraint| {
            matches!(c, Constraint::ExactlyOne(_) | Constraint::Sum(_) | Constraint::Cycle(_))
        };
        for choices in problem.constraints.iter().filter(is_exact).map(Constraint::choices) {
            if choices.iter().all(|choice| problem.defining().contains(choice)) {
                for choice in choices {
                    is_shut_out[choice as usize] = true;
                }
            }
        }
        Blocker { is_shut_out }
    }

    /// On the `open` choices alone. Derived ones follow from the others, so they tell no solutions apart.
    pub fn clause(&self, open: impl Iterator<Item = Choice>, values: &[bool]) -> Vec<Lit> {
        let tells = |&choice: &Choice| {
            self.is_shut_out
                .get(choice as usize)
                .is_some_and(|&is_shut_out| values[choice as usize] || !is_shut_out)
        };
        open.filter(tells).map(|choice| Lit::new(choice, values[choice as usize])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blocking_clause_names_an_unmade_choice_only_if_nothing_shuts_it_out() {
        let mut problem = Problem::new();
        let [a, b, free] = [(); 3].map(|()| problem.choice([]));
        problem.exactly_one([a, b]);
        let clause = Blocker::new(&problem).clause(problem.choices(), &[true, false, false]);
        assert_eq!(clause, [Lit::negative(a), Lit::positive(free)]);
    }
}
