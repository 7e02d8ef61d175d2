//! Counting: one engine run for each term, and their weighted sum.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use super::definition::Question;
use super::groups;
use super::types::TYPES;
use crate::base::{Error, Result};
use crate::board::{Group, Motion};
use crate::engine::plan::{self, Estimate, Hunch};
use crate::engine::{Job, Run};
use crate::input::{By, Spec};
use crate::puzzle::Statement;
use crate::store::Journal;
use crate::verb::{Stage, Summand, terms};

/// The answer of [`Question::count`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    by: Option<By>,
    counts: BTreeMap<u32, BigUint>,
    number: Option<i64>,
    length: Option<i64>,
}

/// What one row of a [`Count`] is for. `Display` gives its value.
///
/// ```
/// let model = boardsat::Model::new("place", "2").with("by", "number")?;
/// let count = model.question()?.count(&Default::default())?;
/// assert_eq!(count.rows()[1], (Some(boardsat::Line::Number(1)), 4u32.into()));
/// assert_eq!(count.printed(None), ["0 1", "1 4"]);
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// So many pieces or tiles.
    Number(u32),
    /// A cut of this length, or a tour of so many cells.
    Length(u32),
    /// This exact type of symmetry.
    Symmetry(&'static str),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Line::Number(value) | Line::Length(value) => write!(f, "{value}"),
            Line::Symmetry(name) => f.write_str(name),
        }
    }
}

impl Count {
    /// The number of solutions, or of classes.
    pub fn total(&self) -> BigUint {
        self.counts.values().sum()
    }

    /// With the key `by`, each number, length or type of symmetry that occurs, and its count.
    pub fn lines(&self) -> Vec<(String, BigUint)> {
        self.rows().into_iter().filter_map(|(line, count)| Some((line?.to_string(), count))).collect()
    }

    /// The same with typed keys, or without the key `by` one row that has the total. [`Line`] has an example.
    pub fn rows(&self) -> Vec<(Option<Line>, BigUint)> {
        let Some(by) = self.by else { return vec![(None, self.total())] };
        let line = |key: u32| match by {
            By::Number => Line::Number(key),
            By::Length => Line::Length(key),
            By::Symmetry => Line::Symmetry(TYPES.get(key as usize).copied().unwrap_or_default()),
        };
        self.counts.iter().map(|(&key, count)| (Some(line(key)), count.clone())).collect()
    }

    /// The rows as `boardsat count` prints them and the key `expect` has them, each after the label.
    pub fn printed(&self, label: Option<String>) -> Vec<String> {
        let words = |(line, count): (Option<Line>, BigUint)| {
            [label.clone(), line.map(|line| line.to_string()), Some(count.to_string())]
        };
        self.rows().into_iter().map(|row| words(row).iter().flatten().join(" ")).collect()
    }

    /// The number of pieces or tiles, unless that is free. This is where `min` and `max` show.
    pub fn number(&self) -> Option<i64> {
        self.number
    }

    /// The same for a tour with the key `length`. [`Question::length`] has an example.
    pub fn length(&self) -> Option<i64> {
        self.length
    }
}

/// A count before its final division. Those of the shards of one count add up to that of the whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    pub size: Option<usize>,
    by: Option<By>,
    number: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    length: Option<i64>,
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
            if (share.size, share.by, share.number, share.length, share.denominator)
                != (first.size, first.by, first.number, first.length, first.denominator)
            {
                return None;
            }
            for (key, numerator) in &share.numerators {
                *numerators.entry(*key).or_default() += numerator.parse::<BigInt>().ok()?;
            }
        }
        let counts = terms::divided(numerators, first.denominator)?;
        Some(Count { by: first.by, counts, number: first.number, length: first.length })
    }

    pub fn emptied(self) -> Sums {
        Sums { numerators: Vec::new(), ..self }
    }

    pub fn divided(&self) -> Result<Count> {
        Sums::add_up(&[self]).ok_or_else(terms::not_whole)
    }
}

impl Spec {
    /// Compares the counts of all the boards, each with its [`size`](Question::size), with the key `expect`.
    ///
    /// ```
    /// let spec = boardsat::Model::new("place", "8").with("expect", "93")?.spec()?;
    /// let count = spec.question()?.ask(&Default::default()).count()?.answer;
    /// assert!(spec.check(&[(None, count)]).is_err());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn check(&self, counts: &[(Option<usize>, Count)]) -> Result<()> {
        let lines = counts.iter().flat_map(|(size, count)| count.printed(size.map(|size| size.to_string())));
        self.check_lines(&lines.collect_vec(), "")
    }

    pub(super) fn check_board(&self, size: Option<usize>, count: &Count) -> Result<()> {
        let start = size.map_or(String::new(), |size| format!("{size} "));
        self.check_lines(&count.printed(size.map(|size| size.to_string())), &start)
    }

    /// Only the expected lines that have this start are compared.
    fn check_lines(&self, lines: &[String], start: &str) -> Result<()> {
        let Some(expected) = &self.0.expected else { return Ok(()) };
        let expected = expected.iter().filter(|line| line.starts_with(start)).cloned().collect_vec();
        if expected == lines {
            return Ok(());
        }
        let show = |lines: &[String]| if lines.is_empty() { "no line".into() } else { lines.join("; ") };
        Err(Error::Disagreement(format!(
            "the model expects {}, but the count is {}",
            show(&expected),
            show(lines)
        )))
    }
}

