//! The arguments that a person would try before searching for a tiling.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::stock::Tile;
use super::tiling::Tiling;
use crate::base::text::plural;
use crate::board::{Cell, Frame, Offset};
use crate::puzzle::obstacle::{Colouring, Obstacle};

/// A bar needs as many colours as it has cells, and longer tiles are rare.
const MOST_COLOURS: usize = 8;
/// Past this many cells in all layings, colouring would take longer than people wait for a short reason.
const MOST_WORK: usize = 20_000_000;

#[derive(Clone, Copy)]
enum Stripes {
    Rising,
    Falling,
    Rows,
    Columns,
}

impl Stripes {
    /// What a step right, a step up and a step back add to the colour.
    fn steps(self) -> (i32, i32, i32) {
        [(1, -1, 1), (1, 1, 1), (0, 1, 0), (1, 0, 0)][self as usize]
    }

    /// A diagonal is named by its ends in the largest square at a1.
    fn describe(self, frame: &Frame) -> String {
        let side = frame.rows.min(frame.cols);
        let file = Frame::column_name(side - 1);
        match self {
            Stripes::Rows => "the rows".into(),
            Stripes::Columns => "the columns".into(),
            _ if side == 1 || frame.layers > 1 => "the diagonals".into(),
            Stripes::Rising => format!("a1-{file}{side}"),
            Stripes::Falling => format!("a{side}-{file}1"),
        }
    }
}

pub fn find(tiling: &Tiling) -> Option<Obstacle> {
    match tiling.uncovered() {
        Some(gaps) if *gaps.end() > 0 => None,
        Some(_) => area(tiling).map(Obstacle::Words).or_else(|| colouring(tiling).map(Obstacle::Colouring)),
        None if tiling.gaps => Some(Obstacle::Words(misfit(tiling))),
        None => Some(Obstacle::Words(area(tiling).unwrap_or_else(|| misfit(tiling)))),
    }
}

/// Why the stock, or so many tiles of it, cannot cover an area that the board allows.
fn misfit(tiling: &Tiling) -> String {
    let (area, counted) = (tiling.board.size(), tiling.number.of("tile"));
    let Some(covered) = tiling.covered() else {
        return format!("the copies in stock cannot add up to {counted}");
    };
    let bound = match *covered.start() > area as u64 {
        true => format!("at least {}", covered.start()),
        false => format!("at most {}", covered.end()),
    };
    let tiles = if tiling.number.fixed().is_some() { counted } else { "the tiles".into() };
    format!("the board has {}, but {tiles} would cover {bound}", plural(area, "cell"))
}

