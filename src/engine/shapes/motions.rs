//! The search for a few large congruent parts: for the first part and the motions of the others together.
//!
//! Each vertex is the image of a vertex of the first part, under a motion. The search takes the vertex that has the fewest
//! such ways to be covered, as for an exact cover. A corner has few, and to cover it fixes a motion. That confines the
//! first part to where the motion keeps it on the graph, and since the part is connected, to what it can reach there.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use itertools::Itertools;

use crate::base::{Control, Lists, Result, limits};
use crate::problem::{Forms, NOWHERE};

/// The image of each vertex.
type Motion<'a> = &'a [u32];
type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> Result<ControlFlow<()>>;

/// Visits connected sets that hold vertex 0. Among them is that part of each cut into congruent parts, and few others.
/// One may come more than once.
pub fn each_first_part(
    neighbours: &Lists<u32>,
    forms: &Forms,
    size: usize,
    control: &Control,
    visit: Visit,
) -> Result<ControlFlow<()>> {
    let vertices = neighbours.len();
    limits::MOVED_CELLS.check(vertices)?;
    control.reserve_if_large((8 * forms.places.len() * vertices * vertices) as u64)?;
    let identity = (0..vertices as u32).collect_vec();
    let motions = forms.sites().motions().collect_vec();
    let others = &identity[1..];
    let candidates = motions.iter().map(|motion| Candidate { motion, open: others.to_vec() }).collect_vec();
    let mut root = Node {
        held: Vec::new(),
        open: others.to_vec(),
        chosen: vec![&identity],
        is_covered: vec![false; vertices],
    };
    root.hold(0);
    Search { neighbours, size, control, visit, roles: vec![Role::Outside; vertices] }
        .descend(root, &candidates)
}

#[derive(Clone)]
struct Node<'a> {
    /// The vertices that the first part is known to hold, and the others that it may.
    held: Vec<u32>,
    open: Vec<u32>,
    /// The motion of each part so far.
    chosen: Vec<Motion<'a>>,
    /// For each vertex, whether it is the image of one that is held.
    is_covered: Vec<bool>,
}

/// A motion that a further part may have, and the vertices that would then be open.
struct Candidate<'a> {
    motion: Motion<'a>,
    open: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Outside,
    Open,
    Held,
}

struct Search<'a> {
    neighbours: &'a Lists<u32>,
    size: usize,
    control: &'a Control,
    visit: Visit<'a>,
    /// All are outside between floods.
    roles: Vec<Role>,
}

impl<'a> Node<'a> {
    fn has_room(&self, motion: Motion, vertex: u32) -> bool {
        let image = motion[vertex as usize];
        image != NOWHERE && !self.is_covered[image as usize]
    }

    /// Returns whether no two parts overlap, here and below.
    fn hold(&mut self, vertex: u32) -> bool {
        self.held.push(vertex);
        self.chosen.iter().all(|motion| cover(&mut self.is_covered, motion[vertex as usize]))
    }

    fn choose(&mut self, candidate: &Candidate<'a>) -> bool {
        self.chosen.push(candidate.motion);
        self.open.clone_from(&candidate.open);
        self.held.iter().all(|&vertex| cover(&mut self.is_covered, candidate.motion[vertex as usize]))
    }
}

fn cover(is_covered: &mut [bool], vertex: u32) -> bool {
    !std::mem::replace(&mut is_covered[vertex as usize], true)
}

