//! The groups of a question: the one imposed, the one that makes classes, and the one that saves work.

use std::borrow::Cow;

use itertools::Itertools;

use super::definition::Question;
use super::types::Typing;
use crate::base::{Result, input, limits, refuse, text};
use crate::board::{Board, Cell, Group, Motion, Offset, Turn};
use crate::input::{Classes, Reading};
use crate::problem::FiniteGroup;
use crate::puzzle::{Puzzle, unmatched};

/// Finding the affine maps of a larger torus takes longer than most searches of it that end.
const LONGEST_SIDE_FOR_AFFINE_HELP: i32 = 32;

/// The turn as a motion, or why the board, the moves or the tiles lack it.
pub fn motion(puzzle: &Puzzle, turn: Turn) -> Result<Motion> {
    let board = puzzle.board();
    let lacking = |cause: String| input!("the puzzle lacks the symmetry {}: {cause}", turn.name);
    let motion = board.motion(turn).ok_or_else(|| lacking(misfit(board, turn)))?;
    match unmatched(board, board.cells(), &motion, |cell| board.has(cell)).or_else(|| puzzle.lacks(&motion)) {
        Some(cause) => Err(lacking(cause)),
        None => Ok(motion),
    }
}

/// Why the board has no such turn about its centre.
fn misfit(board: &Board, turn: Turn) -> String {
    let name = board.describe();
    match board.fitted(turn) {
        Some(_) => format!("about the centre of {name}, it would not carry cells onto cells"),
        None if board.frame.grid().is_chessboard() => format!("it would swap the two axes of {name}"),
        None => format!("it would swap directions in which {name} differs"),
    }
}

/// The group that the turns generate. Given cells gain their images under it.
pub fn impose(puzzle: &mut Puzzle, turns: &[Turn]) -> Result<Group> {
    let motions: Vec<Motion> = turns.iter().map(|&turn| motion(puzzle, turn)).try_collect()?;
    let group = Group::generated(puzzle.board().frame, &motions);
    let images = group
        .elements()
        .cartesian_product(puzzle.marked())
        .map(|(motion, &cell)| group.frame.image(&motion, cell));
    if let Some(marked) = puzzle.marking(images.sorted().dedup().collect()) {
        *puzzle = marked;
    }
    Ok(group)
}

fn is_helpful(order: usize) -> bool {
    limits::HELPFUL_GROUP.check(order).is_ok()
}

impl Question {
    /// What is counted, in words, defaults included.
    pub fn describe(&self) -> String {
        let mut text = self.puzzle.describe();
        let spec = &self.spec.0;
        if let Some(added) = &self.added {
            text += &format!(", with {}", text::plural(added.clauses, "added clause"));
        }
        if !spec.imposed.is_empty() {
            text += &format!(", unchanged by {}", spec.imposed.iter().map(|turn| turn.name).join(" and "));
        }
        if self.has_classes()
            && let Ok(group) = self.class_group()
        {
            text += &format!(", up to {}", spec.classes.describe(&group));
        }
        text
    }

    /// The motions made of these turns and any shift that keep the board and the user's rules.
    fn keeping(&self, turns: &[Motion]) -> Group {
        self.keeping_also(turns, |_| true)
    }

    fn keeping_also(&self, turns: &[Motion], is_wanted: impl Fn(&Motion) -> bool) -> Group {
        let board = self.puzzle.board();
        // A motion of the whole frame keeps the cells exactly when it keeps the holes.
        let fewer: Vec<Cell> = if 2 * board.size() > board.frame.area() && board.fills_frame() {
            board.holes().collect()
        } else {
            board.cells().collect()
        };
        let moved_rule = self.puzzle.moved_rule();
        Group::keeping(board.frame, turns, &[self.puzzle.marked(), &fewer], |motion| {
            moved_rule(motion).is_none() && is_wanted(motion)
        })
    }

    /// Every rotation, reflection and shift that keeps the puzzle.
    pub(super) fn own_group(&self) -> Group {
        self.own_group_in(self.reading())
    }

