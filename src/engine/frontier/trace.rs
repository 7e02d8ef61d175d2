//! A wrapped board as a trace: the sum, over the ways to decide its seam, of the ways round the board and back to it.
//!
//! A symmetry that keeps the seam carries one such *case* onto another with the same count. So only one case of each
//! orbit is swept, with the size of the orbit for its weight. If a mirror leaves the seam in place, the two ways round
//! are its images, and one of them is enough. The cases go side by side, as the columns of a ranked layer.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::builder::{Builder, Cutoff, Headway, Hopeless};
use super::compile::Compiler;
use super::count::{self, Swept};
use super::half::{self, Half};
use super::key::{Key, with_key_words};
use super::layout::Layout;
use super::seam::Seam;
use super::store::{Layer, Part};
use crate::base::{Control, Result, thresholds};
use crate::engine::job::Job;
use crate::engine::run::Run;
use crate::problem::{Choice, Symmetry, Tally};

/// Beyond so many states at the end of the seam, the cases are too many for any count to end.
const MOST_STATES: usize = 1 << 23;

/// The choices of the seam that are made, by their indices.
type Assignment = u128;

pub struct Trace<'a> {
    seam: Seam,
    /// The different ways in which the symmetries permute the seam's choices.
    permutations: Vec<Vec<usize>>,
    half: Option<Half<'a>>,
}

struct Case {
    assignment: Assignment,
    weight: u64,
    /// Its keys at the end of the seam, each with its count.
    states: Vec<(Vec<u64>, u64)>,
}

impl<'a> Trace<'a> {
    /// `None` unless the sweep has a seam, and some symmetry keeps that.
    pub fn new(layout: &Layout<'a>, job: Job) -> Option<Self> {
        let seam = Seam::of(layout)?;
        let is_defining = seam.choices.iter().all(|choice| job.problem.defining().contains(choice));
        let symmetry =
            job.symmetry.filter(|_| is_defining && seam.choices.len() <= Assignment::BITS as usize);
        let group = symmetry.and_then(Symmetry::checked)?;
        let (mut permutations, mut mirrors) = (Vec::new(), Vec::new());
        for element in 0..group.order() {
            let place = |&choice: &Choice| seam.choices.binary_search(&group.image(element, choice)).ok();
            let Some(permutation) = seam.choices.iter().map(place).collect::<Option<Vec<_>>>() else {
                continue;
            };
            if permutation.is_sorted() {
                mirrors.push(element);
            }
            permutations.push(permutation);
        }
        // A layer has about a state for each two ways to decide the seam.
        let suits = |half: &Half| {
            half::assignments(layout, &seam.choices).is_some_and(|ways| half.suits(ways * ways))
        };
        let half = Half::new(layout, &half::swaps_among(job.problem, group, mirrors)).filter(suits);
        let permutations = permutations.into_iter().unique().collect_vec();
        (permutations.len() > 1 || half.is_some()).then_some(Trace { seam, permutations, half })
    }

    /// About how many times fewer states it steps than the plain sweep.
    pub fn saving(&self) -> usize {
        self.permutations.len() * if self.half.is_some() { 2 } else { 1 }
    }

    /// Only a whole layer of the plain sweep can be saved or spilled.
    fn is_in_one_piece(run: &Run) -> bool {
        run.journal.is_some() || run.settings.scratch.is_some()
    }

    /// The step at which its sweeps end, if that is before the last.
    pub fn half_end(&self) -> Option<usize> {
        self.half.as_ref().map(|half| half.end)
    }

