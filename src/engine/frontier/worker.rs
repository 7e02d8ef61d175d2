//! One thread's share of a phase.

use super::dense::Replayer;
use super::key::Key;
use super::phase::Phase;
use super::store::{Chunk, Part, Table};
use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Result};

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

/// The work on some parts.
#[derive(Clone, Copy, Default)]
pub struct Done {
    /// About how many states, by a measure that is the same whether they were replayed or not.
    pub stepped: u64,
    /// The bytes taken from this layer, and those made for the next.
    pub taken: usize,
    pub made: usize,
}

impl Done {
    pub fn add(&mut self, more: Done) {
        self.stepped += more.stepped;
        self.taken += more.taken;
        self.made += more.made;
    }
}

struct Dealer<'a, const K: usize> {
    next: &'a Phase<K>,
    /// The chunk that is being filled for each part, and the earlier ones.
    open: Vec<Chunk>,
    parts: Vec<Part>,
    /// The chunks that this thread has read. The latest are still in its cache.
    spare: Vec<Chunk>,
    /// What the latest part has led to.
    states: usize,
    bytes: usize,
}

impl<'a, const K: usize> Dealer<'a, K> {
    fn new(next: &'a Phase<K>) -> Self {
        let (open, parts) = (0..next.parts).map(|_| Default::default()).unzip();
        Dealer { next, open, parts, spare: Vec::new(), states: 0, bytes: 0 }
    }

    #[inline(always)]
    fn deal(&mut self, key: Key<K>, count: &[u64]) {
        let part = self.next.part_of(&key);
        if !self.open[part].has_room_for(K, count.len()) {
            self.renew(part, count.len());
        }
        self.open[part].push(key, count);
        self.states += 1;
    }

    #[cold]
    fn renew(&mut self, part: usize, limbs: usize) {
        let chunk = Chunk::with_room(K, limbs, self.spare.pop());
        self.bytes += chunk.bytes();
        self.replace(part, chunk);
    }

    fn replace(&mut self, part: usize, chunk: Chunk) {
        let closed = std::mem::replace(&mut self.open[part], chunk);
        if !closed.words.is_empty() {
            self.parts[part].0.push(closed);
        }
    }

    fn finish(mut self) -> Vec<Part> {
        for part in 0..self.parts.len() {
            self.replace(part, Chunk::default());
        }
        self.parts
    }
}

impl<'a, const K: usize> Worker<'a, K> {
    pub fn new(phase: &'a Phase<K>, next: &'a Phase<K>, replayer: Option<Replayer<'a, K>>) -> Self {
        Worker { phase, tables: [Table::new(), Table::new()], replayer, dealer: Dealer::new(next) }
    }

    pub fn finish(self) -> Dealt {
        Dealt { parts: self.dealer.finish(), by_replaying: self.replayer.is_some() }
    }

    /// Takes a part through the phase and deals it out for the next.
    pub fn process(&mut self, part: Part, control: &Control) -> Result<Done> {
        control.check()?;
        self.tables[0].load(&part);
        let taken = part.0.iter().map(Chunk::bytes).sum();
        self.dealer.spare.extend(part.0);
        let before = self.tables[0].len();
        (self.dealer.states, self.dealer.bytes) = (0, 0);
        self.replayer.take_if(|replayer| !replayer.still_pays());
        if K <= MOST_WORDS_TO_REPLAY
            && let Some(replayer) = &mut self.replayer
        {
            let left = with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || replayer.replay(
                    &self.tables[0],
                    #[inline(always)]
                    |key, count| self.dealer.deal(key, count)
                )
            ));
            self.tables[0].load(&left);
        }
        if self.tables[0].len() > 0 {
            with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || self.hash(control)
            ))?;
        }
        let stepped = (before + self.dealer.states) * self.phase.steps.len() / 2;
        Ok(Done { stepped: stepped as u64, taken, made: self.dealer.bytes })
    }

    #[inline(always)]
    fn hash(&mut self, control: &Control) -> Result<()> {
        let [source, target] = &mut self.tables;
        for step in &self.phase.steps {
            step.take(source, target, control, |_, _, _| {})?;
            match step.objective {
                Some(objective) => source.keep_best(target, objective, control)?,
                None => std::mem::swap(source, target),
            }
        }
        for record in source.records() {
            self.dealer.deal(Key::read(record), &record[K..]);
        }
        Ok(())
    }
}
