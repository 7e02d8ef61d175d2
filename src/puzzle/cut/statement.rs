//! A cut as constraints. The boundary view has the seams alone, the cells view the part of each cell, and the channelled
//! view both.

use itertools::Itertools;

use super::choices::Choices;
use super::cutting::{Cutting, Sameness};
use crate::base::Result;
use crate::board::{Cell, Motion, Offset, Turn};
use crate::problem::{Bond, Bonds, Components, Forms, Likeness, Number, Problem, made};
use crate::puzzle::dissection::{Demand, Dual, Seams, View};
use crate::puzzle::rules::Statement;

pub fn state(rules: &Cutting, view: View, is_graded: bool) -> Result<Statement> {
    let (board, frame) = (&rules.board, rules.board.frame);
    let seams = Seams::new(board, Motion::IDENTITY);
    let is_a_loop = view != View::Cells && is_one_loop(rules);
    let mut problem = Problem::new();
    let dual = is_a_loop.then(|| Dual::new(&seams));
    for &pair in &seams.pairs {
        match &dual {
            Some(dual) => problem.choice(dual.inland(seams.ends(pair))),
            // A sweep then decides a cell's seams with those before it as it gets there, and keeps the fewest cells open.
            None => problem.choice([frame.centred(pair[0].max(pair[1]))]),
        };
    }
    let is_graded = is_graded && rules.number.fixed().is_none();
    let digits = if is_graded { problem.graded_digits(board.size() as u32) } else { Vec::new() };
    let components = Components { digits: digits.clone(), ..components(rules, &seams) };
    match &dual {
        Some(dual) => dual.require_one_loop(&seams, &mut problem),
        None if view != View::Cells => problem.require_components(components.clone()),
        None => {}
    }
    let labels = if view == View::Boundary { Vec::new() } else { problem.label_components(&components)? };
    // Each solution has as many parts as the others, and to cut more seams is to make more.
    problem.is_antichain = rules.number.fixed().is_some();
    Ok(Statement::new(
        problem,
        Choices { seams, digits: digits.len(), labels, cells: board.cells().collect() },
    ))
}

/// Two parts of a plane board meet along one loop of its dual, and the engines know far more about those.
fn is_one_loop(rules: &Cutting) -> bool {
    rules.number == Number::Exactly(2)
        && matches!(rules.sameness, Sameness::None)
        && rules.marks.all().is_empty()
        && rules.board.frame.is_plane()
        && rules.board.is_connected()
}

fn components(rules: &Cutting, seams: &Seams) -> Components {
    let indices = rules.board.indices();
    let vertex = |cell: Cell| indices[cell as usize];
    let bonds = (0..).zip(&seams.pairs).map(|(cut, pair)| Bond { ends: pair.map(vertex), on: !made(cut) });
    let marks = rules.marks.all();
    let groups = |demand: Demand| {
        let marks = marks.iter().filter(|mark| mark.demand == demand);
        marks.map(|mark| mark.cells.iter().copied().map(vertex).collect()).collect()
    };
    Components {
        number: match rules.number.fixed().map(|number| u32::try_from(number).unwrap_or(u32::MAX)) {
            Some(number) => number..=number,
            None => 0..=u32::MAX,
        },
        likeness: match rules.sameness {
            Sameness::None => Likeness::Nothing,
            Sameness::Area => Likeness::Size,
            Sameness::Shape(terms) => Likeness::Shape(forms(rules, terms.freedom().0)),
        },
        together: groups(Demand::Together),
        apart: groups(Demand::Apart),
        ..Components::of(Bonds { vertices: rules.board.size(), bonds: bonds.collect() })
    }
}

fn forms(rules: &Cutting, turns: &[Turn]) -> Forms {
    let (board, frame) = (&rules.board, rules.board.frame);
    // No part, however turned, reaches from one row of places round into the next.
    let row = 4 * i64::from(frame.rows.max(frame.cols).max(frame.layers));
    let places = |turn: &Turn| {
        let turned = board.cells().map(|cell| turn.matrix.apply(frame.position(cell)));
        turned
            .map(|Offset { x, y, z }| i64::from(x) + row * i64::from(y) + row * row * i64::from(z))
            .collect_vec()
    };
    Forms {
        places: turns.iter().map(places).collect(),
        points: board.cells().map(|cell| frame.centred(cell)).collect(),
    }
}
