//! Hidden variables that the choices determine. They add no models, so an engine may count them along.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::base::Lists;
use crate::problem::choice::Lit;
use crate::problem::definition::Problem;
use crate::problem::hidden::{Hidden, Mixed};
use crate::problem::propagator::Propagator;

/// The branchings in one test. That is enough for a parity of seven inputs.
const MOST_BRANCHINGS: u32 = 128;
/// How often each clause may take part in a test, on average.
const TESTS_PER_CLAUSE: usize = 50;

impl Hidden {
    /// The same clauses, with each variable that is seen to be a gate as a further choice after so many.
    pub(super) fn with_gates_as_choices(&self, choices: u32) -> Hidden {
        let is_gate = self.gates();
        let mut next = [0, choices];
        let mut number = |&is_gate: &bool| {
            next[usize::from(is_gate)] += 1;
            next[usize::from(is_gate)] - 1
        };
        let numbers = is_gate.iter().map(&mut number).collect_vec();
        let restated = |clause: &Mixed| {
            let own = |wanted: bool| {
                let (is_gate, numbers) = (&is_gate, &numbers);
                let own = clause.own.iter().filter(move |lit| is_gate[lit.vidx()] == wanted);
                own.map(|lit| Lit::new(numbers[lit.vidx()], lit.is_neg())).collect_vec()
            };
            Mixed { choices: [clause.choices.clone(), own(true)].concat(), own: own(false) }
        };
        Hidden { variables: next[0], motions: 0, clauses: self.clauses.iter().map(restated).collect() }
    }

    /// A variable is tried whenever one of its clauses has come to have no other that is in doubt.
    fn gates(&self) -> Vec<bool> {
        let mentions = (0..).zip(&self.clauses);
        let mentions =
            mentions.flat_map(|(index, clause)| clause.own.iter().map(move |lit| (lit.vidx32(), index)));
        let uses: Lists<usize> = Lists::grouped(self.variables as usize, mentions);
        let mut in_doubt = self.clauses.iter().map(|clause| clause.own.len()).collect_vec();
        let mut is_gate = vec![false; self.variables as usize];
        let mut is_queued = vec![true; self.variables as usize];
        let mut queue = VecDeque::from_iter(0..self.variables as usize);
        let mut tests_left = TESTS_PER_CLAUSE * self.clauses.len();
        while let Some(variable) = queue.pop_front()
            && let Some(left) = tests_left.checked_sub(uses[variable].len())
        {
            (tests_left, is_queued[variable]) = (left, false);
            let ready = uses[variable].iter().filter(|&&index| in_doubt[index] == 1);
            if !is_forced(variable, ready.map(|&index| &self.clauses[index])) {
                continue;
            }
            is_gate[variable] = true;
            for &index in &uses[variable] {
                in_doubt[index] -= 1;
                if in_doubt[index] == 1
                    && let Some(last) = self.clauses[index].own.iter().find(|lit| !is_gate[lit.vidx()])
                    && !std::mem::replace(&mut is_queued[last.vidx()], true)
                {
                    queue.push_back(last.vidx());
                }
            }
        }
        is_gate
    }
}

/// Padoa's method, on a few clauses: if they cannot all hold without the variable, they never leave it a choice.
fn is_forced<'a>(variable: usize, clauses: impl Iterator<Item = &'a Mixed>) -> bool {
    let mut problem = Problem::new();
    let mut numbers = rustc_hash::FxHashMap::default();
    for clause in clauses {
        let own = clause.own.iter().filter(|lit| lit.vidx() != variable).map(|lit| (true, lit));
        let mut local = |(is_own, lit): (bool, &Lit)| {
            Lit::new(*numbers.entry((is_own, lit.vidx())).or_insert_with(|| problem.choice([])), lit.is_neg())
        };
        let rest = clause.choices.iter().map(|lit| (false, lit)).chain(own).map(&mut local).collect_vec();
        problem.clause(rest);
    }
    Propagator::new(&problem).is_none_or(|mut root| is_refuted(&mut root, &mut { MOST_BRANCHINGS }))
}

fn is_refuted(propagator: &mut Propagator, branchings_left: &mut u32) -> bool {
    let branches = propagator.branches();
    if branches.is_empty() || *branchings_left == 0 {
        return false;
    }
    *branchings_left -= 1;
    let mark = propagator.mark();
    branches.into_iter().all(|lit| {
        let fails = !propagator.assume(&[lit]) || is_refuted(propagator, branchings_left);
        propagator.rollback(&mark);
        fails
    })
}
