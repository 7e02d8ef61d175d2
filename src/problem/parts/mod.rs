//! Stating that a graph is cut into components, and saying the same in plainer constraints.

mod labels;
mod layings;
mod motions;
mod stating;

pub use labels::Labelled;
pub use layings::each_connected_set;
