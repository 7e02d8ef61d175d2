//! Sums over lines instead of choices.
//!
//! Where at-most-one constraints cut a sum's choices into lines, each line gets a variable "it is empty",
//! and those are counted. For 11 queens on 12 rows that is "one of 12" in place of "11 of 144", and a solver
//! sees at once that a second empty row is one too many.

use itertools::Itertools;

use super::encoding::Encoding;
use super::formula::{Formula, Purpose};
use crate::base::Result;
use crate::problem::{Lit, Partition, Sum, made};

/// Each of the partitions gives the whole sum, given the at-most-one constraints.
pub fn encode(
    sum: &Sum,
    partitions: &[Partition],
    cardinality: &Encoding,
    formula: &mut Formula,
) -> Result<()> {
    for partition in partitions {
        formula.turn_to(Purpose::Lines);
        let mut empties = Vec::new();
        for line in &partition.0 {
            // After folding, the choices of a line may differ in weight. Each weight is a line of its own.
            for weight in line.iter().map(|term| term.1).unique() {
                let alike = line.iter().filter(|term| term.1 == weight).map(|term| made(term.0));
                empties.push((none_of(&alike.collect_vec(), formula), weight));
            }
        }
        formula.turn_to(Purpose::Counters);
        let all: u32 = empties.iter().map(|term| term.1).sum();
        // A counter grows with its total, so it counts whichever are fewer.
        if (sum.total..2 * sum.total).contains(&all) {
            cardinality.encode_sum(&empties, all - sum.total, formula)?;
        } else {
            let filled = empties.iter().map(|&(empty, weight)| (!empty, weight)).collect_vec();
            cardinality.encode_sum(&filled, sum.total, formula)?;
        }
    }
    Ok(())
}

/// Unlike `Formula::and`, it makes "none" the positive literal, which is what the map of variables says.
fn none_of(lits: &[Lit], formula: &mut Formula) -> Lit {
    if let [only] = lits {
        return !*only;
    }
    let none = formula.variable();
    for &lit in lits {
        formula.clause([!none, !lit]);
    }
    formula.clause(lits.iter().copied().chain([none]));
    none
}
