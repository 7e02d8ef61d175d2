//! The fold that finds the solutions of given ranks.
//!
//! The ways to reach a state are ranked by their last arc, and those with one last arc as the ways to its start
//! are. So a walker goes back by subtracting counts from its rank. Arcs are taken in the order of their keys, so
//! that no solution depends on the threads, the phases or the memory.

use itertools::Itertools;
use num_bigint::BigUint;

use super::archive::Archive;
use super::futures::Futures;
use super::outline;
use super::trace::{Arc, Trace};
use crate::base::Result;
use crate::engine::frontier::compile::compiled;
use crate::engine::frontier::key::{Key, with_key_words};
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::limbs;
use crate::engine::frontier::step::Step;
use crate::engine::frontier::store::Table;
use crate::engine::run::Run;
use crate::problem::Choice;

/// One solution, of which the later choices are known.
struct Walker<const K: usize> {
    state: Key<K>,
    /// Among the ways to reach that state, least significant word first.
    rank: Vec<u64>,
    values: Vec<bool>,
}

/// A walker of the family at hand, and the record of its state in the trace.
struct Member {
    walker: usize,
    record: u32,
}

impl Member {
    fn at_end<const K: usize>(walker: usize, state: Key<K>, trace: &Trace<K>) -> Member {
        let record = trace.layers.last().and_then(|last| last.find(state));
        Member { walker, record: record.expect("its family leads to its state") }
    }
}

/// The values of the choices for each rank. Those are below the archive's total.
pub fn unrank(
    ranks: &[BigUint],
    layout: &Layout,
    archive: &mut Archive,
    run: &Run,
) -> Result<Vec<Vec<bool>>> {
    with_key_words!(layout.key_words(), K => walk::<K>(ranks, layout, archive, run))
}

fn walk<const K: usize>(
    ranks: &[BigUint],
    layout: &Layout,
    archive: &mut Archive,
    run: &Run,
) -> Result<Vec<Vec<bool>>> {
    let mut walkers = ranks.iter().map(|rank| Walker::<K>::new(rank, layout, archive)).collect_vec();
    let (steps, mut trace, mut end) = (compiled::<K>(layout), Trace::new(), layout.steps.len());
    while end > 0 {
        let layer = archive.before(end, layout, run)?;
        let phase = &steps[layer.step..end];
        let mut futures = (layer.step..end).map(|step| Futures::after(step, layout)).collect_vec();
        let states = walkers.iter().map(|walker| walker.state).collect_vec();
        for family in outline::families(layer, phase, &states) {
            trace.redo(&family.sources, phase, &run.control)?;
            let mut members = family
                .targets
                .iter()
                .map(|&walker| Member::at_end(walker, states[walker], &trace))
                .collect_vec();
            for (index, step) in phase.iter().enumerate().rev() {
                let arcs = arcs_into(&members, index, &trace);
                let options = &layout.options[layer.step + index];
                for member in &mut members {
                    let walker = &mut walkers[member.walker];
                    let Arc { from, option, .. } = walker.go_back(member.record, &arcs, &trace.layers[index]);
                    walker.unsort(step, option, &mut futures[index]);
                    walker.make(&options[option as usize]);
                    member.record = from;
                }
            }
        }
        end = layer.step;
    }
    Ok(walkers.into_iter().map(|walker| walker.values).collect())
}

/// The arcs of one step that end where a member is: by their ends, and then in the order of ranks.
fn arcs_into<const K: usize>(members: &[Member], step: usize, trace: &Trace<K>) -> Vec<Arc> {
    let mut is_wanted = vec![false; trace.layers[step + 1].len()];
    for member in members {
        is_wanted[member.record as usize] = true;
    }
    let mut arcs = trace.arcs[step].iter().copied().filter(|arc| is_wanted[arc.to as usize]).collect_vec();
    arcs.sort_unstable_by_key(|arc| {
        (arc.to, Key::<K>::read(trace.layers[step].record(arc.from)), arc.option)
    });
    arcs
}

impl<const K: usize> Walker<K> {
    fn new(rank: &BigUint, layout: &Layout, archive: &Archive) -> Self {
        let mut walker = Walker {
            state: Key::ZERO,
            rank: rank.to_u64_digits(),
            values: vec![false; layout.problem.len()],
        };
        walker.state = Key::read(&walker.pick(&archive.accepted, |(_, count)| count).0);
        walker
    }

    /// Takes one of the arcs that end in its record, back to the layer `before`.
    fn go_back(&mut self, record: u32, arcs: &[Arc], before: &Table<K>) -> Arc {
        let own =
            &arcs[arcs.partition_point(|arc| arc.to < record)..arcs.partition_point(|arc| arc.to <= record)];
        let arc = *self.pick(own, |arc| &before.record(arc.from)[K..]);
        self.state = Key::read(before.record(arc.from));
        arc
    }

    fn make(&mut self, choices: &[Choice]) {
        for &choice in choices {
            self.values[choice as usize] = true;
        }
    }

    /// The way among whose solutions the rank lies. The rank becomes that among those.
    fn pick<'a, 'b, T>(&mut self, ways: &'a [T], count: impl Fn(&'a T) -> &'b [u64]) -> &'a T {
        for way in ways {
            if !limbs::try_subtract(&mut self.rank, count(way)) {
                return way;
            }
        }
        unreachable!("a rank is below the count of its state")
    }

    /// The later choices were found for a key whose twins were sorted. This makes them fit the key as it was.
    fn unsort(&mut self, step: &Step<K>, option: u32, futures: &mut Futures) {
        if step.twins.is_empty() {
            return;
        }
        let mut unsorted = Key::ZERO;
        step.unsorted_successors(&self.state, |key, own| {
            if own == option {
                unsorted = key;
            }
        });
        futures.swap_to_fit(unsorted, &mut self.values);
    }
}
