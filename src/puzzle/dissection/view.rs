//! The equal ways in which a dissection may be stated.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Boundary,
    Cells,
    Channelled,
}

impl View {
    pub const NAMES: [(&str, View); 3] =
        [("boundary", View::Boundary), ("cells", View::Cells), ("channelled", View::Channelled)];

    pub fn name(self) -> &'static str {
        View::NAMES[self as usize].0
    }

    pub fn summary(self) -> &'static str {
        match self {
            View::Boundary => "the cut as a path from the centre to the rim",
            View::Cells => "one cell of each orbit, connected",
            View::Channelled => "the path, with the cells tied to it",
        }
    }
}
