//! A solver that holds one formula, and is asked what follows from it.

use rustc_hash::FxHashSet;

use crate::base::Result;
use crate::cnf::{Cnf, Formula, Incremental};
use crate::engine::{Metered, Method, Run};
use crate::problem::{Lit, normal};

/// Clauses in one spelling, to be looked up.
pub struct Clauses(FxHashSet<Vec<Lit>>);

impl Clauses {
    pub fn of(cnf: &Cnf) -> Clauses {
        Clauses(cnf.clauses.iter().filter_map(|clause| normal(clause.iter().copied())).collect())
    }

    /// Whether the clause is one of them, or always holds.
    pub fn has(&self, clause: &[Lit]) -> bool {
        normal(clause.iter().copied()).is_none_or(|clause| self.0.contains(&clause))
    }

    pub fn has_all(&self, cnf: &Cnf) -> bool {
        cnf.clauses.iter().all(|clause| self.has(clause))
    }
}

pub struct Prover<'a> {
    solver: Metered<'a>,
    variables: u32,
    /// The first variables, on which models are compared.
    shown: u32,
}

impl<'a> Prover<'a> {
    pub fn new(cnf: &Cnf, shown: u32, run: &'a Run) -> Result<Self> {
        let solver = run.settings.solver.suited_to(true);
        run.used(Method::Sat { solver: solver.describe(&run.control) });
        let solver = Metered::new(solver.start(&run.control)?, run);
        let mut prover = Prover { solver, variables: cnf.variables.max(shown), shown };
        prover.solver.grow(prover.variables);
        prover.solver.add(cnf);
        Ok(prover)
    }

    /// Adds clauses, with new variables after all the others.
    pub fn extend<T>(&mut self, encode: impl FnOnce(&mut Formula) -> T) -> Result<T> {
        let mut made = None;
        let more = Cnf::collect(self.variables, |formula| {
            made = Some(encode(formula));
            Ok(())
        })?;
        self.solver.add(&more);
        self.variables = more.variables;
        Ok(made.expect("the clauses were encoded"))
    }

    /// The shown values of a model in which these literals hold. They may be constants.
    pub fn model(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<Option<Vec<bool>>> {
        let lits: Vec<Lit> = lits.into_iter().filter(|&lit| lit != Formula::TRUE).collect();
        let has_model = !lits.contains(&Formula::FALSE) && self.solver.solve_under(&lits)?;
        Ok(has_model.then(|| self.solver.values(self.shown)))
    }

    /// A model that breaks the clause. If there is none, the clause is kept as a lemma.
    pub fn against(&mut self, clause: &[Lit]) -> Result<Option<Vec<bool>>> {
        let model = self.model(clause.iter().map(|&lit| !lit))?;
        if model.is_none() {
            self.extend(|formula| formula.clause(clause.iter().copied()))?;
        }
        Ok(model)
    }
}
