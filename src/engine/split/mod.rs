//! A problem's search tree, and cutting it into cubes: what `sat` and `search` share.

mod cubes;
mod rows;
mod sample;
mod share;
mod tree;
mod walk;

pub use sample::{random_step, sampled_size};
pub use tree::Tree;
pub use walk::{Next, walk};
