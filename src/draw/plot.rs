//! The plot of `compare`: a row for each entry, with its times on a logarithmic axis.

use itertools::Itertools;

use super::palette::LINES;
use super::svg::{label, page};

/// In pixels.
const ROW: i32 = 22;
const AXIS: i32 = 480;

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

/// Times on a logarithmic axis, as an SVG file.
///
/// ```
/// use boardsat::draw::{Timing, plot};
///
/// let row = Timing { name: "kissat".into(), series: "crt".into(), seconds: [0.1, 0.2, 0.4], timed_out: false };
/// assert!(plot(&[row], "Tours").contains(">kissat<"));
/// ```
pub fn plot(entries: &[Timing], heading: &str) -> String {
    let logs = entries.iter().flat_map(|entry| entry.seconds).map(|seconds| seconds.max(1e-4).log10());
    let (least, most) = logs.minmax().into_option().unwrap_or((0.0, 0.0));
    let (first, last) = (least.floor() as i32, most.floor() as i32 + 1);
    let left = 20 + 7 * entries.iter().map(|entry| entry.name.chars().count() as i32).max().unwrap_or(0);
    let x = |seconds: f64| {
        left + ((seconds.max(1e-4).log10() - f64::from(first)) / f64::from(last - first) * f64::from(AXIS))
            as i32
    };
    let bottom = 14 + ROW * entries.len() as i32;

    let mut body = String::new();
    for power in first..=last {
        let seconds = 10f64.powi(power);
        body += &format!("<path stroke=\"#ccc\" d=\"M{} 8V{bottom}\"/>\n", x(seconds));
        body += &label(x(seconds), bottom + 14, 12, "", &decade(power));
    }
    let series = entries.iter().map(|entry| &entry.series).unique().collect_vec();
    for (row, entry) in (0..).zip(entries) {
        let (y, [least, median, most]) = (22 + ROW * row, entry.seconds.map(x));
        let colour = LINES[series.iter().position(|&name| *name == entry.series).unwrap_or(0) % LINES.len()];
        let fill = if entry.timed_out { "white".into() } else { format!("#{colour:06X}") };
        body += &label(left - 10, y, 12, "text-anchor=\"end\"", &entry.name);
        body += &format!(
            "<g stroke=\"#{colour:06X}\" stroke-width=\"2\"><path d=\"M{least} {y}H{most}\"/>\
             <circle cx=\"{median}\" cy=\"{y}\" r=\"4.5\" fill=\"{fill}\"/></g>\n"
        );
        if entry.timed_out {
            body += &label(most + 10, y, 11, "text-anchor=\"start\"", "time-out");
        }
    }
    body += &label(left + AXIS / 2, bottom + 36, 12, "fill=\"#666\"", "solving time: median and range");
    page(left + AXIS + 70, bottom + 54, heading, Some(heading), &body)
}

/// A power of ten, as seconds.
pub fn decade(power: i32) -> String {
    format!("{:.*} s", (-power).max(0) as usize, 10f64.powi(power))
}
