//! `boardsat count --estimate`.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::cli::session::Session;
use crate::cli::{Verdict, units};
use crate::error::Result;
use crate::question::Question;
use crate::run::{Engine, Run, Settings};

const PATIENCE: Duration = Duration::from_secs(3);
/// An hour of one core is short enough to requeue, and long enough to be worth scheduling.
const SECONDS_PER_SHARD: f64 = 3600.0;
/// Slurm's default limit on a job array.
const MOST_SHARDS: f64 = 1000.0;

pub fn run(
    session: &Session,
    questions: impl Iterator<Item = Result<Question>>,
    settings: &Settings,
) -> Result<Verdict> {
    let mut out = session.output(false)?;
    for question in questions {
        let (started, run) = (Instant::now(), Run::new(settings));
        let question = question?.settled(&run)?;
        let terms = question.estimates(PATIENCE, &run)?;
        let cpu_seconds = terms.iter().map(|term| term.seconds).sum::<f64>().min(1e300);
        let bytes = terms.iter().map(|term| term.bytes).fold(0.0, f64::max).min(1e300);
        let engine = terms
            .iter()
            .max_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .map_or(Engine::Search, |term| term.engine);
        let may_be_low = terms.iter().any(|term| term.may_be_low);
        let seconds = cpu_seconds / settings.threads as f64;
        let shards = if engine == Engine::Frontier {
            1
        } else {
            (cpu_seconds / SECONDS_PER_SHARD).ceil().clamp(1.0, MOST_SHARDS) as u32
        };
        if session.flag("json") {
            let estimate = json!({ "seconds": seconds, "cpu_seconds": cpu_seconds, "bytes": bytes.round(), "shards": shards, "may_be_low": may_be_low });
            out.line(json!({ "estimate": estimate, "engine": engine.name(), "size": question.size(), "threads": settings.threads }))?;
        } else {
            let advice = match (engine, shards) {
                _ if bytes > settings.max_memory as f64 => {
                    format!("that is more than the {} allowed", units::size(settings.max_memory as f64))
                }
                _ if may_be_low => "the states were still growing, so it may take many times that".into(),
                (Engine::Frontier, _) => "this engine is not sharded".into(),
                (_, 1) => "1 shard is enough".into(),
                _ => {
                    format!("{shards} shards of about {} each", units::time(cpu_seconds / f64::from(shards)))
                }
            };
            let size = question.size().map_or(String::new(), |size| format!("{size} "));
            let (time, threads) = (units::time(seconds), crate::text::plural(settings.threads, "thread"));
            out.line(format!(
                "{size}estimate: about {time} on {threads} and {} by {}; {advice}",
                units::size(bytes),
                engine.name()
            ))?;
        }
        session.summarise("sampled", &question, &run.with(settings), started);
    }
    out.finish().map(|()| Verdict::Answered)
}
