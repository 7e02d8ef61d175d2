//! A brute-force enumerator, written from the manual's definitions. It shares no code with the crate.

mod cuts;
mod graphs;
mod placements;
mod space;
mod symmetry;
mod tilings;
mod tours;

pub use placements::{Pattern, Placing};
pub use space::{Grid, IDENTITY, Matrix, cell, flat, normalised, split, turned};

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

/// (column, row), from the top left. In a box, [`cell`] and [`split`] put in the layer and take it out.
pub type Cell = (i32, i32);
/// A solution is a set of parts: pieces or laid tiles with their kind, regions, moves, or cells with their colour.
pub type Solution = BTreeSet<(usize, Vec<Cell>)>;
pub type Shape = BTreeSet<Cell>;
/// Each is a step and a range.
pub type Rides = Vec<(Cell, i32)>;
pub type Range = std::ops::RangeInclusive<usize>;
pub type Set = Vec<Range>;

pub const ANY: Range = 0..=usize::MAX;

#[derive(Clone, Debug)]
pub enum Rules {
    Cut {
        pieces: usize,
    },
    /// Congruent parts are equal too, and may lie in the first so many turns of the grid.
    Parts {
        equal: bool,
        congruent: Option<usize>,
    },
    Place(Placing),
    /// Each tile is its forms and its copies.
    Tile {
        tiles: Vec<(BTreeSet<Shape>, Range)>,
        gaps: bool,
        tatami: bool,
        fault_free: bool,
        /// The tile by whose copies the count is split.
        counted: Option<usize>,
    },
    Tour {
        rides: Rides,
        open: bool,
        directed: bool,
        /// Whether cells may be left out.
        has_length: bool,
        uncrossed: bool,
    },
    Link {
        rides: Rides,
        degrees: Set,
        connected: bool,
        acyclic: bool,
    },
    Colour {
        rides: Rides,
        colours: usize,
    },
}

/// Of the pieces of a side, the tiles, the moves or the cells visited.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Number {
    #[default]
    Any,
    Exactly(usize),
    Min,
    Max,
}

/// A partial solution.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Pieces, or laid tiles of any kind. For a dissection, the cells of each letter.
    pub parts: Solution,
    /// The numbered cells of a tour.
    pub numbers: BTreeMap<Cell, i32>,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub rows: i32,
    pub cols: i32,
    pub layers: i32,
    pub grid: Grid,
    pub wraps: (bool, bool),
    pub is_twisted: bool,
    pub cells: BTreeSet<Cell>,
    pub marked: BTreeSet<Cell>,
    /// For a dissection, each group of cells, and whether they are to be together or apart.
    pub groups: Vec<(bool, BTreeSet<Cell>)>,
    pub quotas: Vec<(BTreeSet<Cell>, Range)>,
    pub number: Number,
    pub minimal: bool,
    pub maximal: bool,
    pub part: Part,
    pub rules: Rules,
}

#[derive(Clone, Copy, Debug)]
pub struct Map {
    pub matrix: Matrix,
    pub shift: Cell,
}

fn has(set: &Set, number: usize) -> bool {
    set.iter().any(|range| range.contains(&number))
}

/// How many groups the links make of the cells.
fn groups(cells: impl Iterator<Item = Cell>, links: impl Iterator<Item = [Cell; 2]>) -> usize {
    let mut groups = cells.map(|cell| vec![cell]).collect_vec();
    for link in links {
        let joined = groups.extract_if(.., |group| link.iter().any(|end| group.contains(end))).concat();
        groups.push(joined);
    }
    groups.len()
}

impl Puzzle {
    pub fn apply(&self, map: Map, cell: Cell) -> Cell {
        self.add(turned(map.matrix, cell), map.shift)
    }

    pub fn part(&self, kind: usize, cells: impl IntoIterator<Item = Cell>) -> (usize, Vec<Cell>) {
        let mut cells = cells.into_iter().collect_vec();
        if !matches!(self.rules, Rules::Tour { directed: true, .. }) {
            cells.sort_unstable();
        }
        (kind, cells)
    }

