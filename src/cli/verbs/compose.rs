//! `boardsat compose`.

use boardsat::{Product, Question, Result, draw};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::looks::Print;
use crate::cli::options::{self, Running, TO_PICTURE, Writing};
use crate::cli::session::Session;
use crate::cli::show;
use crate::cli::status::Status;
use crate::cli::subject::Subject;

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat solve place 5 --torus -o five; boardsat solve place 7 --torus -o seven
  boardsat compose five seven -o 35.svg
  boardsat sample place 7 --torus --limit 5 | boardsat compose - five")]
pub struct Options {
    /// A placement on a square torus, or several: one for each piece of INNER
    outer: String,
    /// The placement to put at each of its pieces, or several: one for each, row by row from the top
    inner: String,
    /// The piece of all three [default: queen]
    #[arg(long)]
    piece: Vec<String>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    print: Print,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session =
            Session::start(console, &self.writing, &Running::default())?.drawing(&self.print.into())?;
        let piece = options::one_value("piece", &self.piece)?.map_or("queen", String::as_str);
        let out = session.output(true)?;
        let (outer, inner) = (session.read(&self.outer)?, session.read(&self.inner)?);
        let Product { verdict, number, description, notes, .. } =
            boardsat::compose((&self.outer, &outer), (&self.inner, &inner), piece)?;
        for note in notes {
            console.note(note);
        }
        let mut look = session.look.clone();
        look.description = Some(description.clone());
        if verdict.fault.is_some() {
            return show::verdict(&session, out, &verdict, &look);
        }
        let solution = verdict.figure;
        let mut out = show::beside_picture(&session, out, || Some(draw::solution(&solution, None, &look)))?;
        if session.wants_json {
            let mut json = solution.json();
            json["number"] = number.into();
            out.line(json)?;
        } else if !session.wants_picture() {
            out.write(Question::as_text(&solution, session.wants_colour()))?;
        }
        out.finish()?;
        console.say(&format!("composed and checked {description}"));
        Ok(Status::Answered)
    }
}
