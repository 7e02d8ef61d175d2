//! Propagator symmetry breaking: a few clauses that leave at least one solution of each class.
//!
//! It goes down a chain of stabilisers. Each step says what some image of every solution meets, such as
//! "this line is empty" or "this choice is made", and goes on with the elements that keep that statement.
//! The few that are left at the end get short lex-leader constraints.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::formula::Formula;
use super::lex;
use crate::base::Result;
use crate::problem::{Action, Choice, Constraint, Lit, Partition, Problem, Propagator, lightest, made};

/// At five clauses a pair, these two keep the lex-leader constraints under 13,000 clauses.
const MOST_ELEMENTS: usize = 64;
const MOST_PAIRS: usize = 40;

pub fn break_symmetry(problem: &Problem, symmetry: &dyn Action, formula: &mut Formula) -> Result<()> {
    // With plainly no solution there is nothing to break.
    let Some(known) = Propagator::new(problem) else { return Ok(()) };
    let elements = (0..symmetry.order()).collect();
    let mut chain = Chain { problem, symmetry, elements, known, is_refuted: false };
    for lines in nearly_full_lines(problem) {
        chain.empty_a_line(&lines, formula);
    }
    while chain.favour_a_choice(formula) {}
    for &element in &chain.elements {
        lex::require_no_less(lex::moved(chain.undecided(), symmetry, element).take(MOST_PAIRS), formula);
    }
    formula.status()
}

/// Partitions in which every solution leaves a line empty, and few more than one. There, an empty line is
/// rarer than a piece, and so says more. Both use up the shifts, so one must be chosen.
fn nearly_full_lines(problem: &Problem) -> Vec<Partition> {
    let mut found = Vec::new();
    for constraint in &problem.constraints {
        let Constraint::Sum(sum) = constraint else { continue };
        if !sum.terms.iter().all(|(choice, _)| problem.defining().contains(choice)) {
            continue;
        }
        found.extend(problem.partitions(&sum.terms).into_iter().filter(|partition| {
            let with_none_empty: u32 = partition.0.iter().map(|line| lightest(line)).sum();
            with_none_empty > sum.total && (with_none_empty - sum.total).saturating_pow(2) < sum.total
        }));
    }
    found
}

struct Chain<'a> {
    problem: &'a Problem,
    symmetry: &'a dyn Action,
    /// The subgroup that maps the solutions which are left onto themselves.
    elements: Vec<usize>,
    /// What the unit clauses so far imply.
    known: Propagator<'a>,
    is_refuted: bool,
}

impl Chain<'_> {
    /// One of these lines is empty. If the group carries the first onto each, let it be the first.
    fn empty_a_line(&mut self, lines: &Partition, formula: &mut Formula) {
        let lines = lines.0.iter().map(|line| line.iter().map(|term| term.0).sorted().collect_vec());
        let lines = lines.collect_vec();
        let symmetry = self.symmetry;
        let image = |element| lines[0].iter().map(|&c| symmetry.image(element, c)).sorted().collect_vec();
        let images: FxHashSet<Vec<Choice>> = self.elements.iter().map(|&element| image(element)).collect();
        if lines.iter().all(|line| images.contains(line)) {
            self.fix(&lines[0].iter().map(|&choice| !made(choice)).collect_vec(), formula);
            self.elements.retain(|&element| image(element) == lines[0]);
        }
    }

    /// If any choice of the largest orbit is made, let it be the first. Returns whether it took a step.
    fn favour_a_choice(&mut self, formula: &mut Formula) -> bool {
        let orbit = self.largest_orbit();
        if orbit.len() < 2 {
            return false;
        }
        let may_be_empty = self.known.allows(&orbit.iter().map(|&choice| !made(choice)).collect_vec());
        if !may_be_empty {
            self.fix(&[made(orbit[0])], formula);
        } else if self.elements.len() > MOST_ELEMENTS {
            for &other in &orbit[1..] {
                formula.clause([!made(other), made(orbit[0])]);
            }
        } else {
            return false;
        }
        self.elements.retain(|&element| self.symmetry.image(element, orbit[0]) == orbit[0]);
        true
    }

    /// The first of the largest orbits of undecided choices, in order.
    fn largest_orbit(&self) -> Vec<Choice> {
        let mut is_seen = vec![false; self.problem.len()];
        let mut largest = Vec::new();
        for choice in self.undecided() {
            if is_seen[choice as usize] {
                continue;
            }
            let mut orbit = Vec::new();
            for &element in &self.elements {
                let image = self.symmetry.image(element, choice);
                if !is_seen[image as usize] {
                    is_seen[image as usize] = true;
                    orbit.push(image);
                }
            }
            if orbit.len() > largest.len() {
                largest = orbit;
            }
        }
        largest.sort_unstable();
        largest
    }

    fn fix(&mut self, lits: &[Lit], formula: &mut Formula) {
        for &lit in lits {
            formula.clause([lit]);
        }
        self.is_refuted = self.is_refuted || !self.known.assume(lits);
    }

    /// Nothing, once propagation has refuted the formula.
    fn undecided(&self) -> impl Iterator<Item = Choice> {
        self.problem.defining().filter(|&choice| !self.is_refuted && self.known.value(choice).is_none())
    }
}
