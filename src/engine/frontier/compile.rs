//! Turning each step of a layout into masks and lists, so that the hot loop never looks at a constraint.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::{Field, Key};
use super::layout::{Layout, Slots};
use super::order::Memory;
use super::step::{Bound, Graph, Move, Slot, Step};
use crate::lists::Lists;
use crate::problem::{Choice, Constraint, Lit, Sum, made};

/// Compiles the steps in order. They are made only when needed, since a sweep is often given up early.
pub struct Compiler<'a> {
    layout: &'a Layout<'a>,
    step: u32,
    graphs: Vec<GraphCompiler>,
    /// For each counter and step, the most that the later steps can add.
    still_to_gain: Vec<Vec<u32>>,
}

struct GraphCompiler {
    /// The memory of each vertex that has one.
    memory_of: FxHashMap<u32, usize>,
    /// For each literal, the pairs of vertices that it joins.
    pairs: Lists<[u32; 2]>,
    /// The step by which every required vertex has been reached.
    all_reached: u32,
    /// The memories on the frontier, by place.
    live: BTreeMap<usize, usize>,
}

impl<'a> Compiler<'a> {
    pub fn new(layout: &'a Layout<'a>) -> Self {
        let graphs = layout.slots.iter().map(|slots| GraphCompiler::new(layout, slots)).collect();
        let sums = layout.counters.iter().map(|&(constraint, _)| sum_at(layout, constraint));
        Compiler {
            layout,
            step: 0,
            graphs,
            still_to_gain: sums.map(|sum| still_to_gain(layout, sum)).collect(),
        }
    }

    pub fn next<const K: usize>(&mut self) -> Step<K> {
        let (layout, step) = (self.layout, self.step);
        let choices = &layout.steps[step as usize];
        let concerned =
            choices.iter().flat_map(|&choice| &layout.memories_of[choice as usize]).map(|&m| m as usize);
        let is_alive =
            |&memory: &usize| (layout.lifetimes[memory].0..=layout.lifetimes[memory].1).contains(&step);
        let memories = concerned.filter(is_alive).sorted_unstable().dedup().collect_vec();

        let (mut keep, mut touched) = (Key([u64::MAX; K]), Key::ZERO);
        for &memory in &memories {
            let Some(slot) = slot_of(layout, memory) else { continue };
            touched.fill(slot.field);
            if layout.lifetimes[memory].1 == step
                && !matches!(layout.memories.all[memory], Memory::Slot { .. })
            {
                keep.set(slot.field, 0);
            }
        }
        let graphs = self.graphs.iter_mut().zip(&layout.slots);
        let graphs = graphs.map(|(graph, slots)| graph.advance(layout, slots, step, &memories)).collect_vec();
        let bounds =
            layout.counters.iter().zip(&self.still_to_gain).filter_map(|(&(constraint, counter), gains)| {
                let sum = sum_at(layout, constraint);
                let least = sum.total.saturating_sub(gains[step as usize]).into();
                (weight(sum, choices) > 0).then_some(Bound { counter, least, most: sum.total.into() })
            });
        let moves =
            layout.options[step as usize].iter().filter_map(|option| self.compile_move(option, &memories));
        let (pivot, moves) = sort_by_pivot(layout, &memories, &graphs, moves.collect());
        let step = Step { pivot, moves, keep, bounds: bounds.collect(), graphs, touched };
        self.step += 1;
        step
    }

    /// `None` if the option fails whatever the state.
    fn compile_move<const K: usize>(&self, option: &[Choice], memories: &[usize]) -> Option<Move<K>> {
        let (layout, zero) = (self.layout, Key::ZERO);
        let joins = self.graphs.iter().map(|graph| graph.joins(layout, self.step, option)).collect();
        let mut made = Move { care: zero, want: zero, set: zero, toggle: zero, add: zero, joins };
        for &memory in memories {
            let Some(effect) = self.effect(memory, option) else { continue };
            let (first, last) = layout.lifetimes[memory];
            let flag = slot_of(layout, memory).map_or(Field::default(), |slot| slot.field);
            match effect.needs {
                Some(true) if first == self.step => return None,
                Some(needed) if first < self.step => {
                    made.care.fill(flag);
                    made.want.set(flag, needed.into());
                }
                _ => {}
            }
            if effect.raises && self.step < last {
                (if effect.by_toggling { &mut made.toggle } else { &mut made.set }).fill(flag);
            }
        }
        for &(constraint, counter) in &layout.counters {
            let sum = sum_at(layout, constraint);
            made.add.set(counter, Some(weight(sum, option)).filter(|&gain| gain <= sum.total)?.into());
        }
        made.add
            .set(layout.grade, option.iter().map(|&choice| u64::from(layout.problem.grade(choice))).sum());
        Some(made)
    }

