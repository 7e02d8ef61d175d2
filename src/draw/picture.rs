//! A finished picture, and the kinds of file that it can be written as.

use super::look::Look;
use super::panel::Panel;
use super::scene::{self, INK};
use super::{render, svg, tikz};
use crate::base::{Result, text};

/// A longer title is broken into lines.
const TITLE_COLUMNS: usize = 90;

/// One scene, to be written in any [`Medium`].
#[derive(Clone)]
pub struct Picture {
    page: Panel,
    description: Option<String>,
}

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// See [`Picture::svg`].
    Svg,
    /// See [`Picture::png`].
    Png,
    /// See [`Picture::tikz`].
    Tikz,
}

impl Medium {
    /// The ending of each one's files.
    pub const ENDINGS: [(&str, Medium); 3] =
        [("svg", Medium::Svg), ("png", Medium::Png), ("tex", Medium::Tikz)];
}

impl Picture {
    /// The body under its title.
    pub(super) fn new(body: Panel, look: &Look) -> Picture {
        let title = look.title.as_deref().filter(|title| !look.bare && !title.trim().is_empty());
        let heading = title.map(|title| Panel::paragraph(title, TITLE_COLUMNS, 17.0, INK));
        let mut page = Panel::stack(heading.into_iter().chain([body]));
        if look.mono {
            scene::grey(&mut page.scene);
        }
        Picture { page, description: look.description.as_deref().filter(|_| !look.bare).map(text::one_line) }
    }

    /// An SVG file.
    pub fn svg(&self) -> String {
        svg::write(&self.page, self.description.as_deref())
    }

    /// A PNG file, three times as fine as the SVG, or less where that would pass 24 million pixels.
    pub fn png(&self) -> Result<Vec<u8>> {
        render::png(&self.svg())
    }

    /// A LaTeX file. It compiles by itself, and a document that has loaded TikZ can `\input` it.
    pub fn tikz(&self) -> Result<String> {
        tikz::write(&self.page, self.description.as_deref())
    }

    /// Any of the three.
    pub fn file(&self, medium: Medium) -> Result<Vec<u8>> {
        match medium {
            Medium::Svg => Ok(self.svg().into_bytes()),
            Medium::Png => self.png(),
            Medium::Tikz => self.tikz().map(String::into_bytes),
        }
    }
}
