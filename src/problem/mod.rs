//! The form in which every puzzle is stated, and which every encoder and engine reads.

mod check;
mod fingerprint;
mod fold;
mod graph;
mod matching;
pub mod packing;
pub mod partial;
mod quotient;
mod view;

pub use fingerprint::Fingerprint;
pub use fold::Folded;
pub use graph::{Bond, Cycle, Edge, Region, Spanning};
pub use rustsat::types::Lit;
pub use view::View;

use itertools::Itertools;

use crate::lists::Lists;

/// A Boolean choice of a [`Problem`], numbered from 0 in the order of creation.
pub type Choice = u32;

/// Where a choice lies. Only the speed of the `frontier` engine depends on it.
pub type Point = (i32, i32);

/// Boolean choices under constraints. Each assignment that meets them all is one solution.
///
/// ```
/// use boardsat::{Problem, Settings};
///
/// // Two of five cells in a row, not side by side.
/// let mut problem = Problem::new();
/// let cells: Vec<_> = (0..5).map(|x| problem.choice([(x, 0)])).collect();
/// for pair in cells.windows(2) {
///     problem.at_most_one(pair.iter().copied());
/// }
/// problem.exactly(2, cells);
/// assert_eq!(problem.count(&Settings::default())?, 6u32.into());
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub(crate) points: Lists<Point>,
    pub(crate) constraints: Vec<Constraint>,
    /// What each choice adds to a solution's grade, by which counts are split. Empty if there are no grades.
    pub(crate) grades: Vec<u32>,
    /// The choices from this one on follow from those before it, and symmetries do not act on them.
    pub(crate) first_derived: Option<Choice>,
    /// Whether it is known that no solution makes all the defining choices that another makes.
    pub(crate) is_antichain: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    Clause(Vec<Lit>),
    /// Sorted and without repeats, as is `ExactlyOne`.
    AtMostOne(Vec<Choice>),
    ExactlyOne(Vec<Choice>),
    Sum(Sum),
    /// An odd number of these are made.
    Odd(Vec<Choice>),
    Even(Vec<Choice>),
    Connected(Region),
    Spanning(Spanning),
    Cycle(Cycle),
}

/// The weights of the choices made add up to `total`. The terms are sorted, one for each choice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    pub terms: Vec<(Choice, u32)>,
    pub total: u32,
}

impl Sum {
    /// 0 for a choice that it does not mention.
    pub fn weight(&self, choice: Choice) -> u32 {
        self.terms.binary_search_by_key(&choice, |term| term.0).map_or(0, |index| self.terms[index].1)
    }
}

/// A group of permutations of the choices, each of which maps solutions to solutions.
pub trait Action: Sync {
    fn order(&self) -> usize;

    /// The image of a choice that is not derived.
    fn image(&self, element: usize, choice: Choice) -> Choice;
}

/// The literal that says a choice is made.
pub fn made(choice: Choice) -> Lit {
    Lit::positive(choice)
}

impl Problem {
    /// A problem with no choices.
    pub fn new() -> Problem {
        Problem::default()
    }

    /// Adds a choice that concerns these (x, y) places.
    pub fn choice(&mut self, places: impl IntoIterator<Item = Point>) -> Choice {
        self.points.push(places);
        self.len() as Choice - 1
    }

    /// Requires that one of `chosen` is made, or one of `unchosen` is not.
    pub fn any_of(
        &mut self,
        chosen: impl IntoIterator<Item = Choice>,
        unchosen: impl IntoIterator<Item = Choice>,
    ) {
        let lit = |choice: Choice| made(choice.min(rustsat::types::Var::MAX_IDX - 1));
        self.clause(chosen.into_iter().map(lit).chain(unchosen.into_iter().map(|choice| !lit(choice))));
    }

    /// Allows at most one of these choices. One that is listed twice counts twice, and so is never made.
    pub fn at_most_one(&mut self, choices: impl IntoIterator<Item = Choice>) {
        let choices = self.without_repeats(choices);
        if choices.len() > 1 {
            self.constraints.push(Constraint::AtMostOne(choices));
        }
    }

    /// Requires exactly one of these choices. One that is listed twice counts twice, and so is never made.
    pub fn exactly_one(&mut self, choices: impl IntoIterator<Item = Choice>) {
        let choices = self.without_repeats(choices);
        self.constraints.push(Constraint::ExactlyOne(choices));
    }

    /// Requires exactly `number` of these choices. One that is listed twice counts twice.
    pub fn exactly(&mut self, number: u32, choices: impl IntoIterator<Item = Choice>) {
        self.sum(choices.into_iter().map(|choice| (choice, 1)), number);
    }

