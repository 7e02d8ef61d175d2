//! Placements.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Cell, IDENTITY, Map, Matrix, Number, Puzzle, Rides, Set, Solution, groups, has, turned};

/// Its places, each with whether it holds a piece.
pub type Pattern = Vec<(Cell, bool)>;

#[derive(Clone, Debug)]
pub struct Placing {
    /// Each kind of piece is its rides, and in an army how many there are of it. Two sides are two kinds.
    pub pieces: Vec<(Rides, Option<usize>)>,
    pub holes_block: bool,
    /// Whether the pieces must be regular, or must not.
    pub regular: Option<bool>,
    pub attacks: Set,
    pub guards: Set,
    pub connected: bool,
    pub sides: bool,
    /// Each in all the ways in which it may lie.
    pub avoided: Vec<Pattern>,
}

/// A piece on a cell.
struct Post {
    kind: usize,
    cell: Cell,
    attacked: BTreeSet<Cell>,
}

impl Puzzle {
    pub(super) fn placements(&self, rules: &Placing) -> BTreeSet<Solution> {
        let post = |(&cell, kind): (&Cell, usize)| Post {
            kind,
            cell,
            attacked: self.reach(cell, &rules.pieces[kind].0, rules.holes_block),
        };
        let posts = iproduct!(&self.cells, 0..rules.pieces.len()).map(post).collect_vec();
        let mut found = BTreeSet::new();
        self.place(rules, &posts.iter().collect_vec(), &mut Vec::new(), &mut found);
        found
    }

    fn place<'a>(
        &self,
        rules: &Placing,
        free: &[&'a Post],
        chosen: &mut Vec<&'a Post>,
        found: &mut BTreeSet<Solution>,
    ) {
        if self.allows(rules, chosen) {
            found.insert(chosen.iter().map(|post| (post.kind, vec![post.cell])).collect());
        }
        let may_stop = !self.minimal && !self.maximal && !rules.sides;
        if may_stop && self.number == Number::Exactly(chosen.len()) {
            return;
        }
        for (index, post) in free.iter().enumerate() {
            let may_join = |other: &&Post| {
                let must_keep_peace = rules.attacks == [0..=0] || (rules.sides && other.kind != post.kind);
                let fight = post.attacked.contains(&other.cell) || other.attacked.contains(&post.cell);
                other.cell != post.cell && !(must_keep_peace && fight)
            };
            chosen.push(post);
            self.place(
                rules,
                &free[index + 1..].iter().copied().filter(may_join).collect_vec(),
                chosen,
                found,
            );
            chosen.pop();
        }
    }

    fn allows(&self, rules: &Placing, chosen: &[&Post]) -> bool {
        let cells = chosen.iter().map(|post| post.cell).collect_vec();
        let held = |region: &BTreeSet<Cell>| cells.iter().filter(|cell| region.contains(cell)).count();
        let guards = |cell: &Cell| chosen.iter().filter(|post| post.attacked.contains(cell)).count();
        let is_regular = || {
            let lattice = |step: Cell| {
                let multiples = (0..self.rows).map(|k| self.add(cells[0], (k * step.0, k * step.1)));
                multiples.sorted().dedup().collect_vec()
            };
            !cells.is_empty() && iproduct!(0..self.rows, 0..self.rows).any(|step| lattice(step) == cells)
        };
        let is_connected = || {
            let attacks = iproduct!(chosen, &cells).filter(|(post, cell)| post.attacked.contains(cell));
            groups(cells.iter().copied(), attacks.map(|(post, &cell)| [post.cell, cell])) == 1
        };
        let occurs = |(pattern, &anchor): (&Pattern, &Cell)| {
            let cell = |place: Cell| self.add(anchor, (place.0 - pattern[0].0.0, place.1 - pattern[0].0.1));
            let fits = |&(place, is_held): &(Cell, bool)| {
                self.cells.contains(&cell(place)) && cells.contains(&cell(place)) == is_held
            };
            pattern.iter().all(fits) && pattern.iter().map(|own| cell(own.0)).all_unique()
        };
        self.marked.iter().all(|cell| cells.contains(cell))
            && chosen.iter().all(|post| has(&rules.attacks, held(&post.attacked)))
            && self.cells.iter().all(|cell| cells.contains(cell) || has(&rules.guards, guards(cell)))
            && self.quotas.iter().all(|(region, range)| range.contains(&held(region)))
            && rules.regular.is_none_or(|wanted| is_regular() == wanted)
            && (!rules.connected || is_connected())
            && !iproduct!(&rules.avoided, &self.cells).any(occurs)
    }

    /// A pattern that wraps onto itself occurs nowhere, and so does not matter.
    pub(super) fn keeps_patterns(&self, map: Map, rules: &Placing) -> bool {
        let shapes = |matrix: Matrix| -> BTreeSet<_> {
            let from = |pattern: &Pattern, anchor: Cell| -> BTreeSet<_> {
                let moved = |place: Cell| self.wrap(turned(matrix, (place.0 - anchor.0, place.1 - anchor.1)));
                pattern.iter().map(|&(place, is_held)| (moved(place), is_held)).collect()
            };
            let fitting = rules
                .avoided
                .iter()
                .filter(|pattern| pattern.iter().map(|own| self.wrap(own.0)).all_unique());
            fitting.flat_map(|pattern| pattern.iter().map(|own| from(pattern, own.0))).collect()
        };
        shapes(map.matrix) == shapes(IDENTITY)
    }
}
