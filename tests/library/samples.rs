//! Samples are uniform and independent, by Pearson's chi-squared test. All the seeds are fixed.

use std::collections::HashMap;
use std::hash::Hash;

use boardsat::{BigUint, Engine, Outcome, Question, Settings, Solution};
use itertools::{Itertools, iproduct};

use crate::agreement::mixed_cases;
use crate::{model, settings};

/// So many draws for each solution.
const EACH: usize = 25;

/// Whether chance would make the draws more uneven at least once in a million tries. The bound is Wilson and
/// Hilferty's. Something drawn that is not among the `population` is no matter of chance.
pub fn is_uniform<T: Hash + Eq>(population: &[T], drawn: &[T]) -> bool {
    let mut hits: HashMap<&T, f64> = population.iter().map(|member| (member, 0.0)).collect();
    assert_eq!(hits.len(), population.len());
    for member in drawn {
        *hits.get_mut(member).expect("it is one of the population") += 1.0;
    }
    let expected = drawn.len() as f64 / population.len() as f64;
    let statistic: f64 = hits.values().map(|hits| (hits - expected).powi(2) / expected).sum();
    let freedom = (population.len() - 1).max(1) as f64;
    let spread = 2.0 / 9.0 / freedom;
    statistic <= freedom * (1.0 - spread + 4.75 * spread.sqrt()).powi(3)
}

fn spelt(solution: &Solution) -> String {
    solution.json().to_string()
}

fn listed(question: &Question) -> Vec<String> {
    let mut all = Vec::new();
    let keep = |_: &Question, solution| {
        all.push(spelt(&solution));
        Ok(())
    };
    question.ask(&settings(Engine::Search, 1)).list(u64::MAX, keep).unwrap();
    all
}

fn sampled(question: &Question, number: usize, settings: &Settings) -> Vec<Solution> {
    let mut drawn = Vec::new();
    let keep = |_: &Question, solution| {
        drawn.push(solution);
        Ok(())
    };
    let answer = question.ask(settings).sample(number as u64, keep).unwrap().answer;
    assert_eq!(drawn.len(), if answer.is_ok() { number } else { 0 });
    drawn
}

fn sample(question: &Question, number: usize, settings: &Settings) -> Vec<String> {
    sampled(question, number, settings).iter().map(spelt).collect()
}

fn seeded(engine: Engine, seed: u64) -> Settings {
    let mut settings = settings(engine, 2);
    settings.seed = seed;
    settings
}

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Search, Engine::Frontier, Engine::Sat];

/// A class must also come as the member that is listed.
#[test]
fn on_each_puzzle_and_engine_chi_squared_agrees() {
    let puzzles = [
        "quarter 6",
        "quarter 6 --distinct",
        "quarter 8 --together b2,c6 --apart a1,a2",
        "halve 4x5",
        "place 8",
        "place 7 --torus --number 3 --distinct",
        "place 7 --torus --piece rook --up-to affine",
        "place 5 --piece rook",
        "place 5 --piece bishop --number 8",
        "place 4x5 --piece rook --number 2 --given a1",
        "place 4 --piece king --number any --distinct",
        // The classes move these symmetries to other axes.
        "place 4 --piece king --number any --symmetry mirror-lr --distinct",
        "place 6 --torus --piece rook --symmetry diagonal --distinct",
        "place 3 --army king:1,rook:1",
        "place 5 --dominate --may-attack --number min",
        "place 8 --torus --piece bishop --regular --number 4",
        "place 5 --torus --piece rook --irregular",
        "place 6 --torus --piece rook --irregular --distinct",
        "tile 4 --tiles domino",
        "tile 4x5 --tiles domino --distinct",
        "tile 8 --tiles domino --symmetry rot90",
        "tile 3 --tiles L3 --gaps",
        "tile 4 --torus --tiles domino --distinct",
        "tour 5x6",
        "tour 3x4 --open --directed",
        "tour 4 --piece wazir --length any --distinct",
        "tour 6 --symmetry rot180",
    ];
    for (seed, (arguments, engine)) in (1..).zip(iproduct!(puzzles, ENGINES)) {
        let question = model(arguments).question().unwrap();
        let population = listed(&question);
        assert!((4..400).contains(&population.len()), "{arguments} has {}", population.len());
        let drawn = sample(&question, EACH * population.len(), &seeded(engine, seed));
        assert!(is_uniform(&population, &drawn), "{arguments} by {engine:?}");
    }
}

#[test]
fn on_random_puzzles_chi_squared_agrees() {
    let mut several = 0;
    for (seed, case) in (0..).zip(mixed_cases(50).filter(|case| case.total <= 60)) {
        let question = model(&case.arguments).question().unwrap();
        let (population, engine) = (listed(&question), ENGINES[seed as usize % 4]);
        let drawn = sample(&question, EACH * case.total.max(1), &seeded(engine, seed));
        assert_eq!(drawn.is_empty(), case.total == 0, "{}", case.arguments);
        assert!(drawn.is_empty() || is_uniform(&population, &drawn), "{} by {engine:?}", case.arguments);
        several += usize::from(case.total > 1);
    }
    assert!(crate::tape::is_enough(several, 51), "only {several} cases had several solutions");
}

