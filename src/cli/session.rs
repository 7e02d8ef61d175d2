//! One run of the command: its arguments, turned into a model, settings and an output.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use itertools::Itertools;

use super::console::Console;
use super::ledger::Ledger;
use super::output::{Output, has_ending, names_other_picture};
use super::verbs::Verb;
use super::{units, watchdog};
use crate::control::{Cancel, memory};
use crate::error::{Error, Result, refuse};
use crate::limits::{self, Limit};
use crate::model::keys::{KEYS, Key, Kind, Role, Shape};
use crate::model::{Files, Model, Value};
use crate::question::Question;
use crate::run::{Engine, Journal, Run, Settings};
use crate::solver::{Counter, Program, Solver};
use crate::text;

pub struct Session<'a> {
    verb: &'a Verb,
    matches: &'a ArgMatches,
    pub console: Console,
    pub cancel: Cancel,
    pub ledger: Ledger,
    max_memory: u64,
}

impl<'a> Session<'a> {
    pub fn new(verb: &'a Verb, matches: &'a ArgMatches) -> Self {
        let console = Console::new(matches.try_get_one("quiet").ok().flatten() == Some(&true));
        let max_memory =
            matches.try_get_one("max-memory").ok().flatten().copied().unwrap_or_else(memory::default_limit);
        Session { verb, matches, console, cancel: Cancel::default(), ledger: Ledger::default(), max_memory }
    }

    /// In `compare`, which has `--repeat`, the time-out is for each run and not for the whole.
    pub fn watch(&self) -> Result<()> {
        let timeout = self.get::<Duration>("timeout").filter(|_| !self.takes("repeat"));
        watchdog::start(self.cancel.clone(), self.console.clone(), timeout, self.max_memory)
    }

    /// Enters every file that the options would write in the ledger, before anything is read or started.
    pub fn check_outputs(&self) -> Result<()> {
        for (name, option) in [("output", "-o"), ("map", "--map"), ("proof", "--proof")] {
            let Some(path) = self.word(name).filter(|&word| word != "-").map(Path::new) else { continue };
            if names_other_picture(path) {
                refuse!("cannot write {}: the only pictures are SVG; end the name in .svg", path.display());
            }
            self.ledger.writes(path, option)?;
        }
        for path in self.word("journal").into_iter().flat_map(|word| Journal::files(Path::new(word))) {
            self.ledger.writes(&path, "--journal")?;
        }
        let programs = ["solver", "counter", "checker"].map(|name| self.words(name)).concat();
        programs
            .iter()
            .filter(|word| word.contains('/'))
            .try_for_each(|word| self.ledger.reads(Path::new(word)))
    }

    fn takes(&self, option: &str) -> bool {
        (self.verb.arguments)().iter().any(|argument| argument.get_id() == option)
    }

