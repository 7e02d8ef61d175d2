//! Files of tiles: drawings or arrays, with blank lines or titles between them.

mod runs;
mod titles;

use itertools::Itertools;

use super::body::{Body, Noted};
use super::drawing::{self, Drawing, is_usual, is_usual_gap};
use super::line::{self, regex};
use super::nested::{self, Node};
use super::refusal::{Read, refuse_at};
use super::table::{self, Form, Row, Table};
use super::{board, field, layers};
use crate::base::{Result, limits, text};
use crate::board::{CUBES, Offset, SQUARES};
use crate::puzzle::tile::Shape;
use titles::Group;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileFile {
    /// Each tile with its copies, such as `xx/x.:2`.
    pub entries: Vec<String>,
    pub notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Drawings,
    /// Those do not say which way a tile faces.
    Coordinates,
    /// They were taken for matrices, but in a box they could be coordinates.
    Triples,
}

/// `each` is the copies of every tile, if the user gave them.
pub fn read(text: &str, each: Option<&str>) -> Result<Noted<TileFile>> {
    limits::DRAWING.check(text.chars().count())?;
    limits::TILE_FILE_ROWS.check(text.matches(['\n', '/']).count())?;
    let mut body = Body::new(text)?;
    body.skip_around(1, |line| line::size(line).is_some());
    let as_drawings = || Ok((drawings(text)?, Notation::Drawings));
    let node = nested::parse(body.span());
    let read = node.and_then(|node| node.map_or_else(as_drawings, |node| arrays(&node, &body)));
    let (groups, notation) = read.map_err(|refusal| refusal.placed_in(text))?;
    let entries = titles::entries(&groups, each).map_err(|refusal| refusal.placed_in(text))?;
    let titles = groups.into_iter().flat_map(|(titles, _)| titles);
    let skipped = text.lines().filter(|line| line::is_fence(line)).chain(titles).unique();
    let skipped = skipped.map(|line| format!("'{:.40}'", text::one_line(line::trim(line)))).join(", ");
    let note = format!("has {}, and these titles: {skipped}", text::plural(entries.len(), "drawing"));
    Ok((TileFile { entries, notation }, if skipped.is_empty() { Vec::new() } else { vec![note] }))
}

/// One tile as a word or on several lines, in the usual marks or in its own letter. `None` if it is no drawing.
pub fn read_one(word: &str) -> Option<Result<Drawing>> {
    let marks = runs::cell_marks(word).filter(|marks| matches!(marks[..], [mark] if !is_usual(mark)));
    let letter = marks.filter(|_| word.trim().contains(['/', '\n'])).map(String::from_iter);
    let read = || board::read(word, letter.as_deref(), false).map(|(drawing, _)| drawing);
    (letter.is_some() || board::is_meant(word, None)).then(read)
}

fn drawings(text: &str) -> Read<Vec<Group<'_>>> {
    let mut groups: Vec<Group> = Vec::new();
    for run in runs::read(text)? {
        let above = groups.pop_if(|(_, words)| run.is_joined && words.is_empty());
        let titles = above.unwrap_or_default().0.into_iter().chain(run.title).collect();
        let words =
            match layers::of_drawing(&run.rows, run.word.or(run.rows.iter().copied().exactly_one().ok()))? {
                Some(layers) => {
                    vec![draw(&drawing::table(&layers::stacked(&layers), None)?, Some(layers.len()))?]
                }
                None => side_by_side(drawing::table(&run.rows, None)?)?
                    .iter()
                    .map(|table| draw(table, None))
                    .try_collect()?,
            };
        groups.push((titles, words));
    }
    Ok(groups)
}

/// A table falls apart where its columns are further apart than elsewhere.
fn side_by_side<'a>(table: Table<'a>) -> Read<Vec<Table<'a>>> {
    let is_picture = table.iter().all(|row| row.form == Form::Spaced);
    let columns = table::filled_columns(&table);
    if columns.len() * table.len() > limits::DRAWING.most as usize {
        refuse_at!(table[0].line, "this drawing is far too large for tiles");
    }
    let is_wide = |row: &Row| !regex!(r"\S ?\S").is_match(row.line) && !row.line.contains(is_usual_gap);
    if is_picture && columns.len() > 1 && table.iter().all(is_wide) {
        refuse_at!(table[0].line, "this may be one tile or several bars; pack a tile, and stack bars");
    }
    let step = columns.windows(2).map(|pair| pair[1] - pair[0]).min().filter(|_| is_picture).unwrap_or(1);
    let field = |row: &Row<'a>, x: usize| row.fields.get(x).copied().unwrap_or_default();
    let fields = |row: &Row<'a>, part: &[usize]| part.iter().map(|&x| field(row, x)).collect();
    let part = |part: &[usize]| table.iter().map(|row| Row { fields: fields(row, part), ..*row }).collect();
    let parts = columns.chunk_by(|a, b| b - a == step).map(part).collect_vec();
    Ok(if parts.len() == 1 { vec![table] } else { parts })
}

