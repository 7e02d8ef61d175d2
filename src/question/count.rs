//! Counting: one engine run for each term, and their weighted sum.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::burnside::TYPES;
use super::term::Term;
use super::{By, Question};
use crate::engine;
use crate::engine::estimate::{self, Estimate};
use crate::error::{Error, Result};
use crate::run::{Run, Settings};

/// The answer of [`Question::count`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub(crate) by: Option<By>,
    pub(crate) counts: BTreeMap<u32, BigUint>,
    pub(crate) number: Option<i64>,
}

impl Count {
    /// The number of solutions, or of classes.
    pub fn total(&self) -> BigUint {
        self.counts.values().sum()
    }

    /// With the key `by`, each number, length or type of symmetry that occurs, and its count.
    pub fn lines(&self) -> Vec<(String, BigUint)> {
        let name = |&key: &u32| match self.by {
            Some(By::Symmetry) => TYPES.get(key as usize).copied().unwrap_or_default().to_owned(),
            _ => key.to_string(),
        };
        self.counts
            .iter()
            .filter(|_| self.by.is_some())
            .map(|(key, count)| (name(key), count.clone()))
            .collect()
    }

    /// The key, if the count is split, and the number of each line that `boardsat count` prints.
    pub(crate) fn rows(&self) -> Vec<(Option<String>, BigUint)> {
        let lines = self.lines().into_iter().map(|(key, count)| (Some(key), count));
        lines.chain(self.by.is_none().then(|| (None, self.total()))).collect()
    }

    /// Those lines, each after the label if there is one.
    pub(crate) fn printed(&self, label: Option<String>) -> Vec<String> {
        let line = |(key, count): (_, BigUint)| {
            [label.clone(), key, Some(count.to_string())].iter().flatten().join(" ")
        };
        self.rows().into_iter().map(line).collect()
    }

    /// For a placement, the number of pieces, unless that is free. This is where `max` shows.
    pub fn number(&self) -> Option<i64> {
        self.number
    }
}

/// A count before its final division. Those of the shards of one count add up to that of the whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    pub size: Option<usize>,
    by: Option<By>,
    number: Option<i64>,
    denominator: i64,
    /// For each key, a whole number in decimal, which may be negative in a shard.
    numerators: Vec<(u32, String)>,
}

impl Sums {
    /// `None` if the shares do not belong together or do not add up to whole numbers.
    pub fn add_up(shares: &[&Sums]) -> Option<Count> {
        let first = shares.first()?;
        let mut numerators: BTreeMap<u32, BigInt> = BTreeMap::new();
        for share in shares {
            if (share.size, share.by, share.number, share.denominator)
                != (first.size, first.by, first.number, first.denominator)
            {
                return None;
            }
            for (key, numerator) in &share.numerators {
                *numerators.entry(*key).or_default() += numerator.parse::<BigInt>().ok()?;
            }
        }
        let divide = |(key, numerator): (u32, BigInt)| {
            let (count, rest) = numerator.div_rem(&first.denominator.max(1).into());
            Some((key, count.to_biguint().filter(|_| rest.is_zero())?))
        };
        let counts = numerators
            .into_iter()
            .filter(|(_, numerator)| !numerator.is_zero())
            .map(divide)
            .collect::<Option<_>>()?;
        Some(Count { by: first.by, counts, number: first.number })
    }

    /// A remainder here would mean that some term is wrong, so it is never rounded away.
    pub fn divided(&self) -> Result<Count> {
        Sums::add_up(&[self]).ok_or_else(|| {
            Error::Disagreement("the terms of the count do not add up to whole classes".into())
        })
    }
}

impl Question {
    /// The exact number of solutions, or of their classes. If the model's key `expect` says otherwise, that
    /// is an [`Error::Disagreement`].
    pub fn count(&self, settings: &Settings) -> Result<Count> {
        let settings = self.model.complete(settings)?;
        let run = Run::new(&settings);
        let count = self.settled(&run)?.sums(&run)?.divided()?;
        self.model.check_expected(&count.printed(self.size.map(|size| size.to_string())), self.size)?;
        Ok(count)
    }

