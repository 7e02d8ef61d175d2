//! Square cells.

use super::grid::Grid;
use super::offset::Offset;
use super::turn::Turn;

#[rustfmt::skip]
pub static SQUARES: Grid = Grid {
    cells: "squares",
    sides: &[Offset::flat(1, 0), Offset::flat(0, 1), Offset::flat(-1, 0), Offset::flat(0, -1)],
    diagonals: &[Offset::flat(1, 1)],
    corners: &[(1, -1), (1, 1), (-1, 1), (-1, -1)],
    pitch: 2,
    turns: &[
        Turn::IDENTITY,
        Turn::ROT90,
        Turn::ROT180,
        Turn::flat("rot270", [0, 1, -1, 0]),
        Turn::flat("mirror-lr", [-1, 0, 0, 1]),
        Turn::flat("mirror-ud", [1, 0, 0, -1]),
        Turn::flat("diagonal", [0, -1, -1, 0]),
        Turn::flat("antidiagonal", [0, 1, 1, 0]),
    ],
    tile_turns: 8,
    types: &["none", "rot180", "rot90", "mirror", "diagonal", "mirrors", "diagonals", "all"],
    examples: &[
        "none", "rot180", "rot90", "mirror-lr", "diagonal", "mirror-lr+mirror-ud", "diagonal+antidiagonal", "all",
    ],
    most_cells_of_shapes: 10,
};
