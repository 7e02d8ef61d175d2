//! How the edges of a frame are joined. Nothing outside this room asks which geometry it has: it asks what it needs.

use num_integer::Integer;

/// What lies beyond two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Join {
    Open,
    Straight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// Of the left and right edges, and of the top and bottom ones.
    across: Join,
    down: Join,
}

impl Geometry {
    pub const PLANE: Geometry = Geometry { across: Join::Open, down: Join::Open };
    pub const CYLINDER: Geometry = Geometry { across: Join::Straight, down: Join::Open };
    pub const TORUS: Geometry = Geometry { across: Join::Straight, down: Join::Straight };

    /// Those that a switch asks for, which is named as their noun.
    pub const JOINED: [Geometry; 2] = [Geometry::TORUS, Geometry::CYLINDER];

    /// For a board of it, in a sentence.
    pub fn noun(self) -> &'static str {
        match (self.across, self.down) {
            (Join::Open, _) => "board",
            (Join::Straight, Join::Open) => "cylinder",
            (Join::Straight, Join::Straight) => "torus",
        }
    }

    /// Whether the left and right edges are joined in any way, and whether the top and bottom ones are. That is all
    /// that an outline needs to know.
    pub fn joined_edges(self) -> [bool; 2] {
        [self.across != Join::Open, self.down != Join::Open]
    }

    /// Whether a motion may swap the two axes.
    pub(super) fn has_like_axes(self) -> bool {
        self.across == self.down
    }

    /// A position, reduced along the joined axes of a frame with so many columns and rows.
    #[inline(always)]
    pub(super) fn wrap(self, (x, y): (i32, i32), (cols, rows): (i32, i32)) -> (i32, i32) {
        (self.across.wrap(x, cols), self.down.wrap(y, rows))
    }

    /// How many shifts there are along each axis, with the one that moves nothing.
    pub(super) fn periods(self, (cols, rows): (i32, i32)) -> (i32, i32) {
        (self.across.period(cols).unwrap_or(1), self.down.period(rows).unwrap_or(1))
    }

    /// Diagonals whose numbers differ by this are one line, if any are.
    pub(super) fn diagonal_period(self, (cols, rows): (i32, i32)) -> Option<i32> {
        self.across.period(cols).into_iter().chain(self.down.period(rows)).reduce(|a, b| a.gcd(&b))
    }

    /// The most cells that a ray can visit.
    pub(super) fn longest_ray(self, (cols, rows): (i32, i32)) -> i32 {
        match (self.across, self.down) {
            (Join::Straight, Join::Straight) => rows.lcm(&cols),
            (Join::Open, _) | (_, Join::Open) => rows.max(cols),
        }
    }
}

impl Join {
    fn period(self, side: i32) -> Option<i32> {
        match self {
            Join::Open => None,
            Join::Straight => Some(side),
        }
    }

    #[inline(always)]
    fn wrap(self, value: i32, side: i32) -> i32 {
        self.period(side).map_or(value, |period| reduced(value, period))
    }
}

/// The remainder. Most values are within one period of it, and need no division.
#[inline]
fn reduced(value: i32, period: i32) -> i32 {
    let near = value + if value < 0 { period } else { 0 } - if value >= period { period } else { 0 };
    if (0..period).contains(&near) { near } else { value.rem_euclid(period) }
}
