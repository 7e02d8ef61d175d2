//! Moves that meet when they are drawn straight between the centres of their cells.

use itertools::Itertools;

use crate::base::Lists;
use crate::board::{Cell, Frame, Offset};

/// Whether two moves have a point in common, other than one cell at which both end.
pub fn meet(frame: &Frame, first: [Cell; 2], second: [Cell; 2]) -> bool {
    let [first, second] = [first, second].map(|ends| ends.map(|cell| frame.position(cell)));
    let straddles = |line: [Offset; 2], [p, q]: [Offset; 2]| side(line, p) * side(line, q) < 0;
    let touches = |line: [Offset; 2], ends: [Offset; 2]| ends.iter().any(|&end| is_within(line, end));
    (straddles(first, second) && straddles(second, first)) || touches(first, second) || touches(second, first)
}

/// 1 on one side of a line, -1 on the other, and 0 on it.
fn side([from, to]: [Offset; 2], point: Offset) -> i64 {
    let [along, aside] = [to - from, point - from];
    (i64::from(along.x) * i64::from(aside.y) - i64::from(along.y) * i64::from(aside.x)).signum()
}

/// Whether a point lies strictly between the two ends.
fn is_within([a, b]: [Offset; 2], point: Offset) -> bool {
    side([a, b], point) == 0 && a.min(b) < point && point < a.max(b)
}

/// The indices of each two moves that meet. None spans more than `reach`, so only those that start nearby can.
pub fn crossings(frame: &Frame, moves: &[[Cell; 2]], reach: Offset) -> Vec<[usize; 2]> {
    let starting_at =
        Lists::grouped(frame.area(), moves.iter().enumerate().map(|(index, ends)| (ends[0], index)));
    let far = (reach * 2).zip(frame.sides(), i32::min);
    let steps = Offset::within([-far, far]).sorted_unstable().collect_vec();
    let mut pairs = Vec::new();
    for (index, &ends) in moves.iter().enumerate() {
        let nearby = steps.iter().filter_map(|&step| frame.step(ends[0], step));
        let others = nearby.flat_map(|cell| &starting_at[cell as usize]);
        pairs.extend(
            others
                .filter(|&&other| index < other && meet(frame, ends, moves[other]))
                .map(|&other| [index, other]),
        );
    }
    pairs
}
