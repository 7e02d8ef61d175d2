//! The `determinant` and `clusters` engines: against the general ones on small boards, and against formulas on large.

use std::cell::Cell;

use boardsat::{BigUint, Engine, Error, Method, Problem, Settings};
use itertools::{Itertools, iproduct};

use crate::sweeps::{board, holes};
use crate::tape::{Tape, check, is_enough, tape};
use crate::{count, model, settings};

/// `None` if the engine says that the problem is not for it.
pub fn unless_refused<T>(answer: boardsat::Result<T>) -> Option<T> {
    match answer {
        Err(Error::Input(cause)) if cause.contains("engine counts only") => None,
        answer => Some(answer.unwrap()),
    }
}

/// The count and the heat, on each puzzle that the engine takes. Returns how many of those had solutions.
fn agrees_with_a_sweep(engine: Engine, cases: u32, puzzle: fn(&mut Tape) -> String) -> usize {
    let solvable = Cell::new(0);
    check(cases, tape(), |mut tape| {
        let (arguments, own) = (puzzle(&mut tape), settings(engine, tape.usize(1..=2)));
        // Not every board has every symmetry.
        let Ok(question) = model(&arguments).question() else { return };
        let Some(counted) = unless_refused(question.count(&own)) else { return };
        let sweeping = settings(Engine::Frontier, 1);
        assert_eq!(counted, question.count(&sweeping).unwrap(), "{arguments}");
        if !arguments.contains("--distinct")
            && let Some(heat) = unless_refused(question.ask(&own).heat())
        {
            assert_eq!(heat.answer, question.ask(&sweeping).heat().unwrap().answer, "{arguments}");
        }
        solvable.set(solvable.get() + usize::from(counted.total() > BigUint::ZERO));
    });
    solvable.get()
}

#[test]
fn determinants_and_sweeps_count_dominoes_alike() {
    let solvable = agrees_with_a_sweep(Engine::Determinant, 400, |tape| {
        let (rows, cols) = (tape.usize(1..=8), tape.usize(1..=8));
        let surface =
            tape.choice(["", "", "", "--cylinder", "--torus", "--mobius", "--klein", "--grid hex"]).unwrap();
        format!("tile {rows}x{cols} --tiles domino {surface} {}", holes(rows, cols, 4, tape))
    });
    assert!(is_enough(solvable, 50), "{solvable}");
}

/// A grid with some diagonals, of which a few cross. Those that do not make the graph planar but not bipartite.
fn graph(tape: &mut Tape) -> Vec<[(i32, i32); 2]> {
    let (rows, cols, mut edges) = (tape.usize(2..=4) as i32, tape.usize(2..=4) as i32, Vec::new());
    for (x, y) in iproduct!(0..cols, 0..rows) {
        let (sides, diagonals) = (
            [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]],
            [[(x, y), (x + 1, y + 1)], [(x + 1, y), (x, y + 1)]],
        );
        edges.extend(sides.into_iter().filter(|_| !tape.one_in(8)));
        edges.extend(&diagonals[tape.choice([0..0, 0..1, 1..2, 0..0, 0..1, 1..2, 0..2]).unwrap()]);
    }
    edges.retain(|edge| edge.iter().all(|&(x, y)| x < cols && y < rows));
    edges
}

#[test]
fn determinants_and_searches_count_the_matchings_and_the_trees_of_a_graph_alike() {
    let taken = [Cell::new(0), Cell::new(0)];
    check(400, tape(), |mut tape| {
        let (edges, is_tree, mut problem) = (graph(&mut tape), tape.bool(), Problem::new());
        let choices = edges.iter().map(|&ends| (problem.choice(ends), ends)).collect_vec();
        let vertices = edges.iter().flatten().copied().unique().collect_vec();
        if is_tree {
            problem.spanning(vertices.iter().copied(), choices.iter().copied(), []);
            problem.exactly((vertices.len() as u32).saturating_sub(1), problem.choices());
        }
        for vertex in vertices.iter().filter(|_| !is_tree) {
            problem.exactly_one(choices.iter().filter(|edge| edge.1.contains(vertex)).map(|edge| edge.0));
        }
        for _ in 0..tape.usize(..3).min(choices.len()) {
            let choice = tape.choice(problem.choices());
            if tape.bool() { problem.any_of(choice, []) } else { problem.any_of([], choice) }
        }
        let [own, other] = [Engine::Determinant, Engine::Frontier].map(|engine| settings(engine, 1));
        let Some(counted) = unless_refused(problem.count(&own)) else { return };
        assert_eq!(counted, problem.count(&other).unwrap(), "{problem:?}");
        assert_eq!(problem.heat(&own).unwrap(), problem.heat(&other).unwrap(), "{problem:?}");
        taken[usize::from(is_tree)].update(|taken| taken + usize::from(counted > BigUint::ZERO));
    });
    assert!(taken.iter().all(|taken| is_enough(taken.get(), 50)), "{taken:?}");
}

