//! Pictures. Each is one scene, which is written as SVG, PNG or TikZ. Plain text is the `Display` of a
//! [`Solution`](crate::Solution).
//!
//! ```
//! use boardsat::Model;
//! use boardsat::draw::{self, Look, Style};
//!
//! let report = Model::new("tour", "6").question()?.ask(&Default::default()).solve()?;
//! let (tour, mut look) = (report.answer.unwrap(), Look::default().about(&report.question));
//! (look.style, look.mono) = (Some(Style::Lines), true);
//! let picture = draw::solution(&tour, None, &look);
//! assert!(picture.svg().starts_with("<svg") && picture.tikz()?.contains("tikzpicture"));
//! assert!(picture.png()?.starts_with(b"\x89PNG"));
//! assert!(draw::terminal(&tour).contains('┌'));
//! # Ok::<(), boardsat::Error>(())
//! ```

mod arcs;
mod classes;
mod colouring;
mod curves;
mod figure;
mod gallery;
mod grid;
mod heat;
mod latex;
mod look;
mod margins;
mod page;
mod palette;
mod panel;
mod picture;
mod plain;
mod plot;
#[cfg_attr(not(feature = "png"), path = "no_render.rs")]
mod render;
mod scene;
mod svg;
mod terminal;
mod tikz;
mod tour;

pub use colouring::colouring;
pub use curves::{Curve, curves};
pub use figure::solution;
pub use gallery::{HeatMap, Sheet};
pub use heat::heat;
pub use look::{ColourBy, Look, Style};
pub use picture::{Medium, Picture};
pub use plot::{Timing, plot};
pub use terminal::terminal;
