//! The symmetries of one solution.

use itertools::Itertools;

use super::definition::Question;
use crate::base::{Result, limits, refuse};
use crate::board::{Board, Motion, Offset, Turn};
use crate::engine::Run;
use crate::problem::{FiniteGroup, closure};
use crate::puzzle::Solution;

/// The answer of [`Inquiry::symmetries`](crate::Inquiry::symmetries).
///
/// ```
/// let (question, settings) = (boardsat::Model::new("place", "4").question()?, Default::default());
/// let queens = question.verify(".Q../...Q/Q.../..Q.", &settings)?.unwrap();
/// let symmetries = question.ask(&settings).symmetries(&queens)?.answer;
/// assert_eq!((symmetries.maps.len(), symmetries.class), (4, 2));
/// assert_eq!((symmetries.maps[1].name.as_str(), symmetries.maps[1].shift), ("rot90", (0, 3)));
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symmetries {
    /// Those that leave it unchanged, from the identity on.
    pub maps: Vec<Map>,
    /// The number of its different images.
    pub class: usize,
    /// For a regular placement, the first cell of each image and its step to the right and up. Its own come first.
    pub images: Vec<(String, (i32, i32))>,
}

/// The map of p to `matrix` p + `shift`, where a1 is (0, 0) and b1 is (1, 0). [`Symmetries`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// Such as `rot180`, `shift 2 right and 1 up`, `mirror-lr, then shift 1 right and 0 up`, or `affine`.
    pub name: String,
    /// By rows.
    pub matrix: [[i32; 2]; 2],
    /// To the right and up.
    pub shift: (i32, i32),
    /// In a box, the whole matrix and shift, with the layers as a third coordinate from 0. Those above are then only their
    /// first two rows and columns.
    pub in_box: Option<([[i32; 3]; 3], [i32; 3])>,
}

impl Map {
    /// With the index of the turn that it starts with, if it has one.
    fn new(board: &Board, motion: &Motion) -> (Option<usize>, Map) {
        let frame = board.frame;
        let turns = frame.grid().turns.iter().enumerate();
        let turns = turns.filter_map(|(index, &turn)| Some((index, turn, board.fitted(turn)?)));
        // On a twisted board several turns differ only by a shift.
        let turn = turns
            .filter(|(.., own)| own.matrix == motion.matrix)
            .min_by_key(|(_, turn, own)| (own != motion, turn.matrix != own.matrix));
        let name = turn.map_or("affine".to_owned(), |(index, Turn { name, .. }, own)| {
            let shift = frame.wrap(upwards(motion.shift - own.shift));
            let words = match frame.layers {
                1 => format!("shift {} right and {} up", shift.x, shift.y),
                _ => format!("shift {} right, {} up and {} back", shift.x, shift.y, shift.z),
            };
            match (index, shift) {
                (_, Offset::ZERO) => name.to_owned(),
                (0, _) => words,
                _ => format!("{name}, then {words}"),
            }
        });
        let [first, second, third] = motion.matrix.0.map(upwards);
        let whole = [first, -second, third].map(Offset::axes);
        // The image of a1 may lie outside the frame, if a1 is no cell.
        let a1 = Offset::flat(0, frame.rows - 1);
        let shift = upwards(frame.wrap(motion.apply(a1)) - a1);
        let matrix = [0, 1].map(|row| [whole[row][0], whole[row][1]]);
        let in_box = (!frame.grid().is_flat()).then_some((whole, shift.axes()));
        (turn.map(|(index, ..)| index), Map { name, matrix, shift: (shift.x, shift.y), in_box })
    }
}

/// A motion counts its rows from the top, and a user from the bottom.
fn upwards(offset: Offset) -> Offset {
    Offset { y: -offset.y, ..offset }
}

impl Question {
    /// The question must be settled.
    pub(super) fn symmetries(&self, solution: &Solution, run: &Run) -> Result<Symmetries> {
        let frame = self.puzzle.board().frame;
        let blank = self.puzzle.blank();
        if (&solution.board, solution.figure, &solution.army) != (&blank.board, blank.figure, &blank.army) {
            refuse!("the solution is of another puzzle or board");
        }
        if let Err(fault) = self.check_figure(solution) {
            refuse!("this is not a solution: {fault}");
        }
        let group =
            if self.has_classes() { self.class_group()? } else { self.keeping_added(self.own_group()) };
        limits::GROUP.check(group.order())?;
        let stray_part = solution.stray_part();
        let mut maps = Vec::new();
        for motion in group.elements() {
            if stray_part(&motion).is_none() {
                run.control.check()?;
                maps.push(Map::new(self.puzzle.board(), &motion));
            }
        }
        maps.sort_by_key(|(turn, map)| {
            (turn.is_none(), *turn, map.matrix, map.shift.1, map.shift.0, map.in_box)
        });
        assert!(group.order().is_multiple_of(maps.len()), "those that keep it are a subgroup");

        let images = self.puzzle.lattice(solution).map_or(Vec::new(), |own| {
            let mut images =
                closure(own, &group.generators(), |motion, lattice| lattice.image(&frame, motion));
            images[1..].sort_by_cached_key(|lattice| (lattice.spelt(&frame).1, frame.rank(lattice.start)));
            images
        });
        Ok(Symmetries {
            class: group.order() / maps.len(),
            maps: maps.into_iter().map(|(_, map)| map).collect_vec(),
            images: images.into_iter().map(|lattice| lattice.spelt(&frame)).collect(),
        })
    }
}
