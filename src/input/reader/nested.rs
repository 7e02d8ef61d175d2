//! Values in brackets, as JSON, Python, NumPy, MiniZinc and clingo print them.

use winnow::combinator::{alt, cut_err, delimited, opt, peek, repeat, terminated};
use winnow::token::{one_of, take_till, take_while};
use winnow::{ModalResult, Parser};

use super::line::{self, regex};
use super::refusal::{Read, refuse_at};

/// Nothing that we read is so deep, and the parser recurses.
const DEEPEST: usize = 12;

/// A word, a string, or a list of nodes.
#[derive(Default)]
pub struct Node<'a> {
    /// What stands before its `:` or `=`.
    pub key: &'a str,
    /// A word, a string without its quotes, or a whole list with its name and brackets.
    pub text: &'a str,
    /// Such as `queen` for `queen(1,2)`.
    pub name: &'a str,
    pub items: Vec<Node<'a>>,
    pub is_list: bool,
}

impl<'a> Node<'a> {
    pub fn depth(&self) -> usize {
        usize::from(self.is_list) + self.items.iter().map(Node::depth).max().unwrap_or(0)
    }

    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.items.iter().find(|item| item.key == key)
    }

    pub fn texts(&self) -> Vec<&'a str> {
        self.items.iter().map(|item| item.text).collect()
    }
}

/// The text from its first list on, if no more than a heading such as `q =` stands before that.
fn opening(text: &str) -> Option<&str> {
    let is_closed = text.trim_end().trim_end_matches([',', ';', '.']).ends_with([']', ')', '}']);
    // Such as `(b)` or `[Puzzle 1]`.
    let is_title = || line::is_label(text) || regex!(r"^.[\w ]*[a-z]{3}[\w ]*.$").is_match(line::trim(text));
    if !is_closed && !is_open(text) || is_title() {
        return None;
    }
    Some(&text[regex!(r"^(?:[^\[({\n]*[:=])?\s*([\w.]*[\[({])").captures(text)?.get(1)?.start()..])
}

fn is_open(text: &str) -> bool {
    text.matches(['[', '{']).count() != text.matches([']', '}']).count()
}

/// Whether a line belongs to such a value, and so is no title, whatever words it has.
pub fn is_part(line: &str) -> bool {
    is_open(line) || opening(line).is_some()
}

/// `None` if the text is not in brackets. Several lists in a row are the items of one.
pub fn parse(text: &str) -> Read<Option<Node<'_>>> {
    let Some(text) = opening(text) else { return Ok(None) };
    let mut rest = text;
    let mut items = match items(&mut rest, 0) {
        Ok(items) if rest.is_empty() => items,
        _ if rest.is_empty() => refuse_at!(text, "this bracket is never closed; is the text cut short?"),
        _ => refuse_at!(rest, "this has no place in a list; write one as [[1, 0], [0, 1]]"),
    };
    // A fact ends in a full stop.
    items.retain(|item| item.text != ".");
    if let Some(word) = items.iter().find(|item| !item.is_list) {
        refuse_at!(word.text, "this stands outside the brackets; keep the lists of one answer alone");
    }
    let is_one = matches!(&items[..], [only] if only.name.is_empty() || only.depth() > 1);
    Ok(if is_one { items.pop() } else { Some(Node { text, items, is_list: true, ..Node::default() }) })
}

fn items<'a>(rest: &mut &'a str, depth: usize) -> ModalResult<Vec<Node<'a>>> {
    let separator = (space, opt(one_of([',', ';'])), space);
    space(rest)?;
    repeat(0.., terminated(move |rest: &mut _| item(rest, depth), separator)).parse_next(rest)
}

fn item<'a>(rest: &mut &'a str, depth: usize) -> ModalResult<Node<'a>> {
    let key = opt(terminated(alt((string, word)), (space, one_of([':', '=']), space))).parse_next(rest)?;
    let leaf = alt((string, word, peek(",").take())).map(|text| Node { text, ..Node::default() });
    let node = alt((move |rest: &mut _| list(rest, depth), leaf)).parse_next(rest)?;
    Ok(Node { key: key.unwrap_or_default(), ..node })
}

fn list<'a>(rest: &mut &'a str, depth: usize) -> ModalResult<Node<'a>> {
    let open = (alt((word, "")), one_of(['[', '(', '{']).verify(|_| depth < DEEPEST));
    let inside = cut_err(move |rest: &mut _| items(rest, depth + 1));
    let close = cut_err(one_of([']', ')', '}']));
    let (((name, _), mut items, _), text) = (open, inside, close).with_taken().parse_next(rest)?;
    // NumPy wraps its values: `array([1, 0], dtype=int8)` and `np.int64(1)`.
    if (name == "array" || name.starts_with("np.")) && !items.is_empty() {
        return Ok(items.swap_remove(0));
    }
    Ok(Node { key: "", text, name, items, is_list: true })
}

fn string<'a>(rest: &mut &'a str) -> ModalResult<&'a str> {
    let quoted = |quote| delimited(quote, take_till(0.., quote), quote);
    alt((quoted('"'), quoted('\''))).parse_next(rest)
}

fn word<'a>(rest: &mut &'a str) -> ModalResult<&'a str> {
    take_till(1.., |c: char| c.is_whitespace() || "[](){},;:=|\"'".contains(c)).parse_next(rest)
}

fn space<'a>(rest: &mut &'a str) -> ModalResult<&'a str> {
    take_while(0.., |c: char| c.is_whitespace() || c == '|').parse_next(rest)
}