    pub(super) fn own_group_in(&self, reading: Reading) -> Group {
        self.keeping(&self.turns_of_moves(reading, Board::fitted).map(|(_, motion)| motion).collect_vec())
    }

    pub(super) fn typing(&self) -> Typing {
        Typing::new(
            self.imposed.frame.grid(),
            &self.turns_in(self.reading()),
            self.reading() == Reading::Second,
        )
    }

    /// The turns about the centre that the board and the moves have.
    pub(super) fn turns_in(&self, reading: Reading) -> Vec<(Turn, Motion)> {
        let board = self.puzzle.board();
        let keeps_board =
            |motion: &Motion| board.cells().all(|cell| board.has(board.frame.image(motion, cell)));
        self.turns_of_moves(reading, Board::motion).filter(|(_, motion)| keeps_board(motion)).collect()
    }

    /// The turns that the moves or the tiles have, as `place` puts them on the board. The first reading goes by the frame.
    fn turns_of_moves(
        &self,
        reading: Reading,
        place: fn(&Board, Turn) -> Option<Motion>,
    ) -> impl Iterator<Item = (Turn, Motion)> {
        let board = match reading {
            Reading::First => Cow::Owned(Board::full(self.imposed.frame)),
            Reading::Second => Cow::Borrowed(self.puzzle.board()),
        };
        let turns =
            board.frame.grid().turns.iter().filter_map(move |&turn| Some((turn, place(&board, turn)?)));
        turns.filter(|(_, motion)| self.puzzle.lacks(motion).is_none())
    }

    fn affine_group(&self) -> Result<Group> {
        Ok(self.keeping(&self.puzzle.linear_maps()?))
    }

    pub(super) fn class_group(&self) -> Result<Group> {
        let frame = self.puzzle.board().frame;
        match self.classes_asked() {
            Classes::None => Ok(Group::generated(frame, &[])),
            Classes::Distinct => Ok(self.own_group()),
            Classes::UpTo { turns, shift, affine } => {
                let group = Group::generated(frame, &self.kept_motions(turns)?);
                if *affine {
                    self.affine_group()
                } else if *shift {
                    Ok(group.with_shifts_of(&self.shifts()?))
                } else {
                    Ok(group)
                }
            }
        }
    }

    /// The turns as motions, unless one of them moves the board or the user's rules.
    pub(super) fn kept_motions(&self, turns: &[Turn]) -> Result<Vec<Motion>> {
        let board = self.puzzle.board();
        let marked = self.puzzle.marked();
        let motions: Vec<Motion> = turns.iter().map(|&turn| motion(&self.puzzle, turn)).try_collect()?;
        for (turn, motion) in turns.iter().zip(&motions) {
            if let Some(cause) =
                unmatched(board, marked.iter().copied(), motion, |cell| marked.contains(&cell))
            {
                refuse!("the given cells lack the symmetry {}: {cause}", turn.name);
            }
            if let Some(cause) = self.puzzle.moved_rule()(motion) {
                refuse!("the rules lack the symmetry {}: {cause}", turn.name);
            }
        }
        Ok(motions)
    }

    /// The shifts that keep the puzzle, unless its edges or its odd cells leave none.
    fn shifts(&self) -> Result<Group> {
        let board = self.puzzle.board();
        if !board.frame.is_wrapped() {
            let what = if board.frame.is_plane() { "a plane board" } else { "a box" };
            refuse!(
                "the puzzle lacks the symmetry shift: {what} has edges; join some, as with --torus or --cylinder"
            );
        }
        let shifts = self.keeping(&[Motion::IDENTITY]);
        if !shifts.has_shifts()
            && let Some(cell) = board.holes().chain(self.puzzle.marked().iter().copied()).next()
        {
            refuse!(
                "the puzzle lacks the symmetry shift: under every shift, {} or a cell like it has no image",
                board.frame.name(cell)
            );
        }
        if !shifts.has_shifts()
            && let Some(cause) = self.puzzle.moved_rule()(&Motion::shift(board.frame.wrap(Offset::RIGHT)))
        {
            refuse!("the puzzle lacks the symmetry shift: {cause}");
        }
        Ok(shifts)
    }