    /// What making these choices, and no others of this step, means for a one-bit memory.
    fn effect(&self, memory: usize, option: &[Choice]) -> Option<Effect> {
        let layout = self.layout;
        let is_last = layout.lifetimes[memory].1 == self.step;
        let hits = option
            .iter()
            .filter(|&&choice| layout.memories_of[choice as usize].contains(&(memory as u32)))
            .count();
        let effect = |needs: Option<bool>, raises| Some(Effect { needs, raises, by_toggling: false });
        match layout.memories.all[memory] {
            Memory::Slot { .. } => None,
            Memory::Blocked { choice } => effect(option.contains(&choice).then_some(false), hits > 0),
            Memory::Flag { constraint } => match &layout.problem.constraints[constraint as usize] {
                Constraint::Clause(lits) => {
                    let here = lits.iter().filter(|lit| layout.step_of[lit.vidx()] == self.step);
                    let is_met = here.into_iter().any(|lit| option.contains(&lit.vidx32()) == lit.is_pos());
                    effect((is_last && !is_met).then_some(true), is_met)
                }
                parity @ (Constraint::Odd(_) | Constraint::Even(_)) => Some(Effect {
                    needs: is_last.then_some((hits % 2 == 1) != matches!(parity, Constraint::Odd(_))),
                    raises: hits % 2 == 1,
                    by_toggling: true,
                }),
                Constraint::ExactlyOne(_) if hits == 0 => effect(is_last.then_some(true), false),
                _ => effect((hits > 0).then_some(false), hits > 0),
            },
        }
    }
}

struct Effect {
    /// The value that the bit must have had.
    needs: Option<bool>,
    raises: bool,
    by_toggling: bool,
}

impl GraphCompiler {
    fn new(layout: &Layout, slots: &Slots) -> Self {
        let vertices = layout.memories.all.iter().enumerate().filter_map(|(memory, kind)| match *kind {
            Memory::Slot { constraint, vertex } if constraint == slots.constraint => Some((vertex, memory)),
            _ => None,
        });
        let memory_of: FxHashMap<u32, usize> = vertices.collect();
        let required = memory_of.values().filter(|&&memory| is_required(layout, memory));
        let all_reached = required.map(|&memory| layout.lifetimes[memory].0).max().unwrap_or(0);
        let pairs = joined_pairs(layout, &layout.problem.constraints[slots.constraint as usize]);
        let pairs = pairs.iter().map(|&(lit, pair)| (lit.lidx() as u32, pair));
        let pairs = Lists::grouped(2 * layout.problem.len(), pairs);
        GraphCompiler { memory_of, pairs, all_reached, live: BTreeMap::new() }
    }

    fn joins(&self, layout: &Layout, step: u32, option: &[Choice]) -> Vec<[Slot; 2]> {
        let slot = |vertex: u32| slot_of(layout, *self.memory_of.get(&vertex)?);
        let lits =
            layout.steps[step as usize].iter().map(|choice| Lit::new(*choice, !option.contains(choice)));
        let pairs = lits.flat_map(|lit| &self.pairs[lit.lidx()]);
        // Vertices enter before any are joined.
        pairs.sorted_by_key(|[u, v]| u != v).filter_map(|&[u, v]| Some([slot(u)?, slot(v)?])).collect()
    }

    fn advance(&mut self, layout: &Layout, slots: &Slots, step: u32, memories: &[usize]) -> Graph {
        let is_own = |&memory: &usize| matches!(layout.memories.all[memory], Memory::Slot { constraint, .. } if constraint == slots.constraint);
        let own = memories.iter().copied().filter(is_own).collect_vec();
        self.live.retain(|_, memory| layout.lifetimes[*memory].1 >= step);
        self.live.extend(own.iter().map(|&memory| (layout.places[memory], memory)));
        let describe = |&memory: &usize| Some((slot_of(layout, memory)?, is_required(layout, memory)));
        let with_left = |left: usize| {
            let later = |memory| {
                layout.memories.choices(memory).iter().filter(|&&c| layout.step_of[c as usize] > step).count()
            };
            own.iter().filter(|&&memory| later(memory) == left).filter_map(describe).collect()
        };
        Graph {
            is_cycle: matches!(layout.problem.constraints[slots.constraint as usize], Constraint::Cycle(_)),
            fields: slots.fields.clone(),
            finished: slots.finished,
            live: self.live.values().filter_map(describe).collect(),
            may_finish: self.all_reached <= step,
            fading: with_left(1),
            leaving: with_left(0),
        }
    }
}

