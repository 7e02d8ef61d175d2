//! Whether each model of an inner formula is, on the shown variables, a model of an outer one.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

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

/// The values of a model of the inner formula that the outer one lacks.
pub type Escape = Vec<bool>;

/// A part that is settled stays so, whatever stops the work on the next.
pub struct Inclusion<'a> {
    pub outer: Cow<'a, Cnf>,
    shown: u32,
    /// The parts for which no guess has been made yet, and those for which none holds.
    unguessed: VecDeque<Vec<u32>>,
    untried: VecDeque<Vec<u32>>,
    /// The latest model of the inner formula, on which a guess is tried before it costs the solver anything.
    sample: Option<Vec<bool>>,
    tries: u64,
}

impl<'a> Inclusion<'a> {
    /// A part that the inner formula has too, variable for variable, needs no proof.
    pub fn new(inner: &Clauses, outer: Cow<'a, Cnf>, shown: u32) -> Self {
        let is_shared = |part: &Vec<u32>| part.iter().all(|&index| inner.has(&outer.clauses[index as usize]));
        let unguessed = parts(&outer, shown).into_iter().filter(|part| !is_shared(part)).collect();
        Inclusion { outer, shown, unguessed, untried: VecDeque::new(), sample: None, tries: 0 }
    }

    /// Leaves out the parts that are just one of these clauses.
    pub fn without(mut self, clauses: &Clauses) -> Self {
        let is_one =
            |part: &[u32]| matches!(*part, [index] if clauses.has(&self.outer.clauses[index as usize]));
        self.unguessed.retain(|part| !is_one(part));
        self
    }

    pub fn without_guesses(mut self) -> Self {
        self.untried.append(&mut self.unguessed);
        self
    }

    /// Takes the parts among these clauses for shown by other means.
    pub fn settle(&mut self, clauses: Range<u32>) {
        for parts in [&mut self.unguessed, &mut self.untried] {
            parts.retain(|part| !part.iter().all(|index| clauses.contains(index)));
        }
    }

    pub fn is_guessed(&self) -> bool {
        self.unguessed.is_empty()
    }

    pub fn is_shown(&self) -> bool {
        self.unguessed.is_empty() && self.untried.is_empty()
    }

    pub fn decide(&mut self, inner: &mut Prover, run: &Run) -> Result<Option<Escape>> {
        match self.by_guesses(inner, run)? {
            None => self.by_tries(inner, run),
            escape => Ok(escape),
        }
    }

    /// Settles each part for which a guess holds. A failure of one may show that the part does not.
    pub fn by_guesses(&mut self, inner: &mut Prover, run: &Run) -> Result<Option<Escape>> {
        while let Some(indices) = self.unguessed.front() {
            let part = Part::new(&self.outer, indices, self.shown);
            if self.some_guess_holds(&part, inner, run)? {
                self.unguessed.pop_front();
                continue;
            }
            let sample = self.sample.clone().expect("a guess fails only on a model");
            if Witnesses::new(&part, self.shown, run)?.of(&sample)?.is_none() {
                return Ok(Some(sample));
            }
            self.untried.extend(self.unguessed.pop_front());
        }
        Ok(None)
    }

    fn some_guess_holds(&mut self, part: &Part, inner: &mut Prover, run: &Run) -> Result<bool> {
        for guess in Guess::ALL {
            run.control.check()?;
            if self.sample.as_ref().is_none_or(|sample| guess.works(part, sample)) {
                let Some(failure) = failure(guess, part, inner)? else { return Ok(true) };
                self.sample = Some(failure);
            }
        }
        Ok(false)
    }

    /// Counterexample-guided expansion: values of a part's own variables that suit one model suit all that meet
    /// the clauses which those values leave open, and the next model must break one of them.
    pub fn by_tries(&mut self, inner: &mut Prover, run: &Run) -> Result<Option<Escape>> {
        while let Some(indices) = self.untried.front() {
            run.used(Method::Tries);
            let part = Part::new(&self.outer, indices, self.shown);
            let mut witnesses = Witnesses::new(&part, self.shown, run)?;
            let is_broken =
                |clause: &Mixed, formula: &mut Formula| !formula.or(clause.choices.iter().copied());
            let (is_active, broken) = inner.extend(|formula| {
                (
                    formula.variable(),
                    part.clauses.iter().map(|clause| is_broken(clause, formula)).collect_vec(),
                )
            })?;
            while let Some(values) = inner.model([is_active])? {
                let Some(own) = witnesses.of(&values)? else { return Ok(Some(values)) };
                let open =
                    part.clauses.iter().zip(&broken).filter(|(clause, _)| !satisfies(&own, &clause.own));
                inner
                    .extend(|formula| formula.clause(open.map(|(_, &broken)| broken).chain([!is_active])))?;
                self.tries += 1;
                if self.tries >= FIRST_NOTED_TRIES && self.tries == 10u64.pow(self.tries.ilog10()) {
                    run.note(Note::Tried { tries: self.tries });
                }
            }
            inner.extend(|formula| formula.clause([!is_active]))?;
            self.untried.pop_front();
        }
        Ok(None)
    }

    /// The indices of the clauses of the smallest part that rules these values out.
    pub fn blame(&self, values: &[bool], run: &Run) -> Result<Vec<u32>> {
        for indices in self.untried.iter().chain(&self.unguessed) {
            let part = Part::new(&self.outer, indices, self.shown);
            let is_met = match &part.clauses[..] {
                [only] if only.own.is_empty() => satisfies(values, &only.choices),
                _ => Witnesses::new(&part, self.shown, run)?.of(values)?.is_some(),
            };
            if !is_met {
                return Ok(indices.clone());
            }
        }
        Ok(Vec::new())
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
    own: Range<u32>,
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
