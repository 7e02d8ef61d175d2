//! The keys `board`, `torus`, `cylinder` and `remove`.

use crate::base::{Result, refuse, text};
use crate::board::{Board, Frame};
use crate::input::model::Model;
use crate::input::model::notation::Sizes;
use crate::input::reader::names;

pub struct Boards {
    /// As it was typed, or for a file as one word.
    pub word: String,
    /// At least one.
    pub each: Vec<Outline>,
    /// What a name such as `ne` means depends on the frame.
    removed: Vec<String>,
}

/// One board, before any cells are removed.
pub struct Outline {
    pub frame: Frame,
    /// In a range, the side that varies.
    pub size: Option<usize>,
    /// `None` for a whole rectangle.
    drawn: Option<Board>,
}

impl Boards {
    pub fn parse(model: &Model, drawn: Option<Board>) -> Result<Boards> {
        let Some(word) = model.text("board") else {
            refuse!("the model has no board; add a line such as board = \"8\"")
        };
        let (geometry, mut each) = (model.geometry()?, Vec::new());
        if let Some(board) = drawn {
            each.push(Outline { frame: board.frame, size: None, drawn: Some(board) });
        } else if Sizes::is_meant(word) {
            let Sizes { boards, varying } = Sizes::parse(word)?;
            for (index, (rows, cols)) in boards.into_iter().enumerate() {
                let size = varying.as_ref().map(|sizes| sizes[index]);
                each.push(Outline { frame: Frame::new(rows, cols, geometry)?, size, drawn: None });
            }
        } else {
            refuse!(
                "the board '{}' is no size (8, 6x10), no file, and no drawing in x and . (.xx./xxxx)",
                text::one_line(word)
            );
        }
        Ok(Boards { word: word.to_owned(), each, removed: model.list("remove").to_vec() })
    }

    pub fn is_drawn(&self) -> bool {
        self.each[0].drawn.is_some()
    }

    /// Whether the shorter side is the rows of one board, and the columns of another.
    pub fn shorter_side_changes(&self) -> bool {
        let frames = || self.each.iter().map(|board| board.frame);
        frames().any(|frame| frame.rows < frame.cols) && frames().any(|frame| frame.rows > frame.cols)
    }

    pub fn board(&self, outline: &Outline) -> Result<Board> {
        let whole = outline.drawn.clone().unwrap_or_else(|| Board::full(outline.frame));
        Ok(whole.without(&names::cells(&outline.frame, &self.removed)?))
    }
}
