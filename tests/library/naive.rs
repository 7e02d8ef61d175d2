//! A brute-force enumerator, written from the manual's definitions. It shares no code with the crate.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

/// (column, row), from the top left.
pub type Cell = (i32, i32);
/// A solution is a set of parts: pieces, regions, laid tiles with their kind, or moves.
pub type Solution = BTreeSet<(usize, Vec<Cell>)>;
pub type Shape = BTreeSet<Cell>;

pub const TURNS: [(&str, [i32; 4]); 8] = [
    ("identity", [1, 0, 0, 1]),
    ("rot90", [0, -1, 1, 0]),
    ("rot180", [-1, 0, 0, -1]),
    ("rot270", [0, 1, -1, 0]),
    ("mirror-lr", [-1, 0, 0, 1]),
    ("mirror-ud", [1, 0, 0, -1]),
    ("diagonal", [0, -1, -1, 0]),
    ("antidiagonal", [0, 1, 1, 0]),
];

#[derive(Clone, Debug)]
pub enum Rules {
    Cut {
        pieces: usize,
    },
    /// Each ride is a step and a range. A number of `None` is any.
    Place {
        rides: Vec<(Cell, i32)>,
        number: Option<usize>,
        max: bool,
        holes_block: bool,
        regular: bool,
    },
    /// Each tile is its forms and its copies.
    Tile {
        tiles: Vec<(BTreeSet<Shape>, Option<usize>)>,
    },
    Tour {
        leaps: Vec<Cell>,
        open: bool,
        directed: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub rows: i32,
    pub cols: i32,
    pub wraps: (bool, bool),
    pub cells: BTreeSet<Cell>,
    pub marked: BTreeSet<Cell>,
    /// For a dissection, each group of cells, and whether they are to be together or apart.
    pub groups: Vec<(bool, BTreeSet<Cell>)>,
    pub rules: Rules,
}

#[derive(Clone, Copy, Debug)]
pub struct Map {
    pub matrix: [i32; 4],
    pub shift: Cell,
}

pub fn turned([a, b, c, d]: [i32; 4], (x, y): Cell) -> Cell {
    (a * x + b * y, c * x + d * y)
}

pub fn normalised(cells: impl Iterator<Item = Cell> + Clone) -> Shape {
    let (left, top) = (cells.clone().map(|c| c.0).min().unwrap(), cells.clone().map(|c| c.1).min().unwrap());
    cells.map(|(x, y)| (x - left, y - top)).collect()
}

impl Puzzle {
    fn wrap(&self, (x, y): Cell) -> Cell {
        (
            if self.wraps.0 { x.rem_euclid(self.cols) } else { x },
            if self.wraps.1 { y.rem_euclid(self.rows) } else { y },
        )
    }

    fn add(&self, a: Cell, b: Cell) -> Cell {
        self.wrap((a.0 + b.0, a.1 + b.1))
    }

    pub fn apply(&self, map: Map, cell: Cell) -> Cell {
        self.add(turned(map.matrix, cell), map.shift)
    }

    /// The turn about the centre, if the frame allows it.
    pub fn turn(&self, name: &str) -> Option<Map> {
        let matrix = TURNS.iter().find(|turn| turn.0 == name).unwrap().1;
        let (x, y) = turned(matrix, (self.cols - 1, self.rows - 1));
        let fits = matrix[0] != 0 || (self.rows == self.cols && self.wraps.0 == self.wraps.1);
        fits.then_some(Map { matrix, shift: ((self.cols - 1 - x) / 2, (self.rows - 1 - y) / 2) })
    }

    pub fn shifted(&self, map: Map) -> Vec<Map> {
        let shifts = iproduct!(
            0..if self.wraps.0 { self.cols } else { 1 },
            0..if self.wraps.1 { self.rows } else { 1 }
        );
        shifts.map(|shift| Map { shift: self.add(map.shift, shift), ..map }).collect()
    }

    pub fn keeps(&self, map: Map, cells: &BTreeSet<Cell>) -> bool {
        cells.iter().map(|&cell| self.apply(map, cell)).collect::<BTreeSet<_>>() == *cells
    }

    /// Whether the map carries each group onto a group of its kind, or onto a turned copy of one.
    pub fn keeps_groups(&self, map: Map) -> bool {
        let Rules::Cut { pieces } = self.rules else { return true };
        let turn = self.turn(if pieces == 4 { "rot90" } else { "rot180" }).unwrap();
        let image = |map, cells: &BTreeSet<Cell>| cells.iter().map(|&cell| self.apply(map, cell)).collect();
        self.groups.iter().all(|(together, cells)| {
            let copies = std::iter::successors(Some(image(map, cells)), |cells| Some(image(turn, cells)));
            copies.take(pieces).any(|copy| self.groups.contains(&(*together, copy)))
        })
    }