    pub fn count(&self, whole: &Layout, limit: Cutoff, is_hopeless: Hopeless, run: &Run) -> Result<Swept> {
        let half = self.half.as_ref().filter(|_| !Trace::is_in_one_piece(run));
        let (layout, end) = half.map_or((whole, whole.steps.len()), |half| (&half.layout, half.end));
        let Some(cases) =
            with_key_words!(layout.key_words(), K => self.cases::<K>(layout, limit, &run.control))?
        else {
            return count::count(whole, None, Headway::none(whole), limit, is_hopeless, run);
        };
        if Trace::is_in_one_piece(run) {
            return count::count(whole, None, self.start(&cases, layout, true), limit, is_hopeless, run);
        }
        // A case has about as many states as there are ways to decide the seam.
        let assignments: u64 = cases.iter().map(|case| case.weight).sum();
        let most = thresholds::STATES_PER_BATCH.get() / assignments.max(1) as usize;
        let batches = cases.len().div_ceil(most.max(thresholds::LEAST_CASES_PER_BATCH.get())).max(1);
        let limit = Cutoff { most_states: limit.most_states / batches as f64, ..limit };
        let (mut tally, mut swept) = (Tally::default(), Swept { repeats: batches - 1, ..Swept::default() });
        for (done, batch) in cases.chunks(cases.len().div_ceil(batches).max(1)).enumerate() {
            let mut builder = Builder::counting(layout, self.start(batch, layout, half.is_none()), end);
            while !builder.is_finished() {
                // A batch that has ended says all that there is to say of the others.
                let limit = if done == 0 { limit } else { Cutoff { most_states: f64::INFINITY, ..limit } };
                let is_whole = builder.advance(limit, run.settings.threads, &run.control)?;
                if !is_whole || (done == 0 && !builder.is_finished() && is_hopeless(&builder)) {
                    return Ok(if done == 0 { Swept { history: builder.history, ..swept } } else { swept });
                }
                let fraction =
                    (done as f64 + builder.history.fraction(&layout.widths[..end])) / batches as f64;
                run.report(fraction, || format!("batch {} of {batches}, {}", done + 1, builder.progress()));
            }
            match half {
                Some(half) => tally.add(0, self.join(half, batch, &builder)),
                None => tally.add_times(&layout.tally(&builder.layer), 1),
            }
            swept.history = builder.history;
        }
        Ok(Swept { tally: Some(tally), ..swept })
    }

    /// One of each orbit. `None` if they are too many.
    fn cases<const K: usize>(
        &self,
        layout: &Layout,
        limit: Cutoff,
        control: &Control,
    ) -> Result<Option<Vec<Case>>> {
        let mut compiler = Compiler::starting_at(0, layout);
        let mut layer = FxHashMap::from_iter([((0 as Assignment, Key::<K>::ZERO), 1u64)]);
        for options in &layout.options[..self.seam.end] {
            control.check()?;
            let step = compiler.next::<K>();
            let bit = |choice: &Choice| self.seam.choices.binary_search(choice).map_or(0, |index| 1 << index);
            let made = options.iter().map(|option| option.iter().map(bit).sum::<Assignment>()).collect_vec();
            let (mut next, mut overflows) = (FxHashMap::default(), false);
            for ((assignment, key), count) in layer {
                step.successors(&key, |key, option| {
                    let total: &mut u64 = next.entry((assignment | made[option as usize], key)).or_default();
                    overflows |= total.checked_add(count).is_none();
                    *total = total.wrapping_add(count);
                });
            }
            if overflows || next.len() as f64 > limit.most_states.min(MOST_STATES as f64) {
                return Ok(None);
            }
            layer = next;
        }
        let states = layer.into_iter().sorted_unstable().collect_vec();
        let case = |same: &[((Assignment, Key<K>), u64)]| {
            let assignment = same[0].0.0;
            let weight = self.orbit_if_least(assignment)?;
            Some(Case {
                assignment,
                weight,
                states: same.iter().map(|&((_, key), count)| (key.0.to_vec(), count)).collect(),
            })
        };
        Ok(Some(states.chunk_by(|a, b| a.0.0 == b.0.0).filter_map(case).collect()))
    }

    /// The size of its orbit, if it is the least of that.
    fn orbit_if_least(&self, assignment: Assignment) -> Option<u64> {
        let mut keeping = 0;
        for permutation in &self.permutations {
            let image: Assignment = made(assignment).map(|index| 1 << permutation[index]).sum();
            if image < assignment {
                return None;
            }
            keeping += u64::from(image == assignment);
        }
        Some(self.permutations.len() as u64 / keeping)
    }

    /// The layer of these cases, at the end of the seam.
    fn start(&self, cases: &[Case], layout: &Layout, is_weighted: bool) -> Headway {
        let mut part = Part::default();
        for Case { weight, states, .. } in cases {
            for (key, count) in states {
                let (low, high) = count.carrying_mul(if is_weighted { *weight } else { 1 }, 0);
                part.push_words(key, &[low, high][..1 + usize::from(high > 0)]);
            }
        }
        Headway::at(Layer { step: self.seam.end, key_words: layout.key_words(), parts: vec![part] })
    }

    /// The halves of a case meet at the seam too, so its choices are among those of the middle.
    fn join(&self, half: &Half, cases: &[Case], last: &Builder) -> BigUint {
        let in_middle = |assignment| half.middle_of(made(assignment).map(|index| self.seam.choices[index]));
        let weights: FxHashMap<_, _> =
            cases.iter().map(|case| (in_middle(case.assignment), case.weight)).collect();
        let seam = half.middle_of(self.seam.choices.iter().copied());
        half.weighted_join(&last.layer, last.is_merged, |middle| weights[&(middle & seam)])
    }
}

/// The indices of the choices that are made.
fn made(assignment: Assignment) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(assignment), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
