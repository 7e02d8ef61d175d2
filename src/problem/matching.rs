//! Improving a partition into exclusive pairs, which is a matching, along augmenting paths.
//!
//! The search ignores blossoms, so the result is a maximum matching on a bipartite graph such as the
//! knight's, and merely a better one on any other.

use super::Choice;
use crate::lists::Lists;

/// `mates` has each paired choice's partner, and `single` the choices that are alone and may be paired.
pub fn augment(pairs: &[[Choice; 2]], mates: &mut [Option<Choice>], single: &[Choice]) {
    let mut is_usable: Vec<bool> = mates.iter().map(Option::is_some).collect();
    single.iter().for_each(|&choice| is_usable[choice as usize] = true);
    let usable = pairs.iter().filter(|pair| pair.iter().all(|&choice| is_usable[choice as usize]));
    let neighbours = Lists::grouped(mates.len(), usable.flat_map(|&[a, b]| [(a, b), (b, a)]));
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        // The searches of one round share their marks, so a round is linear.
        let mut reached_from = vec![None; mates.len()];
        for &start in single {
            if mates[start as usize].is_none() && reached_from[start as usize].is_none() {
                let mut end = path_from(start, &neighbours, mates, &mut reached_from);
                has_grown |= end.is_some();
                while let Some((last, before)) =
                    end.and_then(|last| Some((last, reached_from[last as usize]?)))
                {
                    mates[last as usize] = Some(before);
                    end = mates[before as usize].replace(last);
                }
            }
        }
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
