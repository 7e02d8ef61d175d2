//! The groups of a question: the one imposed, the one that makes classes, and the one that saves work.

use itertools::Itertools;

use super::Question;
use crate::board::{Cell, Group, Motion, Turn};
use crate::error::{Result, input, refuse};
use crate::puzzle::{Puzzle, unmatched};
use crate::run::Settings;
use crate::text;

/// A larger group costs more to apply than it saves.
const MOST_HELPFUL: usize = 200_000;
const LONGEST_SIDE_FOR_AFFINE_HELP: i32 = 32;

/// Which solutions count as the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Classes {
    None,
    Distinct,
    UpTo { turns: Vec<Turn>, shift: bool, affine: bool },
}

impl Classes {
    pub fn up_to(names: &[String]) -> Result<Classes> {
        let table = Turn::NAMES
            .map(|(name, turn)| (name, Ok(turn)))
            .into_iter()
            .chain([("shift", Err(false)), ("affine", Err(true))]);
        let table = table.collect_vec();
        let chosen: Vec<_> = names.iter().map(|name| text::choose("symmetry", name, &table)).try_collect()?;
        let turns = chosen.iter().flatten().copied().collect();
        Ok(Classes::UpTo { turns, shift: chosen.contains(&Err(false)), affine: chosen.contains(&Err(true)) })
    }

    pub fn describe(&self, group: &Group) -> String {
        let what = match self {
            Classes::UpTo { affine: true, .. } => "affine maps".into(),
            Classes::UpTo { turns, shift, .. } => {
                turns.iter().map(|turn| turn.name()).chain(shift.then_some("shift")).join(" and ")
            }
            _ if group.has_shifts() => "rotations, reflections and shifts".into(),
            _ => "rotations and reflections".to_owned(),
        };
        format!("{what} (a group of {})", group.order())
    }
}

/// The turn as a motion, or why the board, the moves or the tiles lack it.
pub fn motion(puzzle: &Puzzle, turn: Turn) -> Result<Motion> {
    let board = puzzle.board();
    let lacking = |cause: String| input!("the puzzle lacks the symmetry {}: {cause}", turn.name());
    let motion = board
        .frame
        .motion(turn)
        .ok_or_else(|| lacking(format!("it would swap the two axes of {}", board.describe())))?;
    match unmatched(board, board.cells(), &motion, |cell| board.has(cell)).or_else(|| puzzle.lacks(&motion)) {
        Some(cause) => Err(lacking(cause)),
        None => Ok(motion),
    }
}

/// The group that the turns generate. Given cells gain their images under it.
pub fn impose(puzzle: &mut Puzzle, turns: &[Turn]) -> Result<Group> {
    let motions: Vec<Motion> = turns.iter().map(|&turn| motion(puzzle, turn)).try_collect()?;
    let group = Group::generated(puzzle.board().frame, &motions);
    let marked = match puzzle {
        Puzzle::Placement(placement) => &mut placement.given,
        Puzzle::Tour(tour) => &mut tour.ends,
        _ => return Ok(group),
    };
    let images = group.elements().flat_map(|motion| marked.iter().map(move |&cell| (motion, cell)));
    *marked = images.map(|(motion, cell)| group.frame.image(&motion, cell)).sorted().dedup().collect();
    Ok(group)
}

impl Question {
    /// The motions made of these turns and any shift that keep the board and the marked cells.
    fn keeping(&self, turns: &[Motion]) -> Group {
        let board = self.puzzle.board();
        let fewer: Vec<Cell> = if 2 * board.size() > board.frame.area() {
            board.holes().collect()
        } else {
            board.cells().collect()
        };
        Group::keeping(board.frame, turns, &[self.puzzle.marked(), &fewer])
    }

