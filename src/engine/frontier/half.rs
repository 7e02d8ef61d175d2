//! Half a sweep, joined with its own image.
//!
//! Let a mirror or a half turn carry the constraints onto one another, and let each constraint lie within the
//! first steps of the sweep or within their image. The choices in both are the *middle*. Once those are decided
//! the two halves do not interact, so the count is the sum of f(m) f(image of m) over the assignments m of the
//! middle, where f counts the first half.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::{Builder, Cutoff, Headway};
use super::history::History;
use super::key::{Field, Key};
use super::layout::Layout;
use super::memory::NEVER;
use super::order::Order;
use super::store::{Layer, Part};
use super::{kinds, limbs};
use crate::base::{Result, thresholds};
use crate::engine::job::Job;
use crate::engine::run::Run;
use crate::problem::{Action, Choice, Constraint, Fingerprint, Problem, Symmetry};
use crate::store::SweepId;

/// A larger group is a torus's, whose halves meet twice, and are joined by its trace.
const MOST_SYMMETRIES: usize = 8;

type Middle = u64;

pub struct Half<'a> {
    /// The step that decides the first choice of the middle, and the step after the half.
    pub start: usize,
    pub end: usize,
    /// The sweep with a flag for each choice of the middle. Up to `start` its keys mean the same.
    pub layout: Layout<'a>,
    /// Those choices in order, and for each its flag and the index of its image.
    choices: Vec<Choice>,
    middle: Vec<(Field, usize)>,
    /// Of those choices, and of the end.
    fingerprint: Fingerprint,
    /// The sets of them that do not exclude each other.
    assignments: f64,
}

/// The symmetries that might swap the halves of some sweep, as the images of the choices.
pub fn swaps(Job { problem, symmetry }: Job) -> Vec<Vec<Choice>> {
    let symmetry =
        symmetry.filter(|symmetry| is_plain(problem) && symmetry.claimed_order() <= MOST_SYMMETRIES);
    symmetry
        .and_then(Symmetry::checked)
        .map_or(Vec::new(), |group| swaps_among(problem, group, 0..group.order()))
}

/// The same among some elements of a group.
pub fn swaps_among(
    problem: &Problem,
    group: &dyn Action,
    elements: impl IntoIterator<Item = usize>,
) -> Vec<Vec<Choice>> {
    if !is_plain(problem) {
        return Vec::new();
    }
    let images = |element| problem.choices().map(|choice| group.image(element, choice)).collect_vec();
    elements.into_iter().take(MOST_SYMMETRIES).map(images).filter(|images| is_swap(problem, images)).collect()
}

fn is_plain(problem: &Problem) -> bool {
    problem.grades.is_empty()
        && problem.defining() == problem.choices()
        && problem.constraints.iter().all(|constraint| constraint.exclusive().is_some())
}

impl<'a> Half<'a> {
    /// `None` unless one of the [`swaps`] has a narrow middle on this sweep.
    pub fn new(whole: &Layout<'a>, swaps: &[Vec<Choice>]) -> Option<Self> {
        let problem = whole.problem;
        let (end, images) = swaps.iter().map(|images| (end_of_half(whole, images), images)).min()?;
        let is_early = |choice: Choice| (whole.step_of[choice as usize] as usize) < end;
        let middle = problem.choices().filter(|&c| is_early(c) && is_early(images[c as usize])).collect_vec();
        let is_short = (end as f64) < thresholds::LONGEST_HALF.get() * whole.steps.len() as f64;
        if !is_short || middle.len() > Middle::BITS as usize || !whole.twins.is_empty() {
            return None;
        }

        let mut memories = kinds::remember(problem, whole.memories.fixed.clone());
        let (first_flag, last) = (memories.all.len(), *whole.steps.last()?.first()?);
        for &choice in &middle {
            kinds::record(choice, last, &mut memories);
        }
        let order = Order::new(whole.name, whole.steps.clone(), &memories);
        let layout = Layout::new(problem, memories, order)?;
        assert!(layout.steps == whole.steps, "flags that forbid nothing cut no step in two");
        let flag = |(index, &choice): (usize, &Choice)| {
            Some((
                layout.slot(first_flag + index)?.field,
                middle.binary_search(&images[choice as usize]).ok()?,
            ))
        };
        Some(Half {
            start: middle.iter().map(|&choice| whole.step_of[choice as usize] as usize).min().unwrap_or(end),
            end,
            fingerprint: layout.fingerprint().and(middle.iter().copied()).and([end as u32]),
            assignments: assignments(whole, &middle)?,
            middle: middle.iter().enumerate().map(flag).collect::<Option<_>>()?,
            choices: middle,
            layout,
        })
    }

