//! Tilings: exact covers of the board by polyominoes.
//!
//! There is a choice for each way to lay a tile. Each cell is covered once, and each limited tile is
//! used as often as it has copies.

mod check;
mod layings;
mod reasons;
mod shape;
pub mod stock;
mod tiling;

pub use tiling::Tiling;

use super::rules::{Request, Rules, Statement};
use super::solution::{Fault, Figure, Solution};
use crate::board::{Board, Motion};
use crate::error::Result;
use crate::problem::Problem;
use layings::Layings;

impl Rules for Tiling {
    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        format!("tilings of {} by {}{}", self.board.describe(), stock::describe(&self.tiles), self.freedom)
    }

    fn lacks(&self, motion: &Motion) -> Option<String> {
        let stray = self.tiles.iter().find(|tile| self.image(tile, motion).is_none())?;
        Some(format!("the image of the tile {} is not in stock, or not as often", stray.name))
    }

    fn state(&self, _request: Request) -> Result<Statement> {
        let (layings, frame) = (Layings::new(self), self.board.frame);
        let mut problem = Problem::new();
        let (mut covering, mut of_tile) =
            (vec![Vec::new(); frame.area()], vec![Vec::new(); self.tiles.len()]);
        for (cells, &tile) in layings.cells.iter().zip(&layings.tile_of) {
            let laying = problem.choice(cells.iter().map(|&cell| frame.centred(cell)));
            of_tile[tile].push(laying);
            for &cell in cells {
                covering[cell as usize].push(laying);
            }
        }
        for cell in self.board.cells() {
            problem.exactly_one(std::mem::take(&mut covering[cell as usize]));
        }
        for (tile, layings) in self.tiles.iter().zip(of_tile) {
            match tile.copies {
                Some(1) => problem.exactly_one(layings),
                Some(copies) => problem.exactly(copies, layings),
                None => {}
            }
        }
        Ok(Statement::new(problem, layings))
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<String> {
        reasons::area(self).or_else(|| reasons::colouring(self))
    }

    fn figure(&self) -> Figure {
        Figure::Regions
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        self.check_tiles(solution)
    }
}
