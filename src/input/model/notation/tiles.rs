//! The words of `--tiles`: names, sets and drawings, with their numbers of copies.

use itertools::Itertools;

use super::span;
use crate::base::{Result, input, limits, refuse, text};
use crate::board::{CUBES, Grid, Offset, SQUARES};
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

/// The seven shapes of three or four cubes that are no bricks.
#[rustfmt::skip]
const SOMA_PIECES: [(&str, &str); 7] = [
    ("V", "xx/x."), ("L", "xxx/x.."), ("T", "xxx/.x."), ("Z", "xx./.xx"),
    ("A", "xx/x.|.x/.."), ("B", "xx/x.|../x."), ("P", "xx/x.|x./.."),
];
const SOMA: &str = "soma";

/// The names that take a size after a colon, each with an example.
const SIZED: [(&str, &str); 3] =
    [("square", "square:3"), ("rectangle", "rectangle:2x3"), (POLYOMINOES, "polyominoes:4")];
const POLYOMINOES: &str = "polyominoes";

pub fn names() -> impl Iterator<Item = &'static str> {
    let single = NAMED.iter().chain(&FLIPPED).map(|entry| entry.0);
    let sets = SETS.iter().map(|entry| entry.0).chain([SOMA]).chain(Family::NAMES.map(|entry| entry.0));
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
    text::look_up(word, &SETS).is_some()
        || is_soma(word)
        || family(word).is_some()
        || polyominoes(word, &SQUARES).is_ok_and(|size| size.is_some())
}

fn is_soma(word: &str) -> bool {
    word.trim().eq_ignore_ascii_case(SOMA)
}

/// Only in the plural, since `square` is one tile that lacks its size.
pub fn family(entry: &str) -> Option<Family> {
    Family::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(entry.trim())).map(|own| own.1)
}

/// The size in `polyominoes:4`. `None` for any other name.
fn polyominoes(word: &str, grid: &Grid) -> Result<Option<usize>> {
    let most = grid.most_cells_of_shapes;
    let (kind, size) = word.split_once(':').unwrap_or((word, ""));
    match text::look_up(kind, &[(POLYOMINOES, size.trim().parse())]) {
        None => Ok(None),
        Some(Ok(size)) if (1..=most).contains(&size) => Ok(Some(size)),
        Some(_) => {
            refuse!("'{word:.60}' needs a size from 1 to {most}, as in polyominoes:4")
        }
    }
}

/// Whether an entry is the name of a tile or a set, with or without its copies.
pub fn is_name(entry: &str) -> bool {
    let (word, _) = split_amount(entry);
    let is_single = text::look_up(word, &NAMED).or(text::look_up(word, &FLIPPED)).is_some();
    is_single || is_set(word) || matches!(block(word), Ok(Some(_)))
}

