//! A drawing once it is read: what stands where, and the parts of it that may be the frame.

use std::ops::Range;

use itertools::Itertools;

use super::line::{Legend, Line};
use super::rows::{self, Spot};
use crate::board::frame::{Offset, Topology};
use crate::error::{Result, refuse};
use crate::limits;
use crate::lists::Lists;

/// Rows of cells and gaps, not all of one length.
#[derive(Clone, Debug)]
pub struct Drawing {
    rows: Lists<Spot>,
    /// The different marks that were taken for cells.
    pub marks: String,
    /// The same for gaps.
    pub gap_marks: String,
    /// Remarks on the lines above the drawing.
    pub notes: Vec<String>,
}

/// A rectangle of a drawing.
#[derive(Clone)]
pub struct Extent {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Extent {
    pub fn shorter_side(&self) -> usize {
        self.rows.len().min(self.columns.len())
    }
}

impl Drawing {
    pub(super) fn from_lines(lines: &[Line], legend: Legend) -> Result<Drawing> {
        if let Some(blank) = lines.iter().find(|line| line.is_blank()) {
            return Err(blank.complain(0, "a blank line inside the drawing; delete it, or fill it with dots"));
        }
        let cell_marks = || lines.iter().flat_map(Line::marks).filter(|&(_, mark)| legend.is_cell(mark));
        limits::CELLS.check(cell_marks().count())?;
        let rows = rows::read(lines, legend)?;
        let marks: String = cell_marks().map(|(_, mark)| mark).dedup().unique().collect();
        let all_marks = lines.iter().flat_map(Line::marks).map(|(_, mark)| mark);
        let gap_marks = all_marks.filter(|&mark| !legend.is_cell(mark)).dedup().unique().collect();
        match legend {
            _ if !marks.is_empty() => Ok(Drawing { rows, marks, gap_marks, notes: Vec::new() }),
            Legend::Usual => refuse!("the drawing has no cells; {}", rows::HOW_TO_MARK),
            Legend::Cells(marks) => {
                refuse!("the drawing has no cells, since it has none of the marks '{marks}'")
            }
        }
    }

    fn spots(&self) -> impl Iterator<Item = (usize, usize, Spot)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &spot)| (x, y, spot)))
    }

    pub fn cells(&self) -> impl Iterator<Item = Offset> {
        self.spots().filter(|spot| spot.2 == Spot::Cell).map(|(x, y, _)| (x as i32, y as i32))
    }

    /// The number of gaps that have a mark.
    pub fn marked_gaps(&self) -> usize {
        self.spots().filter(|spot| spot.2 == Spot::Gap).count()
    }

    pub fn whole(&self) -> Extent {
        Extent {
            rows: 0..self.rows.len(),
            columns: 0..self.rows.iter().map(<[Spot]>::len).max().unwrap_or(0),
        }
    }

    /// Without the margins that have no cell, except along a wrapped axis.
    pub fn around_cells(&self, topology: Topology) -> Extent {
        self.around(|spot| spot == Spot::Cell, topology)
    }

    /// Without the margins that have no mark at all, except along a wrapped axis.
    pub fn around_marks(&self, topology: Topology) -> Extent {
        self.around(|spot| spot != Spot::Blank, topology)
    }

    fn around(&self, counts: impl Fn(Spot) -> bool, topology: Topology) -> Extent {
        let (mut first, mut end) = ((usize::MAX, usize::MAX), (0, 0));
        for (x, y, _) in self.spots().filter(|spot| counts(spot.2)) {
            (first, end) = ((first.0.min(x), first.1.min(y)), (end.0.max(x + 1), y + 1));
        }
        debug_assert!(first.0 < end.0, "every drawing has a cell");
        let whole = self.whole();
        Extent {
            rows: if topology == Topology::Torus { whole.rows } else { first.1..end.1 },
            columns: if topology == Topology::Plane { first.0..end.0 } else { whole.columns },
        }
    }

    /// Whether the cells make a closed rim around some gaps, as the walls of a maze would.
    pub fn is_walled_in(&self) -> bool {
        let Extent { rows, columns } = self.around_cells(Topology::Plane);
        let is_end =
            |range: &Range<usize>, place: i32| [range.start, range.end - 1].contains(&(place as usize));
        let on_rim = self.cells().filter(|&(x, y)| is_end(&columns, x) || is_end(&rows, y)).count();
        let area = rows.len() * columns.len();
        let inside = rows.len().saturating_sub(2) * columns.len().saturating_sub(2);
        on_rim == area - inside && self.cells().count() < area
    }

    /// This part of the drawing as one word, such as `xx/x.`.
    pub fn word(&self, extent: &Extent) -> String {
        let mut word = String::new();
        for y in extent.rows.clone() {
            let start = word.len();
            let spots = self.rows[y].iter().take(extent.columns.end).skip(extent.columns.start);
            word.extend(spots.map(|&spot| if spot == Spot::Cell { 'x' } else { '.' }));
            word += if word.len() == start { "./" } else { "/" };
        }
        word.pop();
        word
    }
}
