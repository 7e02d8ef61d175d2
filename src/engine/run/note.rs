//! What a user should know besides the answer.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::text;

/// A function that is told each note as it arises.
pub type NoteCallback = Arc<dyn Fn(&Note) + Send + Sync>;

/// Something worth knowing that is no failure. `Display` gives it in a sentence.
///
/// ```
/// let question = boardsat::Model::new("quarter", "5").question()?;
/// assert_eq!(question.notes()[0].to_string(), "the centre cell of an odd board is left out");
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// How some input was understood, such as a line that was taken for a title.
    Reading(String),
    /// The file system cannot lock a journal.
    NoLocks,
    /// A journal holds work on problems that are now stated differently.
    WorkSetAside {
        /// The journal's file.
        journal: PathBuf,
        /// How many.
        problems: usize,
    },
    /// A saved layer is of a sweep that this version cannot continue.
    LayerSetAside {
        /// The layer's file.
        layer: PathBuf,
    },
    /// The parts of a sweep are no longer where its journal left them.
    PartsMissing {
        /// Where that was.
        folder: PathBuf,
    },
    /// A sweep has left the memory for the disk.
    OnDisk {
        /// The folder of [`Settings::scratch`](crate::Settings::scratch).
        scratch: PathBuf,
    },
    /// A shard was asked to use `frontier`, but has no scratch folder.
    ShardSearches,
    /// A shard that has been searching now takes part in a sweep.
    CubesSetAside {
        /// Its journal's file.
        journal: PathBuf,
    },
    /// Half of the check of a formula is done, and the other half may be long.
    AdmitsNothing,
    /// The check of a formula is trying models one at a time.
    Tried {
        /// So far.
        tries: u64,
    },
    /// A certificate's formula is of another revision of the encodings, and so is checked instead of rebuilt.
    NotRebuilt {
        /// The formula's file.
        formula: PathBuf,
    },
    /// A zero, a `min` or a `max` rests on an outside program's word that a formula has no model.
    Unchecked {
        /// The solver or the counter.
        solver: PathBuf,
    },
    /// A formula has clauses that were not exported.
    AddedClauses {
        /// The formula's file.
        formula: PathBuf,
        /// How many.
        clauses: u64,
    },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Note::Reading(remark) => f.write_str(remark),
            Note::NoLocks => f.write_str(
                "this file system cannot lock a journal; going on, so see to it that no two counts use one at the same time",
            ),
            Note::WorkSetAside { journal, problems } => write!(
                f,
                "{} holds work on {} that another view or version stated differently; that work is set aside and redone",
                journal.display(),
                text::plural(*problems, "problem")
            ),
            Note::LayerSetAside { layer } => write!(
                f,
                "{} is of a sweep that this version cannot continue; it is set aside, and that sweep is redone",
                layer.display()
            ),
            Note::PartsMissing { folder } => {
                write!(f, "the parts that were in {} are gone, so that sweep is redone", folder.display())
            }
            Note::OnDisk { scratch } => write!(f, "the sweep goes on in parts, in {}", scratch.display()),
            Note::ShardSearches => {
                f.write_str("without --scratch the frontier engine is not sharded, so this shard uses search")
            }
            Note::CubesSetAside { journal } => write!(
                f,
                "{} holds cubes of a search, which a sweep cannot use; they are set aside, and that work is redone",
                journal.display()
            ),
            Note::AdmitsNothing => f.write_str(
                "the formula admits no non-solution; to see whether it loses one, solutions are now tried in turn",
            ),
            Note::Tried { tries } => write!(f, "{tries} tried so far, with no difference; a smaller board is quicker"),
            Note::NotRebuilt { formula } => write!(
                f,
                "{} is of another revision of the encodings, so it is checked against the puzzle instead of rebuilt",
                formula.display()
            ),
            Note::Unchecked { solver } => write!(
                f,
                "this rests on the word of {} that a formula is unsatisfiable, which was not checked (see --cross-check)",
                solver.display()
            ),
            Note::AddedClauses { formula, clauses } => {
                let added = text::plural(*clauses as usize, "added clause");
                write!(f, "{} has {added}, beyond those that were exported", formula.display())
            }
        }
    }
}
