//! The options that say how to solve and count, and the settings that they make.

use std::path::{Path, PathBuf};

use boardsat::{CnfFile, Counter, Engine, Result, Settings, Solver, Spec};
use clap::Args;

use super::options::{self, Switch};
use super::session::Session;
use super::status::{Failure, refuse};
use super::subject::Source;

#[derive(Args, Default)]
pub struct Solving {
    /// varisat, builtin-cadical, builtin-batsat, a program such as kissat or "kissat --sat", or an IPASIR
    /// library PATH.so; implies --engine sat
    #[arg(long, help_heading = "Method")]
    pub solver: Option<String>,
    #[command(flatten)]
    pub tuning: Tuning,
}

#[derive(Args, Default)]
pub struct Tuning {
    /// Pass an argument to that program
    #[arg(long, value_name = "ARG", allow_hyphen_values = true, help_heading = "Method")]
    pub solver_arg: Vec<String>,
    /// One solver and blocking clauses, with no cubes, symmetry or short reasons
    #[arg(long, switch(), help_heading = "Method")]
    pub plain: bool,
    /// Search every branch, not one of each symmetry orbit, to measure what that gains
    #[arg(long, switch(), help_heading = "Method")]
    pub every_branch: bool,
}

/// What only the runs of `compare` ask for.
#[derive(Args)]
pub struct Racing {
    #[arg(long, hide = true)]
    cnf: Option<String>,
    #[arg(long, switch(), hide = true)]
    scramble: bool,
}

impl Racing {
    /// Each run is of a scrambled formula, and is the solver's own work.
    pub fn apply(&self, settings: &mut Settings) {
        settings.scramble = self.scramble;
        settings.always_solve = self.scramble;
    }

    /// The models of a formula that nobody has checked must not pass for the puzzle's solutions.
    pub fn refuse_outside_compare(&self) -> Result<()> {
        if self.cnf.is_some() && std::env::var_os(Failure::VARIABLE).is_none() {
            refuse!("--cnf belongs to check and compare; to add clauses to the puzzle, use --with");
        }
        Ok(())
    }

    pub fn formula(&self, session: &Session) -> Result<Option<CnfFile>> {
        self.refuse_outside_compare()?;
        self.cnf.as_deref().map(|word| session.read_formula(word)).transpose()
    }
}

#[derive(Args, Default)]
pub struct Counting {
    /// Hand the formula to a model counter such as ganak or "d4 -mc"
    #[arg(long, value_name = "PROGRAM", help_heading = "Method")]
    pub counter: Option<String>,
    /// Count again by a second method; exit 4 if they differ
    #[arg(long, switch(), help_heading = "Method")]
    pub cross_check: bool,
    /// Print 1 or 0 instead of counting
    #[arg(long, switch(), help_heading = "Method")]
    pub exists: bool,
}

impl Solving {
    /// The session's settings with these options and the model's. `for_sat` has the verb's further options that
    /// call for the sat engine, each with whether it is given.
    pub fn settings(
        &self,
        counting: &Counting,
        for_sat: &[(&str, bool)],
        source: &impl Source,
        session: &Session,
    ) -> Result<Settings> {
        let (Tuning { solver_arg, plain, every_branch }, has_counter) =
            (&self.tuning, counting.counter.is_some());
        let others = [("solver", self.solver.is_some()), ("plain", *plain), ("exists", counting.exists)];
        options::forbid(("counter", has_counter), &others, COUNTER_DOES_ALL)?;

        let mut settings = session.settings.clone();
        (settings.plain, settings.every_branch, settings.cross_check) =
            (*plain, *every_branch, counting.cross_check);
        if let Some(word) = &self.solver {
            settings.solver = configured(word, solver_arg, session)?;
        }
        if let Some(word) = &counting.counter {
            let (name, arguments) = split_command("counter", word)?;
            session.will_run(&name)?;
            settings.counter = Some(Counter::new(name, &[arguments, solver_arg.clone()].concat()));
        }
        if !solver_arg.is_empty() && !has_counter && !matches!(settings.solver, Solver::Program { .. }) {
            refuse!("--solver-arg is for an outside program; name one with --solver or --counter");
        }
        let own = [("solver", self.solver.is_some()), ("counter", has_counter), ("plain", *plain)];
        if let Some((option, _)) = own.iter().chain(for_sat).find(|&&(_, is_given)| is_given) {
            let asked = source.spec().and_then(Spec::engine).unwrap_or(settings.engine);
            asked.require_sat(option)?;
            settings.engine = Engine::Sat;
        }
        match source.spec() {
            Some(spec) => spec.complete(&settings),
            None => Ok(settings),
        }
    }
}

/// The solver that a word of `--solver` means. It may have arguments, which go before `more`.
pub fn configured(word: &str, more: &[String], session: &Session) -> Result<Solver> {
    let (name, arguments) = split_command("solver", word)?;
    let name = name.as_str();
    let solver = Solver::named(name, &[&arguments, more].concat());
    match solver {
        Solver::Program { .. } => session.will_run(name)?,
        _ if !arguments.is_empty() => refuse!("{name} takes no arguments; only a program does"),
        Solver::Library { .. } => session.will_read(name)?,
        _ => {}
    }
    Ok(solver)
}

/// The program that a word of this option names, and the arguments after it.
pub fn split_command(option: &str, word: &str) -> Result<(String, Vec<String>)> {
    let has_arguments = word.contains(char::is_whitespace) && !is_one_program(word);
    let words = if has_arguments { shlex::split(word) } else { Some(vec![word.to_owned()]) };
    let Some([name, arguments @ ..]) = words.as_deref() else {
        refuse!("--{option} '{word}' names no {option}, or has a quote that is not closed")
    };
    Ok((name.clone(), arguments.to_vec()))
}

/// Whether the whole word is a file, here or on `PATH`, whatever spaces and signs it has.
pub fn is_one_program(word: &str) -> bool {
    Path::new(word).is_file() || on_path(Path::new(word)).is_some()
}

/// The first file of this name in the folders of `PATH`.
pub fn on_path(name: &Path) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|file| file.is_file())
}

pub const COUNTER_DOES_ALL: &str = "the counter does the whole job itself";
