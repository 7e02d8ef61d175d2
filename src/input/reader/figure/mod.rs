//! Solutions, partial solutions and regions, on a board whose size is known.

mod colours;
mod forms;
mod grid;
mod links;
mod lists;
mod meaning;
mod pieces;
mod several;
mod target;

pub use forms::{part, solution, walk};
pub use several::placements;
pub use target::{Expect, Readings};