    /// `None` also where the verb has no such option.
    pub fn get<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.matches.try_get_one(name).ok().flatten().cloned()
    }

    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(true)
    }

    pub fn word(&self, name: &str) -> Option<&'a str> {
        self.matches.try_get_many::<String>(name).ok().flatten()?.next_back().map(String::as_str)
    }

    /// The value of an option that says what is counted, with a note if it replaces another.
    pub fn last_word(&self, name: &str) -> Option<&'a str> {
        let (words, last) = (self.words(name).into_iter().unique().collect_vec(), self.word(name)?);
        if words.len() > 1 {
            let union =
                format!("; for one piece with all their moves, join them with +, as in {}", words.join("+"));
            let advice = if name == "piece" { &union } else { "" };
            let note = format!("--{name} is given more than once, and only the last, {last}, counts{advice}");
            self.console.note(&text::one_line(&note));
        }
        Some(last)
    }

    pub fn words(&self, name: &str) -> Vec<String> {
        self.matches.try_get_many::<String>(name).ok().flatten().into_iter().flatten().cloned().collect()
    }

    /// Refuses the first of `others` that is given together with `option`.
    pub fn forbid(&self, option: &str, others: &[&str], why: &str) -> Result<()> {
        let is_given = |name: &str| {
            self.matches.try_contains_id(name).is_ok_and(|given| given) && self.get(name) != Some(false)
        };
        match others.iter().find(|other| is_given(option) && is_given(other)) {
            Some(other) => refuse!("--{option} cannot go with --{other}: {why}"),
            None => Ok(()),
        }
    }

    pub fn will_read(&self, word: &str) -> Result<()> {
        self.ledger.reads(Path::new(if word == "-" { "/dev/stdin" } else { word }))
    }

    /// The text of a file, or of standard input for `-`.
    pub fn read(&self, word: &str, limit: &Limit) -> Result<String> {
        let path = Path::new(word);
        self.will_read(word)?;
        match word {
            "-" => text::read(io::stdin(), Path::new("standard input"), limit),
            _ => text::read(File::open(path).map_err(Error::reading(path))?, path, limit),
        }
    }

    /// The model that the arguments state: a file's keys, with the options laid over them.
    pub fn model(&self) -> Result<Model> {
        let first = self.word("puzzle").unwrap_or_default();
        let path = Path::new(first);
        let is_file = (path.exists() && !path.is_dir()) || has_ending(path, "toml");
        let (mut model, mut sources) =
            if is_file { Model::load_with_sources(path)? } else { Default::default() };
        sources.extend(is_file.then(|| path.to_owned()));
        let (stated, files) = (model.clone(), Files::in_folder(Path::new("")));

        let mut options = Model::default();
        if !is_file {
            let kind = text::choose("puzzle", first, &Kind::NAMES)?;
            options.put_text("puzzle", kind.name());
            if self.word("board").is_none() {
                refuse!("{0} needs a board, as in `{0} 8`", kind.name());
            }
        }
        for key in KEYS.iter().filter(|key| key.name != "puzzle" && key.role != Role::Remark) {
            if let Some(value) = self.value_of(key, &files)? {
                options.put(key, value);
            }
        }
        sources.extend(options.open_files(&files)?);
        sources.iter().try_for_each(|path| self.ledger.reads(path))?;
        if self.word("board") == Some("-") {
            options.put_drawing("standard input", self.read("-", &limits::FILE_BYTES)?);
        }
        for key in model.overlay(options) {
            self.console.note(&format!("the command line replaces the model's key {key}"));
        }
        if !model.counts_the_same(&stated) {
            model.remove("expect");
            model.remove("title");
        }
        if !self.takes("by") {
            model.drop_by();
        }
        model.read_drawings()?;
        self.show_notes(&model);
        Ok(model)
    }

    pub fn show_notes(&self, model: &Model) {
        for note in &model.notes {
            self.console.note(note);
        }
    }

    fn value_of(&self, key: &Key, files: &Files) -> Result<Option<Value>> {
        match key.shape {
            Shape::Switch => Ok(self.get(key.name).map(Value::Switch)),
            Shape::Text(_) => self.last_word(key.name).map(|word| key.parse(word)).transpose(),
            Shape::List(_) | Shape::Groups(_) => {
                let words = self.words(key.name);
                Ok((!words.is_empty()).then(|| key.parse_list(&words, Some(files))))
            }
        }
    }

    /// The question of a verb that takes one board, with its notes shown.
    pub fn question(&self) -> Result<(Question, Settings)> {
        let model = self.model()?;
        let question = model.question()?;
        self.show_notes(&question.model);
        Ok((question, self.settings(&model)?))
    }

    pub fn basic_settings(&self) -> Settings {
        let (console, defaults) = (self.console.clone(), Settings::default());
        Settings {
            plain: self.flag("plain"),
            break_symmetry: self.get("break-symmetry"),
            every_branch: self.flag("every-branch"),
            cross_check: self.flag("cross-check"),
            threads: self.get::<u32>("threads").map_or(defaults.threads, |threads| threads as usize),
            max_memory: self.max_memory,
            seed: self.get("seed").unwrap_or(0),
            cancel: self.cancel.clone(),
            progress: Some(Arc::new(move |progress| console.progress(progress))),
            ..defaults
        }
    }

    pub fn settings(&self, model: &Model) -> Result<Settings> {
        self.forbid(
            "counter",
            &["solver", "plain", "exists", "estimate"],
            "the counter does the whole job itself",
        )?;
        let (mut settings, arguments) = (self.basic_settings(), self.words("solver-arg"));
        settings.solver = self.word("solver").map_or(Solver::Auto, |name| Solver::named(name, &arguments));
        settings.counter = self
            .word("counter")
            .map(|path| Counter::new(Program { path: path.into(), arguments: arguments.clone() }));
        if !arguments.is_empty() && settings.counter.is_none() && settings.solver.program().is_none() {
            refuse!("--solver-arg is for an outside program; name one with --solver or --counter");
        }
        let for_sat = [
            ("solver", settings.solver != Solver::Auto),
            ("counter", settings.counter.is_some()),
            ("plain", settings.plain),
            ("break-symmetry", settings.asks_to_break_symmetry()),
            ("proof", self.word("proof").is_some()),
            ("checker", self.word("checker").is_some()),
        ];
        if let Some((option, _)) = for_sat.into_iter().find(|&(_, is_given)| is_given) {
            if let Some(engine @ (Engine::Search | Engine::Frontier)) = model.engine()? {
                refuse!("--{option} belongs to the sat engine, not to --engine {}", engine.name());
            }
            settings.engine = Engine::Sat;
        }
        model.complete(&settings)
    }

    pub fn output_path(&self) -> Option<&'a Path> {
        self.word("output").filter(|&word| word != "-").map(Path::new)
    }

    pub fn wants_svg(&self) -> bool {
        self.output_path().is_some_and(|path| has_ending(path, "svg"))
    }

    /// Opens the output before the work, so that a bad path costs no time.
    pub fn output(&self, can_draw: bool) -> Result<Output> {
        if self.wants_svg() && (!can_draw || self.flag("json")) {
            refuse!(
                "there is no picture to write to an .svg file here; pictures come from solve, list, decode, verify, compose, compare and a one-hole survey, without --json"
            );
        }
        Output::open(self.output_path())
    }

    pub fn wants_colour(&self) -> bool {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        self.output_path().is_none()
            && io::stdout().is_terminal()
            && variable("NO_COLOR").is_empty()
            && variable("TERM") != "dumb"
    }

    /// The line that says what was done, how, and in what time.
    pub fn summarise(&self, done: &str, question: &Question, run: &Run, started: Instant) {
        let (checks, methods): (Vec<_>, Vec<_>) =
            run.methods().into_iter().partition(|method| method.starts_with("confirmed"));
        let by = if methods.is_empty() { String::new() } else { format!(": by {}", methods.join(" and ")) };
        let checks = checks.iter().map(|check| format!(", {check}")).join("");
        let time = units::time(started.elapsed().as_secs_f64());
        self.console.say(&format!("{done} {}{by}{checks} in {time}", describe(question)));
    }
}

/// What is counted, and for a drawn board what was taken for its cells.
pub fn describe(question: &Question) -> String {
    let marks = question.model.marks.as_ref().map(|marks| format!(" ({marks})"));
    text::one_line(&question.describe()) + &marks.unwrap_or_default()
}
