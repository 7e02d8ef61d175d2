//! One row of counts, and the sums that make a row of the next layer.
//!
//! In a sweep for the best total, a count has a *merit* for its first word, and is of the ways that have that merit.
//! Of two such entries the one with the greater merit stands, and equals are added.

use std::sync::Arc;

use crate::engine::frontier::limbs::add_into;

/// All its entries have the same number of words.
#[derive(Clone)]
pub struct Row {
    pub has_merits: bool,
    pub stride: usize,
    pub words: Vec<u64>,
}

/// Which columns of one row are added to which of another.
pub enum Columns {
    /// So many side by side.
    Run {
        from: usize,
        to: usize,
        len: usize,
    },
    Pairs(Vec<[u32; 2]>),
}

impl Columns {
    pub fn new(pairs: Vec<[u32; 2]>) -> Columns {
        let [from, to] = pairs[0];
        if (0..).zip(&pairs).all(|(index, &pair)| pair == [from + index, to + index]) {
            return Columns::Run { from: from as usize, to: to as usize, len: pairs.len() };
        }
        Columns::Pairs(pairs)
    }

    #[inline(always)]
    fn visit(&self, mut add: impl FnMut(usize, usize)) {
        match *self {
            Columns::Run { from, to, len } => {
                for index in 0..len {
                    add(from + index, to + index);
                }
            }
            Columns::Pairs(ref pairs) => {
                for &[from, to] in pairs {
                    add(from as usize, to as usize);
                }
            }
        }
    }
}

/// Some columns, and what their merits gain.
pub type Way<'a> = (&'a Columns, i64);

/// A row of the layer before, and the ways in which it is added. Its last user takes over its memory.
pub struct Term<'a> {
    pub row: Arc<Row>,
    pub ways: &'a [Way<'a>],
}

impl Term<'_> {
    fn is_whole(&self) -> bool {
        matches!(self.ways, [(Columns::Run { from: 0, to: 0, len }, 0)] if *len == self.row.len())
    }
}

/// A column whose count has carried out of its last word, and the first word that it then had.
type Carry = (usize, u64);

