//! The counts of each cell, laying, move and seam.

use std::collections::BTreeMap;

use boardsat::{BigUint, Engine, Error, Heat, Method, Settings};
use itertools::{Itertools, iproduct};

use crate::agreement::mixed_cases;
use crate::naive::{Cell, Grid, Rules, Solution};
use crate::random::{Case, names};
use crate::{count, model, settings};

fn heat(arguments: &str, settings: &Settings) -> boardsat::Result<Heat> {
    Ok(model(arguments).question()?.ask(settings).heat()?.answer)
}

fn is_by_seams(case: &Case) -> bool {
    !case.puzzle.wraps.0
        && case.puzzle.grid == Grid::Squares
        && ["--tiles squares", "--tiles rectangles"].iter().any(|family| case.arguments.contains(family))
}

/// The cells of each line that a solution adds to.
fn spots(case: &Case, solution: &Solution) -> Vec<Vec<Cell>> {
    let parts = solution.iter().map(|part| part.1.clone());
    let sides = case.puzzle.grid.sides();
    let pairs = match case.puzzle.rules {
        Rules::Cut { .. } | Rules::Parts { .. } => {
            parts.array_combinations().flat_map(|[a, b]| iproduct!(a, b)).collect_vec()
        }
        Rules::Tile { gaps: false, counted: None, .. } if is_by_seams(case) => {
            parts.flat_map(|tile| tile.into_iter().array_combinations()).map(|[a, b]| (a, b)).collect()
        }
        Rules::Colour { .. } => {
            return solution.iter().filter(|part| part.0 == 0).map(|part| part.1.clone()).collect();
        }
        _ => return parts.collect(),
    };
    pairs
        .into_iter()
        .filter(|&(a, b)| sides.iter().any(|&side| case.puzzle.add(a, side) == b))
        .map(|(a, b)| vec![a, b])
        .collect()
}

#[test]
fn heat_and_the_naive_tallies_agree() {
    let mut compared = 0;
    for case in mixed_cases(80) {
        if case.arguments.contains("--distinct") || case.arguments.contains("--up-to") {
            let refusal = heat(&case.arguments, &Settings::default());
            assert!(matches!(refusal, Err(Error::Input(cause)) if cause.contains("not classes")));
            continue;
        }
        let name = |cells: Vec<Cell>| {
            names(&case.puzzle, &cells.into_iter().collect())
                .split(',')
                .map(str::to_owned)
                .sorted()
                .collect_vec()
        };
        let tallies = case.classes.iter().flat_map(|class| spots(&case, &class[0])).map(name).counts();
        let expected: BTreeMap<_, BigUint> =
            tallies.into_iter().map(|(cells, n)| (cells, n.into())).collect();
        let engines = [Engine::Auto, Engine::Search, Engine::Frontier, Engine::Sat];
        for engine in engines.into_iter().filter(|&engine| engine != Engine::Sat || case.total <= 100) {
            let heat = heat(&case.arguments, &settings(engine, 1 + compared % 2)).unwrap();
            let used = heat.lines().filter(|(_, count)| **count != BigUint::ZERO);
            let used: BTreeMap<_, _> =
                used.map(|(cells, count)| (cells.into_iter().sorted().collect(), count.clone())).collect();
            assert_eq!(
                (heat.total(), &used),
                (&case.total.into(), &expected),
                "{} by {engine:?}",
                case.arguments
            );
            if matches!(case.puzzle.rules, Rules::Place(_)) {
                assert_eq!(heat.lines().count(), case.puzzle.cells.len(), "{}", case.arguments);
            }
        }
        compared += usize::from(case.total > 1);
    }
    assert!(crate::tape::is_enough(compared, 51), "only {compared} cases had several solutions");
}

/// These reach the symmetric cubes, the counts in bulk, the merged twins, and layers in many parts.
#[test]
fn the_engines_have_one_heat_on_larger_puzzles() {
    for arguments in [
        "place 11",
        "place 13 --torus --irregular --remove a1,c2",
        "place 9 --number 5 --remove c3",
        "place 8 --piece bishop --remove a1,h8",
        "place 7 --dominate --may-attack --number 5",
        "tile 5x10 --tiles L5,Y5,P5,N5",
        "tile 8 --tiles domino --remove a1,b1",
        "tour 5x6 --open --directed",
        "tour 8 --remove centre --symmetry rot90",
        "quarter 10 --apart a1,e2,f9",
        "halve 7x8 --remove b2,g6",
    ] {
        let [searched, swept] =
            [Engine::Search, Engine::Frontier].map(|engine| heat(arguments, &settings(engine, 2)));
        assert_eq!(searched.as_ref().unwrap(), &swept.unwrap(), "{arguments}");
        assert_eq!(searched.unwrap().total().to_string(), count(arguments, &Settings::default()).unwrap());
    }
}

/// The tilings with a given domino are those of the board without its cells.
#[test]
fn counts_of_many_words_are_those_of_the_boards_that_are_left() {
    for (board, every) in [("tile 14", 37), ("tile 18", 150), ("tile 4x150", 211)] {
        let question = model(&format!("{board} --tiles domino")).question().unwrap();
        let report = question.ask(&settings(Engine::Frontier, 2)).heat().unwrap();
        let by_determinant = question.ask(&Settings::default()).heat().unwrap();
        assert_eq!(by_determinant.methods, [Method::Engine(Engine::Determinant)]);
        assert_eq!(by_determinant.answer, report.answer);
        assert!(report.answer.total().bits() > 64);
        for (cells, uses) in report.answer.lines().step_by(every) {
            let left =
                count(&format!("{board} --tiles domino --remove {}", cells.join(",")), &Settings::default());
            assert_eq!(uses.to_string(), left.unwrap(), "{board} {cells:?}");
        }
    }
}

#[test]
fn what_no_solution_uses_has_a_line_too() {
    for (arguments, lines) in
        [("tile 8 --tiles domino --remove a1,h8", 108), ("tour 4", 24), ("place 6 --torus", 36)]
    {
        let heat = heat(arguments, &Settings::default()).unwrap();
        assert_eq!(heat.lines().map(|(_, count)| count).collect_vec(), vec![&BigUint::ZERO; lines]);
    }
    assert_eq!(heat("quarter 6", &Settings::default()).unwrap().lines().count(), 60);
}
