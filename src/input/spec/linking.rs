//! The keys of `link`.

use crate::base::Result;
use crate::board::{Board, Geometry};
use crate::input::model::Model;
use crate::input::model::notation::{Quantity, piece, span};
use crate::problem::Totals;
use crate::puzzle::Extremity;
use crate::puzzle::link::Linking;
use crate::puzzle::piece::Piece;

pub struct LinkingSpec {
    piece: Piece,
    degrees: Totals,
    connected: bool,
    acyclic: bool,
    extremity: Extremity,
    pub number: Quantity,
}

impl LinkingSpec {
    pub fn parse(model: &Model, geometry: Geometry) -> Result<LinkingSpec> {
        Ok(LinkingSpec {
            piece: piece::parse(model.text("piece").unwrap_or("wazir"), geometry)?,
            degrees: span::parse_set("degree", model.list("degree"))?.unwrap_or(Totals::at_least(0)),
            connected: model.switch("connected"),
            acyclic: model.switch("acyclic"),
            extremity: model.extremity()?,
            number: Quantity::parse(model.text("number").unwrap_or("any"), "moves")?,
        })
    }

    pub fn on(&self, board: Board) -> Result<Linking> {
        let linking = Linking {
            piece: self.piece.clone(),
            degrees: self.degrees.clone(),
            connected: self.connected,
            acyclic: self.acyclic,
            extremity: self.extremity,
            number: self.number.on(&board)?,
            part: Vec::new(),
            board,
        };
        linking.check_size()?;
        Ok(linking)
    }
}
