//! The methods for large problems: forced on small boards, and on the boards that they are meant for.

use std::process::Command;

use boardsat::{BigUint, Engine, Method, Settings};
use itertools::Itertools;

use crate::{count, model, settings};

/// The variable is read once for a whole process, so the property tests run again in one of their own.
#[test]
fn the_properties_hold_with_every_method_forced() {
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.env("BOARDSAT_EAGER", "1").args([
        "--include-ignored",
        "--skip",
        "larger_puzzles",
        "--skip",
        "forced",
    ]);
    let ran = again.args(["_agree", "random_problems", "a_range_of_lengths"]).output().unwrap();
    let report = String::from_utf8_lossy(&ran.stdout);
    assert!(ran.status.success(), "{report}");
    for test in [
        "quarterings_agree",
        "placements_agree",
        "tilings_agree",
        "tours_agree",
        "sweeps_on_the_disk_agree",
        "traces_and_plain_sweeps_agree",
        "ranked_layers_and_plain_sweeps_agree",
        "strips_and_whole_statements_agree",
        "by_number_agree",
        "truth_tables",
        "tallies_agree",
        "chi_squared_agrees",
    ] {
        assert!(report.contains(&format!("{test} ... ok")), "{report}");
    }
}

#[test]
fn a_range_of_lengths_has_the_counts_of_its_boards() {
    for (puzzle, options) in [
        ("tile 4x", "--tiles L3,domino"),
        ("tile 3x", "--tiles tetrominoes:any --distinct"),
        ("tile 4x", "--tiles domino --cylinder"),
        ("tile 3x", "--tiles domino --remove nw,se"),
        ("place 4x", "--piece king --by number"),
        ("place 3x", "--piece knight --number any --by symmetry"),
        ("place 3x", "--piece wazir --number 5"),
        ("tour 3x", "--open"),
        ("tour 4x", "--piece wazir --distinct"),
        ("halve 4x", ""),
    ] {
        let range = model(&format!("{puzzle}2..24 {options}"));
        let (folder, mut settings) = (tempfile::tempdir().unwrap(), settings(Engine::Frontier, 1));
        let journal = range.spec().unwrap().journal(&folder.path().join("j"), None, &settings).unwrap();
        for (length, question) in (2..).zip(range.questions().unwrap()) {
            let alone = model(&format!("{puzzle}{length} {options}")).question().unwrap();
            // Each third of the boards goes on from the one before in another way.
            settings.scratch = (length % 3 == 1).then(|| folder.path().join("s"));
            let question = question.unwrap();
            let inquiry = question.ask(&settings);
            let inquiry = if length % 3 == 2 { inquiry.keeping(&journal).unwrap() } else { inquiry };
            assert_eq!(
                inquiry.count().unwrap().answer,
                alone.count(&settings).unwrap(),
                "{puzzle}{length} {options}"
            );
        }
    }
}

#[test]
fn lines_that_play_the_same_part_are_counted_together() {
    let factorial = |n: u32| (1..=n).map(BigUint::from).product::<BigUint>();
    let mut derangements = BigUint::from(1u32);
    for n in 1..=12u32 {
        derangements = if n % 2 == 0 { derangements * n + 1u32 } else { derangements * n - 1u32 };
    }
    let diagonal = (1..=12).map(|rank| format!("{}{rank}", char::from(b'a' + rank - 1))).join(",");
    for (arguments, expected) in [
        ("place 100 --torus --piece rook", factorial(100)),
        ("place 60 --torus --piece bishop", (factorial(30) << 30u8).pow(2)),
        ("place 40 --piece rook --remove a1", factorial(40) - factorial(39)),
        ("place 40 --piece bishop --number 78", BigUint::from(1u64 << 40)),
        (&format!("place 12 --piece rook --remove {diagonal}"), derangements),
    ] {
        assert_eq!(count(arguments, &Settings::default()).unwrap(), expected.to_string(), "{arguments}");
    }
}

#[test]
fn a_tiling_by_many_shapes_is_swept_although_its_first_layers_hardly_merge() {
    let question = model("tile 6 --tiles hexominoes:any").question().unwrap();
    let report = question.ask(&Settings::default()).count().unwrap();
    assert_eq!(report.methods, [Method::Frontier { sweep: None }]);
    assert_eq!(report.answer.total(), 451206u32.into());
}

/// Without symmetry there is no half sweep.
#[test]
fn half_sweeps_count_as_whole_ones_do() {
    let mut whole = settings(Engine::Frontier, 2);
    whole.every_branch = true;
    for board in
        ["18 --piece wazir", "17 --piece king", "17x18 --piece king --remove c3,p15", "9 --piece knight"]
    {
        let arguments = format!("place {board} --number any");
        assert_eq!(
            count(&arguments, &settings(Engine::Frontier, 1)).unwrap(),
            count(&arguments, &whole).unwrap()
        );
    }
}

#[test]
fn large_easy_puzzles_are_solved_by_local_search_and_vary_with_the_seed() {
    for arguments in [
        "tour 60",
        "place 40 --army queen:8,knight:9",
        "tour 41 --open",
        "tour 40 --ends a1,b1",
        "tour 50 --remove j10:k11 --directed",
        "tour 44 --piece wazir",
        "tour 30 --piece king --torus",
        "place 70 --given c7",
        "place 300 --remove b2:f9",
        "place 250 --piece amazon --number n-3",
        "place 60 --piece king --number 500",
        "tile 40 --tiles L4",
        "tile 30x33 --tiles L3",
        "tile 60 --tiles domino --remove a1,h59",
    ] {
        let solve = |seed| {
            let mut settings = Settings::default();
            settings.seed = seed;
            let report = model(arguments).question().unwrap().ask(&settings).solve().unwrap();
            assert_eq!(report.methods, [Method::Local], "{arguments}");
            report.answer.unwrap()
        };
        assert!(solve(0) == solve(0) && solve(0) != solve(1), "{arguments}");
    }
}

#[test]
fn large_puzzles_are_listed_without_repeats() {
    for (arguments, limit) in [("place 200", 5), ("place 131 --torus", 300), ("tile 40 --tiles domino", 1100)]
    {
        let listed = crate::list(&model(arguments).question().unwrap(), limit as u64, &Settings::default());
        let grids = listed.iter().map(boardsat::Solution::grid).collect_vec();
        assert_eq!(grids.iter().unique().count(), limit, "{arguments}");
    }
}

#[test]
fn rare_solutions_come_from_the_sweep() {
    let (question, settings) =
        (model("tile 10x15 --tiles Y5").question().unwrap(), settings(Engine::Frontier, 2));
    let mut grids = Vec::new();
    let keep = |_: &_, solution: boardsat::Solution| {
        grids.push(solution.grid());
        Ok(())
    };
    let report = question.ask(&settings).list(u64::MAX, keep).unwrap();
    assert_eq!(report.methods, [Method::Frontier { sweep: None }]);
    assert_eq!(question.count(&settings).unwrap().total(), grids.iter().unique().count().into());
    assert!(grids.contains(&question.ask(&settings).solve().unwrap().answer.unwrap().grid()));
}

/// Hales (1973): the most kings on the n x n torus are floor(n floor(n / 2) / 2).
#[test]
fn averaging_refutes_what_search_cannot() {
    for side in [9, 11, 13] {
        let question = model(&format!("place {side} --torus --piece king --number max")).question().unwrap();
        let report = question.ask(&Settings::default()).solve().unwrap();
        assert_eq!(report.question.number(), Some(side * (side / 2) / 2));
    }
}
