//! BatSat.

use std::cell::Cell;

use batsat::{ClauseKind, SolverInterface, SolverOpts, lbool};

use super::enumeration::{Enumeration, theirs};
use super::incremental::{Incremental, Judge};
use crate::base::{Control, Error, Result};
use crate::problem::Lit;

/// BatSat asks whether to stop at every decision, which is too often to read the clock.
const CALLS_BETWEEN_CHECKS: u32 = 256;
/// An enumerating solver forgets nothing and never restarts, which pays only while the formula is easy.
const MOST_CONFLICTS_TO_ENUMERATE: u64 = 10_000;

struct Watch {
    control: Control,
    calls: Cell<u32>,
    conflicts_left: u64,
}

impl batsat::Callbacks for Watch {
    fn on_new_clause(&mut self, _: &[batsat::Lit], kind: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(matches!(kind, ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        if self.conflicts_left == 0 {
            return true;
        }
        if self.calls.replace(self.calls.get() + 1) < CALLS_BETWEEN_CHECKS {
            return false;
        }
        self.control.check().map(|()| self.calls.set(0)).is_err()
    }
}

pub struct Batsat {
    solver: batsat::Solver<Watch>,
    buffer: Vec<batsat::Lit>,
    /// The conflicts that were only a judge's clauses.
    raised: u64,
    is_enumerating: bool,
    /// The value that it tries first for each variable. If undefined, that is the one which it had last.
    first_value: lbool,
    /// It branches on only so many variables.
    deciding: u32,
}

impl Batsat {
    pub fn new(control: &Control) -> Self {
        Batsat::with(SolverOpts::default(), u64::MAX, control)
    }

    /// One that can [`enumerate`](Incremental::enumerate). BatSat may keep a judge's clause only among those that it has
    /// learnt, so it must forget none of them: it would find the same model again.
    pub fn enumerating(control: &Control) -> Self {
        let options =
            SolverOpts { min_learnts_lim: i32::MAX, restart_first: i32::MAX, ..SolverOpts::default() };
        // To make a choice settles far more than to leave it out, so a model takes few decisions, and its clause is short.
        let first_value = lbool::TRUE;
        Batsat {
            is_enumerating: true,
            first_value,
            ..Batsat::with(options, MOST_CONFLICTS_TO_ENUMERATE, control)
        }
    }

    /// One that always tries this value first, and is undecided once it has had so many conflicts in all.
    pub fn leaning(value: bool, most_conflicts: u64, control: &Control) -> Self {
        Batsat {
            first_value: lbool::new(value),
            ..Batsat::with(SolverOpts::default(), most_conflicts, control)
        }
    }

    /// One that branches on only the first so many variables.
    pub fn refuting(deciding: u32, control: &Control) -> Self {
        Batsat { deciding, ..Batsat::new(control) }
    }

    fn with(options: SolverOpts, conflicts_left: u64, control: &Control) -> Self {
        let watch = Watch { control: control.clone(), calls: Cell::new(0), conflicts_left };
        Batsat {
            solver: batsat::Solver::new(options, watch),
            buffer: Vec::new(),
            raised: 0,
            is_enumerating: false,
            first_value: lbool::UNDEF,
            deciding: u32::MAX,
        }
    }

    fn fill_buffer(&mut self, lits: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(lits.iter().copied().map(theirs));
    }
}

impl Incremental for Batsat {
    fn grow(&mut self, variables: u32) {
        while self.solver.num_vars() < variables {
            self.solver.new_var(self.first_value, self.solver.num_vars() < self.deciding);
        }
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.fill_buffer(clause);
        self.solver.add_clause_reuse(&mut self.buffer);
    }

    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.fill_buffer(assumptions);
        let answer = self.solver.solve_limited(&self.buffer);
        if answer == lbool::UNDEF {
            self.solver.cb().control.check()?;
            return Err(Error::Undecided("batsat gave up".into()));
        }
        Ok(answer == lbool::TRUE)
    }

    fn value(&self, variable: u32) -> bool {
        self.solver.get_model()[variable as usize] == lbool::TRUE
    }

    fn conflicts(&self) -> Option<u64> {
        Some(self.solver.num_conflicts().saturating_sub(self.raised))
    }

    fn decisions(&self) -> Option<u64> {
        Some(self.solver.num_decisions())
    }

    fn enumerate(&mut self, judge: Judge) -> Result<bool> {
        assert!(self.is_enumerating, "this solver forgets clauses");
        let mut enumeration = Enumeration::new(self.solver.num_vars() as usize, judge);
        let answer = self.solver.solve_limited_th(&mut enumeration, &[]);
        self.raised += enumeration.raised;
        enumeration.failure.map_or(Ok(()), Err)?;
        if answer == lbool::UNDEF {
            self.solver.cb().control.check()?;
        }
        Ok(answer != lbool::UNDEF)
    }
}
