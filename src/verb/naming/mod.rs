//! A formula in its author's numbering, turned into one in the numbering of an export.
//!
//! A variable may name a choice, or say that a piece of a dissection holds a cell. Whatever a name says beyond what
//! defines a choice is a *claim*: `check` proves it of the formula, and `--with` adds it.

mod legend;
mod pieces;
mod renumbered;

pub use legend::Legend;
pub use renumbered::{Renumbered, Role};
