//! `boardsat export`.

use std::path::Path;
use std::time::Instant;

use clap::Arg;

use super::Verb;
use crate::cli::options::{self, under, value};
use crate::cli::output::has_ending;
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::error::Result;
use crate::export::Format;
use crate::run::Run;
use crate::text;

pub const VERB: Verb = Verb {
    name: "export",
    about: "Write the formula for another solver",
    examples: &[
        "boardsat export quarter 10 --encoding connectivity=flow -o q.cnf",
        "boardsat export place 8 --distinct -o classes.cnf.gz",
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
    [command::puzzle_arguments(&["by", "engine"]), options::running(), output, under("Output", [format])]
        .concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let (question, mut settings) = session.question()?;
    // Encodings say how to write the formula, not how to settle `--number max`.
    settings.engine = Default::default();
    let named =
        session.word("format").map(|name| text::choose("format", name, &Format::NAMES)).transpose()?;
    let format = named.or_else(|| format_of(session.output_path()?)).unwrap_or_default();
    let (mut out, started, run) = (session.output(false)?, Instant::now(), Run::new(&settings));
    let question = if format == Format::Wcnf { question } else { question.settled(&run)? };
    question.export(format, &settings, out.stream())?;
    out.finish()?;
    session.summarise("exported", &question, &run, started);
    Ok(Verdict::Answered)
}

fn format_of(path: &Path) -> Option<Format> {
    let path = if has_ending(path, "gz") { Path::new(path.file_stem()?) } else { path };
    Format::NAMES.into_iter().find(|(name, _)| has_ending(path, name)).map(|(_, format)| format)
}