impl Search<'_> {
    fn descend<'m>(&mut self, mut node: Node<'m>, candidates: &[Candidate<'m>]) -> Result<ControlFlow<()>> {
        self.control.check()?;
        let has_room = |&vertex: &u32| node.chosen.iter().all(|motion| node.has_room(motion, vertex));
        let Some(open) = self.flood(&node.held, node.open.iter().copied().filter(has_room)) else {
            return Ok(ControlFlow::Continue(()));
        };
        // The rest is a tiling by one shape, which a symmetric shape would have here once for each set of motions.
        if node.held.len() == self.size {
            return (self.visit)(&node.held);
        }
        node.open = open;
        let mut ways = vec![0; self.roles.len()];
        for (motion, &vertex) in node.chosen.iter().cartesian_product(&node.open) {
            ways[motion[vertex as usize] as usize] += 1;
        }
        let candidates = self.narrowed(&node, candidates, &ways);
        for Candidate { motion, open } in &candidates {
            for &vertex in node.held.iter().chain(open) {
                ways[motion[vertex as usize] as usize] += 1;
            }
        }
        let uncovered = node.is_covered.iter().positions(|&is_covered| !is_covered);
        let target = uncovered.min_by_key(|&vertex| ways[vertex]).expect("the first part is not yet whole");

        let source = |motion: Motion, among: &[u32]| {
            among.iter().copied().find(|&vertex| motion[vertex as usize] as usize == target)
        };
        let by_chosen =
            node.chosen.iter().filter_map(|motion| Some((None, Some(source(motion, &node.open)?))));
        let by_new = candidates.iter().filter_map(|new| match source(new.motion, &node.held) {
            Some(_) => Some((Some(new), None)),
            None => Some((Some(new), Some(source(new.motion, &new.open)?))),
        });
        for (new, vertex) in by_chosen.chain(by_new) {
            let mut child = node.clone();
            let is_alive =
                new.is_none_or(|new| child.choose(new)) && vertex.is_none_or(|vertex| child.hold(vertex));
            if is_alive && self.descend(child, &candidates)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The candidates that are still possible. `ways` counts how the chosen motions can cover each vertex.
    fn narrowed<'m>(
        &mut self,
        node: &Node,
        candidates: &[Candidate<'m>],
        ways: &[u32],
    ) -> Vec<Candidate<'m>> {
        let parts_to_come = self.roles.len() / self.size - node.chosen.len();
        if parts_to_come == 0 {
            return Vec::new();
        }
        // What no chosen motion can cover is left to the parts to come, so each must take its share of that.
        let is_left = |vertex: u32| ways[vertex as usize] == 0 && !node.is_covered[vertex as usize];
        let left = (0..ways.len() as u32).filter(|&vertex| is_left(vertex)).count();
        let share = left.saturating_sub((parts_to_come - 1) * self.size);
        let mut is_open = vec![false; ways.len()];
        for &vertex in &node.open {
            is_open[vertex as usize] = true;
        }
        let mut narrowed = Vec::new();
        for &Candidate { motion, ref open } in candidates {
            let stays_open = |&vertex: &u32| is_open[vertex as usize] && node.has_room(motion, vertex);
            if node.held.iter().all(|&vertex| node.has_room(motion, vertex))
                && let Some(open) = self.flood(&node.held, open.iter().copied().filter(stays_open))
                && node.held.iter().chain(&open).filter(|&&v| is_left(motion[v as usize])).count() >= share
            {
                narrowed.push(Candidate { motion, open });
            }
        }
        // A motion that keeps most of the graph on itself is the likeliest to be a part's.
        narrowed.sort_by_key(|candidate| Reverse(candidate.open.len()));
        narrowed
    }

    /// Those of the open vertices that a connected part can reach from vertex 0. `None` if it would be too small, or
    /// would miss a vertex that it holds.
    fn flood(&mut self, held: &[u32], open: impl Iterator<Item = u32>) -> Option<Vec<u32>> {
        for vertex in open {
            self.roles[vertex as usize] = Role::Open;
        }
        for &vertex in &held[1..] {
            self.roles[vertex as usize] = Role::Held;
        }
        let lacking = self.size - held.len();
        let mut reached = Vec::with_capacity(self.roles.len());
        let mut stack = vec![0];
        let mut unreached = held.len() - 1;
        // Each round goes one open vertex further, and on from there through all that are held.
        for round in 0..=lacking {
            let known = reached.len();
            while let Some(vertex) = stack.pop() {
                for &next in &self.neighbours[vertex as usize] {
                    match std::mem::replace(&mut self.roles[next as usize], Role::Outside) {
                        Role::Open if round < lacking => reached.push(next),
                        Role::Held => {
                            stack.push(next);
                            unreached -= 1;
                        }
                        _ => {}
                    }
                }
            }
            if reached.len() == known {
                break;
            }
            stack.extend(&reached[known..]);
        }
        self.roles.fill(Role::Outside);
        (unreached == 0 && reached.len() >= lacking).then_some(reached)
    }
}
