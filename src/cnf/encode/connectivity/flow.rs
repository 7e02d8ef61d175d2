//! Flow variables: each present vertex draws its own unit of flow from the root.
//!
//! Flow that leaves a vertex must have entered it, and leaves by one link at most. So tracing it back
//! from its target never meets a vertex twice, and must end at the root.

use crate::base::Result;
use crate::cnf::encode::at_most_one;
use crate::cnf::encode::formula::Formula;
use crate::cnf::encode::network::Network;

pub fn flow(network: &Network, formula: &mut Formula) -> Result<()> {
    let vertices = network.present.len();
    formula.expect(vertices * 10 * network.links.len())?;
    for target in (0..vertices).filter(|&target| network.root[target] != Formula::TRUE) {
        let (mut into, mut out_of) = (vec![Vec::new(); vertices], vec![Vec::new(); vertices]);
        for link in &network.links {
            let [u, v] = link.ends;
            for (from, to) in [(u, v), (v, u)].into_iter().filter(|&(from, _)| from != target) {
                let carries = formula.variable();
                formula.clause([!carries, link.on]);
                out_of[from].push(carries);
                into[to].push(carries);
            }
        }
        for vertex in 0..vertices {
            at_most_one::mixed(&out_of[vertex], formula)?;
            let demands = out_of[vertex].iter().chain((vertex == target).then_some(&network.present[target]));
            for &demand in demands {
                formula.clause(into[vertex].iter().copied().chain([!demand, network.root[vertex]]));
            }
        }
    }
    Ok(())
}
