//! Checking that a permutation of the choices maps solutions to solutions.
//!
//! It does if the image of each constraint is implied by the constraints: there are finitely many solutions,
//! so into is onto. An image is taken to be implied if it is itself a constraint, or if it is an at-most-one
//! whose pairs are all excluded already. So the check may refuse a true symmetry, but never passes a false one.

use itertools::Itertools;

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::choice::{Choice, Lit, made};
use super::constraint::{Between, Constraint, Sum, Weighted};
use super::definition::Problem;
use super::graph::{Bond, Cycle, Edge, Region, Spanning};
use crate::lists::Lists;

/// A group of permutations of the choices, each of which maps solutions to solutions.
pub trait Action: Sync {
    fn order(&self) -> usize;

    /// The image of a choice that is not derived.
    fn image(&self, element: usize, choice: Choice) -> Choice;
}

/// A group that is said to keep a problem. Its elements can be had only through the check.
pub trait Symmetry: Sync {
    fn claimed_order(&self) -> usize;

    /// `None` unless the group is shown to keep the constraints. The check is made once, when first needed.
    fn checked(&self) -> Option<&dyn Action>;
}

/// The constraints of a problem, in a form in which their images can be looked up.
pub struct Checker<'a> {
    problem: &'a Problem,
    constraints: Vec<Cow<'a, Constraint>>,
    known: FxHashSet<Cow<'a, Constraint>>,
    /// For each choice, the exclusions that hold it, in order. Most checks never need them.
    exclusions_of: OnceCell<Lists<u32>>,
}

impl<'a> Checker<'a> {
    /// A symmetry does not act on derived choices, so the constraints that define those are passed over.
    /// One that is simply fixed, as the edge that closes a path is, stays in place.
    pub fn new(problem: &'a Problem, stated: &'a [Constraint]) -> Self {
        let mut is_known: Vec<bool> = problem.choices().map(|c| problem.defining().contains(&c)).collect();
        for constraint in stated {
            if let Constraint::Clause(lits) = constraint
                && let [lit] = lits[..]
            {
                is_known[lit.vidx()] = true;
            }
        }
        let is_checked = |constraint: &&Constraint| {
            problem.first_derived.is_none() || constraint.choices().iter().all(|&c| is_known[c as usize])
        };
        let spelt = |constraint: &'a Constraint| match constraint.graph_size() {
            Some(_) => Cow::Owned(image(constraint, |choice| choice)),
            None => Cow::Borrowed(constraint),
        };
        let constraints = stated.iter().filter(is_checked).map(spelt).collect_vec();
        Checker {
            problem,
            known: constraints.iter().cloned().collect(),
            constraints,
            exclusions_of: OnceCell::new(),
        }
    }

    /// Why these images of the defining choices are not known to be a symmetry, if they are not.
    pub fn fault(&self, images: &[Choice]) -> Option<String> {
        let problem = self.problem;
        debug_assert_eq!(images.len(), problem.defining().len());
        let mut is_hit = vec![false; images.len()];
        for (choice, &image) in (0..).zip(images) {
            match is_hit.get_mut(image as usize) {
                None => {
                    return Some(format!(
                        "it sends {} to a choice that does not exist",
                        problem.name(choice)
                    ));
                }
                Some(true) => return Some(format!("it sends two choices to {}", problem.name(image))),
                Some(is_hit) => *is_hit = true,
            }
            if problem.grade_at(choice) != problem.grade_at(image) {
                return Some(format!(
                    "{} and its image {} differ in grade",
                    problem.name(choice),
                    problem.name(image)
                ));
            }
        }
        let moved = |choice: Choice| images.get(choice as usize).copied().unwrap_or(choice);
        let stray = self.constraints.iter().find(|constraint| !self.implies(image(constraint, moved)))?;
        Some(format!("it does not carry {} onto a constraint", problem.describe(stray)))
    }

    fn implies(&self, constraint: Constraint) -> bool {
        if self.known.contains(&constraint) {
            return true;
        }
        let Constraint::AtMostOne(choices) = constraint else { return false };
        let exclusions_of = self.exclusions_of.get_or_init(|| {
            let exclusions =
                (0..).zip(&self.constraints).filter_map(|(index, c)| Some((index, c.exclusive()?)));
            let members = exclusions.flat_map(|(index, choices)| choices.iter().map(move |&c| (c, index)));
            Lists::grouped(self.problem.len(), members)
        });
        choices.iter().array_combinations().all(|[&a, &b]| {
            exclusions_of[a as usize]
                .iter()
                .any(|shared| exclusions_of[b as usize].binary_search(shared).is_ok())
        })
    }
}

