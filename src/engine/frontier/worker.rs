//! One thread's share of a phase.

use super::dense::Replayer;
use super::key::Key;
use super::phase::Phase;
use super::store::{Part, Table};
use crate::control::Control;
use crate::error::Result;
use crate::run::cpu::{Cpu, with_best_cpu};

/// About a millisecond of work.
const RECORDS_BETWEEN_CHECKS: usize = 1 << 16;
/// A dense layer with a wider key would fit in no memory.
const MOST_WORDS_TO_REPLAY: usize = 3;

pub struct Worker<'a, const K: usize> {
    phase: &'a Phase<K>,
    tables: [Table<K>; 2],
    /// Dropped once it does not pay.
    replayer: Option<Replayer<'a, K>>,
    dealer: Dealer<'a, K>,
}

/// A worker's share of the next layer.
pub struct Dealt {
    pub parts: Vec<Part>,
    pub by_replaying: bool,
}

struct Dealer<'a, const K: usize> {
    next: &'a Phase<K>,
    parts: Vec<Part>,
    states: usize,
}

impl<const K: usize> Dealer<'_, K> {
    #[inline(always)]
    fn deal(&mut self, key: Key<K>, count: &[u64]) {
        self.parts[self.next.part_of(&key)].push(key, count);
        self.states += 1;
    }
}

impl<'a, const K: usize> Worker<'a, K> {
    pub fn new(phase: &'a Phase<K>, next: &'a Phase<K>, replayer: Option<Replayer<'a, K>>) -> Self {
        let dealer = Dealer { next, parts: (0..next.parts).map(|_| Part::default()).collect(), states: 0 };
        Worker { phase, tables: [Table::new(), Table::new()], replayer, dealer }
    }

    pub fn finish(self) -> Dealt {
        Dealt { parts: self.dealer.parts, by_replaying: self.replayer.is_some() }
    }

    /// Takes a part through the phase and deals it out for the next. Returns about how many states it stepped,
    /// by a measure that is the same whether it was replayed or not.
    pub fn process(&mut self, part: Part, control: &Control) -> Result<usize> {
        control.check()?;
        self.tables[0].load(part);
        let before = self.tables[0].len();
        self.dealer.states = 0;
        self.replayer.take_if(|replayer| !replayer.still_pays());
        match &mut self.replayer {
            Some(replayer) if K <= MOST_WORDS_TO_REPLAY => with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || replayer.replay(
                    &self.tables[0],
                    #[inline(always)]
                    |key, count| self.dealer.deal(key, count)
                )
            )),
            _ => with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || self.hash(control)
            ))?,
        }
        Ok((before + self.dealer.states) * self.phase.steps.len() / 2)
    }

    #[inline(always)]
    fn hash(&mut self, control: &Control) -> Result<()> {
        let [source, target] = &mut self.tables;
        for step in &self.phase.steps {
            target.reset(source.limbs, source.len());
            let most_moves = step.moves.iter().map(Vec::len).max().unwrap_or(0);
            for (index, record) in (1..).zip(source.records()) {
                if index % RECORDS_BETWEEN_CHECKS == 0 {
                    control.check()?;
                }
                target.make_room(most_moves, control)?;
                step.successors(
                    &Key::read(record),
                    #[inline(always)]
                    |key, _| target.add(key, &record[K..]),
                );
            }
            std::mem::swap(source, target);
        }
        for record in source.records() {
            self.dealer.deal(Key::read(record), &record[K..]);
        }
        Ok(())
    }
}
