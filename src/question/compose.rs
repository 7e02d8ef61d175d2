//! The product of toroidal placements.

use super::verify::Verdict;
use crate::base::Result;
use crate::board::Geometry;
use crate::engine::Note;
use crate::input::figure;
use crate::input::notation::piece;
use crate::puzzle::place::compose::{self as torus, Factor};

/// What [`compose`] gives.
#[non_exhaustive]
pub struct Product {
    /// The product, and two pieces that attack each other if it has any.
    pub verdict: Verdict,
    /// How many pieces it has.
    pub number: i64,
    /// Such as "25 queens on the 25x25 torus".
    pub description: String,
    /// How the texts were understood.
    pub notes: Vec<Note>,
}

/// Puts a copy of the inner placement at each piece of the outer one. Each is a name, for messages, and the
/// text of a placement on a square torus. One of the texts may hold several: one for each piece of the other, row by
/// row from the top.
///
/// ```
/// let five = ("five", "Q....\n..Q..\n....Q\n.Q...\n...Q.");
/// let product = boardsat::compose(five, five, "queen")?;
/// assert_eq!((product.description.as_str(), product.verdict.fault), ("25 queens on the 25x25 torus", None));
/// # Ok::<(), boardsat::Error>(())
/// ```
pub fn compose(outer: (&str, &str), inner: (&str, &str), piece: &str) -> Result<Product> {
    let piece = piece::parse(piece, Geometry::TORUS)?;
    let mut notes = Vec::new();
    let mut factor = |(name, text)| -> Result<Factor> {
        let (placements, more) = figure::placements(text, &piece).map_err(|error| error.within(name))?;
        notes.extend(more);
        Ok(Factor { name, placements })
    };
    let outer = factor(outer)?;
    let inner = factor(inner)?;
    let (figure, fault) = torus::compose(&outer, &inner, &piece)?;
    let number = figure.occupied().len() as i64;
    let description = format!("{} on {}", piece.counted(number), figure.board.describe());
    let notes = notes.into_iter().map(Note::Reading).collect();
    Ok(Product { verdict: Verdict::new(figure, fault), number, description, notes })
}