    /// The largest group that an engine can afford to use, whether or not classes were asked for.
    pub(super) fn helpful_group(&self) -> Option<Group> {
        let frame = self.puzzle.board().frame;
        if !is_helpful(frame.shift_count()) {
            return None;
        }
        Some(self.largest_group(self.reading())).filter(|group| is_helpful(group.order()))
    }

    /// With the affine maps, if there are any and they can be afforded.
    fn largest_group(&self, reading: Reading) -> Group {
        let is_small = self.puzzle.board().frame.rows <= LONGEST_SIDE_FOR_AFFINE_HELP;
        let affine = if is_small { self.affine_group().ok() } else { None };
        let group =
            affine.filter(|group| is_helpful(group.order())).unwrap_or_else(|| self.own_group_in(reading));
        self.keeping_added(group)
    }

    /// Those of a group of the puzzle's motions that also keep the clauses of `--with`.
    pub(super) fn keeping_added(&self, group: Group) -> Group {
        match &self.added {
            Some(added) => self.keeping_also(group.turns(), |motion| added.is_kept_by(motion)),
            None => group,
        }
    }

    /// The group that `--break-symmetry` breaks. Any subgroup leaves a solution of each class too.
    pub(super) fn group_to_break(&self) -> Result<Group> {
        // Certificates are rebuilt with it, so it is that of the first reading under either. That knew only squares.
        let reading =
            if self.imposed.frame.grid().is_chessboard() { Reading::First } else { Reading::Second };
        let group = if self.has_classes() { self.class_group()? } else { self.largest_group(reading) };
        Ok(if is_helpful(group.order()) { group } else { group.shifts() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Settings;
    use crate::input::Model;
    use crate::verb::Symmetric;

    /// The puzzle is not asked whether it has the mirror, so this is the check of the constraints alone.
    fn keeps_the_mirror(puzzle: &str, keys: &[(&str, &str)]) -> bool {
        let model =
            keys.iter().fold(Model::new(puzzle, "6"), |model, (key, value)| model.with(key, value).unwrap());
        let question = model.question().unwrap();
        let frame = question.imposed.frame;
        let statement = question
            .statement(crate::verb::Purpose::Count, &question.spec.complete(&Settings::default()).unwrap())
            .unwrap();
        statement
            .fault(&Group::generated(
                frame,
                &[frame.motion(frame.grid().turn_named("mirror-lr").unwrap()).unwrap()],
            ))
            .is_none()
    }

    #[test]
    fn the_rules_of_a_user_are_checked_against_the_group() {
        for (puzzle, key, lopsided, mirrored) in [
            ("place", "given", "a1", "a1,f1"),
            ("tour", "ends", "a1", "a1,f1"),
            ("halve", "together", "a1,b3,a2", "a1,b3,a2;f1,e3,f2"),
            ("halve", "apart", "a1,b3", "a1,b3;f1,e3"),
            ("quarter", "together", "a1,b3,a2", "a1,b3,a2;f1,e3,f2"),
            ("quarter", "apart", "a1,b3,a2", "a1,b3,a2;f1,e3,f2"),
        ] {
            let piece = ("piece", "knight");
            let others = match puzzle {
                "place" | "tour" => vec![piece],
                _ => {
                    ["view=boundary", "view=cells", "view=channelled"].map(|view| ("encoding", view)).to_vec()
                }
            };
            for other in others {
                assert!(!keeps_the_mirror(puzzle, &[(key, lopsided), other]), "{puzzle} {key} {other:?}");
                assert!(keeps_the_mirror(puzzle, &[(key, mirrored), other]), "{puzzle} {key} {other:?}");
            }
        }
    }
}
