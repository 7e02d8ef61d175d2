//! The arguments that a person would try before searching for a tiling.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::Tiling;
use crate::board::{Cell, SIDES};
use crate::text::plural;

const MOST_COLOURS: usize = 8;
/// Past this many cells in all layings, colouring would take longer than people wait for a short reason.
const MOST_WORK: usize = 20_000_000;

/// The tiles' sizes must add up to the board's area, and to that of each of its parts.
pub fn area(tiling: &Tiling) -> Option<String> {
    let (board, area) = (&tiling.board, tiling.board.size());
    let fixed: usize = tiling.tiles.iter().map(|tile| tile.size() * tile.copies.unwrap_or(0) as usize).sum();
    let sizes = |wanted: &dyn Fn(Option<u32>) -> bool| {
        tiling
            .tiles
            .iter()
            .filter(|tile| wanted(tile.copies))
            .map(|tile| tile.size())
            .sorted()
            .dedup()
            .collect_vec()
    };
    let (free, all) = (sizes(&|copies| copies.is_none()), sizes(&|copies| copies != Some(0)));
    let list = |sizes: &[usize]| sizes.iter().join(" or ");
    let cells = plural(area, "cell");
    if fixed > area || (free.is_empty() && fixed != area) {
        return Some(format!(
            "the board has {cells}, but the {}tiles cover {fixed}",
            if free.is_empty() { "" } else { "counted " }
        ));
    }
    if !sums(&free, area)[area - fixed] {
        let rest =
            if fixed > 0 { format!(", the counted tiles leave {}", area - fixed) } else { String::new() };
        return Some(format!(
            "the board has {cells}{rest}, and tiles of {} cells cannot add up to that",
            list(&free)
        ));
    }
    let possible = sums(&all, area);
    let part = board.parts(&SIDES, |_, _| true).into_iter().find(|part| !possible[part.len()])?;
    let (name, cells) = (board.frame.name(part[0]), plural(part.len(), "cell"));
    Some(format!(
        "the part of the board around {name} has {cells}, and tiles of {} cells cannot add up to that",
        list(&all)
    ))
}

/// Which totals up to `most` any numbers of these sizes reach.
fn sums(sizes: &[usize], most: usize) -> Vec<bool> {
    let mut reached = vec![false; most + 1];
    for total in 0..=most {
        reached[total] = total == 0 || sizes.iter().any(|&size| size <= total && reached[total - size]);
    }
    reached
}

/// Colour the board in diagonal stripes. The surplus of one colour over another must be the sum of the
/// tiles' surpluses. Those are measured on the actual layings, so wrapped boards need no special care.
pub fn colouring(tiling: &Tiling) -> Option<String> {
    let frame = tiling.board.frame;
    let most_colours = tiling.tiles.iter().map(|tile| tile.size()).max()?.min(MOST_COLOURS);
    let mut layings = None;
    for (colours, rising) in iproduct!(2..=most_colours, [true, false]) {
        let colour = |cell: Cell| {
            let (x, y) = frame.position(cell);
            (if rising { x + y + 1 - frame.rows } else { x + frame.rows - 1 - y }).rem_euclid(colours as i32)
                as usize
        };
        let census = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.fold([0i64; MOST_COLOURS], |mut census, cell| {
                census[colour(cell)] += 1;
                census
            })
        };
        let on_board = census(&mut tiling.board.cells());
        let has_counted = tiling.tiles.iter().any(|tile| tile.copies.is_some());
        let work = tiling.board.size()
            * tiling.tiles.iter().map(|tile| tile.forms.len() * tile.size()).sum::<usize>();
        if (on_board[..colours].iter().all_equal() && !has_counted) || work > MOST_WORK {
            continue;
        }
        let layings =
            layings.get_or_insert_with(|| tiling.tiles.iter().map(|tile| tiling.layings(tile)).collect_vec());
        let kinds = |layings: &Vec<Vec<Cell>>| {
            layings.iter().map(|cells| census(&mut cells.iter().copied())).collect()
        };
        let kinds: Vec<BTreeSet<_>> = layings.iter().map(kinds).collect();
        let is_impossible = |[a, b]: [usize; 2]| {
            let surpluses =
                kinds.iter().map(|kinds| kinds.iter().map(|census| census[a] - census[b]).collect());
            possible_surpluses(tiling, surpluses)
                .is_some_and(|possible| !possible.contains(&(on_board[a] - on_board[b])))
        };
        if (0..colours).array_combinations().any(is_impossible) {
            let is_even = kinds.iter().flatten().all(|census| census[..colours].iter().all_equal());
            return Some(explain(tiling, &on_board[..colours], rising, is_even));
        }
    }
    None
}

/// What the tiles' surpluses can add up to, or `None` if that is too open to say.
fn possible_surpluses(
    tiling: &Tiling,
    surpluses: impl Iterator<Item = BTreeSet<i64>>,
) -> Option<BTreeSet<i64>> {
    let mut totals = BTreeSet::from([0]);
    for (tile, surpluses) in tiling.tiles.iter().zip(surpluses) {
        if surpluses.iter().any(|&surplus| surplus != 0) {
            for _ in 0..tile.copies.filter(|&copies| copies <= 200 && totals.len() < 1000)? {
                totals = iproduct!(&totals, &surpluses).map(|(total, surplus)| total + surplus).collect();
            }
        }
    }
    Some(totals)
}

fn explain(tiling: &Tiling, on_board: &[i64], rising: bool, is_even: bool) -> String {
    let board = match on_board {
        [dark, light] => format!("{light} light cells, {dark} dark"),
        _ => {
            let direction = if rising { "a1-h8" } else { "a8-h1" };
            format!(
                "stripes of {} colours along {direction} have {} cells",
                on_board.len(),
                on_board.iter().join(", ")
            )
        }
    };
    match &tiling.tiles[..] {
        [tile] if is_even && tile.size() == on_board.len() => {
            format!("{board}; each {} covers one of each", tile.name)
        }
        _ if is_even => format!("{board}; each tile covers the same number of each"),
        _ => format!("{board}; however the tiles lie, they cannot cover the colours in those numbers"),
    }
}
