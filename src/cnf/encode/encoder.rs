//! Walking a problem's constraints, each through its chosen encoding.

use itertools::Itertools;

use super::encoding::{Encoding, GraphSize, Kind};
use super::formula::{Cnf, Formula, Purpose};
use super::network::Network;
use super::registry::Encodings;
use super::{acyclicity, cardinality, lines};
use crate::base::{Result, refuse};
use crate::problem::{
    Between, Case, Choice, Components, Constraint, Cycle, Forms, Likeness, Lit, Problem, Sum, Weighted, made,
};

/// Above this degree, listing every triple of edges costs more than a counter.
const MOST_EDGES_FOR_TRIPLES: usize = 10;
/// There are 760 ways to lay a heptomino at each cell, and nearly four times as many with each further cell.
const MOST_VERTICES_TO_LAY: u32 = 7;

/// A problem with an encoding settled for each kind of constraint.
pub struct Encoder<'a> {
    pub problem: &'a Problem,
    at_most_one: &'a Encoding,
    cardinality: &'a Encoding,
    connectivity: &'a Encoding,
    /// That, unless it leaves anything to a solver's caller. Components are encoded on variables of their own, which
    /// such a one could not see.
    whole_connectivity: &'a Encoding,
    in_exactly_one: Vec<bool>,
}

impl<'a> Encoder<'a> {
    /// With `complete`, the default for connectivity is one that needs no cuts later.
    pub fn new(problem: &'a Problem, encodings: &'a Encodings, complete: bool) -> Self {
        let mut size = GraphSize { vertices: 0, links: 0 };
        for (vertices, links) in problem.constraints.iter().filter_map(Constraint::graph_size) {
            size.vertices += vertices;
            size.links += links;
        }
        let whole_graph = complete.then_some(size);
        Encoder {
            problem,
            at_most_one: encodings.chosen(Kind::AtMostOne, whole_graph),
            cardinality: encodings.chosen(Kind::Cardinality, whole_graph),
            connectivity: encodings.chosen(Kind::Connectivity, whole_graph),
            whole_connectivity: encodings.whole_connectivity(size),
            in_exactly_one: problem.in_exactly_one(),
        }
    }

