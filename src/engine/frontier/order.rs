//! The orders in which a sweep may take the choices, and which of them keep the fewest constraints open.
//!
//! A choice is decided when the sweep first touches one of its points. A folded choice has the points
//! of its whole orbit, so a straight sweep becomes the matching folded one by itself. Parts that share no
//! constraint but a sum over the whole board, such as the bishops of the two colours, are swept one after the other.

use itertools::Itertools;

use super::memory::{FLAG_WIDTH, Memories, steps_of};
use super::places::MOST_WORDS;
use super::twins;
use crate::problem::{Choice, Point, Problem};

type Position = (i32, i32, i32);
pub struct Direction {
    /// Saved layers are known by it.
    pub name: &'static str,
    /// When the sweep reaches a point.
    position: fn(Point) -> Position,
}

impl Direction {
    pub fn named(name: &str) -> Option<&'static Direction> {
        DIRECTIONS.iter().find(|direction| direction.name == name)
    }

    /// Where the sweep first touches a choice: on which line, and where on that. `None` for one that has no points.
    pub fn touch(&self, problem: &Problem, choice: Choice) -> Option<Position> {
        problem.points[choice as usize].iter().map(|&point| self.reach(point)).min()
    }

    pub fn place_in_line(&self, problem: &Problem, choice: Choice) -> (i32, i32) {
        self.touch(problem, choice).map_or((0, 0), |(_, first, second)| (first, second))
    }

    /// Where moves leap over a line, the order within a line hardly changes the width. Taking the cells at its
    /// edges first, which have the fewest moves, then saves about a quarter of the states: too little for a race
    /// to see, so that order takes the place of the plain one.
    fn suits(&self, problem: &Problem) -> bool {
        let is_plain = DIRECTIONS[..4].iter().any(|plain| plain.name == self.name);
        let takes_edges_first = self.name.ends_with("edges first");
        if !is_plain && !takes_edges_first {
            return true;
        }
        let span = |points: &[Point]| match *points {
            [a, b] => Some(self.line(a).abs_diff(self.line(b))).filter(|&span| span > 0),
            _ => None,
        };
        let spans = problem.points.iter().filter_map(span).minmax().into_option();
        takes_edges_first == (problem.has_graph() && spans.is_some_and(|(least, most)| most / 2 >= least))
    }

    fn reach(&self, (x, y): Point) -> Position {
        (self.position)((x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST)))
    }

    fn line(&self, point: Point) -> i32 {
        self.reach(point).0
    }
}

/// A caller's points are clamped to this, only so that no position overflows.
const FARTHEST: i32 = 100_000;