#[test]
fn large_determinants_have_their_published_values() {
    // A004003, and the 2^(n(n + 1)/2) tilings of an Aztec diamond.
    let auto = Settings::default();
    assert_eq!(count("tile 16 --tiles domino", &auto).unwrap(), "2444888770250892795802079170816");
    let diamond = model("tile aztec:20 --tiles domino").question().unwrap();
    assert_eq!(diamond.count(&auto).unwrap().total(), BigUint::from(2u8).pow(210));
    // Each of its 840 cells is covered once in each tiling.
    let heat = diamond.ask(&auto).heat().unwrap().answer;
    assert_eq!(heat.lines().map(|line| line.1).sum::<BigUint>(), BigUint::from(2u8).pow(209) * 840u32);

    // Cayley's n^(n - 2) trees need no plane.
    let mut complete = Problem::new();
    let edges = (0..40).array_combinations().map(|ends| (complete.choice([]), ends)).collect_vec();
    complete.spanning(0..40, edges, []);
    complete.exactly(39, complete.choices());
    assert_eq!(complete.count(&auto).unwrap(), BigUint::from(40u8).pow(38));
}

#[test]
fn a_determinant_and_a_sweep_confirm_each_other() {
    let question = model("tile 14 --tiles domino --remove c3,d3,j9,k11").question().unwrap();
    for (engine, methods) in
        [(Engine::Auto, "determinant, confirmed by frontier"), (Engine::Frontier, "confirmed by determinant")]
    {
        let mut settings = settings(engine, 1);
        settings.cross_check = true;
        let spelt = question.ask(&settings).count().unwrap().methods.iter().join(", ");
        assert!(spelt.contains(methods), "{spelt}");
    }
}

#[test]
fn clusters_and_sweeps_count_a_few_pieces_alike() {
    let solvable = agrees_with_a_sweep(Engine::Clusters, 300, |tape| {
        let piece =
            tape.choice(["king", "knight", "wazir", "ferz", "leaper:1,3", "queen", "rook", "K2"]).unwrap();
        let (board, number) = (board(1..=5, 1..=7, "", tape), tape.usize(..=5));
        let more = tape.choice(["", "", "--distinct", "--symmetry rot180", "--may-attack"]).unwrap();
        match tape.one_in(5) {
            true => format!(
                "tile {board} --tiles L3 --gaps --number {} {}",
                number / 2,
                more.replace("--may-attack", "")
            ),
            false => format!("place {board} --piece {piece} --number {number} {more}"),
        }
    });
    assert!(is_enough(solvable, 100), "{solvable}");
}

#[test]
fn clusters_and_sweeps_count_short_tours_alike() {
    let solvable = agrees_with_a_sweep(Engine::Clusters, 300, |tape| {
        let piece = tape.choice(["wazir", "wazir", "king", "knight", "ferz"]).unwrap();
        let ends = tape.choice(["", "", "--open", "--ends nw", "--ends nw,ne"]).unwrap();
        let more = tape.choice(["", "", "--distinct", "--symmetry rot180", "--directed"]).unwrap();
        format!(
            "tour {} --piece {piece} --length {} {ends} {more}",
            board(2..=4, 3..=5, piece, tape),
            tape.usize(2..=6)
        )
    });
    assert!(is_enough(solvable, 40), "{solvable}");
}

/// These boards are large enough for cells to have the same surroundings.
#[test]
fn clusters_on_large_boards_follow_the_formulas() {
    let by_clusters = |arguments: String| {
        let report = model(&arguments).question().unwrap().ask(&Settings::default()).count().unwrap();
        assert_eq!(report.methods, [Method::Engine(Engine::Clusters)], "{arguments}");
        report.answer.total()
    };
    for n in [30i128, 45] {
        // Kotesovec's polynomial, A172135.
        let terms = [-77184, 51120, -2022, -5232, 1019, 144, -54, 0, 1];
        let knights = terms.iter().rev().fold(0, |sum, term| sum * n + term) / 24;
        assert_eq!(by_clusters(format!("place {n} --piece knight --number 4")), (knights as u128).into());
        // The 7 polygons of 8 steps, by their widths and heights, and the 100 walks of 4 steps from each cell of a torus.
        let polygons = 2 * (n - 1) * (n - 3) + 5 * (n - 2) * (n - 2);
        assert_eq!(by_clusters(format!("tour {n} --piece wazir --length 8")), (polygons as u128).into());
        assert_eq!(
            by_clusters(format!("tour {n} --torus --piece wazir --open --length 5")),
            ((50 * n * n) as u128).into()
        );
    }
    assert_eq!(by_clusters("place 100 --piece knight --number 5".into()), 826058901173616644u64.into());
    assert_eq!(by_clusters("tour 100 --piece king --length 6".into()), 1207150u32.into());
    for arguments in [
        "place 14 --piece king --number 4 --remove d4,k9 --given h7",
        "place 13 --piece knight --number 4 --distinct",
        "tour 16 --piece wazir --length 6 --ends h8 --remove c4",
        "tour 12 --piece wazir --length 8 --distinct",
    ] {
        let [own, other] =
            [Engine::Clusters, Engine::Search].map(|engine| count(arguments, &settings(engine, 2)).unwrap());
        assert_eq!(own, other, "{arguments}");
    }
}

#[test]
fn a_specialist_that_is_named_says_what_it_is_for() {
    let refusal = |arguments, engine| count(arguments, &settings(engine, 1)).unwrap_err().to_string();
    assert!(refusal("tile 6 --tiles domino --torus", Engine::Determinant).contains("planar"));
    assert!(refusal("place 6 --piece king --number any", Engine::Clusters).contains("a few pieces"));
}
