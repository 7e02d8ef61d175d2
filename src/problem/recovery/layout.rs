//! Points for choices that have none, so that a sweep keeps few constraints open.
//!
//! Each connected part is drawn in the plane: at first by distances in its graph, and then by moving each choice to the
//! centre of its constraints, again and again. That tends to the graph's two smoothest eigenvectors (Hall, 1970), and so
//! for a board to the board. The direction in which the drawing is narrowest gives the order. All arithmetic is exactly
//! rounded, so that every machine finds the same order, and can resume another's journal.

use itertools::Itertools;

use crate::base::{Lists, UnionFind};
use crate::problem::choice::Choice;
use crate::problem::constraint::Constraint;
use crate::problem::definition::Problem;

type Place = [f64; 2];

/// The rounds of smoothing, and the directions, are fewer where they would visit more entries than this.
const MOST_WORK: usize = 50_000_000;
const MOST_ROUNDS: usize = 400;
const MOST_DIRECTIONS: usize = 32;
/// The best direction is then refined by so many halvings of the angle between two.
const HALVINGS: usize = 6;
/// An exactly-one is a cell, and not a piece that may lie anywhere, if it is spread at most so many times the median.
const MOST_SPREAD: f64 = 4.0;
/// The order is written out in rows of so many points.
const ROW: u32 = 100_000;

impl Problem {
    pub(super) fn lay_out(&mut self) {
        let members = self.constraints.iter().map(Constraint::choices).collect_vec();
        let passes = MOST_WORK / (members.iter().map(Vec::len).sum::<usize>() + 1);
        let mut joined = UnionFind::new(self.len());
        for (&a, &b) in members.iter().flat_map(|choices| choices.iter().tuple_windows()) {
            joined.join(a, b);
        }
        let (part_of, parts) = joined.numbered();
        let choices_of = Lists::grouped(parts, part_of.iter().copied().zip(0..));
        let in_parts =
            (0..).zip(&members).filter_map(|(index, own)| Some((part_of[*own.first()? as usize], index)));
        let constraints_of: Lists<usize> = Lists::grouped(parts, in_parts);

        let mut ranks = vec![Vec::new(); self.len()];
        let mut first = 0;
        for (choices, constraints) in choices_of.iter().zip(constraints_of.iter()) {
            let local = |choice: &Choice| choices.binary_search(choice).expect("it is of this part") as u32;
            let mut groups = Lists::default();
            for &index in constraints {
                groups.push(members[index].iter().map(local));
            }
            let is_filled = |&index: &usize| matches!(self.constraints[index], Constraint::ExactlyOne(_));
            let order = Graph::new(choices.len(), groups)
                .order(&constraints.iter().map(is_filled).collect_vec(), passes);
            for (rank, touched) in (first..).zip(order.iter()) {
                for &choice in touched {
                    ranks[choices[choice as usize] as usize].push(rank);
                }
            }
            first += order.len() as u32;
        }
        self.points = Lists::default();
        for own in ranks {
            self.points.push(own.into_iter().map(|rank| ((rank % ROW) as i32, (rank / ROW) as i32)));
        }
    }
}

/// One connected part: the choices of each constraint, and the other way round.
struct Graph {
    groups: Lists<u32>,
    groups_of: Lists<u32>,
}

/// A place at which a sweep decides some choices, unless it has done so before.
struct Stop {
    place: Place,
    choices: Vec<u32>,
}

impl Graph {
    fn new(choices: usize, groups: Lists<u32>) -> Graph {
        let entries =
            (0..).zip(groups.iter()).flat_map(|(group, own)| own.iter().map(move |&choice| (choice, group)));
        Graph { groups_of: Lists::grouped(choices, entries), groups }
    }

    /// The choices at each stop, in turn.
    fn order(&self, is_filled: &[bool], passes: usize) -> Lists<u32> {
        let mut order = Lists::default();
        if self.groups.len() < 3 {
            for choice in 0..self.groups_of.len() as u32 {
                order.push([choice]);
            }
            return order;
        }
        let mut places = self.by_distances();
        for _ in 0..passes.min(MOST_ROUNDS) {
            places = centres(&self.groups_of, &centres(&self.groups, &places));
            stretch(&mut places);
        }
        let stops = self.stops(&places, is_filled);
        for stop in along(self.narrowest(&stops, (passes / 8).clamp(1, MOST_DIRECTIONS)), &stops) {
            order.push(stop.choices.iter().copied());
        }
        order
    }

    /// One axis runs between two choices that are far apart, and the other from one that is far from both.
    fn by_distances(&self) -> Vec<Place> {
        let from_farthest = |distances: &[u32]| self.distances(distances.iter().position_max().unwrap_or(0));
        let west = from_farthest(&self.distances(0));
        let east = from_farthest(&west);
        let north = from_farthest(&west.iter().zip(&east).map(|(a, b)| *a.min(b)).collect_vec());
        let south = from_farthest(&north);
        let place = |choice: usize| {
            [[&west, &east], [&north, &south]].map(|[a, b]| f64::from(a[choice]) - f64::from(b[choice]))
        };
        (0..west.len()).map(place).collect()
    }

