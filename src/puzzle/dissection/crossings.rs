//! Marks in the boundary view, which names no piece: by how often a walk between two cells crosses the cut.
//!
//! Two cells lie in one half exactly when a walk between them crosses the cut an even number of times.
//! The cut of a quartering has four arms, and each two opposite arms make a *diameter* that halves the
//! board. Two cells lie in one quarter exactly when neither diameter parts them. So a quartering gets one
//! more choice for each orbit of seams, which tells the diameters apart, and a sweep remembers a bit or two
//! for each marked cell.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use super::choices::{Choices, Derived};
use super::dual::Dual;
use super::marks::{Demand, Mark};
use super::seams::Seams;
use crate::board::{Board, Cell};
use crate::problem::{Choice, Problem};

/// The lines that halve the board: the whole cut of a halving, or the two diameters of a quartering.
struct Diameters {
    /// For each orbit of seams in a quartering, "its first seam lies on diameter 0". Empty for a halving.
    on_first: Vec<Choice>,
}

pub fn state(dual: &Dual, choices: &mut Choices, problem: &mut Problem) {
    let rules = choices.rules.clone();
    let marks = rules.marks.all();
    if marks.is_empty() {
        return;
    }
    let diameters = Diameters::new(dual, choices, problem);
    for mark in &marks {
        match mark.demand {
            Demand::Together => {
                for (&from, &to) in mark.cells.iter().tuple_windows() {
                    for crossings in diameters.crossings(&choices.seams, from, to) {
                        problem.even(crossings);
                    }
                }
            }
            Demand::Apart if mark.cells.len() > rules.pieces => problem.any_of([], []),
            Demand::Apart => state_apart(mark, &diameters, choices, problem),
        }
    }
}

/// Each later cell gets a choice for each diameter: "it parts this cell from the first".
fn state_apart(mark: &Mark, diameters: &Diameters, choices: &mut Choices, problem: &mut Problem) {
    let (first, frame) = (mark.cells[0], choices.rules.board.frame);
    let mut sides_of_cells: Vec<Vec<Choice>> = Vec::new();
    for &cell in &mark.cells[1..] {
        let mut sides = Vec::new();
        for (diameter, crossings) in diameters.crossings(&choices.seams, first, cell).into_iter().enumerate()
        {
            let points = choices.seams.images(frame.centred(cell)).collect_vec();
            let is_parted =
                choices.derive(Derived::Parted { cells: [first, cell], diameter }, points, problem);
            problem.even(crossings.into_iter().chain([is_parted]));
            sides.push(is_parted);
        }
        problem.any_of(sides.iter().copied(), []);
        sides_of_cells.push(sides);
    }
    for [a, b] in sides_of_cells.iter().array_combinations() {
        for piece in 1..1 << a.len() {
            // Bit d of `piece` says whether diameter d parts it from the first. One of the two cells is elsewhere.
            let sides = a.iter().enumerate().chain(b.iter().enumerate());
            let with_bit =
                |bit| sides.clone().filter(move |(d, _)| piece >> d & 1 == bit).map(|(_, &side)| side);
            problem.any_of(with_bit(0), with_bit(1));
        }
    }
}

impl Diameters {
    fn new(dual: &Dual, choices: &mut Choices, problem: &mut Problem) -> Diameters {
        let mut diameters = Diameters { on_first: Vec::new() };
        if choices.rules.pieces == 2 {
            return diameters;
        }
        for cut in 0..choices.seams.pairs.len() as Choice {
            let points = problem.points[cut as usize].to_vec();
            let on_first = choices.derive(Derived::OnFirstDiameter(cut), points, problem);
            problem.any_of([cut], [on_first]);
            diameters.on_first.push(on_first);
        }
        // Diameter 0 is the one that leaves the board by the first seam of an orbit.
        for edge in dual.edges.iter().filter(|edge| edge.ends.contains(&dual.rim)) {
            problem.any_of([diameters.on_first[edge.choice as usize]], [edge.choice]);
        }

        // It goes on at every other point. One point of each orbit is enough to say so.
        let (seams, rules) = (&choices.seams, &choices.rules);
        let mut meeting: BTreeMap<(u32, u32), Vec<Choice>> = BTreeMap::new();
        for pair in seams.pairs.iter().flat_map(|pair| rules.copies(pair)).map(|pair| [pair[0], pair[1]]) {
            for point in seams.ends(pair) {
                let at_point = meeting.entry((dual.vertex(point), dual.unfolded_vertex(point))).or_default();
                at_point.extend(diameters.lies_on(0, seams, pair));
            }
        }
        for ((vertex, _), at_point) in meeting.into_iter().dedup_by(|a, b| a.0.0 == b.0.0) {
            if !dual.is_end(vertex) {
                problem.even(at_point);
            }
        }
        diameters
    }

    /// Choices of which an odd number is made exactly when this seam lies on the diameter.
    fn lies_on(&self, diameter: usize, seams: &Seams, pair: [Cell; 2]) -> Vec<Choice> {
        let cut = seams.choice(pair);
        match self.on_first.get(cut as usize) {
            None => vec![cut],
            // Each quarter turn swaps the diameters.
            Some(&on_first) if seams.turns_to(pair) % 2 == diameter => vec![on_first],
            Some(&on_first) => vec![cut, on_first],
        }
    }

    /// For each diameter, choices of which an odd number is made exactly when it parts the two cells.
    fn crossings(&self, seams: &Seams, from: Cell, to: Cell) -> Vec<Vec<Choice>> {
        let walk = shortest_walk(&seams.board, from, to);
        let crossings =
            |diameter| walk.iter().flat_map(|&pair| self.lies_on(diameter, seams, pair)).collect();
        (0..seams.order / 2).map(crossings).collect()
    }
}

/// The seams on the way between two cells of a connected board.
fn shortest_walk(board: &Board, from: Cell, to: Cell) -> Vec<[Cell; 2]> {
    let mut came_from = BTreeMap::from([(from, from)]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front().filter(|&cell| cell != to) {
        for next in board.neighbours(cell) {
            if let Entry::Vacant(unseen) = came_from.entry(next) {
                unseen.insert(cell);
                queue.push_back(next);
            }
        }
    }
    let way_back = std::iter::successors(Some(to), |&cell| (cell != from).then(|| came_from[&cell]));
    way_back.tuple_windows().map(|(a, b)| [a, b]).collect()
}
