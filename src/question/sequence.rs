//! The counts of a range of boards, as a sequence.

use itertools::Itertools;

use super::report::Report;
use crate::base::{Result, refuse};
use crate::engine::{Run, Settings};
use crate::input::Spec;
use crate::store::Journal;
use crate::verb::{Count, Recurrence};

impl Spec {
    /// Counts each board of a range, tells `counted`, and fits a recurrence to the counts. `None` unless one is
    /// confirmed by a count that it was not fitted to. [`Recurrence`] has an example.
    pub fn recurrence(
        &self,
        settings: &Settings,
        mut counted: impl FnMut(&Report<Count>),
    ) -> Result<Option<Recurrence>> {
        self.recurrence_keeping(None, settings, |report| {
            counted(report);
            Ok(())
        })
    }

    /// The same with a journal of the counts, which is that of the range. `counted` may end the work.
    pub fn recurrence_keeping(
        &self,
        journal: Option<&Journal>,
        settings: &Settings,
        mut counted: impl FnMut(&Report<Count>) -> Result<()>,
    ) -> Result<Option<Recurrence>> {
        if self.0.by.is_some() {
            refuse!("a recurrence is of one count for each board, so it cannot go with --by");
        }
        let sizes = self.0.boards.each.iter().filter_map(|board| board.size).collect_vec();
        let steps = sizes.iter().tuple_windows().map(|(&before, &after)| after.checked_sub(before));
        let step = match steps.dedup().at_most_one() {
            Ok(Some(Some(step))) => step,
            Ok(None) => refuse!("a recurrence needs a range of boards, such as 4x1..40"),
            _ => refuse!("a recurrence needs sizes that rise in equal steps, such as 3x2..200:2"),
        };
        let run = Run::new(settings);
        let mut counts = Vec::new();
        for question in self.questions() {
            let question = question?;
            let report = match journal {
                Some(journal) => question.ask(settings).keeping(journal)?.count()?,
                None => question.ask(settings).count()?,
            };
            counted(&report)?;
            counts.push(report.answer.total());
        }
        Recurrence::fit(&counts, sizes[0], step, &run.control)
    }
}
