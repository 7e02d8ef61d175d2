//! Formulas in a numbering of their own, and dissections by cells and pieces.

use std::collections::BTreeSet;

use boardsat::{Assessment, Engine, FlawKind, Settings, Solution};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::json;

use crate::dimacs::{Dimacs, map_under, mutate};
use crate::tape::{config, is_enough};
use crate::{model, settings};

type Cell = (i32, i32);

/// A dissection by cells, with ordering variables. The first variables say that a piece holds a cell.
struct ByCells {
    rows: i32,
    cols: i32,
    pieces: usize,
    /// How many of the pieces have variables. Each further one is the turn of the one before.
    labels: usize,
    is_pinned: bool,
}

impl ByCells {
    fn cells(&self) -> Vec<Cell> {
        iproduct!(0..self.rows, 0..self.cols).collect()
    }

    fn turn(&self, (row, col): Cell) -> Cell {
        if self.pieces == 4 { (col, self.rows - 1 - row) } else { (self.rows - 1 - row, self.cols - 1 - col) }
    }

    fn orbit(&self, cell: Cell) -> Vec<Cell> {
        std::iter::successors(Some(cell), |&cell| Some(self.turn(cell))).take(self.pieces).collect()
    }

    fn sides(&self, (row, col): Cell) -> Vec<Cell> {
        self.cells().into_iter().filter(|other| (other.0 - row).abs() + (other.1 - col).abs() == 1).collect()
    }

    fn at(&self, layer: usize, (row, col): Cell) -> i32 {
        (layer as i32 * self.rows + row) * self.cols + col + 1
    }

    fn formula(&self, steps: usize) -> Dimacs {
        let centre = self.orbit((self.rows / 2, self.cols / 2));
        let near = |steps, cell| self.at(self.labels + steps, cell);
        let mut clauses = Vec::from_iter(self.is_pinned.then(|| vec![self.at(0, centre[0])]));
        for cell in self.cells() {
            let (holds, turns) =
                (self.at(0, cell), self.orbit(cell).into_iter().map(|turn| self.at(0, turn)));
            clauses.push(turns.clone().collect());
            clauses.extend(turns.skip(1).map(|turn| vec![-holds, -turn]));
            for piece in 1..self.labels {
                let (before, turned) = (self.at(piece - 1, cell), self.at(piece, self.turn(cell)));
                clauses.extend([vec![-before, turned], vec![before, -turned]]);
            }
            clauses.push(vec![-holds, near(steps, cell)]);
            clauses.extend((0..=steps).map(|step| vec![-near(step, cell), holds]));
            if !centre.contains(&cell) {
                clauses.push(vec![-near(0, cell)]);
                for step in 0..steps {
                    let nearer = self.sides(cell).into_iter().map(|side| near(step, side));
                    clauses.push(nearer.chain([-near(step + 1, cell)]).collect());
                }
            }
        }
        let defining = self.labels * self.cells().len();
        Dimacs {
            variables: defining + (steps + 1) * self.cells().len(),
            clauses,
            choices: defining,
            defining,
        }
    }

    fn vars(&self, images: &[i32]) -> String {
        let entry = |(piece, cell): (usize, Cell)| {
            let name = format!("{}{}", char::from(b'a' + cell.1 as u8), self.rows - cell.0);
            json!({ "var": images[self.at(piece, cell) as usize], "kind": "holds", "cells": [name], "piece": piece + 1 })
        };
        iproduct!(0..self.labels, self.cells()).map(entry).join("\n")
    }

    /// The dissection that these true variables label, if they label one.
    fn dissection(&self, made: &[u32]) -> Option<BTreeSet<BTreeSet<Cell>>> {
        let holds = |piece, cell| made.contains(&(self.at(piece, cell) as u32));
        let labelled =
            |piece| BTreeSet::from_iter(self.cells().into_iter().filter(|&cell| holds(piece, cell)));
        let first = labelled(0);
        let mut reached = Vec::from_iter(first.first().copied());
        while let Some(next) = first.iter().find(|cell| {
            !reached.contains(cell) && self.sides(**cell).iter().any(|side| reached.contains(side))
        }) {
            reached.push(*next);
        }
        let turned = |piece: &BTreeSet<Cell>| Some(piece.iter().map(|&cell| self.turn(cell)).collect());
        let pieces: BTreeSet<_> =
            std::iter::successors(Some(first.clone()), turned).take(self.pieces).collect();
        let covers = pieces.len() == self.pieces && pieces.iter().flatten().sorted().eq(&self.cells());
        let labels = (0..self.labels).map(labelled).collect_vec();
        let are_pieces = labels.iter().all_unique() && labels.iter().all(|label| pieces.contains(label));
        (covers && are_pieces && reached.len() == first.len()).then_some(pieces)
    }

    fn arguments(&self) -> String {
        format!("{} {}x{}", if self.pieces == 4 { "quarter" } else { "halve" }, self.rows, self.cols)
    }

    fn check(&self, formula: &Dimacs, rng: &mut Rng) -> Assessment<Solution> {
        let (renumbered, images) = formula.renumbered(rng);
        let file = renumbered.file().named(&self.vars(&images), "vars").unwrap();
        model(&self.arguments()).question().unwrap().ask(&Settings::default()).check(&file).unwrap().answer
    }
}

fn square(side: i32, labels: usize, is_pinned: bool) -> ByCells {
    ByCells { rows: side, cols: side, pieces: 4, labels, is_pinned }
}

