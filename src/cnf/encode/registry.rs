//! The one list of encodings, from which help, `boardsat encodings` and the tests all come.

use itertools::Itertools;

use super::encoding::{Encoding, GraphSize, Kind};
use crate::base::{Result, input, refuse, text};

#[rustfmt::skip]
fn built_in() -> Vec<Encoding> {
    use super::{acyclicity, at_most_one as amo, cardinality as card, connectivity as conn};
    vec![
        Encoding::at_most_one("mixed", amo::mixed).keeping_count().about("pairwise up to 24 literals, prefix beyond"),
        Encoding::at_most_one("pairwise", amo::pairwise).keeping_count().about("a clause for each pair"),
        Encoding::at_most_one("prefix", amo::prefix).keeping_count().about("a defined OR of each prefix"),
        Encoding::at_most_one("ladder", amo::ladder).about("Gent and Nightingale's ladder"),
        Encoding::at_most_one("bitwise", amo::bitwise).about("each literal sets a binary code"),
        Encoding::at_most_one("commander", amo::commander).about("Klieber and Kwon's groups of four"),
        Encoding::at_most_one("bimander", amo::bimander).about("Nguyen and Mai's groups with binary codes"),
        Encoding::at_most_one("product", amo::product).about("Chen's rows and columns"),
        Encoding::cardinality("totalizer", card::totalizer).with_counter(card::totalizer_counter).keeping_count().about("Bailleux and Boufkhad's tree of unary sums"),
        Encoding::cardinality("adder", card::adder).keeping_count().about("Warners's binary adders"),
        Encoding::cardinality("sequential", card::sequential).with_counter(card::sequential_counter).keeping_count().about("Sinz's unary counter, fully defined"),
        Encoding::lazy().about("cuts added when a model falls apart"),
        Encoding::connectivity("order", conn::order).with_acyclicity(acyclicity::peeling).keeping_count().about("distances from the root in unary"),
        Encoding::connectivity("flow", conn::flow).about("a unit of flow from the root to each vertex"),
        Encoding::connectivity("single-flow", conn::single_flow).about("one commodity, of which the root supplies a unit for each vertex"),
        Encoding::connectivity("depth", conn::depth).about("a tree with depths in the order encoding"),
        Encoding::connectivity("binary", conn::binary).about("a tree with depths in binary counters"),
        Encoding::connectivity("crt", conn::crt).about("a tree with depths modulo small primes (Heule)"),
        Encoding::connectivity("elimination", conn::elimination).with_acyclicity(acyclicity::contraction).about("a tree kept acyclic by vertex elimination (Rankooh and Rintanen)"),
        Encoding::left_out().with_acyclicity(acyclicity::contraction),
    ]
}

/// The encodings that are known, and those that are chosen.
#[derive(Clone)]
pub struct Encodings {
    known: Vec<Encoding>,
    chosen: [Option<usize>; 3],
    /// The name and the summary of each of the equal statements that the puzzles offer.
    views: Vec<(&'static str, &'static str)>,
    /// Passed on to the puzzle. No encoder reads it.
    pub(crate) view: Option<&'static str>,
}

impl Encodings {
    pub(crate) const VIEW: &str = "view";

    pub(crate) fn offering(views: Vec<(&'static str, &'static str)>) -> Self {
        Encodings { known: built_in(), chosen: [None; 3], views, view: None }
    }

    /// The values of the key `view`, each with a phrase that says what it is.
    ///
    /// ```
    /// assert!(boardsat::encoding::Encodings::default().views().any(|(name, _)| name == "cells"));
    /// ```
    pub fn views(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.views.iter().copied()
    }

    /// Every known encoding. `connectivity=none`, which only an export takes, is not one.
    pub fn iter(&self) -> impl Iterator<Item = &Encoding> {
        self.known.iter().filter(|encoding| !encoding.is_left_out())
    }

    /// Adds an encoding under a name that its key does not have yet.
    pub fn register(&mut self, encoding: Encoding) -> Result<()> {
        if self.find(encoding.kind(), encoding.name()).is_some() {
            refuse!("the encoding {}={} exists already", encoding.key(), encoding.name());
        }
        self.known.push(encoding);
        Ok(())
    }

