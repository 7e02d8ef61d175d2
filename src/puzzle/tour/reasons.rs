//! The arguments that a person would try before searching for a tour.

use itertools::Itertools;

use super::graph::Tour;
use crate::board::{Cell, Motion};
use crate::lists::Lists;
use crate::text::plural;

pub fn find(tour: &Tour, imposed: &[Motion]) -> Option<String> {
    match tour.visits()? {
        length if tour.length.is_some() && length < tour.shortest() as i64 => {
            Some(format!("such a tour needs {} or more", plural(tour.shortest(), "cell")))
        }
        _ if tour.visits_all() => through_all(tour, imposed),
        length => through_some(tour, length as usize),
    }
}

/// A tour stays within one part of the board, and alternates in colour if every move does.
fn through_some(tour: &Tour, length: usize) -> Option<String> {
    let mut parts = tour.board.parts(&tour.steps, |_, _| true);
    parts.retain(|part| part.len() >= length && tour.ends.iter().all(|end| part.contains(end)));
    let part = match &parts[..] {
        [] if tour.ends.is_empty() => return Some(format!("no {length} cells are linked by moves")),
        [] => return Some(format!("no {length} cells are linked by moves to each end")),
        [part] => part,
        _ => return None,
    };
    let colours = two_colours(part, &tour.neighbours())?;
    let of_colour = |colour: bool| colours.iter().filter(|&&own| own == Some(colour)).count();
    let fits = |start: bool| {
        let finish = start == (length % 2 == 1);
        let mut ends = tour.ends.iter().map(|&end| colours[end as usize]).zip([start, finish]);
        (tour.open || start != finish)
            && of_colour(start) >= length.div_ceil(2)
            && of_colour(!start) >= length / 2
            && ends.all(|(own, wanted)| own == Some(wanted))
    };
    (!fits(false) && !fits(true)).then(|| {
        format!(
            "every move changes colour, and with {} cells of one colour and {} of the other, no such tour has {length}",
            of_colour(false),
            of_colour(true)
        )
    })
}

fn through_all(tour: &Tour, imposed: &[Motion]) -> Option<String> {
    let cells = tour.board.cells().collect_vec();
    if cells.len() < 2 {
        return (!tour.open).then(|| "a closed tour needs three cells or more".into());
    }
    let neighbours = tour.neighbours();
    let colours = two_colours(&cells, &neighbours);
    let is_connected =
        colours.as_ref().is_some_and(|colours| colours.iter().flatten().count() == cells.len());
    few_moves(tour, &cells, &neighbours).or_else(|| if is_connected { None } else { apart(tour) }).or_else(
        || {
            let balance = colours.as_ref().and_then(|colours| balance(tour, &cells, colours));
            let symmetry = |motion| {
                quarter_turn(tour, &cells, colours.as_deref(), motion)
                    .or_else(|| fixed_cells(tour, &cells, motion))
            };
            balance.or_else(|| imposed.iter().find_map(symmetry))
        },
    )
}

fn few_moves(tour: &Tour, cells: &[Cell], neighbours: &Lists<Cell>) -> Option<String> {
    let (frame, moves) = (tour.board.frame, |cell: Cell| neighbours[cell as usize].len());
    if let Some(&cell) = cells.iter().find(|&&cell| moves(cell) < if tour.open { 1 } else { 2 }) {
        let needed = if tour.open { "one" } else { "two" };
        return Some(format!(
            "{} has {}, and the tour needs {needed} there",
            frame.name(cell),
            plural(moves(cell), "move")
        ));
    }
    let ends =
        cells.iter().copied().filter(|cell| moves(*cell) == 1 || tour.ends.contains(cell)).collect_vec();
    (ends.len() > 2)
        .then(|| format!("{} would all have to be ends, being given or having one move", frame.names(&ends)))
}

fn apart(tour: &Tour) -> Option<String> {
    let parts = tour.board.parts(&tour.steps, |_, _| true);
    let [first, second] = [parts.first()?, parts.get(1)?].map(|part| tour.board.frame.name(part[0]));
    Some(format!("no moves lead from {first} to {second}"))
}

