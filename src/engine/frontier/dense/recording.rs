//! What a phase does to some states of its stretch. It grows as new states are met.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::program::{Edge, Program};
use crate::engine::frontier::key::Key;
use crate::engine::frontier::step::Step;

/// With the spare room of the lists and tables, and the share of the program.
const BYTES_PER_TRACK: f64 = 300.0;
const BYTES_PER_STATE: f64 = 32.0;
const BYTES_PER_EDGE: f64 = 20.0;

/// Keys, numbered in the order in which they came.
#[derive(Default)]
pub struct Ranks<const K: usize> {
    pub keys: Vec<Key<K>>,
    rank_of: FxHashMap<Key<K>, u32>,
}

impl<const K: usize> Ranks<K> {
    #[inline(always)]
    pub fn rank(&mut self, key: Key<K>) -> u32 {
        match self.rank_of.get(&key) {
            Some(&rank) => rank,
            None => self.add(key),
        }
    }

    fn add(&mut self, key: Key<K>) -> u32 {
        let Entry::Vacant(entry) = self.rank_of.entry(key) else { unreachable!("the key has no rank yet") };
        self.keys.push(key);
        *entry.insert(self.keys.len() as u32 - 1)
    }

    fn reserve(&mut self, more: usize) {
        self.keys.reserve(more);
        self.rank_of.reserve(more);
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.rank_of.clear();
    }
}

/// One step, as far as it has been recorded.
#[derive(Default)]
struct Track<const K: usize> {
    /// How many states of the layer before it have been stepped.
    stepped: usize,
    edges: Vec<Edge>,
    after: Ranks<K>,
}

pub struct Recording<const K: usize> {
    pub inputs: Ranks<K>,
    tracks: Vec<Track<K>>,
    pub program: Program,
}

impl<const K: usize> Recording<K> {
    pub fn new(steps: usize) -> Self {
        debug_assert!(steps > 0);
        let tracks = (0..steps).map(|_| Track::default()).collect();
        Recording { inputs: Ranks::default(), tracks, program: Program::default() }
    }

    /// The states after the phase, by rank.
    pub fn outputs(&self) -> &[Key<K>] {
        &self.tracks[self.tracks.len() - 1].after.keys
    }

    /// The inputs that the program does not know yet.
    pub fn news(&self) -> &[Key<K>] {
        &self.inputs.keys[self.program.inputs.len()..]
    }

    /// Takes the new inputs through the steps, and writes the program again. Returns the states stepped.
    /// If that overdraws the bytes of `memory`, it breaks off, and the recording is of no more use.
    #[inline(never)]
    pub fn catch_up(&mut self, steps: &[Step<K>], memory: &mut f64) -> usize {
        let (mut before, mut stepped) = (&self.inputs.keys, 0);
        for (step, track) in steps.iter().zip(&mut self.tracks) {
            // Growing these bit by bit makes the threads wait for each other in the allocator.
            let news = before.len() - track.stepped;
            *memory -= BYTES_PER_STATE * news as f64 + if track.stepped == 0 { BYTES_PER_TRACK } else { 0.0 };
            let (edges, affordable) = (track.edges.len(), (*memory / BYTES_PER_EDGE) as usize);
            track.edges.reserve(2 * news);
            track.after.reserve(news);
            for (from, key) in (track.stepped as u32..).zip(&before[track.stepped..]) {
                step.successors(key, |next, _| track.edges.push(Edge { from, to: track.after.rank(next) }));
                if track.edges.len() - edges > affordable {
                    break;
                }
            }
            *memory -= BYTES_PER_EDGE * (track.edges.len() - edges) as f64;
            if *memory < 0.0 {
                return stepped;
            }
            stepped += news;
            track.stepped = before.len();
            before = &track.after.keys;
        }
        let tracks = self.tracks.iter().map(|track| (&track.edges[..], track.after.keys.len()));
        self.program = Program::new(self.inputs.keys.len(), tracks);
        stepped
    }
}
