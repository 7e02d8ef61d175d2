//! `boardsat solve`.

use std::path::Path;
use std::time::Instant;

use clap::Arg;

use super::{Verb, report, show};
use crate::cli::options::{self, under, value};
use crate::cli::output::{Draft, has_ending};
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::error::Result;
use crate::question::{Outcome, Question};
use crate::run::Run;
use crate::solver::proof::Format;

pub const VERB: Verb = Verb {
    name: "solve",
    about: "Draw one solution, or say why there is none",
    examples: &[
        "boardsat solve tour 7 --remove centre --symmetry rot90 -o tour.svg",
        "boardsat solve tile 8 --remove a1,h8 --tiles domino",
        "boardsat solve place 8 --torus --proof queens.drat",
    ],
    arguments,
    run,
};

fn arguments() -> Vec<Arg> {
    let proof = value(
        "proof",
        "FILE",
        "If there is no solution, write a DRAT proof (LRAT for .lrat) of the formula that `export` gives",
    );
    [
        command::puzzle_arguments(&["by"]),
        options::solver(),
        under("Method", [proof]),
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
    if session.word("proof").is_some() {
        // Nothing that a proof leaves out may rest on symmetry unasked, not even `--number max`.
        settings.break_symmetry.get_or_insert(false);
    }
    let (out, started, run) = (session.output(true)?, Instant::now(), Run::new(&settings));
    let question = question.settled(&run)?;
    let outcome = match session.word("proof") {
        Some(path) => prove(session, &question, Path::new(path), &run)?,
        None => question.find(&run)?,
    };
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

fn prove(session: &Session, question: &Question, path: &Path, run: &Run) -> Result<Outcome> {
    let draft = Draft::new(path)?;
    let outcome = question.prove(
        if has_ending(path, "lrat") { Format::Lrat } else { Format::Drat },
        draft.path(),
        run,
    )?;
    match outcome {
        Outcome::Found(_) => session.console.note("there is a solution, so no proof was written"),
        Outcome::Impossible(_) => draft.commit()?,
    }
    Ok(outcome)
}
