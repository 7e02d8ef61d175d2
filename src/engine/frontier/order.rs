//! Choosing the sweep: the order of the choices that keeps the fewest constraints open at once.
//!
//! A choice is decided when the sweep first touches one of its points. A folded choice has the points
//! of its whole orbit, so a straight sweep becomes the matching folded one by itself. Parts that share no
//! constraint but a sum, such as the bishops of the two colours, are swept one after the other.

use itertools::Itertools;

use crate::classes::Classes;
use crate::lists::Lists;
use crate::problem::{Choice, Constraint, Point, Problem};

/// What one open memory is guessed to add to the logarithm of the number of states, in tenths of a bit.
pub const FLAG_WIDTH: i64 = 7;
pub const SLOT_WIDTH: i64 = 18;

type Position = (i32, i32, i32);
/// When the sweep reaches a point.
type Sweep = fn(Point) -> Position;

#[rustfmt::skip]
const SWEEPS: [(&str, Sweep); 11] = [
    ("from the top", |(x, y)| (y, x, 0)),
    ("from the left", |(x, y)| (x, y, 0)),
    ("from the bottom", |(x, y)| (-y, -x, 0)),
    ("from the right", |(x, y)| (-x, -y, 0)),
    ("from the top left", |(x, y)| (x + y, x, 0)),
    ("from the top right", |(x, y)| (y - x, -x, 0)),
    ("from the bottom right", |(x, y)| (-x - y, -x, 0)),
    ("from the bottom left", |(x, y)| (x - y, x, 0)),
    ("outwards in diamonds", |(x, y)| around(x.abs() + y.abs(), (x, y))),
    ("outwards in squares", |(x, y)| around(x.abs().max(y.abs()), (x, y))),
    ("around the centre", |(x, y)| by_angle((x, y))),
];

/// A position on a ring, going once round.
fn around(ring: i32, point: Point) -> Position {
    let (quadrant, (x, y)) = in_first_quadrant(point);
    (ring, quadrant, y - x)
}

fn by_angle(point: Point) -> Position {
    let (quadrant, (x, y)) = in_first_quadrant(point);
    (quadrant, 4096 * y / (x + y).max(1), x + y)
}

fn in_first_quadrant(point: Point) -> (i32, Point) {
    let turned = (0..4).zip(std::iter::successors(Some(point), |&(x, y)| Some((y, -x))));
    turned.into_iter().find(|&(_, (x, y))| x > 0 && y >= 0).unwrap_or((0, point))
}

/// Something that a state has to remember for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    /// One bit for a constraint: used, satisfied, or odd so far.
    Flag { constraint: u32 },
    /// One bit for a choice, which all its exclusive pairs share. That merges more states than a flag each.
    Blocked { choice: Choice },
    /// A vertex of a graph.
    Slot { constraint: u32, vertex: u32 },
}

/// The memories of a problem, each with the choices that concern it.
pub struct Memories {
    pub all: Vec<Memory>,
    choices: Lists<Choice>,
    /// The choice after which it is forgotten, or before which it is not needed, whatever the others.
    ends_at: Vec<Option<Choice>>,
    starts_at: Vec<Option<Choice>>,
}

