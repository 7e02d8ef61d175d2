//! The answer to whether a formula is the puzzle.

use std::fmt;
use std::ops::RangeInclusive;

use super::audit::{KeepsCount, Labellings};
use crate::base::text;
use crate::problem::Fault;

/// What [`Inquiry::check`](crate::Inquiry::check) makes of a formula. `Display` says what was established.
///
/// ```
/// let question = boardsat::Model::new("place", "1x2").with("piece", "rook")?.question()?;
/// let check = |text: &str| question.ask(&Default::default()).check(&boardsat::CnfFile::read(text.as_bytes(), "f".as_ref())?);
/// assert_eq!(check("1 2 0\n-1 -2 0")?.answer.keeps_count(), Some(true));
/// assert_eq!(check("1 2 0")?.answer.flaw.unwrap().figure.to_string(), "R R\n");
/// # Ok::<(), boardsat::Error>(())
/// ```
#[non_exhaustive]
pub struct Assessment<S> {
    /// `None` if the formula is right.
    pub flaw: Option<Flaw<S>>,
    /// The formula is compared on so many variables: its first, or those that are [named](crate::CnfFile::named).
    pub choices: u32,
    pub(super) is_renamed: bool,
    pub(super) scope: Scope,
    /// Only if some solution has several. It is then of each of those that `kept` speaks.
    pub(super) labellings: Option<Labellings>,
    pub(super) kept: KeepsCount,
}

/// Which solutions a formula is to have.
#[derive(Clone, Copy)]
pub enum Scope {
    All,
    OneOfEachClass,
    SomeOfEachClass,
}

/// An assignment of the choices on which a formula and a puzzle differ.
#[non_exhaustive]
pub struct Flaw<S> {
    /// How they differ.
    pub kind: FlawKind,
    /// The assignment, as far as it can be drawn.
    pub figure: S,
    /// Why that is no solution, or what in the formula rules it out.
    pub fault: Fault,
    /// The variables that it makes true, among those that stand for choices, or in a model among all that are named.
    pub variables: Vec<u32>,
}

/// How a formula differs from a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlawKind {
    /// A model is no solution.
    Admits,
    /// A solution is no model. With classes, none of its images is either.
    Loses,
    /// Two models are in one class.
    Repeats,
}

impl<S> Assessment<S> {
    /// Whether each solution, or each class, is one model over all the variables. `None` if that is not known.
    pub fn keeps_count(&self) -> Option<bool> {
        match (self.labellings, self.kept) {
            (None, KeepsCount::Unknown) => None,
            (labellings, kept) => Some(labellings.is_none() && kept == KeepsCount::Yes),
        }
    }

    /// In how many ways the named variables spell one solution, as they do with labelled pieces: the least and the
    /// most among a few dozen solutions, counted up to 100. `None` unless that is ever more than one.
    pub fn labellings(&self) -> Option<RangeInclusive<usize>> {
        self.labellings.map(|labellings| labellings.least..=labellings.most)
    }
}

impl<S> fmt::Display for Assessment<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Flaw { kind, fault, .. }) = &self.flaw {
            let what = match (kind, self.scope) {
                (FlawKind::Admits, _) => "admits a non-solution",
                (FlawKind::Loses, Scope::All) => "loses a solution",
                (FlawKind::Loses, _) => "loses a class of solutions",
                (FlawKind::Repeats, _) => "has a class twice",
            };
            return write!(f, "wrong: it {what}: {fault}");
        }
        let (models, each) = match self.scope {
            Scope::All => ("exactly the solutions", "solution"),
            Scope::OneOfEachClass => ("one solution of each class", "class"),
            Scope::SomeOfEachClass => ("solutions, and at least one of each class", "class"),
        };
        let (variables, given) = match self.is_renamed {
            true => (text::plural(self.choices as usize, "named variable"), "named variables"),
            false => (format!("first {}", text::plural(self.choices as usize, "variable")), "choices"),
        };
        writeln!(f, "right: on its {variables}, its models are {models}")?;
        if let Some(Labellings { tried, least, most }) = self.labellings {
            let number = match most {
                Labellings::LIMIT => format!("{least} or more"),
                _ if least == most => most.to_string(),
                _ => format!("{least} to {most}"),
            };
            writeln!(f, "each {each} has {number} labellings, which is no fault ({tried} tried)")?;
        }
        match (self.kept, self.scope) {
            (_, Scope::SomeOfEachClass) => {
                write!(f, "whether it keeps the count is not asked, since it breaks symmetry")
            }
            (KeepsCount::Yes, _) if self.labellings.is_some() => write!(f, "each labelling is one model"),
            (KeepsCount::Yes, _) => write!(f, "it keeps the count: each {each} is one model"),
            (KeepsCount::No(variable), _) => {
                write!(
                    f,
                    "it does not keep the count: the {given} do not determine variable {}",
                    variable + 1
                )
            }
            (KeepsCount::Unknown, _) if self.labellings.is_some() => {
                write!(f, "whether each labelling is one model could not be told in time")
            }
            (KeepsCount::Unknown, _) => write!(f, "whether it keeps the count could not be told in time"),
        }
    }
}
