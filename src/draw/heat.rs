//! Heat maps: counts on the cells, the moves or the seams of a board.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::look::Look;
use super::palette::Paint;
use super::panel::Panel;
use super::picture::Picture;
use super::scene::{Colour, Line, PALE_INK, Pen, Scene, Text, Tip, WHITE};
use super::{grid, margins, page};
use crate::board::{Board, Cell, Offset};
use crate::input::keys::Kind;
use crate::question::{Heat, Question};

/// A count with more digits does not fit its cell.
pub const MOST_DIGITS: usize = 7;
/// Lines come in so many shades, each of which is one path.
const SHADES: u32 = 40;

/// A cell, its amount, and the text on it.
pub type Shaded = (Cell, f64, String);

/// The picture of a [`Heat`]. A placement or a colouring has shaded cells, and a tour or links their moves. For a dissection or a tiling, each
/// seam shows how often it parts two pieces or tiles.
///
/// ```
/// let report = boardsat::Model::new("place", "8").question()?.ask(&Default::default()).heat()?;
/// let picture = boardsat::draw::heat(&report.answer, &report.question, &Default::default());
/// assert_eq!(picture.svg().matches(">18</text>").count(), 8);
/// # Ok::<(), boardsat::Error>(())
/// ```
pub fn heat(heat: &Heat, question: &Question, look: &Look) -> Picture {
    let (board, total) = (question.puzzle.board(), heat.total());
    // A heat of another question is drawn as far as it fits.
    let is_on_board = |cells: &[Cell]| cells.iter().all(|&cell| (cell as usize) < board.frame.area());
    let spots = heat.spots().filter(|(cells, _)| is_on_board(cells)).collect_vec();
    let pairs =
        || spots.iter().filter_map(|(cells, count)| Some((cells[..].try_into().ok()?, share(count, total))));
    let (drawing, what) = match question.spec().0.kind {
        Kind::Place | Kind::Colour => return cells(&shaded_cells(&spots, total), board, look),
        Kind::Tour | Kind::Link => (moves(board, pairs()), "make the move"),
        Kind::Quarter | Kind::Halve | Kind::Cut => (seams(board, &pairs().collect()), "cut the seam"),
        Kind::Tile => (seams(board, &partings(board, &spots, total)), "have no tile across the seam"),
    };
    let mut scene = grid::cells(board, |_| Paint::plain(WHITE));
    scene.push(grid::hairlines(board));
    scene.extend(drawing);
    scene.push(grid::rim(board));
    let mut panels = vec![margins::named(board, scene, look)];
    if !look.bare {
        panels.push(legend(what));
        if !board.frame.grid().is_flat() && !matches!(question.spec().0.kind, Kind::Tour | Kind::Link) {
            panels.push(Panel::paragraph("a slant is the seam with the next layer", 99, 11.0, PALE_INK));
        }
    }
    Picture::new(Panel::stack(panels), look)
}

/// Each cell with its text: white for an amount of 0, and darker for more.
pub fn cells(shaded: &[Shaded], board: &Board, look: &Look) -> Picture {
    let amounts = shaded.iter().map(|cell| cell.1).filter(|&amount| amount > 0.0);
    let (least, most) = amounts.minmax().into_option().unwrap_or((1.0, 1.0));
    let longest = shaded.iter().map(|cell| cell.2.len()).max().unwrap_or(1).min(MOST_DIGITS);
    let (mut paints, mut labels) = (vec![Paint::plain(0xCCCCCC); board.frame.area()], Scene::new());
    for &(cell, amount, ref text) in shaded {
        let heat = if most > least { (amount / least).ln() / (most / least).ln() } else { 0.5 };
        let paint = Paint::plain(if amount > 0.0 { shade(heat) } else { WHITE });
        let label = Text::new(text, page::middle(&board.frame, cell), (54.0 / longest as f64).min(14.0));
        paints[cell as usize] = paint;
        labels.push(label.coloured(paint.ink()).item());
    }
    let mut scene = grid::cells(board, |cell| paints[cell as usize]);
    scene.extend([grid::hairlines(board), grid::rim(board)].into_iter().chain(labels));
    Picture::new(margins::named(board, scene, look), look)
}

/// From pale at 0 to deep at 1.
fn shade(heat: f64) -> Colour {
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
    let seams_of = |cell| board.neighbours(cell).map(move |next| ordered(cell, next));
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

fn moves(board: &Board, shares: impl Iterator<Item = ([Cell; 2], f64)>) -> Scene {
    let leaps = shares
        .flat_map(|(ends, share)| grid::leap(&board.frame, ends).into_iter().map(move |line| (line, share)));
    grid::clipped(&board.frame, lines(leaps))
}

fn seams(board: &Board, shares: &FxHashMap<[Cell; 2], f64>) -> Scene {
    let seam = |(cell, &side): (Cell, &Offset)| {
        let next = board.step(cell, side)?;
        let share = shares.get(&[cell, next]).or_else(|| shares.get(&[next, cell]))?;
        // A seam on a joined edge is drawn on both sides, and any other once.
        let is_drawn = board.frame.grid().onward().contains(&side)
            || side.z == 0 && !board.frame.contains(board.frame.position(cell) + side);
        is_drawn.then(|| (grid::side(&board.frame, cell, side), *share))
    };
    lines(iproduct!(board.cells(), board.frame.grid().sides).filter_map(seam))
}

/// Lines that are darker and thicker for a larger share, which lie on top. A share of 0 is not drawn.
fn lines(lines: impl Iterator<Item = (Line, f64)>) -> Scene {
    let mut by_shade: BTreeMap<u32, Vec<Line>> = BTreeMap::new();
    for (line, share) in lines.filter(|&(_, share)| share > 0.0) {
        by_shade.entry((share * f64::from(SHADES)).round() as u32).or_default().push(line);
    }
    let stroke = |(level, lines): (u32, Vec<Line>)| {
        // The root keeps the rarer lines apart.
        let heat = (f64::from(level) / f64::from(SHADES)).sqrt();
        Pen::new(shade(heat), f64::from(8 + 3 * level / 2) / 10.0, Tip::Round).draw(lines)
    };
    by_shade.into_iter().map(stroke).collect()
}

fn legend(what: &str) -> Panel {
    let (width, y, mut scene) = (320.0, 10.0, Scene::new());
    let label = |words: String, at| Text::new(&words, at, 11.0).coloured(PALE_INK).item();
    for (place, percentage) in [5.0, 25.0, 50.0, 75.0, 100.0].into_iter().enumerate() {
        let x = 16.0 + 60.0 * place as f64;
        scene.extend(lines([(vec![(x, y), (x + 14.0, y)], percentage / 100.0)].into_iter()));
        scene.push(label(format!("{percentage}%"), (x + 36.0, y)));
    }
    scene.push(label(format!("of the solutions {what}"), (width / 2.0, y + 19.0)));
    Panel { scene, width, height: 46.0 }
}
