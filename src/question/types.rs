//! The exact types of symmetry, by rotations and reflections about the centre.

use rustc_hash::FxHashMap;

use crate::board::{Grid, Motion, Turn, TurnSet};

/// A class goes to the last type that a member has, by these turns. With none, there is one type.
#[derive(Default)]
pub struct Typing {
    pub turns: Vec<(TurnSet, Motion)>,
    /// Otherwise only the wanted members count.
    pub by_every_member: bool,
    by_group: FxHashMap<TurnSet, usize>,
}

impl Typing {
    /// The turns are a group.
    pub fn new(grid: &Grid, turns: &[(Turn, Motion)], by_every_member: bool) -> Typing {
        let turns = turns.iter().map(|&(turn, motion)| (grid.set_of(turn), motion)).collect();
        Typing { turns, by_every_member, by_group: grid.types_by_group() }
    }

    pub fn types(&self) -> usize {
        1 + self.by_group.values().max().unwrap_or(&0)
    }

    /// The type of a solution, as an index, given all the turns that leave it unchanged.
    pub fn type_of(&self, turns: impl Iterator<Item = TurnSet>) -> usize {
        if self.turns.is_empty() { 0 } else { self.by_group[&turns.sum()] }
    }
}
