//! One row of counts, and the sums that make a row of the next layer.

use std::sync::Arc;

use crate::engine::frontier::limbs::add_into;

/// All its counts have the same number of limbs.
#[derive(Clone)]
pub struct Row {
    limbs: usize,
    words: Vec<u64>,
}

/// Which columns of one row are added to which of another.
pub enum Columns {
    /// So many in a row.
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
}

/// A row of the layer before, and the ways in which it is added. Its last user takes over its memory.
pub struct Term<'a> {
    pub row: Arc<Row>,
    pub ways: &'a [&'a Columns],
}

impl Term<'_> {
    fn is_whole(&self) -> bool {
        matches!(self.ways, [Columns::Run { from: 0, to: 0, len }] if *len == self.row.len())
    }
}

impl Row {
    pub fn zeros(len: usize, limbs: usize) -> Row {
        Row { limbs, words: vec![0; len * limbs] }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.limbs
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub fn counts(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.limbs)
    }

    /// Adds a count of any width to one column.
    pub fn add_count(&mut self, column: usize, count: &[u64]) {
        self.widen(count.len());
        if add_into(&mut self.words[column * self.limbs..][..self.limbs], count) {
            self.carry(&[column]);
        }
    }

    /// A row of so many columns.
    #[inline(always)]
    pub fn sum(terms: &mut Vec<Term>, len: usize) -> Row {
        let limbs = terms.iter().map(|term| term.row.limbs).max().expect("every row is reached");
        let whole = (0..terms.len()).filter(|&index| terms[index].is_whole());
        let mut sum = match whole.min_by_key(|&index| Arc::strong_count(&terms[index].row)) {
            Some(index) => Arc::unwrap_or_clone(terms.swap_remove(index).row),
            None => Row { limbs, words: Vec::new() },
        };
        sum.widen(limbs);
        sum.words.reserve_exact(len * limbs - sum.words.len());
        sum.words.resize(len * limbs, 0);
        let mut carries = Vec::new();
        for Term { mut row, ways } in terms.drain(..) {
            if row.limbs < limbs {
                Arc::make_mut(&mut row).widen(limbs);
            }
            match limbs {
                1 => add(&mut sum.words, &row.words, ways, 1, &mut carries),
                2 => add(&mut sum.words, &row.words, ways, 2, &mut carries),
                3 => add(&mut sum.words, &row.words, ways, 3, &mut carries),
                4 => add(&mut sum.words, &row.words, ways, 4, &mut carries),
                _ => add(&mut sum.words, &row.words, ways, limbs, &mut carries),
            }
        }
        if !carries.is_empty() {
            sum.carry(&carries);
        }
        sum
    }

    /// Gives each count one more limb, and each of these columns a carry into that.
    #[cold]
    fn carry(&mut self, columns: &[usize]) {
        self.widen(self.limbs + 1);
        for column in columns {
            self.words[(column + 1) * self.limbs - 1] += 1;
        }
    }

    fn widen(&mut self, limbs: usize) {
        if self.limbs < limbs {
            let mut wide = Row::zeros(self.len(), limbs);
            for (wide, count) in wide.words.chunks_exact_mut(limbs).zip(self.counts()) {
                wide[..count.len()].copy_from_slice(count);
            }
            *self = wide;
        }
    }
}

/// Notes the columns that carry out. It is inlined, so that the loops over a known number of limbs are unrolled.
#[inline(always)]
fn add(sum: &mut [u64], term: &[u64], ways: &[&Columns], limbs: usize, carries: &mut Vec<usize>) {
    for columns in ways {
        match **columns {
            Columns::Run { from, to, len } => {
                let sums = sum[to * limbs..][..len * limbs].chunks_exact_mut(limbs);
                for (index, (sum, term)) in sums.zip(term[from * limbs..].chunks_exact(limbs)).enumerate() {
                    if add_into(sum, term) {
                        note(carries, to + index);
                    }
                }
            }
            Columns::Pairs(ref pairs) => {
                for &[from, to] in pairs {
                    let [from, to] = [from as usize, to as usize];
                    if add_into(
                        &mut sum[to * limbs..(to + 1) * limbs],
                        &term[from * limbs..(from + 1) * limbs],
                    ) {
                        note(carries, to);
                    }
                }
            }
        }
    }
}

#[cold]
#[inline(never)]
fn note(carries: &mut Vec<usize>, column: usize) {
    carries.push(column);
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_sum_widens_for_its_widest_term_and_for_every_carry() {
        let narrow = Arc::new(Row { limbs: 1, words: vec![u64::MAX, 5] });
        let wide = Arc::new(Row { limbs: 2, words: vec![1, u64::MAX, 7, u64::MAX] });
        let (whole, onto_first) = (Columns::new(vec![[0, 0], [1, 1]]), Columns::new(vec![[0, 0], [1, 0]]));
        let (whole, onto_first) = ([&whole], [&onto_first]);
        let mut terms = vec![Term { row: narrow, ways: &whole }, Term { row: wide, ways: &onto_first }];
        let sum = Row::sum(&mut terms, 3);
        assert_eq!(sum.counts().collect_vec(), [[7, u64::MAX, 1], [5, 0, 0], [0, 0, 0]]);
    }
}
