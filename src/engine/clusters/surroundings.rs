//! Which vertices of a graph see the same within some reach, as most cells of a large board do.
//!
//! Two vertices are alike if adding one number to the vertices carries the surroundings of one onto those of the other.
//! That keeps their order too, on which the work at a vertex may depend.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::{Lists, Result, pool};
use crate::engine::run::Run;

/// A vertex, and how many it stands for.
#[derive(Clone, Copy)]
pub struct Class {
    pub vertex: u32,
    pub size: u64,
}

/// In the order of their vertices. Two vertices of a class have the same `colours` within `reach` steps.
pub fn classes(
    neighbours: &Lists<u32>,
    colours: impl Iterator<Item = impl Hash + Eq>,
    reach: u32,
) -> Vec<Class> {
    let mut class_of = numbered(colours);
    for _ in 0..reach {
        let view = |(vertex, near): (u32, &[u32])| {
            let near = near.iter().chain([&vertex]);
            near.map(|&other| (other.wrapping_sub(vertex), class_of[other as usize])).collect_vec()
        };
        class_of = numbered((0..).zip(neighbours.iter()).map(view));
    }
    let mut classes: Vec<Class> = Vec::new();
    for (vertex, class) in (0..).zip(class_of) {
        match classes.get_mut(class as usize) {
            Some(class) => class.size += 1,
            None => classes.push(Class { vertex, size: 1 }),
        }
    }
    classes
}

/// Equal values get one number, in the order in which they first come.
fn numbered(values: impl Iterator<Item = impl Hash + Eq>) -> Vec<u32> {
    let mut numbers = FxHashMap::default();
    let number = |value| {
        let next = numbers.len() as u32;
        *numbers.entry(value).or_insert(next)
    };
    values.map(number).collect()
}

/// What the work gives at the vertex of each class, with the size of that. Each worker gets its vertices in order.
pub fn at_each<Worker, T: Send>(
    classes: &[Class],
    run: &Run,
    start: impl Fn() -> Worker + Sync,
    work: impl Fn(&mut Worker, u32) -> Result<T> + Sync,
) -> Result<Vec<(T, u64)>> {
    let finished = AtomicUsize::new(0);
    pool::map_with(run.settings.threads, classes.to_vec(), start, |worker, Class { vertex, size }| {
        run.control.check()?;
        let result = work(worker, vertex)?;
        let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
        run.report(done as f64 / classes.len() as f64, || format!("{done} of {} places", classes.len()));
        Ok((result, size))
    })
}