/// Colours that every move changes, if there are such, for the cells that the first one reaches.
fn two_colours(cells: &[Cell], neighbours: &Lists<Cell>) -> Option<Vec<Option<bool>>> {
    let mut colours = vec![None; neighbours.len()];
    let mut stack = vec![(cells[0], false)];
    colours[cells[0] as usize] = Some(false);
    while let Some((cell, colour)) = stack.pop() {
        for &next in &neighbours[cell as usize] {
            match colours[next as usize].replace(!colour) {
                None => stack.push((next, !colour)),
                Some(earlier) if earlier == colour => return None,
                Some(_) => {}
            }
        }
    }
    Some(colours)
}

fn balance(tour: &Tour, cells: &[Cell], colours: &[Option<bool>]) -> Option<String> {
    let second = cells.iter().filter(|&&cell| colours[cell as usize] == Some(true)).count();
    let first = cells.len() - second;
    let census = format!(
        "every move changes colour, and there are {first} cells of one colour and {second} of the other"
    );
    let is_second = |&cell: &Cell| colours[cell as usize] == Some(true);
    let names = tour.board.frame.names(&tour.ends);
    match first.abs_diff(second) {
        0 if tour.ends.len() == 2 && tour.ends.iter().map(is_second).all_equal() => {
            Some(format!("{census}, so the ends must differ in colour, which {names} do not"))
        }
        0 => None,
        1 if tour.open => {
            let stray = tour.ends.iter().find(|end| is_second(end) != (second > first))?;
            Some(format!(
                "{census}, so both ends must have the commoner colour, which {} has not",
                tour.board.frame.name(*stray)
            ))
        }
        _ => Some(census),
    }
}

/// A symmetry that keeps a cell of a tour, and not all, reverses the tour about that cell.
fn fixed_cells(tour: &Tour, cells: &[Cell], motion: &Motion) -> Option<String> {
    let frame = tour.board.frame;
    let fixed = cells.iter().copied().filter(|&cell| frame.image(motion, cell) == cell).collect_vec();
    let most = if tour.open { 1 } else { 2 };
    (fixed.len() > most && fixed.len() < cells.len()).then(|| {
        format!(
            "the symmetry leaves {} in place, but reversing a tour leaves at most {}",
            frame.names(&fixed),
            plural(most, "cell")
        )
    })
}

/// A symmetry of order four can only move a closed tour along itself by a quarter of its length.
fn quarter_turn(
    tour: &Tour,
    cells: &[Cell],
    colours: Option<&[Option<bool>]>,
    motion: &Motion,
) -> Option<String> {
    let frame = tour.board.frame;
    let twice = frame.compose(motion, motion);
    let is_fixed = |motion: &Motion, cell: Cell| frame.image(motion, cell) == cell;
    if frame.compose(&twice, &twice) != Motion::IDENTITY || cells.iter().all(|&cell| is_fixed(&twice, cell)) {
        return None;
    }
    if tour.open {
        return Some("an open tour can at most be reversed, so no quarter turn leaves it unchanged".into());
    }
    if let Some(&cell) = cells.iter().find(|&&cell| is_fixed(&twice, cell)) {
        return Some(format!(
            "a quarter turn moves a tour along itself, so two of them cannot leave {} in place",
            frame.name(cell)
        ));
    }
    let (colours, quarter) = (colours?, cells.len() / 4);
    let changes_colour = colours[cells[0] as usize] != colours[frame.image(motion, cells[0]) as usize];
    let (effect, parity) = if changes_colour { ("changes", "odd") } else { ("keeps", "even") };
    (changes_colour != (quarter % 2 == 1)).then(|| {
        format!(
            "every move changes colour and the quarter turn {effect} it, so a quarter of the tour must be an {parity} \
             number of moves, but a quarter of {} is {quarter}",
            cells.len()
        )
    })
}
