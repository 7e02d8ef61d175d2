//! Every count as a weighted sum of terms "how many solutions does this subgroup leave unchanged".

use itertools::Itertools;
use num_integer::Integer;
use num_rational::Ratio;
use rustc_hash::FxHashSet;

use super::{By, Question, groups, lattice};
use crate::board::{Group, Motion, Turn};
use crate::error::Result;
use crate::limits;

pub type Weight = Ratio<i64>;

/// The exact types of symmetry, by rotations and reflections about the centre, in the order of output.
pub const TYPES: [&str; 8] = ["none", "rot180", "rot90", "mirror", "diagonal", "mirrors", "diagonals", "all"];

/// The type of a solution, given which turns leave it unchanged.
pub fn type_of(has: impl Fn(Turn) -> bool) -> usize {
    let number = |turns: [Turn; 2]| turns.into_iter().filter(|&turn| has(turn)).count();
    match (number([Turn::MirrorLr, Turn::MirrorUd]), number([Turn::Diagonal, Turn::Antidiagonal])) {
        (0, 0) => usize::from(has(Turn::Rot180)) + usize::from(has(Turn::Rot90)),
        (mirrors, 0) => 1 + 2 * mirrors,
        (0, diagonals) => 2 + 2 * diagonals,
        _ => 7,
    }
}

pub struct Summand {
    pub group: Group,
    /// What the term adds to each type. Without `--by symmetry`, only the first is used.
    pub weights: [Weight; TYPES.len()],
}

impl Question {
    /// The turns about the centre that the board and the moves have.
    pub(super) fn turns(&self) -> Vec<(Turn, Motion)> {
        Turn::ALL
            .into_iter()
            .filter_map(|turn| Some((turn, groups::motion(&self.puzzle, turn).ok()?)))
            .collect()
    }

    pub(super) fn summands(&self) -> Result<Vec<Summand>> {
        let classes = self.class_group()?;
        limits::GROUP.check(classes.order())?;
        let is_normal = classes.generators().iter().all(|motion| self.imposed.is_normalised_by(motion));
        let imposed = std::slice::from_ref(&self.imposed);
        if self.by != Some(By::Symmetry) {
            return if is_normal {
                Ok(burnside(&classes, &self.imposed))
            } else {
                lattice::invert(&classes, imposed, &[])
            };
        }
        let turns = self.turns();
        if self.imposed.order() > 1 {
            return lattice::invert(&classes, imposed, &turns);
        }
        // Whatever has a symmetry has one of order two. The rest are the total less those.
        let cyclic = turns.iter().map(|&(_, motion)| Group::generated(classes.frame, &[motion]));
        let mut summands =
            lattice::invert(&classes, &cyclic.filter(|group| group.order() == 2).collect_vec(), &turns)?;
        summands.iter_mut().for_each(|summand| summand.weights[0] = -summand.weights.iter().sum::<Weight>());
        summands.extend(burnside(&classes, &self.imposed));
        Ok(summands)
    }
}

/// Burnside's lemma, for a group of classes that normalises the imposed one. Motions that are conjugate,
/// or generate the same cycle, fix equally many solutions and share a term.
fn burnside(classes: &Group, imposed: &Group) -> Vec<Summand> {
    let (frame, generators) = (classes.frame, classes.generators());
    let mut seen = FxHashSet::default();
    let mut summands = Vec::new();
    for motion in classes.elements() {
        if seen.contains(&motion) {
            continue;
        }
        let (before, powers) = (seen.len(), frame.powers(motion).collect_vec());
        let mut stack = (1..)
            .zip(&powers)
            .filter(|(k, _)| powers.len().gcd(k) == 1)
            .map(|(_, &power)| power)
            .collect_vec();
        while let Some(kin) = stack.pop() {
            if seen.insert(kin) {
                stack.extend(generators.iter().map(|by| frame.conjugate(&kin, by)));
            }
        }
        let mut weights = [Weight::ZERO; TYPES.len()];
        weights[0] = Weight::new((seen.len() - before) as i64, classes.order() as i64);
        summands.push(Summand {
            group: Group::generated(frame, &[imposed.generators(), vec![motion]].concat()),
            weights,
        });
    }
    // The identity's term is by far the longest, so the short ones are banked first.
    summands.reverse();
    summands
}
