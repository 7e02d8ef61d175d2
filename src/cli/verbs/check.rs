//! `boardsat check`.

use std::path::Path;

use boardsat::{
    Assessment, Certificate, Certified, FlawKind, Ground, Question, Report, Result, Solution, Solver, draw,
    text,
};
use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::console::Console;
use crate::cli::entry::Entry;
use crate::cli::looks::Looks;
use crate::cli::method;
use crate::cli::options::{Running, Switch, TO_PICTURE, Writing, forbid};
use crate::cli::output::Output;
use crate::cli::puzzle::ToEncode;
use crate::cli::session::Session;
use crate::cli::status::{Status, refuse};
use crate::cli::subject::Subject;
use crate::cli::units;

#[derive(Args)]
#[command(
    override_usage = "boardsat check PUZZLE BOARD --cnf FILE [OPTIONS]\n       boardsat check PUZZLE BOARD --encoder 'PROGRAM ARGS' [OPTIONS]\n       boardsat check DIR --checker PROGRAM"
)]
#[command(mut_arg("puzzle", |puzzle| puzzle.help("A puzzle or a model file; or the folder of a certificate")))]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat check place 8 --cnf mine.cnf
  boardsat check tour 6 --cnf mine.cnf -o fault.svg
  boardsat check quarter 8 --cnf cells.cnf --vars cells.jsonl
  boardsat check quarter 4..10 --encoder 'python3 mine.py'
  boardsat count quarter 8 --certificate proved; boardsat check proved --checker rate")]
pub struct Options {
    /// Is this formula the puzzle? Its variables are those of --vars, or else of `export --map`; - for standard input,
    /// and {} for the side
    #[arg(long, value_name = "FILE")]
    cnf: Option<String>,
    /// In place of --cnf: a program that reads the JSON of `export --format json`, and prints DIMACS
    #[arg(long, value_name = "COMMAND")]
    encoder: Option<String>,
    /// For a certificate: runs PROGRAM FORMULA PROOF, as rate and drat-trim take them
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<String>,
    #[command(flatten)]
    puzzle: ToEncode,
    /// The formula need have only one or more solutions of each class
    #[arg(long, switch(), help_heading = "Method")]
    break_symmetry: bool,
    /// The solver that looks for a difference; it is called very often, so a library or a built-in one
    #[arg(long, help_heading = "Method")]
    solver: Option<String>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    looks: Looks,
}

impl Options {
    pub fn run(mut self, console: &Console) -> Result<Status> {
        let mut session = Session::start(console, &self.writing, &self.running)?.drawing(&self.looks)?;
        session.settings.solver = match &self.solver {
            Some(word) => method::configured(word, &[], &session)?,
            None => Solver::Auto,
        };
        let for_formula = [
            ("cnf", self.cnf.is_some()),
            ("encoder", self.encoder.is_some()),
            ("break-symmetry", self.break_symmetry),
        ];
        forbid(("checker", self.checker.is_some()), &for_formula, "it is for a certificate")?;
        forbid(for_formula[1], &for_formula[..1], "it makes the formula")?;
        match (self.cnf.is_some() || self.encoder.is_some(), &self.checker, self.puzzle.alone()) {
            (true, _, _) => self.check_formulas(&session),
            (_, Some(checker), Some(folder)) => check_certificate(Path::new(folder), checker, &session),
            (_, Some(_), None) => refuse!("a certificate states its own puzzle; give only its folder"),
            (_, _, Some(folder)) if Path::new(folder).is_dir() => {
                refuse!("a certificate needs a DRAT checker; add --checker rate, or --checker drat-trim")
            }
            _ => refuse!(
                "check needs a puzzle and --cnf FILE or --encoder COMMAND, or the folder of a certificate and --checker PROGRAM"
            ),
        }
    }

    /// A range ends at the first board on which the formula is wrong.
    fn check_formulas(&mut self, session: &Session) -> Result<Status> {
        if self.cnf.as_deref() == Some("-") && self.puzzle.reads_stdin() {
            refuse!("the puzzle and the formula cannot both come from standard input");
        }
        let vars = self.puzzle.take_vars()?;
        let spec = self.puzzle.spec(session)?;
        let entry = Entry::all(self.cnf.as_slice(), self.encoder.as_slice(), vars.as_ref(), &spec, session)?
            .remove(0);
        let (mut out, mut picture) = (session.output(true)?, None);
        if session.wants_picture() {
            picture = Some(std::mem::replace(&mut out, Output::open(None)?));
        }
        let mut settings = session.settings.clone();
        settings.break_symmetry = self.break_symmetry.then_some(true);

        for question in spec.questions() {
            let question = question?;
            let inquiry = question.ask(&settings);
            let report = match entry.is_encoder() {
                true => inquiry.check_encoder(|question, settings| entry.formula(question, settings))?,
                false => inquiry.check(&entry.formula(&question, &settings)?)?,
            };
            let flaw = report.answer.flaw.as_ref();
            if let Some(flaw) = flaw
                && let Some(picture) = picture.take()
            {
                let look = session.look.about(&report.question);
                session.draw(picture, &draw::solution(&flaw.figure, Some(&flaw.fault), &look))?;
            }
            let board = report.question.board();
            let board = (spec.is_range() || board != question.board()).then_some(board);
            out.line(verdict(&report.answer, board, session))?;
            session.summarise("checked the formula against the", &report);
            if flaw.is_some() {
                return out.finish().map(|()| Status::NoSolution);
            }
        }
        out.finish().map(|()| Status::Answered)
    }
}

