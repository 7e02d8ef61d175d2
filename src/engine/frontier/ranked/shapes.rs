//! What a step does to one flank, it does to all that have the same *shape*.
//!
//! A step can tell flanks apart only by the fields that it reads, and can change only those, their mates and the ports.
//! These slots are a flank's *pegs*. So one state of each shape is stepped, and the change is copied peg for peg.

use rustc_hash::FxHashMap;

use super::sides::{Flank, MOST_SLOTS, Side, WORDS, Wide};
use crate::engine::frontier::key::Field;
use crate::engine::frontier::memory::Slot;
use crate::engine::frontier::step::Step;

/// Besides the name of a slot that is read, what a peg may hold.
const PORT: u8 = 64;
const UNREAD_MATE: u8 = 65;
/// Added for a peg that is itself read.
const IS_READ: u8 = 128;

#[derive(Default, PartialEq, Eq, Hash)]
struct Shape {
    flags: Wide,
    /// What the pegs hold, a byte for each.
    pegs: u128,
    /// Whether the other slots keep the cycle from closing.
    is_unfinished: bool,
}

/// A flank, by its rank in its block, with the names of its pegs.
#[derive(Clone, Copy)]
pub struct Member {
    pub rank: u32,
    pegs: [u8; MOST_SLOTS],
}

/// One side, as one step sees it.
pub struct View<'a> {
    side: &'a Side,
    read: Wide,
    /// By their names: the slots that are read, and those that a closed cycle has passed.
    read_slots: u64,
    required: u64,
    may_finish: bool,
    /// Of all the slots, by index.
    fields: &'a [Field],
}

/// How a flank changes, in the terms of its pegs.
pub struct Change {
    /// The flags that flip.
    flips: Wide,
    writes: Vec<(usize, Content)>,
    /// A cycle that closes clears every slot.
    closes: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Nothing,
    Port,
    /// The name of this peg.
    Mate(usize),
}

impl<'a> View<'a> {
    pub fn new(side: &'a Side, step: &'a Step<WORDS>) -> Self {
        let names = |slots: &mut dyn Iterator<Item = &Slot>| slots.map(|slot| 1 << slot.name).sum();
        let border = step.borders.first();
        let vertices = border.iter().flat_map(|border| &border.live);
        View {
            side,
            read: step.read,
            read_slots: names(&mut side.slots.iter().filter(|slot| step.read.get(slot.field) != 0)),
            required: names(&mut vertices.filter(|vertex| vertex.is_required).map(|vertex| &vertex.slot)),
            may_finish: border.is_some_and(|border| border.may_finish),
            fields: border.map_or(&[], |border| &border.fields),
        }
    }

    /// The flanks of one block that are reached, shape by shape.
    pub fn group(&self, flanks: &[Flank], is_reached: &[bool]) -> Vec<Vec<Member>> {
        let (mut groups, mut group_of) = (Vec::new(), FxHashMap::default());
        for (rank, flank) in (0..).zip(flanks).filter(|&(rank, _)| is_reached[rank as usize]) {
            let (shape, pegs) = self.shape(flank);
            let group = *group_of.entry(shape).or_insert(groups.len());
            if group == groups.len() {
                groups.push(Vec::new());
            }
            groups[group].push(Member { rank, pegs });
        }
        groups
    }

    #[inline]
    fn shape(&self, flank: &Flank) -> (Shape, [u8; MOST_SLOTS]) {
        let mut shape = Shape { flags: flank.key & self.side.flags & self.read, ..Shape::default() };
        let (mut pegs, mut len) = ([0; MOST_SLOTS], 0);
        let has = |names: u64, name: u64| names >> name & 1 == 1;
        for &Slot { field, name } in &self.side.slots {
            let (mate, is_read) = (flank.key.get(field), has(self.read_slots, name));
            let content = if has(flank.ports, name) {
                PORT
            } else if has(self.read_slots, mate) || (is_read && mate == 0) {
                mate as u8
            } else if is_read {
                UNREAD_MATE
            } else {
                shape.is_unfinished |= if mate == 0 { has(self.required, name) } else { mate != name };
                continue;
            };
            shape.pegs = shape.pegs << 8 | u128::from(content + if is_read { IS_READ } else { 0 });
            pegs[len] = name as u8;
            len += 1;
        }
        shape.is_unfinished &= self.may_finish;
        (shape, pegs)
    }

    /// The one that turns a member's flank from the first into the second.
    pub fn change(&self, member: &Member, [before, after]: [&Flank; 2], closes: bool) -> Change {
        let content = |flank: &Flank, name: u8| match flank.key.get(self.field(name)) {
            _ if flank.ports >> name & 1 == 1 => Content::Port,
            0 => Content::Nothing,
            mate => Content::Mate(
                member.pegs.iter().position(|&peg| u64::from(peg) == mate).expect("a peg's mate is one"),
            ),
        };
        let pegs = member.pegs.iter().take_while(|&&name| name != 0).enumerate();
        let changed = pegs.filter(|&(_, &name)| content(before, name) != content(after, name));
        let mut flips = before.key ^ after.key;
        for slot in &self.side.slots {
            flips.set(slot.field, 0);
        }
        Change { flips, writes: changed.map(|(peg, &name)| (peg, content(after, name))).collect(), closes }
    }

    #[inline]
    pub fn apply(&self, change: &Change, member: &Member, flank: &Flank) -> Flank {
        let mut flank = Flank { key: flank.key ^ change.flips, ..*flank };
        for &(peg, content) in &change.writes {
            let name = member.pegs[peg];
            let mate = if let Content::Mate(mate) = content { member.pegs[mate] } else { 0 };
            flank.key.set(self.field(name), mate.into());
            flank.ports = flank.ports & !(1 << name) | u64::from(content == Content::Port) << name;
        }
        if change.closes {
            for slot in &self.side.slots {
                flank.key.set(slot.field, 0);
            }
        }
        flank
    }

    #[inline]
    fn field(&self, name: u8) -> Field {
        self.fields[usize::from(name) - 1]
    }
}
