//! Congruence as clauses: for each later part, some motion carries the first part onto it.
//!
//! A part that has a symmetry is the image under several motions. So their variables are [hidden](Hidden): they tell no
//! solutions apart, and a cut is counted once however many sets of motions explain it.

use std::collections::VecDeque;

use crate::base::{Lists, Result, limits};
use crate::problem::choice::{Choice, Lit, made};
use crate::problem::components::Components;
use crate::problem::definition::Problem;
use crate::problem::forms::{Forms, NOWHERE};
use crate::problem::hidden::{Hidden, Mixed};

/// `holds` is by part and vertex, and `used` says that a part has any. The first part holds vertex 0.
pub fn require(
    rules: &Components,
    forms: &Forms,
    holds: &[Vec<Choice>],
    used: &[Choice],
    problem: &mut Problem,
) -> Result<()> {
    let vertices = rules.graph.vertices;
    limits::ENTRIES.check(vertices.pow(2).saturating_mul(4 * forms.places.len() * (holds.len() - 1)))?;
    let (neighbours, sites) = (rules.graph.neighbours(), forms.sites());
    let hidden = problem.hidden.get_or_insert_with(Hidden::default);
    for part in 1..holds.len() {
        // Where there is this part, there are so many others.
        let most_size = *rules.sizes.end().min(&(rules.vertices() / (part as u32 + 1)));
        let near = reached(&neighbours, most_size, |_| true);
        let mut motions = Vec::new();
        for image in sites.motions() {
            let carried = reached(&neighbours, most_size, |vertex| image[vertex as usize] != NOWHERE);
            if carried.iter().filter(|&&is_carried| is_carried).count() < *rules.sizes.start() as usize {
                continue;
            }
            let motion = made(hidden.variables);
            hidden.variables += 1;
            motions.push(motion);
            let mut implies = |lits: &[Lit]| {
                hidden.clauses.extend(Mixed::new(lits.iter().copied(), [!motion].into_iter()));
            };
            let mut is_image = vec![false; vertices];
            for vertex in (0..vertices).filter(|&vertex| near[vertex]) {
                let source = made(holds[0][vertex]);
                if carried[vertex] {
                    let target = made(holds[part][image[vertex] as usize]);
                    is_image[image[vertex] as usize] = true;
                    implies(&[!source, target]);
                    implies(&[source, !target]);
                } else {
                    implies(&[!source]);
                }
            }
            for vertex in (0..vertices).filter(|&vertex| !is_image[vertex]) {
                implies(&[!made(holds[part][vertex])]);
            }
        }
        hidden.clauses.extend(Mixed::new([!made(used[part])].into_iter(), motions.into_iter()));
    }
    hidden.motions = hidden.variables;
    Ok(())
}

/// For each vertex, whether a path of at most so many allowed vertices leads to it from vertex 0.
fn reached(neighbours: &Lists<u32>, most: u32, is_allowed: impl Fn(u32) -> bool) -> Vec<bool> {
    let mut is_reached = vec![false; neighbours.len()];
    is_reached[0] = true;
    let mut queue = VecDeque::from([(0, 1)]);
    while let Some((vertex, length)) = queue.pop_front() {
        for &next in &neighbours[vertex as usize] {
            if length < most && !is_reached[next as usize] && is_allowed(next) {
                is_reached[next as usize] = true;
                queue.push_back((next, length + 1));
            }
        }
    }
    is_reached
}
