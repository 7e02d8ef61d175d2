//! Perfect matchings: exactly-one constraints, with each choice in two of them, as a domino covers two cells.
//!
//! If that graph is planar, its edges can be given signs with which all the matchings count alike in the Pfaffian
//! (Kasteleyn, 1961). Of a bipartite graph that is the determinant of a matrix of half the size.

use itertools::Itertools;

use super::embedding::Embedding;
use super::matrix::{Entry, Matrix, Start, breadth_first};
use crate::base::Lists;
use crate::problem::{Choice, Constraint, OpenPart, Point, Problem};

type Position = [f64; 2];

/// A quick look, which spares most other problems their propagation.
pub fn may_be(problem: &Problem) -> bool {
    let mut entries = 0;
    for constraint in &problem.constraints {
        match constraint {
            Constraint::ExactlyOne(choices) => entries += choices.len(),
            Constraint::Clause(lits) if lits.len() <= 1 => {}
            _ => return false,
        }
    }
    entries <= 2 * problem.len()
}

pub fn kasteleyn(problem: &Problem, open: &OpenPart, start: Start) -> Option<Matrix> {
    let mut stars = Lists::default();
    for constraint in &open.constraints {
        let Constraint::ExactlyOne(choices) = constraint else { return None };
        stars.push(choices.iter().copied().filter(|&choice| open.has(choice)));
    }
    let mentions = (0..).zip(stars.iter()).flat_map(|(vertex, star)| star.iter().map(move |&c| (c, vertex)));
    let ends = Lists::grouped(problem.len(), mentions);
    let choices = open.choices().collect_vec();
    let edges: Vec<[u32; 2]> =
        choices.iter().map(|&c| ends[c as usize].try_into().ok()).collect::<Option<_>>()?;
    let embed =
        |wraps| Embedding::new(stars.len(), &edges, &angles(problem, &stars, &choices, &edges, wraps));
    let is_reversed = embed(false).or_else(|| embed(true))?.kasteleyn();

    let order = breadth_first(stars.len(), &edges, start);
    let mut is_odd = vec![false; stars.len()];
    for &(vertex, own) in &order {
        is_odd[vertex as usize] = own;
    }
    let is_bipartite = edges.iter().all(|&[u, v]| is_odd[u as usize] != is_odd[v as usize]);
    // The even vertices of a bipartite graph are the rows, and the odd ones the columns.
    let (mut place, mut sizes) = (vec![0; stars.len()], [0, 0]);
    for (vertex, is_odd) in order {
        let size = &mut sizes[usize::from(is_bipartite && is_odd)];
        place[vertex as usize] = std::mem::replace(size, *size + 1);
    }
    if is_bipartite && sizes[0] != sizes[1] {
        return Some(Matrix::singular());
    }
    let mut entries = Vec::new();
    for ((&choice, &[u, v]), is_reversed) in choices.iter().zip(&edges).zip(is_reversed) {
        let sign = if is_reversed { -1 } else { 1 };
        for (from, to, value) in [(u, v, sign), (v, u, -sign)] {
            if !is_bipartite || !is_odd[from as usize] {
                entries.push((place[from as usize], Entry { column: place[to as usize], value, choice }));
            }
        }
    }
    Some(Matrix::new(sizes[0] as usize, &entries, !is_bipartite))
}

/// For both ends of each edge, the direction from its vertex to the centre of its choice. If the drawing `wraps`, as a
/// cylinder's does, a choice whose points lie over half the drawing apart goes the other way round.
fn angles(
    problem: &Problem,
    stars: &Lists<Choice>,
    choices: &[Choice],
    edges: &[[u32; 2]],
    wraps: bool,
) -> Vec<f64> {
    let points = |&choice: &Choice| problem.points[choice as usize].iter().copied();
    let position = |star: &[Choice]| match problem.common_point(star) {
        Some(point) => centre([point].into_iter()),
        None => centre(star.iter().flat_map(points)),
    };
    let positions = stars.iter().map(position).collect_vec();
    let whole = extent(choices.iter().flat_map(points));
    let mut angles = Vec::new();
    for (choice, ends) in choices.iter().zip(edges) {
        let (middle, own) = (centre(points(choice)), extent(points(choice)));
        for &end in ends {
            let [x, y] = [0, 1].map(|axis| {
                let offset = middle[axis] - positions[end as usize][axis];
                if wraps && 2.0 * own[axis] > whole[axis] { -offset } else { offset }
            });
            angles.push(y.atan2(x));
        }
    }
    angles
}

fn centre(points: impl Iterator<Item = Point>) -> Position {
    let ([x, y], number) = points.fold(([0.0; 2], 0.0), |([x, y], number), point| {
        ([x + f64::from(point.0), y + f64::from(point.1)], number + 1.0)
    });
    [x, y].map(|sum| sum / f64::max(number, 1.0))
}

fn extent(points: impl Iterator<Item = Point> + Clone) -> [f64; 2] {
    let along = |axis: fn(Point) -> i32| points.clone().map(axis).minmax().into_option().unwrap_or_default();
    [along(|point| point.0), along(|point| point.1)].map(|(least, most)| f64::from(most) - f64::from(least))
}
