//! Counting the sets of compatible choices, where nothing has to be covered and only the size matters.
//!
//! With much room to spare no constraint is tight, so the choices are simply taken in order. The last
//! member of a set is never tried: a population count says how many there are to pick from.

use itertools::Itertools;

use super::bits::{Bits, squeeze};
use super::watch::Watch;
use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Result};
use crate::engine::split::Tree;
use crate::problem::{Choice, Constraint, Problem, Propagator, Sum, Tally, weight_of};

/// The table then takes 32 MB.
const MOST_OPTIONS: usize = 1 << 14;
/// Where solutions are rarer, pruning gains more than counting in bulk.
const MOST_NODES_PER_SOLUTION: f64 = 50.0;

/// The choices that are open at the root, group by group. A set has at most one from each group.
pub struct Subsets<'a> {
    problem: &'a Problem,
    options: Vec<Choice>,
    group_of: Vec<u32>,
    /// For each option, in `words` words, the later options that it allows.
    allowed: Vec<u64>,
    words: usize,
    sum: Option<&'a Sum>,
    /// What each option adds to the sum, and to the grade.
    weight: u32,
    grade: u32,
}

/// The sizes that are wanted, and how many sets of each size have been met.
struct Tables<'a> {
    least: usize,
    most: usize,
    sets: Vec<u128>,
    watch: Watch<'a>,
}

impl Tables<'_> {
    /// How many options must be left for it to be worth going on from a set of this size.
    #[inline(always)]
    fn worth_extending(&self, size: usize) -> u32 {
        if size + 2 > self.most { u32::MAX } else { self.least.saturating_sub(size).max(2) as u32 }
    }
}

impl<'a> Subsets<'a> {
    /// Whether the problem has only exclusions and at most one sum, much room, and many solutions.
    pub fn suit(tree: &Tree) -> bool {
        let problem = tree.job.problem;
        tree.padded.has_room()
            && tree.size.nodes < MOST_NODES_PER_SOLUTION * tree.size.solutions
            && problem.len() <= MOST_OPTIONS
            && sums(problem).count() <= 1
            && !problem.constraints.iter().any(|c| matches!(c, Constraint::ExactlyOne(_)))
    }

    /// `None` unless it suits, and all the open choices weigh the same.
    pub fn new(tree: &'a Tree) -> Option<Self> {
        let (problem, padded) = (tree.job.problem, &tree.padded);
        if !Subsets::suit(tree) {
            return None;
        }
        let root = tree.root()?;
        let members =
            (0..).zip(padded.groups()).flat_map(|(index, group)| group.iter().map(move |&c| (c, index)));
        let members =
            members.unique_by(|&(choice, _)| choice).filter(|&(choice, _)| root.value(choice).is_none());
        let (options, group_of): (Vec<Choice>, Vec<u32>) = members.unzip();
        let sum = sums(problem).next();
        let weights =
            options.iter().map(|&c| (sum.map_or(1, |sum| weight_of(&sum.terms, c)), problem.grade_at(c)));
        let (weight, grade) = weights.dedup().exactly_one().ok().filter(|&(weight, _)| weight > 0)?;
        let words = options.len().div_ceil(64);
        let allowed = allowed_after(problem, &options, words);
        Some(Subsets { problem, options, group_of, allowed, words, sum, weight, grade })
    }

    pub fn count(&self, propagator: &Propagator, control: &Control) -> Result<Tally> {
        let (values, mut tally) = (propagator.values(), Tally::default());
        let open = self.options.iter().positions(|&choice| propagator.value(choice).is_none());
        let live = bit_set(open, self.words);
        let (least, most) = match self.sum {
            Some(sum) => {
                let held: u32 =
                    sum.terms.iter().filter(|term| values[term.0 as usize]).map(|term| term.1).sum();
                let left = sum.total - held;
                (left.div_ceil(self.weight) as usize, (left / self.weight) as usize)
            }
            None => (0, self.group_of.iter().dedup().count()),
        };
        let mut tables = Tables { least, most, sets: vec![0; most + 2], watch: Watch::new(control) };
        (tables.sets[0], tables.sets[1]) = (1, members(&live).count() as u128);
        if tables.worth_extending(0) != u32::MAX {
            with_best_cpu!(|cpu| self.extend(&live, 0, &mut tables, cpu));
        }
        tables.watch.outcome()?;
        let grade = self.problem.grade_of(&values);
        for size in least..=most {
            tally.add(grade + size as u32 * self.grade, tables.sets[size]);
        }
        Ok(tally)
    }

