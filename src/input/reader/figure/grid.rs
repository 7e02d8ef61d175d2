//! A figure as a grid, perhaps with titles, rules and labels.

use itertools::Itertools;

use super::meaning;
use super::target::{Expect, Readings, Target};
use crate::input::reader::body::Body;
use crate::input::reader::labels::{self, Series};
use crate::input::reader::refusal::{Read, refuse_at};
use crate::input::reader::table::{self, Form, Grain, Row, Table};
use crate::input::reader::{field, line};

const UPSIDE_DOWN: &str = "the labels put rank 1 at the top, but a1 is at the bottom left here";
const SHORT_ROWS: &str = "a short row may lack its holes or its last cells; write every cell and hole";

pub fn read(target: Target, mut body: Body) -> Read<Readings> {
    let Target { rows, columns, .. } = target;
    if target.covers_board && body.span().contains(line::is_bar) && table::is_rule(body.span(), 0, true) {
        refuse_at!(body.span(), "this has walls, but no names on its cells");
    }
    body.lines = table::unruled(&body.lines, columns);
    body.lines.retain(|line| !line::is_blank(line));
    // Regions may have words for names.
    let has_words = body.lines.get(body.lines.len() / 2).is_some_and(|line| line::is_sentence(line, columns));
    body.skip_around(rows, |line| !has_words && line::is_sentence(line, columns));
    if body.lines.len() > rows && has_title(target, &body) {
        body.skip_first("title");
    }
    body.skip_size([rows, columns]);
    Ok(read_lines(target, body.lines.clone())?.noting(body.notes()))
}

/// Whether the first line is a title, though it is no sentence. A line that could be a row is never skipped.
fn has_title(target: Target, body: &Body) -> bool {
    let first = body.lines[0];
    let is_row = |line: &str| line::width(line) > 0 && labels::across(line, Some(target.columns)).is_none();
    let is_spare = body.lines.iter().filter(|line| is_row(line)).count() > target.rows;
    let is_spelt = line::has_word(first);
    let is_word = line::words(first).count() == 1 && (is_spelt || line::trim(first) == first.trim_end());
    let is_foreign = body.first_is_foreign(|mark| mark.is_ascii_digit() || field::BLANKS.contains(mark));
    let is_label = line::is_label(first) && line::width(first) > 1 && line::size(first).is_none();
    let is_name = is_label || is_spelt && target.has_names();
    let is_title = is_foreign && !target.has_names() || (is_foreign || is_name) && body.first_stands_out();
    // What was stored had one title, if it had a line to spare.
    is_row(first) && (is_title && (is_spare || is_word) || is_spare && target.is_lenient)
}

/// Words are fields where they are as many as the columns, or where they are numbers. Otherwise symbols are.
fn table_of<'a>(target: Target, lines: &[&'a str]) -> Read<Table<'a>> {
    let columns = target.columns;
    let count = |line: &str| line::words(line).count();
    let is_row = |word: &str| line::width(word) == columns;
    let is_packed = |line: &&str| count(line) < 3 && line::words(line).any(is_row);
    let is_number = |word: &str| !target.is_placement && (field::is_value(word) || field::is_blank(word));
    let has_words = |line: &&str| match count(line) {
        count if count == line::width(line) || count != columns && is_packed(line) => false,
        1 => columns == 1 || line.contains('\t'),
        count => count == columns || line::words(line).all(is_number),
    };
    let are_packed = lines.iter().all(is_packed);
    let are_words = lines.iter().any(has_words) || target.is_tour && !are_packed;
    match table::of_bars(&table::unframed(lines, columns)?, are_words || !are_packed) {
        Some(table) if table.iter().any(|row| row.fields.len() >= columns) => Ok(table),
        _ => table::of_lines(lines, if are_words { Grain::Words } else { Grain::Symbols }),
    }
}

