//! The fold that walks back through the layers, and keeps the states that lead to a solution.
//!
//! Those states and the moves between them form a decision diagram, whose paths are the solutions. Only the
//! layers between phases are kept on the way forwards. The way back redoes each phase for the few states that
//! agree with a wanted one outside its stretch.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::builder::{Builder, Cutoff, Headway};
use super::compile::Compiler;
use super::key::{Key, with_key_words};
use super::layout::Layout;
use super::phase::Untouched;
use super::step::Step;
use crate::control::Control;
use crate::engine::job::Visitor;
use crate::error::Result;
use crate::lists::Lists;
use crate::run::Run;

/// Which solutions a diagram must hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// At least one, if there is any.
    Any {
        seed: u64,
    },
    All,
}

/// An option of a step, and the node that it leads to.
#[derive(Clone, Copy)]
struct Arc {
    option: u32,
    to: u32,
}

pub struct Diagram<'a> {
    layout: &'a Layout<'a>,
    /// For each step, the arcs of each node before it. The root is node 0, and every node has a way on.
    arcs: Vec<Lists<Arc>>,
    is_empty: bool,
}

/// The keys of a layer, without their counts.
struct Checkpoint {
    step: usize,
    words: Vec<u64>,
}

impl<'a> Diagram<'a> {
    /// `None` if the sweep was given up. The layers that are kept count towards the bytes of its history.
    pub fn new(
        layout: &'a Layout<'a>,
        wanted: Wanted,
        limit: Cutoff,
        is_hopeless: &dyn Fn(&Builder) -> bool,
        run: &Run,
    ) -> Result<Option<Self>> {
        debug_assert!(layout.twins.is_empty(), "a sorted key has forgotten which choices led to it");
        let mut builder = Builder::new(layout, Headway::none(layout), layout.steps.len());
        let (mut checkpoints, mut kept_bytes) = (Vec::<Checkpoint>::new(), 0);
        loop {
            let Builder { layer, history, .. } = &mut builder;
            let mut words = Vec::with_capacity(layer.states() * layer.key_words);
            words.extend(layer.records().flat_map(|(key, _)| key));
            kept_bytes += size_of_val(&words[..]);
            history.bytes += kept_bytes;
            checkpoints.pop_if(|last| last.step == layer.step);
            checkpoints.push(Checkpoint { step: layer.step, words });
            if builder.is_finished() {
                break;
            }
            if is_hopeless(&builder) || !builder.advance(limit, 1, &run.control)? {
                return Ok(None);
            }
            run.report(builder.history.fraction(&layout.widths), || builder.progress());
        }
        with_key_words!(layout.key_words(), K => Diagram::traced::<K>(layout, checkpoints, wanted, &run.control))
            .map(Some)
    }

    fn traced<const K: usize>(
        layout: &'a Layout<'a>,
        mut checkpoints: Vec<Checkpoint>,
        wanted: Wanted,
        control: &Control,
    ) -> Result<Self> {
        let last = checkpoints.pop().expect("the first layer is kept");
        let accepted = last.keys::<K>().filter(|key| layout.accepted_grade(&key.0).is_some());
        let mut alive = in_order(accepted.collect());
        if alive.is_empty() {
            return Ok(Diagram { layout, arcs: Vec::new(), is_empty: true });
        }
        let mut compiler = Compiler::starting_at(0, layout);
        let (mut steps, mut arcs) =
            (layout.steps.iter().map(|_| compiler.next::<K>()).collect_vec(), Vec::new());
        while let Some(checkpoint) = checkpoints.pop() {
            let phase = steps.split_off(checkpoint.step);
            let sources = checkpoint.sources(layout, &phase, &alive);
            for (step, layer) in phase.iter().zip(redone(sources, &phase, control)?).rev() {
                control.check()?;
                let into_alive;
                (alive, into_alive) = step_back(step, layer, &alive, wanted);
                arcs.push(into_alive);
            }
        }
        assert!(alive == [Key::ZERO], "a state that was reached has a way back to the start");
        arcs.reverse();
        Ok(Diagram { layout, arcs, is_empty: false })
    }

