//! `boardsat check`.

use std::path::Path;

use boardsat::{Certificate, Certified, FlawKind, Ground, Question, Report, Result, Solver, draw, text};
use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::console::Console;
use crate::cli::looks::Looks;
use crate::cli::method;
use crate::cli::options::{Running, Switch, TO_PICTURE, Writing, forbid};
use crate::cli::puzzle::ToEncode;
use crate::cli::session::Session;
use crate::cli::status::{Status, refuse};
use crate::cli::subject::Subject;
use crate::cli::{show, units};

#[derive(Args)]
#[command(
    override_usage = "boardsat check PUZZLE BOARD --cnf FILE [OPTIONS]\n       boardsat check DIR --checker PROGRAM"
)]
#[command(mut_arg("puzzle", |puzzle| puzzle.help("A puzzle or a model file; or the folder of a certificate")))]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat check place 8 --cnf mine.cnf
  boardsat check tour 6 --cnf mine.cnf -o fault.svg
  boardsat count quarter 8 --certificate proved; boardsat check proved --checker rate")]
pub struct Options {
    /// Is this formula the puzzle? Its first variables are those of `export --map`; - for standard input
    #[arg(long, value_name = "FILE")]
    cnf: Option<String>,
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
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut session = Session::start(console, &self.writing, &self.running)?.drawing(&self.looks)?;
        session.settings.solver = match &self.solver {
            Some(word) => method::configured(word, &[], &session)?,
            None => Solver::Auto,
        };
        let for_formula = [("cnf", self.cnf.is_some()), ("break-symmetry", self.break_symmetry)];
        forbid(("checker", self.checker.is_some()), &for_formula, "it is for a certificate")?;
        match (&self.cnf, &self.checker, self.puzzle.alone()) {
            (Some(formula), _, _) => self.check_formula(formula, &session),
            (_, Some(checker), Some(folder)) => check_certificate(Path::new(folder), checker, &session),
            (_, Some(_), None) => refuse!("a certificate states its own puzzle; give only its folder"),
            (_, _, Some(folder)) if Path::new(folder).is_dir() => {
                refuse!("a certificate needs a DRAT checker; add --checker rate, or --checker drat-trim")
            }
            _ => refuse!(
                "check needs a puzzle and --cnf FILE, or the folder of a certificate and --checker PROGRAM"
            ),
        }
    }

    fn check_formula(&self, source: &str, session: &Session) -> Result<Status> {
        if source == "-" && self.puzzle.reads_stdin() {
            refuse!("the puzzle and the formula cannot both come from standard input");
        }
        let question = self.puzzle.spec(session)?.question()?;
        let (formula, out) = (session.read_formula(source)?, session.output(true)?);
        let mut settings = session.settings.clone();
        settings.break_symmetry = self.break_symmetry.then_some(true);
        let report = question.ask(&settings).check(&formula)?;
        let (assessment, flaw) = (&report.answer, report.answer.flaw.as_ref());

        let mut out = show::beside_picture(session, out, || {
            flaw.map(|flaw| {
                draw::solution(&flaw.figure, Some(&flaw.fault), &session.look.about(&report.question))
            })
        })?;
        match flaw {
            None if session.wants_json => {
                out.line(json!({ "status": "right", "choices": assessment.choices, "keeps_count": assessment.keeps_count() }))?
            }
            Some(flaw) if session.wants_json => {
                let mut json = flaw.figure.json();
                json["status"] = json!("wrong");
                json["flaw"] = json!(match flaw.kind {
                    FlawKind::Admits => "admits",
                    FlawKind::Loses => "loses",
                    _ => "repeats",
                });
                (json["reason"], json["variables"]) = (json!(flaw.fault.to_string()), json!(flaw.variables));
                out.line(json)?;
            }
            Some(flaw) if !session.wants_picture() => {
                out.write(format_args!("{assessment}\n{}", Question::as_text(&flaw.figure, session.wants_colour())))?
            }
            _ => out.line(assessment)?,
        }
        out.finish()?;
        session.summarise("checked the formula against the", &report);
        Ok(if flaw.is_none() { Status::Answered } else { Status::NoSolution })
    }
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
