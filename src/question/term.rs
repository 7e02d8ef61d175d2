//! The solutions that one group leaves unchanged, as a job for an engine.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::{Group, Motion};
use crate::engine::Job;
use crate::problem::{Action, Choice, Folded};
use crate::puzzle::{Meaning, Statement};

pub struct Term<'a> {
    pub folded: Folded,
    meaning: &'a dyn Meaning,
    /// The motions that carry the imposed group onto itself, and so act on the folded choices.
    motions: Vec<Motion>,
}

impl<'a> Term<'a> {
    pub fn new(statement: &'a Statement, imposed: &Group, helpful: Option<&Group>) -> Self {
        let meaning = &*statement.meaning;
        let generators = imposed.generators();
        let permutation =
            |motion| statement.problem.defining().map(|choice| meaning.image(motion, choice)).collect();
        let folded = statement.problem.fold(&generators.iter().map(permutation).collect_vec());

        let elements: FxHashSet<Motion> = imposed.elements().collect();
        let normalises = |by: &Motion| {
            generators.iter().all(|motion| elements.contains(&imposed.frame.conjugate(motion, by)))
        };
        let motions = helpful.into_iter().flat_map(Group::elements).filter(normalises).collect();
        let mut term = Term { folded, meaning, motions };
        // The imposed motions now act trivially, and so does the turn of a dissection. Dropping the repeats
        // tells an engine how much symmetry is really left.
        if term.motions.len() * term.folded.problem.len() <= 4096 {
            let permutation = |element| {
                term.folded.problem.defining().map(|choice| term.image(element, choice)).collect_vec()
            };
            term.motions = (0..term.order())
                .unique_by(|&element| permutation(element))
                .map(|element| term.motions[element])
                .collect();
        }
        term
    }

    pub fn job(&self) -> Job<'_> {
        Job { problem: &self.folded.problem, symmetry: (self.order() > 1).then_some(self) }
    }
}

impl Action for Term<'_> {
    fn order(&self) -> usize {
        self.motions.len()
    }

    fn image(&self, element: usize, choice: Choice) -> Choice {
        let member = self.folded.members[choice as usize][0];
        self.folded.orbit_of[self.meaning.image(&self.motions[element], member) as usize]
    }
}
