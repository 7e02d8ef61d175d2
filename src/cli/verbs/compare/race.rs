//! Making the runs: each formula with each solver on each board, once for each seed.

use boardsat::{Error, Question, Result, Settings, Spec, text};
use itertools::Itertools;

use super::entrants::{self, Combination, Configuration, Formula};
use super::log::Log;
use super::row::{Ending, Row, solved};
use super::trial::{Terms, Trial};
use crate::cli::entry::Entry;
use crate::cli::session::Session;
use crate::cli::units;

pub struct Race<'a> {
    pub terms: Terms<'a>,
    pub combinations: Vec<Combination>,
    pub entries: Vec<Entry<'a>>,
    pub solvers: Vec<Configuration>,
    pub seeds: Vec<u64>,
    pub title: String,
    pub log: Option<Log>,
    pub session: &'a Session,
}

impl Race<'_> {
    /// Adds each row as it is finished.
    pub fn run(&mut self, spec: &Spec, basic: &Settings, rows: &mut Vec<Row>) -> Result<()> {
        for question in spec.questions() {
            let (question, first_row) = (question?.ask(basic).settle()?.question, rows.len());
            // The solvers that have answered a formula of ours.
            let mut answering = Vec::new();
            // A fault in a user's file should show before the runs.
            let theirs = self.entries.iter().map(|entry| entrants::users_formula(entry, &question, basic));
            let theirs: Vec<Formula> = theirs.try_collect()?;
            let ours =
                self.combinations.iter().map(|combination| combination.formula(&question)).collect_vec();
            for formula in ours.into_iter().chain(theirs.into_iter().map(Ok)) {
                let formula = formula?;
                for solver in 0..self.solvers.len() {
                    let mut row = self.row(&question, &formula, solver)?;
                    let Some(answer) = row.answer().map(str::to_owned) else {
                        rows.push(row);
                        continue;
                    };
                    // Our formulas have run first, and a solution that is found has been checked.
                    if formula.copy.is_none() {
                        answering.push(solver);
                    } else if answering.is_empty() && answer != "found" {
                        row.is_unconfirmed = true;
                        let name = text::one_line(&row.name());
                        self.session.console.note(format!(
                            "{name} answers {answer}, which is unconfirmed: no formula of ours was solved; see `boardsat check`"
                        ));
                    }
                    rows.push(row);
                    agree(&rows[first_row..])?;
                }
            }
            self.doubt_zero(&rows[first_row..], &answering);
        }
        // Such a run scores as unsolved, but is not what was asked for either.
        match rows.iter().flat_map(|row| &row.runs).find(|run| run.ending == Ending::Undecided) {
            Some(run) => Err(Error::Undecided(run.answer.clone())),
            None => Ok(()),
        }
    }

    /// Says so if a board has no solution by the word of one outside solver.
    fn doubt_zero(&self, rows: &[Row], answering: &[usize]) {
        let Ok(&solver) = answering.iter().all_equal_value() else { return };
        let is_zero = rows.iter().any(|row| matches!(row.answer(), Some("none" | "0")));
        if is_zero && self.solvers[solver].is_outside {
            let name = text::one_line(&self.solvers[solver].name);
            self.session.console.note(format!(
                "that {} has no solution rests on the word of {name}, which was not checked",
                rows[0].board
            ));
        }
    }

    fn row(&mut self, question: &Question, formula: &Formula, solver: usize) -> Result<Row> {
        let ((rows, cols), solver, mut recalled) = (question.sides(), &self.solvers[solver], 0);
        let mut row = Row {
            board: question.board(),
            size: question.size().unwrap_or(rows.max(cols)),
            encoding: formula.name.clone(),
            solver: solver.name.clone(),
            variables: formula.size.0,
            clauses: formula.size.1,
            encoding_seconds: formula.encoding_seconds,
            runs: Vec::new(),
            is_unconfirmed: false,
        };
        for &seed in &self.seeds {
            let trial = Trial { terms: &self.terms, question, formula, solver, seed };
            let recall = |log: &Log| log.recall(&trial.key()).or_else(|| log.recall(&trial.key_by_name()?));
            if let Some(run) = self.log.as_ref().and_then(recall) {
                row.runs.push(run);
                recalled += 1;
                continue;
            }
            let run = trial.run()?;
            if let Some(log) = &mut self.log {
                let limit = self.terms.timeout.as_secs_f64().to_string();
                log.add(
                    [self.title.clone(), self.terms.task.into(), seed.to_string(), limit],
                    &row,
                    &run,
                    trial.key(),
                )?;
            }
            row.runs.push(run);
        }
        let time = if row.is_timed_out() { row.why_unsolved().into() } else { units::time(row.spread()[1]) };
        let source = if recalled > 0 {
            format!(" ({} from --runs)", text::plural(recalled, "run"))
        } else {
            String::new()
        };
        self.session.console.say(&format!("{}: {time}{source}", text::one_line(&row.name())));
        Ok(row)
    }
}

fn agree(rows: &[Row]) -> Result<()> {
    let answers = rows.iter().flat_map(|row| solved(&row.runs).map(move |run| (row, &run.answer)));
    match answers.tuple_windows().find(|(a, b)| a.1 != b.1) {
        Some(((a, first), (b, second))) => Err(Error::Disagreement(format!(
            "{} answers {first}, but {} answers {second}",
            a.name(),
            b.name()
        ))),
        None => Ok(()),
    }
}
