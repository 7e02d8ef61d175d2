//! Counting exact covers by always filling the first open item, with tables that say at once which options fit.
//!
//! That visits more nodes than branching on the tightest item does, but each costs only a few lookups. It wins
//! where the items have many options each and lie on a small board, as with a set of different tiles.

use fastrand::Rng;
use itertools::Itertools;

use super::bits::Bits;
use super::watch::Watch;
use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Result};
use crate::engine::split::Tree;
use crate::problem::{Choice, Constraint, Point, Problem, Propagator};

/// A bit for each item in the order of the scan, and then one for each other exclusion.
type Taken = u128;

/// The nodes that stand for one depth in an estimate.
const SAMPLE: usize = 200;
/// As many as a word has bits.
const BATCH: usize = 64;

/// An order of the items.
pub struct Scan {
    /// For each item, the options that take no earlier one.
    options: Vec<Vec<(Choice, Taken)>>,
    /// An estimate, with no allowance for symmetry.
    pub nodes: f64,
}

impl Scan {
    /// Along the rows or the columns, whichever has the smaller tree. `None` unless the problem is a small cover.
    pub fn new(tree: &Tree) -> Option<Scan> {
        let problem = &tree.padded.problem;
        let is_plain = |own: &Constraint| own.exclusive().is_some() || matches!(own, Constraint::Clause(_));
        if !problem.is_packing() || !problem.grades.is_empty() || !problem.constraints.iter().all(is_plain) {
            return None;
        }
        let sets = problem.constraints.iter().filter_map(|own| Some((own, own.exclusive()?)));
        // One bit stays clear, so that there is always a first open one.
        if sets.clone().count() >= Taken::BITS as usize {
            return None;
        }
        let (items, others): (Vec<_>, Vec<_>) =
            sets.partition(|(own, _)| matches!(own, Constraint::ExactlyOne(_)));
        let items =
            items.into_iter().map(|(_, choices)| (problem.common_point(choices), choices)).collect_vec();
        let along = |position: fn(Point) -> Point| {
            let in_order = items.iter().sorted_by_key(|(point, _)| (point.is_none(), point.map(position)));
            let sets = in_order.map(|item| item.1).chain(others.iter().map(|other| other.1));
            Scan::in_order(problem, sets, items.len())
        };
        [along(|(x, y)| (x, y)), along(|(x, y)| (y, x))]
            .into_iter()
            .min_by(|a, b| a.nodes.total_cmp(&b.nodes))
    }

    fn in_order<'a>(problem: &Problem, sets: impl Iterator<Item = &'a [Choice]>, items: usize) -> Scan {
        let mut takes: Vec<Taken> = vec![0; problem.len()];
        for (bit, choices) in sets.enumerate() {
            for &choice in choices {
                takes[choice as usize] |= 1 << bit;
            }
        }
        let mut options = vec![Vec::new(); items];
        for (choice, taken) in (0..).zip(takes) {
            // Padding has given every choice an item.
            options[taken.trailing_zeros() as usize].push((choice, taken));
        }
        Scan { nodes: estimate(&options), options }
    }

    /// The words of options that each node looks through.
    pub fn pages(&self) -> usize {
        self.options.iter().map(|options| options.len().div_ceil(64)).max().unwrap_or(0).max(1)
    }
}

/// Follows a sample of each depth, each of whose nodes stands for equally many.
fn estimate(options: &[Vec<(Choice, Taken)>]) -> f64 {
    let (mut sample, mut weight, mut nodes, mut rng) = (vec![0], 1.0, 0.0, Rng::with_seed(0));
    while !sample.is_empty() {
        let children = |&taken: &Taken| {
            let own = options.get(taken.trailing_ones() as usize).into_iter().flatten();
            own.filter(move |option| option.1 & taken == 0).map(move |option| option.1 | taken)
        };
        let next = sample.iter().flat_map(children).collect_vec();
        nodes += weight * next.len() as f64;
        weight *= (next.len() as f64 / SAMPLE as f64).max(1.0);
        sample = rng.choose_multiple(next, SAMPLE);
    }
    nodes
}

/// Up to 64 options of one item.
struct Page {
    choices: Vec<Choice>,
    takes: [Taken; 64],
}

/// For each value of one byte of the taken bits, the options of a page that it leaves.
struct Sieve {
    byte: usize,
    leaves: [u64; 256],
}

/// Every item has as many pages, and every page as many sieves, so that no loop's length has to be guessed.
pub struct Tables {
    items: usize,
    pages_per_item: usize,
    sieves_per_page: usize,
    pages: Vec<Page>,
    sieves: Vec<Sieve>,
}

/// The options of one node that are still to be tried.
#[derive(Clone, Copy, Default)]
struct Task {
    taken: Taken,
    options: u64,
    page: usize,
}

