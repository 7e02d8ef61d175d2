//! The orbits of seams, which are the defining choices of every view.

use super::pieces::Dissection;
use crate::board::{Cell, Frame, Offset, SIDES};
use crate::problem::Choice;
use crate::puzzle::solution::{Figure, Solution};

pub struct Seams {
    pub rules: Dissection,
    /// For each choice, the two cells of its first seam.
    pub pairs: Vec<[Cell; 2]>,
    choice_of: Vec<Choice>,
}

/// The two lattice points at the ends of a seam, in half cells from the centre.
pub fn ends(frame: &Frame, pair: [Cell; 2]) -> [Offset; 2] {
    let [(x0, y0), (x1, y1)] = pair.map(|cell| frame.centred(cell));
    let ((x, y), (dx, dy)) = (((x0 + x1) / 2, (y0 + y1) / 2), ((y1 - y0) / 2, (x1 - x0) / 2));
    [(x - dx, y - dy), (x + dx, y + dy)]
}

impl Seams {
    pub fn new(rules: &Dissection) -> Seams {
        let board = &rules.board;
        let mut seams = Seams {
            rules: rules.clone(),
            pairs: Vec::new(),
            choice_of: vec![Choice::MAX; 2 * board.frame.area()],
        };
        for cell in board.cells() {
            for next in SIDES[..2].iter().filter_map(|&side| board.step(cell, side)) {
                if seams.choice([cell, next]) == Choice::MAX {
                    for (a, b) in rules.orbit(cell).zip(rules.orbit(next)) {
                        let index = seams.index([a, b]);
                        seams.choice_of[index] = seams.pairs.len() as Choice;
                    }
                    seams.pairs.push([cell, next]);
                }
            }
        }
        seams
    }

    fn index(&self, [a, b]: [Cell; 2]) -> usize {
        2 * a.min(b) as usize + usize::from(a.abs_diff(b) == self.rules.board.frame.cols as u32)
    }

    pub fn choice(&self, pair: [Cell; 2]) -> Choice {
        self.choice_of[self.index(pair)]
    }

    /// A point and its images under the turn.
    pub fn images(&self, point: Offset) -> impl Iterator<Item = Offset> {
        std::iter::successors(Some(point), |&point| Some(self.rules.turn.turn(point))).take(self.rules.pieces)
    }

    /// How many turns carry the first seam of its orbit to this one.
    pub fn turns_to(&self, pair: [Cell; 2]) -> usize {
        let [a, b] = self.pairs[self.choice(pair) as usize];
        let mut images = self.rules.orbit(a).zip(self.rules.orbit(b));
        images.position(|(a, b)| self.index([a, b]) == self.index(pair)).expect("a seam lies in its orbit")
    }

    /// The pieces that are left when these orbits are cut.
    pub fn read(&self, is_cut: &[bool]) -> Solution {
        let board = &self.rules.board;
        let mut solution = Solution::blank(board, Figure::Regions);
        for (index, piece) in (0..).zip(board.parts(&SIDES, |a, b| !is_cut[self.choice([a, b]) as usize])) {
            for cell in piece {
                solution.labels[cell as usize] = index;
            }
        }
        solution
    }
}
