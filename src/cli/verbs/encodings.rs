//! `boardsat encodings`.

use itertools::Itertools;
use serde_json::json;

use super::Verb;
use crate::cli::session::Session;
use crate::cli::{Verdict, options};
use crate::encode::Encodings;
use crate::error::Result;
use crate::model::keys::Kind;
use crate::problem::View;

pub const VERB: Verb = Verb {
    name: "encodings",
    about: "List the keys and values of --encoding",
    examples: &["boardsat encodings", "boardsat encodings --json"],
    arguments: || options::output(options::TO_FILE),
    run,
};

fn run(session: &Session) -> Result<Verdict> {
    let (encodings, mut out) = (Encodings::default(), session.output(false)?);
    let views = View::NAMES.into_iter().map(|(name, view)| (View::KEY, name, true, true, view.summary()));
    let others =
        encodings.iter().map(|e| (e.key(), e.name(), e.is_exportable(), e.keeps_count(), e.summary()));
    let row = |[name, exportable, keeps_count, puzzles, summary]: [&str; 5]| {
        format!("{name:26}{exportable:8}{keeps_count:13}{puzzles:26}{summary}")
    };
    if !session.flag("json") {
        out.line(row(["encoding", "export", "keeps count", "puzzles", "what it is"]))?;
    }
    for (key, value, exportable, keeps_count, summary) in views.chain(others) {
        let puzzles = Kind::NAMES
            .into_iter()
            .filter(|(_, kind)| kind.encoding_keys().contains(&key))
            .map(|(name, _)| name)
            .collect_vec();
        let answer = |is_so| if is_so { "yes" } else { "no" };
        out.line(match session.flag("json") {
            true => json!({ "key": key, "value": value, "puzzles": puzzles, "exportable": exportable, "keeps_count": keeps_count }).to_string(),
            false => row([&format!("{key}={value}"), answer(exportable), answer(keeps_count), &puzzles.join(" "), summary]),
        })?;
    }
    out.finish().map(|()| Verdict::Answered)
}
