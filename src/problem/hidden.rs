//! Clauses with variables of their own, which tell no solutions apart.
//!
//! A solution is one for which some values of those variables meet the clauses. Only a SAT solver can count such
//! solutions. But most such variables merely name a part of a formula, and can be resolved away (Davis and
//! Putnam, 1960), which leaves clauses that every engine can read.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::choice::{Lit, substituted};

/// Resolution is given up at so many pairs of clauses in all, a few tenths of a second.
const MOST_RESOLUTIONS: usize = 2_000_000;
/// With more clauses than this beyond those at the start, no engine would gain from it.
const MOST_GROWTH: usize = 50_000;

#[derive(Clone, Debug, Default)]
pub struct Hidden {
    /// Its own, numbered from 0.
    pub variables: u32,
    /// How many of the first are the motions of congruent parts. The rest are a user's.
    pub motions: u32,
    pub clauses: Vec<Mixed>,
}

/// A clause. Both lists are sorted and without repeats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mixed {
    pub choices: Vec<Lit>,
    pub own: Vec<Lit>,
}

impl Mixed {
    /// `None` if it always holds.
    pub fn new(choices: impl Iterator<Item = Lit>, own: impl Iterator<Item = Lit>) -> Option<Mixed> {
        Some(Mixed { choices: normal(choices)?, own: normal(own)? })
    }

    /// The whole clause, with its own variables replaced by their images.
    pub fn spelt(&self, images: &[Lit]) -> impl Iterator<Item = Lit> {
        self.choices.iter().copied().chain(self.own.iter().map(|&lit| substituted(lit, images)))
    }

    fn resolved(&self, other: &Mixed, variable: u32) -> Option<Mixed> {
        let own = self.own.iter().chain(&other.own).filter(|lit| lit.vidx32() != variable);
        Mixed::new(self.choices.iter().chain(&other.choices).copied(), own.copied())
    }
}

/// The literals of a clause, sorted and without repeats, unless it always holds.
pub fn normal(lits: impl IntoIterator<Item = Lit>) -> Option<Vec<Lit>> {
    let mut lits = Vec::from_iter(lits);
    lits.sort_unstable();
    lits.dedup();
    lits.windows(2).all(|pair| pair[0] != !pair[1]).then_some(lits)
}

impl Hidden {
    /// The other's variables come after its own.
    pub fn append(&mut self, other: &Hidden) {
        let later = |lit: &Lit| Lit::new(self.variables + lit.vidx32(), lit.is_neg());
        let moved = |clause: &Mixed| Mixed { own: clause.own.iter().map(later).collect(), ..clause.clone() };
        self.clauses.extend(other.clauses.iter().map(moved));
        self.variables += other.variables;
    }

    /// Clauses on the choices alone that say the same, unless they would be too many.
    pub fn eliminated(&self) -> Option<Vec<Vec<Lit>>> {
        let mut pool = Pool { uses: vec![BTreeSet::new(); 2 * self.variables as usize], ..Pool::default() };
        for clause in &self.clauses {
            pool.add(clause.clone());
        }
        // The cheapest variable goes first. A price that has risen meanwhile puts it back in the queue.
        let mut queue: BTreeSet<_> =
            (0..self.variables).map(|variable| (pool.pairs(variable), variable)).collect();
        let mut resolutions = 0;
        while let Some((price, variable)) = queue.pop_first() {
            if pool.pairs(variable) > price {
                queue.insert((pool.pairs(variable), variable));
                continue;
            }
            resolutions += pool.pairs(variable);
            if resolutions > MOST_RESOLUTIONS || pool.known.len() > self.clauses.len() + MOST_GROWTH {
                return None;
            }
            let [with, against] =
                [Lit::positive(variable), Lit::negative(variable)].map(|lit| pool.take(lit));
            for resolvent in iproduct!(&with, &against).filter_map(|(a, b)| a.resolved(b, variable)) {
                pool.add(resolvent);
            }
        }
        let is_affordable = pool.known.len() <= self.clauses.len() + MOST_GROWTH;
        is_affordable.then(|| pool.clauses.into_iter().flatten().map(|clause| clause.choices).collect())
    }
}

#[derive(Default)]
struct Pool {
    /// `None` for one that was resolved away.
    clauses: Vec<Option<Mixed>>,
    known: FxHashSet<Mixed>,
    /// For each own literal, the clauses that have it.
    uses: Vec<BTreeSet<usize>>,
}

impl Pool {
    fn add(&mut self, clause: Mixed) {
        if self.known.insert(clause.clone()) {
            for lit in &clause.own {
                self.uses[lit.lidx()].insert(self.clauses.len());
            }
            self.clauses.push(Some(clause));
        }
    }

    fn pairs(&self, variable: u32) -> usize {
        self.uses[Lit::positive(variable).lidx()].len() * self.uses[Lit::negative(variable).lidx()].len()
    }

    /// Removes the clauses that have a literal.
    fn take(&mut self, lit: Lit) -> Vec<Mixed> {
        let mut taken = Vec::new();
        for index in self.uses[lit.lidx()].iter().copied().collect_vec() {
            let clause = self.clauses[index].take().expect("a clause that is used is there");
            for lit in &clause.own {
                self.uses[lit.lidx()].remove(&index);
            }
            self.known.remove(&clause);
            taken.push(clause);
        }
        taken
    }
}
