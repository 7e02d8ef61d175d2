//! Random solutions and random classes, each exactly as likely as any other.

use fastrand::Rng;
use itertools::Itertools;
use num_traits::Zero;

use super::instance::Instance;
use super::members::Members;
use super::reason::Reason;
use super::terms::{self, Mixture, Summand, Symmetric};
use super::{count, statement};
use crate::base::{Result, limits};
use crate::engine::Run;
use crate::problem::{Choice, FiniteGroup, Problem, is_normal};

/// The values of one batch may take this share of the memory, and so many bytes. Each batch is one walk back.
const SHARE_OF_MEMORY: u64 = 32;
const MOST_BYTES: u64 = 1 << 28;
/// Beside its values: a rank, a state, and the lists that hold them.
const BYTES_PER_DRAW: u64 = 200;

/// The first solutions do not depend on how many are asked for. A class always comes as its first member.
pub fn sample<I: Instance>(
    instance: &I,
    number: u64,
    run: &Run,
    visit: &mut dyn FnMut(I::Solution) -> Result<()>,
) -> Result<std::result::Result<(), Reason<I::Colouring>>> {
    if let Some(reason) = instance.obstacle(&instance.imposed(), run) {
        return Ok(Err(reason));
    }
    let (whole, excluded) = instance.parts(run.settings);
    let classes = whole.classes()?;
    limits::GROUP.check(classes.order())?;
    // Where Burnside's lemma does not apply, the terms of a count have negative weights, which are no chances.
    let is_by_class = is_normal(&whole.imposed(), &classes);
    let mut summands = if is_by_class {
        terms::burnside(&classes, |element| whole.imposed_with(element))
    } else {
        vec![Summand::whole(whole.imposed())]
    };
    let Some(statement) = statement::state_terms(&whole, &mut summands, &classes, run)? else {
        return Ok(Err(Reason::of_search(run)));
    };
    let members = Members::new(&whole, &statement)?;
    let stage = statement::stage(&whole, &statement, run.settings);
    let terms = summands.iter().map(|summand| stage.term(&summand.imposed)).collect_vec();
    let mut mixture = Mixture::new(&terms, &summands, run)?;
    if mixture.is_empty() {
        return Ok(Err(Reason::of_search(run)));
    }

    let mut for_ranks = Rng::with_seed(run.settings.seed);
    let mut for_rejection = for_ranks.fork();
    let most = batch_size(statement.problem(), run);
    let mut may_be_empty = excluded.is_some();
    let mut passed = 0;
    let mut rejected = 0u64;
    while passed < number {
        // A batch costs about as much as one draw, so it allows for twice the rejections so far.
        let batch = (number - passed).saturating_mul(1 + (2 * rejected).div_ceil(passed + 1));
        for values in mixture.draw(batch.min(most) as usize, &mut for_ranks, run)? {
            run.control.check()?;
            let class = members.of(&values);
            // A class of k members was k times as likely as a class of one.
            let is_too_likely = !is_by_class && for_rejection.u64(..class.len() as u64) != 0;
            let solution = making(&whole, &statement, &class[0])?;
            if is_too_likely || excluded.as_ref().is_some_and(|others| others.check(&solution).is_ok()) {
                rejected += 1;
            } else if passed < number {
                visit(solution)?;
                passed += 1;
            }
        }
        // If every solution is excluded, only the count can tell.
        if passed == 0
            && std::mem::take(&mut may_be_empty)
            && count::sums(instance, &run.aside(run.settings))?.divided()?.total().is_zero()
        {
            return Ok(Err(Reason::of_search(run)));
        }
    }
    Ok(Ok(()))
}

/// The solution that makes just these of the defining choices.
fn making<I: Instance>(instance: &I, statement: &I::Statement, made: &[Choice]) -> Result<I::Solution> {
    let mut values = vec![false; statement.problem().len()];
    for &choice in made {
        values[choice as usize] = true;
    }
    statement::solution(instance, statement, &values)
}

/// How many solutions to draw at a time.
fn batch_size(problem: &Problem, run: &Run) -> u64 {
    let bytes = (run.settings.max_memory / SHARE_OF_MEMORY).min(MOST_BYTES);
    (bytes / (problem.len() as u64 + BYTES_PER_DRAW)).max(1)
}
