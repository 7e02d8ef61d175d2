//! The verbs, a file for each.

mod compare;
mod completions;
mod compose;
mod count;
mod decode;
mod encodings;
mod estimate;
mod export;
mod list;
mod merge;
mod report;
mod show;
mod solve;
mod survey;
mod verify;

use clap::Arg;

use super::Verdict;
use super::session::Session;
use crate::error::Result;

pub struct Verb {
    pub name: &'static str,
    pub about: &'static str,
    pub examples: &'static [&'static str],
    pub arguments: fn() -> Vec<Arg>,
    pub run: fn(&Session) -> Result<Verdict>,
}

pub static VERBS: [Verb; 13] = [
    count::VERB,
    solve::VERB,
    list::VERB,
    export::VERB,
    decode::VERB,
    verify::VERB,
    survey::VERB,
    compare::VERB,
    compose::VERB,
    merge::VERB,
    encodings::VERB,
    completions::COMPLETIONS,
    completions::MAN,
];
