//! The rules of a cut, and short reasons why there may be none.

use crate::base::text;
use crate::board::{Board, Cell};
use crate::problem::Number;
use crate::puzzle::dissection::{Demand, Marks};
use crate::puzzle::tile::stock::Terms;

#[derive(Clone)]
pub struct Cutting {
    pub board: Board,
    /// Of the parts.
    pub number: Number,
    pub sameness: Sameness,
    pub marks: Marks,
}

/// What the parts have in common.
#[derive(Clone, Copy)]
pub enum Sameness {
    None,
    Area,
    /// Under the motions that a tile has on these terms. The board is not wrapped.
    Shape(Terms),
}

impl Cutting {
    /// The parts that the board has before any cut.
    pub(super) fn islands(&self) -> Vec<Vec<Cell>> {
        self.board.patches(|_, _| true)
    }

    pub(super) fn reason(&self) -> Option<String> {
        let number = self.number.fixed()?;
        let (cells, islands) = (self.board.size(), self.islands());
        let wanted = self.number.of("part");
        if number > cells as i64 || number < cells.min(1) as i64 {
            return Some(format!("{} cannot make {wanted}", text::plural(cells, "cell")));
        }
        let number = number as usize;
        if islands.len() > number {
            return Some(format!("the board is in {} parts already", islands.len()));
        }
        let marks = self.marks.all();
        if let Some(mark) =
            marks.iter().find(|mark| mark.demand == Demand::Apart && mark.cells.len() > number)
        {
            return Some(format!("{} cells must be apart, which takes more than {wanted}", mark.cells.len()));
        }
        if matches!(self.sameness, Sameness::None) || cells == 0 {
            return None;
        } else if !cells.is_multiple_of(number) {
            return Some(format!("{cells} cells cannot be shared equally among {wanted}"));
        }
        let size = cells / number;
        let island = islands.iter().find(|island| !island.len().is_multiple_of(size))?;
        let (place, area) = (self.board.frame.name(island[0]), text::plural(island.len(), "cell"));
        Some(format!("each part has {size} cells, but the board at {place} is cut off with {area}"))
    }
}
