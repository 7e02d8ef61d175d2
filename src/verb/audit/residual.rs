//! What is left of a part's clauses under a partial assignment, with a hash of it that is kept up to date.

use fastrand::Rng;
use itertools::Itertools;

use crate::base::Lists;
use crate::cnf::Cnf;
use crate::problem::Lit;

#[derive(Clone, Copy)]
struct Clause {
    true_lits: u32,
    /// How many literals are not false, and the sum of their keys.
    other_lits: u32,
    key: u128,
}

pub struct Residual<'a> {
    cnf: &'a Cnf,
    /// The variables from here on are the part's own.
    shown: u32,
    clauses: Vec<Clause>,
    /// For each literal: its clauses, how many of those are not yet met, and a random key.
    uses: Lists<u32>,
    open_uses: Vec<u32>,
    keys: Vec<u128>,
    values: Vec<Option<bool>>,
    pub trail: Vec<Lit>,
    /// The sum over the clauses that are not yet met. Two that differ are equal by a chance of about 2^-128.
    pub hash: u128,
    forced: Vec<Lit>,
    /// Own literals whose negations are in no open clause, so that they may as well hold.
    pure: Vec<Lit>,
}

impl<'a> Residual<'a> {
    /// `None` if propagation refutes the clauses. None of them may repeat a variable.
    pub fn new(cnf: &'a Cnf, shown: u32) -> Option<Self> {
        let lits = 2 * cnf.variables as usize;
        let mut rng = Rng::with_seed(0);
        let keys = (0..lits).map(|_| rng.u128(..)).collect_vec();
        let clause = |lits: &[Lit]| Clause {
            true_lits: 0,
            other_lits: lits.len() as u32,
            key: lits.iter().fold(0, |sum, lit| keys[lit.lidx()].wrapping_add(sum)),
        };
        let clauses = cnf.clauses.iter().map(clause).collect_vec();
        let pairs = (0..).zip(cnf.clauses.iter());
        let uses = Lists::grouped(
            lits,
            pairs.flat_map(|(index, lits)| lits.iter().map(move |lit| (lit.lidx() as u32, index))),
        );
        let mut residual = Residual {
            cnf,
            shown,
            hash: clauses.iter().fold(0, |sum, clause| mixed(clause.key).wrapping_add(sum)),
            clauses,
            open_uses: uses.iter().map(|uses| uses.len() as u32).collect(),
            uses,
            keys,
            values: vec![None; cnf.variables as usize],
            trail: Vec::new(),
            forced: cnf.clauses.iter().filter(|clause| clause.len() == 1).map(|clause| clause[0]).collect(),
            pure: Vec::new(),
        };
        let own =
            (shown..cnf.variables).flat_map(|variable| [Lit::positive(variable), Lit::negative(variable)]);
        residual.pure = own.filter(|&lit| residual.open_uses[(!lit).lidx()] == 0).collect();
        (!cnf.has_empty_clause() && residual.propagate()).then_some(residual)
    }

    pub fn is_open(&self, variable: u32) -> bool {
        self.values[variable as usize].is_none()
    }

    /// Whether the clauses may still be met. Either way, `retract` undoes it.
    pub fn assume(&mut self, lit: Lit) -> bool {
        self.forced.push(lit);
        self.propagate()
    }

    pub fn retract(&mut self, kept: usize) {
        while self.trail.len() > kept {
            let lit = self.trail.pop().expect("the trail is not empty");
            self.unassign(lit);
        }
    }

    fn propagate(&mut self) -> bool {
        while let Some(lit) = self.forced.pop().or_else(|| self.pure.pop()) {
            if self.is_open(lit.vidx32()) && !self.assign(lit) {
                self.forced.clear();
                self.pure.clear();
                return false;
            }
        }
        true
    }

    fn assign(&mut self, lit: Lit) -> bool {
        self.values[lit.vidx()] = Some(lit.is_pos());
        self.trail.push(lit);
        for &index in &self.uses[lit.lidx()] {
            let clause = &mut self.clauses[index as usize];
            clause.true_lits += 1;
            if clause.true_lits == 1 {
                self.hash = self.hash.wrapping_sub(mixed(clause.key));
                for &other in &self.cnf.clauses[index as usize] {
                    self.open_uses[other.lidx()] -= 1;
                    if self.open_uses[other.lidx()] == 0 && other.vidx32() >= self.shown {
                        self.pure.push(!other);
                    }
                }
            }
        }
        let mut is_possible = true;
        for &index in &self.uses[(!lit).lidx()] {
            let clause = &mut self.clauses[index as usize];
            let before = clause.key;
            clause.other_lits -= 1;
            clause.key = before.wrapping_sub(self.keys[(!lit).lidx()]);
            if clause.true_lits == 0 {
                self.hash = self.hash.wrapping_sub(mixed(before)).wrapping_add(mixed(clause.key));
                is_possible &= clause.other_lits > 0;
                if clause.other_lits == 1 {
                    let lits = &self.cnf.clauses[index as usize];
                    self.forced.extend(lits.iter().find(|other| self.values[other.vidx()].is_none()));
                }
            }
        }
        is_possible
    }

    fn unassign(&mut self, lit: Lit) {
        self.values[lit.vidx()] = None;
        for &index in &self.uses[(!lit).lidx()] {
            let clause = &mut self.clauses[index as usize];
            let before = clause.key;
            clause.other_lits += 1;
            clause.key = before.wrapping_add(self.keys[(!lit).lidx()]);
            if clause.true_lits == 0 {
                self.hash = self.hash.wrapping_sub(mixed(before)).wrapping_add(mixed(clause.key));
            }
        }
        for &index in &self.uses[lit.lidx()] {
            let clause = &mut self.clauses[index as usize];
            clause.true_lits -= 1;
            if clause.true_lits == 0 {
                self.hash = self.hash.wrapping_add(mixed(clause.key));
                for other in &self.cnf.clauses[index as usize] {
                    self.open_uses[other.lidx()] += 1;
                }
            }
        }
    }
}

/// Without this, a sum over the clauses would not tell which literals are together.
fn mixed(key: u128) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let round = |value: u128| (value ^ value >> 64).wrapping_mul(ODD);
    let twice = round(round(key));
    twice ^ twice >> 64
}
