//! Plain text, which `verify` reads back.

use std::fmt;

use itertools::Itertools;

use super::palette::tell_apart;
use crate::board::Cell;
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
    each_word(solution, &letters(solution)).map(|word| word.with_text(str::to_owned)).collect()
}

fn each_word(solution: &Solution, letters: &Option<Vec<char>>) -> impl Iterator<Item = Word> {
    // A dot is an empty cell wherever there can be one.
    let has_empty_cells = solution.has_gaps || matches!(solution.figure, Figure::Pieces { .. });
    let word = move |(cell, &label): (u32, &u32)| match (solution.figure, letters) {
        _ if !solution.board.has(cell) => Word::Letter(if has_empty_cells { '-' } else { '.' }),
        (Figure::Pieces { .. }, _) => Word::Letter(solution.piece_on(cell).map_or('.', |(letter, _)| letter)),
        _ if label == LEFT_OUT => Word::Letter('.'),
        (_, Some(letters)) => Word::Letter(letters[label as usize]),
        (_, None) => Word::Number(label),
    };
    (0..).zip(&solution.labels).map(word)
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
    let rows = solution.links.chunk_by(|a, b| frame.position(a[0]).1 == frame.position(b[0]).1);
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
        let (letters, mut line) = (letters(self), String::new());
        let width = each_word(self, &letters).map(|word| word.with_text(str::len)).max().unwrap_or(1);
        // Formatting each word by itself would take longer than finding the solution of a large board.
        for (word, column) in each_word(self, &letters).zip((1..=self.board.frame.cols).cycle()) {
            word.with_text(|text| {
                line.extend(std::iter::repeat_n(' ', width - text.len() + usize::from(column > 1)));
                line.push_str(text);
            });
            if column == self.board.frame.cols {
                writeln!(f, "{line}")?;
                line.clear();
            }
        }
        Ok(())
    }
}
