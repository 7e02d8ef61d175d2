//! The product of two toroidal placements (Rivin, Vardi and Zimmermann): a copy of the inner
//! board stands at each piece of the outer one.

use itertools::iproduct;

use super::placement::Placement;
use crate::board::{Board, Frame, Topology};
use crate::error::{Result, input};
use crate::puzzle::piece::Piece;
use crate::puzzle::rules::Rules;
use crate::puzzle::solution::Solution;
use crate::puzzle::typed;

fn torus(side: usize, piece: &Piece) -> Result<Placement> {
    let board = Board::full(Frame::new(side.max(1), side.max(1), Topology::Torus)?);
    Ok(Placement::new(board, piece.clone()))
}

/// Reads a placement on a square torus of any size, and checks it.
pub fn read(text: &str, piece: &Piece, notes: &mut Vec<String>) -> Result<Solution> {
    let mut first_error = None;
    for side in typed::possible_sides(text) {
        let rules = torus(side, piece)?;
        match typed::read(text, &rules.blank()) {
            Ok(mut readings) => {
                notes.append(&mut readings.notes);
                return match readings.judge(|solution| rules.check(solution))? {
                    (Some(solution), None) => Ok(solution),
                    (_, fault) => {
                        let cause = fault.map(|fault| fault.to_string()).unwrap_or_default();
                        Err(input!("this is no solution on {}: {cause}", rules.board.describe()))
                    }
                };
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| input!("there is no placement in it")))
}

/// The theorem is about queens, so for other pieces the product may fail its check.
pub fn compose(outer: &Solution, inner: &Solution, piece: &Piece) -> Result<Solution> {
    let (outer_frame, inner_frame) = (outer.board.frame, inner.board.frame);
    let rules = torus(outer_frame.rows as usize * inner_frame.rows as usize, piece)?;
    let mut product = rules.blank();
    for (big, small) in iproduct!(outer.occupied(), inner.occupied()) {
        let ((x, y), (dx, dy), m) =
            (outer_frame.position(big), inner_frame.position(small), inner_frame.rows);
        product.labels[((y * m + dy) * rules.board.frame.cols + x * m + dx) as usize] = 1;
    }
    rules
        .check(&product)
        .map_err(|fault| input!("the product is no solution for {}: {fault}", piece.name))?;
    Ok(product)
}
