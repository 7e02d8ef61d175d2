//! A tiling by rectangles or squares as constraints, with a choice for each seam: that one tile lies on both its sides.
//!
//! The tiles are rectangles if none has a corner that points inwards. A rectangle is a square if its diagonals, at 45
//! degrees, run from corner to corner. Which cells lie on those follows from the seams, but motions act on it too.

use itertools::{Itertools, iproduct};

use super::blocks::{Blocks, extent};
use super::joints::Seam;
use super::stock::Family;
use crate::board::{Board, Cell, Motion, Offset};
use crate::problem::{Choice, Label, Problem};
use crate::puzzle::rules::{Meaning, Statement};
use crate::puzzle::solution::Solution;

const CORNERS: [Offset; 4] =
    [Offset::flat(1, 1), Offset::flat(1, -1), Offset::flat(-1, 1), Offset::flat(-1, -1)];

/// The two sides that meet in a corner.
fn sides_at(corner: Offset) -> [Offset; 2] {
    [Offset::flat(corner.x, 0), Offset::flat(0, corner.y)]
}

/// The choices are the seams, then for squares the falling and the rising diagonal of each cell, and last any corners.
struct Seams {
    blank: Solution,
    family: Family,
    /// In order.
    seams: Vec<Seam>,
    cells: Vec<Cell>,
}

pub fn state(rules: &Blocks, is_graded: bool) -> Statement {
    let board = &rules.board;
    let mut problem = Problem::new();
    let choices = Seams::new(rules, &mut problem);
    for (cell, [first, second]) in iproduct!(board.cells(), CORNERS.map(sides_at)) {
        let [Some(across), Some(down)] = [first, second].map(|side| choices.beside(cell, side)) else {
            continue;
        };
        for (from, side) in [(first, second), (second, first)] {
            let far_seam = board.step(cell, from).and_then(|next| choices.beside(next, side));
            problem.any_of(far_seam, [across, down]);
        }
    }
    if rules.family == Family::Squares {
        require_squares(board, &choices, &mut problem);
    }
    for cells in rules.joints.points(board) {
        problem.any_of(
            cells.into_iter().circular_tuple_windows().filter_map(|(a, b)| choices.between([a, b])),
            [],
        );
    }
    for (_, seams) in rules.joints.lines(board) {
        problem.any_of(seams.into_iter().filter_map(|seam| choices.between(seam)), []);
    }
    for cells in &rules.laid {
        require_tile(board, cells, &choices, &mut problem);
    }
    if is_graded || rules.number.fixed().is_some() {
        count_tiles(rules, is_graded, &choices, &mut problem);
    }
    Statement::new(problem, choices)
}

/// A diagonal starts in each corner, and from each of its cells either goes on or ends in a corner.
fn require_squares(board: &Board, choices: &Seams, problem: &mut Problem) {
    for (cell, corner) in iproduct!(board.cells(), CORNERS) {
        let on_it = choices.diagonal(cell, corner);
        let [across, down] = sides_at(corner).map(|side| choices.beside(cell, side));
        let onward = board.step(cell, corner).map(|next| choices.diagonal(next, corner));
        problem.any_of([on_it].into_iter().chain(across).chain(down), []);
        for (joined, then) in [(across, down), (down, across), (across, onward), (down, onward)] {
            if let Some(joined) = joined {
                problem.any_of(then, [on_it, joined]);
            }
        }
    }
}

fn require_tile(board: &Board, cells: &[Cell], choices: &Seams, problem: &mut Problem) {
    for (&cell, &side) in iproduct!(cells, board.frame.grid().sides) {
        let Some((next, seam)) = board.step(cell, side).zip(choices.beside(cell, side)) else { continue };
        if cells.binary_search(&next).is_ok() {
            problem.any_of([seam], [])
        } else {
            problem.any_of([], [seam])
        }
    }
}

/// Each has one top left corner.
fn count_tiles(rules: &Blocks, is_graded: bool, choices: &Seams, problem: &mut Problem) {
    let mut corners = Vec::new();
    for cell in rules.board.cells() {
        let corner = problem.derived([rules.board.frame.centred(cell)]);
        let seams = [-Offset::RIGHT, -Offset::DOWN]
            .into_iter()
            .filter_map(|side| choices.beside(cell, side))
            .collect_vec();
        problem.any_of(seams.iter().copied().chain([corner]), []);
        for seam in seams {
            problem.at_most_one([seam, corner]);
        }
        if is_graded {
            problem.grade(corner, 1);
        }
        corners.push(corner);
    }
    if let Some(number) = rules.number.fixed() {
        problem.exactly(u32::try_from(number).unwrap_or(u32::MAX), corners);
    }
}

