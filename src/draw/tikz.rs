//! A scene as TikZ.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::latex::{self, NOMINAL_SIZE, Typesetter};
use super::panel::Panel;
use super::scene::{Anchor, Colour, Item, Line, Pen, Point, Rectangle, Scene, Text, Tip};
use crate::base::Result;

/// Points to a pixel, which makes a cell 7 mm.
const USUAL_SCALE: f64 = 0.5;
/// In points: the text of a page of LaTeX's `article`. A larger picture is shrunk to fit.
const ROOM: Point = (345.0, 520.0);
/// TikZ takes quadratic time over one path.
const STEPS_IN_A_PATH: usize = 64;

pub fn write(page: &Panel, description: Option<&str>) -> Result<String> {
    let scale = USUAL_SCALE.min(ROOM.0 / page.width).min(ROOM.1 / page.height);
    let (place, mut writer) = (Place { origin: (0.0, 0.0), scale }, Writer::default());
    writer.scene(&page.scene, place)?;

    let mut lines = writer.typesetter.boxes();
    lines.push(format!(
        "\\begin{{tikzpicture}}[x=1pt, y=-1pt, inner sep=0pt, outer sep=0pt, font=\\fontsize{{{NOMINAL_SIZE}}}{{12}}\\selectfont]"
    ));
    lines
        .extend(writer.colours.iter().map(|own| format!("\\definecolor{{c{own:06X}}}{{HTML}}{{{own:06X}}}")));
    lines.push(format!("\\useasboundingbox (0,0) rectangle {};", place.point((page.width, page.height))));
    lines.extend(writer.commands);
    lines.push("\\end{tikzpicture}%".into());
    Ok(latex::file(&lines.join("\n"), (scale * page.width, scale * page.height), description))
}

/// Where a scene lies on the page. Coordinates are written in points, since TeX has no numbers over 16383.
#[derive(Clone, Copy)]
struct Place {
    origin: Point,
    scale: f64,
}

impl Place {
    fn on_page(self, (x, y): Point) -> Point {
        (self.origin.0 + self.scale * x, self.origin.1 + self.scale * y)
    }

    fn point(self, point: Point) -> String {
        latex::point(self.on_page(point))
    }

    fn length(self, length: f64) -> String {
        format!("{}pt", latex::short(self.scale * length))
    }

    fn line(self, points: &[Point]) -> String {
        points.iter().map(|&point| self.point(point)).join(" -- ")
    }

    fn rectangle(self, &Rectangle { corner: (x, y), width, height }: &Rectangle) -> String {
        format!("{} rectangle {}", self.point((x, y)), self.point((x + width, y + height)))
    }
}

#[derive(Default)]
struct Writer {
    commands: Vec<String>,
    colours: BTreeSet<Colour>,
    typesetter: Typesetter,
}

impl Writer {
    fn scene(&mut self, scene: &Scene, place: Place) -> Result<()> {
        for item in scene {
            self.item(item, place)?;
        }
        Ok(())
    }

    fn item(&mut self, item: &Item, place: Place) -> Result<()> {
        match item {
            Item::Boxes { fill, boxes } => {
                for boxes in boxes.chunks(STEPS_IN_A_PATH / 4) {
                    self.path(
                        Some(*fill),
                        None,
                        place,
                        boxes.iter().map(|own| place.rectangle(own)).join(" "),
                    );
                }
            }
            Item::Lines { pen, lines } => {
                for lines in in_short_paths(lines) {
                    self.path(None, Some(*pen), place, lines.iter().map(|line| place.line(line)).join(" "));
                }
            }
            Item::Polygon { corners, fill, pen } => {
                self.path(Some(*fill), *pen, place, place.line(corners) + " -- cycle");
            }
            &Item::Disc { centre, radius, fill, pen } => {
                let circle = format!("{} circle[radius={}]", place.point(centre), place.length(radius));
                self.path(fill, pen, place, circle);
            }
            Item::Text(text) => self.text(text, place)?,
            Item::Placed { scene, at, scale } => {
                self.scene(scene, Place { origin: place.on_page(*at), scale: place.scale * scale })?;
            }
            Item::Clipped { scene, corner } => {
                let (from, to) = (place.point((0.0, 0.0)), place.point(*corner));
                self.commands.push(format!("\\begin{{scope}}\\clip {from} rectangle {to};"));
                self.scene(scene, place)?;
                self.commands.push("\\end{scope}".into());
            }
        }
        Ok(())
    }

    fn path(&mut self, fill: Option<Colour>, pen: Option<Pen>, place: Place, steps: String) {
        let mut options = Vec::from_iter(fill.map(|fill| format!("fill={}", self.colour(fill))));
        if let Some(Pen { colour, width, tip, dashes }) = pen {
            options.push(format!("draw={}, line width={}", self.colour(colour), place.length(width)));
            match tip {
                Tip::Flat => {}
                Tip::Square => options.push("line cap=rect".into()),
                Tip::Round => options.push("line cap=round, line join=round".into()),
            }
            if let Some([dash, gap]) = dashes {
                options.push(format!("dash pattern=on {} off {}", place.length(dash), place.length(gap)));
            }
        }
        self.commands.push(format!("\\path[{}] {steps};", options.join(", ")));
    }

    /// Text is set in one size and then scaled, since TeX's own fonts have only a few.
    fn text(&mut self, Text { words, at, size, colour, anchor }: &Text, place: Place) -> Result<()> {
        let anchor = match anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        // TikZ divides by the scale.
        let scale = latex::short((place.scale * size / NOMINAL_SIZE).max(0.02));
        let (colour, words) = (self.colour(*colour), self.typesetter.set(words)?);
        let at = place.point(*at);
        self.commands
            .push(format!("\\node[anchor={anchor}, scale={scale}, text={colour}] at {at} {{{words}}};"));
        Ok(())
    }

    fn colour(&mut self, colour: Colour) -> String {
        self.colours.insert(colour);
        format!("c{colour:06X}")
    }
}

/// Long lines are cut up, and short ones put together.
fn in_short_paths(lines: &[Line]) -> Vec<Vec<&[Point]>> {
    let (mut paths, mut room) = (Vec::<Vec<_>>::new(), 0);
    for line in lines {
        for start in (0..line.len().saturating_sub(1)).step_by(STEPS_IN_A_PATH - 1) {
            let part = &line[start..line.len().min(start + STEPS_IN_A_PATH)];
            match paths.last_mut().filter(|_| part.len() <= room) {
                Some(path) => path.push(part),
                None => {
                    paths.push(vec![part]);
                    room = STEPS_IN_A_PATH;
                }
            }
            room -= part.len();
        }
    }
    paths
}
