//! The drawings that a model names: opening their files, and then reading them under its other keys.

use std::ops::Range;
use std::path::PathBuf;

use itertools::Itertools;

use super::files::{Files, Use};
use super::keys::Kind;
use super::notation::mentions::{self, Mention};
use super::notation::{Sizes, quota};
use super::reading::Reading;
use super::value::Value;
use super::words::Model;
use crate::base::{Result, refuse, text};
use crate::board::{Board, CUBES, Frame, Grid, Offset, Surface};
use crate::input::reader::{Drawing, board, is_padding, tiles};
use crate::puzzle::tile::stock::Terms;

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
            let read = tiles::read(&text::read_file(&path)?, copies);
            let (file, notes) = read.map_err(|error| error.within(path.display()))?;
            remarks.extend(notes.iter().map(|note| format!("{} {note}", path.display())));
            mentions.push(Mention::File(file));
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

    pub(crate) fn tile_terms(&self, grid: &'static Grid) -> Terms {
        Terms {
            grid,
            flips: !self.switch("no-flips"),
            turns: !self.switch("no-turns"),
            is_box: self.switch("box"),
        }
    }

    /// The board's drawing, if it is one, and notes.
    fn drawing(&self, reading: Reading) -> Result<Option<(Drawing, Vec<String>)>> {
        let legend = self.text("cells");
        if legend.is_some_and(|marks| marks.chars().all(is_padding)) {
            refuse!("--cells needs a mark, as in --cells .; spaces and separators are none");
        }
        let (source, text) = match self.values.get("board") {
            Some(Value::Drawn { source, text }) => (source.as_str(), text),
            Some(Value::Text(word)) if Sizes::is_meant(word) && legend.is_some() => {
                refuse!("--cells is for a drawing, but the board '{}' is a size", text::one_line(word))
            }
            Some(Value::Text(word)) if Sizes::is_meant(word) => return Ok(None),
            Some(Value::Text(word)) if board::is_meant(word, legend) => ("the board", word),
            _ => return Ok(None),
        };
        board::read(text, legend, !reading.is_lenient()).map(Some).map_err(|error| error.within(source))
    }

    /// Settles what a drawn board means, once all the keys are known. Also says what was taken for its cells.
    pub(crate) fn read_board(&mut self) -> Result<Option<(Board, String)>> {
        let Some((drawing, notes)) = self.drawing(self.reading()?)? else { return Ok(None) };
        let has_legend = self.has("cells");
        let geometry = self.geometry(drawing.layers.map(|_| &CUBES))?;
        let [rows, columns] = &drawing.trimmed(has_legend && self.kind()? == Kind::Place, geometry.surface);
        let layers = drawing.trimmed_layers(geometry.surface);
        let frame = Frame::new([rows.len(), columns.len(), layers.len()], geometry)?;
        let corner = Offset::new(columns.start as i32, rows.start as i32, layers.start as i32);
        let cell = |position| frame.cell_at(position - corner);
        let board = Board::full(frame).only(drawing.cells().filter_map(cell));
        self.notes.extend(notes);
        if !has_legend && drawing.layers.is_none() {
            self.doubt_walls(&drawing)?;
        }
        let as_drawn = drawing
            .whole()
            .map(|side| side.len())
            .into_iter()
            .chain(drawing.layers)
            .min()
            .unwrap_or_default();
        let n = frame.shorter_side() as usize;
        if !has_legend && self.kind()? == Kind::Place && n != as_drawn {
            let note = format!("a margin with no cells was trimmed, so n is {n} and not {as_drawn}");
            self.notes.push(note + "; --cells keeps a margin of marked gaps");
        }
        // Stored words have the first reading, in which a text may be another drawing.
        let is_reread = || !matches!(self.drawing(Reading::First), Ok(Some((first, _))) if first == drawing);
        if matches!(self.values.get("board"), Some(Value::Drawn { .. })) || is_reread() {
            // In a word every gap has a mark, so blank margins must go before they turn into frame.
            let extent = if has_legend { [rows.clone(), columns.clone()] } else { drawing.whole() };
            self.put_text("board", &drawing.word(&extent));
            if has_legend {
                self.put_text("cells", "x");
            }
        }
        let cells = text::plural(board.size(), "cell");
        Ok(Some((board, format!("{cells} marked '{}'", text::one_line(&drawing.marks)))))
    }

    /// The marks that people draw walls with are refused where they look like walls. Other marks get a note.
    fn doubt_walls(&mut self, drawing: &Drawing) -> Result<()> {
        let marks = text::one_line(&drawing.marks);
        let (cells, gaps) = (drawing.cells().count(), drawing.marked_gaps());
        let sign = if gaps > cells {
            format!("the {gaps} gaps outnumber the {cells} '{marks}'")
        } else if is_walled_in(drawing) {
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
        if marks.contains(['#', 'X', '*']) && !self.is_settled() {
            let as_cells = format!("if they are cells add --cells '{marks}'");
            refuse!("{sign}, which may be walls or cells; {as_cells}, and if they are walls {as_walls}");
        }
        self.notes.push(format!("{sign}, which were taken for cells; if they are walls, {as_walls}"));
        Ok(())
    }

    pub(crate) fn read_tiles(&mut self, grid: &'static Grid) -> Result<()> {
        let mentions = match self.values.get("tiles") {
            _ if self.kind()? != Kind::Tile => return Ok(()),
            Some(Value::Mentions(mentions)) => mentions.clone(),
            _ => self.list("tiles").iter().cloned().map(Mention::Word).collect(),
        };
        let entries = mentions::flatten(&mentions, self.tile_terms(grid))?;
        if !self.is_settled() {
            self.notes.extend(mentions::titles(&mentions)?);
            mentions::refuse_repeats(&mentions, self.tile_terms(grid))?;
        }
        self.values.insert("tiles", Value::List(entries));
        Ok(())
    }

    /// Whether the tiles, once their files have been read, would be refused as words.
    pub(crate) fn repeats_a_tile(&self, grid: &'static Grid) -> bool {
        let words = self.list("tiles").iter().cloned().map(Mention::Word).collect_vec();
        words.len() > 1 && mentions::refuse_repeats(&words, self.tile_terms(grid)).is_err()
    }
}

/// Whether the cells make a closed rim around some gaps, as the walls of a maze would.
fn is_walled_in(drawing: &Drawing) -> bool {
    let [rows, columns] = drawing.trimmed(false, Surface::PLANE);
    let is_end = |range: &Range<usize>, place: i32| [range.start, range.end - 1].contains(&(place as usize));
    let on_rim = drawing.cells().filter(|cell| is_end(&columns, cell.x) || is_end(&rows, cell.y)).count();
    let area = rows.len() * columns.len();
    let inside = rows.len().saturating_sub(2) * columns.len().saturating_sub(2);
    on_rim == area - inside && drawing.cells().count() < area
}
