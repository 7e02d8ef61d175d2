//! Finite groups: what counting classes needs of one, and those of a caller's own permutations.

mod finite;
mod permutations;

pub use finite::{FiniteGroup, closure, cyclic_classes, is_normal, normalises};
pub use permutations::Permutations;
