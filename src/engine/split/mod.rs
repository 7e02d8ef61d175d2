//! A problem's search tree, and cutting it into cubes: what `sat` and `search` share.

mod census;
mod cubes;
mod heat;
mod rows;
mod sample;
mod share;
mod solver;
mod tree;
mod walk;

pub use census::Census;
pub use sample::{random_step, sampled_size};
pub use solver::CubeSolver;
pub use tree::Tree;
pub use walk::{Next, walk};
