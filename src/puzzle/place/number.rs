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

impl Number {
    /// An integer, `max`, `any`, or a formula in the shorter side such as `n` or `2n-2`.
    pub fn parse(word: &str, side: i32) -> Result<Number> {
        if let Some(number) = text::look_up(word, &[("max", Number::Max), ("any", Number::Any)]) {
            return Ok(number);
        }
        let formula = word.to_lowercase().replace(' ', "").replace("*n", "n");
        let natural = |digits: &str| digits.parse::<u32>().ok().map(i64::from);
        let value = match formula.split_once('n') {
            None => natural(&formula),
            Some((factor, rest)) => {
                let factor = if factor.is_empty() { Some(1) } else { natural(factor) };
                let term = if rest.is_empty() {
                    Some(0)
                } else {
                    rest.parse::<i32>().ok().filter(|_| rest.starts_with(['+', '-']))
                };
                factor.zip(term).map(|(factor, term)| factor * i64::from(side) + i64::from(term))
            }
        };
        value
            .map(Number::Exactly)
            .ok_or_else(|| input!("'{word}' is no number of pieces; write 8, n, n-1, 2n-2, max or any"))
    }
}
