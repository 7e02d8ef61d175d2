//! One of the parts into which a count is shared out.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result, limits, refuse};

/// One part of a count, written `3/16`. See [`Spec::count_shard`](crate::Spec::count_shard).
///
/// ```
/// let shard: boardsat::Shard = "3/16".parse()?;
/// assert_eq!(shard.to_string(), "3/16");
/// assert!("0/16".parse::<boardsat::Shard>().is_err());
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Pieces of work are numbered from 0, and dealt out in turn.
    pub(crate) fn owns(self, piece: usize) -> bool {
        piece % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(word: &str) -> Result<Shard> {
        let numbers =
            word.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let Some((index, count)) = numbers.filter(|(index, count)| (1..=*count).contains(index)) else {
            refuse!("write I/N with I from 1 to N, such as 3/16");
        };
        limits::SHARDS.check(count)?;
        Ok(Shard { index, count })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
