//! The orbits of seams under a turn, which are the defining choices of every view. The turn may be the identity.

use crate::board::{Board, Cell, Motion, Offset};
use crate::problem::{Choice, Point};
use crate::puzzle::solution::{Figure, Solution};

pub struct Seams {
    pub board: Board,
    pub turn: Motion,
    /// That of the turn.
    pub order: usize,
    /// For each choice, the two cells of its first seam.
    pub pairs: Vec<[Cell; 2]>,
    /// For each cell, its neighbours on half its sides, with the choices of those seams.
    onward: Vec<[(Cell, Choice); MOST_ONWARD]>,
}

const MOST_ONWARD: usize = 3;

impl Seams {
    /// On a narrow wrapped board, two seams between the same cells are one, and a cell has none with itself.
    pub fn new(board: &Board, turn: Motion) -> Seams {
        const NONE: u32 = u32::MAX;
        let sides = board.frame.grid().onward();
        assert!(sides.len() <= MOST_ONWARD);
        let next = |cell: Cell, side: usize| board.step(cell, *sides.get(side)?);
        let onward = |cell: Cell| std::array::from_fn(|side| (next(cell, side).unwrap_or(NONE), NONE));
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

    /// The two corners at the ends of a seam of a plane board.
    pub fn ends(&self, [a, b]: [Cell; 2]) -> [Point; 2] {
        let frame = self.board.frame;
        frame.ends_of_side(a, frame.position(b) - frame.position(a))
    }

    pub fn turned(&self, (x, y): Point) -> Point {
        let Offset { x, y, .. } = self.turn.turn(Offset::flat(x, y));
        (x, y)
    }

    /// A point and its images under the turn.
    pub fn images(&self, point: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(point), |&point| Some(self.turned(point))).take(self.order)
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
        for (index, piece) in (0..).zip(self.board.patches(is_joined)) {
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
