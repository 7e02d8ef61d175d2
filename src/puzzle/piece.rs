//! Chess pieces, orthodox and fairy, as sets of rides.

use itertools::Itertools;

use crate::base::text;
use crate::board::{Board, Frame, Motion, Offset};

pub const UNLIMITED: u32 = u32::MAX;

/// A step and its opposite, each repeated up to `range` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ride {
    pub step: Offset,
    pub range: u32,
}

impl Ride {
    pub fn back(self) -> Ride {
        Ride { step: (-self.step.0, -self.step.1), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    pub letter: char,
    pub symbol: char,
    /// The longest first, and rows before columns before the rest.
    pub rides: Vec<Ride>,
}

impl Piece {
    /// "queens", or "rook+knight pieces".
    pub fn plural(&self) -> String {
        if self.is_word() { text::many(&self.name) } else { format!("{} pieces", self.name) }
    }

    /// "1 queen", "8 queens", or "13 of rook+knight".
    pub fn counted(&self, number: i64) -> String {
        match number {
            _ if !self.is_word() => format!("{number} of {}", self.name),
            1 => format!("1 {}", self.name),
            _ => format!("{number} {}", self.plural()),
        }
    }

    fn is_word(&self) -> bool {
        self.name.chars().all(|c| c.is_ascii_lowercase())
    }

    pub fn is_rider(&self) -> bool {
        self.rides.iter().any(|ride| ride.range > 1)
    }

    /// How far it moves at most, across and down, on a board with no edges.
    pub fn reach(&self) -> Offset {
        let furthest = |along: fn(Offset) -> i32| {
            let span = |ride: &Ride| along(ride.step).unsigned_abs().saturating_mul(ride.range);
            self.rides.iter().map(span).max().map_or(0, |span| span.try_into().unwrap_or(i32::MAX))
        };
        (furthest(|step| step.0), furthest(|step| step.1))
    }

    /// The first step of each ride, both ways.
    pub fn leaps(&self) -> Vec<Offset> {
        self.rides.iter().flat_map(|&Ride { step: (x, y), .. }| [(x, y), (-x, -y)]).collect()
    }

    /// Every offset that the piece attacks on an open frame, wrapped, in order.
    pub fn attacks(&self, frame: &Frame) -> Vec<Offset> {
        let fits = |&(x, y): &Offset| (x, y) != (0, 0) && x.abs() < frame.cols && y.abs() < frame.rows;
        let along = |&Ride { step: (x, y), range }: &Ride| {
            [(x, y), (-x, -y)].into_iter().flat_map(move |(dx, dy)| {
                let next = move |&(x, y): &Offset| Some(frame.wrap((x + dx, y + dy)));
                std::iter::successors(next(&(0, 0)), next).take(range as usize).take_while(fits)
            })
        };
        self.rides.iter().flat_map(along).sorted_unstable().dedup().collect()
    }

    /// An attack that has no image under the motion. Where holes block, the steps themselves must match.
    pub fn lacks(&self, board: &Board, motion: &Motion, is_blocked: bool) -> Option<String> {
        // A move that is longer than the cells reach is never made.
        let [(left, top), (right, bottom)] = board.bounds();
        let frame = &Frame { rows: bottom - top + 1, cols: right - left + 1, ..board.frame };
        let attacks = self.attacks(frame);
        let stray = attacks
            .iter()
            .copied()
            .find(|&offset| attacks.binary_search(&frame.wrap(motion.turn(offset))).is_err());
        let has_image =
            |ride: &&Ride| self.rides.contains(&Ride { step: forward(motion.turn(ride.step)), ..**ride });
        let (x, y) = stray.or_else(|| {
            self.rides.iter().find(|ride| is_blocked && !has_image(ride)).map(|ride| ride.step)
        })?;
        let (x, y) = forward((x, y));
        Some(format!(
            "the {}'s move {} {} and {y} down has no image",
            self.name,
            x.abs(),
            if x < 0 { "left" } else { "right" }
        ))
    }
}

/// Of a step and its opposite, the one that goes down, or else right.
pub fn forward((x, y): Offset) -> Offset {
    if (y, x) < (0, 0) { (-x, -y) } else { (x, y) }
}

/// The symbol of the other side.
pub fn in_white(symbol: char) -> char {
    ('♚'..='♞').zip('♔'..='♘').find(|pair| pair.0 == symbol).map_or('○', |pair| pair.1)
}
