//! A sum, exact or within a range. The counter holds the weight of the choices made so far.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::engine::frontier::memory::{Counter, Memories, NEVER, Window};
use crate::problem::{Choice, Point, Problem, Share, Weighted, heaviest, weight_of};

struct Weight<'a> {
    problem: &'a Problem,
    terms: &'a [Weighted],
    range: RangeInclusive<u32>,
    local_choices: Vec<Choice>,
}

pub fn remember<'a>(
    problem: &'a Problem,
    terms: &'a [Weighted],
    range: RangeInclusive<u32>,
    memories: &mut Memories<'a>,
) {
    let choices = terms.iter().map(|term| term.0);
    let is_local = extent(problem, choices.clone()) != extent(problem, problem.choices());
    let local_choices = choices.filter(|&choice| is_local && memories.may_be_made(choice)).collect();
    memories.add_counter(Weight { problem, terms, range, local_choices });
}

/// The corners of the rectangle around these choices.
fn extent(problem: &Problem, choices: impl Iterator<Item = Choice>) -> Option<[Point; 2]> {
    let points = choices.flat_map(|choice| &problem.points[choice as usize]).map(|&point| [point; 2]);
    points.reduce(|[low, high], [(x, y), _]| [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))])
}

impl Counter for Weight<'_> {
    fn range(&self) -> RangeInclusive<u32> {
        self.range.clone()
    }

    fn gain(&self, made: &[Choice]) -> u32 {
        made.iter().map(|&choice| weight_of(self.terms, choice)).sum()
    }

    fn windows(&self, step_of: &[u32], steps: usize) -> Vec<Window> {
        let terms = self.terms.iter().copied().filter(|term| step_of[term.0 as usize] != NEVER).collect_vec();
        let (least, most) = self.range.clone().into_inner();
        let window = |(fewest, fullest): (u32, u32)| Window {
            floor: least.saturating_sub(fullest),
            ceiling: most.saturating_sub(fewest),
            safe: most.saturating_sub(fullest),
        };
        let fewest = self.least_to_come(step_of, steps);
        fewest.into_iter().zip(self.most_to_come(&terms, step_of, steps)).map(window).collect()
    }

    fn local_choices(&self) -> &[Choice] {
        &self.local_choices
    }
}

impl Weight<'_> {
    /// After each step, the shares of the clauses that are still wholly undecided.
    fn least_to_come(&self, step_of: &[u32], steps: usize) -> Vec<u32> {
        let mut begun_at = vec![Share::default(); steps];
        for (choices, share) in self.problem.shares(self.terms) {
            let first = choices.iter().map(|&choice| step_of[choice as usize]).min();
            if let Some(begun) = first.and_then(|first| begun_at.get_mut(first as usize)) {
                *begun = *begun + share;
            }
        }
        let (mut least, mut later) = (vec![0; steps], Share::default());
        for step in (0..steps).rev() {
            least[step] = later.rounded_up();
            later = later + begun_at[step];
        }
        least
    }

    /// Each partition bounds what is still to come: one choice from each group that is not yet decided.
    fn most_to_come(&self, terms: &[Weighted], step_of: &[u32], steps: usize) -> Vec<u32> {
        let mut most = vec![u32::MAX; steps];
        for partition in self.problem.partitions(terms) {
            let mut lost_at = vec![0; steps];
            for group in &partition.0 {
                let last = group.iter().map(|term| step_of[term.0 as usize]).max().unwrap_or(0);
                lost_at[last as usize] += heaviest(group);
            }
            let mut to_come = partition.capacity();
            for (most, lost) in most.iter_mut().zip(lost_at) {
                to_come -= lost;
                *most = to_come.min(*most);
            }
        }
        most
    }
}
