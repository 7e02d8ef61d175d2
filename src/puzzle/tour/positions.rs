//! Move numbers that are not consecutive, as in Numbrix and Hidato.
//!
//! The clues cut the cycle into *legs* of known lengths. In an open tour the hub is one more clue, with the number 0.
//! Each number within a leg gets a derived choice for every cell that could have it, and the cells of consecutive
//! numbers are joined.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::{HUB, Tour};
use super::numbered::Clue;
use crate::base::{Lists, Result, limits};
use crate::board::{Cell, Motion};
use crate::problem::{Choice, Lit, Problem, made};

/// The choices that join two stops, by a move or through the hub. With the flag, an arc must lead from the first.
pub type Between<'a> = &'a dyn Fn([Cell; 2], bool) -> Vec<Choice>;

/// The numbers that are followed through the cycle, and the cells that could have each.
#[derive(Clone)]
pub struct Route {
    legs: Vec<Leg>,
    /// The stops of the cycle with the hub, if that is fixed.
    period: Option<u32>,
}

#[derive(Clone)]
struct Leg {
    first: u32,
    /// For each number in turn, in order. The two ends are clues.
    candidates: Vec<Vec<Cell>>,
}

/// The derived choices.
#[derive(Default)]
pub struct Positions {
    first: Choice,
    /// For each choice, the number that it gives to a cell.
    clues: Vec<Clue>,
    choice_of: FxHashMap<Clue, Choice>,
}

/// A cell that could have a number. A clue needs no choice.
#[derive(Clone, Copy)]
struct Candidate {
    cell: Cell,
    choice: Option<Choice>,
}

impl Tour {
    /// Whether the numbers say more than their moves and their start do.
    pub fn fixes_positions(&self) -> bool {
        let Some((last, _)) = self.numbered.last() else { return false };
        let clues = self.numbered.clues.len() as i64;
        let may_be_too_short = self.visits().unwrap_or(clues) < last.into();
        // Its last number is then joined to its first.
        let is_whole_cycle = !self.open && self.visits() == Some(clues);
        may_be_too_short || is_whole_cycle || !self.numbered.is_one_run(self.open)
    }

    /// Whether they are followed through the cycle. No tour has a number that is past its end.
    pub(super) fn has_route(&self) -> bool {
        self.fixes_positions() && self.overlong_clue().is_none()
    }

    /// The clues in the order of the cycle.
    fn anchors(&self) -> Vec<Clue> {
        self.open.then_some((0, HUB)).into_iter().chain(self.numbered.clues.iter().copied()).collect()
    }

    fn period(&self) -> Option<u32> {
        Some(u32::try_from(self.visits()?).ok()? + u32::from(self.open))
    }

    /// What a motion does to the numbers, if it carries the clues onto themselves. It may number an undirected tour
    /// backwards, and a closed one from another start.
    pub(super) fn renumbering(&self, motion: &Motion) -> Option<impl Fn(u32) -> u32 + use<>> {
        let anchors = self.anchors();
        let image = |cell| if cell == HUB { HUB } else { self.board.frame.image(motion, cell) };
        let number_of: FxHashMap<Cell, u32> = anchors.iter().map(|&(number, cell)| (cell, number)).collect();
        let (first, first_cell) = *anchors.first()?;
        let first_image = *number_of.get(&image(first_cell))?;
        let (period, lowest) = (self.period().filter(|&period| period > 0), i64::from(!self.open));
        let with_sign = move |sign: i64| {
            move |number: u32| {
                let moved = i64::from(first_image) + sign * (i64::from(number) - i64::from(first));
                period.map_or(moved, |period| (moved - lowest).rem_euclid(period.into()) + lowest) as u32
            }
        };
        let signs: &[i64] = if self.directed { &[1] } else { &[1, -1] };
        signs.iter().map(|&sign| with_sign(sign)).find(|renumber| {
            anchors.iter().all(|&(number, cell)| number_of.get(&image(cell)) == Some(&renumber(number)))
        })
    }
}

impl Route {
    /// The tour must be long enough for its last number.
    pub fn new(tour: &Tour) -> Result<Route> {
        let (mut anchors, period) = (tour.anchors(), tour.period());
        anchors.extend(period.map(|period| (anchors[0].0 + period, anchors[0].1)));
        let mut ends: Vec<(Clue, Clue)> = anchors.into_iter().tuple_windows().collect();
        // One leg's length follows from the others'. To leave out a short one would only weaken propagation.
        let inner = |(from, to): &(Clue, Clue)| to.0 - from.0 - 1;
        let all_inner: u32 = ends.iter().map(inner).sum();
        if period.is_some() {
            ends.retain(|leg| 2 * inner(leg) <= all_inner);
        }

        let mut is_free = vec![true; tour.board.frame.area()];
        for cell in tour.numbered.cells() {
            is_free[cell as usize] = false;
        }
        let mut walker = Walker { neighbours: with_hub(tour), is_free, entries: 0 };
        let legs = ends.into_iter().map(|(from, to)| walker.leg(from, to)).try_collect()?;
        Ok(Route { legs, period })
    }

