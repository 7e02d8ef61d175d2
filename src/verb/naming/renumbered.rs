//! Giving each variable of a file its number, and tying the choices to those that name them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::legend::Legend;
use super::pieces::{Claim, Holdings};
use crate::base::{Error, Result, input, refuse, text};
use crate::cnf::{Cnf, CnfFile, Formula, Name};
use crate::problem::{Choice, Fault, Lit, Pieces, Propagator, made, substituted};
use crate::verb::instance::Instance;

/// The kinds that a map gives to choices which follow from the others, and which only some statements have.
const DERIVED_KINDS: [&str; 10] =
    ["fixed", "side", "position", "length", "empty", "tie", "corner", "digit", "begun", "first"];

/// What a file is meant to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The whole puzzle, which makes no choice that it does not name.
    Whole,
    /// A further rule, which leaves those open, and may name derived choices too.
    Added,
}

/// Its variables are the choices, then those that put cells in pieces, then any others that are named, and then the
/// file's own. Its clauses are the file's, in their order, and then those that tie the choices to them.
pub struct Renumbered<'a> {
    pub cnf: Cow<'a, Cnf>,
    /// How many variables there are before the file's own.
    pub named: u32,
    /// The defining choices that it cannot make.
    pub unnamed: Vec<Choice>,
    claims: Vec<Claim>,
    /// For each piece that is named, the literals of its cells.
    pieces: Vec<Vec<Lit>>,
    /// What each variable of the file has become. Empty if nothing has changed.
    images: Vec<Lit>,
}

/// For each set of cells by which a choice is named, the literals that name it. There are several only for a move or
/// a seam that is named in both directions, and then any of them makes it.
type Namings<'a> = BTreeMap<Choice, Vec<Vec<&'a Name>>>;

impl<'a> Renumbered<'a> {
    pub fn new<I: Instance>(file: &'a CnfFile, role: Role, legend: &Legend<I>) -> Result<Self> {
        let choices = if role == Role::Whole { legend.defining() } else { legend.members.len() as u32 };
        let mut renumbered = Renumbered {
            cnf: Cow::Borrowed(&file.cnf),
            named: choices,
            unnamed: Vec::new(),
            claims: Vec::new(),
            pieces: Vec::new(),
            images: Vec::new(),
        };
        if !file.names.is_empty() {
            renumbered.follow_names(file, role, legend)?;
        }
        Ok(renumbered)
    }

    fn follow_names<I: Instance>(&mut self, file: &CnfFile, role: Role, legend: &Legend<I>) -> Result<()> {
        let (namings, holds) = sorted_names(file, self.named, legend)?;
        let variables =
            file.names.iter().map(|name| name.lit().vidx32() + 1).fold(file.cnf.variables, u32::max);
        let mut numbers = Numbers { images: vec![None; variables as usize], next: self.named };
        for (&choice, namings) in &namings {
            if let [only] = namings[0][..] {
                numbers.suggest(only.lit(), made(choice));
            }
        }
        let mut holdings = Holdings::new(legend.instance);
        if let Some(holdings) = &mut holdings {
            for name in holds {
                holdings.add(name, numbers.of(name.lit())).map_err(|cause| about(name, file, &cause))?;
            }
            holdings.complete(|piece, cell| match role {
                Role::Added => Ok(numbers.fresh()),
                Role::Whole => refuse!(
                    "no variable of {} is named for whether piece {piece} holds {}; each cell needs one, which may serve several",
                    file.path.display(),
                    legend.instance.cell_name(cell)
                ),
            })?;
            self.pieces = holdings.by_piece();
            self.claims = holdings.claims(legend);
        }
        for name in namings.values().flatten().flatten() {
            numbers.of(name.lit());
        }
        self.named = numbers.next;
        self.images = (0..variables).map(|variable| numbers.of(made(variable))).collect();

        let ties = Cnf::collect(numbers.next, |formula| {
            for (&choice, namings) in &namings {
                self.tie(choice, namings, legend, formula);
            }
            for choice in
                (0..legend.defining()).filter(|choice| role == Role::Whole && !namings.contains_key(choice))
            {
                let edge =
                    holdings.as_ref().and_then(|holdings| holdings.parts(legend.spots(choice), formula));
                self.unnamed.extend(edge.is_none().then_some(choice));
                equate(choice, &[edge.unwrap_or(Formula::FALSE)]).for_each(|clause| formula.clause(clause));
            }
            Ok(())
        })?;
        self.require_each_kind(&namings, file, legend)?;

        let mut cnf = Cnf { variables: ties.variables, ..Cnf::default() };
        for clause in file.cnf.clauses.iter() {
            cnf.push(clause.iter().map(|&lit| substituted(lit, &self.images)));
        }
        let claims = self.claims.iter().map(|claim| &claim.clause[..]).filter(|_| role == Role::Added);
        for clause in ties.clauses.iter().chain(claims) {
            cnf.push(clause.iter().copied());
        }
        self.cnf = Cow::Owned(cnf);
        Ok(())
    }

