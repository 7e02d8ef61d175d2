//! A cover of the board by lines that each hold few pieces, which bounds their number.

use itertools::Itertools;

use super::placement::{Placement, Switches};
use super::quota::overlap;
use crate::base::{Result, refuse};
use crate::board::Cell;
use crate::problem::Totals;
use crate::puzzle::extremity::Extremity;
use crate::puzzle::rules::{Request, Rules};

impl Placement {
    /// The best cover that is known, for any number of one piece. A line of one cell goes without saying.
    pub(super) fn best_cover(&self) -> Result<Vec<Vec<Cell>>> {
        // Other rules may exclude cells too, but no checker of a cover could tell.
        let switches = Switches { connected: false, extremity: Extremity::default(), ..self.switches };
        let victims = if self.is_peaceful() { Totals::exactly(0) } else { Totals::at_least(0) };
        let plain = Placement {
            victims,
            guards: Totals::at_least(0),
            patterns: Vec::new(),
            switches,
            ..self.clone()
        };
        let problem = plain.state(Request::default())?.problem;
        let cells = self.board.cells().collect_vec();
        let partitions = problem.partitions(&problem.choices().map(|choice| (choice, 1)).collect_vec());
        let lines = partitions[0].0.iter().filter(|line| line.len() > 1);
        let mut best =
            lines.map(|line| line.iter().map(|term| cells[term.0 as usize]).collect_vec()).collect_vec();
        for quota in self.quotas.iter().filter(|quota| quota.span.most.is_some()) {
            let regions = quota.regions(&self.board);
            if overlap(&regions) {
                continue;
            }
            let regions = regions.into_iter().map(|region| region.cells);
            let regions = regions.filter(|cells| !cells.is_empty()).collect_vec();
            if self.capacity_of(&regions)? < self.capacity_of(&best)? {
                best = regions;
            }
        }
        Ok(best)
    }

    /// The most pieces that the lines and the other cells hold, by the plain definition. Each line must be cells
    /// that all attack each other, or lie in one region of a quota.
    pub(super) fn capacity_of(&self, lines: &[Vec<Cell>]) -> Result<u32> {
        let frame = self.board.frame;
        let mut quotas = Vec::new();
        for quota in &self.quotas {
            let mut region_of = vec![None; frame.area()];
            for (index, region) in quota.regions(&self.board).into_iter().enumerate() {
                for cell in region.cells {
                    region_of[cell as usize] = Some(index);
                }
            }
            quotas.extend(quota.span.most.map(|most| (most, region_of)));
        }

        let mut is_covered = vec![false; frame.area()];
        let mut most = 0;
        for line in lines {
            let is_within = |region_of: &[Option<usize>]| {
                matches!(line.iter().map(|&cell| region_of[cell as usize]).all_equal_value(), Ok(Some(_)))
            };
            let by_quotas =
                quotas.iter().filter(|(_, region_of)| is_within(region_of)).map(|&(most, _)| most);
            let Some(held) = by_quotas.chain(self.all_attack(line).then_some(1)).min() else {
                refuse!("the cells {} neither all attack each other nor share a quota", frame.names(line));
            };
            most += held.min(line.len() as u32);
            for &cell in line {
                is_covered[cell as usize] = true;
            }
        }
        Ok(most + self.board.cells().filter(|&cell| !is_covered[cell as usize]).count() as u32)
    }

    fn all_attack(&self, line: &[Cell]) -> bool {
        let attacks_rest = |(index, &cell): (usize, &Cell)| {
            let attacked = self.attacks(0).targets(cell);
            line[index + 1..].iter().all(|other| attacked.binary_search(other).is_ok())
        };
        self.is_peaceful() && line.iter().enumerate().all(attacks_rest)
    }
}
