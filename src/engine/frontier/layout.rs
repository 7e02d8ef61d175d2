//! Cutting the sweep into steps, and giving each memory its bits in the key for as long as it lives.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::Field;
use super::order::{FLAG_WIDTH, Memories, Memory, Order, steps_of};
use crate::lists::Lists;
use crate::problem::{Choice, Constraint, Fingerprint, Problem};

pub const MOST_WORDS: usize = 16;
/// A step with more ways to go is cut in two.
const MOST_MOVES: usize = 100;

/// The vertices of one graph that are on the frontier.
pub struct Slots {
    pub constraint: u32,
    pub fields: Vec<Field>,
    /// Set once the cycle has closed or the region has been left behind.
    pub finished: Field,
}

pub struct Layout<'a> {
    pub problem: &'a Problem,
    pub name: &'static str,
    /// For each step, the sets of its choices that may be made together.
    pub options: Vec<Vec<Vec<Choice>>>,
    pub steps: Vec<Vec<Choice>>,
    pub step_of: Vec<u32>,
    pub memories: Memories,
    /// For each choice, the memories that concern it.
    pub memories_of: Lists<u32>,
    pub lifetimes: Vec<(u32, u32)>,
    /// For each memory, its index in `flags` or in its constraint's slots.
    pub places: Vec<usize>,
    pub flags: Vec<Field>,
    pub slots: Vec<Slots>,
    /// The running total of each sum constraint.
    pub counters: Vec<(u32, Field)>,
    pub grade: Field,
    pub words: usize,
    /// After each step, a guess at the logarithm of the number of states.
    pub widths: Vec<i64>,
}

impl<'a> Layout<'a> {
    /// `None` if the key would be too long.
    pub fn new(problem: &'a Problem, fixed: Vec<Option<bool>>, order: Order) -> Option<Self> {
        let memories = order.memories;
        let concerns =
            (0..memories.all.len()).flat_map(|m| memories.choices(m).iter().map(move |&c| (c, m as u32)));
        let memories_of = Lists::grouped(problem.len(), concerns);
        let whole = memories.lifetimes(&steps_of(&order.groups, problem.len()));
        if memories
            .widths(&whole, order.groups.len())
            .iter()
            .any(|&width| width > 64 * FLAG_WIDTH * MOST_WORDS as i64)
        {
            return None;
        }
        let rules = Rules { problem, memories: &memories, memories_of: &memories_of, fixed: &fixed };
        let (steps, options): (Vec<_>, Vec<_>) =
            order.groups.iter().flat_map(|group| rules.cut(group)).unzip();
        let step_of = steps_of(&steps, problem.len());
        let lifetimes = memories.lifetimes(&step_of);
        let (places, pool_sizes) = assign_places(&memories.all, &lifetimes);

        let mut packer = Packer::default();
        let (mut slots, mut counters) = (Vec::new(), Vec::new());
        for (constraint, kind) in (0..).zip(&problem.constraints) {
            match kind {
                // Bonds that are always on have joined it already.
                Constraint::Spanning(_) if !pool_sizes.contains_key(&Some(constraint)) => {}
                Constraint::Cycle(_) | Constraint::Connected(_) | Constraint::Spanning(_) => {
                    let size = pool_sizes.get(&Some(constraint)).copied().unwrap_or(0);
                    let fields = (0..size).map(|_| packer.field(size as u32)).collect::<Option<_>>()?;
                    slots.push(Slots { constraint, fields, finished: packer.field(1)? });
                }
                // A move may overshoot the total before it is checked.
                Constraint::Sum(sum) => counters.push((constraint, packer.field(sum.total.checked_mul(2)?)?)),
                _ => {}
            }
        }
        let grade = packer.field(problem.grades.iter().sum())?;
        let flags = (0..pool_sizes.get(&None).copied().unwrap_or(0))
            .map(|_| packer.field(1))
            .collect::<Option<_>>()?;
        let (name, words, widths) = (order.name, packer.used.len(), memories.widths(&lifetimes, steps.len()));
        Some(Layout {
            problem,
            name,
            options,
            steps,
            step_of,
            memories,
            memories_of,
            lifetimes,
            places,
            flags,
            slots,
            counters,
            grade,
            words,
            widths,
        })
    }

