//! Colours that readers with any common colour blindness can tell apart, and who gets which.

use crate::board::{SIDES, Turn};
use crate::lists::Lists;
use crate::puzzle::{Figure, LEFT_OUT, Solution};

/// Paul Tol's "light" scheme, made for cells with black text and outlines.
pub const FILLS: [u32; 9] =
    [0x77AADD, 0xEE8866, 0xEEDD88, 0x44BB99, 0xFFAABB, 0x99DDFF, 0xBBCC33, 0xDDDDDD, 0xAAAA00];
/// The last fills look like a hole or like the one before, so they are kept for crowded places.
const CLEAREST_FILLS: usize = 7;
/// Okabe and Ito's, for lines.
pub const LINES: [u32; 7] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000];
pub const LIGHT_SQUARE: u32 = 0xF7F3EA;
pub const DARK_SQUARE: u32 = 0xD9D2C0;
const UNCOVERED: u32 = 0xFFFFFF;

/// For each region one of `kinds` marks, cycling through the `usual` first ones, and never that of a
/// neighbour. `None` if the marks run out.
pub fn tell_apart(solution: &Solution, usual: usize, kinds: usize) -> Option<Vec<usize>> {
    let board = &solution.board;
    let covered = board.cells().filter(|&cell| solution.label(cell) != LEFT_OUT);
    let regions = covered.clone().map(|cell| solution.label(cell) as usize + 1).max().unwrap_or(0);
    let touching = covered.flat_map(|cell| {
        SIDES
            .into_iter()
            .filter_map(move |side| Some((solution.label(cell), solution.label(board.step(cell, side)?))))
    });
    let neighbours = Lists::grouped(regions, touching);
    let mut marks: Vec<usize> = Vec::new();
    for (region, neighbours) in neighbours.iter().enumerate() {
        let is_free = |mark: &usize| neighbours.iter().all(|&other| marks.get(other as usize) != Some(mark));
        marks.push((0..usual).map(|offset| (region + offset) % usual).chain(usual..kinds).find(is_free)?);
    }
    Some(marks)
}

/// The colour of each cell of the frame.
pub fn fills(solution: &Solution) -> Vec<u32> {
    if let Some(ground) = solution.ground() {
        return fills(&ground);
    }
    let frame = solution.board.frame;
    let marks = (solution.figure == Figure::Regions)
        .then(|| tell_apart(solution, CLEAREST_FILLS, FILLS.len()).unwrap_or_default());
    let fill = |cell| match (&marks, frame.position(cell)) {
        (Some(_), _) if solution.label(cell) == LEFT_OUT => UNCOVERED,
        (Some(marks), _) => {
            FILLS[marks.get(solution.label(cell) as usize).copied().unwrap_or(solution.label(cell) as usize)
                % FILLS.len()]
        }
        (None, (x, y)) if (x + frame.rows - y) % 2 == 1 => DARK_SQUARE,
        _ => LIGHT_SQUARE,
    };
    (0..frame.area() as u32).map(fill).collect()
}

/// Into how many equal arcs a turn cuts a tour: 4, 2 or 1.
pub fn arcs(solution: &Solution) -> usize {
    let is_kept =
        |turn| solution.board.frame.motion(turn).is_some_and(|motion| solution.changed_by(&motion).is_none());
    if is_kept(Turn::Rot90) { 4 } else { 1 + usize::from(is_kept(Turn::Rot180)) }
}
