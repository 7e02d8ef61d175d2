//! The keys of `cut`, and the marks that it shares with `quarter` and `halve`.

use crate::base::{Result, refuse};
use crate::board::{Board, Grid};
use crate::input::model::Model;
use crate::input::model::notation::Quantity;
use crate::input::reader::names;
use crate::puzzle::cut::{Cutting, Sameness};
use crate::puzzle::dissection::{Demand, Mark, Marks};

pub struct CuttingSpec {
    pub number: Quantity,
    sameness: Sameness,
    marks: MarksSpec,
}

pub struct MarksSpec {
    /// Names of cells, rectangles and places, which mean nothing without a frame.
    groups: Vec<(Demand, Vec<String>)>,
    allows_lone_cells: bool,
}

impl CuttingSpec {
    pub fn parse(model: &Model, grid: &'static Grid) -> Result<CuttingSpec> {
        model.keep_unwrapped("congruent", "since a part that wraps has no shape in the plane")?;
        let sameness = if model.switch("congruent") {
            Sameness::Shape(model.tile_terms(grid))
        } else if let Some(key) = ["no-flips", "no-turns"].into_iter().find(|key| model.has(key)) {
            refuse!("--{key} needs --congruent, since other parts are not compared by their shapes");
        } else if model.switch("equal") {
            Sameness::Area
        } else {
            Sameness::None
        };
        let number = Quantity::parse(model.text("parts").unwrap_or("any"), "parts")?;
        Ok(CuttingSpec { number, sameness, marks: MarksSpec::parse(model)? })
    }

    pub fn on(&self, board: Board) -> Result<Cutting> {
        Ok(Cutting {
            number: self.number.on(&board)?,
            sameness: self.sameness,
            marks: self.marks.on(&board)?,
            board,
        })
    }
}

impl MarksSpec {
    pub fn parse(model: &Model) -> Result<MarksSpec> {
        let mut groups = Vec::new();
        for (key, demand) in Demand::NAMES {
            groups.extend(model.groups(key)?.into_iter().map(|names| (demand, names)));
        }
        Ok(MarksSpec { groups, allows_lone_cells: model.is_settled() })
    }

    pub fn on(&self, board: &Board) -> Result<Marks> {
        let mut groups = Vec::new();
        for &(demand, ref names) in &self.groups {
            groups.push(Mark { demand, cells: names::on_board(board, demand.name(), names)? });
        }
        if let Some(lone) = groups.iter().find(|mark| mark.cells.len() == 1 && !self.allows_lone_cells) {
            refuse!(
                "--{} {} is a group of one cell, which asks nothing; write a group in one word, as a1,b2, or leave it out",
                lone.demand.name(),
                board.frame.name(lone.cells[0])
            );
        }
        Ok(Marks { groups, letters: Vec::new() })
    }
}
