//! Hexagonal cells. They are squares, sheared: each row lies half a cell to the left of the one above, so that a cell
//! also touches the next one down and to the right.
//!
//! The turns are named as they look in that picture. A mirror with a number has its axis at so many degrees.

use super::grid::Grid;
use super::offset::Offset;
use super::turn::Turn;

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "none", "rot180", "mirror-lr", "mirror-ud", "rot120", "mirror-lr+mirror-ud", "rot60", "rot120+mirror-lr",
    "rot120+mirror-ud", "all",
];

#[rustfmt::skip]
pub static HEXAGONS: Grid = Grid {
    cells: "hexagons",
    sides: &[
        Offset::flat(1, 0), Offset::flat(1, 1), Offset::flat(0, 1),
        Offset::flat(-1, 0), Offset::flat(-1, -1), Offset::flat(0, -1),
    ],
    diagonals: &[Offset::flat(2, 1)],
    corners: &[(2, -2), (4, 2), (2, 4), (-2, 2), (-4, -2), (-2, -4)],
    pitch: 6,
    turns: &[
        Turn::IDENTITY,
        Turn::flat("rot60", [1, -1, 1, 0]),
        Turn::flat("rot120", [0, -1, 1, -1]),
        Turn::ROT180,
        Turn::flat("rot240", [-1, 1, -1, 0]),
        Turn::flat("rot300", [0, 1, -1, 1]),
        Turn::flat("mirror-lr", [-1, 1, 0, 1]),
        Turn::flat("mirror-ud", [1, -1, 0, -1]),
        Turn::flat("diagonal", [0, -1, -1, 0]),
        Turn::flat("antidiagonal", [0, 1, 1, 0]),
        Turn::flat("mirror60", [-1, 0, -1, 1]),
        Turn::flat("mirror150", [1, 0, 1, -1]),
    ],
    tile_turns: 12,
    types: TYPES,
    examples: TYPES,
    most_cells_of_shapes: 9,
};
