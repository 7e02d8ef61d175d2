//! All that is settled before a sweep starts: its steps, and what each bit of a key means at each.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::Field;
use super::kinds::KEY_REVISION;
use super::memory::{Automaton, FLAG_WIDTH, Lifetime, Memories, Register, Shape, Slot, steps_of};
use super::order::Order;
use super::places::{NOWHERE, Packer, Places};
use super::prices::Prices;
use super::store::Layer;
use super::{limbs, options};
use crate::base::Lists;
use crate::problem::{Choice, Fingerprint, Goal, Problem, Tally};
use crate::store::SweepId;

/// The states that the automata of a sweep may have before they are minimised, in all and for each of their choices. A
/// constraint that needs more ties too much together for any sweep.
const STATES_FOR_AUTOMATA: usize = 1 << 24;
const STATES_PER_CHOICE: usize = 1 << 8;

/// The fields of one graph.
pub struct Slots {
    pub fields: Vec<Field>,
    pub finished: Field,
    pub notes: Vec<Field>,
}

pub struct Layout<'a> {
    pub problem: &'a Problem,
    pub name: &'static str,
    pub memories: Memories<'a>,
    /// For each choice, the memories that it concerns.
    pub memories_of: Lists<u32>,
    /// For each step, its choices and the sets of them that may be made together.
    pub steps: Vec<Vec<Choice>>,
    pub options: Vec<Vec<Vec<Choice>>>,
    pub step_of: Vec<u32>,
    pub lifetimes: Vec<Lifetime>,
    /// After each step, a guess at the logarithm of the number of states.
    pub widths: Vec<i64>,
    /// For each step, the sets of flags that are twins after it. Empty in a sweep that does not merge twins.
    pub twins: Vec<Vec<Vec<usize>>>,
    /// Of those counters that have any.
    pub prices: Vec<Prices>,
    /// By their memories.
    pub automata: FxHashMap<usize, Automaton>,
    places: Vec<usize>,
    pub fields: Fields,
}

#[derive(Default)]
pub struct Fields {
    /// By their width, from one bit on.
    locals: Vec<Vec<Field>>,
    pub graphs: Vec<Slots>,
    pub counters: Vec<Field>,
    pub grade: Field,
    words: usize,
}

impl Fields {
    /// `None` if the key would be too long.
    fn pack(problem: &Problem, memories: &Memories, places: &Places) -> Option<Fields> {
        let (mut packer, mut all) = (Packer::default(), Fields::default());
        for &register in &memories.registers {
            match register {
                Register::Graph(graph) => {
                    let slots = places.slots[graph];
                    let notes = memories.graphs[graph].notes(slots)?;
                    all.graphs.push(Slots {
                        fields: packer.fields(slots, slots as u32)?,
                        finished: packer.field(1)?,
                        notes: notes.into_iter().map(|most| packer.field(most)).collect::<Option<_>>()?,
                    });
                }
                Register::Counter(counter) => {
                    // A move may overshoot the range before it is checked.
                    let most = memories.counters[counter].range().end().checked_mul(2)?;
                    all.counters.push(packer.field(most)?);
                }
            }
        }
        all.grade = packer.field(problem.grades.iter().sum())?;
        for (bits, &number) in (1..).zip(&places.locals) {
            all.locals.push(packer.fields(number, (1 << bits) - 1)?);
        }
        Some(Fields { words: packer.words(), ..all })
    }
}

impl<'a> Layout<'a> {
    /// `None` if the key would be too long.
    pub fn new(problem: &'a Problem, memories: Memories<'a>, order: Order) -> Option<Self> {
        // Listing the options is slow.
        if order.is_too_wide() {
            return None;
        }
        let memories_of = memories.by_choice();
        let (mut steps, mut options, mut twins) = (Vec::new(), Vec::new(), Vec::new());
        let mut twins_of_groups = order.twins.into_iter();
        for group in &order.groups {
            for decision in options::cut(group, &memories, &memories_of) {
                steps.push(decision.choices);
                options.push(decision.options);
            }
            if let Some(sets) = twins_of_groups.next() {
                twins.resize(steps.len() - 1, Vec::new());
                twins.push(sets);
            }
        }
        let step_of = steps_of(&steps, problem.len());
        let lifetimes = memories.lifetimes(&step_of);
        let automata = automata(&memories, &step_of)?;
        let places = Places::assign(&memories, &lifetimes, |memory| bits(&automata, memory));
        let fields = Fields::pack(problem, &memories, &places)?;
        let mut widths = memories.widths(&lifetimes, &step_of, steps.len());
        for (width, sets) in widths.iter_mut().zip(&twins) {
            // So many twins have only as many values as a counter.
            let saved = |twins: usize| FLAG_WIDTH * i64::from(twins as u32 - 1 - twins.ilog2());
            *width -= sets.iter().map(|set| saved(set.len())).sum::<i64>();
        }
        let prices = Prices::useful(&memories);
        let (name, places) = (order.name, places.of_memory);
        Some(Layout {
            problem,
            name,
            memories,
            memories_of,
            steps,
            options,
            step_of,
            lifetimes,
            widths,
            twins,
            prices,
            automata,
            places,
            fields,
        })
    }

