//! What the choices of a dissection stand for: the seams, and then those that a view derives from them.

use itertools::Itertools;

use super::pieces::Dissection;
use super::seams::Seams;
use crate::board::{Cell, Motion};
use crate::problem::{Choice, Label, Pieces, Point, Problem};
use crate::puzzle::rules::Meaning;
use crate::puzzle::solution::Solution;

pub struct Choices {
    pub rules: Dissection,
    pub seams: Seams,
    derived: Vec<Derived>,
    /// For each cell, the choice that the first piece holds it, in a view that has those.
    pub holds: Vec<Choice>,
}

pub enum Derived {
    /// The edge from the rim back to the centre, which makes the path a cycle.
    Closing,
    /// The first piece holds this cell.
    Holds(Cell),
    /// The first seam of this orbit lies on diameter 0.
    OnFirstDiameter(Choice),
    Parted {
        cells: [Cell; 2],
        diameter: usize,
    },
}

impl Choices {
    pub fn new(rules: &Dissection) -> Choices {
        let seams = Seams::new(&rules.board, rules.turn);
        Choices { rules: rules.clone(), seams, derived: Vec::new(), holds: Vec::new() }
    }

    /// Adds a choice after those of the seams.
    pub fn derive(
        &mut self,
        meaning: Derived,
        points: impl IntoIterator<Item = Point>,
        problem: &mut Problem,
    ) -> Choice {
        debug_assert_eq!(problem.len(), self.seams.pairs.len() + self.derived.len());
        self.derived.push(meaning);
        problem.derived(points)
    }
}

impl Meaning for Choices {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let frame = self.rules.board.frame;
        if (choice as usize) < self.seams.pairs.len() {
            return self.seams.image(motion, choice);
        }
        // Only the check of a symmetry asks for these, in a statement that has no diameters.
        match self.derived[choice as usize - self.seams.pairs.len()] {
            Derived::Holds(cell) => self.holds[frame.image(motion, cell) as usize],
            _ => choice,
        }
    }

    fn read(&self, values: &[bool]) -> Solution {
        self.seams.read(values)
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        self.seams.values(figure)
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        // The seam across the centre of a halving is its own turn.
        let seams = self.rules.copies(&self.seams.pairs[choice as usize]);
        seams.unique_by(|seam| seam.iter().copied().sorted().collect_vec()).collect()
    }

    fn label(&self, choice: Choice) -> Label {
        let (rules, pairs) = (&self.rules, &self.seams.pairs);
        let between = |pair: [Cell; 2]| pair.map(|cell| rules.board.frame.name(cell)).join(" and ");
        if let Some(&pair) = pairs.get(choice as usize) {
            let name = format!("the cut runs between {}, and along the turns of that seam", between(pair));
            return Label::new("cut", self.spots(choice).concat(), name);
        }
        match self.derived[choice as usize - pairs.len()] {
            Derived::Closing => Label::new("fixed", [], "always true: it closes the cut into a cycle".into()),
            Derived::Holds(cell) => Label::new(
                Pieces::HOLDS,
                [cell],
                format!("{} holds {}", Pieces::FIRST, rules.board.frame.name(cell)),
            ),
            Derived::OnFirstDiameter(cut) => {
                let pair = pairs[cut as usize];
                Label::new("side", pair, format!("diameter 1 of the cut runs between {}", between(pair)))
            }
            Derived::Parted { cells, diameter } => Label::new(
                "side",
                cells,
                format!("diameter {} of the cut parts {}", diameter + 1, between(cells)),
            ),
        }
    }
}
