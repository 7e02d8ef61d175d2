//! Two armies of one size, neither of which attacks the other.
//!
//! Each cell is a choice among white, black and empty. The armies have no labels, so the first piece is white. A motion
//! may then swap them, and so does not act on those choices. Where it must, they are derived ones, and what defines a
//! solution is which pairs of pieces are rivals.

use itertools::{Itertools, iproduct};

use super::cells::Cells;
use super::placement::Placement;
use crate::board::{Cell, Motion};
use crate::problem::{Choice, Label, Lit, Problem, made};
use crate::puzzle::rules::Meaning;
use crate::puzzle::solution::Solution;

const VALUES: [(&str, &str); 3] =
    [("white", "has a white piece"), ("black", "has a black piece"), ("empty", "is empty")];
const WHITE: usize = 0;
const BLACK: usize = 1;
const EMPTY: usize = 2;

/// The choices are those of `pieces`, any pairs of rivals, the values of each cell, and last whether a white piece has
/// come by each cell.
pub struct Sides {
    pub pieces: Cells,
    /// In order. `None` unless the statement is faithful.
    rivals: Option<Vec<[Cell; 2]>>,
}

impl Sides {
    /// Adds the choices, and the rule that the armies leave each other in peace.
    pub fn new(rules: &Placement, pieces: Cells, is_faithful: bool, problem: &mut Problem) -> Sides {
        let (board, attacks) = (&rules.board, rules.attacks(0));
        let rivals_of = |cell: Cell| {
            let targets = attacks.targets(cell);
            let is_safe = move |other: &Cell| cell < *other && targets.binary_search(other).is_err();
            board.cells().filter(is_safe).map(move |other| [cell, other])
        };
        let sides =
            Sides { pieces, rivals: is_faithful.then(|| board.cells().flat_map(rivals_of).collect()) };
        for pair in sides.rivals() {
            problem.choice(pair.map(|cell| board.frame.centred(cell)));
        }
        for (cell, _) in iproduct!(board.cells(), VALUES) {
            let place = [board.frame.centred(cell)];
            if is_faithful {
                problem.derived(place)
            } else {
                problem.choice(place)
            };
        }
        for cell in board.cells() {
            problem.exactly_one([WHITE, BLACK, EMPTY].map(|value| sides.of(cell, value)));
            problem.exactly_one([sides.pieces.of(cell, 0), sides.of(cell, EMPTY)]);
            for target in attacks.targets(cell) {
                problem.at_most_one([sides.of(cell, WHITE), sides.of(target, BLACK)]);
            }
        }
        sides
    }

    /// Each piece that a cell may get, as the choices that it changes.
    pub fn pieces_on(&self, cell: Cell) -> [Vec<Lit>; 2] {
        [WHITE, BLACK].map(|side| {
            vec![made(self.of(cell, side)), made(self.pieces.of(cell, 0)), !made(self.of(cell, EMPTY))]
        })
    }

    /// Requires the size of the armies and the partial solution, and says what the rivals are.
    pub fn finish(&self, rules: &Placement, is_graded: bool, problem: &mut Problem) {
        let all = |value: usize| rules.board.cells().map(move |cell| self.of(cell, value));
        if let Some(number) = rules.number.fixed() {
            let number = u32::try_from(number).unwrap_or(u32::MAX);
            problem.exactly(number, all(WHITE));
            problem.exactly(number, all(BLACK));
        } else {
            // A white piece pays for its own cell and for a black one.
            let cells = rules.board.size() as u32;
            problem.weigh(
                all(WHITE).map(|white| (white, 2)).chain(all(EMPTY).map(|empty| (empty, 1))),
                cells,
                cells,
            );
        }
        if is_graded {
            all(WHITE).for_each(|white| problem.grade(white, 1));
        }
        for (&(first, own), &(second, other)) in rules.placed.iter().circular_tuple_windows() {
            problem.any_of([self.pieces.of(first, 0)], []);
            for side in [WHITE, BLACK] {
                problem.any_of([self.of(second, side ^ own ^ other)], [self.of(first, side)]);
            }
        }
        for (rivals, &[a, b]) in (self.pieces.len()..).zip(self.rivals()) {
            for side in [WHITE, BLACK] {
                problem.any_of([rivals], [self.of(a, side), self.of(b, 1 - side)]);
                problem.any_of([], [rivals, self.of(a, side), self.of(b, side)]);
            }
            problem.at_most_one([rivals, self.of(a, EMPTY)]);
            problem.at_most_one([rivals, self.of(b, EMPTY)]);
        }
    }

