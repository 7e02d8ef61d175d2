//! Every way to remove some more cells, one from each class.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::definition::Question;
use crate::base::{Control, Result, limits, refuse};
use crate::board::{Board, Cell, Frame, Group, Motion};
use crate::engine::{Progress, ProgressCallback, Run, Settings};
use crate::input::Classes;
use crate::problem::FiniteGroup;

/// One class of the ways to remove cells, in a [survey](crate::Inquiry::survey).
///
/// ```
/// let (question, mut lines) = (boardsat::Model::new("tile", "3").with("tiles", "domino")?.question()?, Vec::new());
/// question.ask(&Default::default()).survey(1, |holes, report| {
///     lines.push(format!("{} ({}): {}", holes.names()[0], holes.orbit(), report.answer.total()));
///     Ok(())
/// })?;
/// assert_eq!(lines, ["a1 (4): 4", "b1 (4): 0", "b2 (1): 2"]);
/// # Ok::<(), boardsat::Error>(())
/// ```
pub struct Holes {
    frame: Frame,
    /// Each in the order a1, b1, ..., a2, as is the list.
    pub(crate) members: Vec<Vec<Cell>>,
}

impl Holes {
    /// The cells of its first member.
    pub fn names(&self) -> Vec<String> {
        self.members[0].iter().map(|&cell| self.frame.name(cell)).collect()
    }

    /// The number of its members.
    pub fn orbit(&self) -> usize {
        self.members.len()
    }
}

/// Which boards a [survey](crate::Inquiry::only) keeps. The default keeps all.
///
/// ```
/// let question = boardsat::Model::new("tile", "3").with("tiles", "domino")?.question()?;
/// let mut only = boardsat::Only::default();
/// only.holey = true;
/// assert_eq!(question.ask(&Default::default()).only(only).survey(1, |_, _| Ok(()))?.answer, 1);
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Only {
    /// Those that have a solution.
    pub solvable: bool,
    /// Those whose cells hang together through their sides.
    pub connected: bool,
    /// Those with a gap that has no way out through the sides of gaps.
    pub holey: bool,
}

impl Only {
    /// All that can be told without counting. It is the same for every member of a class.
    fn suits(self, board: &Board, holes: &[Cell]) -> bool {
        if !self.connected && !self.holey {
            return true;
        }
        let board = board.clone().without(holes);
        (!self.connected || board.is_connected()) && (!self.holey || board.encloses_a_gap())
    }
}

/// Turns the progress of one count into that of the whole survey.
pub fn progress(settings: &Settings, done: usize, classes: usize) -> Option<ProgressCallback> {
    let of_whole = settings.progress.clone()?;
    Some(Arc::new(move |own: &Progress| {
        let fraction = (done as f64 + own.fraction) / classes as f64;
        let detail = format!("class {} of {classes}: {}", done + 1, own.detail);
        of_whole(&Progress { fraction, detail, is_bound: own.is_bound });
    }))
}

impl Question {
    /// The classes of ways to remove `holes` cells that keep the imposed symmetry and the marked cells.
    pub(super) fn hole_classes(&self, holes: usize, only: Only, run: &Run) -> Result<Vec<Holes>> {
        if self.added.is_some() {
            refuse!(
                "--with cannot go with a survey, since each of its boards numbers its choices differently"
            );
        }
        let frame = self.imposed.frame;
        let kept = Group::generated(frame, &[self.imposed.generators(), self.puzzle.own_motions()].concat());
        let in_order = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.sorted_by_key(|&cell| frame.rank(cell)).dedup().collect_vec()
        };
        let orbit_of = |cell: Cell| in_order(&mut kept.elements().map(|motion| frame.image(&motion, cell)));
        // Each orbit goes by its length and its first cell, until it is known that the sets are not too many.
        let mut orbits: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        for cell in self.puzzle.board().cells() {
            let images = || kept.elements().map(|motion| frame.image(&motion, cell));
            if images().all(|image| image >= cell && !self.puzzle.names(image)) {
                let fixing = images().filter(|&image| image == cell).count();
                orbits.entry(kept.order() / fixing).or_default().push(cell);
            }
        }
        let mut sets = Vec::new();
        for firsts in unions(&orbits, holes, &run.control)? {
            run.control.check()?;
            let set = firsts.into_iter().flat_map(orbit_of).collect_vec();
            if only.suits(self.puzzle.board(), &set) {
                sets.push(in_order(&mut set.into_iter()));
            }
        }
        let ranks = |set: &Vec<Cell>| set.iter().map(|&cell| frame.rank(cell)).collect_vec();
        sets.sort_by_cached_key(ranks);

