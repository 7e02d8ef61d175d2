//! Where a [`Solver::Library`](crate::Solver::Library) is loaded.
//!
//! By default that is a thread of this process. A program that calls [`set_host`], as the command and the Python
//! package do, has it loaded in a process of its own instead. A crash or a stray write in the library then cannot
//! reach a count or a journal, it can be stopped though it heeds no callback, and it need not be safe for threads.
//!
//! ```no_run
//! let words: Vec<_> = std::env::args_os().collect();
//! if let [_, verb, library] = &words[..] && verb == "host" {
//!     return boardsat::ipasir::serve(library.as_ref());
//! }
//! boardsat::ipasir::set_host(std::env::current_exe()?, ["host"]);
//! # Ok::<(), std::io::Error>(())
//! ```

mod client;
mod host;
mod server;

pub(crate) use client::{Ipasir, describe};
pub use host::set_host;
pub use server::serve;
