//! The grammar of the command line, put together from the verbs and the model's keys.

use clap::{Arg, ArgAction, Command};
use itertools::Itertools;

use super::options::switch;
use super::verbs::VERBS;
use crate::encode::Encodings;
use crate::model::keys::{KEYS, Key, Kind, Role, Shape};
use crate::problem::View;

const EXAMPLES: &str = "\
Examples:
  boardsat count quarter 12 --distinct
  boardsat count place 13 --torus --piece rook+nightrider
  boardsat solve tour 7 --remove centre --symmetry rot90 -o tour.svg
  boardsat export quarter 10 -o q.cnf; kissat q.cnf | boardsat decode q.cnf

Exit status:
  0 answered; 1 no solution; 2 bad input; 3 out of time or memory, or undecided;
  4 a solver failed or two methods disagree; 130 interrupted; 143 terminated";

pub fn command() -> Command {
    let verbs = VERBS.iter().map(|verb| {
        let examples = verb.examples.iter().map(|example| format!("  {example}")).join("\n");
        let command = Command::new(verb.name).about(verb.about).after_help(format!("Examples:\n{examples}"));
        command.args((verb.arguments)()).args_override_self(true)
    });
    Command::new("boardsat")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Count, solve, draw and export chessboard puzzles")
        .after_help(EXAMPLES)
        .max_term_width(110)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(verbs)
}

/// The puzzle, the board, and an option for each key but those named.
pub fn puzzle_arguments(except: &[&str]) -> Vec<Arg> {
    let puzzles = Kind::NAMES.map(|entry| entry.0).join(", ");
    let positional = [
        Arg::new("puzzle").value_name("PUZZLE").required(true).help(format!("{puzzles}, or a model file")),
        Arg::new("board")
            .value_name("BOARD")
            .help("8, 6x10, a drawing such as .xx./xxxx, a file, or - for standard input; count and compare also take 2..12:2"),
    ];
    let is_option =
        |key: &&Key| key.role != Role::Remark && !key.help.is_empty() && !except.contains(&key.name);
    positional.into_iter().chain(KEYS.iter().filter(is_option).map(option)).collect()
}

pub fn option(key: &Key) -> Arg {
    let names = if key.name == "encoding" { encoding_values() } else { key.names().join(", ") };
    let help = if names.is_empty() { key.help.to_owned() } else { format!("{}\n[{names}]", key.help) };
    let argument = Arg::new(key.name).long(key.name).help(help);
    let argument = match key.shape {
        Shape::Switch => switch(key.name, key.help),
        // A repeated value is kept, so that it can be noted.
        Shape::Text(placeholder) | Shape::List(placeholder) | Shape::Groups(placeholder) => {
            argument.value_name(placeholder).action(ArgAction::Append)
        }
    };
    argument.help_heading(key.heading)
}

fn encoding_values() -> String {
    let encodings = Encodings::default();
    let by_key = encodings.iter().chunk_by(|encoding| encoding.key());
    let keys = by_key
        .into_iter()
        .map(|(key, values)| format!("{key}={}", values.map(|value| value.name()).join("|")));
    keys.chain([format!("{}={}", View::KEY, View::NAMES.map(|entry| entry.0).join("|"))]).join(", ")
}
