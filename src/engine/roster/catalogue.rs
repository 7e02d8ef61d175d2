//! A problem whose choices are its solutions, as with regular placements. They are read off, with no search.

use fastrand::Rng;
use num_bigint::BigUint;

use crate::base::Result;
use crate::engine::interface::{Algorithm, Attempt, Bid, Budget, Profile, Rank, Sampler, Task};
use crate::engine::job::Visitor;
use crate::engine::run::{Engine, Method, Run};
use crate::problem::{Choice, Marginals, Problem, Tally};

pub struct Catalogue;

/// The choices that are not forbidden, of so many.
struct Entries(Vec<Choice>, usize);

impl Entries {
    fn of(job: &Profile, run: &Run) -> Entries {
        run.used(Method::Steps);
        Entries(job.problem.entries(), job.problem.len())
    }

    fn values(&self, index: usize) -> Vec<bool> {
        let mut values = vec![false; self.1];
        values[self.0[index] as usize] = true;
        values
    }
}

impl Sampler for Entries {
    fn total(&self) -> BigUint {
        self.0.len().into()
    }

    fn unrank(&mut self, ranks: &[Rank], _: &Run) -> Result<Vec<Vec<bool>>> {
        let index = |rank: &Rank| usize::try_from(&rank.number).expect("a rank is below the total");
        Ok(ranks.iter().map(|rank| self.values(index(rank))).collect())
    }
}

impl Algorithm for Catalogue {
    /// It cannot be asked for by name.
    fn engine(&self) -> Engine {
        Engine::Auto
    }

    fn bid(&self, job: &Profile, _: Task, _: &Run) -> Option<Bid> {
        job.problem.is_catalogue.then_some(Bid::firm(0.0))
    }

    fn claims(&self, problem: &Problem, _: Engine) -> bool {
        problem.is_catalogue
    }

    fn count(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        let mut tally = Tally::default();
        for choice in Entries::of(job, run).0 {
            tally.add(job.problem.grade_at(choice), 1u8);
        }
        Ok(tally)
    }

    fn find(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Option<Vec<bool>>> {
        let entries = Entries::of(job, run);
        let mut indices = 0..entries.0.len();
        let index = match run.settings.seed {
            0 => indices.next(),
            seed => Rng::with_seed(seed).choice(indices),
        };
        Ok(index.map(|index| entries.values(index)))
    }

    fn list(&self, job: &Profile, _: Budget, run: &Run, visit: Visitor) -> Attempt<()> {
        let entries = Entries::of(job, run);
        for index in 0..entries.0.len() {
            run.control.check()?;
            if visit(&entries.values(index))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn sampler<'a>(&self, job: &Profile<'a>, _: Budget, run: &Run) -> Attempt<Box<dyn Sampler + 'a>> {
        Ok(Box::new(Entries::of(job, run)))
    }

    fn marginals(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Marginals> {
        let entries = Entries::of(job, run);
        let mut marginals = Marginals { total: entries.total(), ..Marginals::none(entries.1) };
        for choice in entries.0 {
            marginals.of_choice[choice as usize] += 1u8;
        }
        Ok(marginals)
    }
}
