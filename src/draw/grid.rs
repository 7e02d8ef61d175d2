//! The parts of a board that all its pictures share: squares, walls, moves, joined edges and the names of the cells.

use itertools::Itertools;

use super::look::Look;
use super::palette::Paint;
use super::panel::Panel;
use super::scene::{INK, Item, Line, PALE_INK, Pen, Point, Rectangle, Scene, Text, Tip};
use crate::board::{Board, Cell, Frame, Offset};

pub const CELL: f64 = 40.0;
/// It holds the names of the rows and columns.
const MARGIN: f64 = 34.0;
/// How far outside a joined edge its dashes lie.
const TO_DASHES: f64 = 5.0;
const FAULT: Pen = Pen::new(0xB00020, 3.5, Tip::Flat);

/// The top left corner of the cell at this place.
fn corner(x: i32, y: i32) -> Point {
    (f64::from(x) * CELL, f64::from(y) * CELL)
}

pub fn middle(frame: &Frame, cell: Cell) -> Point {
    let (x, y) = frame.position(cell);
    ((f64::from(x) + 0.5) * CELL, (f64::from(y) + 0.5) * CELL)
}

/// The first and the one past the last of each run of places that have one value, with that value.
fn runs<T: PartialEq>(length: i32, value: impl Fn(i32) -> Option<T>) -> Vec<(i32, i32, T)> {
    let mut runs: Vec<(i32, i32, T)> = Vec::new();
    for (place, value) in (0..length).filter_map(|place| Some((place, value(place)?))) {
        match runs.last_mut() {
            Some((_, end, last)) if *end == place && *last == value => *end += 1,
            _ => runs.push((place, place + 1, value)),
        }
    }
    runs
}

/// One item for each colour, and one for all the hatching.
pub fn squares(board: &Board, paint: impl Fn(Cell) -> Paint) -> Scene {
    let (frame, mut boxes) = (board.frame, Vec::new());
    for y in 0..frame.rows {
        let fill = |x| frame.cell_at((x, y)).filter(|&cell| board.has(cell)).map(|cell| paint(cell).colour);
        for (first, end, fill) in runs(frame.cols, fill) {
            let width = f64::from(end - first) * CELL;
            boxes.push((fill, Rectangle { corner: corner(first, y), width, height: CELL }));
        }
    }
    let by_fill = boxes.into_iter().into_group_map().into_iter().sorted_by_key(|&(fill, _)| fill);
    let hatching = board.cells().flat_map(|cell| hatches(middle(&frame, cell), paint(cell)));
    let hatching = Pen::new(INK, 0.9, Tip::Flat).draw(hatching);
    by_fill.map(|(fill, boxes)| Item::Boxes { fill, boxes }).chain([hatching]).collect()
}

/// Strokes at 45 degrees, half a cell apart, which go on in the next cell.
fn hatches((x, y): Point, paint: Paint) -> impl Iterator<Item = Line> {
    const FALLING: [[Point; 2]; 3] =
        [[(-0.5, 0.0), (0.0, 0.5)], [(-0.5, -0.5), (0.5, 0.5)], [(0.0, -0.5), (0.5, 0.0)]];
    let stroke =
        move |slope: f64, ends: [Point; 2]| ends.map(|(dx, dy)| (x + dx * CELL, y + slope * dy * CELL));
    paint.slopes.iter().flat_map(move |&slope| FALLING.map(|ends| stroke(slope, ends).to_vec()))
}

/// Lines along the board's rim, and between the neighbours that are `apart`.
pub fn walls(board: &Board, apart: impl Fn(Cell, Cell) -> bool) -> Vec<[Point; 2]> {
    let Frame { rows, cols, .. } = board.frame;
    let has_wall = |(x, y): Offset, side: Offset| {
        let cell = ((0..cols).contains(&x) && (0..rows).contains(&y)).then(|| (y * cols + x) as Cell);
        let cell = cell.filter(|&cell| board.has(cell));
        cell.is_some_and(|cell| board.step(cell, side).is_none_or(|next| apart(cell, next)))
    };
    let mut lines = Vec::new();
    for y in 0..=rows {
        let above = |x| (has_wall((x, y), (0, -1)) || has_wall((x, y - 1), (0, 1))).then_some(());
        lines
            .extend(runs(cols, above).into_iter().map(|(first, end, ())| [corner(first, y), corner(end, y)]));
    }
    for x in 0..=cols {
        let left = |y| (has_wall((x, y), (-1, 0)) || has_wall((x - 1, y), (1, 0))).then_some(());
        lines.extend(runs(rows, left).into_iter().map(|(first, end, ())| [corner(x, first), corner(x, end)]));
    }
    lines
}