/// The question must be settled for all of these.
impl Question {
    /// 1 or 0, as a count.
    pub(super) fn existence(&self, run: &Run) -> Result<Count> {
        Ok(self.count_of(self.has_solution(Hunch::Some, run)?.into()))
    }

    pub(super) fn count_of(&self, total: u64) -> Count {
        Count { by: None, counts: [(0, total.into())].into(), number: self.number(), length: self.length() }
    }

    pub(super) fn sums(&self, run: &Run) -> Result<Sums> {
        let (numerators, denominator) = match self.as_difference() {
            Some([all, regular]) => {
                let (mut numerators, denominator) = all.add_up_terms(run)?;
                for (key, count) in regular.count_explicitly(run)? {
                    *numerators.entry(key).or_default() -= count * denominator;
                }
                (numerators, denominator)
            }
            None if self.is_explicit(run.settings) => (self.count_explicitly(run)?, 1),
            None => self.add_up_terms(run)?,
        };
        let numerators =
            numerators.into_iter().map(|(key, numerator)| (key, numerator.to_string())).collect();
        Ok(Sums {
            size: self.size,
            by: self.by(),
            number: self.number(),
            length: self.length(),
            denominator,
            numerators,
        })
    }

    fn count_explicitly(&self, run: &Run) -> Result<BTreeMap<u32, BigInt>> {
        let (statement, mut counts) = (self.state(run.settings)?, BTreeMap::new());
        let classes = self.explicit_classes(&statement, run)?;
        // There is nothing to share out, so the first shard takes it all.
        if run.journal.and_then(Journal::shard).is_none_or(|shard| shard.index == 1) {
            for (choice, kind) in classes {
                *counts.entry(self.line_of(kind, statement.problem.grade_at(choice))).or_default() += 1;
            }
        }
        Ok(counts)
    }

    /// The numerators, and their denominator.
    fn add_up_terms(&self, run: &Run) -> Result<(BTreeMap<u32, BigInt>, i64)> {
        let classes = self.class_group()?;
        let summands = self.summands(&classes)?;
        let denominator = terms::denominator(&summands);
        let Some((statement, summands)) = self.state_terms(summands, &classes, run)? else {
            return Ok((BTreeMap::new(), denominator));
        };
        let stage = Stage::new(&statement, self.helpful_group(run.settings));
        let line_of = |kind, grade| self.line_of(kind, grade);
        Ok((terms::add_up(&stage, &summands, denominator, line_of, self.relay.as_deref(), run)?, denominator))
    }

    /// The different terms share about `patience` between them.
    pub(super) fn estimate(&self, patience: Duration, run: &Run) -> Result<Estimate> {
        if let Some([all, _]) = self.as_difference() {
            return all.estimate(patience, run);
        }
        if self.is_explicit(run.settings) {
            return Ok(Estimate::total(&[]));
        }
        let (classes, mut estimates) = (self.class_group()?, Vec::new());
        let summands = self.summands(&classes)?;
        let terms = summands.len() as u32;
        if let Some((statement, summands)) = self.state_terms(summands, &classes, run)? {
            let estimate = |job: Job| {
                // A term with a symmetry imposed has about half the choices or fewer, and is much shorter.
                let is_long = terms == 1 || 3 * job.problem.len() > 2 * statement.problem.len();
                estimates.push(plan::estimate(
                    job,
                    if is_long { patience } else { patience / (4 * terms) },
                    run,
                )?);
                Ok(())
            };
            let stage = Stage::new(&statement, self.helpful_group(run.settings));
            terms::for_each_term(&stage, &summands, run, estimate, |_, ()| {})?;
        }
        Ok(Estimate::total(&estimates))
    }

    /// The statement and the terms that no short reason rules out, unless there are none.
    pub(super) fn state_terms(
        &self,
        summands: Vec<Summand<Motion>>,
        classes: &Group,
        run: &Run,
    ) -> Result<Option<(Statement, Vec<Summand<Motion>>)>> {
        self.check_encodings(run.settings)?;
        let mut open = Vec::new();
        for summand in summands {
            if self.doubts_reasons(run.settings) || self.obstacle(&summand.imposed, run).is_none() {
                open.push(summand);
            }
        }
        if open.is_empty() {
            return Ok(None);
        }
        let statement = self.state_to_count(run.settings)?;
        groups::require_kept(&statement, classes)?;
        Ok(Some((statement, open)))
    }

    /// The key of the line that solutions of this type and grade belong to.
    fn line_of(&self, kind: usize, grade: u32) -> u32 {
        match (self.by(), self.puzzle.number().fixed()) {
            (None, _) => grade,
            (Some(By::Symmetry), _) => kind as u32,
            (_, Some(number)) => number as u32,
            (_, None) => self.puzzle.number_at(grade),
        }
    }
}
