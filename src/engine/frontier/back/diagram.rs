//! The fold that keeps the states that lead to a solution.
//!
//! Those states and the moves between them form a decision diagram, whose paths are the solutions.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::outline;
use super::trace::Trace;
use crate::base::{Control, Lists, Result};
use crate::engine::frontier::compile::compiled;
use crate::engine::frontier::key::{Key, with_key_words};
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::step::Step;
use crate::engine::frontier::store::Part;
use crate::engine::job::Visitor;
use crate::engine::run::Run;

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

impl<'a> Diagram<'a> {
    pub fn new(layout: &'a Layout<'a>, archive: Archive, wanted: Wanted, run: &Run) -> Result<Self> {
        assert!(layout.twins.is_empty(), "a sorted key has forgotten which choices led to it");
        with_key_words!(layout.key_words(), K => Diagram::traced::<K>(layout, archive, wanted, run))
    }

    fn traced<const K: usize>(
        layout: &'a Layout<'a>,
        mut archive: Archive,
        wanted: Wanted,
        run: &Run,
    ) -> Result<Self> {
        let mut alive = in_order(archive.accepted.iter().map(|(key, _)| Key::<K>::read(key)));
        if alive.is_empty() {
            return Ok(Diagram { layout, arcs: Vec::new(), is_empty: true });
        }
        let (mut steps, mut trace, mut arcs) = (compiled::<K>(layout), Trace::new(), Vec::new());
        while !steps.is_empty() {
            let layer = archive.take_before(steps.len(), layout, run)?;
            let phase = steps.split_off(layer.step);
            let families = outline::families(&layer, &phase, &alive);
            let sources = Part(families.into_iter().flat_map(|family| family.sources.0).collect());
            drop(layer);
            trace.redo(&sources, &phase[..phase.len() - 1], &run.control)?;
            for (step, layer) in phase.iter().zip(&trace.layers).rev() {
                run.control.check()?;
                let into_alive;
                (alive, into_alive) =
                    step_back(step, in_order(layer.records().map(Key::read)), &alive, wanted);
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

/// Sorted, so that no solution depends on how the layers were cut into parts.
fn in_order<const K: usize>(keys: impl Iterator<Item = Key<K>>) -> Vec<Key<K>> {
    keys.sorted_unstable().dedup().collect_vec()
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
