//! Binary counters: a child's depth is its parent's plus one, modulo a power of two.
//!
//! A circle of parents misses the root, so it is shorter than the modulus and cannot add up.

use super::tree;
use crate::base::Result;
use crate::cnf::encode::formula::Formula;
use crate::cnf::encode::network::Network;
use crate::problem::Lit;

pub fn binary(network: &Network, formula: &mut Formula) -> Result<()> {
    let bits = network.present.len().next_power_of_two().ilog2() as usize;
    formula.expect(bits * (4 * network.links.len() + 8 * network.present.len()))?;
    let (mut depths, mut successors): (Vec<Vec<Lit>>, Vec<Vec<Lit>>) = (Vec::new(), Vec::new());
    for &root in &network.root {
        let depth: Vec<Lit> = (0..bits).map(|_| formula.variable()).collect();
        let (mut successor, mut carry) = (Vec::new(), Formula::TRUE);
        for &bit in &depth {
            formula.clause([!root, !bit]);
            successor.push(formula.xor(bit, carry));
            carry = formula.and([bit, carry]);
        }
        successors.push(successor);
        depths.push(depth);
    }
    for arc in tree::arcs(network, formula)? {
        for (&wanted, &bit) in successors[arc.parent].iter().zip(&depths[arc.child]) {
            formula.clause([!arc.used, !wanted, bit]);
            formula.clause([!arc.used, wanted, !bit]);
        }
    }
    Ok(())
}
