//! Pictures that gather the results of one question.

use num_traits::ToPrimitive;

use super::classes::Classes;
use super::heat::{self, MOST_DIGITS, Shaded};
use super::look::Look;
use super::panel::Panel;
use super::picture::Picture;
use super::scene::INK;
use super::{figure, margins};
use crate::base::{Result, limits};
use crate::puzzle::{Figure, Solution};
use crate::question::{Holes, Question, Report};
use crate::verb::Count;

/// Around each board of a sheet, before that is halved.
const GUTTER: f64 = 17.0;

/// Small numbered copies of solutions.
///
/// ```
/// let (question, mut sheet) = (boardsat::Model::new("place", "5").question()?, boardsat::draw::Sheet::default());
/// question.ask(&Default::default()).list(4, |_, solution| sheet.add(solution))?;
/// assert!(sheet.picture(&Default::default()).svg().contains(">4</text>"));
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Default)]
pub struct Sheet(Vec<(Solution, String)>);

impl Sheet {
    /// Refuses more than one picture can show.
    pub fn add(&mut self, solution: Solution) -> Result<()> {
        limits::SHEET.check(self.0.len() + 1)?;
        self.0.push((solution, (self.0.len() + 1).to_string()));
        Ok(())
    }

    /// Adds a board of a [survey](crate::Inquiry::survey), with one of its solutions if it has any, and its count.
    ///
    /// ```
    /// let question = boardsat::Model::new("tile", "3").with("tiles", "domino")?.question()?;
    /// let (settings, mut sheet) = (Default::default(), boardsat::draw::Sheet::default());
    /// question.ask(&settings).survey(1, |_, report| {
    ///     sheet.add_board(&report, report.question.ask(&settings).solve()?.answer.ok())
    /// })?;
    /// assert!(sheet.picture(&Default::default()).svg().contains(">0</text>"));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn add_board(&mut self, counted: &Report<Count>, solution: Option<Solution>) -> Result<()> {
        let bare =
            || Solution::blank(counted.question.puzzle.board(), Figure::Pieces { letter: ' ', symbol: ' ' });
        limits::BOARDS.check(self.0.len() + 1)?;
        self.0.push((solution.unwrap_or_else(bare), counted.answer.total().to_string()));
        Ok(())
    }

    /// All of them in rows, each above its caption.
    pub fn picture(&self, look: &Look) -> Picture {
        if self.0.is_empty() {
            return Picture::new(Panel::paragraph("no solution", 99, 15.0, INK).padded(90.0, 15.0), look);
        }
        let classes = Classes::among(self.0.iter().map(|(solution, _)| solution), look.colour_by);
        let panel = |(solution, caption): &(Solution, String)| {
            let scene = figure::scene(solution, classes.as_ref(), look, false);
            let board = margins::panel(&solution.board, scene, 10.0);
            let size = (1.5 * board.width / caption.len() as f64).clamp(6.0, 26.0);
            let caption = (!look.bare).then(|| Panel::paragraph(caption, usize::MAX, size, INK));
            Panel::stack([board].into_iter().chain(caption)).padded(GUTTER, GUTTER / 2.0)
        };
        Picture::new(Panel::rows(self.0.iter().map(panel).collect()).scaled(0.5), look)
    }
}

/// Each cell with the count that a survey of single holes has for it.
///
/// ```
/// let question = boardsat::Model::new("tile", "3").with("tiles", "domino")?.question()?;
/// let mut map = boardsat::draw::HeatMap::new(&question);
/// question.ask(&Default::default()).survey(1, |holes, report| Ok(map.add(holes, &report.answer)))?;
/// assert_eq!(map.picture(&Default::default()).svg().matches(">4</text>").count(), 4);
/// # Ok::<(), boardsat::Error>(())
/// ```
pub struct HeatMap<'a> {
    question: &'a Question,
    counts: Vec<Shaded>,
}

impl<'a> HeatMap<'a> {
    /// With no counts yet.
    pub fn new(question: &'a Question) -> Self {
        HeatMap { question, counts: Vec::new() }
    }

    /// Shows the count on the first cell of each member of the class.
    pub fn add(&mut self, holes: &Holes, count: &Count) {
        let (total, area) = (count.total(), self.question.puzzle.board().frame.area());
        let heat = total.to_f64().unwrap_or(0.0).min(f64::MAX);
        let cells =
            holes.members.iter().filter_map(|cells| cells.first()).filter(|&&cell| (cell as usize) < area);
        let digits = total.to_string();
        let text = if digits.len() > MOST_DIGITS { format!("{heat:.1e}") } else { digits };
        self.counts.extend(cells.map(|&cell| (cell, heat, text.clone())));
    }

    /// The board, with the counts so far.
    pub fn picture(&self, look: &Look) -> Picture {
        heat::cells(&self.counts, self.question.puzzle.board(), look)
    }
}