/// These have too many solutions for one subtree to be listed.
#[test]
fn a_descent_by_counts_is_uniform() {
    for arguments in ["place 10", "place 6 --number 3"] {
        let question = model(arguments).question().unwrap();
        let population = listed(&question);
        let drawn = sample(&question, 10 * population.len(), &seeded(Engine::Search, 1));
        assert!(population.len() > 700 && is_uniform(&population, &drawn), "{arguments}");
    }
}

#[test]
fn samplers_with_a_bias_fail_the_test() {
    let question = model("tile 4 --tiles domino").question().unwrap();
    let population = listed(&question);
    let number = EACH * population.len();

    let solve = |seed| match question.solve(&seeded(Engine::Search, seed)).unwrap() {
        Outcome::Found(solution) => spelt(&solution),
        Outcome::Impossible(reason) => panic!("{reason}"),
    };
    assert!(
        !is_uniform(&population, &(1..=number as u64).map(solve).collect_vec()),
        "any that a search finds"
    );

    // A remainder of 48 numbers gives the first twelve of 36 twice.
    let mut rng = fastrand::Rng::with_seed(1);
    let by_remainder = (0..number).map(|_| population[rng.usize(..48) % 36].clone()).collect_vec();
    assert!(!is_uniform(&population, &by_remainder), "the remainder of a random number");

    // The class of a uniform solution favours the large classes.
    let settings = seeded(Engine::Auto, 1);
    let class = |solution: &Solution| {
        let mut grid = solution.grid();
        let mut images = Vec::new();
        for turn in 0..8 {
            let flipped =
                iproduct!(0..4, 0..4).map(|(y, x)| if turn % 2 == 0 { grid[x][y] } else { grid[3 - y][x] });
            let flat = flipped.collect_vec();
            grid = flat.chunks(4).map(<[_]>::to_vec).collect();
            images.push(flat.iter().map(|tile| flat.iter().position(|own| own == tile)).collect_vec());
        }
        images.into_iter().min()
    };
    let classes = sampled(&question, number, &settings).iter().map(class).collect_vec();
    let distinct = classes.iter().cloned().unique().collect_vec();
    assert!(distinct.len() == 9 && !is_uniform(&distinct, &classes), "the class of a uniform solution");
    let question = model("tile 4 --tiles domino --distinct").question().unwrap();
    assert!(is_uniform(&distinct, &sampled(&question, number, &settings).iter().map(class).collect_vec()));
}

#[test]
fn neither_the_next_sample_nor_the_next_seed_depends_on_the_last() {
    let question = model("tile 3x4 --tiles domino").question().unwrap();
    let population = listed(&question);
    let pairs = iproduct!(population.clone(), population).collect_vec();
    for engine in [Engine::Search, Engine::Frontier] {
        let in_one_run = sample(&question, 2 * EACH * pairs.len(), &seeded(engine, 1));
        assert!(is_uniform(&pairs, &in_one_run.into_iter().tuples().collect_vec()));
        let by_seed =
            (0..10 * pairs.len() as u64).flat_map(|seed| sample(&question, 1, &seeded(engine, seed)));
        assert!(is_uniform(&pairs, &by_seed.tuples().collect_vec()));
    }
}

#[test]
fn a_seed_fixes_the_samples_whatever_the_threads_and_their_number() {
    for arguments in [
        "quarter 18 --distinct",
        "tour 6",
        "place 11",
        "place 7 --piece king --symmetry mirror-ud --distinct",
    ] {
        let question = model(arguments).question().unwrap();
        let (on_two, mut on_one) = (seeded(Engine::Auto, 7), seeded(Engine::Auto, 7));
        on_one.threads = 1;
        let many = sample(&question, 60, &on_two);
        assert_eq!(many[..20], sample(&question, 20, &on_one), "{arguments}");
        assert_ne!(many[..20], sample(&question, 20, &seeded(Engine::Auto, 8)), "{arguments}");
    }
}

/// Nobody can list these. Each cell must be taken as often as the exact heat says, within five deviations.
#[test]
fn samples_from_counts_of_many_words_meet_their_heat() {
    for arguments in
        ["place 14 --piece king --number any", "place 22 --piece rook", "place 16 --piece bishop"]
    {
        let (question, settings) = (model(arguments).question().unwrap(), seeded(Engine::Auto, 1));
        let (heat, drawn) =
            (question.ask(&settings).heat().unwrap().answer, sampled(&question, 3000, &settings));
        assert!(heat.total().bits() > 64, "{arguments}");
        let grids = drawn.iter().map(|solution| solution.grid().into_iter().rev().concat()).collect_vec();
        for (cell, (name, uses)) in heat.lines().enumerate() {
            let millionths: BigUint = uses * 1_000_000u32 / heat.total();
            let share = f64::from(u32::try_from(millionths).unwrap()) / 1e6;
            let hits = grids.iter().filter(|grid| grid[cell] == Some(1)).count() as f64;
            let deviation = (3000.0 * share * (1.0 - share)).sqrt();
            assert!((hits - 3000.0 * share).abs() <= 5.0 * deviation, "{arguments}: {hits} on {name:?}");
        }
    }
}
