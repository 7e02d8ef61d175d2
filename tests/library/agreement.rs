//! On random small puzzles, every engine, view, encoding and solver agrees with the naive enumerator.
//!
//! Set `BOARDSAT_CASES` for a longer run.

use std::cell::Cell;

use boardsat::encoding::Encodings;
use boardsat::{Engine, Error, Outcome, Settings, Solver};

use itertools::Itertools;

use crate::random::{Case, case};
use crate::specialists::unless_refused;
use crate::tape::{Tape, check, tape, tapes};
use crate::{VIEWS, count, model, random_general, random_rules, settings};

/// Blocking clauses and listing visit every solution.
const FEW: usize = 400;
const CASES: u32 = 250;

pub fn cases(kind: &str) -> impl Iterator<Item = Case> {
    tapes(CASES).map(move |mut tape| case(kind, &mut tape))
}

/// So many of each puzzle, as many again with rules of a user's, and half as many with the general rules.
pub fn mixed_cases(each: u32) -> impl Iterator<Item = Case> {
    let drawn = |kinds: &'static [&str], each: u32, case: fn(&str, &mut Tape) -> Case| {
        kinds.iter().flat_map(move |kind| tapes(each).map(move |mut tape| case(kind, &mut tape)))
    };
    drawn(&["quarter", "halve", "place", "tile", "tour"], each, case)
        .chain(drawn(&["place", "tile", "tour"], each, random_rules::case))
        .chain(drawn(&random_general::KINDS, each / 2, random_general::case))
}

fn random_sat(case: &Case, tape: &mut Tape) -> (Settings, String) {
    let mut settings = settings(Engine::Sat, tape.usize(1..=2));
    let solvers = [
        Solver::Varisat,
        Solver::Batsat,
        if cfg!(feature = "cadical") { Solver::Cadical } else { Solver::Auto },
    ];
    (settings.solver, settings.plain, settings.seed) =
        (tape.choice(solvers).unwrap(), tape.bool(), tape.usize(..3) as u64);
    settings.break_symmetry = tape.choice([None, Some(true), Some(false)]).unwrap();
    let (_, keys) = boardsat::keys::puzzles().find(|puzzle| case.arguments.starts_with(puzzle.0)).unwrap();
    let mut description = format!("{:?}, plain {}", settings.solver, settings.plain);
    for key in keys.iter().filter(|&&key| key != "view") {
        let registry = Encodings::default();
        let name = tape
            .choice(registry.iter().filter(|encoding| encoding.key() == *key).collect_vec())
            .unwrap()
            .name();
        settings.encodings.choose(key, name).unwrap();
        description += &format!(", {key}={name}");
    }
    (settings, description)
}

fn agrees(kind: &str) {
    agrees_on(kind, CASES, case);
}

fn agrees_on(kind: &str, cases: u32, case: fn(&str, &mut Tape) -> Case) {
    let (is_cut, solvable) = (matches!(kind, "quarter" | "halve"), Cell::new(0));
    // Forcing the methods for large problems, or other loops, changes nothing for SAT, which takes most of the time.
    let is_repeat = ["BOARDSAT_EAGER", "BOARDSAT_CPU"].iter().any(|name| std::env::var_os(name).is_some());
    let few = if is_repeat { 0 } else { FEW };
    check(cases, (tape(), tape()), |(mut for_puzzle, mut tape)| {
        let case = case(kind, &mut for_puzzle);
        let engines = [Engine::Auto, Engine::Search, Engine::Frontier].into_iter().cartesian_product(1..=2);
        let mut methods = engines
            .map(|(engine, threads)| (settings(engine, threads), format!("{engine:?} on {threads}")))
            .collect_vec();
        methods[0].0.cross_check = case.total <= FEW;
        methods.extend((0..3).map(|_| random_sat(&case, &mut tape)).filter(|_| case.total <= few));
        for (mut settings, method) in methods {
            // Labels are meant for a solver, which alone can read their motions.
            let suits_labels = settings.engine == Engine::Sat
                || case.puzzle.cells.len() <= 6 && !case.arguments.contains("congruent");
            let view = (is_cut || kind == "cut" && suits_labels).then(|| tape.choice(VIEWS).unwrap());
            if let Some(view) = view {
                settings.encodings.choose("view", view).unwrap();
            }
            counts_right(&case, &settings, view, &method);
        }
        for engine in [Engine::Determinant, Engine::Clusters].into_iter().filter(|_| !is_cut) {
            let counted = unless_refused(count(&case.arguments, &settings(engine, 1)));
            assert!(counted.is_none_or(|count| count == case.expected), "{} by {engine:?}", case.arguments);
        }
        if is_cut && case.total <= few {
            agrees_in_every_view_and_connectivity(&case, &mut tape);
        }
        let named =
            [settings(Engine::Frontier, 1), settings(Engine::Search, 1), random_sat(&case, &mut tape).0];
        solves_and_lists(&case, &Settings::default());
        solves_and_lists(&case, &named[tape.usize(..3)]);
        solvable.set(solvable.get() + usize::from(case.total > 0));
    });
    assert!(
        crate::tape::is_enough(solvable.get(), cases as usize * 6 / 25),
        "only {solvable:?} cases had solutions"
    );
}