/// The tiles' sizes must add up to the board's area, and to that of each of its parts.
fn area(tiling: &Tiling) -> Option<String> {
    let (board, area) = (&tiling.board, tiling.board.size());
    let fixed: usize = tiling.tiles.iter().map(|tile| tile.size() * tile.copies.least as usize).sum();
    let sizes = |wanted: &dyn Fn(Option<u32>) -> bool| {
        let tiles = tiling.tiles.iter().filter(|tile| wanted(tile.copies.fixed()));
        tiles.map(|tile| tile.size()).sorted().dedup().collect_vec()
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
    let part = board.patches(|_, _| true).into_iter().find(|part| !possible[part.len()])?;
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

/// Colour the board in stripes. The surplus of one colour over another must be the sum of the
/// tiles' surpluses. Those are measured on the actual layings, so wrapped boards need no special care.
fn colouring(tiling: &Tiling) -> Option<Colouring> {
    let frame = tiling.board.frame;
    let most_colours = tiling.tiles.iter().map(|tile| tile.size()).max()?.min(MOST_COLOURS);
    let copies = copies(tiling);
    let diagonals = iproduct!(2..=most_colours, [Stripes::Rising, Stripes::Falling]);
    for (colours, stripes) in diagonals.chain([(2, Stripes::Rows), (2, Stripes::Columns)]) {
        let (right, up, back) = stripes.steps();
        let colour = |cell: Cell| {
            let Offset { x, y, z } = frame.position(cell);
            (right * x + up * (frame.rows - 1 - y) + back * z).rem_euclid(colours as i32) as usize
        };
        let census = |cells: &mut dyn Iterator<Item = Cell>| {
            let mut census = [0i64; MOST_COLOURS];
            for cell in cells {
                census[colour(cell)] += 1;
            }
            census
        };
        let on_board = census(&mut tiling.board.cells());
        let work = tiling.board.size()
            * tiling.tiles.iter().map(|tile| tile.forms.len() * tile.size()).sum::<usize>();
        if (on_board[..colours].iter().all_equal() && copies.iter().all(Option::is_none)) || work > MOST_WORK
        {
            continue;
        }
        // The layings are not held, since no memory limit is looked at here.
        let kinds_of = |tile| {
            let mut kinds = BTreeSet::new();
            tiling.for_each_laying(tile, |cells| _ = kinds.insert(census(&mut cells.iter().copied())));
            kinds
        };
        let kinds = tiling.tiles.iter().map(kinds_of).collect_vec();
        let is_impossible = |[a, b]: [usize; 2]| {
            let surpluses =
                kinds.iter().map(|kinds| kinds.iter().map(|census| census[a] - census[b]).collect());
            !may_add_up(copies.iter().copied().zip(surpluses), on_board[a] - on_board[b])
        };
        if (0..colours).array_combinations().any(is_impossible) {
            let is_even = kinds.iter().flatten().all(|census| census[..colours].iter().all_equal());
            return Some(Colouring {
                argument: explain(tiling, &on_board[..colours], stripes, is_even),
                board: tiling.board.clone(),
                colours: (0..frame.area() as Cell).map(|cell| Some(colour(cell))).collect(),
                ends: Vec::new(),
            });
        }
    }
    None
}

/// How many of each tile are laid, where that is known. The area settles it for a lone tile.
fn copies(tiling: &Tiling) -> Vec<Option<i64>> {
    let of_lone = |tile: &Tile| (tiling.tiles.len() == 1).then(|| (tiling.board.size() / tile.size()) as i64);
    tiling.tiles.iter().map(|tile| tile.copies.fixed().map(i64::from).or(of_lone(tile))).collect()
}

/// Each tile comes with its copies and the surpluses that one copy can have. Their totals lie between two
/// extremes, in steps of the differences' common divisor.
fn may_add_up(tiles: impl Iterator<Item = (Option<i64>, Vec<i64>)>, total: i64) -> bool {
    let (mut least, mut most, mut step) = (0, 0, 0);
    for (copies, surpluses) in tiles.filter(|&(copies, _)| copies != Some(0)) {
        let (low, high) = surpluses.iter().copied().minmax().into_option().unwrap_or_default();
        let Some(copies) = copies.or(((low, high) == (0, 0)).then_some(0)) else { return true };
        (least, most) = (least + copies * low, most + copies * high);
        step = surpluses.iter().fold(step, |step: i64, surplus| step.gcd(&(surplus - low)));
    }
    (least..=most).contains(&total) && (total - least) % step.max(1) == 0
}

fn explain(tiling: &Tiling, on_board: &[i64], stripes: Stripes, is_even: bool) -> String {
    let is_chequer =
        matches!(stripes, Stripes::Rising | Stripes::Falling) && tiling.board.frame.grid().is_rectilinear();
    let board = match on_board {
        [dark, light] if is_chequer => {
            format!("{light} light cells, {dark} dark")
        }
        _ => format!(
            "stripes of {} colours along {} have {} cells",
            on_board.len(),
            stripes.describe(&tiling.board.frame),
            on_board.iter().join(", ")
        ),
    };
    match &tiling.tiles[..] {
        [tile] if is_even && tile.size() == on_board.len() => {
            format!("{board}; each {} covers one of each", tile.name)
        }
        _ if is_even => format!("{board}; each tile covers the same number of each"),
        _ => format!("{board}; however the tiles lie, they cannot cover the colours in those numbers"),
    }
}