    /// Equal only where saved states mean the same.
    pub fn fingerprint(&self) -> Fingerprint {
        let slots = self.slots.iter().flat_map(|slots| slots.fields.iter().chain([&slots.finished]));
        let fields = slots
            .chain(self.counters.iter().map(|counter| &counter.1))
            .chain([&self.grade])
            .chain(&self.flags);
        Fingerprint::EMPTY
            .and(self.step_of.iter().copied())
            .and(self.places.iter().map(|&place| place as u32))
            .and(fields.flat_map(|field| [field.word.into(), field.shift.into(), field.mask]))
    }
}

/// What can be told about a set of choices without knowing the state.
struct Rules<'a> {
    problem: &'a Problem,
    memories: &'a Memories,
    memories_of: &'a Lists<u32>,
    fixed: &'a [Option<bool>],
}

impl Rules<'_> {
    /// The steps of a group, each with its options.
    fn cut(&self, group: &[Choice]) -> Vec<(Vec<Choice>, Vec<Vec<Choice>>)> {
        let mut steps = vec![(Vec::new(), vec![Vec::new()])];
        for &choice in group {
            if steps.last().is_some_and(|(choices, options)| options.len() > MOST_MOVES + choices.len()) {
                steps.push((Vec::new(), vec![Vec::new()]));
            }
            let Some((choices, options)) = steps.last_mut() else { continue };
            let allowed = options.iter().filter(|option| self.allows(option, choice));
            let extended = allowed.map(|option| [option, &[choice][..]].concat()).collect_vec();
            if self.fixed[choice as usize] == Some(true) {
                options.clear();
            }
            options.extend(extended);
            choices.push(choice);
        }
        steps
    }

    fn allows(&self, option: &[Choice], choice: Choice) -> bool {
        self.memories_of[choice as usize].iter().all(|memory| {
            let uses =
                |choice: &Choice| self.memories_of[*choice as usize].iter().filter(|&m| m == memory).count();
            let others = || option.iter().map(uses).sum::<usize>();
            match self.memories.all[*memory as usize] {
                Memory::Blocked { choice: target } => target != choice || others() == 0,
                Memory::Flag { constraint } => {
                    self.problem.constraints[constraint as usize].exclusive().is_none() || others() == 0
                }
                Memory::Slot { constraint, .. } => {
                    !matches!(self.problem.constraints[constraint as usize], Constraint::Cycle(_))
                        || others() + uses(&choice) <= 2
                }
            }
        })
    }
}

/// Reuses each place as soon as it is free. Returns the places, and the size of each pool: that of a
/// constraint's slots, and under `None` that of the flags.
fn assign_places(
    memories: &[Memory],
    lifetimes: &[(u32, u32)],
) -> (Vec<usize>, FxHashMap<Option<u32>, usize>) {
    let mut pools: FxHashMap<Option<u32>, BinaryHeap<Reverse<(u32, usize)>>> = FxHashMap::default();
    let mut places = vec![usize::MAX; memories.len()];
    for index in (0..memories.len()).sorted_by_key(|&index| lifetimes[index]) {
        let (first, last) = lifetimes[index];
        // A flag is read before a step and written after it, while a slot is in use throughout.
        let (pool, free_from) = match memories[index] {
            Memory::Slot { constraint, .. } => (Some(constraint), last + 1),
            _ if first == last => continue,
            _ => (None, last),
        };
        let pool = pools.entry(pool).or_default();
        let is_free = pool.peek().is_some_and(|&Reverse((since, _))| since <= first);
        places[index] = is_free.then(|| pool.pop()).flatten().map_or(pool.len(), |Reverse((_, place))| place);
        pool.push(Reverse((free_from, places[index])));
    }
    (places, pools.into_iter().map(|(pool, places)| (pool, places.len())).collect())
}

#[derive(Default)]
struct Packer {
    /// The bits taken in each word.
    used: Vec<u32>,
}

impl Packer {
    /// A field for the values up to `most`.
    fn field(&mut self, most: u32) -> Option<Field> {
        let Some(width) = most.checked_ilog2().map(|log| log + 1) else { return Some(Field::default()) };
        let word = self.used.iter().position(|used| used + width <= 64).unwrap_or(self.used.len());
        self.used.resize(self.used.len().max(word + 1), 0);
        let field = Field { word: word as u8, shift: self.used[word] as u8, mask: u32::MAX >> (32 - width) };
        self.used[word] += width;
        (word < MOST_WORDS).then_some(field)
    }
}