fn counts_right(case: &Case, settings: &Settings, view: Option<&str>, method: &str) {
    match count(&case.arguments, settings) {
        Err(Error::Input(cause)) if view == Some("boundary") && cause.contains("needs a connected board") => {
            assert!(case.total <= 1)
        }
        count => assert_eq!(
            count.map_err(|e| e.to_string()),
            Ok(case.expected.clone()),
            "{} by {method} {view:?}",
            case.arguments
        ),
    }
}

fn agrees_in_every_view_and_connectivity(case: &Case, tape: &mut Tape) {
    let registry = Encodings::default();
    for (connectivity, view) in registry.iter().filter(|e| e.key() == "connectivity").cartesian_product(VIEWS)
    {
        let mut settings = settings(Engine::Sat, 1);
        // The plain path has no propagation of ours to make up for a missing clause.
        (settings.solver, settings.plain) = (Solver::Batsat, tape.bool());
        settings.encodings.choose("view", view).unwrap();
        settings.encodings.choose("connectivity", connectivity.name()).unwrap();
        counts_right(case, &settings, Some(view), connectivity.name());
    }
}

/// A short reason that fired on a solvable puzzle would show here.
fn solves_and_lists(case: &Case, settings: &Settings) {
    let question = model(&case.arguments).question().unwrap();
    assert_eq!(
        question.ask(settings).only_existence(true).count().unwrap().answer.total() == 1u8.into(),
        case.total > 0,
        "{}",
        case.arguments
    );
    match question.solve(settings).unwrap() {
        Outcome::Impossible(reason) => assert_eq!(case.total, 0, "{}: {reason}", case.arguments),
        Outcome::Found(solution) => {
            let read = question.verify(&solution.to_string(), settings).unwrap();
            assert_eq!(
                read.map(|read| (read.grid(), read.links())),
                Ok((solution.grid(), solution.links())),
                "{}",
                case.arguments
            );
        }
    }
    if case.total <= FEW {
        let listed = crate::list(&question, u64::MAX, settings)
            .iter()
            .map(|solution| (solution.to_string(), solution.tiles().to_vec()))
            .collect_vec();
        assert_eq!(
            (listed.len(), listed.iter().unique().count()),
            (case.total, case.total),
            "{}",
            case.arguments
        );
    }
}

#[test]
fn quarterings_agree() {
    agrees("quarter");
}

#[test]
fn halvings_agree() {
    agrees("halve");
}

#[test]
fn cuts_agree() {
    agrees_on("cut", CASES, random_general::case);
}

#[test]
fn placements_agree() {
    agrees("place");
}

#[test]
fn tilings_agree() {
    agrees("tile");
}

#[test]
fn tours_agree() {
    agrees("tour");
}

#[test]
fn dissections_with_a_part_given_agree() {
    agrees_on("quarter", 60, random_rules::case);
    agrees_on("halve", 60, random_rules::case);
}

#[test]
fn placements_with_rules_agree() {
    agrees_on("place", 2 * CASES, random_rules::case);
}

#[test]
fn tilings_with_rules_agree() {
    agrees_on("tile", CASES, random_rules::case);
}

#[test]
fn tours_with_rules_agree() {
    agrees_on("tour", CASES, random_rules::case);
}

#[test]
fn tours_with_numbered_cells_agree() {
    agrees_on("tour", CASES, random_rules::numbered_case);
}

#[test]
fn placements_with_general_rules_agree() {
    agrees_on("place", 2 * CASES, random_general::case);
}

#[test]
fn tilings_with_general_rules_agree() {
    agrees_on("tile", CASES, random_general::case);
}

#[test]
fn uncrossed_tours_agree() {
    agrees_on("tour", CASES / 2, random_general::case);
}

#[test]
fn links_agree() {
    agrees_on("link", CASES, random_general::case);
}

#[test]
fn colourings_agree() {
    agrees_on("colour", CASES / 2, random_general::case);
}

