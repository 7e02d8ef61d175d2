//! Timing one formula on one board, as the command's `compare` does, but in this process: only here are the encodings
//! that Python has registered.

use std::time::Duration;

use boardsat::{Engine, Error, Inquiry, Question, Result, Settings, Stop};
use pyo3::prelude::*;

/// The answer, the seconds and the conflicts of a run that ended in time.
type Run = (String, f64, Option<u64>);

/// What `_race.Timing` is made from: the board, the variables, the clauses, the seconds to encode, and each run.
#[derive(IntoPyObject)]
pub struct Timing(String, u32, u64, f64, Vec<Option<Run>>);

#[derive(FromPyObject)]
pub struct Terms {
    counts: bool,
    seeds: Vec<u64>,
    limit: String,
}

pub fn time(question: &Question, terms: &Terms, settings: &Settings) -> Result<Timing> {
    let limit = boardsat::text::duration(&terms.limit)?;
    let mut settings = settings.clone();
    settings.engine = Engine::Sat;
    settings.scramble = true;
    settings.always_solve = true;
    settings.break_symmetry.get_or_insert(false);
    let question = question.ask(&settings).settle()?.question;
    let size = question.ask(&settings).formula_size()?;
    // Python keeps the clauses of its functions, so each run takes only this long to encode.
    let encoding = question.ask(&settings).formula_size()?.elapsed;

    settings.timeout = Some(limit);
    let mut runs = Vec::new();
    for &seed in &terms.seeds {
        settings.seed = seed;
        runs.push(match run(question.ask(&settings), terms.counts, encoding) {
            Err(Error::Stopped(Stop::Timeout)) => None,
            run => Some(run?),
        });
    }

    Ok(Timing(question.board(), size.answer.0, size.answer.1, size.elapsed.as_secs_f64(), runs))
}

fn run(inquiry: Inquiry, counts: bool, encoding: Duration) -> Result<Run> {
    let (answer, elapsed, statistics) = if counts {
        let report = inquiry.count()?;
        (report.answer.total().to_string(), report.elapsed, report.statistics)
    } else {
        let report = inquiry.solve()?;
        (if report.answer.is_ok() { "found" } else { "none" }.to_owned(), report.elapsed, report.statistics)
    };
    Ok((answer, elapsed.saturating_sub(encoding).as_secs_f64(), statistics.conflicts))
}
