//! The options that several verbs share.

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, value_parser};

use super::units;

/// A switch that `=false` turns off.
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    let argument =
        Arg::new(name).long(name).help(help).value_name("BOOL").num_args(0..=1).require_equals(true);
    argument.default_missing_value("true").value_parser(BoolishValueParser::new()).hide_possible_values(true)
}

pub fn value(name: &'static str, placeholder: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(placeholder).help(help)
}

pub fn under(heading: &'static str, arguments: impl IntoIterator<Item = Arg>) -> Vec<Arg> {
    arguments.into_iter().map(|argument| argument.help_heading(heading)).collect()
}

pub fn solver() -> Vec<Arg> {
    under(
        "Method",
        [
            value(
                "solver",
                "SOLVER",
                "varisat, builtin-cadical, builtin-batsat, or a program such as kissat; implies --engine sat",
            ),
            value("solver-arg", "ARG", "Pass an argument to that program")
                .action(ArgAction::Append)
                .allow_hyphen_values(true),
            switch("plain", "One solver and blocking clauses, with no cubes, symmetry or short reasons"),
            switch(
                "every-branch",
                "Search every branch, not one of each symmetry orbit, to measure what that gains",
            ),
        ],
    )
}

pub fn break_symmetry(help: &'static str) -> Vec<Arg> {
    under("Method", [switch("break-symmetry", help)])
}

pub fn counting() -> Vec<Arg> {
    under(
        "Method",
        [
            value("counter", "PROGRAM", "Hand the formula to a model counter such as ganak"),
            switch("cross-check", "Count again by a second method; exit 4 if they differ"),
            switch("exists", "Print 1 or 0 instead of counting"),
        ],
    )
}

pub fn running() -> Vec<Arg> {
    under(
        "Running",
        [
            value("threads", "N", "[default: the cores available]")
                .value_parser(value_parser!(u32).range(1..=crate::limits::THREADS.most as i64)),
            value("timeout", "TIME", "Stop after 90s, 5m, 2h or 3d").value_parser(units::parse_duration),
            value("max-memory", "SIZE", "Stop at 500M or 8G [default: most of what is free]")
                .value_parser(units::parse_bytes),
            value("seed", "N", "Vary which solution is found; no count depends on it")
                .value_parser(value_parser!(u64)),
        ],
    )
}

pub fn output(file_help: &'static str) -> Vec<Arg> {
    under(
        "Output",
        [
            switch("json", "One JSON object a line"),
            switch("quiet", "Nothing on standard error but errors").short('q'),
            value("output", "FILE", file_help).short('o'),
        ],
    )
}

pub const TO_FILE: &str = "Write to a file, once it is whole";
pub const TO_PICTURE: &str = "Write to a file, once it is whole; .svg draws";
