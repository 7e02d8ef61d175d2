//! Gilbert's words: a quartering of a square as one walk in L, R, U and D, from the top right corner
//! down the rim and along the cut to the centre. On an odd board it ends at the missing centre cell.

use itertools::Itertools;

use super::pieces::Dissection;
use super::seams::Seams;
use crate::board::{Cell, Offset};
use crate::problem::{Fault, Point};
use crate::puzzle::rules::Walks;
use crate::puzzle::solution::Solution;

const LETTERS: [(char, Point); 4] = [('L', (-2, 0)), ('R', (2, 0)), ('U', (0, -2)), ('D', (0, 2))];

/// What a cut seam adds to the walk from the nearest corner: itself, and the way along the rim to it.
pub fn length(seams: &Seams, pair: [Cell; 2]) -> u32 {
    let frame = seams.board.frame;
    let from_corner =
        |(x, y): Point| (x.abs().max(y.abs()) == frame.cols).then(|| (frame.cols - x.abs().min(y.abs())) / 2);
    1 + seams.ends(pair).into_iter().find_map(from_corner).unwrap_or(0) as u32
}

/// The cells on the two sides of a step between lattice points, if there are two.
fn sides(rules: &Dissection, (x, y): Point, (dx, dy): Point) -> Option<[Cell; 2]> {
    let frame = rules.board.frame;
    let cell = |sign: i32| {
        let (x, y) = (x + dx / 2 + sign * dy / 2, y + dy / 2 + sign * dx / 2);
        rules.board.at(Offset::flat(x + frame.cols - 1, y + frame.rows - 1).map(|twice| twice.div_euclid(2)))
    };
    Some([cell(1)?, cell(-1)?])
}

impl Walks for Dissection {
    /// The solution must be a quartering of a full square.
    fn spell(&self, solution: &Solution) -> String {
        let side = self.board.frame.cols;
        let (mut word, mut at, mut back) = (String::new(), (side, -side), (0, 0));
        while at.0.abs().max(at.1.abs()) > 1 {
            let is_cut =
                |step| sides(self, at, step).is_some_and(|[a, b]| solution.label(a) != solution.label(b));
            let (letter, step) =
                LETTERS.into_iter().find(|&(_, step)| step != back && is_cut(step)).unwrap_or(LETTERS[3]);
            word.push(letter);
            (at, back) = ((at.0 + step.0, at.1 + step.1), (-step.0, -step.1));
        }
        word
    }

    /// Cuts along the word and its images.
    fn read(&self, word: &str) -> Result<Solution, Fault> {
        let (seams, side) = (Seams::new(&self.board, self.turn), self.board.frame.cols);
        let mut is_cut = vec![false; seams.pairs.len()];
        let mut at = (side, -side);
        for (number, step) in
            (1..).zip(word.chars().filter_map(|c| LETTERS.iter().find(|entry| entry.0 == c)))
        {
            if let Some(pair) = sides(self, at, step.1) {
                is_cut[seams.choice(pair) as usize] = true;
            }
            at = (at.0 + step.1.0, at.1 + step.1.1);
            if at.0.abs().max(at.1.abs()) > side {
                return Err(Fault::new([], format!("letter {number} leaves the board")));
            }
        }
        let solution = seams.read(&is_cut);
        self.check_pieces(&solution)?;
        let spelt = self.spell(&solution);
        match word.chars().zip_longest(spelt.chars()).position(|pair| pair.both().is_none_or(|(a, b)| a != b))
        {
            Some(place) => Err(Fault::new(
                [],
                format!("the walk leaves the cut, which is {spelt}, at letter {}", place + 1),
            )),
            None => Ok(solution),
        }
    }
}
