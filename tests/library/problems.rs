//! Problems stated directly, as a library user would.

use std::time::Duration;

use boardsat::{BigUint, Choice, CnfFile, Engine, Error, FlawKind, Format, Method, Problem, Settings, Stop};
use itertools::{Itertools, iproduct};

use crate::{ENGINES, model, settings};

type Edge = (Choice, [(i32, i32); 2]);

/// The edges of a square grid of points, with its mirror in the diagonal and its half turn.
fn grid(side: i32) -> (Problem, Vec<Edge>) {
    let ends = iproduct!(0..side, 1..side).flat_map(|(a, b)| [[(a, b - 1), (a, b)], [(b - 1, a), (b, a)]]);
    let mut problem = Problem::new();
    let edges = ends.map(|ends| (problem.choice(ends), ends)).collect_vec();
    add_motion(&mut problem, &edges, |(x, y)| (y, x));
    add_motion(&mut problem, &edges, |(x, y)| (side - 1 - x, side - 1 - y));
    (problem, edges)
}

fn add_motion(problem: &mut Problem, edges: &[Edge], motion: impl Fn((i32, i32)) -> (i32, i32)) {
    let image = |ends: [_; 2]| {
        edges.iter().find(|edge| ends.iter().all(|&end| edge.1.contains(&motion(end)))).unwrap().0
    };
    problem.symmetry(edges.iter().map(|&(choice, ends)| (choice, image(ends))));
}

/// OEIS A140517, A007764, A003763 and A209077.
#[test]
fn the_loops_and_paths_of_a_grid_have_their_known_counts() {
    for engine in ENGINES {
        let settings = settings(engine, 1);
        let (mut loops, edges) = grid(5);
        let mut paths = loops.clone();
        loops.cycle(edges.clone(), []);
        paths.path(edges, [(0, 0), (4, 4)], []);
        assert_eq!(
            [loops, paths].map(|problem| problem.count(&settings).unwrap()),
            [9349u32, 8512].map(BigUint::from)
        );

        let (mut tours, edges) = grid(6);
        add_motion(&mut tours, &edges, |(x, y)| (5 - y, x));
        tours.cycle(edges, iproduct!(0..6, 0..6));
        assert_eq!(
            (tours.count(&settings).unwrap(), tours.count_classes(&settings).unwrap()),
            (1072u32.into(), 149u32.into())
        );
    }
}

#[test]
fn exclusions_may_be_cut_up_differently_from_their_images() {
    let mut problem = Problem::new();
    let [a, b, c, x, y, z] = [(); 6].map(|()| problem.choice([]));
    problem.symmetry([(a, x), (b, y), (c, z), (x, a), (y, b), (z, c)]);
    problem.at_most_one([a, b, c]);
    problem.at_most_one([x, y]);
    problem.at_most_one([y, z]);
    assert!(problem.count_classes(&Settings::default()).is_err());
    problem.at_most_one([x, z]);
    assert_eq!(problem.count_classes(&Settings::default()).unwrap(), 10u32.into());
}

