//! A scene as SVG.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::panel::Panel;
use super::scene::{Anchor, Colour, INK, Item, Line, Pen, Rectangle, Scene, Text, Tip};

pub fn write(Panel { scene, width, height }: &Panel, description: Option<&str>) -> String {
    let title = description.map(|words| format!("<title>{}</title>\n", escape(words)));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans, Helvetica, Arial, sans-serif\" text-anchor=\"middle\" fill=\"#{INK:06X}\">\n\
         {}<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
        title.unwrap_or_default(),
        fmt::from_fn(|f| write_scene(f, scene)),
    )
}

fn write_scene(f: &mut Formatter, scene: &Scene) -> fmt::Result {
    for item in scene {
        write_item(f, item)?;
    }
    Ok(())
}

fn write_item(f: &mut Formatter, item: &Item) -> fmt::Result {
    match item {
        Item::Boxes { fill, boxes } => {
            writeln!(
                f,
                "<path{} d=\"{}\"/>",
                paint(Some(*fill), None),
                boxes.iter().map(rectangle).format("")
            )
        }
        Item::Lines { lines, .. } if lines.is_empty() => Ok(()),
        Item::Lines { pen, lines } => {
            writeln!(f, "<path{} d=\"{}\"/>", paint(None, Some(*pen)), lines.iter().map(line).format(""))
        }
        Item::Polygon { corners, fill, pen } => {
            writeln!(f, "<path{} d=\"{}z\"/>", paint(Some(*fill), *pen), line(corners))
        }
        &Item::Disc { centre: (x, y), radius, fill, pen } => {
            writeln!(
                f,
                "<circle cx=\"{}\" cy=\"{}\" r=\"{radius}\"{}/>",
                short(x),
                short(y),
                paint(fill, pen)
            )
        }
        Item::Text(text) => write_text(f, text),
        Item::Placed { scene, at: (0.0, 0.0), scale: 1.0 } => write_scene(f, scene),
        Item::Placed { scene, at: (x, y), scale } => {
            let scale = if *scale == 1.0 { String::new() } else { format!(" scale({scale})") };
            writeln!(f, "<g transform=\"translate({} {}){scale}\">", short(*x), short(*y))?;
            write_scene(f, scene)?;
            writeln!(f, "</g>")
        }
        // Unlike a clip path, this needs no name, which might clash on a page of several pictures.
        Item::Clipped { scene, corner: (width, height) } => {
            writeln!(f, "<svg width=\"{width}\" height=\"{height}\">")?;
            write_scene(f, scene)?;
            writeln!(f, "</svg>")
        }
    }
}

fn write_text(f: &mut Formatter, Text { words, at: (x, y), size, colour, anchor }: &Text) -> fmt::Result {
    write!(f, "<text x=\"{}\" y=\"{}\" font-size=\"{}\"", short(*x), short(*y), short(*size))?;
    if *colour != INK {
        write!(f, " fill=\"#{colour:06X}\"")?;
    }
    let anchor = match anchor {
        Anchor::Start => " text-anchor=\"start\"",
        Anchor::Middle => "",
        Anchor::End => " text-anchor=\"end\"",
    };
    writeln!(f, "{anchor}>{}</text>", escape(words))
}

fn paint(fill: Option<Colour>, pen: Option<Pen>) -> impl Display {
    fmt::from_fn(move |f| {
        match fill {
            Some(fill) => write!(f, " fill=\"#{fill:06X}\"")?,
            None => write!(f, " fill=\"none\"")?,
        }
        let Some(Pen { colour, width, tip, dashes }) = pen else { return Ok(()) };
        let tip = match tip {
            Tip::Flat => "",
            Tip::Square => " stroke-linecap=\"square\"",
            Tip::Round => " stroke-linecap=\"round\" stroke-linejoin=\"round\"",
        };
        write!(f, " stroke=\"#{colour:06X}\" stroke-width=\"{}\"{tip}", short(width))?;
        dashes.map_or(Ok(()), |[dash, gap]| write!(f, " stroke-dasharray=\"{dash} {gap}\""))
    })
}

fn rectangle(&Rectangle { corner: (x, y), width, height }: &Rectangle) -> impl Display {
    let [x, y, width, height] = [x, y, width, height].map(short);
    fmt::from_fn(move |f| write!(f, "M{x} {y}h{width}v{height}h-{width}z"))
}

fn line(points: &Line) -> impl Display {
    let point = |&(x, y): &(f64, f64)| fmt::from_fn(move |f| write!(f, "{} {}", short(x), short(y)));
    fmt::from_fn(move |f| write!(f, "M{}", points.iter().map(point).format("L")))
}

/// To a hundredth of a pixel. Most numbers are whole, and those are much quicker to write.
fn short(number: f64) -> impl Display {
    fmt::from_fn(move |f| match number.fract() == 0.0 {
        true => f.write_str(itoa::Buffer::new().format(number as i64)),
        false => write!(f, "{}", (100.0 * number).round() / 100.0),
    })
}

/// XML has no way to write the last two.
fn escape(words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    words.replace(['\u{fffe}', '\u{ffff}'], " ")
}
