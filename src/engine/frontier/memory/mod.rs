//! What a state can hold for a constraint: flags, automata, counters, and the slots of a graph.

mod automaton;
mod counter;
mod flag;
mod graph;
mod memories;
mod parts;
mod slot;

pub use automaton::{Automaton, DEAD, Language};
pub use counter::{Counter, Window};
pub use flag::{Change, Effect, Event, Flag};
pub use graph::{Border, Coding, Graph, Join, Needy, Vertex};
pub use memories::{FLAG_WIDTH, Lifetime, Memories, NEVER, Register, SLOT_WIDTH, Shape, steps_of};
pub use parts::{Load, Merges, Moment, Note, Parts};
pub use slot::Slot;
