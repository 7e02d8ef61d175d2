//! Boards: their cells, how their edges are joined, and their symmetries.

mod cells;
mod cubes;
mod families;
mod frame;
mod geometry;
mod grid;
mod group;
mod hexagons;
pub mod lattice;
mod motion;
mod names;
mod offset;
mod points;
mod squares;
mod turn;
mod types;

pub use cells::Board;
pub use cubes::CUBES;
pub use families::Family;
pub use frame::{Cell, Frame};
pub use geometry::{Geometry, Surface};
pub use grid::Grid;
pub use group::Group;
pub use hexagons::HEXAGONS;
pub use lattice::Lattice;
pub use motion::Motion;
pub use offset::Offset;
pub use points::Lengthwise;
pub use squares::SQUARES;
pub use turn::{Matrix, Turn};
pub use types::TurnSet;
