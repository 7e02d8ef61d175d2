//! Ranking the layers of a sweep for as long as that pays.

use std::ops::ControlFlow;

use super::matrix::{Ranked, Size, States};
use super::sides::Sides;
use super::transition::Transition;
use crate::base::{Control, Result, thresholds};
use crate::engine::frontier::compile::Compiler;
use crate::engine::frontier::history::LayerSize;
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::room::Room;
use crate::engine::frontier::store::Layer;

/// What a step costs for each count and each line, where it costs 1 for a state that has its key.
const COUNT: f64 = 0.3;
const LINE: f64 = 8.0;
/// A layer that is ranked stays so until it costs this many times as much. That also allows for one step's growth.
const TOLERANCE: f64 = 1.4;
/// A look at a layer costs as much as some steps, so after a failure it waits until the layer has grown so much.
const GROWTH_TO_RETRY: f64 = 3.0;
/// It takes no larger layer, which it would have to hold twice. A dense sweep shows as such long before.
const MOST_STATES: f64 = 3e7;

pub struct Ranker<'a> {
    layout: &'a Layout<'a>,
    /// Made when they are first needed. `None` within if the sweep has none.
    sides: Option<Option<Sides>>,
    /// The states from which a layer is worth a look.
    least_states: f64,
    /// The first step at which it is.
    least_step: usize,
    /// While the layer is ranked, with the step at which it became so.
    current: Option<(Ranked, Compiler<'a>, usize)>,
}

impl<'a> Ranker<'a> {
    pub fn new(layout: &'a Layout<'a>) -> Self {
        Ranker {
            layout,
            sides: None,
            least_states: thresholds::RANK_LEAST_STATES.get(),
            least_step: 0,
            current: None,
        }
    }

    pub fn ranked(&self) -> Option<&Ranked> {
        self.current.as_ref().map(|current| &current.0)
    }

    /// Takes the states out of the layer if it is dense enough.
    pub fn try_to_take(&mut self, layer: &mut Layer, size: LayerSize, room: Room) -> Result<()> {
        let is_due = size.step >= self.least_step && (self.least_states..MOST_STATES).contains(&size.states);
        if self.current.is_some() || !is_due {
            return Ok(());
        }
        let all = |visit: &mut dyn FnMut(&Layer) -> ControlFlow<()>| {
            let _ = visit(layer);
            Ok(())
        };
        if self.try_to_rank(&all, size, layer.bytes(), room)? {
            layer.parts = Vec::new();
        }
        Ok(())
    }

    /// Whether it has ranked these states, which take so many bytes with their keys.
    pub fn try_to_rank(&mut self, states: States, size: LayerSize, bytes: usize, room: Room) -> Result<bool> {
        let (layout, step) = (self.layout, size.step);
        self.least_states = size.states * GROWTH_TO_RETRY;
        let Some(sides) = self.sides.get_or_insert_with(|| Sides::of(layout)) else { return Ok(false) };
        let compiler = Compiler::starting_at(step as u32, layout);
        let Some(divide) = sides.divide(layout, compiler.open(), &[], false) else { return Ok(false) };
        let bytes_per_state = bytes as f64 / size.states.max(1.0);
        let is_worth =
            |own: Size| room.holds_twice(own.bytes(bytes_per_state)) && pays(own, size.states, step, sides);
        self.current = Ranked::new(states, divide, is_worth)?.map(|ranked| (ranked, compiler, step));
        Ok(self.current.is_some())
    }

    /// Takes a ranked layer through one step, unless it had better get its keys again first.
    pub fn try_step(&mut self, step: usize, room: Room, threads: usize, control: &Control) -> Result<bool> {
        let (Some((ranked, compiler, since)), Some(Some(sides))) = (&mut self.current, &self.sides) else {
            return Ok(false);
        };
        let before = compiler.open().to_vec();
        let compiled = compiler.next();
        let after = compiler.open();
        let is_transposed =
            sides.will_be_on_the_right(self.layout, step).unwrap_or(ranked.divide.is_transposed);
        let divide = |open, also| sides.divide(self.layout, open, also, is_transposed);
        let (Some(before), Some(after)) = (divide(&before, after), divide(after, &before)) else {
            return Ok(false);
        };
        if is_transposed != ranked.divide.is_transposed {
            ranked.transpose(threads, control)?;
        }
        let transition = Transition::new(ranked, &compiled, [&before, &after]);
        let (area, next) = (ranked.size().area, Size::of(&transition.next.blocks));
        let with_keys = ranked.bytes() as f64 / area + (size_of::<u64>() * self.layout.key_words()) as f64;
        let is_worth = room.holds_twice(next.bytes(with_keys))
            && next.area > 0.0
            && step - *since < thresholds::RANK_MOST_STEPS.get()
            && pays(next, TOLERANCE * ranked.states(), step, sides);
        if is_worth {
            transition.apply(ranked, threads, control)?;
            ranked.divide = after;
        }
        Ok(is_worth)
    }

    /// Gives the layer its states again.
    pub fn restore(&mut self, layer: &mut Layer) {
        if let Some((ranked, ..)) = self.current.take() {
            layer.parts = ranked.into_parts(layer.key_words);
            self.least_step = layer.step + 1;
            self.least_states = layer.states() as f64 * thresholds::RANK_AGAIN.get();
        }
    }
}

/// Whether matrices of this size are quicker than so many states with keys.
fn pays(size: Size, states: f64, step: usize, sides: &Sides) -> bool {
    let is_filling = step < sides.filled_by && size.area < MOST_STATES;
    is_filling || COUNT * size.area + LINE * size.lines <= thresholds::RANK_BIAS.get() * states
}
