//! Quotas: so many pieces in each of some regions.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::base::text;
use crate::board::{Board, Cell, Frame, Motion};
use crate::puzzle::span::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Columns,
    Rising,
    Falling,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Place {
    Lines(Lines),
    /// One region, as it was typed. It stays a region even if all its cells are holes.
    Cells(String, Vec<Cell>),
    /// Each region with its letter.
    Lettered(Vec<(String, Vec<Cell>)>),
}

/// Regions that do not overlap, each of which holds a number of pieces in one range.
#[derive(Clone, PartialEq, Eq)]
pub struct Quota {
    pub place: Place,
    pub span: Span,
}

pub struct Region {
    /// Such as "row 3".
    pub name: String,
    /// In order, and without holes.
    pub cells: Vec<Cell>,
}

impl Quota {
    pub fn is_of_lines(&self) -> bool {
        matches!(self.place, Place::Lines(_))
    }

    pub fn regions(&self, board: &Board) -> Vec<Region> {
        let region = |name: String, cells: &[Cell]| Region {
            name,
            cells: cells.iter().copied().filter(|&cell| board.has(cell)).collect(),
        };
        match &self.place {
            Place::Cells(name, cells) => vec![region(name.clone(), cells)],
            Place::Lettered(regions) => {
                let regions = regions.iter().map(|(letter, cells)| region(format!("region {letter}"), cells));
                regions.filter(|region| !region.cells.is_empty()).collect()
            }
            Place::Lines(lines) => {
                let by_line = board.cells().into_group_map_by(|&cell| lines.through(&board.frame, cell));
                let by_line = by_line.into_iter().sorted_unstable().map(|(_, cells)| cells);
                by_line.map(|cells| Region { name: lines.name(&board.frame, cells[0]), cells }).collect()
            }
        }
    }

    /// The fewest and the most pieces that it allows on the whole board.
    pub fn totals(&self, board: &Board) -> (usize, usize) {
        let regions = self.regions(board);
        let surplus = |region: &Region| {
            self.span.most.map_or(0, |most| region.cells.len().saturating_sub(most as usize))
        };
        (regions.len() * self.span.least as usize, board.size() - regions.iter().map(surplus).sum::<usize>())
    }

    /// The number of pieces, if it has an exact count and its regions hold every cell.
    pub fn forced_total(&self, board: &Board) -> Option<i64> {
        let each = self.span.fixed()?;
        let regions = self.regions(board);
        let held: usize = regions.iter().map(|region| region.cells.len()).sum();
        (held == board.size()).then(|| regions.len() as i64 * i64::from(each))
    }

    /// Whether it is broken once its cells are all holes. A line or a lettered region then ceases to be one.
    pub fn outlasts_its_cells(&self) -> bool {
        matches!(self.place, Place::Cells(..)) && self.span.least > 0
    }

    /// Such as "at most 2 in each row". Both families of diagonals say the same.
    pub fn describe(&self) -> String {
        let place = match &self.place {
            Place::Lines(Lines::Rows) => "each row".into(),
            Place::Lines(Lines::Columns) => "each column".into(),
            Place::Lines(_) => "each diagonal".into(),
            Place::Cells(name, _) => name.clone(),
            Place::Lettered(regions) => format!("each of {}", text::plural(regions.len(), "region")),
        };
        format!("{} in {place}", self.span.describe())
    }
}

impl Lines {
    /// A number that the cells of one line share.
    fn through(self, frame: &Frame, cell: Cell) -> i32 {
        let (x, y) = frame.position(cell);
        match self {
            Lines::Rows => -y,
            Lines::Columns => x,
            Lines::Rising => frame.diagonal(cell, 1),
            Lines::Falling => frame.diagonal(cell, -1),
        }
    }

    fn name(self, frame: &Frame, cell: Cell) -> String {
        let (x, y) = frame.position(cell);
        match self {
            Lines::Rows => format!("row {}", frame.rows - y),
            Lines::Columns => format!("column {}", Frame::column_name(x)),
            Lines::Rising => format!("the rising diagonal through {}", frame.name(cell)),
            Lines::Falling => format!("the falling diagonal through {}", frame.name(cell)),
        }
    }
}

/// The regions of all the quotas with their ranges, in which images are looked up.
pub struct Atlas {
    frame: Frame,
    /// With whether the region is a line. The others come first, being the likelier to have no image.
    regions: Vec<(bool, Region, Span)>,
    known: FxHashSet<(Vec<Cell>, Span)>,
}

impl Atlas {
    pub fn new<'a>(quotas: impl IntoIterator<Item = &'a Quota>, board: &Board) -> Atlas {
        let mut regions = Vec::new();
        for quota in quotas {
            let is_line = quota.is_of_lines();
            regions.extend(quota.regions(board).into_iter().map(|region| (is_line, region, quota.span)));
        }
        regions.sort_by_key(|&(is_line, ..)| is_line);
        let known = regions.iter().map(|(_, region, span)| (region.cells.clone(), *span)).collect();
        Atlas { frame: board.frame, regions, known }
    }

    /// A region whose image is no region with the same range. The motion keeps the board.
    pub fn stray(&self, motion: &Motion) -> Option<&Region> {
        // A torus has very many shifts, and each carries every line onto its like.
        let is_shift = motion.matrix == Motion::IDENTITY.matrix;
        let mut doubtful = self.regions.iter().take_while(|&&(is_line, ..)| !(is_line && is_shift));
        let has_image = |region: &Region, span: Span| {
            let image = region.cells.iter().map(|&cell| self.frame.image(motion, cell)).sorted_unstable();
            self.known.contains(&(image.collect(), span))
        };
        doubtful.find(|(_, region, span)| !has_image(region, *span)).map(|(_, region, _)| region)
    }
}