/// The pairs of vertices that each literal joins. A vertex that is paired with itself enters the sweep.
fn joined_pairs(layout: &Layout, constraint: &Constraint) -> Vec<(Lit, [u32; 2])> {
    let step = |choice: Choice| layout.step_of[choice as usize];
    match constraint {
        Constraint::Cycle(cycle) => cycle.edges.iter().map(|edge| (made(edge.choice), edge.ends)).collect(),
        Constraint::Connected(region) => {
            let member = |vertex: u32| region.members[vertex as usize];
            let later_first =
                |&[u, v]: &[u32; 2]| if step(member(u)) >= step(member(v)) { [u, v] } else { [v, u] };
            let entries = (0..region.members.len() as u32).map(|vertex| [vertex, vertex]);
            entries
                .chain(region.pairs.iter().map(later_first))
                .map(|pair| (made(member(pair[0])), pair))
                .collect()
        }
        Constraint::Spanning(graph) => {
            // A choice that is never made has no step.
            let swept = graph.under(|choice| (step(choice) == u32::MAX).then_some(false));
            let mut pairs = swept.bonds.iter().map(|bond| (bond.on, bond.ends)).collect_vec();
            for (vertex, switches) in (0..).zip(swept.switches().iter()) {
                // A vertex enters with its first bond, whether that is on or off.
                if let Some(&first) = switches.iter().min_by_key(|&&choice| step(choice)) {
                    pairs.extend([made(first), !made(first)].map(|lit| (lit, [vertex, vertex])));
                }
            }
            pairs
        }
        _ => unreachable!("slots are made for graphs only"),
    }
}

/// Picks the field that best tells which moves can apply, and lists the moves for each of its classes.
fn sort_by_pivot<const K: usize>(
    layout: &Layout,
    memories: &[usize],
    graphs: &[Graph],
    moves: Vec<Move<K>>,
) -> (Slot, [Vec<Move<K>>; 3]) {
    let flags =
        memories.iter().filter(|&&memory| !matches!(layout.memories.all[memory], Memory::Slot { .. }));
    let by_flag = flags.filter_map(|&memory| slot_of(layout, memory)).map(|flag| {
        let fits = |value| {
            moves.iter().positions(move |m| m.care.get(flag.field) == 0 || m.want.get(flag.field) == value)
        };
        (flag, [fits(0).collect_vec(), Vec::new(), fits(1).collect()])
    });
    let cycles = graphs.iter().enumerate().filter(|(_, graph)| graph.is_cycle);
    let leaving =
        cycles.flat_map(|(index, graph)| graph.leaving.iter().map(move |&slot| (index, graph, slot)));
    let by_vertex = leaving.map(|(index, graph, (slot, required))| {
        let degree =
            |m: &Move<K>| m.joins[index].iter().flatten().filter(|end| end.name == slot.name).count();
        let with = |degrees: &[usize]| moves.iter().positions(|m| degrees.contains(&degree(m))).collect_vec();
        (slot, [with(if required && !graph.may_finish { &[2] } else { &[0, 2] }), with(&[1]), with(&[0])])
    });
    let none =
        (Slot { field: Field::default(), name: 1 }, [(0..moves.len()).collect(), Vec::new(), Vec::new()]);
    let expected = |[zero, other, own]: &[Vec<usize>; 3]| zero.len() + other.len().max(own.len());
    let best = by_vertex.chain(by_flag).min_by_key(|(_, lists)| expected(lists)).unwrap_or(none);
    (best.0, best.1.map(|list| list.into_iter().map(|index| moves[index].clone()).collect()))
}

/// A flag is a slot whose name is 1. One that lives within a single step has no place at all.
fn slot_of(layout: &Layout, memory: usize) -> Option<Slot> {
    let place = layout.places[memory];
    match layout.memories.all[memory] {
        Memory::Slot { constraint, .. } => {
            let slots = layout.slots.iter().find(|slots| slots.constraint == constraint)?;
            Some(Slot { field: slots.fields[place], name: place as u64 + 1 })
        }
        _ => layout.flags.get(place).map(|&field| Slot { field, name: 1 }),
    }
}

fn is_required(layout: &Layout, memory: usize) -> bool {
    let Memory::Slot { constraint, vertex } = layout.memories.all[memory] else { return false };
    matches!(&layout.problem.constraints[constraint as usize], Constraint::Cycle(cycle) if cycle.required[vertex as usize])
}

pub fn sum_at<'a>(layout: &Layout<'a>, constraint: u32) -> &'a Sum {
    match &layout.problem.constraints[constraint as usize] {
        Constraint::Sum(sum) => sum,
        _ => unreachable!("counters are made for sums only"),
    }
}

fn weight(sum: &Sum, choices: &[Choice]) -> u32 {
    choices.iter().map(|&choice| sum.weight(choice)).sum()
}

/// After each step, the least that any partition allows its undecided groups to add.
fn still_to_gain(layout: &Layout, sum: &Sum) -> Vec<u32> {
    let step = |term: &(Choice, u32)| layout.step_of[term.0 as usize];
    let terms = sum.terms.iter().copied().filter(|term| step(term) != u32::MAX).collect_vec();
    let mut least = vec![u32::MAX; layout.steps.len()];
    for partition in layout.problem.partitions(&terms) {
        let mut lost_at = vec![0; layout.steps.len()];
        for group in &partition.0 {
            lost_at[group.iter().map(step).max().unwrap_or(0) as usize] +=
                crate::problem::packing::heaviest(group);
        }
        let mut left = partition.capacity();
        for (least, lost) in least.iter_mut().zip(lost_at) {
            left -= lost;
            *least = left.min(*least);
        }
    }
    least
}
