//! Handing a layer from one problem on to the next, so that a range of lengths is one sweep.
//!
//! A longer board's sweep starts with the very steps of a shorter one's, and so with the same layers. The steps
//! are compared as compiled, so nothing is assumed of how the problems are related.

use parking_lot::Mutex;
use std::any::Any;

use itertools::Itertools;

use super::builder::{Builder, Cutoff, Headway};
use super::compile::compiled;
use super::key::with_key_words;
use super::layout::Layout;
use super::order::Order;
use super::step::Step;
use super::store::Layer;
use super::{count, kinds};
use crate::base::Result;
use crate::engine::run::{Method, Run};
use crate::problem::{Problem, Propagator, Tally};

/// Enough for the terms of a count of classes, on boards of both parities.
const MOST_PREFIXES: usize = 8;
/// A prefix's layer may take this share of the memory.
const SHARE_OF_MEMORY: u64 = 32;

/// What the problems of one range have left for the later ones, the latest last.
#[derive(Default)]
pub struct Prefixes(Mutex<Vec<Prefix>>);

struct Prefix {
    order: &'static str,
    /// A whole sweep, as a `Vec<Step<K>>`, and the layer after some of it.
    steps: Box<dyn Any + Send>,
    layer: Layer,
}

impl Prefixes {
    /// The count, if the problem's sweep shares at least half its steps with an earlier one.
    pub fn count(&self, problem: &Problem, run: &Run) -> Result<Option<Tally>> {
        let orders = self.0.lock().iter().rev().map(|prefix| prefix.order).unique().collect_vec();
        for order in orders {
            let Some(layout) = lay_out(problem, Some(order)) else { continue };
            if let Some(tally) = with_key_words!(layout.key_words(), K => self.carry_on::<K>(&layout, run))? {
                run.used(Method::Frontier { sweep: None });
                return Ok(Some(tally));
            }
        }
        Ok(None)
    }

    /// Leaves the steps of a problem that was counted by another sweep, for the next to compare with.
    pub fn start(&self, problem: &Problem) {
        let Some(layout) = lay_out(problem, None) else { return };
        let steps: Box<dyn Any + Send> =
            with_key_words!(layout.key_words(), K => Box::new(compiled::<K>(&layout)));
        self.hand_on(Prefix { order: layout.name, steps, layer: Layer::first(layout.key_words()) });
    }

    fn carry_on<const K: usize>(&self, layout: &Layout, run: &Run) -> Result<Option<Tally>> {
        let steps = compiled::<K>(layout);
        let Some((layer, shared)) = self.take_up(&steps) else { return Ok(None) };
        let mut builder = Builder::counting(layout, Headway::at(layer), shared);
        let fits =
            |builder: &Builder| builder.history.bytes as u64 <= run.settings.max_memory / SHARE_OF_MEMORY;
        // A larger layer is left to the count, which can save it or spill it.
        while !builder.is_finished() && fits(&builder) {
            builder.advance(Cutoff::NONE, run.settings.threads, &run.control)?;
        }
        let (is_kept, headway) = (fits(&builder), builder.headway());
        if is_kept {
            self.hand_on(Prefix { order: layout.name, steps: Box::new(steps), layer: headway.layer.clone() });
        }
        Ok(count::count(layout, None, headway, Cutoff::NONE, &|_| false, run)?.tally)
    }

    /// The furthest layer that these steps lead to, and how many they share with its sweep.
    fn take_up<const K: usize>(&self, steps: &[Step<K>]) -> Option<(Layer, usize)> {
        let mut prefixes = self.0.lock();
        let shared = |(index, prefix): (usize, &Prefix)| {
            let earlier: &Vec<Step<K>> = prefix.steps.downcast_ref()?;
            let shared = earlier.iter().zip(steps).take_while(|(theirs, own)| theirs == own).count();
            (shared >= prefix.layer.step && 2 * shared >= steps.len()).then_some((
                prefix.layer.step,
                shared,
                index,
            ))
        };
        let (_, shared, index) = prefixes.iter().enumerate().filter_map(shared).max()?;
        Some((prefixes.remove(index).layer, shared))
    }

    fn hand_on(&self, prefix: Prefix) {
        let mut prefixes = self.0.lock();
        if prefixes.len() == MOST_PREFIXES {
            prefixes.remove(0);
        }
        prefixes.push(prefix);
    }
}

/// In the order of that name, or else along the board.
fn lay_out<'a>(problem: &'a Problem, name: Option<&str>) -> Option<Layout<'a>> {
    let memories = kinds::remember(problem, Propagator::new(problem)?.fixed().to_vec());
    let order = match name {
        Some(name) => Order::named(problem, &memories, |own| own == name).next()?,
        None => Order::lengthwise(problem, &memories),
    };
    Layout::new(problem, memories, order)
}
