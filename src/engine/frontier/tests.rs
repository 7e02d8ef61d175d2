//! Whole layers of tiny problems, one step at a time.

use std::cell::Cell;
use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::builder::{Builder, Cutoff, Headway};
use super::compile::Compiler;
use super::count::{self, Swept};
use super::half::Half;
use super::key::Key;
use super::kinds::{self, KEY_REVISION};
use super::layout::Layout;
use super::order::{DIRECTIONS, Order};
use super::prefixes::Prefixes;
use super::prices;
use super::sweep::Sweep;
use super::trace::Trace;
use crate::engine::job::Job;
use crate::engine::run::{Run, Settings};
use crate::problem::{Action, Choice, Problem, Symmetry, Tally};
use crate::store::SweepId;

fn layout<'a>(problem: &'a Problem) -> Layout<'a> {
    let memories = kinds::remember(problem, vec![None; problem.len()]);
    let order = Order::along(problem, &memories, &DIRECTIONS[1]);
    Layout::new(problem, memories, order).unwrap()
}

/// Each layer after the first, as keys and counts.
fn layers(layout: &Layout) -> Vec<Vec<(u64, u64)>> {
    let (mut compiler, mut layers) = (Compiler::starting_at(0, layout), vec![vec![(0, 1)]]);
    for _ in &layout.steps {
        let (step, mut next) = (compiler.next::<1>(), BTreeMap::new());
        for &(key, count) in layers.last().unwrap() {
            step.successors(&Key([key]), |key, _| *next.entry(key.0[0]).or_default() += count);
        }
        layers.push(next.into_iter().collect());
    }
    layers.split_off(1)
}

fn row(length: i32) -> (Problem, Vec<Choice>) {
    let mut problem = Problem::new();
    let choices = (0..length).map(|x| problem.choice([(x, 0)])).collect();
    (problem, choices)
}

#[test]
fn the_example_of_the_manual_has_the_layers_that_it_shows() {
    let mut problem = Problem::new();
    let upright = (0..3).map(|x| [(x, 0), (x, 1)]);
    let dominoes = upright.chain(iproduct!(0..2, 0..2).map(|(x, y)| [(x, y), (x + 1, y)])).collect_vec();
    let choices = dominoes.iter().map(|&cells| problem.choice(cells)).collect_vec();
    for cell in iproduct!(0..3, 0..2) {
        problem
            .exactly_one(choices.iter().copied().filter(|&choice| dominoes[choice as usize].contains(&cell)));
    }
    let page = include_str!("../../../docs/internals/frontier.md");
    let shown = page.lines().filter(|line| line.starts_with("| ") && line[2..].starts_with(char::is_numeric));
    let shown = shown.map(|line| line.rsplit('|').nth(1).unwrap().trim()).collect_vec();
    let spell =
        |layer: &Vec<(u64, u64)>| layer.iter().map(|(key, count)| format!("`{key:02b}` {count}")).join(", ");
    assert_eq!(layers(&layout(&problem)).iter().map(spell).collect_vec(), shown);
}

#[test]
fn an_exclusion_remembers_that_it_is_used() {
    let (mut problem, choices) = row(3);
    problem.exactly_one(choices);
    assert_eq!(layers(&layout(&problem)), [vec![(0, 1), (1, 1)], vec![(0, 1), (1, 2)], vec![(0, 3)]]);
}

#[test]
fn the_pairs_of_one_choice_share_a_flag() {
    let (mut problem, _) = row(3);
    problem.at_most_one([0, 2]);
    problem.at_most_one([1, 2]);
    assert_eq!(layers(&layout(&problem))[1..], [vec![(0, 1), (1, 3)], vec![(0, 5)]]);
}

#[test]
fn a_clause_may_be_met_by_a_choice_that_is_not_made() {
    let (mut problem, _) = row(3);
    problem.any_of([0, 2], [1]);
    assert_eq!(layers(&layout(&problem))[1..], [vec![(0, 1), (1, 3)], vec![(0, 7)]]);
}

#[test]
fn a_parity_toggles() {
    let (mut problem, choices) = row(3);
    problem.odd(choices);
    assert_eq!(layers(&layout(&problem))[1..], [vec![(0, 2), (1, 2)], vec![(0, 4)]]);
}

