//! SVG pictures of solutions, contact sheets and heat maps.

use itertools::Itertools;

use super::{palette, plain};
use crate::board::{Board, Cell, Frame, SIDES};
use crate::puzzle::{Fault, Figure, LEFT_OUT, Solution};
use crate::text;

/// In pixels. The margin holds the names of the rows and columns.
const CELL: i32 = 40;
const MARGIN: i32 = 34;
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

fn moved(x: i32, y: i32, body: &str) -> String {
    format!("<g transform=\"translate({x} {y})\">\n{body}</g>\n")
}

fn size(frame: &Frame) -> (i32, i32) {
    (frame.cols * CELL + 2 * MARGIN, frame.rows * CELL + 2 * MARGIN)
}

fn middle(frame: &Frame, cell: Cell) -> (i32, i32) {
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

/// Small numbered copies of solutions of one board, in rows.
pub fn contact_sheet(solutions: &[Solution], description: &str, heading: Option<&str>) -> String {
    let Some(first) = solutions.first() else {
        return page(300, 60, description, heading, &label(150, 30, 15, "", "no solution"));
    };
    let (width, height) = size(&first.board.frame);
    let across = (solutions.len() * height as usize)
        .div_ceil(width as usize)
        .isqrt()
        .saturating_add(1)
        .min(solutions.len()) as i32;
    let panel = |(index, solution): (i32, &Solution)| {
        let number = label(width / 2 - MARGIN, height - 2 * MARGIN + 24, 26, "", &(index + 1).to_string());
        moved(
            index % across * width + MARGIN,
            index / across * height + MARGIN / 2,
            &(figure(solution, false) + &number),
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

/// Each cell with its count: white for none, and darker for more.
pub fn heat_map(
    board: &Board,
    counts: &[(Cell, f64, String)],
    description: &str,
    heading: Option<&str>,
) -> String {
    let frame = board.frame;
    let (least, most) = counts
        .iter()
        .map(|count| count.1)
        .filter(|&count| count > 0.0)
        .minmax()
        .into_option()
        .unwrap_or((1.0, 1.0));
    let longest = counts.iter().map(|count| count.2.len()).max().unwrap_or(1).min(7);
    let mut fills = vec![0xCCCCCC; frame.area()];
    let mut labels = String::new();
    for (cell, count, text) in counts {
        let heat = if most > least { (count / least).ln() / (most / least).ln() } else { 0.5 };
        let mix = |pale: f64, deep: f64| (pale + (deep - pale) * heat) as u32;
        fills[*cell as usize] = if *count > 0.0 {
            mix(222.0, 8.0) << 16 | mix(235.0, 81.0) << 8 | mix(247.0, 156.0)
        } else {
            0xFFFFFF
        };
        let text = if text.len() > 7 { format!("{count:.1e}") } else { text.clone() };
        let ((x, y), ink) =
            (middle(&frame, *cell), if *count > 0.0 && heat > 0.6 { "fill=\"white\"" } else { "" });
        labels += &label(x, y, (54 / longest as i32).min(14), ink, &text);
    }
    let body = squares(board, &fills)
        + &walls(board, |_, _| true, 0.5)
        + &walls(board, |_, _| false, 2.5)
        + &labels
        + &names(&frame);
    let (width, height) = size(&frame);
    page(width, height, description, heading, &moved(MARGIN, MARGIN, &(body + &joined_edges(&frame))))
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
fn squares(board: &Board, fills: &[u32]) -> String {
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
fn walls(board: &Board, apart: impl Fn(Cell, Cell) -> bool, thickness: f64) -> String {
    let mut path = String::new();
    for (cell, (dx, dy)) in itertools::iproduct!(board.cells(), SIDES) {
        if board.step(cell, (dx, dy)).is_none_or(|next| apart(cell, next)) {
            let ((x, y), half) = (middle(&board.frame, cell), CELL / 2);
            path +=
                &format!("M{} {}l{} {}", x + (dx - dy) * half, y + (dy - dx) * half, dy * CELL, dx * CELL);
        }
    }
    format!(
        "<path fill=\"none\" stroke=\"{INK}\" stroke-width=\"{thickness}\" stroke-linecap=\"square\" d=\"{path}\"/>\n"
    )
}

/// Dashes along joined edges, with the topologist's arrows: single for one pair and double for the other.
fn joined_edges(frame: &Frame) -> String {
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

fn names(frame: &Frame) -> String {
    let columns =
        (0..frame.cols).map(|x| (x * CELL + CELL / 2, frame.rows * CELL + 19, Frame::column_name(x)));
    let rows = (0..frame.rows).map(|y| (-20, y * CELL + CELL / 2, (frame.rows - y).to_string()));
    columns.chain(rows).map(|(x, y, name)| label(x, y, 13, "fill=\"#666\"", &name)).collect()
}

/// Each symmetric arc has its own colour. A move across a joined edge leaves one side and enters the other.
fn tour(solution: &Solution, is_numbered: bool) -> String {
    let (frame, moves, arcs) = (solution.board.frame, solution.moves(), palette::arcs(solution));
    let shortest = |distance: i32, side: i32, wraps: bool| {
        if wraps { (distance + side / 2).rem_euclid(side) - side / 2 } else { distance }
    };
    let (width, height) = (frame.cols * CELL, frame.rows * CELL);
    let (mut lines, mut stops) = (String::new(), String::new());
    for (colour, arc) in palette::LINES.iter().zip(moves.chunks(moves.len().div_ceil(arcs).max(1))) {
        let mut path = String::new();
        for &[from, to] in arc {
            let ((x0, y0), (x1, y1)) = (middle(&frame, from), middle(&frame, to));
            let (dx, dy) = (
                shortest(x1 - x0, width, frame.wraps_across()),
                shortest(y1 - y0, height, frame.wraps_down()),
            );
            for (x, y) in [(x0, y0), (x1 - dx, y1 - dy)].into_iter().dedup() {
                path += &format!("M{x} {y}l{dx} {dy}");
            }
        }
        lines += &format!(
            "<path fill=\"none\" stroke=\"#{colour:06X}\" stroke-width=\"3\" stroke-linecap=\"round\" d=\"{path}\"/>\n"
        );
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
    format!("<svg width=\"{width}\" height=\"{height}\">\n{lines}</svg>\n{stops}")
}
