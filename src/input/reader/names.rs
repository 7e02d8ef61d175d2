//! Cells by their names: `c3`, a rectangle such as `f6:h8`, or a place such as `centre`.

use itertools::{Itertools, iproduct};

use super::field;
use super::line::regex;
use crate::base::{Result, refuse, text};
use crate::board::{Board, Cell, Frame};

const PLACES: [&str; 7] = ["centre", "center", "nw", "ne", "sw", "se", "corners"];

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
    let (right, bottom) = (frame.cols - 1, frame.rows - 1);
    let position = |name| cell(frame, name).map(|cell| frame.position(cell));
    let mut is_named = vec![false; frame.area()];
    for word in words.iter().unique().map(|word| word.trim()) {
        let (from, to) = word.split_once(':').unwrap_or((word, word));
        let corners = match word.to_lowercase().as_str() {
            "centre" | "center" => vec![[(right / 2, bottom / 2), (frame.cols / 2, frame.rows / 2)]],
            "corners" => iproduct!([0, right], [0, bottom]).map(|corner| [corner; 2]).collect(),
            _ => vec![[position(from)?, position(to)?]],
        };
        for [(x0, y0), (x1, y1)] in corners {
            for (x, y) in iproduct!(x0.min(x1)..=x0.max(x1), y0.min(y1)..=y0.max(y1)) {
                is_named[frame.cell((x, y)) as usize] = true;
            }
        }
    }
    Ok(is_named.iter().positions(|&named| named).map(|cell| cell as Cell).collect())
}

/// Whether the word is a place, a cell or a rectangle on some board. A longer column, as in `grid2`, is a
/// file's name far more often than a cell's.
pub fn look_like_cells(word: &str) -> bool {
    let is_cell = |name: &str| PLACES.contains(&name) || regex!(r"^[a-z]{1,2}\d+$").is_match(name);
    word.to_lowercase().split(':').all(is_cell)
}

/// The cell with a name such as `c3` or `nw`, in any letter case.
pub fn cell(frame: &Frame, name: &str) -> Result<Cell> {
    let name = name.to_lowercase();
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_lowercase).count());
    let add = |sum: i32, letter: u8| sum.saturating_mul(26).saturating_add(i32::from(letter - b'a') + 1);
    let is_cell = !letters.is_empty() && field::is_digits(digits);
    let (column, rank) = match &name[..] {
        "nw" => (1, frame.rows),
        "ne" => (frame.cols, frame.rows),
        "sw" => (1, 1),
        "se" => (frame.cols, 1),
        _ if is_cell => (letters.bytes().fold(0, add), digits.parse().unwrap_or(0)),
        _ => return Err(text::unknown("cell", &name, ["a1", "f6:h8"].into_iter().chain(PLACES))),
    };
    if column > frame.cols || !(1..=frame.rows).contains(&rank) {
        refuse!("cell {name} is off the board, which runs from a1 to {}", frame.name(frame.cols as Cell - 1));
    }
    Ok(((frame.rows - rank) * frame.cols + column - 1) as Cell)
}
