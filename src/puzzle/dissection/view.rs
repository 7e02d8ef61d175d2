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
            View::Boundary => "the seams that are cut, as a path where they are one",
            View::Cells => "the cells of a piece, connected",
            View::Channelled => "the seams, with the cells tied to them",
        }
    }
}
