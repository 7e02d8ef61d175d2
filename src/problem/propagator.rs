//! A partial assignment with propagation and undo, for any problem.
//!
//! It cuts problems into cubes, samples their search trees, and searches whatever the bitset kernel
//! cannot. Every constraint but connectivity comes down to *rows*: weighted literals whose total must
//! land in a range.

use itertools::Itertools;

use super::choice::{Choice, Lit, made};
use super::constraint::Constraint;
use super::definition::Problem;
use super::graph::{Region, Spanning};
use super::paths::{Paths, PathsMark};
use super::trail::Trail;
use crate::base::Lists;

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Between(u32, u32),
    /// A vertex that the cycle may pass through or miss.
    NoneOrTwo,
    /// The total, modulo two.
    Parity(u32),
}

#[derive(Clone, Copy)]
struct Row {
    demand: Demand,
    heaviest: u32,
    /// The weight of the true literals, and of the undecided ones.
    held: u32,
    open: u32,
}

/// A point to which the assignment can be rolled back.
pub struct Mark {
    trail: usize,
    paths: Vec<PathsMark>,
}

pub struct Propagator<'a> {
    trail: Trail,
    /// How much of the trail has been counted into the rows.
    counted: usize,
    rows: Vec<Row>,
    terms: Lists<(Lit, u32)>,
    /// For each literal, its rows and its weight in each.
    uses: Lists<(u32, u32)>,
    paths: Vec<Paths<'a>>,
    regions: Vec<&'a Region>,
    spannings: Vec<&'a Spanning>,
}

