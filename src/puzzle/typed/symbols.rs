//! Which marks of a placement's grid are the pieces.

use itertools::Itertools;

use super::readings::Readings;
use super::source::Source;
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::puzzle::solution::Figure;
use crate::text;

const GAPS: [&str; 10] = ["", ".", "-", "_", "·", "□", "⬜", "◻", "☐", "▫"];
/// Marks that stand for a piece where they are alone, and for the board under another mark.
const GROUNDS: &str = "x*#o×■█▓▒░◼▪⬛❌✖🟥🟧🟨🟩🟦🟪🟫";
const ON_HOLES: &str = "Xx*#@×■█⬛❌";

pub fn is_gap(word: &str) -> bool {
    GAPS.contains(&word)
}

pub fn marks_hole(word: &str) -> bool {
    word.chars().exactly_one().is_ok_and(|c| ON_HOLES.contains(c))
}

/// Whether a word can stand on a cell of a placement.
pub fn is_mark(word: &str) -> bool {
    let is_symbol = |c: char| c.is_alphabetic() || "01*#".contains(c) || (!c.is_ascii() && !c.is_numeric());
    is_gap(word) || word.chars().exactly_one().is_ok_and(is_symbol)
}

pub fn unknown(source: Source, word: &str) -> Error {
    source.complain(
        word,
        &format!("'{:.20}' is neither a piece (Q) nor an empty cell (.)", text::one_line(word)),
    )
}

/// `words` has a word for each cell of the frame. Those on holes are not looked at.
pub fn placements(source: Source, words: &[&str]) -> Result<Readings> {
    let mut marks: Vec<(Cell, Option<char>)> = Vec::new();
    for cell in source.board.cells() {
        let word = words[cell as usize];
        if !is_mark(word) {
            return Err(unknown(source, word));
        }
        let mark = word.chars().next().filter(|_| !is_gap(word) && word != "0");
        marks.push((cell, mark.map(|mark| mark.to_ascii_lowercase())));
    }
    let candidates = piece_marks(source, &marks);
    let placement = |pieces: &Vec<char>| {
        let occupied = marks.iter().filter(|(_, mark)| mark.is_some_and(|mark| pieces.contains(&mark)));
        source.placement(occupied.map(|&(cell, _)| cell))
    };
    let shown =
        candidates.concat().into_iter().unique().take(8).map(|mark| format!("'{mark}'")).join(" and ");
    let doubt =
        format!("it is not clear which of {shown} are pieces; write pieces as Q and empty cells as dots");
    Ok(Readings::several(
        candidates.iter().map(placement).collect(),
        if candidates.len() > 1 { &doubt } else { "" },
    ))
}

/// Each set of marks that may be the pieces. `marks` has `None` for a cell that is plainly empty.
fn piece_marks(source: Source, marks: &[(Cell, Option<char>)]) -> Vec<Vec<char>> {
    let all = marks.iter().filter_map(|&(_, mark)| mark).unique().collect_vec();
    let is_own = |&mark: &char| {
        let is_letter =
            matches!(source.figure, Figure::Pieces { letter, .. } if letter.eq_ignore_ascii_case(&mark));
        (is_letter && !GROUNDS.contains(mark)) || ('♔'..='♟').contains(&mark) || mark == '👑'
    };
    let own = all.iter().copied().filter(is_own).collect_vec();
    let figures = all.iter().copied().filter(|&mark| !GROUNDS.contains(mark)).collect_vec();
    if all.len() <= 1 {
        return vec![all];
    }
    if marks.iter().all(|(_, mark)| mark.is_some()) {
        // With no gaps, something else must be the board.
        return match (&own[..], &figures[..]) {
            ([_, ..], _) => vec![own],
            (_, [_]) => vec![figures],
            _ => all.iter().take(8).map(|&mark| vec![mark]).chain([all.clone()]).collect(),
        };
    }
    // Pieces may each have a letter, and X or O may be among those.
    let are_all_letters = figures.len() > 1 && all.iter().all(char::is_ascii_alphabetic);
    if figures.len() == all.len() || are_all_letters {
        return vec![all];
    }
    match &figures[..] {
        [] => all.iter().map(|&mark| vec![mark]).chain([all.clone()]).collect(),
        _ if is_chequered(source, marks, &figures) => vec![figures],
        _ => vec![figures, all],
    }
}

/// Whether the cells without these marks are gaps on one colour and other marks on the other.
fn is_chequered(source: Source, marks: &[(Cell, Option<char>)], figures: &[char]) -> bool {
    let rest = marks.iter().filter(|(_, mark)| mark.is_none_or(|mark| !figures.contains(&mark)));
    let phases = rest.map(|&(cell, mark)| {
        let (x, y) = source.board.frame.position(cell);
        ((x + y) % 2 == 0) == mark.is_some()
    });
    phases.into_iter().all_equal()
}