impl Row {
    pub fn zeros(len: usize, has_merits: bool) -> Row {
        let stride = 1 + usize::from(has_merits);
        Row { has_merits, stride, words: vec![0; len * stride] }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.stride
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// The merit, if there is one, and the count.
    #[inline]
    pub fn entry(&self, column: usize) -> (&[u64], &[u64]) {
        self.words[column * self.stride..][..self.stride].split_at(self.has_merits.into())
    }

    #[inline]
    pub fn is_reached(&self, column: usize) -> bool {
        self.entry(column).1.iter().any(|&limb| limb != 0)
    }

    /// Adds an entry of any width to one column.
    pub fn add_entry(&mut self, column: usize, entry: &mut Vec<u64>) {
        self.widen(entry.len());
        entry.resize(self.stride, 0);
        let own = &mut self.words[column * self.stride..][..self.stride];
        if combine(own, entry, self.has_merits, 0) {
            let carry = (column, own[0]);
            self.carry(&[carry]);
        }
    }

    /// A row of so many columns.
    pub fn sum(terms: &mut Vec<Term>, len: usize) -> Arc<Row> {
        let stride = terms.iter().map(|term| term.row.stride).max().expect("every row has a source");
        let has_merits = terms[0].row.has_merits;
        let whole = (0..terms.len()).filter(|&index| terms[index].is_whole());
        let mut shared = match whole.min_by_key(|&index| Arc::strong_count(&terms[index].row)) {
            Some(index) => terms.swap_remove(index).row,
            None => Arc::new(Row { has_merits, stride, words: Vec::new() }),
        };
        if terms.is_empty() && shared.len() == len {
            return shared;
        }
        let (sum, mut carries) = (Arc::make_mut(&mut shared), Vec::new());
        sum.widen(stride);
        sum.words.reserve_exact(len * stride - sum.words.len());
        sum.words.resize(len * stride, 0);
        for Term { mut row, ways } in terms.drain(..) {
            if row.stride < stride {
                Arc::make_mut(&mut row).widen(stride);
            }
            let (sum, term, carries) = (&mut sum.words[..], &row.words[..], &mut carries);
            match (stride, has_merits) {
                (1, false) => add_short::<1, false>(sum, term, ways, carries),
                (2, false) => add_short::<2, false>(sum, term, ways, carries),
                (3, false) => add_short::<3, false>(sum, term, ways, carries),
                (4, false) => add_short::<4, false>(sum, term, ways, carries),
                (2, true) => add_short::<2, true>(sum, term, ways, carries),
                _ => add_long(sum, term, ways, stride, has_merits, carries),
            }
        }
        if !carries.is_empty() {
            sum.carry(&carries);
        }
        shared
    }

    /// Gives each count one more limb, and the carries to those that a better merit has not replaced since.
    #[cold]
    fn carry(&mut self, carries: &[Carry]) {
        self.widen(self.stride + 1);
        for &(column, first) in carries {
            let entry = &mut self.words[column * self.stride..][..self.stride];
            entry[self.stride - 1] += u64::from(!self.has_merits || entry[0] == first);
        }
    }

    pub fn widen(&mut self, stride: usize) {
        if self.stride < stride {
            let mut wide = vec![0; self.len() * stride];
            for (wide, entry) in wide.chunks_exact_mut(stride).zip(self.words.chunks_exact(self.stride)) {
                wide[..entry.len()].copy_from_slice(entry);
            }
            (self.stride, self.words) = (stride, wide);
        }
    }
}

/// An entry of a few words is added in registers.
#[inline(never)]
fn add_short<const STRIDE: usize, const HAS_MERITS: bool>(
    sum: &mut [u64],
    term: &[u64],
    ways: &[Way],
    carries: &mut Vec<Carry>,
) {
    let (sums, terms) = (sum.as_chunks_mut::<STRIDE>().0, term.as_chunks::<STRIDE>().0);
    for &(columns, gain) in ways {
        columns.visit(|from, to| {
            let mut sum = sums[to];
            if combine(&mut sum, &terms[from], HAS_MERITS, gain) {
                note(carries, (to, sum[0]));
            }
            sums[to] = sum;
        });
    }
}

fn add_long(
    sums: &mut [u64],
    terms: &[u64],
    ways: &[Way],
    stride: usize,
    has_merits: bool,
    carries: &mut Vec<Carry>,
) {
    for &(columns, gain) in ways {
        columns.visit(|from, to| {
            let sum = &mut sums[to * stride..][..stride];
            if combine(sum, &terms[from * stride..][..stride], has_merits, gain) {
                note(carries, (to, sum[0]));
            }
        });
    }
}

/// Returns whether the count carries out.
#[inline(always)]
fn combine(sum: &mut [u64], term: &[u64], has_merits: bool, gain: i64) -> bool {
    if !has_merits {
        return add_into(sum, term);
    }
    // Which is the better is too random to predict, so the worse is masked.
    let (own, other) = (sum[0] as i64, term[0] as i64 + gain);
    let masks = [own >= other, other >= own].map(|stands| u64::from(stands).wrapping_neg());
    sum[0] = own.max(other) as u64;
    let mut carry = false;
    for (limb, &addend) in sum[1..].iter_mut().zip(&term[1..]) {
        (*limb, carry) = (*limb & masks[0]).carrying_add(addend & masks[1], carry);
    }
    carry
}

#[cold]
#[inline(never)]
fn note(carries: &mut Vec<Carry>, carry: Carry) {
    carries.push(carry);
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: u64 = u64::MAX;

    fn row(has_merits: bool, stride: usize, words: &[u64]) -> Arc<Row> {
        Arc::new(Row { has_merits, stride, words: words.to_vec() })
    }

    #[test]
    fn a_sum_widens_for_its_widest_term_and_for_every_carry() {
        let (whole, onto_first) = (Columns::new(vec![[0, 0], [1, 1]]), Columns::new(vec![[0, 0], [1, 0]]));
        let (whole, onto_first) = ([(&whole, 0)], [(&onto_first, 0)]);
        let narrow = Term { row: row(false, 1, &[FULL, 5]), ways: &whole };
        let wide = Term { row: row(false, 2, &[1, FULL, 7, FULL]), ways: &onto_first };
        assert_eq!(Row::sum(&mut vec![narrow, wide], 3).words, [7, FULL, 1, 5, 0, 0, 0, 0, 0]);
    }

    #[test]
    fn a_better_merit_replaces_a_count_with_its_carry() {
        let both = Columns::new(vec![[0, 0], [1, 1]]);
        let (as_it_is, gaining) = ([(&both, 0)], [(&both, 1)]);
        let large = || Term { row: row(true, 2, &[9, FULL, 9, FULL]), ways: &as_it_is };
        let small = Term { row: row(true, 2, &[9, 4, 7, 4]), ways: &gaining };
        // The last term takes the place of the first, which starts the sum.
        let mut terms = vec![large(), small, large()];
        assert_eq!(Row::sum(&mut terms, 2).words, [10, 4, 0, 9, FULL - 1, 1]);
    }
}
