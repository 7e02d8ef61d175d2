//! Linear maps, and those of them that are the rotations and reflections of a grid.

use super::offset::Offset;

/// By its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Matrix(pub [Offset; 3]);

impl Matrix {
    pub const IDENTITY: Matrix = Matrix(Offset::UNITS);

    /// One that stays within each layer.
    pub const fn flat([a, b, c, d]: [i32; 4]) -> Matrix {
        Matrix([Offset::flat(a, b), Offset::flat(c, d), Offset::BACK])
    }

    #[inline(always)]
    pub fn apply(&self, offset: Offset) -> Offset {
        let [first, second, third] = self.0;
        Offset::new(first.dot(offset), second.dot(offset), third.dot(offset))
    }

    /// Those of a [`flat`](Self::flat) one.
    #[inline(always)]
    pub fn entries(&self) -> [i32; 4] {
        [self.0[0].x, self.0[0].y, self.0[1].x, self.0[1].y]
    }

    /// The map that does `inner` and then this.
    #[inline(always)]
    pub fn after(&self, inner: &Matrix) -> Matrix {
        let [first, second, third] = inner.0;
        let combined = |row: Offset| first * row.x + second * row.y + third * row.z;
        Matrix([combined(self.0[0]), combined(self.0[1]), combined(self.0[2])])
    }

    pub fn determinant(&self) -> i32 {
        self.0[0].dot(self.0[1].cross(self.0[2]))
    }

    /// Its determinant is 1 or -1, as that of a turn is.
    pub fn inverse(&self) -> Matrix {
        let [first, second, third] = self.0;
        let sign = self.determinant();
        let [a, b, c] = [second.cross(third) * sign, third.cross(first) * sign, first.cross(second) * sign];
        Matrix([Offset::new(a.x, b.x, c.x), Offset::new(a.y, b.y, c.y), Offset::new(a.z, b.z, c.z)])
    }

    /// Whether it carries each axis onto an axis, and so each rectangle onto a rectangle.
    pub fn keeps_axes(&self) -> bool {
        self.0.iter().all(|row| row.dot(*row) == 1)
    }
}

/// A rotation or reflection of a grid, about any centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// As `--symmetry` takes it.
    pub name: &'static str,
    pub matrix: Matrix,
}

impl Turn {
    pub const IDENTITY: Turn = Turn::flat("identity", [1, 0, 0, 1]);
    /// Clockwise, like every rotation.
    pub const ROT90: Turn = Turn::flat("rot90", [0, -1, 1, 0]);
    pub const ROT180: Turn = Turn::flat("rot180", [-1, 0, 0, -1]);

    pub(super) const fn flat(name: &'static str, entries: [i32; 4]) -> Turn {
        Turn { name, matrix: Matrix::flat(entries) }
    }

    pub(super) const fn new(name: &'static str, [[a, b, c], [d, e, f], [g, h, i]]: [[i32; 3]; 3]) -> Turn {
        Turn { name, matrix: Matrix([Offset::new(a, b, c), Offset::new(d, e, f), Offset::new(g, h, i)]) }
    }
}