    /// No black piece comes before the first white one.
    pub fn break_tie(&self, rules: &Placement, problem: &mut Problem) {
        let mut earlier = None;
        for cell in rules.board.cells() {
            let white = self.of(cell, WHITE);
            let has_come = problem.derived([rules.board.frame.centred(cell)]);
            problem.any_of(earlier, [self.of(cell, BLACK)]);
            problem.any_of(earlier.into_iter().chain([white]), [has_come]);
            for cause in earlier.into_iter().chain([white]) {
                problem.any_of([has_come], [cause]);
            }
            earlier = Some(has_come);
        }
    }

    fn rivals(&self) -> &[[Cell; 2]] {
        self.rivals.as_deref().unwrap_or_default()
    }

    fn first_value(&self) -> Choice {
        self.pieces.len() + self.rivals().len() as Choice
    }

    fn of(&self, cell: Cell, value: usize) -> Choice {
        self.first_value() + 3 * self.pieces.of(cell, 0) + value as Choice
    }

    fn rivalry(&self, [a, b]: [Cell; 2]) -> Option<Choice> {
        Some(self.pieces.len() + self.rivals().binary_search(&[a.min(b), a.max(b)]).ok()? as Choice)
    }

    fn role(&self, choice: Choice) -> Role {
        let cells = self.pieces.len();
        match choice.checked_sub(self.first_value()) {
            _ if choice < cells => Role::Piece,
            None => Role::Rivals(self.rivals()[(choice - cells) as usize]),
            Some(index) if index < 3 * cells => {
                Role::Value(self.pieces.placed(index / 3).0, index as usize % 3)
            }
            Some(index) => Role::Tie(self.pieces.placed(index - 3 * cells).0),
        }
    }
}

enum Role {
    Piece,
    Rivals([Cell; 2]),
    Value(Cell, usize),
    Tie(Cell),
}

impl Meaning for Sides {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let image = |cell| self.pieces.blank.board.frame.image(motion, cell);
        match self.role(choice) {
            Role::Piece => self.pieces.image(motion, choice),
            Role::Rivals(pair) => self.rivalry(pair.map(image)).expect("a symmetry keeps the attacks"),
            Role::Value(cell, value) => self.of(image(cell), value),
            Role::Tie(_) => choice,
        }
    }

    fn read(&self, values: &[bool]) -> Solution {
        let mut solution = self.pieces.read(&values[..self.pieces.len() as usize]);
        let occupied = solution.occupied();
        for &cell in &occupied {
            let is_black = if self.rivals.is_some() {
                self.rivalry([occupied[0], cell])
            } else {
                Some(self.of(cell, BLACK))
            };
            solution.labels[cell as usize] +=
                u32::from(is_black.is_some_and(|choice| values[choice as usize]));
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        let white = figure.occupied().first().map(|&cell| figure.label(cell));
        let value = |cell: Cell| match figure.label(cell) {
            0 => EMPTY,
            label if Some(label) == white => WHITE,
            _ => BLACK,
        };
        let mut values = figure.board.cells().map(|cell| value(cell) != EMPTY).collect_vec();
        match &self.rivals {
            Some(rivals) => values.extend(rivals.iter().map(|&[a, b]| value(a) + value(b) == WHITE + BLACK)),
            None => {
                values.extend(iproduct!(figure.board.cells(), 0..3).map(|(cell, own)| value(cell) == own))
            }
        }
        values.into_iter().map(Some).collect()
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        if choice < self.pieces.len() { self.pieces.spots(choice) } else { Vec::new() }
    }

    fn label(&self, choice: Choice) -> Label {
        let name = |cell| self.pieces.blank.board.frame.name(cell);
        match self.role(choice) {
            Role::Piece => self.pieces.label(choice),
            Role::Rivals([a, b]) => {
                Label::new("rivals", [a, b], format!("{} and {} have rival pieces", name(a), name(b)))
            }
            Role::Value(cell, value) => {
                Label::new(VALUES[value].0, [cell], format!("{} {}", name(cell), VALUES[value].1))
            }
            Role::Tie(cell) => Label::new("tie", [cell], format!("a white piece has come by {}", name(cell))),
        }
    }
}