/// These are too large for the naive enumerator, but reach the splitting, the kernel's wide matrices and
/// the frontier's parts, which small boards never do.
#[test]
fn the_engines_agree_on_larger_puzzles() {
    for arguments in [
        "place 11 --remove c3,i9,c9,i3 --number n-1 --distinct",
        "place 9 --torus --piece rook+nightrider --number 7",
        "place 7 --cylinder --piece king --number 9 --by symmetry",
        "place 12 --number 4 --distinct",
        "place 13 --piece amazon --number 5 --given c4 --remove f6:h7",
        "place 9 --by number --remove a1,b7",
        "place 9 --torus --piece rook+knight --number any",
        "place 14 --piece knight --number 6 --symmetry rot180",
        "place 8 --piece bishop --by number --distinct",
        "place 8 --dominate --may-attack --number 5 --distinct",
        "place 7 --piece knight --dominate --number 14 --remove d4",
        "place 8 --piece king --dominate --by number",
        "place 9 --piece king --number 18 --quota rows=2 --quota columns=2",
        "place 6 --may-attack --number 11 --quota rows=1..2 --quota columns=0..2 --quota diagonals=0..2",
        "place 6 --army king:2,rook:2,knight:2 --by symmetry",
        "tile 8 --tiles S4 --gaps --number 14",
        "tile 5x6 --tiles L3:1..2,T4:2..,O4 --gaps --by number",
        "tour 5x6 --length 28 --distinct",
        "tour 6 --piece wazir --open --length 9",
        "tile 6x8 --tiles L3,T4:3 --remove a1,h6,d3,e4,c5,f2",
        "tile 5x10 --tiles L5,Y5,P5,N5 --distinct",
        "tile 6 --torus --tiles L3 --distinct",
        "tour 5x6 --open --directed --distinct",
        "tour 8 --remove centre --symmetry rot90 --directed",
        "tour 4x6 --torus --piece wazir --distinct",
        "quarter 10 --remove c3,c8,h8,h3 --distinct",
        "quarter 9 --by length",
        "quarter 10 --apart a1,e2,f9 --together c3,h4 --by length",
        "halve 7x8 --apart a1,d2 --together c3,h4,b7 --remove b2,g6",
        "halve 7x8 --remove b2,g6",
        "cut 4 --parts 3 --together a1,d4 --apart b2,c3,a4",
        "cut 3x4 --torus --parts 2 --distinct",
        "cut 5 --parts 2 --remove b2,d1 --by symmetry",
        "cut 4x5 --equal --by number --distinct",
        "cut 6x8 --congruent --parts 12 --apart a1,b1 --together c3,d4",
        "place 6 --attacks 1 --by number",
        "place 5 --piece knight --attacks 1.. --guards 1.. --minimal --distinct",
        "place 5 --piece king --may-attack --connected --number 7 --by symmetry",
        "place 5 --torus --may-attack --avoid xx/.x --avoid ooo",
        "place 3x4 --sides 2 --by number --distinct",
        "link 4x5 --piece knight --degree 0..1 --maximal",
        "link 3x4 --acyclic --degree 1.. --distinct",
        "colour 4x5 --piece king --colours 4 --by symmetry",
        "tile 6 --tiles squares --tatami --by number",
        "tile 4x5 --tiles rectangles --fault-free --number 6 --distinct",
        "tile 6 --tiles domino,monomino --tatami --by copies:monomino",
        "tour 5x6 --uncrossed --open --length 12",
        "place 9 --mobius --number 4 --distinct",
        "place 5x6 --klein --piece king --by number --up-to shift",
        "tour 4x5 --mobius --piece wazir --by symmetry",
        "place hexagon:5 --number 5 --by symmetry",
        "halve hexagon:4 --remove b5,f3 --apart a7,c3",
        "cut triangle:5 --parts 3 --equal --distinct",
        "tile 2x3x4 --tiles L3,I3 --distinct --by symmetry",
        "tour 3x3x2 --piece wazir --open --distinct",
    ] {
        let [searched, swept] =
            [Engine::Search, Engine::Frontier].map(|engine| count(arguments, &settings(engine, 2)).unwrap());
        assert_eq!(searched, swept, "{arguments}");
        assert_ne!(searched, "0", "{arguments}");
    }
}

#[test]
fn the_lengths_add_up_to_the_plain_count() {
    for (side, options) in
        (1..=14).cartesian_product(["", "--distinct", "--symmetry diagonal", "--up-to mirror-lr"])
    {
        let total = |by| {
            model(&format!("quarter {side} {options} {by}"))
                .question()
                .unwrap()
                .count(&Settings::default())
                .unwrap()
                .total()
        };
        assert_eq!(total("--by length"), total(""), "side {side} {options}");
    }
}