    /// Counts the ways to add two or more of the `live` options to a set of this size.
    fn extend(&self, live: &[u64], size: usize, tables: &mut Tables, cpu: impl Cpu) {
        cpu.run(
            #[inline(always)]
            || {
                let (options, worth) = (members(live).collect_vec(), tables.worth_extending(size + 1));
                let groups_left = self.groups_left(&options);
                if options.len() <= 64 && worth != u32::MAX {
                    let all = u64::MAX.unbounded_shr(64 - options.len() as u32);
                    return self.squeezed(live, &options, &groups_left, cpu).extend(all, size, tables, cpu);
                }
                let (mut rest, needed) = (vec![0; self.words], tables.least.saturating_sub(size));
                for (&option, _) in options.iter().zip(groups_left).take_while(|&(_, left)| left >= needed) {
                    if tables.watch.must_end_after(self.words as u32) {
                        return;
                    }
                    // Only later options are allowed, so the words before this one's are empty.
                    let (first, mut others) = (option / 64, 0);
                    rest[..first].fill(0);
                    for ((rest, live), allowed) in
                        rest[first..].iter_mut().zip(&live[first..]).zip(&self.row(option)[first..])
                    {
                        *rest = live & allowed;
                        others += rest.count_ones();
                    }
                    tables.sets[size + 2] += u128::from(others);
                    if others >= worth {
                        self.extend(&rest, size + 1, tables, cpu);
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn row(&self, option: usize) -> &[u64] {
        &self.allowed[option * self.words..][..self.words]
    }

    /// For each of these options, the number of groups among it and the later ones.
    fn groups_left(&self, options: &[usize]) -> Vec<usize> {
        let mut left = vec![1; options.len()];
        for (index, pair) in options.windows(2).enumerate().rev() {
            left[index] = left[index + 1] + usize::from(self.group_of[pair[0]] != self.group_of[pair[1]]);
        }
        left
    }

    #[inline(always)]
    fn squeezed(&self, live: &[u64], options: &[usize], groups_left: &[usize], cpu: impl Cpu) -> Narrow {
        let mut narrow = Narrow { allowed: [0; 64], starts: [0; 65] };
        for (index, (&option, &left)) in options.iter().zip(groups_left).enumerate() {
            narrow.allowed[index] = squeeze(self.row(option), live, cpu);
            narrow.starts[left] |= 1 << index;
        }
        for needed in (0..64).rev() {
            narrow.starts[needed] |= narrow.starts[needed + 1];
        }
        narrow
    }
}

/// What is left once the live options fit in one word.
struct Narrow {
    allowed: [u64; 64],
    /// For each number of members still needed, the options that have enough groups from theirs on.
    starts: [u64; 65],
}

impl Narrow {
    fn extend(&self, live: u64, size: usize, tables: &mut Tables, cpu: impl Cpu) {
        cpu.run(
            #[inline(always)]
            || {
                if tables.watch.must_end_after(1) {
                    return;
                }
                let starts = self.starts.get(tables.least.saturating_sub(size)).unwrap_or(&0);
                let (worth, mut pairs) = (tables.worth_extending(size + 1), 0);
                for option in Bits([live & starts]).members() {
                    let rest = live & self.allowed[option];
                    pairs += rest.count_ones();
                    if rest.count_ones() >= worth {
                        self.extend(rest, size + 1, tables, cpu);
                    }
                }
                tables.sets[size + 2] += u128::from(pairs);
            },
        )
    }
}

fn sums(problem: &Problem) -> impl Iterator<Item = &Sum> {
    problem.constraints.iter().filter_map(|c| if let Constraint::Sum(sum) = c { Some(sum) } else { None })
}

fn allowed_after(problem: &Problem, options: &[Choice], words: usize) -> Vec<u64> {
    let mut option_of = vec![None; problem.len()];
    for (option, &choice) in options.iter().enumerate() {
        option_of[choice as usize] = Some(option);
    }
    let later = |option: usize| {
        (0..words).map(move |word| u64::MAX.unbounded_shl((option + 1).saturating_sub(64 * word) as u32))
    };
    let mut allowed = (0..options.len()).flat_map(later).collect_vec();
    for choices in problem.constraints.iter().filter_map(Constraint::exclusive) {
        let rivals = choices.iter().filter_map(|&choice| option_of[choice as usize]).collect_vec();
        for (&option, &rival) in rivals.iter().cartesian_product(&rivals) {
            allowed[option * words + rival / 64] &= !(1 << (rival % 64));
        }
    }
    allowed
}

fn bit_set(members: impl Iterator<Item = usize>, words: usize) -> Vec<u64> {
    let mut set = vec![0; words];
    for member in members {
        set[member / 64] |= 1 << (member % 64);
    }
    set
}

#[inline(always)]
fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(word, &bits)| Bits([bits]).members().map(move |bit| 64 * word + bit))
}
