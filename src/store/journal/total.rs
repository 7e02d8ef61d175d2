//! A finished count of one problem, with how it was made and whether it was checked.

use crate::problem::Tally;

#[derive(Clone)]
pub struct Total {
    pub tally: Tally,
    /// An engine's name for how it counted. `None` if several methods shared the work, or if the journal that kept it does not say.
    pub method: Option<String>,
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
