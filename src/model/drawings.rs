//! The drawings that a model names: opening their files, and then reading them under its other keys.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::files::Files;
use super::keys::Kind;
use super::value::Value;
use super::words::Model;
use crate::board::drawing::{Drawing, Extent, Legend, is_padding, several};
use crate::board::{Frame, Sizes, Topology};
use crate::error::{Result, refuse};
use crate::puzzle::place::quota;
use crate::puzzle::tile::stock::{self, Terms};
use crate::text;

impl Model {
    /// Replaces each word that names a file by what the file holds, and returns those files.
    pub(crate) fn open_files(&mut self, files: &Files) -> Result<Vec<PathBuf>> {
        let mut opened = Vec::from_iter(self.open_clauses(files)?);
        self.fill_grids(|word| {
            let Some(path) = files.named(word) else { return Ok(None) };
            text::read_file(opened.push_mut(path)).map(Some)
        })?;
        if let Some(path) = self.text("board").and_then(|word| files.named(word)) {
            self.put_drawing(&path.display().to_string(), text::read_file(&path)?);
            opened.push(path);
        }
        let (mut mentions, before) = (Vec::new(), opened.len());
        for entry in self.list("tiles").to_vec() {
            let Some((path, copies)) = files.of_tiles(&entry) else {
                mentions.push(vec![entry]);
                continue;
            };
            mentions.push(self.tiles_in(&path, copies.unwrap_or("1"))?);
            opened.push(path);
        }
        if opened.len() > before {
            self.values.insert("tiles", Value::Mentions(mentions));
        }
        Ok(opened)
    }

    /// Offers the partial solution and the place of each quota to `open`, and takes the text that it gives
    /// for them. Such a text ends in a line break, which tells it from a word.
    pub(crate) fn fill_grids(&mut self, mut open: impl FnMut(&str) -> Result<Option<String>>) -> Result<()> {
        let mut held = |word: &str| -> Result<Option<String>> {
            let text = if word.contains('\n') { None } else { open(word.trim())? };
            Ok(text.map(|text| if text.ends_with('\n') { text } else { text + "\n" }))
        };
        if let Some(word) = self.text("complete")
            && let Some(text) = held(word)?
        {
            self.put_text("complete", &text);
        }
        let Some(Value::List(quotas)) = self.values.get_mut("quota") else { return Ok(()) };
        for entry in quotas {
            let (place, span) = quota::split(entry)?;
            if !quota::names_lines(place)
                && let Some(text) = held(place)?
            {
                *entry = format!("{text}={span}");
            }
        }
        Ok(())
    }

    pub(crate) fn put_drawing(&mut self, source: &str, text: String) {
        self.values.insert("board", Value::Drawn { source: source.to_owned(), text });
    }

    fn tiles_in(&mut self, path: &Path, copies: &str) -> Result<Vec<String>> {
        let found = several::parse(&text::read_file(path)?).map_err(|error| error.within(path.display()))?;
        if !found.titles.is_empty() {
            let titles = found.titles.iter().map(|title| format!("'{:.30}'", text::one_line(title)));
            self.notes.push(format!(
                "{} has {}, and these titles: {}{}",
                path.display(),
                text::plural(found.drawings.len(), "drawing"),
                titles.take(12).join(", "),
                if found.titles.len() > 12 { ", ..." } else { "" }
            ));
        }
        Ok(found
            .drawings
            .iter()
            .map(|drawing| format!("{}:{copies}", drawing.word(&drawing.whole())))
            .collect())
    }

    /// Settles what the drawings mean, once all the keys are known. The model then stands alone. For a drawn
    /// board, returns what was taken for its cells.
    pub(crate) fn read_drawings(&mut self) -> Result<Option<String>> {
        let cells_read = self.read_board()?;
        self.read_tiles()?;
        Ok(cells_read)
    }

    pub(crate) fn topology(&self) -> Result<Topology> {
        Ok(match (self.switch("torus"), self.switch("cylinder")) {
            (true, true) => refuse!("--torus and --cylinder contradict each other; give one of them"),
            (true, false) => Topology::Torus,
            (false, true) => Topology::Cylinder,
            (false, false) => Topology::Plane,
        })
    }

