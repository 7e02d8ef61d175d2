//! Sets of edges of a piece's graph, and its colourings.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Cell, Puzzle, Rides, Rules, Solution, groups, has};

impl Puzzle {
    pub fn edges(&self, rides: &Rides) -> Vec<[Cell; 2]> {
        let onward =
            |&cell: &Cell| self.reach(cell, rides, false).into_iter().map(move |other| [cell, other]);
        self.cells.iter().flat_map(onward).filter(|[a, b]| a < b).collect()
    }

    pub(super) fn links(&self) -> BTreeSet<Solution> {
        let Rules::Link { rides, degrees, connected, acyclic } = &self.rules else { unreachable!() };
        let is_allowed = |links: &Vec<[Cell; 2]>| {
            let degree = |cell| links.iter().filter(|link| link.contains(cell)).count();
            let groups = || groups(self.cells.iter().copied(), links.iter().copied());
            self.cells.iter().all(|cell| has(degrees, degree(cell)))
                && (!connected || groups() <= 1)
                && (!acyclic || groups() + links.len() == self.cells.len())
        };
        let sets = self.edges(rides).into_iter().powerset().filter(is_allowed);
        sets.map(|links| links.into_iter().map(|link| self.part(0, link)).collect()).collect()
    }

    pub(super) fn colourings(&self, rides: &Rides, colours: usize) -> BTreeSet<Solution> {
        let mut found = BTreeSet::from([Solution::new()]);
        for &cell in &self.cells {
            let attacked = self.reach(cell, rides, false);
            let mut longer = BTreeSet::new();
            for (start, colour) in found.iter().cartesian_product(0..colours) {
                if !start.iter().any(|(own, cells)| *own == colour && attacked.contains(&cells[0])) {
                    longer.insert(start | &[(colour, vec![cell])].into());
                }
            }
            found = longer;
        }
        found
    }
}
