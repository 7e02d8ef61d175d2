//! Arithmetic in place on counts, which are a few words each, the least significant first.

use num_bigint::BigUint;

/// Adds a count that is no wider, and returns whether that carries out.
#[inline(always)]
pub fn add_into(total: &mut [u64], count: &[u64]) -> bool {
    let ((low, high), mut carry) = (total.split_at_mut(count.len()), false);
    for (limb, &addend) in low.iter_mut().zip(count) {
        (*limb, carry) = limb.carrying_add(addend, carry);
    }
    carry && carry_into(high)
}

/// Adds the product of two counts to a total that has room for it.
#[inline(always)]
pub fn add_product(total: &mut [u64], a: &[u64], b: &[u64]) {
    for (shift, &factor) in a.iter().enumerate().take(total.len()) {
        // Whatever of `b` lies beyond the total is zero, or is multiplied by zero.
        let length = b.len().min(total.len() - shift);
        let ((low, high), mut carry) = (total[shift..].split_at_mut(length), 0);
        for (limb, &other) in low.iter_mut().zip(b) {
            (*limb, carry) = factor.carrying_mul_add(other, *limb, carry);
        }
        let overflows = if high.is_empty() { carry != 0 } else { add_into(high, &[carry]) };
        assert!(!overflows);
    }
}

/// Subtracts a count, unless it is the larger. Returns whether it did.
pub fn try_subtract(total: &mut [u64], count: &[u64]) -> bool {
    let (own, count) = (significant(total), significant(count));
    if own.len().cmp(&count.len()).then_with(|| own.iter().rev().cmp(count.iter().rev())).is_lt() {
        return false;
    }
    let mut borrow = false;
    for (index, limb) in total.iter_mut().enumerate() {
        (*limb, borrow) = limb.borrowing_sub(count.get(index).copied().unwrap_or(0), borrow);
    }
    true
}

/// Without the leading zeros.
#[inline(always)]
pub fn significant(count: &[u64]) -> &[u64] {
    &count[..count.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1)]
}

pub fn to_big(count: &[u64]) -> BigUint {
    count.iter().rev().fold(BigUint::ZERO, |high, &limb| (high << 64u8) + limb)
}

/// Adds one, and returns whether that carries out too.
fn carry_into(limbs: &mut [u64]) -> bool {
    for limb in limbs {
        *limb = limb.wrapping_add(1);
        if *limb != 0 {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_and_differences_are_those_of_big_integers() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut count = || -> Vec<u64> {
            (0..rng.usize(1..4)).map(|_| [0, 1, u64::MAX, rng.u64(..)][rng.usize(..4)]).collect()
        };
        for _ in 0..1000 {
            let (a, b, mut total) = (count(), count(), vec![7, 0, 0, 0, 0, 0, 0]);
            add_product(&mut total, &a, &b);
            assert_eq!(to_big(&total), to_big(&a) * to_big(&b) + 7u8);

            let mut rest = a.clone();
            assert_eq!(try_subtract(&mut rest, &b), to_big(&a) >= to_big(&b));
            assert_eq!(
                to_big(&rest),
                if to_big(&a) >= to_big(&b) { to_big(&a) - to_big(&b) } else { to_big(&a) }
            );
        }
    }
}
