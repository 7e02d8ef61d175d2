//! What every engine needs while it works: settings, threads, progress, and a record of what was used.

mod call;
mod method;
mod note;
mod progress;
mod series;
mod settings;

pub use call::Run;
pub use method::Method;
pub use note::{Note, NoteCallback};
pub use progress::{Progress, ProgressCallback};
pub use series::Series;
pub use settings::{Engine, Settings};
