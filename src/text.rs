//! Text as people save it and mistype it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;

use crate::error::{Error, Result, input, refuse};
use crate::limits::{self, Limit};

pub fn read_file(path: &Path) -> Result<String> {
    read(File::open(path).map_err(Error::reading(path))?, path, &limits::FILE_BYTES)
}

/// Reads a whole stream of bounded size as text. `name` is for messages.
pub fn read(stream: impl Read, name: &Path, limit: &Limit) -> Result<String> {
    let mut bytes = Vec::new();
    stream.take(limit.most + 1).read_to_end(&mut bytes).map_err(Error::reading(name))?;
    limit.check(bytes.len())?;
    decode(&bytes).map_err(|error| error.within(name.display()))
}

/// Turns UTF-8, UTF-16 or Latin-1 into text with LF line ends and no byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), str::to_owned),
    };
    if text.contains('\0') {
        refuse!("this is not a text file");
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    let text = String::from_utf16(&units).ok().filter(|_| rest.is_empty());
    text.ok_or_else(|| input!("this is neither UTF-8 nor whole UTF-16 text"))
}

/// The rows of a grid, numbered from 1, without a forum's code fences. A text of one line has `/` between them.
pub fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let rows = text.split(if text.trim().contains('\n') { '\n' } else { '/' });
    (1..).zip(rows.map(|row| row.trim_matches(['\r', '\n']))).filter(|(_, row)| !row.starts_with("```"))
}

/// A complaint about one place in a text, which shows that place. Both numbers count from 1.
pub fn complain_at(line_number: usize, column: usize, line: &str, cause: &str) -> Error {
    let skipped = column.saturating_sub(60);
    let shown: String = line.chars().skip(skipped).take(100).collect();
    let margin = " ".repeat(column - skipped - 1);
    input!("line {line_number}, column {column}: {cause}\n  {}\n  {margin}^", one_line(&shown))
}

/// The text with line breaks and other control characters turned into spaces.
pub fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// Looks a word up in a table, in any letter case, singular or plural.
pub fn look_up<T: Clone>(word: &str, table: &[(&str, T)]) -> Option<T> {
    let word = word.trim().to_lowercase().replace('_', "-");
    let stems = [Some(word.as_str()), word.strip_suffix('s'), word.strip_suffix("es")];
    let mut forms =
        stems.into_iter().flatten().flat_map(|stem| ["", "s", "es"].map(|ending| stem.to_owned() + ending));
    let entry = forms.find_map(|form| table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&form)));
    entry.map(|(_, value)| value.clone())
}

/// Like [`look_up`], but a miss is an error that offers the right words.
pub fn choose<T: Clone>(what: &str, word: &str, table: &[(&str, T)]) -> Result<T> {
    look_up(word, table).ok_or_else(|| unknown(what, word, table.iter().map(|&(name, _)| name)))
}

pub fn unknown<'a>(what: &str, word: &str, names: impl IntoIterator<Item = &'a str>) -> Error {
    let names = names.into_iter().collect_vec();
    let word: String = one_line(word).chars().take(60).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &name.to_lowercase());
    let nearest = names.iter().min_by_key(|name| distance(name));
    match nearest.filter(|name| distance(name) <= name.len().div_ceil(3)) {
        Some(name) => input!("unknown {what} '{word}'; did you mean '{name}'?"),
        None => input!("unknown {what} '{word}'; choose from {}", names.join(", ")),
    }
}

/// "1 cell", "2 cells", "3 dominoes".
pub fn plural(number: usize, noun: &str) -> String {
    let ending = match noun.chars().last() {
        _ if number == 1 => "",
        Some('o' | 's' | 'z') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}
