//! A DIMACS file as a puzzle, against brute force.

use std::collections::BTreeSet;

use boardsat::{BigUint, CnfFile, CnfQuestion, Engine, Error, Format, Settings};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::dimacs::{Dimacs, mutate, random_literal};
use crate::tape::{config, is_enough};
use crate::{model, settings};

fn question(text: &str) -> CnfQuestion {
    CnfFile::read(text.as_bytes(), "formula".as_ref()).unwrap().question().unwrap()
}

/// Some variables are in no clause. A clause may be empty, repeat a variable, or be one of a group or of a gate.
fn random_formula(rng: &mut Rng) -> Dimacs {
    let variables = rng.usize(1..=11);
    let used = rng.usize(1..=variables);
    let mut clauses = Vec::new();
    for _ in 0..rng.usize(..=used) {
        let lits = (0..rng.usize(2..=4)).map(|_| random_literal(used, rng)).collect_vec();
        match rng.u8(..40) {
            0 => clauses.push(Vec::new()),
            1..=2 => clauses.push(vec![lits[0]]),
            3..=12 => {
                clauses.extend(lits.iter().array_combinations().map(|[a, b]| vec![-a, -b]));
                clauses.extend(rng.bool().then_some(lits));
            }
            13..=22 => {
                clauses.extend(lits[1..].iter().map(|&input| vec![-input, -lits[0]]));
                clauses.push(lits);
            }
            _ => clauses.push(lits),
        }
    }
    Dimacs { variables, clauses, choices: variables, defining: variables }
}

/// Each as its literals on the shown variables.
fn brute_force(formula: &Dimacs, shown: &[i32]) -> BTreeSet<Vec<i32>> {
    let holds = |bits: u32, lit: i32| (bits >> (lit.abs() - 1) & 1 == 1) == (lit > 0);
    let is_model =
        |&bits: &u32| formula.clauses.iter().all(|clause| clause.iter().any(|&lit| holds(bits, lit)));
    let spelt = |bits| shown.iter().map(|&var| if holds(bits, var) { var } else { -var }).collect();
    (0..1 << formula.variables).filter(is_model).map(spelt).collect()
}

#[test]
fn every_verb_and_engine_agrees_with_brute_force_on_random_formulas() {
    let (mut rng, mut kinds) = (Rng::with_seed(1), Vec::new());
    for _ in 0..config(400).cases {
        let formula = random_formula(&mut rng);
        let is_projected = rng.bool();
        let shown = (1..=formula.variables as i32).filter(|_| !is_projected || rng.u8(..3) > 0).collect_vec();
        let line = format!("c p show {}\n", shown.iter().chain(&[0]).join(" "));
        let text = formula.text() + if is_projected { &line } else { "" };
        let (question, models) = (question(&text), brute_force(&formula, &shown));
        kinds.push((question.is_projected(), models.is_empty()));

        for engine in [Engine::Auto, Engine::Sat, Engine::Search, Engine::Frontier] {
            let settings = settings(engine, 1);
            match question.ask(&settings).count() {
                Err(Error::Input(_))
                    if is_projected && matches!(engine, Engine::Search | Engine::Frontier) =>
                {
                    continue;
                }
                counted => {
                    assert_eq!(counted.unwrap().answer.total(), models.len().into(), "{engine:?}: {text}")
                }
            }
            let mut listed = Vec::new();
            let keep = |_: &_, solution: boardsat::Assignment| {
                listed.push(solution.literals().collect_vec());
                Ok(())
            };
            question.ask(&settings).list(u64::MAX, keep).unwrap();
            assert!(listed.iter().sorted().eq(&models), "{engine:?}: {text}");
        }

        let settings = Settings::default();
        let inquiry = question.ask(&settings);
        let found = inquiry.solve().unwrap().answer.ok().map(|solution| solution.literals().collect_vec());
        assert!(found.map_or(models.is_empty(), |found| models.contains(&found)), "{text}");
        let mut drawn = Vec::new();
        let keep = |_: &_, solution: boardsat::Assignment| {
            drawn.push(solution.literals().collect_vec());
            Ok(())
        };
        inquiry.sample(3, keep).unwrap();
        assert!(
            drawn.len() == 3 * models.len().min(1) && drawn.iter().all(|own| models.contains(own)),
            "{text}"
        );
        for (variable, count) in inquiry.heat().unwrap().answer.1 {
            let with = models.iter().filter(|model| model.contains(&(variable as i32))).count();
            assert_eq!(count, with.into(), "{variable}: {text}");
        }
    }
    assert!(kinds.iter().counts().values().all(|&times| is_enough(times, 10)));
}

