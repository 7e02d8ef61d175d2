//! Drawing solutions at random: a count gives each a rank, and a random rank is looked up.

use fastrand::Rng;
use num_bigint::BigUint;

use crate::base::Result;
use crate::engine::run::Run;

/// The solutions of one job, counted and ready to be drawn.
pub trait Sampler {
    fn total(&self) -> BigUint;

    /// For each rank, the values of at least the defining choices.
    fn unrank(&mut self, ranks: &[Rank], run: &Run) -> Result<Vec<Vec<bool>>>;

    /// There must be a solution.
    fn random_rank(&self, rng: &mut Rng) -> Rank {
        Rank { number: below(&self.total(), rng), element: 0 }
    }
}

/// All that is random about one draw.
pub struct Rank {
    /// Below the total.
    pub number: BigUint,
    /// Where one solution stands for its images, the symmetry to apply to it.
    pub element: usize,
}

/// A number below the bound, each as likely as any other.
pub fn below(bound: &BigUint, rng: &mut Rng) -> BigUint {
    assert_ne!(*bound, BigUint::ZERO);
    let bits = bound.bits();
    let mut bytes = vec![0; bound.bits().div_ceil(8) as usize];
    loop {
        // Taking a remainder would favour the low numbers. At least every second try fits.
        rng.fill(&mut bytes);
        let number = BigUint::from_bytes_le(&bytes) >> (8 * bytes.len() as u64 - bits);
        if number < *bound {
            return number;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A remainder of 128 random bits would fall in the first third half of the time.
    #[test]
    fn a_number_below_a_large_bound_falls_in_each_third_alike() {
        let (third, mut rng, mut hits) = (BigUint::from(1u8) << 126u8, Rng::with_seed(1), [0; 3]);
        for _ in 0..3000 {
            hits[usize::try_from(below(&(&third * 3u8), &mut rng) / &third).unwrap()] += 1;
        }
        assert!(hits.iter().all(|hits| (900..1100).contains(hits)), "{hits:?}");
    }
}
