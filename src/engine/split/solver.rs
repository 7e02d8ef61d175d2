//! What `sat` and `search` can each do with one cube.

use crate::base::Result;
use crate::engine::job::Visitor;
use crate::problem::{Propagator, Tally};

/// Each method is called with the cube assumed, and leaves the state as it found it.
pub trait CubeSolver: Sync {
    fn count(&self, cube: &mut Propagator) -> Result<Tally>;

    /// Visits the solutions, in the same order each time.
    fn list(&self, cube: &mut Propagator, visit: Visitor) -> Result<()>;

    /// The size of a cube at which setting it up costs little, in nodes of the tree.
    fn nodes_per_cube(&self) -> f64;

    /// Whether it counts solutions much faster than it lists them.
    fn counts_in_bulk(&self) -> bool;
}
