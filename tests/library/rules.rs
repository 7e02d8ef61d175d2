//! Constraints as plain data that proptest can draw and shrink, each with its meaning from the definition.

use std::collections::BTreeSet;

use boardsat::{Choice, Problem};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

/// A choice and its two ends.
type Edge = (Choice, [u8; 2]);

#[derive(Clone, Debug)]
pub enum Rule {
    AnyOf(Vec<Choice>, Vec<Choice>),
    AtMostOne(Vec<Choice>),
    ExactlyOne(Vec<Choice>),
    Exactly(u32, Vec<Choice>),
    Sum(u32, Option<u32>, Vec<(Choice, u32)>),
    /// The ranges, the choices that are counted, and those that the condition wants chosen and unchosen.
    CountIn(Vec<(u32, u32)>, Vec<Choice>, Vec<Choice>, Vec<Choice>),
    Parity(bool, Vec<Choice>),
    Connected(Vec<Choice>, Vec<(Choice, Choice)>),
    Spanning(Vec<Edge>, Vec<Edge>),
    Acyclic(Vec<Edge>),
    /// Of the vertices 0 to 4, with the ranges of their number and their sizes.
    Components(Vec<Edge>, [u32; 2], [u32; 2]),
    Cycle(Vec<Edge>, Vec<u8>),
    /// From vertex 0 to vertex 1.
    Path(Vec<Edge>, Vec<u8>),
}

pub fn rule(choices: u32) -> impl Strategy<Value = Rule> {
    let some = move || vec(0..choices, 0..6);
    let edges =
        move |most| vec((0..choices, (0..5u8, 1..5u8).prop_map(|(u, step)| [u, (u + step) % 5])), 0..most);
    let through = || vec(0..5u8, 0..3);
    let few = move || vec(0..choices, 0..3);
    let ranges = vec((0..5u32, 0..3u32).prop_map(|(least, more)| (least, least + more * more)), 0..3);
    prop_oneof![
        (ranges, vec(0..choices, 0..8), few(), few())
            .prop_map(|(ranges, listed, chosen, unchosen)| Rule::CountIn(ranges, listed, chosen, unchosen)),
        edges(9).prop_map(Rule::Acyclic),
        (edges(9), [0..4u32, 2..7u32], [0..3u32, 1..7u32])
            .prop_map(|(cuts, number, sizes)| Rule::Components(cuts, number, sizes)),
        (some(), some()).prop_map(|(chosen, unchosen)| Rule::AnyOf(chosen, unchosen)),
        some().prop_map(Rule::AtMostOne),
        some().prop_map(Rule::ExactlyOne),
        (0..4u32, vec(0..choices, 0..10)).prop_map(|(number, listed)| Rule::Exactly(number, listed)),
        (0..5u32, prop::option::of(0..9u32), vec((0..choices, prop_oneof![Just(1), 0..4u32]), 0..8))
            .prop_map(|(least, most, terms)| Rule::Sum(least, most, terms)),
        (any::<bool>(), some()).prop_map(|(is_odd, listed)| Rule::Parity(is_odd, listed)),
        (vec(0..choices, 0..12), vec((0..choices, 0..choices), 0..16))
            .prop_map(|(members, pairs)| Rule::Connected(members, pairs)),
        (edges(8), edges(5)).prop_map(|(links, cuts)| Rule::Spanning(links, cuts)),
        (edges(11), through()).prop_map(|(edges, through)| Rule::Cycle(edges, through)),
        (edges(11), through()).prop_map(|(edges, through)| Rule::Path(edges, through)),
    ]
}

fn is_connected<V: Ord + Copy>(vertices: &BTreeSet<V>, edges: &[[V; 2]]) -> bool {
    let mut reached: BTreeSet<V> = vertices.first().copied().into_iter().collect();
    for (_, ends) in vertices.iter().cartesian_product(edges) {
        if ends.iter().any(|end| reached.contains(end)) {
            reached.extend(ends);
        }
    }
    reached == *vertices
}

impl Rule {
    pub fn state(&self, problem: &mut Problem) {
        match self.clone() {
            Rule::AnyOf(chosen, unchosen) => problem.any_of(chosen, unchosen),
            Rule::AtMostOne(listed) => problem.at_most_one(listed),
            Rule::ExactlyOne(listed) => problem.exactly_one(listed),
            Rule::Exactly(number, listed) => problem.exactly(number, listed),
            Rule::Sum(least, Some(most), terms) => problem.sum(least..=most, terms),
            Rule::Sum(least, None, terms) => problem.sum(least.., terms),
            Rule::CountIn(ranges, listed, chosen, unchosen) => problem.count_in(
                ranges.into_iter().map(|(least, most)| least..=most),
                listed,
                chosen,
                unchosen,
            ),
            Rule::Acyclic(edges) => problem.acyclic(edges),
            Rule::Components(cuts, [fewest, most], [least, greatest]) => {
                problem.components(0..5, cuts, fewest..=most, least..=greatest)
            }
            Rule::Parity(true, listed) => problem.odd(listed),
            Rule::Parity(false, listed) => problem.even(listed),
            Rule::Connected(members, pairs) => problem.connected(&members, pairs),
            Rule::Spanning(links, cuts) => problem.spanning([], links, cuts),
            Rule::Cycle(edges, through) => problem.cycle(edges, through),
            Rule::Path(edges, through) => problem.path(edges, [0, 1], through),
        }
    }

