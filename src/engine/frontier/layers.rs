//! Running a sweep, layer by layer, within the cache and on all threads.
//!
//! A few steps in a row (a *phase*) touch only one stretch of the frontier. States that differ elsewhere
//! cannot merge during those steps, so the layer is cut into parts by a digest of the rest, and each
//! part goes through the whole phase alone, in a table small enough for the cache. The idea is Jensen's
//! (2003), who used it to spread self-avoiding polygons over processors. A poor digest would only leave
//! equal states unmerged for a while; it cannot change a count.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::Budget;
use super::compile::{Compiler, sum_at};
use super::forecast::History;
use super::key::Key;
use super::layout::Layout;
use super::step::{Slot, Step};
use super::store::{Part, Table};
use crate::error::Result;
use crate::run::cpu::{Cpu, with_best_cpu};
use crate::run::{Control, Journal, Run, Tally, pool};

/// Two tables of this many states fit in a core's own cache.
const STATES_PER_PART: usize = 4096;
const MOST_STEPS_IN_A_PHASE: usize = 12;
const RECORDS_BETWEEN_CHECKS: usize = 1 << 16;
/// Saving a layer waits until the work since the last save has taken this many times as long.
const WORK_PER_SAVE: u32 = 40;

#[derive(Clone, Copy)]
pub enum Limit {
    None,
    Work(Budget),
    Time(Instant),
}

/// Some steps, and how the layer before them is cut into parts.
struct Phase<const K: usize> {
    steps: Vec<Step<K>>,
    parts: usize,
    /// The untouched flags, and the untouched slots.
    flags: Key<K>,
    slots: Vec<Slot>,
}

impl<const K: usize> Phase<K> {
    #[inline(always)]
    fn part_of(&self, key: &Key<K>) -> usize {
        if self.parts == 1 {
            return 0;
        }
        let mut digest = key.zip(&self.flags, |word, flags| word & flags);
        let mut kinds = 0u64;
        for slot in &self.slots {
            // Where a path ends may change. That it ends here does not.
            let value = key.get(slot.field);
            kinds = kinds.wrapping_mul(3).wrapping_add(u64::from(value != 0) + u64::from(value == slot.name));
        }
        digest.0[0] = digest.0[0].wrapping_add(kinds.wrapping_mul(0x2545_f491_4f6c_dd1d));
        (((digest.hash() >> 32) * self.parts as u64) >> 32) as usize
    }
}

struct Planner<'a, const K: usize> {
    layout: &'a Layout<'a>,
    compiler: Compiler<'a>,
    /// Compiled but not yet in a phase.
    ahead: VecDeque<Step<K>>,
    /// The number of the first of those.
    next: usize,
}

