//! Rows as arrays: the JSON of `solve`, or nested lists as JSON, Python and NumPy print them.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::readings::Readings;
use super::source::{Expect, Source, is_number, list_entries};
use super::{army, table, words};
use crate::error::{Result, input};
use crate::puzzle::solution::Figure;

#[derive(Deserialize)]
struct Printed {
    grid: Vec<Vec<Option<u32>>>,
    #[serde(default)]
    tiles: Vec<String>,
    #[serde(default)]
    pieces: Vec<String>,
}

pub fn read(source: Source, body: &str) -> Option<Result<Readings>> {
    if is_object(body) {
        return Some(read_printed(source, body));
    }
    let rows = nested(body)?;
    Some(table::read(source, &rows, &[]))
}

pub fn rows(body: &str) -> Option<usize> {
    match is_object(body) {
        true => Some(serde_json::from_str(body).map_or(1, |printed: Printed| printed.grid.len())),
        false => nested(body).map(|rows| rows.len()),
    }
}

/// The items of a JSON array of two or more objects or arrays. A flat one is spelt on one line, and a grid on several.
pub fn items(body: &str) -> Option<Vec<String>> {
    let items: Vec<Value> = serde_json::from_str(body).ok()?;
    let spelt = |item: &Value| match item {
        Value::Array(entries) if !entries.iter().any(Value::is_array) => Some(item.to_string()),
        Value::Array(_) | Value::Object(_) => Some(format!("{item:#}")),
        _ => None,
    };
    if items.len() > 1 { items.iter().map(spelt).collect() } else { None }
}

/// Braces without a key in them are a set of cells.
fn is_object(body: &str) -> bool {
    body.starts_with('{') && (body.contains(':') || !body.ends_with('}'))
}

fn read_printed(source: Source, body: &str) -> Result<Readings> {
    let printed: Printed =
        serde_json::from_str(body).map_err(|cause| input!("not the JSON of a solution: {cause}"))?;
    let word = |label: &Option<u32>| match *label {
        None => String::new(),
        Some(0) if matches!(source.figure, Figure::Tour { .. }) && source.expect != Expect::Whole => {
            String::new()
        }
        // The kinds may have been listed in another order.
        Some(kind @ 1..) if source.is_army() && kind as usize <= printed.pieces.len() => {
            army::spelt(source, &printed.pieces[kind as usize - 1])
        }
        Some(label) => label.to_string(),
    };
    let owned = printed.grid.iter().map(|row| row.iter().map(word).collect_vec()).collect_vec();
    let rows = owned.iter().map(|row| row.iter().map(String::as_str).collect_vec()).collect_vec();
    table::read(source, &rows, &printed.tiles)
}

/// The innermost brackets are the rows. A single list is rows too, if it holds them as strings.
fn nested(body: &str) -> Option<Vec<Vec<&str>>> {
    if !body.starts_with('[') || !body.trim_end_matches([',', ';']).ends_with(']') {
        return None;
    }
    let innermost = body.split('[').filter_map(|rest| Some(rest.split_once(']')?.0)).collect_vec();
    if body.matches('[').count() > 1 {
        return Some(innermost.into_iter().map(entries).collect());
    }
    let strings = list_entries(body, |_| false).collect_vec();
    let is_row = |word: &&str| word.chars().count() > 1 && !word.contains(|c: char| c.is_ascii_digit());
    let is_bits = |word: &&str| is_number(word) && word.len() > 1 && word.chars().all(|c| c <= '1');
    let are_rows = !strings.is_empty() && (strings.iter().all(is_row) || strings.iter().all(is_bits));
    are_rows.then(|| strings.into_iter().map(|row| words::symbols(row).collect()).collect())
}

fn entries(row: &str) -> Vec<&str> {
    let row = row.trim().trim_end_matches(',');
    let entries =
        if row.contains(',') { row.split(',').collect_vec() } else { row.split_whitespace().collect() };
    let plain = entries.into_iter().map(|entry| match entry.trim().trim_matches(['"', '\'']).trim() {
        "null" | "None" | "false" | "False" => "",
        "true" | "True" => "1",
        word => word,
    });
    plain.collect()
}
