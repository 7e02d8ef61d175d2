//! Running a sweep, layer by layer, within the cache and on all threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use num_bigint::BigUint;

use super::Budget;
use super::compile::sum_at;
use super::forecast::History;
use super::key::Key;
use super::layout::Layout;
use super::phase::{Phase, Planner};
use super::saver::Saver;
use super::store::{Part, Table};
use crate::control::Control;
use crate::error::Result;
use crate::run::cpu::{Cpu, with_best_cpu};
use crate::run::{Run, Tally, pool};

const RECORDS_BETWEEN_CHECKS: usize = 1 << 16;
/// Against a larger budget, even a sweep that starts badly is the better hope.
const CONCEIVABLE: f64 = 1e20;

#[derive(Clone, Copy, Default)]
pub struct Limit {
    pub budget: Option<Budget>,
    pub deadline: Option<Instant>,
}

struct Worker<const K: usize> {
    tables: [Table<K>; 2],
    parts: Vec<Part>,
}

impl<const K: usize> Worker<K> {
    /// Takes a part through a phase and deals it out for the next. Returns how many states it stepped.
    #[inline(always)]
    fn process(&mut self, part: Part, phase: &Phase<K>, next: &Phase<K>, control: &Control) -> Result<usize> {
        let [source, target] = &mut self.tables;
        source.load(part);
        let mut stepped = 0;
        for step in &phase.steps {
            target.reset(source.limbs, source.len());
            let most_moves = step.moves.iter().map(Vec::len).max().unwrap_or(0);
            for (index, record) in source.records().enumerate() {
                if index % RECORDS_BETWEEN_CHECKS == 0 {
                    control.check()?;
                }
                target.make_room(most_moves, control)?;
                step.successors(
                    &Key::read(record),
                    #[inline(always)]
                    |key| target.add(key, &record[K..]),
                );
            }
            stepped += source.len();
            std::mem::swap(source, target);
        }
        for record in source.records() {
            self.parts[next.part_of(&Key::read(record))].push(record, source.limbs);
        }
        Ok(stepped)
    }
}

/// The count, unless the limit was reached, and how the sweep went.
pub fn sweep<const K: usize>(layout: &Layout, limit: Limit, run: &Run) -> Result<(Option<Tally>, History)> {
    let mut saver = run.journal().map(|journal| Saver::new(journal, layout, run));
    let mut first = Part::default();
    let saved_step =
        saver.as_mut().map(|saver| saver.restore::<K>(&mut first, layout, run)).transpose()?.flatten();
    if saved_step.is_none() {
        first.push(&[&[0; K][..], &[1]].concat(), 1);
    }
    let mut planner = Planner::<K>::starting_at(saved_step.unwrap_or(0), layout);
    let (mut history, started) = (History::default(), Instant::now());
    history.record(planner.next, first.states::<K>(), first.bytes(), 0);

    let mut layer: Vec<Part> = first.0.into_iter().map(|chunk| Part(vec![chunk])).collect();
    let mut phase = Phase::idle();
    loop {
        let step = planner.next;
        let next = planner.plan(history.expected_after(phase.steps.len()), history.growth());
        let control = saver.as_ref().map_or(&run.control, Saver::control);
        let threads = run.settings.threads;
        let Some(stepped) = advance(&mut layer, &phase, &next, limit, &history, threads, control)? else {
            return Ok((None, history));
        };
        let (states, bytes) =
            (layer.iter().map(Part::states::<K>).sum(), layer.iter().map(Part::bytes).sum());
        history.record(step, states, bytes, stepped);
        history.seconds = started.elapsed().as_secs_f64();
        if next.steps.is_empty() || states == 0 {
            return Ok((Some(tally::<K>(layout, &layer)), history));
        }
        if let Some(budget) = limit.budget
            && (history.least_total(layout.steps.len()) > budget.states
                || bytes as u64 > budget.bytes
                || (budget.states < CONCEIVABLE && barely_merges::<K>(&layer, states)))
        {
            return Ok((None, history));
        }
        run.report(history.fraction(&layout.widths), || {
            format!("step {step} of {}, {states} states", layout.steps.len())
        });
        if let Some(saver) = &mut saver {
            saver.offer(step, &layer, bytes, run)?;
        }
        phase = next;
    }
}

/// Replaces the layer by the one after the phase, and returns the states stepped, unless the limit came first.
fn advance<const K: usize>(
    layer: &mut Vec<Part>,
    phase: &Phase<K>,
    next: &Phase<K>,
    limit: Limit,
    history: &History,
    threads: usize,
    control: &Control,
) -> Result<Option<u64>> {
    let mut parts = std::mem::take(layer);
    parts.sort_by_cached_key(|part| std::cmp::Reverse(part.0.len()));
    let (stepped, is_cut_short) = (AtomicU64::new(0), AtomicBool::new(false));
    let start = || Worker {
        tables: [Table::new(), Table::new()],
        parts: (0..next.parts).map(|_| Part::default()).collect(),
    };
    let work = |worker: &mut Worker<K>, part| {
        let spent = history.states + stepped.load(Ordering::Relaxed) as f64;
        if limit.budget.is_some_and(|budget| spent > budget.states)
            || limit.deadline.is_some_and(|deadline| Instant::now() > deadline)
        {
            is_cut_short.store(true, Ordering::Relaxed);
            return Ok(());
        }
        let states = with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || worker.process(part, phase, next, control)
        ))?;
        stepped.fetch_add(states as u64, Ordering::Relaxed);
        Ok(())
    };
    let threads = threads.min(parts.len().div_ceil(2));
    for dealt in pool::share(threads, parts, start, work, |worker| worker.parts)? {
        layer.resize_with(dealt.len(), Part::default);
        layer.iter_mut().zip(dealt).for_each(|(part, more)| part.0.extend(more.0));
    }
    Ok((!is_cut_short.into_inner()).then(|| stepped.into_inner()))
}

/// Whether a large layer has about as many states as partial solutions, as with queens. The sweep is
/// then only a search that keeps a whole level in memory.
fn barely_merges<const K: usize>(layer: &[Part], states: usize) -> bool {
    let mut left = states as u64 / 100 * 115;
    let mut fits = |record: &[u64]| left.checked_sub(record[K]).map(|rest| left = rest).is_some();
    let mut chunks = layer.iter().flat_map(|part| &part.0);
    states >= 1_000_000
        && chunks.all(|chunk| chunk.limbs == 1 && chunk.words.chunks_exact(K + 1).all(&mut fits))
}

fn tally<const K: usize>(layout: &Layout, layer: &[Part]) -> Tally {
    let mut tally = Tally::default();
    for chunk in layer.iter().flat_map(|part| &part.0) {
        for record in chunk.words.chunks_exact(K + chunk.limbs) {
            let key = Key::<K>::read(record);
            let is_complete = layout.slots.iter().all(|slots| key.get(slots.finished) == 1)
                && layout
                    .counters
                    .iter()
                    .all(|&(sum, counter)| key.get(counter) == u64::from(sum_at(layout, sum).total));
            if is_complete {
                let count = record[K..].iter().rev().fold(BigUint::ZERO, |high, &limb| (high << 64u8) + limb);
                tally.add(key.get(layout.grade) as u32, count);
            }
        }
    }
    tally
}
