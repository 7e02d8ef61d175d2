//! From a model's words to a question on each of its boards.

use itertools::Itertools;

use super::{By, Classes, Question};
use crate::board::{Board, Cell, Frame, Sizes, Turn};
use crate::error::{Result, input, refuse};
use crate::model::Model;
use crate::model::keys::{KEYS, Kind};
use crate::puzzle::Puzzle;
use crate::puzzle::dissection::{self, Demand, Dissection, Mark};
use crate::puzzle::piece::Piece;
use crate::puzzle::place::{Number, Placement};
use crate::puzzle::tile::Tiling;
use crate::puzzle::tour::Tour;
use crate::text;

impl Model {
    /// The question on the model's one board.
    pub fn question(&self) -> Result<Question> {
        if self.range()?.is_some() {
            refuse!("only count and compare take a range of boards; give one size");
        }
        self.build()
    }

    /// The question on each board of a range, or on the one board. Each is built when it is reached.
    pub fn questions(&self) -> Result<impl Iterator<Item = Result<Question>> + use<>> {
        let model = self.clone();
        let boards = self.range()?.map_or(vec![None], |range| range.into_iter().map(Some).collect());
        Ok(boards.into_iter().map(move |board| {
            let Some([size, rows, cols]) = board else { return model.build() };
            let mut model = model.clone();
            model.put_text("board", &format!("{rows}x{cols}"));
            model
                .build()
                .map(|question| question.in_range_at(size))
                .map_err(|error| error.within(format!("on {rows}x{cols}")))
        }))
    }

    /// The same solutions, not split into lines.
    pub(crate) fn drop_by(&mut self) {
        let is_by_number = self.text("by").and_then(|by| text::look_up(by, &By::NAMES)) == Some(By::Number);
        if is_by_number && !self.has("number") && !self.has("regular") {
            self.put_text("number", "any");
        }
        self.remove("by");
    }

    /// For a range, the side that varies, the rows and the columns of each board.
    fn range(&self) -> Result<Option<Vec<[usize; 3]>>> {
        let sizes = self.text("board").filter(|word| Sizes::is_meant(word)).map(Sizes::parse).transpose()?;
        Ok(sizes.and_then(|sizes| {
            Some(
                sizes
                    .varying?
                    .into_iter()
                    .zip(sizes.boards)
                    .map(|(size, (rows, cols))| [size, rows, cols])
                    .collect(),
            )
        }))
    }

    fn build(&self) -> Result<Question> {
        let kind = self.kind()?;
        if let Some(key) = KEYS
            .iter()
            .find(|key| self.has(key.name) && !key.puzzles.is_empty() && !key.puzzles.contains(&kind))
        {
            refuse!(
                "--{} belongs to {}, not to {}",
                key.name,
                key.puzzles.iter().map(|kind| kind.name()).join(" and "),
                kind.name()
            );
        }
        let mut model = self.clone();
        model.read_drawings()?;
        let board = model.board()?;
        let by = self.text("by").map(|word| text::choose("--by", word, &By::NAMES)).transpose()?;
        let puzzle = match kind {
            Kind::Quarter | Kind::Halve => {
                if dissection::centre_cell(&board).is_some_and(|centre| board.has(centre)) {
                    model.notes.push("the centre cell of an odd board is left out".into());
                }
                let turn = if kind == Kind::Quarter { Turn::Rot90 } else { Turn::Rot180 };
                let marks = model.marks(&board)?;
                Puzzle::Dissection(Dissection::new(board, turn, marks)?)
            }
            Kind::Place => Puzzle::Placement(self.placement(board, by)?),
            Kind::Tile => Puzzle::Tiling(Tiling::new(board, model.list("tiles"), self.tile_terms())?),
            Kind::Tour => {
                let (piece, ends) =
                    (Piece::parse(self.text("piece").unwrap_or("knight"))?, self.cells("ends", &board)?);
                Puzzle::Tour(Tour::new(board, piece, self.switch("open"), ends, self.switch("directed"))?)
            }
        };
        match (by, &puzzle) {
            (Some(By::Length), Puzzle::Dissection(rules)) => rules.require_single_path("--by length")?,
            (Some(By::Length), _) => refuse!("--by length belongs to quarter, not to {}", kind.name()),
            (Some(By::Number), _) if kind != Kind::Place => {
                refuse!("--by number belongs to place, not to {}", kind.name())
            }
            _ => {}
        }
        let imposed = self
            .list("symmetry")
            .iter()
            .map(|name| text::choose("symmetry", name, &Turn::NAMES))
            .try_collect()?;
        let classes = match (self.switch("distinct"), self.list("up-to")) {
            (false, []) => Classes::None,
            (true, []) => Classes::Distinct,
            (false, names) => Classes::up_to(names)?,
            (true, _) => refuse!("--distinct takes every symmetry and --up-to only some; give one of them"),
        };
        Question::new(model, puzzle, imposed, classes, by)
    }

    fn board(&self) -> Result<Board> {
        let word = self
            .text("board")
            .ok_or_else(|| input!("the model has no board; add a line such as board = \"8\""))?;
        let topology = self.topology()?;
        let board = if let Some((drawing, frame)) = self.drawing()? {
            Board::drawn(&drawing, &frame, topology)?
        } else if Sizes::is_meant(word) {
            let (rows, cols) = Sizes::parse(word)?.boards[0];
            Board::full(Frame::new(rows, cols, topology)?)
        } else {
            refuse!(
                "the board '{}' is no size (8, 6x10), no file, and no drawing in x and . (.xx./xxxx)",
                text::one_line(word)
            );
        };
        let removed = board.frame.named(self.list("remove"))?;
        Ok(board.without(&removed))
    }

    fn cells(&self, key: &str, board: &Board) -> Result<Vec<Cell>> {
        cells_on(board, key, self.list(key))
    }

    fn marks(&mut self, board: &Board) -> Result<Vec<Mark>> {
        let mut marks = Vec::new();
        for (key, demand) in Demand::NAMES {
            for words in self.groups(key)? {
                let cells = cells_on(board, key, &words)?;
                if let [cell] = cells[..] {
                    self.notes.push(format!(
                        "--{key} {} is a group of one cell, which asks nothing; write a group as a1,b2",
                        board.frame.name(cell)
                    ));
                }
                marks.push(Mark { demand, cells });
            }
        }
        Ok(marks)
    }

    fn placement(&self, board: Board, by: Option<By>) -> Result<Placement> {
        let (frame, regular) = (board.frame, self.switch("regular"));
        let side = frame.rows.min(frame.cols);
        let number = Number::parse(
            self.text("number").unwrap_or(if by == Some(By::Number) && !regular { "any" } else { "n" }),
            side,
        )?;
        if regular && !frame.is_square_torus() {
            refuse!("--regular needs a square torus; give one side and --torus");
        }
        if regular && number != Number::Exactly(side.into()) {
            refuse!("a regular placement has n pieces; drop --number");
        }
        let (piece, given) =
            (Piece::parse(self.text("piece").unwrap_or("queen"))?, self.cells("given", &board)?);
        Ok(Placement { board, piece, number, given, holes_block: self.switch("holes-block"), regular })
    }
}

/// The cells that the words of an option name, all of which the board must have.
fn cells_on(board: &Board, key: &str, words: &[String]) -> Result<Vec<Cell>> {
    let cells = board.frame.named(words)?;
    match cells.iter().find(|&&cell| !board.has(cell)) {
        Some(&hole) => refuse!("--{key} names {}, which is missing from the board", board.frame.name(hole)),
        None => Ok(cells),
    }
}
