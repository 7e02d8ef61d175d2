//! Handing a layer from one problem on to the next, so that a range of lengths is one sweep.
//!
//! A longer board's sweep starts with the very steps of a shorter one's, and so with the same layers. The steps
//! are compared as compiled, so nothing is assumed of how the problems are related.

use std::any::Any;
use std::sync::{Mutex, MutexGuard, PoisonError};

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
use crate::problem::{Partial, Problem, Tally};

/// Enough for the terms of a count of classes, on boards of both parities.
const MOST_BATONS: usize = 8;
/// A baton's layer may take this share of the memory.
const SHARE_OF_MEMORY: u64 = 32;

/// What the problems of one range have left for the later ones, the latest last.
#[derive(Default)]
pub struct Relay(Mutex<Vec<Baton>>);

struct Baton {
    order: &'static str,
    /// A whole sweep, as a `Vec<Step<K>>`, and the layer after some of it.
    steps: Box<dyn Any + Send>,
    layer: Layer,
}

impl Relay {
    /// The count, if the problem's sweep shares at least half its steps with an earlier one.
    pub fn count(&self, problem: &Problem, run: &Run) -> Result<Option<Tally>> {
        let orders = self.batons().iter().rev().map(|baton| baton.order).unique().collect_vec();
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
        self.hand_on(Baton { order: layout.name, steps, layer: Layer::first(layout.key_words()) });
    }

    fn carry_on<const K: usize>(&self, layout: &Layout, run: &Run) -> Result<Option<Tally>> {
        let steps = compiled::<K>(layout);
        let Some((layer, shared)) = self.take_up(&steps) else { return Ok(None) };
        let mut builder = Builder::new(layout, Headway::at(layer), shared);
        while !builder.is_finished() {
            builder.advance(Cutoff::NONE, run.settings.threads, &run.control)?;
        }
        if builder.layer.bytes() as u64 <= run.settings.max_memory / SHARE_OF_MEMORY {
            self.hand_on(Baton {
                order: layout.name,
                steps: Box::new(steps),
                layer: builder.layer.widened(K),
            });
        }
        Ok(count::count(layout, None, builder.headway(), Cutoff::NONE, &|_| false, run)?.tally)
    }

    /// The furthest layer that these steps lead to, and how many they share with its sweep.
    fn take_up<const K: usize>(&self, steps: &[Step<K>]) -> Option<(Layer, usize)> {
        let mut batons = self.batons();
        let shared = |(index, baton): (usize, &Baton)| {
            let earlier: &Vec<Step<K>> = baton.steps.downcast_ref()?;
            let shared = earlier.iter().zip(steps).take_while(|(theirs, own)| theirs == own).count();
            (shared >= baton.layer.step && 2 * shared >= steps.len()).then_some((
                baton.layer.step,
                shared,
                index,
            ))
        };
        let (_, shared, index) = batons.iter().enumerate().filter_map(shared).max()?;
        Some((batons.remove(index).layer, shared))
    }

    fn hand_on(&self, baton: Baton) {
        let mut batons = self.batons();
        if batons.len() == MOST_BATONS {
            batons.remove(0);
        }
        batons.push(baton);
    }

    /// A baton is whole whenever it is in the list, so a panic elsewhere cannot have spoilt one.
    fn batons(&self) -> MutexGuard<'_, Vec<Baton>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// In the order of that name, or else along the board.
fn lay_out<'a>(problem: &'a Problem, name: Option<&str>) -> Option<Layout<'a>> {
    let memories = kinds::remember(problem, Partial::new(problem)?.fixed().to_vec());
    let order = match name {
        Some(name) => Order::named(problem, &memories, |own| own == name).next()?,
        None => Order::lengthwise(problem, &memories),
    };
    Layout::new(problem, memories, order)
}
