//! Fitting a linear recurrence to a sequence, in whole numbers.
//!
//! The algorithm is Berlekamp and Massey's, without fractions. It reads the sequence from its end, so that early
//! terms may be exceptions: a recurrence whose last coefficient is not 0 runs backwards just as well.

use std::fmt;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::base::{Control, Result, text};

/// A linear recurrence that the counts of a range meet. It is fitted, and not proved. `Display` gives all of it.
///
/// The sizes are `step` k + r for one r below the step, and a(k) is the count for that size.
///
/// ```
/// let spec = boardsat::Model::new("tile", "2x1..20").with("tiles", "domino")?.spec()?;
/// let fibonacci = spec.recurrence(&Default::default(), |_| {})?.unwrap();
/// assert_eq!(fibonacci.coefficients, [1.into(), 1.into()]);
/// assert_eq!((fibonacci.from, fibonacci.confirmed), (3, 16));
/// assert_eq!(fibonacci.generating_function(), "(x + x^2)/(1 - x - x^2)");
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recurrence {
    /// Those of a(k-1), a(k-2) and so on. The last is never 0, and their number is the order.
    pub coefficients: Vec<BigInt>,
    /// The first size whose count it gives.
    pub from: usize,
    /// From one size to the next.
    pub step: usize,
    /// The counts that it gives, beyond the one that each coefficient takes to fit.
    pub confirmed: usize,
    /// That of the generating function, from x^0 up.
    numerator: Vec<BigInt>,
}

/// Whole numbers whose products with the terms, from any one back, add up to 0. The first is not 0.
type Relation = Vec<BigInt>;

/// A recurrence, and how many of the last terms meet it, those that it starts from included.
struct Fit {
    coefficients: Vec<BigInt>,
    terms: usize,
}

impl Fit {
    /// `None` if it does not give the last term, or has fractions. By Fatou's lemma, the shortest recurrence of an
    /// endless sequence of integers has none.
    fn new(backwards: &Relation, terms: usize) -> Option<Fit> {
        let (leading, others) = backwards.split_last().filter(|(leading, _)| leading.magnitude().is_one())?;
        let coefficients = others.iter().rev().map(|factor| -factor * leading).collect();
        Some(Fit { coefficients, terms })
    }

    fn confirmed(&self) -> usize {
        self.terms.saturating_sub(2 * self.coefficients.len())
    }
}

impl Recurrence {
    /// A fit that fewer terms have [`confirmed`](Self::confirmed) may well be chance.
    pub const CONVINCING: usize = 10;

    /// Of those that are the shortest for some of the last counts, the one that the most counts confirm.
    pub(crate) fn fit(
        counts: &[BigUint],
        first_size: usize,
        step: usize,
        control: &Control,
    ) -> Result<Option<Recurrence>> {
        // Zeros meet every recurrence, so they confirm none.
        if counts.iter().all(Zero::is_zero) {
            return Ok(None);
        }
        let counts = counts.iter().cloned().map(BigInt::from).collect_vec();
        let Some(fit) = best_fit(&counts.iter().rev().cloned().collect_vec(), control)? else {
            return Ok(None);
        };
        let confirmed = fit.confirmed();
        let first_given = counts.len() - fit.terms + fit.coefficients.len();
        let residue = |index: usize| &counts[index] - weighted(&fit.coefficients, &counts[..index]);
        assert!(
            (first_given..counts.len()).all(|index| residue(index).is_zero()),
            "it gives the later counts"
        );
        let numerator =
            std::iter::repeat_n(BigInt::ZERO, first_size / step).chain((0..first_given).map(residue));
        let numerator = numerator.collect();
        let from = first_size + step * first_given;
        Ok(Some(Recurrence { coefficients: fit.coefficients, from, step, confirmed, numerator }))
    }

    /// The sum of a(k) x^k from the first board on, as a quotient that a computer algebra system can read.
    pub fn generating_function(&self) -> String {
        let power = |exponent| match exponent {
            0 => String::new(),
            1 => "x".into(),
            _ => format!("x^{exponent}"),
        };
        let denominator = [BigInt::one()].into_iter().chain(self.coefficients.iter().map(|own| -own));
        format!("({})/({})", sum(self.numerator.iter().cloned(), power), sum(denominator, power))
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = match (self.step, self.from % self.step) {
            (1, _) => "k".to_owned(),
            (step, 0) => format!("{step}k"),
            (step, rest) => format!("{step}k + {rest}"),
        };
        writeln!(
            f,
            "a(k) = {}",
            sum(self.coefficients.iter().cloned(), |back| format!("a(k-{})", back + 1))
        )?;
        writeln!(
            f,
            "order {}, from size {} on, where a(k) is the count for size {size}",
            self.coefficients.len(),
            self.from
        )?;
        writeln!(f, "generating function {}", self.generating_function())?;
        writeln!(f, "fitted, not proved: confirmed by {}", text::plural(self.confirmed, "more term"))
    }
}

