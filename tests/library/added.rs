//! `--with`, against the models of an export by brute force.

use boardsat::{Engine, Error, Format, Method, Model, Question, Settings};
use fastrand::Rng;
use itertools::Itertools;

use crate::agreement::mixed_cases;
use crate::dimacs::{Dimacs, random_literal};
use crate::tape::config;
use crate::{ENGINES, model, settings};

fn with(model: Model, clauses: &[Vec<i32>]) -> Model {
    let text = clauses.iter().map(|clause| format!("{}\n", clause.iter().chain(&[0]).join(" "))).join("");
    model.with("with", &text).unwrap()
}

fn total(model: &Model, settings: &Settings) -> boardsat::Result<usize> {
    Ok(model.question()?.count(settings)?.total().try_into().unwrap())
}

fn listed(question: &Question) -> Vec<String> {
    let mut texts = Vec::new();
    let keep = |_: &Question, solution: boardsat::Solution| {
        texts.push(solution.json().to_string());
        Ok(())
    };
    question.ask(&Settings::default()).list(u64::MAX, keep).unwrap();
    texts
}

/// Whether some values of the variables after the choices meet the clauses.
fn meets(made: &[u32], choices: usize, clauses: &[Vec<i32>]) -> bool {
    (0..1 << 3).any(|own: u32| {
        let is_true = |variable: u32| match variable.checked_sub(choices as u32 + 1) {
            Some(place) => own >> place & 1 == 1,
            None => made.contains(&variable),
        };
        clauses.iter().all(|clause| clause.iter().any(|&lit| is_true(lit.unsigned_abs()) == (lit > 0)))
    })
}

#[test]
fn every_engine_and_verb_heeds_random_clauses() {
    let puzzles = [
        "place 6",
        "place 4 --piece king --number any",
        "place 5 --torus --number 3",
        "place 5 --number 4 --symmetry rot180",
        "place 7 --torus --regular",
        "tile 4 --tiles domino",
        "tile 3x4 --tiles L3 --gaps --number 3",
        "tile 2x4 --torus --tiles L4,O4,S4",
        "quarter 6",
        "quarter 6 --encoding view=cells",
        "halve 4 --apart a1,a3",
        "halve 4 --apart a1,a3 --encoding view=channelled",
        "tour 3x4 --piece wazir --open --directed",
        "tour 4 --piece wazir --directed",
        "tour 2x4 --piece king --directed --symmetry rot180",
    ];
    let (mut rng, mut narrowed) = (Rng::with_seed(4), 0);
    for arguments in puzzles {
        let (whole, plain) = (model(arguments).question().unwrap(), Settings::default());
        let export = Dimacs::of(&whole, &plain).unwrap();
        let (models, solutions) = (export.models(export.choices).into_keys().collect_vec(), listed(&whole));
        // Only a view that is named lends a file its derived choices.
        let ours = if arguments.contains("view=") { export.choices } else { export.defining };
        for _ in 0..config(6).cases {
            let literal = |rng: &mut Rng| match rng.usize(..3) {
                0 => random_literal(3, rng) * 1000,
                _ => random_literal(ours, rng),
            };
            let clauses = (0..rng.usize(1..8))
                .map(|_| (0..rng.usize(1..4)).map(|_| literal(&mut rng)).collect_vec())
                .collect_vec();
            let dense = |&lit: &i32| {
                if lit.abs() < 1000 { lit } else { lit / 1000 + lit.signum() * export.choices as i32 }
            };
            let dense = clauses.iter().map(|clause| clause.iter().map(dense).collect_vec()).collect_vec();
            let expected = models.iter().filter(|made| meets(made, export.choices, &dense)).count();
            narrowed += usize::from(0 < expected && expected < models.len());

            let (added, about) = (with(model(arguments), &clauses), format!("{arguments} {clauses:?}"));
            let question = added.question().unwrap();
            for engine in ENGINES.map(|engine| settings(engine, 1)) {
                let all = question.ask(&engine).list(u64::MAX, |_, _| Ok(())).unwrap().answer;
                assert_eq!((total(&added, &engine).unwrap(), all as usize), (expected, expected), "{about}");
                assert_eq!(question.ask(&engine).solve().unwrap().answer.is_ok(), expected > 0, "{about}");
            }
            let exported = Dimacs { defining: ours, ..Dimacs::of(&question, &plain).unwrap() };
            assert_eq!(exported.models(export.choices).len(), expected, "{about}");
            assert!(
                question.ask(&plain).check(&exported.disguised(None).file()).unwrap().answer.flaw.is_none(),
                "{about}"
            );
            if solutions.len() < 150 {
                let is_valid = |text: &&String| question.verify(text, &plain).unwrap().is_ok();
                assert_eq!(solutions.iter().filter(is_valid).count(), expected, "{about}");
            }
        }
    }
    assert!(crate::tape::is_enough(narrowed, 30), "{narrowed}");
}

/// This also tries the way from a drawing back to its choices.
#[test]
fn a_solution_of_a_random_puzzle_meets_a_clause_exactly_if_it_is_listed() {
    let (mut rng, settings) = (Rng::with_seed(5), Settings::default());
    for case in mixed_cases(40).filter(|case| (1..40).contains(&case.classes.concat().len())) {
        let mut whole = model(&case.arguments).unsplit();
        whole.take("distinct");
        whole.take("up-to");
        let choices = Dimacs::of(&whole.question().unwrap(), &settings).unwrap().defining;
        if choices == 0 || [" min", " max"].iter().any(|word| case.arguments.contains(word)) {
            continue;
        }
        let added = with(whole.clone(), &[vec![random_literal(choices, &mut rng)]]);
        let (kept, question) = (listed(&added.question().unwrap()), added.question().unwrap());
        for text in listed(&whole.question().unwrap()) {
            assert_eq!(
                question.verify(&text, &settings).unwrap().is_ok(),
                kept.contains(&text),
                "{}: {text}",
                case.arguments
            );
        }
    }
}

