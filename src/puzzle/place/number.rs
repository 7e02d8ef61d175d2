//! How many pieces to place.

use crate::error::{Result, input};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// Negative where a formula such as `n-2` meets a small board. Nothing then fits.
    Exactly(i64),
    /// The most that fit. It is settled before anything is counted.
    Max,
    Any,
}

/// The number as it is asked for, which may depend on the board.
#[derive(Clone, Copy)]
pub enum Quantity {
    /// So many times the shorter side, and so many more.
    Linear {
        factor: i64,
        term: i64,
    },
    Max,
    Any,
}

impl Quantity {
    /// An integer, `max`, `any`, or a formula in the shorter side such as `n` or `2n-2`.
    pub fn parse(word: &str) -> Result<Quantity> {
        let named = text::look_up(word, &[("max", Quantity::Max), ("any", Quantity::Any)]);
        let quantity =
            named.or_else(|| Quantity::linear(&word.to_lowercase().replace(' ', "").replace("*n", "n")));
        quantity.ok_or_else(|| input!("'{word}' is no number of pieces; write 8, n, n-1, 2n-2, max or any"))
    }

    fn linear(formula: &str) -> Option<Quantity> {
        let natural = |digits: &str| digits.parse::<u32>().ok().map(i64::from);
        let Some((factor, rest)) = formula.split_once('n') else {
            return Some(Quantity::Linear { factor: 0, term: natural(formula)? });
        };
        let term = match rest.chars().next() {
            None => 0,
            Some('+' | '-') => rest.parse::<i32>().ok()?.into(),
            Some(_) => return None,
        };
        Some(Quantity::Linear { factor: if factor.is_empty() { 1 } else { natural(factor)? }, term })
    }

    pub fn at(self, side: i32) -> Number {
        match self {
            Quantity::Linear { factor, term } => Number::Exactly(factor * i64::from(side) + term),
            Quantity::Max => Number::Max,
            Quantity::Any => Number::Any,
        }
    }
}
