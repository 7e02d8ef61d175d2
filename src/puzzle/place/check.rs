//! The plain definition of a placement, rule by rule.

use itertools::Itertools;

use super::placement::{Placed, Placement};
use crate::base::text;
use crate::board::{Cell, Lattice};
use crate::problem::Fault;
use crate::puzzle::solution::Solution;

type Validity = std::result::Result<(), Fault>;

impl Placement {
    /// All but regularity. The pieces are in the order of their cells.
    pub(super) fn check_pieces(&self, pieces: &[Placed]) -> Validity {
        self.check_peace(pieces)?;
        self.check_fixed(pieces)?;
        self.check_numbers(pieces)?;
        self.check_quotas(pieces)?;
        self.check_domination(pieces)
    }

    pub(super) fn check_regularity(&self, solution: &Solution) -> Validity {
        if !self.switches.regular && !self.switches.irregular {
            return Ok(());
        }
        let (frame, cells) = (self.board.frame, solution.occupied());
        let message = match Lattice::through(&frame, &cells).map(|lattice| lattice.spelt(&frame)) {
            None if self.switches.regular => "the pieces do not follow one another by a single step".into(),
            Some((start, (right, up))) if self.switches.irregular => {
                format!("it is regular: the pieces start at {start} and step {right} right and {up} up")
            }
            _ => return Ok(()),
        };
        Err(Fault::new(cells, message))
    }

    fn occupancy(&self, pieces: &[Placed]) -> Vec<bool> {
        let mut is_occupied = vec![false; self.board.frame.area()];
        for &(cell, _) in pieces {
            is_occupied[cell as usize] = true;
        }
        is_occupied
    }

    pub(super) fn check_peace(&self, pieces: &[Placed]) -> Validity {
        if self.switches.may_attack {
            return Ok(());
        }
        let (frame, is_occupied) = (self.board.frame, self.occupancy(pieces));
        for &(cell, kind) in pieces {
            let (attacks, is_hit) = (self.attacks(kind), |other: &Cell| is_occupied[*other as usize]);
            // Like pieces attack each other both ways, so for them half the directions are enough.
            let victim = if self.army.is_empty() {
                attacks.ahead(cell).find(is_hit)
            } else {
                attacks.around(cell).find(is_hit)
            };
            let Some(victim) = victim else { continue };
            let [own, other] = [cell, victim].map(|cell| frame.name(cell));
            let message = match self.army.is_empty() {
                true => format!("{own} and {other} attack each other"),
                false => format!("the {} on {own} attacks {other}", attacks.piece.name),
            };
            return Err(Fault::new([cell, victim], message));
        }
        Ok(())
    }

    fn check_fixed(&self, pieces: &[Placed]) -> Validity {
        let name = |cell| self.board.frame.name(cell);
        let is_empty = |cell: &Cell| pieces.binary_search_by_key(cell, |piece| piece.0).is_err();
        if let Some(cell) = self.given.iter().copied().find(is_empty) {
            return Err(Fault::new([cell], format!("{} is given, but empty", name(cell))));
        }
        let Some(&(cell, kind)) = self.placed.iter().find(|placed| pieces.binary_search(placed).is_err())
        else {
            return Ok(());
        };
        let piece = &self.pieces[kind].name;
        Err(Fault::new([cell], format!("it lacks the {piece} on {} of the partial solution", name(cell))))
    }

    fn check_numbers(&self, pieces: &[Placed]) -> Validity {
        for (kind, &number) in self.army.iter().enumerate() {
            let cells = pieces.iter().filter(|piece| piece.1 == kind).map(|piece| piece.0).collect_vec();
            if cells.len() != number as usize {
                let found = self.pieces[kind].counted(cells.len() as i64);
                return Err(Fault::new(cells, format!("it has {found}, not {number}")));
            }
        }
        match self.number.fixed().filter(|&number| number != pieces.len() as i64) {
            Some(number) => {
                Err(Fault::new([], format!("it has {}, not {number}", text::plural(pieces.len(), "piece"))))
            }
            None => Ok(()),
        }
    }

    fn check_quotas(&self, pieces: &[Placed]) -> Validity {
        for quota in &self.quotas {
            let is_occupied = self.occupancy(pieces);
            for region in quota.regions(&self.board) {
                let held =
                    region.cells.iter().copied().filter(|&cell| is_occupied[cell as usize]).collect_vec();
                if quota.span.contains(held.len()) {
                    continue;
                }
                let (found, wanted) = (text::plural(held.len(), "piece"), quota.span.describe());
                // Too many pieces are at fault themselves. Of too few, the whole region is.
                let cells = if held.len() < quota.span.least as usize { region.cells } else { held };
                let names = self.board.frame.names(&cells);
                let message = format!("{} has {found}, but its quota is {wanted}: see {names}", region.name);
                return Err(Fault::new(cells, message));
            }
        }
        Ok(())
    }

    fn check_domination(&self, pieces: &[Placed]) -> Validity {
        if !self.switches.dominate {
            return Ok(());
        }
        let mut is_dominated = self.occupancy(pieces);
        for &(cell, kind) in pieces {
            for other in self.attacks(kind).around(cell) {
                is_dominated[other as usize] = true;
            }
        }
        let free = self.board.cells().filter(|&cell| !is_dominated[cell as usize]).collect_vec();
        if free.is_empty() {
            return Ok(());
        }
        let message = format!("no piece holds or attacks {}", self.board.frame.names(&free));
        Err(Fault::new(free, message))
    }
}
