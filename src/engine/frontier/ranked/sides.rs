//! The two sides of a frontier, and how a key is taken apart along them.

use itertools::Itertools;

use crate::base::{Lists, thresholds};
use crate::engine::frontier::key::{Field, Key};
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::memory::{Coding, Lifetime, Shape, Slot};
use crate::engine::frontier::order::Direction;
use crate::engine::frontier::seam::Seam;
use crate::problem::{Choice, Goal};

/// A dense layer with a wider key would fit in no memory.
pub const WORDS: usize = 3;
pub type Wide = Key<WORDS>;

/// On one side. A pairing then fits its word.
pub const MOST_SLOTS: usize = 16;
const BITS_PER_PORT: usize = 4;
/// The merit of a total of 0. An entry that is not reached has one near 0.
const MERIT: i64 = 1 << 40;

/// One side of a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
    /// For each port of a row, the number of its mate among those of a column.
    pairing: u64,
}

impl Link {
    fn mate(&self, port: usize) -> usize {
        (self.pairing >> (BITS_PER_PORT * port)) as usize % (1 << BITS_PER_PORT)
    }

    /// The same with rows for columns, where each has so many ports.
    pub fn transposed(&self, ports: usize) -> Link {
        Link {
            pairing: (0..ports).map(|port| (port as u64) << (BITS_PER_PORT * self.mate(port))).sum(),
            ..*self
        }
    }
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
        // A ranked step sees only what the objective gains, which may be short of any least total.
        let has_floor = layout
            .memories
            .goal
            .and(layout.memories.counters.last())
            .is_some_and(|own| *own.range().start() > 0);
        if !is_local
            || !layout.twins.is_empty()
            || !layout.prices.is_empty()
            || has_floor
            || layout.key_words() > WORDS
        {
            return None;
        }
        let direction = Direction::named(layout.name)?;
        let place = |step: u32| direction.place_in_line(layout.problem, layout.steps[step as usize][0]);
        // What is kept to the end, as the middle of a half is, stays where it began.
        let is_kept = |life: &Lifetime| life.last as usize + 1 == layout.steps.len();
        let places = layout
            .lifetimes
            .iter()
            .map(|life| place(if is_kept(life) { life.first } else { life.last }))
            .collect_vec();
        let (is_right, filled_by) = match Seam::of(layout) {
            Some(seam) => (seam.is_dormant, 4 * seam.end),
            None => (second_halves(layout, &places), 0),
        };
        Some(Sides { is_right, places, filled_by })
    }

    /// Whether the next few steps all have most of their memories on the right, or all on the left.
    pub fn will_be_on_the_right(&self, layout: &Layout, step: usize) -> Option<bool> {
        let is_on_the_right = |choices: &Vec<Choice>| {
            let memories = choices.iter().flat_map(|&choice| &layout.memories_of[choice as usize]);
            memories.map(|&memory| if self.is_right[memory as usize] { 1 } else { -1 }).sum::<i32>() > 0
        };
        let steps = layout.steps.get(step..step + thresholds::STEPS_WORTH_TRANSPOSING.get())?;
        steps.iter().map(is_on_the_right).all_equal_value().ok()
    }

    /// For the keys that have the flags of the first memories, and the slots of either. `None` if those are too many.
    pub fn divide(
        &self,
        layout: &Layout,
        open: &[usize],
        also: &[usize],
        is_transposed: bool,
    ) -> Option<Divide> {
        let most = layout.memories.counters.last().map_or(0, |counter| *counter.range().end());
        let objective = layout.objective().map(|(counter, goal)| Objective { counter, goal, most });
        let mut divide = Divide { sides: Default::default(), is_transposed, objective };
        for &memory in open.iter().chain(also).sorted_by_key(|&&memory| (self.places[memory], memory)).dedup()
        {
            let side = &mut divide.sides[usize::from(self.is_right[memory] != is_transposed)];
            let slot = layout.slot(memory).expect("an open memory has a place");
            match layout.memories.all[memory].shape {
                Shape::Slot { .. } => {
                    side.slots.push(slot);
                    side.names |= 1 << slot.name;
                }
                _ if open.contains(&memory) => side.flags.fill(slot.field),
                _ => continue,
            }
            side.fields.fill(slot.field);
        }
        divide.sides.iter().all(|side| side.slots.len() <= MOST_SLOTS).then_some(divide)
    }
}

/// For each memory, whether it lies in the second half of the frontier when it is in the middle of its life.
fn second_halves(layout: &Layout, places: &[(i32, i32)]) -> Vec<bool> {
    let lives = layout.lifetimes.iter().zip(places);
    let open =
        lives.clone().flat_map(|(life, &place)| (life.first..=life.last).map(move |step| (step, place)));
    let median = |places: &[(i32, i32)]| places.iter().copied().sorted_unstable().nth(places.len() / 2);
    let medians = Lists::grouped(layout.steps.len(), open).iter().map(median).collect_vec();
    lives.map(|(life, &place)| Some(place) >= medians[life.first.midpoint(life.last) as usize]).collect()
}

/// The fields of one side, at one point of a sweep.
#[derive(Default)]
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

/// The counter of which only the best total is wanted. That is kept with each count, as its merit.
#[derive(Clone, Copy)]
pub struct Objective {
    counter: Field,
    goal: Goal,
    most: u32,
}

impl Objective {
    /// Takes the total out of a key, and returns what that adds to a merit.
    pub fn take(&self, key: &mut Wide) -> i64 {
        let total = key.get(self.counter) as i64;
        key.set(self.counter, 0);
        if self.goal == Goal::Least { -total } else { total }
    }

    pub fn merit(&self, key: &mut Wide) -> u64 {
        (MERIT + self.take(key)) as u64
    }

    /// Puts the total back, unless it is more than the counter allows.
    pub fn restore(&self, key: &mut Wide, merit: u64) -> bool {
        let total = MERIT.abs_diff(merit as i64);
        key.set(self.counter, total.min(self.most.into()));
        total <= self.most.into()
    }
}

pub struct Divide {
    /// That of the rows, and that of the columns. Unless it is transposed, those are the left and the right.
    pub sides: [Side; 2],
    pub is_transposed: bool,
    pub objective: Option<Objective>,
}

impl Divide {
    pub fn split(&self, key: &Wide) -> (Link, [Flank; 2]) {
        let [left, right] = &self.sides;
        let flanks = [left.flank(key), right.flank(key)];
        let mut pairing = 0;
        for (number, port) in left.ports(&flanks[0]).enumerate() {
            let mate = right.ports(&flanks[1]).position(|mate| mate.name == key.get(port.field));
            pairing |= (mate.expect("a path has two ends") as u64) << (BITS_PER_PORT * number);
        }
        (Link { shared: *key & !left.fields & !right.fields, pairing }, flanks)
    }

    #[inline]
    pub fn whole(&self, link: &Link, [left, right]: [&Flank; 2]) -> Wide {
        let mut key = link.shared | left.key | right.key;
        for (number, port) in self.sides[0].ports(left).enumerate() {
            let mate =
                self.sides[1].ports(right).nth(link.mate(number)).expect("the flanks are of this link");
            key.set(port.field, mate.name);
            key.set(mate.field, port.name);
        }
        key
    }
}
