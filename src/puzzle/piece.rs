//! Chess pieces, orthodox and fairy, as sets of rides.

use itertools::Itertools;

use crate::base::text;
use crate::board::{Board, Frame, Geometry, Matrix, Motion, Offset};

pub const UNLIMITED: u32 = u32::MAX;

/// A step and its opposite, each repeated up to `range` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ride {
    pub step: Offset,
    pub range: u32,
}

impl Ride {
    pub fn back(self) -> Ride {
        Ride { step: -self.step, ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: String,
    pub letter: char,
    pub symbol: char,
    /// The longest first, and rows before columns before the rest. Each step goes [forward](Geometry::forward).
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

    /// How far it moves at most along each axis, on a board with no edges.
    pub fn reach(&self) -> Offset {
        let span = |ride: &Ride| {
            let range = ride.range.try_into().unwrap_or(i32::MAX);
            ride.step.map(|along| along.abs().saturating_mul(range))
        };
        self.rides.iter().map(span).fold(Offset::ZERO, Offset::most)
    }

    /// The first step of each ride, both ways.
    pub fn leaps(&self) -> Vec<Offset> {
        self.rides.iter().flat_map(|ride| [ride.step, -ride.step]).collect()
    }

    /// Every offset that the piece attacks on an open frame, wrapped, in order.
    pub fn attacks(&self, frame: &Frame) -> Vec<Offset> {
        let fits = |&offset: &Offset| offset != Offset::ZERO && frame.has_room_for(offset);
        let along = |Ride { step, range }: Ride| {
            let next = move |&offset: &Offset| Some(frame.wrap(offset + step));
            std::iter::successors(next(&Offset::ZERO), next).take(range as usize).take_while(fits)
        };
        self.rides
            .iter()
            .flat_map(|&ride| [ride, ride.back()])
            .flat_map(along)
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// The step of a ride whose image is no ride.
    pub fn stray_ride(&self, matrix: &Matrix, geometry: Geometry) -> Option<Offset> {
        let image = |ride: &Ride| Ride { step: geometry.forward(matrix.apply(ride.step)), ..*ride };
        self.rides.iter().find(|ride| !self.rides.contains(&image(ride))).map(|ride| ride.step)
    }

    /// An attack that has no image under the motion. Where holes block, the steps themselves must match.
    pub fn lacks(&self, board: &Board, motion: &Motion, is_blocked: bool) -> Option<String> {
        let geometry = board.frame.geometry;
        let stray_ride = self.stray_ride(&motion.matrix, geometry)?;
        // A move that is longer than the cells reach is never made.
        let frame = Frame::with_sides(Offset::extent(board.bounds()), geometry);
        let attacks = self.attacks(&frame);
        let has_image = |&offset: &Offset| attacks.binary_search(&frame.wrap(motion.turn(offset))).is_ok();
        let stray = attacks.iter().copied().find(|offset| !has_image(offset));
        let step = stray.or(is_blocked.then_some(stray_ride))?;
        Some(format!("{} has no image", self.describe_move(step)))
    }

    /// Such as "the knight's move 1 left and 2 down".
    pub fn describe_move(&self, step: Offset) -> String {
        let Offset { x, y, .. } = Geometry::PLANE.forward(step);
        format!("the {}'s move {} {} and {y} down", self.name, x.abs(), if x < 0 { "left" } else { "right" })
    }
}

/// The symbol of the other side.
pub fn in_white(symbol: char) -> char {
    ('♚'..='♞').zip('♔'..='♘').find(|pair| pair.0 == symbol).map_or('○', |pair| pair.1)
}
