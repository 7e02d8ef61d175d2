//! Reading a DIMACS export back, a line at a time, since it may be too large to hold.

use std::io::{BufRead, Read};
use std::path::Path;

use super::dimacs::COMMENT;
use crate::error::{Error, Result, input};
use crate::limits;
use crate::problem::Lit;

pub struct Reader<'a, R> {
    pub path: &'a Path,
    /// As the header has them.
    pub variables: u32,
    pub clauses: u64,
    /// Our own comments so far, as keys and values.
    comments: Vec<(String, String)>,
    stream: R,
    /// The line at hand, or empty at the end of the file, and its number.
    line: String,
    number: usize,
}

impl<'a, R: BufRead> Reader<'a, R> {
    /// Reads as far as the first clause.
    pub fn open(stream: R, path: &'a Path) -> Result<Self> {
        let mut reader = Reader {
            path,
            variables: 0,
            clauses: 0,
            comments: Vec::new(),
            stream,
            line: String::new(),
            number: 0,
        };
        let mut header = None;
        reader.advance()?;
        while reader.line.starts_with(['c', 'p']) {
            if let ["p", "cnf", variables, clauses] =
                reader.line.split_whitespace().take(5).collect::<Vec<_>>()[..]
            {
                header = variables.parse().ok().zip(clauses.parse().ok());
            }
            reader.advance()?;
        }
        (reader.variables, reader.clauses) = header.ok_or_else(|| reader.foreign())?;
        limits::CLAUSES.check(reader.variables)?;
        Ok(reader)
    }

    pub fn comment(&self, wanted: &str) -> Option<&str> {
        self.comments.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str())
    }

    /// Passes on each clause with the number of its last line, and returns how many there are. Users may
    /// have added clauses of their own, so only too few is damage.
    pub fn read_clauses(&mut self, mut take: impl FnMut(&[Lit], usize)) -> Result<u64> {
        let (mut seen, mut clause) = (0, Vec::new());
        while !self.line.is_empty() {
            for word in self.line.split_whitespace().take_while(|word| !word.starts_with('c')) {
                let number = word.parse::<i32>().ok();
                if number == Some(0) {
                    take(&clause, self.number);
                    clause.clear();
                    seen += 1;
                } else {
                    let lit =
                        number.filter(|&number| number != i32::MIN).and_then(|n| Lit::from_ipasir(n).ok());
                    clause.push(lit.ok_or_else(|| self.damaged(&format!("'{word:.20}' is not a literal")))?);
                }
            }
            self.advance()?;
        }
        if seen < self.clauses {
            return Err(self.damaged(&format!("the file ends after {seen} of its {} clauses", self.clauses)));
        }
        Ok(seen)
    }

    pub fn foreign(&self) -> Error {
        input!(
            "{} is not DIMACS from `boardsat export`: it lacks the header or the comments",
            self.path.display()
        )
    }

    fn damaged(&self, cause: &str) -> Error {
        input!("{}, line {}: {cause}; export it again", self.path.display(), self.number)
    }

    /// Moves to the next line that is not blank.
    fn advance(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() {
            bytes.clear();
            let mut bounded = (&mut self.stream).take(limits::ANSWER_BYTES.most);
            if bounded.read_until(b'\n', &mut bytes).map_err(Error::reading(self.path))? == 0 {
                break;
            }
            self.number += 1;
        }
        self.line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if let Some((key, value)) =
            self.line.strip_prefix(COMMENT).and_then(|rest| rest.trim().split_once(' '))
        {
            self.comments.push((key.to_owned(), value.trim().to_owned()));
        }
        Ok(())
    }
}
