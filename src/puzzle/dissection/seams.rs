//! The orbits of seams under a turn, which are the defining choices of every view. The turn may be the identity.

use crate::board::{Board, Cell, Frame, Motion, Offset, SIDES};
use crate::problem::Choice;
use crate::puzzle::solution::{Figure, Solution};

pub struct Seams {
    pub board: Board,
    pub turn: Motion,
    /// That of the turn.
    pub order: usize,
    /// For each choice, the two cells of its first seam.
    pub pairs: Vec<[Cell; 2]>,
    /// For each cell, its neighbours to the right and below, with the choices of those seams.
    onward: Vec<[(Cell, Choice); 2]>,
}

/// The two lattice points at the ends of a seam, in half cells from the centre.
pub fn ends(frame: &Frame, pair: [Cell; 2]) -> [Offset; 2] {
    let [(x0, y0), (x1, y1)] = pair.map(|cell| frame.centred(cell));
    let ((x, y), (dx, dy)) = (((x0 + x1) / 2, (y0 + y1) / 2), ((y1 - y0) / 2, (x1 - x0) / 2));
    [(x - dx, y - dy), (x + dx, y + dy)]
}

impl Seams {
    /// On a narrow wrapped board, two seams between the same cells are one, and a cell has none with itself.
    pub fn new(board: &Board, turn: Motion) -> Seams {
        const NONE: u32 = u32::MAX;
        let onward =
            |cell: Cell| [SIDES[0], SIDES[1]].map(|side| (board.step(cell, side).unwrap_or(NONE), NONE));
        let mut seams = Seams {
            board: board.clone(),
            turn,
            order: board.frame.powers(turn).count(),
            pairs: Vec::new(),
            onward: (0..board.frame.area() as Cell).map(onward).collect(),
        };
        for cell in board.cells() {
            for (next, _) in seams.onward[cell as usize] {
                if next == NONE || next == cell || seams.choice([cell, next]) != NONE {
                    continue;
                }
                let mut pair = [cell, next];
                for _ in 0..seams.order {
                    let (from, side) = seams.place(pair);
                    seams.onward[from][side].1 = seams.pairs.len() as Choice;
                    pair = pair.map(|cell| board.frame.image(&turn, cell));
                }
                seams.pairs.push([cell, next]);
            }
        }
        seams
    }

    /// Where a seam is in `onward`.
    fn place(&self, [a, b]: [Cell; 2]) -> (usize, usize) {
        let from = |cell: Cell, to: Cell| {
            Some((cell as usize, self.onward[cell as usize].iter().position(|&(next, _)| next == to)?))
        };
        from(a.min(b), a.max(b)).or_else(|| from(a.max(b), a.min(b))).expect("the cells are neighbours")
    }

    pub fn choice(&self, pair: [Cell; 2]) -> Choice {
        let (from, side) = self.place(pair);
        self.onward[from][side].1
    }

    pub fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        self.choice(self.pairs[choice as usize].map(|cell| self.board.frame.image(motion, cell)))
    }

    /// A point and its images under the turn.
    pub fn images(&self, point: Offset) -> impl Iterator<Item = Offset> {
        std::iter::successors(Some(point), |&point| Some(self.turn.turn(point))).take(self.order)
    }

    /// How many turns carry the first seam of its orbit to this one.
    pub fn turns_to(&self, pair: [Cell; 2]) -> usize {
        let turned = |seam: &[Cell; 2]| Some(seam.map(|cell| self.board.frame.image(&self.turn, cell)));
        let images = std::iter::successors(Some(self.pairs[self.choice(pair) as usize]), turned);
        images
            .take(self.order)
            .position(|image| self.place(image) == self.place(pair))
            .expect("a seam lies in its orbit")
    }

    /// The pieces that are left when these orbits are cut.
    pub fn read(&self, is_cut: &[bool]) -> Solution {
        let mut solution = Solution::blank(&self.board, Figure::Regions);
        let is_joined = |a, b| a == b || !is_cut[self.choice([a, b]) as usize];
        for (index, piece) in (0..).zip(self.board.parts(&SIDES, is_joined)) {
            for cell in piece {
                solution.labels[cell as usize] = index;
            }
        }
        solution
    }

    pub fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        self.pairs.iter().map(|&[a, b]| Some(figure.label(a) != figure.label(b))).collect()
    }
}
