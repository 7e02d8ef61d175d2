//! Reading DIMACS and its relatives, and OPB, a line at a time, since a formula may be too large to hold.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use itertools::Itertools;
use lzma_rust2::XzReader;

use super::dimacs;
use super::opb::{self, Row};
use crate::base::{Error, Result, input, limits, text};
use crate::problem::Lit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Cnf {
        variables: u32,
        clauses: u64,
    },
    Icnf,
    Opb {
        variables: u32,
        constraints: u64,
    },
    /// It has no line for that, and is known by its first clause.
    Wcnf,
}

pub enum Item<'a> {
    Clause(&'a [Lit]),
    Cube(&'a [Lit]),
    Row(&'a Row),
}

/// The comments that model counters heed. Each is kept under these words.
pub const DIRECTIVES: [&str; 4] = ["c p show", "c ind", "c p weight", "c t"];

/// Our own comments, and the directives, as keys and values.
#[derive(Clone, Default)]
pub struct Comments(Vec<(String, String)>);

impl Comments {
    fn take(&mut self, line: &str) {
        let comment = line.strip_prefix(dimacs::COMMENT).or(line.strip_prefix(opb::COMMENT));
        if let Some((key, value)) = comment.and_then(|rest| rest.trim().split_once(' ')) {
            return self.0.push((key.to_owned(), value.trim().to_owned()));
        }
        if !line.starts_with('c') {
            return;
        }
        for directive in DIRECTIVES {
            let mut words = line.split_whitespace();
            if directive.split(' ').all(|word| words.next() == Some(word)) {
                self.0.push((directive.to_owned(), words.join(" ")));
            }
        }
    }

    pub fn all<'a>(&'a self, wanted: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == wanted).map(|(_, value)| value.as_str())
    }

    pub fn first(&self, wanted: &str) -> Option<&str> {
        self.all(wanted).next()
    }

    pub fn number(&self, wanted: &str) -> Option<u64> {
        self.first(wanted)?.parse().ok()
    }
}

pub struct Reader<'a> {
    pub path: &'a Path,
    pub header: Option<Header>,
    /// Those so far.
    pub comments: Comments,
    stream: Box<dyn BufRead + 'a>,
    /// The line at hand, or empty at the end of the file, and its number.
    line: String,
    number: usize,
}

impl<'a> Reader<'a> {
    /// Reads as far as the first clause. The stream may be compressed.
    pub fn open(stream: impl Read + 'a, path: &'a Path) -> Result<Self> {
        let (stream, comments) = (unpacked(stream, path)?, Comments::default());
        let mut reader = Reader { path, header: None, comments, stream, line: String::new(), number: 0 };
        reader.advance()?;
        let is_opb = reader.line.starts_with("* #variable=");
        while reader.line.starts_with(if is_opb { &['*'][..] } else { &['c', 'p'] }) {
            if reader.line.starts_with('p') || (is_opb && reader.header.is_none()) {
                reader.header = Some(reader.read_header()?);
            }
            reader.advance()?;
        }
        if reader.header.is_none() && reader.line.starts_with("h ") {
            reader.header = Some(Header::Wcnf);
        }
        Ok(reader)
    }

    /// Whether it has the header of a formula, or begins with a clause.
    pub fn has_formula(&self) -> bool {
        let is_clause =
            self.words().last() == Some("0") && self.words().all(|word| word.parse::<i32>().is_ok());
        self.header.is_some() || is_clause
    }

    /// For an export that has no hard clause, whose first soft one could pass for DIMACS.
    pub fn take_for_wcnf(&mut self) {
        if self.header.is_none()
            && self.comments.number("clauses").unwrap_or(0) == 0
            && self.words().count() == 3
        {
            self.header = Some(Header::Wcnf);
        }
    }

    fn read_header(&self) -> Result<Header> {
        match self.words().take(5).collect::<Vec<_>>()[..] {
            ["p", "inccnf"] => return Ok(Header::Icnf),
            ["p", "cnf", variables, clauses] => {
                if let (Ok(variables), Ok(clauses)) = (variables.parse(), clauses.parse()) {
                    return limits::VARIABLES.check(variables).map(|()| Header::Cnf { variables, clauses });
                }
            }
            ["*", "#variable=", variables, "#constraint=", constraints] => {
                if let (Ok(variables), Ok(constraints)) = (variables.parse(), constraints.parse()) {
                    return limits::VARIABLES
                        .check(variables)
                        .map(|()| Header::Opb { variables, constraints });
                }
            }
            _ => {}
        }
        Err(self
            .damaged(&format!("'{:.40}' is not a header such as 'p cnf 64 744'", text::one_line(&self.line))))
    }

