//! Plain text, which `verify` reads back.

use std::fmt;

use itertools::Itertools;

use super::palette::tell_apart;
use crate::puzzle::{Figure, Solution};

/// The word for each cell of the frame, holes included.
pub fn words(solution: &Solution) -> Vec<String> {
    let letters = if solution.figure == Figure::Regions { letters(solution) } else { None };
    let word = |(cell, &label): (u32, &u32)| match (solution.figure, &letters) {
        (Figure::Pieces { .. }, _) if !solution.board.has(cell) => "-".into(),
        (Figure::Pieces { letter, .. }, _) if label == 1 => letter.into(),
        (Figure::Pieces { .. }, _) => ".".into(),
        _ if !solution.board.has(cell) => ".".into(),
        (_, Some(letters)) => letters[label as usize].into(),
        (_, None) => label.to_string(),
    };
    (0..).zip(&solution.labels).map(word).collect()
}

/// The tiles' own initials where those differ, as with the pentominoes. Otherwise a to z, over and over.
fn letters(solution: &Solution) -> Option<Vec<char>> {
    let initials = solution
        .tiles
        .iter()
        .filter_map(|name| name.chars().next().filter(char::is_ascii_uppercase))
        .collect_vec();
    if !initials.is_empty() && initials.len() == solution.tiles.len() && initials.iter().all_unique() {
        return Some(initials);
    }
    Some(tell_apart(solution, 26, 26)?.into_iter().map(|mark| char::from(b'a' + mark as u8)).collect())
}

/// For a regular placement, its start and step.
pub fn caption(solution: &Solution) -> Option<String> {
    let (start, (right, up)) = solution.start_and_step()?;
    Some(format!("start {start}, step {right} right and {up} up"))
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(caption) = caption(self) {
            writeln!(f, "{caption}")?;
        }
        let words = words(self);
        let width = words.iter().map(String::len).max().unwrap_or(1);
        for row in words.chunks(self.board.frame.cols as usize) {
            writeln!(f, "{}", row.iter().map(|word| format!("{word:>width$}")).format(" "))?;
        }
        Ok(())
    }
}