/// The first factor goes with the last term.
fn weighted(factors: &[BigInt], terms: &[BigInt]) -> BigInt {
    factors.iter().zip(terms.iter().rev()).map(|(factor, term)| factor * term).sum()
}

fn best_fit(terms: &[BigInt], control: &Control) -> Result<Option<Fit>> {
    // The relation for the terms so far, and the last shorter one with where it failed and by how much.
    let mut relation = vec![BigInt::one()];
    let mut shorter = vec![BigInt::one()];
    let mut failed_at = 0;
    let mut failure = BigInt::one();
    let mut best: Option<Fit> = None;
    for read in 0..=terms.len() {
        control.check()?;
        let order = relation.len() - 1;
        let to_beat = best.as_ref().map_or(0, Fit::confirmed);
        if 2 * order + to_beat >= terms.len() {
            break;
        }
        let miss = terms.get(..=read).map(|terms| weighted(&relation, terms));
        if miss.as_ref().is_some_and(BigInt::is_zero) {
            continue;
        }
        best = Fit::new(&relation, read).filter(|fit| fit.confirmed() > to_beat).or(best);
        let Some(miss) = miss else { break };

        // The shorter relation, moved up to this term, cancels the miss.
        let shift = read + 1 - failed_at;
        let mut next = relation.iter().map(|own| own * &failure).collect_vec();
        next.resize(order.max(read + 1 - order) + 1, BigInt::ZERO);
        for (own, other) in next[shift..].iter_mut().zip(&shorter) {
            *own -= other * &miss;
        }
        let before = std::mem::replace(&mut relation, in_lowest_terms(next));
        if relation.len() > before.len() {
            (shorter, failed_at, failure) = (before, read + 1, miss);
        }
    }
    Ok(best)
}

fn in_lowest_terms(relation: Relation) -> Relation {
    // After the first few, most remainders are 0, which spares the slow gcd.
    let divisor = relation.iter().fold(relation[0].abs(), |divisor, own| divisor.gcd(&(own % &divisor)));
    relation.into_iter().map(|own| own / &divisor).collect()
}

/// Such as `1 - x + 5*x^2`.
fn sum(factors: impl Iterator<Item = BigInt>, name: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for (index, factor) in factors.enumerate().filter(|(_, factor)| !factor.is_zero()) {
        text += match (text.is_empty(), factor.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (factor.magnitude(), name(index)) {
            (size, name) if name.is_empty() => size.to_string(),
            (size, name) if size.is_one() => name,
            (size, name) => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Cancel;

    fn fit(counts: impl IntoIterator<Item = impl Into<BigUint>>) -> Option<Recurrence> {
        let control = Control::new(None, u64::MAX, &Cancel::default());
        Recurrence::fit(&counts.into_iter().map(Into::into).collect_vec(), 1, 1, &control).unwrap()
    }

    #[test]
    fn a_random_recurrence_is_found_after_any_number_of_exceptions() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (order, exceptions) = (rng.usize(1..7), rng.usize(0..30));
            let mut coefficients = (0..order).map(|_| BigInt::from(rng.u8(..4))).collect_vec();
            coefficients[order - 1] += 1;
            let mut terms = (0..exceptions + order).map(|_| BigInt::from(rng.u64(..))).collect_vec();
            for _ in 0..order + 5 {
                terms.push(weighted(&coefficients, &terms));
            }
            let found = fit(terms.iter().map(|term| term.magnitude().clone())).unwrap();
            assert_eq!(
                (found.coefficients, found.from, found.confirmed),
                (coefficients, exceptions + order + 1, 5)
            );
        }
    }

    #[test]
    fn zeros_are_terms_like_any_other_unless_all_are() {
        let ends = fit([0u8, 3, 0, 0, 0]).unwrap();
        assert_eq!((ends.coefficients.len(), ends.from, ends.confirmed), (0, 3, 3));
        assert_eq!(ends.generating_function(), "(3*x^2)/(1)");
        assert_eq!(fit([0u8; 4]), None);

        // Its last five zeros would confirm a recurrence of order 0.
        let period = fit((1..=29).map(|size| u8::from(size % 6 == 0))).unwrap();
        assert_eq!((period.generating_function().as_str(), period.confirmed), ("(x^6)/(1 - x^6)", 17));
    }

    #[test]
    fn what_cannot_go_on_in_whole_numbers_is_no_recurrence() {
        assert_eq!(fit((1..=30u32).map(|n| (1..=n).product::<BigUint>())), None);
        assert_eq!(fit((0..20).rev().map(|power| 1u32 << power)), None);
        assert_eq!(fit([1u8, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 7]), None);
    }
}
