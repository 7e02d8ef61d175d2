//! Placements: sets of cells holding identical pieces, no two attacking.
//!
//! There is a choice for each cell, and an at-most-one for each set of cells that all attack each other.

mod affine;
pub mod compose;
mod number;
mod regular;

use itertools::Itertools;

pub use number::Number;

use super::piece::{Piece, Ride};
use super::{Fault, Figure, Label, Meaning, Request, Rules, Solution, Statement};
use crate::board::{Board, Cell, Motion};
use crate::classes::Classes;
use crate::error::Result;
use crate::lists::Lists;
use crate::problem::{Choice, Problem};
use crate::{limits, text};

#[derive(Clone)]
pub struct Placement {
    pub board: Board,
    pub piece: Piece,
    pub number: Number,
    pub given: Vec<Cell>,
    pub holes_block: bool,
    pub regular: bool,
}

impl Placement {
    fn is_blocked(&self) -> bool {
        self.holes_block && self.board.holes().next().is_some()
    }

    fn passes(&self, cell: Cell) -> bool {
        !self.holes_block || self.board.has(cell)
    }

    /// The cells that a piece passes on its way from `start`, holes included.
    fn ray(&self, start: Cell, Ride { step, range }: Ride) -> impl Iterator<Item = Cell> {
        let next = move |&cell: &Cell| {
            self.board.frame.step(cell, step).filter(|&next| next != start && self.passes(next))
        };
        std::iter::successors(next(&start), next).take(range as usize)
    }

    /// Whether the ride's range is no limit on this board.
    fn is_line(&self, ride: &Ride) -> bool {
        let frame = self.board.frame;
        let longest = if frame.wraps_down() {
            num_integer::lcm(frame.rows, frame.cols)
        } else {
            frame.rows.max(frame.cols)
        };
        ride.range >= longest as u32
    }

    /// Whole lines, or their segments between holes.
    fn lines(&self, ride: Ride) -> Lists<Cell> {
        let mut lines = Classes::new(self.board.frame.area());
        for cell in (0..self.board.frame.area() as Cell).filter(|&cell| self.passes(cell)) {
            self.ray(cell, ride).next().map(|next| lines.join(cell, next));
        }
        let (line_of, count) = lines.numbered();
        Lists::grouped(count, self.board.cells().map(|cell| (line_of[cell as usize], cell)))
    }

    /// The cells within range of `start`. A pair is grown while it can be, so kings get 2x2 blocks.
    fn window(&self, start: Cell, ride: Ride, leaps: &[crate::board::Offset]) -> Vec<Cell> {
        let mut window =
            self.ray(start, ride).filter(|&cell| self.board.has(cell)).chain([start]).collect_vec();
        let near = |cell| leaps.iter().filter_map(move |&leap| self.board.step(cell, leap));
        if window.len() == 2 {
            for cell in near(start).sorted_unstable().rev() {
                if !window.contains(&cell) && window.iter().all(|member| near(cell).contains(member)) {
                    window.push(cell);
                }
            }
        }
        window.sort_unstable();
        window
    }

    fn attacking_pair(&self, cells: &[Cell]) -> Option<[Cell; 2]> {
        cells.iter().find_map(|&cell| {
            let mut reached = self.piece.rides.iter().flat_map(|&ride| self.ray(cell, ride));
            reached.find(|other| cells.binary_search(other).is_ok()).map(|other| [cell, other])
        })
    }

    fn attack(&self, pair: [Cell; 2]) -> String {
        format!("{} and {} attack each other", self.board.frame.name(pair[0]), self.board.frame.name(pair[1]))
    }
}

