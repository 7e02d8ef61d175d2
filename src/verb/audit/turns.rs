//! Each means of comparing suits some formulas and takes for ever on others, and nothing tells which beforehand.
//! So they take turns, which grow longer, until one finds a difference or nothing is left to show.

use std::borrow::Cow;
use std::time::Duration;

use super::census::{Census, Doubt};
use super::classes;
use super::inclusion::Inclusion;
use super::prover::{Clauses, Prover};
use super::soundness::Soundness;
use crate::base::{Error, Result, Stop};
use crate::cnf::Cnf;
use crate::engine::{Method, Note, Run};
use crate::problem::{Action, Problem};

/// Far longer than a small board takes, so that there the same difference is found on any machine.
const FIRST_TURN: Duration = Duration::from_secs(1);
const GROWTH: u32 = 4;
/// Trying every solution is sure to come to an end, and so its turn is longer.
const TURNS_FOR_ALL: u32 = 8;

/// Each has the values of at least the defining choices.
pub enum Difference {
    /// A model that is no solution, or that breaks a claim.
    Admits(Vec<bool>),
    /// A solution that is no model, and with classes has no image that is. These clauses rule it out, if known.
    Loses(Vec<bool>, Vec<u32>),
    /// One of two models in one class.
    Repeats(Vec<bool>),
}

/// What is compared.
pub struct Sides<'a> {
    pub problem: &'a Problem,
    pub group: Option<&'a dyn Action>,
    pub export: Cnf,
    pub in_export: Clauses,
    pub formula: &'a Cnf,
    pub in_formula: Clauses,
    /// Clauses on its first `named` variables that are to follow from the formula.
    pub claims: Cnf,
    pub named: u32,
    /// Whether the formula has every clause of the export, and so no model that that lacks.
    pub has_export: bool,
}

#[derive(Clone, Copy)]
pub enum Means {
    Claims,
    Guesses,
    Sweeps,
    Proofs,
    Sample,
    All,
    Tries,
}

impl Means {
    /// Those that soon find a difference come first.
    pub const ALL: [Means; 7] = [
        Means::Claims,
        Means::Guesses,
        Means::Sweeps,
        Means::Proofs,
        Means::Sample,
        Means::All,
        Means::Tries,
    ];
}

/// How far our engines have got with the solutions.
enum Listing {
    Uncounted,
    Few,
    Listed(Census),
    OutOfReach,
}

pub struct Turns<'a> {
    sides: &'a Sides<'a>,
    claims: Inclusion<'a>,
    /// That each solution is a model, or with classes that it is one of `images`.
    kept: Inclusion<'a>,
    is_of_images: bool,
    /// That each model is a solution. `None` once that is shown.
    sound: Option<Soundness<'a>>,
    listing: Listing,
}

impl<'a> Turns<'a> {
    pub fn new(sides: &'a Sides<'a>) -> Result<Self> {
        let Sides { problem, formula, in_formula, .. } = sides;
        Ok(Turns {
            sides,
            claims: Inclusion::new(in_formula, Cow::Borrowed(&sides.claims), sides.named),
            kept: Inclusion::new(&sides.in_export, Cow::Borrowed(formula), problem.defining().end),
            is_of_images: false,
            sound: if sides.has_export { None } else { Some(Soundness::new(problem, formula, in_formula)?) },
            listing: Listing::Uncounted,
        })
    }

    pub fn take(mut self, means: &[Means], run: &Run) -> Result<Option<Difference>> {
        if self.sound.is_none() || self.kept.is_shown() {
            run.used(Method::Export);
        }
        let mut turn = FIRST_TURN;
        let mut is_half_done = false;
        while means.iter().any(|&means| self.has_work(means)) {
            for &next in means {
                if !self.has_work(next) {
                    continue;
                }
                let time = match next {
                    _ if means.iter().filter(|&&means| self.has_work(means)).count() == 1 => Duration::MAX,
                    Means::All => turn.saturating_mul(TURNS_FOR_ALL),
                    _ => turn,
                };
                if let Some(Some(difference)) = within(time, run, |run| self.work(next, run))? {
                    return self.explained(difference, run).map(Some);
                }
                if !is_half_done && self.sound.is_none() && self.claims.is_shown() && !self.kept.is_shown() {
                    is_half_done = true;
                    run.note(Note::AdmitsNothing);
                }
            }
            turn = turn.saturating_mul(GROWTH);
        }
        Ok(None)
    }

    fn has_work(&self, means: Means) -> bool {
        let is_open = self.sound.is_some() || !self.kept.is_shown();
        match means {
            Means::Claims => !self.claims.is_shown(),
            Means::Guesses => !self.kept.is_guessed(),
            Means::Sweeps => self.sound.as_ref().is_some_and(|sound| !sound.is_swept()),
            Means::Proofs => self.sound.is_some(),
            Means::Sample => is_open && matches!(self.listing, Listing::Uncounted),
            Means::All => is_open && matches!(self.listing, Listing::Few | Listing::Listed(_)),
            Means::Tries => self.kept.is_guessed() && !self.kept.is_shown(),
        }
    }