#[test]
fn a_total_that_cannot_reach_its_range_is_dropped_at_once() {
    let (mut problem, choices) = row(3);
    problem.sum(4..=5, choices.into_iter().zip([3, 2, 1]));
    assert_eq!(layers(&layout(&problem)), [vec![(3, 1)], vec![(3, 1), (5, 1)], vec![(4, 2)]]);
}

#[test]
fn totals_that_are_sure_to_end_within_their_range_are_one_state() {
    let (mut problem, choices) = row(4);
    problem.sum(2.., choices.into_iter().map(|choice| (choice, 1)));
    assert_eq!(layers(&layout(&problem))[2..], [vec![(1, 3), (2, 4)], vec![(2, 11)]]);
}

#[test]
fn a_total_leaves_room_for_the_clauses_to_come() {
    let (mut problem, choices) = row(4);
    problem.any_of([choices[2], choices[3]], []);
    problem.exactly(1, choices);
    assert_eq!(layers(&layout(&problem))[..2], [vec![(0, 1)], vec![(0, 1)]]);
}

#[test]
fn a_graph_is_accepted_only_once_it_is_finished() {
    let accepted = |problem: &Problem| {
        let layout = layout(problem);
        let last = layers(&layout).pop().unwrap().into_iter();
        last.map(|(key, count)| (layout.accepted_grade(&[key]).is_some(), count)).collect_vec()
    };
    let (mut region, choices) = row(3);
    region.connected(&choices, [(0, 1), (1, 2)]);
    assert_eq!(accepted(&region), [(false, 1), (true, 6)]);

    let (mut triangles, _) = row(6);
    triangles.cycle((0..6).map(|edge| (edge, [edge, edge / 3 * 3 + (edge + 1) % 3])), []);
    assert_eq!(accepted(&triangles), [(true, 2)]);

    let (mut ring, _) = row(4);
    ring.spanning([], [], (0..4).map(|edge| (edge, [edge, (edge + 1) % 4])));
    assert_eq!(accepted(&ring), [(true, 5)]);
}

#[test]
fn a_saved_sweep_is_found_again_unless_its_key_has_another_revision() {
    let (mut problem, choices) = row(4);
    problem.exactly_one(choices);
    let memories = kinds::remember(&problem, vec![None; 4]);
    let from_the_right = Order::along(&problem, &memories, &DIRECTIONS[3]);
    let saved = Layout::new(&problem, memories, from_the_right).unwrap().id();
    let job = Job::plain(&problem);
    assert!(Sweep::continuing(job, &saved).is_some());
    assert!(Sweep::continuing(job, &SweepId { name: None, ..saved.clone() }).is_some());
    assert!(Sweep::continuing(job, &SweepId { revision: KEY_REVISION + 1, ..saved }).is_none());
}

/// A board with no two pieces on cells that attack each other.
fn board(side: i32, attacks: impl Fn((i32, i32), (i32, i32)) -> bool) -> Problem {
    let (mut problem, cells) = (Problem::new(), iproduct!(0..side, 0..side).collect_vec());
    let choices = cells.iter().map(|&cell| problem.choice([cell])).collect_vec();
    for ((&a, &first), (&b, &second)) in iproduct!(cells.iter().zip(&choices), cells.iter().zip(&choices)) {
        if first < second && attacks(a, b) {
            problem.at_most_one([first, second]);
        }
    }
    problem
}

#[test]
fn a_half_is_joined_across_its_middle_column() {
    let wazirs = board(7, |(x, y), (u, v)| (x - u).abs() + (y - v).abs() == 1);
    let mirror = wazirs.choices().map(|choice| (6 - choice / 7) * 7 + choice % 7).collect_vec();
    let (layout, settings) = (layout(&wazirs), Settings::default());
    let half = Half::new(&layout, &[mirror]).unwrap();
    assert_eq!((half.start, half.end), (21, 28));
    assert!(half.suits(34.0) && !half.suits(11.0));
    let swept = count::count(
        &layout,
        Some(&half),
        Headway::none(&layout),
        Cutoff::NONE,
        &|_| false,
        &Run::new(&settings),
    );
    let Swept { tally, history, .. } = swept.unwrap();
    assert_eq!((tally, history.last().step), (Some(Tally::of(1_280_128_950u32)), 21));
}