#[test]
fn each_mistake_in_a_statement_is_named() {
    type Mistake = fn(&mut Problem);
    let mistakes: [(Mistake, &str); 10] = [
        (|p| p.symmetry([(0, 1)]), "it sends two choices to b"),
        (|p| p.symmetry([(0, 1), (0, 0)]), "it gives a two images"),
        (|p| p.symmetry([(0, 7)]), "it sends a to a choice that does not exist"),
        (|p| p.symmetry([(7, 0)]), "it moves choice 7, but there are only 2"),
        (|p| p.grade(2, 1), "choice 2 gets a grade, but there are only 2"),
        (|p| p.grade(1, u32::MAX), "too many units of weight"),
        (|p| p.sum(1.., [(0, u32::MAX), (1, u32::MAX)]), "too many units of weight"),
        (|p| p.cycle([(0, ['u', 'u'])], []), "the edge of a joins a vertex to itself"),
        (|p| p.path([(0, [1, 2])], [1, 1], []), "the two ends of a path are the same"),
        (|p| p.spanning([], [(u32::MAX, [1, 2])], []), "but there are only 2"),
    ];
    for (mistake, cause) in mistakes {
        let mut problem = Problem::new();
        let _ = ["a", "b"].map(|name| problem.named(name, []));
        mistake(&mut problem);
        let message = problem.count(&Settings::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_group_too_large_for_classes_is_refused_but_still_serves_a_count() {
    let mut problem = Problem::new();
    let row = (0..12).map(|x| problem.choice([(x, 0)])).collect_vec();
    problem.exactly(5, row.clone());
    for (a, b) in row.into_iter().tuple_windows() {
        problem.symmetry([(a, b), (b, a)]);
    }
    assert!(matches!(problem.count_classes(&Settings::default()), Err(Error::TooLarge(_))));
    assert_eq!(problem.count(&settings(Engine::Search, 1)).unwrap(), 792u32.into());
}

/// Its shortfalls from the heavy choice add up to more than 32 bits hold.
#[test]
fn one_heavy_choice_among_many_light_ones_overflows_nothing() {
    let mut problem = Problem::new();
    let row = (0..1002).map(|x| problem.choice([(x, 0)])).collect_vec();
    problem.at_most_one(row[..1000].to_vec());
    problem.sum(2..=2, row.into_iter().map(|choice| (choice, if choice == 0 { 9_000_000 } else { 1 })));
    for engine in [Engine::Search, Engine::Frontier] {
        assert_eq!(problem.count(&settings(engine, 1)).unwrap(), 1999u32.into());
    }
}

#[test]
fn a_range_is_two_rows_of_opb_and_the_grades_are_the_weights_of_wcnf() {
    let mut problem = Problem::new();
    let terms = [2, 3, 4].map(|weight| (problem.choice([]), weight));
    problem.sum(3..7, terms);
    problem.grade(2, 5);
    let export = |format| {
        let mut text = Vec::new();
        problem.export(format, &Settings::default(), &mut text).map(|()| String::from_utf8(text).unwrap())
    };
    assert!(export(Format::Opb).unwrap().ends_with("+2 x1 +3 x2 +4 x3 >= 3 ;\n-2 x1 -3 x2 -4 x3 >= -6 ;\n"));
    assert_eq!(
        export(Format::Wcnf).unwrap().lines().filter(|line| !line.starts_with(['c', 'h'])).collect_vec(),
        ["5 3 0"]
    );
    assert!(matches!(export(Format::Dlx), Err(Error::Input(_))));
}

#[test]
fn counts_grow_past_every_word_size() {
    let mut problem = Problem::new();
    for x in 0..700 {
        problem.choice([(x, 0)]);
    }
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

#[test]
fn a_maximum_among_millions_of_grades_is_bisected_and_kept_in_a_journal() {
    let mut problem = Problem::new();
    let coins = [1_000_003, 2_000_029, 3_000_017].map(|value| (problem.choice([]), value));
    for (coin, value) in coins {
        problem.grade(coin, value);
    }
    problem.at_most_one([1, 2]);
    let question = problem.question().unwrap().max().unwrap();
    let (folder, settings) = (tempfile::tempdir().unwrap(), settings(Engine::Search, 1));
    for method in [Method::Search, Method::Journal] {
        let journal = question.journal(&folder.path().join("j"), None, &settings).unwrap();
        let report = question.ask(&settings).keeping(&journal).unwrap().count().unwrap();
        assert_eq!((report.answer.number(), report.answer.total()), (Some(4_000_020), 1u8.into()));
        assert_eq!((report.methods, report.notes), (vec![method], Vec::new()));
    }
    problem.any_of([], [0]);
    let other = problem.question().unwrap().max().unwrap();
    let refusal = other.journal(&folder.path().join("j"), None, &settings).err().unwrap();
    assert!(refusal.to_string().contains("the journal of another count"), "{refusal}");
}

#[test]
fn a_formula_is_checked_against_a_problem() {
    let mut problem = Problem::new();
    let pair = ["heads", "tails"].map(|name| problem.named(name, []));
    problem.exactly_one(pair);
    let (question, settings) = (problem.question().unwrap(), Settings::default());
    let check = |text: &str| {
        question.ask(&settings).check(&CnfFile::read(text.as_bytes(), "f".as_ref()).unwrap()).unwrap().answer
    };
    assert_eq!(check("1 2 0\n-1 -2 0").keeps_count(), Some(true));
    let admitted = check("1 2 0").flaw.unwrap();
    assert_eq!((admitted.kind, admitted.figure), (FlawKind::Admits, vec![true, true]));
    assert_eq!(admitted.fault.to_string(), "it breaks the exactly-one constraint on [heads, tails]");
    let lost = check("1 0\n-2 0").flaw.unwrap();
    assert_eq!((lost.kind, lost.figure), (FlawKind::Loses, vec![false, true]));
}
