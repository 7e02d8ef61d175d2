//! Mixed pieces, such as `king:2,rook:1`.

use itertools::Itertools;

use super::piece;
use crate::base::{Result, input, limits, refuse};
use crate::board::Geometry;
use crate::puzzle::piece::Piece;

const CHESSMEN: [&str; 5] = ["king", "queen", "rook", "bishop", "knight"];

/// The kinds in the order of their first mention, each with a letter of its own, and how many there are of each.
/// `words` is the list as it falls apart at every comma.
pub fn parse(words: &[String], geometry: Geometry) -> Result<(Vec<Piece>, Vec<u32>)> {
    let (mut pieces, mut numbers): (Vec<Piece>, Vec<u32>) = Default::default();
    for entry in entries(words) {
        let parts =
            entry.rsplit_once(':').and_then(|(name, number)| Some((name, number.trim().parse().ok()?)));
        let Some((name, number)) = parts else {
            refuse!("--army '{entry:.60}' does not end in its number; write king:2,rook:1 or leaper:1,3:2");
        };
        let piece = piece::parse(name, geometry)?;
        match pieces.iter().position(|earlier| earlier.rides == piece.rides) {
            Some(kind) => {
                let sum = numbers[kind].checked_add(number);
                numbers[kind] = sum.ok_or_else(|| input!("--army has too many {}", piece.plural()))?;
            }
            None => {
                pieces.push(piece);
                numbers.push(number);
                limits::KINDS.check(pieces.len())?;
            }
        }
    }
    give_letters(&mut pieces);
    Ok((pieces, numbers))
}

/// The commas of `leaper:1,3` part no entries.
fn entries(words: &[String]) -> Vec<String> {
    let is_half_a_leap = |entry: &str| {
        let last = entry.rsplit('+').next().unwrap_or(entry).to_lowercase();
        (last.starts_with("leaper") || last.starts_with("rider")) && last.matches(':').count() < 2
    };
    let mut entries: Vec<String> = Vec::new();
    for word in words {
        match entries.last_mut().filter(|entry| is_half_a_leap(entry)) {
            Some(entry) => *entry += &format!(",{word}"),
            None => entries.push(word.clone()),
        }
    }
    entries
}

/// The chessmen keep their letters and symbols. Any other piece is shown by a letter that none of them has.
fn give_letters(pieces: &mut [Piece]) {
    let mut taken = "KQRBN".chars().collect_vec();
    for piece in pieces.iter_mut().filter(|piece| !CHESSMEN.contains(&piece.name.as_str())) {
        let wishes = piece.name.to_ascii_uppercase();
        let mut letters = wishes.chars().filter(char::is_ascii_alphabetic).chain('A'..='Z');
        let letter = letters.find(|letter| !taken.contains(letter)).expect("the kinds are limited");
        (piece.letter, piece.symbol) = (letter, letter);
        taken.push(letter);
    }
}
