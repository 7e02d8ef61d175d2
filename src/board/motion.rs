//! Rotations, reflections, shifts and affine maps of a frame.

use num_integer::Integer;

use super::frame::{Cell, Frame};
use super::offset::{Bounds, Offset};
use super::turn::{Matrix, Turn};

/// The map p -> Ap + b on positions, reduced along wrapped axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Motion {
    pub matrix: Matrix,
    pub shift: Offset,
}

impl Motion {
    pub const IDENTITY: Motion = Motion::shift(Offset::ZERO);

    pub const fn shift(shift: Offset) -> Motion {
        Motion { matrix: Matrix::IDENTITY, shift }
    }

    pub const fn linear(matrix: Matrix) -> Motion {
        Motion { matrix, shift: Offset::ZERO }
    }

    /// The image of a move, on which the shift has no effect.
    #[inline]
    pub fn turn(&self, step: Offset) -> Offset {
        self.matrix.apply(step)
    }

    /// The image of a position, before it is wrapped.
    #[inline]
    pub fn apply(&self, position: Offset) -> Offset {
        self.turn(position) + self.shift
    }
}

impl Frame {
    /// The turn about the centre, if the frame has it.
    pub fn motion(&self, turn: Turn) -> Option<Motion> {
        if self.can_centre(turn, self.corners()) { self.fitted(turn, &self.outermost()) } else { None }
    }

    /// All its corners.
    pub fn outermost(&self) -> Vec<Offset> {
        let [_, last] = self.corners();
        Offset::within([Offset::ZERO, Offset::ONE]).map(|corner| corner.zip(last, |a, b| a * b)).collect()
    }

    /// The turn, with the shift that brings these positions back within their bounds. No other can carry them onto
    /// themselves, except along a joined axis. It may have no image for any other place.
    pub fn fitted(&self, Turn { matrix, .. }: Turn, positions: &[Offset]) -> Option<Motion> {
        let mut rounds = (0..3).map(|axis| Offset::UNITS[axis] * self.periods[axis]);
        let keeps_joins = rounds.all(|round| self.wrap(matrix.apply(round)) == Offset::ZERO);
        if !keeps_joins || self.geometry.flip().is_some_and(|flip| flip.after(&matrix) != matrix.after(&flip))
        {
            return None;
        }
        let [low, high] = Offset::bounds(positions.iter().copied())?;
        let [first, last] = Offset::bounds(positions.iter().map(|&position| matrix.apply(position)))?;
        let fits = |axis: usize| self.periods[axis] > 0 || (high - low)[axis] == (last - first)[axis];
        let shift = (low + high - first - last).map(|twice| twice.div_euclid(2));
        (0..3).all(fits).then(|| self.reduce(Motion { matrix, shift }))
    }

    /// Whether the [`fitted`](Self::fitted) turn is about the centre. On wrapped hexagons, that may be no centre of it.
    pub(super) fn can_centre(&self, turn: Turn, [low, high]: Bounds) -> bool {
        let twice = low + high - turn.matrix.apply(low + high);
        !self.is_wrapped() || twice.axes().iter().all(Integer::is_even)
    }

    /// The number of shifts that keep the frame.
    pub fn shift_count(&self) -> usize {
        (0..3).map(|axis| self.shifts_along(axis).len()).product()
    }

    /// All of them, in reading order.
    pub(super) fn shifts(&self) -> impl Iterator<Item = Offset> + use<> {
        let [across, down, back] = [0, 1, 2].map(|axis| self.shifts_along(axis));
        itertools::iproduct!(back, down, across).map(|(z, y, x)| Offset { x, y, z })
    }

    /// Whether a wrapped step is among them.
    pub(super) fn is_shift(&self, step: Offset) -> bool {
        (0..3).all(|axis| {
            (0..self.periods[axis].max(1)).contains(&step[axis]) && step[axis] % self.stride(axis) == 0
        })
    }

    fn shifts_along(&self, axis: usize) -> impl ExactSizeIterator<Item = i32> + Clone + use<> {
        (0..self.periods[axis].max(1)).step_by(self.stride(axis) as usize)
    }

    /// A Klein bottle has two rows, or lines between rows, that its twist keeps. A shift down must keep or swap them.
    fn stride(&self, axis: usize) -> i32 {
        if axis == 1 && self.geometry.is_twisted() { self.rows / self.rows.gcd(&2) } else { 1 }
    }

    #[inline]
    pub fn image(&self, motion: &Motion, cell: Cell) -> Cell {
        self.cell(self.project(motion.apply(self.position(cell))))
    }

    /// The motion that does `inner` and then `outer`.
    #[inline(always)]
    pub fn compose(&self, outer: &Motion, inner: &Motion) -> Motion {
        let matrix = match self.matrix_modulus() {
            Some(n) => {
                let [[a, b, c, d], [e, f, g, h]] = [outer.matrix.entries(), inner.matrix.entries()];
                modulo(n, [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h])
            }
            None => outer.matrix.after(&inner.matrix),
        };
        self.untwisted(Motion { matrix, shift: outer.apply(inner.shift) })
    }

    #[inline]
    pub fn inverse(&self, motion: &Motion) -> Motion {
        let matrix = match self.matrix_modulus() {
            Some(n) => {
                let [a, b, c, d] = motion.matrix.entries();
                let scale = match a * d - b * c {
                    sign @ (1 | -1) => sign,
                    determinant => determinant.rem_euclid(n).extended_gcd(&n).x,
                };
                modulo(n, [d * scale, -b * scale, -c * scale, a * scale])
            }
            None => motion.matrix.inverse(),
        };
        self.untwisted(Motion { matrix, shift: matrix.apply(-motion.shift) })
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

    /// One spelling for each motion.
    pub fn reduce(&self, motion: Motion) -> Motion {
        self.compose(&motion, &Motion::IDENTITY)
    }

    /// On a twisted board no motion need turn the rows over, since going once round does that.
    #[inline(always)]
    fn untwisted(&self, Motion { matrix, shift }: Motion) -> Motion {
        match self.geometry.flip() {
            Some(flip) if matrix.0[1].y < 0 => {
                Motion { matrix: flip.after(&matrix), shift: self.glide(shift) }
            }
            _ => Motion { matrix, shift: self.wrap(shift) },
        }
    }

    /// Below side 3, reducing a matrix would confuse a mirror with the identity, and tiles can tell them apart.
    #[inline]
    fn matrix_modulus(&self) -> Option<i32> {
        self.modulus().filter(|&side| side >= 3)
    }
}

/// The entries stay near zero, so a turn keeps its own matrix.
#[inline(always)]
fn modulo(n: i32, [a, b, c, d]: [i32; 4]) -> Matrix {
    // The entries of a mere turn need no division.
    let reduced = |entry: i32| if entry.abs() > 1 { (entry + n / 2).rem_euclid(n) - n / 2 } else { entry };
    Matrix::flat([reduced(a), reduced(b), reduced(c), reduced(d)])
}
