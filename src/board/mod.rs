//! Boards: their cells, how their edges are joined, and their symmetries.

mod cells;
mod frame;
mod geometry;
mod group;
pub mod lattice;
mod motion;
mod names;

pub use group::Group;
pub use lattice::Lattice;
pub use motion::{Motion, Turn};

pub use cells::Board;
pub use frame::{Cell, Frame, Offset, SIDES};
pub use geometry::Geometry;