impl<'a> Propagator<'a> {
    /// The assignment that the constraints force at once, or `None` if they conflict.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        Propagator::under(problem, |_| true)
    }

    /// The same, under only some of the constraints.
    pub fn under(problem: &'a Problem, is_heeded: impl Fn(&Constraint) -> bool) -> Option<Self> {
        let (mut rows, mut terms) = (Vec::new(), Lists::default());
        let (mut paths, mut regions, mut spannings) = (Vec::new(), Vec::new(), Vec::new());
        let mut add = |demand, row: &mut dyn Iterator<Item = (Lit, u32)>| {
            terms.push(row);
            let weights = terms[rows.len()].iter().map(|term: &(Lit, u32)| term.1);
            rows.push(Row {
                demand,
                heaviest: weights.clone().max().unwrap_or(0),
                held: 0,
                open: weights.sum(),
            });
        };
        let once = |&choice: &Choice| (made(choice), 1);
        for constraint in problem.constraints.iter().filter(|constraint| is_heeded(constraint)) {
            match constraint {
                Constraint::Clause(lits) => {
                    add(Demand::Between(1, u32::MAX), &mut lits.iter().map(|&l| (l, 1)))
                }
                Constraint::AtMostOne(choices) => add(Demand::Between(0, 1), &mut choices.iter().map(once)),
                Constraint::ExactlyOne(choices) => add(Demand::Between(1, 1), &mut choices.iter().map(once)),
                Constraint::Odd(choices) => add(Demand::Parity(1), &mut choices.iter().map(once)),
                Constraint::Even(choices) => add(Demand::Parity(0), &mut choices.iter().map(once)),
                Constraint::Sum(sum) => {
                    let demand = Demand::Between(sum.total, sum.total);
                    add(demand, &mut sum.terms.iter().map(|&(choice, weight)| (made(choice), weight)));
                }
                Constraint::Between(sum) => {
                    let demand = Demand::Between(sum.least, sum.most);
                    add(demand, &mut sum.terms.iter().map(|&(choice, weight)| (made(choice), weight)));
                }
                Constraint::Connected(region) => {
                    add(Demand::Between(1, u32::MAX), &mut region.members.iter().map(once));
                    regions.push(region);
                }
                Constraint::Spanning(graph) => spannings.push(graph),
                Constraint::Cycle(cycle) => {
                    for (edges, &required) in cycle.incidence().iter().zip(&cycle.required) {
                        let demand = if required { Demand::Between(2, 2) } else { Demand::NoneOrTwo };
                        add(demand, &mut edges.iter().map(|&edge| once(&cycle.edges[edge as usize].choice)));
                    }
                    paths.push(Paths::new(cycle, problem.len()));
                }
            }
        }
        let uses = (0..).zip(terms.iter()).flat_map(|(row, terms)| {
            terms.iter().map(move |&(lit, weight)| (lit.lidx() as u32, (row, weight)))
        });
        let uses = Lists::grouped(2 * problem.len(), uses);
        let trail = Trail { values: vec![None; problem.len()], lits: Vec::new() };
        let mut propagator = Propagator { trail, counted: 0, rows, terms, uses, paths, regions, spannings };
        for row in 0..propagator.rows.len() {
            if !propagator.enforce(row) {
                return None;
            }
        }
        propagator.propagate().then_some(propagator)
    }

    pub fn value(&self, choice: Choice) -> Option<bool> {
        self.trail.values[choice as usize]
    }

    /// The value of each choice.
    pub fn fixed(&self) -> &[Option<bool>] {
        &self.trail.values
    }

    /// Every literal that is true so far.
    pub fn trail(&self) -> &[Lit] {
        &self.trail.lits
    }

    pub fn undecided(&self) -> usize {
        self.trail.values.len() - self.trail.lits.len()
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// How many rows still need their one literal.
    pub fn unfilled(&self) -> usize {
        self.rows.iter().filter(|row| row.demand == Demand::Between(1, 1) && row.held == 0).count()
    }

    /// How many rows still need one literal or more.
    pub fn unmet(&self) -> usize {
        self.rows.iter().filter(|row| matches!(row.demand, Demand::Between(1, _)) && row.held == 0).count()
    }

    /// The values, with the undecided choices not made.
    pub fn values(&self) -> Vec<bool> {
        self.trail.values.iter().map(|&value| value == Some(true)).collect()
    }

    pub fn mark(&self) -> Mark {
        debug_assert_eq!(self.counted, self.trail.lits.len(), "a mark is taken only after propagation");
        Mark { trail: self.trail.lits.len(), paths: self.paths.iter().map(Paths::mark).collect() }
    }

    /// Whether propagation leaves these literals standing. The assignment stays as it is.
    pub fn allows(&mut self, lits: &[Lit]) -> bool {
        let mark = self.mark();
        let is_allowed = self.assume(lits);
        self.rollback(&mark);
        is_allowed
    }

    /// Makes these literals true. After a conflict, which returns false, only `rollback` may follow.
    pub fn assume(&mut self, lits: &[Lit]) -> bool {
        for &lit in lits {
            if !self.trail.set(lit) {
                return false;
            }
        }
        self.propagate()
    }

    pub fn rollback(&mut self, mark: &Mark) {
        for (index, lit) in self.trail.lits.drain(mark.trail..).enumerate() {
            self.trail.values[lit.vidx()] = None;
            if mark.trail + index < self.counted {
                for &(row, weight) in &self.uses[lit.lidx()] {
                    self.rows[row as usize].held -= weight;
                    self.rows[row as usize].open += weight;
                }
                for &(row, weight) in &self.uses[(!lit).lidx()] {
                    self.rows[row as usize].open += weight;
                }
            }
        }
        self.counted = mark.trail;
        for (paths, mark) in self.paths.iter_mut().zip(&mark.paths) {
            paths.rollback(mark);
        }
    }

    /// Literals of which each solution has exactly one, from the tightest row. Empty at a solution.
    pub fn branches(&self) -> Vec<Lit> {
        let lacks_one = |row: &Row| match row.demand {
            Demand::Between(least, most) => least == most && row.held + 1 == least,
            Demand::NoneOrTwo => row.held == 1,
            Demand::Parity(_) => false,
        };
        let tightest = |wanted: &dyn Fn(&Row) -> bool| {
            let rows = self.rows.iter().enumerate().filter(|(_, row)| row.open > 0 && wanted(row));
            rows.min_by_key(|(_, row)| row.open).map(|(index, _)| self.open_lits(index))
        };
        if let Some(lits) = tightest(&lacks_one) {
            return lits.unique().collect();
        }
        let is_short = |row: &Row| matches!(row.demand, Demand::Between(least, _) if row.held < least);
        let lit = tightest(&is_short).and_then(|mut lits| lits.next());
        let lit = lit
            .or_else(|| self.trail.values.iter().position(Option::is_none).map(|free| made(free as Choice)));
        lit.map_or(Vec::new(), |lit| vec![lit, !lit])
    }

    fn open_lits(&self, row: usize) -> impl Iterator<Item = Lit> {
        self.terms[row].iter().map(|term| term.0).filter(|&lit| self.trail.is_open(lit))
    }

    fn propagate(&mut self) -> bool {
        loop {
            while let Some(&lit) = self.trail.lits.get(self.counted) {
                if !self.count(lit) {
                    return false;
                }
            }
            for region in 0..self.regions.len() {
                if !self.confine(self.regions[region]) {
                    return false;
                }
            }
            if self.counted == self.trail.lits.len() {
                let may_be_on = |on: Lit| self.trail.values[on.vidx()] != Some(on.is_neg());
                return self.spannings.iter().all(|graph| graph.parts(may_be_on).1 == 1);
            }
        }
    }

    /// Counts the next literal of the trail into its rows and paths, and draws the consequences.
    fn count(&mut self, lit: Lit) -> bool {
        self.counted += 1;
        for &(row, weight) in &self.uses[lit.lidx()] {
            self.rows[row as usize].held += weight;
            self.rows[row as usize].open -= weight;
        }
        for &(row, weight) in &self.uses[(!lit).lidx()] {
            self.rows[row as usize].open -= weight;
        }
        for side in [lit.lidx(), (!lit).lidx()] {
            for index in 0..self.uses[side].len() {
                let row = self.uses[side][index].0 as usize;
                // A full row has already shut out its other literals, and need not be read again for each.
                let is_full = matches!(self.rows[row], Row { demand: Demand::Between(_, most), held, .. } if held == most);
                if (side == lit.lidx() || !is_full) && !self.enforce(row) {
                    return false;
                }
            }
        }
        for paths in &mut self.paths {
            if lit.is_pos() && !paths.extend(lit.vidx32(), &mut self.trail) {
                return false;
            }
        }
        true
    }

    /// Sets the literals that a row forces. False if it cannot be met.
    fn enforce(&mut self, row: usize) -> bool {
        let Row { demand, heaviest, held, open } = self.rows[row];
        let (least, most) = match demand {
            Demand::Between(least, most) => (least, most),
            Demand::NoneOrTwo if held > 0 => (2, 2),
            Demand::NoneOrTwo => (0, if open < 2 { 0 } else { 2 }),
            Demand::Parity(_) if open > 1 => return true,
            // With one literal left, only one total has the parity.
            Demand::Parity(parity) => {
                let total = held + (held + parity) % 2;
                (total, total)
            }
        };
        if held > most || held + open < least {
            return false;
        }
        // A literal that would overshoot is false, and one that cannot be spared is true.
        let (room, spare) = (most - held, held + open - least);
        if open > 0 && heaviest > room.min(spare) {
            for &(lit, weight) in &self.terms[row] {
                if self.trail.is_open(lit) && weight > room.min(spare) {
                    self.trail.set(if weight > room { !lit } else { lit });
                }
            }
        }
        true
    }

    /// Rules out the vertices that can no longer be joined to a chosen one.
    fn confine(&mut self, region: &Region) -> bool {
        let parts = region.parts(|choice| self.value(choice) != Some(false));
        let is_chosen = |&vertex: &u32| self.value(region.members[vertex as usize]) == Some(true);
        let Some(home) = parts.iter().position(|part| part.iter().any(is_chosen)) else { return true };
        let strays = parts.iter().enumerate().filter(|&(part, _)| part != home).flat_map(|(_, part)| part);
        for &vertex in strays {
            if !self.trail.set(!made(region.members[vertex as usize])) {
                return false;
            }
        }
        true
    }
}
