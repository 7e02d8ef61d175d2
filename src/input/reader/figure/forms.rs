//! Telling which form a text has. No text has two.

use itertools::Itertools;

use super::target::{Expect, Readings, Target};
use super::{grid, links, lists, pieces};
use crate::base::{Result, input, refuse};
use crate::input::reader::body::{Body, Noted};
use crate::input::reader::nested::{self, Node};
use crate::input::reader::refusal::{Read, Refusal, refuse_at};
use crate::input::reader::table::{self, Form, Row};
use crate::input::reader::{field, layers, line};
use crate::puzzle::{Figure, Solution};

/// More text than this is no solution, however it is padded, and is refused before it is taken apart.
const MOST_BYTES_BESIDE_CELLS: usize = 4 << 20;
const MOST_BYTES_PER_CELL: usize = 64;

/// Text that has none of the forms, or does not fit the board, is an error.
pub fn solution(text: &str, blank: &Solution) -> Result<Readings> {
    read(Target::new(blank, Expect::Whole, false), text)
}

/// A partial solution or a grid of regions, which must have only one reading, and notes.
pub fn part(text: &str, blank: &Solution, expect: Expect, is_lenient: bool) -> Result<Noted<Solution>> {
    let mut readings = read(Target::new(blank, expect, is_lenient), text)?;
    if !readings.all.iter().all_equal() {
        refuse!("this can be read in more than one way: {}", readings.doubt);
    }
    Ok((readings.all.swap_remove(0).map_err(|fault| input!("{fault}"))?, readings.notes))
}

/// The walk along a quartering's cut, in capitals, and notes, if the text is nothing else.
pub fn walk(text: &str) -> Option<Noted<String>> {
    let mut body = Body::new(text).ok()?;
    body.skip_around(1, |line| line::is_prose(line, |c| "LRUDlrud".contains(c)) && line.contains(' '));
    let word = body.span().trim().to_uppercase().replace(' ', "");
    (!word.is_empty() && word.chars().all(|c| "LRUD".contains(c))).then(|| (word, body.notes()))
}

fn read(target: Target, text: &str) -> Result<Readings> {
    // A cell may have any number of links.
    let is_grid = target.blank.figure != Figure::Links;
    if is_grid && text.len() > MOST_BYTES_BESIDE_CELLS + MOST_BYTES_PER_CELL * target.board.frame.area() {
        refuse!("this is far too long for a solution on {}", target.board.describe());
    }
    let body = Body::new(text)?;
    let readings = if is_grid { read_cells(target, body) } else { links::read(target, body) };
    let nearest = match target.blank.figure {
        figure if figure != Figure::Links && target.blank.layers().is_some() => {
            "write the layers side by side, with | between them"
        }
        Figure::Pieces { .. } => "write a grid of Q and dots, cells (b4, d3), or pairs of numbers",
        Figure::Tour { .. } => {
            "write a grid of move numbers, the cells in order (a1 c2), or pairs of numbers"
        }
        Figure::Regions => "write one grid with a name on each cell, such as aab/cbb",
        Figure::Links => "write each move as its two cells, such as a1-b1 a2-b2",
        Figure::Colours(_) => "write one grid with a number on each cell, such as 121/212",
    };
    // A cause that has its own advice has it after a semicolon.
    let advised = |cause: String| if cause.contains("; ") { cause } else { format!("{cause}; {nearest}") };
    readings.map_err(|Refusal(place, cause)| Refusal(place, advised(cause)).placed_in(text))
}

/// A figure that has something on each cell.
fn read_cells(target: Target, mut body: Body) -> Read<Readings> {
    if target.blank.layers().is_some() {
        body.lines = layers::of_figure(&body.lines, body.word(), &target.board.frame);
    }
    let mut list = body.clone().around_list();
    list.skip_size([target.rows, target.columns]);
    match read_list(target, &list).transpose() {
        Some(readings) => readings.map(|readings| readings.noting(list.notes())),
        None if !list.span().contains('\n') && list.span().contains('/') => grid::read(target, list),
        None => grid::read(target, body),
    }
}

/// `None` if the body is the lines of a grid.
fn read_list(target: Target, body: &Body) -> Read<Option<Readings>> {
    if let Some(node) = nested::parse(body.span())? {
        return read_node(target, &node).map(Some);
    }
    if let Some(table) = pieces::fen(target, body.span())? {
        return grid::lay(target, &table, &[]).map(Some);
    }
    let mut lines = body.lines.iter().map(|line| line::words(line).collect_vec()).collect_vec();
    lines.retain(|words| !words.is_empty());
    let is_pair = |words: &Vec<&str>| words.len() == 2 && words.iter().all(|word| field::is_digits(word));
    let divides = |c: char| line::SEPARATORS.contains(&c) || line::is_bar(c);
    let has_blanks = body.lines.iter().any(|line| line.matches(divides).count() > 1);
    if lines.len() > 1 && lines.iter().all(is_pair) && !has_blanks && !lists::may_be_rows(target, &lines) {
        return lists::pairs(target, &lines).map(Some);
    }
    let is_flat = lines.len() == 1 || lines.iter().all(|words| words.len() == 1);
    read_flat(target, body.span(), &if is_flat { lines.concat() } else { Vec::new() })
}

/// Names of cells, a permutation, or the fields of all the rows in one run.
fn read_flat(target: Target, text: &str, entries: &[&str]) -> Read<Option<Readings>> {
    let fields = if let [word] = entries { line::symbols(word).collect() } else { entries.to_vec() };
    let readings = lists::cells(target, text)?;
    let is_line = target.rows == 1 || target.columns == 1;
    let fits = fields.len() == target.rows * target.columns;
    if readings.is_some() || is_line && !fits {
        return Ok(readings);
    }
    if !fits {
        return lists::permutation(target, entries, &fields);
    }
    if target.is_tour && !is_line && fields.iter().map(|field| field::number(field)).all_unique() {
        refuse_at!(text, "these may be the grid, row by row, or the indices of the cells in their order");
    }
    let row = |fields: &[_]| Row { line: text, fields: fields.to_vec(), form: Form::Counted };
    grid::lay(target, &fields.chunks(target.columns).map(row).collect_vec(), &[]).map(Some)
}

fn read_node(target: Target, node: &Node) -> Read<Readings> {
    if node.items.iter().any(|item| !item.key.is_empty()) {
        return read_printed(target, node);
    }
    if node.depth() > 1 {
        let as_grid = || grid::lay(target, &table::of_arrays(node)?, &[]);
        return lists::tuples(target, node)?.map_or_else(as_grid, Ok);
    }
    let lines = if node.items.len() == target.rows { node.texts() } else { vec![node.text] };
    read_flat(target, node.text, &node.texts())?.map_or_else(|| grid::read_lines(target, lines), Ok)
}

/// What `solve --json` prints.
fn read_printed(target: Target, node: &Node) -> Read<Readings> {
    let Some(grid) = node.get("grid") else { refuse_at!(node.text, "this JSON has no key 'grid'") };
    let names = |key: &str| node.get(key).map_or(Vec::new(), Node::texts);
    let mut table = table::of_arrays(grid)?;
    // An army's kinds may have been listed in another order.
    let kinds = names("pieces");
    for field in table.iter_mut().flat_map(|row| &mut row.fields) {
        match field.parse().ok().and_then(|kind: usize| kinds.get(kind.checked_sub(1)?)) {
            Some(name) if target.is_army => *field = name,
            _ if *field == "0" && target.is_tour && !target.covers_board => *field = "",
            _ => {}
        }
    }
    grid::lay(target, &table, &names("tiles"))
}
