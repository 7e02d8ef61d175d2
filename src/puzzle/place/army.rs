//! Mixed pieces in words.

use itertools::Itertools;

use crate::puzzle::piece::Piece;

/// Such as "2 kings and 1 camel (C)".
pub fn describe(pieces: &[Piece], numbers: &[u32]) -> String {
    let troop = |(piece, &number): (&Piece, &u32)| match piece.counted(number.into()) {
        counted if piece.letter == piece.symbol => format!("{counted} ({})", piece.letter),
        counted => counted,
    };
    let mut troops = pieces.iter().zip(numbers).map(troop).collect_vec();
    let last = troops.pop().unwrap_or_default();
    if troops.is_empty() { last } else { format!("{} and {last}", troops.join(", ")) }
}
