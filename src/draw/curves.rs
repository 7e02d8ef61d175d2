//! Cactus and scaling plots: times on a logarithmic axis, against a whole number.

use itertools::Itertools;

use super::look::Look;
use super::palette;
use super::panel::Panel;
use super::picture::Picture;
use super::plot::{RULE, decade};
use super::scene::{Anchor, Colour, Item, PALE_INK, Pen, Point, Scene, Text, WHITE};

/// In pixels.
const LEFT: f64 = 76.0;
const TOP: f64 = 16.0;
const WIDTH: f64 = 460.0;
const HEIGHT: f64 = 320.0;
const LEGEND_ROW: f64 = 19.0;
/// Shorter times are drawn as this one.
const LEAST_SECONDS: f64 = 1e-4;
const MOST_TICKS: u32 = 12;

/// The corners of marks around the origin; one with none is round. They tell curves apart in print, and where the
/// colours run out. They are five, so that they do not repeat in step with the pens.
const MARKS: [&[Point]; 5] = [
    &[],
    &[(-3.5, -3.5), (3.5, -3.5), (3.5, 3.5), (-3.5, 3.5)],
    &[(0.0, -5.0), (4.5, 3.0), (-4.5, 3.0)],
    &[(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)],
    &[(0.0, 5.0), (4.5, -3.0), (-4.5, -3.0)],
];

/// One line of a plot of [`curves`].
pub struct Curve {
    /// It stands in the legend.
    pub name: String,
    /// From left to right: a number, and a time in seconds.
    pub points: Vec<(u32, f64)>,
}

/// Curves of time. `across` says what their numbers are. A point at the time `limit` is drawn hollow.
///
/// ```
/// use boardsat::draw::{Curve, curves};
///
/// let curve = Curve { name: "kissat".into(), points: vec![(8, 0.1), (10, 2.5), (12, 60.0)] };
/// assert!(curves(&[curve], "side", 60.0, &Default::default()).svg().contains(">kissat<"));
/// ```
pub fn curves(curves: &[Curve], across: &str, limit: f64, look: &Look) -> Picture {
    let axes = Axes::around(curves, limit);
    let mut scene = axes.grid(across, limit);
    for (index, curve) in curves.iter().enumerate() {
        let (pen, corners) = (palette::pen(index, 1.6, look.mono), MARKS[index % MARKS.len()]);
        let at = |&(number, seconds): &(u32, f64)| (axes.x(number), axes.y(seconds));
        scene.push(pen.draw(Some(curve.points.iter().map(at).collect_vec()).filter(|line| line.len() > 1)));
        for point in &curve.points {
            scene.push(mark(corners, at(point), if point.1 >= limit { WHITE } else { pen.colour }, pen));
        }
        let (x, y) = (LEFT + WIDTH + 36.0, TOP + 8.0 + LEGEND_ROW * index as f64);
        scene.extend([pen.draw([[(x - 14.0, y), (x + 14.0, y)]]), mark(corners, (x, y), pen.colour, pen)]);
        scene.push(Text::new(&curve.name, (x + 20.0, y), 12.0).anchored(Anchor::Start).item());
    }
    let legend = curves.iter().map(|curve| Text::width(&curve.name, 12.0)).fold(0.0, f64::max);
    let height = (HEIGHT + 52.0).max(LEGEND_ROW * curves.len() as f64 + 8.0);
    Picture::new(Panel { scene, width: LEFT + WIDTH + 70.0 + legend, height: TOP + height }, look)
}

fn mark(corners: &[Point], (x, y): Point, fill: Colour, pen: Pen) -> Item {
    let pen = Some(Pen { dashes: None, ..pen });
    match corners {
        [] => Item::Disc { centre: (x, y), radius: 4.0, fill: Some(fill), pen },
        _ => Item::Polygon { corners: corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect(), fill, pen },
    }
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

    fn x(&self, number: u32) -> f64 {
        let (first, last) = self.numbers;
        let share = if first == last { 0.5 } else { f64::from(number - first) / f64::from(last - first) };
        LEFT + 12.0 + (share * (WIDTH - 24.0)).round()
    }

    fn y(&self, seconds: f64) -> f64 {
        let (bottom, top) = (f64::from(self.powers.0), f64::from(self.powers.1));
        TOP + ((top - seconds.max(LEAST_SECONDS).log10()) / (top - bottom) * HEIGHT).round()
    }

    fn grid(&self, across: &str, limit: f64) -> Scene {
        let (mut grid, bottom) = (Scene::new(), TOP + HEIGHT);
        let level = |y: f64| [[(LEFT, y), (LEFT + WIDTH, y)]];
        for power in self.powers.0..=self.powers.1 {
            let y = self.y(10f64.powi(power));
            grid.push(RULE.draw(level(y)));
            grid.push(Text::new(&decade(power), (LEFT - 8.0, y), 12.0).anchored(Anchor::End).item());
        }
        let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
        let (first, last) = self.numbers;
        let step = steps.find(|step| (last - first) / step < MOST_TICKS).unwrap_or(u32::MAX);
        for number in (first.next_multiple_of(step)..=last).step_by(step as usize) {
            let x = self.x(number);
            grid.push(Pen { colour: 0xEEEEEE, ..RULE }.draw([[(x, TOP), (x, bottom)]]));
            grid.push(Text::new(&number.to_string(), (x, bottom + 14.0), 12.0).item());
        }
        if self.y(limit) >= TOP {
            let label = Text::new("time-out", (LEFT + 2.0, self.y(limit) - 9.0), 11.0);
            grid.push(Pen { colour: PALE_INK, ..RULE }.dashed(5.0, 4.0).draw(level(self.y(limit))));
            grid.push(label.anchored(Anchor::Start).coloured(PALE_INK).item());
        }
        grid.push(Text::new(across, (LEFT + WIDTH / 2.0, bottom + 36.0), 12.0).coloured(PALE_INK).item());
        grid
    }
}