impl Rules for Placement {
    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        let pieces = match self.number {
            Number::Exactly(number) => self.piece.counted(number),
            Number::Max => format!("the most {}", self.piece.plural()),
            Number::Any => format!("any number of {}", self.piece.plural()),
        };
        let mut text = format!(
            "{}placements of {pieces} on {}",
            if self.regular { "regular " } else { "" },
            self.board.describe()
        );
        if !self.given.is_empty() {
            text += &format!(", given {}", self.board.frame.names(&self.given));
        }
        if self.is_blocked() { text + ", where holes block" } else { text }
    }

    fn lacks(&self, motion: &Motion) -> Option<String> {
        self.piece.lacks(&self.board.frame, motion, self.is_blocked())
    }

    fn marked(&self) -> &[Cell] {
        &self.given
    }

    fn state(&self, request: Request) -> Result<Statement> {
        if self.regular {
            return Ok(regular::state(self));
        }
        let (lines, windows): (Vec<Ride>, Vec<Ride>) =
            self.piece.rides.iter().partition(|ride| self.is_line(ride));
        let per_cell = lines.len() as u64 + windows.iter().map(|ride| u64::from(ride.range) + 1).sum::<u64>();
        limits::ENTRIES.check(per_cell * self.board.size() as u64)?;

        let mut problem = Problem::new();
        let cells = self.board.cells().collect_vec();
        let mut choice_of = vec![Choice::MAX; self.board.frame.area()];
        cells
            .iter()
            .for_each(|&cell| choice_of[cell as usize] = problem.choice([self.board.frame.centred(cell)]));
        let choices = |cells: &[Cell]| cells.iter().map(|&cell| choice_of[cell as usize]).collect_vec();
        for ride in lines {
            self.lines(ride).iter().for_each(|line| problem.at_most_one(choices(line)));
        }
        let leaps = self.piece.leaps();
        let windows = windows.iter().flat_map(|&ride| cells.iter().map(move |&start| (start, ride)));
        let windows = windows.map(|(start, ride)| self.window(start, ride, &leaps)).unique();
        // The largest come first, so that the bound on the number of pieces is tight.
        for window in windows.sorted_by_key(|window| std::cmp::Reverse(window.len())) {
            problem.at_most_one(choices(&window));
        }
        choices(&self.given).into_iter().for_each(|choice| problem.any_of([choice], []));
        if let Number::Exactly(number) = self.number {
            problem.exactly(u32::try_from(number).unwrap_or(u32::MAX), problem.choices());
        }
        problem.tighten();
        problem.grades = if request.graded { vec![1; cells.len()] } else { Vec::new() };
        let meaning = Cells { blank: Solution::blank(&self.board, self.figure()), cells, choice_of };
        Ok(Statement { problem, meaning: Box::new(meaning), view: None })
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<String> {
        if let Some(pair) = self.attacking_pair(&self.given) {
            return Some(format!("the given cells {}", self.attack(pair)));
        }
        match self.number {
            Number::Exactly(number) if number < self.given.len() as i64 => Some(format!(
                "{} given, but the number of pieces is {number}",
                text::plural(self.given.len(), "cell")
            )),
            _ => None,
        }
    }

    fn figure(&self) -> Figure {
        Figure::Pieces { letter: self.piece.letter, symbol: self.piece.symbol }
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        let cells = solution.occupied();
        if let Some(pair) = self.attacking_pair(&cells) {
            return Err(Fault::new(pair, self.attack(pair)));
        }
        if let Some(&cell) = self.given.iter().find(|&&cell| solution.label(cell) != 1) {
            return Err(Fault::new([cell], format!("{} is given, but empty", self.board.frame.name(cell))));
        }
        match self.number {
            Number::Exactly(number) if number != cells.len() as i64 => {
                Err(Fault::new([], format!("it has {}, not {number}", text::plural(cells.len(), "piece"))))
            }
            _ if self.regular && !regular::is_lattice(&self.board.frame, &cells) => {
                Err(Fault::new(cells, "the pieces do not follow one another by a single step".into()))
            }
            _ => Ok(()),
        }
    }
}

struct Cells {
    blank: Solution,
    cells: Vec<Cell>,
    choice_of: Vec<Choice>,
}

impl Meaning for Cells {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        self.choice_of[self.blank.board.frame.image(motion, self.cells[choice as usize]) as usize]
    }

    fn read(&self, values: &[bool]) -> Solution {
        let mut solution = self.blank.clone();
        self.cells
            .iter()
            .zip(values)
            .for_each(|(&cell, &value)| solution.labels[cell as usize] = value.into());
        solution
    }

    fn label(&self, choice: Choice) -> Label {
        let cell = self.cells[choice as usize];
        Label::new("piece", [cell], format!("a piece stands on {}", self.blank.board.frame.name(cell)))
    }
}
