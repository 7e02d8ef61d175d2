//! The keys `grid`, `torus`, `cylinder`, `mobius` and `klein`.

use super::words::Model;
use crate::base::{Result, refuse, text};
use crate::board::{Geometry, Grid, HEXAGONS, SQUARES, Surface};

const GRIDS: [(&str, &Grid); 3] = [("square", &SQUARES), ("hex", &HEXAGONS), ("hexagon", &HEXAGONS)];

impl Model {
    /// `own` is the grid that the board itself says it has, as a box and a triangle do.
    pub(crate) fn geometry(&self, own: Option<&'static Grid>) -> Result<Geometry> {
        let named = self.text("grid").map(|name| text::choose("grid", name, &GRIDS)).transpose()?;
        if let (Some(named), Some(own)) = (named, own)
            && named != own
        {
            refuse!("--grid asks for {}, but this board is made of {}; leave it out", named.cells, own.cells);
        }
        Geometry::new(own.or(named).unwrap_or(&SQUARES), self.surface()?)
    }

    fn surface(&self) -> Result<Surface> {
        let mut asked = Surface::JOINED.into_iter().filter(|surface| self.switch(surface.key()));
        match (asked.next(), asked.next()) {
            (Some(one), Some(other)) => {
                refuse!("--{} and --{} contradict each other; give one of them", one.key(), other.key())
            }
            (one, _) => Ok(one.unwrap_or(Surface::PLANE)),
        }
    }

    /// Refuses the key on a wrapped board.
    pub(crate) fn keep_unwrapped(&self, key: &str, reason: &str) -> Result<()> {
        self.keep_apart(key, &Surface::JOINED.map(Surface::key), reason)
    }
}
