//! Packing by repair: fill the first gap, and evict whatever is in the way.
//!
//! The choices that are made never conflict. Each *item*, an exactly-one constraint, has a weight, and a gap is
//! filled so as to leave the least weight uncovered. With equal weights that is the min-conflicts rule of Minton,
//! Johnston, Philips and Laird (1992). An item grows heavier each time that it is a gap, which breaks cycles.
//! And items weigh less towards the far corner, so the gaps of a tiling drift there and meet.

use fastrand::Rng;
use itertools::{AllEqualValueError, Itertools};

use crate::base::{Control, Lists, Result};
use crate::problem::{Choice, Constraint, Problem, Sum};

/// The weight of an item in the far corner, what each diagonal before it adds, what being a gap adds, and the
/// noise. Without the slope, L tetrominoes on 100x100 take far too long, and with less noise than slope every
/// seed finds the same tiling.
const LEAST_WEIGHT: i64 = 100;
const SLOPE: i64 = 10;
const BUMP: i64 = 10;
const NOISE: i64 = 25;
/// An evicted choice stays out for up to this many steps.
const LONGEST_TABU: u32 = 6;
const STEPS_BETWEEN_CHECKS: u32 = 64;

const NOBODY: Choice = Choice::MAX;

pub struct Packing<'a> {
    /// The items in the order in which they are filled, and then the other exclusions.
    sets: Vec<&'a [Choice]>,
    sets_of: Lists<u32>,
    /// Of each item.
    weights: Vec<i64>,
    /// The items from this one on each lie at one point.
    first_local: usize,
    /// Sums that share no choice, such as the kinds of an army, and for each choice its own.
    sums: Vec<&'a Sum>,
    sum_of: Vec<Option<usize>>,
    fixed: Vec<Option<bool>>,
}

struct Repair<'a> {
    packing: &'a Packing<'a>,
    holder_of: Vec<Choice>,
    /// With 0 for a set that is no item.
    weights: Vec<i64>,
    is_made: Vec<bool>,
    /// For each sum, how many of its choices are made.
    made: Vec<u32>,
    /// For each choice, the step from which it may be made again.
    tabu: Vec<u32>,
    step: u32,
    first_gap: usize,
    spent: usize,
    victims: Vec<Choice>,
}

impl<'a> Packing<'a> {
    /// `None` unless the constraints are exclusions, and sums that each count some choices of their own.
    pub fn new(problem: &Problem, constraints: &[&'a Constraint], fixed: Vec<Option<bool>>) -> Option<Self> {
        let (mut items, mut exclusions, mut sums) = (Vec::new(), Vec::new(), Vec::new());
        let mut sum_of = vec![None; problem.len()];
        for constraint in constraints {
            match constraint {
                Constraint::ExactlyOne(choices) => items.push((place(problem, choices), &choices[..])),
                Constraint::AtMostOne(choices) => exclusions.push(&choices[..]),
                Constraint::Sum(sum) => {
                    for &(choice, weight) in &sum.terms {
                        if weight != 1 || sum_of[choice as usize].replace(sums.len()).is_some() {
                            return None;
                        }
                    }
                    sums.push(sum);
                }
                _ => return None,
            }
        }
        // Filling a gap pays no heed to a sum, and would seldom lay the right number of copies of a tile.
        let counts_copies = sums.iter().any(|sum| sum.terms.len() < problem.len());
        if counts_copies && items.iter().any(|(place, _)| place.is_some()) {
            return None;
        }
        items.sort_by_key(|&(place, _)| place);
        let diagonal = |(place, _): &(Option<(i64, i32)>, _)| place.map(|(diagonal, _)| diagonal);
        let mut weights = Vec::with_capacity(items.len());
        for (from_the_end, same) in (0..).zip(items.chunk_by(|a, b| diagonal(a) == diagonal(b)).rev()) {
            weights.resize(weights.len() + same.len(), LEAST_WEIGHT + SLOPE * from_the_end);
        }
        weights.reverse();
        let first_local = items.partition_point(|(place, _)| place.is_none());
        let sets = items.into_iter().map(|(_, choices)| choices).chain(exclusions).collect_vec();
        let entries =
            (0..).zip(&sets).flat_map(|(set, choices)| choices.iter().map(move |&choice| (choice, set)));
        Some(Packing {
            sets_of: Lists::grouped(problem.len(), entries),
            sets,
            weights,
            first_local,
            sums,
            sum_of,
            fixed,
        })
    }

    /// The values of the choices, unless the effort runs out.
    pub fn repair(&self, effort: f64, rng: &mut Rng, control: &Control) -> Result<Option<Vec<bool>>> {
        let mut repair = Repair::new(self);
        while (repair.spent as f64) < effort {
            repair.step += 1;
            if repair.step.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                control.check()?;
            }
            let best = match (repair.next_gap(), repair.short_sum()) {
                (Some(item), _) => repair.fill(item, rng),
                (None, Some(sum)) => repair.add_or_swap(sum, rng),
                (None, None) => return Ok(Some(repair.is_made)),
            };
            if let Some(choice) = best {
                repair.make(choice, rng);
            }
        }
        Ok(None)
    }
}

/// The point that all the choices touch, as its diagonal and its place on that.
fn place(problem: &Problem, choices: &[Choice]) -> Option<(i64, i32)> {
    problem.common_point(choices).map(|(x, y)| (i64::from(x) + i64::from(y), x))
}

