//! The keys `distinct`, `up-to` and `by`.

use itertools::Itertools;

use crate::base::{Result, refuse, text};
use crate::board::{Grid, Group, Turn};
use crate::input::model::Model;
use crate::input::model::keys::Kind;
use crate::problem::FiniteGroup;
use crate::verb::By;

impl Model {
    pub(super) fn by(&self) -> Result<Option<By>> {
        let Some(word) = self.text("by") else { return Ok(None) };
        let name = word.split_once(':').map_or(word, |(name, _)| name);
        match (text::choose("--by", name, &By::NAMES)?, self.counted_tile()) {
            (By::Copies, None | Some("")) => refuse!("--by copies needs its tile, as in --by copies:domino"),
            (by @ By::Copies, _) | (by, None) => Ok(Some(by)),
            _ => refuse!("--by {name} takes nothing after a colon"),
        }
    }

    /// What follows the colon in `copies:domino`.
    pub(super) fn counted_tile(&self) -> Option<&str> {
        Some(self.text("by")?.split_once(':')?.1.trim())
    }

    /// The same solutions, not split into lines by the key `by`.
    ///
    /// ```
    /// let model = boardsat::Model::new("place", "2").with("by", "number")?.unsplit();
    /// assert_eq!(model.question()?.describe(), "placements of any number of queens on the 2x2 board");
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn unsplit(mut self) -> Model {
        if let Some(key) = self.freed_by_split() {
            self.put_text(key, "any");
        }
        self.take("by");
        self
    }

    /// The key that the key `by` makes `any`, since nothing else says what it is.
    pub(super) fn freed_by_split(&self) -> Option<&'static str> {
        let (key, rivals): (_, &[&str]) = match (self.by().ok()??, self.kind().ok()?) {
            (By::Number, Kind::Place) => ("number", &["number", "regular", "army"]),
            (By::Length, Kind::Tour) => ("length", &["length"]),
            _ => return None,
        };
        (!rivals.iter().any(|rival| self.has(rival))).then_some(key)
    }
}

/// Which solutions count as the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Classes {
    None,
    Distinct,
    UpTo { turns: Vec<Turn>, shift: bool, affine: bool },
}

/// One word of `--up-to`.
#[derive(Clone, Copy)]
enum Generator {
    Turn(Turn),
    Shift,
    Affine,
}

impl Classes {
    pub(super) fn parse(model: &Model, grid: &Grid) -> Result<Classes> {
        match (model.switch("distinct"), model.list("up-to")) {
            (false, []) => Ok(Classes::None),
            (true, []) => Ok(Classes::Distinct),
            (false, names) => Classes::up_to(names, grid),
            (true, _) => refuse!("--distinct takes every symmetry and --up-to only some; give one of them"),
        }
    }

    fn up_to(names: &[String], grid: &Grid) -> Result<Classes> {
        let mut table = grid.named_turns().map(|(name, turn)| (name, Generator::Turn(turn))).collect_vec();
        table.extend([("shift", Generator::Shift), ("affine", Generator::Affine)]);
        let (mut turns, mut shift, mut affine) = (Vec::new(), false, false);
        for name in names {
            match text::choose("symmetry", name, &table)? {
                Generator::Turn(turn) => turns.push(turn),
                Generator::Shift => shift = true,
                Generator::Affine => affine = true,
            }
        }
        Ok(Classes::UpTo { turns, shift, affine })
    }

    pub fn describe(&self, group: &Group) -> String {
        let what = match self {
            Classes::UpTo { affine: true, .. } => "affine maps".into(),
            Classes::UpTo { turns, shift, .. } => {
                turns.iter().map(|turn| turn.name).chain(shift.then_some("shift")).join(" and ")
            }
            _ if group.has_shifts() => "rotations, reflections and shifts".into(),
            _ => "rotations and reflections".to_owned(),
        };
        format!("{what} (a group of {})", group.order())
    }
}
