//! The arguments that a person would try before searching for a tour.

use itertools::Itertools;

use super::graph::Tour;
use crate::base::Lists;
use crate::base::text::plural;
use crate::board::{Cell, Motion};
use crate::puzzle::obstacle::{Colouring, Obstacle};

pub fn find(tour: &Tour, imposed: &[Motion]) -> Option<Obstacle> {
    match tour.visits()? {
        length if tour.length.is_some() && length < tour.shortest() as i64 => {
            Some(Obstacle::Words(format!("such a tour needs {} or more", plural(tour.shortest(), "cell"))))
        }
        _ if tour.visits_all() => through_all(tour, imposed),
        length => through_some(tour, length as usize),
    }
}

/// A tour stays within one part of the board, and alternates in colour if every move does.
fn through_some(tour: &Tour, length: usize) -> Option<Obstacle> {
    let mut parts = tour.board.parts(&tour.steps, |_, _| true);
    parts.retain(|part| part.len() >= length && tour.ends.iter().all(|end| part.contains(end)));
    let part = match &parts[..] {
        [] => {
            let whereto = if tour.ends.is_empty() { "" } else { " to each end" };
            return Some(Obstacle::Words(format!("no {length} cells are linked by moves{whereto}")));
        }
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
        let argument = format!(
            "every move changes colour, and with {} cells of one colour and {} of the other, no such tour has {length}",
            of_colour(false),
            of_colour(true)
        );
        by_colours(tour, &colours, argument)
    })
}

fn through_all(tour: &Tour, imposed: &[Motion]) -> Option<Obstacle> {
    let cells = tour.board.cells().collect_vec();
    if cells.len() < 2 {
        return (!tour.open).then(|| Obstacle::Words("a closed tour needs three cells or more".into()));
    }
    let neighbours = tour.neighbours();
    let colours = two_colours(&cells, &neighbours);
    let is_connected =
        colours.as_ref().is_some_and(|colours| colours.iter().flatten().count() == cells.len());
    if let Some(argument) =
        few_moves(tour, &cells, &neighbours).or_else(|| if is_connected { None } else { apart(tour) })
    {
        return Some(Obstacle::Words(argument));
    }
    if let Some(colours) = &colours
        && let Some(argument) = balance(tour, &cells, colours)
    {
        return Some(by_colours(tour, colours, argument));
    }
    imposed.iter().find_map(|motion| {
        quarter_turn(tour, &cells, colours.as_deref(), motion)
            .or_else(|| fixed_cells(tour, &cells, motion).map(Obstacle::Words))
    })
}

/// The first cell is dark if it is so on a chessboard, so that a knight's colours are the usual ones.
fn by_colours(tour: &Tour, colours: &[Option<bool>], argument: String) -> Obstacle {
    let first = colours.iter().enumerate().find_map(|(cell, &colour)| Some((cell as Cell, colour?)));
    let dark = first.is_some_and(|(cell, colour)| colour == tour.board.frame.is_dark(cell));
    let colours = colours.iter().map(|colour| colour.map(|colour| usize::from(colour != dark))).collect();
    Obstacle::Colouring(Colouring { argument, board: tour.board.clone(), colours, ends: tour.ends.clone() })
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
) -> Option<Obstacle> {
    let frame = tour.board.frame;
    let twice = frame.compose(motion, motion);
    let is_fixed = |motion: &Motion, cell: Cell| frame.image(motion, cell) == cell;
    if frame.compose(&twice, &twice) != Motion::IDENTITY || cells.iter().all(|&cell| is_fixed(&twice, cell)) {
        return None;
    }
    if tour.open {
        let argument = "an open tour can at most be reversed, so no quarter turn leaves it unchanged";
        return Some(Obstacle::Words(argument.into()));
    }
    if let Some(&cell) = cells.iter().find(|&&cell| is_fixed(&twice, cell)) {
        return Some(Obstacle::Words(format!(
            "a quarter turn moves a tour along itself, so two of them cannot leave {} in place",
            frame.name(cell)
        )));
    }
    let (colours, quarter) = (colours?, cells.len() / 4);
    let changes_colour = colours[cells[0] as usize] != colours[frame.image(motion, cells[0]) as usize];
    let (effect, parity) = if changes_colour { ("changes", "odd") } else { ("keeps", "even") };
    (changes_colour != (quarter % 2 == 1)).then(|| {
        let argument = format!(
            "every move changes colour and the quarter turn {effect} it, so a quarter of the tour must be an {parity} \
             number of moves, but a quarter of {} is {quarter}",
            cells.len()
        );
        by_colours(tour, colours, argument)
    })
}