    /// Whether the map keeps the board and the moves or tiles.
    pub fn has(&self, map: Map) -> bool {
        let keeps_moves = |rides: &[(Cell, i32)]| {
            let offsets =
                rides.iter().flat_map(|&((x, y), range)| (1..=range).map(move |k| self.wrap((k * x, k * y))));
            let offsets: BTreeSet<Cell> = offsets
                .filter(|&(x, y)| x.abs() < self.cols && y.abs() < self.rows && (x, y) != (0, 0))
                .collect();
            self.keeps(Map { shift: (0, 0), ..map }, &offsets)
        };
        self.keeps(map, &self.cells)
            && match &self.rules {
                Rules::Cut { .. } => true,
                Rules::Place { rides, holes_block, .. } => {
                    let is_blocked = *holes_block && self.cells.len() < (self.rows * self.cols) as usize;
                    keeps_moves(rides)
                        && (!is_blocked
                            || rides
                                .iter()
                                .all(|&(step, range)| rides.contains(&(turned(map.matrix, step), range))))
                }
                Rules::Tile { tiles } => (0..tiles.len()).all(|tile| self.tile_image(map, tile).is_some()),
                Rules::Tour { leaps, .. } => keeps_moves(&leaps.iter().map(|&leap| (leap, 1)).collect_vec()),
            }
    }

    fn tile_image(&self, map: Map, tile: usize) -> Option<usize> {
        let Rules::Tile { tiles } = &self.rules else { return Some(tile) };
        let forms = tiles[tile]
            .0
            .iter()
            .map(|form| normalised(form.iter().map(|&cell| turned(map.matrix, cell))))
            .collect();
        tiles.iter().position(|other| *other == (BTreeSet::clone(&forms), tiles[tile].1))
    }

    pub fn image(&self, map: Map, solution: &Solution) -> Solution {
        let part = |(kind, cells): &(usize, Vec<Cell>)| {
            self.part(self.tile_image(map, *kind).unwrap(), cells.iter().map(|&c| self.apply(map, c)))
        };
        solution.iter().map(part).collect()
    }

    fn part(&self, kind: usize, cells: impl IntoIterator<Item = Cell>) -> (usize, Vec<Cell>) {
        let mut cells = cells.into_iter().collect_vec();
        if !matches!(self.rules, Rules::Tour { directed: true, .. }) {
            cells.sort_unstable();
        }
        (kind, cells)
    }

    pub fn solutions(&self) -> BTreeSet<Solution> {
        let mut found = BTreeSet::new();
        match &self.rules {
            Rules::Cut { pieces } => found = self.cuts(*pieces),
            Rules::Place { .. } => {
                self.place(&self.cells.iter().copied().collect_vec(), &mut Vec::new(), &mut found)
            }
            Rules::Tile { tiles } => self.tile(tiles, self.cells.clone(), &mut Vec::new(), &mut found),
            Rules::Tour { .. } => {
                self.cells.iter().for_each(|&start| self.tour(&mut vec![start], &mut found))
            }
        }
        found
    }

    fn cuts(&self, pieces: usize) -> BTreeSet<Solution> {
        let turn = self.turn(if pieces == 4 { "rot90" } else { "rot180" }).unwrap();
        let orbit = |cell| {
            std::iter::successors(Some(cell), |&cell| Some(self.apply(turn, cell))).take(pieces).collect_vec()
        };
        let orbits =
            self.cells.iter().map(|&cell| orbit(cell)).filter(|orbit| orbit.iter().min() == orbit.first());
        let is_connected = |piece: &Vec<Cell>| {
            let mut reached = piece.iter().copied().take(1).collect_vec();
            while let Some(&next) = piece.iter().find(|c| {
                !reached.contains(c) && reached.iter().any(|r| (r.0 - c.0).abs() + (r.1 - c.1).abs() == 1)
            }) {
                reached.push(next);
            }
            reached.len() == piece.len() && !piece.is_empty()
        };
        let cut = |piece: Vec<Cell>| {
            (0..pieces).map(|k| self.part(0, piece.iter().map(|&cell| orbit(cell)[k]))).collect()
        };
        let meets_groups = |solution: &Solution| {
            self.groups.iter().all(|(together, cells)| {
                let touched = solution.iter().filter(|piece| piece.1.iter().any(|cell| cells.contains(cell)));
                touched.count() == if *together { 1 } else { cells.len() }
            })
        };
        orbits.multi_cartesian_product().filter(is_connected).map(cut).filter(meets_groups).collect()
    }

    fn place(&self, free: &[Cell], chosen: &mut Vec<Cell>, found: &mut BTreeSet<Solution>) {
        let Rules::Place { rides, number, holes_block, regular, .. } = &self.rules else { unreachable!() };
        let is_regular = || {
            let lattice = |step: Cell| {
                (0..self.rows).map(|k| self.add(chosen[0], (k * step.0, k * step.1))).sorted().collect_vec()
            };
            iproduct!(0..self.rows, 0..self.rows).any(|step| lattice(step) == *chosen)
        };
        if number.is_none_or(|number| number == chosen.len())
            && self.marked.iter().all(|cell| chosen.contains(cell))
            && (!regular || is_regular())
        {
            found.insert(chosen.iter().map(|&cell| (0, vec![cell])).collect());
        }
        if *number == Some(chosen.len()) {
            return;
        }
        for (index, &cell) in free.iter().enumerate() {
            let reached = rides.iter().flat_map(|&((x, y), range)| {
                (1..=range)
                    .map(move |k| self.add(cell, (k * x, k * y)))
                    .take_while(|cell| !holes_block || self.cells.contains(cell))
            });
            let reached = reached.collect_vec();
            chosen.push(cell);
            self.place(
                &free[index + 1..].iter().copied().filter(|other| !reached.contains(other)).collect_vec(),
                chosen,
                found,
            );
            chosen.pop();
        }
    }

