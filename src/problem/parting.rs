//! Propagation on a graph that is being cut into components.
//!
//! A *class* is a set of vertices that are known to share a component. A *region* is one that the bonds which may yet be
//! on connect. Each component is a union of classes within one region, and once all is decided the three are the same.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::choice::Lit;
use super::components::{Components, Likeness};
use super::graph::Bond;
use super::trail::Trail;
use crate::base::{Lists, UnionFind};

/// Sets the literals that the constraint forces. False if it cannot be met.
pub fn propagate(rules: &Components, trail: &mut Trail) -> bool {
    let truth = |on: Lit| trail.values[on.vidx()].map(|value| value == on.is_pos());
    let (class_of, classes) = classes(rules, |on| truth(on) == Some(true));
    let (region_of, regions) = rules.graph.parts(|on| truth(on) != Some(false));
    let pair = |ends: [u32; 2]| {
        let [a, b] = ends.map(|end| class_of[end as usize]);
        [a.min(b), a.max(b)]
    };
    let cuts = rules.graph.bonds.iter().filter(|bond| truth(bond.on) == Some(false));
    let foes: FxHashSet<[u32; 2]> = cuts.clone().map(|bond| pair(bond.ends)).collect();
    let class_sizes = sizes(&class_of, classes);
    // For each class, the groups that it may get no second vertex of.
    let members =
        (0..).zip(&rules.apart).flat_map(|(group, members)| members.iter().map(move |&v| (v, group)));
    let shunned: Lists<u32> =
        Lists::grouped(classes, members.map(|(vertex, group)| (class_of[vertex as usize], group)));

    let is_in_one_region = |group: &Vec<u32>| group.iter().map(|&v| region_of[v as usize]).all_equal();
    let is_possible = foes.iter().all(|[a, b]| a != b)
        && class_sizes.iter().all(|size| size <= rules.sizes.end())
        && shunned.iter().all(|groups| groups.windows(2).all(|two| two[0] != two[1]))
        && rules.together.iter().all(is_in_one_region)
        && classes as u32 >= *rules.number.start()
        && regions_can_be_cut(rules, &region_of, regions, cuts);
    if !is_possible {
        return false;
    }

    let open = rules.graph.bonds.iter().filter(|bond| trail.is_open(bond.on)).collect_vec();
    for bond in &open {
        let [a, b] = pair(bond.ends);
        let [of_a, of_b] = [a, b].map(|class| &shunned[class as usize]);
        let must_part = || {
            foes.contains(&[a, b])
                || class_sizes[a as usize] + class_sizes[b as usize] > *rules.sizes.end()
                || classes as u32 == *rules.number.start()
                || of_a.iter().any(|group| of_b.contains(group))
        };
        // After folding, another bond may have taken the same choice the other way.
        if (a == b && !trail.set(bond.on)) || (a != b && must_part() && !trail.set(!bond.on)) {
            return false;
        }
    }
    !open.is_empty() || finish(rules, &region_of, regions, trail)
}

fn classes(rules: &Components, is_on: impl Fn(Lit) -> bool) -> (Vec<u32>, usize) {
    let mut classes = UnionFind::new(rules.graph.vertices);
    for bond in rules.graph.bonds.iter().filter(|bond| is_on(bond.on)) {
        classes.join(bond.ends[0], bond.ends[1]);
    }
    for (&a, &b) in rules.together.iter().flat_map(|group| group.iter().tuple_windows()) {
        classes.join(a, b);
    }
    classes.numbered()
}

fn sizes(set_of: &[u32], sets: usize) -> Vec<u32> {
    let mut sizes = vec![0; sets];
    for &set in set_of {
        sizes[set as usize] += 1;
    }
    sizes
}

/// Whether each region can be made up of the sizes, and all of them of few enough components.
fn regions_can_be_cut<'a>(
    rules: &Components,
    region_of: &[u32],
    regions: usize,
    cuts: impl Iterator<Item = &'a Bond>,
) -> bool {
    let mut has_cut = vec![false; regions];
    for [a, b] in cuts.map(|bond| bond.ends.map(|end| region_of[end as usize])) {
        has_cut[a as usize] |= a == b;
    }
    let mut fewest = 0;
    for (size, has_cut) in sizes(region_of, regions).into_iter().zip(has_cut) {
        let (least, most) = rules.numbers_for(size).into_inner();
        let least = least.max(1 + u32::from(has_cut));
        if least > most {
            return false;
        }
        fewest += least;
    }
    fewest <= *rules.number.end()
}

/// What can be said only once every bond is decided.
fn finish(rules: &Components, part_of: &[u32], parts: usize, trail: &mut Trail) -> bool {
    let are_alike = rules.likeness == Likeness::Nothing
        || rules.likeness.holds(&Lists::grouped(parts, part_of.iter().copied().zip(0..)));
    are_alike && rules.spelling(parts as u32).all(|(digit, value)| trail.set(Lit::new(digit, !value)))
}
