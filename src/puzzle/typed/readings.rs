//! The ways in which one text can be understood.

use itertools::Itertools;

use crate::error::{Result, refuse};
use crate::puzzle::solution::{Fault, Solution};

/// One way to understand a text: a figure on the board, or why it does not even lie on it.
pub type Reading = std::result::Result<Solution, Fault>;

/// Every way to understand a text, the most natural first.
pub struct Readings {
    pub(super) all: Vec<Reading>,
    /// What there is to say if the readings lead to different verdicts.
    doubt: String,
    pub notes: Vec<String>,
}

impl Readings {
    pub fn one(reading: Reading) -> Readings {
        Readings::several(vec![reading], "")
    }

    pub(super) fn several(all: Vec<Reading>, doubt: &str) -> Readings {
        Readings { all, doubt: doubt.to_owned(), notes: Vec::new() }
    }

    /// Adds the readings that arise if the text is laid out in another way.
    pub(super) fn or(mut self, other: Readings, doubt: &str) -> Readings {
        self.all.extend(other.all);
        self.doubt =
            if self.doubt.is_empty() { doubt.to_owned() } else { format!("{}; or {doubt}", self.doubt) };
        self
    }

    /// The figure and the notes, if there is no other way to understand the text.
    pub(super) fn only(mut self) -> Result<(Solution, Vec<String>)> {
        if !self.all.iter().all_equal() {
            refuse!("this can be read in more than one way: {}", self.doubt);
        }
        match self.all.swap_remove(0) {
            Ok(figure) => Ok((figure, self.notes)),
            Err(fault) => refuse!("{fault}"),
        }
    }

    /// The first reading and what is wrong with it, if the others agree on whether anything is.
    pub fn judge(
        self,
        check: impl Fn(&Solution) -> std::result::Result<(), Fault>,
    ) -> Result<(Option<Solution>, Option<Fault>)> {
        let judged = self.all.into_iter().map(|reading| match reading {
            Ok(solution) => (check(&solution).err(), Some(solution)),
            Err(fault) => (Some(fault), None),
        });
        let mut judged = judged.collect_vec();
        if !judged.iter().map(|(fault, _)| fault.is_none()).all_equal() {
            refuse!("this is a solution in one reading and not in another: {}", self.doubt);
        }
        let (fault, solution) = judged.swap_remove(0);
        Ok((solution, fault))
    }
}
