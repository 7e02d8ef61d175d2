//! Problems stated directly, as a library user would.

use std::ops::ControlFlow;
use std::time::Duration;

use boardsat::{BigUint, Choice, Engine, Error, Problem, Settings, Stop};
use fastrand::Rng;
use itertools::Itertools;

use crate::{model, settings};

type Test = Box<dyn Fn(u32) -> bool>;

/// Adds a random constraint, and returns its meaning as a test of a set of choices.
fn constrain(problem: &mut Problem, choices: u32, rng: &mut Rng) -> Test {
    let some = |rng: &mut Rng| (0..rng.usize(1..=5)).map(|_| rng.u32(..choices)).collect_vec();
    let (listed, others, total) = (some(rng), some(rng), rng.u32(..4));
    let made = |listed: &[Choice], set: u32| listed.iter().map(|choice| set >> choice & 1).sum::<u32>();
    match rng.u8(..9) {
        0..=2 => {
            problem.at_most_one(listed.clone());
            Box::new(move |set| made(&listed, set) <= 1)
        }
        3 | 4 => {
            problem.exactly_one(listed.clone());
            Box::new(move |set| made(&listed, set) == 1)
        }
        5 | 6 => {
            let listed = [listed, others].concat();
            problem.exactly(total, listed.clone());
            Box::new(move |set| made(&listed, set) == total)
        }
        7 => {
            problem.any_of(listed.clone(), others.clone());
            Box::new(move |set| made(&listed, set) > 0 || made(&others, !set) > 0)
        }
        _ => {
            let pairs = (0..2 * choices).map(|_| (rng.u32(..choices), rng.u32(..choices))).collect_vec();
            problem.connected(&(0..choices).collect_vec(), pairs.clone());
            Box::new(move |set| {
                let spread = |reached: u32, &(a, b): &(u32, u32)| {
                    reached | ((reached >> a & 1) << b | (reached >> b & 1) << a) & set
                };
                set != 0 && (0..choices).flat_map(|_| &pairs).fold(1 << set.trailing_zeros(), spread) == set
            })
        }
    }
}

#[test]
fn random_problems_have_the_count_of_their_truth_tables() {
    for seed in 0..1500 {
        let (mut rng, mut problem) = (Rng::with_seed(seed), Problem::new());
        let choices = rng.u32(1..=10);
        (0..choices)
            .for_each(|_| _ = problem.choice((0..rng.usize(..3)).map(|_| (rng.i32(-2..2), rng.i32(-2..2)))));
        let tests = (0..rng.usize(..5)).map(|_| constrain(&mut problem, choices, &mut rng)).collect_vec();
        let expected = (0..1 << choices).filter(|&set| tests.iter().all(|test| test(set))).collect_vec();
        for engine in [Engine::Auto, Engine::Sat, Engine::Search, Engine::Frontier] {
            assert_eq!(
                problem.count(&settings(engine, 1)).unwrap(),
                expected.len().into(),
                "seed {seed} by {engine:?}"
            );
        }
        let as_set =
            |values: &[bool]| values.iter().positions(|&value| value).map(|choice| 1 << choice).sum::<u32>();
        let mut listed = Vec::new();
        let keep = |values: &[bool]| {
            listed.push(as_set(values));
            ControlFlow::Continue(())
        };
        problem.list(&settings([Engine::Sat, Engine::Search][rng.usize(..2)], 1), keep).unwrap();
        listed.sort_unstable();
        assert_eq!(listed, expected, "seed {seed}");
        let found = problem.solve(&Settings::default()).unwrap();
        assert!(
            found.map_or(expected.is_empty(), |values| expected.contains(&as_set(&values))),
            "seed {seed}"
        );
    }
}

#[test]
fn counts_grow_past_every_word_size() {
    let mut problem = Problem::new();
    (0..700).for_each(|x| _ = problem.choice([(x, 0)]));
    assert_eq!(problem.count(&Settings::default()).unwrap(), BigUint::from(1u8) << 700);
}

#[test]
fn a_choice_that_was_never_made_is_an_error() {
    let mut problem = Problem::new();
    problem.any_of([u32::MAX], [3]);
    assert!(matches!(problem.count(&Settings::default()), Err(Error::Input(_))));
}

#[test]
fn every_engine_obeys_a_time_limit_and_a_cancel() {
    let question = model("place 22").question().unwrap();
    for engine in [Engine::Sat, Engine::Search, Engine::Frontier] {
        let mut settings = settings(engine, 2);
        settings.timeout = Some(Duration::from_millis(100));
        assert!(matches!(question.count(&settings), Err(Error::Stopped(Stop::Timeout))));
        settings.cancel.stop(Stop::Interrupted);
        assert!(matches!(question.count(&settings), Err(Error::Stopped(Stop::Interrupted))));
    }
}