/// An odd number of the cells hold a piece, by a chain of variables from `first` on. One more of them is free.
fn parity(cells: impl Iterator<Item = i32>, first: i32) -> Vec<Vec<i32>> {
    let (mut clauses, mut last) = (vec![vec![-first]], first);
    for cell in cells {
        let next = last + 1;
        clauses.extend(
            [[-last, -cell, -next], [last, cell, -next], [last, -cell, next], [-last, cell, next]]
                .map(Vec::from),
        );
        last = next;
    }
    clauses.extend([vec![last], vec![last, last + 1]]);
    clauses
}

#[test]
fn variables_that_cannot_be_resolved_away_are_left_to_sat() {
    let (plain, cells) = (Settings::default(), || (1..=64).filter(|cell| cell % 5 < 2));
    let models = Dimacs::of(&model("place 8").question().unwrap(), &plain).unwrap().models(64);
    let expected = models
        .keys()
        .filter(|made| cells().filter(|&cell| made.contains(&(cell as u32))).count() % 2 == 1)
        .count();
    let added = with(model("place 8"), &parity(cells(), 65));
    let mut checking = Settings::default();
    checking.cross_check = true;
    let report = added.question().unwrap().ask(&checking).count().unwrap();
    assert_eq!((report.answer.total(), report.engine()), (expected.into(), Some(Engine::Sat)));
    assert!(
        matches!(report.methods.last(), Some(Method::Confirmed { by }) if by.contains("varisat") || by.contains("cadical"))
    );
    for engine in [Engine::Search, Engine::Frontier] {
        assert!(
            matches!(total(&added, &settings(engine, 1)), Err(Error::Input(cause)) if cause.contains("--engine sat"))
        );
    }
    assert!(added.question().unwrap().export(Format::Dlx, &plain, &mut Vec::new()).is_err());

    // Swapping edges would mend a tour's loops at the cost of the clauses.
    let tour = with(model("tour 8"), &parity((1..=168).step_by(3), 169)).question().unwrap();
    for seed in 0..8 {
        let mut settings = Settings::default();
        settings.seed = seed;
        let found = tour.ask(&settings).solve().unwrap().answer.unwrap();
        assert!(tour.verify(&found.to_string(), &plain).unwrap().is_ok());
    }
}

#[test]
fn no_symmetry_is_assumed_that_the_clauses_lack() {
    let count = |arguments: &str, clauses: &[Vec<i32>]| {
        let counts = ENGINES.map(|engine| {
            total(&with(model(arguments), clauses), &settings(engine, 1)).map_err(|error| error.to_string())
        });
        counts.into_iter().all_equal_value().unwrap()
    };
    assert_eq!(count("place 8", &[vec![1]]), Ok(4));
    assert_eq!(count("place 11 --torus", &[vec![1]]), Ok(8));
    assert_eq!(
        count("place 8 --up-to antidiagonal", &[vec![1]]).or(count("place 8 --up-to diagonal", &[vec![1]])),
        Ok(2)
    );
    assert_eq!(count("place 8 --up-to rot90,mirror-lr", &[vec![1, 8, 57, 64]]), Ok(2));
    // The same clause by way of variables of its own, which no motion carries onto each other.
    assert_eq!(
        count("place 8 --up-to rot90,mirror-lr", &[vec![1, 65], vec![-65, 8, 66], vec![-66, 57, 64]]),
        Ok(2)
    );
    for (arguments, clauses) in [
        ("place 8 --up-to rot90", vec![1, 8]),
        ("place 7 --torus --up-to shift", vec![1]),
        ("place 7 --torus --up-to affine", vec![1]),
        // The first piece holds one of two mirrored cells. A mirror need not carry that piece onto itself.
        ("quarter 4 --encoding view=cells --up-to mirror-lr", (7..=22).collect()),
    ] {
        assert!(count(arguments, &[clauses]).unwrap_err().contains("--up-to"), "{arguments}");
    }
    assert!(
        count("place 8 --distinct", &[vec![1, 8, 57, 64]])
            .unwrap_err()
            .contains("--distinct cannot go with --with")
    );

    let mut breaking = Settings::default();
    breaking.break_symmetry = Some(true);
    for cell in 1..=49 {
        let question = with(model("place 7 --torus"), &[vec![cell]]).question().unwrap();
        assert!(!Dimacs::of(&question, &breaking).unwrap().models(49).is_empty());
        assert!(question.ask(&settings(Engine::Sat, 1)).solve().unwrap().answer.is_ok());
    }
}

#[test]
fn the_best_number_is_that_under_the_clauses() {
    let no_top_row = (1..=6).map(|cell| vec![-cell]).collect_vec();
    let best = |model: Model| model.question().and_then(|question| question.count(&Settings::default()));
    assert_eq!(
        best(with(model("place 6 --number max"), &no_top_row)).unwrap(),
        best(model("place 5x6 --number max")).unwrap()
    );
    // Variable 17 would be a gap for two tiles, and the file's own for one or three.
    let packing = || model("tile 3 --tiles L3 --gaps --number max");
    assert!(best(with(packing(), &[vec![17]])).unwrap_err().to_string().contains("own variables from 26"));
    assert_eq!(best(with(packing(), &[vec![26]])).unwrap(), best(packing()).unwrap());
}
