//! A formula that is to have a member of each class, whichever that is.

use itertools::Itertools;

use super::prover::Prover;
use crate::base::{Result, limits};
use crate::cnf::{Cnf, Formula};
use crate::engine::Run;
use crate::problem::{Action, Lit, made};

/// A formula whose models are all the images of those of `cnf`.
pub fn closure(cnf: &Cnf, shown: u32, group: &dyn Action) -> Result<Cnf> {
    limits::SYMMETRY_BREAKING.check(group.order() * shown as usize)?;
    Cnf::collect(shown, |formula| {
        require_image(cnf, shown, group, formula);
        Ok(())
    })
}

/// A model of which another image is a model too.
pub fn twin(cnf: &Cnf, shown: u32, group: &dyn Action, run: &Run) -> Result<Option<Vec<bool>>> {
    let mut prover = Prover::new(cnf, shown, run)?;
    prover.extend(|formula| {
        let image = require_image(cnf, shown, group, formula);
        let differs =
            (0..shown).zip(image).map(|(choice, image)| formula.xor(made(choice), image)).collect_vec();
        formula.clause(differs);
    })?;
    prover.model([])
}

/// Requires that some image of the shown variables is a model of a copy of `cnf`, and returns that image.
fn require_image(cnf: &Cnf, shown: u32, group: &dyn Action, formula: &mut Formula) -> Vec<Lit> {
    let mut copy = formula.copy(cnf, 0, shown);
    copy.truncate(shown as usize);
    let picks = (0..group.order()).map(|_| formula.variable()).collect_vec();
    for (element, &pick) in picks.iter().enumerate() {
        for (choice, &own) in (0..).zip(&copy) {
            let image = made(group.image(element, choice));
            formula.clause([!pick, !own, image]);
            formula.clause([!pick, own, !image]);
        }
    }
    formula.clause(picks);
    copy
}
