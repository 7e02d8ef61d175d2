//! The plain definition of a placement, rule by rule.

use itertools::Itertools;

use super::placement::{Placed, Placement};
use crate::base::{UnionFind, text};
use crate::board::{Cell, Lattice};
use crate::problem::Fault;
use crate::puzzle::solution::Solution;
use crate::puzzle::span::Span;

type Validity = std::result::Result<(), Fault>;

impl Placement {
    /// All but regularity. The pieces are in the order of their cells.
    pub(super) fn check_pieces(&self, pieces: &[Placed]) -> Validity {
        self.check_attacks(pieces)?;
        self.check_given(pieces)?;
        self.check_part(pieces)?;
        self.check_numbers(pieces)?;
        self.check_surroundings(pieces)?;
        self.check_extremity(pieces)
    }

    fn check_surroundings(&self, pieces: &[Placed]) -> Validity {
        self.check_quotas(pieces)?;
        self.check_guards(pieces)?;
        self.check_patterns(pieces)?;
        self.check_connection(pieces)
    }

    fn check_extremity(&self, pieces: &[Placed]) -> Validity {
        let keeps_rules = |changed: Vec<Placed>| {
            self.check_attacks(&changed).is_ok()
                && self.check_given(&changed).is_ok()
                && self.check_surroundings(&changed).is_ok()
        };
        let item = |(cell, _): Placed| (vec![cell], format!("a piece on {}", self.board.frame.name(cell)));
        let is_spare =
            |piece: &Placed| keeps_rules(pieces.iter().copied().filter(|own| own != piece).collect());
        let is_missing = |&piece: &Placed| keeps_rules(pieces.iter().copied().merge([piece]).collect());
        let missing = || {
            let is_occupied = self.occupancy(pieces);
            let empty = self.board.cells().filter(|&cell| !is_occupied[cell as usize]);
            empty.cartesian_product(0..self.kinds()).find(is_missing).map(item)
        };
        self.switches.extremity.check(|| pieces.iter().copied().find(is_spare).map(item), missing)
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

    /// Those of the pieces that one of them attacks.
    fn victims_of(&self, (cell, kind): Placed, pieces: &[Placed]) -> Vec<Placed> {
        let piece_on = |target: Cell| Some(pieces[pieces.binary_search_by_key(&target, |own| own.0).ok()?]);
        self.attacks(kind).targets(cell).into_iter().filter_map(piece_on).collect()
    }

    fn check_attacks(&self, pieces: &[Placed]) -> Validity {
        if self.is_peaceful() {
            return self.check_peace(pieces);
        } else if self.victims.is_all() && !self.switches.sides {
            return Ok(());
        }
        let name = |cell| self.board.frame.name(cell);
        for &(cell, kind) in pieces {
            let victims = self.victims_of((cell, kind), pieces);
            if let Some(&(foe, _)) = victims.iter().find(|victim| self.switches.sides && victim.1 != kind) {
                let message = format!(
                    "{} and {} are of different armies, and attack each other",
                    name(cell),
                    name(foe)
                );
                return Err(Fault::new([cell, foe], message));
            } else if !self.victims.contains(victims.len() as u32) {
                let found = text::plural(victims.len(), "piece");
                let wanted = Span::describe_all(&self.victims);
                return Err(Fault::new([cell], format!("{} attacks {found}, not {wanted}", name(cell))));
            }
        }
        Ok(())
    }

    /// That no piece attacks another, if none may.
    pub(super) fn check_peace(&self, pieces: &[Placed]) -> Validity {
        if !self.is_peaceful() {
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

    fn check_given(&self, pieces: &[Placed]) -> Validity {
        let is_empty = |cell: &Cell| pieces.binary_search_by_key(cell, |piece| piece.0).is_err();
        match self.given.iter().copied().find(is_empty) {
            Some(cell) => {
                Err(Fault::new([cell], format!("{} is given, but empty", self.board.frame.name(cell))))
            }
            None => Ok(()),
        }
    }

    fn check_part(&self, pieces: &[Placed]) -> Validity {
        let Some((cell, kind)) = self.lacking(&self.placed, pieces) else { return Ok(()) };
        let piece = if self.switches.sides { "army's piece" } else { &self.pieces[kind].name };
        let name = self.board.frame.name(cell);
        Err(Fault::new([cell], format!("it lacks the {piece} on {name} of the partial solution")))
    }

    fn check_numbers(&self, pieces: &[Placed]) -> Validity {
        if self.switches.sides {
            let black: usize = pieces.iter().map(|piece| piece.1).sum();
            let white = pieces.len() - black;
            if white == black && self.number.fixed().is_none_or(|number| number == white as i64) {
                return Ok(());
            }
            let wanted = self.number.fixed().map_or("as many".into(), |number| number.to_string());
            return Err(Fault::new(
                [],
                format!("its armies have {white} and {black} pieces, not {wanted} each"),
            ));
        }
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

    fn check_guards(&self, pieces: &[Placed]) -> Validity {
        if self.guards.is_all() {
            return Ok(());
        }
        let (frame, is_occupied) = (self.board.frame, self.occupancy(pieces));
        let mut guards = vec![0; frame.area()];
        for &(cell, kind) in pieces {
            for target in self.attacks(kind).targets(cell) {
                guards[target as usize] += 1;
            }
        }
        let is_wrong =
            |&cell: &Cell| !is_occupied[cell as usize] && !self.guards.contains(guards[cell as usize]);
        let mut wrong = self.board.cells().filter(is_wrong).collect_vec();
        let Some(found) = wrong.first().map(|&cell| guards[cell as usize]) else { return Ok(()) };
        wrong.retain(|&cell| guards[cell as usize] == found);
        let names = frame.names(&wrong);
        let wanted = Span::describe_all(&self.guards);
        let message = match found {
            0 => format!("no piece holds or attacks {names}"),
            _ => format!("the pieces that attack {names} number {found}, not {wanted}"),
        };
        Err(Fault::new(wrong, message))
    }

    fn check_patterns(&self, pieces: &[Placed]) -> Validity {
        for pattern in &self.patterns {
            let is_occupied = self.occupancy(pieces);
            let is_there = |cells: &Vec<(Cell, bool)>| {
                cells.iter().all(|&(cell, has)| is_occupied[cell as usize] == has)
            };
            if let Some(found) = pattern.occurrences(&self.board).find(is_there) {
                let cells = found.into_iter().map(|own| own.0).collect_vec();
                let message =
                    format!("the pattern {} occurs on {}", pattern.name, self.board.frame.names(&cells));
                return Err(Fault::new(cells, message));
            }
        }
        Ok(())
    }

    fn check_connection(&self, pieces: &[Placed]) -> Validity {
        if !self.switches.connected {
            return Ok(());
        }
        let Some(&(first, _)) = pieces.first() else { return Err(Fault::new([], "it has no piece".into())) };
        let mut joined = UnionFind::new(self.board.frame.area());
        for &piece in pieces {
            for (victim, _) in self.victims_of(piece, pieces) {
                joined.join(piece.0, victim);
            }
        }
        let Some(&(stray, _)) = pieces.iter().find(|piece| joined.least(piece.0) != first) else {
            return Ok(());
        };
        let [a, b] = [first, stray].map(|cell| self.board.frame.name(cell));
        Err(Fault::new([first, stray], format!("no chain of attacks joins {a} and {b}")))
    }
}
