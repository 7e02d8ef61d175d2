//! What a certificate proves, and what each claim was seen to rest on.

use std::fmt;
use std::path::PathBuf;

use crate::base::text;
use crate::verb::counts::Count;

/// What a certificate proves of the question of its [`Report`](crate::Report).
/// [`Certificate`](crate::Certificate) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certified {
    /// `None` if it shows only that there is a solution.
    pub count: Option<Count>,
    /// That no solution has a larger number or length than this.
    pub maximum: Option<u32>,
    /// That none has a smaller.
    pub minimum: Option<u32>,
    /// Why there is no solution but those of the count.
    pub count_by: Option<Ground>,
    /// Why there is no better number. A cover may bound the numbers, and a proof refute the rest.
    pub bound_by: Vec<Ground>,
    /// Whether a formula that was refuted has clauses that break symmetry.
    pub breaks_symmetry: bool,
}

/// What a claim rests on. `Display` gives it in a few words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// A DRAT proof.
    Proof {
        /// The program that verified it.
        checker: PathBuf,
    },
    /// Unit propagation refutes the formula, whatever its proof is.
    Propagation,
    /// The board is covered by lines that hold no more, which was checked against the plain definition.
    Cover {
        /// Those of more than one cell.
        lines: usize,
    },
    /// No other number of pieces, tiles or cells has room on the board.
    Size,
    /// The formula has the empty clause for a number that counting refutes, as those of format 1 may.
    Counting,
}

impl Ground {
    /// One word, as the command's JSON has it.
    pub fn name(&self) -> &'static str {
        match self {
            Ground::Proof { .. } => "proof",
            Ground::Propagation => "propagation",
            Ground::Cover { .. } => "cover",
            Ground::Size => "size",
            Ground::Counting => "counting",
        }
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ground::Proof { checker } => write!(f, "a proof that {} verified", checker.display()),
            Ground::Propagation => f.write_str("unit propagation"),
            Ground::Cover { lines } => write!(f, "counting a cover of {}", text::plural(*lines, "line")),
            Ground::Size => f.write_str("the size of the board"),
            Ground::Counting => f.write_str("our own counting, with no proof"),
        }
    }
}
