//! The product of toroidal placements (Rivin, Vardi and Zimmermann): an inner board stands at each piece of the
//! outer one.

use itertools::Itertools;

use super::placement::Placement;
use crate::board::{Board, Cell, Frame, Topology};
use crate::error::{Result, input, refuse};
use crate::puzzle::piece::Piece;
use crate::puzzle::rules::Rules;
use crate::puzzle::solution::{Fault, Solution};
use crate::puzzle::typed;
use crate::text;

/// The placements of one text, all on one torus. There is at least one.
pub struct Factor<'a> {
    name: &'a str,
    placements: Vec<Solution>,
}

fn torus(side: usize, piece: &Piece) -> Result<Placement> {
    let board = Board::full(Frame::new(side.max(1), side.max(1), Topology::Torus)?);
    Ok(Placement::new(board, piece.clone()))
}

/// Reads a placement on a square torus of any size, and says what is wrong with it, if anything.
fn read_one(text: &str, piece: &Piece, notes: &mut Vec<String>) -> Result<Result<Solution>> {
    let mut first_error = None;
    for side in typed::possible_sides(text) {
        let rules = torus(side, piece)?;
        match typed::read(text, &rules.blank()) {
            Ok(mut readings) => {
                notes.append(&mut readings.notes);
                return Ok(match readings.judge(|solution| rules.check(solution))? {
                    (Some(solution), None) => Ok(solution),
                    (_, fault) => {
                        let cause = fault.map(|fault| fault.to_string()).unwrap_or_default();
                        Err(input!("this is no solution on {}: {cause}", rules.board.describe()))
                    }
                });
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| input!("there is no placement in it")))
}

impl<'a> Factor<'a> {
    pub fn read((name, text): (&'a str, &str), piece: &Piece, notes: &mut Vec<String>) -> Result<Self> {
        let (placements, more) = read_any(text, piece).map_err(|error| error.within(name))?;
        notes.extend(more);
        Ok(Factor { name, placements })
    }

    fn frame(&self) -> Frame {
        self.placements[0].board.frame
    }

    /// Each piece of the other's one placement, in reading order, with each piece of its own placement of these.
    fn pairs(&self, other: &Factor) -> Result<Vec<[Cell; 2]>> {
        let (pieces, number) = (other.placements[0].occupied(), self.placements.len());
        if number != 1 && number != pieces.len() {
            refuse!(
                "{} holds {number} solutions, but {} has {}; give one solution, or one for each piece",
                self.name,
                other.name,
                text::plural(pieces.len(), "piece")
            );
        }
        let each = pieces.into_iter().zip(self.placements.iter().cycle());
        Ok(each.flat_map(|(piece, own)| own.occupied().into_iter().map(move |cell| [piece, cell])).collect())
    }
}

/// The placements of a text, and notes.
///
/// Grids above one another might pass for one large grid with blank cells on its right, so those are tried first.
/// Lists on a line each might pass for the rows of one grid, which is the likelier, so those are tried last.
fn read_any(text: &str, piece: &Piece) -> Result<(Vec<Solution>, Vec<String>)> {
    let (grids, lists): (Vec<_>, Vec<_>) = typed::splits(text).partition(|parts| parts[0].contains('\n'));
    let mut errors = Vec::new();
    for parts in grids.into_iter().chain([vec![text.to_owned()]]).chain(lists) {
        let error = match read_parts(&parts, piece) {
            Ok(read) => return Ok(read),
            Err(error) => error,
        };
        // The error to show is that of the split whose first part makes the most sense.
        let doubt = match read_one(&parts[0], piece, &mut Vec::new()) {
            Ok(Ok(_)) => 0,
            Ok(Err(_)) => 1,
            Err(_) if parts.len() == 1 => 2,
            Err(_) => 3,
        };
        errors.push((doubt, error));
    }
    Err(errors.into_iter().min_by_key(|error| error.0).expect("the whole text was tried").1)
}

fn read_parts(parts: &[String], piece: &Piece) -> Result<(Vec<Solution>, Vec<String>)> {
    let (mut placements, mut notes) = (Vec::<Solution>::new(), Vec::new());
    for (number, part) in (1..).zip(parts) {
        let place = format!("solution {number} of {}", parts.len());
        let own = read_one(part, piece, &mut notes).flatten();
        let own = own.map_err(|error| if parts.len() > 1 { error.within(&place) } else { error })?;
        if let Some(first) = placements.first().filter(|first| first.board != own.board) {
            refuse!("{place} is on {}, but the first is on {}", own.board.describe(), first.board.describe());
        }
        placements.push(own);
    }
    Ok((placements, notes))
}

/// The product, and the pair that attacks if there is one. The theorem is about queens and one inner placement.
pub fn compose(outer: &Factor, inner: &Factor, piece: &Piece) -> Result<(Solution, Option<Fault>)> {
    let pairs = match (outer.placements.len(), inner.placements.len()) {
        (1, _) => inner.pairs(outer)?,
        (_, 1) => outer.pairs(inner)?.into_iter().map(|[small, big]| [big, small]).collect_vec(),
        _ => refuse!("{} and {} both hold several solutions; only one of them may", outer.name, inner.name),
    };
    let (outer, inner) = (outer.frame(), inner.frame());
    let rules = torus(outer.rows as usize * inner.rows as usize, piece)?;
    let mut product = rules.blank();
    for [big, small] in pairs {
        let ((x, y), (dx, dy), m) = (outer.position(big), inner.position(small), inner.rows);
        product.labels[((y * m + dy) * rules.board.frame.cols + x * m + dx) as usize] = 1;
    }
    let fault = rules.check(&product).err();
    Ok((product, fault))
}
