//! The picture of one solution.

use itertools::Itertools;

use super::classes::Classes;
use super::look::Look;
use super::palette::{self, GREYS, LIGHT_SQUARE, Paint};
use super::picture::Picture;
use super::scene::{INK, Item, Scene, Text, WHITE};
use super::{grid, margins, page, plain, tour};
use crate::base::UnionFind;
use crate::board::Cell;
use crate::problem::Fault;
use crate::puzzle::{Figure, LEFT_OUT, Solution};

/// One solution, or a figure that is none with the cells at fault ringed.
pub fn solution(solution: &Solution, fault: Option<&Fault>, look: &Look) -> Picture {
    let (frame, classes) = (solution.board.frame, Classes::among([solution], look.colour_by));
    let mut scene = scene(solution, classes.as_ref(), look, true);
    scene.extend(fault.iter().flat_map(|fault| &fault.cells).map(|&cell| grid::ring(&frame, cell)));
    let look = Look { title: look.title.clone().or(plain::caption(solution)), ..look.clone() };
    Picture::new(margins::named(&solution.board, scene, &look), &look)
}

/// What lies within the frame. `is_alone` says that it is not one of a sheet.
pub fn scene(solution: &Solution, classes: Option<&Classes>, look: &Look, is_alone: bool) -> Scene {
    match solution.figure {
        Figure::Regions => {
            let paints = paints(solution, classes, look);
            [regions(solution, &paints), letters(solution, &paints)].concat()
        }
        Figure::Pieces { .. } => pieces(solution, look),
        Figure::Tour { .. } => tour::scene(solution, look, is_alone),
        Figure::Links => links(solution, look),
        Figure::Colours(colours) => self::colours(solution, colours, look),
    }
}

/// Each connected part has a colour of its own, as far as they go.
fn links(solution: &Solution, look: &Look) -> Scene {
    let (board, frame) = (&solution.board, solution.board.frame);
    let mut joined = UnionFind::new(frame.area());
    for &[a, b] in &solution.links {
        joined.join(a, b);
    }
    let parts = solution.links.iter().into_group_map_by(|link| joined.least(link[0]));
    let draw = |(index, (_, links)): (usize, (Cell, Vec<&[Cell; 2]>))| {
        grid::moves(
            &frame,
            palette::pen(if look.mono { 0 } else { index }, 3.0, look.mono),
            links.into_iter().copied(),
        )
    };
    let mut scene = grid::cells(board, |_| Paint::plain(LIGHT_SQUARE));
    scene.extend([grid::hairlines(board), grid::rim(board)]);
    scene.extend(grid::clipped(&frame, parts.into_iter().sorted().enumerate().flat_map(draw).collect()));
    scene.extend(solution.occupied().into_iter().map(|cell| Item::dot(page::middle(&frame, cell), 3.5, INK)));
    scene
}

/// With its number on each cell, for those who cannot tell two colours apart.
fn colours(solution: &Solution, colours: u32, look: &Look) -> Scene {
    let board = &solution.board;
    let paint = |cell| Paint::of_colour(solution.label(cell), colours, look.mono);
    let size = (1.3 * page::CELL / colours.to_string().len() as f64).min(17.0);
    let number = |cell| {
        let text = Text::new(&solution.label(cell).to_string(), page::middle(&board.frame, cell), size);
        text.coloured(paint(cell).ink()).item()
    };
    let mut scene = grid::cells(board, paint);
    scene.extend([grid::hairlines(board), grid::rim(board)]);
    scene.extend(solution.by_label().into_iter().map(number));
    scene
}

/// For each cell of the frame.
fn paints(regions: &Solution, classes: Option<&Classes>, look: &Look) -> Vec<Paint> {
    let by_label = |paint: &dyn Fn(u32) -> Paint| {
        let of_label = |&label: &u32| if label == LEFT_OUT { Paint::plain(WHITE) } else { paint(label) };
        regions.labels.iter().map(of_label).collect()
    };
    if let Some(classes) = classes {
        let class_of = classes.by_label(regions);
        let class = |label| class_of.get(&label).copied().unwrap_or(0);
        return by_label(&|label| Paint::of_kind(class(label), classes.len(), look.mono));
    }
    if !look.mono {
        return palette::fills(regions).into_iter().map(Paint::plain).collect();
    }
    // A few pieces each get a grey. Among many, greys would only seem to mean something.
    let number =
        regions.labels.iter().filter(|&&label| label != LEFT_OUT).max().map_or(0, |&last| last as usize + 1);
    by_label(&|label| {
        if number <= GREYS.len() {
            Paint::of_kind(label as usize, number, true)
        } else {
            Paint::plain(GREYS[0])
        }
    })
}

/// Faint lines between all the cells, and bold ones between the regions.
fn regions(regions: &Solution, paints: &[Paint]) -> Scene {
    let board = &regions.board;
    let mut scene = grid::cells(board, |cell| paints[cell as usize]);
    let outlines = grid::walls(board, 3.0, INK, |a, b| regions.label(a) != regions.label(b));
    scene.extend([grid::hairlines(board), outlines]);
    // A dot tells an uncovered cell from a hole.
    scene.extend(regions.left_out().map(|cell| Item::dot(page::middle(&board.frame, cell), 2.5, 0x999999)));
    scene
}

/// No outline shows which cubes of different layers belong together, so they bear their letters.
fn letters(regions: &Solution, paints: &[Paint]) -> Scene {
    if regions.layers().is_none() {
        return Scene::new();
    }
    let words = plain::words(regions);
    let letter = |cell: Cell| {
        let text = Text::new(&words[cell as usize], page::middle(&regions.board.frame, cell), 16.0);
        text.coloured(paints[cell as usize].ink()).item()
    };
    regions.by_label().into_iter().map(letter).collect()
}

fn pieces(solution: &Solution, look: &Look) -> Scene {
    let (board, fills) = (&solution.board, palette::fills(solution));
    let mut scene = match solution.ground() {
        Some(ground) if look.mono => regions(&ground, &vec![Paint::plain(GREYS[0]); fills.len()]),
        Some(ground) => regions(&ground, &paints(&ground, None, look)),
        None => {
            [grid::cells(board, |cell| Paint::plain(fills[cell as usize])), vec![grid::rim(board)]].concat()
        }
    };
    for cell in board.cells() {
        let Some((letter, symbol)) = solution.piece_on(cell) else { continue };
        // The variation selector keeps viewers from swapping in an emoji.
        let (words, size) =
            if symbol == letter { (letter.to_string(), 26.0) } else { (format!("{symbol}\u{fe0e}"), 32.0) };
        scene.push(Text::new(&words, page::middle(&board.frame, cell), size).item());
    }
    scene
}
