//! DIMACS CNF and its relatives, as strict readers want them.

use std::io::Write;

use crate::base::{Control, Error, Lists, Result};
use crate::cnf::encode::{Cnf, Formula};
use crate::problem::Lit;

/// Writes a formula's clauses. It is called more than once, and does the same each time.
pub type Source<'a> = &'a dyn Fn(&mut Formula) -> Result<()>;

/// The word that starts every free comment. Some counters take other first words for directives.
pub const COMMENT: &str = "c boardsat";

/// drat-trim cannot read past a longer comment, but it stops reading at the last clause.
const LONGEST_EARLY_COMMENT: usize = 65_000;

/// Passes each clause to `sink`, and returns the numbers of variables and clauses.
pub fn stream(
    choices: usize,
    source: Source,
    control: &Control,
    mut sink: impl FnMut(&[Lit]) -> Result<()>,
) -> Result<(u32, u64)> {
    let mut seen = 0u64;
    let mut watched = |clause: &[Lit]| {
        seen += 1;
        if seen.is_multiple_of(1 << 14) {
            control.check()?;
        }
        sink(clause)
    };
    let mut formula = Formula::new(choices as u32, &mut watched);
    source(&mut formula)?;
    formula.status().map(|()| formula.size())
}

/// Encodes twice, first only to count, so that nothing is held in memory. The header comes before all
/// comments, because cadical reads those above it as options. The clauses of `added` come last.
pub fn write(
    choices: usize,
    comments: &[String],
    source: Source,
    added: &Lists<Lit>,
    control: &Control,
    out: &mut dyn Write,
) -> Result<()> {
    let (variables, clauses) = stream(choices, source, control, |_| Ok(()))?;
    writeln!(out, "p cnf {variables} {}", clauses + added.len() as u64).map_err(Error::output)?;
    // A user who adds clauses will mend the header, so `decode` needs our own number beside it.
    let comments = comments.iter().cloned().chain([format!("clauses {clauses}")]);
    let shown: String = (1..=choices).map(|variable| format!("{variable} ")).collect();
    let (early, late): (Vec<_>, Vec<_>) = comments
        .map(|comment| format!("{COMMENT} {comment}\n"))
        .chain([format!("c p show {shown}0\n")])
        .partition(|line| line.len() <= LONGEST_EARLY_COMMENT);
    out.write_all(early.concat().as_bytes()).map_err(Error::output)?;
    let mut lines = Lines::new(out);
    stream(choices, source, control, |clause| lines.write("", clause))?;
    for clause in added.iter() {
        lines.write("", clause)?;
    }
    out.write_all(late.concat().as_bytes()).map_err(Error::output)
}

pub fn write_bare(cnf: &Cnf, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "p cnf {} {}", cnf.variables, cnf.clauses.len()).map_err(Error::output)?;
    let mut lines = Lines::new(out);
    for clause in cnf.clauses.iter() {
        lines.write("", clause)?;
    }
    Ok(())
}

/// The incremental format: the clauses, then a line for each cube.
pub fn write_icnf<'a>(
    choices: usize,
    comments: &[String],
    source: Source,
    cubes: impl ExactSizeIterator<Item = &'a [Lit]>,
    control: &Control,
    out: &mut dyn Write,
) -> Result<()> {
    let (_, clauses) = stream(choices, source, control, |_| Ok(()))?;
    writeln!(out, "p inccnf").map_err(Error::output)?;
    write_comments(comments, out)?;
    // The header has no numbers, by which `decode` could tell that clauses were added or cubes taken out.
    write_comments(&[format!("clauses {clauses}"), format!("cubes {}", cubes.len())], out)?;
    let mut lines = Lines::new(out);
    stream(choices, source, control, |clause| lines.write("", clause))?;
    for cube in cubes {
        lines.write("a ", cube)?;
    }
    Ok(())
}

/// MaxSAT as of 2022: the clauses are hard, and each soft literal has a weight.
pub fn write_wcnf(
    choices: usize,
    comments: &[String],
    source: Source,
    soft: impl Iterator<Item = (Lit, u32)>,
    control: &Control,
    out: &mut dyn Write,
) -> Result<()> {
    let (_, clauses) = stream(choices, source, control, |_| Ok(()))?;
    write_comments(comments, out)?;
    write_comments(&[format!("clauses {clauses}")], out)?;
    let mut lines = Lines::new(out);
    stream(choices, source, control, |clause| lines.write("h ", clause))?;
    for (lit, weight) in soft {
        lines.write(&format!("{weight} "), &[lit])?;
    }
    Ok(())
}

fn write_comments(comments: &[String], out: &mut dyn Write) -> Result<()> {
    for comment in comments {
        writeln!(out, "{COMMENT} {comment}").map_err(Error::output)?;
    }
    Ok(())
}

struct Lines<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl<'a> Lines<'a> {
    fn new(out: &'a mut dyn Write) -> Self {
        Lines { out, line: Vec::new() }
    }

    fn write(&mut self, prefix: &str, lits: &[Lit]) -> Result<()> {
        self.line.clear();
        self.line.extend_from_slice(prefix.as_bytes());
        for lit in lits {
            self.line.extend_from_slice(itoa::Buffer::new().format(lit.to_ipasir()).as_bytes());
            self.line.push(b' ');
        }
        self.line.extend_from_slice(b"0\n");
        self.out.write_all(&self.line).map_err(Error::output)
    }
}
