//! A cover as bitsets, which both the counter and the lister search.

use num_integer::Integer;

use super::bits::Bits;
use super::cover::{Cover, MOST_ITEMS};

pub type Items = Bits<{ MOST_ITEMS / 64 }>;

/// Evaluates `$body` with `$words` the least width of at least so many words.
macro_rules! with_width {
    ($needed:expr, $words:ident => $body:expr) => {
        with_width!($needed, $words => $body, [1, 2, 4, 8, 16, 32])
    };
    ($needed:expr, $words:ident => $body:expr, [$($width:literal),*]) => {
        match $needed {
$(needed if needed <= $width => {
                const $words: usize = $width;
                $body
            })*
            _ => unreachable!("a set has at most 32 words"),
        }
    };
}

pub(super) use with_width;

#[derive(Clone, Copy)]
pub struct Row<const W: usize> {
    /// The options that this one rules out, itself included.
    pub conflicts: Bits<W>,
    pub items: Items,
}

pub struct Matrix<const W: usize> {
    pub rows: Vec<Row<W>>,
    /// The options of each item.
    pub columns: Vec<Bits<W>>,
    /// Every option covers a multiple of `grain` of the `local` items.
    pub local: Items,
    pub grain: u32,
}

impl<const W: usize> Matrix<W> {
    pub fn new(cover: &Cover) -> Self {
        let mut rows = vec![Row { conflicts: Bits::EMPTY, items: Items::EMPTY }; cover.options.len()];
        for rivals in cover.items.iter().chain(cover.exclusions.iter()) {
            let set = Bits::of(rivals.iter().copied());
            for &option in rivals {
                rows[option].conflicts = rows[option].conflicts.or(&set);
            }
        }
        let mut columns = Vec::new();
        for (item, options) in cover.items.iter().enumerate() {
            columns.push(Bits::of(options.iter().copied()));
            for &option in options {
                rows[option].items = rows[option].items.or(&Items::of([item]));
            }
        }
        debug_assert!(rows.iter().all(|row| !row.items.is_empty()), "padding gives every option an item");
        let local = Items::of(cover.local_items.iter().copied());
        let grain = rows.iter().fold(0, |grain: u32, row| grain.gcd(&row.items.and(&local).len()));
        Matrix { rows, columns, local, grain }
    }

    /// The live options of the open item that has the fewest.
    #[inline(always)]
    pub fn tightest(&self, live: &Bits<W>, open: Items) -> Bits<W> {
        let mut best = u32::MAX;
        for (word, items) in open.0.into_iter().enumerate() {
            for item in Bits([items]).members().map(|bit| word * 64 + bit) {
                let options = self.columns[item].and(live).len();
                // On narrow sets a mispredicted exit costs more than finishing the scan.
                if W > 2 && options == 0 {
                    return Bits::EMPTY;
                }
                // With the item in the low byte, one minimum finds it without a branch.
                best = best.min(options << 8 | item as u32);
            }
        }
        self.columns[(best & 0xff) as usize].and(live)
    }
}
