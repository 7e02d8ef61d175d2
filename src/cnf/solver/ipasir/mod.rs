//! A shared library with the IPASIR interface, as an incremental solver.
//!
//! The library is loaded in a forked process, its *host*, which lives on from one model and one cube to the next.
//! So a crash or a stray write in it cannot reach a count or a journal, it can be stopped though it heeds no
//! callback, and it need not be safe for threads. That costs some microseconds for each model.

mod client;
mod host;
mod server;

pub use client::{Ipasir, describe};
