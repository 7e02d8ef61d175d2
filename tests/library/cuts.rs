//! `cut` beside the other puzzles, and on boards too large for the naive enumerator.

use std::collections::BTreeSet;

use boardsat::{Engine, Outcome, Settings, Solution};
use itertools::Itertools;

use crate::agreement::cases;
use crate::random::{frame_word, names};
use crate::tape::is_enough;
use crate::{count, list, model, settings};

fn counted(arguments: &str) -> u128 {
    count(arguments, &Settings::default()).unwrap().parse().unwrap()
}

fn solved(arguments: &str, settings: &Settings) -> Option<Solution> {
    match model(arguments).question().unwrap().solve(settings).unwrap() {
        Outcome::Found(solution) => Some(solution),
        Outcome::Impossible(_) => None,
    }
}

fn listed(arguments: &str) -> BTreeSet<Vec<Vec<Option<u32>>>> {
    list(&model(arguments).question().unwrap(), u64::MAX, &Settings::default())
        .iter()
        .map(Solution::grid)
        .collect()
}

#[test]
fn quarterings_and_halvings_are_among_the_congruent_cuts() {
    let mut met = 0;
    for (kind, parts) in [("quarter", 4), ("halve", 2)] {
        for puzzle in cases(kind).take(100).map(|case| case.puzzle) {
            // The enumerator's board lacks the centre cell already.

            let holes = names(&puzzle, &(&puzzle.frame() - &puzzle.cells));
            let remove = if holes.is_empty() { holes } else { format!("--remove {holes}") };
            let board = format!("{} {remove}", frame_word(&puzzle));
            let turned = listed(&format!("{kind} {board}"));
            for freedom in ["", "--no-flips"] {
                let cuts = listed(&format!("cut {board} --parts {parts} --congruent {freedom}"));
                assert!(turned.is_subset(&cuts), "{kind} {board} {freedom}");
            }
            met += usize::from(!turned.is_empty());
        }
    }
    assert!(is_enough(met, 100), "only {met} boards had solutions");
}

#[test]
fn equal_parts_are_tilings_by_any_polyominoes_and_congruent_ones_by_one() {
    for (board, size) in [("6", 4), ("5x6 --remove a1,c3,d3,f2,f5", 5), ("4x6 --cylinder", 3)] {
        let tilings = counted(&format!("tile {board} --tiles polyominoes:{size}"));
        assert_eq!(counted(&format!("cut {board} --equal --parts cells/{size}")), tilings, "{board}");
    }
    for options in ["8x10", "8 --distinct", "6x10 --remove centre --symmetry rot180"] {
        let by_one =
            ["I4", "O4", "T4", "S4", "L4"].map(|tile| counted(&format!("tile {options} --tiles {tile}")));
        let cuts = counted(&format!("cut {options} --congruent --parts cells/4"));
        assert_eq!(cuts, by_one.iter().sum::<u128>(), "{options}");
    }
}

/// Marks keep the two parts from being stated as a loop. Two cells are either together or apart.
#[test]
fn two_parts_are_as_many_by_their_loop_as_by_their_components() {
    for board in ["7", "7x8 --remove b2,c2,e5,h1,a4,b4,c4,d4,e4,f4"] {
        let marked =
            ["together", "apart"].map(|demand| counted(&format!("cut {board} --parts 2 --{demand} b1,f6")));
        assert_eq!(counted(&format!("cut {board} --parts 2")), marked[0] + marked[1], "{board}");
    }
}

/// Each board of a range may take up a layer of the one before.
#[test]
fn a_range_has_the_counts_of_its_boards() {
    for options in ["", "--parts 3", "--parts columns --equal", "--parts 2 --apart a1,a3", "--by number"] {
        let questions = model(&format!("cut 3x4..9 {options}")).questions().unwrap();
        for (columns, question) in (4..).zip(questions) {
            let in_range = question.unwrap().count(&settings(Engine::Frontier, 1)).unwrap().total();
            let alone =
                model(&format!("cut 3x{columns} {options}")).question().unwrap().count(&Settings::default());
            assert_eq!(in_range, alone.unwrap().total(), "{columns} {options}");
        }
    }
}

#[test]
fn glued_copies_are_found_and_a_solver_concurs_once_a_cell_is_moved() {
    let rows =
        include_str!("../data/glued-shapes.tsv").lines().skip(1).map(|row| row.split('\t').collect_vec());
    let rows = rows.collect_vec();
    assert_eq!(rows.len(), 30);
    for row in rows {
        let [glued, moved] =
            [row[1], row[2]].map(|shape| format!("cut {shape} --parts {} --congruent", row[0]));
        assert!(solved(&glued, &Settings::default()).is_some(), "{glued}");
        let has_cut = solved(&moved, &Settings::default()).is_some();
        if row[0] == "2" || moved.matches('x').count() <= 50 {
            assert_eq!(solved(&moved, &settings(Engine::Sat, 1)).is_some(), has_cut, "{moved}");
        }
    }
}

#[test]
fn large_boards_are_cut_at_once() {
    for arguments in [
        "cut 40 --parts 7",
        "cut 30 --parts 5 --equal",
        "cut 20 --parts 40 --equal --torus",
        "cut 20 --parts 2 --congruent",
    ] {
        assert!(solved(arguments, &Settings::default()).is_some(), "{arguments}");
    }
}

#[test]
fn a_wrong_cut_is_told_why() {
    for (options, drawing, fault) in [
        ("--parts 3", "aabb/aabb", "it has 2 connected parts, not 3"),
        ("--parts 2", "abba/abba", "it has 3 connected parts, not 2"),
        ("--equal", "aaab/aabb", "the part at d2 has 3 cells, and that at a2 has 5"),
        ("--congruent", "aabc/ddbc", "valid"),
        ("--congruent --no-turns", "aabc/ddbc", "the part at c2 is no copy of that at a2, as drawn"),
        ("--together a1,d1", "aabb/aabb", "a1 and d1 lie in different pieces"),
    ] {
        let question = model(&format!("cut 2x4 {options}")).question().unwrap();
        let verdict = question.verify(drawing, &Settings::default()).unwrap();
        let words = verdict.map_or_else(|fault| fault.to_string(), |_| "valid".into());
        assert!(words.contains(fault), "{options}: {words}");
    }
}

#[test]
fn what_cannot_be_asked_is_refused_with_both_names() {
    for (arguments, cause) in [
        ("cut 4 --congruent --torus", "--congruent cannot go with --torus"),
        ("cut 4 --equal --no-flips", "--no-flips needs --congruent"),
        ("cut 4 --number 2", "--number belongs to place, tile and link, not to cut"),
        ("cut 4 --by length", "--by length belongs to quarter and tour, not to cut"),
        ("cut 60 --parts 2 --congruent", "too many cells to cut into a few congruent parts"),
    ] {
        let error = count(arguments, &Settings::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}
