//! `--journal FILE`, and the advice on how to go on after a stop.

use std::path::Path;
use std::sync::Arc;

use boardsat::{Error, Journal, Result, Settings, Shard};

use super::console::Console;
use super::session::Session;
use super::status::is_lack_of_room;
use super::subject::Source;

pub fn will_write(journal: Option<&Path>, session: &Session) -> Result<()> {
    for path in journal.into_iter().flat_map(Journal::files) {
        session.ledger.writes(&path, "--journal")?;
    }
    Ok(())
}

pub fn suggest_journal(console: &Console) {
    advise(console, || "to be able to resume a count, add --journal FILE".into());
}

pub fn open(
    path: &Path,
    shard: Option<Shard>,
    source: &impl Source,
    settings: &Settings,
    console: &Console,
) -> Result<Arc<Journal>> {
    let journal = Arc::new(source.journal(path, shard, settings)?);
    let (kept, path) = (journal.clone(), path.display().to_string());
    advise(console, move || match kept.holds_work() {
        true => format!("finished work is in {path}; run the same command to go on"),
        false => format!("no work was finished, so {path} holds none; run the same command to start again"),
    });
    Ok(journal)
}

fn advise(console: &Console, advice: impl FnOnce() -> String + Send + 'static) {
    console.on_failure(|error| match error {
        Error::Stopped(_) => Some(advice()),
        Error::Io { source, .. } if is_lack_of_room(source) => {
            Some(format!("make room on that disk; {}", advice()))
        }
        _ => None,
    });
}
