//! Clauses as a problem, whose solutions are their models on the choices.

use itertools::Itertools;

use crate::problem::choice::Lit;
use crate::problem::definition::Problem;
use crate::problem::hidden::Hidden;

impl Problem {
    /// For a solver, which is to get the clauses as they were written.
    pub(crate) fn as_written(choices: u32, formula: &Hidden) -> Problem {
        let (plain, mixed): (Vec<_>, Vec<_>) =
            formula.clauses.iter().partition(|clause| clause.own.is_empty());
        let mut problem = Problem::with_choices(choices, 0);
        for clause in plain {
            problem.clause(clause.choices.iter().copied());
        }
        if !mixed.is_empty() {
            problem.hidden = Some(Hidden { clauses: mixed.into_iter().cloned().collect(), ..*formula });
        }
        problem
    }

    /// For every engine, if the hidden variables allow that. Also says which choices stand for their negations.
    pub(crate) fn recovered(choices: u32, formula: &Hidden) -> (Problem, Vec<bool>) {
        let (rest, groups) = formula.without_ladders();
        let Some((gates, clauses)) = without_hidden(choices, &rest) else {
            return (Problem::as_written(choices, formula), vec![false; choices as usize]);
        };
        let mut problem = Problem::with_choices(choices, gates);
        let mut is_negated = mostly_positive(problem.len(), &clauses);
        for &member in groups.iter().flatten() {
            is_negated[member as usize] = false;
        }
        for clause in clauses {
            problem.clause(clause.into_iter().map(|lit| if is_negated[lit.vidx()] { !lit } else { lit }));
        }
        problem.gather_exclusions(groups);
        problem.lay_out();
        (problem, is_negated)
    }

    pub(super) fn with_choices(defining: u32, derived: u32) -> Problem {
        let mut problem = Problem::new();
        for _ in 0..defining {
            problem.choice([]);
        }
        for _ in 0..derived {
            problem.derived([]);
        }
        problem
    }
}

/// The same clauses on the choices and on so many gates after them, which the choices determine.
fn without_hidden(choices: u32, formula: &Hidden) -> Option<(u32, Vec<Vec<Lit>>)> {
    if formula.variables == 0 {
        return Some((0, formula.clauses.iter().map(|clause| clause.choices.clone()).collect()));
    }
    // Pairs become exclusions again, but many long clauses would be worse than the gates that they replace.
    let is_small = |clauses: &Vec<Vec<Lit>>| {
        clauses.iter().filter(|clause| clause.len() > 2).count() <= formula.clauses.len()
    };
    if let Some(clauses) = formula.eliminated().filter(is_small) {
        return Some((0, clauses));
    }
    let rest = formula.with_gates_as_choices(choices);
    Some((formula.variables - rest.variables, rest.eliminated()?))
}

/// Whether each variable is in more pairs as itself than negated. An exclusion is made of negations.
fn mostly_positive(variables: usize, clauses: &[Vec<Lit>]) -> Vec<bool> {
    let mut balance = vec![0i64; variables];
    for lit in clauses.iter().filter(|clause| clause.len() == 2).flatten() {
        balance[lit.vidx()] += if lit.is_pos() { 1 } else { -1 };
    }
    balance.into_iter().map(|balance| balance > 0).collect_vec()
}
