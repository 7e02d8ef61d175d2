//! Regular placements on the n x n torus: the sets {start + k * step} of n cells.
//!
//! Such a set is a coset of a cyclic subgroup of order n, and its pieces attack each other exactly when
//! the subgroup holds an attack. So they are read off from the steps, and each is one choice.

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::placement::{Placed, Placement};
use crate::board::{Cell, Frame, Motion, Offset};
use crate::problem::{Choice, Problem};
use crate::puzzle::rules::{Label, Meaning, Statement};
use crate::puzzle::solution::Solution;

struct Lattices {
    blank: Solution,
    /// One generator of each subgroup, and for each vector of order n the subgroup that it generates.
    steps: Vec<Offset>,
    subgroup_of: Vec<usize>,
    /// For each choice its subgroup and a start, and for each subgroup and coset its choice.
    lattices: Vec<(usize, Cell)>,
    choice_of: Vec<Choice>,
}

fn multiples(frame: &Frame, start: Cell, step: Offset) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(start), move |&cell| frame.step(cell, step)).take(frame.rows as usize)
}

fn pieces(frame: &Frame, start: Cell, step: Offset) -> Vec<Placed> {
    multiples(frame, start, step).sorted_unstable().map(|cell| (cell, 0)).collect()
}

/// Numbers the cosets of the subgroup of `step`: this determinant is constant on each.
fn coset(frame: &Frame, (a, b): Offset, cell: Cell) -> usize {
    let (x, y) = frame.position(cell);
    (b * x - a * y).rem_euclid(frame.rows) as usize
}

/// A vector whose multiples fall in cosets 0, 1, 2, ...
fn crossing((a, b): Offset, n: i32) -> Offset {
    let bezout = b.extended_gcd(&a);
    let scale = bezout.gcd.extended_gcd(&n).x;
    ((bezout.x * scale) % n, (-bezout.y * scale) % n)
}

pub fn state(placement: &Placement) -> Statement {
    let (frame, n) = (placement.board.frame, placement.board.frame.rows);
    let mut is_attack = vec![false; frame.area()];
    for (x, y) in placement.pieces[0].attacks(&frame) {
        is_attack[(y * n + x) as usize] = true;
    }
    let holes = placement.board.holes().collect_vec();
    let (mut steps, mut subgroup_of) = (Vec::new(), vec![usize::MAX; frame.area()]);
    let (mut lattices, mut choice_of) = (Vec::new(), Vec::new());

    // Steps of one row up come first, since people write a solution row by row.
    for (up, right) in iproduct!((1..n).chain([0]), 0..n).filter(|&(up, right)| up.gcd(&right).gcd(&n) == 1) {
        let step = frame.wrap((right, -up));
        if subgroup_of[(step.1 * n + step.0) as usize] != usize::MAX {
            continue;
        }
        for vector in multiples(&frame, 0, step) {
            subgroup_of[vector as usize] = steps.len();
        }
        let is_peaceful = placement.switches.may_attack
            || multiples(&frame, 0, step).all(|vector| !is_attack[vector as usize]);
        let mut has_hole = vec![false; n as usize];
        for &hole in &holes {
            has_hole[coset(&frame, step, hole)] = true;
        }
        for (index, start) in multiples(&frame, 0, crossing(step, n)).enumerate() {
            let is_shielded = || placement.check_peace(&pieces(&frame, start, step)).is_ok();
            let is_valid = !has_hole[index]
                && (is_peaceful || (placement.switches.holes_block && !holes.is_empty() && is_shielded()));
            if is_valid {
                choice_of.push(lattices.len() as Choice);
                lattices.push((steps.len(), start));
            } else {
                choice_of.push(Choice::MAX);
            }
        }
        steps.push(step);
    }

    let mut problem = Problem::new();
    for _ in &lattices {
        problem.choice([]);
    }
    problem.exactly_one(problem.choices());
    let fixed = placement.fixed_cells();
    for (choice, &(subgroup, start)) in (0..).zip(&lattices) {
        let step = steps[subgroup];
        let misses_a_cell = fixed.iter().any(|&cell| coset(&frame, step, cell) != coset(&frame, step, start));
        let has_more_rules = placement.switches.dominate || !placement.quotas.is_empty();
        if misses_a_cell || (has_more_rules && placement.check_pieces(&pieces(&frame, start, step)).is_err())
        {
            problem.any_of([], [choice]);
        }
    }
    let blank = placement.empty_board();
    Statement::new(problem, Lattices { blank, steps, subgroup_of, lattices, choice_of })
}

impl Meaning for Lattices {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let (frame, (subgroup, start)) = (self.blank.board.frame, self.lattices[choice as usize]);
        let (x, y) = frame.wrap(motion.turn(self.steps[subgroup]));
        let subgroup = self.subgroup_of[(y * frame.cols + x) as usize];
        self.choice_of
            [subgroup * frame.rows as usize + coset(&frame, self.steps[subgroup], frame.image(motion, start))]
    }

    fn read(&self, values: &[bool]) -> Solution {
        let (mut solution, frame) = (self.blank.clone(), self.blank.board.frame);
        for (&(subgroup, start), _) in self.lattices.iter().zip(values).filter(|&(_, &value)| value) {
            let step = self.steps[subgroup];
            for cell in multiples(&frame, start, step) {
                solution.labels[cell as usize] = 1;
            }
            let first = multiples(&frame, start, step).min_by_key(|&cell| frame.rank(cell));
            solution.lattice = first.map(|first| (first, step));
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        let is_there = |&(subgroup, start): &(usize, Cell)| {
            multiples(&self.blank.board.frame, start, self.steps[subgroup])
                .all(|cell| figure.label(cell) != 0)
        };
        self.lattices.iter().map(is_there).map(Some).collect()
    }

    fn label(&self, choice: Choice) -> Label {
        let (frame, (subgroup, start)) = (self.blank.board.frame, self.lattices[choice as usize]);
        let step = self.steps[subgroup];
        let cells = multiples(&frame, start, step).sorted_by_key(|&cell| frame.rank(cell)).collect_vec();
        let (first, (right, up)) = (frame.name(cells[0]), frame.wrap((step.0, -step.1)));
        Label::new(
            "lattice",
            cells,
            format!("the pieces start at {first} and step {right} right and {up} up"),
        )
    }
}

/// The plain definition, for checking: some piece is one step from the first, and that step visits all.
pub fn is_lattice(frame: &Frame, cells: &[Cell]) -> bool {
    cells.iter().any(|&next| {
        let ((x0, y0), (x1, y1)) = (frame.position(cells[0]), frame.position(next));
        multiples(frame, cells[0], (x1 - x0, y1 - y0)).sorted_unstable().eq(cells.iter().copied())
    })
}
