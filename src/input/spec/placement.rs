//! The keys of `place`.

use itertools::Itertools;

use crate::base::{Result, refuse};
use crate::board::Board;
use crate::engine::Note;
use crate::input::model::notation::{Quantity, army, piece, quota};
use crate::input::model::{Model, Reading};
use crate::input::reader::names;
use crate::problem::Number;
use crate::puzzle::Rules;
use crate::puzzle::piece::Piece;
use crate::puzzle::place::quota::Quota;
use crate::puzzle::place::{Placement, Switches};

pub struct PlacementSpec {
    pieces: Vec<Piece>,
    army: Vec<u32>,
    /// `None` leaves it to the board and the quotas.
    pub number: Option<Quantity>,
    reading: Reading,
    /// These two mean nothing without a frame.
    given: Vec<String>,
    quotas: Vec<String>,
    switches: Switches,
}

impl PlacementSpec {
    pub fn parse(model: &Model) -> Result<PlacementSpec> {
        let (pieces, army, number) = if model.has("army") {
            if let Some(key) =
                ["piece", "number", "regular", "irregular"].into_iter().find(|key| model.has(key))
            {
                refuse!("--army cannot go with --{key}, since it names each piece and its number itself");
            }
            let (pieces, army) = army::parse(model.list("army"))?;
            let all = Number::Exactly(army.iter().copied().map(i64::from).sum());
            (pieces, army, Some(Quantity::Plain(all)))
        } else {
            let number = model.text("number").map(|word| Quantity::parse(word, "pieces")).transpose()?;
            (vec![piece::parse(model.text("piece").unwrap_or("queen"))?], Vec::new(), number)
        };
        let switches = Switches {
            holes_block: model.switch("holes-block"),
            regular: model.switch("regular"),
            irregular: model.switch("irregular"),
            dominate: model.switch("dominate"),
            may_attack: model.switch("may-attack"),
        };
        if switches.regular && switches.irregular {
            refuse!("--regular and --irregular contradict each other; give one of them");
        }
        let (given, quotas) = (model.list("given").to_vec(), model.list("quota").to_vec());
        Ok(PlacementSpec { pieces, army, number, reading: model.reading()?, given, quotas, switches })
    }

    /// Where the user gives none, it is the total that a quota forces, or else the shorter side.
    pub fn number_of(&self, rules: &dyn Rules) -> Result<Number> {
        if let Some(number) = &self.number {
            return number.on(rules.board());
        }
        let forced = match self.reading {
            Reading::First => None,
            Reading::Second => rules.forced_number(),
        };
        Ok(Number::Exactly(forced.unwrap_or(rules.board().frame.shorter_side().into())))
    }

    pub fn quotas(&self, board: &Board, reading: Reading, notes: &mut Vec<String>) -> Result<Vec<Quota>> {
        self.quotas.iter().map(|entry| quota::parse(entry, board, reading, notes)).flatten_ok().collect()
    }

    pub fn on(&self, board: Board, notes: &mut Vec<Note>) -> Result<Placement> {
        let switches = self.switches;
        if (switches.regular || switches.irregular) && board.frame.modulus().is_none() {
            let key = if switches.regular { "regular" } else { "irregular" };
            refuse!("--{key} needs a square torus; give one side and --torus");
        }
        let mut remarks = Vec::new();
        let quotas = self.quotas(&board, self.reading, &mut remarks)?;
        // Only here could a piece that stands in the way change the count.
        if switches.dominate
            && switches.may_attack
            && self.pieces.len() > 1
            && self.pieces.iter().any(Piece::is_rider)
        {
            remarks.push("a rider attacks through other pieces; only holes can block it".into());
        }
        notes.extend(remarks.into_iter().map(Note::Reading));
        let placement = Placement {
            pieces: self.pieces.clone(),
            army: self.army.clone(),
            number: Number::Any,
            given: names::on_board(&board, "given", &self.given)?,
            placed: Vec::new(),
            quotas,
            switches,
            board,
        };
        Ok(Placement { number: self.number_of(&placement)?, ..placement })
    }
}
