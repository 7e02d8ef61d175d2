//! A linear map on counts, as a list of additions between cells.

use std::cell::Cell;

use crate::engine::frontier::limbs::add_into;

/// The cell of a value that nothing needs.
const UNUSED: u32 = u32::MAX;

/// A state of one layer leads to a state of the next. Each is known by its rank in its layer.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Copy)]
struct Addition {
    sum: u32,
    terms: [u32; 2],
}

#[derive(Default)]
pub struct Program {
    /// For each rank, the cell of its count before the phase, and after it.
    pub inputs: Vec<u32>,
    pub outputs: Vec<u32>,
    cells: usize,
    additions: Vec<Addition>,
}

impl Program {
    /// Each step comes as its edges and the size of the layer after it. Only a merge costs an addition: a state
    /// with one predecessor shares that one's cell.
    pub fn new<'a>(inputs: usize, steps: impl Iterator<Item = (&'a [Edge], usize)>) -> Program {
        let (mut values, mut additions): (Vec<u32>, _) = ((0..inputs as u32).collect(), Vec::new());
        for (edges, states) in steps {
            let mut next = vec![UNUSED; states];
            for edge in edges {
                let (term, so_far) = (values[edge.from as usize], &mut next[edge.to as usize]);
                if *so_far == UNUSED {
                    *so_far = term;
                } else {
                    let sum = (inputs + additions.len()) as u32;
                    additions.push(Addition { sum, terms: [*so_far, term] });
                    *so_far = sum;
                }
            }
            values = next;
        }
        Program::in_few_cells(inputs, &additions, &values)
    }

    /// Gives the values their cells, backwards: one is needed from its last use to where it is made.
    fn in_few_cells(inputs: usize, additions: &[Addition], outputs: &[u32]) -> Program {
        let mut cells = Pool { of_value: vec![UNUSED; inputs + additions.len()], free: Vec::new(), len: 0 };
        let outputs = outputs.iter().map(|&value| cells.claim(value)).collect();
        let mut needed = Vec::with_capacity(additions.len());
        for addition in additions.iter().rev() {
            let sum = cells.of_value[addition.sum as usize];
            if sum != UNUSED {
                cells.free.push(sum);
                needed.push(Addition { sum, terms: addition.terms.map(|term| cells.claim(term)) });
            }
        }
        needed.reverse();
        let inputs = (0..inputs as u32).map(|value| cells.claim(value)).collect();
        Program { inputs, outputs, cells: cells.len as usize, additions: needed }
    }

    /// The cells that one run visits.
    pub fn size(&self) -> usize {
        self.cells + self.additions.len() + self.outputs.len()
    }

    /// Takes some counts, each with its rank, through the phase. False if a sum does not fit the cells.
    pub fn run<'a>(&self, counts: impl Iterator<Item = (u32, &'a [u64])>, cells: &mut Cells) -> bool {
        match cells.limbs {
            1 => self.run_on(counts, cells, 1, |words| self.add::<1>(words)),
            2 => self.run_on(counts, cells, 2, |words| self.add::<2>(words)),
            3 => self.run_on(counts, cells, 3, |words| self.add::<3>(words)),
            4 => self.run_on(counts, cells, 4, |words| self.add::<4>(words)),
            limbs => self.run_on(counts, cells, limbs, |words| self.add_long(words, limbs)),
        }
    }

    /// Returns whether any sum overflows.
    fn add<const LIMBS: usize>(&self, words: &mut [u64]) -> bool {
        let (cells, mut overflows) = (words.as_chunks_mut::<LIMBS>().0, false);
        for &Addition { sum, terms: [a, b] } in &self.additions {
            let mut total = cells[a as usize];
            overflows |= add_into(&mut total, &cells[b as usize]);
            cells[sum as usize] = total;
        }
        overflows
    }

    fn add_long(&self, words: &mut [u64], limbs: usize) -> bool {
        // A sum may take the place of one of its terms.
        let (words, mut overflows) = (Cell::from_mut(words).as_slice_of_cells(), false);
        for &Addition { sum, terms: [a, b] } in &self.additions {
            let [sum, a, b] = [sum, a, b].map(|cell| &words[cell as usize * limbs..][..limbs]);
            let mut carry = false;
            for ((sum, a), b) in sum.iter().zip(a).zip(b) {
                let total;
                (total, carry) = a.get().carrying_add(b.get(), carry);
                sum.set(total);
            }
            overflows |= carry;
        }
        overflows
    }

    /// Inlined, so that the loops over a known number of limbs are unrolled.
    #[inline(always)]
    fn run_on<'a>(
        &self,
        counts: impl Iterator<Item = (u32, &'a [u64])>,
        Cells { words, reached, .. }: &mut Cells,
        limbs: usize,
        add: impl Fn(&mut [u64]) -> bool,
    ) -> bool {
        let (place, mut overflows) = (|cell: u32| cell as usize * limbs..(cell as usize + 1) * limbs, false);
        words.clear();
        words.resize(self.cells * limbs, 0);
        // A rank may come twice.
        for (rank, count) in counts {
            let cell = &mut words[place(self.inputs[rank as usize])];
            overflows |=
                if count.len() == limbs { add_into(cell, &count[..limbs]) } else { add_into(cell, count) };
        }
        overflows |= add(words);
        // Which counts are 0 is too random to predict, so each rank is written and then kept or not.
        reached.resize(self.outputs.len(), 0);
        let mut len = 0;
        for (rank, &cell) in (0..).zip(&self.outputs) {
            reached[len] = rank;
            len += usize::from(words[place(cell)].iter().fold(0, |any, limb| any | limb) != 0);
        }
        reached.truncate(len);
        !overflows
    }
}

/// The counts of one run.
#[derive(Default)]
pub struct Cells {
    pub limbs: usize,
    pub words: Vec<u64>,
    /// The ranks of the outputs that are not 0.
    pub reached: Vec<u32>,
}

struct Pool {
    of_value: Vec<u32>,
    free: Vec<u32>,
    len: u32,
}

impl Pool {
    fn claim(&mut self, value: u32) -> u32 {
        let cell = &mut self.of_value[value as usize];
        if *cell == UNUSED {
            *cell = self.free.pop().unwrap_or(self.len);
            self.len = self.len.max(*cell + 1);
        }
        *cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// (a, b) becomes (a + b, a), ten times.
    fn fibonacci() -> Program {
        let edges = [(0, 0), (1, 0), (0, 1)].map(|(from, to)| Edge { from, to });
        Program::new(2, std::iter::repeat_n((&edges[..], 2), 10))
    }

    #[test]
    fn only_merges_are_additions_and_cells_are_used_again() {
        let program = fibonacci();
        assert_eq!((program.additions.len(), program.cells), (10, 2));
    }

    #[test]
    fn every_width_carries_through_its_limbs_and_tells_an_overflow() {
        let program = fibonacci();
        for limbs in 1..=8 {
            let mut cells = Cells { limbs, ..Cells::default() };
            assert_eq!(program.run([(0, &[1 << 62][..]); 2].into_iter(), &mut cells), limbs > 1);
            if limbs > 1 {
                assert_eq!(cells.words[program.outputs[0] as usize * limbs..][..2], [1 << 63, 89 / 2]);
            }
        }
    }
}
