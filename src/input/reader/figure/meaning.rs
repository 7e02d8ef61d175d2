//! The figure that a field for each cell of the frame shows.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::target::{Expect, Readings, Target};
use super::{colours, pieces};
use crate::base::text;
use crate::board::Cell;
use crate::input::reader::field;
use crate::input::reader::refusal::{Read, refuse_at};
use crate::puzzle::{Figure, LEFT_OUT, Solution};

const HOLE_OR_NOT: &str = "a mark that cells have too may mark the hole or cover it; write holes as dots";
const ON_HOLES: &str = "Xx*#@×■█⬛❌";

pub fn of(target: Target, fields: &[&str], tiles: &[&str]) -> Read<Readings> {
    let figure = match target.blank.figure {
        _ if target.expect == Expect::Names => return names(target, fields),
        Figure::Pieces { .. } => return Ok(with_holes(target, fields, pieces::read(target, fields)?)),
        Figure::Colours(_) => return Ok(with_holes(target, fields, colours::read(target, fields)?)),
        Figure::Links => unreachable!("links are no grid"),
        Figure::Tour { .. } => tour(target, fields)?,
        Figure::Regions => regions(target, fields, tiles),
    };
    let blank = if target.covers_board { figure.left_out().next() } else { None };
    let laid = blank.map_or(Ok(figure), |cell| target.fault(cell, "is left blank"));
    Ok(with_holes(target, fields, Readings::one(laid)))
}

/// The same for some cells, each with its field.
pub fn of_entries(target: Target, entries: Vec<(Cell, String)>) -> Read<Readings> {
    let mut fields = vec![String::new(); target.board.frame.area()];
    for (cell, field) in entries {
        if !target.board.has(cell) {
            return Ok(Readings::one(target.fault(cell, "is not on the board")));
        }
        if !std::mem::replace(&mut fields[cell as usize], field).is_empty() {
            return Ok(Readings::one(target.fault(cell, "is named twice")));
        }
    }
    of(target, &fields.iter().map(String::as_str).collect_vec(), &[])
}

/// What stands on a hole may only show that it is one: `X`, `-1`, or a clue among pieces that are no numbers.
fn with_holes(target: Target, fields: &[&str], mut readings: Readings) -> Readings {
    let cells = |figure: &Solution| if target.is_placement { figure.occupied() } else { figure.by_label() };
    let covered = readings.all.iter().flatten().flat_map(cells);
    let in_use: FxHashSet<&str> = covered.map(|cell| fields[cell as usize]).collect();
    let has_numbers = in_use.is_empty() || in_use.iter().any(|field| field::is_value(field));
    for hole in target.board.holes().unique_by(|&hole| fields[hole as usize]) {
        let field = fields[hole as usize];
        let is_wall = field::mark(field).is_some_and(|mark| ON_HOLES.contains(mark));
        let off_board = Readings::one(target.fault(hole, "is not on the board"));
        match field::number(field) {
            Some(number) if number <= 0 || target.is_placement && !has_numbers => {}
            None if field::is_blank(field) || target.is_tour || field == "#" && !target.is_placement => {}
            None if is_wall && !in_use.contains(field) => {}
            None if is_wall => readings = readings.or(off_board, HOLE_OR_NOT),
            _ => return off_board,
        }
    }
    readings
}

fn tour(target: Target, fields: &[&str]) -> Read<Solution> {
    let on_cells = target.board.cells().map(|cell| (cell, fields[cell as usize]));
    // Zeros are cells that are left out. But a single one, where other marks do that, is the first move.
    let is_zero = |field: &str| field::number(field) == Some(0);
    let is_first_move = on_cells.clone().filter(|(_, field)| is_zero(field)).count() == 1
        && (target.expect == Expect::Part || on_cells.clone().any(|(_, field)| target.is_blank(field)));
    let mut solution = target.blank.clone().bare();
    for (cell, field) in on_cells.filter(|&(_, field)| !target.is_blank(field)) {
        match field::number(field).and_then(|number| number.try_into().ok()) {
            Some(0) if !target.covers_board && !is_first_move => {}
            Some(number) if number != LEFT_OUT => solution.labels[cell as usize] = number,
            _ => refuse_at!(field, "this is not a move number; if it marks a hole, add --remove"),
        }
    }
    Ok(solution)
}

/// A region is a connected patch of one name, in one letter case, since people run out of letters.
fn regions(target: Target, fields: &[&str], tiles: &[&str]) -> Solution {
    let mut solution = target.blank.clone().bare();
    let mut regions = target.board.patches(|a, b| fields[a as usize] == fields[b as usize]);
    regions.retain(|region| !target.is_blank(fields[region[0] as usize]));
    for (index, region) in (0..).zip(regions) {
        for &cell in &region {
            solution.labels[cell as usize] = index;
        }
        let tile = fields[region[0] as usize].parse().ok().and_then(|laid: usize| tiles.get(laid));
        solution.tiles.extend((!tiles.is_empty()).then(|| tile.copied().unwrap_or_default().to_owned()));
    }
    solution
}

/// A region for each name, which stands where a tile's name would.
fn names(target: Target, fields: &[&str]) -> Read<Readings> {
    // Among coloured squares, the white one is a colour too.
    let is_coloured = fields.iter().any(|field| !field.is_ascii() && !target.is_blank(field));
    let mut solution = target.blank.clone().bare();
    let mut label_of = FxHashMap::default();
    for (cell, field) in target.board.cells().map(|cell| (cell as usize, fields[cell as usize])) {
        if target.is_blank(field) && field::number(field).is_some() {
            refuse_at!(field, "this may be a region or none; write a letter or a dot");
        }
        if !target.is_blank(field) || is_coloured && field == "⬜" {
            let next = label_of.len() as u32;
            solution.labels[cell] = *label_of.entry(field).or_insert(next);
        }
    }
    let in_order = label_of.into_iter().sorted_by_key(|&(_, label)| label);
    solution.tiles = in_order.map(|(name, _)| text::one_line(name)).collect();
    let note = mixed_names(&solution.tiles);
    Ok(Readings::one(Ok(solution)).noting(note))
}

/// A note where some names are capitals, small letters or numbers and others are not, as after a slip.
fn mixed_names(names: &[String]) -> Option<String> {
    let sorts: [fn(char) -> bool; 3] = [char::is_uppercase, char::is_lowercase, |c| c.is_ascii_digit()];
    let sort = |name: &String| sorts.iter().position(|&is_of_sort| name.chars().all(is_of_sort));
    let shown = names.iter().take(30).map(|name| format!("{name:.20}")).join(", ");
    let note = format!("the grid has {} different names: {shown}", names.len());
    (!names.iter().map(sort).all_equal()).then(|| note + if names.len() > 30 { ", ..." } else { "" })
}