/// A family stands for those of its members that fit in so many columns, rows and layers. They are flat.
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

    fn members(&self, family: Family, room: Offset) -> Result<Vec<Tile>> {
        self.require_rectilinear(family.name())?;
        // In a box a tile may stand upright, and then has the two longest sides.
        let mut longest = room.axes();
        longest.sort_unstable();
        let [cols, rows] =
            if room.z > 1 && self.terms.turns { [longest[1], longest[2]] } else { [room.x, room.y] };
        let sides = itertools::iproduct!(1..=rows, 1..=cols).filter(|&(rows, cols)| family.has(rows, cols));
        let tiles = sides.map(|(rows, cols)| self.tiles(&format!("{rows}x{cols}:any"))).flatten_ok();
        tiles.process_results(|tiles| tiles.unique_by(|tile| tile.forms[0].clone()).collect())
    }

    fn require_rectilinear(&self, set: &str) -> Result<()> {
        let grid = self.terms.grid;
        if !grid.is_rectilinear() {
            refuse!(
                "--tiles {set} cannot go with a board of {}; draw the tiles, or write polyominoes:4 for all of one size",
                grid.cells
            );
        }
        Ok(())
    }

    /// The different tiles that one entry stands for, unless it is a family.
    pub fn tiles(&self, entry: &str) -> Result<Vec<Tile>> {
        if family(entry).is_some() {
            return Ok(Vec::new());
        }
        let (word, copies) = split_amount(entry);
        let copies = match copies {
            None if polyominoes(word, self.terms.grid)?.is_some() => Span::ANY,
            None if self.terms.is_box || is_set(word) => Span::exactly(1),
            None => Span::ANY,
            Some(copies) => {
                span::parse(copies).ok_or_else(|| input!("'{entry}': the copies are {}", span::FORMS))?
            }
        };
        let mut tiles = Vec::new();
        for (own_name, shape) in self.shapes(word)? {
            if shape.extent().z > 1 && self.terms.grid.is_flat() {
                refuse!("--tiles {:.60} has layers, so it needs a box, such as 3x3x3", text::one_line(word));
            }
            let forms = shape.forms(self.terms.freedom().0);
            let usual =
                || self.named.iter().find(|(_, shape)| forms.contains(shape)).map(|entry| entry.0.to_owned());
            let name = match own_name {
                Name::Own(name) => name.to_owned(),
                Name::Otherwise(name) => usual().unwrap_or(name),
                Name::None => usual().unwrap_or_else(|| shape.word()),
            };
            tiles.push(Tile { name, forms, copies });
        }
        Ok(tiles.into_iter().unique_by(|tile| tile.forms[0].clone()).collect())
    }

    fn shapes(&self, word: &str) -> Result<Vec<(Name, Shape)>> {
        let grid = self.terms.grid;
        let all = |size, grid| {
            let (turns, _) = Terms { grid, ..self.terms }.freedom();
            Shape::all(size, grid, turns).into_iter().map(|shape| (Name::None, shape)).collect()
        };
        Ok(if let Some(size) = polyominoes(word, grid)? {
            all(size, grid)
        } else if let Some(size) = text::look_up(word, &SETS) {
            self.require_rectilinear(word.trim())?;
            all(size, &SQUARES)
        } else if is_soma(word) {
            SOMA_PIECES.map(|(name, drawing)| (Name::Own(name), Shape::from_word(drawing))).to_vec()
        } else if let Some((name, drawing)) = text::look_up(word, &NAMED.map(|entry| (entry.0, entry))) {
            vec![(Name::Own(name), Shape::from_word(drawing))]
        } else if let Some((name, drawing)) = text::look_up(word, &FLIPPED.map(|entry| (entry.0, entry))) {
            vec![(Name::Otherwise(name.to_owned()), Shape::from_word(drawing))]
        } else if let Some(block) = block(word)? {
            vec![(Name::Otherwise(word.trim().to_lowercase()), block)]
        } else {
            vec![(Name::None, shape(word, grid)?)]
        })
    }
}

/// What a tile is to be called.
#[derive(Clone)]
enum Name {
    Own(&'static str),
    /// Unless it is one of the named tiles.
    Otherwise(String),
    None,
}

/// The shape of `square:3`, or of `rectangle:2x3` and `2x3`, which are rows by columns, or of the brick `1x2x4`. `None` for any other name.
fn block(word: &str) -> Result<Option<Shape>> {
    let is_side = |side: &str| side.trim().parse::<u32>().is_ok();
    let is_bare = word.contains(['x', 'X', '×']) && word.split(['x', 'X', '×']).all(is_side);
    let (kind, size) = if is_bare { ("rectangle", word) } else { word.split_once(':').unwrap_or((word, "")) };
    let Some(example) = text::look_up(kind, &SIZED[..2]) else { return Ok(None) };
    let side = |side: &str| side.trim().parse::<u16>().ok().filter(|&side| side > 0).map(i32::from);
    let sides = size.split(['x', 'X', '×']).map(side).collect::<Option<Vec<_>>>().unwrap_or_default();
    let extent = match (&sides[..], example.contains('x')) {
        (&[side], false) => Offset::new(side, side, 1),
        (&[rows, cols], true) => Offset::new(cols, rows, 1),
        (&[rows, cols, layers], true) => Offset::new(cols, rows, layers),
        _ => refuse!("the tile '{word:.60}' needs its size, as in {example}; copies follow a second colon"),
    };
    limits::TILE_CELLS.check(extent.axes().map(i64::from).iter().product::<i64>())?;
    Ok(Some(Shape::new(Offset::within([Offset::ZERO, extent - Offset::ONE]))))
}

fn shape(word: &str, grid: &Grid) -> Result<Shape> {
    let drawing = read_one(word).ok_or_else(|| text::unknown("tile or file", word, names()))?;
    let connected = |drawing: Drawing| {
        limits::TILE_CELLS.check(drawing.cells().count())?;
        let shape = Shape::new(drawing.cells());
        // Layers on a flat board have an error of their own.
        if !shape.is_connected(if shape.extent().z > 1 { &CUBES } else { grid }) {
            refuse!("its cells are not connected through their sides");
        }
        Ok(shape)
    };
    drawing.and_then(connected).map_err(|error| error.within(format!("tile '{:.200}'", text::one_line(word))))
}
