//! The command line: the only part of the crate that prints. It is no part of the library's interface.

mod command;
mod console;
mod ledger;
mod options;
mod output;
mod partial;
mod session;
mod units;
mod verbs;
mod watchdog;

use std::io;
use std::process::ExitCode;

use crate::error::{Error, Stop};
use session::Session;

/// How a verb ended, when nothing went wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Answered,
    NoSolution,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let matches = command::command().get_matches();
    let chosen = verbs::VERBS.iter().find_map(|verb| Some((verb, matches.subcommand_matches(verb.name)?)));
    let Some((verb, matches)) = chosen else { return ExitCode::from(2) };
    let session = Session::new(verb, matches);
    let outcome = session.watch().and_then(|()| session.check_outputs()).and_then(|()| (verb.run)(&session));
    ExitCode::from(match outcome {
        Ok(Verdict::Answered) => 0,
        Ok(Verdict::NoSolution) => 1,
        Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => session.console.fail(&error),
    })
}

fn exit_code(error: &Error) -> u8 {
    match error {
        Error::Input(_) | Error::TooLarge(_) | Error::Io { .. } => 2,
        Error::Stopped(Stop::Timeout | Stop::Memory) | Error::Undecided(_) => 3,
        Error::Solver(_) | Error::Disagreement(_) => 4,
        Error::Stopped(Stop::Interrupted) => 130,
        Error::Stopped(Stop::Terminated) => 143,
    }
}
