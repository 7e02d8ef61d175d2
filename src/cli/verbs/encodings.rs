//! `boardsat encodings`.

use boardsat::encoding::Encodings;
use boardsat::{Result, keys};
use clap::Args;
use itertools::Itertools;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::options::{Running, Writing};
use crate::cli::session::Session;
use crate::cli::status::Status;

#[derive(Args)]
#[command(after_help = "Examples:\n  boardsat encodings\n  boardsat encodings --json")]
pub struct Options {
    #[command(flatten)]
    writing: Writing,
}

struct Entry<'a> {
    key: &'a str,
    value: &'a str,
    exportable: bool,
    keeps_count: bool,
    summary: &'a str,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session = Session::start(console, &self.writing, &Running::default())?;
        let (encodings, mut out) = (Encodings::default(), session.output(false)?);
        let views = encodings.views().map(|(value, summary)| Entry {
            key: "view",
            value,
            exportable: true,
            keeps_count: true,
            summary,
        });
        let others = encodings.iter().map(|encoding| Entry {
            key: encoding.key(),
            value: encoding.name(),
            exportable: encoding.is_exportable(),
            keeps_count: encoding.keeps_count(),
            summary: encoding.summary(),
        });
        if !session.wants_json {
            out.line(row(["encoding", "export", "keeps count", "puzzles", "what it is"]))?;
        }
        for Entry { key, value, exportable, keeps_count, summary } in views.chain(others) {
            let puzzles =
                keys::puzzles().filter(|(_, keys)| keys.contains(&key)).map(|(name, _)| name).collect_vec();
            if session.wants_json {
                out.line(json!({
                    "key": key, "value": value, "puzzles": puzzles, "exportable": exportable, "keeps_count": keeps_count,
                }))?;
            } else {
                let [exportable, keeps_count] =
                    [exportable, keeps_count].map(|is_so| if is_so { "yes" } else { "no" });
                out.line(row([
                    &format!("{key}={value}"),
                    exportable,
                    keeps_count,
                    &puzzles.join(" "),
                    summary,
                ]))?;
            }
        }
        out.finish()?;
        Ok(Status::Answered)
    }
}

fn row([name, exportable, keeps_count, puzzles, summary]: [&str; 5]) -> String {
    format!("{name:26}{exportable:8}{keeps_count:13}{puzzles:38}{summary}")
}
