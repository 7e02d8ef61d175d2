//! The files of a certificate, and the one that says what the others claim.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 2;

pub const MANIFEST: &str = "certificate.json";
pub const SOLUTIONS: &str = "solutions.jsonl";

/// A formula and the proof that it has no model.
#[derive(Clone, Copy)]
pub struct Refutation {
    pub formula: &'static str,
    pub proof: &'static str,
}

pub const NO_OTHER: Refutation = Refutation { formula: "formula.cnf", proof: "proof.drat" };
pub const NO_BETTER: Refutation = Refutation { formula: "bound.cnf", proof: "bound.drat" };

/// A folder that [`Inquiry::certify_count`](crate::Inquiry::certify_count) or
/// [`certify_solution`](crate::Inquiry::certify_solution) wrote, or that claims so.
///
/// ```no_run
/// use boardsat::{Certificate, Model, Settings};
///
/// let (folder, settings) = (tempfile::tempdir().unwrap(), Settings::default());
/// Model::new("place", "6").question()?.ask(&settings).certify_count(folder.path())?;
/// let report = Certificate::at(folder.path()).check("rate".as_ref(), &settings)?.unwrap();
/// assert_eq!(report.answer.count.unwrap().total(), 4u32.into());
/// # Ok::<(), boardsat::Error>(())
/// ```
pub struct Certificate {
    pub(super) folder: PathBuf,
}

impl Certificate {
    /// The names of all the files that one may have. The last says what the others claim.
    pub const FILES: [&str; 6] =
        [SOLUTIONS, NO_OTHER.formula, NO_OTHER.proof, NO_BETTER.formula, NO_BETTER.proof, MANIFEST];

    /// Nothing is read yet.
    pub fn at(folder: &Path) -> Certificate {
        Certificate { folder: folder.to_owned() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    /// That of the encodings.
    pub revision: u32,
    /// The question as it was asked, with any `min` or `max`.
    pub model: serde_json::Value,
    /// What that came to, unless no number has a solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best: Option<u32>,
    pub solutions: u64,
    /// Whether it is claimed that there are no others.
    pub complete: bool,
    /// Those that were chosen, as `key=value`.
    pub encodings: Vec<String>,
    pub break_symmetry: bool,
    /// For the most pieces, lines that hold few each, as the names of their cells. Format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cover: Option<Vec<String>>,
}
