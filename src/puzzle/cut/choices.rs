//! What the choices of a cut stand for: the seams, any digits of the number of parts, and any labels of the cells.

use crate::board::{Cell, Motion};
use crate::problem::{Choice, Label, Labelled, Pieces};
use crate::puzzle::dissection::Seams;
use crate::puzzle::rules::Meaning;
use crate::puzzle::solution::Solution;

pub struct Choices {
    pub seams: Seams,
    pub digits: usize,
    pub labels: Vec<Labelled>,
    /// The cell of each vertex.
    pub cells: Vec<Cell>,
}

impl Meaning for Choices {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        self.seams.image(motion, choice)
    }

    fn read(&self, values: &[bool]) -> Solution {
        self.seams.read(values)
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        self.seams.values(figure)
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        vec![self.seams.pairs[choice as usize].to_vec()]
    }

    fn label(&self, choice: Choice) -> Label {
        let name = |cell: Cell| self.seams.board.frame.name(cell);
        let Some(derived) = (choice as usize).checked_sub(self.seams.pairs.len()) else {
            let [a, b] = self.seams.pairs[choice as usize];
            return Label::new("cut", [a, b], format!("the cut runs between {} and {}", name(a), name(b)));
        };
        let Some(label) = derived.checked_sub(self.digits) else {
            return Label::new(
                "digit",
                [],
                format!("the number of parts has the binary digit {}", 1u32 << derived),
            );
        };
        let cell = |vertex: u32| self.cells[vertex as usize];
        match self.labels[label] {
            Labelled::Holds { part, vertex } => {
                let words = format!("piece {} holds {}", part + 1, name(cell(vertex)));
                Label { piece: Some(part as usize + 1), ..Label::new(Pieces::HOLDS, [cell(vertex)], words) }
            }
            Labelled::Begun { part, vertex } => {
                let words = format!("piece {} holds {} or a cell before it", part + 1, name(cell(vertex)));
                Label::new("begun", [cell(vertex)], words)
            }
            Labelled::First(vertex) => Label::new(
                "first",
                [cell(vertex)],
                format!("{} is the first cell of its piece", name(cell(vertex))),
            ),
        }
    }
}
