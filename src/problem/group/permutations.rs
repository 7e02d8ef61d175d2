//! A group of permutations as a chain of stabilisers (Sims, 1970), so that its elements need not be stored.
//!
//! Each level has a *base* point, which all the later levels fix, and one permutation for each place that the
//! base can be sent to. Every element is one product of a permutation from each level, so its index is a
//! number with a digit for each level.

use rustc_hash::FxHashMap;

use super::finite::FiniteGroup;
use crate::base::Result;
use crate::base::limits::{self, Limit};

type Permutation = Vec<u32>;

#[derive(Clone)]
struct Level {
    base: u32,
    generators: Vec<Permutation>,
    /// The identity comes first.
    moves: Vec<Permutation>,
    inverses: Vec<Permutation>,
    /// For each image of the base, the move that sends it there.
    move_to: FxHashMap<u32, usize>,
}

#[derive(Clone)]
pub struct Permutations {
    levels: Vec<Level>,
    generators: Vec<Permutation>,
}

fn product(outer: &[u32], inner: &[u32]) -> Permutation {
    inner.iter().map(|&point| outer[point as usize]).collect()
}

fn inverse(permutation: &[u32]) -> Permutation {
    let mut inverse = vec![0; permutation.len()];
    for (point, &image) in (0..).zip(permutation) {
        inverse[image as usize] = point;
    }
    inverse
}

fn first_moved(permutation: &[u32]) -> Option<u32> {
    (0..).zip(permutation).find(|&(point, &image)| point != image).map(|(point, _)| point)
}

impl Permutations {
    /// Refuses a group as soon as it is seen to be larger than `limit`.
    pub fn generated(generators: &[Permutation], limit: &Limit) -> Result<Permutations> {
        let mut group = Permutations { levels: Vec::new(), generators: generators.to_vec() };
        for generator in generators {
            group.add(0, generator.clone(), limit)?;
        }
        Ok(group)
    }

    pub fn image(&self, element: usize, point: u32) -> u32 {
        let (mut rest, mut point) = (element, point);
        for level in self.levels.iter().rev() {
            point = level.moves[rest % level.moves.len()][point as usize];
            rest /= level.moves.len();
        }
        point
    }

    fn preimage(&self, element: usize, mut point: u32) -> u32 {
        let mut stride = self.order();
        for level in &self.levels {
            stride /= level.moves.len();
            point = level.inverses[element / stride % level.moves.len()][point as usize];
        }
        point
    }

    /// An element is known by the images of the bases.
    fn index_of(&self, image: impl Fn(u32) -> u32) -> usize {
        let (mut images, mut index): (Vec<u32>, _) =
            (self.levels.iter().map(|level| image(level.base)).collect(), 0);
        for (depth, level) in self.levels.iter().enumerate() {
            let digit = level.move_to[&images[depth]];
            for image in &mut images[depth + 1..] {
                *image = level.inverses[digit][*image as usize];
            }
            index = index * level.moves.len() + digit;
        }
        index
    }

    /// Whether the levels from `depth` on can make this permutation.
    fn has(&self, depth: usize, permutation: &[u32]) -> bool {
        let mut rest = permutation.to_vec();
        for level in &self.levels[depth..] {
            let Some(&digit) = level.move_to.get(&rest[level.base as usize]) else { return false };
            rest = product(&level.inverses[digit], &rest);
        }
        first_moved(&rest).is_none()
    }

    /// Adds a permutation that fixes the bases before `depth`.
    fn add(&mut self, depth: usize, generator: Permutation, limit: &Limit) -> Result<()> {
        let Some(base) = first_moved(&generator).filter(|_| !self.has(depth, &generator)) else {
            return Ok(());
        };
        if depth == self.levels.len() {
            let moves = vec![(0..generator.len() as u32).collect()];
            let move_to = FxHashMap::from_iter([(base, 0)]);
            self.levels.push(Level { base, generators: Vec::new(), inverses: moves.clone(), moves, move_to });
        }
        // Each generator is tried after each move, by their indices.
        let level = &mut self.levels[depth];
        let mut untried: Vec<_> =
            (0..level.moves.len()).map(|digit| (level.generators.len(), digit)).collect();
        level.generators.push(generator);
        while let Some((generator, digit)) = untried.pop() {
            let level = &mut self.levels[depth];
            let reached = product(&level.generators[generator], &level.moves[digit]);
            let place = reached[level.base as usize];
            if let Some(&known) = level.move_to.get(&place) {
                // There and back by two ways fixes the base. By Schreier's lemma, these generate all that does.
                let round_trip = product(&level.inverses[known], &reached);
                self.add(depth + 1, round_trip, limit)?;
                continue;
            }
            untried.extend((0..level.generators.len()).map(|generator| (generator, level.moves.len())));
            level.move_to.insert(place, level.moves.len());
            level.inverses.push(inverse(&reached));
            level.moves.push(reached);
            limits::ENTRIES.check(level.moves.len() * level.moves[0].len())?;
            limit.check_at_least(self.order())?;
        }
        Ok(())
    }
}

impl FiniteGroup for Permutations {
    type Element = usize;

    fn order(&self) -> usize {
        self.levels.iter().map(|level| level.moves.len()).product()
    }

    fn element(&self, index: usize) -> usize {
        index
    }

    fn generators(&self) -> Vec<usize> {
        self.generators.iter().map(|generator| self.index_of(|point| generator[point as usize])).collect()
    }

    fn compose(&self, &outer: &usize, &inner: &usize) -> usize {
        self.index_of(|point| self.image(outer, self.image(inner, point)))
    }

    fn conjugate(&self, &element: &usize, &by: &usize) -> usize {
        self.index_of(|point| self.image(by, self.image(element, self.preimage(by, point))))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;
    use proptest::test_runner::{RngSeed, TestRunner};

    use super::*;
    use crate::problem::group::{closure, cyclic_classes};

    const IDENTITY: [u32; 6] = [0, 1, 2, 3, 4, 5];

    fn spelt(group: &Permutations, element: usize) -> [u32; 6] {
        std::array::from_fn(|point| group.image(element, point as u32))
    }

    #[test]
    fn the_chain_holds_each_product_of_the_generators_once() {
        let config =
            ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() };
        let generators = prop::collection::vec(Just(IDENTITY).prop_shuffle(), 0..3);
        let compose = |outer: &[u32; 6], inner: &[u32; 6]| inner.map(|point| outer[point as usize]);
        let outcome = TestRunner::new(config).run(&generators, |generators| {
            let group =
                Permutations::generated(&generators.iter().map(Vec::from).collect_vec(), &limits::GROUP)?;
            let elements = group.elements().map(|element| spelt(&group, element)).sorted().collect_vec();
            assert_eq!(elements, closure(IDENTITY, &generators, compose).into_iter().sorted().collect_vec());
            let (a, b) = (group.order() / 2, group.order() - 1);
            assert_eq!(spelt(&group, group.compose(&a, &b)), compose(&spelt(&group, a), &spelt(&group, b)));
            assert_eq!(group.compose(&group.conjugate(&a, &b), &b), group.compose(&b, &a));
            Ok(())
        });
        outcome.unwrap();
    }

    #[test]
    fn the_cyclic_classes_of_all_the_permutations_of_four_points_are_their_cycle_types() {
        let group = Permutations::generated(&[vec![1, 0, 2, 3], vec![1, 2, 3, 0]], &limits::GROUP).unwrap();
        assert_eq!(
            cyclic_classes(&group).into_iter().map(|(_, size)| size).sorted().collect_vec(),
            [1, 3, 6, 6, 8]
        );
    }
}