#[rustfmt::skip]
pub static DIRECTIONS: [Direction; 13] = [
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
    Direction { name: "from the top with edges first", position: |(x, y)| (y, -x.abs(), x) },
    Direction { name: "from the left with edges first", position: |(x, y)| (x, -y.abs(), y) },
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

/// How many orders are worth a race.
const MOST_ORDERS: usize = 4;
/// The tenths of a bit by which the cost of an order may exceed the least, if its peak is higher too. Such an
/// order starts slowly, so a race would take long to see that it loses.
const MOST_EXCESS: i64 = 18;

/// The name of the one order that has no direction.
const LINE_BY_LINE: &str = "line by line";
/// The share of the widest frontier that must merge, to make up for an order that ignores the board.
const LEAST_MERGED: f64 = 0.25;
/// A choice on more lines, such as a queen's, ties them together too closely for any to be twins.
const MOST_LINES_FOR_TWINS: usize = 3;

pub struct Order {
    pub name: &'static str,
    /// The choices that may be made, in groups that the sweep touches together.
    pub groups: Vec<Vec<Choice>>,
    /// After each group, a guess at the logarithm of the number of states.
    pub widths: Vec<i64>,
    /// After each group, the flags to merge. Empty if none are.
    pub twins: Vec<Vec<Vec<usize>>>,
}

impl Order {
    /// The cheapest by their widths, but for those that are mere images of others.
    pub fn narrowest(problem: &Problem, memories: &Memories) -> Vec<Order> {
        let components = memories.components();
        let mut cheapest: Vec<(Cost, Order)> = Vec::new();
        for direction in DIRECTIONS.iter().filter(|direction| direction.suits(problem)) {
            let order = Order::by_components(problem, memories, &components, direction);
            if cheapest.iter().all(|(_, other)| other.widths != order.widths) {
                cheapest.push((cost(&order.widths), order));
                cheapest.sort_by_key(|&(cost, _)| cost);
                cheapest.truncate(MOST_ORDERS);
            }
        }
        let (least, peak) = (cheapest[0].0.0, cheapest[0].1.peak());
        cheapest.retain(|((cost, _), order)| *cost <= least + MOST_EXCESS || order.peak() <= peak);
        cheapest.into_iter().map(|(_, order)| order).collect()
    }

    /// The narrower of the sweeps from the top and from the left.
    pub fn lengthwise(problem: &Problem, memories: &Memories) -> Order {
        let [down, across] = [0, 1].map(|direction| Order::along(problem, memories, &DIRECTIONS[direction]));
        std::cmp::min_by_key(down, across, |order| cost(&order.widths))
    }

    /// The orders whose names are wanted.
    pub fn named(
        problem: &Problem,
        memories: &Memories,
        is_wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = Order> {
        let by_lines = is_wanted(LINE_BY_LINE).then(|| Order::line_by_line(problem, memories));
        let directions = DIRECTIONS.iter().filter(move |direction| is_wanted(direction.name));
        directions.map(|direction| Order::along(problem, memories, direction)).chain(by_lines.flatten())
    }

    /// Disjoint exclusions, the shortest first, so that a line across one of them crosses the later ones too.
    /// `None` unless that makes twins.
    pub fn line_by_line(problem: &Problem, memories: &Memories) -> Option<Order> {
        let entries: usize = memories.choices.iter().map(<[Choice]>::len).sum();
        if !memories.graphs.is_empty() || entries > MOST_LINES_FOR_TWINS * problem.len() {
            return None;
        }
        let live = problem.choices().filter(|&choice| memories.may_be_made(choice)).map(|choice| (choice, 1));
        let lines = problem.partitions(&live.collect_vec()).swap_remove(0);
        let components = memories.components();
        let lines = lines.0.into_iter().map(|line| line.into_iter().map(|term| term.0).collect_vec());
        let groups = lines.sorted_by_key(|line| (components[line[0] as usize], line.len())).collect_vec();
        let order = Order::new(LINE_BY_LINE, groups, memories);
        if order.is_too_wide() {
            return None;
        }
        let order = Order { twins: twins::find(problem, memories, &order.groups), ..order };
        let widest = order.widths.iter().position_max()?;
        let merged: usize = order.twins[widest].iter().map(|set| set.len() - 1).sum();
        (merged > 0 && LEAST_MERGED * order.widths[widest] as f64 <= (FLAG_WIDTH * merged as i64) as f64)
            .then_some(order)
    }

    pub fn along(problem: &Problem, memories: &Memories, direction: &Direction) -> Order {
        Order::by_components(problem, memories, &memories.components(), direction)
    }

    /// The same, with all the parts that do not interact side by side.
    pub fn straight(problem: &Problem, memories: &Memories, direction: &Direction) -> Order {
        Order::by_components(problem, memories, &vec![0; problem.len()], direction)
    }

    fn by_components(
        problem: &Problem,
        memories: &Memories,
        components: &[u32],
        direction: &Direction,
    ) -> Order {
        let first_touch = |choice: Choice| {
            let touch = direction.touch(problem, choice);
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

    pub fn new(name: &'static str, groups: Vec<Vec<Choice>>, memories: &Memories) -> Order {
        let step_of = steps_of(&groups, memories.fixed.len());
        let widths = memories.widths(&memories.lifetimes(&step_of), &step_of, groups.len());
        Order { name, widths, groups, twins: Vec::new() }
    }

    /// Whether even flags alone would not fit a key.
    pub fn is_too_wide(&self) -> bool {
        self.peak() > Some(64 * FLAG_WIDTH * MOST_WORDS as i64)
    }

    fn peak(&self) -> Option<i64> {
        self.widths.iter().copied().max()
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