    /// The first naming defines the choice, and the others are claimed to agree.
    fn tie<I: Instance>(
        &mut self,
        choice: Choice,
        namings: &[Vec<&Name>],
        legend: &Legend<I>,
        formula: &mut Formula,
    ) {
        let lits =
            |names: &[&Name]| names.iter().map(|name| substituted(name.lit(), &self.images)).collect_vec();
        equate(choice, &lits(&namings[0])).for_each(|clause| formula.clause(clause));
        for other in &namings[1..] {
            let label = legend.label(choice);
            let [first, second] = [&namings[0], other].map(|names| names[0].lit().to_ipasir());
            let complaint =
                format!("variables {first} and {second} differ, though both say that {}", label.name);
            let claim = |clause| Claim { clause, cells: label.cells.clone(), complaint: complaint.clone() };
            self.claims.extend(equate(choice, &lits(other)).map(claim));
        }
    }

    /// To leave out a choice may be to know that no solution makes it, but to leave out all of a kind is a slip.
    fn require_each_kind<I: Instance>(
        &self,
        namings: &Namings,
        file: &CnfFile,
        legend: &Legend<I>,
    ) -> Result<()> {
        let kinds = namings.keys().map(|&choice| legend.label(choice).kind).unique().collect_vec();
        match self
            .unnamed
            .iter()
            .map(|&choice| legend.label(choice))
            .find(|label| !kinds.contains(&label.kind))
        {
            Some(label) => refuse!(
                "no variable of {} is named as a choice of the kind {}, such as '{}'; see export --map",
                file.path.display(),
                label.kind,
                text::one_line(&label.name)
            ),
            None => Ok(()),
        }
    }

    /// What the names promise of every model.
    pub fn claims(&self) -> Cnf {
        let mut claims = Cnf::default();
        for claim in &self.claims {
            claims.push(claim.clause.iter().copied());
        }
        claims
    }

    /// The first claim that these values of the named variables break.
    pub fn broken_claim(&self, values: &[bool]) -> Option<Fault> {
        let is_false = |lit: &Lit| values.get(lit.vidx()) == Some(&lit.is_neg());
        let claim = self.claims.iter().find(|claim| claim.clause.iter().all(is_false))?;
        Some(Fault::new(claim.cells.clone(), claim.complaint.clone()))
    }

    /// The first so many variables, if the claims make them follow from the choices: a piece that must hold some cell
    /// is the piece of that cell.
    pub fn pinned(&self) -> Option<u32> {
        let end = self.pieces.iter().flatten().map(|lit| lit.vidx32() + 1).max()?;
        let clauses = self.cnf.as_problem(self.named as usize);
        let propagator = Propagator::new(&clauses)?;
        let is_fixed = |lit: &Lit| propagator.fixed()[lit.vidx()] == Some(lit.is_pos());
        self.pieces.iter().all(|piece| piece.iter().any(is_fixed)).then_some(end)
    }

    pub fn is_renamed(&self) -> bool {
        !self.images.is_empty()
    }

    /// The file's variables that are named, from 1.
    pub fn named_in_file(&self) -> u32 {
        let named = self.images.iter().filter(|image| image.vidx32() < self.named).count() as u32;
        if self.is_renamed() { named } else { self.named }
    }

