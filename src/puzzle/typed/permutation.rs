//! A placement as a permutation: `2 4 1 3`, the place of the piece in each line.
//!
//! People number the lines and the places in every way, so each way is a reading. On a board with the
//! usual symmetries they all give one verdict.

use itertools::{Itertools, iproduct};

use super::readings::Readings;
use super::source::{Source, is_number, list_entries};
use crate::board::Cell;
use crate::error::{Result, refuse};

const DOUBT: &str = "a permutation does not say whether it goes by rows or columns, from the top or the \
                     bottom, or from 0 or 1; name the cells instead, as in b4, d3";

pub fn read(source: Source, body: &str) -> Option<Result<Readings>> {
    let may_be_one = source.is_placement() && !source.is_army() && source.rows().min(source.columns()) > 1;
    let entries = entries(body).filter(|_| may_be_one)?;
    Some(readings(source, &entries))
}

/// One list of numbers, across or down. With only 0 and 1 it is a grid, unless it is the pair `1 0` or `0 1`.
pub fn entries(body: &str) -> Option<Vec<usize>> {
    if !list_entries(body, |_| false).all(is_number) {
        return None;
    }
    let words = list_entries(body, |_| false).collect_vec();
    let lines = body.lines().filter(|line| list_entries(line, |_| false).next().is_some()).count();
    if lines != 1 && lines != words.len() {
        return None;
    }
    let is_bits = words.iter().all(|word| word.chars().all(|c| c <= '1'));
    let entries: Vec<usize> = match words[..] {
        [digits] => digits.bytes().map(|digit| usize::from(digit - b'0')).collect(),
        _ => words.iter().map(|word| word.parse().unwrap_or(usize::MAX)).collect(),
    };
    (!is_bits || (lines == 1 && words.len() == 2 && entries.iter().sum::<usize>() == 1)).then_some(entries)
}

fn readings(source: Source, entries: &[usize]) -> Result<Readings> {
    let (rows, columns) = (source.rows(), source.columns());
    let mut all = Vec::new();
    for (by_rows, from_top, first) in iproduct!([true, false], [true, false], [1, 0]) {
        let (lines, places) = if by_rows { (rows, columns) } else { (columns, rows) };
        if entries.len() != lines || !entries.iter().all(|entry| (first..first + places).contains(entry)) {
            continue;
        }
        let cell = |(line, &entry): (usize, &usize)| {
            let (x, y) = if by_rows { (entry - first, line) } else { (line, entry - first) };
            (if from_top { y } else { rows - 1 - y } * columns + x) as Cell
        };
        all.push(source.placement(entries.iter().enumerate().map(cell)));
    }
    if all.is_empty() {
        refuse!(
            "as a permutation these {} numbers do not fit {}, which needs one for each row, from 1 to {columns}",
            entries.len(),
            source.board.describe()
        );
    }
    let mut readings = Readings::several(all, DOUBT);
    readings.notes.push("read as a permutation, with the same verdict by rows and by columns".into());
    Ok(readings)
}
