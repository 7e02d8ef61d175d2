//! Pólya's argument (1918) that n pieces do not fit the n x n torus, from the lines of the piece.
//!
//! A family of n lines is told apart by a linear form, such as x + y. With a piece on each line, the form takes every
//! value mod n, so the d-th powers of every such form have one and the same sum. But any d + 2 forms have a linear
//! relation between their d-th powers, which that sum may not meet. It never does if d + 1 is a prime that divides n,
//! and the forms all differ in direction modulo that prime. Queens have the forms for 2 and for 3.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::placement::Placement;
use crate::board::Offset;

/// The factors of x, to the right, and of y, up.
type LinearForm = (i64, i64);

impl Placement {
    pub fn polya(&self) -> Option<String> {
        let n = i64::from(self.board.frame.rows);
        let fills_lines = self.board.frame.modulus().is_some()
            && self.number.fixed() == Some(n)
            && !self.switches.may_attack
            && !self.is_blocked();
        let forms = if fills_lines { self.forms() } else { return None };
        let is_prime = |&p: &i64| (2..p).all(|divisor| p % divisor != 0);
        let mut primes = (2..forms.len() as i64).filter(|p| n % p == 0).filter(is_prime);
        primes.find_map(|p| {
            let mut apart: Vec<LinearForm> = Vec::new();
            for &form in &forms {
                if apart.iter().all(|&other| determinant(form, other) % p != 0) {
                    apart.push(form);
                }
            }
            (apart.len() as i64 == p + 1).then(|| contradiction(&apart, n))?
        })
    }

    /// Those of the lines of n cells along which every kind of piece attacks all the way, the simplest first.
    fn forms(&self) -> Vec<LinearForm> {
        let (frame, n) = (self.board.frame, self.board.frame.rows);
        let attacks = self.pieces.iter().map(|piece| piece.attacks(&frame)).collect_vec();
        let is_attack =
            |offset: Offset| attacks.iter().all(|own| own.binary_search(&frame.wrap(offset)).is_ok());
        let steps = self.pieces[0].rides.iter().map(|ride| {
            let divisor = ride.step.0.gcd(&ride.step.1);
            (ride.step.0 / divisor, ride.step.1 / divisor)
        });
        let lines = steps.filter(|&(right, down)| (1..n).all(|k| is_attack((k * right, k * down))));
        let forms = lines.map(|(right, down)| if down == 0 { (0, 1) } else { (down.into(), right.into()) });
        forms.sorted_by_key(|&(a, b): &LinearForm| (a + b.abs(), -a, -b)).dedup().collect()
    }
}

fn determinant((a, b): LinearForm, (c, d): LinearForm) -> i64 {
    a * d - b * c
}

/// The argument in words, if the relation between these forms refutes their common sum.
fn contradiction(forms: &[LinearForm], n: i64) -> Option<String> {
    let power = forms.len() as u32 - 2;
    let sum = (0..n).map(|value| BigInt::from(value).pow(power)).sum::<BigInt>() % n;
    let factors = relation(forms);
    if (factors.iter().sum::<BigInt>() * &sum % n).is_zero() {
        return None;
    }
    let side = |is_left: bool| {
        let terms = factors.iter().zip(forms).filter(|(factor, _)| factor.is_positive() == is_left);
        let weight: BigInt = terms.clone().map(|(factor, _)| factor.abs()).sum();
        let total = if weight.is_one() { sum.to_string() } else { format!("{weight} * {sum}") };
        (terms.map(|(factor, &form)| term(&factor.abs(), form, power)).join(" + "), total)
    };
    let ((left, left_total), (right, right_total)) = (side(true), side(false));
    let sums = match power {
        1 => "sums".to_owned(),
        2 => "sums of squares".to_owned(),
        _ => format!("sums of the powers ^{power}"),
    };
    let (last, others) = forms.split_last()?;
    Some(format!(
        "with a piece on every line, {} and {} each take every value mod {n}, so their {sums} are all {sum}; \
         but {left} = {right}, and {left_total} is not {right_total} mod {n}",
        others.iter().map(|&form| spelt(form)).join(", "),
        spelt(*last),
    ))
}

/// The least factors with which the powers of the forms add up to 0, by Vandermonde's determinant.
fn relation(forms: &[LinearForm]) -> Vec<BigInt> {
    let minor = |left_out: usize| {
        let others = forms.iter().enumerate().filter(|&(index, _)| index != left_out).map(|(_, &form)| form);
        let product: BigInt =
            others.array_combinations().map(|[a, b]| BigInt::from(determinant(a, b))).product();
        if left_out.is_even() { product } else { -product }
    };
    let minors = (0..forms.len()).map(minor).collect_vec();
    let divisor = minors.iter().fold(BigInt::ZERO, |divisor, minor| divisor.gcd(minor)) * minors[0].signum();
    minors.iter().map(|minor| minor / &divisor).collect()
}

/// Such as `x - 2y`.
fn spelt((a, b): LinearForm) -> String {
    let times =
        |factor: i64, name: &str| if factor == 1 { name.to_owned() } else { format!("{factor}{name}") };
    match (a, b) {
        (_, 0) => times(a, "x"),
        (0, _) => times(b, "y"),
        _ => format!("{} {} {}", times(a, "x"), if b > 0 { '+' } else { '-' }, times(b.abs(), "y")),
    }
}

/// Such as `3(x - 2y)^2`.
fn term(factor: &BigInt, form: LinearForm, power: u32) -> String {
    let factor = if factor.is_one() { String::new() } else { factor.to_string() };
    let base = if form.0 == 0 || form.1 == 0 { spelt(form) } else { format!("({})", spelt(form)) };
    if power == 1 { format!("{factor}{base}") } else { format!("{factor}{base}^{power}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_relation_holds_at_every_point() {
        let forms = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (1, -2)];
        for (used, x, y) in itertools::iproduct!(3..=8, -3..4, -3..4) {
            let powers = forms.iter().map(|(a, b)| BigInt::from(a * x + b * y).pow(used as u32 - 2));
            let factors = relation(&forms[..used]);
            assert!(factors.iter().all(|factor| !factor.is_zero()));
            assert_eq!(
                factors.iter().zip(powers).map(|(factor, power)| factor * power).sum::<BigInt>(),
                BigInt::ZERO
            );
        }
    }
}
