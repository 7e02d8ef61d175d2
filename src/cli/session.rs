//! One run of a verb: its limits, the files that it reads and writes, and its summary.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use boardsat::draw::{Look, Medium, Picture};
use boardsat::{CnfFile, Error, Method, Model, Report, Result, Settings, Spec, text};
use itertools::Itertools;

use super::console::Console;
use super::ledger::Ledger;
use super::looks::Looks;
use super::options::{Running, Writing};
use super::output::{Output, by_ending, names_other_archive, names_other_picture};
use super::status::refuse;
use super::subject::Subject;
use super::{units, watchdog};

pub struct Session {
    pub console: Console,
    pub ledger: Ledger,
    /// What the options for running say, with the progress and the notes going to the console.
    pub settings: Settings,
    pub wants_json: bool,
    pub wants_statistics: bool,
    pub look: Look,
    output: Option<PathBuf>,
}

impl Session {
    pub fn start(console: &Console, writing: &Writing, running: &Running) -> Result<Session> {
        console.set_quiet(writing.to.quiet);
        let (mut settings, for_progress, for_notes) = (Settings::default(), console.clone(), console.clone());
        settings.threads = running.threads.map_or(settings.threads, |threads| threads as usize);
        settings.max_memory = running.max_memory.unwrap_or(settings.max_memory);
        settings.seed = running.seed.unwrap_or(0);
        settings.progress = Some(Arc::new(move |progress| for_progress.progress(progress)));
        settings.notes = Some(Arc::new(move |note| for_notes.note(note)));
        // The time limit is for the whole command, so it is the watchdog's and not that of each call.
        watchdog::start(settings.cancel.clone(), console.clone(), running.timeout, settings.max_memory)?;

        let (console, ledger, wants_json) = (console.clone(), Ledger::default(), writing.json);
        let wants_statistics = running.stats;
        let mut session = Session {
            console,
            ledger,
            settings,
            wants_json,
            wants_statistics,
            look: Look::default(),
            output: None,
        };
        session.output = session.will_write(writing.to.output.as_deref(), "-o")?.map(Path::to_owned);
        Ok(session)
    }

    /// For a verb that draws.
    pub fn drawing(self, looks: &Looks) -> Result<Session> {
        Ok(Session { look: looks.look(self.wants_picture())?, ..self })
    }

    /// Enters an output in the ledger, before anything is read or started. `None` for standard output.
    pub fn will_write<'a>(&self, word: Option<&'a str>, option: &'static str) -> Result<Option<&'a Path>> {
        let Some(path) = word.filter(|&word| word != "-").map(Path::new) else { return Ok(None) };
        if names_other_picture(path) {
            refuse!(
                "cannot write {}: pictures are SVG, PNG or TikZ; end the name in .svg, .png or .tex",
                path.display()
            );
        }
        if names_other_archive(path) {
            refuse!("cannot write {}: to compress, end the name in .gz or .xz", path.display());
        }
        if option != "-o"
            && by_ending(Some(path), &Medium::ENDINGS).is_some_and(|medium| medium != Medium::Svg)
        {
            refuse!(
                "cannot write {}: {option} writes text, and that is the name of a picture",
                path.display()
            );
        }
        self.ledger.writes(path, option)?;
        Ok(Some(path))
    }

    pub fn will_read(&self, word: &str) -> Result<()> {
        self.ledger.reads(Path::new(if word == "-" { "/dev/stdin" } else { word }))
    }

    /// A name without a folder is looked up on `PATH`, and is no file here.
    pub fn will_run(&self, program: &str) -> Result<()> {
        if program.contains('/') { self.will_read(program) } else { Ok(()) }
    }

    /// A file, or standard input for `-`, with its name for messages.
    pub fn open<'a>(&self, word: &'a str) -> Result<(Box<dyn Read>, &'a Path)> {
        self.will_read(word)?;
        if word == "-" {
            return Ok((Box::new(io::stdin()), Path::new("standard input")));
        }
        let path = Path::new(word);
        Ok((Box::new(File::open(path).map_err(Error::reading(path))?), path))
    }

    pub fn read(&self, word: &str) -> Result<String> {
        let (stream, name) = self.open(word)?;
        text::read(stream, name)
    }

    pub fn read_formula(&self, word: &str) -> Result<CnfFile> {
        let (stream, name) = self.open(word)?;
        CnfFile::read(stream, name)
    }

    /// Parses a model, and shows how it was understood.
    pub fn spec(&self, model: &Model) -> Result<Spec> {
        let spec = model.spec()?;
        self.look.check(&spec)?;
        for note in spec.notes() {
            self.console.note(note);
        }
        Ok(spec)
    }

    pub fn output_path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn medium(&self) -> Option<Medium> {
        by_ending(self.output_path(), &Medium::ENDINGS)
    }

    pub fn wants_picture(&self) -> bool {
        self.medium().is_some()
    }

    /// Writes the picture as the output's name says, or else as SVG, and finishes the output.
    pub fn draw(&self, mut out: Output, picture: &Picture) -> Result<()> {
        let file = picture.file(self.medium().unwrap_or(Medium::Svg))?;
        out.stream().write_all(&file).map_err(Error::output)?;
        out.finish()
    }

    /// Opens the output before the work, so that a bad path costs no time.
    pub fn output(&self, can_draw: bool) -> Result<Output> {
        if self.wants_picture() && (!can_draw || self.wants_json) {
            refuse!(
                "there is no picture to write to an .svg, .png or .tex file here; pictures come from solve, list, sample, heat, decode, verify, check, compose, compare, and a survey of one hole or with --only, without --json"
            );
        }
        Output::open(self.output_path())
    }

    pub fn wants_colour(&self) -> bool {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        self.output.is_none()
            && io::stdout().is_terminal()
            && variable("NO_COLOR").is_empty()
            && variable("TERM") != "dumb"
    }

    /// The line that says what was done, how, and in what time.
    pub fn summarise<T>(&self, done: &str, report: &Report<T, impl Subject>) {
        let (checks, methods): (Vec<_>, Vec<_>) = report
            .methods
            .iter()
            .partition(|method| matches!(method, Method::Confirmed { .. } | Method::BrokenSymmetry));
        let by =
            if methods.is_empty() { String::new() } else { format!(": by {}", methods.iter().join(" and ")) };
        let checks = checks.iter().map(|check| format!(", {check}")).join("");
        let time = units::time(report.elapsed.as_secs_f64());
        self.console.say(&format!("{done} {}{by}{checks} in {time}", report.question.about()));
        if self.wants_statistics {
            self.console.tell(&format!("stats: {}", report.statistics));
        }
    }
}
