//! What the solvers of one call have done.

use std::fmt;
use std::ops::AddAssign;

use crate::base::text;

/// The work behind an answer, over all its solvers. `Display` gives it in a line.
///
/// ```
/// let model = boardsat::Model::new("place", "6").with("engine", "sat")?;
/// let mut settings = boardsat::Settings::default();
/// settings.plain = true;
/// let statistics = model.question()?.ask(&settings).count()?.statistics;
/// assert_eq!((statistics.calls, statistics.blocking_clauses), (5, 4));
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// How often a solver was asked. One call of BatSat may go through many models.
    pub calls: u64,
    /// `None` if no solver tells them.
    pub conflicts: Option<u64>,
    /// Likewise.
    pub decisions: Option<u64>,
    /// Each rules out one solution that was found.
    pub blocking_clauses: u64,
    /// Each rules out a way to fall apart.
    pub lazy_cuts: u64,
    /// Those that `sat` or `search` worked on.
    pub cubes: u64,
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, more: Statistics) {
        let told = |a: Option<u64>, b: Option<u64>| a.into_iter().chain(b).reduce(u64::saturating_add);
        self.calls += more.calls;
        self.conflicts = told(self.conflicts, more.conflicts);
        self.decisions = told(self.decisions, more.decisions);
        self.blocking_clauses += more.blocking_clauses;
        self.lazy_cuts += more.lazy_cuts;
        self.cubes += more.cubes;
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let figures = [
            (Some(self.calls), "solver call"),
            (self.conflicts, "conflict"),
            (self.decisions, "decision"),
            (Some(self.blocking_clauses), "blocking clause"),
            (Some(self.lazy_cuts), "lazy cut"),
            (Some(self.cubes), "cube"),
        ];
        let told =
            figures.into_iter().filter_map(|(figure, noun)| Some(text::plural(figure? as usize, noun)));
        f.write_str(&Vec::from_iter(told).join(", "))
    }
}