impl Tables {
    pub fn new(scan: &Scan) -> Tables {
        let (pages_per_item, mut pages) = (scan.pages(), Vec::new());
        // A last item with no options stands for a finished cover.
        for options in scan.options.iter().chain([&Vec::new()]) {
            for own in options.chunks(64).pad_using(pages_per_item, |_| &[]) {
                let takes = std::array::from_fn(|bit| own.get(bit).map_or(0, |option| option.1));
                pages.push(Page { choices: own.iter().map(|option| option.0).collect(), takes });
            }
        }
        let bytes = |page: &Page| {
            let all = page.takes.iter().fold(0, |all, taken| all | taken);
            all.to_le_bytes().into_iter().positions(|byte| byte != 0)
        };
        let sieves_per_page = pages.iter().map(|page| bytes(page).count()).max().unwrap_or(0);
        let mut sieves = Vec::new();
        for page in &pages {
            sieves.extend(bytes(page).pad_using(sieves_per_page, |_| 0).map(|byte| Sieve::new(page, byte)));
        }
        Tables { items: scan.options.len(), pages_per_item, sieves_per_page, pages, sieves }
    }

    pub fn count(&self, propagator: &Propagator, control: &Control) -> Result<u64> {
        let (mut taken, mut live) = (0, vec![0; self.pages.len()]);
        for (page, live) in self.pages.iter().zip(&mut live) {
            for (bit, &choice) in page.choices.iter().enumerate() {
                match propagator.value(choice) {
                    Some(true) => taken |= page.takes[bit],
                    Some(false) => {}
                    None => *live |= 1 << bit,
                }
            }
        }
        let mut watch = Watch::new(control);
        let count = with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || match self.sieves_per_page {
                // The usual numbers get loops that are unrolled.
                5 => self.count_from(taken, &live, 5, &mut watch),
                6 => self.count_from(taken, &live, 6, &mut watch),
                7 => self.count_from(taken, &live, 7, &mut watch),
                sieves => self.count_from(taken, &live, sieves, &mut watch),
            }
        ));
        watch.outcome().map(|_| count)
    }

    /// Which children have options cannot be predicted. So a batch of tasks each get one, with no branch, and
    /// those that go on are then picked out by masks.
    #[inline(always)]
    fn count_from(&self, root: Taken, live: &[u64], sieves: usize, watch: &mut Watch) -> u64 {
        let (mut stack, mut count) = (Vec::new(), 0);
        let (mut children, mut len) = ([Task::default(); BATCH], 1);
        children[0].taken = root;
        while len > 0 && !watch.must_end_after(len as u32) {
            for page in 0..self.pages_per_item {
                let mut living = 0;
                for (place, child) in children[..len].iter_mut().enumerate() {
                    let item = self.items.min(child.taken.trailing_ones() as usize);
                    count += u64::from(item == self.items);
                    child.page = item * self.pages_per_item + page;
                    child.options = live[child.page]
                        & fitting(&self.sieves[child.page * sieves..][..sieves], child.taken);
                    living |= u64::from(child.options != 0) << place;
                }
                stack.extend(Bits([living]).members().map(|place| children[place]));
            }
            len = self.branch(&mut stack, &mut children);
        }
        count / self.pages_per_item as u64
    }

    /// Takes one option from each of the top tasks, and returns how many children that makes.
    #[inline(always)]
    fn branch(&self, stack: &mut Vec<Task>, children: &mut [Task; BATCH]) -> usize {
        let (first, mut unfinished) = (stack.len().saturating_sub(BATCH), 0);
        let tasks = &mut stack[first..];
        for (place, (task, child)) in tasks.iter_mut().zip(children).enumerate() {
            child.taken =
                task.taken | self.pages[task.page].takes[task.options.trailing_zeros() as usize % 64];
            task.options &= task.options - 1;
            unfinished |= u64::from(task.options != 0) << place;
        }
        for (kept, place) in Bits([unfinished]).members().enumerate() {
            tasks[kept] = tasks[place];
        }
        let len = tasks.len();
        stack.truncate(first + unfinished.count_ones() as usize);
        len
    }
}

#[inline(always)]
fn fitting(sieves: &[Sieve], taken: Taken) -> u64 {
    let bytes = taken.to_le_bytes();
    sieves.iter().fold(u64::MAX, |left, sieve| left & sieve.leaves[usize::from(bytes[sieve.byte % 16])])
}

impl Sieve {
    fn new(page: &Page, byte: usize) -> Sieve {
        let mut leaves = [u64::MAX; 256];
        for bit in 0..8 {
            let takers = page
                .takes
                .iter()
                .enumerate()
                .map(|(option, takes)| ((takes >> (8 * byte + bit)) as u64 & 1) << option);
            let takers: u64 = takers.sum();
            for lower in 0..1 << bit {
                leaves[lower | 1 << bit] = leaves[lower] & !takers;
            }
        }
        Sieve { byte, leaves }
    }
}
