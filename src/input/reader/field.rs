//! What a field means to every use.

use itertools::Itertools;

pub const BLANKS: &str = ".-_?·□⬜◻☐▫";

/// A whole number as programs print it: `7`, `07`, `-1`, `7.`, `7.0`, `7e+00` or `True`.
pub fn number(field: &str) -> Option<i64> {
    match field {
        "true" | "True" | "TRUE" => Some(1),
        "false" | "False" | "FALSE" => Some(0),
        _ if field.starts_with('.') => None,
        _ => field.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| value as i64),
    }
}

pub fn is_digits(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

/// How programs print a missing value.
pub fn is_null(field: &str) -> bool {
    ["null", "None", "nan", "NaN"].contains(&field)
}

/// The one mark that a field stands for: `X` for `XX`, and `1` for `1.0`.
pub fn mark(field: &str) -> Option<char> {
    match number(field) {
        Some(number) => char::from_digit(number.try_into().ok()?, 10),
        None => field.chars().all_equal_value().ok(),
    }
}

/// Whether it says that nothing is there, as `.`, `--` and `null` do.
pub fn is_blank(field: &str) -> bool {
    field.is_empty() || is_null(field) || mark(field).is_some_and(|mark| BLANKS.contains(mark))
}

/// Whether it is a value, though it may be spelt in letters.
pub fn is_value(field: &str) -> bool {
    number(field).is_some() || is_null(field)
}