    pub fn id(&self) -> SweepId {
        SweepId::new(self.layout.name, kinds::KEY_REVISION, self.fingerprint)
    }

    /// Whether it pays in a sweep whose largest layer has so many states.
    pub fn suits(&self, peak: f64) -> bool {
        self.assignments <= thresholds::HALF_MOST_SWELL.get() * peak
    }

    /// Whether the join, which takes more memory than the rest of the sweep would, leaves half of it free.
    pub fn fits(&self, history: &History, max_memory: u64) -> bool {
        let joining = self.assignments * (history.bytes_per_state + Half::BYTES_TO_JOIN);
        history.bytes as f64 + joining <= max_memory as f64 / 2.0
    }

    /// The whole count, from the layer at `start`.
    pub fn count(&self, Builder { layer, history, .. }: &Builder, run: &Run) -> Result<BigUint> {
        debug_assert_eq!(layer.step, self.start);
        let headway =
            Headway { layer: layer.clone().widened(self.layout.key_words()), history: history.clone() };
        let mut builder = Builder::counting(&self.layout, headway, self.end);
        while !builder.is_finished() {
            builder.advance(Cutoff::NONE, run.settings.threads, &run.control)?;
        }
        Ok(self.weighted_join(&builder.layer, builder.is_merged, |_| 1))
    }

    /// For each state: its middle and the image, its count's place, two links and half a place in a table.
    pub const BYTES_TO_JOIN: f64 = 70.0;

    /// Deals states of the last layer into parts, of which each can be joined by itself.
    pub fn deal(&self, layer: &Layer, parts: usize) -> Layer {
        let read = self.reader();
        let mut dealt = Layer { parts: vec![Part::default(); parts], ..*layer };
        for (key, count) in layer.records() {
            let (own, image) = read(key);
            dealt.parts[(Key([own.min(image)]).mixed() >> 32) as usize % parts].push_words(key, count);
        }
        dealt
    }

    /// What gives the middle of a key, and the image of that.
    fn reader(&self) -> impl Fn(&[u64]) -> (Middle, Middle) {
        // For each byte of a key and each of its values, what it adds to the middle and to the image of that.
        let mut meanings: Vec<[[Middle; 2]; 256]> = vec![[[0; 2]; 256]; 8 * self.layout.key_words()];
        for (index, &(flag, image)) in self.middle.iter().enumerate() {
            let (byte, bit) = (8 * usize::from(flag.word) + usize::from(flag.shift / 8), flag.shift % 8);
            for value in (0..256).filter(|value| value >> bit & 1 == 1) {
                meanings[byte][value][0] |= 1 << index;
                meanings[byte][value][1] |= 1 << image;
            }
        }
        move |key: &[u64]| {
            let (mut own, mut image) = (0, 0);
            for (word, meanings) in key.iter().zip(meanings.as_chunks::<8>().0) {
                for (byte, meanings) in word.to_le_bytes().into_iter().zip(meanings) {
                    let meaning = meanings[usize::from(byte)];
                    (own, image) = (own | meaning[0], image | meaning[1]);
                }
            }
            (own, image)
        }
    }

    /// The one that makes just these of its choices.
    pub fn middle_of(&self, made: impl Iterator<Item = Choice>) -> Middle {
        made.map(|choice| 1 << self.choices.binary_search(&choice).expect("it lies in both halves")).sum()
    }

    /// The count, from the last layer.
    pub fn join(&self, layer: &Layer) -> BigUint {
        self.weighted_join(layer, false, |_| 1)
    }

