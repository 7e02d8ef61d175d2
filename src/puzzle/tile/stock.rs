//! The stock of tiles: names, sets and drawings, with their numbers of copies.

use itertools::Itertools;

use super::shape::Shape;
use crate::board::Turn;
use crate::board::drawing::Drawing;
use crate::error::{Result, input, refuse};
use crate::{limits, text};

#[rustfmt::skip]
const NAMED: [(&str, &str); 21] = [
    ("monomino", "x"), ("domino", "xx"), ("I3", "xxx"), ("L3", "xx/x."),
    ("I4", "xxxx"), ("O4", "xx/xx"), ("T4", "xxx/.x."), ("S4", ".xx/xx."), ("L4", "x./x./xx"),
    ("F5", ".xx/xx./.x."), ("I5", "xxxxx"), ("L5", "x./x./x./xx"), ("N5", "xxx./..xx"),
    ("P5", "xx/xx/x."), ("T5", "xxx/.x./.x."), ("U5", "x.x/xxx"), ("V5", "x../x../xxx"),
    ("W5", "x../xx./.xx"), ("X5", ".x./xxx/.x."), ("Y5", "xxxx/.x.."), ("Z5", "xx./.x./.xx"),
];

const SETS: [(&str, usize); 4] =
    [("trominoes", 3), ("tetrominoes", 4), ("pentominoes", 5), ("hexominoes", 6)];

#[derive(Clone, Debug)]
pub struct Tile {
    pub name: String,
    /// The ways that it may lie, in order.
    pub forms: Vec<Shape>,
    /// `None` for as many as needed.
    pub copies: Option<u32>,
}

impl Tile {
    pub fn size(&self) -> usize {
        self.forms[0].cells().len()
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|entry| entry.0).chain(SETS.iter().map(|entry| entry.0))
}

/// Splits `T:3` or `T:any` into the tile and its copies.
pub fn split_copies(entry: &str) -> (&str, Option<&str>) {
    entry.rsplit_once(':').map_or((entry, None), |(tile, copies)| (tile, Some(copies.trim())))
}

/// `turns` are the ways in which a tile may be moved.
pub fn parse(entries: &[String], turns: &[Turn]) -> Result<Vec<Tile>> {
    let named: Vec<(&str, Shape)> =
        NAMED.iter().map(|&(name, word)| drawn(word).map(|shape| (name, shape))).try_collect()?;
    let mut tiles: Vec<Tile> = Vec::new();
    for entry in entries {
        let (word, copies) = split_copies(entry);
        let set_size = text::look_up(word, &SETS);
        let shapes = match (text::look_up(word, &named), set_size) {
            (Some(shape), _) => vec![shape],
            (_, Some(size)) => Shape::all(size),
            _ if Drawing::is_meant(word) => {
                vec![drawn(word).map_err(|error| error.within(format!("tile '{}'", text::one_line(word))))?]
            }
            _ => return Err(text::unknown("tile or file", word, names())),
        };
        let copies = match copies {
            None => set_size.map(|_| 1),
            Some(any) if any.eq_ignore_ascii_case("any") => None,
            Some(number) => {
                Some(number.parse().map_err(|_| input!("'{entry}': the copies are a number or 'any'"))?)
            }
        };
        for shape in shapes {
            let forms = shape.forms(turns);
            let name = named
                .iter()
                .find(|(_, shape)| forms.contains(shape))
                .map_or_else(|| shape.word(), |entry| entry.0.into());
            match tiles.iter_mut().find(|tile| tile.forms == forms) {
                Some(earlier) => earlier.copies = copies,
                None => tiles.push(Tile { name, forms, copies }),
            }
            limits::TILES.check(tiles.len())?;
        }
    }
    if tiles.is_empty() {
        refuse!("tile needs --tiles, such as --tiles domino or --tiles pentominoes");
    }
    Ok(tiles)
}

fn drawn(word: &str) -> Result<Shape> {
    let drawing = Drawing::parse(word)?;
    limits::TILE_CELLS.check(drawing.cells().count())?;
    let shape = Shape::new(drawing.cells());
    if !shape.is_connected() {
        refuse!("its cells are not connected through their sides");
    }
    Ok(shape)
}

/// Such as "I3 (any number), monomino (1)".
pub fn describe(tiles: &[Tile]) -> String {
    let runs = tiles.chunk_by(|a, b| a.copies == b.copies).map(|run| {
        let names = if run.len() > 12 {
            format!("{} tiles", run.len())
        } else {
            run.iter().map(|tile| &tile.name).join(" ")
        };
        let copies = run[0].copies.map_or("any number".into(), |copies| copies.to_string());
        format!("{names} ({copies}{})", if run.len() > 1 { " of each" } else { "" })
    });
    runs.into_iter().join(", ")
}
