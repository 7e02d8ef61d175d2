//! The plain definition of a cut.

use super::cutting::{Cutting, Sameness};
use crate::base::text;
use crate::board::Cell;
use crate::problem::Fault;
use crate::puzzle::dissection::piece_of;
use crate::puzzle::solution::Solution;
use crate::puzzle::tile::Shape;

impl Cutting {
    pub(super) fn check_parts(&self, solution: &Solution) -> Result<(), Fault> {
        let frame = self.board.frame;
        if let Some(cell) = solution.left_out().next() {
            return Err(Fault::new([cell], format!("{} is left blank", frame.name(cell))));
        }
        let parts = self.board.patches(|a, b| solution.label(a) == solution.label(b));
        if let Some(number) = self.number.fixed().filter(|&number| number != parts.len() as i64) {
            let found = text::plural(parts.len(), "connected part");
            return Err(Fault::new([], format!("it has {found}, not {number}")));
        }
        self.check_sameness(&parts)?;
        self.marks.check(&frame, &piece_of(&parts, &frame))
    }

    fn check_sameness(&self, parts: &[Vec<Cell>]) -> Result<(), Fault> {
        let frame = self.board.frame;
        if matches!(self.sameness, Sameness::None) || parts.is_empty() {
            return Ok(());
        }
        let first = &parts[0];
        let name = |part: &[Cell]| frame.name(part[0]);
        if let Some(part) = parts.iter().find(|part| part.len() != first.len()) {
            let area = text::plural(part.len(), "cell");
            let message = format!(
                "the part at {} has {area}, and that at {} has {}",
                name(part),
                name(first),
                first.len()
            );
            return Err(Fault::new(part.clone(), message));
        }
        let Sameness::Shape(terms) = self.sameness else { return Ok(()) };
        let (turns, manner) = terms.freedom();
        let shape = |part: &[Cell]| Shape::new(part.iter().map(|&cell| frame.position(cell)));
        let forms = shape(first).forms(turns);
        match parts.iter().find(|part| !forms.contains(&shape(part))) {
            Some(part) => {
                let message =
                    format!("the part at {} is no copy of that at {}{manner}", name(part), name(first));
                Err(Fault::new(part.clone(), message))
            }
            None => Ok(()),
        }
    }
}
