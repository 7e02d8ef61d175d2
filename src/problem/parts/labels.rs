//! Components as cells to pieces: a derived choice for each vertex and each part that may hold it.
//!
//! The parts are numbered in the order of their first vertices, so the cuts decide every choice. Each part is connected
//! if the whole graph is, once a hub is joined to those first vertices. So one constraint serves them all.

use itertools::{Itertools, iproduct};

use super::motions;
use super::stating::tightened;
use crate::base::{Result, limits};
use crate::problem::choice::{Choice, Lit, made};
use crate::problem::components::{Components, Likeness};
use crate::problem::definition::Problem;
use crate::problem::totals::Totals;

/// What one of those choices says. Parts are numbered from 0.
#[derive(Clone, Copy)]
pub enum Labelled {
    Holds {
        part: u32,
        vertex: u32,
    },
    /// The part holds this vertex or an earlier one.
    Begun {
        part: u32,
        vertex: u32,
    },
    /// The vertex is the first of its part.
    First(u32),
}

/// Each list is by part, and then by vertex.
struct Labels {
    holds: Vec<Vec<Choice>>,
    begun: Vec<Vec<Choice>>,
    firsts: Vec<Choice>,
}

impl Problem {
    /// Says what [`require_components`](Self::require_components) does, and returns what each new choice means.
    pub(crate) fn label_components(&mut self, rules: &Components) -> Result<Vec<Labelled>> {
        const ENTRIES_PER_LABEL: usize = 40;
        let Some(rules) = tightened(rules.clone()) else {
            self.require_components(rules.clone());
            return Ok(Vec::new());
        };
        limits::ENTRIES.check(ENTRIES_PER_LABEL * rules.graph.vertices * *rules.number.end() as usize)?;
        let (labels, meanings) = Labels::new(&rules, self);
        labels.number_in_order(self);
        labels.tie_to_cuts(&rules, self);
        labels.count(&rules, self);
        labels.keep_groups(&rules, self);
        match &rules.likeness {
            Likeness::Nothing if rules.has_any_sizes() => {}
            Likeness::Nothing => labels.keep_sizes(&rules, self),
            Likeness::Size => labels.keep_even(&rules, self),
            // The sizes then follow, and to count them would only slow a solver down.
            Likeness::Shape(forms) => {
                let used = (0..labels.holds.len()).map(|part| labels.used(part)).collect_vec();
                motions::require(&rules, forms, &labels.holds, &used, self)?;
            }
        }
        Ok(meanings)
    }
}

impl Labels {
    fn new(rules: &Components, problem: &mut Problem) -> (Labels, Vec<Labelled>) {
        let switches = rules.graph.switches();
        let mut meanings = Vec::new();
        let mut row = |meaning: &dyn Fn(u32) -> Labelled| {
            let mut choices = Vec::new();
            for (vertex, cuts) in (0..).zip(switches.iter()) {
                let point = cuts.first().and_then(|&cut| problem.points[cut as usize].first().copied());
                choices.push(problem.derived(point));
                meanings.push(meaning(vertex));
            }
            choices
        };
        let parts = 0..*rules.number.end();
        let holds = parts.clone().map(|part| row(&|vertex| Labelled::Holds { part, vertex })).collect();
        let begun = parts.map(|part| row(&|vertex| Labelled::Begun { part, vertex })).collect();
        let firsts = row(&Labelled::First);
        (Labels { holds, begun, firsts }, meanings)
    }

    /// That the part has any vertex.
    fn used(&self, part: usize) -> Choice {
        self.begun[part][self.firsts.len() - 1]
    }

    fn number_in_order(&self, problem: &mut Problem) {
        for vertex in 0..self.firsts.len() {
            problem.exactly_one(self.holds.iter().map(|holds| holds[vertex]));
        }
        for (part, vertex) in iproduct!(0..self.holds.len(), 0..self.firsts.len()) {
            let [holds, begun] = [&self.holds, &self.begun].map(|rows| rows[part][vertex]);
            let first = self.firsts[vertex];
            let begun_before = |part: usize| vertex.checked_sub(1).map(|before| self.begun[part][before]);
            problem.any_of([begun], [holds]);
            problem.any_of(begun_before(part).into_iter().chain([holds]), [begun]);
            problem.any_of(begun_before(part).into_iter().chain([first]), [holds]);
            if let Some(earlier) = begun_before(part) {
                problem.any_of([begun], [earlier]);
                problem.any_of([], [holds, earlier, first]);
            }
            if part > 0 {
                problem.any_of(begun_before(part - 1), [begun]);
            }
        }
    }

    fn tie_to_cuts(&self, rules: &Components, problem: &mut Problem) {
        for (bond, holds) in iproduct!(&rules.graph.bonds, &self.holds) {
            let cut = bond.on.vidx32();
            let [a, b] = bond.ends.map(|end| holds[end as usize]);
            problem.any_of([cut, a], [b]);
            problem.any_of([cut, b], [a]);
            problem.any_of([], [cut, a, b]);
        }
        let hub = None;
        let spokes = (0..).zip(&self.firsts).map(|(vertex, &first)| (first, [hub, Some(vertex)]));
        let cuts = rules.graph.bonds.iter().map(|bond| (bond.on.vidx32(), bond.ends.map(Some)));
        problem.spanning([hub], spokes, cuts);
    }

    /// The literals that say that there are just so many parts.
    fn are_just(&self, number: u32) -> impl Iterator<Item = Lit> + Clone {
        let parts = number as usize;
        let no_more = (parts < self.holds.len()).then(|| !made(self.used(parts)));
        no_more.into_iter().chain([made(self.used(parts - 1))])
    }

    fn count(&self, rules: &Components, problem: &mut Problem) {
        problem.any_of([self.used(*rules.number.start() as usize - 1)], []);
        for number in rules.number.clone() {
            let otherwise = self.are_just(number).map(|lit| !lit);
            for (digit, value) in rules.spelling(number) {
                problem.clause(otherwise.clone().chain([Lit::new(digit, !value)]));
            }
            if rules.likeness != Likeness::Nothing && !rules.vertices().is_multiple_of(number) {
                problem.clause(otherwise);
            }
        }
    }

    fn keep_sizes(&self, rules: &Components, problem: &mut Problem) {
        let sizes = Totals::new([rules.sizes.clone()]);
        for (part, holds) in self.holds.iter().enumerate() {
            if part < *rules.number.start() as usize {
                problem.sum(rules.sizes.clone(), holds.iter().map(|&choice| (choice, 1)));
            } else {
                problem.count_if([made(self.used(part))], holds.iter().copied(), &sizes);
            }
        }
    }

    fn keep_even(&self, rules: &Components, problem: &mut Problem) {
        for number in rules.even_numbers() {
            let size = Totals::exactly(rules.vertices() / number);
            for holds in &self.holds[..number as usize] {
                problem.count_if(self.are_just(number), holds.iter().copied(), &size);
            }
        }
    }

    fn keep_groups(&self, rules: &Components, problem: &mut Problem) {
        for holds in &self.holds {
            let held = |vertex: &u32| holds[*vertex as usize];
            for (a, b) in rules.together.iter().flat_map(|group| group.iter().map(held).tuple_windows()) {
                problem.any_of([a], [b]);
                problem.any_of([b], [a]);
            }
            for group in &rules.apart {
                problem.at_most_one(group.iter().map(held));
            }
        }
    }
}
