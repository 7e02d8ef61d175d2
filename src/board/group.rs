//! Groups of motions.

use itertools::{Either, Itertools};
use rustc_hash::FxHashSet;

use super::frame::{Cell, Frame};
use super::motion::Motion;
use super::offset::Offset;
use crate::problem::{FiniteGroup, closure as products};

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

    /// What tells the group of these generators from every other, without listing its shifts: a basis of those
    /// in Hermite's normal form, and the least motion of each of their cosets.
    pub fn signature(frame: Frame, generators: &[Motion]) -> Vec<Motion> {
        let mut turns = vec![Motion::IDENTITY];
        let mut shifts = Shifts::none(frame);
        let mut next = 0;
        // By Schreier's lemma, the differences between motions of one coset generate the shifts.
        while let Some(&turn) = turns.get(next) {
            for product in generators.iter().map(|generator| frame.compose(generator, &turn)) {
                match turns.iter().find(|known| known.matrix == product.matrix) {
                    Some(known) => shifts.add(frame.compose(&frame.inverse(known), &product).shift),
                    None => turns.push(product),
                }
            }
            next += 1;
        }
        let least = turns.iter().map(|&turn| Motion { shift: shifts.reduce(turn.shift), ..turn });
        least.sorted_unstable().chain(shifts.0.map(Motion::shift)).collect()
    }

    /// Every motion made of one of `turns` and a shift that maps each set of cells onto itself, and
    /// `keeps_more`. `turns` starts with the identity and is closed under composition, up to shifts.
    pub fn keeping(
        frame: Frame,
        turns: &[Motion],
        sets: &[&[Cell]],
        keeps_more: impl Fn(&Motion) -> bool,
    ) -> Group {
        let keeps = |motion: &Motion| {
            let holds = |set: &[Cell], cell| set.binary_search(&frame.image(motion, cell)).is_ok();
            sets.iter().all(|set| set.iter().all(|&cell| holds(set, cell))) && keeps_more(motion)
        };
        let smallest = sets.iter().copied().filter(|set| !set.is_empty()).min_by_key(|set| set.len());
        // On a twisted board, two turns may differ only by a shift.
        let turns = turns.iter().unique_by(|turn| turn.matrix);
        let shifted =
            |turn| shifts_to_try(frame, turn, smallest).map(move |shift| frame.compose(&shift, turn));
        Group {
            frame,
            turns: turns.filter_map(|turn| shifted(turn).find(keeps)).collect(),
            shifts: shifted(&Motion::IDENTITY).filter(keeps).collect(),
        }
    }

    /// This group of turns about the centre, together with the shifts of another that it normalises.
    pub fn with_shifts_of(self, other: &Group) -> Group {
        Group { shifts: other.shifts.clone(), ..self }
    }

    /// One motion for each of its turns.
    pub fn turns(&self) -> &[Motion] {
        &self.turns
    }

    /// The subgroup of its shifts.
    pub fn shifts(self) -> Group {
        Group { turns: vec![Motion::IDENTITY], ..self }
    }

    pub fn has_shifts(&self) -> bool {
        self.shifts.len() > 1
    }

    /// Whether `motion` carries the group onto itself. The group should be small.
    pub fn is_normalised_by(&self, motion: &Motion) -> bool {
        self.elements().all(|element| self.elements().contains(&self.frame.conjugate(&element, motion)))
    }
}

impl FiniteGroup for Group {
    type Element = Motion;

    fn order(&self) -> usize {
        self.turns.len() * self.shifts.len()
    }

    fn element(&self, index: usize) -> Motion {
        let turn = index % self.turns.len();
        let shift = index / self.turns.len();
        self.frame.compose(&self.shifts[shift], &self.turns[turn])
    }

    /// A short list that generates the group: a single motion where its turns form a cycle and it has no shifts.
    fn generators(&self) -> Vec<Motion> {
        let frame = self.frame;
        let linear = |motion: &Motion| Motion::linear(motion.matrix);
        let mut turns = self.turns.clone();
        turns.sort_by_cached_key(|turn| std::cmp::Reverse(frame.powers(linear(turn)).count()));
        let mut generators = independent(frame, &turns, linear);
        generators.extend(independent(frame, &self.shifts, |&shift| shift));
        generators
    }