    /// The same, where each middle counts so many times. Its image must have the same weight.
    pub fn weighted_join(&self, layer: &Layer, is_merged: bool, weight: impl Fn(Middle) -> u64) -> BigUint {
        // Two spare limbs hold the carries of any number of products.
        let limbs = 2 * layer.chunks().map(|chunk| chunk.limbs).max().unwrap_or(0) + 2;
        let mut totals: FxHashMap<u64, Vec<u64>> = FxHashMap::default();
        let mut add = |times: u64, a: &[u64], b: &[u64]| {
            limbs::add_product(totals.entry(times).or_insert_with(|| vec![0; limbs]), a, b);
        };
        // A key has nothing but what its middle implies, so in a merged layer one that is its own image has no partner.
        let read = self.reader();
        let (mut middles, mut counts) = (Vec::new(), Vec::new());
        for (key, count) in layer.records() {
            match read(key) {
                (own, image) if is_merged && own == image => add(weight(own), count, count),
                pair => {
                    middles.push(pair);
                    counts.push(count);
                }
            }
        }
        // The product for a middle is also that for its image, so only the lesser of the two looks for the other.
        // A layer may hold a key twice, so each middle has a chain of records.
        let mut latest = FxHashMap::with_capacity_and_hasher(middles.len() / 2, Default::default());
        let greater = |(record, &(own, image)): (u32, &(Middle, Middle))| {
            (own >= image).then(|| latest.insert(own, record))?
        };
        let earlier = (0..).zip(&middles).map(greater).collect_vec();
        let partners = middles
            .iter()
            .map(|(own, image)| (own <= image).then(|| latest.get(image).copied())?)
            .collect_vec();

        for ((&(own, image), count), partner) in middles.iter().zip(&counts).zip(partners) {
            for other in std::iter::successors(partner, |&other| earlier[other as usize]) {
                add(weight(own) * if own == image { 1 } else { 2 }, count, counts[other as usize]);
            }
        }
        totals.iter().map(|(times, total)| limbs::to_big(total) * times).sum()
    }
}

/// How many sets of the middle's choices are free of exclusions. `None` if even that is hard to count.
pub fn assignments(whole: &Layout, middle: &[Choice]) -> Option<f64> {
    const MOST_STATES: usize = 1000;
    let in_order =
        middle.iter().copied().sorted_by_key(|&choice| whole.step_of[choice as usize]).collect_vec();
    let mut rivals: Vec<Middle> = vec![0; middle.len()];
    for choices in whole.problem.constraints.iter().filter_map(Constraint::exclusive) {
        let members = choices.iter().filter_map(|choice| in_order.iter().position(|own| own == choice));
        for [a, b] in members.sorted_unstable().array_combinations() {
            rivals[a] |= 1 << b;
        }
    }
    // A small sweep of its own, whose state is the later choices that are blocked.
    let mut layer = BTreeMap::from([(0, 1.0)]);
    for (index, rivals) in rivals.into_iter().enumerate() {
        for (blocked, sets) in std::mem::take(&mut layer) {
            *layer.entry(blocked & !(1 << index)).or_default() += sets;
            if blocked >> index & 1 == 0 {
                *layer.entry(blocked | rivals).or_default() += sets;
            }
        }
        if layer.len() > MOST_STATES {
            return None;
        }
    }
    Some(layer.values().sum())
}

/// Whether the permutation is its own inverse, and the image of each constraint is a constraint. That it
/// maps solutions to solutions would not do: each half must count the same even where the other has none.
fn is_swap(problem: &Problem, images: &[Choice]) -> bool {
    let spelt = |constraint: &Constraint, image: &dyn Fn(Choice) -> Choice| {
        (constraint.kind(), constraint.choices().into_iter().map(image).sorted_unstable().collect_vec())
    };
    let known: FxHashSet<_> = problem.constraints.iter().map(|own| spelt(own, &|choice| choice)).collect();
    (0..).zip(images).all(|(choice, &image)| images[image as usize] == choice)
        && problem
            .constraints
            .iter()
            .all(|own| known.contains(&spelt(own, &|choice| images[choice as usize])))
}

/// The fewest steps that hold each choice and each constraint, or else its image.
fn end_of_half(whole: &Layout, images: &[Choice]) -> usize {
    let end = |choices: &mut dyn Iterator<Item = Choice>| {
        let steps = choices.map(|choice| whole.step_of[choice as usize]).filter(|&step| step != NEVER);
        steps.max().map_or(0, |last| last as usize + 1)
    };
    let sets = whole.problem.constraints.iter().map(Constraint::choices);
    let earlier_end = |set: Vec<Choice>| {
        end(&mut set.iter().copied()).min(end(&mut set.iter().map(|&choice| images[choice as usize])))
    };
    sets.chain(whole.problem.choices().map(|choice| vec![choice])).map(earlier_end).max().unwrap_or(0)
}
