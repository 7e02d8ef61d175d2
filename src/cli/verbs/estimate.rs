//! `boardsat count --estimate`.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::cli::session::Session;
use crate::cli::{Verdict, units};
use crate::engine::estimate::{Cost, Estimate};
use crate::error::Result;
use crate::question::Question;
use crate::run::{Engine, Run, Settings};
use crate::text;

const PATIENCE: Duration = Duration::from_secs(3);
/// An hour of one core is short enough to requeue, and long enough to be worth scheduling.
const SECONDS_PER_SHARD: f64 = 3600.0;
/// Slurm's default limit on a job array.
const MOST_SHARDS: f64 = 1000.0;

/// A range whose ends are further apart than this says nothing.
const WIDEST_RANGE: f64 = 1e4;

pub fn run(
    session: &Session,
    questions: impl Iterator<Item = Result<Question>>,
    settings: &Settings,
) -> Result<Verdict> {
    let mut out = session.output(false)?;
    for question in questions {
        let (started, run) = (Instant::now(), Run::new(settings));
        let question = question?.settled(&run)?;
        let total = Total::of(&question.estimates(PATIENCE, &run)?);
        if session.flag("json") {
            let (estimate, engine) = (total.json(settings), total.engine.name());
            out.line(json!({ "estimate": estimate, "engine": engine, "size": question.size(), "threads": settings.threads }))?;
        } else {
            let size = question.size().map_or(String::new(), |size| format!("{size} "));
            out.line(format!("{size}estimate: {}", total.text(settings)))?;
        }
        session.summarise("sampled", &question, &run.with(settings), started);
    }
    out.finish().map(|()| Verdict::Answered)
}

/// The estimate for all the terms of a count.
struct Total {
    /// That of the longest term.
    engine: Engine,
    likely: Cost,
    most: Option<Cost>,
}

impl Total {
    fn of(terms: &[Estimate]) -> Total {
        let longest = terms.iter().max_by(|a, b| a.likely.seconds.total_cmp(&b.likely.seconds));
        let likely = terms.iter().map(|term| term.likely).fold(Cost::default(), Cost::then);
        let most =
            terms.iter().map(|term| term.most.unwrap_or(term.likely)).fold(Cost::default(), Cost::then);
        let most = terms.iter().any(|term| term.most.is_some()).then_some(most);
        Total { engine: longest.map_or(Engine::Search, |term| term.engine), likely, most }
    }

    fn shards(&self) -> u32 {
        match self.engine {
            Engine::Frontier => 1,
            _ => (self.likely.seconds / SECONDS_PER_SHARD).ceil().clamp(1.0, MOST_SHARDS) as u32,
        }
    }

    fn json(&self, settings: &Settings) -> Value {
        let (Cost { seconds, bytes }, threads) = (self.likely, settings.threads as f64);
        let mut json = json!({
            "seconds": seconds / threads,
            "cpu_seconds": seconds,
            "bytes": bytes.round(),
            "shards": self.shards(),
            "may_be_low": self.most.is_some(),
        });
        if let Some(most) = self.most {
            json["seconds_range"] = json!([seconds / threads, most.seconds / threads]);
            json["bytes_range"] = json!([bytes.round(), most.bytes.round()]);
        }
        json
    }

    fn text(&self, settings: &Settings) -> String {
        if self.most.is_some_and(|most| most.seconds > WIDEST_RANGE * self.likely.seconds) {
            return format!(
                "none, since the states of {} were still growing too fast to tell",
                self.engine.name()
            );
        }
        let time = |cost: Cost| units::time(cost.seconds / settings.threads as f64);
        let (mut times, mut sizes) = (format!("about {}", time(self.likely)), units::size(self.likely.bytes));
        if let Some(most) = self.most {
            times = format!("between {} and {}", time(self.likely), time(most));
            sizes = format!("between {sizes} and {}", units::size(most.bytes));
        }
        let advice = match (self.engine, self.shards()) {
            _ if self.likely.bytes > settings.max_memory as f64 => {
                format!("that is more than the {} allowed", units::size(settings.max_memory as f64))
            }
            _ if self.most.is_some() => "the states were still growing, so the range is wide".into(),
            (Engine::Frontier, _) => "this engine is not sharded".into(),
            (_, 1) => "1 shard is enough".into(),
            (_, shards) => {
                format!(
                    "{shards} shards of about {} each",
                    units::time(self.likely.seconds / f64::from(shards))
                )
            }
        };
        let threads = text::plural(settings.threads, "thread");
        format!("{times} on {threads} and {sizes} by {}; {advice}", self.engine.name())
    }
}
