//! The keys of `tile`.

use std::sync::Arc;

use crate::base::{Result, input, limits, refuse};
use crate::board::{Board, Grid, Offset};
use crate::input::model::Model;
use crate::input::model::notation::{Quantity, tiles};
use crate::puzzle::tile::stock::{Family, Terms, Tile};
use crate::puzzle::tile::{Blocks, Joints, Tiling};
use crate::puzzle::{Extremity, Puzzle};

pub struct TilingSpec {
    entries: Vec<String>,
    /// `None` if a family makes them depend on the board.
    tiles: Option<Vec<Tile>>,
    terms: Terms,
    gaps: bool,
    joints: Joints,
    extremity: Extremity,
    /// The tile of `--by copies:`.
    counted: Option<Tile>,
    pub number: Quantity,
}

impl TilingSpec {
    pub fn parse(model: &Model, grid: &'static Grid) -> Result<TilingSpec> {
        let entries = model.list("tiles").to_vec();
        let terms = model.tile_terms(grid);
        let tiles = tiles::parse(&entries, terms, Offset::ZERO)?;
        let has_family = entries.iter().any(|entry| tiles::family(entry).is_some());
        model.keep_unwrapped("fault-free", "since it is for the lines inside a plane frame")?;
        if model.switch("fault-free") && !grid.is_rectilinear() {
            refuse!("--fault-free cannot go with a board of {}, which has no straight lines", grid.cells);
        } else if model.switch("tatami") && !grid.is_chessboard() {
            refuse!(
                "--tatami cannot go with a board of {}; it is for the points where four squares meet",
                grid.cells
            );
        }
        let extremity = model.extremity()?;
        if let Some(key) = extremity.key()
            && !model.switch("gaps")
        {
            refuse!("--{key} needs --gaps, since no tile can be taken from a whole tiling or added to it");
        }
        Ok(TilingSpec {
            entries,
            tiles: (!has_family).then_some(tiles),
            terms,
            gaps: model.switch("gaps"),
            joints: Joints { tatami: model.switch("tatami"), fault_free: model.switch("fault-free") },
            extremity,
            counted: model.counted_tile().map(|word| tiles::counted(word, terms)).transpose()?,
            number: Quantity::parse(model.text("number").unwrap_or("any"), "tiles")?,
        })
    }

    /// The family that is the whole stock, if seams can tell all that is asked about it.
    fn by_seams(&self, board: &Board) -> Option<Family> {
        let [entry] = &self.entries[..] else { return None };
        let is_plain = board.frame.is_plane()
            && board.frame.grid().is_chessboard()
            && !self.gaps
            && self.counted.is_none();
        if is_plain { tiles::family(entry) } else { None }
    }

    /// The columns, rows and layers that a family's members may span. The counted one is among them even where it does not fit.
    fn room(&self, board: &Board) -> Offset {
        let counted = self.counted.iter().map(|tile| tile.forms[0].extent());
        counted.fold(board.room(), Offset::most)
    }

    pub fn on(&self, board: Board) -> Result<Puzzle> {
        if let Some(family) = self.by_seams(&board) {
            const ENTRIES_PER_CELL: usize = 24;
            limits::ENTRIES.check(ENTRIES_PER_CELL * board.size())?;
            let number = self.number.on(&board)?;
            return Ok(Arc::new(Blocks { board, family, joints: self.joints, number, laid: Vec::new() }));
        }
        let tiles = match &self.tiles {
            Some(tiles) => tiles.clone(),
            None => tiles::parse(&self.entries, self.terms, self.room(&board))?,
        };
        let index_of = |counted: &Tile| {
            let index = tiles.iter().position(|tile| tile.forms == counted.forms);
            index.ok_or_else(|| input!("--by copies:{:.60} names no tile of --tiles", counted.name))
        };
        let counted = self.counted.as_ref().map(index_of).transpose()?;
        let mut tiling = Tiling::new(board, tiles, self.terms)?;
        tiling.gaps = self.gaps;
        tiling.joints = self.joints;
        tiling.extremity = self.extremity;
        tiling.counted = counted;
        tiling.number = self.number.on(&tiling.board)?;
        Ok(Arc::new(tiling))
    }
}
