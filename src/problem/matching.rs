//! Improving a partition into exclusive pairs, which is a matching, along augmenting paths.
//!
//! The search ignores blossoms, so the result is a maximum matching on a bipartite graph such as the
//! knight's, and merely a better one on any other.

use super::choice::Choice;
use crate::base::Lists;

/// `mates` has each paired choice's partner, and `single` the choices that are alone and may be paired.
pub fn augment(pairs: &[[Choice; 2]], mates: &mut [Option<Choice>], single: &[Choice]) {
    let mut is_usable: Vec<bool> = mates.iter().map(Option::is_some).collect();
    for &choice in single {
        is_usable[choice as usize] = true;
    }
    let usable = pairs.iter().filter(|pair| pair.iter().all(|&choice| is_usable[choice as usize]));
    let neighbours = Lists::grouped(mates.len(), usable.flat_map(|&[a, b]| [(a, b), (b, a)]));
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        // The searches of one round share their marks, so a round is linear.
        let mut reached_from = vec![None; mates.len()];
        for &start in single {
            if mates[start as usize].is_none()
                && reached_from[start as usize].is_none()
                && let Some(end) = path_from(start, &neighbours, mates, &mut reached_from)
            {
                flip_path(end, mates, &reached_from);
                has_grown = true;
            }
        }
    }
}

/// Walks back along an alternating path, and pairs each choice with its other neighbour on it.
fn flip_path(end: Choice, mates: &mut [Option<Choice>], reached_from: &[Option<Choice>]) {
    let mut unpaired = Some(end);
    while let Some(last) = unpaired {
        let before = reached_from[last as usize].expect("the path was reached step by step");
        mates[last as usize] = Some(before);
        unpaired = mates[before as usize].replace(last);
    }
}

/// The far end of an alternating path to another single choice.
fn path_from(
    start: Choice,
    neighbours: &Lists<Choice>,
    mates: &[Option<Choice>],
    reached_from: &mut [Option<Choice>],
) -> Option<Choice> {
    reached_from[start as usize] = Some(start);
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(choice) = queue.pop_front() {
        for &next in &neighbours[choice as usize] {
            if reached_from[next as usize].is_none() {
                reached_from[next as usize] = Some(choice);
                let Some(mate) = mates[next as usize] else { return Some(next) };
                reached_from[mate as usize] = Some(next);
                queue.push_back(mate);
            }
        }
    }
    None
}
