//! Colours that readers with any common colour blindness can tell apart, and who gets which.

use std::f64::consts::TAU;

use super::scene::{self, Colour, INK, Pen, Tip, WHITE};
use crate::base::Lists;
use crate::board::{Cell, Offset};
use crate::puzzle::{Figure, LEFT_OUT, Solution};

/// Paul Tol's "light" scheme, made for cells with black text and outlines.
pub const FILLS: [Colour; 9] =
    [0x77AADD, 0xEE8866, 0xEEDD88, 0x44BB99, 0xFFAABB, 0x99DDFF, 0xBBCC33, 0xDDDDDD, 0xAAAA00];
/// The last fills look like a hole or like the one before, so they are kept for crowded places.
const CLEAREST_FILLS: usize = 7;
/// Okabe and Ito's, for lines.
const LINES: [Colour; 7] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000];
pub const LIGHT_SQUARE: Colour = 0xF7F3EA;
const DARK_SQUARE: Colour = 0xD9D2C0;
/// No two of one colour touch.
const HEXAGONS: [Colour; 3] = [LIGHT_SQUARE, DARK_SQUARE, 0xBDB39A];
/// As many as print keeps apart. None is white, which is a hole.
pub const GREYS: [Colour; 4] = [0xEEEEEE, 0xC2C2C2, 0x949494, 0x646464];

/// How a cell is filled.
#[derive(Clone, Copy)]
pub struct Paint {
    pub colour: Colour,
    /// Of its hatching: 1 falls and -1 rises.
    pub slopes: &'static [f64],
}

impl Paint {
    pub const fn plain(colour: Colour) -> Paint {
        Paint { colour, slopes: &[] }
    }

    /// That of one of so many kinds of cell.
    pub fn of_kind(kind: usize, kinds: usize, is_mono: bool) -> Paint {
        const HATCHES: [&[f64]; 4] = [&[], &[-1.0], &[1.0], &[-1.0, 1.0]];
        match (is_mono, kinds) {
            (true, ..=2) => Paint::plain(GREYS[2 * kind]),
            (true, _) => Paint { colour: GREYS[kind % 4], slopes: HATCHES[kind / 4 % 4] },
            (false, _) if kinds <= FILLS.len() => Paint::plain(FILLS[kind]),
            (false, _) => Paint::plain(hue(kind as f64 / kinds as f64, kind % 2 == 1)),
        }
    }

    /// That of a cell of a colouring. One that has none of the colours is white.
    pub fn of_colour(colour: u32, colours: u32, is_mono: bool) -> Paint {
        let is_known = (1..=colours).contains(&colour);
        if is_known {
            Paint::of_kind(colour as usize - 1, colours as usize, is_mono)
        } else {
            Paint::plain(WHITE)
        }
    }

    /// For what is written on it.
    pub fn ink(self) -> Colour {
        if scene::lightness(self.colour) < 125 { WHITE } else { INK }
    }
}

/// So far round the colour wheel. No scheme for colour-blind readers has more than a few colours.
fn hue(turn: f64, is_deep: bool) -> Colour {
    let (mean, swing) = if is_deep { (160.0, 62.0) } else { (212.0, 42.0) };
    let channel = |third: f64| (mean + swing * (TAU * (turn - third / 3.0)).cos()) as u32;
    channel(0.0) << 16 | channel(1.0) << 8 | channel(2.0)
}

/// The pen of one of several lines that cross.
pub fn pen(index: usize, width: f64, is_mono: bool) -> Pen {
    let (black, grey) = (Pen::new(0x000000, width, Tip::Round), Pen::new(0x999999, 1.3 * width, Tip::Round));
    let in_print = [black, grey, black.dashed(2.0 * width, 2.25 * width), black.dashed(0.1, 2.0 * width)];
    if is_mono { in_print[index % 4] } else { Pen { colour: LINES[index % LINES.len()], ..black } }
}

/// For each region one of `kinds` marks, cycling through the `usual` first ones, and never that of a
/// neighbour. `None` if the marks run out.
pub fn tell_apart(solution: &Solution, usual: usize, kinds: usize) -> Option<Vec<usize>> {
    let board = &solution.board;
    let covered = board.cells().filter(|&cell| solution.label(cell) != LEFT_OUT);
    let regions = covered.clone().map(|cell| solution.label(cell) as usize + 1).max().unwrap_or(0);
    let touching = covered.flat_map(|cell| {
        board.neighbours(cell).map(move |next| (solution.label(cell), solution.label(next)))
    });
    let neighbours = Lists::grouped(regions, touching);
    let mut marks: Vec<usize> = Vec::new();
    for (region, neighbours) in neighbours.iter().enumerate() {
        let is_free = |mark: &usize| neighbours.iter().all(|&other| marks.get(other as usize) != Some(mark));
        marks.push((0..usual).map(|offset| (region + offset) % usual).chain(usual..kinds).find(is_free)?);
    }
    Some(marks)
}

/// The colour of each cell of the frame.
pub fn fills(solution: &Solution) -> Vec<Colour> {
    if let Some(ground) = solution.ground() {
        return fills(&ground);
    }
    let frame = solution.board.frame;
    if let Figure::Colours(colours) = solution.figure {
        return solution
            .labels
            .iter()
            .map(|&colour| Paint::of_colour(colour, colours, false).colour)
            .collect();
    }
    let marks = (solution.figure == Figure::Regions)
        .then(|| tell_apart(solution, CLEAREST_FILLS, FILLS.len()).unwrap_or_default());
    let fill = |cell| match &marks {
        Some(_) if solution.label(cell) == LEFT_OUT => WHITE,
        Some(marks) => {
            FILLS[marks.get(solution.label(cell) as usize).copied().unwrap_or(solution.label(cell) as usize)
                % FILLS.len()]
        }
        None if !frame.grid().is_rectilinear() => {
            HEXAGONS[frame.position(cell).dot(Offset::ONE) as usize % 3]
        }
        None if frame.is_dark(cell) => DARK_SQUARE,
        None => LIGHT_SQUARE,
    };
    (0..frame.area() as Cell).map(fill).collect()
}
