//! Whole layers of tiny problems, one step at a time.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::compile::Compiler;
use super::key::Key;
use super::kinds::{self, KEY_REVISION};
use super::layout::Layout;
use super::order::{DIRECTIONS, Order};
use super::saver;
use super::sweep::Sweep;
use crate::journal::SweepId;
use crate::problem::{Choice, Problem};

fn layout<'a>(problem: &'a Problem) -> Layout<'a> {
    let memories = kinds::remember(problem, vec![None; problem.len()]);
    let order = Order::along(problem, &memories, &DIRECTIONS[1]);
    Layout::new(problem, memories, order).unwrap()
}

/// Each layer after the first, as keys and counts.
fn layers(layout: &Layout) -> Vec<Vec<(u64, u64)>> {
    let (mut compiler, mut layers) = (Compiler::new(layout), vec![vec![(0, 1)]]);
    for _ in &layout.steps {
        let (step, mut next) = (compiler.next::<1>(), BTreeMap::new());
        for &(key, count) in layers.last().unwrap() {
            step.successors(&Key([key]), |key| *next.entry(key.0[0]).or_default() += count);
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
    let page = include_str!("../../../docs/frontier.md");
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
    assert_eq!(layers(&layout(&problem)), [vec![(3, 1)], vec![(3, 1), (5, 1)], vec![(4, 1), (5, 1)]]);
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
    let saved = saver::identify(&Layout::new(&problem, memories, from_the_right).unwrap());
    assert!(Sweep::continuing(&problem, &saved).is_some());
    assert!(Sweep::continuing(&problem, &SweepId { name: None, ..saved.clone() }).is_some());
    assert!(Sweep::continuing(&problem, &SweepId { revision: KEY_REVISION + 1, ..saved }).is_none());
}
