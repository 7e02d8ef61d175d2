//! Everything that the states of one problem must remember, and for how long.

use itertools::Itertools;

use super::automaton::Language;
use super::counter::Counter;
use super::flag::Flag;
use super::graph::Graph;
use crate::base::{Lists, UnionFind};
use crate::problem::{Choice, Goal};

/// What one open memory is guessed to add to the logarithm of the number of states, in tenths of a bit.
/// A flag has two values and a slot three or more, but not all their combinations occur.
pub const FLAG_WIDTH: i64 = 7;
pub const SLOT_WIDTH: i64 = 18;

/// The step of a choice that is never made.
pub const NEVER: u32 = u32::MAX;

pub enum Shape<'a> {
    Flag(Box<dyn Flag + 'a>),
    Automaton(Box<dyn Language + 'a>),
    Slot { graph: usize, vertex: u32 },
}

impl Shape<'_> {
    /// Whether it changes only in the steps that concern it. A slot is also the far end of a path, or part of a class.
    pub fn is_local(&self) -> bool {
        !matches!(self, Shape::Slot { .. })
    }

    fn width(&self) -> i64 {
        match self {
            Shape::Flag(_) => FLAG_WIDTH,
            Shape::Automaton(_) => 2 * FLAG_WIDTH,
            Shape::Slot { .. } => SLOT_WIDTH,
        }
    }
}

/// Something that a state has to remember for a while.
pub struct Memory<'a> {
    pub shape: Shape<'a>,
    /// The choice before which it is not needed, and that after which it is forgotten, whatever the others.
    starts_at: Option<Choice>,
    ends_at: Option<Choice>,
}

/// The first and the last step that need a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lifetime {
    pub first: u32,
    pub last: u32,
}

/// What has bits of its own for the whole sweep, by its index among its like.
#[derive(Clone, Copy)]
pub enum Register {
    Graph(usize),
    Counter(usize),
}

pub struct Memories<'a> {
    /// The values that the constraints force before any step.
    pub fixed: Vec<Option<bool>>,
    pub all: Vec<Memory<'a>>,
    /// For each memory, the choices that concern it and may be made.
    pub choices: Lists<Choice>,
    pub graphs: Vec<Box<dyn Graph + 'a>>,
    pub counters: Vec<Box<dyn Counter + 'a>>,
    /// In the order of their constraints.
    pub registers: Vec<Register>,
    /// Which totals of the last counter are the best, if only the best that occurs is wanted.
    pub goal: Option<Goal>,
}

impl<'a> Memories<'a> {
    pub fn new(fixed: Vec<Option<bool>>) -> Self {
        let (all, graphs, counters, registers) = Default::default();
        Memories { fixed, all, choices: Lists::default(), graphs, counters, registers, goal: None }
    }

    pub fn may_be_made(&self, choice: Choice) -> bool {
        self.fixed[choice as usize] != Some(false)
    }

    pub fn add_flag(
        &mut self,
        flag: impl Flag + 'a,
        choices: impl IntoIterator<Item = Choice>,
        ends_at: Option<Choice>,
    ) {
        self.add(Memory { shape: Shape::Flag(Box::new(flag)), starts_at: None, ends_at }, choices);
    }

    pub fn add_automaton(&mut self, language: impl Language + 'a, choices: impl IntoIterator<Item = Choice>) {
        self.add(
            Memory { shape: Shape::Automaton(Box::new(language)), starts_at: None, ends_at: None },
            choices,
        );
    }

    pub fn add_counter(&mut self, counter: impl Counter + 'a) {
        self.registers.push(Register::Counter(self.counters.len()));
        self.counters.push(Box::new(counter));
    }

    pub fn add_graph(&mut self, graph: impl Graph + 'a) {
        self.registers.push(Register::Graph(self.graphs.len()));
        self.graphs.push(Box::new(graph));
    }

    /// Adds a vertex to the latest graph.
    pub fn add_vertex(
        &mut self,
        vertex: u32,
        choices: impl IntoIterator<Item = Choice>,
        starts_at: Option<Choice>,
    ) {
        let shape = Shape::Slot { graph: self.graphs.len() - 1, vertex };
        self.add(Memory { shape, starts_at, ends_at: None }, choices);
    }

    /// One that no choice can ever change is left out.
    fn add(&mut self, memory: Memory<'a>, choices: impl IntoIterator<Item = Choice>) {
        let choices = choices.into_iter().filter(|&choice| self.may_be_made(choice)).collect_vec();
        if !choices.is_empty() && memory.starts_at.is_none_or(|choice| self.may_be_made(choice)) {
            self.all.push(memory);
            self.choices.push(choices);
        }
    }

    /// For each choice, the memories that it concerns, once for each time that it does.
    pub fn by_choice(&self) -> Lists<u32> {
        let mentions = (0..).zip(self.choices.iter());
        Lists::grouped(
            self.fixed.len(),
            mentions.flat_map(|(memory, choices)| choices.iter().map(move |&c| (c, memory))),
        )
    }

    /// For each choice, the least one that a chain of memories and local counters links it to.
    pub fn components(&self) -> Vec<u32> {
        let mut linked = UnionFind::new(self.fixed.len());
        let sets = self.choices.iter().chain(self.counters.iter().map(|counter| counter.local_choices()));
        for (&a, &b) in sets.flat_map(|choices| choices.iter().tuple_windows()) {
            linked.join(a, b);
        }
        (0..self.fixed.len() as Choice).map(|choice| linked.least(choice)).collect()
    }

    pub fn lifetimes(&self, step_of: &[u32]) -> Vec<Lifetime> {
        let step = |choice: Choice| step_of[choice as usize];
        let lifetime = |(memory, choices): (&Memory, &[Choice])| {
            let (first, last) = choices.iter().map(|&c| step(c)).minmax().into_option().unwrap_or_default();
            Lifetime { first: memory.starts_at.map_or(first, step), last: memory.ends_at.map_or(last, step) }
        };
        self.all.iter().zip(self.choices.iter()).map(lifetime).collect()
    }

    /// After each step, a guess at the logarithm of the number of states, in tenths of a bit.
    pub fn widths(&self, lifetimes: &[Lifetime], step_of: &[u32], steps: usize) -> Vec<i64> {
        let mut widths = vec![0; steps];
        for (memory, lifetime) in self.all.iter().zip(lifetimes) {
            let width = memory.shape.width();
            widths[lifetime.first as usize] += width;
            widths[lifetime.last as usize] -= width;
        }
        for counter in &self.counters {
            let steps = counter.local_choices().iter().map(|&choice| step_of[choice as usize] as usize);
            if let Some((first, last)) = steps.minmax().into_option() {
                let width = FLAG_WIDTH * i64::from(u32::BITS - counter.range().end().leading_zeros());
                widths[first] += width;
                widths[last] -= width;
            }
        }
        for step in 1..steps {
            widths[step] += widths[step - 1];
        }
        debug_assert!(widths.last().is_none_or(|&width| width == 0), "all is forgotten by the end");
        widths
    }
}

/// For each choice, the step that decides it.
pub fn steps_of(steps: &[Vec<Choice>], choices: usize) -> Vec<u32> {
    let mut step_of = vec![NEVER; choices];
    for (step, decided) in (0..).zip(steps) {
        for &choice in decided {
            step_of[choice as usize] = step;
        }
    }
    step_of
}