    /// With `breaks_ties`, each tour has one assignment of the new choices. Without, they are as symmetric as the clues.
    pub fn state(
        &self,
        tour: &Tour,
        between: Between,
        breaks_ties: bool,
        problem: &mut Problem,
    ) -> Positions {
        let mut positions = Positions { first: problem.choices().end, ..Positions::default() };
        let neighbours = with_hub(tour);
        let mut routes = Vec::new();
        for leg in &self.legs {
            let layers = self.choose(leg, tour, &mut positions, problem);
            for (here, next) in layers.iter().tuple_windows() {
                join(here, next, &neighbours, between, problem);
            }
            for (before, here, after) in layers.iter().tuple_windows() {
                follow_moves(here, [before, after], &neighbours, between, problem);
            }
            routes.push(layers);
        }
        let by_cell = (positions.first..).zip(&positions.clues).map(|(choice, &(_, cell))| (cell, choice));
        for numbers in Lists::grouped(tour.board.frame.area(), by_cell).iter() {
            // If every leg is followed and every cell visited, this is an exact cover.
            if self.legs.len() == tour.anchors().len() && tour.visits_all() && !numbers.is_empty() {
                problem.exactly_one(numbers.iter().copied());
            } else {
                problem.at_most_one(numbers.iter().copied());
            }
        }
        if breaks_ties && self.may_tie(tour) {
            self.break_tie(tour, &routes[0], &neighbours, between, problem);
        }
        positions
    }

    /// Gives each number within the leg to one cell.
    fn choose(
        &self,
        leg: &Leg,
        tour: &Tour,
        positions: &mut Positions,
        problem: &mut Problem,
    ) -> Vec<Vec<Candidate>> {
        let mut layers = Vec::new();
        for (number, cells) in (leg.first..).zip(&leg.candidates) {
            if layers.is_empty() || layers.len() + 1 == leg.candidates.len() {
                layers.push(vec![Candidate { cell: cells[0], choice: None }]);
                continue;
            }
            // The last leg of a closed tour runs on past its end.
            let number =
                self.period.filter(|&period| number > period).map_or(number, |period| number - period);
            let mut layer = Vec::new();
            for &cell in cells {
                let choice = problem.derived([tour.board.frame.centred(cell)]);
                positions.clues.push((number, cell));
                positions.choice_of.insert((number, cell), choice);
                layer.push(Candidate { cell, choice: Some(choice) });
            }
            problem.exactly_one(layer.iter().filter_map(|candidate| candidate.choice));
            layers.push(layer);
        }
        layers
    }

    /// Whether a tour could be numbered both ways round: two clues may lie opposite each other, but no three.
    pub fn may_tie(&self, tour: &Tour) -> bool {
        let [Leg { candidates, .. }, ..] = &self.legs[..] else { return false };
        let moves = candidates.len() as u32 - 1;
        !tour.directed
            && tour.anchors().len() == 2
            && moves > 1
            && self.period.is_none_or(|period| period == 2 * moves)
    }

    /// Where both ways round agree with the clues, the first leg sets out to the lesser of the two cells.
    fn break_tie(
        &self,
        tour: &Tour,
        leg: &[Vec<Candidate>],
        neighbours: &Neighbours,
        between: Between,
        problem: &mut Problem,
    ) {
        let mut is_not_tied = Vec::new();
        if self.period.is_none() {
            let period = 2 * (leg.len() as u32 - 1);
            let moves = period - 2 * u32::from(tour.open);
            let all =
                tour.board.cells().flat_map(|cell| neighbours.of(cell).iter().map(move |&next| [cell, next]));
            let all = all.filter(|&[cell, next]| cell < next && next != HUB);
            let all = all.flat_map(|ends| between(ends, false)).collect_vec();
            is_not_tied =
                vec![made(is_below(moves, &all, problem)), !made(is_below(moves + 1, &all, problem))];
        }
        let start = leg[0][0].cell;
        for second in &leg[1] {
            for &lesser in neighbours.of(start).iter().filter(|&&other| other < second.cell) {
                let unmade = second.choice.into_iter().chain(between([start, lesser], false));
                problem.clause(unmade.map(|choice| !made(choice)).chain(is_not_tied.iter().copied()));
            }
        }
    }
}

impl Positions {
    pub fn clue(&self, choice: Choice) -> Option<Clue> {
        self.clues.get(choice.checked_sub(self.first)? as usize).copied()
    }

    pub fn choice(&self, clue: Clue) -> Choice {
        self.choice_of[&clue]
    }
}