    /// With `min` or `max`, those of every number.
    pub fn solutions(&self) -> BTreeSet<Solution> {
        let mut found = BTreeSet::new();
        match &self.rules {
            Rules::Cut { pieces } => found = self.cuts(*pieces),
            Rules::Parts { equal, congruent } => found = self.partitions(*equal, *congruent),
            Rules::Place(rules) => found = self.placements(rules),
            Rules::Link { .. } => found = self.links(),
            Rules::Colour { rides, colours } => found = self.colourings(rides, *colours),
            Rules::Tile { .. } => self.tile(self.cells.clone(), &mut Vec::new(), &mut found),
            Rules::Tour { .. } => {
                self.cells.iter().for_each(|&start| self.tour(&mut vec![start], &mut found))
            }
        }
        if self.minimal || self.maximal {
            found = self.extremes(&found);
        }
        found.retain(|solution| self.has_its_numbers(solution) && self.extends_part(solution));
        found.into_iter().map(|solution| self.unlabelled(solution)).collect()
    }

    /// Of all that keep the rules, whatever their numbers.
    fn extremes(&self, all: &BTreeSet<Solution>) -> BTreeSet<Solution> {
        let mut extremes = all.clone();
        for (larger, part) in all.iter().flat_map(|larger| larger.iter().map(move |part| (larger, part))) {
            let mut smaller = larger.clone();
            smaller.remove(part);
            if self.minimal && all.contains(&smaller) {
                extremes.remove(larger);
            }
            if self.maximal {
                extremes.remove(&smaller);
            }
        }
        extremes
    }

    pub fn has_sides(&self) -> bool {
        matches!(self.rules, Rules::Place(Placing { sides: true, .. }))
    }

    /// Of two sides, the first is that with the least cell.
    pub fn unlabelled(&self, solution: Solution) -> Solution {
        let first = solution.iter().min_by_key(|part| &part.1).map_or(0, |part| part.0);
        if self.has_sides() {
            solution.into_iter().map(|(side, cells)| (side ^ first, cells)).collect()
        } else {
            solution
        }
    }

    pub fn number_of(&self, solution: &Solution) -> usize {
        match self.rules {
            Rules::Tour { open: true, .. } => solution.len() + 1,
            _ if self.has_sides() => solution.len() / 2,
            _ => solution.len(),
        }
    }

    fn has_its_numbers(&self, solution: &Solution) -> bool {
        let of_kind = |kind| solution.iter().filter(|part| part.0 == kind).count();
        let has_armies = match &self.rules {
            Rules::Place(rules) if rules.sides => of_kind(0) == of_kind(1),
            Rules::Place(rules) => {
                (0..).zip(&rules.pieces).all(|(kind, own)| own.1.is_none_or(|number| number == of_kind(kind)))
            }
            _ => true,
        };
        has_armies && !matches!(self.number, Number::Exactly(number) if number != self.number_of(solution))
    }

    /// The numbers of a tour are seen to where it is found.
    fn extends_part(&self, solution: &Solution) -> bool {
        let (parts, holder) =
            (&self.part.parts, |cell| solution.iter().position(|part| part.1.contains(cell)));
        match self.rules {
            Rules::Cut { .. } | Rules::Parts { .. } => {
                parts.iter().all(|letter| letter.1.iter().map(holder).all_equal())
                    && parts.iter().map(|letter| holder(&letter.1[0])).all_unique()
            }
            Rules::Tile { .. } => parts.iter().all(|laid| solution.iter().any(|own| own.1 == laid.1)),
            _ if self.has_sides() => {
                parts.is_subset(solution)
                    || parts.iter().all(|(side, cells)| solution.contains(&(1 - side, cells.clone())))
            }
            _ => parts.is_subset(solution),
        }
    }

    /// Over holes, unless they block.
    fn reach(&self, cell: Cell, rides: &[(Cell, i32)], holes_block: bool) -> BTreeSet<Cell> {
        let ray = |&((x, y), range): &(Cell, i32)| {
            let cells = (1..=range).map(move |k| self.add(cell, (k * x, k * y)));
            cells.take_while(|cell| !holes_block || self.cells.contains(cell))
        };
        rides.iter().flat_map(ray).filter(|other| *other != cell && self.cells.contains(other)).collect()
    }
}
