//! One named way to turn a kind of constraint into clauses.

use std::hash::Hash;
use std::sync::Arc;

use super::formula::Formula;
use super::network::Network;
use crate::base::Result;
use crate::problem::{Bonds, Lit};

/// An encoding of "at most one of these literals holds". A function of the same shape is one.
pub trait AtMostOne: Send + Sync {
    /// Adds the clauses. There are at least two literals, on different variables.
    fn encode(&self, lits: &[Lit], formula: &mut Formula) -> Result<()>;
}

/// An encoding of "the weights of the literals that hold add up to `total`".
pub trait Cardinality: Send + Sync {
    /// Adds the clauses. The variables differ, and `total` lies strictly between 0 and the sum of the weights.
    fn encode(&self, terms: &[(Lit, u32)], total: u32, formula: &mut Formula) -> Result<()>;
}

/// An encoding of "every vertex that is present is joined to the root".
pub trait Connectivity: Send + Sync {
    /// Adds the clauses.
    fn encode(&self, network: &Network, formula: &mut Formula) -> Result<()>;
}

impl<F: Fn(&[Lit], &mut Formula) -> Result<()> + Send + Sync> AtMostOne for F {
    fn encode(&self, lits: &[Lit], formula: &mut Formula) -> Result<()> {
        self(lits, formula)
    }
}

impl<F: Fn(&[(Lit, u32)], u32, &mut Formula) -> Result<()> + Send + Sync> Cardinality for F {
    fn encode(&self, terms: &[(Lit, u32)], total: u32, formula: &mut Formula) -> Result<()> {
        self(terms, total, formula)
    }
}

impl<F: Fn(&Network, &mut Formula) -> Result<()> + Send + Sync> Connectivity for F {
    fn encode(&self, network: &Network, formula: &mut Formula) -> Result<()> {
        self(network, formula)
    }
}

/// The kinds of constraint that have a choice of encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    AtMostOne,
    Cardinality,
    Connectivity,
}

impl Kind {
    pub const KEYS: [(&str, Kind); 3] =
        [("amo", Kind::AtMostOne), ("cardinality", Kind::Cardinality), ("connectivity", Kind::Connectivity)];

    /// `bench-results/encodings.md` is the ground for these.
    pub(super) fn default_name(self, whole_graph: Option<GraphSize>) -> &'static str {
        match (self, whole_graph) {
            (Kind::AtMostOne, _) => "mixed",
            (Kind::Cardinality, _) => "totalizer",
            (Kind::Connectivity, None) => "lazy",
            (Kind::Connectivity, Some(size)) if size.suits_elimination() => "elimination",
            (Kind::Connectivity, Some(_)) => "crt",
        }
    }
}

/// The size of the graphs whose connectivity must be encoded in full.
#[derive(Clone, Copy)]
pub struct GraphSize {
    pub vertices: usize,
    pub links: usize,
}

impl GraphSize {
    /// Elimination solves best, but grows much faster than the graph: it nears a million clauses at 400
    /// vertices of the knight's graph, and passes two at 2,500 of one that is as sparse as a planar one.
    fn suits_elimination(self) -> bool {
        self.vertices <= if self.links <= 3 * self.vertices { 2_500 } else { 400 }
    }
}

#[derive(Clone)]
enum Method {
    AtMostOne(Arc<dyn AtMostOne>),
    Cardinality(Arc<dyn Cardinality>),
    Connectivity(Arc<dyn Connectivity>),
    Lazy,
    /// Nothing, so that another program can add its own.
    LeftOut,
}

/// A named way to turn one kind of constraint into clauses.
#[derive(Clone)]
pub struct Encoding {
    name: String,
    summary: String,
    keeps_count: bool,
    method: Method,
    /// A built-in encoding may have ways of its own with these. Any other is put to use through its method.
    counter: Option<Counter>,
    acyclicity: Option<Acyclicity>,
}

type Counter = fn(&[(Lit, u32)], u32, &mut Formula) -> Result<Vec<Lit>>;
type Acyclicity = fn(&Bonds, &mut Formula) -> Result<()>;

impl Encoding {
    fn new(name: &str, method: Method) -> Self {
        // A name is looked up in this spelling.
        Encoding {
            name: name.to_lowercase().replace('_', "-"),
            summary: String::new(),
            keeps_count: false,
            method,
            counter: None,
            acyclicity: None,
        }
    }

    pub(super) fn lazy() -> Self {
        Encoding::new("lazy", Method::Lazy)
    }

    pub(super) fn left_out() -> Self {
        Encoding::new("none", Method::LeftOut)
    }

    /// A value for the key `amo`.
    pub fn at_most_one(name: &str, method: impl AtMostOne + 'static) -> Self {
        Encoding::new(name, Method::AtMostOne(Arc::new(method)))
    }