/// A derived choice, that fewer than `bound` of these are made.
fn is_below(bound: u32, choices: &[Choice], problem: &mut Problem) -> Choice {
    let is_below = problem.derived([]);
    // It outweighs them all, so that the sum reaches the bound with it or without it, but never both.
    let weight = bound + choices.len() as u32;
    let terms = choices.iter().map(|&choice| (choice, 1)).chain([(is_below, weight)]);
    problem.sum(bound..bound + weight, terms);
    is_below
}

/// For each cell, in order, the stops that a tour may have beside it.
struct Neighbours {
    lists: Lists<Cell>,
}

impl Neighbours {
    fn of(&self, stop: Cell) -> &[Cell] {
        &self.lists[(stop as usize).min(self.lists.len() - 1)]
    }

    /// The candidates that are neighbours of the stop.
    fn among(&self, stop: Cell, layer: &[Candidate]) -> Vec<Candidate> {
        let find = |cell: &Cell| layer.binary_search_by_key(cell, |candidate| candidate.cell).ok();
        self.of(stop).iter().filter_map(find).map(|index| layer[index]).collect()
    }
}

fn with_hub(tour: &Tour) -> Neighbours {
    let (moves, mut lists) = (tour.neighbours(), Lists::default());
    for cells in moves.iter() {
        lists.push(cells.iter().copied().chain(tour.open.then_some(HUB)));
    }
    lists.push(tour.board.cells());
    Neighbours { lists }
}

struct Walker {
    neighbours: Neighbours,
    /// For each cell of the frame, that it has no clue.
    is_free: Vec<bool>,
    entries: usize,
}

impl Walker {
    /// A cell could have a number if walks of the right lengths lead to it from both clues, over free cells.
    fn leg(&mut self, from: Clue, to: Clue) -> Result<Leg> {
        let mut candidates = vec![vec![from.1]];
        for _ in from.0 + 1..to.0 {
            let reached = self.step(&candidates[candidates.len() - 1])?;
            candidates.push(reached);
        }
        candidates.push(vec![to.1]);
        for index in (1..candidates.len() - 1).rev() {
            let reached = self.step(&candidates[index + 1])?;
            candidates[index].retain(|cell| reached.binary_search(cell).is_ok());
        }
        Ok(Leg { first: from.0, candidates })
    }

    fn step(&mut self, cells: &[Cell]) -> Result<Vec<Cell>> {
        let reached = cells.iter().flat_map(|&cell| self.neighbours.of(cell)).copied().collect_vec();
        // Each move is in two clauses of three entries, and some more.
        self.entries += 4 * reached.len();
        limits::ENTRIES.check_at_least(self.entries)?;
        let free = reached.into_iter().filter(|&cell| cell != HUB && self.is_free[cell as usize]);
        Ok(free.sorted_unstable().dedup().collect())
    }
}

/// Requires one of the conclusions if all the premises are made. A clue is always made.
fn imply(premises: &[Option<Choice>], conclusions: &[Option<Choice>], problem: &mut Problem) {
    if !conclusions.contains(&None) {
        let unmade = premises.iter().flatten().map(|&choice| Lit::new(choice, true));
        problem.clause(unmade.chain(conclusions.iter().flatten().copied().map(made)));
    }
}

fn choices(candidates: &[Candidate]) -> Vec<Option<Choice>> {
    candidates.iter().map(|candidate| candidate.choice).collect()
}

/// The cells of two consecutive numbers are a move apart, and the tour makes it.
fn join(
    here: &[Candidate],
    next: &[Candidate],
    neighbours: &Neighbours,
    between: Between,
    problem: &mut Problem,
) {
    for from in here {
        let onward = neighbours.among(from.cell, next);
        imply(&[from.choice], &choices(&onward), problem);
        for to in onward {
            let moves = between([from.cell, to.cell], true).into_iter().map(Some).collect_vec();
            imply(&[from.choice, to.choice], &moves, problem);
        }
    }
    for to in next {
        imply(&[to.choice], &choices(&neighbours.among(to.cell, here)), problem);
    }
}

/// A move from the cell with a number leads to the number before or after. That is implied, but lets the moves
/// decide the numbers.
fn follow_moves(
    here: &[Candidate],
    beside: [&[Candidate]; 2],
    neighbours: &Neighbours,
    between: Between,
    problem: &mut Problem,
) {
    for from in here {
        let beside = beside.map(|layer| neighbours.among(from.cell, layer)).concat();
        for &other in neighbours.of(from.cell) {
            let numbers = beside.iter().filter(|to| to.cell == other).map(|to| to.choice).collect_vec();
            for edge in between([from.cell, other], false) {
                imply(&[from.choice, Some(edge)], &numbers, problem);
            }
        }
    }
}
