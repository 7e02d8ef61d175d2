//! Regular placements on the n x n torus: the sets {start + k * step}.
//!
//! Such a set is a coset of a cyclic subgroup, and its pieces attack each other exactly when the subgroup holds an
//! attack. So they are read off from the steps, and each is one choice.

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::placement::{Placed, Placement};
use crate::board::lattice::{self, Lattice, multiples};
use crate::board::{Cell, Frame, Motion, Offset};
use crate::problem::{Choice, Label, Problem};
use crate::puzzle::rules::{Meaning, Statement};
use crate::puzzle::solution::Solution;

/// The regular sets that avoid the holes, and whose pieces keep the peace if they must.
pub struct Lattices {
    blank: Solution,
    subgroups: Vec<Subgroup>,
    /// For each vector, the subgroup that it generates.
    subgroup_of: Vec<usize>,
    /// For each choice, its subgroup and a start.
    lattices: Vec<(usize, Cell)>,
}

struct Subgroup {
    step: Offset,
    size: i32,
    /// For each coset, its choice.
    choice_of: Vec<Choice>,
}

impl Subgroup {
    /// The step spans every so many rows and columns. Those form a smaller torus, and it has `size` cosets in each.
    fn spacing(&self, frame: &Frame) -> i32 {
        frame.rows / self.size
    }

    /// The number of a cell's coset: its smaller torus, and a determinant that is constant on each coset there.
    fn coset(&self, frame: &Frame, cell: Cell) -> usize {
        let Offset { x, y, .. } = frame.position(cell);
        let Offset { x: a, y: b, .. } = self.step;
        let m = self.spacing(frame);
        let determinant = (b / m * (x / m) - a / m * (y / m)).rem_euclid(self.size);
        ((y % m * m + x % m) * self.size + determinant) as usize
    }

    /// A cell of each coset, in the order of their numbers.
    fn starts(&self, frame: &Frame) -> impl Iterator<Item = Cell> {
        let (m, size) = (self.spacing(frame), self.size);
        let bezout = (self.step.y / m).extended_gcd(&(self.step.x / m));
        let scale = bezout.gcd.extended_gcd(&size).x;
        let crossing = Offset::flat(bezout.x * scale % size * m, -bezout.y * scale % size * m);
        iproduct!(0..m, 0..m)
            .flat_map(move |(y, x)| multiples(frame, frame.cell(Offset::flat(x, y)), crossing))
    }
}

fn pieces(frame: &Frame, start: Cell, step: Offset) -> Vec<Placed> {
    multiples(frame, start, step).sorted_unstable().map(|cell| (cell, 0)).collect()
}

impl Lattices {
    pub fn new(placement: &Placement) -> Lattices {
        let (frame, n) = (placement.board.frame, placement.board.frame.rows);
        let mut is_attack = vec![false; frame.area()];
        for offset in placement.pieces[0].attacks(&frame) {
            is_attack[frame.cell(offset) as usize] = true;
        }
        let (blank, subgroup_of) = (placement.empty_board(), vec![usize::MAX; frame.area()]);
        let mut all = Lattices { blank, subgroups: Vec::new(), subgroup_of, lattices: Vec::new() };
        let is_wanted =
            |&size: &i32| n % size == 0 && placement.number.fixed().is_none_or(|k| k == i64::from(size));
        let holes = placement.board.holes().collect_vec();
        for size in (1..=n).filter(is_wanted) {
            // Steps of one row up come first, since people write a solution row by row.
            for (up, right) in iproduct!((1..size).chain([0]), 0..size) {
                let step = frame.wrap(Offset::flat(right, -up) * (n / size));
                let is_new = all.subgroup_of[frame.cell(step) as usize] == usize::MAX;
                if is_new && up.gcd(&right).gcd(&size) == 1 {
                    let is_peaceful = multiples(&frame, 0, step).all(|vector| !is_attack[vector as usize]);
                    all.add(Subgroup { step, size, choice_of: Vec::new() }, is_peaceful, &holes, placement);
                }
            }
        }
        all
    }

