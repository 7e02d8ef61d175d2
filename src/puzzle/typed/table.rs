//! Laying rows of words on the board.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::army;
use super::readings::{Reading, Readings};
use super::source::{Expect, Source};
use super::symbols::{self, is_gap, marks_hole};
use crate::board::{Cell, SIDES};
use crate::error::Result;
use crate::puzzle::solution::{Figure, LEFT_OUT, Solution};
use crate::text;

const SHORT_ROWS: &str = "a short row may lack its holes or its last cells; write every cell and hole";

/// The cells that the board has in a row.
pub fn cells_in_row(source: Source, y: usize) -> Vec<Cell> {
    let all = (0..source.columns()).map(|x| (y * source.columns() + x) as Cell);
    all.filter(|&cell| source.board.has(cell)).collect()
}

/// `tiles` may name the tile that each number stands for.
pub fn read(source: Source, rows: &[Vec<&str>], tiles: &[String]) -> Result<Readings> {
    source.check_rows(rows.len())?;
    if let Some(word) = rows.iter().flatten().find(|word| word.contains(text::ILLEGIBLE)) {
        return Err(source.complain(word, text::SAVE_AS_UTF8));
    }
    let mut surplus = rows.iter().flat_map(|row| row.iter().skip(source.columns()));
    if let Some(word) = surplus.find(|word| !word.is_empty()) {
        return Err(source
            .complain(word, &format!("the board has only {}", text::plural(source.columns(), "column"))));
    }
    // Holes may have been left out, so that only the cells have words. In a placement, so may the last
    // empty cells of a row, and where that is the habit a row may be short for either reason.
    let cells = (0..rows.len()).map(|y| cells_in_row(source, y)).collect_vec();
    let skipping = lay(source, rows, |y| {
        let may_skip = source.is_placement() || !rows[y].iter().any(|word| is_gap(word));
        Some(&cells[y][..]).filter(|cells| may_skip && cells.len() == rows[y].len())
    });
    let readings = interpret(source, &skipping, tiles)?;
    let is_ragged = rows.iter().zip(&cells).any(|(row, cells)| row.len() < cells.len());
    if !is_ragged || !source.is_placement() || source.board.holes().next().is_none() {
        return Ok(readings);
    }
    Ok(readings.or(interpret(source, &lay(source, rows, |_| None), tiles)?, SHORT_ROWS))
}

/// The word on each cell of the frame. A row goes on the cells given for it, or else on all in turn.
fn lay<'a, 'c>(
    source: Source,
    rows: &[Vec<&'a str>],
    cells_for: impl Fn(usize) -> Option<&'c [Cell]>,
) -> Vec<&'a str> {
    let mut words = vec![""; source.board.frame.area()];
    for (y, row) in rows.iter().enumerate() {
        let cells = cells_for(y);
        for (x, word) in row.iter().take(source.columns()).enumerate() {
            words[cells.map_or(y * source.columns() + x, |cells| cells[x] as usize)] = word;
        }
    }
    words
}

fn interpret(source: Source, words: &[&str], tiles: &[String]) -> Result<Readings> {
    let board = source.board;
    if source.expect == Expect::Names {
        let regions = lettered(source, words);
        let note = mixed_names(&regions.tiles);
        let mut readings = Readings::one(Ok(regions));
        readings.notes.extend(note);
        return Ok(readings);
    }
    let is_nothing = |word: &str| is_gap(word) || word == "0" || (word == "#" && !source.is_placement());
    let on_holes =
        board.holes().map(|hole| (hole, words[hole as usize])).filter(|(_, word)| !is_nothing(word));
    let on_holes = on_holes.collect_vec();
    let mut readings = match source.figure {
        Figure::Pieces { .. } if source.is_army() => army::placement(source, words)?,
        Figure::Pieces { .. } => symbols::placements(source, words)?,
        Figure::Tour { .. } => Readings::one(tour(source, words)?),
        Figure::Regions => Readings::one(regions(source, words, tiles)),
    };
    let off_board = |hole: Cell| Readings::one(Err(source.fault(hole, "is not on the board")));
    if let Some(&(hole, word)) = on_holes.iter().find(|(_, word)| !marks_hole(word)) {
        return match source.is_placement() && !symbols::is_mark(word) {
            true => Err(symbols::unknown(source, word)),
            false => Ok(off_board(hole)),
        };
    }
    // A mark such as X only shows the holes, unless the cells have it too.
    let is_on_cells = |mark: &str| board.cells().any(|cell| words[cell as usize] == mark);
    let marks = on_holes.iter().unique_by(|(_, mark)| *mark);
    if let Some(&(hole, mark)) = marks.into_iter().find(|(_, mark)| is_on_cells(mark)) {
        let is_in_use = !source.is_placement()
            || readings
                .all
                .iter()
                .flatten()
                .any(|solution| solution.occupied().into_iter().any(|cell| words[cell as usize] == mark));
        if is_in_use {
            let name = board.frame.name(hole);
            let doubt = format!("the '{mark}' on {name} may mark the hole or cover it; write holes as dots");
            readings = readings.or(off_board(hole), &doubt);
        }
    }
    Ok(readings)
}