pub fn read_lines(target: Target, mut lines: Vec<&str>) -> Read<Readings> {
    let Target { rows, columns, .. } = target;
    let across = labels::strip_columns(&mut lines, rows, Some(columns));
    // A spreadsheet writes its empty rows too. They go only where it is clear which are the board's own.
    match lines.iter().positions(|line| line::width(line) > 0).collect_vec()[..] {
        ref filled if filled.len() == rows => lines.retain(|line| line::width(line) > 0),
        [first, .., last] if last + 1 - first == rows => lines = lines[first..=last].to_vec(),
        [] | [0, ..] if lines.iter().skip(rows).all(|line| line::width(line) == 0) => lines.truncate(rows),
        _ => {}
    }
    check_height(target, &lines)?;
    if let Some(list) = lines.iter().find(|line| line.contains('[') && !target.is_lenient) {
        refuse_at!(list, "these brackets hold no row of the board, or stand among other lines");
    }
    let has_numbers = !target.is_placement || target.is_army;
    let width = |row: &Row| row.fields.iter().filter(|field| across.is_some() || !field.is_empty()).count();
    let down = labels::strip_rows(&mut lines, |series, lines| match series {
        Series::Rising | Series::Falling if !has_numbers => true,
        Series::Letters if across.is_none() => false,
        _ => table_of(target, lines).is_ok_and(|table| table.iter().any(|row| width(row) > columns)),
    });
    let could_be_row = |series| target.has_names() || has_numbers && series == Series::Rising;
    if down.is_none() && across.is_some_and(could_be_row) {
        refuse_at!("", "one line may be labels or a row too many; label the rows as well, or delete it");
    }
    let mut table = table_of(target, &lines)?;
    // A spreadsheet's grid may start in any column, which shows where its fields span the whole board.
    if let [first, .., last] = table::filled_columns(&table)[..]
        && last + 1 - first == columns
    {
        for row in &mut table {
            row.fields.drain(..first.min(row.fields.len()));
        }
    }
    let readings = lay(target, &table, &[])?;
    table.reverse();
    let is_upside_down = (across, down) == (Some(Series::Letters), Some(Series::Rising));
    Ok(if is_upside_down { readings.or(lay(target, &table, &[])?, UPSIDE_DOWN) } else { readings })
}

fn check_height(target: Target, lines: &[&str]) -> Read<()> {
    let Target { rows, columns, .. } = target;
    if lines.len() == rows {
        return Ok(());
    }
    match (lines, lines.iter().find(|line| line::is_remark(line) || line::is_sentence(line, columns))) {
        ([], _) => refuse_at!("", "there is nothing in it"),
        ([line], _) => refuse_at!(line, "this line is no list that fits the board, and no grid"),
        (_, Some(words)) if lines.len() > rows => refuse_at!(words, "these words stand among the rows"),
        _ => refuse_at!("", "the grid has {} rows, but the board has {rows}", lines.len()),
    }
}

/// Lays the rows on the board. `tiles` may name the tile that each number stands for.
pub fn lay(target: Target, table: &[Row], tiles: &[&str]) -> Read<Readings> {
    let Target { rows, columns, is_placement, is_lenient, .. } = target;
    let lines = table.iter().map(|row| row.line).collect_vec();
    check_height(target, &lines)?;
    let mut surplus = table.iter().flat_map(|row| row.fields.iter().skip(columns));
    if let Some(field) = surplus.find(|field| !field.is_empty()) {
        refuse_at!(field, "this is field {} of its row, but the board has only {columns}", columns + 1);
    }
    // Holes may have been left out, so that only the cells have fields.
    let cells = (0..rows).map(|y| target.cells_in_row(y)).collect_vec();
    let is_full = |y: usize| is_placement || !table[y].fields.iter().any(|field| target.is_blank(field));
    let skips_holes = (0..rows).map(|y| table[y].fields.len() == cells[y].len() && is_full(y)).collect_vec();
    let may_skip = target.expect == Expect::Whole || !skips_holes.contains(&false);
    // In a whole placement, so may the last empty cells of a row, unless its spaces could hide some.
    let may_be_short = is_placement && (target.expect == Expect::Whole || is_lenient);
    table::check_lengths(table, |y, row| match row.form {
        Form::Counted | Form::Ruled if is_lenient => 0,
        Form::Counted if !(may_skip && skips_holes[y]) => columns,
        _ if skips_holes[y] || may_be_short && row.fields.iter().all(|field| line::width(field) < 2) => 0,
        _ => cells[y].last().map_or(0, |last| last + 1),
    })?;
    let is_short = |y: usize| table[y].fields.len() < cells[y].len();
    let picture = table::picture(if (0..rows).any(is_short) { &lines } else { &[] });
    let has_dots = table::fields(&picture).any(|field| !field.is_empty() && target.is_blank(field));
    for (y, row) in (0..).zip(&picture).filter(|&(y, _)| is_short(y) && table[y].form == Form::Spaced) {
        let has_room = row.line.trim_end().contains(|c| c == ' ' || line::is_bar(c));
        if row.fields.contains(&"") || !has_dots && has_room {
            refuse_at!(row.line, "the spaces here may hide cells of row {}; write each as a dot", y + 1);
        }
    }
    let read = |may_skip: bool| {
        let mut fields = vec![""; rows * columns];
        for (y, row) in table.iter().enumerate() {
            for (x, field) in row.fields.iter().take(columns).enumerate() {
                fields[y * columns + if may_skip && skips_holes[y] { cells[y][x] } else { x }] = field;
            }
        }
        meaning::of(target, &fields, tiles)
    };
    let is_doubtful = may_be_short && (0..rows).any(is_short) && target.board.holes().next().is_some();
    if is_doubtful { Ok(read(true)?.or(read(false)?, SHORT_ROWS)) } else { read(true) }
}
