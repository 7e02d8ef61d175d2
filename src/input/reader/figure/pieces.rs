//! Which marks of a placement are the pieces, and of which kind.

use itertools::{Itertools, repeat_n};

use super::target::{Readings, Target};
use crate::base::text;
use crate::board::Cell;
use crate::input::reader::field;
use crate::input::reader::line::regex;
use crate::input::reader::refusal::{Read, refuse_at};
use crate::input::reader::table::{Form, Row, Table};
use crate::puzzle::Figure;

/// Marks that stand for a piece where they are alone, and for the board under another mark.
const GROUNDS: &str = "x*#o×■█▓▒░◼▪⬛❌✖🟥🟧🟨🟩🟦🟪🟫";

/// Fields on holes are not looked at.
pub fn read(target: Target, fields: &[&str]) -> Read<Readings> {
    let is_mark = |&c: &char| c.is_alphabetic() || "1*#@".contains(c) || !c.is_ascii() && !c.is_numeric();
    let mut figure = target.blank.clone();
    let mut marks: Vec<(Cell, Option<char>)> = Vec::new();
    for (cell, field) in target.board.cells().map(|cell| (cell, fields[cell as usize])) {
        match field::mark(field).filter(is_mark) {
            _ if target.is_blank(field) || field::number(field) == Some(0) => marks.push((cell, None)),
            _ if target.is_army => figure.labels[cell as usize] = kind(target, field)?,
            Some(mark) => marks.push((cell, Some(mark.to_ascii_lowercase()))),
            None => refuse_at!(field, "this is neither a piece (Q) nor an empty cell (.)"),
        }
    }
    let placement = |pieces: &Vec<char>| {
        let mut figure = figure.clone();
        for (cell, _) in marks.iter().filter(|(_, mark)| mark.is_some_and(|mark| pieces.contains(&mark))) {
            figure.labels[*cell as usize] = 1;
        }
        Readings::one(Ok(figure))
    };
    let candidates = piece_marks(target, &marks);
    let shown = candidates.concat().into_iter().unique().take(8).join("' and '");
    let doubt = format!("it is not clear which of '{shown}' are pieces; write Q for those, and dots");
    Ok(candidates.iter().map(placement).reduce(|all, one| all.or(one, &doubt)).expect("there is a candidate"))
}

/// Each set of marks that may be the pieces. `marks` has `None` for a cell that is plainly empty.
fn piece_marks(target: Target, marks: &[(Cell, Option<char>)]) -> Vec<Vec<char>> {
    let all = marks.iter().filter_map(|&(_, mark)| mark).unique().collect_vec();
    let Figure::Pieces { letter, .. } = target.blank.figure else { unreachable!("it is a placement") };
    let letter = letter.to_ascii_lowercase();
    let is_own = |&mark: &char| mark == letter && !GROUNDS.contains(mark) || matches!(mark, '♔'..='♟' | '👑');
    let own = all.iter().copied().filter(is_own).collect_vec();
    let figures = all.iter().copied().filter(|&mark| !GROUNDS.contains(mark)).collect_vec();
    let each_and_all = || all.iter().take(8).map(|&mark| vec![mark]).chain([all.clone()]).collect();
    // With no gaps, something else must be the board.
    let has_gaps = marks.iter().any(|(_, mark)| mark.is_none());
    // Pieces may each have a letter, and X or O may be among those.
    let are_all_letters = figures.len() > 1 && all.iter().all(char::is_ascii_alphabetic);
    // The other marks may be the squares of one colour, and the gaps those of the other.
    let rest = marks.iter().filter(|(_, mark)| mark.is_none_or(|mark| !figures.contains(&mark)));
    let mut colours = rest.map(|&(cell, mark)| target.board.frame.is_dark(cell) == mark.is_some());
    let is_chequered = colours.all_equal();
    match figures.len() {
        _ if all.len() <= 1 => vec![all],
        _ if !has_gaps && !own.is_empty() => vec![own],
        1 if !has_gaps => vec![figures],
        count if count == 0 || !has_gaps => each_and_all(),
        count if count == all.len() || are_all_letters => vec![all],
        _ if is_chequered => vec![figures],
        _ => vec![figures, all],
    }
}

/// The kind from 1, by its letter in either case, its symbol in either colour, its name or its number.
pub fn kind(target: Target, field: &str) -> Read<u32> {
    let army = &target.blank.army;
    let is_name = army.iter().any(|badge| badge.name == field);
    let black = |mark| ('♔'..='♘').zip('♚'..='♞').find(|pair| pair.0 == mark).map(|pair| pair.1);
    let mark = if is_name { None } else { field::mark(field) };
    let letter = mark.map(|mark| black(mark).unwrap_or(mark.to_ascii_uppercase()));
    // Two sides differ only in their case and their colour.
    let letter = if target.blank.has_sides { mark } else { letter };
    // They may also be W and B, unless that is the piece's own letter.
    let has_initials = target.blank.has_sides && !"WB".contains(army[0].letter);
    for (kind, badge) in (1..).zip(army) {
        let is_shown = letter.is_some_and(|letter| [badge.letter, badge.symbol].contains(&letter));
        let is_initial =
            has_initials && mark.is_some_and(|mark| badge.name.starts_with(mark.to_ascii_lowercase()));
        if is_shown || is_initial || field == badge.name || field::number(field) == Some(kind.into()) {
            return Ok(kind);
        }
    }
    let letters = army.iter().map(|badge| format!("{} ({})", badge.letter, badge.name)).join(", ");
    refuse_at!(field, "'{:.20}' is no piece of the army: {letters}", text::one_line(field))
}

/// `1Q2/3Q/Q3/2Q1`, perhaps with FEN's other fields. A grid in one word has `/` too, but no counts of empty cells.
pub fn fen<'a>(target: Target, text: &'a str) -> Read<Option<Table<'a>>> {
    let board = text.split_whitespace().next().unwrap_or_default().trim_matches('"');
    let is_grid = board.chars().all(|c| "01/".contains(c) || target.is_army && c.is_ascii_digit());
    let is_plain = board.contains('/') && !regex!(r"[^\w/]|_|(^|\D)0|^\D*$").is_match(board);
    if !target.is_placement || text.contains('\n') || !is_plain || is_grid {
        return Ok(None);
    }
    let mut letters = board.matches(char::is_alphabetic).unique_by(|letter| letter.to_ascii_lowercase());
    if !target.is_army
        && let Some(other) = letters.nth(1)
    {
        refuse_at!(other, "a second kind of piece; a placement has only one, unless it is an --army");
    }
    let row = |rank: &'a str| {
        let parts = regex!(r"\d+|.").find_iter(rank).map(|part| part.as_str());
        let fields = parts.flat_map(|part| part.parse().map_or(repeat_n(part, 1), |gap| repeat_n("", gap)));
        match fields.take(2 * target.columns).collect_vec() {
            fields if fields.len() == target.columns => Ok(Row { line: rank, fields, form: Form::Counted }),
            fields => refuse_at!(rank, "this rank has {} cells, not {}", fields.len(), target.columns),
        }
    };
    board.split('/').take(target.rows + 1).map(row).collect::<Read<_>>().map(Some)
}