    /// Every rotation, reflection and shift that keeps the puzzle.
    pub(super) fn own_group(&self) -> Group {
        let turns = Turn::ALL.into_iter().filter_map(|turn| self.puzzle.board().frame.motion(turn));
        let is_kept =
            |turn: &Motion| self.puzzle.lacks(turn).or_else(|| self.puzzle.moved_rule(turn)).is_none();
        self.keeping(&turns.filter(is_kept).collect_vec())
    }

    fn affine_group(&self) -> Result<Group> {
        let placement =
            self.puzzle.placement().ok_or_else(|| input!("affine belongs to place on a square torus"))?;
        let maps = placement.linear_maps()?;
        Ok(self.keeping(
            &maps
                .into_iter()
                .filter(|map| self.puzzle.board().frame.rows > 2 || self.puzzle.lacks(map).is_none())
                .collect_vec(),
        ))
    }

    pub(super) fn class_group(&self) -> Result<Group> {
        let (board, marked) = (self.puzzle.board(), self.puzzle.marked());
        let Classes::UpTo { turns, shift, affine } = &self.classes else {
            return Ok(if self.has_classes() {
                self.own_group()
            } else {
                Group::generated(board.frame, &[])
            });
        };
        let motions: Vec<Motion> = turns.iter().map(|&turn| motion(&self.puzzle, turn)).try_collect()?;
        for (turn, motion) in turns.iter().zip(&motions) {
            if let Some(cause) =
                unmatched(board, marked.iter().copied(), motion, |cell| marked.contains(&cell))
            {
                refuse!("the given cells lack the symmetry {}: {cause}", turn.name());
            }
            if let Some(cause) = self.puzzle.moved_rule(motion) {
                refuse!("the marked cells lack the symmetry {}: {cause}", turn.name());
            }
        }
        let group = Group::generated(board.frame, &motions);
        if *affine || !shift {
            return if *affine { self.affine_group() } else { Ok(group) };
        }
        if !board.frame.wraps_across() {
            refuse!(
                "the puzzle lacks the symmetry shift: a plane board has edges; add --torus or --cylinder"
            );
        }
        let shifts = self.keeping(&[Motion::IDENTITY]);
        if !shifts.has_shifts() && (marked.len() + board.holes().count() > 0) {
            let cell = board.holes().chain(marked.iter().copied()).map(|cell| board.frame.name(cell)).next();
            refuse!(
                "the puzzle lacks the symmetry shift: under every shift, {} or a cell like it has no image",
                cell.unwrap_or_default()
            );
        }
        Ok(group.with_shifts_of(&shifts))
    }

    /// The largest group that an engine can afford to use, whether or not classes were asked for.
    pub(super) fn helpful_group(&self, settings: &Settings) -> Option<Group> {
        let frame = self.puzzle.board().frame;
        if settings.plain || settings.every_branch || (frame.wraps_down() && frame.area() > MOST_HELPFUL) {
            return None;
        }
        Some(self.largest_group()).filter(|group| group.order() <= MOST_HELPFUL)
    }

    /// With the affine maps, if there are any and they can be afforded.
    fn largest_group(&self) -> Group {
        let is_small = self.puzzle.board().frame.rows <= LONGEST_SIDE_FOR_AFFINE_HELP;
        let affine = if is_small { self.affine_group().ok() } else { None };
        affine.filter(|group| group.order() <= MOST_HELPFUL).unwrap_or_else(|| self.own_group())
    }

    /// The group that `--break-symmetry` breaks. Any subgroup leaves a solution of each class too.
    pub(super) fn breaking_group(&self) -> Result<Group> {
        let group = if self.has_classes() { self.class_group()? } else { self.largest_group() };
        Ok(if group.order() <= MOST_HELPFUL { group } else { group.shifts() })
    }

    /// The group that may be used in looking for one solution.
    pub(super) fn finding_group(&self, settings: &Settings) -> Result<Option<Group>> {
        if settings.asks_to_break_symmetry() {
            return self.breaking_group().map(Some);
        }
        Ok(self.helpful_group(settings))
    }
}