/// The figure, unless it has a blank cell where none may be.
fn unless_blank(source: Source, figure: Solution) -> Reading {
    let blank = figure.left_out().next().filter(|_| source.expect == Expect::Whole);
    blank.map_or(Ok(figure), |cell| Err(source.fault(cell, "is left blank")))
}

fn tour(source: Source, words: &[&str]) -> Result<Reading> {
    let on_cells = source.board.cells().map(|cell| (cell, words[cell as usize]));
    // Zeros are cells that are left out. But a single one, where dots do that, is the first move.
    let is_first_move = on_cells.clone().filter(|&(_, word)| word == "0").count() == 1
        && (source.expect == Expect::Part || on_cells.clone().any(|(_, word)| is_gap(word)));
    let is_blank =
        |word: &str| is_gap(word) || (word == "0" && source.expect != Expect::Whole && !is_first_move);
    let mut solution = source.blank.clone().bare();
    for (cell, word) in on_cells.filter(|&(_, word)| !is_blank(word)) {
        let not_a_number =
            || source.complain(word, &format!("'{:.20}' is not a move number", text::one_line(word)));
        let number = word.parse().ok().filter(|&number| number != LEFT_OUT);
        solution.labels[cell as usize] = number.ok_or_else(not_a_number)?;
    }
    Ok(unless_blank(source, solution))
}

/// A region is a connected patch of one name, so that letters can be used again. Letter case counts,
/// since people who run out of letters go on in capitals.
fn regions(source: Source, words: &[&str], tiles: &[String]) -> Reading {
    let mut solution = source.blank.clone().bare();
    let mut regions = source.board.parts(&SIDES, |a, b| words[a as usize] == words[b as usize]);
    regions.retain(|region| !is_gap(words[region[0] as usize]));
    for (index, region) in (0..).zip(regions) {
        for &cell in &region {
            solution.labels[cell as usize] = index;
        }
        if !tiles.is_empty() {
            let tile = words[region[0] as usize].parse().ok().and_then(|laid: usize| tiles.get(laid));
            solution.tiles.push(tile.cloned().unwrap_or_default());
        }
    }
    unless_blank(source, solution)
}

/// A region for each name, which stands where a tile's name would.
fn lettered(source: Source, words: &[&str]) -> Solution {
    // Among coloured squares, the white one is a colour too.
    let is_coloured = words.iter().any(|word| !word.is_ascii() && !is_gap(word));
    let is_name = |word: &str| !is_gap(word) || (is_coloured && word == "⬜");
    let (mut solution, mut label_of) = (source.blank.clone().bare(), FxHashMap::default());
    for cell in source.board.cells().filter(|&cell| is_name(words[cell as usize])) {
        let (word, next) = (words[cell as usize], label_of.len() as u32);
        solution.labels[cell as usize] = *label_of.entry(word).or_insert(next);
        if label_of.len() > solution.tiles.len() {
            solution.tiles.push(text::one_line(word));
        }
    }
    solution
}

/// A note where some names are capitals, small letters or numbers and others are not, as after a slip.
fn mixed_names(names: &[String]) -> Option<String> {
    let sorts: [fn(char) -> bool; 3] = [char::is_uppercase, char::is_lowercase, |c| c.is_ascii_digit()];
    let sort = |name: &String| sorts.iter().position(|&is_of_sort| name.chars().all(is_of_sort));
    let more = if names.len() > 30 { ", ..." } else { "" };
    let shown = names.iter().take(30).map(|name| format!("{name:.20}")).join(", ");
    (!names.iter().map(sort).all_equal())
        .then(|| format!("the grid has {} different names: {shown}{more}", names.len()))
}
