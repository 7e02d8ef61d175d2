//! Power series in the weight of a set, cut off after some degree.

use num_bigint::BigInt;

/// Divides by one plus a series that has no constant term. Only the true coefficients need to fit a word.
#[inline(always)]
pub fn divide(series: &mut [i64], by_one_plus: &[i64]) {
    for degree in 1..series.len() {
        for step in 1..=degree {
            series[degree] =
                series[degree].wrapping_sub(by_one_plus[step].wrapping_mul(series[degree - step]));
        }
    }
}

pub fn product(a: &[BigInt], b: &[BigInt]) -> Vec<BigInt> {
    (0..a.len()).map(|degree| (0..=degree).map(|own| &a[own] * &b[degree - own]).sum()).collect()
}

/// The exponent is at least 1.
pub fn power(base: &[BigInt], exponent: u64) -> Vec<BigInt> {
    (0..exponent.ilog2()).rev().fold(base.to_vec(), |power, bit| {
        let square = product(&power, &power);
        if exponent >> bit & 1 == 1 { product(&square, base) } else { square }
    })
}
