//! Heat maps: counts on the cells, the moves or the seams of a board.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::svg::{self, CELL, MARGIN};
use crate::board::{Board, Cell, SIDES};
use crate::puzzle::Puzzle;
use crate::question::{Heat, Question};

/// A count with more digits does not fit its cell.
pub const MOST_DIGITS: usize = 7;
/// Lines come in so many shades, each of which is one path.
const SHADES: u32 = 40;
const LEGEND: i32 = 46;

/// A cell, its amount, and the text on it.
pub type Shaded = (Cell, f64, String);

/// A [`Heat`] as an SVG file. A placement has shaded cells, and a tour its moves. For a dissection or a tiling, each
/// seam shows how often it parts two pieces or tiles.
///
/// ```
/// let report = boardsat::Model::new("place", "8").question()?.ask(&Default::default()).heat()?;
/// assert_eq!(boardsat::draw::heat(&report.answer, &report.question).matches(">18</text>").count(), 8);
/// # Ok::<(), boardsat::Error>(())
/// ```
pub fn heat(heat: &Heat, question: &Question) -> String {
    let (board, total) = (question.puzzle.board(), heat.total());
    // A heat of another question is drawn as far as it fits.
    let is_on_board = |cells: &[Cell]| cells.iter().all(|&cell| (cell as usize) < board.frame.area());
    let spots = heat.spots().filter(|(cells, _)| is_on_board(cells)).collect_vec();
    let pairs =
        || spots.iter().filter_map(|(cells, count)| Some((cells[..].try_into().ok()?, share(count, total))));
    let (drawing, what) = match question.puzzle {
        Puzzle::Placement(_) => return cells(&shaded_cells(&spots, total), question),
        Puzzle::Tour(_) => (moves(board, pairs()), "make the move"),
        Puzzle::Dissection(_) => (seams(board, &pairs().collect()), "cut the seam"),
        Puzzle::Tiling(_) => (seams(board, &partings(board, &spots, total)), "have no tile across the seam"),
    };
    let ground =
        svg::squares(board, &vec![0xFFFFFF; board.frame.area()]) + &svg::walls(board, |_, _| true, 0.15);
    let body = ground + &drawing + &svg::walls(board, |_, _| false, 2.5);
    framed(&(body + &legend(board, what)), LEGEND, question)
}

/// Each cell with its text: white for an amount of 0, and darker for more.
pub fn cells(shaded: &[Shaded], question: &Question) -> String {
    let (board, frame) = (question.puzzle.board(), question.puzzle.board().frame);
    let amounts = shaded.iter().map(|cell| cell.1).filter(|&amount| amount > 0.0);
    let (least, most) = amounts.minmax().into_option().unwrap_or((1.0, 1.0));
    let longest = shaded.iter().map(|cell| cell.2.len()).max().unwrap_or(1).min(MOST_DIGITS);
    let (mut fills, mut labels) = (vec![0xCCCCCC; frame.area()], String::new());
    for &(cell, amount, ref text) in shaded {
        let heat = if most > least { (amount / least).ln() / (most / least).ln() } else { 0.5 };
        fills[cell as usize] = if amount > 0.0 { shade(heat) } else { 0xFFFFFF };
        let ((x, y), ink) =
            (svg::middle(&frame, cell), if amount > 0.0 && heat > 0.6 { "fill=\"white\"" } else { "" });
        labels += &svg::label(x, y, (54 / longest as i32).min(14), ink, text);
    }
    let walls = svg::walls(board, |_, _| true, 0.5) + &svg::walls(board, |_, _| false, 2.5);
    framed(&(svg::squares(board, &fills) + &walls + &labels), 0, question)
}

/// The whole file, with so much more room below the board.
fn framed(body: &str, below: i32, question: &Question) -> String {
    let frame = question.puzzle.board().frame;
    let (body, (width, height)) =
        ([body, &svg::names(&frame), &svg::joined_edges(&frame)].concat(), svg::size(&frame));
    let whole = if below > 0 { width.max(8 * CELL) } else { width };
    let body = svg::moved(MARGIN + (whole - width) / 2, MARGIN, &body);
    svg::page(whole, height + below, &question.describe(), question.spec().title(), &body)
}

/// From pale at 0 to deep at 1.
fn shade(heat: f64) -> u32 {
    let mix = |pale: f64, deep: f64| (pale + (deep - pale) * heat) as u32;
    mix(222.0, 8.0) << 16 | mix(235.0, 81.0) << 8 | mix(247.0, 156.0)
}

