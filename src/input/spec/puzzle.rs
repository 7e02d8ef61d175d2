//! The keys of each puzzle, and the puzzle that they make of a board.

use std::sync::Arc;

use super::placement::PlacementSpec;
use crate::base::{Result, refuse};
use crate::board::{Board, Cell, Turn};
use crate::engine::Note;
use crate::input::model::keys::Kind;
use crate::input::model::notation::{Quantity, piece, tiles};
use crate::input::model::{Model, Reading};
use crate::input::reader::names;
use crate::puzzle::Puzzle;
use crate::puzzle::dissection::{self, Demand, Dissection, Mark};
use crate::puzzle::piece::Piece;
use crate::puzzle::place::quota::Quota;
use crate::puzzle::tile::Tiling;
use crate::puzzle::tile::stock::{Terms, Tile};
use crate::puzzle::tour::Tour;
use crate::verb::By;

/// Names of cells, rectangles and places, which mean nothing without a frame.
type Names = Vec<String>;

pub enum PuzzleSpec {
    Dissection { turn: Turn, groups: Vec<(Demand, Names)>, allows_lone_cells: bool },
    Placement(PlacementSpec),
    Tiling { tiles: Vec<Tile>, terms: Terms, gaps: bool, number: Quantity },
    Tour { piece: Piece, open: bool, ends: Names, directed: bool, length: Option<Quantity> },
}

impl PuzzleSpec {
    pub fn parse(model: &Model, kind: Kind, by: Option<By>) -> Result<PuzzleSpec> {
        let puzzle = match kind {
            Kind::Quarter | Kind::Halve => {
                let mut groups = Vec::new();
                for (key, demand) in Demand::NAMES {
                    groups.extend(model.groups(key)?.into_iter().map(|names| (demand, names)));
                }
                PuzzleSpec::Dissection {
                    turn: if kind == Kind::Quarter { Turn::Rot90 } else { Turn::Rot180 },
                    groups,
                    allows_lone_cells: model.is_settled(),
                }
            }
            Kind::Place => PuzzleSpec::Placement(PlacementSpec::parse(model)?),
            Kind::Tile => PuzzleSpec::Tiling {
                tiles: tiles::parse(model.list("tiles"), model.tile_terms())?,
                terms: model.tile_terms(),
                gaps: model.switch("gaps"),
                number: Quantity::parse(model.text("number").unwrap_or("any"), "tiles")?,
            },
            Kind::Tour => PuzzleSpec::Tour {
                piece: piece::parse(model.text("piece").unwrap_or("knight"))?,
                open: model.switch("open"),
                ends: model.list("ends").to_vec(),
                directed: model.switch("directed"),
                length: match model.text("length").filter(|word| !word.eq_ignore_ascii_case("all")) {
                    Some(word) => Some(Quantity::parse(word, "cells")?),
                    None if by == Some(By::Length) => refuse!("--by length cannot go with --length all"),
                    None => None,
                },
            },
        };
        match (by, kind) {
            (Some(By::Length), Kind::Place | Kind::Tile) => {
                refuse!("--by length belongs to quarter and tour, not to {}", kind.name())
            }
            (Some(By::Number), Kind::Quarter | Kind::Halve | Kind::Tour) => {
                refuse!("--by number belongs to place and tile, not to {}", kind.name())
            }
            _ => Ok(puzzle),
        }
    }

    /// The key `number` or `length`, if the user gave it.
    pub fn quantity(&self) -> Option<&Quantity> {
        match self {
            PuzzleSpec::Dissection { .. } => None,
            PuzzleSpec::Placement(spec) => spec.number.as_ref(),
            PuzzleSpec::Tiling { number, .. } => Some(number),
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
            PuzzleSpec::Dissection { turn, groups, allows_lone_cells } => {
                if dissection::centre_cell(&board).is_some_and(|centre| board.has(centre)) {
                    notes.push(Note::Reading("the centre cell of an odd board is left out".into()));
                }
                let marks = marks(groups, &board)?;
                if !allows_lone_cells {
                    refuse_lone_cells(&marks, &board)?;
                }
                Arc::new(Dissection::new(board, *turn, marks)?)
            }
            PuzzleSpec::Placement(spec) => Arc::new(spec.on(board, notes)?),
            PuzzleSpec::Tiling { tiles, terms, gaps, number } => {
                let mut tiling = Tiling::new(board, tiles.clone(), *terms)?;
                (tiling.gaps, tiling.number) = (*gaps, number.on(&tiling.board)?);
                Arc::new(tiling)
            }
            PuzzleSpec::Tour { piece, open, ends, directed, length } => {
                let ends = names::on_board(&board, "ends", ends)?;
                let mut tour = Tour::new(board, piece.clone(), *open, ends, *directed)?;
                tour.length = length.as_ref().map(|length| length.on(&tour.board)).transpose()?;
                Arc::new(tour)
            }
        })
    }
}

fn marks(groups: &[(Demand, Names)], board: &Board) -> Result<Vec<Mark>> {
    let mut marks = Vec::new();
    for &(demand, ref names) in groups {
        marks.push(Mark { demand, cells: names::on_board(board, demand.name(), names)? });
    }
    Ok(marks)
}

fn refuse_lone_cells(marks: &[Mark], board: &Board) -> Result<()> {
    let Some(lone) = marks.iter().find(|mark| mark.cells.len() == 1) else { return Ok(()) };
    refuse!(
        "--{} {} is a group of one cell, which asks nothing; write a group in one word, as a1,b2, or leave it out",
        lone.demand.name(),
        board.frame.name(lone.cells[0])
    )
}
