//! The drawings that a model names: opening their files, and then reading them under its other keys.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::files::{Files, Use};
use super::keys::Kind;
use super::value::Value;
use super::words::Model;
use crate::board::drawing::{Drawing, Extent, Legend, is_padding, several};
use crate::board::{Frame, Sizes, Topology};
use crate::error::{Result, refuse};
use crate::puzzle::place::quota;
use crate::puzzle::tile::mentions::{self, Mention};
use crate::puzzle::tile::stock::Terms;
use crate::text;

const WALL_MARKS: [char; 3] = ['#', 'X', '*'];

impl Model {
    /// Replaces each word that names a file by what the file holds, and returns those files.
    pub(crate) fn open_files(&mut self, files: &Files) -> Result<Vec<PathBuf>> {
        let mut opened = self.open_clauses(files)?;
        let mut remarks = Vec::new();
        self.fill_grids(|word| {
            remarks.extend(files.passed_over(word, Use::Grid));
            let Some(path) = files.named(word, Use::Grid)? else { return Ok(None) };
            text::read_file(opened.push_mut(path)).map(Some)
        })?;
        if let Some(word) = self.text("board") {
            remarks.extend(files.passed_over(word, Use::Board));
            if let Some(path) = files.named(word, Use::Board)? {
                self.put_drawing(&path.display().to_string(), text::read_file(&path)?);
                opened.push(path);
            }
        }
        let (mut mentions, before) = (Vec::new(), opened.len());
        for entry in self.list("tiles").to_vec() {
            remarks.extend(files.passed_over(&entry, Use::Tiles));
            let Some((path, copies)) = files.of_tiles(&entry)? else {
                mentions.push(Mention::Word(entry));
                continue;
            };
            mentions.push(Mention::File(self.tiles_in(&path, copies.unwrap_or("1"))?));
            opened.push(path);
        }
        if opened.len() > before {
            self.values.insert("tiles", Value::Mentions(mentions));
        }
        self.notes.extend(remarks);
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
            if let Some(text) = held(place)? {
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
            self.doubt_walls(&drawing)?;
            self.notes.extend(trimmed_margin(&drawing, &frame, self.kind()?));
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

    /// The marks that people draw walls with are refused where they look like walls. Other marks get a note.
    fn doubt_walls(&mut self, drawing: &Drawing) -> Result<()> {
        let marks = text::one_line(&drawing.marks);
        let (cells, gaps) = (drawing.cells().count(), drawing.marked_gaps());
        let sign = if gaps > cells {
            format!("the {gaps} gaps outnumber the {cells} '{marks}'")
        } else if drawing.is_walled_in() {
            format!("the '{marks}' wall in the whole frame")
        } else {
            return Ok(());
        };
        let gap_marks = &drawing.gap_marks;
        let as_walls = match gap_marks.as_str() {
            "" => "fill the free cells with dots and add --cells .".to_owned(),
            "." => "add --cells .".to_owned(),
            _ => format!("add --cells='{gap_marks}'"),
        };
        if marks.contains(WALL_MARKS) && !self.is_settled() {
            refuse!(
                "{sign}, which may be walls or cells; if they are cells add --cells '{marks}', and if they are walls {as_walls}"
            );
        }
        self.notes.push(format!("{sign}, which were taken for cells; if they are walls, {as_walls}"));
        Ok(())
    }

    fn read_tiles(&mut self) -> Result<()> {
        let mentions = match self.values.get("tiles") {
            _ if self.kind()? != Kind::Tile => return Ok(()),
            Some(Value::Mentions(mentions)) => mentions.clone(),
            _ => self.list("tiles").iter().cloned().map(Mention::Word).collect(),
        };
        if !self.is_settled() {
            mentions::refuse_repeats(&mentions, self.tile_terms())?;
        }
        self.values.insert("tiles", Value::List(mentions::flatten(&mentions, self.tile_terms())?));
        Ok(())
    }

    /// Whether the tiles, once their files have been read, would be refused as words.
    pub(crate) fn repeats_a_tile(&self) -> bool {
        let words = self.list("tiles").iter().cloned().map(Mention::Word).collect_vec();
        words.len() > 1 && mentions::refuse_repeats(&words, self.tile_terms()).is_err()
    }
}

fn trimmed_margin(drawing: &Drawing, frame: &Extent, kind: Kind) -> Option<String> {
    let (n, as_drawn) = (frame.shorter_side(), drawing.whole().shorter_side());
    (kind == Kind::Place && n != as_drawn).then(|| {
        format!(
            "a margin with no cells was trimmed, so n is {n} and not {as_drawn}; --cells keeps a margin of marked gaps"
        )
    })
}
