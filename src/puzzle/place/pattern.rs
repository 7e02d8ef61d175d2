//! A pattern of pieces and empty cells, which may occur nowhere.

use itertools::Itertools;

use crate::board::{Board, Cell, Motion, Offset, Turn};

/// Places in reading order, from the first on, each with whether it has a piece.
type Form = Vec<(Offset, bool)>;

#[derive(Clone)]
pub struct Pattern {
    /// As it was typed.
    pub name: String,
    /// The ways in which it may lie.
    forms: Vec<Form>,
}

fn image(places: &[(Offset, bool)], motion: &Motion) -> Form {
    let turned = places.iter().map(|&(place, has_piece)| (motion.turn(place), has_piece));
    let sorted = turned.sorted_unstable_by_key(|&((x, y), _)| (y, x)).collect_vec();
    let (x0, y0) = sorted[0].0;
    sorted.into_iter().map(|((x, y), has_piece)| ((x - x0, y - y0), has_piece)).collect()
}

impl Pattern {
    /// There is at least one place.
    pub fn new(name: String, places: &[(Offset, bool)], is_fixed: bool) -> Pattern {
        let turns = if is_fixed { &Turn::ALL[..1] } else { &Turn::ALL };
        Pattern {
            name,
            forms: turns.iter().map(|turn| image(places, &turn.linear())).sorted().dedup().collect(),
        }
    }

    /// The places of all its forms.
    pub fn size(&self) -> usize {
        self.forms.len() * self.forms[0].len()
    }

    /// How far across and down it spans.
    pub fn reach(&self) -> Offset {
        let span = |along: fn(Offset) -> i32| {
            let ends = self
                .forms
                .iter()
                .filter_map(|form| form.iter().map(|own| along(own.0)).minmax().into_option());
            ends.map(|(least, most)| most - least).max().unwrap_or(0)
        };
        (span(|place| place.0), span(|place| place.1))
    }

    /// Each way to lay it on different cells of the board, as those cells, each with whether it has a piece.
    pub fn occurrences(&self, board: &Board) -> impl Iterator<Item = Vec<(Cell, bool)>> {
        let lay = |(form, anchor): (&Form, Cell)| {
            let cells = form.iter().map(|&(place, has_piece)| Some((board.step(anchor, place)?, has_piece)));
            cells.collect::<Option<Vec<_>>>().filter(|cells| cells.iter().map(|own| own.0).all_unique())
        };
        self.forms.iter().cartesian_product(board.cells()).filter_map(lay)
    }
}

/// One whose image is not to be avoided.
pub fn stray<'a>(patterns: &'a [Pattern], motion: &Motion) -> Option<&'a Pattern> {
    let is_avoided = |form: Form| patterns.iter().any(|pattern| pattern.forms.contains(&form));
    patterns.iter().find(|pattern| !pattern.forms.iter().all(|form| is_avoided(image(form, motion))))
}
