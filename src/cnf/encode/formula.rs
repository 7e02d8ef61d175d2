//! Where encodings write their clauses and draw their variables.

use std::ops::Range;

use rustsat::OutOfMemory;
use rustsat::encodings::CollectClauses;
use rustsat::instances::{BasicVarManager, ManageVars};
use rustsat::types::{Clause, Lit, Var};

use crate::base::{Error, Lists, Result, limits};
use crate::problem::{Problem, Propagator, substituted};

/// What some auxiliary variables are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Exclusions,
    Lines,
    Counters,
    Floors,
    Cases,
    Parities,
    Degrees,
    Connectivity,
    Acyclicity,
    Components,
    Motions,
    Symmetry,
    Hidden,
}

/// A CNF under construction. Clauses pass straight through to a solver or a file.
///
/// The gates ([`or`](Self::or), [`and`](Self::and), [`xor`](Self::xor)) define their outputs in both
/// directions, so they never add models.
pub struct Formula<'a> {
    variables: u32,
    clauses: u64,
    sink: &'a mut dyn FnMut(&[Lit]) -> Result<()>,
    buffer: Vec<Lit>,
    failure: Option<Error>,
    /// The first variable of each run that serves one purpose.
    runs: Vec<(u32, Purpose)>,
}

impl<'a> Formula<'a> {
    /// A literal that always holds. It never reaches the output.
    pub const TRUE: Lit = Lit::positive(Var::MAX_IDX - 1);
    /// A literal that never holds.
    pub const FALSE: Lit = Lit::negative(Var::MAX_IDX - 1);

    pub(crate) fn new(variables: u32, sink: &'a mut dyn FnMut(&[Lit]) -> Result<()>) -> Self {
        Formula { variables, clauses: 0, sink, buffer: Vec::new(), failure: None, runs: Vec::new() }
    }

    /// The numbers of variables and of clauses so far.
    pub(crate) fn size(&self) -> (u32, u64) {
        (self.variables, self.clauses)
    }

    /// Says what the variables from here on are for.
    pub(crate) fn turn_to(&mut self, purpose: Purpose) {
        self.runs.pop_if(|(first, _)| *first == self.variables);
        if self.runs.last().is_none_or(|&(_, last)| last != purpose) {
            self.runs.push((self.variables, purpose));
        }
    }

    /// The auxiliary variables so far, in runs that each serve one purpose.
    pub(crate) fn runs(&self) -> Vec<(Range<u32>, Purpose)> {
        let ends = self.runs.iter().skip(1).map(|&(first, _)| first).chain([self.variables]);
        let runs = self.runs.iter().zip(ends).map(|(&(first, purpose), end)| (first..end, purpose));
        runs.filter(|(variables, _)| !variables.is_empty()).collect()
    }

    /// Hands over the first failure of the output, if there was one.
    pub(crate) fn status(&mut self) -> Result<()> {
        self.failure.take().map_or_else(|| limits::CLAUSES.check(self.clauses), Err)
    }

    /// Announces about how many clauses are coming, so that a hopeless size is refused before the work.
    pub fn expect(&mut self, clauses: usize) -> Result<()> {
        limits::CLAUSES.check(self.clauses.saturating_add(clauses as u64))
    }

