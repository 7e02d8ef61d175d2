//! The solutions that one group leaves unchanged, as a job for an engine.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::engine::Job;
use crate::problem::{Action, Choice, FiniteGroup, Folded, Problem, Symmetry, normalises};

/// With more pairs of an element and a choice, finding the elements that act alike costs more than it tells.
const MOST_IMAGES_TO_COMPARE: usize = 4096;

/// A problem on whose choices the elements of some groups act.
pub trait Symmetric: Sync {
    type Group: FiniteGroup;

    /// A term with a symmetry imposed goes without the help of a larger group, all of which it would have to try.
    const MOST_TO_CONJUGATE: usize = usize::MAX;

    fn problem(&self) -> &Problem;

    /// The image of a defining choice.
    fn image(&self, element: &Element<Self>, choice: Choice) -> Choice;

    /// Why the group is not known to map solutions to solutions, if it is not.
    fn fault(&self, group: &Self::Group) -> Option<String>;
}

pub type Element<S> = <<S as Symmetric>::Group as FiniteGroup>::Element;

/// A problem, and a group that the engines may use on its terms if it passes the check.
pub struct Stage<'a, S: Symmetric> {
    stated: &'a S,
    helpful: Option<S::Group>,
    is_kept: OnceLock<bool>,
}

pub struct Term<'a, S: Symmetric> {
    pub folded: Folded<'a>,
    stage: &'a Stage<'a, S>,
    /// Those of the helpful group that carry the imposed one onto itself, and so act on the folded choices.
    elements: Vec<Element<S>>,
}

impl<'a, S: Symmetric> Stage<'a, S> {
    pub fn new(stated: &'a S, helpful: Option<S::Group>) -> Self {
        Stage { stated, helpful, is_kept: OnceLock::new() }
    }

    /// `imposed` generates the group. It need not keep the constraints.
    pub fn term(&'a self, imposed: &[Element<S>]) -> Term<'a, S> {
        let permutation = |element| {
            self.stated.problem().defining().map(|choice| self.stated.image(element, choice)).collect()
        };
        let permutations = imposed.iter().map(permutation).collect_vec();
        let helpful =
            self.helpful.as_ref().filter(|group| imposed.is_empty() || group.order() <= S::MOST_TO_CONJUGATE);
        let elements = helpful
            .map_or(Vec::new(), |helpful| helpful.elements().filter(normalises(helpful, imposed)).collect());
        let mut term = Term { folded: self.stated.problem().fold(&permutations), stage: self, elements };
        // The imposed elements now act trivially, and so does the turn of a dissection. Dropping the repeats
        // tells an engine how much symmetry is really left.
        if term.order() * term.folded.problem.len() <= MOST_IMAGES_TO_COMPARE {
            let permutation = |&index: &usize| {
                term.folded.problem.defining().map(|choice| term.image(index, choice)).collect_vec()
            };
            term.elements =
                (0..term.order()).unique_by(permutation).map(|index| term.elements[index]).collect();
        }
        term
    }

    fn is_kept(&self) -> bool {
        *self
            .is_kept
            .get_or_init(|| self.helpful.as_ref().is_some_and(|group| self.stated.fault(group).is_none()))
    }
}

impl<S: Symmetric> Term<'_, S> {
    pub fn job(&self) -> Job<'_> {
        Job { problem: &self.folded.problem, symmetry: (self.order() > 1).then_some(self) }
    }
}

impl<S: Symmetric> Symmetry for Term<'_, S> {
    fn claimed_order(&self) -> usize {
        self.order()
    }

    fn checked(&self) -> Option<&dyn Action> {
        self.stage.is_kept().then_some(self)
    }
}

impl<S: Symmetric> Action for Term<'_, S> {
    fn order(&self) -> usize {
        self.elements.len()
    }

    fn image(&self, element: usize, choice: Choice) -> Choice {
        let member = self.folded.members[choice as usize][0];
        self.folded.orbit_of[self.stage.stated.image(&self.elements[element], member) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits;
    use crate::engine::plan;
    use crate::engine::{Engine, Run, Settings};
    use crate::problem::Checker;
    use crate::problem::Permutations;

    struct Claimed(Problem, Permutations);

    impl Symmetric for Claimed {
        type Group = Permutations;

        fn problem(&self) -> &Problem {
            &self.0
        }

        fn fault(&self, _: &Permutations) -> Option<String> {
            Checker::new(&self.0).fault(&self.0.choices().map(|choice| self.image(&1, choice)).collect_vec())
        }

        fn image(&self, &element: &usize, choice: Choice) -> Choice {
            self.1.image(element, choice)
        }
    }

    /// Choice 0 leaves one solution and choice 1 leaves four, so to count either twice would show.
    #[test]
    fn no_engine_multiplies_by_a_group_that_fails_the_check() {
        let mut problem = Problem::new();
        let [a, b, c, d] = [(); 4].map(|()| problem.choice([]));
        problem.exactly_one([a, b]);
        problem.at_most_one([a, c]);
        problem.at_most_one([a, d]);
        let swap = || Permutations::generated(&[vec![b, a, c, d]], &limits::GROUP).unwrap();
        let claimed = Claimed(problem, swap());
        let stage = Stage::new(&claimed, Some(swap()));
        let term = stage.term(&[]);
        assert!(term.job().symmetry.is_some_and(|symmetry| symmetry.checked().is_none()));
        for engine in [Engine::Search, Engine::Sat] {
            let settings = Settings { engine, ..Settings::default() };
            assert_eq!(plan::count(term.job(), &Run::new(&settings)).unwrap().total(), 5u32.into());
        }
    }
}
