//! The product of two toroidal placements.

use crate::error::Result;
use crate::puzzle::Solution;
use crate::puzzle::piece::Piece;
use crate::puzzle::place::compose as torus;
use crate::run::Note;

/// What [`compose`] gives.
#[non_exhaustive]
pub struct Product {
    /// It has been checked.
    pub solution: Solution,
    /// How many pieces it has.
    pub number: i64,
    /// Such as "25 queens on the 25x25 torus".
    pub description: String,
    /// How the texts were understood.
    pub notes: Vec<Note>,
}

/// Puts a copy of the inner placement at each piece of the outer one. Each is a name, for messages, and the
/// text of a placement on a square torus.
///
/// ```
/// let five = ("five", "Q....\n..Q..\n....Q\n.Q...\n...Q.");
/// assert_eq!(boardsat::compose(five, five, "queen")?.description, "25 queens on the 25x25 torus");
/// # Ok::<(), boardsat::Error>(())
/// ```
pub fn compose(outer: (&str, &str), inner: (&str, &str), piece: &str) -> Result<Product> {
    let (piece, mut notes) = (Piece::parse(piece)?, Vec::new());
    let mut read = |(name, text)| torus::read(text, &piece, &mut notes).map_err(|error| error.within(name));
    let solution = torus::compose(&read(outer)?, &read(inner)?, &piece)?;
    let number = solution.occupied().len() as i64;
    let description = format!("{} on {}", piece.counted(number), solution.board.describe());
    Ok(Product { solution, number, description, notes: notes.into_iter().map(Note::Reading).collect() })
}
