//! Exact cover over bitsets.
//!
//! The whole state is two sets: the options still live and the items still open. Taking an option
//! is two AND-NOTs and needs no undoing, and the tightest item is found by population counts.

use std::ops::ControlFlow;

use num_integer::Integer;

use super::bits::Bits;
use super::cover::{Cover, MOST_ITEMS};
use super::watch::Watch;
use crate::control::Control;
use crate::error::Result;
use crate::problem::Choice;
use crate::run::cpu::{Cpu, with_best_cpu};

type Items = Bits<{ MOST_ITEMS / 64 }>;

/// Receives the choices of each cover.
type Visitor<'a> = &'a mut dyn FnMut(&[Choice]) -> Result<ControlFlow<()>>;

/// With fewer open items, the rest of the search is cheaper than squeezing or flooding.
const ITEMS_WORTH_SQUEEZING: u32 = 16;
const ITEMS_WORTH_FLOODING: u32 = 32;

/// Evaluates `$body` with `$words` the least width that holds the cover's options.
macro_rules! with_width {
    ($cover:expr, $words:ident => $body:expr) => {
        with_width!($cover.options.len().div_ceil(64).next_power_of_two(), $words => $body, [1, 2, 4, 8, 16, 32])
    };
    ($needed:expr, $words:ident => $body:expr, [$($width:literal),*]) => {
        match $needed {
            $($width => {
                const $words: usize = $width;
                $body
            })*
            _ => unreachable!("a cover has at most 32 words of options"),
        }
    };
}

/// Counts the covers. There must be no quotas.
pub fn count(cover: &Cover, control: &Control) -> Result<u64> {
    let mut watch = Watch::new(control);
    let (options, items) = (0..cover.options.len(), Items::of(0..cover.items.len()));
    let count = with_best_cpu!(|cpu| {
        with_width!(cover, W => Matrix::<W>::new(cover).count(&Bits::of(options), items, &mut watch, cpu))
    });
    watch.outcome().map(|_| count)
}

/// Visits the covers that meet the quotas. Returns whether the visitor broke off.
pub fn list(cover: &Cover, control: &Control, visit: Visitor) -> Result<bool> {
    let watch = Watch::new(control);
    let (options, items) = (0..cover.options.len(), Items::of(0..cover.items.len()));
    with_best_cpu!(|cpu| {
        with_width!(cover, W => {
            let mut lister = Lister::<W>::new(cover, watch, visit);
            lister.list(&Matrix::new(cover), &Bits::of(options), items, cpu);
            lister.watch.outcome()
        })
    })
}

#[derive(Clone, Copy)]
struct Row<const W: usize> {
    /// The options that this one rules out, itself included.
    conflicts: Bits<W>,
    items: Items,
}

struct Matrix<const W: usize> {
    rows: Vec<Row<W>>,
    /// The options of each item.
    columns: Vec<Bits<W>>,
    /// Every option covers a multiple of `grain` of the `local` items.
    local: Items,
    grain: u32,
}

impl<const W: usize> Matrix<W> {
    fn new(cover: &Cover) -> Self {
        let mut rows = vec![Row { conflicts: Bits::EMPTY, items: Items::EMPTY }; cover.options.len()];
        let mut columns = Vec::new();
        for (index, options) in cover.items.iter().chain(cover.exclusions.iter()).enumerate() {
            let column = Bits::of(options.iter().copied());
            let item = Items::of((index < cover.items.len()).then_some(index));
            for &option in options {
                let row = &mut rows[option];
                *row = Row { conflicts: row.conflicts.or(&column), items: row.items.or(&item) };
            }
            columns.extend((index < cover.items.len()).then_some(column));
        }
        let local = Items::of(cover.local_items.iter().copied());
        let grain = rows.iter().fold(0, |grain: u32, row| grain.gcd(&row.items.and(&local).len()));
        Matrix { rows, columns, local, grain }
    }

    /// The live options of the open item that has the fewest.
    #[inline(always)]
    fn tightest(&self, live: &Bits<W>, open: Items) -> Bits<W> {
        let mut best = u32::MAX;
        for (word, items) in open.0.into_iter().enumerate() {
            for item in Bits([items]).members().map(|bit| word * 64 + bit) {
                let options = self.columns[item].and(live).len();
                // On narrow sets a mispredicted exit costs more than finishing the scan.
                if W > 2 && options == 0 {
                    return Bits::EMPTY;
                }
                best = best.min(options << 8 | item as u32);
            }
        }
        self.columns[(best & 0xff) as usize].and(live)
    }

