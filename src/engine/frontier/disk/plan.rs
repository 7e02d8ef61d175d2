//! The plan of one pass: all that a process must know to do any part of it.
//!
//! A plan names the parts of a whole layer, and divides that layer's bins among its own parts. Those bear its
//! random token. So whatever was killed, repeated or done twice at once, a plan and its parts hold every state once.

use std::cmp::Ordering;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::loads;
use crate::base::Result;
use crate::engine::frontier::cut::Cut;
use crate::engine::frontier::history::History;
use crate::store::{Folder, Spill, SweepId};

/// The parts that one pass makes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Parts {
    /// The passes are counted from 0, which is the work in memory.
    pub pass: u32,
    token: u64,
    pub count: usize,
    pub cut: Cut,
}

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub sweep: SweepId,
    pub source: Parts,
    pub target: Parts,
    /// The bins at which the load of each part of the target starts, and the end of the last.
    bounds: Vec<u32>,
    /// Up to the source.
    pub history: History,
}

impl Parts {
    pub fn new(pass: u32, count: usize, cut: Cut) -> Parts {
        Parts { pass, token: fastrand::u64(..), count, cut }
    }

    pub fn name(&self, part: usize) -> String {
        format!("{}-{:016x}-{part}.part", self.pass, self.token)
    }

    pub fn open(&self, folder: &Folder) -> Result<Spill> {
        Spill::open(folder, (0..self.count).map(|part| self.name(part)))
    }
}

impl Plan {
    /// The source is on the spilled, and is divided into so many loads.
    pub fn new(
        sweep: SweepId,
        source: Parts,
        spilled: &Spill,
        loads: usize,
        cut: Cut,
        history: History,
    ) -> Plan {
        let all = loads::bytes(spilled.blocks()) as f64;
        let mut before = 0.0;
        let mut bounds = vec![0];
        for bin in loads::bins(spilled.blocks()) {
            // A bin goes to the load in which its middle lies.
            let bytes = loads::bytes(bin) as f64;
            if before > 0.0 && (before + bytes / 2.0) / all * loads as f64 > bounds.len() as f64 {
                bounds.push(bin[0].bin);
            }
            before += bytes;
        }
        bounds.push(u32::MAX);
        let target = Parts::new(source.pass + 1, bounds.len() - 1, cut);
        Plan { sweep, source, target, bounds, history }
    }

    /// That of the furthest pass. `None` if there is none, or the sweep is over.
    pub fn latest(folder: &Folder) -> Result<Option<Plan>> {
        let mut gone = None;
        loop {
            let names = folder.names()?;
            let passes = names.iter().filter_map(|name| name.strip_suffix(".plan")?.parse::<u32>().ok());
            let Some(pass) = passes.max().filter(|&pass| Some(pass) != gone) else { return Ok(None) };
            match folder.read(&format!("{pass}.plan"))? {
                Some(plan) => return Ok(Some(plan)),
                // Another process has just posted the next.
                None => gone = Some(pass),
            }
        }
    }

    /// Unless that pass has one already.
    pub fn post(&self, folder: &Folder) -> Result<()> {
        folder.post(&format!("{}.plan", self.target.pass), self)
    }

    pub fn bins(&self, part: usize) -> Range<u32> {
        self.bounds[part]..self.bounds[part + 1]
    }

    /// Whether a file, or its draft, is an earlier plan or is a part from before the source.
    pub fn outdates(&self, name: &str) -> bool {
        let pass = name.split(['-', '.']).next().and_then(|pass| pass.parse::<u32>().ok());
        pass.is_some_and(|pass| match pass.cmp(&self.source.pass) {
            Ordering::Equal => !name.ends_with(".part"),
            order => order.is_lt(),
        })
    }
}