/// None of these would end without its groups and a narrow order.
#[test]
fn an_export_is_counted_whatever_its_numbering() {
    let mut rng = Rng::with_seed(2);
    for arguments in [
        "tile 14 --tiles domino",
        "place 16 --piece king --number any",
        "place 11 --torus",
        "tile 9 --tiles L3",
    ] {
        let (puzzle, settings) = (model(arguments).question().unwrap(), Settings::default());
        let (mut formula, _) = Dimacs::of(&puzzle, &settings).unwrap().renumbered(&mut rng);
        rng.shuffle(&mut formula.clauses);
        let counted = question(&formula.text()).ask(&settings).count().unwrap();
        assert_eq!(counted.answer.total(), puzzle.count(&settings).unwrap().total(), "{arguments}");
    }
}

#[test]
fn a_mutant_of_a_ladder_is_counted_on_what_it_shows() {
    let mut rng = Rng::with_seed(3);
    for (amo, _) in iproduct!(["ladder", "prefix", "bitwise", "product", "commander"], 0..config(40).cases) {
        let puzzle =
            model(&format!("place 2x6 --piece rook --number any --encoding amo={amo}")).question().unwrap();
        let mut formula = Dimacs::of(&puzzle, &Settings::default()).unwrap();
        mutate(&mut formula, &mut rng);
        let text = format!("{}c p show {} 0\n", formula.text(), (1..=formula.choices).join(" "));
        let total = question(&text).ask(&Settings::default()).count().unwrap().answer.total();
        assert_eq!(total, formula.models(formula.choices).len().into(), "{text}");
    }
}

/// Its lines are too long for their hidden variables to be resolved away.
#[test]
fn an_exact_cover_is_recovered_from_its_ladders() {
    for amo in ["mixed", "ladder", "bitwise", "commander"] {
        let puzzle =
            model(&format!("tile 3x20 --tiles pentominoes --encoding amo={amo}")).question().unwrap();
        let mut text = Vec::new();
        puzzle.export(Format::Dimacs, &Settings::default(), &mut text).unwrap();
        // The limit only keeps a failure from hanging the tests.
        let mut settings = settings(Engine::Search, 1);
        settings.timeout = Some(std::time::Duration::from_secs(120));
        let counted = question(&String::from_utf8(text).unwrap()).ask(&settings).count();
        assert_eq!(counted.unwrap().answer.total(), 8u8.into(), "{amo}");
    }
}

#[test]
fn variables_that_no_clause_has_each_double_the_count() {
    let total = |text| question(text).ask(&Settings::default()).count().unwrap().answer.total();
    assert_eq!(total("p cnf 5000 1\n1 2 0\n"), BigUint::from(3u8) << 4998u32);
    assert_eq!(total("p cnf 0 0\n"), 1u8.into());
}

/// Each has far more models than one solver is kept for, and the last also cuts.
#[test]
fn the_sat_engine_visits_each_model_once() {
    for (arguments, total) in [("quarter 10", "76341"), ("place 12", "14200"), ("tour 6", "9862")] {
        let mut settings = settings(Engine::Sat, 2);
        settings.every_branch = true;
        assert_eq!(crate::count(arguments, &settings).unwrap(), total);
    }
}
