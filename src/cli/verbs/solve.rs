//! `boardsat solve`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use boardsat::{Error, Inquiry, Proof, ProofFormat, Reason, Report, Result};
use clap::Args;

use crate::cli::competition::{self, Competing};
use crate::cli::console::Console;
use crate::cli::looks::Looks;
use crate::cli::method::{Counting, Racing, Solving};
use crate::cli::options::{Running, Switch, TO_PICTURE, Writing, forbid};
use crate::cli::output::{Draft, Output, by_ending, is_compressed};
use crate::cli::puzzle::ToSolve;
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::cli::subject::{Source, Stated, Subject};
use crate::cli::{certificate, counts, show};

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat solve tour 7 --remove centre --symmetry rot90 -o tour.svg
  boardsat solve tour 8 --style lines --mono --bare -o tour.tex
  boardsat solve tile 8 --remove a1,h8 --tiles domino -o why.png
  boardsat solve tile 8 --tiles S4 --gaps --number max
  boardsat solve place 8 --torus --proof queens.drat --checker rate
  boardsat solve formula.cnf --competition")]
pub struct Options {
    #[command(flatten)]
    puzzle: ToSolve,
    #[command(flatten)]
    solving: Solving,
    /// If there is no solution, write a DRAT proof (LRAT for .lrat; .gz and .xz compress) of the formula that
    /// `export` gives
    #[arg(long, value_name = "FILE", help_heading = "Method")]
    proof: Option<String>,
    /// Run PROGRAM FORMULA PROOF, as rate and drat-trim take them; exit 4 unless it verifies
    #[arg(long, value_name = "PROGRAM", help_heading = "Method")]
    checker: Option<String>,
    /// Also write the solution, and a proof of any min or max, or a proof that there is none, for `check`
    #[arg(long, value_name = "DIR", help_heading = "Method")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    racing: Racing,
    /// If there is no solution, confirm that by a second method; exit 4 if they differ
    #[arg(long, switch(), help_heading = "Method")]
    cross_check: bool,
    /// Give the solver a few clauses that leave one or more solutions of each class [default: for place and
    /// tile, unless --plain or --proof]
    #[arg(long, on_or_off(), help_heading = "Method")]
    break_symmetry: Option<bool>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    competing: Competing,
    #[command(flatten)]
    looks: Looks,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut session = Session::start(console, &self.writing, &self.running)?.drawing(&self.looks)?;
        session.will_write(self.proof.as_deref(), "--proof")?;
        if let Some(checker) = &self.checker {
            session.will_run(checker)?;
        }
        let others = [("proof", self.proof.is_some()), ("checker", self.checker.is_some())];
        forbid(
            ("certificate", self.certificate.is_some()),
            &others,
            "it has its own proofs, which `check` checks",
        )?;
        self.competing.begin(&session)?;
        match self.puzzle.stated(&mut session)? {
            Stated::Puzzle(spec) => self.answer(&spec, &session),
            Stated::Formula(formula) => self.answer(&formula, &session),
        }
    }

    fn answer(&self, source: &impl Source, session: &Session) -> Result<Status> {
        let (has_proof, has_checker) = (self.proof.is_some(), self.checker.is_some());
        let for_sat = [
            ("break-symmetry", self.break_symmetry == Some(true)),
            ("proof", has_proof),
            ("checker", has_checker),
        ];
        source.require_board(&for_sat)?;
        source.require_board(&[("certificate", self.certificate.is_some())])?;
        let question = source.question()?;
        let mut settings = self.solving.settings(&Counting::default(), &for_sat, source, session)?;
        (settings.cross_check, settings.break_symmetry) = (self.cross_check, self.break_symmetry);
        self.racing.apply(&mut settings);

        let (out, inquiry) = (session.output(true)?, Inquiry::new(&question, &settings));
        let report = match (&self.certificate, self.racing.formula(session)?) {
            (Some(target), _) => {
                certificate::write(target, session, |folder| inquiry.certify_solution(folder))?
            }
            _ if has_proof || has_checker => self.prove(inquiry, &session.console)?,
            (_, Some(formula)) => inquiry.through(&formula)?.solve()?,
            (_, None) => inquiry.solve()?,
        };
        session.console.settle();
        let (settled, answer) = (&report.question, report.answer.as_ref());
        let status = if self.competing.competition {
            competition::solved(
                out,
                answer.ok().map(|solution| settled.assignment(solution, &settings)).transpose()?,
            )?
        } else {
            show::outcome(session, out, settled, answer, counts::provenance(&report, session))?
        };
        session.summarise(if answer.is_ok() { "found one of the" } else { "found no" }, &report);
        Ok(status)
    }

    fn prove<Q: Subject>(
        &self,
        inquiry: Inquiry<Q>,
        console: &Console,
    ) -> Result<Report<std::result::Result<Q::Solution, Reason>, Q>> {
        let path = self.proof.as_deref().map(Path::new);
        // Without --proof, the proof is only for the checker, and its draft is never kept.
        let draft = Draft::new(path.unwrap_or(&std::env::temp_dir().join("boardsat-proof")))?;
        let format = by_ending(path, &ProofFormat::NAMES);
        let checker = self.checker.as_deref().map(Path::new);
        let report = inquiry.prove(&Proof { file: draft.path(), format, checker })?;
        match (&report.answer, path) {
            (Ok(_), _) => console.note("there is a solution, so no proof was written"),
            (Err(_), Some(path)) if is_compressed(path) => {
                let mut out = Output::open(Some(path))?;
                File::open(draft.path())
                    .and_then(|mut proof| io::copy(&mut proof, out.stream()))
                    .map_err(Error::writing(path))?;
                out.finish()?;
            }
            (Err(_), Some(_)) => draft.commit()?,
            (Err(_), None) => {}
        }
        Ok(report)
    }
}
