//! Refusals that show their place. Lines and fields are slices of the text, so an address is a place.

use crate::base::{Error, input, text};

pub type Read<T> = Result<T, Refusal>;

/// The address of the part at fault, and the cause.
pub struct Refusal(pub usize, pub String);

/// Returns a refusal with a formatted message, about a part of the text. An empty part stands for the whole.
macro_rules! refuse_at {
    ($part:expr, $($cause:tt)*) => {
        return Err($crate::input::reader::refusal::Refusal($part.as_ptr().addr(), format!($($cause)*)))
    };
}

pub(super) use refuse_at;

impl Refusal {
    pub fn placed_in(self, text: &str) -> Error {
        let Refusal(address, cause) = self;
        let offset = address.wrapping_sub(text.as_ptr().addr());
        let Some(before) = text.get(..offset).filter(|_| !text.is_empty()) else {
            return Error::Input(cause);
        };
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let number = 1 + before.matches('\n').count();
        let column = 1 + before[start..].chars().count();
        let skipped = column.saturating_sub(60);
        let line = text[start..].lines().next().unwrap_or_default();
        let shown = text::one_line(&line.chars().skip(skipped).take(100).collect::<String>());
        let margin = " ".repeat(column - skipped - 1);
        input!("line {number}, column {column}: {cause}\n  {shown}\n  {margin}^")
    }
}