    /// A new variable, as its positive literal.
    pub fn variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    /// Adds a clause. Repeats and constants are removed, and a clause that always holds is dropped.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.buffer.clear();
        self.buffer.extend(lits.into_iter().filter(|&lit| lit != Self::FALSE));
        self.buffer.sort_unstable();
        self.buffer.dedup();
        let always_holds =
            self.buffer.last() == Some(&Self::TRUE) || self.buffer.windows(2).any(|pair| pair[0] == !pair[1]);
        if !always_holds && self.failure.is_none() {
            self.clauses += 1;
            self.failure = (self.sink)(&self.buffer).err();
        }
    }

    /// A literal that holds exactly when one of these does.
    pub fn or(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        let inputs: Vec<Lit> = inputs.into_iter().filter(|&lit| lit != Self::FALSE).collect();
        match inputs[..] {
            [] => Self::FALSE,
            [only] => only,
            _ if inputs.contains(&Self::TRUE) => Self::TRUE,
            _ => {
                let output = self.variable();
                for &input in &inputs {
                    self.clause([!input, output]);
                }
                self.clause(inputs.into_iter().chain([!output]));
                output
            }
        }
    }

    /// A literal that holds exactly when all of these do.
    pub fn and(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        !self.or(inputs.into_iter().map(|lit| !lit))
    }

    /// A literal that holds exactly when the two differ.
    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        if let Some(other) = [(a, b), (b, a)].into_iter().find_map(|(x, y)| Self::xor_constant(x, y)) {
            return other;
        }
        let output = self.variable();
        for (a, b, output) in [(a, b, !output), (!a, !b, !output), (a, !b, output), (!a, b, output)] {
            self.clause([a, b, output]);
        }
        output
    }

    fn xor_constant(constant: Lit, other: Lit) -> Option<Lit> {
        (constant.var() == Self::TRUE.var()).then(|| if constant == Self::TRUE { !other } else { other })
    }

    /// Adds the clauses of `cnf` with new variables for all but its first `shared`, and returns what each of its
    /// variables has become, for at least the first `least`.
    pub(crate) fn copy(&mut self, cnf: &Cnf, shared: u32, least: u32) -> Vec<Lit> {
        let mut images: Vec<Lit> = (0..shared).map(Lit::positive).collect();
        for _ in shared..cnf.variables.max(least) {
            images.push(self.variable());
        }
        for clause in cnf.clauses.iter() {
            self.clause(clause.iter().map(|&lit| substituted(lit, &images)));
        }
        images
    }

    /// Runs one of rustsat's encoders on this formula.
    pub(crate) fn with_rustsat<R>(
        &mut self,
        encode: impl FnOnce(&mut Collector, &mut dyn ManageVars) -> R,
    ) -> R {
        let mut variables = BasicVarManager::from_next_free(Var::new(self.variables));
        let (mut clauses, mut add) = (0, |clause: Clause| self.clause(clause));
        let result = encode(&mut Collector { add: &mut add, clauses: &mut clauses }, &mut variables);
        self.variables = variables.n_used();
        result
    }
}

pub struct Collector<'a> {
    add: &'a mut dyn FnMut(Clause),
    clauses: &'a mut usize,
}

impl CollectClauses for Collector<'_> {
    fn n_clauses(&self) -> usize {
        *self.clauses
    }

    fn extend_clauses<T: IntoIterator<Item = Clause>>(
        &mut self,
        clauses: T,
    ) -> std::result::Result<(), OutOfMemory> {
        for clause in clauses {
            *self.clauses += 1;
            (self.add)(clause);
        }
        Ok(())
    }
}

/// A formula held in memory.
#[derive(Clone, Default)]
pub struct Cnf {
    pub variables: u32,
    pub clauses: Lists<Lit>,
}

impl Cnf {
    pub fn collect(variables: u32, encode: impl FnOnce(&mut Formula) -> Result<()>) -> Result<Cnf> {
        let mut clauses = Lists::default();
        let mut keep = |clause: &[Lit]| {
            clauses.push(clause.iter().copied());
            Ok(())
        };
        let mut formula = Formula::new(variables, &mut keep);
        encode(&mut formula)?;
        Ok(Cnf { variables: formula.variables, clauses })
    }

    /// Adds a clause as it is, with any variables that are new.
    pub fn push(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clauses.push(clause);
        for lit in &self.clauses[self.clauses.len() - 1] {
            self.variables = self.variables.max(lit.vidx32() + 1);
        }
    }

    /// With a choice for each variable, and at least so many, for propagation.
    pub fn as_problem(&self, least: usize) -> Problem {
        let mut problem = Problem::new();
        for _ in 0..least.max(self.variables as usize) {
            problem.choice([]);
        }
        for clause in self.clauses.iter() {
            problem.clause(clause.iter().copied());
        }
        problem
    }

    /// Whether unit propagation refutes it.
    pub fn is_plainly_false(&self) -> bool {
        Propagator::new(&self.as_problem(0)).is_none()
    }

    pub fn has_empty_clause(&self) -> bool {
        self.clauses.iter().any(<[_]>::is_empty)
    }

    /// What is left once some of the first variables have values.
    pub fn under(&self, fixed: &[Option<bool>]) -> Cnf {
        let value = |lit: &Lit| fixed.get(lit.vidx()).copied().flatten();
        let mut clauses = Lists::default();
        for clause in self.clauses.iter() {
            if !clause.iter().any(|lit| value(lit) == Some(lit.is_pos())) {
                clauses.push(clause.iter().copied().filter(|lit| value(lit).is_none()));
            }
        }
        Cnf { variables: self.variables, clauses }
    }

    /// The same clauses in another order, which sends a solver down another path. Seed 0 leaves them.
    pub fn shuffled(self, seed: u64) -> Cnf {
        if seed == 0 {
            return self;
        }
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut order: Vec<&[Lit]> = self.clauses.iter().collect();
        rng.shuffle(&mut order);
        let mut clauses = Lists::default();
        for mut clause in order.into_iter().map(<[Lit]>::to_vec) {
            rng.shuffle(&mut clause);
            clauses.push(clause);
        }
        Cnf { variables: self.variables, clauses }
    }
}
