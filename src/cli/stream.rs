//! Writing one solution after another, for `list` and `sample`.

use std::time::{Duration, Instant};

use boardsat::draw::Sheet;
use boardsat::{Error, Inquiry, Result, Solution, text};
use clap::Args;

use super::output::Output;
use super::session::Session;
use super::subject::Subject;

/// Solutions that come faster than this are written in batches.
const BETWEEN_FLUSHES: Duration = Duration::from_millis(1);

#[derive(Args)]
pub struct Form {
    /// grid, or for quarter path: a word in L, R, U, D from the top right corner to the centre
    #[arg(long, help_heading = "Output")]
    format: Option<String>,
}

pub struct Stream<'a> {
    session: &'a Session,
    pub out: Output,
    sheet: Sheet,
    flushed: Option<Instant>,
}

impl Form {
    /// The inquiry that gives the solutions in this form, and where they go.
    pub fn open<'a, Q: Subject>(
        &self,
        inquiry: Inquiry<'a, Q>,
        session: &'a Session,
    ) -> Result<(Inquiry<'a, Q>, Stream<'a>)> {
        let name = self.format.as_deref().unwrap_or("grid");
        let as_words = text::choose("format", name, &[("grid", false), ("path", true)])?;
        let inquiry = if as_words { Q::spelling(inquiry)? } else { inquiry };
        Ok((inquiry, Stream::new(session, session.output(!as_words)?)))
    }
}

impl<'a> Stream<'a> {
    pub fn new(session: &'a Session, out: Output) -> Self {
        Stream { session, out, sheet: Sheet::default(), flushed: None }
    }

    pub fn add<Q: Subject>(&mut self, question: &Q, solution: Q::Solution) -> Result<()> {
        let Stream { session, out, sheet, flushed } = self;
        let is_due = flushed.is_none_or(|flushed| flushed.elapsed() > BETWEEN_FLUSHES);
        let figure = Q::figure(&solution);
        if session.wants_json {
            out.write(format_args!("{}\n", question.as_json(&solution)))?;
        } else if let Some(word) = figure.and_then(Solution::word) {
            out.write(format_args!("{word}\n"))?;
        } else if session.wants_picture()
            && let Some(figure) = figure
        {
            sheet.add(figure.clone())?;
        } else {
            let gap = if flushed.is_some() && figure.is_some() { "\n" } else { "" };
            out.write(format_args!("{gap}{}", Q::as_text(&solution, session.wants_colour())))?;
        }
        if is_due {
            session.console.clear();
            out.stream().flush().map_err(Error::output)?;
            *flushed = Some(Instant::now());
        }
        Ok(())
    }

    pub fn finish(self, question: &impl Subject) -> Result<()> {
        self.session.console.settle();
        if self.session.wants_picture()
            && let Some(question) = question.on_board()
        {
            return self.session.draw(self.out, &self.sheet.picture(&self.session.look.about(question)));
        }
        self.out.finish()
    }
}