    fn compose(&self, outer: &Motion, inner: &Motion) -> Motion {
        self.frame.compose(outer, inner)
    }

    fn conjugate(&self, motion: &Motion, by: &Motion) -> Motion {
        self.frame.conjugate(motion, by)
    }
}

/// A lattice of shifts. Its step for each axis is the shortest that goes along that axis and along no later one.
struct Shifts([Offset; 3]);

impl Shifts {
    fn none(frame: Frame) -> Shifts {
        let sides = frame.sides().most(frame.periods);
        Shifts([0, 1, 2].map(|axis| Offset::UNITS[axis] * sides[axis]))
    }

    /// Euclid's algorithm along each axis leaves one step that goes only along the earlier ones.
    fn add(&mut self, shift: Offset) {
        let mut rest = self.reduce(shift);
        for axis in (0..3).rev() {
            while rest[axis] != 0 {
                let longer = std::mem::replace(&mut self.0[axis], rest);
                rest = self.reduce(longer);
            }
        }
        for axis in 1..3 {
            self.0[axis] = self.reduce_below(self.0[axis], axis);
        }
    }

    fn reduce(&self, shift: Offset) -> Offset {
        self.reduce_below(shift, 3)
    }

    fn reduce_below(&self, shift: Offset, axes: usize) -> Offset {
        let mut rest = shift.axes().map(i64::from);
        for axis in (0..axes).rev() {
            let step = self.0[axis].axes().map(i64::from);
            let times = rest[axis].div_euclid(step[axis]);
            rest = [0, 1, 2].map(|own| rest[own] - times * step[own]);
        }
        Offset::from_fn(|axis| rest[axis] as i32)
    }
}

/// The shifts, row by row, that could follow the turn and keep the set: its first cell must land in it.
fn shifts_to_try(frame: Frame, turn: &Motion, set: Option<&[Cell]>) -> impl Iterator<Item = Motion> {
    let shifts = match set.filter(|set| set.len() < frame.shift_count()) {
        None => Either::Left(frame.shifts()),
        Some(set) => {
            let start = frame.image(turn, set[0]);
            let steps = set.iter().flat_map(|&cell| frame.steps_between(start, cell));
            Either::Right(
                steps.filter(|&step| frame.is_shift(step)).sorted_by_key(|step| step.reading_order()),
            )
        }
    };
    shifts.map(Motion::shift)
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
    products(Motion::IDENTITY, generators, |outer, inner| frame.compose(outer, inner))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{CUBES, Geometry, HEXAGONS, SQUARES, Surface};

    #[test]
    fn two_groups_have_one_signature_exactly_when_they_are_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (sides, grid, surface) in [
            ([6, 6, 1], &SQUARES, Surface::TORUS),
            ([4, 6, 1], &SQUARES, Surface::TORUS),
            ([3, 8, 1], &SQUARES, Surface::CYLINDER),
            ([4, 6, 1], &SQUARES, Surface::KLEIN),
            ([2, 4, 1], &HEXAGONS, Surface::TORUS),
            ([2, 3, 4], &CUBES, Surface::TORUS),
        ] {
            let frame = Frame::new(sides, Geometry { grid, surface }).unwrap();
            let turns =
                grid.turns.iter().filter_map(|&turn| frame.fitted(turn, &frame.outermost())).collect_vec();
            let all = Group::keeping(frame, &turns, &[], |_| true).elements().collect_vec();
            let mut seen = FxHashSet::default();
            for generators in
                (0..3).cycle().take(2000).map(|len| rng.choose_multiple(all.iter().copied(), len + 1))
            {
                let elements = closure(frame, &generators).into_iter().sorted().collect_vec();
                seen.insert((Group::signature(frame, &generators), elements));
            }
            assert!(seen.len() > 20);
            assert!(
                seen.iter().map(|pair| &pair.0).all_unique() && seen.iter().map(|pair| &pair.1).all_unique()
            );
        }
    }
}
