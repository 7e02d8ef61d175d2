//! The parts of a board that all its pictures share: cells, walls and moves.

use itertools::{Itertools, iproduct};

use super::page::{self, CELL, middle};
use super::palette::Paint;
use super::scene::{Colour, INK, Item, Line, Pen, Point, Rectangle, Scene, Tip};
use crate::board::{Board, Cell, Frame, Offset};

const FAULT: Pen = Pen::new(0xB00020, 3.5, Tip::Flat);
/// The straight parts of the bow of a move between layers.
const STEPS_IN_A_BOW: i32 = 12;

/// The top left corner of the square at this place.
fn corner(frame: &Frame, x: i32, y: i32, layer: i32) -> Point {
    page::point(frame, layer, (f64::from(x) - 0.5, f64::from(y) - 0.5))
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

/// Each in its colour, with any hatching.
pub fn cells(board: &Board, paint: impl Fn(Cell) -> Paint) -> Scene {
    let frame = board.frame;
    let hexagon = |cell| {
        let corners = frame.corners_of(cell).map(|own| page::corner(&frame, own)).collect();
        Item::Polygon { corners, fill: paint(cell).colour, pen: None }
    };
    // The hatching of a hexagon is that of a square within it.
    let (mut scene, hatched) = match frame.grid().is_rectilinear() {
        true => (squares(board, |cell| paint(cell).colour), CELL),
        false => (board.cells().map(hexagon).collect(), 0.72 * CELL),
    };
    let hatching = board.cells().flat_map(|cell| hatches(middle(&frame, cell), hatched, paint(cell)));
    scene.push(Pen::new(INK, 0.9, Tip::Flat).draw(hatching));
    scene
}

/// One item for each colour.
fn squares(board: &Board, colour: impl Fn(Cell) -> Colour) -> Scene {
    let frame = board.frame;
    let mut boxes = Vec::new();
    for (z, y) in iproduct!(0..frame.layers, 0..frame.rows) {
        for (first, end, fill) in runs(frame.cols, |x| board.at(Offset { x, y, z }).map(&colour)) {
            let width = f64::from(end - first) * CELL;
            boxes.push((fill, Rectangle { corner: corner(&frame, first, y, z), width, height: CELL }));
        }
    }
    let by_fill = boxes.into_iter().into_group_map().into_iter().sorted_by_key(|&(fill, _)| fill);
    by_fill.map(|(fill, boxes)| Item::Boxes { fill, boxes }).collect()
}

/// Strokes at 45 degrees over a square, half its side apart, which go on in the next.
fn hatches((x, y): Point, side: f64, paint: Paint) -> impl Iterator<Item = Line> {
    const FALLING: [[Point; 2]; 3] =
        [[(-0.5, 0.0), (0.0, 0.5)], [(-0.5, -0.5), (0.5, 0.5)], [(0.0, -0.5), (0.5, 0.0)]];
    let stroke =
        move |slope: f64, ends: [Point; 2]| ends.map(|(dx, dy)| (x + dx * side, y + slope * dy * side));
    paint.slopes.iter().flat_map(move |&slope| FALLING.map(|ends| stroke(slope, ends).to_vec()))
}

/// Lines along the board's rim, and between the neighbours in one layer that are `apart`.
pub fn walls(board: &Board, width: f64, colour: Colour, apart: impl Fn(Cell, Cell) -> bool) -> Item {
    let frame = board.frame;
    let has_wall = |position: Offset, side: Offset| {
        let cell = if frame.contains(position) { board.at(position) } else { None };
        cell.is_some_and(|cell| board.at(position + side).is_none_or(|next| apart(cell, next)))
    };
    if frame.grid().is_rectilinear() {
        let lines = (0..frame.layers).flat_map(|layer| straight_walls(&frame, layer, has_wall));
        return Pen::new(colour, width, Tip::Square).draw(lines);
    }
    let sides = iproduct!(board.cells(), frame.grid().sides)
        .filter(|&(cell, &side)| has_wall(frame.position(cell), side));
    let ends = sides.map(|(cell, &side)| frame.ends_of_side(cell, side)).unique();
    Pen::new(colour, width, Tip::Round).draw(ends.map(|ends| ends.map(|end| page::corner(&frame, end))))
}

/// Those that go on in one line are one.
fn straight_walls(frame: &Frame, z: i32, has_wall: impl Fn(Offset, Offset) -> bool) -> Vec<[Point; 2]> {
    let before = |x, y, side: Offset| {
        let position = Offset { x, y, z };
        (has_wall(position, -side) || has_wall(position - side, side)).then_some(())
    };
    let mut lines = Vec::new();
    for y in 0..=frame.rows {
        let runs = runs(frame.cols, |x| before(x, y, Offset::DOWN));
        lines.extend(runs.into_iter().map(|(first, end, ())| [first, end].map(|x| corner(frame, x, y, z))));
    }
    for x in 0..=frame.cols {
        let runs = runs(frame.rows, |y| before(x, y, Offset::RIGHT));
        lines.extend(runs.into_iter().map(|(first, end, ())| [first, end].map(|y| corner(frame, x, y, z))));
    }
    lines
}

pub fn rim(board: &Board) -> Item {
    walls(board, 2.0, INK, |_, _| false)
}

/// Between all the cells. They are pale and not just thin, since a viewer draws no line thinner than a pixel.
pub fn hairlines(board: &Board) -> Item {
    walls(board, 0.6, 0x999999, |_, _| true)
}

/// One side of a cell. The back of a cube is a stroke across its middle.
pub fn side(frame: &Frame, cell: Cell, side: Offset) -> Line {
    if !frame.grid().is_rectilinear() {
        return frame.ends_of_side(cell, side).map(|end| page::corner(frame, end)).to_vec();
    }
    let (x, y) = middle(frame, cell);
    let [dx, dy, back] = side.axes().map(|along| f64::from(along) * CELL / 2.0);
    vec![
        (x + dx - dy - back / 3.0, y + dy - dx + back / 3.0),
        (x + dx + dy + back / 3.0, y + dy + dx - back / 3.0),
    ]
}

/// A move. One across a joined edge is two lines, out of one side and into the other, which need to be [`clipped`].
pub fn leap(frame: &Frame, [from, to]: [Cell; 2]) -> Vec<Line> {
    let [start, end] = [from, to].map(|cell| frame.position(cell));
    let step = frame.shortest_step(from, to);
    if start.z != end.z {
        return vec![bow(page::at(frame, start), page::at(frame, end))];
    } else if start + step == end {
        return vec![vec![page::at(frame, start), page::at(frame, end)]];
    }
    // Where nothing clips them, the two end halfway.
    let share = if frame.grid().is_chessboard() { 1.0 } else { 0.5 };
    let away = |position: Offset, step: Offset| {
        let along = |axis: usize| f64::from(position[axis]) + share * f64::from(step[axis]);
        page::point(frame, position.z, (along(0), along(1)))
    };
    vec![
        vec![page::at(frame, start), away(start, step)],
        vec![away(end, frame.way_back(from, step)), page::at(frame, end)],
    ]
}

/// A straight line would run over the moves within a row.
fn bow((x0, y0): Point, (x1, y1): Point) -> Line {
    let length = (x1 - x0).hypot(y1 - y0);
    let rise = 0.5 * CELL * (x1 - x0).signum() / length;
    let point = |step: i32| {
        let share = f64::from(step) / f64::from(STEPS_IN_A_BOW);
        let aside = 4.0 * share * (1.0 - share) * rise;
        (x0 + share * (x1 - x0) + aside * (y1 - y0), y0 + share * (y1 - y0) - aside * (x1 - x0))
    };
    (0..STEPS_IN_A_BOW).map(point).chain([(x1, y1)]).collect()
}

/// Some moves in one pen. Those between layers are finer, so that each layer can still be read.
pub fn moves(frame: &Frame, pen: Pen, moves: impl IntoIterator<Item = [Cell; 2]>) -> [Item; 2] {
    let mut between = Vec::new();
    let mut within: Vec<Line> = Vec::new();
    for ends @ [from, to] in moves {
        if frame.position(from).z != frame.position(to).z {
            between.extend(leap(frame, ends));
            continue;
        }
        for line in leap(frame, ends) {
            match within.last_mut().filter(|last| last.last() == line.first()) {
                Some(last) => last.extend(&line[1..]),
                None => within.push(line),
            }
        }
    }
    [Pen { width: pen.width / 3.0, ..pen }.draw(between), pen.draw(within)]
}

pub fn clipped(frame: &Frame, scene: Scene) -> Scene {
    if frame.is_wrapped() && frame.grid().is_chessboard() {
        vec![Item::Clipped { scene, corner: corner(frame, frame.cols, frame.rows, 0) }]
    } else {
        scene
    }
}

/// Around a cell that a message names.
pub fn ring(frame: &Frame, cell: Cell) -> Item {
    Item::Disc { centre: middle(frame, cell), radius: 17.0, fill: None, pen: Some(FAULT) }
}