#[test]
fn a_mutant_by_cells_is_convicted_exactly_when_brute_force_says_that_it_differs() {
    let halving = ByCells { rows: 2, cols: 4, pieces: 2, labels: 2, is_pinned: false };
    let (mut rng, mut verdicts) = (Rng::with_seed(1), Vec::new());
    for view in [square(4, 1, true), square(4, 1, false), square(4, 4, false), halving] {
        let original = view.formula(3);
        let total = crate::count(&view.arguments(), &Settings::default()).unwrap();
        for _ in 0..config(60).cases {
            let mut mutant = original.clone();
            mutate(&mut mutant, &mut rng);
            let models = mutant.models(mutant.defining);
            let labelled = models.keys().map(|made| view.dissection(made)).counts();
            let admits = labelled.contains_key(&None);
            let loses = labelled.keys().flatten().count().to_string() != total;

            let assessment = view.check(&mutant, &mut rng);
            let about = format!("{}: {assessment}\n{}", view.arguments(), mutant.text());
            let kind = assessment.flaw.as_ref().map(|flaw| flaw.kind);
            match kind {
                Some(FlawKind::Admits) => assert!(admits, "{about}"),
                Some(_) => assert!(loses, "{about}"),
                None => {
                    let (&least, &most) = labelled.values().minmax().into_option().unwrap();
                    assert!(!admits && !loses, "{about}");
                    assert_eq!(assessment.labellings(), (most > 1).then_some(least..=most), "{about}");
                    assert_eq!(
                        assessment.keeps_count(),
                        Some(most == 1 && !models.values().contains(&true)),
                        "{about}"
                    );
                }
            }
            verdicts.push(kind.map(|kind| kind == FlawKind::Admits));
        }
    }
    let tally = verdicts.iter().counts();
    assert!(tally.len() == 3 && tally.values().all(|&times| is_enough(times, 10)), "{tally:?}");
}

#[test]
fn a_bound_on_the_depth_is_convicted_exactly_when_it_is_too_short() {
    let mut rng = Rng::with_seed(2);
    for (side, longest) in [(6, 8), (8, 15)] {
        let view = square(side, 1, false);
        let right = view.check(&view.formula(longest), &mut rng);
        assert!(
            right.flaw.is_none() && right.to_string().contains("each solution has 4 labellings"),
            "{right}"
        );
        let flaw = view.check(&view.formula(longest - 1), &mut rng).flaw.unwrap();
        assert_eq!(flaw.kind, FlawKind::Loses);
    }
}

#[test]
fn a_move_may_be_named_once_for_each_direction() {
    let arcs = ["a1", "b1", "b2", "a2", "a1"].into_iter().array_windows().flat_map(|[a, b]| [[a, b], [b, a]]);
    let vars = (1..)
        .zip(arcs)
        .map(|(var, cells): (i32, _)| json!({ "var": var, "kind": "move", "cells": cells }))
        .join("");
    let same_way = [[1, 3], [3, 5], [5, 7], [7, 1], [2, 4], [4, 6], [6, 8], [8, 2]].map(|[a, b]| vec![-a, b]);
    let clauses = [&same_way[..], &[vec![1, 2], vec![-1, -2]]].concat();
    let file = Dimacs { variables: 8, clauses, choices: 8, defining: 8 }.file().named(&vars, "vars").unwrap();
    let question = model("tour 2 --piece wazir").question().unwrap();
    let assessment = question.ask(&Settings::default()).check(&file).unwrap().answer;
    assert!(assessment.flaw.is_none() && assessment.labellings() == Some(2..=2), "{assessment}");
}

#[test]
fn added_clauses_count_the_same_in_any_numbering() {
    let mut rng = Rng::with_seed(3);
    let puzzles = [
        "place 5",
        "place 3 --army king:1,rook:1",
        "tile 4 --tiles domino --symmetry rot180",
        "tile 3 --tiles L3 --gaps --number 2",
        "tour 3x4 --open --directed",
        "quarter 6",
        "quarter 6 --encoding view=cells",
    ];
    for (arguments, _) in iproduct!(puzzles, 0..config(6).cases) {
        let question = model(arguments).question().unwrap();
        let mut added = Dimacs::of(&question, &Settings::default()).unwrap();
        let named = if arguments.contains("view") { added.choices } else { added.defining };
        added.variables = added.choices + 1;
        let own = added.variables as i32;
        let mut lit = || crate::dimacs::random_literal(named, &mut rng);
        added.clauses = vec![vec![lit(), lit()], vec![lit(), own], vec![lit(), -own]];
        let (renumbered, images) = added.renumbered(&mut rng);
        let vars = map_under(&images, &question, &Settings::default());

        let plain = model(arguments).with("with", &added.text()).unwrap().question().unwrap();
        let other = model(arguments).with("with", &renumbered.text()).unwrap().with("vars", &vars).unwrap();
        // What is stored of it needs no other file.
        let other = boardsat::Model::parse(&other.question().unwrap().to_toml()).unwrap().question().unwrap();
        let totals = [plain, other].map(|question| question.count(&Settings::default()).unwrap().total());
        assert_eq!(totals[0], totals[1], "{arguments}: {}", added.text());
    }
}

#[test]
fn added_clauses_on_labelled_pieces_count_each_dissection_once() {
    let vars = r#"[{"var":1,"kind":"holds","cells":["a1"]}, {"var":2,"kind":"holds","cells":["c2"]},
        {"var":3,"kind":"holds","cells":["c2"],"piece":2}]"#;
    for (clauses, marks) in
        [("1 0\n2 0\n", "--together a1,c2"), ("1 0\n3 0\n", "--apart a1,c2"), ("1 0\n", "")]
    {
        let question =
            model("quarter 6").with("with", clauses).unwrap().with("vars", vars).unwrap().question().unwrap();
        for engine in [Engine::Auto, Engine::Sat] {
            let total = question.count(&settings(engine, 1)).unwrap().total().to_string();
            assert_eq!(total, crate::count(&format!("quarter 6 {marks}"), &Settings::default()).unwrap());
        }
    }
}
