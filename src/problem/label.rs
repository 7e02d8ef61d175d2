//! What is said about a problem's choices and solutions. A *cell* here is only a number, which the instance can name.

use std::fmt;

/// What one choice says, as `export --map` gives it.
pub struct Label {
    pub kind: &'static str,
    pub cells: Vec<u32>,
    pub name: String,
}

impl Label {
    pub fn new(kind: &'static str, cells: impl IntoIterator<Item = u32>, name: String) -> Label {
        Label { kind, cells: cells.into_iter().collect(), name }
    }
}

/// Why something is not a solution. `Display` names the cells at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    pub(crate) cells: Vec<u32>,
}

impl Fault {
    pub(crate) fn new(cells: impl Into<Vec<u32>>, message: String) -> Fault {
        Fault { message, cells: cells.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}
