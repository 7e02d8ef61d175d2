//! The formats by name.

/// A format in which a puzzle can be handed to other programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// DIMACS CNF, with a projection onto the choices.
    #[default]
    Dimacs,
    /// Incremental CNF, with disjoint cubes that cover every solution.
    Icnf,
    /// Linear pseudo-Boolean constraints.
    Opb,
    /// MaxSAT, for the greatest number of pieces.
    Wcnf,
    /// The input of Knuth's exact cover programs.
    Dlx,
    /// The cells, choices, constraints and graphs, for a program that writes a formula of its own.
    Json,
}

impl Format {
    /// The names of each, which are also the endings of its files.
    pub const NAMES: [(&str, Format); 7] = [
        ("dimacs", Format::Dimacs),
        ("icnf", Format::Icnf),
        ("opb", Format::Opb),
        ("wcnf", Format::Wcnf),
        ("dlx", Format::Dlx),
        ("json", Format::Json),
        ("cnf", Format::Dimacs),
    ];
}
