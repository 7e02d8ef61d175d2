//! A pattern of pieces and empty cells, which may occur nowhere.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::{Board, Cell, Frame, Motion, Offset, Turn};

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
pub fn stray<'a>(patterns: &'a [Pattern], frame: &Frame, motion: &Motion) -> Option<&'a Pattern> {
    let is_avoided = |image: Form| {
        let mut forms = patterns.iter().flat_map(|pattern| &pattern.forms);
        forms.any(|form| *form == image || is_shift(frame, &image, form))
    };
    // A form that wraps onto itself occurs nowhere.
    let can_occur = |form: &Form| form.iter().map(|own| frame.wrap(own.0)).all_unique();
    let strays = |form: &Form| can_occur(form) && !is_avoided(image(form, motion));
    patterns.iter().find(|pattern| pattern.forms.iter().any(strays))
}

/// Whether a shift, which may wrap, carries one form onto another.
fn is_shift(frame: &Frame, first: &Form, second: &Form) -> bool {
    let places: FxHashSet<_> =
        second.iter().map(|&(place, has_piece)| (frame.wrap(place), has_piece)).collect();
    let fits_at = |(dx, dy): Offset| {
        first.iter().all(|&((x, y), has_piece)| places.contains(&(frame.wrap((x + dx, y + dy)), has_piece)))
    };
    first.len() == second.len() && second.iter().any(|own| fits_at(own.0))
}
