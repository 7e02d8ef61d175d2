//! Listing the solutions, or the first member of each class.

use std::ops::ControlFlow;

use super::instance::{Instance, Purpose};
use super::members::Members;
use super::statement;
use super::terms::Stage;
use crate::base::Result;
use crate::engine::{Run, plan};

pub type Visit<'a, I> = &'a mut dyn FnMut(<I as Instance>::Solution) -> Result<ControlFlow<()>>;

/// The known solutions go first, where a search would find no other.
pub fn list<I: Instance>(instance: &I, run: &Run, visit: Visit<I>) -> Result<()> {
    let (whole, mut excluded) = instance.parts(run.settings);
    if let Some(known) = instance.known_solutions(run.settings) {
        let mut flow = ControlFlow::Continue(());
        list(&known, run, &mut |solution| {
            flow = visit(instance.adopt(solution))?;
            Ok(flow)
        })?;
        if flow.is_break() {
            return Ok(());
        }
        excluded = Some(known);
    }
    if whole.obstacle(&whole.imposed(), run).is_some() {
        return Ok(());
    }
    let statement = whole.state(Purpose::Find, run.settings)?;
    let members = Members::new(&whole, &statement)?;
    let stage = Stage::new(&statement, None);
    let term = stage.term(&whole.imposed());
    plan::list(&term.folded.problem, run, &mut |values| {
        let values = term.folded.unfold(values);
        if members.is_first(&values) {
            let solution = statement::solution(&whole, &statement, &values)?;
            if excluded.as_ref().is_none_or(|others| others.check(&solution).is_err()) {
                return visit(solution);
            }
        }
        run.control.check().map(ControlFlow::Continue)
    })
}
