//! Which kind of an army's pieces a mark stands for.

use itertools::Itertools;

use super::readings::Readings;
use super::source::Source;
use super::symbols::is_gap;
use crate::error::Result;
use crate::text;

/// From the white king to the white knight, and the same for black.
const WHITE: &str = "♔♕♖♗♘";
const BLACK: &str = "♚♛♜♝♞";

/// The kind from 1, by its letter in either case, its symbol in either colour, or its number.
pub fn kind(source: Source, mark: &str) -> Result<u32> {
    let army = &source.blank.army;
    let letter = mark.chars().exactly_one().ok().map(|mark| {
        let black = WHITE.chars().zip(BLACK.chars()).find(|pair| pair.0 == mark);
        black.map_or(mark.to_ascii_uppercase(), |pair| pair.1)
    });
    for (kind, badge) in (1..).zip(army) {
        let is_shown = letter.is_some_and(|letter| [badge.letter, badge.symbol].contains(&letter));
        if is_shown || mark.parse() == Ok(kind) {
            return Ok(kind);
        }
    }
    let letters = army.iter().map(|badge| format!("{} ({})", badge.letter, badge.name)).join(", ");
    Err(source.complain(mark, &format!("'{:.20}' is no piece of the army: {letters}", text::one_line(mark))))
}

/// The letter of the piece with this name, or else a word that is no mark.
pub fn spelt(source: Source, name: &str) -> String {
    let badge = source.blank.army.iter().find(|badge| badge.name == name);
    badge.map_or_else(|| format!("the {name}"), |badge| badge.letter.to_string())
}

/// `words` has a word for each cell of the frame. Those on holes are not looked at.
pub fn placement(source: Source, words: &[&str]) -> Result<Readings> {
    let mut pieces = Vec::new();
    for cell in source.board.cells() {
        let word = words[cell as usize];
        if !is_gap(word) && word != "0" {
            pieces.push((cell, kind(source, word)?));
        }
    }
    Ok(Readings::one(source.army(pieces)))
}