    /// Passes on each clause, cube or row with the number of its last line. Soft clauses are passed over.
    pub fn read_items(&mut self, mut take: impl FnMut(Item, usize) -> Result<()>) -> Result<()> {
        if let Some(Header::Opb { .. }) = self.header {
            return self.read_rows(take);
        }
        let (mut lits, mut is_cube) = (Vec::new(), false);
        // The files of SATLIB end in a line with a percent sign, and a stray 0.
        while !self.line.is_empty() && self.line != "%" {
            let is_soft = self.header == Some(Header::Wcnf) && !self.line.starts_with('h');
            for word in self.words().take_while(|_| !is_soft) {
                match word {
                    "h" if self.header == Some(Header::Wcnf) && lits.is_empty() => {}
                    "a" if self.header == Some(Header::Icnf) && lits.is_empty() => is_cube = true,
                    "0" => {
                        take(if is_cube { Item::Cube(&lits) } else { Item::Clause(&lits) }, self.number)?;
                        is_cube = false;
                        lits.clear();
                    }
                    _ => lits.push(self.literal(word)?),
                }
            }
            // With no number of clauses to go by, a forgotten 0 would silently run two of them together.
            if self.header.is_none() && !lits.is_empty() {
                return Err(self.damaged("this clause does not end in 0"));
            }
            self.advance()?;
        }
        if lits.is_empty() && !is_cube {
            Ok(())
        } else {
            Err(self.damaged("the file ends before the 0 of its last clause"))
        }
    }

    fn read_rows(&mut self, mut take: impl FnMut(Item, usize) -> Result<()>) -> Result<()> {
        while !self.line.is_empty() {
            // A user may have added an objective.
            if !self.line.starts_with('*') && !self.line.starts_with("min:") {
                let row = Row::parse(&self.line)
                    .ok_or_else(|| self.damaged("this is not a row such as '+1 x1 +1 x2 >= 1 ;'"))?;
                take(Item::Row(&row), self.number)?;
            }
            self.advance()?;
        }
        Ok(())
    }

    /// Those of the line at hand, up to any comment.
    fn words(&self) -> impl Iterator<Item = &str> {
        self.line
            .split_whitespace()
            .take_while(|&word| !word.starts_with('c') || self.line.starts_with('p') && word == "cnf")
    }

    fn literal(&self, word: &str) -> Result<Lit> {
        match word.parse::<i32>() {
            Ok(0) => {
                Err(self.damaged(&format!("'{word:.20}' is not a literal; variables are numbered from 1")))
            }
            Ok(number) if u64::from(number.unsigned_abs()) <= limits::VARIABLES.most => {
                Ok(Lit::new(number.unsigned_abs() - 1, number < 0))
            }
            Ok(_) => Err(self
                .damaged(&format!("{word:.20} is past the limit of {} variables", limits::VARIABLES.most))),
            Err(_) => Err(self.damaged(&format!("'{:.20}' is not a literal", text::one_line(word)))),
        }
    }

    pub fn damaged(&self, cause: &str) -> Error {
        input!("{}, line {}: {cause}", self.path.display(), self.number)
    }

    /// Moves to the next line that is not blank.
    fn advance(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        self.line.clear();
        while self.line.is_empty() {
            bytes.clear();
            let mut bounded = (&mut self.stream).take(limits::ANSWER_BYTES.most);
            if bounded.read_until(b'\n', &mut bytes).map_err(Error::reading(self.path))? == 0 {
                break;
            }
            self.number += 1;
            self.line.push_str(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim());
        }
        self.comments.take(&self.line);
        Ok(())
    }
}

/// A formula is streamed, unless an editor has turned it into UTF-16.
fn unpacked<'a>(stream: impl Read + 'a, path: &Path) -> Result<Box<dyn BufRead + 'a>> {
    let mut stream = BufReader::new(stream);
    let start = stream.fill_buf().map_err(Error::reading(path))?;
    Ok(match start {
        [0x1f, 0x8b, ..] => Box::new(BufReader::new(MultiGzDecoder::new(stream))),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Box::new(BufReader::new(XzReader::new(stream, true))),
        _ if start.contains(&0) || (start.contains(&b'\r') && !start.contains(&b'\n')) => {
            Box::new(Cursor::new(text::read_within(stream, path, &limits::ANSWER_BYTES)?))
        }
        _ => Box::new(stream),
    })
}
