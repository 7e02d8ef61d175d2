//! The two sides of a frontier, and how a key is taken apart along them.

use itertools::Itertools;

use crate::engine::frontier::key::Key;
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::memory::{Coding, Shape, Slot};
use crate::engine::frontier::order::Direction;
use crate::engine::frontier::seam::Seam;

/// A dense layer with a wider key would fit in no memory.
pub const WORDS: usize = 3;
pub type Wide = Key<WORDS>;

/// On one side. A pairing then fits its word.
pub const MOST_SLOTS: usize = 24;
const BITS_PER_PORT: usize = 5;

/// One side of a key.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flank {
    pub key: Wide,
    /// By their names, the slots whose paths end on the other side. Their fields are 0.
    pub ports: u64,
}

/// What belongs to neither side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Link {
    /// The counters, and whether the cycle has closed.
    pub shared: Wide,
    /// For each port of the left side, the number of its mate among those of the right.
    pairing: u128,
}

/// Where each memory of a sweep lies.
pub struct Sides {
    is_right: Vec<bool>,
    /// Its place along the frontier. In that order the paths of a planar graph do not cross, so few pairings occur.
    places: Vec<(i32, i32)>,
    /// Up to this step the layers are sparse, but sure to fill up.
    pub filled_by: usize,
}

impl Sides {
    /// A wrapped board has its seam on the right, and any other the second half of each line. `None` for a sweep whose
    /// steps may change any field, as labels and twins do.
    pub fn of(layout: &Layout) -> Option<Sides> {
        let is_local = match &layout.memories.graphs[..] {
            [] => true,
            [graph] => {
                graph.coding() == Coding::Mates && layout.fields.graphs[0].fields.len() < u64::BITS as usize
            }
            _ => false,
        };
        if !is_local || !layout.twins.is_empty() || layout.reads_all() || layout.key_words() > WORDS {
            return None;
        }
        let direction = Direction::named(layout.name)?;
        let place = |step: u32| direction.place_in_line(layout.problem, layout.steps[step as usize][0]);
        let places = layout.lifetimes.iter().map(|lifetime| place(lifetime.last)).collect_vec();
        if let Some(seam) = Seam::of(layout) {
            return Some(Sides { is_right: seam.is_dormant, places, filled_by: 4 * seam.end });
        }
        let widest = layout.widths.iter().position_max()? as u32;
        let open =
            layout.open_before(widest + 1).map(|memory| places[memory]).sorted_unstable().collect_vec();
        let middle = *open.get(open.len() / 2)?;
        Some(Sides { is_right: places.iter().map(|&place| place >= middle).collect(), places, filled_by: 0 })
    }

    /// For the keys that have the flags of the first memories, and the slots of either. `None` if those are too many.
    pub fn divide(&self, layout: &Layout, open: &[usize], also: &[usize]) -> Option<Divide> {
        let mut divide = Divide::default();
        for &memory in open.iter().chain(also).sorted_by_key(|&&memory| (self.places[memory], memory)).dedup()
        {
            let side = &mut divide.sides[usize::from(self.is_right[memory])];
            let slot = layout.slot(memory).expect("an open memory has a place");
            match layout.memories.all[memory].shape {
                Shape::Flag(_) if !open.contains(&memory) => continue,
                Shape::Flag(_) => side.flags.fill(slot.field),
                Shape::Slot { .. } => {
                    side.slots.push(slot);
                    side.names |= 1 << slot.name;
                }
            }
            side.fields.fill(slot.field);
        }
        divide.sides.iter().all(|side| side.slots.len() <= MOST_SLOTS).then_some(divide)
    }
}

/// The fields of one side, at one point of a sweep.
#[derive(Clone, Default)]
pub struct Side {
    /// In their order along the frontier.
    pub slots: Vec<Slot>,
    names: u64,
    pub flags: Wide,
    fields: Wide,
}

impl Side {
    fn flank(&self, key: &Wide) -> Flank {
        let mut flank = Flank { key: *key & self.fields, ports: 0 };
        for slot in &self.slots {
            let mate = key.get(slot.field);
            if mate != 0 && self.names >> mate & 1 == 0 {
                flank.key.set(slot.field, 0);
                flank.ports |= 1 << slot.name;
            }
        }
        flank
    }

    fn ports(&self, flank: &Flank) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| flank.ports >> slot.name & 1 == 1)
    }
}

#[derive(Clone, Default)]
pub struct Divide {
    pub sides: [Side; 2],
}

impl Divide {
    pub fn split(&self, key: &Wide) -> (Link, [Flank; 2]) {
        let [left, right] = &self.sides;
        let flanks = [left.flank(key), right.flank(key)];
        let mut pairing = 0;
        for (number, port) in left.ports(&flanks[0]).enumerate() {
            let mate = right.ports(&flanks[1]).position(|mate| mate.name == key.get(port.field));
            pairing |= (mate.expect("a path has two ends") as u128) << (BITS_PER_PORT * number);
        }
        (Link { shared: *key & !left.fields & !right.fields, pairing }, flanks)
    }

    #[inline]
    pub fn whole(&self, link: &Link, [left, right]: [&Flank; 2]) -> Wide {
        let mut key = link.shared | left.key | right.key;
        for (number, port) in self.sides[0].ports(left).enumerate() {
            let mate = (link.pairing >> (BITS_PER_PORT * number)) as usize % (1 << BITS_PER_PORT);
            let mate = self.sides[1].ports(right).nth(mate).expect("the flanks are of this link");
            key.set(port.field, mate.name);
            key.set(mate.field, port.name);
        }
        key
    }
}
