//! The keys of `place`.

use itertools::Itertools;

use crate::base::{Result, refuse, text};
use crate::board::{Board, Geometry};
use crate::engine::Note;
use crate::input::model::notation::{Quantity, army, pattern, piece, quota, span};
use crate::input::model::{Model, Reading};
use crate::input::reader::names;
use crate::problem::{Number, Totals};
use crate::puzzle::Rules;
use crate::puzzle::piece::Piece;
use crate::puzzle::place::quota::Quota;
use crate::puzzle::place::{Pattern, Placement, Switches};

pub struct PlacementSpec {
    pieces: Vec<Piece>,
    army: Vec<u32>,
    /// `None` leaves it to the board and the quotas.
    pub number: Option<Quantity>,
    reading: Reading,
    /// These two mean nothing without a frame.
    given: Vec<String>,
    quotas: Vec<String>,
    victims: Totals,
    guards: Totals,
    patterns: Vec<Pattern>,
    switches: Switches,
    /// Whether the number is `any` by default.
    is_free: bool,
}

/// The keys that make it so.
const FREEING: [&str; 6] = ["attacks", "guards", "connected", "avoid", "minimal", "maximal"];

/// The set of a key, or the one that a switch is short for.
fn set_or_switch(model: &Model, key: &str, switch: &str, meant: Totals) -> Result<Option<Totals>> {
    match span::parse_set(key, model.list(key))? {
        Some(set) if model.switch(switch) && set != meant => {
            refuse!(
                "--{switch} and --{key} {} contradict each other; give one of them",
                model.list(key).join(",")
            )
        }
        set => Ok(set.or(model.switch(switch).then_some(meant))),
    }
}

fn patterns(model: &Model, geometry: Geometry) -> Result<Vec<Pattern>> {
    let patterns: Vec<Pattern> =
        model.list("avoid").iter().map(|word| pattern::parse(word, geometry.grid)).try_collect()?;
    let stray = geometry
        .flip()
        .and_then(|flip| patterns.iter().find(|pattern| !pattern.has_image_among(&patterns, &flip)));
    if let Some(pattern) = stray {
        refuse!(
            "--avoid {} cannot go with --{}, whose twist turns it upside down; avoid that too",
            pattern.name,
            geometry.surface.key()
        );
    }
    Ok(patterns)
}

impl PlacementSpec {
    pub fn parse(model: &Model, geometry: Geometry) -> Result<PlacementSpec> {
        let (pieces, army, number) = if model.has("army") {
            let rivals = ["piece", "number", "regular", "irregular", "sides"];
            model.keep_apart("army", &rivals, "since it names each piece and its number itself")?;
            let (pieces, army) = army::parse(model.list("army"), geometry)?;
            let all = Number::Exactly(army.iter().copied().map(i64::from).sum());
            (pieces, army, Some(Quantity::Plain(all)))
        } else {
            let number = model.text("number").map(|word| Quantity::parse(word, "pieces")).transpose()?;
            (vec![piece::parse(model.text("piece").unwrap_or("queen"), geometry)?], Vec::new(), number)
        };
        let switches = Switches {
            holes_block: model.switch("holes-block"),
            regular: model.switch("regular"),
            irregular: model.switch("irregular"),
            connected: model.switch("connected"),
            sides: match model.text("sides").map(str::trim) {
                None | Some("1") => false,
                Some("2") => true,
                Some(word) => {
                    refuse!("--sides is 2 for two armies, or 1, not '{:.60}'", text::one_line(word))
                }
            },
            extremity: model.extremity()?,
        };
        if switches.sides {
            model.keep_apart("sides", &["regular", "irregular"], "which is for one set of like pieces")?;
        }
        if switches.regular && switches.irregular {
            refuse!("--regular and --irregular contradict each other; give one of them");
        }
        let victims = set_or_switch(model, "attacks", "may-attack", Totals::at_least(0))?;
        let guards = set_or_switch(model, "guards", "dominate", Totals::at_least(1))?;
        Ok(PlacementSpec {
            pieces,
            army,
            number,
            reading: model.reading()?,
            given: model.list("given").to_vec(),
            quotas: model.list("quota").to_vec(),
            victims: victims.unwrap_or(if switches.sides { Totals::at_least(0) } else { Totals::exactly(0) }),
            guards: guards.unwrap_or(Totals::at_least(0)),
            patterns: patterns(model, geometry)?,
            switches,
            is_free: FREEING.iter().any(|key| model.has(key)),
        })
    }

    /// Where the user gives none, it is the total that a quota forces, or else any or the shorter side.
    pub fn number_of(&self, rules: &dyn Rules) -> Result<Number> {
        if let Some(number) = &self.number {
            return number.on(rules.board());
        }
        let forced = match self.reading {
            Reading::First => None,
            Reading::Second => rules.forced_number(),
        };
        let usual = if self.is_free {
            Number::Any
        } else {
            Number::Exactly(rules.board().frame.shorter_side().into())
        };
        Ok(forced.map_or(usual, Number::Exactly))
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
        // Only here could a piece that stands in the way change whether a cell is dominated.
        if self.guards == Totals::at_least(1)
            && self.victims.is_all()
            && self.pieces.len() > 1
            && self.pieces.iter().any(Piece::is_rider)
        {
            remarks.push("a rider attacks through other pieces; only holes can block it".into());
        }
        if switches.connected && self.victims == Totals::exactly(0) {
            remarks.push(
                "no piece may attack another, so only single pieces are connected; see --may-attack".into(),
            );
        }
        notes.extend(remarks.into_iter().map(Note::Reading));
        let placement = Placement {
            pieces: self.pieces.clone(),
            army: self.army.clone(),
            number: Number::Any,
            given: names::on_board(&board, "given", &self.given)?,
            placed: Vec::new(),
            quotas,
            victims: self.victims.clone(),
            guards: self.guards.clone(),
            patterns: self.patterns.clone(),
            switches,
            board,
        };
        Ok(Placement { number: self.number_of(&placement)?, ..placement })
    }
}
