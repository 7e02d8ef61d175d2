//! A solution as a grid, and what can be wrong with one.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use crate::board::{Board, Cell, Lattice, Motion};

/// What the numbers in a solution's grid stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The index of a piece or of a laid tile.
    Regions,
    /// 1 where a piece stands, or in an army its kind, from 1.
    Pieces { letter: char, symbol: char },
    /// The move number, from 1.
    Tour { closed: bool, directed: bool },
    /// How many of the solution's links the cell has.
    Links,
    /// Which of so many colours the cell has, from 1.
    Colours(u32),
}

/// The label of a cell that a tiling, a tour or a partial colouring leaves out.
pub const LEFT_OUT: u32 = u32::MAX;

/// How a set of no links is written.
pub const NO_LINKS: &str = "no moves";

/// What tells one kind of piece in an army from the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Badge {
    pub name: String,
    pub letter: char,
    pub symbol: char,
}

/// One solution of a puzzle. `Display` draws it in plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) board: Board,
    pub(crate) figure: Figure,
    /// For each cell of the frame.
    pub(crate) labels: Vec<u32>,
    pub(crate) tiles: Vec<String>,
    pub(crate) army: Vec<Badge>,
    /// Whether the kinds of its army are two sides, which a symmetry may swap.
    pub(crate) has_sides: bool,
    /// Each is in order, and so are they.
    pub(crate) links: Vec<[Cell; 2]>,
    /// For each cell of the frame, the region that a picture shows it in. Empty if a placement has none.
    pub(crate) zones: Vec<u32>,
    /// Whether the puzzle allows cells to be left out.
    pub(crate) has_gaps: bool,
    /// The start and step of a regular placement.
    pub(crate) lattice: Option<Lattice>,
    pub(crate) word: Option<String>,
}

impl Solution {
    pub(crate) fn blank(board: &Board, figure: Figure) -> Solution {
        Solution {
            board: board.clone(),
            figure,
            labels: vec![0; board.frame.area()],
            tiles: Vec::new(),
            army: Vec::new(),
            has_sides: false,
            links: Vec::new(),
            zones: Vec::new(),
            has_gaps: false,
            lattice: None,
            word: None,
        }
    }

    /// With every cell of the board left out, to be filled in.
    pub(crate) fn bare(mut self) -> Solution {
        for cell in self.board.cells() {
            self.labels[cell as usize] = LEFT_OUT;
        }
        self
    }

    /// With these links, in any order and either way round.
    pub(crate) fn linked(mut self, links: impl IntoIterator<Item = [Cell; 2]>) -> Solution {
        self.links = links.into_iter().map(|[a, b]| [a.min(b), a.max(b)]).sorted_unstable().dedup().collect();
        self.labels.fill(0);
        for &cell in self.links.iter().flatten() {
            self.labels[cell as usize] += 1;
        }
        self
    }

    /// The rows from the top, with `None` where there is no cell or it is uncovered. A number is 1 or 0 for a
    /// placement, the kind from 1 of an army's piece, the index from 0 of a piece or laid tile, or a tour's move
    /// number from 1. A cell that a tour leaves out is 0. A colour is from 1, and a cell of `link` has its number of moves.
    /// A box has the rows of one [layer](Self::layers) after those of another.
    pub fn grid(&self) -> Vec<Vec<Option<u32>>> {
        let entry = |(cell, &label): (Cell, &u32)| match label {
            _ if !self.board.has(cell) => None,
            LEFT_OUT if self.figure == Figure::Regions => None,
            LEFT_OUT => Some(0),
            _ => Some(label),
        };
        let cells = (0..).zip(&self.labels).map(entry);
        cells.chunks(self.board.frame.cols as usize).into_iter().map(Iterator::collect).collect()
    }

