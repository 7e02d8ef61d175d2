//! A tour, as a line through the cells or as numbers in them.

use super::arcs::Arcs;
use super::grid;
use super::look::{Look, Style};
use super::page::{self, CELL};
use super::palette::{self, LIGHT_SQUARE, Paint};
use super::scene::{INK, Item, Pen, Point, Scene, Text, Tip, WHITE};
use crate::board::Cell;
use crate::puzzle::{Figure, Solution};

/// On a larger board, numbers on the line would be too small to read.
const MOST_NUMBERED: usize = 200;
/// And dots would only blur it.
const MOST_DOTTED: usize = 2_500;
const LINE_WIDTH: f64 = 3.0;

/// `is_alone` says that it is not one of a sheet.
pub fn scene(tour: &Solution, look: &Look, is_alone: bool) -> Scene {
    let (frame, arcs) = (tour.board.frame, Arcs::of(tour));
    if look.style == Some(Style::Numbers) {
        return numbers(tour, &arcs, look);
    }
    let mut scene = ground(tour, |_| Paint::plain(LIGHT_SQUARE));
    scene.extend(grid::clipped(&frame, lines(tour, &arcs, look)));
    if look.style.is_none() && is_alone && !look.bare && tour.board.size() <= MOST_NUMBERED {
        for &cell in &arcs.stops {
            scene.push(bead(page::middle(&frame, cell), 9.0));
            scene.push(number(tour, cell, if tour.label(cell) < 100 { 10.0 } else { 8.0 }).item());
        }
    } else {
        scene.extend(stops(tour, &arcs));
    }
    scene
}

fn ground(tour: &Solution, paint: impl Fn(Cell) -> Paint) -> Scene {
    [grid::cells(&tour.board, paint), vec![grid::hairlines(&tour.board), grid::rim(&tour.board)]].concat()
}

fn number(tour: &Solution, cell: Cell, size: f64) -> Text {
    Text::new(&tour.label(cell).to_string(), page::middle(&tour.board.frame, cell), size)
}

/// On a chequer, or on a colour for each arc.
fn numbers(tour: &Solution, arcs: &Arcs, look: &Look) -> Scene {
    let mut paints: Vec<Paint> = palette::fills(tour).into_iter().map(Paint::plain).collect();
    for (stop, &cell) in arcs.stops.iter().enumerate().filter(|_| arcs.number > 1) {
        paints[cell as usize] = Paint::of_kind(arcs.at(stop), arcs.number, look.mono);
    }
    let size = (1.3 * CELL / arcs.stops.len().to_string().len() as f64).min(19.0);
    let inked = |&cell: &Cell| number(tour, cell, size).coloured(paints[cell as usize].ink()).item();
    let mut scene = ground(tour, |cell| paints[cell as usize]);
    scene.extend(arcs.stops.iter().map(inked));
    scene
}

/// Each arc has a pen of its own.
fn lines(tour: &Solution, arcs: &Arcs, look: &Look) -> Scene {
    let mut moves = vec![Vec::new(); arcs.number];
    for (stop, ends) in tour.moves().into_iter().enumerate() {
        moves[arcs.at(stop)].push(ends);
    }
    let draw = |(arc, moves)| grid::moves(&tour.board.frame, palette::pen(arc, LINE_WIDTH, look.mono), moves);
    moves.into_iter().enumerate().flat_map(draw).collect()
}

/// A dot on each cell, a ring on each end, and an arrow on the first move if the direction counts.
fn stops(tour: &Solution, arcs: &Arcs) -> Scene {
    let (frame, last) = (tour.board.frame, arcs.stops.len().saturating_sub(1));
    let Figure::Tour { closed, directed } = tour.figure else { return Scene::new() };
    let mut scene = Scene::new();
    for (stop, &cell) in arcs.stops.iter().enumerate() {
        if !closed && (stop == 0 || stop == last) {
            scene.push(bead(page::middle(&frame, cell), 6.5));
        } else if arcs.stops.len() <= MOST_DOTTED {
            scene.push(Item::dot(page::middle(&frame, cell), 3.5, INK));
        }
    }
    if let [from, to, ..] = arcs.stops[..]
        && directed
    {
        let first = &grid::leap(&frame, [from, to])[0];
        scene.push(arrow([first[0], first[1]]));
    }
    scene
}

fn bead(centre: Point, radius: f64) -> Item {
    Item::Disc { centre, radius, fill: Some(WHITE), pen: Some(Pen::new(INK, 1.0, Tip::Flat)) }
}

/// Just past the first cell, where even a move across a joined edge is still on the board.
fn arrow([(x0, y0), (x1, y1)]: [Point; 2]) -> Item {
    let length = (x1 - x0).hypot(y1 - y0).max(1.0);
    let (dx, dy) = ((x1 - x0) / length, (y1 - y0) / length);
    let at = |along: f64, aside: f64| (x0 + along * dx - aside * dy, y0 + along * dy + aside * dx);
    Item::Polygon { corners: vec![at(11.0, 6.0), at(26.0, 0.0), at(11.0, -6.0)], fill: INK, pen: None }
}
