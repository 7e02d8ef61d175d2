//! At-most-one constraints that are encoded with hidden variables, as by a ladder, a binary code or a product.
//! Each is known by what it does, and not by its form.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::base::{Lists, UnionFind};
use crate::problem::choice::{Choice, Lit, made};
use crate::problem::definition::Problem;
use crate::problem::hidden::{Hidden, Mixed};
use crate::problem::propagator::Propagator;

/// A trial takes about the choices of a part times its clauses. All together get a few seconds at the most.
const MOST_WORK: usize = 500_000_000;

impl Hidden {
    /// The other clauses, and each set of choices of which some parts say just that at most one is made.
    pub(super) fn without_ladders(&self) -> (Hidden, Vec<Vec<Choice>>) {
        // An encoding may leave some of its pairs to plain clauses.
        let is_pair = |clause: &&Mixed| {
            clause.own.is_empty()
                && clause.choices.len() == 2
                && clause.choices.iter().all(|lit| lit.is_neg())
        };
        let parts = self.parts_by_choices();
        if parts.is_empty() {
            return (self.clone(), Vec::new());
        }
        let pairs = self.clauses.iter().filter(is_pair);
        let pairs_from = pairs.into_group_map_by(|pair| pair.choices[0].vidx32());

        let mut work_left = MOST_WORK;
        let mut rest = self.clauses.iter().map(Some).collect_vec();
        let mut groups = Vec::new();
        for (choices, indices) in parts.into_iter().filter(|(choices, _)| choices.len() > 2) {
            let pairs = choices.iter().filter_map(|choice| pairs_from.get(choice)).flatten().copied();
            let pairs = pairs.filter(|pair| choices.binary_search(&pair.choices[1].vidx32()).is_ok());
            let clauses = indices.iter().map(|&index| &self.clauses[index]).chain(pairs).collect_vec();
            let Some(left) = work_left.checked_sub(choices.len() * clauses.len()) else { continue };
            work_left = left;
            if is_at_most_one(&choices, &clauses) {
                for index in indices {
                    rest[index] = None;
                }
                groups.push(choices);
            }
        }
        (Hidden { clauses: rest.into_iter().flatten().cloned().collect(), ..*self }, groups)
    }

    /// The indices of clauses that share own variables. Parts on the same choices, as the bits of a code are, are one.
    fn parts_by_choices(&self) -> BTreeMap<Vec<Choice>, Vec<usize>> {
        let mut joined = UnionFind::new(self.variables as usize);
        for (a, b) in self.clauses.iter().flat_map(|clause| clause.own.iter().tuple_windows()) {
            joined.join(a.vidx32(), b.vidx32());
        }
        let (part_of, parts) = joined.numbered();
        let clauses = (0..).zip(&self.clauses);
        let in_parts =
            clauses.filter_map(|(index, clause)| Some((part_of[clause.own.first()?.vidx()], index)));
        let mut by_choices = BTreeMap::<_, Vec<usize>>::new();
        for indices in Lists::grouped(parts, in_parts).iter() {
            let choices = variables(indices.iter().flat_map(|&index: &usize| &self.clauses[index].choices));
            by_choices.entry(choices).or_default().extend(indices);
        }
        by_choices
    }
}

fn variables<'a>(lits: impl Iterator<Item = &'a Lit>) -> Vec<u32> {
    lits.map(|lit| lit.vidx32()).sorted_unstable().dedup().collect()
}

/// Whether propagation from each choice rules out the others, and there is a model with each alone and with none.
fn is_at_most_one(choices: &[Choice], clauses: &[&Mixed]) -> bool {
    let own = variables(clauses.iter().flat_map(|clause| &clause.own));
    let local = |among: &[u32], first: usize, lit: &Lit| {
        let place = among.binary_search(&lit.vidx32()).expect("it is of this part");
        Lit::new((first + place) as u32, lit.is_neg())
    };
    let mut part = Problem::with_choices((choices.len() + own.len()) as u32, 0);
    for clause in clauses {
        let inputs = clause.choices.iter().map(|lit| local(choices, 0, lit));
        part.clause(inputs.chain(clause.own.iter().map(|lit| local(&own, choices.len(), lit))));
    }
    let Some(mut propagator) = Propagator::new(&part) else { return false };

    let inputs = 0..choices.len() as Choice;
    let none = inputs.clone().map(|input| !made(input)).collect_vec();
    inputs.map(|input| vec![made(input)]).chain([none]).all(|assumed| {
        let mark = propagator.mark();
        let is_alone = |fixed: &[Option<bool>]| {
            let not_false = fixed[..choices.len()].iter().filter(|&&value| value != Some(false));
            not_false.count() == usize::from(assumed[0].is_pos())
        };
        let holds = propagator.assume(&assumed)
            && is_alone(propagator.fixed())
            && completes(&mut propagator, part.len());
        propagator.rollback(&mark);
        holds
    })
}

/// Whether each open variable in turn can be given a value, with no going back.
fn completes(propagator: &mut Propagator, variables: usize) -> bool {
    (0..variables as Choice).all(|variable| {
        propagator.fixed()[variable as usize].is_some() || {
            let lit = if propagator.allows(&[!made(variable)]) { !made(variable) } else { made(variable) };
            propagator.assume(&[lit])
        }
    })
}
