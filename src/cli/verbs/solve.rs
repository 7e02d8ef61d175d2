//! `boardsat solve`.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Instant;

use clap::Arg;

use super::{Verb, report, show};
use crate::cli::options::{self, switch, under, value};
use crate::cli::output::{Draft, Output, has_ending, is_gzip};
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::error::{Error, Result};
use crate::question::{Outcome, Question};
use crate::run::Run;
use crate::solver::Program;
use crate::solver::proof::{Format, Request};

pub const VERB: Verb = Verb {
    name: "solve",
    about: "Draw one solution, or say why there is none",
    examples: &[
        "boardsat solve tour 7 --remove centre --symmetry rot90 -o tour.svg",
        "boardsat solve tile 8 --remove a1,h8 --tiles domino",
        "boardsat solve place 8 --torus --proof queens.drat --checker rate",
    ],
    arguments,
    run,
};

fn arguments() -> Vec<Arg> {
    let checks = [
        value(
            "proof",
            "FILE",
            "If there is no solution, write a DRAT proof (LRAT for .lrat; .gz compresses) of the formula that `export` gives",
        ),
        value(
            "checker",
            "PROGRAM",
            "Run PROGRAM FORMULA PROOF, as rate and drat-trim take them; exit 4 unless it verifies",
        ),
        switch(
            "cross-check",
            "If there is no solution, confirm that by a second method; exit 4 if they differ",
        ),
    ];
    [
        command::puzzle_arguments(&["by"]),
        options::solver(),
        under("Method", checks),
        options::break_symmetry(
            "Give the solver a few clauses that leave one or more solutions of each class [default: for place and tile, unless --plain or --proof]",
        ),
        options::running(),
        options::output(options::TO_PICTURE),
    ]
    .concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let (question, mut settings) = session.question()?;
    let wants_proof = session.word("proof").or(session.word("checker")).is_some();
    if wants_proof {
        // Nothing that a proof leaves out may rest on symmetry unasked, not even `--number max`.
        settings.break_symmetry.get_or_insert(false);
    }
    let (out, started, run) = (session.output(true)?, Instant::now(), Run::new(&settings));
    let question = question.settled(&run)?;
    let outcome = if wants_proof { prove(session, &question, &run)? } else { question.find(&run)? };
    session.console.settle();
    let verdict = show::outcome(session, out, &question, &outcome, report::provenance(&run, started))?;
    session.summarise(
        if verdict == Verdict::Answered { "found one of the" } else { "found no" },
        &question,
        &run,
        started,
    );
    Ok(verdict)
}

fn prove(session: &Session, question: &Question, run: &Run) -> Result<Outcome> {
    let path = session.word("proof").map(Path::new);
    // Without --proof, the proof is only for the checker, and its draft is never kept.
    let draft = Draft::new(path.unwrap_or(&std::env::temp_dir().join("boardsat-proof")))?;
    let format = Format::NAMES.into_iter().find(|(name, _)| path.is_some_and(|path| has_ending(path, name)));
    let checker = session.word("checker").map(|word| Program { path: word.into(), arguments: Vec::new() });
    let request = Request { path: draft.path(), format: format.map(|(_, format)| format), checker };
    let outcome = question.prove(&request, run)?;
    match (&outcome, path) {
        (Outcome::Found(_), _) => session.console.note("there is a solution, so no proof was written"),
        (Outcome::Impossible(_), Some(path)) if is_gzip(path) => {
            let mut out = Output::open(Some(path))?;
            File::open(draft.path())
                .and_then(|mut proof| io::copy(&mut proof, out.stream()))
                .map_err(Error::writing(path))?;
            out.finish()?;
        }
        (Outcome::Impossible(_), Some(_)) => draft.commit()?,
        (Outcome::Impossible(_), None) => {}
    }
    Ok(outcome)
}
