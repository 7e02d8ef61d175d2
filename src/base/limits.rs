//! The stated limits of size. Each is checked before the thing that it limits is built.

use super::error::{Error, Result};

pub struct Limit {
    pub most: u64,
    what: &'static str,
}

pub const CELLS: Limit = Limit { most: 4_000_000, what: "cells in the board's frame" };
pub const TILES: Limit = Limit { most: 10_000, what: "different tiles" };
pub const TILE_CELLS: Limit = Limit { most: 1_000, what: "cells in one tile" };
/// Each motion is a table, and there are eight for each cell.
pub const MOVED_CELLS: Limit = Limit { most: 2_500, what: "cells to cut into a few congruent parts" };
/// Each needs a letter of its own.
pub const KINDS: Limit = Limit { most: 20, what: "kinds of piece in an army" };
pub const VALUES: Limit = Limit { most: 100_000, what: "colours or values for one choice" };
pub const TILE_FILE_ROWS: Limit = Limit { most: 500_000, what: "rows in the file of tiles" };
pub const LINES: Limit = Limit { most: 2 * CELLS.most, what: "lines in the text" };
pub const DRAWING: Limit = Limit { most: 5 * CELLS.most, what: "characters in a drawing or a file of tiles" };
pub const ENTRIES: Limit = Limit { most: 50_000_000, what: "entries in the puzzle's constraints" };
/// Encodings and tables grow with the weights, and sums are kept in 32 bits.
pub const WEIGHT: Limit = Limit { most: 10_000_000, what: "units of weight in one sum, or in all grades" };
pub const CLAUSES: Limit = Limit { most: 200_000_000, what: "clauses" };
pub const VARIABLES: Limit = Limit { most: 200_000_000, what: "variables" };
pub const PUZZLE_VARIABLES: Limit =
    Limit { most: 20_000_000, what: "variables in a formula that is a puzzle" };
pub const LITERALS: Limit = Limit { most: 1_000_000_000, what: "literals in a formula that is read whole" };
pub const RANGE: Limit = Limit { most: 10_000, what: "boards in the range" };
pub const FILE_BYTES: Limit = Limit { most: 64 << 20, what: "bytes in the file" };
pub const ANSWER_BYTES: Limit = Limit { most: 1 << 30, what: "bytes in the solver's answer" };
pub const LEAP: Limit = Limit { most: 10_000, what: "cells in one leap" };
pub const HOLE_SETS: Limit = Limit { most: 5_000_000, what: "ways to remove the cells" };
pub const HOLES: Limit = Limit { most: 500_000_000, what: "cells in all the ways to remove them" };
pub const GROUP: Limit = Limit { most: 4_000_000, what: "symmetries" };
/// A larger group costs an engine more to apply than it saves.
pub const HELPFUL_GROUP: Limit = Limit { most: 200_000, what: "symmetries for an engine" };
pub const AFFINE_MAPS: Limit = Limit { most: 300_000_000, what: "affine maps to try" };
pub const LATTICE: Limit = Limit { most: 20_000, what: "symmetries or subgroups to invert over" };
pub const SYMMETRY_BREAKING: Limit =
    Limit { most: 10_000_000, what: "comparisons (symmetries times choices) to break the symmetry" };
pub const SHEET: Limit = Limit { most: 2_000, what: "solutions for one picture (see --limit)" };
pub const BOARDS: Limit = Limit { most: SHEET.most, what: "boards for one picture (see --only)" };
pub const CUBES: Limit = Limit { most: 1_000_000, what: "cubes" };
/// Each is a clause, which the prover and the checker must hold.
pub const CERTIFIED: Limit = Limit { most: 2_000_000, what: "solutions for a certificate" };
pub const SHARDS: Limit = Limit { most: 10_000, what: "shards" };
/// No more are ever started.
pub const THREADS: u32 = 4096;

impl Limit {
    /// For a size that is known only to be at least this.
    pub fn check_at_least(&self, size: usize) -> Result<()> {
        if size as u64 <= self.most {
            return Ok(());
        }
        Err(Error::TooLarge(format!("too many {}: the limit is {}", self.what, self.most)))
    }
    pub fn check(&self, size: impl TryInto<u64>) -> Result<()> {
        let size = size.try_into().unwrap_or(u64::MAX);
        if size <= self.most {
            return Ok(());
        }
        let size = if size == u64::MAX { "over 10^19".to_owned() } else { size.to_string() };
        Err(Error::TooLarge(format!("too many {}: {size}, and the limit is {}", self.what, self.most)))
    }
}
