//! The place of a vertex in a key.

use crate::engine::frontier::key::Field;

/// Where a vertex is kept while it is on the frontier.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub field: Field,
    /// 1 plus its index: how other slots refer to it.
    pub name: u64,
}
