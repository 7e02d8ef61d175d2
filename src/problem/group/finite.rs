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

/// Elements are *kin* if they generate conjugate cyclic subgroups, and so fix equally many solutions.
/// Returns the first element of each kinship with its size, from the identity on.
pub fn kinships<G: FiniteGroup>(group: &G) -> Vec<(G::Element, usize)> {
    let (generators, mut seen, mut kinships) = (group.generators(), FxHashSet::default(), Vec::new());
    for element in group.elements() {
        if seen.contains(&element) {
            continue;
        }
        let powers = closure(group.element(0), &[element], |a, b| group.compose(a, b));
        let generates_all = |exponent: &usize| powers.len().gcd(exponent) == 1;
        let mut stack: Vec<_> =
            (0..powers.len()).filter(generates_all).map(|exponent| powers[exponent]).collect();
        let before = seen.len();
        while let Some(kin) = stack.pop() {
            if seen.insert(kin) {
                stack.extend(generators.iter().map(|by| group.conjugate(&kin, by)));
            }
        }
        kinships.push((element, seen.len() - before));
    }
    debug_assert_eq!(seen.len(), group.order());
    kinships
}
