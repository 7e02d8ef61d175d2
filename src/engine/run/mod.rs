//! What every engine needs while it works: settings, threads, progress, and a record of what was used.

mod call;
mod metered;
mod method;
mod note;
mod progress;
mod series;
mod settings;
mod statistics;

pub use call::Run;
pub use metered::Metered;
pub use method::Method;
pub use note::{Note, NoteCallback};
pub use progress::{Progress, ProgressCallback};
pub use series::Series;
pub use settings::{Engine, Settings};
pub use statistics::Statistics;
