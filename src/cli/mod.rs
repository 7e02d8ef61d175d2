//! The command line: the only code that prints. It belongs to the binary, and so can use only what the
//! library offers to everyone.

mod allocator;
mod certificate;
mod console;
mod counts;
mod ledger;
mod looks;
mod method;
mod options;
mod output;
mod partial;
mod puzzle;
mod resuming;
mod session;
mod show;
mod status;
mod stream;
mod typed;
mod units;
mod verbs;
mod watchdog;

use std::io;
use std::process::ExitCode;

use boardsat::Error;
use clap::Parser;

use console::Console;
use status::Status;
use verbs::Verb;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let (verb, console) = (Verb::parse(), Console::new());
    ExitCode::from(match verb.run(&console) {
        Ok(Status::Answered) => 0,
        Ok(Status::NoSolution) => 1,
        // EX_TEMPFAIL, as sysexits.h has it.
        Ok(Status::Waiting) => 75,
        Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => console.fail(&error),
    })
}
