//! The second step: from the lines of a body, or from nested arrays, to rows of fields.

use itertools::Itertools;

use super::field;
use super::line::{self, SEPARATORS, is_bar};
use super::nested::Node;
use super::refusal::{Read, refuse_at};
use crate::base::text::{self, ILLEGIBLE};

/// What a field is where only spaces stand between them. The use must say, since `10 01` may be any of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    Words,
    Symbols,
    /// Symbols in columns, where a space may be a blank field.
    Picture,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// CSV or an array. Nothing but a slip makes such a row short.
    Counted,
    /// Tabs or bars, of which an editor or a writer may drop the last.
    Ruled,
    Spaced,
}

#[derive(Clone)]
pub struct Row<'a> {
    pub line: &'a str,
    pub fields: Vec<&'a str>,
    pub form: Form,
}

pub type Table<'a> = Vec<Row<'a>>;

pub fn fields<'a>(table: &[Row<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    table.iter().flat_map(|row| &row.fields).copied()
}

/// The columns that are not blank throughout, in order.
pub fn filled_columns(table: &[Row]) -> Vec<usize> {
    let filled = table.iter().flat_map(|row| row.fields.iter().positions(|field| !field.is_empty()));
    filled.unique().sorted_unstable().collect()
}

pub fn check_legible(text: &str) -> Read<()> {
    let mark = text.matches(ILLEGIBLE).next();
    mark.map_or(Ok(()), |mark| refuse_at!(mark, "this mark is not in UTF-8; save the file as UTF-8"))
}

/// Lines with separators or spaces between their fields, or nothing.
pub fn of_lines<'a>(lines: &[&'a str], grain: Grain) -> Read<Table<'a>> {
    lines.iter().try_for_each(|line| check_legible(line))?;
    let separator = |line: &str| SEPARATORS.into_iter().find(|&separator| line.trim().contains(separator));
    if grain == Grain::Picture && lines.iter().all(|line| separator(line).is_none()) {
        return Ok(picture(lines));
    }
    let row = |&line: &&'a str| {
        // Tabs around one field are blank fields. Around a whole row they are only an indent.
        let is_lone = if grain == Grain::Symbols { line::width(line) } else { line::words(line).count() } < 2;
        let (fields, form) = match separator(line).or((is_lone && line.contains('\t')).then_some('\t')) {
            Some('\t') => (delimited(line, '\t')?, Form::Ruled),
            Some(separator) => (delimited(line, separator)?, Form::Counted),
            None if grain == Grain::Symbols => (line::symbols(line).collect(), Form::Spaced),
            None => (line::words(line).collect(), Form::Spaced),
        };
        Ok(Row { line, fields, form })
    };
    lines.iter().map(row).collect()
}

fn delimited(line: &str, separator: char) -> Read<Vec<&str>> {
    let is_whole = |part: &str| part.matches('"').count().is_multiple_of(2);
    // Only a separator within quotes needs CSV's rules, unless a spreadsheet has quoted the whole row.
    if line.split(separator).all(is_whole) || !line::trim(line).contains('"') {
        return Ok(line.split(separator).map(line::trim).collect());
    }
    let mut reader = csv::ReaderBuilder::new().delimiter(separator as u8).from_reader(line.as_bytes());
    let slice = |field: &str| line.matches(line::trim(field)).next();
    let record = reader.headers().ok().filter(|_| is_whole(line));
    let fields = record.and_then(|record| record.iter().map(slice).collect());
    fields.map_or_else(|| refuse_at!(line, "the quotes in this row do not pair up"), Ok)
}

/// Where the symbols stand in evenly spaced columns, the spaces between those are padding.
pub fn picture<'a>(lines: &[&'a str]) -> Table<'a> {
    let placed = |line: &'a str| {
        let seen = line.matches(|c| !line::is_unseen(c)).enumerate();
        seen.filter(|(_, symbol)| !symbol.starts_with(line::is_padding))
    };
    let columns = || lines.iter().flat_map(|line| placed(line)).map(|(column, _)| column);
    let indent = columns().min().unwrap_or(0);
    let pitch = columns().fold(0, |pitch, column| num_integer::gcd(pitch, column - indent)).max(1);
    let row = |&line: &&'a str| {
        let mut fields = Vec::new();
        for (column, symbol) in placed(line) {
            fields.resize((column - indent) / pitch, "");
            fields.push(symbol);
        }
        Row { line, fields, form: Form::Spaced }
    };
    lines.iter().map(row).collect()
}

