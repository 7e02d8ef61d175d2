//! The plot of `compare`: a row for each entry, with its times on a logarithmic axis.

use itertools::Itertools;

use super::look::Look;
use super::palette;
use super::panel::Panel;
use super::picture::Picture;
use super::scene::{Anchor, Item, PALE_INK, Pen, Scene, Text, Tip, WHITE};

/// In pixels.
const ROW: f64 = 22.0;
const AXIS: f64 = 480.0;
/// For the lines across a plot.
pub const RULE: Pen = Pen::new(0xCCCCCC, 1.0, Tip::Flat);

/// One row of a [`plot`].
pub struct Timing {
    /// It stands on the left.
    pub name: String,
    /// Rows of one series share a colour.
    pub series: String,
    /// The least, median and greatest time.
    pub seconds: [f64; 3],
    /// Whether the median is only the time limit.
    pub timed_out: bool,
}

/// Times on a logarithmic axis.
///
/// ```
/// use boardsat::draw::{Timing, plot};
///
/// let row = Timing { name: "kissat".into(), series: "crt".into(), seconds: [0.1, 0.2, 0.4], timed_out: false };
/// assert!(plot(&[row], &Default::default()).svg().contains(">kissat<"));
/// ```
pub fn plot(entries: &[Timing], look: &Look) -> Picture {
    let logs = entries.iter().flat_map(|entry| entry.seconds).map(|seconds| seconds.max(1e-4).log10());
    let (least, most) = logs.minmax().into_option().unwrap_or((0.0, 0.0));
    let (first, last) = (least.floor() as i32, most.floor() as i32 + 1);
    let left = 20.0 + entries.iter().map(|entry| Text::width(&entry.name, 12.0)).fold(0.0, f64::max).ceil();
    let x = |seconds: f64| {
        left + ((seconds.max(1e-4).log10() - f64::from(first)) / f64::from(last - first) * AXIS).round()
    };
    let bottom = 14.0 + ROW * entries.len() as f64;

    let mut scene = Scene::new();
    for power in first..=last {
        let x = x(10f64.powi(power));
        scene.push(RULE.draw([[(x, 8.0), (x, bottom)]]));
        scene.push(Text::new(&decade(power), (x, bottom + 14.0), 12.0).item());
    }
    let series = entries.iter().map(|entry| &entry.series).unique().collect_vec();
    for (row, entry) in entries.iter().enumerate() {
        let (y, [least, median, most]) = (22.0 + ROW * row as f64, entry.seconds.map(x));
        let index = series.iter().position(|&name| *name == entry.series).unwrap_or(0);
        // Each row has its name, so in print all can be alike.
        let pen = palette::pen(if look.mono { 0 } else { index }, 2.0, look.mono);
        let fill = if entry.timed_out { WHITE } else { pen.colour };
        scene.push(Text::new(&entry.name, (left - 10.0, y), 12.0).anchored(Anchor::End).item());
        scene.push(pen.draw([[(least, y), (most, y)]]));
        scene.push(Item::Disc { centre: (median, y), radius: 4.5, fill: Some(fill), pen: Some(pen) });
        if entry.timed_out {
            scene.push(Text::new("time-out", (most + 10.0, y), 11.0).anchored(Anchor::Start).item());
        }
    }
    let axis = Text::new("solving time: median and range", (left + AXIS / 2.0, bottom + 36.0), 12.0);
    scene.push(axis.coloured(PALE_INK).item());
    Picture::new(Panel { scene, width: left + AXIS + 70.0, height: bottom + 54.0 }, look)
}

/// A power of ten, as seconds.
pub fn decade(power: i32) -> String {
    format!("{:.*} s", (-power).max(0) as usize, 10f64.powi(power))
}
