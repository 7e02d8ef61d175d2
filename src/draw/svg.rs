//! SVG pictures of solutions and contact sheets, and the parts that other pictures share.

use itertools::Itertools;

use super::{palette, plain};
use crate::board::{Board, Cell, Frame, Offset, SIDES};
use crate::puzzle::{Fault, Figure, LEFT_OUT, Solution};
use crate::text;

/// In pixels. The margin holds the names of the rows and columns.
pub const CELL: i32 = 40;
pub const MARGIN: i32 = 34;
const INK: &str = "#222";

/// Text made safe for XML, which has no way to write most control characters.
pub fn escape(text: &str) -> String {
    let text = text::one_line(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub fn label(x: i32, y: i32, size: i32, attributes: &str, text: &str) -> String {
    let y = y + size * 35 / 100;
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {attributes}>{}</text>\n", escape(text))
}

/// A whole file. A heading goes above the body, and widens the page if it has to.
pub fn page(width: i32, height: i32, description: &str, heading: Option<&str>, body: &str) -> String {
    let top = if heading.is_some() { 34 } else { 0 };
    let whole = width.max(heading.map_or(0, |heading| 10 * heading.chars().count().min(200) as i32 + 20));
    let heading = heading.map_or(String::new(), |heading| label(whole / 2, 24, 17, "", heading));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{whole}\" height=\"{0}\" viewBox=\"0 0 {whole} {0}\" \
         font-family=\"DejaVu Sans, Helvetica, Arial, sans-serif\" text-anchor=\"middle\" fill=\"{INK}\">\n\
         <title>{1}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{heading}{2}</svg>\n",
        height + top,
        escape(description),
        moved((whole - width) / 2, top, body),
    )
}

pub fn moved(x: i32, y: i32, body: &str) -> String {
    format!("<g transform=\"translate({x} {y})\">\n{body}</g>\n")
}

pub fn size(frame: &Frame) -> (i32, i32) {
    (frame.cols * CELL + 2 * MARGIN, frame.rows * CELL + 2 * MARGIN)
}

pub fn middle(frame: &Frame, cell: Cell) -> (i32, i32) {
    let (x, y) = frame.position(cell);
    (x * CELL + CELL / 2, y * CELL + CELL / 2)
}

/// One solution as an SVG file, with any cells at fault ringed. The description is not shown.
pub fn svg(solution: &Solution, fault: Option<&Fault>, description: &str, heading: Option<&str>) -> String {
    let (frame, faults) = (solution.board.frame, fault.map_or(&[][..], |fault| &fault.cells));
    let ring = |&cell: &Cell| {
        let (x, y) = middle(&frame, cell);
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"17\" fill=\"none\" stroke=\"#B00020\" stroke-width=\"3.5\"/>\n"
        )
    };
    let body = figure(solution, true) + &names(&frame) + &faults.iter().map(ring).join("");
    let ((width, height), caption) = (size(&frame), plain::caption(solution));
    page(width, height, description, heading.or(caption.as_deref()), &moved(MARGIN, MARGIN, &body))
}

/// Small copies of solutions in one frame, in rows, each with its caption.
pub fn contact_sheet(solutions: &[(Solution, String)], description: &str, heading: Option<&str>) -> String {
    let Some((first, _)) = solutions.first() else {
        return page(300, 60, description, heading, &label(150, 30, 15, "", "no solution"));
    };
    let (width, height) = size(&first.board.frame);
    let across = (solutions.len() * height as usize)
        .div_ceil(width as usize)
        .isqrt()
        .saturating_add(1)
        .min(solutions.len()) as i32;
    let panel = |(index, (solution, caption)): (i32, &(Solution, String))| {
        let size = (3 * width / (2 * caption.len() as i32)).clamp(6, 26);
        let caption = label(width / 2 - MARGIN, height - 2 * MARGIN + 24, size, "", caption);
        moved(
            index % across * width + MARGIN,
            index / across * height + MARGIN / 2,
            &(figure(solution, false) + &caption),
        )
    };
    let body = format!("<g transform=\"scale(0.5)\">\n{}</g>\n", (0..).zip(solutions).map(panel).join(""));
    page(
        across * width / 2,
        (solutions.len() as i32 + across - 1) / across * height / 2,
        description,
        heading,
        &body,
    )
}

fn figure(solution: &Solution, is_large: bool) -> String {
    let (board, frame) = (&solution.board, solution.board.frame);
    let drawing = match solution.figure {
        Figure::Regions => {
            // A dot tells an uncovered cell from a hole.
            let dot = |cell| {
                let (x, y) = middle(&frame, cell);
                format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"2.5\" fill=\"#999\"/>\n")
            };
            outlines(solution) + &solution.left_out().map(dot).join("")
        }
        Figure::Pieces { .. } => {
            let piece = |cell| {
                let ((x, y), (letter, symbol)) = (middle(&frame, cell), solution.piece_on(cell)?);
                // The variation selector keeps viewers from swapping in an emoji.
                Some(label(x, y, if symbol == letter { 26 } else { 32 }, "", &format!("{symbol}\u{fe0e}")))
            };
            let ground =
                solution.ground().map_or_else(|| walls(board, |_, _| false, 2.0), |ground| outlines(&ground));
            ground + &board.cells().filter_map(piece).join("")
        }
        Figure::Tour { .. } => {
            walls(board, |_, _| false, 2.0) + &tour(solution, is_large && board.size() <= 200)
        }
    };
    squares(board, &palette::fills(solution)) + &drawing + &joined_edges(&frame)
}

/// Faint lines between all the cells, and bold ones between the regions.
fn outlines(regions: &Solution) -> String {
    let grid = format!("<g opacity=\"0.18\">{}</g>\n", walls(&regions.board, |_, _| true, 1.0));
    grid + &walls(&regions.board, |a, b| regions.label(a) != regions.label(b), 3.0)
}

