//! The keys of each puzzle, and the puzzle that they make of a board.

use std::sync::Arc;

use super::cutting::{CuttingSpec, MarksSpec};
use super::linking::LinkingSpec;
use super::placement::PlacementSpec;
use super::tiling::TilingSpec;
use crate::base::{Result, refuse};
use crate::board::{Board, Cell, Geometry, Turn};
use crate::engine::Note;
use crate::input::model::keys::Kind;
use crate::input::model::notation::{Quantity, piece};
use crate::input::model::{Model, Reading};
use crate::input::reader::names;
use crate::puzzle::Puzzle;
use crate::puzzle::colour::Painting;
use crate::puzzle::dissection::{self, Dissection};
use crate::puzzle::piece::Piece;
use crate::puzzle::place::quota::Quota;
use crate::puzzle::tour::Tour;
use crate::verb::By;

/// Names of cells, rectangles and places, which mean nothing without a frame.
type Names = Vec<String>;

pub enum PuzzleSpec {
    Dissection { turn: Turn, marks: MarksSpec },
    Cutting(CuttingSpec),
    Placement(PlacementSpec),
    Tiling(TilingSpec),
    Tour { piece: Piece, open: bool, ends: Names, directed: bool, uncrossed: bool, length: Option<Quantity> },
    Linking(LinkingSpec),
    Painting { piece: Piece, colours: Quantity },
}

impl PuzzleSpec {
    pub fn parse(model: &Model, kind: Kind, by: Option<By>, geometry: Geometry) -> Result<PuzzleSpec> {
        let puzzle = match kind {
            Kind::Quarter => PuzzleSpec::Dissection { turn: Turn::ROT90, marks: MarksSpec::parse(model)? },
            Kind::Halve => PuzzleSpec::Dissection { turn: Turn::ROT180, marks: MarksSpec::parse(model)? },
            Kind::Cut => PuzzleSpec::Cutting(CuttingSpec::parse(model, geometry.grid)?),
            Kind::Place => PuzzleSpec::Placement(PlacementSpec::parse(model, geometry)?),
            Kind::Tile => PuzzleSpec::Tiling(TilingSpec::parse(model, geometry.grid)?),
            Kind::Link => PuzzleSpec::Linking(LinkingSpec::parse(model, geometry)?),
            Kind::Colour => PuzzleSpec::Painting {
                piece: piece::parse(model.text("piece").unwrap_or("wazir"), geometry)?,
                colours: match model.text("colours").map(|word| Quantity::parse(word, "colours")) {
                    Some(Ok(formula @ Quantity::Formula { .. })) => formula,
                    _ => refuse!(
                        "colour needs --colours with a number or arithmetic, such as --colours 3 or --colours n+1"
                    ),
                },
            },
            Kind::Tour => PuzzleSpec::Tour {
                piece: piece::parse(model.text("piece").unwrap_or("knight"), geometry)?,
                open: model.switch("open"),
                ends: model.list("ends").to_vec(),
                directed: model.switch("directed"),
                uncrossed: model.switch("uncrossed"),
                length: match model.text("length").filter(|word| !word.eq_ignore_ascii_case("all")) {
                    Some(word) => Some(Quantity::parse(word, "cells")?),
                    None if by == Some(By::Length) => refuse!("--by length cannot go with --length all"),
                    None => None,
                },
            },
        };
        let (word, owners) = match (by, kind) {
            (Some(By::Length), Kind::Quarter | Kind::Halve | Kind::Tour)
            | (Some(By::Number), Kind::Place | Kind::Tile | Kind::Link | Kind::Cut)
            | (Some(By::Copies), Kind::Tile)
            | (Some(By::Symmetry) | None, _) => return Ok(puzzle),
            (Some(By::Length), _) => ("length", "quarter and tour"),
            (Some(By::Number), _) => ("number", "place, tile, link and cut"),
            (Some(By::Copies), _) => ("copies", "tile"),
        };
        refuse!("--by {word} belongs to {owners}, not to {}", kind.name())
    }

    /// The key `number`, `length`, `parts` or `colours`, if the user gave it.
    pub fn quantity(&self) -> Option<&Quantity> {
        match self {
            PuzzleSpec::Dissection { .. } => None,
            PuzzleSpec::Cutting(spec) => Some(&spec.number),
            PuzzleSpec::Placement(spec) => spec.number.as_ref(),
            PuzzleSpec::Tiling(spec) => Some(&spec.number),
            PuzzleSpec::Linking(spec) => Some(&spec.number),
            PuzzleSpec::Painting { colours, .. } => Some(colours),
            PuzzleSpec::Tour { length, .. } => length.as_ref(),
        }
    }

    /// The quotas, if it is a placement, as they are in this reading.
    pub fn quotas(&self, board: &Board, reading: Reading) -> Result<Vec<Quota>> {
        match self {
            PuzzleSpec::Placement(spec) => spec.quotas(board, reading, &mut Vec::new()),
            _ => Ok(Vec::new()),
        }
    }

    /// The puzzle with more holes, on which its number may depend.
    pub fn without(&self, puzzle: &Puzzle, holes: &[Cell]) -> Result<Puzzle> {
        let puzzle = puzzle.on(puzzle.board().clone().without(holes));
        let number = match (self, self.quantity()) {
            (PuzzleSpec::Placement(spec), _) => spec.number_of(&*puzzle)?,
            (_, Some(quantity)) => quantity.on(puzzle.board())?,
            (_, None) => return Ok(puzzle),
        };
        Ok(puzzle.with_number(number))
    }

    /// The puzzle on one board. Remarks on it are added to `notes`.
    pub fn on(&self, board: Board, notes: &mut Vec<Note>) -> Result<Puzzle> {
        Ok(match self {
            PuzzleSpec::Dissection { turn, marks } => {
                if dissection::centre_cell(&board).is_some_and(|centre| board.has(centre)) {
                    notes.push(Note::Reading("the centre cell of an odd board is left out".into()));
                }
                let marks = marks.on(&board)?;
                Arc::new(Dissection::new(board, *turn, marks)?)
            }
            PuzzleSpec::Cutting(spec) => Arc::new(spec.on(board)?),
            PuzzleSpec::Placement(spec) => Arc::new(spec.on(board, notes)?),
            PuzzleSpec::Tiling(spec) => spec.on(board)?,
            PuzzleSpec::Linking(spec) => Arc::new(spec.on(board)?),
            PuzzleSpec::Painting { piece, colours } => {
                let colours = colours.on(&board)?.fixed().expect("a formula gives a number");
                Arc::new(Painting::new(board, piece.clone(), colours)?)
            }
            PuzzleSpec::Tour { piece, open, ends, directed, uncrossed, length } => {
                let ends = names::on_board(&board, "ends", ends)?;
                let mut tour = Tour::new(board, piece.clone(), *open, ends, *directed)?;
                tour.length = length.as_ref().map(|length| length.on(&tour.board)).transpose()?;
                Arc::new(if *uncrossed { tour.uncrossed()? } else { tour })
            }
        })
    }
}
