//! `break_symmetry` loses no class and admits no non-solution.

use std::collections::BTreeSet;

use boardsat::{Format, Question, Settings};
use itertools::{Itertools, iproduct};
use varisat::ExtendFormula;

use crate::agreement::cases;
use crate::naive::Cell;
use crate::random::names;
use crate::tape::tapes;
use crate::{count, model, random_rules};

fn breaking() -> Settings {
    let mut settings = Settings::default();
    settings.break_symmetry = Some(true);
    settings
}

fn solver(question: &Question) -> varisat::Solver<'static> {
    let (mut cnf, mut solver) = (Vec::new(), varisat::Solver::new());
    question.export(Format::Dimacs, &breaking(), &mut cnf).unwrap();
    solver.add_dimacs_cnf(&cnf[..]).unwrap();
    solver
}

/// The placements that the formula allows, read by way of the map of its variables.
fn survivors(question: &Question, cell: impl Fn(&str) -> Cell) -> Vec<BTreeSet<Cell>> {
    let mut map = Vec::new();
    question.ask(&breaking()).export(Format::Dimacs, None, Some(&mut map)).unwrap();
    let entries = serde_json::Deserializer::from_slice(&map).into_iter::<serde_json::Value>();
    let cell = |name: &serde_json::Value| cell(name.as_str().unwrap());
    let cells_of =
        entries.filter_map(|entry| Some(entry.unwrap()["cells"].as_array()?.iter().map(cell).collect_vec()));
    let cells_of = cells_of.collect_vec();

    let (mut solver, mut found) = (solver(question), Vec::new());
    // A choice that no clause mentions would be missing from the models.
    for choice in (0..cells_of.len()).map(varisat::Var::from_index) {
        solver.add_clause(&[choice.positive(), choice.negative()]);
    }
    while solver.solve().unwrap() {
        let model = solver.model().unwrap();
        let choices = &model[..cells_of.len()];
        let made = choices.iter().filter(|lit| lit.is_positive());
        found.push(made.flat_map(|lit| &cells_of[lit.index()]).copied().collect());
        solver.add_clause(&choices.iter().map(|&lit| !lit).collect_vec());
    }
    found
}

#[test]
fn a_placement_of_each_class_survives() {
    let mut thinned = 0;
    for case in cases("place").filter(|case| case.total <= 400) {
        let cells = |solution: &crate::naive::Solution| solution.iter().map(|part| part.1[0]).collect();
        let classes = case.classes.iter().map(|class| class.iter().map(cells).collect_vec()).collect_vec();
        let solutions: BTreeSet<&BTreeSet<Cell>> = classes.iter().flatten().collect();
        let cell = |name: &str| {
            *case.puzzle.cells.iter().find(|&&cell| name == names(&case.puzzle, &[cell].into())).unwrap()
        };
        let survivors = survivors(&model(&case.arguments).question().unwrap(), cell);
        assert!(survivors.iter().all(|survivor| solutions.contains(survivor)), "{}", case.arguments);
        assert_eq!(survivors.is_empty(), classes.is_empty(), "{}", case.arguments);
        if case.arguments.contains("--distinct") || case.arguments.contains("--up-to") {
            let survives =
                |class: &Vec<BTreeSet<Cell>>| class.iter().any(|member| survivors.contains(member));
            assert!(classes.iter().all(survives), "{}", case.arguments);
        }
        thinned += usize::from(survivors.len() < solutions.len());
    }
    assert!(crate::tape::is_enough(thinned, 40), "only {thinned} cases lost a solution");
}

#[test]
fn every_other_puzzle_stays_satisfiable_exactly_if_it_was() {
    let ruled = iproduct!(["place", "tile", "tour"], tapes(80).collect_vec());
    let ruled = ruled.map(|(kind, mut tape)| random_rules::case(kind, &mut tape));
    for case in
        ["quarter", "halve", "tile", "tour"].into_iter().flat_map(|kind| cases(kind).take(80)).chain(ruled)
    {
        let question = model(&case.arguments).question().unwrap();
        assert_eq!(solver(&question).solve().unwrap(), case.total > 0, "{}", case.arguments);
    }
}

/// These groups are large enough for every step of the chain: empty lines, a fixed piece, and a favoured one.
#[test]
fn each_affine_class_of_a_torus_survives() {
    let (rook, queen) = (&[(1, 0), (0, 1)][..], &[(1, 0), (0, 1), (1, 1), (1, -1)][..]);
    for (n, options, lines) in [
        (7, "--number 6", queen),
        (7, "--number any", queen),
        (8, "--number 6", queen),
        (9, "--number 7", queen),
        (11, "--number 3", queen),
        (11, "", queen),
        (7, "--piece rook --number 5", rook),
        (7, "--piece rook --number 2", rook),
        (5, "--piece rook --number any", rook),
    ] {
        let attacks = iproduct!(lines, 0..n).map(|(&(x, y), k)| (k * x % n, (k * y + n) % n));
        let attacks: BTreeSet<Cell> = attacks.collect();
        let apply = |m: &[i32], &(x, y): &Cell| ((m[0] * x + m[1] * y) % n, (m[2] * x + m[3] * y) % n);
        let matrices = (0..4).map(|_| 0..n).multi_cartesian_product().filter(|m| {
            num_integer::gcd(m[0] * m[3] - m[1] * m[2], n) == 1
                && attacks.iter().all(|attack| attacks.contains(&apply(m, attack)))
        });
        let matrices = matrices.collect_vec();
        // The least image that has a piece at the origin.
        let least = |cells: &BTreeSet<Cell>| {
            let image = |(m, &(x0, y0)): (&Vec<i32>, &Cell)| {
                cells.iter().map(|&(x, y)| apply(m, &(x - x0 + n, y - y0 + n))).sorted().collect_vec()
            };
            iproduct!(&matrices, cells).map(image).min()
        };
        let arguments = format!("place {n} --torus {options}");
        let cell = |name: &str| (i32::from(name.as_bytes()[0] - b'a'), n - name[1..].parse::<i32>().unwrap());
        let survivors = survivors(&model(&arguments).question().unwrap(), cell);
        let classes = count(&format!("{arguments} --up-to affine"), &Settings::default()).unwrap();
        assert_eq!(survivors.iter().map(least).unique().count().to_string(), classes, "{arguments}");
        let all: usize = count(&arguments, &Settings::default()).unwrap().parse().unwrap();
        assert!(survivors.len() * 20 < all, "{arguments}: {} of {all} are left", survivors.len());
    }
}
