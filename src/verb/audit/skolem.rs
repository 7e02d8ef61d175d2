//! Guessing the auxiliary variables of a part as functions of the choices.
//!
//! Most encodings make their variables in an order in which each can be set from those before it: it keeps one value
//! unless a clause forces the other. That covers gates, ladders, binary codes, counters and totalizers. Such a guess is
//! a circuit, so a solver can test it on all solutions at once. The idea is that of Rabe and Seshia's incremental
//! determinization, without its learning.

use itertools::Either;

use super::part::Part;
use crate::base::Lists;
use crate::cnf::Formula;
use crate::cnf::answer::satisfies;
use crate::problem::{Lit, Mixed};

#[derive(Clone, Copy)]
pub struct Guess {
    /// Whether the variables are set from the last to the first.
    is_backwards: bool,
    /// The value of one that no clause forces.
    usual: bool,
}

impl Guess {
    pub const ALL: [Guess; 4] = [
        Guess { is_backwards: false, usual: false },
        Guess { is_backwards: false, usual: true },
        Guess { is_backwards: true, usual: false },
        Guess { is_backwards: true, usual: true },
    ];

    /// Whether the guess meets the part for these values of the choices.
    pub fn works(self, part: &Part, values: &[bool]) -> bool {
        let mut own = vec![self.usual; part.variables as usize];
        let is_met =
            |clause: &Mixed, own: &[bool]| satisfies(values, &clause.choices) || satisfies(own, &clause.own);
        let forcing = self.forcing(part);
        for variable in self.order(part) {
            if !forcing[variable].iter().all(|&index| is_met(&part.clauses[index as usize], &own)) {
                own[variable] = !self.usual;
            }
        }
        part.clauses.iter().all(|clause| is_met(clause, &own))
    }

    /// Adds the circuit, and returns the clauses that it does not meet by construction, in terms of its gates.
    pub fn encode(self, part: &Part, formula: &mut Formula) -> Vec<Vec<Lit>> {
        let mut own = vec![if self.usual { Formula::TRUE } else { Formula::FALSE }; part.variables as usize];
        let forcing = self.forcing(part);
        for variable in self.order(part) {
            let mut broken = Vec::new();
            for &index in &forcing[variable] {
                broken.push(!formula.or(part.clauses[index as usize].spelt(&own)));
            }
            let is_forced = formula.or(broken);
            own[variable] = if self.usual { !is_forced } else { is_forced };
        }
        let open = part.clauses.iter().filter(|clause| self.forced_by(clause).is_none());
        open.map(|clause| clause.spelt(&own).collect()).collect()
    }

    fn order(self, part: &Part) -> impl Iterator<Item = usize> {
        let variables = 0..part.variables as usize;
        if self.is_backwards { Either::Left(variables.rev()) } else { Either::Right(variables) }
    }

    /// The variable of the clause that is set last, unless its usual value would meet the clause.
    fn forced_by(self, clause: &Mixed) -> Option<u32> {
        let last = if self.is_backwards { clause.own.first() } else { clause.own.last() };
        last.filter(|lit| lit.is_pos() != self.usual).map(|lit| lit.vidx32())
    }

    /// For each variable, the clauses that may force it.
    fn forcing(self, part: &Part) -> Lists<u32> {
        let forced =
            (0..).zip(&part.clauses).filter_map(|(index, clause)| Some((self.forced_by(clause)?, index)));
        Lists::grouped(part.variables as usize, forced)
    }
}
