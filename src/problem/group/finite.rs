//! What is common to the motions of a board and the permutations of a problem's choices.

use std::hash::Hash;

use num_integer::Integer;
use rustc_hash::FxHashSet;

pub trait FiniteGroup: Sync {
    type Element: Copy + Eq + Hash + Sync;

    fn order(&self) -> usize;

    /// The identity is the first.
    fn element(&self, index: usize) -> Self::Element;

    fn generators(&self) -> Vec<Self::Element>;

    /// The element that does `inner` and then `outer`.
    fn compose(&self, outer: &Self::Element, inner: &Self::Element) -> Self::Element;

    /// The element as it looks after everything has been moved by `by`.
    fn conjugate(&self, element: &Self::Element, by: &Self::Element) -> Self::Element;

    fn elements(&self) -> impl Iterator<Item = Self::Element> {
        (0..self.order()).map(|index| self.element(index))
    }
}

/// All the products of the generators, the shortest first. Of one generator, those are its powers in order. From
/// anything else than the identity, they are its orbit.
pub fn closure<G, E: Copy + Eq + Hash>(start: E, generators: &[G], compose: impl Fn(&G, &E) -> E) -> Vec<E> {
    let (mut elements, mut seen) = (vec![start], FxHashSet::from_iter([start]));
    let mut next = 0;
    while let Some(&element) = elements.get(next) {
        for product in generators.iter().map(|generator| compose(generator, &element)) {
            if seen.insert(product) {
                elements.push(product);
            }
        }
        next += 1;
    }
    elements
}

/// Whether an element carries the group that these generate onto itself. That group should be small.
pub fn normalises<'a, G: FiniteGroup>(
    group: &'a G,
    generators: &'a [G::Element],
) -> impl Fn(&G::Element) -> bool + 'a {
    let subgroup = FxHashSet::from_iter(closure(group.element(0), generators, |a, b| group.compose(a, b)));
    move |by| generators.iter().all(|own| subgroup.contains(&group.conjugate(own, by)))
}

/// Whether all of the group does.
pub fn is_normal<G: FiniteGroup>(generators: &[G::Element], group: &G) -> bool {
    group.generators().iter().all(normalises(group, generators))
}

/// Elements that generate conjugate cyclic subgroups fix equally many solutions, and form one class here.
/// Returns the first element of each class with its size, from the identity on.
pub fn cyclic_classes<G: FiniteGroup>(group: &G) -> Vec<(G::Element, usize)> {
    let (generators, mut seen, mut cyclic_classes) = (group.generators(), FxHashSet::default(), Vec::new());
    for element in group.elements() {
        if seen.contains(&element) {
            continue;
        }
        let powers = closure(group.element(0), &[element], |a, b| group.compose(a, b));
        let generates_all = |exponent: &usize| powers.len().gcd(exponent) == 1;
        let mut stack: Vec<_> =
            (0..powers.len()).filter(generates_all).map(|exponent| powers[exponent]).collect();
        let before = seen.len();
        while let Some(member) = stack.pop() {
            if seen.insert(member) {
                stack.extend(generators.iter().map(|by| group.conjugate(&member, by)));
            }
        }
        cyclic_classes.push((element, seen.len() - before));
    }
    debug_assert_eq!(seen.len(), group.order());
    cyclic_classes
}
