//! A range of numbers as users write it: `2`, `0..1` or `1..`. A list of those is a set.

use crate::base::{Result, input, text};
use crate::problem::Totals;
use crate::puzzle::Span;

/// For a message.
pub const FORMS: &str = "a number, a rising range such as 0..1 or 1.., or 'any'";

pub fn parse(word: &str) -> Option<Span> {
    let word = word.trim();
    let Some((least, most)) = word.split_once("..") else {
        let is_any = word.eq_ignore_ascii_case("any");
        return if is_any { Some(Span::ANY) } else { word.parse().ok().map(Span::exactly) };
    };
    let (least, most) = (least.trim().parse().ok()?, most.trim());
    if most.is_empty() {
        return Some(Span { least, most: None });
    }
    let most = most.parse().ok().filter(|&most| least <= most)?;
    Some(Span { least, most: Some(most) })
}

/// The entries of this option, unless it has none.
pub fn parse_set(key: &str, entries: &[String]) -> Result<Option<Totals>> {
    let range = |entry: &String| {
        let wrong = || input!("--{key} '{:.60}': each entry is {FORMS}", text::one_line(entry));
        parse(entry).map(|span| span.least..=span.most.unwrap_or(u32::MAX)).ok_or_else(wrong)
    };
    let ranges = entries.iter().map(range).collect::<Result<Vec<_>>>()?;
    Ok((!ranges.is_empty()).then(|| Totals::new(ranges)))
}
