//! A figure as a list of cells: by their names, by their coordinates, as clingo's atoms, or as a permutation.

use itertools::{Itertools, iproduct};

use super::target::{Readings, Target};
use super::{meaning, pieces};
use crate::board::Cell;
use crate::input::reader::line::{self, regex};
use crate::input::reader::nested::Node;
use crate::input::reader::refusal::{Read, refuse_at};
use crate::input::reader::{field, names};
use crate::puzzle::Figure;

pub const ARROWS: [char; 5] = ['-', '–', '—', '>', '→'];
const DOUBT: &str = "numbers do not say whether rows or columns come first, from the top or the bottom, or from 0 \
                     or 1; write a grid, or name the cells instead, as in b4, d3";

/// `d5, a4, c3` or `1. Na1-c2`. `None` if the text has anything else.
pub fn cells(target: Target, text: &str) -> Read<Option<Readings>> {
    let pattern = regex!(
        r"^(?:\d+\.)?(?:([A-Z♔-♟]?)([a-z]+[1-9]\d*(?:\.\d+)?)|()([[:alpha:]]+[1-9]\d*(?:\.\d+)?))\.?$"
    );
    let words = text.split(|c| line::is_padding(c) || "[](){}'".contains(c));
    let is_entry = |entry: &&str| !entry.is_empty() && !entry.strip_suffix('.').is_some_and(field::is_digits);
    let entries = words.clone().flat_map(|word| word.split(ARROWS)).filter(is_entry);
    let parts: Option<Vec<_>> = entries.map(|entry| Some(pattern.captures(entry)?.extract().1)).collect();
    let Some(parts) = parts.filter(|parts| !parts.is_empty() && !target.has_names()) else { return Ok(None) };
    let cell = |name: &str| names::cell(&target.board.frame, name).or_else(|off| refuse_at!(name, "{off}"));
    let stop = |&[letter, name]: &[&str; 2]| Read::Ok((cell(name)?, kind(target, letter)?));
    let mut stops: Vec<_> = parts.iter().map(stop).try_collect()?;
    // Moves such as `a1-c2, c2-a3` name each stop twice.
    if target.is_tour && text.contains(ARROWS) {
        stops.dedup();
    }
    let entries = in_order(target, stops);
    let moves = words.filter(|word| word.split(ARROWS).filter(is_entry).count() == 2).count();
    if moves > 1 && entries.len() > moves + 1 && !entries.iter().map(|entry| entry.0).all_unique() {
        refuse_at!(text, "these moves do not follow one another; list them in the order of the tour");
    }
    meaning::of_entries(target, entries).map(Some)
}

fn kind(target: Target, letter: &str) -> Read<u32> {
    match target.blank.army.len() {
        1.. if !letter.is_empty() => pieces::kind(target, letter),
        2.. => refuse_at!(letter, "each cell needs the letter of its piece; write Ka1, or king(1,1)"),
        _ => Ok(1),
    }
}

/// Each place with its field: a piece's kind, or the number of a tour's stop. A closed tour may end at its start.
fn in_order<T: PartialEq>(target: Target, mut stops: Vec<(T, u32)>) -> Vec<(T, String)> {
    let is_closed = matches!(target.blank.figure, Figure::Tour { closed: true, .. });
    if is_closed && stops.len() > 1 && stops.first() == stops.last() {
        stops.pop();
    }
    let field = |kind: u32, stop: u32| if target.is_tour { stop } else { kind }.to_string();
    stops.into_iter().zip(1..).map(|((place, kind), stop)| (place, field(kind, stop))).collect()
}

/// Two coordinates, and the field that goes there.
type Entry = ([Option<i64>; 2], String);

fn place(pair: &[&str]) -> [Option<i64>; 2] {
    [pair[0], pair[1]].map(field::number)
}

/// Whether lines of two numbers could be a grid: a narrow one, one with short rows, or packed rows with labels.
pub fn may_be_rows(target: Target, lines: &[Vec<&str>]) -> bool {
    let is_narrow = (0..target.rows).all(|y| target.cells_in_row(y).len() <= 2);
    let is_row = |words: &Vec<&str>| words.iter().all(|word| ["0", "1"].contains(word));
    let is_labelled = |words: &Vec<&str>| words.iter().any(|word| word.len() == target.columns);
    let may_be = is_narrow || target.is_lenient || lines.iter().all(is_row) || lines.iter().all(is_labelled);
    target.has_names() || lines.len() == target.rows && may_be
}

pub fn pairs(target: Target, pairs: &[Vec<&str>]) -> Read<Readings> {
    let kind = kind(target, "")?;
    readings(target, &[in_order(target, pairs.iter().map(|pair| (place(pair), kind)).collect())], false)
}

