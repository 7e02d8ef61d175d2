//! The options that several verbs share.

use std::fmt::Display;
use std::time::Duration;

use boardsat::{Result, Settings, text};
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Args, value_parser};
use itertools::Itertools;

use super::status::refuse;

pub const TO_PICTURE: &str = "Write to a file, once it is whole; .svg, .png and .tex draw";

pub trait Switch {
    /// An option that is on by itself, and that `=false` turns off.
    fn on_or_off(self) -> Arg;

    /// The same, for a field that is simply off when it is not given.
    fn switch(self) -> Arg;
}

impl Switch for Arg {
    fn on_or_off(self) -> Arg {
        let argument = self.action(ArgAction::Set).value_name("BOOL").num_args(0..=1).require_equals(true);
        argument
            .default_missing_value("true")
            .value_parser(BoolishValueParser::new())
            .hide_possible_values(true)
    }

    fn switch(self) -> Arg {
        self.on_or_off().default_value("false").hide_default_value(true)
    }
}

#[derive(Args, Default)]
pub struct Running {
    /// [default: the cores available]
    #[arg(long, value_name = "N", help_heading = "Running")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Settings::MOST_THREADS)))]
    pub threads: Option<u32>,
    /// Stop after 90s, 5m, 2h or 3d
    #[arg(long, value_name = "TIME", value_parser = text::duration, help_heading = "Running")]
    pub timeout: Option<Duration>,
    /// Stop at 500M or 8G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = text::bytes, help_heading = "Running")]
    pub max_memory: Option<u64>,
    /// Vary which solution is found; no count depends on it
    #[arg(long, value_name = "N", help_heading = "Running")]
    pub seed: Option<u64>,
    /// Also tell the solver's calls, conflicts and decisions, the blocking clauses, the lazy cuts and the cubes
    #[arg(long, switch(), help_heading = "Running")]
    pub stats: bool,
}

#[derive(Args, Clone, Default)]
pub struct Writing {
    /// One JSON object a line
    #[arg(long, switch(), help_heading = "Output")]
    pub json: bool,
    #[command(flatten)]
    pub to: Destination,
}

#[derive(Args, Clone, Default)]
pub struct Destination {
    /// Nothing on standard error but errors
    #[arg(short, long, switch(), help_heading = "Output")]
    pub quiet: bool,
    /// Write to a file, once it is whole
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<String>,
}

/// The value of an option that says what is asked, and so may be repeated but not changed.
pub fn one_value<'a, T: PartialEq + Display>(option: &str, uses: &'a [T]) -> Result<Option<&'a T>> {
    if !uses.iter().all_equal() {
        refuse!(
            "--{option} takes one value, but is given '{}'; give one of them",
            uses.iter().join("' and '")
        );
    }
    Ok(uses.first())
}

/// Refuses the first of `others` that is given together with `option`. Each comes with whether it is given.
pub fn forbid((option, is_given): (&str, bool), others: &[(&str, bool)], why: &str) -> Result<()> {
    match others.iter().find(|&&(_, is_too)| is_given && is_too) {
        Some((other, _)) => refuse!("--{option} cannot go with --{other}: {why}"),
        None => Ok(()),
    }
}