#[test]
fn the_columns_of_rooks_are_twins_unless_a_later_row_tells_them_apart() {
    let mut rooks = board(5, |_, _| false);
    for (stride, line) in iproduct!([1, 5], 0..5) {
        rooks.exactly_one((0..5).map(|place| line * (6 - stride) + place * stride));
    }
    let twins = |rooks: &Problem| {
        let order = Order::line_by_line(rooks, &kinds::remember(rooks, vec![None; 25])).unwrap();
        order.twins.iter().map(|sets| sets.iter().map(Vec::len).sum()).collect::<Vec<usize>>()
    };
    assert_eq!(twins(&rooks), [5, 5, 5, 5, 0]);
    rooks.grade(12, 1);
    assert_eq!(twins(&rooks), [4, 4, 5, 5, 0]);
}

#[test]
fn a_state_is_dropped_as_soon_as_it_strands_a_required_flag() {
    let (mut problem, _) = row(4);
    problem.exactly_one([0, 3]);
    problem.at_most_one([1, 2, 3]);
    assert_eq!(layers(&layout(&problem))[1].len(), 3);
}

#[test]
fn a_prefix_carries_a_sweep_on_but_only_where_the_steps_are_the_same() {
    let path = |length: i32, reach: u32| {
        let (mut problem, choices) = row(length);
        for window in choices.windows(reach as usize) {
            problem.at_most_one(window.iter().copied());
        }
        problem
    };
    let (prefixes, settings) = (Prefixes::default(), Settings::default());
    let count = |problem| prefixes.count(&problem, &Run::new(&settings)).unwrap();
    prefixes.start(&path(10, 2));
    assert_eq!(count(path(11, 2)), Some(Tally::of(233u32)));
    assert_eq!(count(path(12, 3)), None);
    assert_eq!(count(path(13, 2)), Some(Tally::of(610u32)));
    assert_eq!(count(path(5, 2)), None);
}

#[test]
fn a_torus_is_a_trace_with_one_case_for_each_bracelet_and_its_layers_are_ranked() {
    struct Motions(u32);
    impl Action for Motions {
        fn order(&self) -> usize {
            4 * self.0 as usize
        }

        /// Each shifts down, and may reflect either way.
        fn image(&self, element: usize, choice: Choice) -> Choice {
            let (side, element) = (self.0, element as u32);
            let reflected =
                |value: u32, bit: u32| if element & bit == 0 { value } else { (side - value) % side };
            reflected(choice / side, 1) * side + (reflected(choice % side, 2) + element / 4) % side
        }
    }
    impl Symmetry for Motions {
        fn claimed_order(&self) -> usize {
            self.order()
        }

        fn checked(&self) -> Option<&dyn Action> {
            Some(self)
        }
    }
    let apart = |a: i32, b: i32| (a - b).abs().min(14 - (a - b).abs());
    let wazirs = board(14, |(x, y), (u, v)| apart(x, u) + apart(y, v) == 1);
    let (layout, settings, is_ranked) = (layout(&wazirs), Settings::default(), Cell::new(false));
    let trace = Trace::new(&layout, Job { problem: &wazirs, symmetry: Some(&Motions(14)) }).unwrap();
    assert_eq!((trace.saving(), trace.half_end()), (2 * 28, Some(8 * 14)));
    let watch = |builder: &Builder| {
        is_ranked.update(|is_ranked| is_ranked || builder.ranked().is_some());
        false
    };
    let run = Run::new(&settings);
    let traced = trace.count(&layout, Cutoff::NONE, &watch, &run).unwrap();
    let plain = count::count(&layout, None, Headway::none(&layout), Cutoff::NONE, &|_| false, &run).unwrap();
    // The 843 first columns fall into 49 classes, and the last layer has each with every middle column.
    assert!(is_ranked.get() && traced.history.last().states == 49.0 * 843.0);
    assert_eq!(traced.tally, plain.tally);
}

#[test]
fn prices_bound_a_cover_as_its_linear_programme_does() {
    // Each of seven points in a ring is met by itself or by the next, which takes seven halves.
    let (mut problem, choices) = row(7);
    for point in 0..7 {
        problem.any_of([choices[point], choices[(point + 1) % 7]], []);
    }
    problem.exactly(4, choices);
    assert_eq!((prices::least_total(&problem), layout(&problem).prices.len()), (4, 1));
}
