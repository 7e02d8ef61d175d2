//! How many pieces to place, tiles to lay or cells to visit.

use super::arithmetic::{self, Expression, Measure};
use crate::board::Board;
use crate::error::{Result, refuse};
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
#[derive(Clone)]
pub enum Quantity {
    Formula { word: String, expression: Expression },
    Plain(Number),
}

impl Quantity {
    /// `min`, `max`, `any`, or whole-number arithmetic such as `8`, `2n-2` or `cells/4`. `what` is counted.
    pub fn parse(word: &str, what: &str) -> Result<Quantity> {
        if let Some(number) = text::look_up(word, &Number::NAMES) {
            return Ok(Quantity::Plain(number));
        }
        let word = text::one_line(word.trim());
        let is_negative = |expression: &Expression| word.starts_with('-') && !expression.uses(&|_| true);
        match Expression::parse(&word) {
            Some(expression) if !is_negative(&expression) => Ok(Quantity::Formula { word, expression }),
            _ => refuse!(
                "'{word:.60}' is no number of {what}; write min, max, any, 8, or arithmetic in {}, such as 2n-2 or (n+1)/2",
                arithmetic::measures()
            ),
        }
    }

    pub fn uses_shorter_side(&self) -> bool {
        match self {
            Quantity::Formula { expression, .. } => {
                expression.uses(&|measure| measure == Measure::ShorterSide)
            }
            Quantity::Plain(_) => false,
        }
    }

    pub fn on(&self, board: &Board) -> Result<Number> {
        match self {
            Quantity::Plain(number) => Ok(*number),
            Quantity::Formula { word, expression } => match expression.on(board) {
                Some(number) if number.unsigned_abs() <= u32::MAX.into() => Ok(Number::Exactly(number)),
                _ => refuse!(
                    "'{word}' is no number here: it divides by 0, is a fraction, or is past {}",
                    u32::MAX
                ),
            },
        }
    }
}
