//! How many pieces to place, tiles to lay or cells to visit.

use crate::board::Board;
use crate::error::{Result, input};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// Negative where a formula such as `n-2` meets a small board. Nothing then fits.
    Exactly(i64),
    /// The fewest or the most that a solution has. These are settled before anything is counted.
    Min,
    Max,
    Any,
}

impl Number {
    const NAMES: [(&str, Number); 3] = [("min", Number::Min), ("max", Number::Max), ("any", Number::Any)];

    pub fn fixed(self) -> Option<i64> {
        if let Number::Exactly(number) = self { Some(number) } else { None }
    }

    /// As it would be typed.
    pub fn word(self) -> String {
        let name = Number::NAMES.iter().find(|entry| entry.1 == self);
        name.map_or_else(|| self.fixed().unwrap_or_default().to_string(), |entry| entry.0.to_owned())
    }

    /// Such as "the most queens". `counted` spells a fixed number of them.
    pub fn describe(self, plural: &str, counted: impl Fn(i64) -> String) -> String {
        match self {
            Number::Exactly(number) => counted(number),
            Number::Min => format!("the fewest {plural}"),
            Number::Max => format!("the most {plural}"),
            Number::Any => format!("any number of {plural}"),
        }
    }

    /// The same for a plain noun.
    pub fn of(self, noun: &str) -> String {
        let plural = text::many(noun);
        self.describe(&plural, |number| format!("{number} {}", if number == 1 { noun } else { &plural }))
    }
}

/// The number as it is asked for, which may depend on the board.
#[derive(Clone, Copy)]
pub enum Quantity {
    /// The shorter side times `factor`, over `divisor` and rounded down, plus `term`.
    Linear {
        factor: i64,
        divisor: i64,
        term: i64,
    },
    Plain(Number),
}

impl Quantity {
    /// An integer, `min`, `max`, `any`, or a formula in the shorter side such as `n`, `2n-2` or `n/2`.
    /// `what` is counted.
    pub fn parse(word: &str, what: &str) -> Result<Quantity> {
        let named = text::look_up(word, &Number::NAMES).map(Quantity::Plain);
        let quantity =
            named.or_else(|| Quantity::linear(&word.to_lowercase().replace(' ', "").replace("*n", "n")));
        quantity.ok_or_else(|| {
            input!("'{word}' is no number of {what}; write 8, n, n-1, 2n-2, n/2, min, max or any")
        })
    }

    fn linear(formula: &str) -> Option<Quantity> {
        let natural = |digits: &str| digits.parse::<u32>().ok().map(i64::from);
        let Some((factor, rest)) = formula.split_once('n') else {
            return Some(Quantity::Plain(Number::Exactly(natural(formula)?)));
        };
        let (over, term) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        Some(Quantity::Linear {
            factor: if factor.is_empty() { 1 } else { natural(factor)? },
            divisor: if over.is_empty() {
                1
            } else {
                natural(over.strip_prefix('/')?).filter(|&by| by > 0)?
            },
            term: if term.is_empty() { 0 } else { term.parse::<i32>().ok()?.into() },
        })
    }

    pub fn on(self, board: &Board) -> Number {
        let side = board.frame.rows.min(board.frame.cols);
        match self {
            Quantity::Linear { factor, divisor, term } => {
                Number::Exactly(factor * i64::from(side) / divisor + term)
            }
            Quantity::Plain(number) => number,
        }
    }
}
