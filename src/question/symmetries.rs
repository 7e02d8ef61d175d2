//! The symmetries of one solution.

use itertools::Itertools;

use super::definition::Question;
use crate::base::{Result, limits, refuse};
use crate::board::{Board, Motion, Turn};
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
}

impl Map {
    /// With the turn about the centre that it starts with, if it has one.
    fn new(board: &Board, motion: &Motion) -> (Option<Turn>, Map) {
        let frame = board.frame;
        let mut turns = Turn::ALL.into_iter().filter_map(|turn| Some((turn, board.motion(turn)?)));
        let turn = turns.find(|(_, own)| own.matrix == motion.matrix);
        let name = turn.map_or("affine".to_owned(), |(turn, own)| {
            match (turn, frame.wrap((motion.shift.0 - own.shift.0, own.shift.1 - motion.shift.1))) {
                (_, (0, 0)) => turn.name().to_owned(),
                (Turn::Identity, (right, up)) => format!("shift {right} right and {up} up"),
                (_, (right, up)) => format!("{}, then shift {right} right and {up} up", turn.name()),
            }
        });
        // A motion counts its rows from the top.
        let [a, b, c, d] = motion.matrix;
        // The image of a1 may lie outside the frame, if a1 is no cell.
        let (x, y) = motion.turn((0, frame.rows - 1));
        let (x, y) = frame.wrap((x + motion.shift.0, y + motion.shift.1));
        (turn.map(|(turn, _)| turn), Map { name, matrix: [[a, -b], [-c, d]], shift: (x, frame.rows - 1 - y) })
    }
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
        maps.sort_by_key(|(turn, map)| (turn.is_none(), *turn, map.matrix, map.shift.1, map.shift.0));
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
