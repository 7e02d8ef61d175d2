//! One line of a journal: a checksum and a JSON record.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::shard::Shard;
use crate::base::{Error, Result, limits, refuse};
use crate::problem::{Cube, Fingerprint, Tally};

/// In the name of a fact, what comes before the outside solver on whose word it rests.
pub const ON_THE_WORD_OF: &str = " on the word of ";

/// How the first line starts. The number is the version of the format.
const SIGNATURE: &str = "boardsat-journal 1 ";

/// Each grade with its count in decimal.
type Counts = Vec<(u32, String)>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Record {
    Start {
        question: String,
        shard: Option<Shard>,
        /// The revision of the choice of cubes.
        #[serde(default)]
        splitting: u32,
    },
    /// Each cube is its weight and its literals, numbered as in DIMACS.
    Split {
        problem: String,
        cubes: Vec<(u64, Vec<i32>)>,
    },
    Cube {
        problem: String,
        index: usize,
        counts: Counts,
        method: Option<String>,
        /// For a zero, any outside solver on whose word it rests.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        word_of: Option<String>,
    },
    /// A later one for the same problem replaces this.
    Total {
        problem: String,
        counts: Counts,
        method: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        check: Option<StoredCheck>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        word_of: Option<String>,
    },
    /// The folder that has the parts of the problem's sweep.
    Parts {
        problem: String,
        folder: String,
    },
    /// The whole count of a problem that the shards swept together.
    Swept {
        problem: String,
        counts: Counts,
    },
    Fact {
        name: String,
        value: u32,
    },
    Result {
        /// Without them, the share rests on all the totals before it.
        problems: Option<BTreeSet<String>>,
        #[serde(flatten)]
        share: serde_json::Map<String, serde_json::Value>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct StoredCheck {
    pub by: String,
    pub counts: Counts,
}

impl Record {
    pub fn split(problem: Fingerprint, cubes: &[Cube]) -> Record {
        let spelt = |cube: &Cube| (cube.weight, cube.lits.iter().map(|lit| lit.to_ipasir()).collect());
        Record::Split { problem: problem.to_string(), cubes: cubes.iter().map(spelt).collect() }
    }

    /// `None` if the file is no journal.
    pub fn first_in(path: &Path) -> Result<Option<Record>> {
        // A pipe can be read only once.
        if !path.is_file() {
            return Ok(None);
        }
        let file = File::open(path).map_err(Error::reading(path))?;
        let mut first = BufReader::new(file.take(limits::ANSWER_BYTES.most));
        let mut line = Vec::new();
        if first.fill_buf().map_err(Error::reading(path))?.starts_with(SIGNATURE.as_bytes()) {
            first.read_until(b'\n', &mut line).map_err(Error::reading(path))?;
        }
        Ok(Record::parse(&line, true))
    }

    pub fn line(&self) -> String {
        let json = serde_json::json!(self).to_string();
        let signature = if matches!(self, Record::Start { .. }) { SIGNATURE } else { "" };
        format!("{signature}{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
    }

    pub fn parse(line: &[u8], is_first: bool) -> Option<Record> {
        let line = str::from_utf8(line).ok()?.trim_end();
        let (checksum, json) = line.strip_prefix(if is_first { SIGNATURE } else { "" })?.split_once(' ')?;
        let is_intact = checksum == format!("{:08x}", crc32fast::hash(json.as_bytes()));
        let record = serde_json::from_str(json).ok()?;
        (is_intact && matches!(record, Record::Start { .. }) == is_first).then_some(record)
    }
}

/// Accepts the first bytes of a journal, however few have been written.
pub fn check_signature(start: &[u8]) -> Result<()> {
    if start.iter().zip(SIGNATURE.bytes()).all(|(&found, wanted)| found == wanted) {
        Ok(())
    } else if start.starts_with(b"boardsat-journal ") {
        refuse!("this journal has a newer format; upgrade boardsat")
    } else {
        refuse!("this is not a boardsat journal; name another file")
    }
}

pub fn counts(tally: &Tally) -> Counts {
    tally.iter().map(|(grade, count)| (grade, count.to_string())).collect()
}

pub fn tally(counts: Counts) -> Option<Tally> {
    let mut tally = Tally::default();
    for (grade, count) in counts {
        tally.add(grade, count.parse::<BigUint>().ok()?);
    }
    Some(tally)
}
