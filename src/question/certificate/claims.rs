//! What the writer and the checker of a certificate both state.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crate::base::Result;
use crate::engine::{Job, Run};
use crate::problem::{Choice, FiniteGroup, Problem, Weighted};
use crate::puzzle::place::Placement;
use crate::puzzle::{Number, Request};
use crate::question::definition::Question;
use crate::question::export::Stated;
use crate::verb::Stage;

/// The numbers that a formula must refute, for `best` to be the best.
#[derive(Clone, Copy)]
pub enum Better {
    Below(u32),
    /// It is every better number and not only the next, since one may fit where its neighbour does not.
    Between {
        least: u32,
        most: u32,
    },
}

impl Better {
    /// Whether there is no such number at all.
    pub fn is_empty(self) -> bool {
        match self {
            Better::Below(best) => best == 0,
            Better::Between { least, most } => least > most,
        }
    }
}

/// The question must have `min` or `max` for all of these.
impl Question {
    /// The puzzle with any number of pieces, if a cover bounds its maximum.
    pub(super) fn coverable(&self) -> Option<Placement> {
        let placement =
            self.puzzle.placement().filter(|own| own.number == Number::Max && !own.switches.regular)?;
        Some(Placement { number: Number::Any, ..placement.clone() })
    }

    /// `most` is what a cover allows, if there is one.
    pub(super) fn better_than(&self, best: u32, most: Option<u32>) -> Result<Better> {
        if self.puzzle.number() == Number::Min {
            return Ok(Better::Below(best));
        }
        let most = match most {
            Some(most) => most,
            None => *self.puzzle.with_number(Number::Any).numbers()?.end(),
        };
        Ok(Better::Between { least: best.saturating_add(1), most })
    }

    /// Works on the solutions that have such a number, of which there must be one.
    pub(super) fn with_better<T>(
        &self,
        better: Better,
        is_literal: bool,
        run: &Run,
        work: impl FnOnce(Stated) -> Result<T>,
    ) -> Result<T> {
        let any = self.with_number(Number::Any);
        let request = Request { graded: true, is_literal, ..any.request(true, run.settings) };
        let statement = any.state_as(request, true, run.settings)?;
        let broken = if run.settings.asks_to_break_symmetry() { Some(any.breaking_group()?) } else { None };
        let stage = Stage::new(&statement, broken);
        let term = stage.term(&self.imposed.generators());

        let mut problem = term.folded.problem.clone().into_owned();
        let weighted = |choice: Choice| (choice, problem.grade_at(choice));
        let terms: Vec<Weighted> = problem.choices().map(weighted).filter(|term| term.1 > 0).collect();
        let grade = |number: u32| number.saturating_sub(any.puzzle.number_at(0));
        match better {
            Better::Below(best) => problem.sum(..grade(best), terms),
            Better::Between { least, most } => {
                require_between(grade(least), grade(most), terms, &mut problem)
            }
        }
        work(Stated {
            job: Job { problem: &problem, ..term.job() },
            statement: &statement,
            folded: &term.folded,
        })
    }
}

/// Slack tops the sum up to `most`. As an exact sum it is then counted over lines, which proves far more quickly.
fn require_between(least: u32, most: u32, mut terms: Vec<Weighted>, problem: &mut Problem) {
    let slack: Vec<Choice> = (least..most).map(|_| problem.derived([])).collect();
    for pair in slack.windows(2) {
        problem.any_of([pair[0]], [pair[1]]);
    }
    terms.extend(slack.into_iter().map(|unit| (unit, 1)));
    problem.sum(most..=most, terms);
}

/// Whether a proof as text ends in the empty clause. Checkers do not insist on that, but it shows a proof that was cut.
pub fn is_whole(proof: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (File::open(proof)?, b"\n".to_vec());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(16)))?;
    file.read_to_end(&mut end)?;
    Ok(end.trim_ascii_end().ends_with(b"\n0"))
}

/// The number of the first line that is no step of a proof as text. A checker gives no verdict on such a file.
pub fn first_malformed_line(proof: &Path) -> io::Result<Option<usize>> {
    for (number, line) in (1..).zip(BufReader::new(File::open(proof)?).split(b'\n')) {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let lits = line.trim().trim_start_matches('d');
        if !line.starts_with('c') && lits.split_whitespace().any(|lit| lit.parse::<i32>().is_err()) {
            return Ok(Some(number));
        }
    }
    Ok(None)
}
