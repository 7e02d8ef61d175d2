//! A colouring as constraints.

use itertools::{Itertools, iproduct};

use super::painting::Painting;
use crate::board::{Cell, Motion};
use crate::problem::{Choice, Label, Problem};
use crate::puzzle::rules::{Meaning, Request, Statement};
use crate::puzzle::solution::Solution;

/// The choices of one cell, colour by colour, follow those of the cell before.
struct Cells {
    blank: Solution,
    colours: u32,
    cells: Vec<Cell>,
    index_of: Vec<u32>,
}

/// With `counts`, a clique that has as many cells as there are colours has each, and a larger one is refuted.
pub fn state(rules: &Painting, request: Request, counts: bool) -> Statement {
    let board = &rules.board;
    let colours = rules.colours;
    let choices = Cells {
        blank: rules.bare_board(),
        colours,
        cells: board.cells().collect(),
        index_of: board.indices(),
    };
    let mut problem = Problem::new();
    problem.is_literal = request.is_literal;
    for cell in board.cells() {
        problem.choice_among(colours as usize, [board.frame.centred(cell)]);
    }
    for clique in rules.attacks().cliques().iter() {
        for colour in 1..=colours {
            let rivals = clique.iter().map(|&cell| choices.of(cell, colour));
            if counts && clique.len() == colours as usize {
                problem.exactly_one(rivals);
            } else {
                problem.at_most_one(rivals);
            }
        }
        if counts && clique.len() > colours as usize && !request.is_literal {
            problem.any_of([], []);
        }
    }
    for &(cell, colour) in &rules.part {
        problem.any_of((1..=colours).contains(&colour).then(|| choices.of(cell, colour)), []);
    }
    Statement::new(problem, choices)
}

impl Cells {
    fn of(&self, cell: Cell, colour: u32) -> Choice {
        self.index_of[cell as usize] * self.colours + colour - 1
    }

    fn coloured(&self, choice: Choice) -> (Cell, u32) {
        (self.cells[(choice / self.colours) as usize], choice % self.colours + 1)
    }
}

impl Meaning for Cells {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let (cell, colour) = self.coloured(choice);
        self.of(self.blank.board.frame.image(motion, cell), colour)
    }

    fn read(&self, values: &[bool]) -> Solution {
        let mut solution = self.blank.clone();
        for choice in values.iter().positions(|&value| value) {
            let (cell, colour) = self.coloured(choice as Choice);
            solution.labels[cell as usize] = colour;
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        iproduct!(&self.cells, 1..=self.colours)
            .map(|(&cell, colour)| Some(figure.label(cell) == colour))
            .collect()
    }

    /// Every cell has some colour, so only one of them can tell anything.
    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        let (cell, colour) = self.coloured(choice);
        if colour == 1 { vec![vec![cell]] } else { Vec::new() }
    }

    fn label(&self, choice: Choice) -> Label {
        let (cell, colour) = self.coloured(choice);
        Label::new("colour", [cell], format!("{} has the colour {colour}", self.blank.board.frame.name(cell)))
    }
}
