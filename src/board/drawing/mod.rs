//! Drawings of boards and tiles, in the many forms that people paste.
//!
//! Where two readings are possible the parser refuses and shows the place, because a silently
//! different board would give a wrong count.

mod heading;
mod line;
mod rows;
pub mod several;
mod spots;

pub use line::{Legend, is_padding};
pub use spots::{Drawing, Extent};

use itertools::Itertools;

use crate::error::Result;
use crate::{limits, text};
use line::Line;

impl Drawing {
    /// Whether a word is meant as a drawing rather than as a name, or as a file that is not there.
    pub fn is_meant(word: &str, legend: Legend) -> bool {
        let is_wall = |c: char| legend != Legend::Usual && !c.is_lowercase();
        let belongs = |c| line::is_usual(c) || is_padding(c) || c == '/' || legend.is_cell(c) || is_wall(c);
        word.trim().contains('\n') || word.chars().all(belongs)
    }

    pub fn parse(text: &str, legend: Legend) -> Result<Drawing> {
        let lines = text::rows(text).map(|(number, text)| Line { number, text }).skip_while(Line::is_blank);
        let height = lines.clone().positions(|line| !line.is_blank()).last().map_or(0, |last| last + 1);
        limits::CELLS.check(height.saturating_sub(heading::MOST_LINES))?;
        heading::read_below(&lines.take(height).collect_vec(), legend)
    }
}
