//! What the titles of tiles say. A number in one may be the tile's copies, so each must be accounted for.

use crate::input::reader::line::{self, regex};
use crate::input::reader::refusal::{Read, refuse_at};

const NUMBERS: &str = "two three four five six seven eight nine ten eleven twelve";

/// Some titles, and the tiles right below them, each as a word such as `xx/x.`.
pub type Group<'a> = (Vec<&'a str>, Vec<String>);

/// Each tile with its copies: those that a title gives, or `each`, or 1.
pub fn entries(groups: &[Group], each: Option<&str>) -> Read<Vec<String>> {
    let total: usize = groups.iter().map(|(_, words)| words.len()).sum();
    // Titles may count the tiles from 0 or from 1. But 1 and 2 alone may be copies.
    let above = || groups.iter().flat_map(|(titles, words)| std::iter::repeat_n(titles, words.len()));
    let is_in = |(titles, place): (&Vec<&str>, usize)| titles.concat().contains(&place.to_string());
    let first = (0..2).find(|&first| total > 2 && above().zip(first..).all(is_in));
    let mut tiles = Vec::new();
    for (titles, words) in groups {
        let places = first.map_or(0..0, |first| first + tiles.len()..first + tiles.len() + words.len());
        let is_total = |number| number == total && (words.is_empty() || tiles.is_empty() && total > 3);
        let mut copies = each;
        for title in titles {
            match (amount(title), line::size(title).as_deref(), &words[..]) {
                (Some(number), _, [_]) if copies.is_none() => copies = Some(number),
                (Some(_), ..) => refuse_at!(title, "give copies once: above one tile, or as in L4:2"),
                (_, Some([_, _]), [word]) if has_size(word, title) => {}
                (_, Some([_, _]), _) => refuse_at!(title, "no such tile follows; name it in --tiles, as 1x8"),
                _ => check(title, |number| places.contains(&number) || is_total(number))?,
            }
        }
        tiles.extend(words.iter().map(|word| format!("{word}:{}", copies.unwrap_or("1"))));
    }
    if total == 0 {
        refuse_at!("", "it has no drawings; mark each cell with x, and leave a blank line between tiles");
    }
    Ok(tiles)
}

/// With or without the columns of gaps on its right.
fn has_size(word: &str, size: &str) -> bool {
    let width = |gap: &[char]| word.split('/').map(|row| row.trim_end_matches(gap).len()).fold(0, usize::max);
    [width(&[]), width(&['.'])].iter().any(|&width| line::is_size(size, [word.split('/').count(), width]))
}

/// The copies in a title such as `L x2`, `2 x L`, `L (2 copies)` or `count = 2`.
pub fn amount(title: &str) -> Option<&str> {
    let plain = regex!(
        r"(?x) ^\W* (?: (?:\w+\W+){1,2} [x×](\d+) | (\d+) \ ?[x×]\ [[:alpha:]]\w*
        | (?:\w+\W+){0,2}? (?: (\d+) \ (?i:copy|copies|times) | (?i:copies|count) \W+ (\d+) ) ) \W*$"
    );
    let is_qualified = regex!(r"(?i)\b(most|least|max|min|up|or|each)\b|\d *(\.\.|-|to) *\d").is_match(title);
    Some(plain.captures(title).filter(|_| !is_qualified)?.iter().skip(1).flatten().next()?.as_str())
}

fn check(title: &str, is_known: impl Fn(usize) -> bool) -> Read<()> {
    let explained = regex!(
        r"(?ix) (\b(no|number|piece|tile|shape|fig|figure|puzzle|problem|level|set|size|area)\b [.\ ]* |\#) \d+
        | \w+\Wcell | ^\(?\d+[.)] | \d+([-/.:]\d+){2} | \w+:"
    );
    for word in explained.replace_all(line::trim(title), " ").split(|c: char| !c.is_alphanumeric()) {
        let spelt = NUMBERS.split(' ').position(|name| name.eq_ignore_ascii_case(word)).map(|at| at + 2);
        let number = spelt.or(word.trim_matches('x').parse().ok()).filter(|number| (2..100).contains(number));
        let is_amount = regex!("(?i)^(copies|twice|thrice|unlimited|optional)$").is_match(word);
        if is_amount || number.is_some_and(|number| !is_known(number)) {
            refuse_at!(title, "this may give a tile's copies; write 'L (2 copies)', or a title as '2:'");
        }
    }
    Ok(())
}
