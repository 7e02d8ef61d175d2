//! A set of links as constraints.

use itertools::Itertools;

use super::linking::Linking;
use crate::base::{Lists, Result};
use crate::board::{Cell, Motion};
use crate::problem::{Choice, Label, Problem, Totals};
use crate::puzzle::rules::{Meaning, Request, Statement};
use crate::puzzle::solution::Solution;

struct Moves {
    blank: Solution,
    /// The two cells of each choice. They are in order, and so are the choices.
    ends: Vec<[Cell; 2]>,
}

pub fn state(rules: &Linking, request: Request) -> Result<Statement> {
    let board = &rules.board;
    let attacks = rules.attacks();
    let moves = board.cells().flat_map(|from| attacks.targets(from).into_iter().map(move |to| [from, to]));
    let moves = Moves { blank: rules.empty_board(), ends: moves.filter(|[from, to]| from < to).collect() };
    let mut problem = Problem::new();
    problem.is_literal = request.is_literal;
    let mut edges = Vec::new();
    for &ends in &moves.ends {
        let choice = problem.choice(ends.map(|cell| board.frame.centred(cell)));
        edges.push((choice, ends));
        if request.graded {
            problem.grade(choice, 1);
        }
    }

    if rules.connected && rules.degrees == Totals::exactly(2) && board.size() > 0 {
        // That is a tour, of which the engines know more.
        problem.cycle(edges.clone(), board.cells());
    } else {
        let ends = edges.iter().flat_map(|&(choice, ends)| ends.map(|cell| (cell, choice)));
        let edges_at = Lists::grouped(board.frame.area(), ends);
        for cell in board.cells() {
            problem.count_if([], edges_at[cell as usize].iter().copied(), &rules.degrees);
        }
        if rules.connected {
            problem.spanning(board.cells(), edges.clone(), []);
        }
    }
    if rules.acyclic {
        problem.acyclic(edges);
    }
    rules.extremity.require(problem.choices(), &mut problem)?;

    for &ends in &rules.part {
        problem.any_of(moves.choice(ends), []);
    }
    // A tree's number goes without saying, and would hide it from the engine that counts trees.
    let is_implied =
        |number: i64| rules.connected && rules.acyclic && number + 1 == board.size().max(1) as i64;
    if let Some(number) = rules.number.fixed().filter(|&number| !is_implied(number)) {
        problem.exactly(u32::try_from(number).unwrap_or(u32::MAX), problem.choices());
    }
    Ok(Statement::new(problem, moves))
}

impl Moves {
    fn choice(&self, [a, b]: [Cell; 2]) -> Option<Choice> {
        self.ends.binary_search(&[a.min(b), a.max(b)]).ok().map(|choice| choice as Choice)
    }
}

impl Meaning for Moves {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let ends = self.ends[choice as usize].map(|cell| self.blank.board.frame.image(motion, cell));
        self.choice(ends).expect("a symmetry keeps the moves")
    }

    fn read(&self, values: &[bool]) -> Solution {
        self.blank.clone().linked(values.iter().positions(|&value| value).map(|choice| self.ends[choice]))
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        self.ends.iter().map(|ends| Some(figure.links.binary_search(ends).is_ok())).collect()
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        vec![self.ends[choice as usize].to_vec()]
    }

    fn label(&self, choice: Choice) -> Label {
        let ends = self.ends[choice as usize];
        let [a, b] = ends.map(|cell| self.blank.board.frame.name(cell));
        Label::new("move", ends, format!("a move links {a} and {b}"))
    }
}
