//! The answer to whether a formula is the puzzle.

use std::fmt;

use super::audit::KeepsCount;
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
    /// The formula is compared on its variables up to this one.
    pub choices: u32,
    pub(super) scope: Scope,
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
    /// The variables of the choices that it makes.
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
        (self.kept != KeepsCount::Unknown).then_some(self.kept == KeepsCount::Yes)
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
        writeln!(
            f,
            "right: on its first {}, its models are {models}",
            text::plural(self.choices as usize, "variable")
        )?;
        match (self.kept, self.scope) {
            (_, Scope::SomeOfEachClass) => {
                write!(f, "whether it keeps the count is not asked, since it breaks symmetry")
            }
            (KeepsCount::Yes, _) => write!(f, "it keeps the count: each {each} is one model"),
            (KeepsCount::No(variable), _) => {
                write!(
                    f,
                    "it does not keep the count: the choices do not determine variable {}",
                    variable + 1
                )
            }
            (KeepsCount::Unknown, _) => write!(f, "whether it keeps the count could not be told in time"),
        }
    }
}