/// The board is named unless it is the one that was asked about.
fn verdict(assessment: &Assessment<Solution>, board: Option<String>, session: &Session) -> String {
    if session.wants_json {
        let mut json = assessment_json(assessment);
        if let Some(board) = board {
            json["board"] = json!(board);
        }
        return json.to_string();
    }
    let mut words = assessment.to_string();
    if let Some(board) = board {
        words = words.replacen(':', &format!(" on {board}:"), 1);
    }
    if !session.wants_picture()
        && let Some(flaw) = &assessment.flaw
    {
        let figure = Question::as_text(&flaw.figure, session.wants_colour());
        words = format!("{words}\n{}", figure.strip_suffix('\n').unwrap_or(&figure));
    }
    words
}

fn assessment_json(assessment: &Assessment<Solution>) -> Value {
    let Some(flaw) = &assessment.flaw else {
        let mut json = json!({ "status": "right", "choices": assessment.choices, "keeps_count": assessment.keeps_count() });
        if let Some(labellings) = assessment.labellings() {
            json["labellings"] = json!([labellings.start(), labellings.end()]);
        }
        return json;
    };
    let mut json = flaw.figure.json();
    json["status"] = json!("wrong");
    json["flaw"] = json!(match flaw.kind {
        FlawKind::Admits => "admits",
        FlawKind::Loses => "loses",
        _ => "repeats",
    });
    json["reason"] = json!(flaw.fault.to_string());
    json["variables"] = json!(flaw.variables);
    json
}

fn check_certificate(folder: &Path, checker: &str, session: &Session) -> Result<Status> {
    session.will_run(checker)?;
    for name in Certificate::FILES {
        session.ledger.reads(&folder.join(name))?;
    }
    let mut out = session.output(false)?;
    let report = match Certificate::at(folder).check(Path::new(checker), &session.settings)? {
        Ok(report) => report,
        Err(fault) => {
            out.line(match session.wants_json {
                true => json!({ "status": "wrong", "reason": fault }).to_string(),
                false => format!("wrong: {fault}"),
            })?;
            return out.finish().map(|()| Status::NoSolution);
        }
    };
    let Certified { count, maximum, minimum, .. } = &report.answer;
    let best = maximum.map(|most| ("maximum", most)).or(minimum.map(|least| ("minimum", least)));
    out.line(match (count, best) {
        _ if session.wants_json => as_json(&report, best).to_string(),
        (Some(count), _) => count.total().to_string(),
        (None, Some((name, number))) => format!("{name} {number}"),
        (None, None) => "valid".to_owned(),
    })?;
    out.finish()?;

    // The folder chose the question, so this line is part of the answer.
    let what = if count.is_some() { "the count of the" } else { "one of the" };
    let also = best.map_or(String::new(), |(name, number)| format!(", and that {number} is the {name}"));
    let (about, time) = (report.question.about(), units::time(report.elapsed.as_secs_f64()));
    let grounds = text::one_line(&grounds(&report.answer));
    session.console.say(&format!("checked {what} {about}{also}: {grounds} in {time}"));
    Ok(Status::Answered)
}

fn grounds(Certified { count_by, bound_by, breaks_symmetry, .. }: &Certified) -> String {
    let mut grounds = Vec::from_iter(count_by.iter().map(|ground| format!("the count by {ground}")));
    if !bound_by.is_empty() {
        grounds.push(format!("the bound by {}", bound_by.iter().join(" and ")));
    }
    if grounds.is_empty() {
        return "by the plain definition".into();
    }
    grounds.push(format!("with {}symmetry broken,", if *breaks_symmetry { "" } else { "no " }));
    grounds.join(", ")
}

fn as_json(Report { question, answer, .. }: &Report<Certified>, best: Option<(&str, u32)>) -> Value {
    let mut json = json!({ "status": "right", "about": question.describe(), "model": question.to_toml() });
    if let Some(count) = &answer.count {
        json["count"] = json!(count.total().to_string());
    }
    if let Some((name, number)) = best {
        json[name] = json!(number);
        json["bound_by"] = answer.bound_by.iter().map(Ground::name).collect();
    }
    if let Some(ground) = &answer.count_by {
        json["count_by"] = json!(ground.name());
    }
    json["break_symmetry"] = json!(answer.breaks_symmetry);
    json
}