enum Role {
    Seam(Seam),
    /// With its direction downwards.
    Diagonal(Cell, Offset),
    Corner(Cell),
}

impl Seams {
    fn new(rules: &Blocks, problem: &mut Problem) -> Seams {
        let board = &rules.board;
        let frame = board.frame;
        let seams = iproduct!(board.cells(), [Offset::RIGHT, Offset::DOWN])
            .filter_map(|(cell, side)| Some([cell, board.step(cell, side)?]));
        let choices = Seams {
            blank: rules.empty_board(),
            family: rules.family,
            seams: seams.collect(),
            cells: board.cells().collect(),
        };
        for seam in &choices.seams {
            problem.choice(seam.map(|cell| frame.centred(cell)));
        }
        for index in 0..choices.diagonals() {
            problem.choice([frame.centred(choices.cells[index / 2])]);
        }
        choices
    }

    fn diagonals(&self) -> usize {
        if self.family == Family::Squares { 2 * self.cells.len() } else { 0 }
    }

    fn between(&self, [a, b]: Seam) -> Option<Choice> {
        self.seams.binary_search(&[a.min(b), a.max(b)]).ok().map(|seam| seam as Choice)
    }

    /// `None` on the rim.
    fn beside(&self, cell: Cell, side: Offset) -> Option<Choice> {
        self.between([cell, self.blank.board.step(cell, side)?])
    }

    fn diagonal(&self, cell: Cell, corner: Offset) -> Choice {
        (self.seams.len()
            + 2 * self.cells.partition_point(|&other| other < cell)
            + usize::from(corner.x != corner.y)) as Choice
    }

    fn role(&self, choice: Choice) -> Role {
        match (choice as usize).checked_sub(self.seams.len()) {
            None => Role::Seam(self.seams[choice as usize]),
            Some(index) if index < self.diagonals() => {
                Role::Diagonal(self.cells[index / 2], CORNERS[2 * (index % 2)])
            }
            Some(index) => Role::Corner(self.cells[index - self.diagonals()]),
        }
    }
}

impl Meaning for Seams {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let image = |cell| self.blank.board.frame.image(motion, cell);
        match self.role(choice) {
            Role::Seam(seam) => self.between(seam.map(image)).expect("a symmetry keeps the board"),
            Role::Diagonal(cell, direction) => self.diagonal(image(cell), motion.turn(direction)),
            Role::Corner(_) => unreachable!("no symmetry is checked against the corners"),
        }
    }

    fn read(&self, values: &[bool]) -> Solution {
        let board = &self.blank.board;
        let mut solution = self.blank.clone();
        let is_joined = |a, b| self.between([a, b]).is_some_and(|seam| values[seam as usize]);
        for (index, cells) in (0..).zip(board.patches(is_joined)) {
            let (cols, rows) = extent(&board.frame, &cells);
            solution.tiles.push(format!("{rows}x{cols}"));
            for cell in cells {
                solution.labels[cell as usize] = index;
            }
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        let mut values = self.seams.iter().map(|&[a, b]| figure.label(a) == figure.label(b)).collect_vec();
        values.resize(self.seams.len() + self.diagonals(), false);
        if self.family == Family::Squares {
            for cells in figure.regions() {
                let side = cells.len().isqrt();
                for row in 0..side {
                    values[self.diagonal(cells[row * side + row], Offset::flat(1, 1)) as usize] = true;
                    values[self.diagonal(cells[row * side + side - 1 - row], Offset::flat(-1, 1)) as usize] =
                        true;
                }
            }
        }
        values.into_iter().map(Some).collect()
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        self.seams.get(choice as usize).map(Vec::from).into_iter().collect()
    }

    fn label(&self, choice: Choice) -> Label {
        let name = |cell| self.blank.board.frame.name(cell);
        match self.role(choice) {
            Role::Seam([a, b]) => {
                Label::new("join", [a, b], format!("one tile covers {} and {}", name(a), name(b)))
            }
            Role::Diagonal(cell, direction) => {
                let kind = if direction.x > 0 { "falling" } else { "rising" };
                Label::new(kind, [cell], format!("{} lies on the {kind} diagonal of its square", name(cell)))
            }
            Role::Corner(cell) => {
                Label::new("corner", [cell], format!("{} is the top left of its tile", name(cell)))
            }
        }
    }
}
