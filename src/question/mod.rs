//! A puzzle on one board with its symmetry options, and everything that can be asked of it.

mod added;
mod assessment;
mod build;
mod burnside;
mod certificate;
mod check;
mod compose;
mod count;
mod decode;
mod definition;
mod explicit;
mod export;
mod extreme;
mod groups;
mod inquiry;
mod lattice;
mod merge;
mod report;
mod shortcuts;
mod solve;
mod stored;
mod survey;
mod types;

pub use assessment::{Assessment, Flaw, FlawKind};
pub use certificate::{Certificate, Certified};
pub use compose::{Product, compose};
pub use count::{Count, Line};
pub use decode::Exported;
pub use definition::Question;
pub use inquiry::Inquiry;
pub use merge::{Merged, merge};
pub use report::{Reason, Report};
pub use shortcuts::Outcome;
pub use solve::Verdict;
pub use survey::Holes;
