//! Where a board lies in its picture. Hexagons are sheared, and the layers of a box lie side by side.

use super::scene::Point;
use crate::board::{Board, Cell, Frame, Offset};

/// From the middle of a cell to that of the next.
pub const CELL: f64 = 40.0;
/// Between two layers of a box, across and down. It holds their names.
const GUTTER: Point = (56.0, 72.0);
/// The layers of a longer box go on in another row.
const WIDEST: f64 = 28.0 * CELL;

/// How far each row lies to the left of the one above, and how far below it, in cells.
fn shear(frame: &Frame) -> Point {
    if frame.grid().is_rectilinear() { (0.0, 1.0) } else { (0.5, 0.75f64.sqrt()) }
}

/// The point at so many cells to the right of and below the middle of a layer's first cell.
pub fn point(frame: &Frame, layer: i32, (x, y): Point) -> Point {
    let (slant, height) = shear(frame);
    let pitch = (f64::from(frame.cols) * CELL + GUTTER.0, f64::from(frame.rows) * CELL + GUTTER.1);
    let squarish = (f64::from(frame.layers) * pitch.1 / pitch.0).sqrt();
    let across = (WIDEST / pitch.0).max(squarish).ceil() as i32;
    let (left, top) = (f64::from(layer % across) * pitch.0, f64::from(layer / across) * pitch.1);
    (left + (x + 0.5 - slant * y) * CELL, top + (height * y + 0.5) * CELL)
}

/// The middle of a position, which may lie beyond the frame.
pub fn at(frame: &Frame, position: Offset) -> Point {
    point(frame, position.z, (position.x.into(), position.y.into()))
}

pub fn middle(frame: &Frame, cell: Cell) -> Point {
    at(frame, frame.position(cell))
}

/// A corner of a cell of a flat board, as [`Frame::corners_of`] gives it.
pub fn corner(frame: &Frame, (x, y): (i32, i32)) -> Point {
    let along = |offset: i32, side: i32| {
        f64::from(offset) / f64::from(frame.grid().pitch) + f64::from(side - 1) / 2.0
    };
    point(frame, 0, (along(x, frame.cols), along(y, frame.rows)))
}

/// The top left and the bottom right of all that is drawn of the board itself. The sheared frame of a triangle would
/// be half empty, so there only the cells count.
pub fn bounds(board: &Board) -> [Point; 2] {
    let frame = &board.frame;
    let points: Vec<Point> = if frame.grid().is_rectilinear() {
        let far = (f64::from(frame.cols) - 0.5, f64::from(frame.rows) - 0.5);
        (0..frame.layers).map(|layer| point(frame, layer, far)).chain([(0.0, 0.0)]).collect()
    } else {
        let is_shown = |&cell: &Cell| board.has(cell) || frame.is_wrapped() || board.size() == 0;
        let cells = (0..frame.area() as Cell).filter(is_shown);
        cells.flat_map(|cell| frame.corners_of(cell)).map(|own| corner(frame, own)).collect()
    };
    let furthest = |pick: fn(f64, f64) -> f64| {
        points.iter().fold(points[0], |far, own| (pick(far.0, own.0), pick(far.1, own.1)))
    };
    let ((left, top), (right, bottom)) = (furthest(f64::min), furthest(f64::max));
    [(left.round(), top.round()), (right.round(), bottom.round())]
}
