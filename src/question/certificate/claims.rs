//! What the writer and the checker of a certificate both state.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::engine::Job;
use crate::error::Result;
use crate::group::FiniteGroup;
use crate::problem::{Choice, Problem, Weighted};
use crate::puzzle::{Number, Request};
use crate::question::definition::Question;
use crate::question::export::Stated;
use crate::run::Run;
use crate::terms::Stage;

impl Question {
    /// Works on the solutions whose number is better than `best`, for a question with `min` or `max`. It is every better
    /// number and not only the next, since one may fit where its neighbour does not.
    pub(super) fn with_better<T>(
        &self,
        best: u32,
        run: &Run,
        work: impl FnOnce(Stated) -> Result<T>,
    ) -> Result<T> {
        let any = self.with_number(Number::Any);
        let statement =
            any.state_as(Request { graded: true, ..any.request(true, run.settings) }, true, run.settings)?;
        let broken = if run.settings.asks_to_break_symmetry() { Some(any.breaking_group()?) } else { None };
        let stage = Stage::new(&statement, broken);
        let term = stage.term(&self.imposed.generators());

        let mut problem = term.folded.problem.clone().into_owned();
        let weighted = |choice: Choice| (choice, problem.grade_at(choice));
        let terms: Vec<Weighted> = problem.choices().map(weighted).filter(|term| term.1 > 0).collect();
        let grade = |number: u32| number.saturating_sub(any.puzzle.number_at(0));
        if self.puzzle.number() == Number::Min {
            problem.sum(..grade(best), terms);
        } else {
            require_between(
                grade(best).saturating_add(1),
                grade(*any.puzzle.numbers()?.end()),
                terms,
                &mut problem,
            );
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
    if least > most {
        return problem.any_of([], []);
    }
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
