//! Counting the covers of a matrix whose items have few options each, with an item in each lane of a vector.
//!
//! A lane holds its item's live options. So taking an option is one AND, and one population count and one
//! minimum look ahead at every item: they show whether any is left with no option, and which is the tightest.
//!
//! Whether a child lives cannot be predicted. So the nodes of one depth go through in batches: each gets a
//! child, with no branch, and the living children are then picked out by a mask. The compiler turns the loops over lanes into vector
//! instructions, so all processors run this one source.

use super::bits::Bits;
use super::matrix::{Items, Matrix};
use super::watch::Watch;
use crate::base::Lists;
use crate::base::cpu::{Cpu, with_widest_cpu};

/// The top bit of a lane says that its item is open, and the others are its options.
pub const MOST_OPTIONS: u32 = u16::BITS - 1;
const OPEN: u16 = 1 << MOST_OPTIONS;
/// As many as a word has bits.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Node<const N: usize>([u16; N]);

impl<const N: usize> Node<N> {
    #[inline(always)]
    fn zip(mut self, other: &Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// The fewest options of any open item, and its lane. Where none is open they wrap round to 255.
    #[inline(always)]
    fn tightest(&self) -> (u8, u8) {
        let mut best = u16::MAX;
        for lane in 0..N {
            best = best.min(((self.0[lane].count_ones() as u16) << 8).wrapping_add(0xff00 + lane as u16));
        }
        ((best >> 8) as u8, best as u8)
    }
}

/// The nodes that wait at one depth, each with its tightest lane and the options there that are still to be tried.
#[derive(Clone)]
struct Batch<const N: usize> {
    nodes: [Node<N>; BATCH],
    lanes: [u8; BATCH],
    options: [u16; BATCH],
    len: usize,
    /// The latest child of each, and its tightest lane.
    children: [Node<N>; BATCH],
    child_lanes: [u8; BATCH],
}

struct Lanes<const N: usize> {
    /// For each lane and each of its bits, the option there.
    option_at: [[u16; 16]; N],
    /// For each option, the bits that taking it leaves.
    keeps: Vec<Node<N>>,
}

/// No open item may have more than [`MOST_OPTIONS`], or none at all.
pub fn count<const W: usize>(matrix: &Matrix<W>, live: &Bits<W>, open: Items, watch: &mut Watch) -> u64 {
    let mut number_of = vec![0; 64 * W];
    for (number, option) in (0..).zip(live.members()) {
        number_of[option] = number;
    }
    let numbered = |options: &Bits<W>| options.and(live).members().map(|option| number_of[option]);
    let mut small = Small::default();
    for item in open.members() {
        small.items.push(numbered(&matrix.columns[item]));
    }
    for option in live.members() {
        small.conflicts.push(numbered(&matrix.rows[option].conflicts));
    }
    match small.items.len().div_ceil(16) {
        1 => small.count::<16>(watch),
        2 => small.count::<32>(watch),
        3 => small.count::<48>(watch),
        4 => small.count::<64>(watch),
        5 => small.count::<80>(watch),
        _ => small.count::<128>(watch),
    }
}

/// What is left of a cover, whatever the width of its matrix.
#[derive(Default)]
struct Small {
    /// The options of each item, and those that each option rules out.
    items: Lists<u16>,
    conflicts: Lists<u16>,
}

impl Small {
    fn count<const N: usize>(&self, watch: &mut Watch) -> u64 {
        with_widest_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || {
                let (lanes, root) = self.lanes::<N>();
                // The last depth stays empty.
                let (mut batches, mut count) = (vec![Batch::new(root); self.depth() + 1], 0);
                batches[0].push(&root, root.tightest().1);
                for depth in 0..batches.len() - 1 {
                    count += lanes.expand(&mut batches[depth..], watch, cpu);
                }
                count
            }
        ))
    }

    /// The most options that a cover may have.
    fn depth(&self) -> usize {
        let mut sizes = vec![0; self.conflicts.len()];
        for &option in self.items.iter().flatten() {
            sizes[option as usize] += 1;
        }
        self.items.len().div_ceil(sizes.into_iter().min().unwrap_or(1))
    }

    #[inline(always)]
    fn lanes<const N: usize>(&self) -> (Lanes<N>, Node<N>) {
        let (mut root, mut option_at) = (Node([0; N]), [[0; 16]; N]);
        let mut own_bits = vec![root; self.conflicts.len()];
        let mut keeps = vec![Node([u16::MAX; N]); self.conflicts.len()];
        for (lane, options) in self.items.iter().enumerate() {
            root.0[lane] = OPEN | ((1 << options.len()) - 1);
            for (bit, &option) in options.iter().enumerate() {
                own_bits[option as usize].0[lane] = 1 << bit;
                keeps[option as usize].0[lane] = 0;
                option_at[lane][bit] = option;
            }
        }
        for (keep, conflicts) in keeps.iter_mut().zip(self.conflicts.iter()) {
            for &rival in conflicts {
                *keep = keep.zip(&own_bits[rival as usize], |kept, lost| kept & !lost);
            }
        }
        (Lanes { option_at, keeps }, root)
    }
}

impl<const N: usize> Batch<N> {
    fn new(filler: Node<N>) -> Self {
        let (nodes, lanes) = ([filler; BATCH], [0; BATCH]);
        Batch { nodes, lanes, options: [0; BATCH], len: 0, children: nodes, child_lanes: lanes }
    }

    #[inline(always)]
    fn push(&mut self, node: &Node<N>, lane: u8) {
        let place = self.len % BATCH;
        (self.nodes[place], self.lanes[place], self.options[place]) =
            (*node, lane, node.0[lane as usize] & !OPEN);
        self.len += 1;
    }
}

impl<const N: usize> Lanes<N> {
    /// Empties the first batch into the second, and that in turn whenever it is full. Returns the covers met.
    #[inline(always)]
    fn expand(&self, batches: &mut [Batch<N>], watch: &mut Watch, cpu: impl Cpu) -> u64 {
        let Some((batch, deeper)) = batches.split_first_mut() else { return 0 };
        let (mut count, len) = (0, std::mem::take(&mut batch.len));
        let mut unfinished = if watch.must_end_after(len as u32) {
            Bits::EMPTY
        } else {
            Bits([!u64::MAX.unbounded_shl(len as u32)])
        };
        while !unfinished.is_empty() {
            // No address here depends on a child, so that the processor can work on several at once.
            let (mut living, mut again) = (0, 0);
            for place in unfinished.members() {
                let (lane, options) = (batch.lanes[place] as usize, batch.options[place]);
                batch.options[place] = options & (options - 1);
                again |= u64::from(options & (options - 1) != 0) << place;
                let keep = &self.keeps[self.option_at[lane][options.trailing_zeros() as usize % 16] as usize];
                let child = batch.nodes[place].zip(keep, |live, keep| live & keep);
                let (fewest, lane) = child.tightest();
                (batch.children[place], batch.child_lanes[place]) = (child, lane);
                living |= u64::from((1..u8::MAX).contains(&fewest)) << place;
                count += u64::from(fewest == u8::MAX);
            }
            for place in Bits([living]).members() {
                deeper[0].push(&batch.children[place], batch.child_lanes[place]);
                if deeper[0].len == BATCH {
                    count += cpu.run(
                        #[inline(always)]
                        || self.expand(deeper, watch, cpu),
                    );
                }
            }
            unfinished = Bits([again]);
        }
        count
    }
}
