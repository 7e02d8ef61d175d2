//! The variables on which the models of a file are counted.

use itertools::Itertools;

use super::file::CnfFile;
use super::reader::DIRECTIVES;
use crate::base::{Result, input, refuse, text};

impl CnfFile {
    /// In order, and numbered from 0: those of `c p show`, or of the older `c ind`, or else all.
    pub(crate) fn shown(&self) -> Result<Vec<u32>> {
        let name = self.path.display();
        // That is what a program leaves when it fails, and it would count as 1.
        if self.declared.is_none() && self.lines.is_empty() {
            refuse!("{name} is empty: it has no header and no clause");
        }
        let [shows, samples, weights, types] =
            DIRECTIVES.map(|directive| self.comments.all(directive).collect_vec());
        if !weights.is_empty() {
            refuse!(
                "{name} has weights ('c p weight'), and we count models without them; remove those lines"
            );
        }
        // `c ind` may also begin a sentence.
        let is_list = |line: &&str| line.split(' ').all(|word| word.parse::<i64>().is_ok());
        let lines = if shows.is_empty() { samples.into_iter().filter(is_list).collect() } else { shows };
        if lines.is_empty() && types.iter().any(|kind| matches!(*kind, "pmc" | "pwmc")) {
            refuse!("{name} asks for a projected count, but has no line 'c p show'");
        }
        if lines.is_empty() {
            self.require_declared()?;
            return Ok((0..self.written).collect());
        }
        let variable = |word: &str| match word.parse::<u32>() {
            Ok(number) if (1..=self.written).contains(&number) => Ok(number - 1),
            _ => Err(input!(
                "{name} shows '{:.20}', which is none of its {}",
                text::one_line(word),
                text::plural(self.written as usize, "variable")
            )),
        };
        let words = lines.iter().flat_map(|line| line.split_whitespace()).filter(|&word| word != "0");
        words.map(variable).process_results(|variables| variables.sorted_unstable().dedup().collect())
    }

    /// A number that no clause has would double the count, or may be no variable. Only a header can say which.
    fn require_declared(&self) -> Result<()> {
        let first = self.declared.unwrap_or(0);
        let used = self.cnf.clauses.iter().flatten().map(|lit| lit.vidx32());
        let beyond = used.filter(|variable| (first..self.written).contains(variable)).unique().count();
        let free = (self.written - first) as usize - beyond;
        if free > 0 {
            refuse!(
                "{} skips {} below {} that no header declares, and each may be a free variable or none; \
                 begin it with 'p cnf {} {}' to count them, or list its variables after 'c p show'",
                self.path.display(),
                text::plural(free, "number"),
                self.written,
                self.written,
                self.lines.len()
            );
        }
        Ok(())
    }
}
