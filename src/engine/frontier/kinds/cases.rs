//! One of several cases, by an automaton. Before it is minimised, its state is what each case has counted so far.

use itertools::Itertools;

use crate::engine::frontier::memory::{Automaton, Language, Memories};
use crate::problem::{Case, Choice, Lit, weight_of};

struct Cases<'a>(&'a [Case]);

#[derive(Clone, PartialEq, Eq, Hash)]
enum State {
    Met,
    /// For each case its total, unless it has failed.
    Open(Vec<Option<u32>>),
}

/// What one choice means to one case.
#[derive(Clone, Copy)]
struct Reading {
    needs: Option<bool>,
    weight: u32,
    /// What the later choices weigh, and whether the case needs a value of any of them.
    to_come: u32,
    needs_more: bool,
}

pub fn remember<'a>(cases: &'a [Case], memories: &mut Memories<'a>) {
    let choices = cases.iter().flat_map(Case::choices).sorted_unstable().dedup();
    memories.add_automaton(Cases(cases), choices);
}

impl Language for Cases<'_> {
    fn automaton(&self, choices: Vec<Choice>, budget: &mut usize) -> Option<Automaton> {
        let mut spend = |states: usize| {
            *budget = budget.checked_sub(states * self.0.len())?;
            Some(())
        };
        spend(choices.len())?;
        let readings = self.0.iter().map(|case| readings(case, &choices)).collect_vec();
        // A choice that is not read is never made.
        let may_hold =
            |case: &Case| case.lits.iter().all(|lit| lit.is_neg() || choices.contains(&lit.vidx32()));
        let start = State::Open(self.0.iter().map(|case| may_hold(case).then_some(0)).collect());
        let next = |state: &State, index: usize, value: bool| {
            let State::Open(totals) = state else { return Some(State::Met) };
            let mut after = vec![None; totals.len()];
            for (number, case) in self.0.iter().enumerate() {
                let Reading { needs, weight, to_come, needs_more } = readings[number][index];
                let Some(before) = totals[number] else { continue };
                let total = before + weight * u32::from(value);
                if needs == Some(!value) || !case.totals.has_any(total, total + to_come) {
                    continue;
                } else if !needs_more && case.totals.has_all(total, total + to_come) {
                    return Some(State::Met);
                }
                after[number] = Some(total);
            }
            after.iter().any(Option::is_some).then_some(State::Open(after))
        };
        Automaton::minimal(choices, start, next, spend)
    }
}

fn readings(case: &Case, choices: &[Choice]) -> Vec<Reading> {
    let mut readings = Vec::new();
    let mut to_come = 0;
    let mut needs_more = false;
    for &choice in choices.iter().rev() {
        let is_needed = |&value: &bool| case.lits.binary_search(&Lit::new(choice, !value)).is_ok();
        let needs = [false, true].into_iter().find(is_needed);
        let weight = weight_of(&case.terms, choice);
        readings.push(Reading { needs, weight, to_come, needs_more });
        to_come += weight;
        needs_more |= needs.is_some();
    }
    readings.reverse();
    readings
}
