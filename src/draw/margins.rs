//! What stands around a board: the names of its cells, and the marks on its joined edges.

use itertools::Itertools;

use super::look::Look;
use super::page;
use super::panel::Panel;
use super::scene::{INK, Item, PALE_INK, Pen, Point, Scene, Text, Tip};
use crate::board::{Board, Frame, Offset};

/// It holds the names of the rows and columns.
const MARGIN: f64 = 34.0;
/// How far outside a joined edge its dashes lie, in cells.
const TO_DASHES: f64 = 0.125;
/// The corners of hexagons stick out further.
const TO_SHEARED_DASHES: f64 = 0.32;

/// A scene on the board, with its joined edges and a margin of this width.
pub fn panel(board: &Board, mut scene: Scene, margin: f64) -> Panel {
    let frame = &board.frame;
    let [(left, top), (right, bottom)] = page::bounds(board);
    scene.extend((0..frame.layers).flat_map(|layer| joined_edges(frame, layer)));
    let is_slanted = frame.is_wrapped() && !frame.grid().is_rectilinear();
    let margin = if is_slanted { margin + page::CELL / 2.0 } else { margin };
    Panel { scene: vec![Item::moved(scene, (-left, -top))], width: right - left, height: bottom - top }
        .padded(margin, margin)
}

/// The same with the names of the rows and columns, unless it is to be bare.
pub fn named(board: &Board, mut scene: Scene, look: &Look) -> Panel {
    let frame = &board.frame;
    if look.bare {
        return panel(board, scene, if frame.is_wrapped() { 10.0 } else { 3.0 });
    }
    let name = |name: String, at: Point| Text::new(&name, at, 13.0).coloured(PALE_INK).item();
    let beyond = if frame.is_wrapped() && !frame.grid().is_rectilinear() { 1.3 } else { 1.0 };
    for layer in 0..frame.layers {
        let point = |x: f64, y: f64| page::point(frame, layer, (x, y));
        for x in 0..frame.cols {
            let last = outermost(board, (0..frame.rows).rev().map(|y| Offset::flat(x, y)));
            scene.extend(last.map(|last| {
                name(Frame::column_name(x), point(x.into(), f64::from(last.y) + 0.975 * beyond))
            }));
        }
        for y in 0..frame.rows {
            // Between the hexagons on the left, the names of the columns take that room.
            let sign = if is_framed(board) { -1 } else { 1 };
            let row =
                (0..frame.cols).map(|x| Offset::flat(x, y)).sorted_by_key(|position| -sign * position.x);
            let at = |end: Offset| point(f64::from(end.x) + f64::from(sign) * beyond, y.into());
            scene.extend(outermost(board, row).map(|end| name((frame.rows - y).to_string(), at(end))));
        }
        if !frame.grid().is_flat() {
            let goes_on = frame.geometry.surface.joined_edges()[2] && layer == frame.layers - 1;
            let words = format!("layer {}{}", layer + 1, if goes_on { ", then 1" } else { "" });
            scene.push(name(words, point(f64::from(frame.cols - 1) / 2.0, -0.95)));
        }
    }
    panel(board, scene, MARGIN)
}

/// Whether the names stand along the frame. On a plane board of hexagons they follow the cells.
fn is_framed(board: &Board) -> bool {
    board.frame.grid().is_rectilinear() || board.frame.is_wrapped()
}

/// The end of a line at which its name stands.
fn outermost(board: &Board, mut line: impl Iterator<Item = Offset>) -> Option<Offset> {
    line.find(|&position| is_framed(board) || board.has(board.frame.cell(position)))
}

/// Dashes along joined edges, with the topologist's arrows: single for one pair and double for the other. Edges are
/// joined so that their arrows agree.
fn joined_edges(frame: &Frame, layer: i32) -> Scene {
    let gap = if frame.grid().is_rectilinear() { TO_DASHES } else { TO_SHEARED_DASHES };
    let (right, bottom) = (f64::from(frame.cols) - 0.5, f64::from(frame.rows) - 0.5);
    let edge = |from: Point, to: Point| [from, to].map(|end| page::point(frame, layer, end));
    let upwards = |x: f64| edge((x, bottom), (x, -0.5));
    let [across, down, _] = frame.geometry.surface.joined_edges();
    let mut edges = Vec::new();
    if across {
        let [low, high] = upwards(right + gap);
        let second = if frame.geometry.flip().is_some() { [high, low] } else { [low, high] };
        edges.extend([(upwards(-0.5 - gap), &[-5.0][..]), (second, &[-5.0])]);
    }
    if down {
        edges.extend([-0.5 - gap, bottom + gap].map(|y| (edge((-0.5, y), (right, y)), &[-10.0, 0.0][..])));
    }
    let arrows = edges.iter().flat_map(|&(ends, starts)| starts.iter().map(move |&start| arrow(ends, start)));
    let dashes = edges.iter().map(|edge| edge.0).collect_vec();
    arrows.chain([Pen::new(INK, 1.0, Tip::Flat).dashed(5.0, 4.0).draw(dashes)]).collect()
}

/// It points along a line, from so far past the middle of that.
fn arrow([(x0, y0), (x1, y1)]: [Point; 2], start: f64) -> Item {
    let length = (x1 - x0).hypot(y1 - y0);
    let (dx, dy) = ((x1 - x0) / length, (y1 - y0) / length);
    let at = |along: f64, aside: f64| {
        ((x0 + x1) / 2.0 + along * dx - aside * dy, (y0 + y1) / 2.0 + along * dy + aside * dx)
    };
    Item::Polygon {
        corners: vec![at(start, -4.0), at(start + 10.0, 0.0), at(start, 4.0)],
        fill: INK,
        pen: None,
    }
}
