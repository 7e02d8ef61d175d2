//! Looking up the variable of an export that a name speaks of.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::{Lists, Result, refuse, text};
use crate::cnf::Name;
use crate::problem::{Choice, Label};
use crate::verb::instance::Instance;
use crate::verb::terms::Symmetric;

/// What the variables of an export mean. With a symmetry imposed, each makes a whole orbit of choices.
pub struct Legend<'a, I: Instance> {
    pub instance: &'a I,
    pub statement: &'a I::Statement,
    pub members: &'a Lists<Choice>,
}

/// One way to speak of a variable.
struct Spelling {
    variable: Choice,
    name: String,
    cells: Vec<String>,
    is_ordered: bool,
}

/// The spellings by their kind and their sorted cells.
pub struct Index(FxHashMap<(String, Vec<String>), Vec<Spelling>>);

impl<I: Instance> Legend<'_, I> {
    /// How many of the variables are defining choices.
    pub fn defining(&self) -> u32 {
        let defining = self.statement.problem().defining();
        self.members.iter().take_while(|orbit| defining.contains(&orbit[0])).count() as u32
    }

    pub fn label(&self, variable: Choice) -> Label {
        let labels = self.labels(variable).collect_vec();
        let cells = labels.iter().flat_map(|label| label.cells.iter().copied());
        let name = labels.iter().map(|label| &label.name).join("; ");
        let Label { kind, is_ordered, piece, .. } = labels[0];
        Label { is_ordered, piece, ..Label::new(kind, cells, name) }
    }

    fn labels(&self, variable: Choice) -> impl Iterator<Item = Label> {
        self.members[variable as usize].iter().map(|&choice| self.instance.label(self.statement, choice))
    }

    /// Of a defining choice.
    pub fn spots(&self, variable: Choice) -> impl Iterator<Item = Vec<u32>> {
        self.members[variable as usize].iter().flat_map(|&choice| self.instance.spots(self.statement, choice))
    }

    /// A variable is known by its whole label, by that of any member, and in a dissection by any of its seams.
    pub fn index(&self) -> Index {
        let mut index = FxHashMap::<_, Vec<_>>::default();
        let with_seams = if self.instance.pieces().is_some() { self.defining() } else { 0 };
        for variable in 0..self.members.len() as Choice {
            let whole = self.label(variable);
            let mut labels = self.labels(variable).collect_vec();
            if variable < with_seams {
                labels.extend(
                    self.spots(variable).map(|seam| Label::new(whole.kind, seam, whole.name.clone())),
                );
            }
            for Label { kind, cells, name, is_ordered, .. } in labels.into_iter().chain([whole]) {
                let cells =
                    cells.iter().map(|&cell| self.instance.cell_name(cell).to_lowercase()).collect_vec();
                let spellings = index.entry(key(kind, &cells)).or_default();
                spellings.push(Spelling { variable, name, cells, is_ordered });
            }
        }
        Index(index)
    }
}

fn key(kind: &str, cells: &[String]) -> (String, Vec<String>) {
    (kind.to_owned(), cells.iter().cloned().sorted().collect())
}

impl Index {
    /// `None` if there is no such variable. The words of a name count only where they must tell several apart.
    pub fn find(&self, name: &Name) -> Result<Option<Choice>> {
        let alike = self.0.get(&key(&name.kind, &name.cells)).into_iter().flatten();
        let alike = alike.filter(|known| !known.is_ordered || known.cells == name.cells).collect_vec();
        let has_words =
            |known: &&Spelling| name.name.as_ref().is_some_and(|words| words.trim() == known.name);
        let worded = alike.iter().copied().filter(has_words).collect_vec();
        let fitting = if worded.is_empty() { alike } else { worded };
        match fitting.into_iter().unique_by(|known| known.variable).collect_vec()[..] {
            [] => Ok(None),
            [only] => Ok(Some(only.variable)),
            [first, second, ..] => refuse!(
                "it may be '{}' or '{}'; give one of these as its name",
                text::one_line(&first.name),
                text::one_line(&second.name)
            ),
        }
    }

    pub fn kinds(&self) -> Vec<&str> {
        self.0.keys().map(|(kind, _)| kind.as_str()).unique().sorted().collect()
    }
}
