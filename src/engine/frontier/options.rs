//! Cutting a sweep into steps, each with the sets of its choices that may be made together.

use itertools::Itertools;

use super::memory::{Memories, Shape};
use crate::base::Lists;
use crate::problem::Choice;

/// A step is cut in two once its options outnumber its choices by this many. Every state tries each option,
/// where two shorter steps would drop or merge states in between.
const MOST_SPARE_OPTIONS: usize = 100;

/// The choices of one step.
pub struct Decision {
    pub choices: Vec<Choice>,
    /// The subsets that are not ruled out whatever the state.
    pub options: Vec<Vec<Choice>>,
}

impl Decision {
    fn empty() -> Decision {
        Decision { choices: Vec::new(), options: vec![Vec::new()] }
    }
}

/// The steps that decide a group of choices. `memories_of` is [`Memories::by_choice`].
pub fn cut(group: &[Choice], memories: &Memories, memories_of: &Lists<u32>) -> Vec<Decision> {
    let (mut steps, mut step) = (Vec::new(), Decision::empty());
    for &choice in group {
        if step.options.len() > MOST_SPARE_OPTIONS + step.choices.len() {
            steps.push(std::mem::replace(&mut step, Decision::empty()));
        }
        let allowed = step.options.iter().filter(|option| may_join(option, choice, memories, memories_of));
        let extended = allowed.map(|option| [option, &[choice][..]].concat()).collect_vec();
        if memories.fixed[choice as usize] == Some(true) {
            step.options.clear();
        }
        step.options.extend(extended);
        step.choices.push(choice);
    }
    steps.push(step);
    steps
}

fn may_join(option: &[Choice], choice: Choice, memories: &Memories, memories_of: &Lists<u32>) -> bool {
    memories_of[choice as usize].iter().all(|&memory| {
        let uses =
            |choice: Choice| memories_of[choice as usize].iter().filter(|&&other| other == memory).count();
        let earlier_uses = || option.iter().copied().map(uses).sum::<usize>();
        match &memories.all[memory as usize].shape {
            Shape::Flag(flag) => !flag.is_jealous(choice) || earlier_uses() == 0,
            Shape::Automaton(_) => true,
            Shape::Slot { graph, .. } => {
                earlier_uses() + uses(choice) <= memories.graphs[*graph].most_edges()
            }
        }
    })
}
