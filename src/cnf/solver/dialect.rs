//! What is peculiar to each outside program that is known, by the start of its name. Any other is taken to follow
//! the conventions of the competitions.

use std::path::Path;

use ProofFormat::{Drat, Frat, Lrat};

/// The format of a [`Proof`](crate::Proof).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProofFormat {
    /// What the built-in solver, cadical and kissat write.
    Drat,
    /// What cadical writes from version 2 on.
    Lrat,
    /// What CryptoMiniSat writes.
    Frat,
}

impl ProofFormat {
    /// The endings of the files of each.
    pub const NAMES: [(&str, ProofFormat); 4] = [
        ("drat", ProofFormat::Drat),
        ("lrat", ProofFormat::Lrat),
        ("frat", ProofFormat::Frat),
        ("drup", ProofFormat::Drat),
    ];

    pub(crate) fn name(self) -> String {
        ProofFormat::NAMES[self as usize].0.to_uppercase()
    }
}

/// Where a solver leaves its model.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Model {
    Printed,
    /// In a second file, where others would write a proof.
    InFile,
    /// It is printed only under this option.
    OnRequest(&'static str),
}

/// What a counter's number is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    AsItSays,
    Unprojected,
    Estimate,
}

pub type Options = &'static [&'static str];

#[derive(Clone, Copy)]
pub struct Dialect {
    pub model: Model,
    pub prints_version: bool,
    /// The formats that it writes, the usual one first, each with the options for it. `None` if that is not known.
    pub proofs: Option<&'static [(ProofFormat, Options)]>,
    pub number: Number,
    /// Whether it is a checker that reads LRAT, and so not DRAT.
    pub reads_lrat: bool,
}

const USUAL: Dialect = Dialect {
    model: Model::Printed,
    prints_version: false,
    proofs: None,
    number: Number::AsItSays,
    reads_lrat: false,
};
const VERSIONED: Dialect = Dialect { prints_version: true, ..USUAL };
const MINISAT: Dialect = Dialect { model: Model::InFile, proofs: Some(&[]), ..USUAL };
const SYRUP: Dialect = Dialect { model: Model::OnRequest("-model"), ..MINISAT };
const DRAT_AS_TEXT: (ProofFormat, Options) = (Drat, &["--no-binary"]);

/// The first that fits counts.
const KNOWN: [(&str, Dialect); 13] = [
    ("kissat.py", Dialect { proofs: Some(&[]), ..VERSIONED }),
    ("kissat", Dialect { proofs: Some(&[DRAT_AS_TEXT]), ..VERSIONED }),
    ("cadical", Dialect { proofs: Some(&[DRAT_AS_TEXT, (Lrat, &["--no-binary", "--lrat"])]), ..VERSIONED }),
    ("cryptominisat", Dialect { proofs: Some(&[(Frat, &[])]), ..VERSIONED }),
    ("picosat", Dialect { proofs: Some(&[]), ..VERSIONED }),
    ("minisat", MINISAT),
    ("glucose-syrup", SYRUP),
    ("glucose_syrup", SYRUP),
    ("glucose", MINISAT),
    ("sharpsat", Dialect { number: Number::Unprojected, ..USUAL }),
    ("approxmc", Dialect { number: Number::Estimate, ..USUAL }),
    ("lrat", Dialect { reads_lrat: true, ..USUAL }),
    ("cake_lpr", Dialect { reads_lrat: true, ..USUAL }),
];

pub fn of(program: &Path) -> Dialect {
    let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    KNOWN.iter().find(|(start, _)| name.starts_with(start)).map_or(USUAL, |&(_, dialect)| dialect)
}
