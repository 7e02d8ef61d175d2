//! A tour as constraints.

use itertools::Itertools;

use super::crossings::crossings;
use super::graph::{HUB, Tour};
use super::moves::Moves;
use super::positions::Route;
use crate::base::Lists;
use crate::board::Cell;
use crate::problem::{Choice, Problem};
use crate::puzzle::gaps::Gaps;
use crate::puzzle::rules::{Request, Rules, Statement};

type Edge = (Choice, [Cell; 2]);

/// `route` is for numbers that fix more than their moves do. [`Route::state`] has what `breaks_ties` is for.
pub fn state(tour: &Tour, route: Option<&Route>, breaks_ties: bool, request: Request) -> Statement {
    // A symmetry may reverse a tour, and numbers point one way, which only arcs can show. Otherwise direction
    // is one free choice.
    let has_arcs = tour.directed && (request.faithful || !tour.numbered.clues.is_empty());
    let mut meaning = Moves::new(tour, has_arcs, tour.blank());
    let (mut problem, mut edges, cells) = (Problem::new(), Vec::new(), tour.board.size());
    problem.is_literal = request.is_literal;
    for &ends in &meaning.moves {
        let points = ends.into_iter().filter(|&cell| cell != HUB).map(|cell| tour.board.frame.centred(cell));
        let edge = problem.choice(points);
        edges.push((edge, ends));
        if request.graded && !ends.contains(&HUB) {
            problem.grade(edge, 1);
        }
    }
    if meaning.has_arcs {
        direct(tour, &edges, &mut problem);
    } else if meaning.has_direction() {
        problem.choice([]);
    }
    for &end in &tour.ends {
        problem.any_of(meaning.between([end, HUB], false), []);
    }
    for join in tour.numbered.start.map(|start| [HUB, start]).iter().chain(&tour.numbered.joins) {
        problem.any_of(meaning.between(*join, true), []);
    }
    if tour.open && cells == 1 && !meaning.has_arcs {
        // The one cell is both ends.
        edges.push(edges[0]);
    }
    let length = tour.visits().unwrap_or(cells as i64);
    let moves = edges.iter().filter(|(_, ends)| !ends.contains(&HUB)).map(|edge| edge.0).collect_vec();
    let is_too_long = length > cells as i64 && !request.is_literal;
    if length < tour.shortest() as i64 || is_too_long || tour.overlong_clue().is_some() {
        problem.any_of([], []);
    } else if tour.visits_all() {
        problem.cycle(edges, tour.board.cells().chain(tour.open.then_some(HUB)));
    } else {
        if tour.visits().is_some() {
            meaning.gaps = require_length(tour, length as usize, &edges, &moves, &mut problem);
        }
        let required = tour.ends.iter().copied().chain(tour.numbered.cells());
        problem.cycle(edges, required.chain(tour.open.then_some(HUB)));
    }
    if tour.uncrossed {
        let drawn = meaning.moves.iter().copied().take_while(|ends| !ends.contains(&HUB)).collect_vec();
        for pair in crossings(&tour.board.frame, &drawn, tour.piece.reach()) {
            problem.at_most_one(pair.map(|edge| edge as Choice));
        }
    }
    if let Some(route) = route {
        // A closed tour has no start from which its first number would be counted.
        if let Some((last, _)) = tour.numbered.last().filter(|_| !tour.open && tour.visits().is_none()) {
            problem.sum(last.., moves.into_iter().map(|choice| (choice, 1)));
        }
        let between = |ends, is_one_way| meaning.between(ends, is_one_way);
        meaning.positions = route.state(tour, &between, breaks_ties, &mut problem);
    }
    Statement::new(problem, meaning)
}

/// For each cell of the frame and then the hub, the edges that have it at one of these sides.
fn edges_at(tour: &Tour, edges: &[Edge], sides: &[usize]) -> Lists<Choice> {
    let hub = tour.board.frame.area() as Cell;
    let ends =
        edges.iter().flat_map(|&(edge, ends)| sides.iter().map(move |&side| (ends[side].min(hub), edge)));
    Lists::grouped(hub as usize + 1, ends)
}

/// One arc leaves each stop, and one enters it.
fn direct(tour: &Tour, arcs: &[Edge], problem: &mut Problem) {
    let hub = tour.open.then_some(tour.board.frame.area() as Cell);
    let visits_all = tour.visits_all();
    for side in 0..2 {
        let arcs = edges_at(tour, arcs, &[side]);
        for stop in tour.board.cells().chain(hub) {
            let arcs = arcs[stop as usize].iter().copied();
            if visits_all { problem.exactly_one(arcs) } else { problem.at_most_one(arcs) }
        }
    }
    // There and back would be a cycle too.
    for (there, back) in arcs.iter().tuples().filter(|_| !visits_all) {
        problem.at_most_one([there.0, back.0]);
    }
}

/// Counts the moves, or where they are fewer the cells that are left out.
fn require_length(
    tour: &Tour,
    length: usize,
    edges: &[Edge],
    moves: &[Choice],
    problem: &mut Problem,
) -> Option<Gaps> {
    let left_out = tour.board.size().saturating_sub(length);
    if !Gaps::are_few(left_out, &tour.board) {
        problem.exactly((length - usize::from(tour.open)) as u32, moves.iter().copied());
        return None;
    }
    let (gaps, at_cell) = (Gaps::new(&tour.board, problem), edges_at(tour, edges, &[0, 1]));
    for cell in tour.board.cells() {
        let (gap, edges) = (gaps.at(cell), &at_cell[cell as usize]);
        problem.any_of(edges.iter().copied().chain([gap]), []);
        for &edge in edges {
            problem.at_most_one([gap, edge]);
        }
    }
    problem.exactly(left_out as u32, gaps.choices());
    Some(gaps)
}
