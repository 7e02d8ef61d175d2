//! The two kinds of [`Instance`](crate::verb::Instance): a [`Question`], which is a built-in puzzle on one board with its
//! symmetry options, and a [`CustomQuestion`]. An [`Inquiry`] puts the verbs to either.

mod added;
mod build;
mod catalogue;
mod compose;
mod custom;
mod decode;
mod defaults;
mod definition;
mod expect;
mod groups;
mod heat;
mod inquiry;
mod instance;
mod journals;
mod lattice;
mod on_boards;
mod problems;
mod reading;
mod report;
mod sequence;
mod shortcuts;
mod statement;
mod survey;
mod symmetries;
#[cfg(test)]
mod tests;
mod types;
mod verify;

pub use compose::{Product, compose};
pub use custom::CustomQuestion;
pub use decode::Exported;
pub use definition::Question;
pub use heat::Heat;
pub use inquiry::Inquiry;
pub use journals::merge;
pub use report::{Reason, Report};
pub use shortcuts::Outcome;
pub use survey::{Holes, Only};
pub use symmetries::{Map, Symmetries};
pub use verify::Verdict;
