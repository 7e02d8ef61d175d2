//! Reading a solution that `solve` printed or a person typed.

use itertools::Itertools;
use serde::Deserialize;

use super::{Fault, Figure, Solution};
use crate::board::{Board, Cell, SIDES};
use crate::error::{Result, input, refuse};
use crate::text;

const GAPS: [&str; 5] = ["", ".", "-", "_", "·"];

/// A grid of words, not yet matched to a board.
pub struct Typed {
    rows: Vec<Row>,
    tiles: Vec<String>,
    is_json: bool,
}

struct Row {
    number: usize,
    line: String,
    /// Each with its column, from 1.
    words: Vec<(usize, String)>,
}

#[derive(Deserialize)]
struct Json {
    grid: Vec<Vec<Option<u32>>>,
    #[serde(default)]
    tiles: Vec<String>,
}

impl Typed {
    pub fn parse(text: &str, figure: Figure) -> Result<Typed> {
        if text.trim_start().starts_with('{') {
            let json: Json =
                serde_json::from_str(text).map_err(|cause| input!("not the JSON of a solution: {cause}"))?;
            let word = |label: &Option<u32>| (1, label.map_or(String::new(), |label| label.to_string()));
            let row = |(number, row): (usize, &Vec<_>)| Row {
                number,
                line: format!("{row:?}"),
                words: row.iter().map(word).collect(),
            };
            return Ok(Typed {
                rows: (1..).zip(&json.grid).map(row).collect(),
                tiles: json.tiles,
                is_json: true,
            });
        }
        let lines = text::rows(text).filter(|(_, line)| !line.trim().is_empty());
        let rows =
            lines.map(|(number, line)| Row { number, line: line.to_owned(), words: words(line, figure) });
        Ok(Typed { rows: rows.collect(), tiles: Vec::new(), is_json: false })
    }

    /// The side of a square grid, which may have a title above it.
    pub fn side(&self) -> usize {
        let widest_below = self.rows.iter().skip(1).map(|row| row.words.len()).max().unwrap_or(0);
        let is_word = |(_, word): &(usize, String)| piece_label(word).is_none();
        let has_title = self.rows.first().is_some_and(|row| row.words.iter().any(is_word));
        self.rows.len() - usize::from(has_title && widest_below < self.rows.len())
    }

    /// Lays the grid on the board. Text that is no such grid is an error; a mark on a hole is a fault.
    pub fn on(
        mut self,
        board: &Board,
        figure: Figure,
        notes: &mut Vec<String>,
    ) -> Result<std::result::Result<Solution, Fault>> {
        let frame = board.frame;
        if self.rows.len() > frame.rows as usize && !self.is_json {
            // A spreadsheet writes its empty rows too.
            self.rows.retain(|row| row.words.iter().any(|(_, word)| !word.is_empty()));
        }
        if self.rows.len() == frame.rows as usize + 1 && !self.is_json {
            notes.push(format!(
                "skipped the title line '{}'",
                text::one_line(self.rows.remove(0).line.trim())
            ));
        }
        if self.rows.len() != frame.rows as usize {
            refuse!(
                "the solution has {}, but the board has {}",
                text::plural(self.rows.len(), "row"),
                frame.rows
            );
        }
        let mut solution = Solution::blank(board, figure);
        let mut names: Vec<(Cell, &str)> = Vec::new();
        for (y, row) in (0..).zip(&self.rows) {
            let all = (0..frame.cols).map(|x| (y * frame.cols + x) as Cell).collect_vec();
            let present = all.iter().copied().filter(|&cell| board.has(cell)).collect_vec();
            let has_gaps = row.words.iter().any(|(_, word)| GAPS.contains(&word.as_str()));
            // Holes may have been left blank, so that only the cells have words.
            let skips_holes =
                row.words.len() == present.len() && (!has_gaps || matches!(figure, Figure::Pieces { .. }));
            let cells = if skips_holes { &present } else { &all };
            if let Some((column, _)) = row.words.iter().skip(cells.len()).find(|(_, word)| !word.is_empty()) {
                return Err(text::complain_at(
                    row.number,
                    *column,
                    &row.line,
                    &format!("the board has only {} columns", frame.cols),
                ));
            }
            for (index, &cell) in cells.iter().enumerate() {
                let (column, word) =
                    row.words.get(index).map_or((1, ""), |(column, word)| (*column, word.as_str()));
                let complain = |cause: String| text::complain_at(row.number, column, &row.line, &cause);
                let label = match figure {
                    Figure::Pieces { .. } => piece_label(word).ok_or_else(|| {
                        complain(format!("'{word}' is neither a piece (Q) nor an empty cell (.)"))
                    })?,
                    _ if GAPS.contains(&word) || (!board.has(cell) && ["#", "0"].contains(&word)) => None,
                    Figure::Regions => Some(0),
                    Figure::Tour { .. } => {
                        Some(word.parse().map_err(|_| complain(format!("'{word}' is not a move number")))?)
                    }
                };
                let fault = |what: &str| Ok(Err(Fault::new([cell], format!("{} {what}", frame.name(cell)))));
                match (label, board.has(cell)) {
                    (Some(_), false) => return fault("is not on the board"),
                    (None, true) if !matches!(figure, Figure::Pieces { .. }) => {
                        return fault("is left blank");
                    }
                    _ => solution.labels[cell as usize] = label.unwrap_or(0),
                }
                names.extend(board.has(cell).then_some((cell, word)));
            }
        }
        if figure == Figure::Regions {
            number_regions(&mut solution, &names, &self.tiles);
        }
        Ok(Ok(solution))
    }
}

