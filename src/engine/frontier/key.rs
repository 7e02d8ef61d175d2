//! A state, packed into a few words.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Some bits of a key, all in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Field {
    pub word: u8,
    pub shift: u8,
    pub mask: u32,
}

impl Field {
    /// For code outside the hot loop, which does not know the width of a key.
    pub fn read(self, key: &[u64]) -> u32 {
        (key[self.word as usize] >> self.shift) as u32 & self.mask
    }
}

/// Evaluates `$body` with `$words` a constant, for each width of key that a layout may have.
macro_rules! with_key_words {
    ($needed:expr, $words:ident => $body:expr) => {
        with_key_words!($needed, $words => $body, [1, 2, 3, 4, 8, 16])
    };
    ($needed:expr, $words:ident => $body:expr, [$($width:literal),*]) => {
        match $needed {
            $($width => {
                const $words: usize = $width;
                $body
            })*
            _ => unreachable!("a layout rounds its keys up to one of these widths"),
        }
    };
}

pub(super) use with_key_words;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<const K: usize>(pub [u64; K]);

impl<const K: usize> Key<K> {
    pub const ZERO: Self = Key([0; K]);

    #[inline(always)]
    pub fn read(words: &[u64]) -> Self {
        Key(*words.first_chunk().expect("a record starts with its key"))
    }

    /// Selecting the word, where indexing would spill it, keeps a short key in registers.
    #[inline(always)]
    pub fn get(&self, field: Field) -> u64 {
        let word = match K {
            1 => self.0[0],
            2 => std::hint::select_unpredictable(field.word == 0, self.0[0], self.0[K - 1]),
            _ => self.0[field.word as usize],
        };
        word >> field.shift & u64::from(field.mask)
    }

    #[inline(always)]
    pub fn set(&mut self, field: Field, value: u64) {
        debug_assert!(value <= u64::from(field.mask));
        let updated = |word: u64| word & !(u64::from(field.mask) << field.shift) | value << field.shift;
        match K {
            1 => self.0[0] = updated(self.0[0]),
            2 => {
                for (index, word) in (0..).zip(&mut self.0) {
                    *word = std::hint::select_unpredictable(field.word == index, updated(*word), *word);
                }
            }
            _ => self.0[field.word as usize] = updated(self.0[field.word as usize]),
        }
    }

    pub fn fill(&mut self, field: Field) {
        self.set(field, field.mask.into());
    }

    #[inline(always)]
    pub fn zip(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut combined = *self;
        for word in 0..K {
            combined.0[word] = combine(self.0[word], other.0[word]);
        }
        combined
    }

    #[inline(always)]
    pub fn ones(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// A hash that is well mixed in its high bits.
    #[inline(always)]
    pub fn mixed(&self) -> u64 {
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        self.0.iter().fold(0, mix).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }
}

impl<const K: usize> Default for Key<K> {
    fn default() -> Self {
        Key::ZERO
    }
}

impl<const K: usize> Hash for Key<K> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for word in self.0 {
            hasher.write_u64(word);
        }
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const K: usize> $operator for Key<K> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(&other, u64::$method)
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const K: usize> Not for Key<K> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Key([u64::MAX; K])
    }
}

/// Fields of one width, worked on side by side. Each gives its yes or no in its top bit.
pub struct Abreast<const K: usize> {
    fields: Vec<Field>,
    tops: Key<K>,
    /// The number of that bit.
    top: u32,
}

impl<const K: usize> Abreast<K> {
    pub fn new(fields: Vec<Field>) -> Self {
        let top = fields.first().map_or(0, |field| field.mask.ilog2());
        assert!(fields.iter().all(|field| field.mask >> top == 1), "the fields have one width");
        let abreast = Abreast { fields, tops: Key::ZERO, top };
        Abreast { tops: abreast.all(1 << top), ..abreast }
    }

    /// This value in each field.
    pub fn all(&self, value: u64) -> Key<K> {
        let mut key = Key::ZERO;
        for &field in &self.fields {
            key.set(field, value);
        }
        key
    }

    /// `bound` has nothing but these fields.
    #[inline(always)]
    pub fn at_least(&self, key: Key<K>, bound: Key<K>) -> Key<K> {
        // The top bit is borrowed just if the lower bits are less, and no borrow leaves its field.
        let by_lower_bits = (key | self.tops).zip(&(bound & !self.tops), u64::wrapping_sub);
        (key & !bound | !(key ^ bound) & by_lower_bits) & self.tops
    }

    /// All the bits of the fields that say yes.
    #[inline(always)]
    pub fn filled(&self, answers: Key<K>) -> Key<K> {
        Key(answers.0.map(|tops| tops | (tops - (tops >> self.top))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_abreast_are_compared_as_one_by_one() {
        let fields = [(0, 0), (0, 3), (0, 61), (1, 7)].map(|(word, shift)| Field { word, shift, mask: 7 });
        let (abreast, mut rng) = (Abreast::<2>::new(fields.to_vec()), fastrand::Rng::with_seed(1));
        for _ in 0..1000 {
            let (key, bound) = (Key([rng.u64(..), rng.u64(..)]), rng.u64(0..8));
            let mut expected = Key::ZERO;
            for field in fields.into_iter().filter(|&field| key.get(field) >= bound) {
                expected.fill(field);
            }
            assert_eq!(abreast.filled(abreast.at_least(key, abreast.all(bound))).0, expected.0);
        }
    }
}
