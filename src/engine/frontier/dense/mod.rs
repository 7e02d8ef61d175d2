//! Dense layers: a phase is recorded once, and replayed on plain arrays of counts.
//!
//! A phase touches only a *stretch* of the frontier. States that agree outside it form a *group*, and the phase
//! does the same to every group: it is one linear map on the states of the stretch. Where the groups hold much
//! the same states, those are ranked, and the map is kept as a list of additions. That is what the minimal
//! perfect hashes of Iwashita, Nakazawa, Kawahara, Uno and Minato (2013) achieve for grids, with the ranks
//! found from the states themselves, so that holes and any moves will do.

mod program;
mod recording;
mod replayer;
mod stretch;

pub use program::{Cells, Program};
pub use recording::{Ranks, Recording};
pub use replayer::Replayer;
pub use stretch::Stretch;
