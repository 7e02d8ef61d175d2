//! One bit, which starts clear.

use crate::problem::Choice;

/// What one option of a step does to the choices that concern a flag.
pub struct Event<'a> {
    /// The choices that the step decides, and those of them that it makes.
    pub decided: &'a [Choice],
    pub made: &'a [Choice],
    /// How many of those made concern the flag.
    pub hits: usize,
    /// Whether the flag is forgotten after this step.
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Keep,
    Set,
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// The value that the flag must have had.
    pub needs: Option<bool>,
    pub change: Change,
}

pub trait Flag: Sync {
    /// Whether this choice cannot be made in the same step as another that concerns the flag.
    fn is_jealous(&self, _choice: Choice) -> bool {
        false
    }

    /// Whether one of its choices, all of which are jealous, must be made.
    fn is_required(&self) -> bool {
        false
    }

    /// Whether one of its choices must be made, be they jealous or not, and the flag says that one has been.
    fn is_demand(&self) -> bool {
        self.is_required()
    }

    /// For a flag that treats all its choices alike, a number that it shares with those that have its rule.
    fn likeness(&self) -> Option<u8> {
        None
    }

    fn effect(&self, event: &Event) -> Effect;
}
