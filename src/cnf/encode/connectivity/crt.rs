//! Chinese remainders, after Heule (2021): depths are kept modulo several small primes.
//!
//! A circle of parents would have a length that every one of them divides, which is more than there
//! are vertices.

use super::tree;
use crate::base::Result;
use crate::cnf::encode::at_most_one;
use crate::cnf::encode::formula::Formula;
use crate::cnf::encode::network::Network;
use crate::problem::Lit;

const PRIMES: [usize; 9] = [2, 3, 5, 7, 11, 13, 17, 19, 23];

pub fn crt(network: &Network, formula: &mut Formula) -> Result<()> {
    let vertices = network.present.len();
    let arcs = tree::arcs(network, formula)?;
    let mut product = 1;
    for prime in PRIMES {
        if product >= vertices {
            break;
        }
        product *= prime;
        formula.expect(prime * (arcs.len() + vertices * prime / 2))?;
        let mut residues: Vec<Vec<Lit>> = Vec::new();
        for &root in &network.root {
            let residue: Vec<Lit> = (0..prime).map(|_| formula.variable()).collect();
            formula.clause(residue.iter().copied());
            formula.clause([!root, residue[0]]);
            at_most_one::mixed(&residue, formula)?;
            residues.push(residue);
        }
        for arc in &arcs {
            for (value, &parent_has) in residues[arc.parent].iter().enumerate() {
                formula.clause([!arc.used, !parent_has, residues[arc.child][(value + 1) % prime]]);
            }
        }
    }
    Ok(())
}
