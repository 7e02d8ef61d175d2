//! A table as cells and gaps, for a board or a tile.

use std::ops::Range;

use itertools::Itertools;

use super::field;
use super::line::{self, regex};
use super::nested::Node;
use super::refusal::{Read, refuse_at};
use super::table::{self, Form, Grain, Row, Table};
use crate::base::text;
use crate::board::{Offset, Surface};

const HOW_TO_MARK: &str = "use x for cells and . for gaps, or name a board's own marks with --cells";
const CELL: char = 'x';
const GAP: char = '.';
/// A space or an empty field: a gap within the drawing, and nothing around it.
const BLANK: char = ' ';

/// The marks of the cells, where all others are gaps. Without a legend they are the usual ones.
pub type Legend<'a> = Option<&'a str>;

pub fn is_cell(mark: char, legend: Legend) -> bool {
    legend.unwrap_or("xX#*oO1■█×").contains(mark)
}

pub fn is_usual_gap(mark: char) -> bool {
    ".-0_·□".contains(mark)
}

pub fn is_usual(mark: char) -> bool {
    is_cell(mark, None) || is_usual_gap(mark)
}

/// Equal for marks that may stand side by side as cells of one drawing.
pub fn kind(mark: char) -> char {
    match mark {
        '#' | 'X' => 'x',
        'O' => 'o',
        other => other,
    }
}

/// Lines are a picture, unless they have values such as `-1` and `1.0`, or marks such as `XX` among `--`.
pub fn table<'a>(lines: &[&'a str], legend: Legend) -> Read<Table<'a>> {
    let rows = table::unframed(&table::unruled(lines, usize::MAX), 0)?;
    let words = rows.iter().flat_map(|row| line::words(row)).unique().collect_vec();
    let is_mark = |word: &str| field::mark(word).is_some() && line::width(word) < 3;
    let are_fields = words.iter().all(|word| field::is_value(word) || is_mark(word));
    // Bits in groups are no numbers, and a picture without gap marks has spaces for its gaps.
    let is_telling = |word: &&str| line::width(word) > 1 && word.contains(|c| !"01".contains(c));
    let has_gaps = words.concat().contains(|mark| !is_cell(mark, legend));
    let is_spaced = rows.iter().any(|row| line::words(row).count() > 1);
    let are_words = is_spaced && has_gaps && are_fields && words.iter().any(is_telling);
    match table::of_bars(&rows, are_words || are_fields && legend.is_none()) {
        Some(table) if !is_cell('|', legend) => Ok(table),
        _ if are_words => table::of_lines(&rows, Grain::Words),
        // Bars that do not rule every cell may be a maze's walls.
        _ => table::of_lines(if legend.is_some() { lines } else { &rows }, Grain::Picture),
    }
}

/// A list of lists, or of rows as strings.
pub fn table_of_node<'a>(node: &Node<'a>, legend: Legend) -> Read<Table<'a>> {
    let is_flat = node.items.len() > 1 && node.items.iter().all(|item| item.text.chars().count() == 1);
    if is_flat || node.items.iter().all(|row| row.items.len() == 1) && !node.text.starts_with("[[") {
        refuse_at!(node.text, "this does not say where its rows end; write a grid as [[1, 0], [1, 1]]");
    }
    let is_pair = |row: &Node| row.items.len() == 2 && row.texts().into_iter().all(field::is_digits);
    let is_bits = |row: &Node| regex!(r"^\[\W*(1\W+[01]|0\W+1)\W*$").is_match(row.text);
    if node.items.iter().all(is_pair) && !node.items.iter().all(is_bits) {
        refuse_at!(node.text, "these may be coordinates, which do not say which way is up; draw the cells");
    }
    if node.depth() > 1 { table::of_arrays(node) } else { table(&node.texts(), legend) }
}

/// Rows of cells and gaps, not all of one length.
#[derive(PartialEq, Eq)]
pub struct Drawing {
    /// Those of a box are layer by layer, equally many of each.
    rows: Vec<String>,
    /// `None` unless it is a box.
    pub layers: Option<usize>,
    /// The different marks that were taken for cells.
    pub marks: String,
    /// The same for gaps.
    pub gap_marks: String,
}

/// The rows and the columns of a rectangle in a drawing.
pub type Extent = [Range<usize>; 2];

impl Drawing {
    /// A strict reading also refuses the short rows and the spaces that stored words may have.
    pub(super) fn new(table: &[Row], legend: Legend, is_strict: bool) -> Read<Drawing> {
        let distinct = table::fields(table).dedup().unique().collect_vec();
        let marked = |wanted| distinct.iter().copied().filter(move |field| spot(field, legend) == wanted);
        if let Some(other) = marked(None).next() {
            refuse_at!(other, "'{:.20}' is neither a cell nor a gap; {HOW_TO_MARK}", text::one_line(other));
        }
        let [cells, gaps] = [CELL, GAP].map(|wanted| marked(Some(wanted)).collect_vec());
        check_marks(&cells, &gaps, legend)?;
        let spots = |row: &Row| row.fields.iter().filter_map(|field| spot(field, legend)).collect();
        let rows: Vec<String> = table.iter().map(spots).collect();

        let spaced = table.iter().filter(|row| row.form == Form::Spaced);
        let mut pairs = spaced.flat_map(|row| row.fields.windows(2));
        let are_unclear = !gaps.is_empty() || is_strict && pairs.clone().all(|pair| pair.contains(&""));
        if let Some([_, mark]) = pairs.find(|pair| are_unclear && pair[0].is_empty() && !pair[1].is_empty()) {
            refuse_at!(mark, "the space before this may be a gap or padding; write each gap as a dot");
        }
        // A drawing may be ragged. But where some row writes out its last gaps, a short one has lost a field.
        let is_matrix = is_strict && rows.iter().any(|row| row.ends_with(GAP));
        let width = rows.iter().map(|row| row.trim_end().len()).max().unwrap_or(0);
        table::check_lengths(table, |_, row| if is_matrix && row.form == Form::Counted { width } else { 0 })?;
        let marks = |fields: Vec<&str>| fields.into_iter().filter_map(field::mark).unique().collect();
        Ok(Drawing { rows, layers: None, marks: marks(cells), gap_marks: marks(gaps) })
    }

