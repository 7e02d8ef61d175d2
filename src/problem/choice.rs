//! Choices, and the literals that speak of them.

use itertools::Itertools;
pub use rustsat::types::Lit;

/// A Boolean choice of a [`Problem`](crate::Problem), numbered from 0 in the order of creation.
pub type Choice = u32;

/// Where a choice lies. Only the speed of the `frontier` engine depends on it.
pub type Point = (i32, i32);

/// The literal that says a choice is made.
pub fn made(choice: Choice) -> Lit {
    Lit::positive(choice)
}

/// A choice and its weight. The terms of a sum are sorted, one for each choice, and none weighs 0.
pub type Weighted = (Choice, u32);

/// A caller may name any number. One too large for a literal stays too large for the problem, and is refused.
pub fn literal(choice: Choice) -> Lit {
    made(choice.min(rustsat::types::Var::MAX_IDX - 1))
}

/// The terms of a sum, one for each choice.
pub fn merged(mentions: impl IntoIterator<Item = Weighted>) -> Vec<Weighted> {
    let mentions = mentions.into_iter().filter(|&(_, weight)| weight > 0).sorted_unstable().collect_vec();
    let total = |same: &[Weighted]| (same[0].0, same.iter().map(|term| term.1).sum());
    mentions.chunk_by(|a, b| a.0 == b.0).map(total).collect()
}

/// What a literal becomes when each variable is replaced by its image.
pub fn substituted(lit: Lit, images: &[Lit]) -> Lit {
    if lit.is_pos() { images[lit.vidx()] } else { !images[lit.vidx()] }
}

/// Literals that hold throughout one part of a problem's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cube {
    pub lits: Vec<Lit>,
    /// How many cubes like it this one stands for.
    pub weight: u64,
}
