//! From bare clauses back to a problem: the structure that an encoding has taken apart, and that the engines live on.

mod exclusions;
mod gates;
mod ladders;
mod layout;
mod statement;