    pub(super) fn in_layers(self, layers: Option<usize>) -> Drawing {
        Drawing { layers, ..self }
    }

    fn height(&self) -> usize {
        self.rows.len() / self.layers.unwrap_or(1)
    }

    fn places(&self, is_wanted: impl Fn(char) -> bool + Copy) -> impl Iterator<Item = Offset> {
        let place = |x: usize, line: usize| {
            Offset::new(x as i32, (line % self.height()) as i32, (line / self.height()) as i32)
        };
        let rows = self.rows.iter().enumerate();
        rows.flat_map(move |(line, row)| row.match_indices(is_wanted).map(move |(x, _)| place(x, line)))
    }

    pub fn cells(&self) -> impl Iterator<Item = Offset> {
        self.places(|spot| spot == CELL)
    }

    pub fn marked_gaps(&self) -> usize {
        self.places(|spot| spot == GAP).count()
    }

    pub fn whole(&self) -> Extent {
        [0..self.height(), 0..self.rows.iter().map(String::len).max().unwrap_or(0)]
    }

    /// Without the margins that have no cell, or no mark at all if `keeps_gaps`. A join may need them.
    pub fn trimmed(&self, keeps_gaps: bool, surface: Surface) -> Extent {
        let [rows, columns] = self.whole();
        [self.trim(rows, 1, keeps_gaps, surface), self.trim(columns, 0, keeps_gaps, surface)]
    }

    /// The same for its layers.
    pub fn trimmed_layers(&self, surface: Surface) -> Range<usize> {
        self.trim(0..self.layers.unwrap_or(1), 2, false, surface)
    }

    fn trim(&self, whole: Range<usize>, axis: usize, keeps_gaps: bool, surface: Surface) -> Range<usize> {
        if surface.keeps_margins()[axis] {
            return whole;
        }
        let kept = self.places(|spot| spot == CELL || keeps_gaps && spot == GAP);
        kept.map(|place| place[axis] as usize)
            .minmax()
            .into_option()
            .map_or(0..0, |(low, high)| low..high + 1)
    }

    /// This part of each layer as one word, such as `xx/x.`.
    pub fn word(&self, [rows, columns]: &Extent) -> String {
        let part =
            |row: &String| row.get(columns.start..columns.end.min(row.len())).unwrap_or_default().to_owned();
        // With rows of one cell, the bars would seem to rule them.
        let width = if self.layers.is_some() { columns.len().max(2) } else { 1 };
        let layer = |layer: &[String]| {
            layer[rows.clone()]
                .iter()
                .map(|row| part(row).chars().pad_using(width, |_| GAP).collect::<String>())
                .join("/")
        };
        self.rows.chunks(self.height()).map(layer).join("|").replace(BLANK, ".")
    }
}

fn spot(field: &str, legend: Legend) -> Option<char> {
    match field::mark(field) {
        _ if field.is_empty() || field::is_null(field) => Some(BLANK),
        Some(mark) if is_cell(mark, legend) => Some(CELL),
        Some(mark) => (legend.is_some() || is_usual_gap(mark)).then_some(GAP),
        None if legend.is_none() || !field::is_value(field) => None,
        None => Some(if field.chars().all(|mark| is_cell(mark, legend)) { CELL } else { GAP }),
    }
}

/// Of two kinds of cell mark one may stand for a gap, and `xx` among `x` may be two fields.
fn check_marks(cells: &[&str], gaps: &[&str], legend: Legend) -> Read<()> {
    let kind_of = |field: &str| field::mark(field).map(kind);
    let marks = || cells.iter().chain(gaps).filter(|field| !field::is_value(field));
    let has_single = marks().any(|field| line::width(field) == 1);
    let other = cells.iter().find(|other| legend.is_none() && kind_of(other) != kind_of(cells[0]));
    match (other, marks().find(|field| has_single && line::width(field) > 1), legend) {
        (.., None) if cells.is_empty() => refuse_at!("", "the drawing has no cells; {HOW_TO_MARK}"),
        (.., Some(marks)) if cells.is_empty() => refuse_at!("", "it has none of the marks '{marks}'"),
        (Some(other), ..) => refuse_at!(other, "both '{}' and '{other}' mark cells; {HOW_TO_MARK}", cells[0]),
        (_, Some(double), _) => refuse_at!(double, "this may be one field or two; write one mark for each"),
        _ => Ok(()),
    }
}
