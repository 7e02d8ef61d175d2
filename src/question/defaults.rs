//! The default settings. They are made here, above the puzzles, since they name the views that those offer.

use crate::base::{Cancel, memory};
use crate::cnf::{Encodings, Solver};
use crate::engine::{Engine, Settings};
use crate::puzzle;

impl Default for Encodings {
    fn default() -> Self {
        Encodings::offering(puzzle::views())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            engine: Engine::Auto,
            solver: Solver::Auto,
            encodings: Encodings::default(),
            plain: false,
            always_solve: false,
            break_symmetry: None,
            cross_check: false,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            timeout: None,
            max_memory: memory::default_limit(),
            scratch: None,
            seed: 0,
            scramble: false,
            cubes: None,
            cancel: Cancel::default(),
            progress: None,
            every_branch: false,
            counter: None,
            notes: None,
        }
    }
}
