//! `export --map`.

use itertools::Itertools;
use serde_json::Value;

use crate::exports::{choices, model_of};
use crate::{Desk, json_lines};

/// The decoded solution's numbers at the cells of each choice of this kind, and whether the model makes it.
fn at_cells(puzzle: &str, kind: &str) -> Vec<(bool, Vec<i64>)> {
    let desk = Desk::new();
    desk.run(&format!("export {puzzle} -o f.cnf --map f.jsonl")).ok();
    let model = model_of(&desk.read("f.cnf"));
    desk.write("answer", format!("SAT\n{} 0\n", model.iter().join(" ")));
    let decoded = json_lines(&desk.run("decode f.cnf answer --json").ok());
    let grid = decoded[0]["grid"].as_array().unwrap();
    let number = |name: &Value| {
        let (column, row) = name.as_str().unwrap().split_at(1);
        grid[grid.len() - row.parse::<usize>().unwrap()][usize::from(column.as_bytes()[0] - b'a')]
            .as_i64()
            .unwrap()
    };
    let entries = json_lines(&desk.read("f.jsonl")).into_iter().filter(|entry| entry["kind"] == kind);
    let read = |entry: Value| {
        let is_made = model[entry["var"].as_u64().unwrap() as usize - 1] > 0;
        (is_made, entry["cells"].as_array().unwrap().iter().map(number).collect())
    };
    let found = entries.map(read).collect_vec();
    assert!(found.iter().any(|&(is_made, _)| is_made), "{puzzle} makes no {kind}");
    found
}

#[test]
fn each_choice_means_what_the_map_says() {
    let holds = |puzzle, kind, meaning: &dyn Fn(&[i64]) -> bool| {
        for (is_made, numbers) in at_cells(puzzle, kind) {
            assert_eq!(is_made, meaning(&numbers), "{puzzle}: {kind} at {numbers:?}");
        }
    };
    let is_occupied = |numbers: &[i64]| numbers.iter().all(|&number| number == 1);
    holds("place 5x7 --remove b2 --number 4", "piece", &is_occupied);
    holds("place 6 --symmetry rot180", "piece", &is_occupied);
    holds("place 7 --torus --regular", "lattice", &is_occupied);
    holds("tile 3x4 --tiles L3", "laying", &|numbers| numbers.iter().all_equal());
    holds("tour 3x4 --open", "move", &|numbers| numbers[0].abs_diff(numbers[1]) == 1);
    holds("tour 3x4 --open", "end", &|numbers| [1, 12].contains(&numbers[0]));
    holds("tour 3x4 --open --directed --distinct", "move", &|numbers| numbers[0] + 1 == numbers[1]);
    holds("quarter 6", "fixed", &<[i64]>::is_empty);
    for puzzle in
        ["quarter 6 --apart a1,b1", "halve 3x4 --encoding view=cells", "quarter 6 --symmetry diagonal"]
    {
        holds(puzzle, "cut", &|numbers| numbers.chunks(2).all(|pair| pair[0] != pair[1]));
    }
    let cells = at_cells("quarter 6 --encoding view=channelled", "holds");
    assert!(cells.len() == 36 && cells.iter().all(|(is_made, piece)| *is_made == (*piece == cells[0].1)));
}

#[test]
fn every_variable_is_named_once_and_in_order() {
    let desk = Desk::new();
    for (puzzle, purposes) in [
        ("place 6", &[][..]),
        (
            "place 8 --number 7 --distinct --encoding amo=ladder",
            &["amo=ladder", "empty", "totalizer", "image"],
        ),
        ("place 8 --number 7 --distinct --format opb", &["image"]),
        ("place 8 --number max --break-symmetry", &["image"]),
        ("quarter 6 --apart a1,c2,e2 --encoding view=boundary,connectivity=flow", &["flow", "parities"]),
        ("tour 5 --open --directed --encoding connectivity=depth", &["edges", "depth"]),
    ] {
        let formula = desk.run(&format!("export {puzzle} --map m")).ok();
        assert_eq!(formula, desk.run(&format!("export {puzzle}")).ok());
        let map = json_lines(&desk.read("m"));
        let (singles, runs) = map.split_at(choices(&formula));
        let ranges = singles
            .iter()
            .map(|entry| [&entry["var"]; 2])
            .chain(runs.iter().map(|run| [&run["first"], &run["last"]]));
        let named = ranges.flat_map(|[first, last]| first.as_u64().unwrap()..=last.as_u64().unwrap());
        assert!(named.eq(1..=formula.split(' ').nth(2).unwrap().parse().unwrap()), "{puzzle}");
        assert!(runs.iter().all(|run| run["kind"] == "auxiliary"));
        let names = runs.iter().map(|run| run["name"].as_str().unwrap()).unique().collect_vec();
        assert_eq!(names.len(), purposes.len(), "{puzzle}: {names:?}");
        assert!(names.iter().zip(purposes).all(|(name, word)| name.contains(word)), "{puzzle}: {names:?}");
    }
}

#[test]
fn a_refusal_leaves_both_files_as_they_were() {
    let desk = Desk::new();
    desk.write("m", "old map");
    desk.write("f", "old formula");
    for (arguments, cause) in [
        ("place 6 -o f --map ./f", "same place"),
        ("place 6 -o new --map tmp/../new", "same place"),
        ("place 6 --map -", "same place"),
        ("place 6 -o f --map m --format dlx", "no variables"),
        ("place 6 -o f --map nowhere/m", "nowhere/m"),
        ("tour 6 -o f --map m --encoding connectivity=lazy", "no whole formula"),
    ] {
        desk.run(&format!("export {arguments}")).fails(2, cause);
        assert_eq!([desk.read("m"), desk.read("f")], ["old map", "old formula"]);
    }
    assert!(desk.leftovers().is_empty());
    assert_eq!(desk.run("export place 6 -o f --map -").ok().lines().count(), 36);
}
