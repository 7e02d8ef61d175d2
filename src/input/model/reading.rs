//! Which meaning a model's words have. Stored work keeps the one that it was made under.
//!
//! | Words | In the first reading |
//! |---|---|
//! | Move numbers in `complete` | Consecutive ones are joined and 1 is an end, but they fix no position |
//! | `place` without `number` | It is `n`, whatever a quota forces |
//! | `distinct`, and the types of `by` | Motions are about the centre of the frame, and not of the cells |
//! | `by` symmetry, with `symmetry` | A class is typed by the members that have that symmetry |
//! | `with` | It may name any choice of the export, derived or not |
//! | Grids of `complete` and `quota` | A short row ends in blanks, and `--` or `-1` is the name of a tile or a region |
//! | A board's text under `cells` | Bars, rules, labels and all lines but one title are walls |
//! | Words that are ambiguous | They are not refused |

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    First,
    Second,
}

impl Reading {
    pub const KEY: &str = "reading";

    /// Whether grids and drawings are read as they were when no reading had a name.
    pub fn is_lenient(self) -> bool {
        self == Reading::First
    }

    pub fn word(self) -> &'static str {
        match self {
            Reading::First => "1",
            Reading::Second => "2",
        }
    }
}
