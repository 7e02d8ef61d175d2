//! Sets of small numbers in a fixed number of words.

use crate::base::cpu::Cpu;

#[derive(Clone, Copy)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Bits([0; W]);

    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = Self::EMPTY;
        for member in members {
            bits.insert(member);
        }
        bits
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut combined = *self;
        for word in 0..W {
            combined.0[word] = combine(self.0[word], other.0[word]);
        }
        combined
    }

    #[inline(always)]
    pub fn and(&self, other: &Self) -> Self {
        self.zip(other, |own, other| own & other)
    }

    #[inline(always)]
    pub fn or(&self, other: &Self) -> Self {
        self.zip(other, |own, other| own | other)
    }

    #[inline(always)]
    pub fn without(&self, other: &Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u32
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn members(self) -> Members<W> {
        Members { bits: self, word: 0, rest: self.0[0] }
    }

    #[inline(always)]
    pub fn squeezed(&self, kept: &Self, cpu: impl Cpu) -> Bits<1> {
        Bits([squeeze(&self.0, &kept.0, cpu)])
    }
}

/// The members of `set` that are in `kept`, renumbered by their places in it. `kept` has at most 64.
#[inline(always)]
pub fn squeeze(set: &[u64], kept: &[u64], cpu: impl Cpu) -> u64 {
    let (mut squeezed, mut filled) = (0, 0);
    for (&word, &mask) in set.iter().zip(kept) {
        squeezed |= cpu.extract(word, mask).wrapping_shl(filled);
        filled += mask.count_ones();
    }
    squeezed
}

pub struct Members<const W: usize> {
    bits: Bits<W>,
    word: usize,
    rest: u64,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.rest == 0 {
            self.word += 1;
            self.rest = *self.bits.0.get(self.word).filter(|_| W > 1)?;
        }
        let bit = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(if W == 1 { bit } else { self.word * 64 + bit })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::cpu::Portable;

    #[test]
    fn members_come_in_order_across_words_and_are_renumbered_by_squeezing() {
        let (set, kept) = (Bits::<4>::of([200, 0, 63, 64]), Bits::of([1, 63, 64, 130, 200]));
        assert_eq!(set.members().collect::<Vec<_>>(), [0, 63, 64, 200]);
        assert_eq!(set.squeezed(&kept, Portable).members().collect::<Vec<_>>(), [1, 2, 4]);
    }
}
