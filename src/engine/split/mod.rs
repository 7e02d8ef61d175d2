//! A problem's search tree, and cutting it into cubes: what `sat` and `search` share.

mod cubes;
mod marginals;
mod ranking;
mod rows;
mod sample;
mod share;
mod solver;
mod tree;
mod walk;

pub use ranking::CubeCounts;
pub use sample::{random_step, sampled_size};
pub use solver::CubeSolver;
pub use tree::Tree;
pub use walk::{Next, walk};
