//! A placement in Forsyth's notation: `1Q2/3Q/Q3/2Q1`, with or without the fields that follow in FEN.

use itertools::Itertools;

use super::army;
use super::readings::Readings;
use super::source::{Source, is_number};
use crate::board::Cell;
use crate::error::{Result, refuse};
use crate::text;

pub fn read(source: Source, body: &str) -> Option<Result<Readings>> {
    // Digits alone may number the kinds of an army.
    let is_grid = source.is_army() && !body.contains(char::is_alphabetic);
    let ranks = ranks(body).filter(|_| source.is_placement() && !is_grid)?;
    Some(pieces(source, &ranks).map(|pieces| Readings::one(source.army(pieces))))
}

/// A grid in one word has `/` too, but it has no counts of empty cells: at most 0 and 1 as marks.
pub fn ranks(body: &str) -> Option<Vec<&str>> {
    let board = body.split_whitespace().next().filter(|_| !body.contains('\n'))?.trim_matches('"');
    let is_plain = board.contains('/') && board.chars().all(|c| c == '/' || c.is_ascii_alphanumeric());
    let counts = board.split(|c: char| !c.is_ascii_digit()).filter(|count| !count.is_empty()).collect_vec();
    let has_counts = !counts.is_empty() && counts.iter().all(|count| !count.starts_with('0'));
    let is_bits = board.chars().all(|c| "01/".contains(c));
    (is_plain && has_counts && !is_bits).then(|| board.split('/').collect())
}

fn pieces(source: Source, ranks: &[&str]) -> Result<Vec<(Cell, u32)>> {
    if ranks.len() != source.rows() {
        refuse!("the FEN has {}, but the board has {}", text::plural(ranks.len(), "rank"), source.rows());
    }
    let (mut cells, mut first_letter) = (Vec::new(), None);
    for (y, &rank) in ranks.iter().enumerate() {
        let (mut x, mut rest) = (0usize, rank);
        while !rest.is_empty() {
            let (entry, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count().max(1));
            if is_number(entry) {
                x = x.saturating_add(entry.parse().unwrap_or(usize::MAX));
            } else if source.is_army() || entry.eq_ignore_ascii_case(first_letter.get_or_insert(entry)) {
                let kind = if source.is_army() { army::kind(source, entry)? } else { 1 };
                if x < source.columns() {
                    cells.push(((y * source.columns() + x) as Cell, kind));
                }
                x = x.saturating_add(1);
            } else {
                return Err(source.complain(
                    entry,
                    "a second kind of piece; a placement has only one, unless it is an --army",
                ));
            }
            rest = after;
        }
        if x != source.columns() {
            let cause =
                format!("this rank has {}, but the board has {}", text::plural(x, "cell"), source.columns());
            return Err(source.complain(rank, &cause));
        }
    }
    Ok(cells)
}
