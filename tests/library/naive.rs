//! A brute-force enumerator, written from the manual's definitions. It shares no code with the crate.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

/// (column, row), from the top left.
pub type Cell = (i32, i32);
/// A solution is a set of parts: pieces, regions, laid tiles with their kind, or moves.
pub type Solution = BTreeSet<(usize, Vec<Cell>)>;
pub type Shape = BTreeSet<Cell>;
/// Each is a step and a range.
pub type Rides = Vec<(Cell, i32)>;
pub type Range = std::ops::RangeInclusive<usize>;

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
    /// Each kind of piece is its rides, and in an army how many there are of it.
    Place {
        pieces: Vec<(Rides, Option<usize>)>,
        holes_block: bool,
        /// Whether the pieces must be regular, or must not.
        regular: Option<bool>,
        dominate: bool,
        may_attack: bool,
    },
    /// Each tile is its forms and its copies.
    Tile {
        tiles: Vec<(BTreeSet<Shape>, Range)>,
        gaps: bool,
    },
    Tour {
        rides: Rides,
        open: bool,
        directed: bool,
        /// Whether cells may be left out.
        has_length: bool,
    },
}

/// Of the pieces, the tiles or the cells visited.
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
    pub wraps: (bool, bool),
    pub cells: BTreeSet<Cell>,
    pub marked: BTreeSet<Cell>,
    /// For a dissection, each group of cells, and whether they are to be together or apart.
    pub groups: Vec<(bool, BTreeSet<Cell>)>,
    pub quotas: Vec<(BTreeSet<Cell>, Range)>,
    pub number: Number,
    pub part: Part,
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

    pub fn add(&self, a: Cell, b: Cell) -> Cell {
        self.wrap((a.0 + b.0, a.1 + b.1))
    }

    pub fn apply(&self, map: Map, cell: Cell) -> Cell {
        self.add(turned(map.matrix, cell), map.shift)
    }

    /// The corners of the least rectangle about the cells, which goes all round a wrapped axis.
    fn bounds(&self) -> [Cell; 2] {
        let span = |wraps: bool, side: i32, along: fn(&Cell) -> i32| {
            self.cells.iter().map(along).minmax().into_option().filter(|_| !wraps).unwrap_or((0, side - 1))
        };
        let (left, right) = span(self.wraps.0, self.cols, |cell| cell.0);
        let (top, bottom) = span(self.wraps.1, self.rows, |cell| cell.1);
        [(left, top), (right, bottom)]
    }

    /// The turn about the centre of the cells, if their bounds allow it.
    pub fn turn(&self, name: &str) -> Option<Map> {
        let matrix = TURNS.iter().find(|turn| turn.0 == name).unwrap().1;
        let [(left, top), (right, bottom)] = self.bounds();
        let (x, y) = turned(matrix, (left + right, top + bottom));
        let fits = matrix[0] != 0 || (right - left == bottom - top && self.wraps.0 == self.wraps.1);
        fits.then_some(Map { matrix, shift: ((left + right - x) / 2, (top + bottom - y) / 2) })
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

    /// Whether the map carries the groups, the quotas and the partial solution onto themselves. In a dissection,
    /// a turned copy is as good.
    pub fn keeps_rules(&self, map: Map) -> bool {
        let turn = self.turn(match self.rules {
            Rules::Cut { pieces: 4 } => "rot90",
            Rules::Cut { .. } => "rot180",
            _ => "identity",
        });
        let image = |map, cells: &BTreeSet<Cell>| cells.iter().map(|&cell| self.apply(map, cell)).collect();
        let keeps_group = |(together, cells): &(bool, BTreeSet<Cell>)| {
            let copies = std::iter::successors(Some(image(map, cells)), |cells| Some(image(turn?, cells)));
            copies.take(4).any(|copy| self.groups.contains(&(*together, copy)))
        };
        let moved = |map, parts: &Solution| -> Solution {
            parts
                .iter()
                .map(|(kind, cells)| self.part(*kind, cells.iter().map(|&c| self.apply(map, c))))
                .collect()
        };
        let copies =
            std::iter::successors(Some(moved(map, &self.part.parts)), |parts| Some(moved(turn?, parts)));
        self.groups.iter().all(keeps_group)
            && self
                .quotas
                .iter()
                .all(|(cells, range)| self.quotas.contains(&(image(map, cells), range.clone())))
            && copies.take(4).any(|parts| parts == self.part.parts)
            && self.keeps_numbers(map)
    }

    /// An undirected tour may be numbered backwards, and a closed one from another start.
    fn keeps_numbers(&self, map: Map) -> bool {
        let numbers = &self.part.numbers;
        let keeps = |renumber: &dyn Fn(i32) -> i32| {
            numbers
                .iter()
                .all(|(&cell, &number)| numbers.get(&self.apply(map, cell)) == Some(&renumber(number)))
        };
        let Rules::Tour { open, directed, has_length, .. } = self.rules else { return true };
        let length = match self.number {
            _ if !has_length => Some(self.cells.len() as i32),
            Number::Exactly(length) => Some(length as i32),
            _ => None,
        };
        let is_overlong = numbers.values().any(|&number| number > length.unwrap_or(self.cells.len() as i32));
        let is_whole = length == Some(numbers.len() as i32);
        let round = |number: i32| length.map_or(number, |length| (number - 1).rem_euclid(length) + 1);
        if is_overlong || numbers.is_empty() || (open && (directed || is_whole)) {
            keeps(&|number| number)
        } else if open {
            keeps(&|number| number) || length.is_some_and(|length| keeps(&|number| length + 1 - number))
        } else {
            (0..=2 * self.cells.len() as i32).any(|by| {
                keeps(&|number| round(by + number)) || (!directed && keeps(&|number| round(by - number)))
            })
        }
    }

    /// Whether the cells of a tour, in this order, have the numbers of the partial solution.
    fn has_numbers(&self, path: &[Cell], open: bool) -> bool {
        let starts = if open { 1 } else { path.len() };
        (0..starts).any(|start| {
            self.part.numbers.iter().all(|(&cell, &number)| {
                number as usize <= path.len() && path[(start + number as usize - 1) % path.len()] == cell
            })
        })
    }

    /// Whether the map keeps the board and the moves or tiles.
    pub fn has(&self, map: Map) -> bool {
        let [(left, top), (right, bottom)] = self.bounds();
        let keeps_moves = |rides: &[(Cell, i32)]| {
            let offsets =
                rides.iter().flat_map(|&((x, y), range)| (1..=range).map(move |k| self.wrap((k * x, k * y))));
            let offsets: BTreeSet<Cell> = offsets
                .filter(|&(x, y)| x.abs() <= right - left && y.abs() <= bottom - top && (x, y) != (0, 0))
                .collect();
            self.keeps(Map { shift: (0, 0), ..map }, &offsets)
        };
        self.keeps(map, &self.cells)
            && match &self.rules {
                Rules::Cut { .. } => true,
                Rules::Place { pieces, holes_block, .. } => pieces.iter().all(|(rides, _)| {
                    let is_blocked = *holes_block && self.cells.len() < (self.rows * self.cols) as usize;
                    let has_image =
                        |&(step, range): &(Cell, i32)| rides.contains(&(turned(map.matrix, step), range));
                    keeps_moves(rides) && (!is_blocked || rides.iter().all(has_image))
                }),
                Rules::Tile { tiles, .. } => {
                    (0..tiles.len()).all(|tile| self.tile_image(map, tile).is_some())
                }
                Rules::Tour { rides, .. } => keeps_moves(rides),
            }
    }

    fn tile_image(&self, map: Map, tile: usize) -> Option<usize> {
        let Rules::Tile { tiles, .. } = &self.rules else { return Some(tile) };
        let forms = tiles[tile]
            .0
            .iter()
            .map(|form| normalised(form.iter().map(|&cell| turned(map.matrix, cell))))
            .collect();
        tiles.iter().position(|other| *other == (BTreeSet::clone(&forms), tiles[tile].1.clone()))
    }

    pub fn image(&self, map: Map, solution: &Solution) -> Solution {
        let part = |(kind, cells): &(usize, Vec<Cell>)| {
            self.part(self.tile_image(map, *kind).unwrap(), cells.iter().map(|&c| self.apply(map, c)))
        };
        solution.iter().map(part).collect()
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
            Rules::Place { pieces, .. } => {
                let free = iproduct!(&self.cells, 0..pieces.len()).map(|(&cell, kind)| (kind, cell));
                self.place(&free.collect_vec(), &mut Vec::new(), &mut found)
            }
            Rules::Tile { .. } => self.tile(self.cells.clone(), &mut Vec::new(), &mut found),
            Rules::Tour { .. } => {
                self.cells.iter().for_each(|&start| self.tour(&mut vec![start], &mut found))
            }
        }
        if let Number::Exactly(number) = self.number {
            found.retain(|solution| self.number_of(solution) == number);
        }
        found.retain(|solution| self.extends_part(solution));
        found
    }

    pub fn number_of(&self, solution: &Solution) -> usize {
        solution.len() + usize::from(matches!(self.rules, Rules::Tour { open: true, .. }))
    }

    /// The numbers of a tour are seen to where it is found.
    fn extends_part(&self, solution: &Solution) -> bool {
        let (parts, holder) =
            (&self.part.parts, |cell| solution.iter().position(|part| part.1.contains(cell)));
        match self.rules {
            Rules::Cut { .. } => {
                parts.iter().all(|letter| letter.1.iter().map(holder).all_equal())
                    && parts.iter().map(|letter| holder(&letter.1[0])).all_unique()
            }
            Rules::Tile { .. } => parts.iter().all(|laid| solution.iter().any(|own| own.1 == laid.1)),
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

    /// Each piece is its kind and its cell.
    fn place(&self, free: &[(usize, Cell)], chosen: &mut Vec<(usize, Cell)>, found: &mut BTreeSet<Solution>) {
        let Rules::Place { pieces, holes_block, regular, dominate, may_attack } = &self.rules else {
            unreachable!()
        };
        let attacked = |&(kind, cell): &(usize, Cell)| self.reach(cell, &pieces[kind].0, *holes_block);
        let cells = chosen.iter().map(|piece| piece.1).collect_vec();
        let is_regular = || {
            let lattice = |step: Cell| {
                let multiples = (0..self.rows).map(|k| self.add(cells[0], (k * step.0, k * step.1)));
                multiples.sorted().dedup().collect_vec()
            };
            !cells.is_empty() && iproduct!(0..self.rows, 0..self.rows).any(|step| lattice(step) == cells)
        };
        let of_kind = |kind| chosen.iter().filter(|piece| piece.0 == kind).count();
        let held = |region: &BTreeSet<Cell>| cells.iter().filter(|cell| region.contains(cell)).count();
        if (0..pieces.len()).all(|kind| pieces[kind].1.is_none_or(|number| number == of_kind(kind)))
            && self.marked.iter().all(|cell| cells.contains(cell))
            && self.quotas.iter().all(|(region, range)| range.contains(&held(region)))
            && regular.is_none_or(|wanted| is_regular() == wanted)
            && (!dominate
                || self.cells == chosen.iter().flat_map(attacked).chain(cells.iter().copied()).collect())
        {
            found.insert(chosen.iter().map(|&(kind, cell)| (kind, vec![cell])).collect());
        }
        if self.number == Number::Exactly(chosen.len()) {
            return;
        }
        for (index, piece) in free.iter().enumerate() {
            let reached = attacked(piece);
            let is_at_peace = |other: &(usize, Cell)| {
                !reached.contains(&other.1) && (other.0 == piece.0 || !attacked(other).contains(&piece.1))
            };
            let rest = free[index + 1..]
                .iter()
                .filter(|other| other.1 != piece.1 && (*may_attack || is_at_peace(other)));
            chosen.push(*piece);
            self.place(&rest.copied().collect_vec(), chosen, found);
            chosen.pop();
        }
    }

    fn tile(&self, left: BTreeSet<Cell>, laid: &mut Vec<(usize, Vec<Cell>)>, found: &mut BTreeSet<Solution>) {
        let Rules::Tile { tiles, gaps } = &self.rules else { unreachable!() };
        let uses =
            (0..tiles.len()).map(|tile| laid.iter().filter(|part| part.0 == tile).count()).collect_vec();
        let Some(&first) = left.first() else {
            if tiles.iter().zip(&uses).all(|(tile, uses)| tile.1.contains(uses)) {
                found.insert(laid.iter().cloned().collect());
            }
            return;
        };
        if *gaps {
            self.tile(&left - &[first].into(), laid, found);
        }
        for tile in (0..tiles.len()).filter(|&tile| uses[tile] < *tiles[tile].1.end()) {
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
                self.tile(&left - &cells, laid, found);
                laid.pop();
            }
        }
    }

    fn tour(&self, path: &mut Vec<Cell>, found: &mut BTreeSet<Solution>) {
        let Rules::Tour { rides, open, has_length, .. } = &self.rules else { unreachable!() };
        let (first, last) = (path[0], path[path.len() - 1]);
        let onward = self.reach(last, rides, false);
        if (path.len() == self.cells.len() || *has_length)
            && path.len() > usize::from(*has_length)
            && (*open || (path.len() >= 3 && onward.contains(&first)))
            && self.marked.iter().all(|end| [first, last].contains(end))
            && self.has_numbers(path, *open)
        {
            let stops = path.iter().copied().chain((!open).then_some(first));
            found.insert(stops.tuple_windows().map(|(from, to)| self.part(0, [from, to])).collect());
        }
        // A cycle is followed from its least cell.
        let may_go_on = *open || *has_length || Some(&first) == self.cells.first();
        for next in onward.into_iter().filter(|&next| may_go_on && (*open || next > first)) {
            if !path.contains(&next) {
                path.push(next);
                self.tour(path, found);
                path.pop();
            }
        }
    }

    /// Those of the maps that are no product of earlier ones. An orbit costs a step for each member and map.
    pub fn generators(&self, maps: &[Map]) -> Vec<Map> {
        let kinds = if let Rules::Tile { tiles, .. } = &self.rules { tiles.len() } else { 1 };
        let identity = iproduct!(0..kinds, self.cells.iter().copied()).collect_vec();
        let then = |map: Map, product: &[(usize, Cell)]| {
            let moved = |&(kind, cell): &_| (self.tile_image(map, kind).unwrap(), self.apply(map, cell));
            product.iter().map(moved).collect_vec()
        };
        let mut generators = Vec::new();
        let mut products = FxHashSet::from_iter([identity.clone()]);
        for &map in maps {
            if products.contains(&then(map, &identity)) {
                continue;
            }
            generators.push(map);
            let mut stack = products.iter().cloned().collect_vec();
            while let Some(product) = stack.pop() {
                let onward = generators.iter().map(|&map| then(map, &product));
                stack.extend(onward.filter(|product| products.insert(product.clone())));
            }
        }
        generators
    }

    /// The wanted solutions, in the classes that the maps generate.
    pub fn classes(&self, wanted: &BTreeSet<Solution>, maps: &[Map]) -> Vec<Vec<Solution>> {
        let mut unseen: FxHashSet<&Solution> = wanted.iter().collect();
        let mut classes = Vec::new();
        for solution in wanted {
            if unseen.contains(solution) {
                let mut class = self.orbit(solution, maps);
                class.retain(|member| unseen.remove(member));
                classes.push(class);
            }
        }
        classes
    }

    /// The solution, and then its other images under the group that the maps generate.
    fn orbit(&self, solution: &Solution, maps: &[Map]) -> Vec<Solution> {
        let mut seen = FxHashSet::default();
        let mut members = Vec::new();
        let mut stack = vec![solution.clone()];
        while let Some(member) = stack.pop() {
            if !seen.contains(&member) {
                stack.extend(maps.iter().map(|&map| self.image(map, &member)));
                seen.insert(member.clone());
                members.push(member);
            }
        }
        members
    }

    /// The lines of `--by symmetry`. Every image under the maps helps to type its class, wanted or not.
    pub fn by_symmetry(&self, classes: &[Vec<Solution>], maps: &[Map]) -> Vec<String> {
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
        let last_kind = |class: &Vec<Solution>| self.orbit(&class[0], maps).iter().map(kind).max().unwrap();
        let counts: BTreeMap<_, _> = classes.iter().counts_by(last_kind).into_iter().collect();
        counts.into_iter().map(|(kind, count)| format!("{} {count}", TYPES[kind])).collect()
    }
}