    fn tile(
        &self,
        tiles: &[(BTreeSet<Shape>, Option<usize>)],
        left: BTreeSet<Cell>,
        laid: &mut Vec<(usize, Vec<Cell>)>,
        found: &mut BTreeSet<Solution>,
    ) {
        let uses = laid.iter().counts_by(|part| part.0);
        let spare = |tile: usize| tiles[tile].1.map(|copies| copies - uses.get(&tile).unwrap_or(&0));
        let Some(&first) = left.first() else {
            found.extend(
                (0..tiles.len())
                    .all(|tile| spare(tile).unwrap_or(0) == 0)
                    .then(|| laid.iter().cloned().collect()),
            );
            return;
        };
        for tile in (0..tiles.len()).filter(|&tile| spare(tile) != Some(0)) {
            let layings = tiles[tile].0.iter().flat_map(|form| {
                form.iter().map(move |&(x0, y0)| {
                    form.iter().map(|&(x, y)| self.add(first, (x - x0, y - y0))).collect::<BTreeSet<_>>()
                })
            });
            for cells in layings
                .unique()
                .filter(|cells| cells.len() == tiles[tile].0.first().unwrap().len() && cells.is_subset(&left))
            {
                laid.push(self.part(tile, cells.iter().copied()));
                self.tile(tiles, &left - &cells, laid, found);
                laid.pop();
            }
        }
    }

    fn tour(&self, path: &mut Vec<Cell>, found: &mut BTreeSet<Solution>) {
        let Rules::Tour { leaps, open, .. } = &self.rules else { unreachable!() };
        let (first, last) = (path[0], path[path.len() - 1]);
        let onward: BTreeSet<Cell> = leaps.iter().map(|&leap| self.add(last, leap)).collect();
        let has_ends = self.marked.iter().all(|end| [first, last].contains(end));
        if path.len() == self.cells.len()
            && has_ends
            && (*open || (path.len() >= 3 && onward.contains(&first)))
        {
            let stops = path.iter().copied().chain((!open).then_some(first));
            found.insert(stops.tuple_windows().map(|(from, to)| self.part(0, [from, to])).collect());
        }
        for next in onward.into_iter().filter(|_| *open || Some(&first) == self.cells.first()) {
            if self.cells.contains(&next) && !path.contains(&next) {
                path.push(next);
                self.tour(path, found);
                path.pop();
            }
        }
    }

    /// The wanted solutions, in the classes that the maps generate.
    pub fn classes(&self, wanted: &BTreeSet<Solution>, maps: &[Map]) -> Vec<Vec<Solution>> {
        let mut seen = BTreeSet::new();
        let mut classes = Vec::new();
        for solution in wanted {
            let (mut stack, mut class) = (vec![solution.clone()], Vec::new());
            while let Some(member) = stack.pop() {
                if seen.insert(member.clone()) {
                    stack.extend(maps.iter().map(|&map| self.image(map, &member)));
                    class.extend(wanted.contains(&member).then_some(member));
                }
            }
            classes.extend((!class.is_empty()).then_some(class));
        }
        classes
    }

    /// The lines of `--by symmetry`.
    pub fn by_symmetry(&self, classes: &[Vec<Solution>]) -> Vec<String> {
        const TYPES: [&str; 8] =
            ["none", "rot180", "rot90", "mirror", "diagonal", "mirrors", "diagonals", "all"];
        let turns = TURNS
            .iter()
            .filter_map(|turn| Some((turn.0, self.turn(turn.0).filter(|&map| self.has(map))?)))
            .collect_vec();
        let kind = |solution: &Solution| {
            let names = turns
                .iter()
                .filter(|(_, map)| self.image(*map, solution) == *solution)
                .map(|turn| turn.0)
                .collect_vec();
            let name = match names[1..] {
                [] => "none",
                ["rot180"] => "rot180",
                ["rot90", _, _] => "rot90",
                ["mirror-lr" | "mirror-ud"] => "mirror",
                [_] => "diagonal",
                [_, "mirror-lr", _] => "mirrors",
                [_, _, _] => "diagonals",
                _ => "all",
            };
            TYPES.iter().position(|&known| known == name).unwrap()
        };
        let counts: BTreeMap<_, _> =
            classes.iter().counts_by(|class| class.iter().map(kind).max().unwrap()).into_iter().collect();
        counts.into_iter().map(|(kind, count)| format!("{} {count}", TYPES[kind])).collect()
    }
}