/// `None` if the lists are the rows of a grid.
pub fn tuples(target: Target, node: &Node) -> Read<Option<Readings>> {
    let first = &node.items[0];
    let are_pairs = |node: &Node| node.items.iter().all(|item| item.depth() == 1 && item.items.len() == 2);
    if !first.name.is_empty() {
        return atoms(target, node).map(Some);
    }
    if target.has_names() && node.depth() == 3 && node.items.iter().all(are_pairs) {
        let tiles = node.items.iter().enumerate();
        let cells = tiles.flat_map(|(name, tile)| tile.items.iter().map(move |pair| (pair, name)));
        let entries = cells.map(|(pair, tile)| (place(&pair.texts()), tile.to_string()));
        return readings(target, &[entries.collect()], false).map(Some);
    }
    if !are_pairs(node) {
        return Ok(None);
    }
    let lists = node.items.iter().map(Node::texts).collect_vec();
    match may_be_rows(target, &lists) {
        true if first.text.starts_with('[') || target.has_names() => Ok(None),
        true if target.columns == 2 => refuse_at!(node.text, "these may be rows or coordinates"),
        _ => pairs(target, &lists).map(Some),
    }
}

/// `queen(1,2)`. Atoms have no order, so a tour or a tiling has its number or name before or after the pair.
fn atoms(target: Target, node: &Node) -> Read<Readings> {
    let example = if target.is_placement { "queen(X,Y)" } else { "at(N,X,Y)" };
    let mut ways = vec![Vec::new(); if target.is_placement { 1 } else { 2 }];
    for atom in &node.items {
        let is_alike = target.is_army || atom.name == node.items[0].name;
        match (&atom.texts()[..], &mut ways[..]) {
            (at @ [_, _], [way]) if is_alike => way.push((place(at), kind(target, atom.name)?.to_string())),
            (&[a, b, c], [before, after]) if is_alike => {
                before.push((place(&[b, c]), a.to_owned()));
                after.push((place(&[a, b]), c.to_owned()));
            }
            _ => refuse_at!(atom.text, "the atoms must be of one sort, such as {example}; #show only those"),
        }
    }
    readings(target, &ways, false)
}

/// One list of numbers, across or down. With only 0 and 1 it is a grid, unless it is the pair `1 0` or `0 1`.
pub fn permutation(target: Target, words: &[&str], fields: &[&str]) -> Read<Option<Readings>> {
    let is_bits = words.concat().chars().all(|c| "01.".contains(c));
    let is_grid = is_bits && !matches!(words, ["0", "1"] | ["1", "0"]);
    let places = fields.iter().map(|field| field::number(field));
    if is_grid || !target.is_placement || target.is_army || places.clone().contains(&None) {
        return Ok(None);
    }
    let entries = places.zip(0..).map(|(place, line)| ([Some(line), place], "1".into()));
    readings(target, &[entries.collect()], true).map(Some)
}

/// People number rows and columns in every way, so each way is a reading of each list that the text may be.
fn readings(target: Target, ways: &[Vec<Entry>], is_permutation: bool) -> Read<Readings> {
    let Target { board, rows, columns, .. } = target;
    if target.blank.layers().is_some() {
        refuse_at!(
            "",
            "these numbers are no grid of {}, and say nothing of its layers; name the cells, as in b3.2",
            board.describe()
        );
    }
    let mut layouts: Vec<Vec<(Cell, String)>> = Vec::new();
    for (entries, by_rows, from_top, first) in iproduct!(ways, [true, false], [true, false], [1, 0]) {
        let from = |number: Option<i64>, first| usize::try_from(number?).ok()?.checked_sub(first);
        let cell = |&([line, place], ref field): &Entry| {
            let line = from(line, if is_permutation { 0 } else { first })?;
            let (x, y) = if by_rows { (from(place, first)?, line) } else { (line, from(place, first)?) };
            let y = if from_top { y } else { (rows - 1).checked_sub(y)? };
            (x < columns && y < rows).then(|| ((y * columns + x) as Cell, field.clone()))
        };
        if !is_permutation || entries.len() == if by_rows { rows } else { columns } {
            layouts.extend(entries.iter().map(cell).collect::<Option<_>>());
        }
    }
    // Coordinates that name each cell of the board once can hardly be meant in another way.
    let is_exact = |cells: &Vec<(Cell, String)>| cells.iter().map(|cell| cell.0).sorted().eq(board.cells());
    if target.covers_board && layouts.iter().any(is_exact) {
        layouts.retain(is_exact);
    }
    let form = if is_permutation { "a permutation" } else { "coordinates" };
    let each: Vec<_> = layouts.into_iter().map(|layout| meaning::of_entries(target, layout)).try_collect()?;
    let note = format!("read as {form}, with the same verdict by rows and by columns");
    let all = each.into_iter().reduce(|all, one| all.or(one, DOUBT)).map(|all| all.noting([note]));
    all.map_or_else(|| refuse_at!("", "as {form}, these numbers do not fit {}", board.describe()), Ok)
}
