//! The form in which every puzzle is stated, and which every encoder and engine reads.

mod choice;
mod constraint;
mod covering;
mod definition;
mod fingerprint;
mod fold;
mod graph;
mod group;
mod hidden;
mod linking;
mod matching;
mod padded;
mod partial;
mod partition;
mod paths;
mod quotient;
mod stating;
mod symmetry;
mod tally;
mod trail;
mod uses;

pub use choice::{Choice, Cube, Lit, Point, made, substituted};
pub use constraint::{Between, Constraint, Sum, Weighted, weight_of};
pub use covering::Share;
pub use definition::Problem;
pub use fingerprint::Fingerprint;
pub use fold::Folded;
pub use graph::{Bond, Cycle, Edge, Region, Spanning};
pub use group::{FiniteGroup, Permutations, closure, kinships};
pub use hidden::{Hidden, Mixed, normal};
pub use padded::Padded;
pub use partial::Partial;
pub use partition::{Partition, heaviest, lightest};
pub use symmetry::{Action, Checker, Symmetry};
pub use tally::Tally;
pub use uses::Uses;
