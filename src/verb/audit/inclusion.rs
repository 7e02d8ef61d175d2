//! Whether each model of an inner formula is, on the shown variables, a model of an outer one.

use itertools::Itertools;

use super::part::{Part, parts};
use super::prover::{Clauses, Prover};
use super::skolem::Guess;
use crate::base::Result;
use crate::cnf::answer::satisfies;
use crate::cnf::{Cnf, Formula, Incremental, Solver};
use crate::engine::{Method, Note, Run};
use crate::problem::{Lit, Mixed};

/// From here on, each tenfold of the models that were tried one by one gets a note.
const FIRST_NOTED_TRIES: u64 = 1000;

/// A model of the inner formula that the outer one lacks.
pub struct Escape {
    pub values: Vec<bool>,
    /// The indices of the outer clauses that rule it out together.
    pub clauses: Vec<u32>,
}

pub struct Inclusion<'a> {
    outer: &'a Cnf,
    shown: u32,
    /// Those that are not yet known to hold.
    open: Vec<Vec<u32>>,
    /// The latest model of the inner formula, on which a guess is tried before it costs the solver anything.
    sample: Option<Vec<bool>>,
    run: &'a Run<'a>,
}

impl<'a> Inclusion<'a> {
    /// A part that the inner formula has too, variable for variable, needs no proof.
    pub fn new(inner: &Clauses, outer: &'a Cnf, shown: u32, run: &'a Run) -> Self {
        let is_shared = |part: &Vec<u32>| part.iter().all(|&index| inner.has(&outer.clauses[index as usize]));
        let open = parts(outer, shown).into_iter().filter(|part| !is_shared(part)).collect();
        Inclusion { outer, shown, open, sample: None, run }
    }

    /// Leaves out the parts that are just one of these clauses.
    pub fn without(mut self, clauses: &Clauses) -> Self {
        self.open
            .retain(|part| !matches!(part[..], [index] if clauses.has(&self.outer.clauses[index as usize])));
        self
    }

    pub fn is_shown(&self) -> bool {
        self.open.is_empty()
    }

    pub fn decide(&mut self, inner: &mut Prover) -> Result<Option<Escape>> {
        match self.by_guesses(inner)? {
            None => self.by_tries(inner),
            escape => Ok(escape),
        }
    }

    /// Settles each part for which a guess holds. A failure of one may show that the part does not.
    pub fn by_guesses(&mut self, inner: &mut Prover) -> Result<Option<Escape>> {
        'parts: for indices in std::mem::take(&mut self.open) {
            let part = Part::new(self.outer, &indices, self.shown);
            for guess in Guess::ALL {
                self.run.control.check()?;
                if self.sample.as_ref().is_some_and(|sample| !guess.works(&part, sample)) {
                    continue;
                }
                let Some(failure) = failure(guess, &part, inner)? else { continue 'parts };
                self.sample = Some(failure);
            }
            let sample = self.sample.clone().expect("a guess fails only on a model");
            if Witnesses::new(&part, self.shown, self.run)?.of(&sample)?.is_none() {
                return Ok(Some(Escape { values: sample, clauses: indices }));
            }
            self.open.push(indices);
        }
        Ok(None)
    }

    /// Counterexample-guided expansion: values of a part's own variables that suit one model suit all that meet
    /// the clauses which those values leave open, and the next model must break one of them.
    pub fn by_tries(&mut self, inner: &mut Prover) -> Result<Option<Escape>> {
        let mut tries = 0;
        let mut next_note = FIRST_NOTED_TRIES;
        for indices in std::mem::take(&mut self.open) {
            self.run.used(Method::Tries);
            let part = Part::new(self.outer, &indices, self.shown);
            let mut witnesses = Witnesses::new(&part, self.shown, self.run)?;
            let is_broken =
                |clause: &Mixed, formula: &mut Formula| !formula.or(clause.choices.iter().copied());
            let (is_active, broken) = inner.extend(|formula| {
                (
                    formula.variable(),
                    part.clauses.iter().map(|clause| is_broken(clause, formula)).collect_vec(),
                )
            })?;
            while let Some(values) = inner.model([is_active])? {
                let Some(own) = witnesses.of(&values)? else {
                    return Ok(Some(Escape { values, clauses: indices }));
                };
                let open =
                    part.clauses.iter().zip(&broken).filter(|(clause, _)| !satisfies(&own, &clause.own));
                inner
                    .extend(|formula| formula.clause(open.map(|(_, &broken)| broken).chain([!is_active])))?;
                tries += 1;
                if tries == next_note {
                    self.run.note(Note::Tried { tries });
                    next_note *= 10;
                }
            }
            inner.extend(|formula| formula.clause([!is_active]))?;
        }
        Ok(None)
    }
}

/// A model of the inner formula on which the guess does not meet the part.
fn failure(guess: Guess, part: &Part, inner: &mut Prover) -> Result<Option<Vec<bool>>> {
    for clause in inner.extend(|formula| guess.encode(part, formula))? {
        if let Some(values) = inner.against(&clause)? {
            return Ok(Some(values));
        }
    }
    Ok(None)
}

/// Finds values of a part's own variables.
struct Witnesses {
    solver: Box<dyn Incremental>,
    /// The choices that the part names.
    named: Vec<u32>,
    own: std::ops::Range<u32>,
}

impl Witnesses {
    fn new(part: &Part, shown: u32, run: &Run) -> Result<Self> {
        // With the choices given this is mostly propagation, for which the lightest solver is the quickest.
        let mut solver = Solver::Auto.suited_to(false).start(&run.control)?;
        solver.add(&part.cnf(shown));
        let named = part.clauses.iter().flat_map(|clause| &clause.choices).map(|lit| lit.vidx32());
        Ok(Witnesses {
            solver,
            named: named.sorted_unstable().dedup().collect(),
            own: shown..shown + part.variables,
        })
    }

    fn of(&mut self, values: &[bool]) -> Result<Option<Vec<bool>>> {
        let given = self.named.iter().map(|&choice| Lit::new(choice, !values[choice as usize])).collect_vec();
        let is_met = self.solver.solve_under(&given)?;
        Ok(is_met.then(|| self.own.clone().map(|variable| self.solver.value(variable)).collect()))
    }
}