impl<'a> Repair<'a> {
    fn new(packing: &'a Packing<'a>) -> Self {
        let (sets, choices) = (packing.sets.len(), packing.fixed.len());
        let mut repair = Repair {
            packing,
            holder_of: vec![NOBODY; sets],
            weights: packing.weights.iter().copied().pad_using(sets, |_| 0).collect(),
            is_made: vec![false; choices],
            made: vec![0; packing.sums.len()],
            tabu: vec![0; choices],
            step: 0,
            first_gap: 0,
            spent: 0,
            victims: Vec::new(),
        };
        for (choice, value) in packing.fixed.iter().enumerate() {
            if *value == Some(false) {
                repair.tabu[choice] = u32::MAX;
            } else if *value == Some(true) {
                repair.make(choice as Choice, &mut Rng::with_seed(0));
                let sets = packing.sets_of[choice].iter();
                for &rival in sets.flat_map(|&set| packing.sets[set as usize]) {
                    repair.tabu[rival as usize] = u32::MAX;
                }
            }
        }
        repair
    }

    fn next_gap(&mut self) -> Option<usize> {
        let holders = &self.holder_of[self.first_gap..self.packing.weights.len()];
        let covered = holders.iter().take_while(|&&holder| holder != NOBODY).count();
        (self.first_gap, self.spent) = (self.first_gap + covered, self.spent + 1 + covered / 8);
        (covered < holders.len()).then_some(self.first_gap)
    }

    /// The choice that fills a gap at the least cost. Unless the gap has a place, any that evicts nothing will do.
    fn fill(&mut self, item: usize, rng: &mut Rng) -> Option<Choice> {
        let (choices, mut best) = (self.packing.sets[item], None);
        let (first, rest) = choices.split_at(rng.usize(..=choices.len()));
        self.spent += choices.len() / 8;
        self.weights[item] += BUMP;
        for &choice in rest.iter().chain(first) {
            if !self.is_open(choice) {
                continue;
            }
            let cost = self.cost(choice) + rng.i64(0..NOISE);
            if item < self.packing.first_local && self.victims.is_empty() {
                return Some(choice);
            }
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, choice));
            }
        }
        best.map(|(_, choice)| choice)
    }

    /// The first that has too few of its choices made.
    fn short_sum(&self) -> Option<&'a Sum> {
        self.packing.sums.iter().zip(&self.made).find(|(sum, made)| **made < sum.total).map(|(sum, _)| *sum)
    }

    /// With no gap left, a choice of such a sum: one that evicts nothing, or else just one other, or else any.
    fn add_or_swap(&mut self, sum: &Sum, rng: &mut Rng) -> Option<Choice> {
        let (first, rest) = sum.terms.split_at(rng.usize(..=sum.terms.len()));
        let mut swaps = Vec::new();
        self.spent += 1;
        for &(choice, _) in rest.iter().chain(first) {
            self.spent += 3;
            let holders =
                self.packing.sets_of[choice as usize].iter().map(|&set| self.holder_of[set as usize]);
            match holders.filter(|&holder| holder != NOBODY).all_equal_value() {
                _ if !self.is_open(choice) => {}
                Ok(_) => swaps.push(choice),
                Err(AllEqualValueError(None)) => return Some(choice),
                Err(_) => {}
            }
        }
        rng.choice(swaps).or(rest.first().map(|term| term.0).filter(|&choice| self.is_open(choice)))
    }

    fn is_open(&self, choice: Choice) -> bool {
        !self.is_made[choice as usize] && self.tabu[choice as usize] <= self.step
    }

    /// The weight that making the choice would uncover, less that which it would cover.
    fn cost(&mut self, choice: Choice) -> i64 {
        self.find_victims(choice);
        let lost: i64 = self.victims.iter().map(|&victim| self.worth(victim)).sum();
        self.spent += (1 + self.victims.len()) * self.packing.sets_of[choice as usize].len();
        lost - self.worth(choice)
    }

    fn worth(&self, choice: Choice) -> i64 {
        self.packing.sets_of[choice as usize].iter().map(|&set| self.weights[set as usize]).sum()
    }

    fn find_victims(&mut self, choice: Choice) {
        self.victims.clear();
        for &set in &self.packing.sets_of[choice as usize] {
            let holder = self.holder_of[set as usize];
            if holder != NOBODY && !self.victims.contains(&holder) {
                self.victims.push(holder);
            }
        }
    }

    fn make(&mut self, choice: Choice, rng: &mut Rng) {
        self.find_victims(choice);
        for &victim in &self.victims {
            for &set in &self.packing.sets_of[victim as usize] {
                self.holder_of[set as usize] = NOBODY;
                self.first_gap = self.first_gap.min(set as usize);
            }
            self.is_made[victim as usize] = false;
            if let Some(sum) = self.packing.sum_of[victim as usize] {
                self.made[sum] -= 1;
            }
            self.tabu[victim as usize] = self.step + rng.u32(2..=LONGEST_TABU);
        }
        for &set in &self.packing.sets_of[choice as usize] {
            self.holder_of[set as usize] = choice;
        }
        self.is_made[choice as usize] = true;
        if let Some(sum) = self.packing.sum_of[choice as usize] {
            self.made[sum] += 1;
        }
    }
}
