//! The keys of each puzzle, and the puzzle that they make of a board.

use super::symmetry::By;
use crate::board::{Board, Cell, Turn};
use crate::error::{Result, refuse};
use crate::model::Model;
use crate::model::keys::Kind;
use crate::puzzle::Puzzle;
use crate::puzzle::dissection::{self, Demand, Dissection, Mark};
use crate::puzzle::piece::Piece;
use crate::puzzle::place::{Number, Placement, Quantity};
use crate::puzzle::tile::Tiling;
use crate::puzzle::tile::stock::{self, Terms, Tile};
use crate::puzzle::tour::Tour;
use crate::run::Note;

/// Names of cells, rectangles and places, which mean nothing without a frame.
type Names = Vec<String>;

pub enum PuzzleSpec {
    Dissection { turn: Turn, groups: Vec<(Demand, Names)> },
    Placement { piece: Piece, number: Quantity, given: Names, holes_block: bool, regular: bool },
    Tiling { tiles: Vec<Tile>, terms: Terms },
    Tour { piece: Piece, open: bool, ends: Names, directed: bool },
}

impl PuzzleSpec {
    pub fn parse(model: &Model, kind: Kind, by: Option<By>) -> Result<PuzzleSpec> {
        let piece = |usual| Piece::parse(model.text("piece").unwrap_or(usual));
        let puzzle = match kind {
            Kind::Quarter | Kind::Halve => {
                let mut groups = Vec::new();
                for (key, demand) in Demand::NAMES {
                    groups.extend(model.groups(key)?.into_iter().map(|names| (demand, names)));
                }
                PuzzleSpec::Dissection {
                    turn: if kind == Kind::Quarter { Turn::Rot90 } else { Turn::Rot180 },
                    groups,
                }
            }
            Kind::Place => {
                let regular = model.switch("regular");
                let usual = if by == Some(By::Number) && !regular { "any" } else { "n" };
                PuzzleSpec::Placement {
                    number: Quantity::parse(model.text("number").unwrap_or(usual))?,
                    piece: piece("queen")?,
                    given: model.list("given").to_vec(),
                    holes_block: model.switch("holes-block"),
                    regular,
                }
            }
            Kind::Tile => {
                let terms = model.tile_terms();
                PuzzleSpec::Tiling { tiles: stock::parse(model.list("tiles"), terms)?, terms }
            }
            Kind::Tour => PuzzleSpec::Tour {
                piece: piece("knight")?,
                open: model.switch("open"),
                ends: model.list("ends").to_vec(),
                directed: model.switch("directed"),
            },
        };
        match (by, kind) {
            (Some(By::Length), Kind::Place | Kind::Tile | Kind::Tour) => {
                refuse!("--by length belongs to quarter, not to {}", kind.name())
            }
            (Some(By::Number), _) if kind != Kind::Place => {
                refuse!("--by number belongs to place, not to {}", kind.name())
            }
            _ => Ok(puzzle),
        }
    }

    /// The puzzle on one board. Remarks on it are added to `notes`.
    pub fn on(&self, board: Board, notes: &mut Vec<Note>) -> Result<Puzzle> {
        Ok(match self {
            PuzzleSpec::Dissection { turn, groups } => {
                if dissection::centre_cell(&board).is_some_and(|centre| board.has(centre)) {
                    notes.push(Note::Reading("the centre cell of an odd board is left out".into()));
                }
                let marks = marks(groups, &board, notes)?;
                Puzzle::Dissection(Dissection::new(board, *turn, marks)?)
            }
            &PuzzleSpec::Placement { ref piece, number, ref given, holes_block, regular } => {
                let side = board.frame.rows.min(board.frame.cols);
                let number = number.at(side);
                if regular && !board.frame.is_square_torus() {
                    refuse!("--regular needs a square torus; give one side and --torus");
                }
                if regular && number != Number::Exactly(side.into()) {
                    refuse!("a regular placement has n pieces; drop --number");
                }
                let given = cells_on(&board, "given", given)?;
                Puzzle::Placement(Placement {
                    board,
                    piece: piece.clone(),
                    number,
                    given,
                    holes_block,
                    regular,
                })
            }
            PuzzleSpec::Tiling { tiles, terms } => Puzzle::Tiling(Tiling::new(board, tiles.clone(), *terms)?),
            PuzzleSpec::Tour { piece, open, ends, directed } => {
                let ends = cells_on(&board, "ends", ends)?;
                Puzzle::Tour(Tour::new(board, piece.clone(), *open, ends, *directed)?)
            }
        })
    }
}

fn marks(groups: &[(Demand, Names)], board: &Board, notes: &mut Vec<Note>) -> Result<Vec<Mark>> {
    let mut marks = Vec::new();
    for &(demand, ref names) in groups {
        let (key, cells) = (demand.name(), cells_on(board, demand.name(), names)?);
        if let [cell] = cells[..] {
            let cell = board.frame.name(cell);
            notes.push(Note::Reading(format!(
                "--{key} {cell} is a group of one cell, which asks nothing; write a group as a1,b2"
            )));
        }
        marks.push(Mark { demand, cells });
    }
    Ok(marks)
}

/// The cells that the words of an option name, all of which the board must have.
fn cells_on(board: &Board, key: &str, words: &[String]) -> Result<Vec<Cell>> {
    let cells = board.frame.named(words)?;
    match cells.iter().find(|&&cell| !board.has(cell)) {
        Some(&hole) => refuse!("--{key} names {}, which is missing from the board", board.frame.name(hole)),
        None => Ok(cells),
    }
}
