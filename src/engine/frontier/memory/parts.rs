//! What a state notes of the parts of a graph that is cut into components, and what one step needs to know of that.

use std::ops::RangeInclusive;

use super::slot::Slot;
use crate::engine::frontier::key::Field;

/// What a vertex brings to its part.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Load {
    pub size: u32,
    /// A bit for each group that it is in.
    pub groups: u32,
}

/// The fields in which a part is noted, if its least slot is this one. Otherwise they are 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Note {
    pub size: Field,
    pub groups: Field,
    /// A bit for each lesser slot that names a part which this one must never join.
    pub foes: Field,
}

#[derive(PartialEq)]
pub struct Parts {
    /// By the index of the slot.
    pub notes: Vec<Note>,
    /// `None` if they do not matter.
    pub sizes: Option<RangeInclusive<u32>>,
    /// The groups that lie apart, and those of the others that have vertices still to come.
    pub apart: u32,
    pub unfinished: u32,
    pub merges: Option<Merges>,
    pub entering: Vec<(Slot, Load)>,
    /// The bonds that the step decides.
    pub bonds: Vec<[Slot; 2]>,
    /// A bit for each slot that then still has an open bond to another.
    pub pending: u64,
}

/// The counter of the times that two parts became one. Each leaves a part fewer than there are vertices.
#[derive(PartialEq)]
pub struct Merges {
    pub field: Field,
    pub most: u32,
    /// The vertices that have entered by the end of the step, and whether that is all of them.
    pub entered: u32,
    pub is_all: bool,
    /// `None` if the counter holds other things too.
    pub most_parts: Option<u32>,
}

/// One step of a sweep, as a graph sees it.
pub struct Moment<'a> {
    pub step: u32,
    pub step_of: &'a [u32],
    /// The vertices on the frontier, with their slots.
    pub live: &'a [(u32, Slot)],
    /// The step in which a vertex enters, if it has a slot.
    pub entry: &'a dyn Fn(u32) -> Option<u32>,
    /// How many are to enter after this step.
    pub to_come: u32,
    pub notes: &'a [Field],
    pub counters: &'a [Field],
}
