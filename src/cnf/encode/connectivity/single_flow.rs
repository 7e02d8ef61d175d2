//! One commodity (Gavish and Graves, 1978): the root supplies a unit for each vertex.
//!
//! The flow runs down a tree, and its amounts are binary numbers. What enters a vertex is its own unit and
//! all that it passes on, so round a circle of parents the amount would have to keep growing.

use super::tree;
use crate::base::Result;
use crate::cnf::encode::formula::Formula;
use crate::cnf::encode::network::Network;
use crate::problem::Lit;

/// The bits of a number, lowest first.
type Amount = Vec<Lit>;

pub fn single_flow(network: &Network, formula: &mut Formula) -> Result<()> {
    let vertices = network.present.len();
    let bits = vertices.ilog2() as usize + 1;
    formula.expect(bits * 34 * network.links.len())?;
    let arcs = tree::arcs(network, formula)?;
    let mut inflows: Vec<Amount> = Vec::new();
    for _ in 0..vertices {
        inflows.push((0..bits).map(|_| formula.variable()).collect());
    }
    let mut outflows: Vec<Vec<Amount>> = vec![Vec::new(); vertices];
    for arc in arcs {
        let carried = inflows[arc.child].iter().map(|&bit| formula.and([arc.used, bit])).collect();
        outflows[arc.parent].push(carried);
    }
    for ((inflow, outflows), &present) in inflows.iter().zip(outflows).zip(&network.present) {
        let mut needed = vec![Formula::FALSE; bits];
        needed[0] = present;
        for outflow in outflows {
            needed = add(&needed, &outflow, formula);
        }
        for (&bit, wanted) in inflow.iter().zip(needed) {
            formula.clause([!bit, wanted]);
            formula.clause([bit, !wanted]);
        }
    }
    Ok(())
}

/// A ripple-carry adder that forbids overflow.
fn add(a: &[Lit], b: &[Lit], formula: &mut Formula) -> Amount {
    let (mut sum, mut carry) = (Vec::new(), Formula::FALSE);
    for (&a, &b) in a.iter().zip(b) {
        let half = formula.xor(a, b);
        sum.push(formula.xor(half, carry));
        carry = majority([a, b, carry], formula);
    }
    formula.clause([!carry]);
    sum
}

fn majority(inputs: [Lit; 3], formula: &mut Formula) -> Lit {
    match inputs {
        // The first addend has one bit, and the first column no carry.
        [Formula::FALSE, b, other] | [other, b, Formula::FALSE] => formula.and([b, other]),
        [a, b, c] => {
            let output = formula.variable();
            for [x, y] in [[a, b], [a, c], [b, c]] {
                formula.clause([!x, !y, output]);
                formula.clause([x, y, !output]);
            }
            output
        }
    }
}
