//! Two armies of one size, neither of which attacks the other.
//!
//! They are two kinds of piece, white and black. The armies have no labels, so the first piece is white. A motion may then
//! swap them, and so does not act on those choices. Where it must, they are derived ones, and what defines a solution is
//! which cells are occupied and which pairs of them are rivals.

use itertools::{Itertools, iproduct};

use super::cells::Cells;
use super::placement::Placement;
use crate::board::{Cell, Motion};
use crate::problem::{Case, Choice, Label, Problem, made};
use crate::puzzle::rules::Meaning;
use crate::puzzle::solution::Solution;

const WHITE: usize = 0;
const BLACK: usize = 1;

/// What a choice says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Occupied(Cell),
    Rivals([Cell; 2]),
    /// One of `armies`.
    Piece,
    Empty(Cell),
    /// A white piece has come by this cell.
    Tie(Cell),
}

pub struct Sides {
    pub armies: Cells,
    /// For each choice. They are in order.
    roles: Vec<Role>,
}

impl Sides {
    pub fn new(rules: &Placement, is_faithful: bool, problem: &mut Problem) -> Sides {
        let board = &rules.board;
        let mut roles = Vec::new();
        if is_faithful {
            for cell in board.cells() {
                problem.choice([board.frame.centred(cell)]);
                roles.push(Role::Occupied(cell));
            }
            for cell in board.cells() {
                let targets = rules.attacks(WHITE).targets(cell);
                for other in
                    board.cells().filter(|other| cell < *other && targets.binary_search(other).is_err())
                {
                    problem.choice([cell, other].map(|own| board.frame.centred(own)));
                    roles.push(Role::Rivals([cell, other]));
                }
            }
            problem.end_defining();
        }
        let armies = Cells::new(rules, problem);
        roles.resize(problem.len(), Role::Piece);
        Sides { armies, roles }
    }

    /// No white piece attacks a black one.
    pub fn keep_peace(&self, rules: &Placement, problem: &mut Problem) {
        for cell in rules.board.cells() {
            for target in rules.attacks(WHITE).targets(cell) {
                problem.at_most_one([self.armies.of(cell, WHITE), self.armies.of(target, BLACK)]);
            }
        }
    }

    /// The same in far fewer constraints: each line lacks one of the armies.
    pub fn share_out_lines(&self, rules: &Placement, problem: &mut Problem) {
        for line in rules.attacks(WHITE).cliques().iter().filter(|line| line.len() > 1) {
            let lacks = |side| Case::of(line.iter().map(|&cell| !made(self.armies.of(cell, side))));
            problem.any_case([WHITE, BLACK].into_iter().filter_map(lacks));
        }
    }

    /// Requires the size of the armies, and the partial solution in either colouring.
    pub fn require_pieces(&mut self, rules: &Placement, is_graded: bool, problem: &mut Problem) {
        let [whites, blacks] = [WHITE, BLACK].map(|side| self.armies.of_kind(side));
        if let Some(number) = rules.number.fixed() {
            let number = u32::try_from(number).unwrap_or(u32::MAX);
            problem.exactly(number, whites.clone());
            problem.exactly(number, blacks);
        } else {
            // A white piece pays for its own cell and for a black one.
            let mut terms = whites.clone().map(|white| (white, 2)).collect_vec();
            for cell in rules.board.cells() {
                let empty = self.derived(Role::Empty(cell), cell, problem);
                problem.exactly_one(self.armies.on(cell).chain([empty]));
                terms.push((empty, 1));
            }
            problem.weigh(terms, whites.len() as u32, whites.len() as u32);
        }
        if is_graded {
            whites.for_each(|white| problem.grade(white, 1));
        }
        for (&(first, own), &(second, other)) in rules.placed.iter().circular_tuple_windows() {
            problem.any_of(self.armies.on(first), []);
            for side in [WHITE, BLACK] {
                problem.any_of([self.armies.of(second, side ^ own ^ other)], [self.armies.of(first, side)]);
            }
        }
    }

    /// No black piece comes before the first white one.
    pub fn break_tie(&mut self, rules: &Placement, problem: &mut Problem) {
        let mut earlier = None;
        for cell in rules.board.cells() {
            let causes = earlier.into_iter().chain([self.armies.of(cell, WHITE)]);
            let has_come = self.derived(Role::Tie(cell), cell, problem);
            problem.any_of(earlier, [self.armies.of(cell, BLACK)]);
            problem.any_of(causes.clone(), [has_come]);
            causes.for_each(|cause| problem.any_of([has_come], [cause]));
            earlier = Some(has_come);
        }
    }

