//! Random solutions and random classes, each exactly as likely as any other.

use fastrand::Rng;
use num_bigint::BigUint;

use super::definition::Question;
use super::members::Members;
use super::report::Reason;
use crate::base::{Result, limits};
use crate::engine::{Run, plan};
use crate::problem::FiniteGroup;
use crate::puzzle::{Solution, Statement};
use crate::verb::{Lottery, Stage, Summand, terms};

type Visitor<'a> = &'a mut dyn FnMut(Solution) -> Result<()>;

/// Turns what a lottery draws into solutions, and rejects those that would be too likely or are not wanted.
struct Sieve<'a> {
    question: &'a Question,
    statement: &'a Statement,
    members: Members<'a>,
    /// Whether the lottery makes each class equally likely, and not each solution.
    is_by_class: bool,
    /// The question whose solutions are not wanted.
    excluded: Option<&'a Question>,
    rng: Rng,
}

/// The question must be settled for all of these.
impl Question {
    /// The first solutions do not depend on how many are asked for.
    pub(super) fn sample(
        &self,
        number: u64,
        run: &Run,
        visit: Visitor,
    ) -> Result<std::result::Result<(), Reason>> {
        self.check_encodings(run.settings)?;
        if let Some(obstacle) = self.obstacle(&self.imposed.generators(), run) {
            return Ok(Err(Reason::of(obstacle)));
        }
        let rng = Rng::with_seed(run.settings.seed);
        let (has_any, otherwise) = match self.as_difference() {
            Some([all, regular]) => (all.draw(number, Some(&regular), rng, run, visit)?, None),
            None if self.is_explicit(run.settings) => {
                (self.pick(number, rng, run, visit)?, Some(Reason::NoStep))
            }
            None => (self.draw(number, None, rng, run, visit)?, None),
        };
        Ok(if has_any { Ok(()) } else { Err(otherwise.unwrap_or_else(|| Reason::of_search(run))) })
    }

    /// From the list of all the classes. False, here and below, if there is none.
    fn pick(&self, number: u64, mut rng: Rng, run: &Run, visit: Visitor) -> Result<bool> {
        let statement = self.state(run.settings)?;
        let classes = self.explicit_classes(&statement, run)?;
        if classes.is_empty() {
            return Ok(false);
        }
        for _ in 0..number {
            run.control.check()?;
            let (choice, _) = classes[rng.u64(..classes.len() as u64) as usize];
            visit(self.making(&[choice], &statement)?)?;
        }
        Ok(true)
    }

    /// From the terms of the count, but never a solution of `regular`.
    fn draw(
        &self,
        number: u64,
        regular: Option<&Question>,
        mut rng: Rng,
        run: &Run,
        visit: Visitor,
    ) -> Result<bool> {
        let classes = self.class_group()?;
        limits::GROUP.check(classes.order())?;
        // Where Burnside's lemma does not apply, the terms of a count have negative weights, which are no chances.
        let is_by_class = self.imposed.is_normal_in(&classes);
        let summands = if is_by_class {
            self.by_burnside(&classes)
        } else {
            vec![Summand::whole(self.imposed.generators())]
        };
        let Some((statement, summands)) = self.state_terms(summands, &classes, run)? else {
            return Ok(false);
        };
        let unwanted = match regular {
            Some(regular) => regular.explicit_solutions(&regular.state(run.settings)?, run)?.len(),
            None => 0,
        };
        let members = Members::new(self, &statement)?;
        let mut sieve = Sieve {
            question: self,
            statement: &statement,
            members,
            is_by_class,
            excluded: regular,
            rng: rng.fork(),
        };
        let stage = Stage::new(&statement, self.helpful_group(run.settings));
        terms::with_lottery(&stage, &summands, rng, run, |lottery| {
            if lottery.solutions() == BigUint::from(unwanted) {
                return Ok(false);
            }
            sieve.pass(number, lottery, run, visit).map(|()| true)
        })
    }
}

impl Sieve<'_> {
    /// Draws until so many have passed.
    fn pass(
        &mut self,
        number: u64,
        lottery: &mut Lottery<Statement>,
        run: &Run,
        visit: Visitor,
    ) -> Result<()> {
        let (most, mut passed, mut rejected) = (plan::batch_size(&self.statement.problem, run), 0, 0u64);
        while passed < number {
            // A batch costs about as much as one draw, so it allows for twice the rejections so far.
            let batch = (number - passed).saturating_mul(1 + (2 * rejected).div_ceil(passed + 1));
            for values in lottery.draw(batch.min(most as u64) as usize, run)? {
                run.control.check()?;
                let Some(solution) = self.sift(&values)? else {
                    rejected += 1;
                    continue;
                };
                visit(solution)?;
                passed += 1;
                if passed == number {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The first member of the solution's class, unless the draw is rejected.
    fn sift(&mut self, values: &[bool]) -> Result<Option<Solution>> {
        let members = self.members.of(values);
        // A class of k members was k times as likely as a class of one.
        if !self.is_by_class && self.rng.u64(..members.len() as u64) != 0 {
            return Ok(None);
        }
        let solution = self.question.making(&members[0], self.statement)?;
        Ok(self.excluded.is_none_or(|others| others.check(&solution).is_err()).then_some(solution))
    }
}
