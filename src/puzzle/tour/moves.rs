//! What the choices of a tour stand for.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::graph::{HUB, Tour};
use super::positions::Positions;
use crate::base::Lists;
use crate::board::{Cell, Motion};
use crate::problem::{Choice, Label};
use crate::puzzle::gaps::Gaps;
use crate::puzzle::rules::Meaning;
use crate::puzzle::solution::Solution;

pub struct Moves {
    rules: Tour,
    blank: Solution,
    /// The two ends of each choice. One for the direction may follow them, and then the gaps.
    pub moves: Vec<[Cell; 2]>,
    /// Whether each direction of a move is a choice of its own.
    pub has_arcs: bool,
    pub gaps: Option<Gaps>,
    /// The derived choices, which come last.
    pub positions: Positions,
    choice_of: OnceLock<FxHashMap<[Cell; 2], Choice>>,
}

impl Moves {
    pub fn new(rules: &Tour, has_arcs: bool, blank: Solution) -> Moves {
        let (neighbours, mut moves) = (rules.neighbours(), Vec::new());
        for cell in rules.board.cells() {
            moves.extend(
                neighbours[cell as usize].iter().filter(|&&next| cell < next).map(|&next| [cell, next]),
            );
        }
        if rules.open {
            moves.extend(rules.board.cells().map(|cell| [cell, HUB]));
        }
        if has_arcs {
            moves = moves.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        }
        let (rules, blank) = (rules.clone(), blank.bare());
        Moves {
            rules,
            blank,
            moves,
            has_arcs,
            gaps: None,
            positions: Positions::default(),
            choice_of: OnceLock::new(),
        }
    }

    /// Whether one free choice says which way the tour runs.
    pub fn has_direction(&self) -> bool {
        self.rules.directed && !self.has_arcs && self.rules.board.size() > 1
    }

    /// The choices that join two stops. With `is_one_way`, an arc must lead from the first.
    pub fn between(&self, [a, b]: [Cell; 2], is_one_way: bool) -> Vec<Choice> {
        let ways = [[a, b], [b, a]].into_iter().take(if is_one_way && self.has_arcs { 1 } else { 2 });
        ways.filter_map(|ends| self.choice_of().get(&ends).copied()).collect()
    }

    fn choice_of(&self) -> &FxHashMap<[Cell; 2], Choice> {
        self.choice_of.get_or_init(|| self.moves.iter().copied().zip(0..).collect())
    }

    /// A closed tour starts nearest a1, and an open one at a given end. The free choice turns it round.
    fn stops(&self, values: &[bool]) -> Vec<Cell> {
        let (frame, hub) = (self.rules.board.frame, self.rules.board.frame.area() as Cell);
        let chosen = self.moves.iter().zip(values).filter(|&(_, &value)| value);
        let chosen = chosen.map(|(ends, _)| ends.map(|cell| cell.min(hub)));
        let arcs =
            chosen.flat_map(|[a, b]| [(a, b), (b, a)].into_iter().take(if self.has_arcs { 1 } else { 2 }));
        let onward = Lists::grouped(frame.area() + 1, arcs);

        let is_reversed = self.has_direction() && values[self.moves.len()];
        let order = |&cell: &Cell| (!self.rules.ends.contains(&cell), frame.rank(cell));
        let visited = self.rules.board.cells().filter(|&cell| !onward[cell as usize].is_empty());
        let mut at = if self.rules.open { Some(hub) } else { visited.min_by_key(order) };
        let (mut stops, mut is_passed) = (Vec::new(), vec![false; frame.area() + 1]);
        while let Some(cell) = at {
            is_passed[cell as usize] = true;
            if cell != hub {
                stops.push(cell);
            }
            let ahead = onward[cell as usize].iter().copied().filter(|&next| !is_passed[next as usize]);
            at = if is_reversed { ahead.max_by_key(order) } else { ahead.min_by_key(order) };
        }
        stops
    }
}

impl Meaning for Moves {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        if let Some((number, cell)) = self.positions.clue(choice) {
            let renumber = self.rules.renumbering(motion).expect("a symmetry keeps the clues");
            return self.positions.choice((renumber(number), self.rules.board.frame.image(motion, cell)));
        }
        let Some(ends) = self.moves.get(choice as usize) else {
            return self.gaps.as_ref().and_then(|gaps| gaps.image(motion, choice)).unwrap_or(choice);
        };
        let [a, b] =
            ends.map(|cell| if cell == HUB { HUB } else { self.rules.board.frame.image(motion, cell) });
        self.choice_of()[&if self.has_arcs || a < b { [a, b] } else { [b, a] }]
    }

    fn read(&self, values: &[bool]) -> Solution {
        let (mut solution, mut stops) = (self.blank.clone(), self.stops(values));
        if !stops.is_empty() {
            self.rules.numbered.align(&mut stops, self.rules.open, self.rules.directed);
        }
        for (number, cell) in (1..).zip(stops) {
            solution.labels[cell as usize] = number;
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        let (stops, mut values) = (figure.by_label(), vec![false; self.moves.len()]);
        let ends = stops.first().zip(stops.last()).filter(|_| self.rules.open);
        let via_hub = ends.into_iter().flat_map(|(&first, &last)| [[HUB, first], [last, HUB]]);
        let moves = figure.moves().into_iter().chain(via_hub).collect_vec();
        for choice in moves.iter().flat_map(|&ends| self.between(ends, true)) {
            values[choice as usize] = true;
        }
        if self.has_direction() {
            values.push(false);
            let forwards = self.stops(&values);
            values[self.moves.len()] = match forwards[..] {
                [first, ..] if self.rules.open => stops.first() != Some(&first),
                [first, second, ..] => !moves.contains(&[first, second]),
                _ => false,
            };
        }
        values.into_iter().map(Some).chain(self.gaps.iter().flat_map(|gaps| gaps.values(figure))).collect()
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        self.moves
            .get(choice as usize)
            .filter(|ends| !ends.contains(&HUB))
            .map(Vec::from)
            .into_iter()
            .collect()
    }

    fn label(&self, choice: Choice) -> Label {
        if let Some(label) = self.gaps.as_ref().and_then(|gaps| gaps.label(choice)) {
            return label;
        }
        let name = |cell| self.rules.board.frame.name(cell);
        if let Some((number, cell)) = self.positions.clue(choice) {
            return Label::new("position", [cell], format!("{} has the number {number}", name(cell)));
        }
        match self.moves.get(choice as usize).copied() {
            None if !self.has_direction() => {
                Label::new("length", [], "the tour is shorter than a bound".into())
            }
            None => Label::new("direction", [], "the tour runs the other way".into()),
            Some([HUB, cell]) => Label::new("end", [cell], format!("the tour starts at {}", name(cell))),
            Some([cell, HUB]) => Label::new("end", [cell], format!("the tour ends at {}", name(cell))),
            Some([a, b]) if self.has_arcs => {
                Label::new("move", [a, b], format!("the tour moves from {} to {}", name(a), name(b)))
                    .ordered()
            }
            Some([a, b]) => {
                Label::new("move", [a, b], format!("the tour moves between {} and {}", name(a), name(b)))
            }
        }
    }
}