pub fn rim(board: &Board) -> Item {
    Pen::new(INK, 2.0, Tip::Square).draw(walls(board, |_, _| false))
}

/// Between all the cells. They are pale and not just thin, since a viewer draws no line thinner than a pixel.
pub fn hairlines(board: &Board) -> Item {
    Pen::new(0x999999, 0.6, Tip::Square).draw(walls(board, |_, _| true))
}

pub fn side(frame: &Frame, cell: Cell, (dx, dy): Offset) -> Line {
    let ((x, y), dx, dy) = (middle(frame, cell), f64::from(dx) * CELL / 2.0, f64::from(dy) * CELL / 2.0);
    vec![(x + dx - dy, y + dy - dx), (x + dx + dy, y + dy + dx)]
}

/// A move. One across a joined edge is two lines, out of one side and into the other, which need to be [`clipped`].
pub fn leap(frame: &Frame, [from, to]: [Cell; 2]) -> impl Iterator<Item = [Point; 2]> + use<> {
    let (x0, y0) = middle(frame, from);
    let (x1, y1) = middle(frame, to);
    let (dx, dy) = frame.shortest_step(from, to);
    let [dx, dy] = [dx, dy].map(|cells| f64::from(cells) * CELL);
    [(x0, y0), (x1 - dx, y1 - dy)].into_iter().dedup().map(move |(x, y)| [(x, y), (x + dx, y + dy)])
}

pub fn clipped(frame: &Frame, scene: Scene) -> Scene {
    if !frame.is_plane() {
        vec![Item::Clipped { scene, corner: corner(frame.cols, frame.rows) }]
    } else {
        scene
    }
}

/// Around a cell that a message names.
pub fn ring(frame: &Frame, cell: Cell) -> Item {
    Item::Disc { centre: middle(frame, cell), radius: 17.0, fill: None, pen: Some(FAULT) }
}

/// A scene on the board, with its joined edges and a margin of this width.
pub fn panel(frame: &Frame, mut scene: Scene, margin: f64) -> Panel {
    let (width, height) = corner(frame.cols, frame.rows);
    scene.extend(joined_edges(frame));
    Panel { scene, width, height }.padded(margin, margin)
}

/// The same with the names of the rows and columns, unless it is to be bare.
pub fn named(frame: &Frame, mut scene: Scene, look: &Look) -> Panel {
    if look.bare {
        return panel(frame, scene, if frame.is_plane() { 3.0 } else { 2.0 * TO_DASHES });
    }
    let name = |name: String, at: Point| Text::new(&name, at, 13.0).coloured(PALE_INK).item();
    let along = |place: i32| (f64::from(place) + 0.5) * CELL;
    let below = f64::from(frame.rows) * CELL + 19.0;
    scene.extend((0..frame.cols).map(|x| name(Frame::column_name(x), (along(x), below))));
    scene.extend((0..frame.rows).map(|y| name((frame.rows - y).to_string(), (-20.0, along(y)))));
    panel(frame, scene, MARGIN)
}

/// Dashes along joined edges, with the topologist's arrows: single for one pair and double for the other.
fn joined_edges(frame: &Frame) -> Scene {
    let (width, height) = corner(frame.cols, frame.rows);
    let (mut dashes, mut arrows) = (Vec::new(), Vec::new());
    let [across, down] = frame.geometry.joined_edges();
    for x in [-TO_DASHES, width + TO_DASHES].into_iter().filter(|_| across) {
        dashes.push([(x, 0.0), (x, height)]);
        arrows.push(vec![
            (x - 4.0, height / 2.0 + 5.0),
            (x, height / 2.0 - 5.0),
            (x + 4.0, height / 2.0 + 5.0),
        ]);
    }
    for y in [-TO_DASHES, height + TO_DASHES].into_iter().filter(|_| down) {
        dashes.push([(0.0, y), (width, y)]);
        arrows.extend(
            [width / 2.0 - 10.0, width / 2.0].map(|x| vec![(x, y - 4.0), (x + 10.0, y), (x, y + 4.0)]),
        );
    }
    let arrows = arrows.into_iter().map(|corners| Item::Polygon { corners, fill: INK, pen: None });
    arrows.chain([Pen::new(INK, 1.0, Tip::Flat).dashed(5.0, 4.0).draw(dashes)]).collect()
}
