//! A placement as a list of cells, `d5, a4, c3`, or a tour as its moves, `a1 c2 a3` or `1. Na1-c2`.

use itertools::Itertools;

use super::army;
use super::readings::{Reading, Readings};
use super::source::{Expect, Source, is_number, list_entries};
use crate::board::Cell;
use crate::error::{Result, refuse};
use crate::puzzle::solution::{Figure, LEFT_OUT};

const ARROWS: [char; 5] = ['-', '–', '—', '>', '→'];

pub fn read(source: Source, body: &str) -> Option<Result<Readings>> {
    let names = names(body).filter(|_| source.figure != Figure::Regions)?;
    let cell = |name: &&str| {
        source.board.frame.cell_named(name).map_err(|error| source.complain(name, &error.to_string()))
    };
    let reading = names.iter().map(cell).try_collect().and_then(|cells: Vec<Cell>| match source.figure {
        Figure::Tour { closed, .. } => Ok(tour(source, stops(cells, body, closed)?)),
        _ if source.is_army() => Ok(source.army(cells.into_iter().zip(kinds(source, body)?))),
        _ => Ok(source.placement(cells)),
    });
    Some(reading.map(Readings::one))
}

/// The entries without the numbers of the moves.
fn entries(body: &str) -> impl Iterator<Item = &str> {
    let entries = list_entries(body, |c| ARROWS.contains(&c)).map(|entry| match entry.split_once('.') {
        Some((number, name)) if is_number(number) => name,
        _ => entry,
    });
    entries.filter(|entry| !entry.is_empty())
}

/// The names without the letters of the pieces, if there is nothing else.
pub fn names(body: &str) -> Option<Vec<&str>> {
    entries(body).map(name).collect::<Option<Vec<_>>>().filter(|names| !names.is_empty())
}

/// The kind of each piece in a list such as `Ka1, Rb2`.
fn kinds(source: Source, body: &str) -> Result<Vec<u32>> {
    let kind = |entry: &str| match name(entry).and_then(|name| entry.strip_suffix(name)).unwrap_or_default() {
        "" if source.blank.army.len() == 1 => Ok(1),
        "" => Err(source.complain(entry, "in an army, each cell needs the letter of its piece, as in Ka1")),
        letter => army::kind(source, letter),
    };
    entries(body).map(kind).collect()
}

fn name(entry: &str) -> Option<&str> {
    let is_piece = |c: char| c.is_ascii_uppercase() || ('♔'..='♟').contains(&c);
    let bare = entry.strip_prefix(is_piece).filter(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
    let name = bare.unwrap_or(entry);
    let row = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    (row.len() < name.len() && is_number(row) && !row.starts_with('0')).then_some(name)
}

/// Moves such as `a1-c2, c2-a3` name each stop twice, and a closed tour may end with its start.
fn stops(mut cells: Vec<Cell>, body: &str, closed: bool) -> Result<Vec<Cell>> {
    let is_move = |entry: &&str| entry.split(ARROWS).filter(|end| !end.is_empty()).count() == 2;
    let moves = list_entries(body, |_| false).filter(is_move).count();
    if body.contains(ARROWS) {
        cells.dedup();
    }
    if closed && cells.len() > 1 && cells.first() == cells.last() {
        cells.pop();
    }
    if moves > 1 && cells.len() > moves + 1 && !cells.iter().all_unique() {
        refuse!("these moves do not follow one another; list them in the order of the tour");
    }
    Ok(cells)
}

fn tour(source: Source, stops: Vec<Cell>) -> Reading {
    let mut solution = source.blank.clone().bare();
    for (number, cell) in (1..).zip(stops) {
        if !source.board.has(cell) {
            return Err(source.fault(cell, "is not on the board"));
        }
        if solution.label(cell) != LEFT_OUT {
            return Err(source.fault(cell, "is visited twice"));
        }
        solution.labels[cell as usize] = number;
    }
    let missed = solution.left_out().next().filter(|_| source.expect == Expect::Whole);
    missed.map_or(Ok(solution), |cell| Err(source.fault(cell, "is not visited")))
}