    fn work(&mut self, means: Means, run: &Run) -> Result<Option<Difference>> {
        let Sides { problem, export, formula, named, .. } = self.sides;
        let solutions = || Prover::new(export, problem.defining().end, run);
        let lost = match (means, &mut self.sound) {
            (Means::Claims, _) => {
                let mut models = Prover::new(formula, *named, run)?;
                return Ok(self.claims.decide(&mut models, run)?.map(Difference::Admits));
            }
            (Means::Sweeps, Some(sound)) => return sound.by_sweeps(run).map(|()| None),
            (Means::Proofs, Some(sound)) => {
                let admitted = sound.by_solver(*named, run)?;
                if admitted.is_none() {
                    self.sound = None;
                }
                return Ok(admitted.map(Difference::Admits));
            }
            (Means::Sweeps | Means::Proofs, None) => None,
            (Means::Guesses, _) => self.kept.by_guesses(&mut solutions()?, run)?,
            (Means::Tries, _) => self.kept.by_tries(&mut solutions()?, run)?,
            (Means::Sample, _) => self.lost_in_sample(run)?,
            (Means::All, _) => return self.try_all(run),
        };
        lost.map_or(Ok(None), |values| self.loses(values))
    }

    fn loses(&mut self, values: Vec<bool>) -> Result<Option<Difference>> {
        if self.sides.group.is_some() && !self.is_of_images {
            return self.turn_to_images().map(|()| None);
        }
        Ok(Some(Difference::Loses(values, Vec::new())))
    }

    fn explained(&self, mut difference: Difference, run: &Run) -> Result<Difference> {
        if let (Difference::Loses(values, clauses), false) = (&mut difference, self.is_of_images) {
            *clauses = self.kept.blame(values, run)?;
        }
        Ok(difference)
    }

    /// A formula need not keep the same member of a class as the export.
    fn turn_to_images(&mut self) -> Result<()> {
        let Sides { problem, formula, in_export, .. } = self.sides;
        if let Some(group) = self.sides.group.filter(|_| !self.is_of_images) {
            let images = classes::closure(formula, problem.defining().end, group)?;
            self.kept =
                Inclusion::new(in_export, Cow::Owned(images), problem.defining().end).without_guesses();
            self.is_of_images = true;
        }
        Ok(())
    }

    fn lost_in(&mut self, census: &Census, run: &Run) -> Result<Option<Vec<bool>>> {
        if self.kept.is_shown() {
            return Ok(None);
        }
        self.turn_to_images()?;
        census.settle(Doubt::Loses, &self.kept.outer, run)
    }

    fn lost_in_sample(&mut self, run: &Run) -> Result<Option<Vec<bool>>> {
        let (sample, are_few) =
            by_engines(run, |run| Census::sample(self.sides.problem, run))?.unwrap_or_default();
        let lost = sample.map_or(Ok(None), |sample| self.lost_in(&sample, run))?;
        if lost.is_some() {
            run.used(Method::Solutions { are_all: false });
        }
        self.listing = if are_few { Listing::Few } else { Listing::OutOfReach };
        Ok(lost)
    }

    fn try_all(&mut self, run: &Run) -> Result<Option<Difference>> {
        if let Listing::Few = self.listing {
            let census = by_engines(run, |run| Census::all(self.sides.problem, run))?;
            self.listing = census.map_or(Listing::OutOfReach, Listing::Listed);
        }
        let Listing::Listed(census) = std::mem::replace(&mut self.listing, Listing::OutOfReach) else {
            return Ok(None);
        };
        let difference = self.try_listed(&census, run);
        self.listing = Listing::Listed(census);
        difference
    }

    fn try_listed(&mut self, census: &Census, run: &Run) -> Result<Option<Difference>> {
        run.used(Method::Solutions { are_all: true });
        if let Some(values) = self.lost_in(census, run)? {
            return self.loses(values);
        }
        self.kept.settle(0..u32::MAX);
        if self.sound.is_some() {
            let doubt = Doubt::Admits { named: self.sides.named };
            if let Some(values) = census.settle(doubt, self.sides.formula, run)? {
                return Ok(Some(Difference::Admits(values)));
            }
            self.sound = None;
        }
        Ok(None)
    }
}

/// `None` if the time is up first.
pub fn within<T>(time: Duration, run: &Run, work: impl FnOnce(&Run) -> Result<T>) -> Result<Option<T>> {
    let mut side = run.aside(run.settings);
    side.control = run.control.within(time);
    match work(&side) {
        Err(Error::Stopped(Stop::Timeout)) => {
            run.add_statistics(side.statistics());
            run.control.check().map(|()| None)
        }
        outcome => {
            run.credit(&side);
            outcome.map(Some)
        }
    }
}

/// `None` if the engines cannot do it, which leaves the other means.
fn by_engines<T>(run: &Run, work: impl FnOnce(&Run) -> Result<T>) -> Result<Option<T>> {
    let mut settings = run.settings.for_finding();
    settings.encodings.forget_choices();
    (settings.progress, settings.plain) = (None, false);
    match work(&run.aside(&settings)) {
        Err(Error::TooLarge(_) | Error::Stopped(Stop::Memory)) => Ok(None),
        outcome => outcome.map(Some),
    }
}
