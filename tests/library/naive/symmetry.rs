//! The motions that keep a puzzle, and the classes that they make.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::{Cell, Map, Number, Puzzle, Rules, Solution, TURNS, normalised, turned};

impl Puzzle {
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
            let image = |(kind, cells): &(usize, Vec<Cell>)| {
                self.part(*kind, cells.iter().map(|&c| self.apply(map, c)))
            };
            self.unlabelled(parts.iter().map(image).collect())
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
                Rules::Cut { .. } | Rules::Parts { .. } => true,
                Rules::Place(rules) => {
                    self.keeps_patterns(map, rules)
                        && rules.pieces.iter().all(|(rides, _)| {
                            let is_blocked =
                                rules.holes_block && self.cells.len() < (self.rows * self.cols) as usize;
                            let has_image = |&(step, range): &(Cell, i32)| {
                                rides.contains(&(turned(map.matrix, step), range))
                            };
                            keeps_moves(rides) && (!is_blocked || rides.iter().all(has_image))
                        })
                }
                Rules::Tile { tiles, counted, .. } => {
                    (0..tiles.len()).all(|tile| self.tile_image(map, tile).is_some())
                        && counted.is_none_or(|tile| self.tile_image(map, tile) == Some(tile))
                }
                Rules::Tour { rides, .. } | Rules::Link { rides, .. } | Rules::Colour { rides, .. } => {
                    keeps_moves(rides)
                }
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
        self.unlabelled(solution.iter().map(part).collect())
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