/// One path for each colour.
pub fn squares(board: &Board, fills: &[u32]) -> String {
    let by_fill = board.cells().into_group_map_by(|&cell| fills[cell as usize]).into_iter().sorted();
    let path = |(fill, cells): (u32, Vec<Cell>)| {
        let square = |cell| {
            let (x, y) = board.frame.position(cell);
            format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x * CELL, y * CELL)
        };
        format!("<path fill=\"#{fill:06X}\" d=\"{}\"/>\n", cells.into_iter().map(square).format(""))
    };
    by_fill.map(path).collect()
}

/// Lines along the board's rim, and between the neighbours that are `apart`.
pub fn walls(board: &Board, apart: impl Fn(Cell, Cell) -> bool, thickness: f64) -> String {
    let mut path = String::new();
    for (cell, (dx, dy)) in itertools::iproduct!(board.cells(), SIDES) {
        if board.step(cell, (dx, dy)).is_none_or(|next| apart(cell, next)) {
            path += &side(&board.frame, cell, (dx, dy));
        }
    }
    format!(
        "<path fill=\"none\" stroke=\"{INK}\" stroke-width=\"{thickness}\" stroke-linecap=\"square\" d=\"{path}\"/>\n"
    )
}

/// One side of a cell, as part of a path.
pub fn side(frame: &Frame, cell: Cell, (dx, dy): Offset) -> String {
    let ((x, y), half) = (middle(frame, cell), CELL / 2);
    format!("M{} {}l{} {}", x + (dx - dy) * half, y + (dy - dx) * half, dy * CELL, dx * CELL)
}

/// A move, as part of a path. One across a joined edge leaves one side and enters the other, so it needs [`clipped`].
pub fn leap(frame: &Frame, [from, to]: [Cell; 2]) -> String {
    let shortest = |distance: i32, side: i32, wraps: bool| {
        if wraps { (distance + side / 2).rem_euclid(side) - side / 2 } else { distance }
    };
    let ((x0, y0), (x1, y1)) = (middle(frame, from), middle(frame, to));
    let dx = shortest(x1 - x0, frame.cols * CELL, frame.wraps_across());
    let dy = shortest(y1 - y0, frame.rows * CELL, frame.wraps_down());
    [(x0, y0), (x1 - dx, y1 - dy)].into_iter().dedup().map(|(x, y)| format!("M{x} {y}l{dx} {dy}")).collect()
}

/// What of the body lies within the frame.
pub fn clipped(frame: &Frame, body: &str) -> String {
    format!("<svg width=\"{}\" height=\"{}\">\n{body}</svg>\n", frame.cols * CELL, frame.rows * CELL)
}

pub fn stroke(path: &str, colour: u32, width: f64) -> String {
    format!(
        "<path fill=\"none\" stroke=\"#{colour:06X}\" stroke-width=\"{width}\" stroke-linecap=\"round\" d=\"{path}\"/>\n"
    )
}

/// Dashes along joined edges, with the topologist's arrows: single for one pair and double for the other.
pub fn joined_edges(frame: &Frame) -> String {
    let (width, height) = (frame.cols * CELL, frame.rows * CELL);
    let (mut dashes, mut arrows) = (String::new(), String::new());
    for x in [-5, width + 5].into_iter().filter(|_| frame.wraps_across()) {
        dashes += &format!("M{x} 0v{height}");
        arrows += &format!("M{} {}l4 -10l4 10z", x - 4, height / 2 + 5);
    }
    for y in [-5, height + 5].into_iter().filter(|_| frame.wraps_down()) {
        dashes += &format!("M0 {y}h{width}");
        for x in [width / 2 - 10, width / 2] {
            arrows += &format!("M{x} {}l10 4l-10 4z", y - 4);
        }
    }
    match dashes.is_empty() {
        true => dashes,
        false => format!(
            "<path stroke=\"{INK}\" stroke-dasharray=\"5 4\" d=\"{dashes}\"/>\n<path d=\"{arrows}\"/>\n"
        ),
    }
}

pub fn names(frame: &Frame) -> String {
    let columns =
        (0..frame.cols).map(|x| (x * CELL + CELL / 2, frame.rows * CELL + 19, Frame::column_name(x)));
    let rows = (0..frame.rows).map(|y| (-20, y * CELL + CELL / 2, (frame.rows - y).to_string()));
    columns.chain(rows).map(|(x, y, name)| label(x, y, 13, "fill=\"#666\"", &name)).collect()
}

/// Each symmetric arc has its own colour.
fn tour(solution: &Solution, is_numbered: bool) -> String {
    let (frame, moves, arcs) = (solution.board.frame, solution.moves(), palette::arcs(solution));
    let (mut lines, mut stops) = (String::new(), String::new());
    for (&colour, arc) in palette::LINES.iter().zip(moves.chunks(moves.len().div_ceil(arcs).max(1))) {
        lines += &stroke(&arc.iter().map(|&ends| leap(&frame, ends)).join(""), colour, 3.0);
    }
    for cell in solution.board.cells().filter(|&cell| solution.label(cell) != LEFT_OUT) {
        let (x, y) = middle(&frame, cell);
        stops += &match is_numbered {
            true => {
                format!(
                    "<circle cx=\"{x}\" cy=\"{y}\" r=\"9\" fill=\"white\" stroke=\"{INK}\" stroke-width=\"0.8\"/>"
                ) + &label(
                    x,
                    y,
                    if solution.label(cell) < 100 { 10 } else { 8 },
                    "",
                    &solution.label(cell).to_string(),
                )
            }
            false => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"3.5\"/>\n"),
        };
    }
    clipped(&frame, &lines) + &stops
}
