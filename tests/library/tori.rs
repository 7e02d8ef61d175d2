//! Pólya's argument, regular placements of any number, and the symmetries of a solution.

use boardsat::{Engine, Error, Outcome, Reason, Settings};
use itertools::{Itertools, iproduct};
use num_integer::gcd;

use crate::agreement::mixed_cases;
use crate::{count, model, settings};

fn argument(arguments: &str) -> Option<String> {
    match model(arguments).question().unwrap().ask(&Settings::default()).solve().unwrap().answer {
        Err(Reason::Argument(argument)) => Some(argument),
        _ => None,
    }
}

#[test]
fn polyas_argument_refutes_just_the_sides_that_the_lines_rule_out() {
    for (piece, refuted_by) in [
        ("queen", 6),
        ("rook+bishop", 6),
        ("W99F99", 6),
        ("semiqueen", 2),
        ("queen+nightrider", 210),
        ("rook+nightrider", 3),
        ("rook", 1),
        ("bishop", 1),
    ] {
        for side in 1..=50 {
            let arguments = format!("place {side} --torus --regular --piece {piece}");
            assert_eq!(argument(&arguments).is_some(), gcd(side, refuted_by) > 1, "{arguments}");
        }
    }
    assert!(argument("place 22 --torus").unwrap().contains("their sums are all 11"));
    assert!(argument("place 200 --torus").unwrap().contains("their sums are all 100"));
    assert!(argument("place 27 --torus").unwrap().contains("their sums of squares are all 18"));
}

#[test]
fn one_queen_fewer_is_refuted_just_where_monsky_says() {
    for side in 1..=50 {
        let arguments = format!("place {side} --torus --regular --number n-1");
        assert_eq!(argument(&arguments).is_some(), side % 3 == 0 || side % 4 == 0, "{arguments}");
    }
    assert!(argument("place 20 --torus --number 19").unwrap().contains("miss 0, 0, 10 and 10 mod 20"));
    let most =
        model("place 20 --torus --number max").question().unwrap().ask(&Settings::default()).solve().unwrap();
    assert_eq!(most.question.number(), Some(18));
}

/// An engine that is named gets no help from the argument.
#[test]
fn a_search_finds_nothing_where_polyas_argument_says_so() {
    let pieces = [
        "queen",
        "semiqueen",
        "nightrider",
        "bishop+nightrider",
        "rook+rider:1,3",
        "rook+rider:2,2",
        "RF2",
        "Q3",
    ];
    let options = ["", "--number n-1", "--may-attack", "--remove a1,b2 --holes-block"];
    let mut argued = 0;
    for (piece, side, options) in iproduct!(pieces, 2..=8, options) {
        let arguments = format!("place {side} --torus --piece {piece} {options}");
        if argument(&format!("{arguments} --regular")).is_some() {
            let report =
                model(&arguments).question().unwrap().ask(&settings(Engine::Search, 1)).solve().unwrap();
            assert_eq!(report.answer, Err(Reason::Exhausted), "{arguments}");
            argued += 1;
        }
    }
    assert!(argued > 15, "{argued}");
}

#[test]
fn the_regular_sets_of_each_size_are_those_that_some_start_and_step_give() {
    for (side, (piece, reach)) in iproduct!([1, 6, 8, 9, 12], [("king", 1), ("K2", 2)]) {
        let distance = |a: i32, b: i32| (a - b).rem_euclid(side).min((b - a).rem_euclid(side));
        let attack = |&[a, b]: &[&(i32, i32); 2]| {
            let (x, y) = (distance(a.0, b.0), distance(a.1, b.1));
            x.max(y) <= reach && (x == y || x.min(y) == 0)
        };
        let sets = iproduct!(0..side, 0..side, 0..side, 0..side).map(|(x, y, dx, dy)| {
            (0..side).map(|k| ((x + k * dx) % side, (y + k * dy) % side)).sorted().dedup().collect_vec()
        });
        let peaceful = sets.unique().filter(|set| !set.iter().array_combinations().any(|pair| attack(&pair)));
        let lines = peaceful
            .counts_by(|set| set.len())
            .into_iter()
            .sorted()
            .map(|(k, n)| format!("{k} {n}"))
            .join(";");
        for engine in [Engine::Auto, Engine::Search] {
            let arguments =
                format!("place {side} --torus --piece {piece} --regular --number any --by number");
            assert_eq!(count(&arguments, &settings(engine, 1)).unwrap(), lines, "{arguments}");
        }
    }
    assert_eq!(
        count("place 12 --torus --piece king --regular --number 5", &Settings::default()).unwrap(),
        "0"
    );
}

#[test]
fn the_classes_of_the_listed_solutions_have_the_naive_sizes() {
    let (settings, mut compared) = (Settings::default(), 0);
    for case in mixed_cases(60).filter(|case| (1..100).contains(&case.total)) {
        let has_classes = case.arguments.contains("--distinct") || case.arguments.contains("--up-to");
        // The naive classes hold only the members that have an imposed symmetry.
        if !has_classes || case.arguments.contains("--symmetry") {
            continue;
        }
        let (question, mut sizes) = (model(&case.arguments).question().unwrap(), Vec::new());
        let measure = |settled: &boardsat::Question, solution| {
            sizes.push(settled.ask(&settings).symmetries(&solution)?.answer.class);
            Ok(())
        };
        question.ask(&settings).list(u64::MAX, measure).unwrap();
        let expected = case.classes.iter().map(Vec::len).sorted().collect_vec();
        assert_eq!(sizes.into_iter().sorted().collect_vec(), expected, "{}", case.arguments);
        compared += 1;
    }
    assert!(crate::tape::is_enough(compared, 21), "{compared}");
}

#[test]
fn each_matrix_and_shift_carries_the_pieces_onto_themselves() {
    let settings = Settings::default();
    for (arguments, order, class, images) in [
        ("place 4", 4, 2, 0),
        ("place 5 --torus", 20, 10, 10),
        ("place 7 --torus --up-to affine", 84, 28, 28),
        ("place 2x4 --cylinder --piece wazir --number 4", 8, 2, 0),
    ] {
        let question = model(arguments).question().unwrap();
        let Outcome::Found(solution) = question.solve(&settings).unwrap() else { panic!("{arguments}") };
        let symmetries = question.ask(&settings).symmetries(&solution).unwrap().answer;
        assert_eq!(
            (symmetries.maps.len(), symmetries.class, symmetries.images.len()),
            (order, class, images)
        );
        assert!(symmetries.maps.iter().map(|map| (map.matrix, map.shift)).all_unique());
        assert!(symmetries.images.iter().all_unique() && symmetries.maps[0].name == "identity");

        let (grid, (rows, cols)) = (solution.grid(), question.sides());
        let (rows, cols) = (rows as i32, cols as i32);
        let at = |x: i32, y: i32| grid[(rows - 1 - y.rem_euclid(rows)) as usize][x.rem_euclid(cols) as usize];
        for (map, x, y) in iproduct!(&symmetries.maps, 0..cols, 0..rows) {
            let [[a, b], [c, d]] = map.matrix;
            assert_eq!(at(a * x + b * y + map.shift.0, c * x + d * y + map.shift.1), at(x, y), "{map:?}");
        }
        for other in ["place 6", "tile 4 --tiles domino", "place 5 --torus --number 4"] {
            let refusal = model(other).question().unwrap().ask(&settings).symmetries(&solution);
            assert!(matches!(refusal, Err(Error::Input(_))), "{other}");
        }
    }
}
