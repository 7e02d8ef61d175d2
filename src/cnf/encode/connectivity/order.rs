//! Ordering variables: "this vertex is within t links of the root", for each t.
//!
//! A link is reached if it is on and one of its ends was reached a round before, and then so are both
//! ends. Each variable is defined from earlier ones, so the choices fix them all and the count is kept.

use crate::base::Result;
use crate::cnf::encode::formula::Formula;
use crate::cnf::encode::network::{Link, Network};
use crate::problem::Lit;

pub fn order(network: &Network, formula: &mut Formula) -> Result<()> {
    let vertices = network.present.len();
    // No vertex of a cycle is more than half way round from the root.
    let rounds = if network.is_cycle { vertices / 2 } else { vertices.saturating_sub(1) };
    formula.expect(rounds * (6 * network.links.len() + 2 * vertices))?;
    let mut within = network.root.clone();
    for _ in 0..rounds {
        let mut ways: Vec<_> = within.iter().map(|&already| vec![already]).collect();
        for link in &network.links {
            let reached = is_reached(link, &within, formula);
            for end in link.ends {
                ways[end].push(reached);
            }
        }
        within = ways.into_iter().map(|ways| formula.or(ways)).collect();
    }
    for (&present, reached) in network.present.iter().zip(within) {
        formula.clause([!present, reached]);
    }
    Ok(())
}

/// One gate serves both directions of a link.
fn is_reached(link: &Link, within: &[Lit], formula: &mut Formula) -> Lit {
    match link.ends.map(|end| within[end]) {
        [Formula::FALSE, Formula::FALSE] => Formula::FALSE,
        [Formula::TRUE, _] | [_, Formula::TRUE] => link.on,
        [u, v] => {
            let reached = formula.variable();
            formula.clause([!reached, link.on]);
            formula.clause([!reached, u, v]);
            formula.clause([!link.on, !u, reached]);
            formula.clause([!link.on, !v, reached]);
            reached
        }
    }
}
