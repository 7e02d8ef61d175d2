//! Cells by their names: `c3`, `c3.2` in a box, a rectangle such as `f6:h8`, or a place such as `centre`.

use itertools::Itertools;

use super::field;
use super::line::regex;
use crate::base::{Result, refuse, text};
use crate::board::{Board, Cell, Frame, Offset};

const PLACES: [&str; 9] = ["centre", "center", "nw", "ne", "sw", "se", "corners", "light", "dark"];

/// The cells that the words of an option name, all of which the board must have.
pub fn on_board(board: &Board, key: &str, words: &[String]) -> Result<Vec<Cell>> {
    let cells = cells(&board.frame, words)?;
    if let Some(&hole) = cells.iter().find(|&&cell| !board.has(cell)) {
        refuse!("--{key} names {}, which is missing from the board", board.frame.name(hole));
    }
    Ok(cells)
}

/// The cells that these names, rectangles and places stand for, sorted and without repeats.
pub fn cells(frame: &Frame, words: &[String]) -> Result<Vec<Cell>> {
    let mut is_named = vec![false; frame.area()];
    for word in words.iter().unique() {
        for cell in place(frame, word.trim())? {
            is_named[cell as usize] = true;
        }
    }
    Ok(is_named.iter().positions(|&named| named).map(|cell| cell as Cell).collect())
}

fn place(frame: &Frame, word: &str) -> Result<Vec<Cell>> {
    let between = |corners| Offset::within(corners).map(|position| frame.cell(position)).collect();
    Ok(match word.to_lowercase().as_str() {
        "centre" | "center" => {
            between([frame.corners()[1], frame.sides()].map(|far| far.map(|along| along / 2)))
        }
        "corners" => frame.outermost().into_iter().map(|corner| frame.cell(corner)).collect(),
        colour @ ("light" | "dark") if !frame.grid().is_rectilinear() => {
            refuse!("'{colour}' cannot go with a board of {}, which needs three colours", frame.grid().cells)
        }
        colour @ ("light" | "dark") => {
            (0..frame.area() as Cell).filter(|&cell| frame.is_dark(cell) == (colour == "dark")).collect()
        }
        _ => {
            let (from, to) = word.split_once(':').unwrap_or((word, word));
            let ends = [cell(frame, from)?, cell(frame, to)?].map(|end| frame.position(end));
            between(Offset::bounds(ends).expect("there are two"))
        }
    })
}

/// Whether the word is a place, a cell or a rectangle on some board. A longer column, as in `grid2`, is a
/// file's name far more often than a cell's.
pub fn look_like_cells(word: &str) -> bool {
    let is_cell = |name: &str| PLACES.contains(&name) || regex!(r"^[a-z]{1,2}\d+(\.\d+)?$").is_match(name);
    word.to_lowercase().split(':').all(is_cell)
}

/// The cell with a name such as `c3`, `nw` or `c3.2`, in any letter case.
pub fn cell(frame: &Frame, name: &str) -> Result<Cell> {
    let whole = name.to_lowercase();
    let (name, layer) = match whole.split_once('.') {
        Some((name, layer)) if field::is_digits(layer) && !frame.grid().is_flat() => {
            (name, layer.parse().ok().or(Some(0)))
        }
        _ => (whole.as_str(), (frame.layers == 1).then_some(1)),
    };
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_lowercase).count());
    let add = |sum: i32, letter: u8| sum.saturating_mul(26).saturating_add(i32::from(letter - b'a') + 1);
    let is_cell = !letters.is_empty() && field::is_digits(digits);
    let (column, rank) = match name {
        "nw" => (1, frame.rows),
        "ne" => (frame.cols, frame.rows),
        "sw" => (1, 1),
        "se" => (frame.cols, 1),
        _ if is_cell => (letters.bytes().fold(0, add), digits.parse().unwrap_or(0)),
        _ => return Err(text::unknown("cell", &whole, ["a1", "f6:h8"].into_iter().chain(PLACES))),
    };
    let Some(layer) = layer else { refuse!("cell {name} needs its layer in a box, as in {name}.1") };
    let position = Offset::new(column - 1, frame.rows - rank, layer - 1);
    if !frame.contains(position) {
        let [first, last] = [Offset::flat(0, frame.rows - 1), Offset { y: 0, ..frame.corners()[1] }]
            .map(|corner| frame.name(frame.cell(corner)));
        refuse!("cell {whole} is off the board, which runs from {first} to {last}");
    }
    Ok(frame.cell(position))
}
