//! A formula falls into parts that share no auxiliary variable. Each is a constraint on the choices by itself.

use itertools::Itertools;

use crate::base::{Lists, UnionFind};
use crate::cnf::Cnf;
use crate::problem::{Lit, Mixed};

pub struct Part {
    /// Its own variables are numbered from 0, in their order in the formula.
    pub clauses: Vec<Mixed>,
    pub variables: u32,
}

/// The indices of the clauses of each part, the smallest first. A clause on the shown variables is a part of its own.
pub fn parts(cnf: &Cnf, shown: u32) -> Vec<Vec<u32>> {
    let mut joined = UnionFind::new(cnf.clauses.len());
    let mut first_use = rustc_hash::FxHashMap::default();
    for (index, clause) in (0..).zip(cnf.clauses.iter()) {
        for lit in clause.iter().filter(|lit| lit.vidx32() >= shown) {
            joined.join(index, *first_use.entry(lit.vidx32()).or_insert(index));
        }
    }
    let (part_of, parts) = joined.numbered();
    let parts = Lists::grouped(parts, part_of.into_iter().zip(0..));
    parts.iter().map(<[u32]>::to_vec).sorted_by_key(Vec::len).collect()
}

impl Part {
    pub fn new(cnf: &Cnf, indices: &[u32], shown: u32) -> Part {
        let clauses = indices.iter().map(|&index| &cnf.clauses[index as usize]);
        let is_shown = |lit: &&Lit| lit.vidx32() < shown;
        let own = clauses.clone().flatten().filter(|lit| !is_shown(lit)).map(|lit| lit.vidx32());
        let own = own.sorted_unstable().dedup().collect_vec();
        let local = |lit: &Lit| Some(Lit::new(own.binary_search(&lit.vidx32()).ok()? as u32, lit.is_neg()));
        let mixed = |clause: &[Lit]| {
            Mixed::new(clause.iter().filter(is_shown).copied(), clause.iter().filter_map(local))
        };
        Part { clauses: clauses.filter_map(mixed).collect(), variables: own.len() as u32 }
    }

    /// With the choices first, and its own variables after them.
    pub fn cnf(&self, shown: u32) -> Cnf {
        let mut cnf = Cnf { variables: shown + self.variables, ..Cnf::default() };
        let own = (shown..cnf.variables).map(Lit::positive).collect_vec();
        for clause in &self.clauses {
            cnf.push(clause.spelt(&own));
        }
        cnf
    }
}