    /// 1 or 0, as a count. The question must be settled.
    pub(crate) fn existence(&self, run: &Run) -> Result<Count> {
        Ok(Count {
            by: None,
            counts: [(0, u8::from(self.has_solution(run)?).into())].into(),
            number: self.number(),
        })
    }

    /// The question must be settled.
    pub(crate) fn sums(&self, run: &Run) -> Result<Sums> {
        let mut numerators: BTreeMap<u32, BigInt> = BTreeMap::new();
        let fixed_key = self.number().filter(|_| self.by == Some(By::Number)).map(|number| number as u32);
        let key = |kind: usize, grade| {
            fixed_key.unwrap_or(if self.by == Some(By::Symmetry) { kind as u32 } else { grade })
        };
        let mut denominator = 1;
        if self.is_explicit(run.settings) {
            let is_first_shard =
                run.journal().and_then(|journal| journal.shard()).is_none_or(|shard| shard.index == 1);
            let classes = self.explicit_classes(&self.state(run.settings)?, run)?;
            classes
                .into_iter()
                .filter(|_| is_first_shard)
                .for_each(|(_, kind)| *numerators.entry(key(kind, 0)).or_default() += 1);
        } else {
            let summands = self.summands()?;
            denominator = summands
                .iter()
                .flat_map(|summand| summand.weights)
                .fold(1, |all, weight| weight.denom().lcm(&all));
            self.for_each_term(
                &summands,
                run,
                |job| engine::count(job, run),
                |summand, tally| {
                    for ((kind, weight), (grade, count)) in itertools::iproduct!(
                        summand.weights.iter().enumerate(),
                        tally.iter().collect::<Vec<_>>()
                    ) {
                        *numerators.entry(key(kind, grade)).or_default() +=
                            BigInt::from(count.clone()) * (weight * denominator).to_integer();
                    }
                },
            )?;
        }
        let numerators =
            numerators.into_iter().map(|(key, numerator)| (key, numerator.to_string())).collect();
        Ok(Sums { size: self.size, by: self.by, number: self.number(), denominator, numerators })
    }

    /// The estimates of the different terms, sharing about `patience` between them.
    pub(crate) fn estimates(&self, patience: Duration, run: &Run) -> Result<Vec<Estimate>> {
        let mut estimates = Vec::new();
        if !self.is_explicit(run.settings) {
            let (summands, whole) = (self.summands()?, self.state_to_count(run.settings)?.problem.len());
            // A term with a symmetry imposed is much shorter than the one without.
            let share = |choices: usize| {
                if 3 * choices > 2 * whole || summands.len() == 1 { 1 } else { 4 * summands.len() as u32 }
            };
            let estimate = |job: engine::Job| {
                estimate::estimate(job, patience / share(job.problem.len()), run).map(|e| estimates.push(e))
            };
            self.for_each_term(&summands, run, estimate, |_, ()| {})?;
        }
        Ok(estimates)
    }

    /// Computes something for each term that no short reason rules out, once for each different problem.
    fn for_each_term<T>(
        &self,
        summands: &[super::burnside::Summand],
        run: &Run,
        mut compute: impl FnMut(engine::Job) -> Result<T>,
        mut take: impl FnMut(&super::burnside::Summand, &T),
    ) -> Result<()> {
        self.check_encodings(run.settings)?;
        let summands = summands
            .iter()
            .filter(|s| self.doubts_reasons(run.settings) || self.obstacle(&s.group, run).is_none());
        let summands: Vec<_> = summands.collect();
        if summands.is_empty() {
            return Ok(());
        }
        let (statement, helpful) = (self.state_to_count(run.settings)?, self.helpful_group(run.settings));
        let mut known = FxHashMap::default();
        for summand in summands {
            run.control.check()?;
            let term = Term::new(&statement, &summand.group, helpful.as_ref());
            let fingerprint = term.folded.problem.fingerprint();
            if let std::collections::hash_map::Entry::Vacant(entry) = known.entry(fingerprint) {
                entry.insert(compute(term.job())?);
            }
            take(summand, &known[&fingerprint]);
        }
        Ok(())
    }
}
