//! The plain definition of a set of links.

use itertools::{Itertools, iproduct};

use super::linking::Linking;
use crate::base::{UnionFind, text};
use crate::board::Cell;
use crate::problem::Fault;
use crate::puzzle::span::Span;

type Validity = std::result::Result<(), Fault>;

impl Linking {
    /// The links are in order.
    pub(super) fn check_links(&self, links: &[[Cell; 2]]) -> Validity {
        self.check_moves(links)?;
        self.check_degrees(links)?;
        self.check_joins(links)?;
        if let Some(&link) = self.part.iter().find(|link| links.binary_search(link).is_err()) {
            return Err(Fault::new(link, format!("it lacks {} of the partial solution", self.name(link))));
        }
        if let Some(number) = self.number.fixed().filter(|&number| number != links.len() as i64) {
            return Err(Fault::new(
                [],
                format!("it has {}, not {number}", text::plural(links.len(), "move")),
            ));
        }
        self.check_extremity(links)
    }

    fn name(&self, link: [Cell; 2]) -> String {
        format!("the move {}", link.map(|cell| self.board.frame.name(cell)).join("-"))
    }

    pub(super) fn check_moves(&self, links: &[[Cell; 2]]) -> Validity {
        let frame = self.board.frame;
        let steps = self.piece.attacks(&frame);
        for &link in links {
            if link[0] == link[1]
                || !frame.steps_between(link[0], link[1]).any(|step| steps.binary_search(&step).is_ok())
            {
                let [from, to] = link.map(|cell| frame.name(cell));
                return Err(Fault::new(link, format!("{from} to {to} is no {} move", self.piece.name)));
            }
        }
        Ok(())
    }

    fn degrees_of(&self, links: &[[Cell; 2]]) -> Vec<u32> {
        let mut degrees = vec![0; self.board.frame.area()];
        for &cell in links.as_flattened() {
            degrees[cell as usize] += 1;
        }
        degrees
    }

    fn check_degrees(&self, links: &[[Cell; 2]]) -> Validity {
        let degrees = self.degrees_of(links);
        let Some(cell) = self.board.cells().find(|&cell| !self.degrees.contains(degrees[cell as usize]))
        else {
            return Ok(());
        };
        let found = text::plural(degrees[cell as usize] as usize, "move");
        let wanted = Span::describe_all(&self.degrees);
        Err(Fault::new([cell], format!("{} has {found}, not {wanted}", self.board.frame.name(cell))))
    }

    fn check_joins(&self, links: &[[Cell; 2]]) -> Validity {
        let mut joined = UnionFind::new(self.board.frame.area());
        for &[a, b] in links {
            if self.acyclic && joined.least(a) == joined.least(b) {
                return Err(Fault::new([a, b], format!("{} closes a cycle", self.name([a, b]))));
            }
            joined.join(a, b);
        }
        let mut pairs = self.board.cells().tuple_windows();
        match pairs.find(|&(a, b)| self.connected && joined.least(a) != joined.least(b)) {
            Some((a, b)) => {
                let [first, second] = [a, b].map(|cell| self.board.frame.name(cell));
                Err(Fault::new([a, b], format!("no moves lead from {first} to {second}")))
            }
            None => Ok(()),
        }
    }

    /// Only the degrees can stand in the way of a change.
    fn check_extremity(&self, links: &[[Cell; 2]]) -> Validity {
        let degrees = self.degrees_of(links);
        let may_change = |link: &[Cell; 2], by: i32| {
            link.iter().all(|&cell| self.degrees.contains(degrees[cell as usize].wrapping_add_signed(by)))
        };
        let item = |link: [Cell; 2]| (link.to_vec(), self.name(link));
        let spare = || links.iter().copied().find(|link| may_change(link, -1)).map(item);
        let missing = || {
            let steps = self.piece.attacks(&self.board.frame);
            let moves = iproduct!(self.board.cells(), steps);
            let moves = moves.filter_map(|(from, step)| Some([from, self.board.step(from, step)?]));
            let mut unused = moves.filter(|link| link[0] < link[1] && links.binary_search(link).is_err());
            unused.find(|link| may_change(link, 1)).map(item)
        };
        self.extremity.check(spare, missing)
    }
}
