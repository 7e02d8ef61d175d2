//! One run of the command: its arguments, turned into a model, settings and an output.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use itertools::Itertools;

use super::console::Console;
use super::output::{Output, has_ending};
use super::verbs::Verb;
use super::{units, watchdog};
use crate::control::{Cancel, memory};
use crate::encode::Encodings;
use crate::error::{Error, Result, refuse};
use crate::limits::{self, Limit};
use crate::model::keys::{KEYS, Key, Kind, Role, Shape};
use crate::model::{Model, Value};
use crate::problem::View;
use crate::question::Question;
use crate::run::{Engine, Run, Settings};
use crate::solver::{Program, Solver};
use crate::text;

pub struct Session<'a> {
    verb: &'a Verb,
    matches: &'a ArgMatches,
    pub console: Console,
    pub cancel: Cancel,
    max_memory: u64,
}

impl<'a> Session<'a> {
    pub fn new(verb: &'a Verb, matches: &'a ArgMatches) -> Self {
        let console = Console::new(matches.try_get_one("quiet").ok().flatten() == Some(&true));
        let max_memory =
            matches.try_get_one("max-memory").ok().flatten().copied().unwrap_or_else(memory::default_limit);
        Session { verb, matches, console, cancel: Cancel::default(), max_memory }
    }

    /// In `compare`, which has `--repeat`, the time-out is for each run and not for the whole.
    pub fn watch(&self) -> Result<()> {
        let timeout = self.get::<Duration>("timeout").filter(|_| !self.takes("repeat"));
        watchdog::start(self.cancel.clone(), self.console.clone(), timeout, self.max_memory)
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
        self.matches.try_get_one::<String>(name).ok().flatten().map(String::as_str)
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

    /// The text of a file, or of standard input for `-`.
    pub fn read(&self, word: &str, limit: &Limit) -> Result<String> {
        let path = Path::new(word);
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
        let mut model = if is_file { Model::load(path)? } else { Model::default() };
        let stated = model.problem_json();

        let mut options = Model::default();
        if !is_file {
            let kind = text::choose("puzzle", first, &Kind::NAMES)?;
            options.put_text("puzzle", kind.name());
            if self.word("board").is_none() {
                refuse!("{0} needs a board, as in `{0} 8`", kind.name());
            }
        }
        for key in KEYS.iter().filter(|key| key.name != "puzzle" && key.role != Role::Remark) {
            self.value_of(key)?.map(|value| options.put(key, value));
        }
        options.read_files(Path::new(""))?;
        if self.word("board") == Some("-") {
            options
                .put_drawing(&self.read("-", &limits::FILE_BYTES)?)
                .map_err(|error| error.within("standard input"))?;
        }
        for key in model.overlay(options) {
            self.console.note(&format!("the command line replaces the model's key {key}"));
        }
        if model.problem_json() != stated {
            model.remove("expect");
            model.remove("title");
        }
        if !self.takes("by") {
            model.drop_by();
        }
        Ok(model)
    }

    fn value_of(&self, key: &Key) -> Result<Option<Value>> {
        match key.shape {
            Shape::Switch => Ok(self.get(key.name).map(Value::Switch)),
            Shape::Text(_) => self.word(key.name).map(|word| key.parse(word)).transpose(),
            Shape::List(_) | Shape::Groups(_) => {
                let words = self.words(key.name);
                Ok((!words.is_empty()).then(|| key.parse_list(&words)))
            }
        }
    }

    /// The question of a verb that takes one board, with its notes shown.
    pub fn question(&self) -> Result<(Question, Settings)> {
        let model = self.model()?;
        let question = model.question()?;
        question.model.notes.iter().for_each(|note| self.console.note(note));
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
        settings.counter =
            self.word("counter").map(|path| Program { path: path.into(), arguments: arguments.clone() });
        if !arguments.is_empty() && settings.counter.is_none() && settings.solver.program().is_none() {
            refuse!("--solver-arg is for an outside program; name one with --solver or --counter");
        }
        for pair in model.list("encoding") {
            let (key, value) = Encodings::split_pair(pair)?;
            settings.encodings.choose(key, value)?;
        }
        let for_sat = [
            ("solver", settings.solver != Solver::Auto),
            ("counter", settings.counter.is_some()),
            ("plain", settings.plain),
            ("break-symmetry", settings.asks_to_break_symmetry()),
            ("proof", self.word("proof").is_some()),
            ("encoding", settings.encodings.chosen_keys().any(|key| key != View::KEY)),
        ];
        let for_sat = for_sat.into_iter().find(|&(_, is_given)| is_given).map(|(option, _)| option);
        settings.engine = match (
            model.text("engine").map(|name| text::choose("engine", name, &Engine::NAMES)).transpose()?,
            for_sat,
        ) {
            (Some(engine @ (Engine::Search | Engine::Frontier)), Some(option)) => {
                refuse!("--{option} belongs to the sat engine, not to --engine {}", engine.name())
            }
            (_, Some(_)) => Engine::Sat,
            (None, None) if model.has("encoding") => Engine::Sat,
            (engine, None) => engine.unwrap_or_default(),
        };
        Ok(settings)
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
        self.console.say(&format!("{done} {}{by}{checks} in {time}", text::one_line(&question.describe())));
    }
}
