//! A pattern of pieces and empty cells, which may occur nowhere.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::{Board, Cell, Frame, Matrix, Motion, Offset, Turn};

/// Places in reading order, from the first on, each with whether it has a piece.
type Form = Vec<(Offset, bool)>;

#[derive(Clone)]
pub struct Pattern {
    /// As it was typed.
    pub name: String,
    /// The ways in which it may lie.
    forms: Vec<Form>,
}

fn image(places: &[(Offset, bool)], matrix: &Matrix) -> Form {
    let turned = places.iter().map(|&(place, has_piece)| (matrix.apply(place), has_piece));
    let sorted = turned.sorted_unstable_by_key(|(place, _)| place.reading_order()).collect_vec();
    sorted.iter().map(|&(place, has_piece)| (place - sorted[0].0, has_piece)).collect()
}

impl Pattern {
    /// There is at least one place. It may lie in each of the turns.
    pub fn new(name: String, places: &[(Offset, bool)], turns: &[Turn]) -> Pattern {
        Pattern {
            name,
            forms: turns.iter().map(|turn| image(places, &turn.matrix)).sorted().dedup().collect(),
        }
    }

    /// Whether this map carries each of its forms to a form of one of the patterns.
    pub fn has_image_among(&self, patterns: &[Pattern], matrix: &Matrix) -> bool {
        self.forms.iter().all(|form| patterns.iter().any(|other| other.forms.contains(&image(form, matrix))))
    }

    /// The places of all its forms.
    pub fn size(&self) -> usize {
        self.forms.len() * self.forms[0].len()
    }

    /// How far it spans along each axis.
    pub fn reach(&self) -> Offset {
        let span = |form: &Form| Offset::extent(form.iter().map(|own| own.0)) - Offset::ONE;
        self.forms.iter().map(span).fold(Offset::ZERO, Offset::most)
    }

    /// Each way to lay it on different cells of the board, as those cells, each with whether it has a piece.
    pub fn occurrences(&self, board: &Board) -> impl Iterator<Item = Vec<(Cell, bool)>> {
        let lay = |(form, anchor): (&Form, Offset)| {
            let cells = form.iter().map(|&(place, has_piece)| Some((board.at(anchor + place)?, has_piece)));
            cells.collect::<Option<Vec<_>>>().filter(|cells| cells.iter().map(|own| own.0).all_unique())
        };
        self.forms.iter().cartesian_product(board.anchors()).filter_map(lay)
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
    let strays = |form: &Form| can_occur(form) && !is_avoided(image(form, &motion.matrix));
    patterns.iter().find(|pattern| pattern.forms.iter().any(strays))
}

/// Whether a shift, which may wrap, carries one form onto another.
fn is_shift(frame: &Frame, first: &Form, second: &Form) -> bool {
    let places: FxHashSet<_> =
        second.iter().map(|&(place, has_piece)| (frame.wrap(place), has_piece)).collect();
    let fits_at = |shift: Offset| {
        first.iter().all(|&(place, has_piece)| places.contains(&(frame.wrap(place + shift), has_piece)))
    };
    first.len() == second.len() && second.iter().any(|own| fits_at(own.0))
}
