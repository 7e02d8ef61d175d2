//! How many pieces to place, tiles to lay or cells to visit.

use crate::base::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// Negative where a formula such as `n-2` meets a small board. Nothing then fits.
    Exactly(i64),
    /// The fewest or the most that a solution has. These are settled before anything is counted.
    Min,
    Max,
    Any,
}

/// Which grade is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Least,
    Greatest,
}

impl Goal {
    #[inline(always)]
    pub fn prefers(self, grade: u32, other: u32) -> bool {
        if self == Goal::Least { grade < other } else { grade > other }
    }
}

impl Number {
    pub const NAMES: [(&str, Number); 3] = [("min", Number::Min), ("max", Number::Max), ("any", Number::Any)];

    pub fn fixed(self) -> Option<i64> {
        if let Number::Exactly(number) = self { Some(number) } else { None }
    }

    pub fn is_extreme(self) -> bool {
        matches!(self, Number::Min | Number::Max)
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
