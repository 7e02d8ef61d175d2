//! Checking that a permutation of the choices maps solutions to solutions.
//!
//! It does if the image of each constraint is implied by the constraints: there are finitely many solutions,
//! so into is onto. An image is taken to be implied if it is itself a constraint, or if it is a clause or an
//! exclusion that propagation proves. So the check may refuse a true symmetry, but never passes a false one.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::choice::{Choice, Lit, Weighted, made};
use super::components::{Components, Likeness};
use super::constraint::{Between, Constraint, Sum};
use super::definition::Problem;
use super::graph::{Bond, Bonds, Cycle, Edge, Region};
use super::propagator::Propagator;
use crate::base::{Lists, Result, input};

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
    known: FxHashSet<Cow<'a, Constraint>>,
    /// Most checks never need it. `None` within means that propagation refutes the whole problem.
    propagator: Option<Option<Propagator<'a>>>,
}

impl<'a> Checker<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        // Only a graph has more than one spelling.
        let spelt = |constraint: &'a Constraint| match constraint.graph_size() {
            Some(_) => Cow::Owned(image(constraint, |choice| choice)),
            None => Cow::Borrowed(constraint),
        };
        Checker { problem, known: problem.constraints.iter().map(spelt).collect(), propagator: None }
    }

    /// Why these images of the choices are not known to be a symmetry, if they are not.
    pub fn fault(&mut self, images: &[Choice]) -> Option<String> {
        let problem = self.problem;
        debug_assert_eq!(images.len(), problem.len());
        if problem.hidden.is_some() {
            return Some("some clauses have variables of their own, on which it does not act".into());
        }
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
        for constraint in &problem.constraints {
            if !self.implies(&image(constraint, |choice| images[choice as usize])) {
                return Some(format!("it does not carry {} onto a constraint", problem.describe(constraint)));
            }
        }
        None
    }

    fn implies(&mut self, constraint: &Constraint) -> bool {
        // The vertices that groups and shapes speak of are not known by their choices.
        if let Constraint::Components(rules) = constraint
            && (rules.has_groups() || matches!(rules.likeness, Likeness::Shape(_)))
        {
            return false;
        }
        if self.known.contains(constraint) {
            return true;
        }
        // A sum or a graph could make every step of a proof go through the whole problem.
        let is_local = |c: &Constraint| matches!(c, Constraint::Clause(_)) || c.exclusive().is_some();
        let Some(propagator) =
            self.propagator.get_or_insert_with(|| Propagator::under(self.problem, is_local))
        else {
            return true;
        };
        match constraint {
            Constraint::Clause(lits) => proves_clause(propagator, lits.iter().copied()),
            Constraint::AtMostOne(choices) => proves_exclusion(propagator, choices),
            Constraint::ExactlyOne(choices) => {
                proves_exclusion(propagator, choices)
                    && proves_clause(propagator, choices.iter().copied().map(made))
            }
            _ => false,
        }
    }
}

fn proves_clause(propagator: &mut Propagator, lits: impl Iterator<Item = Lit>) -> bool {
    !propagator.allows(&lits.map(|lit| !lit).collect_vec())
}

/// Whether making any of the choices rules out the later ones.
fn proves_exclusion(propagator: &mut Propagator, choices: &[Choice]) -> bool {
    let root = propagator.mark();
    for (index, &choice) in choices.iter().enumerate() {
        let is_shown = !propagator.assume(&[made(choice)])
            || choices[index + 1..].iter().all(|&later| !propagator.allows(&[made(later)]));
        propagator.rollback(&root);
        if !is_shown {
            return false;
        }
    }
    true
}

/// A constraint with its choices permuted, in one spelling.
fn image(constraint: &Constraint, moved: impl Fn(Choice) -> Choice) -> Constraint {
    let choices =
        |choices: &[Choice]| choices.iter().map(|&choice| moved(choice)).sorted_unstable().collect();
    let terms =
        |terms: &[Weighted]| terms.iter().map(|&(c, weight)| (moved(c), weight)).sorted_unstable().collect();
    let lit = |lit: Lit| Lit::new(moved(lit.vidx32()), lit.is_neg());
    let bonds = |graph: &Bonds| {
        let edges = graph.bonds.iter().map(|bond| (lit(bond.on), bond.ends)).collect();
        let (_, edges) = respelt(&vec![true; graph.vertices], edges);
        Bonds {
            vertices: graph.vertices,
            bonds: edges.into_iter().map(|(on, ends)| Bond { ends, on }).collect(),
        }
    };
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
        Constraint::Cases(cases) => Constraint::Cases(
            cases.iter().filter_map(|case| case.renamed(&moved)).sorted_unstable().collect(),
        ),
        Constraint::Spanning(graph) => Constraint::Spanning(bonds(graph)),
        Constraint::Acyclic(graph) => Constraint::Acyclic(bonds(graph)),
        Constraint::Components(rules) => Constraint::Components(Box::new(Components {
            graph: bonds(&rules.graph),
            digits: rules.digits.iter().map(|&digit| moved(digit)).collect(),
            ..(**rules).clone()
        })),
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

/// The symmetries as permutations, unless one of them fails the check.
pub fn claimed_symmetries(problem: &Problem) -> Result<Vec<Vec<Choice>>> {
    let mut checker = None;
    let mut generators = Vec::new();
    for (number, pairs) in (1..).zip(&problem.symmetries) {
        let wrong = |fault: String| input!("symmetry {number} is not one of this problem: {fault}");
        let images = images(problem, pairs).map_err(wrong)?;
        if let Some(fault) = checker.get_or_insert_with(|| Checker::new(problem)).fault(&images) {
            return Err(wrong(fault));
        }
        generators.push(images);
    }
    Ok(generators)
}

/// The image of every choice, or what is wrong with the pairs.
fn images(problem: &Problem, pairs: &[(Choice, Choice)]) -> std::result::Result<Vec<Choice>, String> {
    let mut listed = vec![None; problem.len()];
    for &(choice, image) in pairs {
        match listed.get_mut(choice as usize) {
            None => return Err(format!("it moves choice {choice}, but there are only {}", problem.len())),
            Some(Some(earlier)) if *earlier != image => {
                return Err(format!("it gives {} two images", problem.name(choice)));
            }
            Some(listed) => *listed = Some(image),
        }
    }
    Ok(problem.choices().zip(listed).map(|(choice, image)| image.unwrap_or(choice)).collect())
}
