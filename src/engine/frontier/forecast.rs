//! What the layers so far suggest for the rest of a sweep.

use itertools::Itertools;

use super::history::{History, LayerSize};

/// A layer that is this many times smaller than the largest says nothing of the trend.
const TOO_SMALL: f64 = 1000.0;
/// In natural logarithms for each tenth of a bit of width: about twice what the widths themselves guess.
const STEEPEST_SLOPE: f64 = 0.15;
/// e to this power, times the states of any layer, is still a finite number.
const MOST_EXPONENT: f64 = 600.0;
/// A longer sweep has too many layers to fit again at each of them, and is a narrow board with even layers.
const MOST_STEPS_TO_FIT: usize = 2000;

pub struct Forecast {
    /// The states still to step.
    pub states: f64,
    /// The largest layer, past or to come.
    pub peak: f64,
}

impl History {
    /// Takes the logarithm of a layer's size to be linear in its width, as fitted to the layers so far.
    /// Sweeps are chosen by this, so it uses logarithms that every machine rounds alike.
    pub fn forecast(&self, widths: &[i64]) -> Forecast {
        let width = |step: usize| step.checked_sub(1).map_or(0.0, |last| widths[last] as f64);
        let (now, largest) = (self.last(), largest(&self.layers));
        let telling = self.layers.iter().filter(|layer| layer.states * TOO_SMALL >= largest);
        let points = telling.map(|layer| (width(layer.step), libm::log(layer.states))).collect_vec();
        let slope = fitted_slope(&points).clamp(0.0, STEEPEST_SLOPE);

        let mut forecast = Forecast { states: 0.0, peak: largest };
        for step in now.step..widths.len() {
            let states = now.states * libm::exp((slope * (width(step) - width(now.step))).min(MOST_EXPONENT));
            forecast.states += states;
            forecast.peak = forecast.peak.max(states);
        }
        forecast
    }

    /// Whether the latest quarter of the steps has had a layer twice as large as any before it.
    pub fn is_still_growing(&self) -> bool {
        let (earlier, latest) = self.split_off_latest_quarter();
        largest(latest) > 2.0 * largest(earlier)
    }

    /// For a sweep that is still growing: the growth of the latest quarter of the steps goes on, at half its
    /// rate on average, up to the last of the widest steps, and the layers stay that large.
    pub fn gloomy_forecast(&self, widths: &[i64]) -> Forecast {
        let (now, (earlier, latest)) = (self.last().step, self.split_off_latest_quarter());
        let steps = now - earlier.last().map_or(0, |layer| layer.step);
        let rate = (largest(latest) / largest(earlier)).ln().max(0.0) / steps.max(1) as f64;
        let widest = widths.iter().position_max().unwrap_or(0).max(widths.len() / 2);
        let peak =
            largest(latest) * (rate / 2.0 * widest.saturating_sub(now) as f64).min(MOST_EXPONENT).exp();
        Forecast { states: peak * (widths.len() - now) as f64, peak }
    }

    /// The share of the work that is done.
    pub fn fraction(&self, widths: &[i64]) -> f64 {
        if widths.len() > MOST_STEPS_TO_FIT {
            return self.last().step as f64 / widths.len() as f64;
        }
        // The layers before a resumed one are taken to have been a quarter of its size on average.
        let before_resuming = self.layers.first().map_or(0.0, |first| first.states * first.step as f64 / 4.0);
        let done = self.states + before_resuming;
        done / (done + self.forecast(widths).states).max(1.0)
    }

    fn split_off_latest_quarter(&self) -> (&[LayerSize], &[LayerSize]) {
        self.layers.split_at(self.layers.partition_point(|layer| 4 * layer.step < 3 * self.last().step))
    }
}

fn largest(layers: &[LayerSize]) -> f64 {
    layers.iter().map(|layer| layer.states).fold(1.0, f64::max)
}

/// By least squares. Points that all have about one x give a slope near 0.
fn fitted_slope(points: &[(f64, f64)]) -> f64 {
    let mean = |value: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| value(x, y)).sum::<f64>() / points.len().max(1) as f64
    };
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let covariance = mean(&|x, y| (x - mean_x) * (y - mean_y));
    let variance = mean(&|x, _| (x - mean_x) * (x - mean_x));
    covariance / variance.max(1.0)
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

    #[test]
    fn layers_that_double_with_each_bit_of_width_are_forecast_to_go_on_so() {
        let mut history = History::default();
        for step in 0..=4 {
            history.record(step, 1 << step, 0, 0);
        }
        let forecast = history.forecast(&[10, 20, 30, 40, 50, 60, 50, 0]);
        assert_eq!((forecast.peak.round(), forecast.states.round()), (64.0, 16.0 + 32.0 + 64.0 + 32.0));
        assert!(history.is_still_growing());
    }
}
