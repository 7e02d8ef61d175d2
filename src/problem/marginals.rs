//! How many solutions make each choice.

use num_bigint::BigUint;

use super::choice::Choice;
use crate::base::Lists;

pub struct Marginals {
    /// All the solutions.
    pub total: BigUint,
    /// For each defining choice.
    pub of_choice: Vec<BigUint>,
}

impl Marginals {
    /// Where there is no solution.
    pub fn none(choices: usize) -> Marginals {
        Marginals { total: BigUint::ZERO, of_choice: vec![BigUint::ZERO; choices] }
    }

    /// From the count of any one choice of each orbit. The orbits share out the defining choices.
    pub fn add(&mut self, other: Marginals) {
        self.total += other.total;
        for (count, more) in self.of_choice.iter_mut().zip(other.of_choice) {
            *count += more;
        }
    }

    pub fn add_solution(&mut self, values: &[bool]) {
        self.total += 1u8;
        for (count, &value) in self.of_choice.iter_mut().zip(values) {
            *count += u8::from(value);
        }
    }

    pub fn by_orbits(
        total: BigUint,
        orbits: &Lists<Choice>,
        counts: impl IntoIterator<Item = BigUint>,
    ) -> Marginals {
        let mut of_choice = vec![BigUint::ZERO; orbits.iter().map(<[Choice]>::len).sum()];
        for (orbit, count) in itertools::zip_eq(orbits.iter(), counts) {
            for &choice in orbit {
                of_choice[choice as usize] = count.clone();
            }
        }
        Marginals { total, of_choice }
    }
}
