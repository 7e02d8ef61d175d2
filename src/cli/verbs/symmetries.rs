//! `boardsat symmetries`.

use boardsat::{Map, Report, Result, Symmetries};
use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::console::Console;
use crate::cli::options::{Running, Writing};
use crate::cli::session::Session;
use crate::cli::show;
use crate::cli::status::Status;
use crate::cli::typed::Typed;

#[derive(Args)]
#[command(after_help = "Examples:
  boardsat solve place 4 | boardsat symmetries place 4 --solution -
  boardsat solve place 7 --torus | boardsat symmetries place 7 --torus --up-to affine --solution - --json")]
pub struct Options {
    #[command(flatten)]
    typed: Typed,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session = Session::start(console, &self.writing, &self.running)?;
        let (Report { question, answer: verdict, .. }, settings, mut out) =
            self.typed.judge(&session, false)?;
        if verdict.fault.is_some() {
            return show::verdict(&session, out, &verdict, &session.look);
        }
        let report = question.ask(&settings).symmetries(&verdict.figure)?;
        match session.wants_json {
            true => out.line(as_json(&report.answer))?,
            false => out.write(as_text(&report.answer))?,
        }
        out.finish()?;
        let tried = report.answer.maps.len() * report.answer.class;
        session.summarise(&format!("tried a group of {tried} on one of the"), &report);
        Ok(Status::Answered)
    }
}

fn as_text(Symmetries { maps, class, images, .. }: &Symmetries) -> String {
    let mut text = format!("order {}, class {class}\n", maps.len());
    for Map { name, matrix, shift, in_box, .. } in maps {
        text += &match in_box {
            Some((matrix, [right, up, back])) => {
                format!("{name}: matrix {matrix:?}, shift {:?}\n", (right, up, back))
            }
            None => format!("{name}: matrix {matrix:?}, shift {shift:?}\n"),
        };
    }
    for (start, (right, up)) in images {
        text += &format!("image: start {start}, step {right} right and {up} up\n");
    }
    text
}

fn as_json(Symmetries { maps, class, images, .. }: &Symmetries) -> Value {
    let map = |map: &Map| match map.in_box {
        Some((matrix, shift)) => json!({ "name": map.name, "matrix": matrix, "shift": shift }),
        None => json!({ "name": map.name, "matrix": map.matrix, "shift": map.shift }),
    };
    let mut json = json!({ "order": maps.len(), "class": class, "maps": maps.iter().map(map).collect_vec() });
    if !images.is_empty() {
        json["images"] = images.iter().map(|(start, step)| json!({ "start": start, "step": step })).collect();
    }
    json
}
