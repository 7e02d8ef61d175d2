//! A partial assignment with propagation and undo, for any problem.
//!
//! It cuts problems into cubes, samples their search trees, and searches whatever the bitset kernel
//! cannot. Every constraint but those on graphs comes down to *rows*: weighted literals whose total must
//! land in a range. Of the rows of some cases, only one need hold.

use itertools::Itertools;

use super::case::Case;
use super::choice::{Choice, Lit, Weighted, made};
use super::components::Components;
use super::constraint::Constraint;
use super::definition::Problem;
use super::graph::{Bond, Bonds, Region};
use super::parting;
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
    /// A case of the alternatives with this index. Each of its literals that fails outweighs all its terms.
    Case(u32),
}

/// The cases of one constraint, whose rows follow one another.
#[derive(Clone, Copy)]
struct Alternatives<'a> {
    first_row: usize,
    cases: &'a [Case],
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

#[derive(Default)]
pub struct Propagator<'a> {
    trail: Trail,
    /// How much of the trail has been counted into the rows.
    counted: usize,
    rows: Vec<Row>,
    terms: Lists<(Lit, u32)>,
    /// For each literal, its rows and its weight in each.
    uses: Lists<(u32, u32)>,
    alternatives: Vec<Alternatives<'a>>,
    paths: Vec<Paths<'a>>,
    regions: Vec<&'a Region>,
    spannings: Vec<&'a Bonds>,
    forests: Vec<&'a Bonds>,
    partings: Vec<&'a Components>,
}

