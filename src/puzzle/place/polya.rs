//! Pólya's argument (1918) that n pieces, or n - 1, do not fit the n x n torus, from the lines of the piece.
//!
//! A family of n lines is told apart by a linear form, such as x + y. With a piece on each line, the form takes every
//! value mod n, so the d-th powers of every such form have one and the same sum. But any d + 2 forms have a linear
//! relation between their d-th powers, which that sum may not meet. It never does if d + 1 is a prime that divides n,
//! and the forms all differ in direction modulo that prime. Queens have the forms for 2 and for 3.
//!
//! With n - 1 pieces each form misses one value. The origin can be put where two of them miss 0, and the sums then show
//! what the others miss. So the relation can still be tried, and it refutes n - 1 queens where 3 or 4 divides n, as
//! Monsky (1989) found.

use itertools::{Itertools, izip};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::placement::Placement;
use crate::board::Offset;

/// The factors of x, to the right, and of y, up.
type LinearForm = (i64, i64);

/// For n - 1 pieces every set of the forms is tried, so only so many of them are.
const MOST_FORMS_TO_COMBINE: usize = 8;

impl Placement {
    pub fn polya(&self) -> Option<String> {
        let n = i64::from(self.board.frame.modulus()?);
        if !self.is_peaceful() || self.switches.sides || self.is_blocked() {
            return None;
        }
        match n - self.number.fixed()? {
            0 => on_every_line(&self.forms(), n),
            1 => on_all_lines_but_one(&self.forms(), n),
            _ => None,
        }
    }

    /// Those of the lines of n cells along which every kind of piece attacks all the way, the simplest first.
    fn forms(&self) -> Vec<LinearForm> {
        let (frame, n) = (self.board.frame, self.board.frame.rows);
        let attacks = self.pieces.iter().map(|piece| piece.attacks(&frame)).collect_vec();
        let is_attack =
            |offset: Offset| attacks.iter().all(|own| own.binary_search(&frame.wrap(offset)).is_ok());
        let steps = self.pieces[0].rides.iter().map(|ride| {
            let divisor = ride.step.x.gcd(&ride.step.y);
            (ride.step.x / divisor, ride.step.y / divisor)
        });
        let lines = steps.filter(|&(right, down)| (1..n).all(|k| is_attack(Offset::flat(right, down) * k)));
        let forms = lines.map(|(right, down)| if down == 0 { (0, 1) } else { (down.into(), right.into()) });
        forms.sorted_by_key(|&(a, b): &LinearForm| (a + b.abs(), -a, -b)).dedup().collect()
    }
}

fn determinant((a, b): LinearForm, (c, d): LinearForm) -> i64 {
    a * d - b * c
}

fn on_every_line(forms: &[LinearForm], n: i64) -> Option<String> {
    let is_prime = |&p: &i64| (2..p).all(|divisor| p % divisor != 0);
    let mut primes = (2..forms.len() as i64).filter(|p| n % p == 0).filter(is_prime);
    primes.find_map(|p| {
        let mut apart: Vec<LinearForm> = Vec::new();
        for &form in forms {
            if apart.iter().all(|&other| determinant(form, other) % p != 0) {
                apart.push(form);
            }
        }
        (apart.len() as i64 == p + 1).then(|| contradiction(&apart, n))?
    })
}

fn on_all_lines_but_one(forms: &[LinearForm], n: i64) -> Option<String> {
    let forms = forms.iter().copied().unique().take(MOST_FORMS_TO_COMBINE).collect_vec();
    let axes = forms.iter().copied().array_combinations().find(|&[a, b]| determinant(a, b).abs() == 1)?;
    // The values of a form add up to this, less the one that it misses.
    let all = n * (n - 1) / 2;
    let missed = |form: LinearForm| {
        let factors = determinant(form, axes[1]) + determinant(axes[0], form);
        (all % n * (1 - factors * determinant(axes[0], axes[1]))).rem_euclid(n)
    };
    // The first powers have given what is missed, so they can refute nothing.
    forms.iter().copied().powerset().filter(|forms| forms.len() >= 4).find_map(|forms| {
        let power = forms.len() as u32 - 2;
        // A power changes by a multiple of this when n is added to its base.
        let modulus = n * i64::from(power).gcd(&n);
        let all: BigInt = (0..n).map(|value| BigInt::from(value).pow(power)).sum();
        let sums = forms.iter().map(|&form| (&all - BigInt::from(missed(form)).pow(power)) % modulus).collect_vec();
        Some(format!(
            "with {} pieces, each family of lines has one empty; if those are {} = 0 and {} = 0, then {} miss {} mod {n}, \
             so their {} are {} mod {modulus}; but {}",
            n - 1,
            spelt(axes[0]),
            spelt(axes[1]),
            listed(forms.iter().map(|&form| spelt(form))),
            listed(forms.iter().map(|&form| missed(form).to_string())),
            sums_of(power),
            listed(sums.iter().map(BigInt::to_string)),
            broken_relation(&forms, &sums, modulus)?,
        ))
    })
}

/// The argument in words, if the relation between these forms refutes their common sum.
fn contradiction(forms: &[LinearForm], n: i64) -> Option<String> {
    let power = forms.len() as u32 - 2;
    let sum = (0..n).map(|value| BigInt::from(value).pow(power)).sum::<BigInt>() % n;
    Some(format!(
        "with a piece on every line, {} each take every value mod {n}, so their {} are all {sum}; but {}",
        listed(forms.iter().map(|&form| spelt(form))),
        sums_of(power),
        broken_relation(forms, &vec![sum.clone(); forms.len()], n)?,
    ))
}

/// The relation between the powers of these forms, if their sums do not meet it.
fn broken_relation(forms: &[LinearForm], sums: &[BigInt], modulus: i64) -> Option<String> {
    let (power, factors) = (forms.len() as u32 - 2, relation(forms));
    if (factors.iter().zip(sums).map(|(factor, sum)| factor * sum).sum::<BigInt>() % modulus).is_zero() {
        return None;
    }
    let side = |is_left: bool| {
        let terms = izip!(&factors, forms, sums).filter(|(factor, ..)| factor.is_positive() == is_left);
        let times = |sum: &BigInt| {
            let weight: BigInt = terms.clone().filter(|term| term.2 == sum).map(|term| term.0.abs()).sum();
            if weight.is_one() { sum.to_string() } else { format!("{weight} * {sum}") }
        };
        let total = terms.clone().map(|term| term.2).unique().map(times).join(" + ");
        (terms.clone().map(|(factor, &form, _)| term(&factor.abs(), form, power)).join(" + "), total)
    };
    let ((left, left_total), (right, right_total)) = (side(true), side(false));
    Some(format!("{left} = {right}, and {left_total} is not {right_total} mod {modulus}"))
}

fn sums_of(power: u32) -> String {
    match power {
        1 => "sums".to_owned(),
        2 => "sums of squares".to_owned(),
        _ => format!("sums of the powers ^{power}"),
    }
}

/// Such as `x, y and x + y`.
fn listed(words: impl Iterator<Item = String>) -> String {
    let mut words = words.collect_vec();
    let last = words.pop().unwrap_or_default();
    format!("{} and {last}", words.join(", "))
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