    /// Requires that the choices made among `members` are connected through the pairs in `neighbours`,
    /// and that there is at least one. A pair that names another choice is ignored.
    pub fn connected(&mut self, members: &[Choice], neighbours: impl IntoIterator<Item = (Choice, Choice)>) {
        let members = members.iter().copied().sorted().dedup().collect_vec();
        let vertex = |choice| members.binary_search(&choice).ok().map(|vertex| vertex as u32);
        let pairs = neighbours.into_iter().filter_map(|(a, b)| Some([vertex(a)?, vertex(b)?]));
        let pairs = pairs.filter(|[a, b]| a != b).collect();
        self.constraints.push(Constraint::Connected(Region { members, pairs }));
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    pub(crate) fn choices(&self) -> std::ops::Range<Choice> {
        0..self.len() as Choice
    }

    /// The choices that tell solutions apart, on which symmetries act.
    pub(crate) fn defining(&self) -> std::ops::Range<Choice> {
        0..self.first_derived.unwrap_or(self.len() as Choice)
    }

    pub(crate) fn has_graph(&self) -> bool {
        self.constraints.iter().any(|constraint| constraint.graph_size().is_some())
    }

    pub(crate) fn grade(&self, choice: Choice) -> u32 {
        self.grades.get(choice as usize).copied().unwrap_or(0)
    }

    pub(crate) fn grade_of(&self, values: &[bool]) -> u32 {
        self.grades.iter().zip(values).filter(|&(_, &value)| value).map(|(grade, _)| grade).sum()
    }

    pub(crate) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let mut lits: Vec<Lit> = lits.into_iter().collect();
        lits.sort_unstable();
        lits.dedup();
        if !lits.windows(2).any(|pair| pair[0] == !pair[1]) {
            self.constraints.push(Constraint::Clause(lits));
        }
    }

    pub(crate) fn sum(&mut self, terms: impl IntoIterator<Item = (Choice, u32)>, total: u32) {
        let mut terms: Vec<_> = terms.into_iter().filter(|&(_, weight)| weight > 0).collect();
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
            later.0 == earlier.0
        });
        self.constraints.push(Constraint::Sum(Sum { terms, total }));
    }

    /// Requires an odd number of these choices. Two mentions of one cancel.
    pub(crate) fn odd(&mut self, choices: impl IntoIterator<Item = Choice>) {
        self.constraints.push(Constraint::Odd(unpaired(choices)));
    }

    /// Requires an even number of these choices. Two mentions of one cancel.
    pub(crate) fn even(&mut self, choices: impl IntoIterator<Item = Choice>) {
        self.constraints.push(Constraint::Even(unpaired(choices)));
    }

    /// Forbids the choices that occur twice, and returns the others in order.
    fn without_repeats(&mut self, choices: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
        let mut choices: Vec<Choice> = choices.into_iter().collect();
        choices.sort_unstable();
        let mut single = Vec::with_capacity(choices.len());
        for run in choices.chunk_by(|a, b| a == b) {
            match run {
                [choice] => single.push(*choice),
                _ => self.any_of([], [run[0]]),
            }
        }
        single
    }
}

fn unpaired(choices: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
    let runs = choices.into_iter().sorted().dedup_with_count();
    runs.filter(|(times, _)| times % 2 == 1).map(|(_, choice)| choice).collect()
}

impl Constraint {
    /// The choices that it mentions, perhaps with repeats.
    pub fn choices(&self) -> Vec<Choice> {
        match self {
            Constraint::Clause(lits) => lits.iter().map(|lit| lit.vidx32()).collect(),
            Constraint::AtMostOne(choices) | Constraint::ExactlyOne(choices) => choices.clone(),
            Constraint::Odd(choices) | Constraint::Even(choices) => choices.clone(),
            Constraint::Sum(sum) => sum.terms.iter().map(|&(choice, _)| choice).collect(),
            Constraint::Connected(region) => region.members.clone(),
            Constraint::Spanning(graph) => graph.bonds.iter().map(|bond| bond.on.vidx32()).collect(),
            Constraint::Cycle(cycle) => cycle.edges.iter().map(|edge| edge.choice).collect(),
        }
    }

    /// The numbers of vertices and of edges, for a constraint on a graph.
    pub fn graph_size(&self) -> Option<(usize, usize)> {
        match self {
            Constraint::Connected(region) => Some((region.members.len(), region.pairs.len())),
            Constraint::Spanning(graph) => Some((graph.vertices, graph.bonds.len())),
            Constraint::Cycle(cycle) => Some((cycle.required.len(), cycle.edges.len())),
            _ => None,
        }
    }

    /// The choices of an at-most-one or an exactly-one.
    pub fn exclusive(&self) -> Option<&[Choice]> {
        match self {
            Constraint::AtMostOne(choices) | Constraint::ExactlyOne(choices) => Some(choices),
            _ => None,
        }
    }
}
