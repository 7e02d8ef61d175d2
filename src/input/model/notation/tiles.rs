//! The words of `--tiles`: names, sets and drawings, with their numbers of copies.

use itertools::Itertools;

use super::span;
use crate::base::{Result, input, limits, refuse, text};
use crate::board::Offset;
use crate::input::reader::Drawing;
use crate::input::reader::tiles::read_one;
use crate::puzzle::Span;
use crate::puzzle::tile::Shape;
use crate::puzzle::tile::stock::{Family, Terms, Tile};

#[rustfmt::skip]
const NAMED: [(&str, &str); 21] = [
    ("monomino", "x"), ("domino", "xx"), ("I3", "xxx"), ("L3", "xx/x."),
    ("I4", "xxxx"), ("O4", "xx/xx"), ("T4", "xxx/.x."), ("S4", ".xx/xx."), ("L4", "x./x./xx"),
    ("F5", ".xx/xx./.x."), ("I5", "xxxxx"), ("L5", "x./x./x./xx"), ("N5", "xxx./..xx"),
    ("P5", "xx/xx/x."), ("T5", "xxx/.x./.x."), ("U5", "x.x/xxx"), ("V5", "x../x../xxx"),
    ("W5", "x../xx./.xx"), ("X5", ".x./xxx/.x."), ("Y5", "xxxx/.x.."), ("Z5", "xx./.x./.xx"),
];

/// A tile bears one of these names only where it was asked for by it, and may not be flipped.
const FLIPPED: [(&str, &str); 2] = [("J4", ".x/.x/xx"), ("Z4", "xx./.xx")];

#[rustfmt::skip]
const SETS: [(&str, usize); 6] = [
    ("trominoes", 3), ("tetrominoes", 4), ("pentominoes", 5), ("hexominoes", 6), ("heptominoes", 7), ("octominoes", 8),
];

/// The names that take a size after a colon, each with an example.
const SIZED: [(&str, &str); 3] =
    [("square", "square:3"), ("rectangle", "rectangle:2x3"), (POLYOMINOES, "polyominoes:4")];
const POLYOMINOES: &str = "polyominoes";
/// Larger ones are more than `limits::TILES`.
const MOST_CELLS_OF_POLYOMINOES: usize = 10;

pub fn names() -> impl Iterator<Item = &'static str> {
    let single = NAMED.iter().chain(&FLIPPED).map(|entry| entry.0);
    let sets = SETS.iter().map(|entry| entry.0).chain(Family::NAMES.map(|entry| entry.0));
    single.chain(sets).chain(SIZED.iter().map(|entry| entry.1))
}

/// Splits `T:3`, `T:0..1` or `T:any` into the tile and its copies.
pub fn split_copies(entry: &str) -> (&str, Option<&str>) {
    entry.rsplit_once(':').map_or((entry, None), |(tile, copies)| (tile, Some(copies.trim())))
}

/// The same, where the size in `square:3` is no number of copies.
pub(super) fn split_amount(entry: &str) -> (&str, Option<&str>) {
    match split_copies(entry) {
        (kind, _) if text::look_up(kind, &SIZED).is_some() => (entry, None),
        parts => parts,
    }
}

pub(super) fn is_set(word: &str) -> bool {
    text::look_up(word, &SETS).is_some() || family(word).is_some() || matches!(polyominoes(word), Ok(Some(_)))
}

/// Only in the plural, since `square` is one tile that lacks its size.
pub fn family(entry: &str) -> Option<Family> {
    Family::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(entry.trim())).map(|own| own.1)
}

/// The size in `polyominoes:4`. `None` for any other name.
fn polyominoes(word: &str) -> Result<Option<usize>> {
    let (kind, size) = word.split_once(':').unwrap_or((word, ""));
    match text::look_up(kind, &[(POLYOMINOES, size.trim().parse())]) {
        None => Ok(None),
        Some(Ok(size @ 1..=MOST_CELLS_OF_POLYOMINOES)) => Ok(Some(size)),
        Some(_) => {
            refuse!("'{word:.60}' needs a size from 1 to {MOST_CELLS_OF_POLYOMINOES}, as in polyominoes:4")
        }
    }
}

/// Whether an entry is the name of a tile or a set, with or without its copies.
pub fn is_name(entry: &str) -> bool {
    let (word, _) = split_amount(entry);
    let is_single = text::look_up(word, &NAMED).or(text::look_up(word, &FLIPPED)).is_some();
    is_single || is_set(word) || matches!(block(word), Ok(Some(_)))
}

/// A family stands for those of its members that fit in so many columns and rows.
pub fn parse(entries: &[String], terms: Terms, room: Offset) -> Result<Vec<Tile>> {
    if entries.is_empty() {
        refuse!("tile needs --tiles, such as --tiles domino or --tiles pentominoes");
    }
    let reader = Reader::new(terms);
    let mut tiles: Vec<Tile> = Vec::new();
    for entry in entries {
        let own = match family(entry) {
            Some(family) => reader.members(family, room)?,
            None => reader.tiles(entry)?,
        };
        for tile in own {
            match tiles.iter_mut().find(|earlier| earlier.forms == tile.forms) {
                Some(earlier) if terms.is_box => earlier.copies = add(earlier.copies, &tile)?,
                Some(earlier) => earlier.copies = tile.copies,
                None => tiles.push(tile),
            }
            limits::TILES.check(tiles.len())?;
        }
    }
    Ok(tiles)
}

