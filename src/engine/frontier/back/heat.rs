//! The fold that counts the solutions with each choice.
//!
//! The way forwards has counted the ways to reach each state. The way back counts the ways to finish from it. The
//! solutions that take an arc number the first at its start times the second at its end.

use itertools::Itertools;
use num_bigint::BigUint;

use super::archive::Archive;
use super::trace::Trace;
use crate::control::Control;
use crate::engine::frontier::compile::compiled;
use crate::engine::frontier::key::{Key, with_key_words};
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::limbs;
use crate::engine::frontier::memory::NEVER;
use crate::engine::frontier::step::Step;
use crate::engine::frontier::store::{Part, Table};
use crate::error::Result;
use crate::lists::Lists;
use crate::problem::{Choice, Uses};
use crate::run::cpu::{Cpu, with_best_cpu};
use crate::run::{Run, pool};

/// The choices of an orbit are used equally often, so the way back ends once it has met one of each.
pub fn first_step_needed(layout: &Layout, orbits: &Lists<Choice>) -> usize {
    let steps = orbits.iter().map(|orbit| layout.step_of[latest(orbit, layout) as usize]);
    steps.filter(|&step| step != NEVER).min().map_or(layout.steps.len(), |step| step as usize)
}

fn latest(orbit: &[Choice], layout: &Layout) -> Choice {
    *orbit.iter().max_by_key(|&&choice| layout.step_of[choice as usize]).expect("an orbit has a choice")
}

pub fn heat(layout: &Layout, orbits: &Lists<Choice>, mut archive: Archive, run: &Run) -> Result<Uses> {
    assert!(layout.twins.is_empty(), "a sorted key has forgotten which choices led to it");
    let (total, mut uses) = (archive.total(), vec![BigUint::ZERO; layout.problem.len()]);
    if total != BigUint::ZERO {
        let first = first_step_needed(layout, orbits);
        with_key_words!(layout.key_words(), K => walk::<K>(layout, first, &mut archive, &mut uses, run))?;
    }
    Ok(Uses::by_orbits(
        total,
        orbits,
        orbits.iter().map(|orbit| uses[latest(orbit, layout) as usize].clone()),
    ))
}

fn walk<const K: usize>(
    layout: &Layout,
    first: usize,
    archive: &mut Archive,
    uses: &mut [BigUint],
    run: &Run,
) -> Result<()> {
    let (steps, mut end) = (compiled::<K>(layout), layout.steps.len());
    // A number of solutions, or of ways to finish, is at most the total, so sums of this width cannot overflow.
    let limbs = archive.total().iter_u64_digits().len();
    let mut alive = Part::default();
    for (key, _) in &archive.accepted {
        alive.push(Key::<K>::read(key), &[1]);
    }
    while end > first {
        let finishes = Table::indexing(std::mem::take(&mut alive), &run.control)?;
        let layer = archive.before(end, layout, run)?;
        let (start, options) = (layer.step, &layout.options[layer.step..end]);
        let worker = || Worker::new(&steps[start..end], options, &finishes, limbs);
        let work = |worker: &mut Worker<K>, part| worker.process(part, &run.control);
        let parts = layer.parts.iter().collect_vec();
        let threads = run.settings.threads.min(parts.len().div_ceil(2));
        for (own, sums) in pool::share(threads, parts, worker, work, |worker| (worker.alive, worker.sums))? {
            alive.0.extend(own.0);
            for (option, sum) in options.iter().flatten().zip(sums.iter().flat_map(|sums| sums.chunks(limbs)))
            {
                for &choice in option {
                    uses[choice as usize] += limbs::to_big(sum);
                }
            }
        }
        archive.forget_from(start);
        end = start;
    }
    Ok(())
}

/// One thread's share of a phase.
struct Worker<'a, const K: usize> {
    phase: &'a [Step<K>],
    options: &'a [Vec<Vec<Choice>>],
    /// The states after the phase that lead to a solution, each with its ways to finish.
    finishes: &'a Table<K>,
    limbs: usize,
    trace: Trace<K>,
    /// The ways to finish from each record of two layers of the trace.
    before: Vec<u64>,
    after: Vec<u64>,
    /// What it finds: the same as `finishes` before the phase, and the solutions with each option of each step.
    alive: Part,
    sums: Vec<Vec<u64>>,
}

impl<'a, const K: usize> Worker<'a, K> {
    fn new(
        phase: &'a [Step<K>],
        options: &'a [Vec<Vec<Choice>>],
        finishes: &'a Table<K>,
        limbs: usize,
    ) -> Self {
        let sums = options.iter().map(|options| vec![0; options.len() * limbs]).collect();
        let (before, after, alive) = Default::default();
        Worker { phase, options, finishes, limbs, trace: Trace::new(), before, after, alive, sums }
    }

    fn process(&mut self, part: &Part, control: &Control) -> Result<()> {
        self.trace.redo(part, self.phase, control)?;
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || match self.limbs {
                // The usual widths get loops that are unrolled.
                1 => self.go_back(1),
                2 => self.go_back(2),
                3 => self.go_back(3),
                limbs => self.go_back(limbs),
            }
        ));
        Ok(())
    }

    #[inline(always)]
    fn go_back(&mut self, limbs: usize) {
        self.look_up_last_layer(limbs);
        for step in (0..self.phase.len()).rev() {
            self.step_back(step, limbs);
            std::mem::swap(&mut self.before, &mut self.after);
        }
        // Counts of one width fill their chunks, and most need far fewer words than the total.
        let counts = self.after.chunks_exact(limbs);
        let width = counts.clone().map(|count| limbs::significant(count).len()).max().unwrap_or(0);
        for (record, count) in self.trace.layers[0].records().zip(counts) {
            if !limbs::significant(count).is_empty() {
                self.alive.push(Key::<K>::read(record), &count[..width]);
            }
        }
    }

    #[inline(always)]
    fn look_up_last_layer(&mut self, limbs: usize) {
        let last = &self.trace.layers[self.phase.len()];
        self.after.clear();
        self.after.resize(last.len() * limbs, 0);
        for (record, count) in last.records().zip(self.after.chunks_exact_mut(limbs)) {
            if let Some(found) = self.finishes.find(Key::read(record)) {
                limbs::add_into(count, &self.finishes.record(found)[K..]);
            }
        }
    }

    #[inline(always)]
    fn step_back(&mut self, step: usize, limbs: usize) {
        let (layer, options, sums) = (&self.trace.layers[step], &self.options[step], &mut self.sums[step]);
        let place = |index: u32| index as usize * limbs..(index as usize + 1) * limbs;
        self.before.clear();
        self.before.resize(layer.len() * limbs, 0);
        for arc in &self.trace.arcs[step] {
            let finishes = &self.after[place(arc.to)];
            let overflows = limbs::add_into(&mut self.before[place(arc.from)], finishes);
            debug_assert!(!overflows);
            if !options[arc.option as usize].is_empty() {
                limbs::add_product(&mut sums[place(arc.option)], &layer.record(arc.from)[K..], finishes);
            }
        }
    }
}
