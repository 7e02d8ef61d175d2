//! What needs fonts: the pixels of an SVG file, and the outlines of its text. resvg does the work.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use resvg::tiny_skia::{Path, PathSegment, Pixmap, Point, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontdbResolver, Group, Node, Options, Resolvers, Tree};

use crate::base::{Error, Result};

/// At 300 pixels to the inch, a cell is then a centimetre.
const FINEST: f32 = 3.0;
const MOST_PIXELS: f32 = 24e6;
/// Many viewers refuse a side of over 2^15.
const LONGEST_SIDE: f32 = 32_000.0;

static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(fonts));

/// Our own font comes first, so that every machine draws alike. The machine's are for the scripts that it lacks.
fn fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
    fonts.load_system_fonts();
    fonts
}

pub fn png(svg: &str) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = FINEST.min((MOST_PIXELS / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height));
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let mut pixels = Pixmap::new(width, height).ok_or_else(|| too_large("it has too many pixels"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(too_large)
}

/// Writes a point for TikZ.
type Spell = fn((f64, f64)) -> String;

/// The outlines of the text, as a path of TikZ.
pub fn outlines(svg: &str, point: Spell) -> Result<String> {
    let mut paths = Vec::new();
    add_outlines(parse(svg)?.root(), false, &mut paths);
    Ok(paths.iter().map(|path| steps(path, point)).join("\n"))
}

fn steps(path: &Path, point: Spell) -> String {
    let at = |own: Point| point((own.x.into(), own.y.into()));
    let (mut steps, mut here) = (Vec::new(), Point::zero());
    for segment in path.segments() {
        let curve = |[first, second, end]: [_; 3]| {
            format!(".. controls {} and {} .. {}", at(first), at(second), at(end))
        };
        let (step, end) = match segment {
            PathSegment::MoveTo(end) => (at(end), end),
            PathSegment::LineTo(end) => (format!("-- {}", at(end)), end),
            PathSegment::QuadTo(control, end) => {
                (curve([towards(here, control), towards(end, control), end]), end)
            }
            PathSegment::CubicTo(first, second, end) => (curve([first, second, end]), end),
            PathSegment::Close => ("-- cycle".into(), here),
        };
        steps.push(step);
        here = end;
    }
    steps.join("\n")
}

/// A parabola is the cubic whose controls lie two thirds of the way to its own.
fn towards(end: Point, control: Point) -> Point {
    Point::from_xy((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0)
}

fn add_outlines(group: &Group, is_text: bool, paths: &mut Vec<Path>) {
    for node in group.children() {
        match node {
            Node::Group(group) => add_outlines(group, is_text, paths),
            Node::Text(text) => add_outlines(text.flattened(), true, paths),
            Node::Path(path) if is_text => paths.extend(path.data().clone().transform(path.abs_transform())),
            _ => {}
        }
    }
}

/// Our own SVG is well formed, so only its size can be at fault.
fn parse(svg: &str) -> Result<Tree> {
    let resolvers = Resolvers { font: &*FONTS, ..Resolvers::default() };
    Tree::from_str(svg, &Options::default(), &resolvers).map_err(too_large)
}

fn too_large(cause: impl std::fmt::Display) -> Error {
    Error::TooLarge(format!("the picture is too large to be turned into pixels: {cause}; write it as SVG"))
}
