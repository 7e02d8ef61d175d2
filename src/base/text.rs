//! Text as people save it and mistype it, for a front end that should read and speak as the library does.
//!
//! ```
//! use boardsat::text;
//!
//! assert_eq!(text::read(&b"\xef\xbb\xbfxx\r\nx."[..], "a board".as_ref())?, "xx\nx.");
//! assert_eq!(text::choose("task", "Counts", &[("count", 1), ("solve", 2)])?, 1);
//! assert_eq!((text::plural(2, "domino"), text::one_line("a\nb")), ("2 dominoes".into(), "a b".into()));
//! # Ok::<(), boardsat::Error>(())
//! ```

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::error::{Error, Result, input, refuse};
use super::limits::{self, Limit};

/// What [`read`] makes of a byte that is not UTF-8. It is harmless in a title, but as a mark it may have been
/// a cell (`×`) or a gap (`·`). Guessing the code page is no cure: rows of marks pass for Chinese or Thai.
pub(crate) const ILLEGIBLE: char = char::REPLACEMENT_CHARACTER;

pub(crate) fn read_file(path: &Path) -> Result<String> {
    read(File::open(path).map_err(Error::reading(path))?, path)
}

/// Reads a whole stream of up to 64 MiB as text with LF line ends: UTF-8, or what a byte-order mark says.
/// `name` is for messages.
pub fn read(stream: impl Read, name: &Path) -> Result<String> {
    read_within(stream, name, &limits::FILE_BYTES)
}

pub(crate) fn read_within(stream: impl Read, name: &Path, limit: &Limit) -> Result<String> {
    let mut bytes = Vec::new();
    stream.take(limit.most + 1).read_to_end(&mut bytes).map_err(Error::reading(name))?;
    limit.check(bytes.len())?;
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        refuse!("{}: this is not a text file; save it as UTF-8", name.display());
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() })
}

/// The text with line breaks and other control characters turned into spaces.
pub fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// A file's name as one word of a command that a user is to paste into a shell.
///
/// ```
/// assert_eq!(boardsat::text::shell_word("my proof".as_ref()), "'my proof'");
/// assert_eq!(boardsat::text::shell_word("-f".as_ref()), "./-f");
/// ```
pub fn shell_word(path: &Path) -> String {
    let name = path.to_string_lossy();
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into_owned() };
    shlex::try_quote(&name).map_or_else(|_| one_line(&name), Into::into)
}

/// Like [`choose`], but a miss is no error.
pub(crate) fn look_up<T: Clone>(word: &str, table: &[(&str, T)]) -> Option<T> {
    let word = word.trim().to_lowercase().replace('_', "-");
    let stems = [Some(word.as_str()), word.strip_suffix('s'), word.strip_suffix("es")];
    let mut forms =
        stems.into_iter().flatten().flat_map(|stem| ["", "s", "es"].map(|ending| stem.to_owned() + ending));
    let entry = forms.find_map(|form| table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&form)));
    entry.map(|(_, value)| value.clone())
}

/// Looks a word up in a table, in any letter case, singular or plural. A miss is an error that offers the
/// right words.
pub fn choose<T: Clone>(what: &str, word: &str, table: &[(&str, T)]) -> Result<T> {
    look_up(word, table).ok_or_else(|| unknown(what, word, table.iter().map(|&(name, _)| name)))
}

pub(crate) fn unknown<'a>(what: &str, word: &str, names: impl IntoIterator<Item = &'a str>) -> Error {
    let names = names.into_iter().collect_vec();
    let word: String = one_line(word).chars().take(60).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &name.to_lowercase());
    let nearest = names.iter().min_by_key(|name| distance(name));
    match nearest.filter(|name| distance(name) <= name.len().div_ceil(3)) {
        Some(name) => input!("unknown {what} '{word}'; did you mean '{name}'?"),
        None => input!("unknown {what} '{word}'; choose from {}", names.join(", ")),
    }
}

/// A time such as `90`, `500ms`, `90s`, `5m`, `2h` or `3d`.
///
/// ```
/// assert_eq!((boardsat::text::duration("2m")?.as_secs(), boardsat::text::bytes("2K")?), (120, 2048));
/// # Ok::<(), boardsat::Error>(())
/// ```
pub fn duration(word: &str) -> Result<Duration> {
    let word = word.trim().to_lowercase();
    let seconds = word.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(&word).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| input!("write a time such as 90s, 5m or 2h"))
}

/// A size such as `4096`, `500M` or `8GiB`, in powers of 1024.
pub fn bytes(word: &str) -> Result<u64> {
    let bytes = parse_size::Config::new().with_binary().parse_size(word.trim()).ok();
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| input!("write a size such as 500M or 8G"))
}

/// A message with each option that it names as `--max-memory` spelt by `spell`, which is given `max-memory`. What
/// stands in quotes is the user's own text or a command, and stays.
///
/// ```
/// let spelt = boardsat::text::spell_options("--up-to has no '--x'", |name| Some(name.replace('-', "_")));
/// assert_eq!(spelt, "up_to has no '--x'");
/// ```
pub fn spell_options(message: &str, spell: impl Fn(&str) -> Option<String>) -> String {
    let pattern = Regex::new(r"(?:^|\s)(?:'[^']*'|`[^`]*`|boardsat .*)|(^|[\s(])--([a-z][a-z-]*)")
        .expect("it is valid");
    let spelt = |found: &Captures| match found.get(2).and_then(|name| spell(name.as_str())) {
        Some(option) => format!("{}{option}", &found[1]),
        None => found[0].to_owned(),
    };
    pattern.replace_all(message, spelt).into_owned()
}

/// Those of the words that apply, each with a space after it.
pub fn adjectives(words: impl IntoIterator<Item = (bool, &'static str)>) -> String {
    words.into_iter().filter(|&(applies, _)| applies).flat_map(|(_, word)| [word, " "]).collect()
}

/// "1 cell", "2 cells", "3 dominoes".
pub fn plural(number: usize, noun: &str) -> String {
    format!("{number} {}", if number == 1 { noun.to_owned() } else { many(noun) })
}

/// "cells", "dominoes".
pub(crate) fn many(noun: &str) -> String {
    format!("{noun}{}", if noun.ends_with(['o', 's', 'z']) { "es" } else { "s" })
}
