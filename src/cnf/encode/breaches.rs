//! The graphs that a lazy encoding leaves out: for another encoder to state, and for a check to look for a breach of.

use super::acyclicity;
use super::encoder::Encoder;
use super::formula::Formula;
use super::network::Network;
use crate::base::Result;
use crate::problem::{Choice, Constraint, Lit};

impl Encoder<'_> {
    /// For each constraint that a lazy encoding leaves out, a literal that can hold exactly when it is broken.
    pub fn encode_breaches(&self, formula: &mut Formula) -> Vec<Lit> {
        let mut breaches = Vec::new();
        for constraint in self.problem.constraints.iter().filter(|own| !self.is_on_derived_choices(own)) {
            match constraint {
                Constraint::Acyclic(graph) => breaches.push(acyclicity::some_cycle(graph, formula)),
                _ => {
                    breaches.extend(self.network(constraint, formula).map(|network| network.parting(formula)))
                }
            }
        }
        breaches
    }

    /// All that [`encode_breaches`](Self::encode_breaches) does not speak of.
    pub fn constraint_but_for_breaches(&self, constraint: &Constraint, formula: &mut Formula) -> Result<()> {
        if self.is_on_derived_choices(constraint) {
            return self.in_full(self.problem).constraint(constraint, formula);
        }
        self.constraint(constraint, formula)
    }

    /// Another's formula has only the defining choices, so no breach of such a graph can be stated on it. The one derived
    /// choice of any cycle is an edge that is always there.
    fn is_on_derived_choices(&self, constraint: &Constraint) -> bool {
        let is_derived = |choice: &Choice| !self.problem.defining().contains(choice);
        constraint.graph_size().is_some()
            && !matches!(constraint, Constraint::Cycle(_))
            && constraint.choices().iter().any(is_derived)
    }

    /// Each graph as an encoding gets it, with the gates that that takes.
    pub fn networks(&self, formula: &mut Formula) -> Vec<Network> {
        self.problem.constraints.iter().filter_map(|constraint| self.network(constraint, formula)).collect()
    }

    fn network(&self, constraint: &Constraint, formula: &mut Formula) -> Option<Network> {
        match constraint {
            Constraint::Connected(region) if !region.members.is_empty() => {
                Some(Network::of_region(region, formula))
            }
            Constraint::Spanning(graph) => Some(Network::of_spanning(graph)),
            Constraint::Cycle(cycle) => {
                let mut network = Network::of_cycle(cycle, formula);
                let defining = self.problem.defining();
                for link in network.links.iter_mut().filter(|link| !defining.contains(&link.on.vidx32())) {
                    link.on = Formula::TRUE;
                }
                Some(network)
            }
            _ => None,
        }
    }
}
