//! Groups of motions.

use itertools::{Either, Itertools, iproduct};
use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::frame::{Cell, Frame, Offset};
use super::motion::Motion;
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
        least.sorted_unstable().chain([(shifts.across, 0), shifts.down].map(Motion::shift)).collect()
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
        let shifted =
            |turn| shifts_to_try(frame, turn, smallest).map(move |shift| frame.compose(&shift, turn));
        Group {
            frame,
            turns: turns.iter().filter_map(|turn| shifted(turn).find(keeps)).collect(),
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
        let linear = |motion: &Motion| Motion { shift: (0, 0), ..*motion };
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

/// A lattice of shifts, by its shortest step to the right and its shortest step down.
struct Shifts {
    across: i32,
    down: Offset,
}

impl Shifts {
    fn none(frame: Frame) -> Shifts {
        Shifts { across: frame.cols, down: (0, frame.rows) }
    }

    /// Euclid's algorithm on the steps down leaves one step that goes only across.
    fn add(&mut self, shift: Offset) {
        let mut rest = self.reduce(shift);
        while rest.1 != 0 {
            let shorter = Shifts { down: rest, ..*self };
            (rest, self.down) = (shorter.reduce(self.down), rest);
        }
        self.across = self.across.gcd(&rest.0);
        self.down.0 %= self.across;
    }

    fn reduce(&self, (x, y): Offset) -> Offset {
        let x = i64::from(x) - i64::from(y.div_euclid(self.down.1)) * i64::from(self.down.0);
        (x.rem_euclid(self.across.into()) as i32, y.rem_euclid(self.down.1))
    }
}

/// The shifts, row by row, that could follow the turn and keep the set: its first cell must land in it.
fn shifts_to_try(frame: Frame, turn: &Motion, set: Option<&[Cell]>) -> impl Iterator<Item = Motion> {
    let (cols, rows) = frame.periods();
    let shifts = match set.filter(|set| set.len() < (rows * cols) as usize) {
        None => Either::Left(iproduct!(0..rows, 0..cols)),
        Some(set) => {
            let (x0, y0) = frame.position(frame.image(turn, set[0]));
            let to = |&cell: &Cell| {
                let (x, y) = frame.position(cell);
                let (dx, dy) = frame.wrap((x - x0, y - y0));
                ((0..rows).contains(&dy) && (0..cols).contains(&dx)).then_some((dy, dx))
            };
            Either::Right(set.iter().filter_map(to).sorted_unstable())
        }
    };
    shifts.map(|(y, x)| Motion::shift((x, y)))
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
    use crate::board::geometry::Geometry;
    use crate::board::motion::Turn;

    #[test]
    fn two_groups_have_one_signature_exactly_when_they_are_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (rows, cols, geometry) in
            [(6, 6, Geometry::TORUS), (4, 6, Geometry::TORUS), (3, 8, Geometry::CYLINDER)]
        {
            let frame = Frame::new(rows, cols, geometry).unwrap();
            let turns = Turn::ALL.into_iter().filter_map(|turn| frame.motion(turn)).collect_vec();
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
