//! The choices of how a picture looks.

use crate::base::{Result, refuse};
use crate::input::Spec;
use crate::input::keys::Kind;
use crate::question::Question;

/// How a picture looks. Start from the default and change the fields that matter.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Look {
    /// How a tour is drawn. The default is its line, with the numbers too on a single board of up to 200 cells.
    pub style: Option<Style>,
    /// What the colour of a tile, or of a piece of a dissection, stands for. The default is [`ColourBy::Piece`].
    pub colour_by: Option<ColourBy>,
    /// For print: greys, dashes and hatching instead of colours.
    pub mono: bool,
    /// Leaves out titles and labels.
    pub bare: bool,
    /// It stands above the picture.
    pub title: Option<String>,
    /// It is not shown, but the file keeps it.
    pub description: Option<String>,
}

/// How a tour is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A line through the cells.
    Lines,
    /// The number of each move in its cell.
    Numbers,
}

/// What the colour of a tile stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColourBy {
    /// Nothing, but that neighbours differ.
    Piece,
    /// Which tile it is, however it lies.
    Shape,
    /// Which tile it is and how it lies. For a domino also the colour of its first cell, so that there are four kinds.
    Orientation,
}

impl Style {
    /// As `--style` takes them.
    pub const NAMES: [(&str, Style); 2] = [("lines", Style::Lines), ("numbers", Style::Numbers)];
}

impl ColourBy {
    /// As `--colour-by` takes them.
    pub const NAMES: [(&str, ColourBy); 3] =
        [("piece", ColourBy::Piece), ("shape", ColourBy::Shape), ("orientation", ColourBy::Orientation)];
}

impl Look {
    /// The same with the question's description, and with its model's title unless there is one already.
    pub fn about(&self, question: &Question) -> Look {
        let title = self.title.clone().or(question.spec().title().map(str::to_owned));
        Look { title, description: Some(question.describe()), ..self.clone() }
    }

    /// Refuses a choice that means nothing for this puzzle. Drawing would pass over it.
    ///
    /// ```
    /// let mut look = boardsat::draw::Look::default();
    /// look.style = Some(boardsat::draw::Style::Numbers);
    /// assert!(look.check(&boardsat::Model::new("place", "8").spec()?).is_err());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn check(&self, spec: &Spec) -> Result<()> {
        let kind = spec.0.kind;
        if self.style.is_some() && kind != Kind::Tour {
            refuse!("--style belongs to tour, not to {}", kind.name());
        }
        if self.colour_by.is_some() && kind != Kind::Tile && !kind.has_seams() {
            refuse!("--colour-by belongs to tile, quarter, halve and cut, not to {}", kind.name());
        }
        Ok(())
    }
}
