//! Choices, and the literals that speak of them.

pub use rustsat::types::Lit;

/// A Boolean choice of a [`Problem`](crate::Problem), numbered from 0 in the order of creation.
pub type Choice = u32;

/// Where a choice lies. Only the speed of the `frontier` engine depends on it.
pub type Point = (i32, i32);

/// The literal that says a choice is made.
pub fn made(choice: Choice) -> Lit {
    Lit::positive(choice)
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