    fn distances(&self, start: usize) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.groups_of.len()];
        let mut is_crossed = vec![false; self.groups.len()];
        let mut queue = std::collections::VecDeque::from([start]);
        distances[start] = 0;
        while let Some(choice) = queue.pop_front() {
            for &group in &self.groups_of[choice] {
                if std::mem::replace(&mut is_crossed[group as usize], true) {
                    continue;
                }
                for &next in &self.groups[group as usize] {
                    if distances[next as usize] == u32::MAX {
                        distances[next as usize] = distances[choice] + 1;
                        queue.push_back(next as usize);
                    }
                }
            }
        }
        distances
    }

    /// A sweep does best to fill one cell after another. Any choice that covers none is a stop by itself.
    fn stops(&self, places: &[Place], is_filled: &[bool]) -> Vec<Stop> {
        let centres = centres(&self.groups, places);
        let spread = |group: usize| {
            let offset =
                |&choice: &u32| [0, 1].map(|axis| places[choice as usize][axis] - centres[group][axis]);
            self.groups[group].iter().map(offset).map(|[x, y]| x * x + y * y).fold(0.0, f64::max)
        };
        let filled = is_filled.iter().positions(|&is_filled| is_filled).map(|group| (group, spread(group)));
        let filled = filled.sorted_by(|a, b| a.1.total_cmp(&b.1)).collect_vec();
        let cells = filled.iter().filter(|(_, spread)| *spread <= MOST_SPREAD * filled[filled.len() / 2].1);
        let mut stops = cells
            .map(|&(group, _)| Stop { place: centres[group], choices: self.groups[group].to_vec() })
            .collect_vec();
        let mut is_in_cell = vec![false; places.len()];
        for &choice in stops.iter().flat_map(|stop| &stop.choices) {
            is_in_cell[choice as usize] = true;
        }
        let others = is_in_cell.iter().positions(|&is_in_cell| !is_in_cell);
        stops.extend(others.map(|choice| Stop { place: places[choice], choices: vec![choice as u32] }));
        stops
    }

    fn narrowest(&self, stops: &[Stop], directions: usize) -> f64 {
        let tried = |slope: f64| (self.cost(along(slope, stops)), slope);
        let best_of = |tries: Vec<(f64, f64)>| {
            tries.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("one is tried")
        };
        let mut step = 2.0 / directions as f64;
        let mut best = best_of((0..directions).map(|index| tried(index as f64 * step)).collect());
        for _ in 0..HALVINGS.min(directions / 2) {
            step /= 2.0;
            best = best_of(vec![best, tried(best.1 - step), tried(best.1 + step)]);
        }
        best.1
    }

    /// It grows steeply with the constraints that are open at each stop.
    fn cost<'a>(&self, stops: impl Iterator<Item = &'a Stop>) -> f64 {
        let mut undecided = self.groups.iter().map(<[u32]>::len).collect_vec();
        let mut is_decided = vec![false; self.groups_of.len()];
        let (mut open, mut cost) = (0.0, 0.0);
        for stop in stops {
            let new = stop
                .choices
                .iter()
                .filter(|&&choice| !std::mem::replace(&mut is_decided[choice as usize], true));
            for &group in new.flat_map(|&choice| &self.groups_of[choice as usize]) {
                let left = &mut undecided[group as usize];
                open += f64::from(*left == self.groups[group as usize].len());
                *left -= 1;
                open -= f64::from(*left == 0);
            }
            cost += (open * open) * (open * open);
        }
        cost
    }
}

/// The stops in a direction, which makes half a turn as `slope` goes from 0 to 2.
fn along(slope: f64, stops: &[Stop]) -> impl Iterator<Item = &Stop> {
    let [dx, dy] = [1.0 - slope.abs(), slope.min(2.0 - slope)];
    let reach = |stop: &Stop| dx * stop.place[0] + dy * stop.place[1];
    stops.iter().sorted_by(|a, b| reach(a).total_cmp(&reach(b)))
}

/// For each list, the mean of its places.
fn centres(lists: &Lists<u32>, places: &[Place]) -> Vec<Place> {
    let centre = |list: &[u32]| {
        [0, 1].map(|axis| {
            list.iter().map(|&index| places[index as usize][axis]).sum::<f64>() / list.len() as f64
        })
    };
    lists.iter().map(centre).collect()
}

/// Smoothing would shrink all to a point, so the axes are made orthonormal about the centre.
fn stretch(places: &mut [Place]) {
    for axis in [0, 1] {
        let mean = places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64;
        let overlap: f64 = places.iter().map(|place| if axis == 1 { place[0] * place[1] } else { 0.0 }).sum();
        for place in places.iter_mut() {
            place[axis] -= mean + overlap * place[0];
        }
        let length = places.iter().map(|place| place[axis] * place[axis]).sum::<f64>().sqrt();
        for place in places.iter_mut().filter(|_| length > 0.0) {
            place[axis] /= length;
        }
    }
}
