//! Groups of motions.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::{Cell, Frame, Motion};

/// A group, held as its shifts and one motion from each of their cosets, so that a torus's stays small.
#[derive(Clone, Debug)]
pub struct Group {
    pub frame: Frame,
    /// The identity comes first in both lists.
    turns: Vec<Motion>,
    shifts: Vec<Motion>,
}

impl Group {
    pub fn generated(frame: Frame, generators: &[Motion]) -> Group {
        let elements = closure(frame, generators);
        let is_shift = |motion: &&Motion| motion.matrix == Motion::IDENTITY.matrix;
        let shifts = elements.iter().filter(is_shift).copied().collect();
        Group { frame, turns: elements.into_iter().unique_by(|motion| motion.matrix).collect(), shifts }
    }

    /// Every motion made of one of `turns` and a shift that maps each set of cells onto itself.
    /// `turns` starts with the identity and is closed under composition, up to shifts.
    pub fn keeping(frame: Frame, turns: &[Motion], sets: &[&[Cell]]) -> Group {
        let span = |wraps: bool, side: i32| 0..if wraps { side } else { 1 };
        let all_shifts =
            iproduct!(span(frame.wraps_down(), frame.rows), span(frame.wraps_across(), frame.cols))
                .map(|(y, x)| Motion::shift((x, y)));
        let keeps = |motion: &Motion| {
            let holds = |set: &[Cell], cell| set.binary_search(&frame.image(motion, cell)).is_ok();
            sets.iter().all(|set| set.iter().all(|&cell| holds(set, cell)))
        };
        let shifted = |turn| all_shifts.clone().map(|shift| frame.compose(&shift, turn)).find(keeps);
        Group {
            frame,
            turns: turns.iter().filter_map(shifted).collect(),
            shifts: all_shifts.clone().filter(keeps).collect(),
        }
    }

    /// This group of turns about the centre, together with the shifts of another that it normalises.
    pub fn with_shifts_of(self, other: &Group) -> Group {
        Group { shifts: other.shifts.clone(), ..self }
    }

    /// The subgroup of its shifts.
    pub fn shifts(self) -> Group {
        Group { turns: vec![Motion::IDENTITY], ..self }
    }

    pub fn order(&self) -> usize {
        self.turns.len() * self.shifts.len()
    }

    pub fn has_shifts(&self) -> bool {
        self.shifts.len() > 1
    }

    pub fn element(&self, index: usize) -> Motion {
        let (turn, shift) = (index % self.turns.len(), index / self.turns.len());
        self.frame.compose(&self.shifts[shift], &self.turns[turn])
    }

    pub fn elements(&self) -> impl Iterator<Item = Motion> {
        (0..self.order()).map(|index| self.element(index))
    }

    /// A short list that generates the group: a single motion where its turns form a cycle and it has no shifts.
    pub fn generators(&self) -> Vec<Motion> {
        let frame = self.frame;
        let linear = |motion: &Motion| Motion { shift: (0, 0), ..*motion };
        let mut turns = self.turns.clone();
        turns.sort_by_cached_key(|turn| std::cmp::Reverse(frame.powers(linear(turn)).count()));
        let mut generators = independent(frame, &turns, linear);
        generators.extend(independent(frame, &self.shifts, |&shift| shift));
        generators
    }

    /// Whether `motion` carries the group onto itself. The group should be small.
    pub fn is_normalised_by(&self, motion: &Motion) -> bool {
        self.elements().all(|element| self.elements().contains(&self.frame.conjugate(&element, motion)))
    }
}

/// Picks motions until their `parts` generate the parts of all.
fn independent(frame: Frame, motions: &[Motion], part: impl Fn(&Motion) -> Motion) -> Vec<Motion> {
    let mut picked = Vec::new();
    let mut reached = FxHashSet::from_iter([Motion::IDENTITY]);
    for motion in motions {
        if !reached.contains(&part(motion)) {
            picked.push(*motion);
            reached = closure(frame, &picked.iter().map(&part).collect_vec()).into_iter().collect();
        }
    }
    picked
}

fn closure(frame: Frame, generators: &[Motion]) -> Vec<Motion> {
    let mut elements = vec![Motion::IDENTITY];
    let mut seen = FxHashSet::from_iter([Motion::IDENTITY]);
    let mut next = 0;
    while let Some(&element) = elements.get(next) {
        let products = generators.iter().map(|generator| frame.compose(generator, &element));
        elements.extend(products.filter(|&product| seen.insert(product)));
        next += 1;
    }
    elements
}