    /// A value for the key `cardinality`.
    pub fn cardinality(name: &str, method: impl Cardinality + 'static) -> Self {
        Encoding::new(name, Method::Cardinality(Arc::new(method)))
    }

    /// A value for the key `connectivity`.
    pub fn connectivity(name: &str, method: impl Connectivity + 'static) -> Self {
        Encoding::new(name, Method::Connectivity(Arc::new(method)))
    }

    /// States that the auxiliary variables follow from the others, so that each solution is one model.
    pub fn keeping_count(self) -> Self {
        Encoding { keeps_count: true, ..self }
    }

    pub(super) fn with_counter(self, counter: Counter) -> Self {
        Encoding { counter: Some(counter), ..self }
    }

    pub(super) fn with_acyclicity(self, acyclicity: Acyclicity) -> Self {
        Encoding { acyclicity: Some(acyclicity), ..self }
    }

    pub(super) fn acyclicity(&self) -> Option<Acyclicity> {
        self.acyclicity
    }

    pub(super) fn about(self, summary: &str) -> Self {
        Encoding { summary: summary.to_owned(), ..self }
    }

    /// The key, such as `amo`.
    pub fn key(&self) -> &'static str {
        Kind::KEYS[self.kind() as usize].0
    }

    /// The value, such as `ladder`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether each solution is exactly one model of the clauses.
    pub fn keeps_count(&self) -> bool {
        self.keeps_count
    }

    /// Whether the clauses are complete, with none to be added while solving.
    pub fn is_exportable(&self) -> bool {
        !matches!(self.method, Method::Lazy | Method::LeftOut)
    }

    pub(crate) fn is_left_out(&self) -> bool {
        matches!(self.method, Method::LeftOut)
    }

    /// What a built-in encoding is, in a phrase.
    ///
    /// ```
    /// assert!(boardsat::encoding::Encodings::default().iter().all(|encoding| !encoding.summary().is_empty()));
    /// ```
    pub fn summary(&self) -> &str {
        &self.summary
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.method {
            Method::AtMostOne(_) => Kind::AtMostOne,
            Method::Cardinality(_) => Kind::Cardinality,
            Method::Connectivity(_) | Method::Lazy | Method::LeftOut => Kind::Connectivity,
        }
    }

    pub(super) fn encode_at_most_one(&self, lits: &[Lit], formula: &mut Formula) -> Result<()> {
        match &self.method {
            Method::AtMostOne(method) if lits.len() > 1 => method.encode(lits, formula),
            _ => Ok(()),
        }
    }

    pub(super) fn encode_sum(&self, terms: &[(Lit, u32)], total: u32, formula: &mut Formula) -> Result<()> {
        let all: u32 = terms.iter().map(|term| term.1).sum();
        match &self.method {
            _ if total > all => formula.clause([]),
            Method::Cardinality(method) if 0 < total && total < all => {
                method.encode(terms, total, formula)?
            }
            _ => {
                for &(lit, _) in terms {
                    formula.clause([if total == 0 { !lit } else { lit }]);
                }
            }
        }
        Ok(())
    }

    /// For each number from 0 to the cap, a literal that holds exactly when the sum is at least that.
    pub(super) fn encode_counter(
        &self,
        terms: &[(Lit, u32)],
        cap: u32,
        formula: &mut Formula,
    ) -> Result<Vec<Lit>> {
        if cap == 0 {
            return Ok(vec![Formula::TRUE]);
        } else if let Some(counter) = self.counter {
            return counter(terms, cap, formula);
        }
        // Slack that tops the sum up to all its weight tells how far it falls short.
        let all = terms.iter().map(|term| term.1).sum();
        let slack = self.encode_with_slack(terms, 0, all, formula)?;
        Ok([Formula::TRUE]
            .into_iter()
            .chain(slack.iter().rev().map(|&unit| !unit))
            .take(cap as usize + 1)
            .collect())
    }

    /// Returns the slack that tops the sum up to `most`. It is in unary and in order, so it adds no models.
    pub(super) fn encode_with_slack(
        &self,
        terms: &[(Lit, u32)],
        least: u32,
        most: u32,
        formula: &mut Formula,
    ) -> Result<Vec<Lit>> {
        let mut slack = Vec::new();
        for _ in least..most {
            let unit = formula.variable();
            formula.clause([!unit, slack.last().copied().unwrap_or(Formula::TRUE)]);
            slack.push(unit);
        }
        let units = slack.iter().map(|&unit| (unit, 1));
        self.encode_sum(&terms.iter().copied().chain(units).collect::<Vec<_>>(), most, formula)?;
        Ok(slack)
    }

    pub(super) fn encode_network(&self, network: &Network, formula: &mut Formula) -> Result<()> {
        match &self.method {
            Method::Connectivity(method) => method.encode(network, formula),
            _ => Ok(()),
        }
    }
}
