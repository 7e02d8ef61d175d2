//! Positions and steps, on any grid.

use std::ops::{Add, Index, Mul, Neg, Sub};

use itertools::iproduct;

/// Columns to the right, rows down, and layers back. Only a box has more than one layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// The least and the greatest corner of a rectangle or a box. Both belong to it.
pub type Bounds = [Offset; 2];

impl Offset {
    pub const ZERO: Offset = Offset::new(0, 0, 0);
    pub const ONE: Offset = Offset::new(1, 1, 1);
    pub const RIGHT: Offset = Offset::new(1, 0, 0);
    pub const DOWN: Offset = Offset::new(0, 1, 0);
    pub const BACK: Offset = Offset::new(0, 0, 1);
    /// A step along each axis.
    pub const UNITS: [Offset; 3] = [Offset::RIGHT, Offset::DOWN, Offset::BACK];

    pub const fn new(x: i32, y: i32, z: i32) -> Offset {
        Offset { x, y, z }
    }

    pub const fn flat(x: i32, y: i32) -> Offset {
        Offset { x, y, z: 0 }
    }

    /// From its coordinate on each axis.
    #[inline(always)]
    pub fn from_fn(along: impl Fn(usize) -> i32) -> Offset {
        Offset::new(along(0), along(1), along(2))
    }

    #[inline(always)]
    pub fn axes(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(i32) -> i32) -> Offset {
        Offset::new(change(self.x), change(self.y), change(self.z))
    }

    #[inline(always)]
    pub fn zip(self, other: Offset, combine: impl Fn(i32, i32) -> i32) -> Offset {
        Offset::new(combine(self.x, other.x), combine(self.y, other.y), combine(self.z, other.z))
    }

    #[inline(always)]
    pub fn dot(self, other: Offset) -> i32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Offset) -> Offset {
        Offset::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The greater coordinate on each axis.
    pub fn most(self, other: Offset) -> Offset {
        self.zip(other, i32::max)
    }

    /// Sorts row by row, and layer by layer.
    pub fn reading_order(self) -> (i32, i32, i32) {
        (self.z, self.y, self.x)
    }

    /// `None` if there are no positions.
    pub fn bounds(positions: impl IntoIterator<Item = Offset>) -> Option<Bounds> {
        let widened = |[low, high]: Bounds, [next, _]: Bounds| [low.zip(next, i32::min), high.most(next)];
        positions.into_iter().map(|position| [position; 2]).reduce(widened)
    }

    /// The columns, rows and layers that some positions span.
    pub fn extent(positions: impl IntoIterator<Item = Offset>) -> Offset {
        Offset::bounds(positions).map_or(Offset::ZERO, |[low, high]| high - low + Offset::ONE)
    }

    /// Every position within the bounds, in reading order.
    pub fn within([low, high]: Bounds) -> impl Iterator<Item = Offset> + Clone {
        iproduct!(low.z..=high.z, low.y..=high.y, low.x..=high.x).map(|(z, y, x)| Offset { x, y, z })
    }
}

impl Index<usize> for Offset {
    type Output = i32;

    #[inline(always)]
    fn index(&self, axis: usize) -> &i32 {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl Add for Offset {
    type Output = Offset;

    #[inline(always)]
    fn add(self, other: Offset) -> Offset {
        self.zip(other, i32::add)
    }
}

impl Sub for Offset {
    type Output = Offset;

    #[inline(always)]
    fn sub(self, other: Offset) -> Offset {
        self.zip(other, i32::sub)
    }
}

impl Neg for Offset {
    type Output = Offset;

    #[inline(always)]
    fn neg(self) -> Offset {
        self.map(i32::neg)
    }
}

impl Mul<i32> for Offset {
    type Output = Offset;

    #[inline(always)]
    fn mul(self, times: i32) -> Offset {
        self.map(|along| along * times)
    }
}