    /// Passes on each path as the values of the choices, until the visitor breaks off.
    pub fn visit(&self, control: &Control, visit: Visitor) -> Result<()> {
        if self.is_empty {
            return Ok(());
        }
        // For each step on the path, the arc taken and those of its node that come after it.
        let mut path: Vec<&[Arc]> = Vec::new();
        loop {
            control.check()?;
            while let Some(arcs) = self.arcs.get(path.len()) {
                path.push(&arcs[path.last().map_or(0, |taken| taken[0].to as usize)]);
            }
            let mut values = vec![false; self.layout.problem.len()];
            for (options, taken) in self.layout.options.iter().zip(&path) {
                for &choice in &options[taken[0].option as usize] {
                    values[choice as usize] = true;
                }
            }
            let (flow, fork) = (visit(&values)?, path.iter().rposition(|taken| taken.len() > 1));
            let (ControlFlow::Continue(()), Some(fork)) = (flow, fork) else { return Ok(()) };
            path.truncate(fork + 1);
            path[fork] = &path[fork][1..];
        }
    }
}

impl Checkpoint {
    fn keys<const K: usize>(&self) -> impl Iterator<Item = Key<K>> {
        self.words.as_chunks::<K>().0.iter().copied().map(Key)
    }

    /// The states from which the phase might lead to one of the targets.
    fn sources<const K: usize>(&self, layout: &Layout, phase: &[Step<K>], targets: &[Key<K>]) -> Vec<Key<K>> {
        let untouched =
            phase.iter().fold(Untouched::all(phase.first()), |left, step| left.less(step.touched));
        // A graph that is finished clears all its slots.
        let is_finished =
            |key: &Key<K>| layout.fields.graphs.iter().any(|slots| key.get(slots.finished) != 0);
        let untouched = if targets.iter().any(is_finished) { untouched.without_slots() } else { untouched };
        let outlines: FxHashSet<_> = targets.iter().map(|key| untouched.outline(key)).collect();
        in_order(self.keys().filter(|key| outlines.contains(&untouched.outline(key))).collect())
    }
}

/// Sorted, so that no solution depends on how the layers were cut into parts.
fn in_order<const K: usize>(mut keys: Vec<Key<K>>) -> Vec<Key<K>> {
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// The layer before each step of a phase.
fn redone<const K: usize>(
    first: Vec<Key<K>>,
    phase: &[Step<K>],
    control: &Control,
) -> Result<Vec<Vec<Key<K>>>> {
    let mut layers = vec![first];
    for step in &phase[..phase.len() - 1] {
        control.check()?;
        let mut next = Vec::new();
        for key in &layers[layers.len() - 1] {
            step.successors(key, |key, _| next.push(key));
        }
        layers.push(in_order(next));
    }
    Ok(layers)
}

/// The states of a layer that lead to an `alive` one, and their arcs.
fn step_back<const K: usize>(
    step: &Step<K>,
    mut layer: Vec<Key<K>>,
    alive: &[Key<K>],
    wanted: Wanted,
) -> (Vec<Key<K>>, Lists<Arc>) {
    if let Wanted::Any { seed: seed @ 1.. } = wanted {
        fastrand::Rng::with_seed(seed).shuffle(&mut layer);
    }
    let node_of: FxHashMap<Key<K>, u32> = alive.iter().copied().zip(0..).collect();
    let (mut kept, mut arcs, mut own) = (Vec::new(), Lists::default(), Vec::new());
    for key in layer {
        step.successors(&key, |next, option| own.extend(node_of.get(&next).map(|&to| Arc { option, to })));
        if !own.is_empty() {
            kept.push(key);
            arcs.push(own.drain(..));
            if wanted != Wanted::All {
                break;
            }
        }
    }
    (kept, arcs)
}
