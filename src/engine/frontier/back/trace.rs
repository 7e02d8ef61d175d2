//! A phase redone on some states, with every layer on the way and the arcs between them.

use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Result};
use crate::engine::frontier::step::Step;
use crate::engine::frontier::store::{Part, Table};

/// An option of a step, between two records of the layers before and after it.
#[derive(Clone, Copy)]
pub struct Arc {
    pub from: u32,
    pub to: u32,
    pub option: u32,
}

/// It is used again and again, to spare the allocations.
pub struct Trace<const K: usize> {
    /// The layer before each step and after the last.
    pub layers: Vec<Table<K>>,
    /// Those of each step, in the order of where they come from.
    pub arcs: Vec<Vec<Arc>>,
}

impl<const K: usize> Trace<K> {
    pub fn new() -> Self {
        Trace { layers: Vec::new(), arcs: Vec::new() }
    }

    pub fn redo(&mut self, sources: &Part, phase: &[Step<K>], control: &Control) -> Result<()> {
        self.layers.resize_with(phase.len() + 1, Table::new);
        self.arcs.resize_with(phase.len(), Vec::new);
        // A state that was left in two records would get two runs of ranks, both from 0.
        self.layers[0].merge(sources, control)?;
        for (index, (step, arcs)) in phase.iter().zip(&mut self.arcs).enumerate() {
            control.check()?;
            let [source, target] = self.layers.get_disjoint_mut([index, index + 1]).expect("both exist");
            arcs.clear();
            with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || step.take(source, target, control, |from, to, option| arcs.push(Arc { from, to, option }))
            ))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Cancel;
    use crate::engine::frontier::key::Key;

    #[test]
    fn a_state_that_a_layer_holds_twice_is_one_record() {
        let (mut sources, mut trace) = (Part::default(), Trace::<1>::new());
        for (key, count) in [(7, &[u64::MAX][..]), (8, &[1]), (7, &[2, 1])] {
            sources.push(Key([key]), count);
        }
        trace.redo(&sources, &[], &Control::new(None, u64::MAX, &Cancel::default())).unwrap();
        assert_eq!(trace.layers[0].records().collect::<Vec<_>>(), [[7, 1, 2], [8, 1, 0]]);
    }
}