    /// Chooses a value for a key, as `--encoding key=value` does.
    pub fn choose(&mut self, key: &str, value: &str) -> Result<()> {
        let keys = Kind::KEYS.map(|(key, kind)| (key, Some(kind))).into_iter().chain([(Self::VIEW, None)]);
        match text::choose("encoding key", key, &keys.collect_vec())? {
            None => {
                let names = self.views().map(|(name, _)| (name, name)).collect_vec();
                self.view = Some(text::choose(Self::VIEW, value, &names)?);
            }
            Some(kind) => {
                let of_kind = self.known.iter().enumerate().filter(|(_, encoding)| encoding.kind() == kind);
                let names = of_kind.map(|(index, encoding)| (encoding.name(), index)).collect_vec();
                self.chosen[kind as usize] = Some(text::choose(&format!("{key} encoding"), value, &names)?);
            }
        }
        Ok(())
    }

    /// The defaults, but for this encoding.
    pub(super) fn only(encoding: Encoding) -> Self {
        let mut encodings = Encodings::offering(Vec::new());
        encodings.chosen[encoding.kind() as usize] = Some(encodings.known.len());
        encodings.known.push(encoding);
        encodings
    }

    /// The defaults, but with sums whose variables are all gates.
    pub(crate) fn of_gates() -> Self {
        let mut encodings = Encodings::offering(Vec::new());
        encodings.chosen[Kind::Cardinality as usize] = encodings.find(Kind::Cardinality, "sequential");
        encodings
    }

    /// The same, but with `connectivity=none`.
    pub(crate) fn without_connectivity(&self) -> Self {
        let mut encodings = self.clone();
        encodings.chosen[Kind::Connectivity as usize] = self.known.iter().position(Encoding::is_left_out);
        encodings
    }

    /// The connectivity that was chosen, if any was.
    pub(crate) fn connectivity(&self) -> Option<&Encoding> {
        self.chosen[Kind::Connectivity as usize].map(|index| &self.known[index])
    }

    pub(crate) fn forget_choices(&mut self) {
        (self.chosen, self.view) = ([None; 3], None);
    }

    /// Takes another's choice for each key that has none here. Both must know the same encodings.
    pub(crate) fn fill_choices_from(&mut self, other: &Encodings) {
        debug_assert_eq!(self.known.len(), other.known.len());
        self.chosen = std::array::from_fn(|kind| self.chosen[kind].or(other.chosen[kind]));
        self.view = self.view.or(other.view);
    }

    /// The same, but where connectivity is left to the default, it is one that keeps the count.
    pub(crate) fn keeping_count_by_default(&self) -> Encodings {
        let mut encodings = self.clone();
        let chosen = &mut encodings.chosen[Kind::Connectivity as usize];
        *chosen = chosen.or(self.find(Kind::Connectivity, "order"));
        encodings
    }

    /// Splits a `key=value` of `--encoding`.
    ///
    /// ```
    /// assert_eq!(boardsat::encoding::Encodings::split_pair("amo=ladder")?, ("amo", "ladder"));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn split_pair(pair: &str) -> Result<(&str, &str)> {
        pair.split_once('=')
            .ok_or_else(|| input!("an encoding is KEY=VALUE, such as amo=ladder, not '{pair}'"))
    }

    /// The keys for which a value was chosen, each with its value.
    pub(crate) fn chosen_pairs(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let encodings = self.chosen.iter().flatten().map(|&index| &self.known[index]);
        let kinds = encodings.map(|encoding| (encoding.key(), encoding.name()));
        kinds.chain(self.view.map(|view| (Self::VIEW, view)))
    }

    /// `whole_graph` is `None` where connectivity may be left to cuts.
    pub(super) fn chosen(&self, kind: Kind, whole_graph: Option<GraphSize>) -> &Encoding {
        let index = self.chosen[kind as usize].or_else(|| self.find(kind, kind.default_name(whole_graph)));
        &self.known[index.expect("the defaults are built in")]
    }

    /// The one that was chosen if it makes a whole formula, and otherwise the default for an export.
    pub(super) fn whole_connectivity(&self, size: GraphSize) -> &Encoding {
        let default = self.find(Kind::Connectivity, Kind::Connectivity.default_name(Some(size)));
        let default = &self.known[default.expect("the defaults are built in")];
        self.connectivity().filter(|chosen| chosen.is_exportable()).unwrap_or(default)
    }

    fn find(&self, kind: Kind, name: &str) -> Option<usize> {
        self.known.iter().position(|encoding| encoding.kind() == kind && encoding.name() == name)
    }
}
