//! The options that say how a picture looks.

use boardsat::draw::{ColourBy, Look, Style};
use boardsat::{Result, text};
use clap::Args;

use super::options::Switch;
use super::status::refuse;

/// For a picture of solutions.
#[derive(Args, Default)]
pub struct Looks {
    /// How a tour is drawn: lines or numbers [default: its line, numbered on a small board]
    #[arg(long, help_heading = "Picture")]
    style: Option<String>,
    /// What a tile's colour stands for: piece, shape or orientation [default: piece]
    #[arg(long, alias = "color-by", value_name = "WHAT", help_heading = "Picture")]
    colour_by: Option<String>,
    #[command(flatten)]
    print: Print,
}

/// For any picture.
#[derive(Args, Clone, Copy, Default)]
pub struct Print {
    /// For print: greys, dashes and hatching instead of colours
    #[arg(long, switch(), help_heading = "Picture")]
    mono: bool,
    /// Leave out titles and labels
    #[arg(long, switch(), help_heading = "Picture")]
    bare: bool,
}

impl From<Print> for Looks {
    fn from(print: Print) -> Looks {
        Looks { print, ..Looks::default() }
    }
}

impl Looks {
    /// `is_drawn` says that the output is a picture. Without one, these options would do nothing.
    pub fn look(&self, is_drawn: bool) -> Result<Look> {
        let Looks { style, colour_by, print: Print { mono, bare } } = self;
        let given = [
            ("style", style.is_some()),
            ("colour-by", colour_by.is_some()),
            ("mono", *mono),
            ("bare", *bare),
        ];
        if let Some((option, _)) = given.iter().find(|&&(_, is_given)| is_given && !is_drawn) {
            refuse!("--{option} is for a picture; add -o FILE.svg, or .png or .tex");
        }
        let mut look = Look::default();
        (look.mono, look.bare) = (*mono, *bare);
        if let Some(name) = style {
            look.style = Some(text::choose("style", name, &Style::NAMES)?);
        }
        if let Some(name) = colour_by {
            look.colour_by = Some(text::choose("--colour-by", name, &ColourBy::NAMES)?);
        }
        Ok(look)
    }
}
