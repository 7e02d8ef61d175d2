//! `boardsat compose`.

use clap::{Arg, ArgAction};

use super::{Verb, show};
use crate::cli::Verdict;
use crate::cli::options::{self, value};
use crate::cli::session::Session;
use crate::draw::svg;
use crate::error::Result;
use crate::limits;
use crate::puzzle::piece::Piece;
use crate::puzzle::place::compose;

pub const VERB: Verb = Verb {
    name: "compose",
    about: "Build the mn x mn toroidal placement from an n x n and an m x m one",
    examples: &[
        "boardsat solve place 5 --torus -o five; boardsat solve place 7 --torus -o seven",
        "boardsat compose five seven -o 35.svg",
    ],
    arguments,
    run,
};

fn arguments() -> Vec<Arg> {
    let own = vec![
        Arg::new("outer").value_name("OUTER").required(true).help("A placement on a square torus"),
        Arg::new("inner")
            .value_name("INNER")
            .required(true)
            .help("The placement to put at each of its pieces"),
        value("piece", "PIECE", "The piece of all three [default: queen]").action(ArgAction::Append),
    ];
    [own, options::output(options::TO_PICTURE)].concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let (piece, mut notes) = (Piece::parse(session.last_word("piece").unwrap_or("queen"))?, Vec::new());
    let mut out = session.output(true)?;
    let mut read = |name| {
        let source = session.word(name).unwrap_or_default();
        compose::read(&session.read(source, &limits::FILE_BYTES)?, &piece, &mut notes)
            .map_err(|error| error.within(source))
    };
    let product = compose::compose(&read("outer")?, &read("inner")?, &piece)?;
    notes.iter().for_each(|note| session.console.note(note));
    let number = product.occupied().len();
    let description = format!("{} on {}", piece.counted(number as i64), product.board.describe());
    out.write(match (session.flag("json"), session.wants_svg()) {
        (true, _) => format!("{}\n", show::json(&product, Some(number as i64))),
        (_, true) => svg::solution(&product, &[], &description, None),
        _ => show::text(session, &product),
    })?;
    out.finish()?;
    session.console.say(&format!("composed and checked {description}"));
    Ok(Verdict::Answered)
}
