//! A formula of the user's, held in memory.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::dimacs;
use super::names::Name;
use super::reader::{Comments, Header, Item, Reader};
use crate::base::{Error, Result, limits, refuse};
use crate::cnf::encode::Cnf;
use crate::problem::Lit;

/// A formula in DIMACS, from any program. Unless it is [`named`](Self::named), its first variables stand for a puzzle's
/// choices, as the map of [`Inquiry::export`](crate::Inquiry::export) names them, and all higher ones are its own.
/// `Display` gives it as DIMACS again.
///
/// ```
/// let file = boardsat::CnfFile::read(&b"p cnf 3 1\n1 -2 0\n"[..], "mine.cnf".as_ref())?;
/// assert_eq!(file.size(), (3, 1));
/// assert!(file.clauses().flatten().map(|lit| lit.to_ipasir()).eq([1, -2]));
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone)]
pub struct CnfFile {
    pub(crate) path: PathBuf,
    pub(crate) cnf: Cnf,
    /// Where each clause ends.
    pub(crate) lines: Vec<usize>,
    pub(crate) comments: Comments,
    /// Empty if it has the numbering of an export.
    pub(crate) names: Vec<Name>,
    /// The number of clauses in the header.
    promised: Option<u64>,
    /// The variables but for those that we have added for the cubes of iCNF.
    pub(super) written: u32,
    /// Those of the header.
    pub(super) declared: Option<u32>,
}

impl CnfFile {
    /// The stream may be compressed, and needs no header. Of iCNF, the cubes are a further demand: that one holds.
    /// `name` is for messages.
    pub fn read(stream: impl Read, name: &Path) -> Result<CnfFile> {
        let mut reader = Reader::open(stream, name)?;
        let (variables, promised) = match reader.header {
            Some(Header::Cnf { variables, clauses }) => (variables, Some(clauses)),
            Some(Header::Opb { .. } | Header::Wcnf) => {
                refuse!("{} is OPB or WCNF, and DIMACS is needed here", name.display())
            }
            Some(Header::Icnf) | None => (0, None),
        };
        let (cnf, comments) = (Cnf { variables, ..Cnf::default() }, Comments::default());
        let declared = promised.map(|_| variables);
        let mut file = CnfFile {
            path: name.to_owned(),
            cnf,
            lines: Vec::new(),
            comments,
            names: Vec::new(),
            promised,
            written: 0,
            declared,
        };
        let (mut cubes, mut last_line, mut literals) = (Cnf::default(), 0, 0);
        reader.read_items(|item, line| {
            let (Item::Clause(lits) | Item::Cube(lits)) = item else { unreachable!("only OPB has rows") };
            (last_line, literals) = (line, literals + lits.len());
            match item {
                Item::Cube(_) => cubes.push(lits.iter().copied()),
                _ => file.push(lits, line),
            }
            limits::LITERALS.check_at_least(literals)
        })?;
        file.written = file.cnf.variables.max(cubes.variables);
        if cubes.clauses.len() > 0 {
            file.require_one_of(&cubes, last_line)?;
        }
        let source = format!("a comment '{} {}' of {}", dimacs::COMMENT, Name::COMMENT, name.display());
        for comment in reader.comments.all(Name::COMMENT) {
            file.names.extend(Name::read_all(comment, &source)?);
        }
        Ok(CnfFile { comments: reader.comments, ..file })
    }

    /// Says what its variables mean, as `--vars` does: in lines of JSON with `var`, `kind` and `cells`. Any variable
    /// that they do not name is the file's own. `source` is for messages.
    ///
    /// ```
    /// let question = boardsat::Model::new("place", "1x2").with("given", "b1")?.question()?;
    /// let vars = r#"{"var":7,"kind":"piece","cells":["a1"]} {"var":3,"kind":"piece","cells":["b1"]}"#;
    /// let file = boardsat::CnfFile::read(&b"3 0\n-7 0\n"[..], "f".as_ref())?.named(vars, "v")?;
    /// assert!(question.ask(&Default::default()).check(&file)?.answer.flaw.is_none());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn named(self, vars: &str, source: &str) -> Result<CnfFile> {
        Ok(CnfFile { names: Name::read_vars(vars, source)?, ..self })
    }

    pub(crate) fn open(path: &Path) -> Result<CnfFile> {
        CnfFile::read(File::open(path).map_err(Error::reading(path))?, path)
    }

    /// Whether the file is one, by its name or else by how it starts.
    ///
    /// ```
    /// assert!(boardsat::CnfFile::is_at("mine.cnf.gz".as_ref()) && !boardsat::CnfFile::is_at("Cargo.toml".as_ref()));
    /// ```
    pub fn is_at(path: &Path) -> bool {
        let name = path.to_string_lossy().to_lowercase();
        let name = name.trim_end_matches(".gz").trim_end_matches(".xz");
        // To look into a pipe would be to use it up.
        let start = || Reader::open(File::open(path).ok()?, path).ok();
        [".cnf", ".dimacs", ".icnf"].iter().any(|ending| name.ends_with(ending))
            || (path.is_file() && start().is_some_and(|start| start.has_formula()))
    }

    /// The numbers of variables and of clauses.
    pub fn size(&self) -> (u32, u64) {
        (self.cnf.variables, self.lines.len() as u64)
    }

    pub(crate) fn written(&self) -> u32 {
        self.written
    }

    /// Each clause, in its order.
    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.cnf.clauses.iter()
    }

    fn push(&mut self, clause: &[Lit], line: usize) {
        self.cnf.push(clause.iter().copied());
        self.lines.push(line);
    }

    fn require_one_of(&mut self, cubes: &Cnf, line: usize) -> Result<()> {
        let demand = Cnf::collect(self.written, |formula| {
            let holds = cubes.clauses.iter().map(|cube| formula.and(cube.iter().copied())).collect_vec();
            formula.clause(holds);
            Ok(())
        })?;
        for clause in demand.clauses.iter() {
            self.push(clause, line);
        }
        self.cnf.variables = demand.variables;
        Ok(())
    }

    /// That it has fewer clauses than its header says, so that it was cut short, or edited.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let (promised, found) = (self.promised?, self.size().1);
        (found < promised)
            .then(|| format!("{} ends after {found} of its {promised} clauses", self.path.display()))
    }

    pub(crate) fn require_whole(&self) -> Result<()> {
        if let Some(shortfall) = self.shortfall() {
            refuse!("{shortfall}; if that is all of them, mend or remove its header");
        }
        Ok(())
    }

    /// What is allowed, but likely a slip.
    pub(crate) fn oddity(&self) -> Option<String> {
        let name = self.path.display();
        match self.cnf.clauses.iter().position(<[_]>::is_empty) {
            Some(index) => {
                Some(format!("line {} of {name} has an empty clause, which nothing meets", self.lines[index]))
            }
            None => self.lines.is_empty().then(|| format!("{name} has no clauses")),
        }
    }

    /// Only the names and the clauses, a line for each.
    pub(crate) fn bare_text(&self) -> String {
        let comment = |name: &Name| format!("{} {} {}\n", dimacs::COMMENT, Name::COMMENT, name.json());
        let line =
            |clause: &[Lit]| format!("{}\n", clause.iter().map(|lit| lit.to_ipasir()).chain([0]).format(" "));
        self.names.iter().map(comment).chain(self.cnf.clauses.iter().map(line)).collect()
    }
}

impl fmt::Display for CnfFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (variables, clauses) = self.size();
        write!(f, "p cnf {variables} {clauses}\n{}", self.bare_text())
    }
}
