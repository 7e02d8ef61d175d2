//! Pictures that gather the results of one question.

use num_traits::ToPrimitive;

use super::svg;
use crate::board::Cell;
use crate::error::Result;
use crate::limits;
use crate::puzzle::Solution;
use crate::question::{Count, Holes, Question};

/// Small numbered copies of the solutions of one question.
///
/// ```
/// let (question, mut sheet) = (boardsat::Model::new("place", "5").question()?, boardsat::draw::Sheet::default());
/// question.ask(&Default::default()).list(4, |_, solution| sheet.add(solution))?;
/// assert!(sheet.svg(&question).contains(">4</text>"));
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Default)]
pub struct Sheet(Vec<Solution>);

impl Sheet {
    /// Refuses more than one picture can show.
    pub fn add(&mut self, solution: Solution) -> Result<()> {
        limits::SHEET.check(self.0.len() + 1)?;
        self.0.push(solution);
        Ok(())
    }

    /// The whole file.
    pub fn svg(&self, question: &Question) -> String {
        svg::contact_sheet(&self.0, &question.describe(), question.spec().title())
    }
}

/// Each cell with the count that a survey of single holes has for it.
///
/// ```
/// let question = boardsat::Model::new("tile", "3").with("tiles", "domino")?.question()?;
/// let mut map = boardsat::draw::HeatMap::new(&question);
/// question.ask(&Default::default()).survey(1, |holes, report| Ok(map.add(holes, &report.answer)))?;
/// assert_eq!(map.svg().matches(">4</text>").count(), 4);
/// # Ok::<(), boardsat::Error>(())
/// ```
pub struct HeatMap<'a> {
    question: &'a Question,
    counts: Vec<(Cell, f64, String)>,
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
        self.counts.extend(cells.map(|&cell| (cell, heat, total.to_string())));
    }

    /// The whole file.
    pub fn svg(&self) -> String {
        svg::heat_map(
            self.question.puzzle.board(),
            &self.counts,
            &self.question.describe(),
            self.question.spec().title(),
        )
    }
}
