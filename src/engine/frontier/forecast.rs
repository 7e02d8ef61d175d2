//! How a sweep has gone so far, and what that suggests for the rest.

use itertools::Itertools;

#[derive(Default)]
pub struct History {
    /// The states stepped so far.
    pub states: f64,
    /// The time that those took.
    pub seconds: f64,
    /// Taken from the largest layer, since a small one is mostly spare room.
    pub bytes_per_state: f64,
    most_states: usize,
    /// For each layer, the steps before it and its size.
    layers: Vec<(usize, f64)>,
}

#[derive(Default)]
pub struct Forecast {
    /// The states still to step.
    pub states: f64,
    /// The largest layer, past or to come.
    pub peak: f64,
}

impl History {
    pub fn record(&mut self, step: usize, states: usize, bytes: usize, stepped: u64) {
        self.layers.pop_if(|last| last.0 == step);
        self.layers.push((step, states as f64));
        self.states += stepped as f64;
        if states >= self.most_states {
            self.most_states = states;
            self.bytes_per_state = bytes as f64 / states.max(1) as f64;
        }
    }

    fn last(&self) -> (usize, f64) {
        self.layers.last().copied().unwrap_or((0, 1.0))
    }

    /// Roughly the factor by which each of the latest steps has multiplied the states.
    pub fn growth(&self) -> f64 {
        match self.layers[..] {
            [.., (earlier, before), (later, after)] => {
                1.0 + (after / before - 1.0).clamp(0.0, 8.0) / (later - earlier) as f64
            }
            _ => 2.0,
        }
    }

    pub fn expected_after(&self, steps: usize) -> usize {
        (self.last().1 * (1.0 + (self.growth() - 1.0) * steps as f64).min(4.0)) as usize
    }

    /// A hopeful guess at the states of the whole sweep, for giving up early. In the first third of a
    /// sweep, the growth over the last tenth is taken to happen once more.
    pub fn least_total(&self, steps: usize) -> f64 {
        let (step, states) = self.last();
        let earlier = self.layers.iter().rev().find(|layer| layer.0 + steps / 10 <= step);
        let growth =
            earlier.filter(|_| 3 * step < steps && states > 1e4).map_or(1.0, |layer| states / layer.1);
        self.states + states * growth.clamp(1.0, 10.0) * (steps - step) as f64 / 3.0
    }

    /// Whether the latest quarter of the steps has had a much larger layer than any before it.
    pub fn is_still_growing(&self) -> bool {
        let (earlier, latest) =
            self.layers.split_at(self.layers.partition_point(|layer| 4 * layer.0 < 3 * self.last().0));
        largest(latest) > 2.0 * largest(earlier)
    }

    /// Takes the logarithm of a layer's size to be linear in its width, as fitted to the layers so far.
    pub fn forecast(&self, widths: &[i64]) -> Forecast {
        let width = |step: usize| step.checked_sub(1).map_or(0.0, |last| widths[last] as f64);
        let (now, states) = self.last();
        let largest = largest(&self.layers);
        // The first few layers are too small to show the trend.
        let fitted = self.layers.iter().filter(|layer| layer.1 * 1000.0 >= largest);
        let points: Vec<(f64, f64)> = fitted.map(|&(step, states)| (width(step), states.ln())).collect();
        let mean = |value: &dyn Fn(&(f64, f64)) -> f64| {
            points.iter().map(value).sum::<f64>() / points.len().max(1) as f64
        };
        let (x, y) = (mean(&|point| point.0), mean(&|point| point.1));
        let slope =
            (mean(&|p| (p.0 - x) * (p.1 - y)) / mean(&|p| (p.0 - x).powi(2)).max(1.0)).clamp(0.0, 0.15);
        let to_come =
            (now..widths.len()).map(|step| states * (slope * (width(step) - width(now))).min(600.0).exp());
        Forecast { states: to_come.clone().sum(), peak: to_come.fold(largest, f64::max) }
    }

    /// For a sweep that is still growing: the growth of the latest quarter of the steps goes on, at half its
    /// rate on average, up to the last of the widest steps, and the layers stay that large.
    pub fn gloomy_forecast(&self, widths: &[i64]) -> Forecast {
        let now = self.last().0;
        let (earlier, latest) =
            self.layers.split_at(self.layers.partition_point(|layer| 4 * layer.0 < 3 * now));
        let steps = now - earlier.last().map_or(0, |layer| layer.0);
        let rate = (largest(latest) / largest(earlier)).ln().max(0.0) / steps.max(1) as f64;
        let widest = widths.iter().position_max().unwrap_or(0).max(widths.len() / 2);
        let peak = largest(latest) * (rate / 2.0 * widest.saturating_sub(now) as f64).min(600.0).exp();
        Forecast { states: peak * (widths.len() - now) as f64, peak }
    }

    pub fn fraction(&self, widths: &[i64]) -> f64 {
        // A long narrow board has too many layers to fit again at each of them.
        if widths.len() > 2000 {
            return self.last().0 as f64 / widths.len() as f64;
        }
        let (first, states) = self.layers.first().copied().unwrap_or_default();
        let done = self.states + states * first as f64 / 4.0;
        done / (done + self.forecast(widths).states).max(1.0)
    }
}

fn largest(layers: &[(usize, f64)]) -> f64 {
    layers.iter().map(|layer| layer.1).fold(1.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::History;

    #[test]
    fn the_spare_room_of_a_small_layer_does_not_count_towards_the_peak() {
        let mut history = History::default();
        for (step, states, bytes) in [(0, 1, 4096), (1, 1000, 16_000), (2, 1, 4096)] {
            history.record(step, states, bytes, 1);
        }
        assert_eq!(history.forecast(&[1, 0]).peak * history.bytes_per_state, 16_000.0);
    }
}