/// Whether a line only rules a grid. Dashes alone may be blank fields, unless they are too many or run between bars.
pub fn is_rule(line: &str, columns: usize, has_bars: bool) -> bool {
    let is_stroke = |c: char| "-_+=:".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let is_too_long = || line::width(line) > columns && line::words(line).any(|word| word.len() != 2);
    let is_framed_row = || line.contains(is_bar) && !line.trim().trim_matches(is_bar).contains(is_bar);
    let is_unbroken = || has_bars && (line.contains("--") || line.contains("__")) && !is_framed_row();
    let has_joint = || line::marks(line).any(|c| !"-_".contains(c));
    line::marks(line).all(is_stroke) && (has_joint() || is_too_long() || is_unbroken())
}

/// Without bars, only a use that knows its `columns` can tell a rule from what parts two grids.
pub fn unruled<'a>(lines: &[&'a str], columns: usize) -> Vec<&'a str> {
    let has_bars = lines.iter().any(|line| line.contains(is_bar));
    let has_rules = has_bars || columns < usize::MAX;
    lines.iter().copied().filter(|line| !(has_rules && is_rule(line, columns, has_bars))).collect()
}

/// The lines without the bars at their ends, where those are more than `columns` fields need.
pub fn unframed<'a>(lines: &[&'a str], columns: usize) -> Read<Vec<&'a str>> {
    let most = lines.iter().map(|line| line.matches(is_bar).count()).max().unwrap_or(0);
    let has_left = most >= columns && lines.iter().all(|line| line.trim().starts_with(is_bar));
    let has_right = most >= columns && lines.iter().all(|line| line.trim().ends_with(is_bar));
    if has_left && has_right && most == columns && most > 2 {
        refuse_at!(lines[0], "these bars leave it open which {columns} cells are meant; frame each row");
    }
    let left = |line: &'a str| line.trim_start().strip_prefix(|c| has_left && is_bar(c)).unwrap_or(line);
    let right = |line: &'a str| line.trim_end().strip_suffix(|c| has_right && is_bar(c)).unwrap_or(line);
    Ok(lines.iter().map(|line| right(left(line))).collect())
}

/// `None` unless a bar stands between any two fields, and not only between groups.
pub fn of_bars<'a>(lines: &[&'a str], are_words: bool) -> Option<Table<'a>> {
    let is_field = |part: &str| line::width(part) <= 1 || are_words && line::words(part).count() == 1;
    let fields = |line: &'a str| line.split(is_bar).map(line::trim);
    let is_row = |line: &&'a str| fields(line).all(is_field) && !line.contains(ILLEGIBLE);
    let row = |&line: &&'a str| Row { line, fields: fields(line).collect(), form: Form::Ruled };
    let is_ruled = lines.iter().any(|line| line.contains(is_bar)) && lines.iter().all(is_row);
    is_ruled.then(|| lines.iter().map(row).collect())
}

/// A list of lists.
pub fn of_arrays<'a>(node: &Node<'a>) -> Read<Table<'a>> {
    let row = |row: &Node<'a>| {
        if row.depth() != 1 || row.texts().contains(&"...") {
            refuse_at!(row.text, "this is no whole row of one grid; write a grid as [[1, 0], [0, 1]]");
        }
        let field = |text| if field::is_null(text) { "" } else { line::trim(text) };
        Ok(Row { line: row.text, fields: row.texts().into_iter().map(field).collect(), form: Form::Counted })
    };
    check_legible(node.text)?;
    node.items.iter().map(row).collect()
}

/// Refuses a row that has fewer fields than it needs, since nothing says which one is missing.
pub fn check_lengths(table: &[Row], needed: impl Fn(usize, &Row) -> usize) -> Read<()> {
    if let Some((y, row)) = table.iter().enumerate().find(|(y, row)| row.fields.len() < needed(*y, row)) {
        let has = format!("it has {}, not {}", text::plural(row.fields.len(), "field"), needed(y, row));
        refuse_at!(row.line, "row {} is short of cells: {has}; write a dot for each that is blank", y + 1);
    }
    Ok(())
}
