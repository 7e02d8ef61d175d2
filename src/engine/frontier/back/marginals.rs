//! The fold that counts the solutions with each choice.
//!
//! The way forwards has counted the ways to reach each state. The way back counts the ways to finish from it. The
//! solutions that take an arc number the first at its start times the second at its end.

use num_bigint::BigUint;

use super::archive::{Archive, Needs};
use super::finishes::{Finishes, Found};
use super::trace::Trace;
use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Lists, Result, pool};
use crate::engine::frontier::compile::compiled;
use crate::engine::frontier::key::{Key, with_key_words};
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::limbs;
use crate::engine::frontier::memory::NEVER;
use crate::engine::frontier::step::Step;
use crate::engine::frontier::store::Part;
use crate::engine::run::Run;
use crate::problem::{Choice, Marginals};

/// An earlier layer may have to be made again while the finishes from a later one are held.
pub fn needs_of_marginals(layout: &Layout, orbits: &Lists<Choice>, threads: usize) -> Needs {
    Needs { first_step: first_step(layout, orbits), layers_at_work: 3.0, threads }
}

/// The choices of an orbit are used equally often, so the way back ends once it has met one of each.
fn first_step(layout: &Layout, orbits: &Lists<Choice>) -> usize {
    let steps = orbits.iter().map(|orbit| layout.step_of[latest(orbit, layout) as usize]);
    steps.filter(|&step| step != NEVER).min().map_or(layout.steps.len(), |step| step as usize)
}

fn latest(orbit: &[Choice], layout: &Layout) -> Choice {
    *orbit.iter().max_by_key(|&&choice| layout.step_of[choice as usize]).expect("an orbit has a choice")
}

pub fn marginals(
    layout: &Layout,
    orbits: &Lists<Choice>,
    mut archive: Archive,
    run: &Run,
) -> Result<Marginals> {
    assert!(layout.twins.is_empty(), "a sorted key has forgotten which choices led to it");
    let (total, mut uses) = (archive.total(), vec![BigUint::ZERO; layout.problem.len()]);
    if total != BigUint::ZERO {
        let first = first_step(layout, orbits);
        with_key_words!(layout.key_words(), K => walk::<K>(layout, first, &mut archive, &mut uses, run))?;
    }
    Ok(Marginals::by_orbits(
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
    let mut alive = Found::among(archive.accepted.len());
    for (key, _) in &archive.accepted {
        alive.push(Key::<K>::read(key), &[1]);
    }
    while end > first {
        let finishes = Finishes::new(alive, run.settings.threads, &run.control)?;
        let layer = archive.take_before(end, layout, run)?;
        alive = Found::among(layer.states());
        let (start, options) = (layer.step, &layout.options[layer.step..end]);
        let worker = || Worker::new(&steps[start..end], options, &finishes, alive.clone(), limbs);
        let work = |worker: &mut Worker<K>, part| worker.process(&part, &run.control);
        let threads = run.settings.threads.min(layer.parts.len().div_ceil(2));
        let shares = pool::share(threads, layer.parts, worker, work, |worker| (worker.alive, worker.sums))?;
        for (own, sums) in shares {
            alive.join(own);
            for (option, sum) in options.iter().flatten().zip(sums.iter().flat_map(|sums| sums.chunks(limbs)))
            {
                for &choice in option {
                    uses[choice as usize] += limbs::to_big(sum);
                }
            }
        }
        end = start;
    }
    Ok(())
}

/// One thread's share of a phase.
struct Worker<'a, const K: usize> {
    phase: &'a [Step<K>],
    options: &'a [Vec<Vec<Choice>>],
    /// From the states after the phase.
    finishes: &'a Finishes<K>,
    /// The words of the total, and of the largest number of ways to finish so far.
    limbs: usize,
    width: usize,
    trace: Trace<K>,
    /// The ways to finish from each record of two layers of the trace.
    before: Vec<u64>,
    after: Vec<u64>,
    /// What it finds: the same as `finishes` before the phase, and the solutions with each option of each step.
    alive: Found,
    sums: Vec<Vec<u64>>,
}

impl<'a, const K: usize> Worker<'a, K> {
    fn new(
        phase: &'a [Step<K>],
        options: &'a [Vec<Vec<Choice>>],
        finishes: &'a Finishes<K>,
        alive: Found,
        limbs: usize,
    ) -> Self {
        let sums = options.iter().map(|options| vec![0; options.len() * limbs]).collect();
        let (before, after) = Default::default();
        Worker { phase, options, finishes, limbs, width: 1, trace: Trace::new(), before, after, alive, sums }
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
        self.width = counts.clone().map(|count| limbs::significant(count).len()).fold(self.width, usize::max);
        for (record, count) in self.trace.layers[0].records().zip(counts) {
            if !limbs::significant(count).is_empty() {
                self.alive.push(Key::<K>::read(record), &count[..self.width]);
            }
        }
    }

    #[inline(always)]
    fn look_up_last_layer(&mut self, limbs: usize) {
        let last = &self.trace.layers[self.phase.len()];
        self.after.clear();
        self.after.resize(last.len() * limbs, 0);
        for (record, count) in last.records().zip(self.after.chunks_exact_mut(limbs)) {
            if let Some(found) = self.finishes.of(Key::read(record)) {
                limbs::add_into(count, found);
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
