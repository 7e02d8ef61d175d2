//! Telling which of a journal's problems a model still states.

use std::collections::BTreeSet;

use super::Question;
use super::term::Term;
use crate::error::Result;
use crate::model::Model;
use crate::puzzle::place::Number;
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
            && let Some(Ok(mut question)) = questions.next()
        {
            if let Some(name) = question.fact_of_max() {
                let Some(number) = fact(&name) else { break };
                question = question.with_number(Number::Exactly(number.into()));
            }
            let stated = question.fingerprints(run)?;
            problems.retain(|problem| !stated.contains(problem));
        }
        Ok(problems)
    }
}

impl Question {
    fn fingerprints(&self, run: &Run) -> Result<Vec<String>> {
        let (statement, mut fingerprints) = (self.state_to_count(run.settings)?, Vec::new());
        for summand in self.summands()? {
            run.control.check()?;
            fingerprints
                .push(Term::new(&statement, &summand.group, None).folded.problem.fingerprint().to_string());
        }
        Ok(fingerprints)
    }
}
