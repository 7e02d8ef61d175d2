//! Comparing counts with the key `expect`.

use itertools::Itertools;

use crate::base::{Error, Result};
use crate::input::Spec;
use crate::verb::Count;

impl Spec {
    /// Compares the counts of all the boards, each with its [`size`](crate::Question::size), with the key `expect`.
    ///
    /// ```
    /// let spec = boardsat::Model::new("place", "8").with("expect", "93")?.spec()?;
    /// let count = spec.question()?.ask(&Default::default()).count()?.answer;
    /// assert!(spec.check(&[(None, count)]).is_err());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn check(&self, counts: &[(Option<usize>, Count)]) -> Result<()> {
        let lines = counts.iter().flat_map(|(size, count)| count.printed(size.map(|size| size.to_string())));
        self.check_lines(&lines.collect_vec(), "")
    }

    pub(super) fn check_board(&self, size: Option<usize>, count: &Count) -> Result<()> {
        let start = size.map_or(String::new(), |size| format!("{size} "));
        self.check_lines(&count.printed(size.map(|size| size.to_string())), &start)
    }

    /// Only the expected lines that have this start are compared.
    fn check_lines(&self, lines: &[String], start: &str) -> Result<()> {
        let Some(expected) = &self.0.expected else { return Ok(()) };
        let expected = expected.iter().filter(|line| line.starts_with(start)).cloned().collect_vec();
        if expected == lines {
            return Ok(());
        }
        let show = |lines: &[String]| if lines.is_empty() { "no line".into() } else { lines.join("; ") };
        Err(Error::Disagreement(format!(
            "the model expects {}, but the count is {}",
            show(&expected),
            show(lines)
        )))
    }
}
