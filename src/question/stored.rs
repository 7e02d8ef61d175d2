//! Telling which of a journal's problems a model still states.

use std::collections::BTreeSet;

use super::Question;
use super::term::Term;
use crate::error::Result;
use crate::model::Model;
use crate::run::Run;

impl Model {
    /// Those of the `problems` that no term of this count has, under these settings. `fact` looks up what
    /// the journal has settled.
    pub(crate) fn unstated(
        &self,
        mut problems: BTreeSet<String>,
        fact: &dyn Fn(&str) -> Option<u32>,
        run: &Run,
    ) -> Result<BTreeSet<String>> {
        let mut questions = self.questions()?;
        // The boards of a range are counted in order, so work ends before one that is refused or unsettled.
        while !problems.is_empty()
            && let Some(Ok(question)) = questions.next()
        {
            if !question.is_maximum() {
                question.strike_out(&mut problems, run)?;
                continue;
            }
            let (numbers, is_settled) = question.numbers_tried(fact, run.settings)?;
            for number in numbers {
                question.with_pieces(number).strike_out(&mut problems, run)?;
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
        let statement = self.state_to_count(run.settings)?;
        let groups = self.summands()?.into_iter().map(|summand| summand.group);
        for group in groups.chain([self.imposed.clone()]) {
            run.control.check()?;
            problems.remove(&Term::new(&statement, &group, None).folded.problem.fingerprint().to_string());
        }
        Ok(())
    }
}