/// Either count may be too large for a float.
fn share(count: &BigUint, total: &BigUint) -> f64 {
    let scaled = (count << 60u8) / total.max(&BigUint::from(1u8));
    let least = if *count == BigUint::ZERO { 0.0 } else { 1.0 };
    scaled.to_f64().unwrap_or(0.0).max(least) / (1u64 << 60) as f64
}

/// With the counts if they all fit, and otherwise with their shares.
fn shaded_cells(spots: &[(Vec<Cell>, &BigUint)], total: &BigUint) -> Vec<Shaded> {
    let do_fit = spots.iter().all(|(_, count)| count.to_string().len() <= MOST_DIGITS);
    let shaded = |(cells, count): &(Vec<Cell>, &BigUint)| {
        let share = share(count, total);
        (cells[0], share, if do_fit { count.to_string() } else { format!("{:.1}%", 100.0 * share) })
    };
    spots.iter().map(shaded).collect()
}

/// For each seam, the share of the tilings in which no one tile covers both its cells.
fn partings(board: &Board, layings: &[(Vec<Cell>, &BigUint)], total: &BigUint) -> FxHashMap<[Cell; 2], f64> {
    let ordered = |a, b| if board.frame.rank(a) < board.frame.rank(b) { [a, b] } else { [b, a] };
    let seams_of =
        |cell| SIDES.into_iter().filter_map(move |side| Some(ordered(cell, board.step(cell, side)?)));
    let mut parted: FxHashMap<_, _> =
        board.cells().flat_map(seams_of).map(|seam| (seam, total.clone())).collect();
    for (cells, count) in layings {
        let inner = cells
            .iter()
            .flat_map(|&cell| seams_of(cell))
            .filter(|seam| seam.iter().all(|own| cells.contains(own)));
        for seam in inner.unique() {
            if let Some(parted) = parted.get_mut(&seam).filter(|parted| **parted >= **count) {
                *parted -= *count;
            }
        }
    }
    parted.into_iter().map(|(seam, count)| (seam, share(&count, total))).collect()
}

fn moves(board: &Board, shares: impl Iterator<Item = ([Cell; 2], f64)>) -> String {
    svg::clipped(&board.frame, &lines(shares.map(|(ends, share)| (svg::leap(&board.frame, ends), share))))
}

fn seams(board: &Board, shares: &FxHashMap<[Cell; 2], f64>) -> String {
    let seam = |(cell, side): (Cell, (i32, i32))| {
        let (next, (x, y)) = (board.step(cell, side)?, board.frame.position(cell));
        let share = shares.get(&[cell, next]).or_else(|| shares.get(&[next, cell]))?;
        // A seam on a joined edge is drawn on both sides, and any other once.
        let is_drawn = side.0 + side.1 > 0 || x + side.0 < 0 || y + side.1 < 0;
        is_drawn.then(|| (svg::side(&board.frame, cell, side), *share))
    };
    lines(iproduct!(board.cells(), SIDES).filter_map(seam))
}

/// Paths that are darker and thicker for a larger share, which lie on top. A share of 0 is not drawn.
fn lines(paths: impl Iterator<Item = (String, f64)>) -> String {
    let mut by_shade: BTreeMap<u32, String> = BTreeMap::new();
    for (path, share) in paths.filter(|&(_, share)| share > 0.0) {
        *by_shade.entry((share * f64::from(SHADES)).round() as u32).or_default() += &path;
    }
    let stroke = |(&level, path): (&u32, &String)| {
        // The root keeps the rarer lines apart.
        let heat = (f64::from(level) / f64::from(SHADES)).sqrt();
        svg::stroke(path, shade(heat), f64::from(8 + 3 * level / 2) / 10.0)
    };
    by_shade.iter().map(stroke).collect()
}

fn legend(board: &Board, what: &str) -> String {
    let (middle, y) = (board.frame.cols * CELL / 2, board.frame.rows * CELL + MARGIN + 10);
    let (percentages, mut labels) = ([(-2, 5), (-1, 25), (0, 50), (1, 75), (2, 100)], String::new());
    for (place, percentage) in percentages {
        labels += &svg::label(middle + 60 * place + 12, y, 11, "fill=\"#666\"", &format!("{percentage}%"));
    }
    let keys = percentages
        .map(|(place, own)| (format!("M{} {y}h14", middle + 60 * place - 24), f64::from(own) / 100.0));
    lines(keys.into_iter())
        + &labels
        + &svg::label(middle, y + 19, 11, "fill=\"#666\"", &format!("of the solutions {what}"))
}
