//! Plain text, which `verify` reads back. The layers of a box stand side by side, with bars between them.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::palette::tell_apart;
use crate::board::{Cell, Offset};
use crate::puzzle::{Figure, LEFT_OUT, NO_LINKS, Solution};

/// What a cell shows.
#[derive(Clone, Copy)]
enum Word {
    Letter(char),
    Number(u32),
}

impl Word {
    fn with_text<T>(self, read: impl FnOnce(&str) -> T) -> T {
        match self {
            Word::Letter(letter) => read(letter.encode_utf8(&mut [0; 4])),
            Word::Number(number) => read(itoa::Buffer::new().format(number)),
        }
    }
}

/// The word for each cell of the frame, holes included.
pub fn words(solution: &Solution) -> Vec<String> {
    each_word(solution, &letters(solution), 0..solution.labels.len())
        .map(|word| word.with_text(str::to_owned))
        .collect()
}

fn each_word(
    solution: &Solution,
    letters: &Option<Vec<char>>,
    cells: Range<usize>,
) -> impl Iterator<Item = Word> {
    // A dot is an empty cell wherever there can be one.
    let has_empty_cells = solution.has_gaps || matches!(solution.figure, Figure::Pieces { .. });
    let word = move |(cell, &label): (u32, &u32)| match (solution.figure, letters) {
        _ if !solution.board.has(cell) => Word::Letter(if has_empty_cells { '-' } else { '.' }),
        (Figure::Pieces { .. }, _) => Word::Letter(solution.piece_on(cell).map_or('.', |(letter, _)| letter)),
        _ if label == LEFT_OUT => Word::Letter('.'),
        (_, Some(letters)) => Word::Letter(letters[label as usize]),
        (_, None) => Word::Number(label),
    };
    (cells.start as Cell..).zip(&solution.labels[cells]).map(word)
}

/// The tiles' own initials where those differ, as with the pentominoes. Otherwise a to z, over and over.
fn letters(solution: &Solution) -> Option<Vec<char>> {
    if solution.figure != Figure::Regions {
        return None;
    }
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

/// A line for each row of the board from which moves lead on.
pub fn links(solution: &Solution) -> String {
    let frame = solution.board.frame;
    let name = |link: &[Cell; 2]| link.map(|cell| frame.name(cell)).join("-");
    let rows = solution.links.chunk_by(|a, b| a[0] / frame.cols as Cell == b[0] / frame.cols as Cell);
    let text = rows.map(|links| links.iter().map(name).join(" ") + "\n").join("");
    if text.is_empty() { format!("{NO_LINKS}\n") } else { text }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.figure == Figure::Links {
            return f.write_str(&links(self));
        }
        if let Some(caption) = caption(self) {
            writeln!(f, "{caption}")?;
        }
        let frame = self.board.frame;
        let letters = letters(self);
        let width = each_word(self, &letters, 0..frame.area())
            .map(|word| word.with_text(str::len))
            .max()
            .unwrap_or(1);
        // Each row of hexagons lies half a cell to the left of the one above.
        let is_sheared = !frame.grid().is_rectilinear();
        let pitch = if is_sheared { (width + 1).next_multiple_of(2) } else { width + 1 };
        let mut line = String::new();
        for y in 0..frame.rows {
            let indent = if is_sheared { (frame.rows - 1 - y) as usize * pitch / 2 } else { 0 };
            line.extend(std::iter::repeat_n(' ', indent));
            for z in 0..frame.layers {
                if z > 0 {
                    line.push_str(" | ");
                }
                let first = frame.cell(Offset { x: 0, y, z }) as usize;
                // Formatting each word by itself would take longer than finding the solution of a large board.
                for (x, word) in each_word(self, &letters, first..first + frame.cols as usize).enumerate() {
                    word.with_text(|text| {
                        for _ in text.len()..if x == 0 { width } else { pitch } {
                            line.push(' ');
                        }
                        line.push_str(text);
                    });
                }
            }
            writeln!(f, "{line}")?;
            line.clear();
        }
        Ok(())
    }
}
