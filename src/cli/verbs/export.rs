//! `boardsat export`.

use std::path::Path;
use std::time::Instant;

use clap::Arg;

use super::Verb;
use crate::cli::options::{self, under, value};
use crate::cli::output::{Output, has_ending};
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::error::{Result, refuse};
use crate::export::Format;
use crate::run::Run;
use crate::text;

pub const VERB: Verb = Verb {
    name: "export",
    about: "Write the formula for another solver",
    examples: &[
        "boardsat export quarter 10 --encoding connectivity=flow -o q.cnf",
        "boardsat export place 8 --distinct -o classes.cnf.gz",
        "boardsat export place 12 --torus --number 11 --break-symmetry -o q.cnf --map q.jsonl",
        "boardsat export tile 6x10 --tiles pentominoes --format dlx",
    ],
    arguments,
    run,
};

fn arguments() -> Vec<Arg> {
    let mut output = options::output("Write to a file, once it is whole; .gz compresses");
    output.retain(|argument| argument.get_id() != "json");
    let format = value(
        "format",
        "FORMAT",
        "dimacs, icnf, opb, wcnf or dlx [default: by the file's name, or else dimacs]",
    );
    let map = value("map", "FILE", "Also write what each variable means, as lines of JSON");
    [
        command::puzzle_arguments(&["by", "engine"]),
        options::break_symmetry(
            "Add a few clauses that leave one or more solutions of each class; the count is not kept",
        ),
        options::running(),
        output,
        under("Output", [format, map]),
    ]
    .concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let (question, mut settings) = session.question()?;
    // Encodings say how to write the formula, not how to settle `--number max`.
    settings.engine = Default::default();
    let named =
        session.word("format").map(|name| text::choose("format", name, &Format::NAMES)).transpose()?;
    let format = named.or_else(|| format_of(session.output_path()?)).unwrap_or_default();
    let (mut out, mut map) = (session.output(false)?, open_map(session)?);
    let (started, run) = (Instant::now(), Run::new(&settings));
    let question = if format == Format::Wcnf { question } else { question.settled(&run)? };
    if let Some(map) = &mut map {
        question.export_map(format, &settings, map.stream())?;
    }
    question.export(format, &settings, out.stream())?;
    // Neither file is replaced until both are written, so a refusal leaves an old pair as it was.
    out.finish()?;
    map.map_or(Ok(()), Output::finish)?;
    session.summarise("exported", &question, &run, started);
    Ok(Verdict::Answered)
}

fn open_map(session: &Session) -> Result<Option<Output>> {
    let Some(word) = session.word("map") else { return Ok(None) };
    let path = Some(Path::new(word)).filter(|_| word != "-");
    if path.or(session.output_path()).is_none() {
        refuse!("--map and the formula would go to the same place; give each a file of its own");
    }
    Output::open(path).map(Some)
}

fn format_of(path: &Path) -> Option<Format> {
    Format::NAMES.into_iter().find(|(name, _)| has_ending(path, name)).map(|(_, format)| format)
}