/// `Some(None)` for an empty cell.
fn piece_label(word: &str) -> Option<Option<u32>> {
    let is_piece = |c: char| c.is_alphabetic() || "1*#".contains(c) || ('♔'..='♟').contains(&c);
    match word.chars().exactly_one() {
        _ if GAPS.contains(&word) || word == "0" => Some(None),
        Ok(c) if is_piece(c) => Some(Some(1)),
        _ => None,
    }
}

/// A region is a connected patch of one name, so that letters can be used again. Letter case counts,
/// since people who run out of letters go on in capitals.
fn number_regions(solution: &mut Solution, names: &[(Cell, &str)], tiles: &[String]) {
    let mut name_of = vec![""; solution.labels.len()];
    names.iter().for_each(|&(cell, name)| name_of[cell as usize] = name);
    for (index, region) in
        (0..).zip(solution.board.parts(&SIDES, |a, b| name_of[a as usize] == name_of[b as usize]))
    {
        region.iter().for_each(|&cell| solution.labels[cell as usize] = index);
        if !tiles.is_empty() {
            let tile = name_of[region[0] as usize].parse().ok().and_then(|laid: usize| tiles.get(laid));
            solution.tiles.push(tile.cloned().unwrap_or_default());
        }
    }
}

/// Fields if the line has separators, words if it has spaces between them, and otherwise characters.
fn words(line: &str, figure: Figure) -> Vec<(usize, String)> {
    let separator = ['\t', ',', ';', '|'].into_iter().find(|&separator| line.trim().contains(separator));
    let mut words = vec![(1, String::new())];
    for (column, c) in (1..).zip(line.chars()) {
        if separator.map_or(c.is_whitespace(), |separator| c == separator) {
            words.push((column + 1, String::new()));
        } else if let Some((_, word)) = words.last_mut().filter(|_| !c.is_whitespace() && c != '"') {
            word.push(c);
        }
    }
    if separator.is_some_and(|separator| separator != '|') {
        return words;
    }
    words.retain(|(_, word)| !word.is_empty());
    let is_name = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()) || GAPS.contains(&word);
    let are_names = matches!(figure, Figure::Tour { .. })
        || (figure == Figure::Regions && words.len() > 1 && words.iter().all(|(_, word)| is_name(word)));
    if are_names {
        return words;
    }
    words.iter().flat_map(|(column, word)| (*column..).zip(word.chars().map(String::from))).collect()
}