impl<'a> Propagator<'a> {
    /// The assignment that the constraints force at once, or `None` if they conflict.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        Propagator::under(problem, |_| true)
    }

    /// The same, under only some of the constraints.
    pub fn under(problem: &'a Problem, is_heeded: impl Fn(&Constraint) -> bool) -> Option<Self> {
        let mut propagator = Propagator::default();
        propagator.trail.values = vec![None; problem.len()];
        for constraint in problem.constraints.iter().filter(|constraint| is_heeded(constraint)) {
            propagator.add(constraint);
        }
        let uses = (0..).zip(propagator.terms.iter()).flat_map(|(row, terms)| {
            terms.iter().map(move |&(lit, weight)| (lit.lidx() as u32, (row, weight)))
        });
        propagator.uses = Lists::grouped(2 * problem.len(), uses);
        for row in 0..propagator.rows.len() {
            if !propagator.enforce(row) {
                return None;
            }
        }
        propagator.propagate().then_some(propagator)
    }

    fn add(&mut self, constraint: &'a Constraint) {
        let once = |&choice: &Choice| (made(choice), 1);
        let weighted = |&(choice, weight): &Weighted| (made(choice), weight);
        let some = Demand::Between(1, u32::MAX);
        match constraint {
            Constraint::Clause(lits) => self.add_row(some, lits.iter().map(|&lit| (lit, 1))),
            Constraint::AtMostOne(choices) => self.add_row(Demand::Between(0, 1), choices.iter().map(once)),
            Constraint::ExactlyOne(choices) => self.add_row(Demand::Between(1, 1), choices.iter().map(once)),
            Constraint::Odd(choices) => self.add_row(Demand::Parity(1), choices.iter().map(once)),
            Constraint::Even(choices) => self.add_row(Demand::Parity(0), choices.iter().map(once)),
            Constraint::Sum(sum) => {
                self.add_row(Demand::Between(sum.total, sum.total), sum.terms.iter().map(weighted));
            }
            Constraint::Between(sum) => {
                self.add_row(Demand::Between(sum.least, sum.most), sum.terms.iter().map(weighted));
            }
            Constraint::Cases(cases) => {
                // A plain range is a demand that the search can branch on.
                let demand = match (&cases[..], cases[0].totals.ranges()) {
                    ([_], &[[least, most]]) => Demand::Between(least, most),
                    _ => Demand::Case(self.alternatives.len() as u32),
                };
                self.alternatives.push(Alternatives { first_row: self.rows.len(), cases });
                for case in cases {
                    let too_much = case.weight() + 1;
                    let failures = case.lits.iter().map(|&lit| (!lit, too_much));
                    self.add_row(demand, case.terms.iter().map(weighted).chain(failures));
                }
            }
            Constraint::Connected(region) => {
                self.add_row(some, region.members.iter().map(once));
                self.regions.push(region);
            }
            Constraint::Spanning(graph) => self.spannings.push(graph),
            Constraint::Acyclic(graph) => self.forests.push(graph),
            Constraint::Components(rules) => self.partings.push(rules),
            Constraint::Cycle(cycle) => {
                for (edges, &required) in cycle.incidence().iter().zip(&cycle.required) {
                    let demand = if required { Demand::Between(2, 2) } else { Demand::NoneOrTwo };
                    self.add_row(demand, edges.iter().map(|&edge| once(&cycle.edges[edge as usize].choice)));
                }
                self.paths.push(Paths::new(cycle, self.trail.values.len()));
            }
        }
    }

    fn add_row(&mut self, demand: Demand, terms: impl Iterator<Item = (Lit, u32)>) {
        self.terms.push(terms);
        let weights = self.terms[self.rows.len()].iter().map(|term| term.1);
        self.rows.push(Row {
            demand,
            heaviest: weights.clone().max().unwrap_or(0),
            held: 0,
            open: weights.sum(),
        });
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
            Demand::Parity(_) | Demand::Case(_) => false,
        };
        if let Some(lits) = self.tightest(lacks_one) {
            return lits.unique().collect();
        }
        let is_short = |row: &Row| matches!(row.demand, Demand::Between(least, _) if row.held < least);
        let lit = self.tightest(is_short).and_then(|mut lits| lits.next());
        // A part grows for as long as it can, since cuts that come first leave only crumbs.
        let bonds = self.partings.iter().flat_map(|rules| &rules.graph.bonds);
        let lit = lit
            .or_else(|| bonds.map(|bond| bond.on).find(|&on| self.trail.is_open(on)))
            .or_else(|| self.trail.values.iter().position(Option::is_none).map(|free| made(free as Choice)));
        lit.map_or(Vec::new(), |lit| vec![lit, !lit])
    }

    /// The open literals of the wanted row that has the fewest.
    fn tightest(&self, is_wanted: impl Fn(&Row) -> bool) -> Option<impl Iterator<Item = Lit>> {
        let rows = self.rows.iter().enumerate().filter(|(_, row)| row.open > 0 && is_wanted(row));
        let (row, _) = rows.min_by_key(|(_, row)| row.open)?;
        Some(self.terms[row].iter().map(|term| term.0).filter(|&lit| self.trail.is_open(lit)))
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
            for forest in 0..self.forests.len() {
                if !self.keep_acyclic(self.forests[forest]) {
                    return false;
                }
            }
            if !self.partings.iter().all(|rules| parting::propagate(rules, &mut self.trail)) {
                return false;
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
                let is_settled = match self.rows[row] {
                    Row { demand: Demand::Between(least, u32::MAX), held, .. } => held >= least,
                    // A full row has already shut out its other literals, and need not be read again for each.
                    Row { demand: Demand::Between(_, most), held, .. } => held == most && side != lit.lidx(),
                    _ => false,
                };
                if !is_settled && !self.enforce(row) {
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
            Demand::Case(index) => return self.enforce_last_case(self.alternatives[index as usize]),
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

    /// Nothing is forced while two cases may still hold. Inlined, this would slow down every other row.
    #[inline(never)]
    fn enforce_last_case(&mut self, Alternatives { first_row, cases }: Alternatives) -> bool {
        let may_hold = |(row, case): &(usize, &Case)| {
            let Row { held, open, .. } = self.rows[*row];
            case.totals.has_any(held, held + open)
        };
        let mut possible = (first_row..).zip(cases).filter(may_hold);
        let Some((row, case)) = possible.next() else { return false };
        if possible.next().is_some() {
            return true;
        }
        let Row { held, open, .. } = self.rows[row];
        if case.totals.has_all(held, held + open) {
            return true;
        }
        for &(lit, weight) in &self.terms[row] {
            if !self.trail.is_open(lit) {
                continue;
            } else if !case.totals.has_any(held + weight, held + open) {
                self.trail.set(!lit);
            } else if !case.totals.has_any(held, held + open - weight) {
                self.trail.set(lit);
            }
        }
        true
    }

    /// Rules out the bonds that would close a cycle.
    #[inline(never)]
    fn keep_acyclic(&mut self, graph: &Bonds) -> bool {
        let Some(tree_of) = graph.forest(|on| self.value(on.vidx32()) == Some(true)) else { return false };
        for &Bond { ends: [u, v], on } in &graph.bonds {
            if self.trail.is_open(on) && tree_of[u as usize] == tree_of[v as usize] {
                self.trail.set(!on);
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
