//! What the writer and the checker of a certificate both state.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crate::base::Result;
use crate::engine::{Job, Run};
use crate::problem::{Choice, Number, Problem, Weighted};
use crate::verb::export::{self, Stated};
use crate::verb::instance::{Instance, Purpose};
use crate::verb::terms::Stage;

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

/// The instance must have `min` or `max`, here and below. `most` is what a cover allows, if there is one.
pub fn better_than(instance: &impl Instance, best: u32, most: Option<u32>, run: &Run) -> Result<Better> {
    if instance.number() == Number::Min {
        return Ok(Better::Below(best));
    }
    let most = match most {
        Some(most) => most,
        None => *instance.with_number(Number::Any).numbers(run.settings)?.end(),
    };
    Ok(Better::Between { least: best.saturating_add(1), most })
}

/// Works on the solutions that have such a number, of which there must be one.
pub fn with_better<I: Instance, T>(
    instance: &I,
    better: Better,
    is_literal: bool,
    run: &Run,
    work: impl FnOnce(&Stated<I>) -> Result<T>,
) -> Result<T> {
    let any = instance.with_number(Number::Any);
    let statement = any.state(Purpose::Formula { is_literal, is_graded: true }, run.settings)?;
    let stage = Stage::new(&statement, export::group_to_break(&any, run.settings)?);
    let term = stage.term(&any.imposed());
    let mut problem = term.folded.problem.clone().into_owned();
    let terms = problem.graded_choices();
    let grade = |number: u32| number.saturating_sub(any.number_at(0));
    match better {
        Better::Below(best) => problem.sum(..grade(best), terms),
        Better::Between { least, most } => require_between(grade(least), grade(most), terms, &mut problem),
    }
    let job = Job { problem: &problem, ..term.job() };
    work(&Stated { instance: &any, job, statement: &statement, folded: &term.folded })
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
    let mut file = File::open(proof)?;
    let mut end = b"\n".to_vec();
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
