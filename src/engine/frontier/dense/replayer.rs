//! Taking the parts of a layer through a phase by replaying it, for as long as that pays.

use rustc_hash::FxHashMap;

use super::program::Cells;
use super::recording::{Ranks, Recording};
use super::stretch::{Stretch, Surroundings};
use crate::base::thresholds;
use crate::engine::frontier::key::Key;
use crate::engine::frontier::step::Step;
use crate::engine::frontier::store::{Part, Table};

/// Costs, where stepping one state through a hash table costs 1: recording it, writing one cell of a program,
/// and running that. From profiles of quarterings and tours.
const RECORDING: f64 = 1.5;
const WRITING: f64 = 0.3;
const RUNNING: f64 = 0.08;
/// Sorting and ranking one state, and entering one group.
const GROUPING: f64 = 1.2;
const ENTERING: f64 = 4.0;
/// At about 50 bytes each, the recordings then take less than the layer.
const MOST_RECORDED_PER_STATE: f64 = 0.5;
const ALWAYS_AFFORDABLE: f64 = 3e5;

/// One thread's recordings of one phase.
pub struct Replayer<'a, const K: usize> {
    stretch: &'a Stretch<K>,
    steps: &'a [Step<K>],
    /// Groups that share no state, such as those with different numbers of ports, have recordings of their own.
    recordings: Vec<Recording<K>>,
    recording_of: FxHashMap<Key<K>, usize>,
    /// What has been saved against hashing, and how many more states may be recorded.
    balance: f64,
    room: f64,
    /// The bytes that are left for recordings. This limit holds even within a part.
    memory: f64,
    rests: Ranks<K>,
    surroundings: Surroundings<K>,
    cells: Cells,
}

/// The records of a part, group by group.
struct Groups {
    members: Vec<Member>,
    /// Where each group ends among those.
    ends: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    record: u32,
    rank: u32,
}

impl<'a, const K: usize> Replayer<'a, K> {
    /// `states` is this thread's share of the layer.
    pub fn new(stretch: &'a Stretch<K>, steps: &'a [Step<K>], states: f64, memory: f64) -> Self {
        Replayer {
            stretch,
            steps,
            recordings: Vec::new(),
            recording_of: FxHashMap::default(),
            balance: thresholds::REPLAY_STAKE.get() * states * steps.len() as f64,
            room: (MOST_RECORDED_PER_STATE * states).max(ALWAYS_AFFORDABLE),
            memory,
            rests: Ranks::default(),
            surroundings: Surroundings::default(),
            cells: Cells::default(),
        }
    }

    pub fn still_pays(&self) -> bool {
        self.balance >= 0.0 && self.room >= 0.0 && self.memory >= 0.0
    }

    /// Passes on each state that follows from the part, with its count. Returns those of the part that it has no
    /// memory to record.
    #[inline(always)]
    pub fn replay(&mut self, part: &Table<K>, mut emit: impl FnMut(Key<K>, &[u64])) -> Part {
        self.cells.limbs = self.cells.limbs.max(part.limbs);
        let Groups { mut members, ends } = self.group(part);
        self.balance +=
            part.len() as f64 * (self.steps.len() as f64 - GROUPING) - ENTERING * ends.len() as f64;
        let mut start = 0;
        for (group, end) in ends.into_iter().enumerate() {
            self.stretch.enter(self.rests.keys[group], &mut self.surroundings);
            let recording = self.rank(part, &mut members[start..end]);
            if self.memory < 0.0 {
                return gathered(part, &members[start..]);
            }
            let members = &members[std::mem::replace(&mut start, end)..end];
            let program = &self.recordings[recording].program;
            let outputs = self.recordings[recording].outputs();
            let counts = members.iter().map(|member| (member.rank, &part.record(member.record)[K..]));
            while !program.run(counts.clone(), &mut self.cells) {
                self.cells.limbs += 1;
            }
            let Cells { limbs, words, reached } = &self.cells;
            for &rank in reached {
                let count = &words[program.outputs[rank as usize] as usize * limbs..][..*limbs];
                emit(self.stretch.whole(&outputs[rank as usize], &self.surroundings), count);
            }
        }
        Part::default()
    }

    /// A counting sort.
    #[inline(always)]
    fn group(&mut self, part: &Table<K>) -> Groups {
        self.rests.clear();
        let mut group_of = Vec::with_capacity(part.len());
        for record in part.records() {
            group_of.push(self.rests.rank(self.stretch.rest(&Key::read(record))));
        }
        let mut ends = vec![0; self.rests.keys.len() + 1];
        for &group in &group_of {
            ends[group as usize + 1] += 1;
        }
        for group in 1..ends.len() {
            ends[group] += ends[group - 1];
        }
        ends.pop();
        let mut members = vec![Member::default(); part.len()];
        for (record, &group) in (0..).zip(&group_of) {
            members[ends[group as usize]].record = record;
            ends[group as usize] += 1;
        }
        Groups { members, ends }
    }

    /// Finds the recording that knows some state of the group, and teaches it the others.
    #[inline(always)]
    fn rank(&mut self, part: &Table<K>, members: &mut [Member]) -> usize {
        let (stretch, surroundings) = (self.stretch, &self.surroundings);
        let mut locals =
            members.iter().map(|member| stretch.local(&Key::read(part.record(member.record)), surroundings));
        let known = locals.find_map(|local| self.recording_of.get(&local).copied());
        let index = known.unwrap_or(self.recordings.len());
        if known.is_none() {
            self.recordings.push(Recording::new(self.steps.len()));
        }
        let recording = &mut self.recordings[index];
        for member in members {
            let key = Key::read(part.record(member.record));
            member.rank = recording.inputs.rank(stretch.local(&key, surroundings));
        }
        if !recording.news().is_empty() {
            self.recording_of.extend(recording.news().iter().map(|&key| (key, index)));
            let recorded = recording.catch_up(self.steps, &mut self.memory) as f64;
            self.balance -= RECORDING * recorded + WRITING * recording.program.size() as f64;
            self.room -= recorded;
        }
        self.balance -= RUNNING * recording.program.size() as f64;
        index
    }
}

#[cold]
fn gathered<const K: usize>(table: &Table<K>, members: &[Member]) -> Part {
    let mut part = Part::default();
    for record in members.iter().map(|member| table.record(member.record)) {
        part.push(Key::<K>::read(record), &record[K..]);
    }
    part
}