    /// Bit c of `set` says whether choice c is made.
    pub fn holds(&self, set: u32) -> bool {
        let bit = |choice: Choice| set >> choice & 1;
        let number = |listed: &[Choice]| listed.iter().map(|&choice| bit(choice)).sum::<u32>();
        let with = |value, edges: &[Edge]| {
            edges.iter().filter(|edge| bit(edge.0) == value).map(|edge| edge.1).collect_vec()
        };
        let is_walk = |edges: &[Edge], ends: &[u8], through: &[u8]| {
            let chosen = with(1, edges);
            let visited: BTreeSet<u8> = chosen.iter().flatten().chain(ends).chain(through).copied().collect();
            let degree = |vertex| chosen.iter().flatten().filter(|&end| end == vertex).count();
            let has_degrees =
                visited.iter().all(|vertex| degree(vertex) == if ends.contains(vertex) { 1 } else { 2 });
            !chosen.is_empty() && has_degrees && is_connected(&visited, &chosen)
        };
        match self {
            Rule::AnyOf(chosen, unchosen) => number(chosen) > 0 || number(unchosen) < unchosen.len() as u32,
            Rule::AtMostOne(listed) => number(listed) <= 1,
            Rule::ExactlyOne(listed) => number(listed) == 1,
            Rule::Exactly(wanted, listed) => number(listed) == *wanted,
            Rule::Sum(least, most, terms) => (*least..=most.unwrap_or(u32::MAX))
                .contains(&terms.iter().map(|&(choice, weight)| bit(choice) * weight).sum()),
            Rule::CountIn(ranges, listed, chosen, unchosen) => {
                let applies = number(chosen) == chosen.len() as u32 && number(unchosen) == 0;
                !applies || ranges.iter().any(|&(least, most)| (least..=most).contains(&number(listed)))
            }
            Rule::Acyclic(edges) => {
                // Any set of vertices of a forest holds fewer edges than it has members.
                let chosen = with(1, edges);
                let inside = |set: &[u8]| {
                    chosen.iter().filter(|ends| ends.iter().all(|end| set.contains(end))).count()
                };
                (0..5).powerset().skip(1).all(|set| inside(&set) < set.len())
            }
            Rule::Components(cuts, [fewest, most], [least, greatest]) => {
                let mut part_of = [0, 1, 2, 3, 4];
                for [u, v] in with(0, cuts) {
                    let [old, new] = [u, v].map(|end| part_of[usize::from(end)]);
                    part_of = part_of.map(|part| if part == old { new } else { part });
                }
                let sizes = part_of.iter().counts();
                with(1, cuts).iter().all(|&[u, v]| part_of[usize::from(u)] != part_of[usize::from(v)])
                    && (*fewest..=*most).contains(&(sizes.len() as u32))
                    && sizes.values().all(|&size| (*least..=*greatest).contains(&(size as u32)))
            }
            Rule::Parity(is_odd, listed) => (number(listed) % 2 == 1) == *is_odd,
            Rule::Connected(members, pairs) => {
                let chosen: BTreeSet<Choice> =
                    members.iter().copied().filter(|&choice| bit(choice) == 1).collect();
                let inside = pairs
                    .iter()
                    .map(|&(a, b)| [a, b])
                    .filter(|ends| ends.iter().all(|end| chosen.contains(end)));
                !chosen.is_empty() && is_connected(&chosen, &inside.collect_vec())
            }
            Rule::Spanning(links, cuts) => {
                let vertices = links.iter().chain(cuts).flat_map(|edge| edge.1).collect();
                is_connected(&vertices, &[with(1, links), with(0, cuts)].concat())
            }
            Rule::Cycle(edges, through) => is_walk(edges, &[], through),
            Rule::Path(edges, through) => is_walk(edges, &[0, 1], through),
        }
    }

    /// The same rule on the images of its choices.
    pub fn moved(&self, images: &[Choice]) -> Rule {
        let image = |choice: Choice| images[choice as usize];
        let all = |listed: Vec<Choice>| listed.into_iter().map(image).collect();
        let edges =
            |edges: Vec<Edge>| edges.into_iter().map(|(choice, ends)| (image(choice), ends)).collect();
        match self.clone() {
            Rule::AnyOf(chosen, unchosen) => Rule::AnyOf(all(chosen), all(unchosen)),
            Rule::AtMostOne(listed) => Rule::AtMostOne(all(listed)),
            Rule::ExactlyOne(listed) => Rule::ExactlyOne(all(listed)),
            Rule::Exactly(number, listed) => Rule::Exactly(number, all(listed)),
            Rule::Sum(least, most, terms) => {
                Rule::Sum(least, most, terms.into_iter().map(|(c, weight)| (image(c), weight)).collect())
            }
            Rule::CountIn(ranges, listed, chosen, unchosen) => {
                Rule::CountIn(ranges, all(listed), all(chosen), all(unchosen))
            }
            Rule::Acyclic(own) => Rule::Acyclic(edges(own)),
            Rule::Components(own, number, sizes) => Rule::Components(edges(own), number, sizes),
            Rule::Parity(is_odd, listed) => Rule::Parity(is_odd, all(listed)),
            Rule::Connected(members, pairs) => {
                Rule::Connected(all(members), pairs.into_iter().map(|(a, b)| (image(a), image(b))).collect())
            }
            Rule::Spanning(links, cuts) => Rule::Spanning(edges(links), edges(cuts)),
            Rule::Cycle(own, through) => Rule::Cycle(edges(own), through),
            Rule::Path(own, through) => Rule::Path(edges(own), through),
        }
    }
}
