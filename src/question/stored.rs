//! The journal of a spec: opening it, telling which of its problems are still stated, and counting a shard.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, json};

use super::count::Sums;
use super::definition::Question;
use super::extreme::Claims;
use super::report::Report;
use crate::base::{Result, refuse};
use crate::engine::{Engine, Note, Run, Settings};
use crate::input::Spec;
use crate::problem::FiniteGroup;
use crate::store::{Journal, Shard};
use crate::verb::Stage;

/// The last record of a finished shard's journal.
#[derive(Deserialize)]
pub struct Share {
    pub offset: Option<i32>,
    pub boards: Vec<Sums>,
    /// An outside solver on whose word a `min` or a `max` rests.
    pub word_of: Option<String>,
}

impl Spec {
    /// Opens or starts the [`Journal`] of this count, or of one shard of it. One that is refused is left as it was.
    pub fn journal(&self, path: &Path, shard: Option<Shard>, settings: &Settings) -> Result<Journal> {
        let settings = self.complete(settings)?;
        let (mut journal, run) = (Journal::open(path, self.identity(), shard)?, Run::new(&settings));
        if !journal.is_locked() {
            run.note(Note::NoLocks);
        }
        // The count will meet the same error, at the board where it belongs.
        let outdated =
            self.unstated(journal.problems()?, &|name| journal.claims(name), &run).unwrap_or_default();
        if !outdated.is_empty() {
            run.note(Note::WorkSetAside { journal: path.to_owned(), problems: outdated.len() });
        }
        journal.set_aside(outdated);
        Ok(journal)
    }

    /// Does the journal's shard of every board, reports on each, and leaves its share for [`merge`](crate::merge),
    /// which has an example. `offset` is only kept for that.
    ///
    /// With [`Engine::Frontier`] and a [`scratch`](Settings::scratch) folder that all can reach, the shards sweep
    /// together. Each then ends with [`Stop::Waiting`](crate::Stop::Waiting) until all have been called often enough.
    pub fn count_shard(
        &self,
        journal: &Journal,
        offset: Option<i32>,
        settings: &Settings,
        mut finished: impl FnMut(Report<()>),
    ) -> Result<()> {
        self.require_own(journal)?;
        if journal.shard().is_none() {
            refuse!("the journal is of a whole count, not of a shard");
        }
        let (mut settings, mut boards) = (self.complete(settings)?, Vec::new());
        if settings.plain || settings.cross_check || settings.counter.is_some() {
            refuse!(
                "a shard only adds up its own cubes, so it cannot be plain, cross-checked or made by a counter"
            );
        }
        if settings.engine == Engine::Frontier && settings.scratch.is_none() {
            Run::new(&settings).note(Note::ShardSearches);
            settings.engine = Engine::Search;
        }
        let mut result = Map::new();
        for question in self.questions() {
            let question = question?;
            let run = question.start(&settings).keeping(Some(journal));
            let question = question.settled(&run)?;
            let sums = question.sums(&run)?;
            // Shards that sweep together each learn the whole count, so it is the share of the first.
            boards.push(if run.follows_a_sweep() { sums.emptied() } else { sums });
            let report = Report::new(question, (), &run);
            if let Some(solver) = report.unchecked() {
                result.insert("word_of".into(), json!(solver.to_string_lossy()));
            }
            finished(report);
        }
        result.insert("offset".into(), json!(offset));
        result.insert("boards".into(), json!(boards));
        journal.save_result(result)
    }

    pub(super) fn require_own(&self, journal: &Journal) -> Result<()> {
        if journal.question() != self.identity() {
            refuse!("the journal is of another count, {}", journal.question());
        }
        Ok(())
    }

    /// Those of the `problems` that no term of this count has, under these settings.
    pub(super) fn unstated(
        &self,
        mut problems: BTreeSet<String>,
        claims: Claims,
        run: &Run,
    ) -> Result<BTreeSet<String>> {
        let mut questions = self.questions();
        // The boards of a range are counted in order, so work ends before one that is refused or unsettled.
        while !problems.is_empty()
            && let Some(Ok(question)) = questions.next()
        {
            if !question.is_extreme() {
                question.strike_out(&mut problems, run)?;
                continue;
            }
            let (tried, is_settled) = question.tried(claims, run.settings)?;
            for question in tried {
                question.strike_out(&mut problems, run)?;
            }
            if !is_settled {
                break;
            }
        }
        Ok(problems)
    }
}

impl Question {
    /// Removes the problems that this question states, to be counted or to be refuted.
    fn strike_out(&self, problems: &mut BTreeSet<String>, run: &Run) -> Result<()> {
        if problems.is_empty() {
            return Ok(());
        }
        if let Some([all, _]) = self.as_difference() {
            all.strike_out(problems, run)?;
        }
        let statement = self.state_to_count(run.settings)?;
        let (stage, summands) = (Stage::new(&statement, None), self.summands(&self.class_group()?)?);
        for imposed in summands.into_iter().map(|summand| summand.imposed).chain([self.imposed.generators()])
        {
            run.control.check()?;
            problems.remove(&stage.term(&imposed).folded.problem.fingerprint().to_string());
        }
        Ok(())
    }
}
