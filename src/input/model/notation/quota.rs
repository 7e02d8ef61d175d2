//! The words of `--quota`.

use itertools::Itertools;

use super::span;
use crate::base::{Result, input, refuse, text};
use crate::board::Board;
use crate::input::model::reading::Reading;
use crate::input::reader::figure::{self, Expect};
use crate::input::reader::names;
use crate::puzzle::place::quota::{Lines, Place, Quota};
use crate::puzzle::{Figure, Solution, Span};

const LINES: [(&str, &[Lines]); 7] = [
    ("rows", &[Lines::Rows]),
    ("columns", &[Lines::Columns]),
    ("diagonals", &[Lines::Rising, Lines::Falling]),
    ("rising", &[Lines::Rising]),
    ("falling", &[Lines::Falling]),
    ("pillars", &[Lines::Pillars]),
    ("layers", &[Lines::Layers]),
];

/// How an error names the value of a key, which is what a file held unless it is one line.
pub fn source_name(key: &str, value: &str) -> String {
    let place = format!("--{key}");
    if value.contains('\n') { place } else { format!("{place} '{value:.60}' is no file, and as it stands") }
}

/// Takes `WHERE=RANGE` apart.
pub fn split(entry: &str) -> Result<(&str, Span)> {
    let shown = text::one_line(entry);
    let Some((place, range)) = entry.rsplit_once('=').filter(|(place, _)| !place.is_empty()) else {
        refuse!("--quota '{shown:.60}' is not WHERE=RANGE; write rows=2, a1:d4=1.. or AAB/ABB=0..1");
    };
    let span = span::parse(range);
    Ok((place, span.ok_or_else(|| input!("--quota '{shown:.60}' must end in {}", span::FORMS))?))
}

pub fn names_lines(place: &str) -> bool {
    text::look_up(place, &LINES).is_some()
}

/// The diagonals make two quotas. Remarks on a grid are added to `notes`.
pub fn parse(entry: &str, board: &Board, reading: Reading, notes: &mut Vec<String>) -> Result<Vec<Quota>> {
    let (place, span) = split(entry)?;
    if let Some(lines) = text::look_up(place, &LINES) {
        if board.frame.grid().is_flat() && matches!(lines, [Lines::Pillars | Lines::Layers]) {
            refuse!("--quota {} needs a box, such as 3x3x3", place.trim());
        }
        return Ok(lines.iter().map(|&lines| Quota { place: Place::Lines(lines), span }).collect());
    }
    // A missing file's name may be as long as the board has cells, so one word is a grid only on one row.
    let is_grid = place.contains(['/', '|', '\n'])
        || board.frame.rows == 1 && place.chars().count() == board.frame.area();
    let place = match names::cells(&board.frame, &place.split(',').map(str::to_owned).collect_vec()) {
        Ok(cells) if !place.contains('\n') => Place::Cells(place.trim().to_owned(), cells),
        Err(cause) if !is_grid => refuse!(
            "--quota '{:.60}' is not rows, columns or diagonals, and no file or grid; as cells: {cause}",
            text::one_line(place)
        ),
        _ => {
            let blank = Solution::blank(board, Figure::Regions);
            let read = figure::part(place, &blank, Expect::Names, reading.is_lenient());
            let (grid, more) = read.map_err(|error| error.within(source_name("quota", place)))?;
            notes.extend(more);
            Place::Lettered(grid.tiles().iter().cloned().zip(grid.regions()).collect())
        }
    };
    Ok(vec![Quota { place, span }])
}
