//! The motions that keep a puzzle, and the classes that they make.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::{Cell, Grid, Map, Matrix, Number, Puzzle, Rules, Solution, cell, normalised, split, turned};

impl Puzzle {
    /// The corners of the least rectangle or box about the cells, which goes all round a wrapped axis, and takes in a twisted frame.
    fn bounds(&self) -> [[i32; 3]; 2] {
        let span = |axis: usize| {
            let ends = self.cells.iter().map(|&cell| split(cell)[axis]).minmax().into_option();
            ends.filter(|_| !self.is_joined()[axis] && !self.is_twisted)
                .unwrap_or((0, self.sides()[axis] - 1))
        };
        [[0, 1, 2].map(|axis| span(axis).0), [0, 1, 2].map(|axis| span(axis).1)]
    }

    /// The turn about the centre of the cells, or a point near it, and whether it is the centre. `None` if it does not fit.
    pub fn near_centre(&self, matrix: Matrix) -> Option<(Map, bool)> {
        let [low, high] = self.bounds();
        if self.grid == Grid::Hexagons && !self.wraps.0 {
            // Whatever keeps a shape carries some cell to the first.
            let cells = if self.cells.is_empty() { self.frame() } else { self.cells.clone() };
            let first = cells.iter().map(|&cell| turned(matrix, cell)).min()?;
            let map = Map { matrix, shift: (cells.first()?.0 - first.0, cells.first()?.1 - first.1) };
            return self.keeps(map, &cells).then_some((map, true));
        }
        let [twice, extent] = [1, -1].map(|sign| [0, 1, 2].map(|axis| high[axis] + sign * low[axis]));
        let shift = [0, 1, 2].map(|axis| twice[axis] - split(turned(matrix, cell(twice)))[axis]);
        let map = Map { matrix, shift: cell(shift.map(|along| along.div_euclid(2))) };
        let fits = |axis: usize| {
            self.is_joined()[axis] || split(turned(matrix, cell(extent)))[axis].abs() == extent[axis]
        };
        ((0..3).all(fits) && self.keeps_joins(map)).then_some((map, shift.iter().all(|along| along % 2 == 0)))
    }

    /// The turn about the centre of the cells, if their bounds allow it.
    pub fn turn(&self, name: &str) -> Option<Map> {
        self.near_centre(self.grid.matrix(name)?).filter(|turn| turn.1).map(|turn| turn.0)
    }

    pub fn shifted(&self, map: Map) -> Vec<Map> {
        let rounds = if self.is_twisted { 2 } else { 1 };
        let along = |axis: usize, rounds: i32| {
            0..if self.is_joined()[axis] { rounds * self.sides()[axis] } else { 1 }
        };
        let shifts = iproduct!(along(0, rounds), along(1, 1), along(2, 1)).map(|shift| cell(shift.into()));
        let maps = shifts.map(|(x, y)| Map { shift: (map.shift.0 + x, map.shift.1 + y), ..map });
        maps.filter(|&map| self.keeps_joins(map)).collect()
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
        let [low, high] = self.bounds();
        // Only squares and tori have maps that some piece lacks.
        let may_lack = self.grid == Grid::Squares && !self.is_twisted
            || self.grid.turns().iter().all(|turn| turn.1 != map.matrix);
        let keeps_moves = |rides: &[(Cell, i32)]| {
            if !may_lack {
                return true;
            }
            let offsets =
                rides.iter().flat_map(|&((x, y), range)| (1..=range).map(move |k| self.wrap((k * x, k * y))));
            let offsets: BTreeSet<Cell> = offsets
                .filter(|&(x, y)| {
                    x.abs() <= high[0] - low[0] && y.abs() <= high[1] - low[1] && (x, y) != (0, 0)
                })
                .collect();
            self.keeps(Map { shift: (0, 0), ..map }, &offsets)
        };
        self.keeps(map, &self.cells)
            && match &self.rules {
                Rules::Cut { .. } | Rules::Parts { .. } => true,
                Rules::Place(rules) => {
                    self.keeps_patterns(map, rules)
                        && rules.pieces.iter().all(|(rides, _)| {
                            let is_blocked = rules.holes_block
                                && self.cells.len() < self.sides().iter().product::<i32>() as usize;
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
        let turns = self
            .grid
            .turns()
            .iter()
            .filter_map(|turn| self.turn(&turn.0))
            .filter(|&map| self.has(map))
            .collect_vec();
        let kind = |solution: &Solution| {
            let own = turns.iter().filter(|&&map| self.image(map, solution) == *solution);
            self.grid.type_of(&own.map(|map| map.matrix).collect_vec())
        };
        let last_kind = |class: &Vec<Solution>| self.orbit(&class[0], maps).iter().map(kind).max().unwrap();
        let counts: BTreeMap<_, _> = classes.iter().counts_by(last_kind).into_iter().collect();
        counts.into_iter().map(|(kind, count)| format!("{} {count}", self.grid.types()[kind])).collect()
    }
}
