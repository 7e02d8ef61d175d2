//! The exact types of symmetry, by rotations and reflections about the centre.

use crate::board::Turn;
use crate::verb::TYPES;

/// The type of a solution, as an index, given which turns leave it unchanged.
pub fn type_of(has: impl Fn(Turn) -> bool) -> usize {
    let number = |turns: [Turn; 2]| turns.into_iter().filter(|&turn| has(turn)).count();
    let name = match (number([Turn::MirrorLr, Turn::MirrorUd]), number([Turn::Diagonal, Turn::Antidiagonal]))
    {
        (0, 0) if has(Turn::Rot90) => "rot90",
        (0, 0) if has(Turn::Rot180) => "rot180",
        (0, 0) => "none",
        (1, 0) => "mirror",
        (_, 0) => "mirrors",
        (0, 1) => "diagonal",
        (0, _) => "diagonals",
        _ => "all",
    };
    TYPES.iter().position(|&known| known == name).expect("each of those is a type")
}
