//! The words and files of `--tiles`, as one list of entries.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tiles::{self, Reader};
use crate::base::{Result, limits, refuse, text};
use crate::input::reader::tiles::{Notation, TileFile, read};
use crate::puzzle::Span;
use crate::puzzle::tile::Shape;
use crate::puzzle::tile::stock::Terms;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mention {
    Word(String),
    File(TileFile),
}

impl Mention {
    fn entries(&self) -> &[String] {
        match self {
            Mention::Word(word) => std::slice::from_ref(word),
            Mention::File(file) => &file.entries,
        }
    }

    fn is_set(&self) -> bool {
        match self {
            Mention::Word(word) => tiles::is_set(tiles::split_amount(word).0),
            Mention::File(_) => true,
        }
    }

    /// Whether it is one shape with its copies, such as `I5:2`.
    fn is_amount(&self) -> bool {
        !self.is_set() && tiles::split_amount(&self.entries()[0]).1.is_some()
    }

    fn name(&self) -> String {
        match self {
            Mention::Word(word) => format!("'{:.40}'", text::one_line(word)),
            Mention::File(_) => "a file".into(),
        }
    }
}

/// A shape that is mentioned twice may be two pieces or one kind. Only an amount after a set is plain.
pub fn refuse_repeats(mentions: &[Mention], terms: Terms) -> Result<()> {
    if terms.is_box {
        return Ok(());
    }
    let reader = Reader::new(terms);
    let mut latest: FxHashMap<Shape, usize> = FxHashMap::default();
    for (index, mention) in mentions.iter().enumerate() {
        for entry in mention.entries() {
            for tile in reader.tiles(entry)? {
                let earlier = latest.insert(tile.forms[0].clone(), index);
                limits::TILES.check(latest.len())?;
                let Some(earlier) = earlier.filter(|&earlier| earlier != index) else { continue };
                if !(mentions[earlier].is_set() && mention.is_amount()) {
                    refuse!(
                        "--tiles mentions the shape {name} twice, in {} and in {}; add --box if each mention is one piece, \
                         or mention it once with its copies, as in {name}:2, after any set that has it",
                        mentions[earlier].name(),
                        mention.name(),
                        name = tile.name,
                    );
                }
            }
        }
    }
    Ok(())
}

/// Notes on the titles of the tiles that are drawn on several lines, which may not give their copies.
pub fn titles(mentions: &[Mention]) -> Result<Vec<String>> {
    let drawings = mentions.iter().flat_map(Mention::entries).filter(|word| word.trim().contains('\n'));
    let notes = drawings.map(|word| read(tiles::split_amount(word).0, Some("1")).map(|(_, notes)| notes));
    notes.flatten_ok().map_ok(|note| format!("--tiles {note}")).collect()
}

/// Since the later entry for a shape holds, repeats within a file become running totals.
pub fn flatten(mentions: &[Mention], terms: Terms) -> Result<Vec<String>> {
    let reader = Reader::new(terms);
    let mut entries = Vec::new();
    for mention in mentions {
        if let Mention::File(file) = mention {
            check_facing(file.notation, terms)?;
        }
        if terms.is_box || matches!(mention, Mention::Word(_)) {
            entries.extend_from_slice(mention.entries());
            continue;
        }
        let mut totals: FxHashMap<Shape, Span> = FxHashMap::default();
        for entry in mention.entries() {
            // A drawing is one tile.
            let tile = reader.tiles(entry)?.remove(0);
            let total = totals.entry(tile.forms[0].clone()).or_insert(Span::exactly(0));
            *total = tiles::add(*total, &tile)?;
            if *total == tile.copies {
                entries.push(entry.clone());
            } else {
                entries.push(format!("{}:{total}", tiles::split_copies(entry).0));
            }
        }
    }
    Ok(entries)
}

fn check_facing(notation: Notation, terms: Terms) -> Result<()> {
    match notation {
        Notation::Coordinates if !(terms.flips && terms.turns) => {
            refuse!("coordinates do not say which way a tile faces; under --no-flips or --no-turns, draw it")
        }
        Notation::Coordinates if !terms.grid.is_rectilinear() => {
            refuse!("coordinates do not say which cells of a tile touch; on {}, draw it", terms.grid.cells)
        }
        Notation::Triples if !terms.grid.is_flat() => {
            refuse!("in a box, these tiles may be matrices or coordinates; draw them, as in xx/x.|x./..")
        }
        _ => Ok(()),
    }
}
