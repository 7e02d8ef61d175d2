//! Pictures, as strings. Plain text is the `Display` of a [`Solution`](crate::Solution).
//!
//! ```
//! use boardsat::{Model, draw};
//!
//! let report = Model::new("tour", "6").question()?.ask(&Default::default()).solve()?;
//! let tour = report.answer.unwrap();
//! assert!(draw::svg(&tour, None, &report.question.describe(), Some("A tour")).starts_with("<svg"));
//! assert!(draw::terminal(&tour).contains('┌'));
//! # Ok::<(), boardsat::Error>(())
//! ```

mod curves;
mod gallery;
mod heat;
mod palette;
mod plain;
mod plot;
mod svg;
mod terminal;

pub use curves::{Curve, curves};
pub use gallery::{HeatMap, Sheet};
pub use heat::heat;
pub use plot::{Timing, plot};
pub use svg::svg;
pub use terminal::terminal;