impl Memories {
    pub fn new(problem: &Problem, fixed: &[Option<bool>]) -> Memories {
        let mut memories = Memories {
            all: Vec::new(),
            choices: Lists::default(),
            ends_at: Vec::new(),
            starts_at: Vec::new(),
        };
        let is_live = |choice: &Choice| fixed[*choice as usize] != Some(false);
        let mut add =
            |memory, choices: &mut dyn Iterator<Item = Choice>, starts_at: Option<Choice>, ends_at| {
                let choices = choices.filter(is_live).collect_vec();
                if !choices.is_empty() && starts_at.iter().all(is_live) {
                    memories.all.push(memory);
                    memories.choices.push(choices);
                    memories.starts_at.push(starts_at);
                    memories.ends_at.push(ends_at);
                }
            };
        let mut pairs = Vec::new();
        for (constraint, kind) in (0..).zip(&problem.constraints) {
            match kind {
                Constraint::Sum(_) => {}
                Constraint::Clause(lits)
                    if lits.iter().any(|lit| fixed[lit.vidx()] == Some(lit.is_pos())) => {}
                Constraint::AtMostOne(choices) if choices.iter().filter(|c| is_live(c)).count() <= 2 => {
                    pairs.extend(choices.iter().copied().filter(is_live).collect_tuple::<(_, _)>());
                }
                Constraint::Cycle(cycle) => {
                    for (vertex, edges) in (0..).zip(cycle.incidence().iter()) {
                        let mut choices = edges.iter().map(|&edge| cycle.edges[edge as usize].choice);
                        add(Memory::Slot { constraint, vertex }, &mut choices, None, None);
                    }
                }
                Constraint::Connected(region) => {
                    for ((vertex, near), &own) in (0..).zip(region.neighbours().iter()).zip(&region.members) {
                        let mut choices =
                            near.iter().map(|&other| region.members[other as usize]).chain([own]);
                        add(Memory::Slot { constraint, vertex }, &mut choices, Some(own), None);
                    }
                }
                Constraint::Spanning(graph) => {
                    let swept = graph.under(|choice| (!is_live(&choice)).then_some(false));
                    for (vertex, switches) in (0..).zip(swept.switches().iter()) {
                        add(Memory::Slot { constraint, vertex }, &mut switches.iter().copied(), None, None);
                    }
                }
                _ => add(Memory::Flag { constraint }, &mut kind.choices().into_iter(), None, None),
            }
        }
        let partners = Lists::grouped(problem.len(), pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        for (choice, partners) in (0..).zip(partners.iter()).filter(|(_, partners)| !partners.is_empty()) {
            add(
                Memory::Blocked { choice },
                &mut partners.iter().copied().chain([choice]),
                None,
                Some(choice),
            );
        }
        memories
    }

    pub fn choices(&self, index: usize) -> &[Choice] {
        &self.choices[index]
    }

    /// For each choice, the least one that a chain of memories links it to.
    fn components(&self, choices: usize) -> Vec<u32> {
        let mut linked = Classes::new(choices);
        for (&a, &b) in self.choices.iter().flat_map(|choices| choices.iter().tuple_windows()) {
            linked.join(a, b);
        }
        (0..choices as Choice).map(|choice| linked.least(choice)).collect()
    }

    /// The first and last step of each memory.
    pub fn lifetimes(&self, step_of: &[u32]) -> Vec<(u32, u32)> {
        let step = |choice: Choice| step_of[choice as usize];
        let lifetime = |index: usize| {
            let (first, last) =
                self.choices[index].iter().map(|&c| step(c)).minmax().into_option().unwrap_or_default();
            (self.starts_at[index].map_or(first, step), self.ends_at[index].map_or(last, step))
        };
        (0..self.all.len()).map(lifetime).collect()
    }

    /// After each step, a guess at the logarithm of the number of states, in tenths of a bit.
    pub fn widths(&self, lifetimes: &[(u32, u32)], steps: usize) -> Vec<i64> {
        let mut changes = vec![0; steps];
        for (memory, &(first, last)) in self.all.iter().zip(lifetimes) {
            let weight = if matches!(memory, Memory::Slot { .. }) { SLOT_WIDTH } else { FLAG_WIDTH };
            changes[first as usize] += weight;
            changes[last as usize] -= weight;
        }
        changes
            .into_iter()
            .scan(0, |width, change| Some(*width + change).inspect(|&next| *width = next))
            .collect()
    }
}

pub struct Order {
    pub name: &'static str,
    /// The choices that may be made, in groups that the sweep touches together.
    pub groups: Vec<Vec<Choice>>,
    pub memories: Memories,
}

impl Order {
    /// The cheapest sweep for rank 0. Later ranks pass over sweeps that are mere images of earlier ones.
    pub fn ranked(problem: &Problem, fixed: &[Option<bool>], rank: usize) -> Order {
        let memories = Memories::new(problem, fixed);
        let live = problem.choices().filter(|&choice| fixed[choice as usize] != Some(false)).collect_vec();
        let (components, mut candidates) = (memories.components(problem.len()), Vec::new());
        for (name, position) in SWEEPS {
            // Far-off points are clamped only so that a caller's cannot overflow.
            let position =
                |&(x, y): &Point| position((x.clamp(-100_000, 100_000), y.clamp(-100_000, 100_000)));
            let first_touch = |&choice: &Choice| {
                let touch = problem.points[choice as usize].iter().map(position).min();
                (touch.map(|touch| (components[choice as usize], touch)), choice)
            };
            let touches = live.iter().map(first_touch).sorted_unstable().collect_vec();
            let groups = touches.chunk_by(|a, b| a.0 == b.0 && a.0.is_some());
            let groups = groups.map(|group| group.iter().map(|touch| touch.1).collect_vec()).collect_vec();
            let widths =
                memories.widths(&memories.lifetimes(&steps_of(&groups, problem.len())), groups.len());
            let cost = cost(&widths);
            candidates.push((cost, widths, name, groups));
            candidates.sort_by_key(|candidate| candidate.0);
            candidates =
                candidates.into_iter().unique_by(|candidate| candidate.1.clone()).take(rank + 1).collect();
        }
        let is_alone = candidates.len() <= rank;
        let (_, _, name, mut groups) = candidates.pop().expect("there is at least one sweep");
        if is_alone {
            groups.reverse();
        }
        Order { name: if is_alone { "backwards" } else { name }, groups, memories }
    }
}

/// The logarithm of the sum of the guessed numbers of states, in units that sort. Only exactly rounded
/// arithmetic is used, so that every machine picks the same sweep and can resume another's journal.
fn cost(widths: &[i64]) -> (i64, u64) {
    const TENTH_ROOT_OF_TWO: f64 = 1.071_773_462_536_293;
    let peak = widths.iter().copied().max().unwrap_or(0);
    let shares: Vec<f64> =
        std::iter::successors(Some(1.0), |share| Some(share / TENTH_ROOT_OF_TWO)).take(300).collect();
    let mut sum: f64 = widths.iter().filter_map(|width| shares.get((peak - width) as usize)).sum();
    let mut tenths = peak;
    while sum >= TENTH_ROOT_OF_TWO {
        (sum, tenths) = (sum / TENTH_ROOT_OF_TWO, tenths + 1);
    }
    (tenths, (sum * 1e6) as u64)
}

pub fn steps_of(groups: &[Vec<Choice>], choices: usize) -> Vec<u32> {
    let mut step_of = vec![u32::MAX; choices];
    for (step, group) in (0..).zip(groups) {
        group.iter().for_each(|&choice| step_of[choice as usize] = step);
    }
    step_of
}