/// A constraint with its choices permuted, in one spelling.
fn image(constraint: &Constraint, moved: impl Fn(Choice) -> Choice) -> Constraint {
    let choices =
        |choices: &[Choice]| choices.iter().map(|&choice| moved(choice)).sorted_unstable().collect();
    let terms =
        |terms: &[Weighted]| terms.iter().map(|&(c, weight)| (moved(c), weight)).sorted_unstable().collect();
    let lit = |lit: Lit| Lit::new(moved(lit.vidx32()), lit.is_neg());
    match constraint {
        Constraint::Clause(lits) => {
            Constraint::Clause(lits.iter().copied().map(lit).sorted_unstable().collect())
        }
        Constraint::AtMostOne(own) => Constraint::AtMostOne(choices(own)),
        Constraint::ExactlyOne(own) => Constraint::ExactlyOne(choices(own)),
        Constraint::Odd(own) => Constraint::Odd(choices(own)),
        Constraint::Even(own) => Constraint::Even(choices(own)),
        Constraint::Sum(sum) => Constraint::Sum(Sum { terms: terms(&sum.terms), ..*sum }),
        Constraint::Between(sum) => Constraint::Between(Between { terms: terms(&sum.terms), ..*sum }),
        Constraint::Connected(region) => {
            let members = region.members.iter().map(|&member| moved(member)).collect_vec();
            let number = ranks(&members);
            let pairs = region.pairs.iter().map(|&pair| renumbered(pair, &number)).sorted_unstable().dedup();
            Constraint::Connected(Region { members: choices(&region.members), pairs: pairs.collect() })
        }
        Constraint::Spanning(graph) => {
            let edges = graph.bonds.iter().map(|bond| (lit(bond.on), bond.ends)).collect();
            let (_, edges) = respelt(&vec![true; graph.vertices], edges);
            let bonds = edges.into_iter().map(|(on, ends)| Bond { ends, on }).collect();
            Constraint::Spanning(Spanning { vertices: graph.vertices, bonds })
        }
        Constraint::Cycle(cycle) => {
            let edges = cycle.edges.iter().map(|edge| (made(moved(edge.choice)), edge.ends)).collect();
            let (required, edges) = respelt(&cycle.required, edges);
            let edges = edges.into_iter().map(|(on, ends)| Edge { ends, choice: on.vidx32() }).collect();
            Constraint::Cycle(Cycle { required, edges })
        }
    }
}

type Edges = Vec<(Lit, [u32; 2])>;

/// The same graph, with its vertices numbered in the order of the literals at them. Graphs that come out
/// equal are isomorphic, however ties were broken.
fn respelt(required: &[bool], mut edges: Edges) -> (Vec<bool>, Edges) {
    edges.sort_unstable();
    let ends = edges.iter().flat_map(|(on, ends)| ends.map(|end| (end, on.lidx() as u32)));
    let stars = Lists::grouped(required.len(), ends);
    let number = ranks(&stars.iter().zip(required).collect_vec());
    let mut reordered = vec![false; required.len()];
    for (&place, &is_required) in number.iter().zip(required) {
        reordered[place as usize] = is_required;
    }
    (
        reordered,
        edges.into_iter().map(|(on, ends)| (on, renumbered(ends, &number))).sorted_unstable().collect(),
    )
}

/// The place of each key in sorted order.
fn ranks(keys: &[impl Ord]) -> Vec<u32> {
    let mut ranks = vec![0; keys.len()];
    for (rank, index) in (0..).zip((0..keys.len()).sorted_by_key(|&index| &keys[index])) {
        ranks[index] = rank;
    }
    ranks
}

fn renumbered(ends: [u32; 2], number: &[u32]) -> [u32; 2] {
    let [u, v] = ends.map(|end| number[end as usize]);
    [u.min(v), u.max(v)]
}
