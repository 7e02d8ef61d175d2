//! Going through the models of a formula within one search of BatSat.

use std::ops::ControlFlow;

use batsat::TheoryArg;

use super::incremental::Judge;
use crate::base::Error;
use crate::problem::Lit;

pub fn theirs(lit: Lit) -> batsat::Lit {
    batsat::Lit::new(batsat::Var::unsafe_from_idx(lit.vidx32()), lit.is_pos())
}

fn ours(lit: batsat::Lit) -> Lit {
    Lit::new(lit.var().idx(), !lit.sign())
}

/// What BatSat takes for a theory, which it consults at each decision and at each model. It tells no levels, so
/// they are followed here.
pub struct Enumeration<'a> {
    judge: Judge<'a>,
    pub failure: Option<Error>,
    /// Where each level begins on the trail, with its decision.
    starts: Vec<usize>,
    next_start: usize,
    /// How much of the trail is as it was at the last model.
    unchanged: usize,
    values: Vec<bool>,
    /// Whether each variable got its value before any decision.
    is_fixed: Vec<bool>,
    decisions: Vec<Lit>,
    clause: Vec<Lit>,
    conflict: Vec<batsat::Lit>,
    /// The judge's clauses so far.
    pub raised: u64,
}

impl<'a> Enumeration<'a> {
    pub fn new(variables: usize, judge: Judge<'a>) -> Self {
        Enumeration {
            judge,
            failure: None,
            starts: Vec::new(),
            next_start: 0,
            unchanged: 0,
            values: vec![false; variables],
            is_fixed: vec![false; variables],
            decisions: Vec::new(),
            clause: Vec::new(),
            conflict: Vec::new(),
            raised: 0,
        }
    }

    fn read(&mut self, trail: &[batsat::Lit]) {
        let first_decision = self.starts.first().copied().unwrap_or(trail.len());
        for (place, lit) in trail.iter().enumerate().skip(self.unchanged) {
            self.values[lit.var().idx() as usize] = lit.sign();
            self.is_fixed[lit.var().idx() as usize] = place < first_decision;
        }
        self.unchanged = trail.len();
        self.decisions.clear();
        self.decisions.extend(self.starts.iter().map(|&start| ours(trail[start])));
    }
}

impl batsat::Theory for Enumeration<'_> {
    /// Without a conflict the search ends, as if it had found what it was looking for.
    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.read(solver.model());
        self.clause.clear();
        match (self.judge)(&self.values, &self.decisions, &mut self.clause) {
            Ok(ControlFlow::Continue(())) => {}
            ended => return self.failure = ended.err(),
        }
        // BatSat mistakes a conflict in which only one literal is not fixed, unless that stands alone.
        self.conflict.clear();
        self.conflict
            .extend(self.clause.iter().filter(|lit| !self.is_fixed[lit.vidx()]).copied().map(theirs));
        if !self.conflict.is_empty() {
            self.raised += 1;
            solver.raise_conflict(&self.conflict, true);
        }
    }

    fn partial_check(&mut self, solver: &mut TheoryArg) {
        self.next_start = solver.model().len();
    }

    fn create_level(&mut self) {
        self.starts.push(self.next_start);
    }

    fn pop_levels(&mut self, levels: usize) {
        let kept = self.starts.len() - levels;
        self.unchanged = self.starts.get(kept).map_or(self.unchanged, |&start| start.min(self.unchanged));
        self.starts.truncate(kept);
    }

    fn n_levels(&self) -> usize {
        self.starts.len()
    }

    fn explain_propagation(&mut self, _: batsat::Lit) -> &[batsat::Lit] {
        unreachable!("an enumeration propagates nothing")
    }
}
