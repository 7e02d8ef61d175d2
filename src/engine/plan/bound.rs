//! Refuting a number of pieces by averaging, where a symmetry can carry any choice to any other.
//!
//! The images of a solution with k of the n choices put k h / n of them, on average, into a window of h choices.
//! So k is at most n / h times the most that the window can hold. Two rows of the 13-torus hold 6 kings, and so
//! the torus holds at most 39, which no search would show in a day.

use itertools::Itertools;

use crate::base::Result;
use crate::engine::interface::{Algorithm, Budget, Halt, Profile};
use crate::engine::job::Job;
use crate::engine::roster::Frontier;
use crate::engine::run::Run;
use crate::problem::{Choice, Constraint, Problem, Symmetry};

/// The windows are the first few rows, or columns. Wider ones would seldom fit the budget.
const WIDEST_BAND: usize = 4;
/// For each window, a few milliseconds.
const STATES: f64 = 3e5;

/// Whether some sum asks for more choices than the exclusions leave room for.
pub fn refutes(Job { problem, symmetry }: Job, run: &Run) -> Result<bool> {
    let asked = problem.constraints.iter().find_map(|constraint| match constraint {
        Constraint::Sum(sum) if sum.terms.iter().all(|term| term.1 == 1) => Some(sum.total),
        _ => None,
    });
    let symmetry = symmetry.filter(|symmetry| asked.is_some() && symmetry.claimed_order() >= problem.len());
    let (Some(asked), Some(action)) = (asked, symmetry.and_then(Symmetry::checked)) else { return Ok(false) };
    let orbit = || (0..action.order()).map(|element| action.image(element, 0)).unique().count();
    if problem.defining().is_empty() || problem.defining() != problem.choices() || orbit() < problem.len() {
        return Ok(false);
    }
    for (is_across, lines) in [false, true].into_iter().cartesian_product(1..=WIDEST_BAND) {
        let band = band(problem, is_across, lines);
        let window = window(problem, &band);
        let aside = run.aside(run.settings);
        let tally = match Frontier.count(&Profile::new(Job::plain(&window)), Budget::new(STATES, run), &aside)
        {
            Err(Halt::Failed(error)) => return Err(error),
            attempt => attempt.ok(),
        };
        let most = tally.and_then(|tally| Some(tally.iter().last()?.0));
        if most.is_some_and(|most| asked as usize * band.len() > most as usize * problem.len()) {
            run.credit(&aside);
            return Ok(true);
        }
    }
    Ok(false)
}

/// The choices of the first so many lines, in order.
fn band(problem: &Problem, is_across: bool, lines: usize) -> Vec<Choice> {
    let line = |&choice: &Choice| {
        problem.points[choice as usize].first().map(|&(x, y)| if is_across { y } else { x })
    };
    let last = problem.choices().map(|choice| line(&choice)).sorted_unstable().dedup().take(lines).last();
    problem.choices().filter(|choice| Some(line(choice)) <= last).collect()
}

/// Those choices under the exclusions alone, graded by their number.
fn window(problem: &Problem, band: &[Choice]) -> Problem {
    let mut window = Problem::new();
    for &choice in band {
        let own = window.choice(problem.points[choice as usize].iter().copied());
        window.grade(own, 1);
    }
    for choices in problem.constraints.iter().filter_map(Constraint::exclusive) {
        window.at_most_one(
            choices.iter().filter_map(|choice| Some(band.binary_search(choice).ok()? as Choice)),
        );
    }
    window
}
