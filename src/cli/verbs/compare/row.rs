//! The runs of one entry on one board, and what they come to.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Solved,
    TimeOut,
    /// The solver gave up, or memory ran out.
    Undecided,
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    /// The count, `found` or `none`. For a run that is undecided, why.
    pub answer: String,
    /// The time to solve, or for a run that did not the limit.
    pub seconds: f64,
    pub conflicts: Option<u64>,
}

pub struct Row {
    pub board: String,
    /// The side that varies.
    pub size: usize,
    /// The chosen encodings, or the name of a user's formula.
    pub encoding: String,
    pub solver: String,
    pub variables: u32,
    pub clauses: u64,
    pub encoding_seconds: f64,
    pub runs: Vec<Run>,
    /// Whether its answer rests on a user's formula alone, which may lose solutions.
    pub is_unconfirmed: bool,
}

/// One entry over all the boards.
pub struct Standing<'a> {
    pub rows: Vec<&'a Row>,
    pub runs: Vec<Run>,
}

const UNCONFIRMED: &str = " (unconfirmed)";

impl Standing<'_> {
    pub fn caveat(&self) -> &'static str {
        if self.rows.iter().any(|row| row.is_unconfirmed) { UNCONFIRMED } else { "" }
    }
}

impl Row {
    pub fn name(&self) -> String {
        format!("{} {} {}", self.board, self.encoding, self.solver)
    }

    /// What follows its answer or its name.
    pub fn caveat(&self) -> &'static str {
        if self.is_unconfirmed { UNCONFIRMED } else { "" }
    }

    pub fn time_outs(&self) -> usize {
        self.runs.iter().filter(|run| run.ending == Ending::TimeOut).count()
    }

    /// What stands for a time that is unknown.
    pub fn why_unsolved(&self) -> &'static str {
        if self.time_outs() > 0 { "time-out" } else { "undecided" }
    }

    /// Whether the median is unknown.
    pub fn is_timed_out(&self) -> bool {
        self.finished()[1].is_none()
    }

    /// The least, median and greatest time.
    pub fn spread(&self) -> [f64; 3] {
        let sorted = self.runs.iter().map(|run| run.seconds).sorted_by(f64::total_cmp).collect_vec();
        [sorted[0], median(&sorted), sorted[sorted.len() - 1]]
    }

    /// The same, without those that an unsolved run hides.
    pub fn finished(&self) -> [Option<f64>; 3] {
        let ([least, median, most], runs, finished) =
            (self.spread(), self.runs.len(), solved(&self.runs).count());
        [
            (finished > 0).then_some(least),
            (finished > runs / 2).then_some(median),
            (finished == runs).then_some(most),
        ]
    }

    pub fn answer(&self) -> Option<&str> {
        solved(&self.runs).next().map(|run| run.answer.as_str())
    }

    /// The median over the solved runs, if the solver tells them.
    pub fn conflicts(&self) -> Option<u64> {
        let told =
            solved(&self.runs).filter_map(|run| run.conflicts).sorted().map(|told| told as f64).collect_vec();
        (!told.is_empty()).then(|| median(&told).round() as u64)
    }
}

fn median(sorted: &[f64]) -> f64 {
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

pub fn solved(runs: &[Run]) -> impl Iterator<Item = &Run> {
    runs.iter().filter(|run| run.ending == Ending::Solved)
}

/// The SAT competition's score: the mean time, where a run that is not solved costs twice the limit.
pub fn par2(runs: &[Run]) -> f64 {
    let cost = |run: &Run| if run.ending == Ending::Solved { run.seconds } else { 2.0 * run.seconds };
    runs.iter().map(cost).sum::<f64>() / runs.len() as f64
}

/// The best first. An entry that has run on fewer boards, since the comparison was stopped, comes after the others.
pub fn standings(rows: &[Row]) -> Vec<Standing<'_>> {
    let entries = rows.iter().map(|row| (&row.encoding, &row.solver)).unique();
    let standing = |entry| {
        let rows = rows.iter().filter(|row| (&row.encoding, &row.solver) == entry).collect_vec();
        Standing { runs: rows.iter().flat_map(|row| row.runs.clone()).collect(), rows }
    };
    let by_score = |a: &Standing, b: &Standing| {
        b.rows.len().cmp(&a.rows.len()).then(par2(&a.runs).total_cmp(&par2(&b.runs)))
    };
    entries.map(standing).sorted_by(by_score).collect()
}
