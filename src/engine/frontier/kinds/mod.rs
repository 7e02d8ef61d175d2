//! A file for each kind of constraint: what a state remembers for it, and how a step changes that.

mod cases;
mod clause;
mod components;
mod cycle;
mod degrees;
mod exclusion;
mod forest;
mod pairs;
mod parity;
mod parting;
mod ports;
mod record;
mod region;
mod spanning;
mod sum;

pub use degrees::{Degrees, Edges};
pub use ports::{Crossing, Ports};
pub use record::record;

use super::key::Key;
use super::memory::{Border, Coding, Memories, Slot};
use crate::problem::{Constraint, Problem};

/// Raise this whenever the bits of a key change their meaning, so that no saved layer is misread.
pub const KEY_REVISION: u32 = 1;

/// `fixed` has the values that the constraints force at once.
pub fn remember(problem: &Problem, fixed: Vec<Option<bool>>) -> Memories<'_> {
    let (mut memories, mut pairs) = (Memories::new(fixed), Vec::new());
    for constraint in &problem.constraints {
        match constraint {
            Constraint::Clause(lits) => clause::remember(lits, &mut memories),
            Constraint::AtMostOne(choices) => {
                let mut live = choices.iter().copied().filter(|&choice| memories.may_be_made(choice));
                match [live.next(), live.next(), live.next()] {
                    [Some(a), Some(b), None] => pairs.push([a, b]),
                    [_, _, Some(_)] => exclusion::remember(choices, false, &mut memories),
                    _ => {}
                }
            }
            Constraint::ExactlyOne(choices) => exclusion::remember(choices, true, &mut memories),
            Constraint::Odd(choices) => parity::remember(choices, true, &mut memories),
            Constraint::Even(choices) => parity::remember(choices, false, &mut memories),
            Constraint::Sum(own) => sum::remember(problem, &own.terms, own.total..=own.total, &mut memories),
            Constraint::Between(own) => {
                sum::remember(problem, &own.terms, own.least..=own.most, &mut memories)
            }
            Constraint::Cases(cases) => cases::remember(cases, &mut memories),
            Constraint::Acyclic(graph) => forest::remember(graph, &mut memories),
            Constraint::Connected(graph) => region::remember(graph, &mut memories),
            Constraint::Spanning(graph) => spanning::remember(graph, &mut memories),
            Constraint::Cycle(graph) => cycle::remember(graph, &mut memories),
            Constraint::Components(rules) => components::remember(rules, &mut memories),
        }
    }
    pairs::remember(&pairs, &mut memories);
    memories
}

/// Takes a graph's slots through one step, and returns whether the state lives. This is the hot loop, so
/// it is a match and not a method of [`Graph`](super::memory::Graph).
#[inline(always)]
pub fn extend<const K: usize>(border: &Border, key: &mut Key<K>, joins: &[[Slot; 2]]) -> bool {
    let next = match border.coding {
        Coding::Mates => return cycle::extend(border, key, joins),
        Coding::Trees => forest::extended(border, *key, joins),
        Coding::Parts => parting::extended(border, *key, joins),
        Coding::Labels => region::extended(border, *key, joins),
    };
    let Some(next) = next else { return false };
    *key = next;
    true
}