        let motions = self.motions_of_surveys()?;
        let mut seen = FxHashSet::default();
        let mut classes = Vec::new();
        for set in sets {
            run.control.check()?;
            if !seen.contains(&set) {
                let images = motions
                    .iter()
                    .map(|motion| in_order(&mut set.iter().map(|&cell| frame.image(motion, cell))));
                let members = images.unique().sorted_by_cached_key(ranks).collect_vec();
                seen.extend(members.iter().cloned());
                classes.push(Holes { frame, members });
            }
        }
        Ok(classes)
    }

    /// Those that keep the count of every board. One that moved a named symmetry to another axis could change it.
    fn motions_of_surveys(&self) -> Result<Vec<Motion>> {
        let named = match &self.spec.0.classes {
            Classes::UpTo { turns, .. } => self.kept_motions(turns)?,
            _ => Vec::new(),
        };
        let named = Group::generated(self.imposed.frame, &named);
        let survives_holes = self.puzzle.survives_holes();
        let keeps_count = |motion: &Motion| {
            self.imposed.is_normalised_by(motion) && named.is_normalised_by(motion) && survives_holes(motion)
        };
        Ok(self.own_group().elements().filter(keeps_count).collect())
    }

    pub(super) fn without(&self, holes: &Holes) -> Result<Question> {
        let puzzle = self.spec.0.puzzle.without(&self.puzzle, &holes.members[0])?;
        let mut question = self.with_puzzle(puzzle);
        question.stored.append("remove", holes.names());
        question.record_reading();
        Ok(question)
    }
}

/// The ways to take orbits that have `size` cells in all, counted before they are made. The orbits of each length
/// go by their first cells.
fn unions(orbits: &BTreeMap<usize, Vec<Cell>>, size: usize, control: &Control) -> Result<Vec<Vec<Cell>>> {
    let recipes = recipes(&orbits.iter().map(|(length, like)| (*length, like.len())).collect_vec(), size);
    let ways = |recipe: &Vec<usize>| {
        let each = recipe.iter().zip(orbits.values()).map(|(&taken, like)| binomial(like.len(), taken));
        each.fold(1, u64::saturating_mul)
    };
    let all = recipes.iter().map(ways).fold(0, u64::saturating_add);
    limits::HOLE_SETS.check(all)?;
    limits::HOLES.check(all * size as u64)?;
    let mut sets = Vec::new();
    for recipe in &recipes {
        let picks = recipe.iter().zip(orbits.values()).map(|(&taken, like)| like.iter().combinations(taken));
        for pick in picks.multi_cartesian_product() {
            control.check()?;
            sets.push(pick.into_iter().flatten().copied().collect());
        }
    }
    Ok(sets)
}

/// Each way to reach `size`, as how many orbits to take of each kind. A kind is a length and a number
/// of orbits. There are few kinds, and only the last, the longest, is ever numerous.
fn recipes(kinds: &[(usize, usize)], size: usize) -> Vec<Vec<usize>> {
    let Some((&(length, number), rest)) = kinds.split_first() else {
        return if size == 0 { vec![Vec::new()] } else { Vec::new() };
    };
    let in_rest: usize = rest.iter().map(|(length, number)| length * number).sum();
    let mut found = Vec::new();
    for taken in size.saturating_sub(in_rest).div_ceil(length)..=number.min(size / length) {
        found.extend(
            recipes(rest, size - taken * length).into_iter().map(|tail| [vec![taken], tail].concat()),
        );
    }
    found
}

/// `u64::MAX` stands for any larger number.
fn binomial(n: usize, k: usize) -> u64 {
    let next =
        |ways: u64, step: usize| u64::try_from(u128::from(ways) * (n - step) as u128 / (step as u128 + 1));
    (0..k.min(n - k)).try_fold(1, next).unwrap_or(u64::MAX)
}
