//! Seeded property tests. A random case is read off a tape of numbers, so that proptest can shrink it: a
//! shorter tape, or one of smaller numbers, makes a simpler case.

use std::ops::{Bound, RangeBounds};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

/// A tenth of the cases, unless `BOARDSAT_CASES` asks for `all` or for a number.
pub fn config(cases: u32) -> ProptestConfig {
    let cases = match std::env::var("BOARDSAT_CASES").as_deref() {
        Ok("all") => cases,
        Ok(number) => number.parse().unwrap(),
        Err(_) => cases.div_ceil(10),
    };
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        max_shrink_iters: 4000,
        ..Default::default()
    }
}

pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let outcome = TestRunner::new(config(cases)).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

#[derive(Clone, Debug)]
pub struct Tape(std::vec::IntoIter<u8>);

pub fn tape() -> impl Strategy<Value = Tape> {
    prop::collection::vec(any::<u8>(), 140).prop_map(|numbers| Tape(numbers.into_iter()))
}

/// For a test that looks at all its cases together.
pub fn tapes(cases: u32) -> impl Iterator<Item = Tape> {
    let mut runner = TestRunner::new(config(cases));
    (0..config(cases).cases).map(move |_| tape().new_tree(&mut runner).unwrap().current())
}

impl Tape {
    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let first = if let Bound::Included(&first) = range.start_bound() { first } else { 0 };
        let end = match range.end_bound() {
            Bound::Included(&last) => last + 1,
            Bound::Excluded(&end) => end,
            Bound::Unbounded => panic!("a range needs an end"),
        };
        first + usize::from(self.0.next().expect("the tape is too short")) * (end - first) / 256
    }

    pub fn bool(&mut self) -> bool {
        self.usize(..2) == 1
    }

    /// True once in so many times, and false on a shrunk tape.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.usize(..times) == times - 1
    }

    pub fn choice<I: IntoIterator<IntoIter: ExactSizeIterator>>(&mut self, among: I) -> Option<I::Item> {
        let mut among = among.into_iter();
        let place = self.usize(..among.len());
        among.nth(place)
    }
}

/// Whether a test has met enough cases of some kind. `least` is for all its cases, of which a part may be unlucky.
pub fn is_enough(met: usize, least: usize) -> bool {
    met >= if config(100).cases >= 100 { least } else { least.div_ceil(25) }
}
