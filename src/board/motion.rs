//! Rotations, reflections, shifts and affine maps of a frame.

use std::hash::Hash;

use num_integer::Integer;

use super::frame::{Cell, Frame, Offset};

/// The map p -> Ap + b on positions, reduced along wrapped axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Motion {
    pub matrix: [i32; 4],
    pub shift: Offset,
}

impl Motion {
    pub const IDENTITY: Motion = Motion::shift((0, 0));

    pub const fn shift(shift: Offset) -> Motion {
        Motion { matrix: [1, 0, 0, 1], shift }
    }

    /// The image of a move, on which the shift has no effect.
    pub fn turn(&self, (x, y): Offset) -> Offset {
        let [a, b, c, d] = self.matrix;
        (a * x + b * y, c * x + d * y)
    }
}

/// The eight symmetries of the square, about a centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Turn {
    Identity,
    Rot90,
    Rot180,
    Rot270,
    MirrorLr,
    MirrorUd,
    Diagonal,
    Antidiagonal,
}

impl Turn {
    pub const ALL: [Turn; 8] = {
        use Turn::*;
        [Identity, Rot90, Rot180, Rot270, MirrorLr, MirrorUd, Diagonal, Antidiagonal]
    };

    pub const NAMES: [(&str, Turn); 6] = [
        ("rot90", Turn::Rot90),
        ("rot180", Turn::Rot180),
        ("mirror-lr", Turn::MirrorLr),
        ("mirror-ud", Turn::MirrorUd),
        ("diagonal", Turn::Diagonal),
        ("antidiagonal", Turn::Antidiagonal),
    ];

    pub fn name(self) -> &'static str {
        let mut names = Turn::NAMES.into_iter().chain([("rot270", Turn::Rot270)]);
        names.find(|&(_, turn)| turn == self).map_or("identity", |(name, _)| name)
    }

    /// The turn about the origin.
    pub fn linear(self) -> Motion {
        let matrix = match self {
            Turn::Identity => [1, 0, 0, 1],
            Turn::Rot90 => [0, -1, 1, 0],
            Turn::Rot180 => [-1, 0, 0, -1],
            Turn::Rot270 => [0, 1, -1, 0],
            Turn::MirrorLr => [-1, 0, 0, 1],
            Turn::MirrorUd => [1, 0, 0, -1],
            Turn::Diagonal => [0, -1, -1, 0],
            Turn::Antidiagonal => [0, 1, 1, 0],
        };
        Motion { matrix, shift: (0, 0) }
    }
}

impl Frame {
    /// The turn about the centre, unless it would swap two axes that differ.
    pub fn motion(&self, turn: Turn) -> Option<Motion> {
        self.motion_within(turn, self.corners())
    }

    /// The same for the rectangle with these corners. It has no image for a place outside that.
    pub fn motion_within(&self, turn: Turn, [(left, top), (right, bottom)]: [Offset; 2]) -> Option<Motion> {
        let linear = turn.linear();
        let swaps_axes = linear.matrix[0] == 0;
        if swaps_axes && (right - left != bottom - top || !self.geometry.has_like_axes()) {
            return None;
        }
        // Twice the centre, which is whole.
        let centre = (left + right, top + bottom);
        let (x, y) = linear.turn(centre);
        Some(self.reduce(Motion { shift: ((centre.0 - x) / 2, (centre.1 - y) / 2), ..linear }))
    }

    pub fn image(&self, motion: &Motion, cell: Cell) -> Cell {
        let (x, y) = motion.turn(self.position(cell));
        let (x, y) = self.wrap((x + motion.shift.0, y + motion.shift.1));
        (y * self.cols + x) as Cell
    }

    /// The motion that does `inner` and then `outer`.
    pub fn compose(&self, outer: &Motion, inner: &Motion) -> Motion {
        let [a, b, c, d] = inner.matrix;
        let ((a, c), (b, d), (x, y)) = (outer.turn((a, c)), outer.turn((b, d)), outer.turn(inner.shift));
        self.reduce(Motion { matrix: [a, b, c, d], shift: (x + outer.shift.0, y + outer.shift.1) })
    }

    pub fn inverse(&self, motion: &Motion) -> Motion {
        let [a, b, c, d] = motion.matrix;
        let determinant = a * d - b * c;
        let scale =
            self.matrix_modulus().map_or(determinant, |n| determinant.rem_euclid(n).extended_gcd(&n).x);
        let linear = self.reduce(Motion { matrix: [d, -b, -c, a].map(|entry| entry * scale), shift: (0, 0) });
        self.compose(&linear, &Motion::shift((-motion.shift.0, -motion.shift.1)))
    }

    /// The motion as it looks after the whole board has been moved by `by`.
    pub fn conjugate(&self, motion: &Motion, by: &Motion) -> Motion {
        self.compose(&self.compose(by, motion), &self.inverse(by))
    }

    /// The motion, its square, and so on up to the identity.
    pub fn powers(&self, motion: Motion) -> impl Iterator<Item = Motion> {
        std::iter::successors(Some(motion), move |power| {
            (*power != Motion::IDENTITY).then(|| self.compose(&motion, power))
        })
    }

    /// One spelling for each motion. Matrix entries stay near zero, so a turn keeps its own matrix.
    pub fn reduce(&self, motion: Motion) -> Motion {
        let mut matrix = motion.matrix;
        if let Some(n) = self.matrix_modulus() {
            // The entries of a mere turn need no division.
            for entry in matrix.iter_mut().filter(|entry| entry.abs() > 1) {
                *entry = (*entry + n / 2).rem_euclid(n) - n / 2;
            }
        }
        Motion { matrix, shift: self.wrap(motion.shift) }
    }

    /// Below side 3, reducing a matrix would confuse a mirror with the identity, and tiles can tell them apart.
    fn matrix_modulus(&self) -> Option<i32> {
        self.modulus().filter(|&side| side >= 3)
    }
}
