//! Groups of cells that must lie together in one piece, or apart in different ones.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::base::text;
use crate::board::{Cell, Frame, Motion};
use crate::problem::Fault;
use crate::puzzle::rules::PART_MOVED;
use crate::puzzle::solution::Solution;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    Together,
    Apart,
}

impl Demand {
    pub const NAMES: [(&str, Demand); 2] = [("together", Demand::Together), ("apart", Demand::Apart)];

    pub fn name(self) -> &'static str {
        Demand::NAMES[self as usize].0
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub demand: Demand,
    /// In order, and at least one.
    pub cells: Vec<Cell>,
}

/// All that a puzzle says of particular cells.
#[derive(Clone, Default)]
pub struct Marks {
    pub groups: Vec<Mark>,
    /// The partial solution: the cells of each of its letters, in order.
    pub letters: Vec<Vec<Cell>>,
}

/// For each cell of the frame, the index of its piece.
pub fn piece_of(pieces: &[Vec<Cell>], frame: &Frame) -> Vec<usize> {
    let mut piece_of = vec![0; frame.area()];
    for (index, piece) in pieces.iter().enumerate() {
        for &cell in piece {
            piece_of[cell as usize] = index;
        }
    }
    piece_of
}

impl Marks {
    pub fn lettered(&self, part: &Solution) -> Marks {
        Marks { groups: self.groups.clone(), letters: part.regions() }
    }

    /// The user's groups, and those that the partial solution comes to: like letters together, and unlike apart.
    pub fn all(&self) -> Vec<Mark> {
        let together =
            self.letters.iter().map(|cells| Mark { demand: Demand::Together, cells: cells.clone() });
        let firsts = self.letters.iter().map(|cells| cells[0]).sorted_unstable().collect();
        let of_letters = together.chain([Mark { demand: Demand::Apart, cells: firsts }]);
        self.groups.iter().cloned().chain(of_letters.filter(|mark| mark.cells.len() > 1)).collect()
    }

    pub fn names(&self, cell: Cell) -> bool {
        self.groups.iter().map(|mark| &mark.cells).chain(&self.letters).any(|cells| cells.contains(&cell))
    }

    /// Such as " with a1, b2 together".
    pub fn describe(&self, frame: &Frame) -> String {
        let mut marks = self.groups.iter().map(|mark| mark.describe(frame)).collect_vec();
        if !self.letters.is_empty() {
            marks.push(text::plural(self.letters.concat().len(), "lettered cell"));
        }
        if marks.is_empty() { String::new() } else { format!(" with {}", marks.join(" and ")) }
    }

    /// What the motion does not carry onto its like, if anything. A copy under `turn` is as good as the original.
    pub fn moved_by(&self, motion: &Motion, turn: &Motion, frame: &Frame) -> Option<String> {
        let image = |cells: &[Cell], motion: &Motion| -> BTreeSet<Cell> {
            cells.iter().map(|&cell| frame.image(motion, cell)).collect()
        };
        let copies = self.groups.iter().cartesian_product(frame.powers(*turn).collect_vec());
        let known: BTreeSet<_> =
            copies.map(|(mark, turn)| (mark.demand, image(&mark.cells, &turn))).collect();
        if let Some(mark) =
            self.groups.iter().find(|mark| !known.contains(&(mark.demand, image(&mark.cells, motion))))
        {
            return Some(format!("no group is the image of {}", mark.describe(frame)));
        }
        let letters =
            |motion: &Motion| self.letters.iter().map(|cells| image(cells, motion)).collect::<BTreeSet<_>>();
        frame.powers(*turn).all(|turn| letters(&turn) != letters(motion)).then(|| PART_MOVED.into())
    }

    /// `piece_of` is indexed by cell.
    pub fn check(&self, frame: &Frame, piece_of: &[usize]) -> Result<(), Fault> {
        self.all().iter().try_for_each(|mark| mark.check(frame, piece_of))
    }
}

impl Mark {
    /// Such as "a1, b2 together".
    pub fn describe(&self, frame: &Frame) -> String {
        let cells = self.cells.iter().copied().sorted_by_key(|&cell| frame.rank(cell)).collect_vec();
        format!("{} {}", frame.names(&cells), self.demand.name())
    }

    fn check(&self, frame: &Frame, piece_of: &[usize]) -> Result<(), Fault> {
        let shares_piece = |[a, b]: [Cell; 2]| piece_of[a as usize] == piece_of[b as usize];
        let (wrong_pair, found) = match self.demand {
            Demand::Together => {
                let mut pairs = self.cells.iter().map(|&cell| [self.cells[0], cell]);
                (pairs.find(|&pair| !shares_piece(pair)), "different pieces")
            }
            Demand::Apart => (
                self.cells.iter().copied().array_combinations().find(|&pair| shares_piece(pair)),
                "one piece",
            ),
        };
        let Some(pair) = wrong_pair else { return Ok(()) };
        let [a, b] = pair.map(|cell| frame.name(cell));
        Err(Fault::new(pair, format!("{a} and {b} lie in {found}, but must be {}", self.demand.name())))
    }
}