impl<const K: usize> Planner<'_, K> {
    /// The longest phase that leaves enough untouched to cut `states` into small parts.
    fn plan(&mut self, states: usize, growth: f64) -> Phase<K> {
        let left = self.layout.steps.len() - self.next;
        while self.ahead.len() < left.min(MOST_STEPS_IN_A_PHASE) {
            self.ahead.push_back(self.compiler.next());
        }
        let parts = (states / STATES_PER_PART).max(1);
        let mut flags = Key::ZERO;
        self.layout.flags.iter().for_each(|&flag| flags.fill(flag));
        let graphs = self.ahead.front().map_or(&[][..], |step| &step.graphs);
        let mut slots: Vec<Slot> =
            graphs.iter().flat_map(|graph| &graph.live).map(|&(slot, _)| slot).collect();
        let mut phase = Phase { steps: Vec::new(), parts, flags, slots: slots.clone() };

        // Widths are in tenths of a bit, and in proportion to how much each memory tells states apart.
        let width = self.next.checked_sub(1).map_or(1, |last| self.layout.widths[last].max(1)) as f64;
        let needed = if parts == 1 {
            0.0
        } else {
            (f64::from(parts.ilog2()) + 4.0) / f64::from(states.ilog2()) * width
        };
        let (mut untouched, mut swell) = (width, 1.0);
        while let Some(step) = self.ahead.front() {
            let before = (flags.0.iter().map(|word| word.count_ones()).sum::<u32>(), slots.len());
            flags = flags.zip(&step.touched, |flags, touched| flags & !touched);
            slots.retain(|slot| step.touched.get(slot.field) == 0);
            let lost_flags = before.0 - flags.0.iter().map(|word| word.count_ones()).sum::<u32>();
            untouched -= 7.0 * f64::from(lost_flags) + 18.0 * (before.1 - slots.len()) as f64;
            swell *= growth;
            if !phase.steps.is_empty() && ((parts > 1 && untouched < needed) || swell > 2.0) {
                break;
            }
            (phase.flags, phase.slots) = (flags, slots.clone());
            phase.steps.extend(self.ahead.pop_front());
        }
        self.next += phase.steps.len();
        phase
    }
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
    let mut planner =
        Planner::<K> { layout, compiler: Compiler::new(layout), ahead: VecDeque::new(), next: 0 };
    let mut saver = run.journal().map(|journal| Saver::new(journal, layout));
    let mut layer = vec![Part::default()];
    match saver.as_ref().map(|saver| saver.restore::<K>(&mut layer[0], layout, run)).transpose()?.flatten() {
        Some(step) => {
            (0..step).for_each(|_| drop(planner.compiler.next::<K>()));
            planner.next = step;
        }
        None => layer[0].push(&[&[0; K][..], &[1]].concat(), 1),
    }
    let mut history = History::default();
    history.record(planner.next, layer[0].states::<K>(), layer[0].bytes(), 0);

    // A phase of no steps deals the first layer out, a chunk at a time.
    let mut layer: Vec<Part> =
        layer.into_iter().flat_map(|part| part.0).map(|chunk| Part(vec![chunk])).collect();
    let mut phase = Phase { steps: Vec::new(), parts: 1, flags: Key::ZERO, slots: Vec::new() };
    loop {
        let step = planner.next;
        let next = planner.plan(history.expected_after(phase.steps.len()), history.growth());
        let Some(stepped) = advance(&mut layer, &phase, &next, limit, &history, run)? else {
            return Ok((None, history));
        };
        let (states, bytes) =
            (layer.iter().map(Part::states::<K>).sum(), layer.iter().map(Part::bytes).sum());
        history.record(step, states, bytes, stepped);
        if next.steps.is_empty() || states == 0 {
            return Ok((Some(tally::<K>(layout, &layer)), history));
        }
        if let Limit::Work(budget) = limit
            && (history.least_total(layout.steps.len()) > budget.states || bytes as u64 > budget.bytes)
        {
            return Ok((None, history));
        }
        run.report(history.fraction(&layout.widths), || {
            format!("step {step} of {}, {states} states", layout.steps.len())
        });
        saver.as_mut().map(|saver| saver.save_if_due(step, &layer, bytes, run)).transpose()?;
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
    run: &Run,
) -> Result<Option<u64>> {
    let mut parts = std::mem::take(layer);
    parts.sort_by_cached_key(|part| std::cmp::Reverse(part.0.len()));
    let (stepped, is_cut_short) = (AtomicU64::new(0), AtomicBool::new(false));
    let start = || Worker {
        tables: [Table::new(), Table::new()],
        parts: (0..next.parts).map(|_| Part::default()).collect(),
    };
    let work = |worker: &mut Worker<K>, part| {
        let is_over = match limit {
            Limit::None => false,
            Limit::Work(budget) => history.states + stepped.load(Ordering::Relaxed) as f64 > budget.states,
            Limit::Time(deadline) => Instant::now() > deadline,
        };
        if is_over {
            is_cut_short.store(true, Ordering::Relaxed);
            return Ok(());
        }
        let states = with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || worker.process(part, phase, next, &run.control)
        ))?;
        stepped.fetch_add(states as u64, Ordering::Relaxed);
        Ok(())
    };
    let threads = run.settings.threads.min(parts.len().div_ceil(2));
    for dealt in pool::share(threads, parts, start, work, |worker| worker.parts)? {
        layer.resize_with(dealt.len(), Part::default);
        layer.iter_mut().zip(dealt).for_each(|(part, more)| part.0.extend(more.0));
    }
    Ok((!is_cut_short.into_inner()).then(|| stepped.into_inner()))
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

/// Saves a layer to the journal now and then.
struct Saver<'a> {
    journal: &'a Journal,
    identity: (crate::problem::Fingerprint, crate::problem::Fingerprint),
    since: Instant,
    seconds_per_byte: f64,
}

impl<'a> Saver<'a> {
    /// What creating, syncing and renaming even an empty file is taken to cost.
    const OVERHEAD: Duration = Duration::from_millis(3);

    fn new(journal: &'a Journal, layout: &Layout) -> Self {
        let identity = (layout.problem.fingerprint(), layout.fingerprint());
        Saver { journal, identity, since: Instant::now(), seconds_per_byte: 2e-9 }
    }

    /// Loads the saved layer, if there is one, and returns its step.
    fn restore<const K: usize>(&self, part: &mut Part, layout: &Layout, run: &Run) -> Result<Option<usize>> {
        let Some(step) = self.journal.saved_step(self.identity)? else { return Ok(None) };
        self.journal.load_layer(|limbs, words| {
            let limbs = limbs as usize;
            if limbs == 0 || !words.len().is_multiple_of(K + limbs) || step > layout.steps.len() {
                return Err(self.journal.damaged_layer());
            }
            part.0.push(super::store::Chunk { limbs, words: words.to_vec() });
            run.control.check()
        })?;
        Ok(Some(step))
    }

    fn save_if_due(&mut self, step: usize, layer: &[Part], bytes: usize, run: &Run) -> Result<()> {
        let cost = Self::OVERHEAD + Duration::from_secs_f64(bytes as f64 * self.seconds_per_byte);
        if self.since.elapsed() < cost * WORK_PER_SAVE {
            return Ok(());
        }
        let started = Instant::now();
        let blocks =
            layer.iter().flat_map(|part| &part.0).map(|chunk| (chunk.limbs as u32, &chunk.words[..]));
        self.journal.save_layer(self.identity, step, blocks, &run.control)?;
        self.seconds_per_byte =
            started.elapsed().saturating_sub(Self::OVERHEAD).as_secs_f64() / bytes.max(1 << 20) as f64;
        self.since = Instant::now();
        Ok(())
    }
}
