//! Ordering variables: "this vertex is within t links of the root", for each t.
//!
//! Each is defined from the round before, so the choices fix them all and the count is kept.

use crate::encode::{Formula, Network};
use crate::error::Result;

pub fn order(network: &Network, formula: &mut Formula) -> Result<()> {
    let vertices = network.present.len();
    // No vertex of a cycle is more than half way round from the root.
    let rounds = if network.is_cycle { vertices / 2 } else { vertices.saturating_sub(1) };
    formula.expect(rounds * (8 * network.links.len() + 2 * vertices))?;
    let mut within = network.root.clone();
    for _ in 0..rounds {
        let mut ways: Vec<_> = within.iter().map(|&already| vec![already]).collect();
        for link in &network.links {
            let [u, v] = link.ends;
            for (from, to) in [(u, v), (v, u)].into_iter().filter(|&(_, to)| within[to] != Formula::TRUE) {
                ways[to].push(formula.and([link.on, within[from]]));
            }
        }
        within = ways.into_iter().map(|ways| formula.or(ways)).collect();
    }
    for (&present, reached) in network.present.iter().zip(within) {
        formula.clause([!present, reached]);
    }
    Ok(())
}