    /// The encodings that this problem's constraints call on.
    pub fn used(&self) -> Vec<&'a Encoding> {
        let used = self.problem.constraints.iter().flat_map(|constraint| match constraint {
            Constraint::AtMostOne(_) | Constraint::ExactlyOne(_) => vec![self.at_most_one],
            Constraint::Between(sum) if is_low_floor(sum) => Vec::new(),
            Constraint::Cases(cases) if cases.iter().all(|case| case.terms.is_empty()) => Vec::new(),
            Constraint::Sum(_) | Constraint::Between(_) | Constraint::Cases(_) => vec![self.cardinality],
            Constraint::Acyclic(_) if self.needs_a_hub() => vec![self.cardinality, self.connectivity],
            Constraint::Acyclic(_) if self.connectivity.is_left_out() => Vec::new(),
            Constraint::Connected(_)
            | Constraint::Spanning(_)
            | Constraint::Acyclic(_)
            | Constraint::Cycle(_) => {
                vec![self.connectivity]
            }
            Constraint::Components(rules) => match rules.likeness {
                Likeness::Shape(_) if small_shapes(rules).is_some() => vec![self.at_most_one],
                Likeness::Shape(_) => vec![self.at_most_one, self.whole_connectivity],
                Likeness::Nothing if rules.has_any_sizes() => vec![self.at_most_one, self.whole_connectivity],
                _ => vec![self.at_most_one, self.cardinality, self.whole_connectivity],
            },
            Constraint::Clause(_) | Constraint::Odd(_) | Constraint::Even(_) => Vec::new(),
        });
        used.unique_by(|encoding| (encoding.kind(), encoding.name()))
            .sorted_by_key(|encoding| encoding.kind())
            .collect()
    }

    /// Whether models must still be checked for connectivity.
    pub fn is_lazy(&self) -> bool {
        self.used().iter().any(|encoding| !encoding.is_exportable())
    }

    /// Whether `connectivity=none` leaves out a constraint.
    pub fn is_partial(&self) -> bool {
        self.used().iter().any(|encoding| encoding.is_left_out())
    }

    pub fn require_complete(&self) -> Result<()> {
        if self.is_lazy() && !self.connectivity.is_left_out() {
            refuse!(
                "connectivity=lazy adds clauses while solving, so it has no whole formula; use order, flow or crt"
            );
        }
        Ok(())
    }

    pub fn keeps_count(&self) -> bool {
        let has_forest = self.problem.constraints.iter().any(|own| matches!(own, Constraint::Acyclic(_)));
        let has_motions = self.problem.like_components().is_some_and(|rules| {
            matches!(rules.likeness, Likeness::Shape(_)) && small_shapes(rules).is_none()
        });
        self.problem.hidden.is_none()
            && !has_motions
            && !(has_forest && self.needs_a_hub())
            && self.used().iter().all(|encoding| encoding.keeps_count())
    }

    /// Whether a forest must be stated as a tree.
    fn needs_a_hub(&self) -> bool {
        self.connectivity.is_exportable() && self.connectivity.acyclicity().is_none()
    }

    /// A phrase for the map of variables.
    pub fn explain(&self, purpose: Purpose) -> String {
        match purpose {
            Purpose::Exclusions => format!("at-most-one constraints, by amo={}", self.at_most_one.name()),
            Purpose::Lines => "for each line of one family, that it is empty".into(),
            Purpose::Counters => format!("a sum, by cardinality={}", self.cardinality.name()),
            Purpose::Floors => "a counter up to the least that a sum may be".into(),
            Purpose::Cases => format!("cases, and their counts by cardinality={}", self.cardinality.name()),
            Purpose::Acyclicity => {
                format!("that there is no cycle, by connectivity={}", self.connectivity.name())
            }
            Purpose::Parities => "running parities".into(),
            Purpose::Degrees => "counters of the edges at a vertex".into(),
            Purpose::Connectivity => format!("connectivity, by connectivity={}", self.connectivity.name()),
            Purpose::Symmetry => "that a solution and its image agree so far".into(),
            Purpose::Hidden => "the own variables of --with, in their order".into(),
            Purpose::Motions => "for each later part, the motions that may carry the first onto it".into(),
            Purpose::Components => "the part of each vertex, or the layings of a shape".into(),
        }
    }

    pub fn cnf(&self) -> Result<Cnf> {
        Cnf::collect(self.problem.len() as u32, |formula| self.encode(formula))
    }

    pub fn encode(&self, formula: &mut Formula) -> Result<()> {
        self.encode_only(|_| true, formula)
    }

    pub fn encode_only(&self, is_wanted: impl Fn(&Constraint) -> bool, formula: &mut Formula) -> Result<()> {
        self.expect_exclusions(formula)?;
        self.encode_hidden(formula);
        for constraint in self.problem.constraints.iter().filter(|constraint| is_wanted(constraint)) {
            self.constraint(constraint, formula)?;
        }
        Ok(())
    }

    /// They go first, so that the variables of a user's file keep their numbers.
    pub fn encode_hidden(&self, formula: &mut Formula) {
        let Some(hidden) = &self.problem.hidden else { return };
        let mut variables = Vec::new();
        for own in 0..hidden.variables {
            formula.turn_to(if own < hidden.motions { Purpose::Motions } else { Purpose::Hidden });
            variables.push(formula.variable());
        }
        for clause in &hidden.clauses {
            formula.clause(clause.spelt(&variables));
        }
    }

    /// Long at-most-one constraints can pass the limit together though none does alone. Trying the
    /// encoding on a few lengths, rounded down, shows that before the work.
    fn expect_exclusions(&self, formula: &mut Formula) -> Result<()> {
        let lengths = self.problem.constraints.iter().filter_map(Constraint::exclusive).map(<[Choice]>::len);
        let rounded = lengths.filter(|&length| length >= 128).map(|length| {
            let dropped = length.ilog2() - 2;
            length >> dropped << dropped
        });
        let mut clauses = 0;
        for (length, times) in rounded.counts().into_iter().sorted().filter(|&(_, times)| times >= 16) {
            let (lits, mut discard) = ((0..length as u32).map(made).collect_vec(), |_: &[Lit]| Ok(()));
            let mut trial = Formula::new(length as u32, &mut discard);
            self.at_most_one.encode_at_most_one(&lits, &mut trial)?;
            clauses += trial.size().1 as usize * times;
            formula.expect(clauses)?;
        }
        Ok(())
    }

    pub fn constraint(&self, constraint: &Constraint, formula: &mut Formula) -> Result<()> {
        let lits = |choices: &[Choice]| choices.iter().map(|&choice| made(choice)).collect_vec();
        match constraint {
            Constraint::Clause(lits) => formula.clause(lits.iter().copied()),
            Constraint::AtMostOne(choices) | Constraint::ExactlyOne(choices) => {
                if matches!(constraint, Constraint::ExactlyOne(_)) {
                    formula.clause(lits(choices));
                }
                formula.turn_to(Purpose::Exclusions);
                self.at_most_one.encode_at_most_one(&lits(choices), formula)?;
            }
            Constraint::Sum(sum) => self.sum(sum, formula)?,
            Constraint::Between(sum) => self.between(sum, formula)?,
            Constraint::Odd(choices) | Constraint::Even(choices) => {
                formula.turn_to(Purpose::Parities);
                let is_odd = lits(choices).into_iter().fold(Formula::FALSE, |a, b| formula.xor(a, b));
                formula.clause([if matches!(constraint, Constraint::Odd(_)) { is_odd } else { !is_odd }]);
            }
            Constraint::Cases(cases) => {
                formula.turn_to(Purpose::Cases);
                let holding: Vec<Lit> = cases.iter().map(|case| self.case(case, formula)).try_collect()?;
                formula.clause(holding);
            }
            Constraint::Acyclic(graph) => {
                formula.turn_to(Purpose::Acyclicity);
                if let Some(encode) = self.connectivity.acyclicity() {
                    encode(graph, formula)?;
                } else if self.needs_a_hub() {
                    acyclicity::by_a_hub(graph, self.connectivity, self.cardinality, formula)?;
                }
            }
            // A network needs a vertex to be its root.
            Constraint::Connected(region) if region.members.is_empty() => formula.clause([]),
            Constraint::Connected(region) => {
                formula.clause(lits(&region.members));
                self.connect(|formula| Network::of_region(region, formula), formula)?;
            }
            Constraint::Spanning(graph) if graph.vertices == 1 => {}
            Constraint::Spanning(graph) => self.connect(|_| Network::of_spanning(graph), formula)?,
            Constraint::Cycle(cycle) => {
                formula.turn_to(Purpose::Degrees);
                degrees(cycle, formula)?;
                self.connect(|formula| Network::of_cycle(cycle, formula), formula)?;
            }
            Constraint::Components(rules) => self.components(rules, formula)?,
        }
        formula.status()
    }

    /// As a problem in plainer constraints, whose choices are the variables so far, and then new ones.
    fn components(&self, rules: &Components, formula: &mut Formula) -> Result<()> {
        let mut plain = Problem::new();
        for _ in 0..formula.size().0 {
            plain.choice([]);
        }
        match small_shapes(rules) {
            Some(forms) => plain.cover_by_any_shape(rules, forms)?,
            None => drop(plain.label_components(rules)?),
        }
        formula.turn_to(Purpose::Components);
        while (formula.size().0 as usize) < plain.len() {
            formula.variable();
        }
        self.in_full(&plain).encode(formula)
    }

    /// Lines that an exactly-one fills, as a tiling's cells are, have no emptiness to count.
    fn sum(&self, sum: &Sum, formula: &mut Formula) -> Result<()> {
        if sum.terms.iter().any(|term| !self.in_exactly_one[term.0 as usize]) {
            let partitions = self.problem.bounding_partitions(sum);
            // To count too few lines would be to write the empty clause.
            if partitions[0].capacity() >= sum.total || !self.problem.is_literal {
                return lines::encode(sum, &partitions, self.cardinality, formula);
            }
        }
        formula.turn_to(Purpose::Counters);
        self.cardinality.encode_sum(&on_literals(&sum.terms), sum.total, formula)
    }

    fn between(&self, sum: &Between, formula: &mut Formula) -> Result<()> {
        let terms = on_literals(&sum.terms);
        if is_low_floor(sum) {
            formula.turn_to(Purpose::Floors);
            return cardinality::at_least(&terms, sum.least, formula);
        }
        formula.turn_to(Purpose::Counters);
        self.cardinality.encode_with_slack(&terms, sum.least, sum.most, formula).map(drop)
    }

    /// A literal that holds exactly in this case.
    fn case(&self, case: &Case, formula: &mut Formula) -> Result<Lit> {
        let cap = case.totals.threshold(case.weight());
        let reached = self.cardinality.encode_counter(&on_literals(&case.terms), cap, formula)?;
        let passed = |most: u32| reached.get(most as usize + 1).copied().unwrap_or(Formula::FALSE);
        let within = |&[least, most]: &[u32; 2]| formula.and([reached[least as usize], !passed(most)]);
        let ranges = case.totals.ranges().iter().map(within).collect_vec();
        let is_counted = formula.or(ranges);
        Ok(formula.and(case.lits.iter().copied().chain([is_counted])))
    }

    /// The same encodings for a problem, with nothing left to lazy cuts.
    pub(super) fn in_full<'b>(&'b self, problem: &'b Problem) -> Encoder<'b> {
        Encoder {
            problem,
            connectivity: self.whole_connectivity,
            in_exactly_one: problem.in_exactly_one(),
            ..*self
        }
    }

    /// A lazy encoding needs no network, nor the gates that building one may take.
    fn connect(&self, network: impl FnOnce(&mut Formula) -> Network, formula: &mut Formula) -> Result<()> {
        if !self.connectivity.is_exportable() {
            return Ok(());
        }
        formula.turn_to(Purpose::Connectivity);
        self.connectivity.encode_network(&network(formula), formula)
    }
}

