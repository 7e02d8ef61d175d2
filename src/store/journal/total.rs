//! A finished count of one problem, with how it was made and whether it was checked.

use serde::{Deserialize, Serialize};

use crate::problem::Tally;

/// The ways of counting that a cross-check tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    Sat,
    /// Search, of one cube from each symmetry orbit.
    Search,
    SearchWithoutSymmetry,
    Frontier,
}

impl Algorithm {
    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Sat => "sat",
            Algorithm::Search | Algorithm::SearchWithoutSymmetry => "search",
            Algorithm::Frontier => "frontier",
        }
    }
}

#[derive(Clone)]
pub struct Total {
    pub tally: Tally,
    /// `None` if several methods shared the work, or if the journal that kept it does not say.
    pub method: Option<Algorithm>,
    pub check: Option<Check>,
    /// For a zero that no check has confirmed, any outside solver on whose word it rests.
    pub word_of: Option<String>,
}

/// What a cross-check counted. It passed if that is the same.
#[derive(Clone)]
pub struct Check {
    /// Its method in words.
    pub by: String,
    pub tally: Tally,
}
