//! `FILE.partial`: the finished lines of a range or a survey that ends before it can write `FILE`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use boardsat::Result;
use parking_lot::Mutex;

use super::output::Output;
use super::session::Session;

/// Does nothing where the results go to standard output or a device, and so are seen at once.
#[derive(Default)]
pub struct Partial {
    path: Option<PathBuf>,
    finished: Arc<Mutex<String>>,
}

impl Partial {
    pub fn begin(session: &Session) -> Result<Partial> {
        let Some(target) = session.output_path().filter(|path| path.is_file() || !path.exists()) else {
            return Ok(Partial::default());
        };
        let (path, finished) = (target.with_added_extension("partial"), Arc::<Mutex<String>>::default());
        session.ledger.writes(&path, "-o")?;
        let partial = Partial { path: Some(path.clone()), finished: finished.clone() };
        session.console.on_failure(move |_| {
            let finished = finished.lock();
            (!finished.is_empty()).then(|| match save(&path, &finished) {
                Ok(()) => format!("the finished lines are in {}", path.display()),
                Err(error) => format!("{error}; the finished lines are:\n{}", finished.trim_end()),
            })
        });
        Ok(partial)
    }

    /// All the lines of one count.
    pub fn add(&self, lines: &str) {
        if self.path.is_some() {
            self.finished.lock().push_str(lines);
        }
    }

    /// Once the whole file is written, an earlier attempt's start of it is of no more use.
    pub fn end(self) {
        let whole = std::mem::take(&mut *self.finished.lock());
        if let Some(path) =
            self.path.filter(|path| earlier(path).is_some_and(|start| whole.starts_with(&start)))
        {
            drop(fs::remove_file(path));
        }
    }
}

fn earlier(path: &Path) -> Option<String> {
    // Reading a pipe would wait for ever.
    if path.is_file() { fs::read_to_string(path).ok() } else { None }
}

/// An earlier attempt that came further is left as it is.
fn save(path: &Path, finished: &str) -> Result<()> {
    if earlier(path).is_some_and(|further| further.starts_with(finished)) {
        return Ok(());
    }
    let mut out = Output::open(Some(path))?;
    out.write(finished)?;
    out.finish()
}