    /// `is_peaceful` says that the subgroup holds no attack on the open torus.
    fn add(&mut self, mut subgroup: Subgroup, is_peaceful: bool, holes: &[Cell], placement: &Placement) {
        let (frame, step, switches) = (placement.board.frame, subgroup.step, placement.switches);
        for generator in lattice::generators(&frame, step, subgroup.size as usize) {
            self.subgroup_of[frame.cell(generator) as usize] = self.subgroups.len();
        }
        let mut has_hole = vec![false; frame.area() / subgroup.size as usize];
        for &hole in holes {
            has_hole[subgroup.coset(&frame, hole)] = true;
        }
        let may_be_shielded = switches.holes_block && !holes.is_empty();
        for (start, has_hole) in subgroup.starts(&frame).collect_vec().into_iter().zip_eq(has_hole) {
            let is_shielded =
                || may_be_shielded && placement.check_peace(&pieces(&frame, start, step)).is_ok();
            if !has_hole && (is_peaceful || !placement.is_peaceful() || is_shielded()) {
                subgroup.choice_of.push(self.lattices.len() as Choice);
                self.lattices.push((self.subgroups.len(), start));
            } else {
                subgroup.choice_of.push(Choice::MAX);
            }
        }
        self.subgroups.push(subgroup);
    }

    pub fn len(&self) -> usize {
        self.lattices.len()
    }

    pub fn cells(&self, choice: Choice) -> impl Iterator<Item = Cell> {
        let (subgroup, start) = self.lattices[choice as usize];
        multiples(&self.blank.board.frame, start, self.subgroups[subgroup].step)
    }

    fn lattice(&self, choice: Choice) -> Lattice {
        let (subgroup, start) = self.lattices[choice as usize];
        Lattice::new(&self.blank.board.frame, start, self.subgroups[subgroup].step)
    }
}

pub fn state(placement: &Placement, is_graded: bool) -> Statement {
    let (frame, lattices, mut problem) = (placement.board.frame, Lattices::new(placement), Problem::new());
    for &(subgroup, _) in &lattices.lattices {
        let choice = problem.choice([]);
        if is_graded {
            problem.grade(choice, lattices.subgroups[subgroup].size as u32);
        }
    }
    problem.exactly_one(problem.choices());
    let fixed = placement.fixed_cells();
    let has_more_rules = !placement.is_plain();
    for (choice, &(subgroup, start)) in (0..).zip(&lattices.lattices) {
        let subgroup = &lattices.subgroups[subgroup];
        let misses_a_cell =
            fixed.iter().any(|&cell| subgroup.coset(&frame, cell) != subgroup.coset(&frame, start));
        let breaks_a_rule = || placement.check_pieces(&pieces(&frame, start, subgroup.step)).is_err();
        if misses_a_cell || (has_more_rules && breaks_a_rule()) {
            problem.any_of([], [choice]);
        }
    }
    Statement::new(problem, lattices)
}

impl Meaning for Lattices {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let (frame, (subgroup, start)) = (self.blank.board.frame, self.lattices[choice as usize]);
        let step = frame.wrap(motion.turn(self.subgroups[subgroup].step));
        let subgroup = &self.subgroups[self.subgroup_of[frame.cell(step) as usize]];
        subgroup.choice_of[subgroup.coset(&frame, frame.image(motion, start))]
    }

    fn read(&self, values: &[bool]) -> Solution {
        let mut solution = self.blank.clone();
        for choice in values.iter().positions(|&value| value) {
            for cell in self.cells(choice as Choice) {
                solution.labels[cell as usize] = 1;
            }
            solution.lattice = Some(self.lattice(choice as Choice));
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        let is_there = |choice| self.cells(choice).all(|cell| figure.label(cell) != 0);
        let size = |choice: Choice| self.subgroups[self.lattices[choice as usize].0].size;
        // Where the number is free, a set holds smaller ones.
        let largest = (0..self.len() as Choice).filter(|&choice| is_there(choice)).map(size).max();
        (0..self.len() as Choice)
            .map(|choice| Some(Some(size(choice)) == largest && is_there(choice)))
            .collect()
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        self.cells(choice).map(|cell| vec![cell]).collect()
    }

    fn label(&self, choice: Choice) -> Label {
        let frame = self.blank.board.frame;
        let (first, (right, up)) = self.lattice(choice).spelt(&frame);
        Label::new(
            "lattice",
            self.cells(choice).sorted_by_key(|&cell| frame.rank(cell)),
            format!("the pieces start at {first} and step {right} right and {up} up"),
        )
    }
}