    /// The file's number for a variable, from 1, if it has one.
    pub fn in_file(&self, variable: u32) -> Option<u32> {
        let place = self.images.iter().position(|image| image.vidx32() == variable);
        if self.is_renamed() { place.map(|place| place as u32 + 1) } else { Some(variable + 1) }
    }

    /// The file's variables, from 1, that these values of the first variables make true.
    pub fn true_in_file(&self, values: &[bool]) -> Vec<u32> {
        let places = match self.is_renamed() {
            true => self
                .images
                .iter()
                .positions(|image| values.get(image.vidx()) == Some(&image.is_pos()))
                .collect(),
            false => values.iter().positions(|&value| value).collect_vec(),
        };
        places.into_iter().map(|place| place as u32 + 1).collect()
    }
}

/// The names of the first so many variables of an export, and those that put cells in pieces. Any further choice that
/// is named is left to be the file's own.
fn sorted_names<'f, I: Instance>(
    file: &'f CnfFile,
    choices: u32,
    legend: &Legend<I>,
) -> Result<(Namings<'f>, Vec<&'f Name>)> {
    let index = legend.index();
    let has_pieces = legend.instance.pieces().is_some();
    let (mut namings, mut holds) = (Namings::new(), Vec::new());
    for name in &file.names {
        let found = index.find(name).map_err(|cause| about(name, file, &cause))?;
        let is_derived = DERIVED_KINDS.contains(&name.kind.as_str());
        if has_pieces && name.kind == Pieces::HOLDS {
            // The same choice of a view serves every engine, where a variable of the file's would not.
            match found.filter(|&choice| choice < choices && name.name == Some(legend.label(choice).name)) {
                Some(choice) => namings.entry(choice).or_default().push(vec![name]),
                None => holds.push(name),
            }
            continue;
        }
        match found {
            _ if name.piece.is_some() => {
                return Err(about(name, file, &input!("the key piece is for the kind {}", Pieces::HOLDS)));
            }
            Some(choice) if choice < choices => add_naming(namings.entry(choice).or_default(), name),
            _ if is_derived && choices == legend.defining() => {}
            _ => {
                let kinds =
                    index.kinds().into_iter().chain(has_pieces.then_some(Pieces::HOLDS)).unique().join(", ");
                let cause = input!(
                    "the puzzle has no such choice; its kinds are {kinds}, and export --map has them all"
                );
                return Err(about(name, file, &cause));
            }
        }
    }
    Ok((namings, holds))
}

fn add_naming<'f>(namings: &mut Vec<Vec<&'f Name>>, name: &'f Name) {
    let is_reverse = |other: &Name| name.cells.len() == 2 && name.cells.iter().rev().eq(&other.cells);
    match namings.iter_mut().find(|naming| matches!(naming[..], [other] if is_reverse(other))) {
        Some(naming) => naming.push(name),
        None => namings.push(vec![name]),
    }
}

fn about(name: &Name, file: &CnfFile, cause: &Error) -> Error {
    input!("a variable of {} is named {:.200}, but {cause}", file.path.display(), name.json())
}

/// The clauses that make a choice exactly when one of these literals holds.
fn equate(choice: Choice, lits: &[Lit]) -> impl Iterator<Item = Vec<Lit>> + use<> {
    let mut clauses = lits.iter().map(|&lit| vec![!lit, made(choice)]).collect_vec();
    clauses.push(lits.iter().copied().chain([!made(choice)]).collect());
    clauses.into_iter()
}

/// Hands out numbers to the variables of a file.
struct Numbers {
    images: Vec<Option<Lit>>,
    next: u32,
}

impl Numbers {
    /// Lets a literal become this one, unless it is another already.
    fn suggest(&mut self, lit: Lit, image: Lit) {
        self.images[lit.vidx()].get_or_insert(if lit.is_pos() { image } else { !image });
    }

    fn fresh(&mut self) -> Lit {
        self.next += 1;
        made(self.next - 1)
    }

    fn of(&mut self, lit: Lit) -> Lit {
        let image = self.images[lit.vidx()].unwrap_or_else(|| self.fresh());
        self.images[lit.vidx()] = Some(image);
        if lit.is_pos() { image } else { !image }
    }
}
