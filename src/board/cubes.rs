//! Cubes, which make boxes. Layer 1 is at the front.
//!
//! The square's turns act on every layer alike. With `-lr` or `-ud`, the same turn is about the axis from left to right,
//! or from top to bottom. A corner names the long diagonal that starts there in layer 1. `-inverted` is followed by
//! the inversion in the centre.

use super::grid::Grid;
use super::offset::Offset;
use super::turn::Turn;

#[rustfmt::skip]
pub static CUBES: Grid = Grid {
    cells: "cubes",
    sides: &[
        Offset::new(1, 0, 0), Offset::new(0, 1, 0), Offset::new(0, 0, 1),
        Offset::new(-1, 0, 0), Offset::new(0, -1, 0), Offset::new(0, 0, -1),
    ],
    diagonals: &[Offset::new(1, 1, 0), Offset::new(1, 1, 1)],
    corners: &[],
    pitch: 2,
    turns: TURNS,
    tile_turns: 24,
    types: TYPES,
    examples: TYPES,
    most_cells_of_shapes: 8,
};

const TURNS: &[Turn] = &[
    Turn::new("identity", [[1, 0, 0], [0, 1, 0], [0, 0, 1]]),
    Turn::new("rot90", [[0, -1, 0], [1, 0, 0], [0, 0, 1]]),
    Turn::new("rot180", [[-1, 0, 0], [0, -1, 0], [0, 0, 1]]),
    Turn::new("rot270", [[0, 1, 0], [-1, 0, 0], [0, 0, 1]]),
    Turn::new("rot90-lr", [[1, 0, 0], [0, 0, -1], [0, 1, 0]]),
    Turn::new("rot180-lr", [[1, 0, 0], [0, -1, 0], [0, 0, -1]]),
    Turn::new("rot270-lr", [[1, 0, 0], [0, 0, 1], [0, -1, 0]]),
    Turn::new("rot90-ud", [[0, 0, 1], [0, 1, 0], [-1, 0, 0]]),
    Turn::new("rot180-ud", [[-1, 0, 0], [0, 1, 0], [0, 0, -1]]),
    Turn::new("rot270-ud", [[0, 0, -1], [0, 1, 0], [1, 0, 0]]),
    Turn::new("rot120-nw", [[0, 0, 1], [1, 0, 0], [0, 1, 0]]),
    Turn::new("rot240-nw", [[0, 1, 0], [0, 0, 1], [1, 0, 0]]),
    Turn::new("rot120-ne", [[0, -1, 0], [0, 0, 1], [-1, 0, 0]]),
    Turn::new("rot240-ne", [[0, 0, -1], [-1, 0, 0], [0, 1, 0]]),
    Turn::new("rot120-se", [[0, 0, -1], [1, 0, 0], [0, -1, 0]]),
    Turn::new("rot240-se", [[0, 1, 0], [0, 0, -1], [-1, 0, 0]]),
    Turn::new("rot120-sw", [[0, -1, 0], [0, 0, -1], [1, 0, 0]]),
    Turn::new("rot240-sw", [[0, 0, 1], [-1, 0, 0], [0, -1, 0]]),
    Turn::new("rot180-diagonal", [[0, -1, 0], [-1, 0, 0], [0, 0, -1]]),
    Turn::new("rot180-antidiagonal", [[0, 1, 0], [1, 0, 0], [0, 0, -1]]),
    Turn::new("rot180-diagonal-lr", [[-1, 0, 0], [0, 0, -1], [0, -1, 0]]),
    Turn::new("rot180-antidiagonal-lr", [[-1, 0, 0], [0, 0, 1], [0, 1, 0]]),
    Turn::new("rot180-diagonal-ud", [[0, 0, -1], [0, -1, 0], [-1, 0, 0]]),
    Turn::new("rot180-antidiagonal-ud", [[0, 0, 1], [0, -1, 0], [1, 0, 0]]),
    Turn::new("mirror-lr", [[-1, 0, 0], [0, 1, 0], [0, 0, 1]]),
    Turn::new("mirror-ud", [[1, 0, 0], [0, -1, 0], [0, 0, 1]]),
    Turn::new("mirror-fb", [[1, 0, 0], [0, 1, 0], [0, 0, -1]]),
    Turn::new("diagonal", [[0, -1, 0], [-1, 0, 0], [0, 0, 1]]),
    Turn::new("antidiagonal", [[0, 1, 0], [1, 0, 0], [0, 0, 1]]),
    Turn::new("diagonal-lr", [[1, 0, 0], [0, 0, -1], [0, -1, 0]]),
    Turn::new("antidiagonal-lr", [[1, 0, 0], [0, 0, 1], [0, 1, 0]]),
    Turn::new("diagonal-ud", [[0, 0, -1], [0, 1, 0], [-1, 0, 0]]),
    Turn::new("antidiagonal-ud", [[0, 0, 1], [0, 1, 0], [1, 0, 0]]),
    Turn::new("inversion", [[-1, 0, 0], [0, -1, 0], [0, 0, -1]]),
    Turn::new("rot90-inverted", [[0, 1, 0], [-1, 0, 0], [0, 0, -1]]),
    Turn::new("rot270-inverted", [[0, -1, 0], [1, 0, 0], [0, 0, -1]]),
    Turn::new("rot90-lr-inverted", [[-1, 0, 0], [0, 0, 1], [0, -1, 0]]),
    Turn::new("rot270-lr-inverted", [[-1, 0, 0], [0, 0, -1], [0, 1, 0]]),
    Turn::new("rot90-ud-inverted", [[0, 0, -1], [0, -1, 0], [1, 0, 0]]),
    Turn::new("rot270-ud-inverted", [[0, 0, 1], [0, -1, 0], [-1, 0, 0]]),
    Turn::new("rot120-nw-inverted", [[0, 0, -1], [-1, 0, 0], [0, -1, 0]]),
    Turn::new("rot240-nw-inverted", [[0, -1, 0], [0, 0, -1], [-1, 0, 0]]),
    Turn::new("rot120-ne-inverted", [[0, 1, 0], [0, 0, -1], [1, 0, 0]]),
    Turn::new("rot240-ne-inverted", [[0, 0, 1], [1, 0, 0], [0, -1, 0]]),
    Turn::new("rot120-se-inverted", [[0, 0, 1], [-1, 0, 0], [0, 1, 0]]),
    Turn::new("rot240-se-inverted", [[0, -1, 0], [0, 0, 1], [1, 0, 0]]),
    Turn::new("rot120-sw-inverted", [[0, 1, 0], [0, 0, 1], [-1, 0, 0]]),
    Turn::new("rot240-sw-inverted", [[0, 0, -1], [1, 0, 0], [0, 1, 0]]),
];

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "none", "rot180", "diagonal", "mirror-lr", "inversion", "rot180-diagonal", "rot120-nw", "rot90",
    "rot90-inverted", "rot180+diagonal", "rot180+rot180-lr", "rot180+mirror-lr", "rot180+mirror-fb",
    "mirror-fb+diagonal", "diagonal+inversion", "rot180+rot180-diagonal", "rot120-nw-inverted",
    "rot120-ne+diagonal", "rot120-nw+rot180-diagonal", "rot90+diagonal", "rot90+rot180-lr",
    "rot90+mirror-fb", "rot180+diagonal-lr", "mirror-lr+rot90-inverted", "rot180+mirror-fb+diagonal",
    "rot180+rot180-lr+mirror-lr", "rot180+rot120-nw", "rot180-diagonal+diagonal-lr",
    "rot90+rot180-lr+diagonal", "rot90+rot90-lr", "rot120-nw+diagonal", "rot120-nw+mirror-lr", "all",
];