    /// Says what the defining choices of a faithful statement are.
    pub fn define_rivals(&self, problem: &mut Problem) {
        let of = |cell, side| self.armies.of(cell, side);
        for (choice, &role) in (0..).zip(&self.roles) {
            if let Role::Occupied(cell) = role {
                problem.any_of(self.armies.on(cell), [choice]);
                self.armies.on(cell).for_each(|piece| problem.any_of([choice], [piece]));
            } else if let Role::Rivals([a, b]) = role {
                problem.any_of(self.armies.on(a), [choice]);
                for side in [WHITE, BLACK] {
                    problem.any_of([choice], [of(a, side), of(b, 1 - side)]);
                    problem.any_of([of(b, 1 - side)], [choice, of(a, side)]);
                    problem.any_of([of(a, 1 - side)], [choice, of(b, side)]);
                }
            }
        }
        if self.is_faithful() {
            problem.mark_outputs(problem.defining());
        }
    }

    fn derived(&mut self, role: Role, cell: Cell, problem: &mut Problem) -> Choice {
        self.roles.push(role);
        problem.derived([self.armies.blank.board.frame.centred(cell)])
    }

    fn is_faithful(&self) -> bool {
        matches!(self.roles.first(), Some(Role::Occupied(_)))
    }

    fn choice(&self, role: Role) -> Option<Choice> {
        self.roles.binary_search(&role).ok().map(|choice| choice as Choice)
    }
}

impl Meaning for Sides {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let image = |cell| self.armies.blank.board.frame.image(motion, cell);
        let role = match self.roles[choice as usize] {
            Role::Piece => return self.armies.image(motion, choice),
            Role::Occupied(cell) => Role::Occupied(image(cell)),
            Role::Rivals([a, b]) => Role::Rivals([image(a).min(image(b)), image(a).max(image(b))]),
            Role::Empty(cell) => Role::Empty(image(cell)),
            Role::Tie(cell) => Role::Tie(cell),
        };
        self.choice(role).expect("a symmetry keeps the cells and the attacks")
    }

    fn read(&self, values: &[bool]) -> Solution {
        if !self.is_faithful() {
            return self.armies.read(&values[..self.armies.all().len()]);
        }
        let mut solution = self.armies.blank.clone();
        let holds = |role| self.choice(role).is_some_and(|choice| values[choice as usize]);
        let occupied = solution.board.cells().filter(|&cell| holds(Role::Occupied(cell))).collect_vec();
        for &cell in &occupied {
            solution.labels[cell as usize] = 1 + u32::from(holds(Role::Rivals([occupied[0], cell])));
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        let white = figure.occupied().first().map(|&cell| figure.label(cell));
        let side = |cell| (figure.label(cell) != 0).then(|| usize::from(Some(figure.label(cell)) != white));
        if !self.is_faithful() {
            return iproduct!([WHITE, BLACK], figure.board.cells())
                .map(|(own, cell)| Some(side(cell) == Some(own)))
                .collect();
        }
        let value = |role: &Role| match *role {
            Role::Occupied(cell) => Some(side(cell).is_some()),
            Role::Rivals([a, b]) => Some(side(a).zip(side(b)).is_some_and(|(a, b)| a != b)),
            _ => None,
        };
        self.roles.iter().map_while(value).map(Some).collect()
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        match self.roles[choice as usize] {
            Role::Occupied(cell) => vec![vec![cell]],
            Role::Piece => self.armies.spots(choice),
            _ => Vec::new(),
        }
    }

    fn label(&self, choice: Choice) -> Label {
        let name = |cell| self.armies.blank.board.frame.name(cell);
        match self.roles[choice as usize] {
            Role::Occupied(cell) => Label::new("piece", [cell], format!("a piece stands on {}", name(cell))),
            Role::Rivals([a, b]) => {
                Label::new("rivals", [a, b], format!("{} and {} have rivals", name(a), name(b)))
            }
            Role::Piece => {
                let (cell, side) = self.armies.placed(choice);
                let kind = ["white", "black"][side];
                Label::new(kind, [cell], format!("a {kind} piece stands on {}", name(cell)))
            }
            Role::Empty(cell) => Label::new("empty", [cell], format!("{} is empty", name(cell))),
            Role::Tie(cell) => Label::new("tie", [cell], format!("a white piece has come by {}", name(cell))),
        }
    }
}