    /// The words of a key, rounded up to a width for which the hot loop is compiled.
    pub fn key_words(&self) -> usize {
        match self.fields.words {
            words @ 1..=4 => words,
            words => words.next_power_of_two(),
        }
    }

    /// The memories that the steps before this one have left open.
    pub fn open_before(&self, step: u32) -> impl Iterator<Item = usize> {
        self.lifetimes.iter().positions(move |lifetime| lifetime.first < step && step <= lifetime.last)
    }

    /// A local memory is a slot whose name is 1. One that lives within a single step has no place at all.
    pub fn slot(&self, memory: usize) -> Option<Slot> {
        let place = Some(self.places[memory]).filter(|&place| place != NOWHERE)?;
        Some(match self.memories.all[memory].shape {
            Shape::Flag(_) | Shape::Automaton(_) => {
                Slot { field: self.fields.locals[bits(&self.automata, memory) - 1][place], name: 1 }
            }
            Shape::Slot { graph, .. } => {
                Slot { field: self.fields.graphs[graph].fields[place], name: place as u64 + 1 }
            }
        })
    }

    /// The grade of the solutions that end in this state, if they are solutions. Flags were checked on the way.
    pub fn accepted_grade(&self, key: &[u64]) -> Option<u32> {
        let mut counters = self.memories.counters.iter().zip(&self.fields.counters);
        let mut graphs = self.memories.graphs.iter().zip(&self.fields.graphs);
        let is_complete = graphs
            .all(|(graph, slots)| !graph.coding().must_finish() || slots.finished.read(key) == 1)
            && counters.all(|(counter, field)| counter.range().contains(&field.read(key)));
        is_complete.then(|| self.objective().map_or(self.fields.grade, |(counter, _)| counter).read(key))
    }

    /// The counter that is then the grade, if only the best of its totals is wanted.
    pub fn objective(&self) -> Option<(Field, Goal)> {
        self.fields.counters.last().copied().zip(self.memories.goal)
    }

    /// The solutions that end in these states.
    pub fn tally(&self, last: &Layer) -> Tally {
        let mut tally = Tally::default();
        for (key, count) in last.records() {
            if let Some(grade) = self.accepted_grade(key) {
                tally.add(grade, limbs::to_big(count));
            }
        }
        tally
    }

    /// What a saved layer must match to be continued.
    pub fn id(&self) -> SweepId {
        SweepId::new(self.name, KEY_REVISION, self.fingerprint())
    }

    /// Covers the steps, and where each memory lies. What its bits mean there is the key's revision.
    pub fn fingerprint(&self) -> Fingerprint {
        let Fields { locals, graphs, counters, grade, .. } = &self.fields;
        let slots =
            graphs.iter().flat_map(|slots| slots.fields.iter().chain([&slots.finished]).chain(&slots.notes));
        let fields = slots.chain(counters).chain([grade]).chain(locals.iter().flatten());
        Fingerprint::EMPTY
            .and(self.step_of.iter().copied())
            .and(self.places.iter().map(|&place| place as u32))
            .and(fields.flat_map(|field| [field.word.into(), field.shift.into(), field.mask]))
    }
}

/// `None` if they have too many states.
fn automata(memories: &Memories, step_of: &[u32]) -> Option<FxHashMap<usize, Automaton>> {
    let mut automata = FxHashMap::default();
    let mut budget = STATES_FOR_AUTOMATA;
    for (index, memory) in memories.all.iter().enumerate() {
        let Shape::Automaton(language) = &memory.shape else { continue };
        let mut choices = memories.choices[index].to_vec();
        choices.sort_by_key(|&choice| step_of[choice as usize]);
        budget += STATES_PER_CHOICE * choices.len();
        automata.insert(index, language.automaton(choices, &mut budget)?);
    }
    Some(automata)
}

/// The width of a local memory.
fn bits(automata: &FxHashMap<usize, Automaton>, memory: usize) -> usize {
    automata.get(&memory).map_or(1, Automaton::bits)
}
