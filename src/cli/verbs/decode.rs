//! `boardsat decode`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use clap::Arg;
use flate2::bufread::MultiGzDecoder;

use super::{Verb, show};
use crate::cli::session::Session;
use crate::cli::{Verdict, options};
use crate::error::{Error, Result};
use crate::export::reader::Reader;
use crate::question::decode::{Decoded, Export};
use crate::run::Run;
use crate::{limits, text};

pub const VERB: Verb = Verb {
    name: "decode",
    about: "Check and draw a solver's answer to an exported formula",
    examples: &[
        "kissat q.cnf | boardsat decode q.cnf",
        "minisat q.cnf answer; boardsat decode q.cnf answer -o q.svg",
    ],
    arguments,
    run,
};

fn arguments() -> Vec<Arg> {
    let files = vec![
        Arg::new("formula")
            .value_name("FILE.cnf")
            .required(true)
            .help("What `export` wrote, compressed or not"),
        Arg::new("answer").value_name("ANSWER").help("What the solver printed [default: standard input]"),
    ];
    [files, options::output(options::TO_PICTURE)].concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let path = Path::new(session.word("formula").unwrap_or_default());
    let source = session.word("answer").unwrap_or("-");
    session.ledger.reads(path)?;
    session.will_read(source)?;
    let (export, out) = (Export::open(Reader::open(open(path)?, path)?)?, session.output(true)?);
    let answer = session.read(source, &limits::ANSWER_BYTES).map_err(|error| match error {
        Error::Input(cause) => Error::Solver(format!("the answer is unreadable: {cause}")),
        other => other,
    })?;
    let Decoded { question, outcome, added } =
        export.decode(&answer, &Run::new(&session.basic_settings()).control)?;
    if added > 0 {
        let added = text::plural(added as usize, "added clause");
        session.console.note(&format!("{} has {added}, beyond those that were exported", path.display()));
    }
    let verdict = show::outcome(session, out, &question, &outcome, Default::default())?;
    session.console.say(&format!("decoded an answer for {}", text::one_line(&question.describe())));
    Ok(verdict)
}

/// A formula may be too large to hold, so it is streamed, unless an editor has turned it into UTF-16.
fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(File::open(path).map_err(Error::reading(path))?);
    let start = file.fill_buf().map_err(Error::reading(path))?;
    Ok(match start {
        [0x1f, 0x8b, ..] => Box::new(BufReader::new(MultiGzDecoder::new(file))),
        _ if start.contains(&0) || (start.contains(&b'\r') && !start.contains(&b'\n')) => {
            Box::new(std::io::Cursor::new(text::read(file, path, &limits::ANSWER_BYTES)?))
        }
        _ => Box::new(file),
    })
}