    /// Whether the live options cut the local items into a region whose size no options add up to.
    #[inline(always)]
    fn has_unfillable_region(&self, live: &Bits<W>, open: Items) -> bool {
        let mut outside = open.and(&self.local);
        if self.grain < 3 || outside.len() < ITEMS_WORTH_FLOODING {
            return false;
        }
        while let Some(seed) = outside.members().next() {
            let (size, mut reach) = (outside.len(), self.columns[seed].and(live));
            let mut before = 0;
            while std::mem::replace(&mut before, outside.len()) != before {
                for item in outside.members() {
                    if !self.columns[item].and(&reach).is_empty() {
                        reach = reach.or(&self.columns[item].and(live));
                        outside = outside.without(&Items::of([item]));
                    }
                }
            }
            if !(size - outside.len()).is_multiple_of(self.grain) || size == outside.len() {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn count(&self, live: &Bits<W>, open: Items, watch: &mut Watch, cpu: impl Cpu) -> u64 {
        cpu.run(
            #[inline(always)]
            || self.branch(live, &self.tightest(live, open), open, watch, cpu),
        )
    }

    /// Tries each of `options`. A child is examined here, so that a dead one costs no call.
    #[inline(always)]
    fn branch(
        &self,
        live: &Bits<W>,
        options: &Bits<W>,
        open: Items,
        watch: &mut Watch,
        cpu: impl Cpu,
    ) -> u64 {
        if watch.must_end_after(1) || (W > 2 && self.has_unfillable_region(live, open)) {
            return 0;
        }
        if matches!(W, 2 | 4) && open.len() >= ITEMS_WORTH_SQUEEZING && live.len() <= 64 && options.len() > 2
        {
            return self.count_squeezed(live, open, watch, cpu);
        }
        let mut count = 0;
        for option in options.members() {
            let row = &self.rows[option];
            let (live, open) = (live.without(&row.conflicts), open.without(&row.items));
            if open.is_empty() {
                count += 1;
                continue;
            }
            let options = self.tightest(&live, open);
            if !options.is_empty() {
                count += cpu.run(
                    #[inline(always)]
                    || self.branch(&live, &options, open, watch, cpu),
                );
            }
        }
        count
    }

    /// Goes on in a matrix of the live options alone, which needs only one word.
    #[inline(always)]
    fn count_squeezed(&self, live: &Bits<W>, open: Items, watch: &mut Watch, cpu: impl Cpu) -> u64 {
        let mut rows = Vec::with_capacity(64);
        for row in live.members().map(|option| &self.rows[option]) {
            rows.push(Row { conflicts: row.conflicts.squeezed(live, cpu), items: row.items });
        }
        let mut columns = vec![Bits::EMPTY; self.columns.len()];
        for item in open.members() {
            columns[item] = self.columns[item].squeezed(live, cpu);
        }
        let narrow = Matrix { rows, columns, local: self.local, grain: self.grain };
        narrow.count(&live.squeezed(live, cpu), open, watch, cpu)
    }
}

/// The slower search that keeps its path and minds quotas.
struct Lister<'a, const W: usize> {
    cover: &'a Cover,
    /// For each quota and each small amount left of it, the options that weigh more.
    too_heavy: Vec<Vec<Bits<W>>>,
    left: Vec<u32>,
    path: Vec<Choice>,
    watch: Watch<'a>,
    visit: Visitor<'a>,
}

impl<'a, const W: usize> Lister<'a, W> {
    fn new(cover: &'a Cover, watch: Watch<'a>, visit: Visitor<'a>) -> Self {
        let too_heavy = cover.quotas.iter().map(|quota| {
            let heavier =
                |left: u32| Bits::of((0..quota.weights.len()).filter(|&option| quota.weights[option] > left));
            (0..quota.weights.iter().copied().max().unwrap_or(0)).map(heavier).collect()
        });
        let left = cover.quotas.iter().map(|quota| quota.total).collect();
        Lister { cover, too_heavy: too_heavy.collect(), left, path: Vec::new(), watch, visit }
    }

    #[inline(always)]
    fn list(&mut self, matrix: &Matrix<W>, live: &Bits<W>, open: Items, cpu: impl Cpu) {
        if self.watch.must_end_after(1) {
            return;
        }
        if open.is_empty() {
            if self.left.iter().all(|&left| left == 0) {
                match (self.visit)(&self.path) {
                    Ok(ControlFlow::Continue(())) => {}
                    ending => self.watch.end_with(ending.map(|_| true)),
                }
            }
            return;
        }
        for option in matrix.tightest(live, open).members() {
            let row = &matrix.rows[option];
            let mut live = live.without(&row.conflicts);
            for ((left, quota), too_heavy) in
                self.left.iter_mut().zip(&self.cover.quotas).zip(&self.too_heavy)
            {
                *left -= quota.weights[option];
                live = too_heavy.get(*left as usize).map_or(live, |heavy| live.without(heavy));
            }
            self.path.push(self.cover.options[option]);
            cpu.run(
                #[inline(always)]
                || self.list(matrix, &live, open.without(&row.items), cpu),
            );
            self.path.pop();
            self.left
                .iter_mut()
                .zip(&self.cover.quotas)
                .for_each(|(left, quota)| *left += quota.weights[option]);
        }
    }
}
