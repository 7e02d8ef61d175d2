//! Cutting a graph into components by random spanning trees, as DeFord, Duchin and Solomon (2021) do. Without one of its
//! edges a tree is two connected halves, so an edge is sought whose halves can each be made up of the sizes.

use fastrand::Rng;
use itertools::Itertools;

use crate::base::{Control, Lists, Result, UnionFind};
use crate::problem::{Bond, Components};

/// A region is blamed on the split above it once so many of its own have failed, or so many trees have had no edge.
const SPLITS_TO_TRY: usize = 3;
const TREES_TO_TRY: usize = 200;
/// Of a vertex in one tree.
const EFFORT_PER_VERTEX: f64 = 20.0;

struct Splitter<'a> {
    rules: &'a Components,
    neighbours: Lists<u32>,
    /// For each vertex, the least vertex of its part.
    part_of: Vec<u32>,
    effort: f64,
    rng: &'a mut Rng,
    control: &'a Control,
}

/// The values of so many choices, for the fewest components that the rules allow. Groups are left to chance.
pub fn split(
    rules: &Components,
    choices: usize,
    effort: f64,
    rng: &mut Rng,
    control: &Control,
) -> Result<Option<Vec<bool>>> {
    let all = (0..rules.vertices()).collect_vec();
    let neighbours = rules.graph.neighbours();
    let mut splitter = Splitter { rules, neighbours, part_of: all.clone(), effort, rng, control };
    while splitter.effort > 0.0 {
        splitter.effort -= EFFORT_PER_VERTEX * all.len() as f64;
        if splitter.split(&all, *rules.number.start())? && rules.keeps_groups(&splitter.part_of) {
            let mut values = vec![false; choices];
            for &Bond { ends: [a, b], on } in &rules.graph.bonds {
                values[on.vidx()] = splitter.part_of[a as usize] != splitter.part_of[b as usize];
            }
            return Ok(Some(values));
        }
    }
    Ok(None)
}

impl Splitter<'_> {
    /// The region is connected and in order, and its size suits so many parts.
    fn split(&mut self, region: &[u32], parts: u32) -> Result<bool> {
        if parts == 1 {
            for &vertex in region {
                self.part_of[vertex as usize] = region[0];
            }
            return Ok(true);
        }
        let mut splits = 0;
        for _ in 0..TREES_TO_TRY {
            self.control.check()?;
            self.effort -= EFFORT_PER_VERTEX * region.len() as f64;
            if self.effort < 0.0 || splits == SPLITS_TO_TRY {
                break;
            }
            if let Some((below, above, parts_below)) = self.halves(region, parts) {
                splits += 1;
                if self.split(&below, parts_below)? && self.split(&above, parts - parts_below)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The evenest that one random tree has, and how many of the parts the first is to be.
    fn halves(&mut self, region: &[u32], parts: u32) -> Option<(Vec<u32>, Vec<u32>, u32)> {
        let (order, parent) = self.random_tree(region);
        let all = region.len() as u32;
        let mut sizes = vec![1; region.len()];
        for &vertex in order[1..].iter().rev() {
            sizes[parent[vertex]] += sizes[vertex];
        }
        let parts_below = |vertex: usize| {
            let [below, above] =
                [sizes[vertex], all - sizes[vertex]].map(|size| self.rules.numbers_for(size));
            let least = parts.saturating_sub(*above.end()).max(*below.start());
            let most = parts.checked_sub(*above.start())?.min(*below.end());
            (least <= most).then(|| (parts / 2).clamp(least, most))
        };
        let fitting = order[1..].iter().filter_map(|&vertex| Some((vertex, parts_below(vertex)?)));
        let (top, parts_below) = fitting.min_by_key(|&(vertex, _)| (2 * sizes[vertex]).abs_diff(all))?;
        let mut is_below = vec![false; region.len()];
        for &vertex in &order[1..] {
            is_below[vertex] = vertex == top || is_below[parent[vertex]];
        }
        let side =
            |wanted: bool| is_below.iter().positions(|&is| is == wanted).map(|own| region[own]).collect();
        Some((side(true), side(false), parts_below))
    }

    /// On the places in the region: each after its parent, and the parent of each.
    fn random_tree(&mut self, region: &[u32]) -> (Vec<usize>, Vec<usize>) {
        let mut edges = Vec::new();
        for (place, &vertex) in (0..).zip(region) {
            let later = self.neighbours[vertex as usize].iter().filter(|&&next| next > vertex);
            edges.extend(later.filter_map(|next| Some((place, region.binary_search(next).ok()? as u32))));
        }
        self.rng.shuffle(&mut edges);
        let mut trees = UnionFind::new(region.len());
        edges.retain(|&(a, b)| trees.join(a, b));
        let near =
            Lists::grouped(region.len(), edges.iter().flat_map(|&(a, b)| [(a, b as usize), (b, a as usize)]));
        let mut order = vec![0];
        let mut parent = vec![0; region.len()];
        for next in 0..region.len() {
            let vertex = order[next];
            for &child in &near[vertex] {
                if child != parent[vertex] {
                    parent[child] = vertex;
                    order.push(child);
                }
            }
        }
        (order, parent)
    }
}
