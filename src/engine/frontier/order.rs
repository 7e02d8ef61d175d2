//! Choosing the sweep: the order of the choices that keeps the fewest constraints open at once.
//!
//! A choice is decided when the sweep first touches one of its points. A folded choice has the points
//! of its whole orbit, so a straight sweep becomes the matching folded one by itself. Parts that share no
//! constraint but a sum, such as the bishops of the two colours, are swept one after the other.

use itertools::Itertools;

use super::memory::{Memories, steps_of};
use crate::problem::{Choice, Point, Problem};

type Position = (i32, i32, i32);
pub struct Direction {
    /// Saved layers are known by it.
    pub name: &'static str,
    /// When the sweep reaches a point.
    position: fn(Point) -> Position,
}

/// A caller's points are clamped to this, only so that no position overflows.
const FARTHEST: i32 = 100_000;

#[rustfmt::skip]
pub static DIRECTIONS: [Direction; 11] = [
    Direction { name: "from the top", position: |(x, y)| (y, x, 0) },
    Direction { name: "from the left", position: |(x, y)| (x, y, 0) },
    Direction { name: "from the bottom", position: |(x, y)| (-y, -x, 0) },
    Direction { name: "from the right", position: |(x, y)| (-x, -y, 0) },
    Direction { name: "from the top left", position: |(x, y)| (x + y, x, 0) },
    Direction { name: "from the top right", position: |(x, y)| (y - x, -x, 0) },
    Direction { name: "from the bottom right", position: |(x, y)| (-x - y, -x, 0) },
    Direction { name: "from the bottom left", position: |(x, y)| (x - y, x, 0) },
    Direction { name: "outwards in diamonds", position: |(x, y)| around(x.abs() + y.abs(), (x, y)) },
    Direction { name: "outwards in squares", position: |(x, y)| around(x.abs().max(y.abs()), (x, y)) },
    Direction { name: "around the centre", position: |(x, y)| by_angle((x, y)) },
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

pub struct Order {
    pub name: &'static str,
    /// The choices that may be made, in groups that the sweep touches together.
    pub groups: Vec<Vec<Choice>>,
    /// After each group, a guess at the logarithm of the number of states.
    pub widths: Vec<i64>,
}

impl Order {
    /// The cheapest sweep for rank 0. Later ranks pass over sweeps that are mere images of earlier ones.
    pub fn ranked(problem: &Problem, memories: &Memories, rank: usize) -> Order {
        let components = memories.components();
        let mut cheapest: Vec<(Cost, Order)> = Vec::new();
        for direction in &DIRECTIONS {
            let order = Order::by_components(problem, memories, &components, direction);
            if cheapest.iter().all(|(_, other)| other.widths != order.widths) {
                cheapest.push((cost(&order.widths), order));
                cheapest.sort_by_key(|&(cost, _)| cost);
                cheapest.truncate(rank + 1);
            }
        }
        let has_too_few = cheapest.len() <= rank;
        let (_, mut order) = cheapest.pop().expect("there is at least one direction");
        if has_too_few {
            order.groups.reverse();
            order = Order::new("backwards", order.groups, memories);
        }
        order
    }

    pub fn along(problem: &Problem, memories: &Memories, direction: &Direction) -> Order {
        Order::by_components(problem, memories, &memories.components(), direction)
    }

    fn by_components(
        problem: &Problem,
        memories: &Memories,
        components: &[u32],
        direction: &Direction,
    ) -> Order {
        let position = |&(x, y): &Point| {
            (direction.position)((x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST)))
        };
        let first_touch = |choice: Choice| {
            let touch = problem.points[choice as usize].iter().map(position).min();
            (touch.map(|touch| (components[choice as usize], touch)), choice)
        };
        let live = problem.choices().filter(|&choice| memories.may_be_made(choice));
        let touches = live.map(first_touch).sorted_unstable().collect_vec();
        // Choices with no points come first, each in a group of its own.
        let groups = touches.chunk_by(|a, b| a.0 == b.0 && a.0.is_some());
        Order::new(
            direction.name,
            groups.map(|group| group.iter().map(|touch| touch.1).collect()).collect(),
            memories,
        )
    }

    fn new(name: &'static str, groups: Vec<Vec<Choice>>, memories: &Memories) -> Order {
        let lifetimes = memories.lifetimes(&steps_of(&groups, memories.fixed.len()));
        Order { name, widths: memories.widths(&lifetimes, groups.len()), groups }
    }
}

/// A logarithm in tenths of a bit, and what is left over in millionths.
type Cost = (i64, u64);

/// The logarithm of the sum of the guessed numbers of states, in units that sort. Only exactly rounded
/// arithmetic is used, so that every machine picks the same sweep and can resume another's journal.
fn cost(widths: &[i64]) -> Cost {
    const TENTH_ROOT_OF_TWO: f64 = 1.071_773_462_536_293;
    let peak = widths.iter().copied().max().unwrap_or(0);
    // A step 30 bits below the peak adds nothing that counts.
    let shares: Vec<f64> =
        std::iter::successors(Some(1.0), |share| Some(share / TENTH_ROOT_OF_TWO)).take(300).collect();
    let mut sum: f64 = widths.iter().filter_map(|width| shares.get((peak - width) as usize)).sum();
    let mut tenths = peak;
    while sum >= TENTH_ROOT_OF_TWO {
        (sum, tenths) = (sum / TENTH_ROOT_OF_TWO, tenths + 1);
    }
    (tenths, (sum * 1e6) as u64)
}
