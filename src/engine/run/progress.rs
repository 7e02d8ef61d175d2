//! How far a count has come.

use std::sync::Arc;

/// How far one count has come. A count of classes is several counts, each reported from 0 to 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The estimated share of the work that is done.
    pub fraction: f64,
    /// The same in words, such as "120 of 4096 cubes".
    pub detail: String,
    /// Whether the words say instead what is known of a `min` or a `max`, such as "the maximum is at most 11". That
    /// holds until the next such report, and the fraction is then 0.
    pub is_bound: bool,
}

/// A function that is told how the work is going, perhaps from several threads.
pub type ProgressCallback = Arc<dyn Fn(&Progress) + Send + Sync>;
