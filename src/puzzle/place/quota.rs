//! Quotas: so many pieces in each of some regions.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::base::text;
use crate::board::{Board, Cell, Frame, Motion, Offset};
use crate::puzzle::span::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Columns,
    Rising,
    Falling,
    /// Those of a box from front to back.
    Pillars,
    /// Not lines but planes, yet alike in all that matters here.
    Layers,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Place {
    Lines(Lines),
    /// One region, as it was typed. It stays a region even if all its cells are holes.
    Cells(String, Vec<Cell>),
    /// Each region with its letter.
    Lettered(Vec<(String, Vec<Cell>)>),
}

/// Regions, each of which holds a number of pieces in one range. Only the diagonals of a twisted board overlap.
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

pub fn overlap(regions: &[Region]) -> bool {
    !regions.iter().flat_map(|region| &region.cells).all_unique()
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
                let numbered = board
                    .cells()
                    .flat_map(|cell| lines.through(&board.frame, cell).map(move |line| (line, cell)));
                let by_line = numbered.into_group_map().into_iter().sorted_unstable();
                let by_line = by_line.map(|(_, cells)| cells.into_iter().dedup().collect_vec()).unique();
                by_line.map(|cells| Region { name: lines.name(&board.frame, cells[0]), cells }).collect()
            }
        }
    }

    /// The fewest and the most pieces that it allows on the whole board.
    pub fn totals(&self, board: &Board) -> (usize, usize) {
        let regions = self.regions(board);
        if overlap(&regions) {
            return (self.span.least as usize * regions.len().min(1), board.size());
        }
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
        (held == board.size() && !overlap(&regions)).then(|| regions.len() as i64 * i64::from(each))
    }

    /// Whether it is broken once its cells are all holes. A line or a lettered region then ceases to be one.
    pub fn outlasts_its_cells(&self) -> bool {
        matches!(self.place, Place::Cells(..)) && self.span.least > 0
    }

    /// Such as "at most 2 in each row and 1 in each diagonal".
    pub fn describe_all(quotas: &[Quota]) -> String {
        let mut words = Vec::new();
        let mut rest = quotas;
        while let [first, others @ ..] = rest {
            let falling = Quota { place: Place::Lines(Lines::Falling), span: first.span };
            let is_both = first.place == Place::Lines(Lines::Rising) && others.first() == Some(&falling);
            words.push(if is_both {
                format!("{} in each diagonal", first.span.describe())
            } else {
                first.describe()
            });
            rest = &others[usize::from(is_both)..];
        }
        words.into_iter().dedup().join(" and ")
    }

    /// Such as "at most 2 in each row".
    pub fn describe(&self) -> String {
        let place = match &self.place {
            Place::Lines(Lines::Rows) => "each row".into(),
            Place::Lines(Lines::Columns) => "each column".into(),
            Place::Lines(Lines::Rising) => "each rising diagonal".into(),
            Place::Lines(Lines::Falling) => "each falling diagonal".into(),
            Place::Lines(Lines::Pillars) => "each pillar".into(),
            Place::Lines(Lines::Layers) => "each layer".into(),
            Place::Cells(name, _) => name.clone(),
            Place::Lettered(regions) => format!("each of {}", text::plural(regions.len(), "region")),
        };
        format!("{} in {place}", self.span.describe())
    }
}

impl Lines {
    /// For each of these lines through a cell, the numbers that its cells share. Rows go from the bottom up.
    fn through(self, frame: &Frame, cell: Cell) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [outer, inner] = match self {
            Lines::Rows => [Offset::BACK, Offset::DOWN],
            Lines::Columns => [Offset::BACK, Offset::RIGHT],
            Lines::Rising => [Offset::BACK, Offset::flat(1, 1)],
            Lines::Falling => [Offset::BACK, Offset::flat(1, -1)],
            Lines::Pillars => [Offset::DOWN, Offset::RIGHT],
            Lines::Layers => [Offset::BACK, Offset::ZERO],
        };
        let sign = if self == Lines::Rows { -1 } else { 1 };
        frame.lines(cell, outer).zip(frame.lines(cell, inner).map(move |number| sign * number))
    }

    fn name(self, frame: &Frame, cell: Cell) -> String {
        let Offset { x, y, z } = frame.position(cell);
        let layer = if frame.layers > 1 { format!(" of layer {}", z + 1) } else { String::new() };
        match self {
            Lines::Rows => format!("row {}{layer}", frame.rows - y),
            Lines::Columns => format!("column {}{layer}", Frame::column_name(x)),
            Lines::Rising | Lines::Falling if frame.geometry.flip().is_some() => {
                format!("a diagonal through {}", frame.name(cell))
            }
            Lines::Rising => format!("the rising diagonal through {}", frame.name(cell)),
            Lines::Falling => format!("the falling diagonal through {}", frame.name(cell)),
            Lines::Pillars => format!("the pillar through {}", frame.name(cell)),
            Lines::Layers => format!("layer {}", z + 1),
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