/// The forms of congruent components that are many and small, and so are better laid than moved.
fn small_shapes(rules: &Components) -> Option<&Forms> {
    let Likeness::Shape(forms) = &rules.likeness else { return None };
    let size = *rules.sizes.end();
    (size <= MOST_VERTICES_TO_LAY && size <= *rules.number.start()).then_some(forms)
}

fn on_literals(terms: &[Weighted]) -> Vec<(Lit, u32)> {
    terms.iter().map(|&(choice, weight)| (made(choice), weight)).collect()
}

/// Whether the sum has no upper end, and a lower one that is far cheaper to count to than its slack.
fn is_low_floor(sum: &Between) -> bool {
    let all: u32 = sum.terms.iter().map(|term| term.1).sum();
    sum.most >= all && sum.least <= all / 4
}

/// Each vertex has two chosen edges, or none if it is optional. An edge's literal may occur twice.
fn degrees(cycle: &Cycle, formula: &mut Formula) -> Result<()> {
    for (edges, &required) in cycle.incidence().iter().zip(&cycle.required) {
        let lits: Vec<Lit> = edges.iter().map(|&edge| made(cycle.edges[edge as usize].choice)).collect();
        if lits.len() > MOST_EDGES_FOR_TRIPLES {
            let missed = if required { Formula::FALSE } else { !formula.or(lits.iter().copied()) };
            let terms = lits.iter().map(|&lit| (lit, 1)).chain([(missed, 2)]).collect_vec();
            cardinality::sequential(&terms, 2, formula)?;
            continue;
        }
        for [&a, &b, &c] in lits.iter().array_combinations() {
            formula.clause([!a, !b, !c]);
        }
        if required && lits.is_empty() {
            formula.clause([]);
        }
        for (index, &lit) in lits.iter().enumerate() {
            let others = lits[..index].iter().chain(&lits[index + 1..]).copied();
            formula.clause(others.chain((!required).then_some(!lit)));
        }
    }
    Ok(())
}