/// A table in one mark, as a word.
fn draw(table: &Table, layers: Option<usize>) -> Read<String> {
    let is_bare = |row: &&Row| row.form == Form::Spaced || nested::is_part(row.line);
    let is_double = |field: &&&str| line::width(field) > 1 && !field::is_value(field);
    if let Some(double) = table.iter().filter(is_bare).flat_map(|row| &row.fields).find(is_double) {
        refuse_at!(double, "this may be one cell, or two of a tile beside another; write one mark a cell");
    }
    let is_cell = |field: &&str| !field::is_blank(field) && field::number(field) != Some(0);
    let mut cells = table::fields(table).filter(is_cell);
    let letter = cells.clone().filter_map(field::mark).find(|&c| !is_usual(c) && c.is_alphanumeric());
    if let Some(other) = cells.find(|field| letter.is_some() && field::mark(field) != letter) {
        refuse_at!(other, "this does not fit; draw a tile in one mark, such as x, with . for gaps");
    }
    let drawing = Drawing::new(table, letter.map(String::from).as_deref(), true)?.in_layers(layers);
    Ok(drawing.word(&drawing.whole()))
}

/// One tile or a list of them, each a matrix, a list of rows, or a list of coordinates.
fn arrays<'a>(node: &Node<'a>, body: &Body<'a>) -> Read<(Vec<Group<'a>>, Notation)> {
    let is_row = |text: &&str| !field::is_value(text) && (line::width(text) > 2 || !text.chars().all_equal());
    let is_tile = |item: &Node| item.depth() > 1 || !item.key.is_empty() || item.texts().iter().any(is_row);
    let tiles = if node.items.iter().any(is_tile) { &node.items[..] } else { std::slice::from_ref(node) };
    let number = |text: &str| Some(i32::from(i16::try_from(field::number(text)?).ok()?));
    let cell = |pair: &Node| {
        if let [y, x] = pair.texts()[..] { Some(Offset::flat(number(x)?, number(y)?)) } else { None }
    };
    let lists: Option<Vec<Vec<_>>> = tiles.iter().map(|tile| tile.items.iter().map(cell).collect()).collect();
    // A matrix of two columns has only bits, and no row of zeros.
    let lists = lists
        .filter(|lists| lists.concat().iter().any(|cell| !matches!((cell.x, cell.y), (0, 1) | (1, 0 | 1))));
    let mut groups = vec![(Vec::new(), Vec::new())];
    for (index, tile) in tiles.iter().enumerate() {
        let word = match lists.as_ref().map(|lists| Shape::new(lists[index].iter().copied())) {
            Some(shape) if shape.is_connected(&SQUARES) && shape.cells().iter().all_unique() => shape.word(),
            Some(_) => refuse_at!(tile.text, "as coordinates, these cells repeat or are not connected"),
            None => draw(&drawing::table_of_node(tile, None)?, None)?,
        };
        groups.push((Vec::from_iter(tile.key.contains(char::is_alphabetic).then_some(tile.key)), vec![word]));
    }
    // What stands around one tile is about that tile.
    groups[usize::from(tiles.len() == 1)].0.extend(body.skipped.iter().map(|&(line, _)| line));
    let cube = |triple: &Node| {
        if let [x, y, z] = triple.texts()[..] {
            Some(Offset::new(number(x)?, number(y)?, number(z)?))
        } else {
            None
        }
    };
    let mut solids = tiles.iter().map(|tile| tile.items.iter().map(cube).collect::<Option<Vec<_>>>());
    let is_solid = |cubes: Vec<Offset>| cubes.iter().all_unique() && Shape::new(cubes).is_connected(&CUBES);
    let notation = match lists {
        Some(_) => Notation::Coordinates,
        None if solids.all(|cubes| cubes.is_some_and(is_solid)) => Notation::Triples,
        None => Notation::Drawings,
    };
    Ok((groups, notation))
}
