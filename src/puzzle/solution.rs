//! A solution as a grid, and what can be wrong with one.

use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::{Board, Cell, Motion, Offset};

/// What the numbers in a solution's grid stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The index of a piece or of a laid tile.
    Regions,
    /// 1 where a piece stands.
    Pieces { letter: char, symbol: char },
    /// The move number, from 1.
    Tour { closed: bool, directed: bool },
}

/// One solution of a puzzle. `Display` draws it in plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) board: Board,
    pub(crate) figure: Figure,
    /// For each cell of the frame.
    pub(crate) labels: Vec<u32>,
    pub(crate) tiles: Vec<String>,
    /// The start and step of a regular placement.
    pub(crate) lattice: Option<(Cell, Offset)>,
    pub(crate) word: Option<String>,
}

impl Solution {
    pub(crate) fn blank(board: &Board, figure: Figure) -> Solution {
        Solution {
            board: board.clone(),
            figure,
            labels: vec![0; board.frame.area()],
            tiles: Vec::new(),
            lattice: None,
            word: None,
        }
    }

    /// The rows from the top, with `None` where there is no cell. A number is 1 or 0 for a placement,
    /// the index from 0 of a piece or laid tile, or a tour's move number from 1.
    pub fn grid(&self) -> Vec<Vec<Option<u32>>> {
        let cells = (0..).zip(&self.labels).map(|(cell, &label)| self.board.has(cell).then_some(label));
        cells.chunks(self.board.frame.cols as usize).into_iter().map(Iterator::collect).collect()
    }

    /// For a tiling, the name of each laid tile.
    pub fn tiles(&self) -> &[String] {
        &self.tiles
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
        let (frame, (start, (x, y))) = (self.board.frame, self.lattice?);
        Some((frame.name(start), frame.wrap((x, -y))))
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

    pub(crate) fn label(&self, cell: Cell) -> u32 {
        self.labels[cell as usize]
    }

    /// The cells that share each label, in rising order of label.
    pub(crate) fn regions(&self) -> Vec<Vec<Cell>> {
        self.runs(&self.by_label()).map(<[Cell]>::to_vec).collect()
    }

    /// The cells in the order of their labels.
    pub(crate) fn by_label(&self) -> Vec<Cell> {
        let labelled = self.board.cells().map(|cell| u64::from(self.label(cell)) << 32 | u64::from(cell));
        labelled.sorted_unstable().map(|labelled| labelled as Cell).collect()
    }

    pub(crate) fn runs<'a>(&self, cells: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> {
        cells.chunk_by(|&a, &b| self.label(a) == self.label(b))
    }

    pub(crate) fn occupied(&self) -> Vec<Cell> {
        self.board.cells().filter(|&cell| self.label(cell) == 1).collect()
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
        let parts = match self.figure {
            Figure::Regions => self.regions(),
            Figure::Pieces { .. } => self.occupied().into_iter().map(|cell| vec![cell]).collect(),
            Figure::Tour { .. } => self.moves().into_iter().map(Vec::from).collect(),
        };
        let spelling = |mut part: Vec<Cell>| {
            if !matches!(self.figure, Figure::Tour { directed: true, .. }) {
                part.sort_unstable();
            }
            part
        };
        let known: FxHashSet<Vec<Cell>> = parts.iter().cloned().map(spelling).collect();
        let image =
            |part: &[Cell]| spelling(part.iter().map(|&cell| self.board.frame.image(motion, cell)).collect());
        parts.into_iter().find(|part| !known.contains(&image(part)))
    }
}

/// Why something is not a solution. `Display` names the cells at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    pub(crate) cells: Vec<Cell>,
}

impl Fault {
    pub(crate) fn new(cells: impl Into<Vec<Cell>>, message: String) -> Fault {
        Fault { message, cells: cells.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}