/// The tile that the word of `--by copies:` names.
pub fn counted(word: &str, terms: Terms) -> Result<Tile> {
    match (Reader::new(terms).tiles(word)?.into_iter().exactly_one(), split_amount(word)) {
        (Ok(tile), (_, None)) => Ok(tile),
        _ => refuse!("--by copies:{:.60} must name one tile", text::one_line(word)),
    }
}

pub(super) fn add(copies: Span, more: &Tile) -> Result<Span> {
    copies.plus(more.copies).ok_or_else(|| input!("too many copies of {}", more.name))
}

pub(super) struct Reader {
    terms: Terms,
    named: Vec<(&'static str, Shape)>,
}

impl Reader {
    pub fn new(terms: Terms) -> Reader {
        let named = NAMED.iter().map(|&(name, word)| (name, Shape::from_word(word))).collect();
        Reader { terms, named }
    }

    fn members(&self, family: Family, (cols, rows): Offset) -> Result<Vec<Tile>> {
        let sides = itertools::iproduct!(1..=rows, 1..=cols).filter(|&(rows, cols)| family.has(rows, cols));
        let tiles = sides.map(|(rows, cols)| self.tiles(&format!("{rows}x{cols}:any"))).flatten_ok();
        tiles.process_results(|tiles| tiles.unique_by(|tile| tile.forms[0].clone()).collect())
    }

    /// The different tiles that one entry stands for, unless it is a family.
    pub fn tiles(&self, entry: &str) -> Result<Vec<Tile>> {
        if family(entry).is_some() {
            return Ok(Vec::new());
        }
        let (word, copies) = split_amount(entry);
        let family_size = polyominoes(word)?;
        let set_size = text::look_up(word, &SETS).or(family_size);
        let flipped = text::look_up(word, &FLIPPED.map(|entry| (entry.0, entry)));
        let block = if family_size.is_some() { None } else { block(word)? };
        let shapes = match (text::look_up(word, &self.named).or(block.clone()), set_size) {
            (Some(shape), _) => vec![shape],
            (_, Some(size)) => Shape::all(size),
            _ => vec![shape(flipped.map_or(word, |(_, drawing)| drawing))?],
        };
        let copies = match copies {
            None if family_size.is_some() => Span::ANY,
            None if self.terms.is_box || set_size.is_some() => Span::exactly(1),
            None => Span::ANY,
            Some(copies) => {
                span::parse(copies).ok_or_else(|| input!("'{entry}': the copies are {}", span::FORMS))?
            }
        };
        let own_name = flipped.map(|entry| entry.0.to_owned()).or(block.map(|_| word.trim().to_lowercase()));
        let tile = |shape: Shape| {
            let forms = shape.forms(self.terms.freedom().0);
            let name =
                self.named.iter().find(|(_, shape)| forms.contains(shape)).map(|entry| entry.0.to_owned());
            Tile { name: name.or(own_name.clone()).unwrap_or_else(|| shape.word()), forms, copies }
        };
        Ok(shapes.into_iter().map(tile).unique_by(|tile| tile.forms[0].clone()).collect())
    }
}

/// The shape of `square:3`, or of `rectangle:2x3` and `2x3`, which are rows by columns. `None` for any other name.
fn block(word: &str) -> Result<Option<Shape>> {
    let is_side = |side: &str| side.trim().parse::<u32>().is_ok();
    let is_bare = word.split_once(['x', 'X', '×']).is_some_and(|(rows, cols)| is_side(rows) && is_side(cols));
    let (kind, size) = if is_bare { ("rectangle", word) } else { word.split_once(':').unwrap_or((word, "")) };
    let Some(example) = text::look_up(kind, &SIZED[..2]) else { return Ok(None) };
    let side = |side: &str| side.trim().parse::<u16>().ok().filter(|&side| side > 0).map(i32::from);
    let sides = size.split(['x', 'X', '×']).map(side).collect::<Option<Vec<_>>>().unwrap_or_default();
    let (rows, cols) = match (&sides[..], example.contains('x')) {
        (&[side], false) => (side, side),
        (&[rows, cols], true) => (rows, cols),
        _ => refuse!("the tile '{word:.60}' needs its size, as in {example}; copies follow a second colon"),
    };
    limits::TILE_CELLS.check(i64::from(rows) * i64::from(cols))?;
    Ok(Some(Shape::new(itertools::iproduct!(0..cols, 0..rows))))
}

fn shape(word: &str) -> Result<Shape> {
    let drawing = read_one(word).ok_or_else(|| text::unknown("tile or file", word, names()))?;
    let connected = |drawing: Drawing| {
        limits::TILE_CELLS.check(drawing.cells().count())?;
        let shape = Shape::new(drawing.cells());
        if !shape.is_connected() {
            refuse!("its cells are not connected through their sides");
        }
        Ok(shape)
    };
    drawing.and_then(connected).map_err(|error| error.within(format!("tile '{:.200}'", text::one_line(word))))
}
