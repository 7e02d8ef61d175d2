//! How a sweep has gone so far.

use serde::{Deserialize, Serialize};

use super::store::Layer;

/// One layer's growth is believed up to this factor. Steps that open many memories at once do not go on so.
const MOST_GAIN: f64 = 8.0;
/// Too many parts waste memory on half-empty chunks, so no layer is expected to grow by more than this.
const MOST_EXPECTED_GROWTH: f64 = 4.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LayerSize {
    /// The steps before the layer.
    pub step: usize,
    pub states: f64,
}

/// The plan of a pass stores one, so the names of the fields are part of its format.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// The states stepped so far.
    pub states: f64,
    /// The time that those took.
    pub seconds: f64,
    /// Of the latest layer.
    pub bytes: usize,
    /// Taken from the largest layer, since a small one is mostly spare room.
    pub bytes_per_state: f64,
    /// Whether replaying paid when it was last tried.
    pub is_dense: bool,
    most_states: usize,
    pub layers: Vec<LayerSize>,
    /// If these are only shares of the layers: the states on the disk for each that is here.
    elsewhere: f64,
}

impl History {
    pub fn record(&mut self, step: usize, states: usize, bytes: usize, stepped: u64) {
        // Dealing out the first layer takes no step.
        self.layers.pop_if(|last| last.step == step);
        debug_assert!(self.layers.last().is_none_or(|last| last.step < step));
        self.layers.push(LayerSize { step, states: states as f64 });
        self.states += stepped as f64;
        self.bytes = bytes;
        if states >= self.most_states {
            self.most_states = states;
            self.bytes_per_state = bytes as f64 / states.max(1) as f64;
        }
    }

    /// The same for a layer on the disk, whose pass nobody saw whole.
    pub fn record_pass(&mut self, step: usize, states: usize, bytes: usize) {
        let before = self.last();
        let stepped = (before.states + states as f64) * (step - before.step) as f64 / 2.0;
        self.record(step, states, bytes, stepped as u64);
    }

    /// For some states of the latest layer, which are taken to have grown as it has.
    pub fn of_a_share(&self, layer: &Layer) -> History {
        let (states, whole) = (layer.states(), self.last());
        debug_assert_eq!(layer.step, whole.step);
        let share = states.max(1) as f64 / whole.states.max(1.0);
        let latest = self.layers.iter().rev().take(2).rev();
        let layers = latest.map(|layer| LayerSize { states: layer.states * share, ..*layer }).collect();
        let mut history = History {
            layers,
            is_dense: self.is_dense,
            elsewhere: self.scale() / share - 1.0,
            ..History::default()
        };
        history.record(layer.step, states, layer.bytes(), 0);
        history
    }

    /// How many times larger the whole layers are.
    pub fn scale(&self) -> f64 {
        1.0 + self.elsewhere
    }

    pub fn last(&self) -> LayerSize {
        self.layers.last().copied().unwrap_or(LayerSize { step: 0, states: 1.0 })
    }

    /// The steps of the latest phase.
    pub fn latest_steps(&self) -> usize {
        if let [.., before, after] = self.layers[..] { after.step - before.step } else { 0 }
    }

    /// Roughly the factor by which each of the latest steps has multiplied the states.
    pub fn growth(&self) -> f64 {
        // With nothing to go by, each step is taken to open one flag.
        let [.., before, after] = self.layers[..] else { return 2.0 };
        let gain = (after.states / before.states - 1.0).clamp(0.0, MOST_GAIN);
        1.0 + gain / (after.step - before.step) as f64
    }

    pub fn expected_after(&self, steps: usize) -> usize {
        let growth = 1.0 + (self.growth() - 1.0) * steps as f64;
        (self.last().states * growth.min(MOST_EXPECTED_GROWTH)) as usize
    }
}
