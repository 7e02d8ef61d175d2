//! A placement as constraints, with a choice for each kind of piece on each cell.

use itertools::{Itertools, iproduct};

use super::placement::Placement;
use super::regular::Lattices;
use crate::base::{Result, limits};
use crate::board::{Cell, Motion};
use crate::problem::{Choice, Label, Problem};
use crate::puzzle::rules::{Meaning, Statement};
use crate::puzzle::solution::Solution;
use crate::puzzle::span::Span;

/// The choices of one kind follow those of the kind before, each in the order of the cells.
struct Cells {
    blank: Solution,
    kinds: usize,
    cells: Vec<Cell>,
    /// For each cell of the board, its index among those.
    index_of: Vec<Choice>,
}

/// Refuses rules whose constraints would be too many to hold.
pub fn check_size(rules: &Placement) -> Result<()> {
    let (frame, cells, kinds) = (rules.board.frame, rules.board.size(), rules.pieces.len());
    // Each attack is an entry of a clause to dominate, and two of a pair with each other kind.
    let uses = usize::from(rules.switches.dominate) + 2 * (kinds - 1);
    let mut entries = rules.quotas.len() * kinds * cells;
    for (kind, piece) in rules.pieces.iter().enumerate() {
        rules.attacks(kind).check_size()?;
        entries += if uses > 0 { uses * cells * piece.attacks(&frame).len().min(cells) } else { 0 };
    }
    if rules.switches.irregular {
        let length = rules.number.fixed().map_or(cells, |number| number.max(0) as usize);
        entries += Lattices::new(rules).len() * length;
    }
    limits::ENTRIES.check(entries)?;
    limits::WEIGHT.check(kinds * cells)
}

pub fn state(rules: &Placement, is_graded: bool) -> Statement {
    let mut problem = Problem::new();
    let choices = Cells::new(rules, is_graded, &mut problem);
    if !rules.switches.may_attack {
        forbid_attacks(rules, &choices, &mut problem);
    }
    for &cell in &rules.given {
        problem.any_of(choices.on(cell), []);
    }
    for &(cell, kind) in &rules.placed {
        problem.any_of([choices.of(cell, kind)], []);
    }
    if rules.switches.dominate {
        dominate(rules, &choices, &mut problem);
    }
    for quota in &rules.quotas {
        for region in quota.regions(&rules.board) {
            quota
                .span
                .require(region.cells.iter().flat_map(|&cell| choices.on(cell)).collect(), &mut problem);
        }
    }
    for (kind, &number) in rules.army.iter().enumerate() {
        let of_kind = choices.cells.iter().map(|&cell| choices.of(cell, kind));
        Span::exactly(number).require(of_kind.collect(), &mut problem);
    }
    if let Some(number) = rules.number.fixed().filter(|_| rules.army.is_empty()) {
        problem.exactly(u32::try_from(number).unwrap_or(u32::MAX), problem.choices());
    }
    if rules.switches.irregular {
        forbid_lattices(rules, &choices, &mut problem);
    }
    Statement::new(problem, choices)
}

/// A solution lacks a cell of each regular set, or if the number is free, it may have one more instead.
fn forbid_lattices(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    let lattices = Lattices::new(rules);
    let extras = if rules.number.fixed().is_some() { 0..0 } else { problem.choices() };
    for lattice in 0..lattices.len() as Choice {
        let own = lattices.cells(lattice).map(|cell| choices.of(cell, 0)).sorted_unstable().collect_vec();
        problem.any_of(extras.clone().filter(|extra| own.binary_search(extra).is_err()), own.iter().copied());
    }
}

/// Like pieces exclude each other along whole lines, and unlike ones in pairs.
fn forbid_attacks(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    for kind in 0..choices.kinds {
        for rivals in rules.attacks(kind).cliques().iter() {
            problem.at_most_one(rivals.iter().map(|&cell| choices.of(cell, kind)));
        }
    }
    for (kind, other) in iproduct!(0..choices.kinds, 0..choices.kinds).filter(|(kind, other)| kind != other) {
        for &cell in &choices.cells {
            for victim in rules.attacks(kind).around(cell) {
                problem.at_most_one([choices.of(cell, kind), choices.of(victim, other)]);
            }
        }
    }
}

fn dominate(rules: &Placement, choices: &Cells, problem: &mut Problem) {
    for &cell in &choices.cells {
        let mut guards = choices.on(cell).collect_vec();
        for kind in 0..choices.kinds {
            guards.extend(rules.attacks(kind).around(cell).map(|post| choices.of(post, kind)));
        }
        problem.any_of(guards, []);
    }
}

impl Cells {
    /// Adds the choices, of which a cell has at most one.
    fn new(rules: &Placement, is_graded: bool, problem: &mut Problem) -> Cells {
        let (board, kinds) = (&rules.board, rules.pieces.len());
        let (cells, mut index_of) = (board.cells().collect_vec(), vec![Choice::MAX; board.frame.area()]);
        for (index, &cell) in (0..).zip(&cells) {
            index_of[cell as usize] = index;
        }
        for (_, &cell) in iproduct!(0..kinds, &cells) {
            let piece = problem.choice([board.frame.centred(cell)]);
            if is_graded {
                problem.grade(piece, 1);
            }
        }
        let choices = Cells { blank: rules.empty_board(), kinds, cells, index_of };
        for &cell in choices.cells.iter().filter(|_| kinds > 1) {
            problem.at_most_one(choices.on(cell));
        }
        choices
    }

    fn of(&self, cell: Cell, kind: usize) -> Choice {
        (kind * self.cells.len()) as Choice + self.index_of[cell as usize]
    }

    fn on(&self, cell: Cell) -> impl Iterator<Item = Choice> {
        (0..self.kinds).map(move |kind| self.of(cell, kind))
    }

    fn placed(&self, choice: Choice) -> (Cell, usize) {
        // Symmetries ask for very many images, so one kind is spared the division.
        match self.cells.get(choice as usize) {
            Some(&cell) => (cell, 0),
            None => (self.cells[choice as usize % self.cells.len()], choice as usize / self.cells.len()),
        }
    }
}

impl Meaning for Cells {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let (cell, kind) = self.placed(choice);
        self.of(self.blank.board.frame.image(motion, cell), kind)
    }

    fn read(&self, values: &[bool]) -> Solution {
        let mut solution = self.blank.clone();
        for choice in values.iter().positions(|&value| value) {
            let (cell, kind) = self.placed(choice as Choice);
            solution.labels[cell as usize] = kind as u32 + 1;
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        iproduct!(1..=self.kinds as u32, &self.cells)
            .map(|(kind, &cell)| Some(figure.label(cell) == kind))
            .collect()
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        vec![vec![self.placed(choice).0]]
    }

    fn label(&self, choice: Choice) -> Label {
        let (cell, kind) = self.placed(choice);
        let piece = self.blank.army.get(kind).map_or("piece", |badge| &badge.name);
        Label::new("piece", [cell], format!("a {piece} stands on {}", self.blank.board.frame.name(cell)))
    }
}
