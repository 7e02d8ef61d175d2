//! A solution as a grid of text, perhaps with a title, rules and labels.

use itertools::Itertools;

use super::labels::Labels;
use super::readings::Readings;
use super::source::{Expect, Source};
use super::symbols::is_gap;
use super::words::{Row, Spacing, is_bar, is_padding};
use super::{table, title};
use crate::error::Result;
use crate::text;

const UPSIDE_DOWN: &str = "the labels put rank 1 at the top, but a1 is at the bottom left here";

pub fn read(source: Source) -> Result<Readings> {
    let mut lines = lines(source.text, source.columns()).collect_vec();
    let mut notes = Vec::new();
    if lines.len() > source.rows()
        && !Labels::heads_columns(source, lines[0])
        && title::is_first(source, &lines)
    {
        notes.push(text::skipped("title", lines.remove(0)));
    }
    let labels = Labels::strip_columns(source, &mut lines);
    drop_spare_blank_lines(&mut lines, source.rows());
    source.check_rows(lines.len())?;
    let is_upside_down = labels.strip_rows(source, &mut lines)?;

    let mut rows = lines.iter().map(|line| Row::new(source, line)).collect_vec();
    drop_frame(source, &mut rows)?;
    drop_spare_blank_columns(source, &mut rows);
    if source.is_placement() {
        check_spaces(source, &rows)?;
    } else if source.expect != Expect::Whole {
        check_widths(source, &rows)?;
    }
    let mut rows = rows.into_iter().map(|row| row.words).collect_vec();
    let mut readings = table::read(source, &rows, &[])?;
    if is_upside_down {
        rows.reverse();
        readings = readings.or(table::read(source, &rows, &[])?, UPSIDE_DOWN);
    }
    readings.notes.splice(..0, notes);
    Ok(readings)
}

/// Besides its rows, a grid may have a title and two lines of labels.
pub fn possible_heights(text: &str) -> Vec<usize> {
    let lines = lines(text, usize::MAX);
    let filled = lines.clone().filter(|line| !is_blank(line)).count();
    let heights =
        [filled, lines.count()].into_iter().flat_map(|most| (most.saturating_sub(3).max(1)..=most).rev());
    heights.unique().collect()
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_padding)
}

/// The lines that are neither rules nor empty. Tabs alone are a row of blank cells.
fn lines(text: &str, columns: usize) -> impl Iterator<Item = &str> + Clone {
    let is_barred = text.contains(is_bar);
    let lines =
        text::rows(text).map(|(_, line)| line).filter(|line| line.contains('\t') || !line.trim().is_empty());
    lines.filter(move |line| !is_rule(line, columns, is_barred))
}

/// Dashes alone may be a row of empty cells, unless there are too many or they run between bars.
fn is_rule(line: &str, columns: usize, is_barred: bool) -> bool {
    let is_box = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !is_bar(c);
    let strokes = || line.chars().filter(|&c| !is_padding(c));
    if !strokes().all(|c| "-_+=:".contains(c) || is_box(c)) {
        return false;
    }
    let is_unbroken = line.contains("--") || line.contains("__");
    let has_inner_bar = line.trim().trim_matches(is_bar).contains(is_bar);
    strokes().any(|c| !"-_".contains(c))
        || strokes().count() > columns
        || (is_unbroken && is_barred && (has_inner_bar || !line.contains(is_bar)))
}

/// A spreadsheet writes its empty rows too. They go only where it is clear which are the board's own.
fn drop_spare_blank_lines(lines: &mut Vec<&str>, rows: usize) {
    if lines.iter().filter(|line| !is_blank(line)).count() == rows {
        lines.retain(|line| !is_blank(line));
    }
    let first = lines.iter().position(|line| !is_blank(line)).unwrap_or(0);
    let end = lines.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1);
    if lines.len() > rows && (end - first == rows || (first == 0 && end < rows)) {
        *lines = lines[first..first + rows].to_vec();
    }
}

/// A bar to the left of the first cell leaves a word that is no cell.
fn drop_frame(source: Source, rows: &mut [Row]) -> Result<()> {
    let mut barred = rows.iter_mut().filter(|row| row.spacing == Spacing::Bars).collect_vec();
    let widest = barred.iter().map(|row| row.words.len()).max().unwrap_or(0);
    if widest <= source.columns() || barred.iter().any(|row| !row.words[0].is_empty()) {
        return Ok(());
    }
    if widest == source.columns() + 1
        && barred.iter().all(|row| row.words.get(widest - 1).is_none_or(|w| w.is_empty()))
    {
        let cause =
            format!("these bars leave it open which {} cells are meant; frame each row", source.columns());
        return Err(source.complain(barred[0].line, &cause));
    }
    for row in &mut barred {
        row.words.remove(0);
    }
    Ok(())
}

/// Columns to the left of a spreadsheet's grid, if its filled cells span the whole board.
fn drop_spare_blank_columns(source: Source, rows: &mut [Row]) {
    let filled = rows.iter().flat_map(|row| row.words.iter().positions(|word| !word.is_empty()));
    if let Some((first, last)) = filled.minmax().into_option()
        && last + 1 - first == source.columns()
    {
        for row in rows {
            row.words.drain(..first.min(row.words.len()));
        }
    }
}

/// Where cells may be blank, spaces could stand for them, so a row must have a word for each cell.
fn check_widths(source: Source, rows: &[Row]) -> Result<()> {
    for (y, row) in rows.iter().enumerate().filter(|(_, row)| row.spacing == Spacing::Spaces) {
        let cells = table::cells_in_row(source, y);
        let reach = cells.last().map_or(0, |&last| last as usize % source.columns() + 1);
        let skips_holes = row.words.len() == cells.len() && !row.filled().any(is_gap);
        if row.words.len() < reach && !skips_holes {
            let cause =
                format!("row {} is short of cells; write each blank cell and each hole as a dot", y + 1);
            return Err(source.complain(row.line, &cause));
        }
    }
    Ok(())
}

/// A short row of a placement is taken to end in empty cells. That is safe only if its spaces hide none.
fn check_spaces(source: Source, rows: &[Row]) -> Result<()> {
    let spaced = || rows.iter().enumerate().filter(|(_, row)| row.spacing == Spacing::Spaces);
    let columns_of = |row: &Row| {
        let seen = row.line.chars().filter(|&c| !text::is_unseen(c));
        seen.positions(|c| !is_padding(c)).collect_vec()
    };
    let steps = |columns: Vec<usize>| columns.into_iter().tuple_windows().map(|(a, b)| b - a);
    let (mut indent, mut pitch) = (0, 1);
    if spaced().any(|(_, row)| row.filled().any(is_gap)) {
        indent = spaced().filter_map(|(_, row)| columns_of(row).first().copied()).min().unwrap_or(0);
        pitch = spaced().flat_map(|(_, row)| steps(columns_of(row))).min().unwrap_or(1);
    }
    for (y, row) in spaced().filter(|&(y, row)| row.words.len() < table::cells_in_row(source, y).len()) {
        let stray = columns_of(row).into_iter().zip(0..).position(|(column, x)| column != indent + x * pitch);
        if let Some(word) = stray.and_then(|index| row.words.get(index)) {
            let cause =
                format!("the spaces before this may hide cells of row {}; write each as a dot", y + 1);
            return Err(source.complain(word, &cause));
        }
    }
    Ok(())
}