    /// For a box, how many layers it has.
    ///
    /// ```
    /// let question = boardsat::Model::new("place", "1x2x3").with("number", "1")?.question()?;
    /// let solution = question.verify("b1.3", &Default::default())?.unwrap();
    /// assert_eq!((solution.layers(), solution.grid()[2][1]), (Some(3), Some(1)));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn layers(&self) -> Option<usize> {
        let frame = self.board.frame;
        (!frame.grid().is_flat()).then_some(frame.layers as usize)
    }

    /// For a tiling, the name of each laid tile.
    pub fn tiles(&self) -> &[String] {
        &self.tiles
    }

    /// For a tiling that may have gaps, the names of the cells that are uncovered.
    ///
    /// ```
    /// let model = boardsat::Model::new("tile", "1x3").with("tiles", "domino")?.with("gaps", "true")?;
    /// let packing = model.question()?.verify("aa.", &Default::default())?.unwrap();
    /// assert_eq!(packing.uncovered(), Some(vec!["c1".to_owned()]));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn uncovered(&self) -> Option<Vec<String>> {
        let names = || self.left_out().map(|cell| self.board.frame.name(cell)).collect();
        (self.has_gaps && self.figure == Figure::Regions).then(names)
    }

    /// For the puzzle `link`, the names of the two cells of each move.
    ///
    /// ```
    /// let question = boardsat::Model::new("link", "1x2").question()?;
    /// let solution = question.verify("b1-a1", &Default::default())?.unwrap();
    /// assert_eq!(solution.links(), Some(vec![["a1".to_owned(), "b1".to_owned()]]));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn links(&self) -> Option<Vec<[String; 2]>> {
        let names = |link: &[Cell; 2]| link.map(|cell| self.board.frame.name(cell));
        (self.figure == Figure::Links).then(|| self.links.iter().map(names).collect())
    }

    /// For an army, the name of each kind of piece.
    ///
    /// ```
    /// let question = boardsat::Model::new("place", "3").with("army", "king:2,rook:1")?.question()?;
    /// let army = question.verify("K.K/.../.R.", &Default::default())?.unwrap();
    /// assert_eq!((army.pieces(), army.grid()[2][1]), (vec!["king", "rook"], Some(2)));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn pieces(&self) -> Vec<&str> {
        self.army.iter().map(|badge| badge.name.as_str()).collect()
    }

    /// For a regular placement, the name of its first cell, and its step to the right and up.
    ///
    /// ```
    /// let model = boardsat::Model::new("place", "5").with("torus", "true")?.with("regular", "true")?;
    /// let solution = model.question()?.ask(&Default::default()).solve()?.answer.unwrap();
    /// assert_eq!(solution.start_and_step(), Some(("c1".to_owned(), (2, 1))));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn start_and_step(&self) -> Option<(String, (i32, i32))> {
        Some(self.lattice?.spelt(&self.board.frame))
    }

    /// For a quartering that was listed with [`spelling`](crate::Inquiry::spelling), its cut in L, R, U and D.
    ///
    /// ```
    /// let question = boardsat::Model::new("quarter", "2").question()?;
    /// question.ask(&Default::default()).spelling()?.list(1, |_, cut| Ok(assert_eq!(cut.word(), Some("DL"))))?;
    /// assert!(boardsat::Solution::is_word("DL"));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn word(&self) -> Option<&str> {
        self.word.as_deref()
    }

    /// All of the above, under the keys that the command prints.
    ///
    /// ```
    /// let solution = boardsat::Model::new("place", "1").question()?.verify("Q", &Default::default())?.unwrap();
    /// assert_eq!(solution.json().to_string(), r#"{"grid":[[1]],"status":"found"}"#);
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn json(&self) -> Value {
        let mut json = json!({ "status": "found", "grid": self.grid() });
        if let Some(layers) = self.layers() {
            json["layers"] = json!(layers);
        }
        if let Some(cells) = self.uncovered() {
            (json["tiles"], json["uncovered"]) = (json!(self.tiles()), json!(cells));
        } else if !self.tiles().is_empty() {
            json["tiles"] = json!(self.tiles());
        }
        if let Some(links) = self.links() {
            json["links"] = json!(links);
        }
        if !self.pieces().is_empty() {
            json["pieces"] = json!(self.pieces());
        }
        if let Some((start, step)) = self.start_and_step() {
            (json["start"], json["step"]) = (json!(start), json!(step));
        }
        if let Some(word) = self.word() {
            json["path"] = json!(word);
        }
        json
    }

    pub(crate) fn label(&self, cell: Cell) -> u32 {
        self.labels[cell as usize]
    }

    /// The cells that share each label, in rising order of label.
    pub(crate) fn regions(&self) -> Vec<Vec<Cell>> {
        self.runs(&self.by_label()).map(<[Cell]>::to_vec).collect()
    }

    /// The regions of a placement's quotas, as a figure of their own.
    pub(crate) fn ground(&self) -> Option<Solution> {
        let ground =
            || Solution { labels: self.zones.clone(), ..Solution::blank(&self.board, Figure::Regions) };
        (!self.zones.is_empty()).then(ground)
    }

    pub(crate) fn left_out(&self) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(|&cell| self.label(cell) == LEFT_OUT)
    }

    /// The cells that are not left out, in the order of their labels.
    pub(crate) fn by_label(&self) -> Vec<Cell> {
        let cells = self.board.cells().filter(|&cell| self.label(cell) != LEFT_OUT);
        let labelled = cells.map(|cell| u64::from(self.label(cell)) << 32 | u64::from(cell));
        labelled.sorted_unstable().map(|labelled| labelled as Cell).collect()
    }

    pub(crate) fn runs<'a>(&self, cells: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> {
        cells.chunk_by(|&a, &b| self.label(a) == self.label(b))
    }

    pub(crate) fn occupied(&self) -> Vec<Cell> {
        self.board.cells().filter(|&cell| self.label(cell) != 0).collect()
    }

    /// Each occupied cell, with the kind of its piece from 0.
    pub(crate) fn pieces_on_cells(&self) -> Vec<(Cell, usize)> {
        self.occupied().into_iter().map(|cell| (cell, self.label(cell) as usize - 1)).collect()
    }

    /// The letter and the symbol of the piece on a cell of a placement.
    pub(crate) fn piece_on(&self, cell: Cell) -> Option<(char, char)> {
        let Figure::Pieces { letter, symbol } = self.figure else { return None };
        let badge = self.army.get(self.label(cell).checked_sub(1)? as usize);
        Some(badge.map_or((letter, symbol), |badge| (badge.letter, badge.symbol)))
    }

    /// A tour's moves in order.
    pub(crate) fn moves(&self) -> Vec<[Cell; 2]> {
        let cells = self.by_label();
        let closed = matches!(self.figure, Figure::Tour { closed: true, .. });
        let stops = cells.iter().chain(cells.first().filter(|_| closed));
        stops.tuple_windows().map(|(&from, &to)| [from, to]).collect()
    }

    /// A piece, tile or move whose image is not in the solution.
    pub(crate) fn changed_by(&self, motion: &Motion) -> Option<Vec<Cell>> {
        self.stray_part()(motion)
    }

    /// The same, ready to be asked about many motions.
    pub(crate) fn stray_part(&self) -> impl Fn(&Motion) -> Option<Vec<Cell>> {
        // A piece's image is looked up in the grid, and only larger parts need a set.
        let (pieces, parts) = match self.figure {
            Figure::Regions => (Vec::new(), self.regions()),
            Figure::Pieces { .. } | Figure::Colours(_) => (self.occupied(), Vec::new()),
            Figure::Links => (Vec::new(), self.links.iter().map(Vec::from).collect()),
            Figure::Tour { .. } => (Vec::new(), self.moves().into_iter().map(Vec::from).collect()),
        };
        let spelling = |mut part: Vec<Cell>| {
            if !matches!(self.figure, Figure::Tour { directed: true, .. }) {
                part.sort_unstable();
            }
            part
        };
        let known: FxHashSet<Vec<Cell>> = parts.iter().cloned().map(spelling).collect();
        move |motion| {
            let image = |cell: Cell| self.board.frame.image(motion, cell);
            let swaps = self.has_sides
                && pieces.first().is_some_and(|&cell| self.label(image(cell)) != self.label(cell));
            let like = |cell: Cell| if swaps { 3 - self.label(cell) } else { self.label(cell) };
            if let Some(&piece) = pieces.iter().find(|&&cell| self.label(image(cell)) != like(cell)) {
                return Some(vec![piece]);
            }
            let has_image =
                |part: &[Cell]| known.contains(&spelling(part.iter().copied().map(image).collect()));
            parts.iter().find(|part| !has_image(part)).cloned()
        }
    }
}
