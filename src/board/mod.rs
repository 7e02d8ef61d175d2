//! Boards: their cells, how their edges are joined, and their symmetries.

mod cells;
pub mod drawing;
mod frame;
mod group;
pub mod lattice;
mod motion;
mod names;
mod sizes;

pub use group::Group;
pub use lattice::Lattice;
pub use motion::{Motion, Turn};
pub use sizes::Sizes;

pub use cells::Board;
pub use frame::{Cell, Frame, Offset, SIDES, Topology};
