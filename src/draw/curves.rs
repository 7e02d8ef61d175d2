//! Cactus and scaling plots: times on a logarithmic axis, against a whole number.

use itertools::Itertools;

use super::palette::LINES;
use super::plot::decade;
use super::svg::{label, page};

/// In pixels.
const LEFT: i32 = 76;
const TOP: i32 = 16;
const WIDTH: i32 = 460;
const HEIGHT: i32 = 320;
const LEGEND_ROW: i32 = 19;
/// Shorter times are drawn as this one.
const LEAST_SECONDS: f64 = 1e-4;
const MOST_TICKS: u32 = 12;

/// Outlines around the origin. They tell curves apart in print, and where the colours run out.
const MARKS: [&str; 4] =
    ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-5l4.5 8h-9z", "m0-5l5 5l-5 5l-5-5z"];

/// One line of a plot of [`curves`].
pub struct Curve {
    /// It stands in the legend.
    pub name: String,
    /// From left to right: a number, and a time in seconds.
    pub points: Vec<(u32, f64)>,
}

/// Curves of time as an SVG file. `across` says what their numbers are. A point at the time `limit` is drawn hollow.
///
/// ```
/// use boardsat::draw::{Curve, curves};
///
/// let curve = Curve { name: "kissat".into(), points: vec![(8, 0.1), (10, 2.5), (12, 60.0)] };
/// assert!(curves(&[curve], "side", 60.0, "Tours").contains(">kissat<"));
/// ```
pub fn curves(curves: &[Curve], across: &str, limit: f64, heading: &str) -> String {
    let axes = Axes::around(curves, limit);
    let mut body = axes.grid(across, limit);
    for (index, curve) in curves.iter().enumerate() {
        let (colour, mark) = (format!("#{:06X}", LINES[index % LINES.len()]), MARKS[index % MARKS.len()]);
        let marked = |x: i32, y: i32, fill: &str| format!("<path d=\"M{x} {y}{mark}\" fill=\"{fill}\"/>");
        let line = curve
            .points
            .iter()
            .map(|&(number, seconds)| format!("{},{}", axes.x(number), axes.y(seconds)))
            .join(" ");
        body += &format!(
            "<g stroke=\"{colour}\" stroke-width=\"1.6\"><polyline fill=\"none\" points=\"{line}\"/>"
        );
        for &(number, seconds) in &curve.points {
            body +=
                &marked(axes.x(number), axes.y(seconds), if seconds >= limit { "white" } else { &colour });
        }
        let (x, y) = (LEFT + WIDTH + 36, TOP + 8 + LEGEND_ROW * index as i32);
        body += &format!("<path d=\"M{} {y}h24\"/>{}</g>\n", x - 12, marked(x, y, &colour));
        body += &label(x + 18, y, 12, "text-anchor=\"start\"", &curve.name);
    }
    let legend = 8 * curves.iter().map(|curve| curve.name.chars().count() as i32).max().unwrap_or(0);
    let height = (HEIGHT + 52).max(LEGEND_ROW * curves.len() as i32 + 8);
    page(LEFT + WIDTH + 70 + legend, TOP + height, heading, Some(heading), &body)
}

struct Axes {
    /// The numbers at the left and the right.
    numbers: (u32, u32),
    /// The powers of ten at the bottom and the top.
    powers: (i32, i32),
}

impl Axes {
    fn around(curves: &[Curve], limit: f64) -> Axes {
        let points = curves.iter().flat_map(|curve| &curve.points);
        let numbers = points.clone().map(|point| point.0).minmax().into_option().unwrap_or((1, 1));
        let logs = points.map(|point| point.1.max(LEAST_SECONDS).log10());
        let (least, most) = logs.minmax().into_option().unwrap_or((limit.log10(), limit.log10()));
        Axes { numbers, powers: (least.floor() as i32, (most.ceil() as i32).max(least.floor() as i32 + 1)) }
    }

    fn x(&self, number: u32) -> i32 {
        let (first, last) = self.numbers;
        let share = if first == last { 0.5 } else { f64::from(number - first) / f64::from(last - first) };
        LEFT + 12 + (share * f64::from(WIDTH - 24)) as i32
    }

    fn y(&self, seconds: f64) -> i32 {
        let (bottom, top) = (f64::from(self.powers.0), f64::from(self.powers.1));
        TOP + ((top - seconds.max(LEAST_SECONDS).log10()) / (top - bottom) * f64::from(HEIGHT)).round() as i32
    }

    fn grid(&self, across: &str, limit: f64) -> String {
        let (mut grid, bottom) = (String::new(), TOP + HEIGHT);
        for power in self.powers.0..=self.powers.1 {
            let (y, name) = (self.y(10f64.powi(power)), decade(power));
            grid += &format!("<path stroke=\"#ccc\" d=\"M{LEFT} {y}h{WIDTH}\"/>\n");
            grid += &label(LEFT - 8, y, 12, "text-anchor=\"end\"", &name);
        }
        let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
        let (first, last) = self.numbers;
        let step = steps.find(|step| (last - first) / step < MOST_TICKS).unwrap_or(u32::MAX);
        for number in (first.next_multiple_of(step)..=last).step_by(step as usize) {
            grid += &format!("<path stroke=\"#eee\" d=\"M{} {TOP}V{bottom}\"/>\n", self.x(number));
            grid += &label(self.x(number), bottom + 14, 12, "", &number.to_string());
        }
        if self.y(limit) >= TOP {
            let y = self.y(limit);
            grid += &format!("<path stroke=\"#666\" stroke-dasharray=\"5 4\" d=\"M{LEFT} {y}h{WIDTH}\"/>\n");
            grid += &label(LEFT + 2, y - 9, 11, "text-anchor=\"start\" fill=\"#666\"", "time-out");
        }
        grid + &label(LEFT + WIDTH / 2, bottom + 36, 12, "fill=\"#666\"", across)
    }
}
