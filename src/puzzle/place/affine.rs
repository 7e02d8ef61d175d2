//! The linear maps of a square torus that keep a piece's attacks.

use itertools::{Itertools, iproduct};
use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::placement::Placement;
use crate::base::{Result, limits, refuse};
use crate::board::{Frame, Matrix, Motion, Offset};
use crate::puzzle::piece::Ride;

impl Placement {
    /// The identity comes first.
    pub(super) fn maps_of_attacks(&self) -> Result<Vec<Motion>> {
        let frame = self.board.frame;
        if frame.modulus().is_none() {
            refuse!("affine maps need a square torus; add --torus");
        }
        if self.is_blocked() {
            refuse!(
                "affine maps do not keep the order of cells along a line, so they cannot go with --holes-block"
            );
        }
        let (n, attacks) = (frame.rows, self.pieces[0].attacks(&frame));
        if n == 2
            && (self.pieces.iter().any(|piece| piece.attacks(&frame).is_empty()) || self.board.size() < 4)
        {
            refuse!("the 2x2 torus is too small for affine maps with this piece and these holes");
        }
        if n <= 2 {
            return Ok(frame.grid().turns.iter().map(|turn| Motion::linear(turn.matrix)).collect());
        }
        let mut is_attack = vec![false; frame.area()];
        for &offset in &attacks {
            is_attack[frame.cell(offset) as usize] = true;
        }
        let hits = |offset: Offset| frame.cell_at(offset).is_some_and(|cell| is_attack[cell as usize]);
        // A map is known by the images of the two unit steps, which must attack if those do.
        let offsets = iproduct!(0..n, 0..n).map(|(x, y)| Offset::flat(x, y));
        let images_of = |unit| offsets.clone().filter(|&image| hits(image) == hits(unit)).collect_vec();
        let (across, down) = (images_of(Offset::RIGHT), images_of(Offset::DOWN));
        limits::AFFINE_MAPS.check(across.len() * down.len())?;
        // A map keeps the attacks if it sends each ride's step to one that attacks all along that ride.
        // Finding those steps once spares each map a walk along every line.
        let images_of_ride = |&Ride { step, range }: &Ride| {
            let length =
                multiples(frame, step).take(range as usize).take_while(|&offset| hits(offset)).count();
            let attacks_all_along = |&&image: &&Offset| multiples(frame, image).take(length).all(hits);
            (length > 0)
                .then(|| (frame.wrap(step), attacks.iter().filter(attacks_all_along).copied().collect()))
        };
        let rides: Vec<(Offset, FxHashSet<Offset>)> =
            self.pieces[0].rides.iter().filter_map(images_of_ride).collect();
        let mut maps = vec![Motion::IDENTITY];
        for (right, down) in iproduct!(&across, &down) {
            let map = Motion::linear(Matrix::flat([right.x, down.x, right.y, down.y]));
            let keeps_attacks =
                rides.iter().all(|(step, images)| images.contains(&frame.wrap(map.turn(*step))));
            if keeps_attacks && map.matrix.determinant().gcd(&n) == 1 && frame.reduce(map) != Motion::IDENTITY
            {
                maps.push(frame.reduce(map));
                limits::GROUP.check(maps.len())?;
            }
        }
        maps.retain(|map| {
            self.pieces[1..].iter().all(|piece| piece.lacks(&self.board, map, false).is_none())
        });
        Ok(maps)
    }
}

/// The step, twice the step, and so on.
fn multiples(frame: Frame, step: Offset) -> impl Iterator<Item = Offset> {
    std::iter::successors(Some(frame.wrap(step)), move |&offset| Some(frame.wrap(offset + step)))
}