    pub(crate) fn tile_terms(&self) -> Terms {
        Terms { flips: !self.switch("no-flips"), turns: !self.switch("no-turns"), is_box: self.switch("box") }
    }

    /// The board's drawing, and the part of it that is the frame. `None` if the board is no drawing.
    pub(crate) fn drawing(&self) -> Result<Option<(Drawing, Extent)>> {
        let legend = self.text("cells").map_or(Legend::Usual, Legend::Cells);
        if self.text("cells").is_some_and(|marks| marks.chars().all(is_padding)) {
            refuse!("--cells needs a mark, as in --cells .; spaces and separators are none");
        }
        let (source, text) = match self.values.get("board") {
            Some(Value::Drawn { source, text }) => (source.as_str(), text),
            Some(Value::Text(word)) if Sizes::is_meant(word) && legend != Legend::Usual => {
                refuse!("--cells is for a drawing, but the board '{}' is a size", text::one_line(word))
            }
            Some(Value::Text(word)) if !Sizes::is_meant(word) && Drawing::is_meant(word, legend) => {
                ("the board", word)
            }
            _ => return Ok(None),
        };
        let drawing = Drawing::parse(text, legend).map_err(|error| error.within(source))?;
        let frame = match (legend, self.kind()?) {
            (Legend::Cells(_), Kind::Place) => drawing.around_marks(self.topology()?),
            _ => drawing.around_cells(self.topology()?),
        };
        Frame::new(frame.rows.len(), frame.columns.len(), self.topology()?)?;
        Ok(Some((drawing, frame)))
    }

    fn read_board(&mut self) -> Result<Option<String>> {
        let Some((drawing, frame)) = self.drawing()? else { return Ok(None) };
        let (cells, has_legend) = (drawing.cells().count(), self.has("cells"));

        self.notes.extend(drawing.notes.iter().cloned());
        if !has_legend {
            self.notes.extend(doubts(&drawing, &frame, self.kind()?));
        }
        if matches!(self.values.get("board"), Some(Value::Drawn { .. })) {
            // In a word every gap has a mark, so blank margins must go before they turn into frame.
            let extent = if has_legend { frame } else { drawing.whole() };
            self.put_text("board", &drawing.word(&extent));
            if has_legend {
                self.put_text("cells", "x");
            }
        }
        Ok(Some(format!("{} marked '{}'", text::plural(cells, "cell"), text::one_line(&drawing.marks))))
    }

    fn read_tiles(&mut self) -> Result<()> {
        let mentions = match self.values.get("tiles") {
            _ if self.kind()? != Kind::Tile => return Ok(()),
            Some(Value::Mentions(mentions)) => mentions.clone(),
            _ => self.list("tiles").iter().map(|entry| vec![entry.clone()]).collect(),
        };
        let (entries, note) = stock::flatten(&mentions, self.tile_terms())?;
        self.values.insert("tiles", Value::List(entries));
        self.notes.extend(note);
        Ok(())
    }
}

/// Notes on the signs that the usual reading of a drawing is not the one that was meant.
fn doubts(drawing: &Drawing, frame: &Extent, kind: Kind) -> Vec<String> {
    let (marks, cells, gaps) = (&drawing.marks, drawing.cells().count(), drawing.marked_gaps());
    let instead = "if those are walls, name the mark of the free cells, as in --cells .";
    let mut notes = Vec::new();
    if gaps > cells {
        notes.push(format!(
            "the {gaps} gaps outnumber the {cells} '{marks}' that were taken for cells; {instead}"
        ));
    } else if drawing.is_walled_in() {
        notes.push(format!("the '{marks}' that were taken for cells wall in the whole frame; {instead}"));
    }
    let (n, as_drawn) = (frame.shorter_side(), drawing.whole().shorter_side());
    if kind == Kind::Place && n != as_drawn {
        notes.push(format!(
            "a margin with no cells was trimmed, so n is {n} and not {as_drawn}; --cells keeps a margin of marked gaps"
        ));
    }
    notes
}
