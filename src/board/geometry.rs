//! The cells of a frame, and how its edges are joined. Nothing outside this room asks which geometry it has: it asks
//! what it needs.
//!
//! A wrapped board is a plane that repeats. Where a join is twisted it repeats only after two rounds, so that positions
//! lie on two *sheets*, of which the second is the first upside down. A step is the same step on both.

use super::grid::Grid;
use super::offset::Offset;
use super::squares::SQUARES;
use super::turn::Matrix;
use crate::base::{Result, refuse};

/// What lies beyond two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Join {
    Open,
    Straight,
    /// The top row goes on as the bottom one.
    Twisted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    /// Of the left and right edges, and of the top and bottom ones.
    across: Join,
    down: Join,
}

impl Surface {
    pub const PLANE: Surface = Surface { across: Join::Open, down: Join::Open };
    pub const CYLINDER: Surface = Surface { across: Join::Straight, down: Join::Open };
    pub const TORUS: Surface = Surface { across: Join::Straight, down: Join::Straight };
    pub const MOBIUS: Surface = Surface { across: Join::Twisted, down: Join::Open };
    pub const KLEIN: Surface = Surface { across: Join::Twisted, down: Join::Straight };

    /// Those that a switch asks for.
    pub const JOINED: [Surface; 4] = [Surface::TORUS, Surface::CYLINDER, Surface::MOBIUS, Surface::KLEIN];

    /// The name of its switch.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    fn names(self) -> (&'static str, &'static str) {
        match (self.across, self.down) {
            (Join::Open, _) => ("plane", "board"),
            (Join::Straight, Join::Open) => ("cylinder", "cylinder"),
            (Join::Straight, _) => ("torus", "torus"),
            (Join::Twisted, Join::Open) => ("mobius", "Mobius strip"),
            (Join::Twisted, _) => ("klein", "Klein bottle"),
        }
    }

    /// Whether the left and right edges are joined in any way, the top and bottom ones, and the front and the back of
    /// a box. That is all that an outline needs to know.
    pub fn joined_edges(self) -> [bool; 3] {
        [self.across, self.down, self.down].map(|join| join != Join::Open)
    }

    /// The axes along which a margin with no cells still counts, since the joins go by the whole frame.
    pub fn keeps_margins(self) -> [bool; 3] {
        let [across, down, back] = self.joined_edges();
        [across, down || self.across == Join::Twisted, back]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub grid: &'static Grid,
    pub surface: Surface,
}

impl Geometry {
    pub const PLANE: Geometry = Geometry { grid: &SQUARES, surface: Surface::PLANE };
    pub const TORUS: Geometry = Geometry { grid: &SQUARES, surface: Surface::TORUS };

    /// What a twisted join does to a step.
    const FLIP: Matrix = Matrix::flat([1, 0, 0, -1]);

    pub fn new(grid: &'static Grid, surface: Surface) -> Result<Geometry> {
        let geometry = Geometry { grid, surface };
        if geometry.is_twisted() && !grid.is_chessboard() {
            refuse!("--{} cannot go with a board of {}; it is for squares", surface.key(), grid.cells);
        }
        Ok(geometry)
    }

    /// For a board of it, in a sentence.
    pub fn noun(self) -> String {
        let surface = self.surface.names().1;
        match self.grid {
            grid if grid.is_chessboard() => surface.into(),
            grid if !grid.is_flat() && !self.is_wrapped() => "box".into(),
            grid => format!("{surface} of {}", grid.cells),
        }
    }

    pub fn is_wrapped(self) -> bool {
        self.surface != Surface::PLANE
    }

    /// Whether it is flat and has no joins.
    pub fn is_plane(self) -> bool {
        self.grid.is_flat() && !self.is_wrapped()
    }

    #[inline]
    pub(super) fn is_twisted(self) -> bool {
        self.surface.across == Join::Twisted
    }

    /// How a figure may come back from a journey round the board, if not as it left.
    pub fn flip(self) -> Option<Matrix> {
        self.is_twisted().then_some(Geometry::FLIP)
    }

    /// Of a step and its opposite, the one that counts as ahead: down, or else right. A twist would turn that round,
    /// so there it is right, or else down.
    pub fn forward(self, step: Offset) -> Offset {
        let order = if self.is_twisted() { (step.x, step.y, 0) } else { step.reading_order() };
        if order < (0, 0, 0) { -step } else { step }
    }

    /// After how many cells the plane repeats along each axis of a frame with these sides, or 0 where it does not.
    #[inline(always)]
    pub(super) fn periods(self, sides: Offset) -> Offset {
        let Surface { across, down } = self.surface;
        let back = if self.grid.is_flat() { Join::Open } else { down };
        Offset::new(across.period(sides.x), down.period(sides.y), back.period(sides.z))
    }
}

impl Join {
    #[inline(always)]
    fn period(self, side: i32) -> i32 {
        match self {
            Join::Open => 0,
            Join::Straight => side,
            Join::Twisted => 2 * side,
        }
    }
}
