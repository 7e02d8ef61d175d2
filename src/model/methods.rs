//! The keys that say how to count and what to expect: `engine`, `encoding` and `expect`.

use itertools::Itertools;

use super::Model;
use crate::encode::Encodings;
use crate::error::{Error, Result, refuse};
use crate::problem::View;
use crate::run::{Engine, Settings};
use crate::text;

impl Model {
    /// The settings, with the model's engine and encodings wherever they make no choice of their own.
    pub(crate) fn complete(&self, settings: &Settings) -> Result<Settings> {
        let mut completed = settings.clone();
        let mut own = Encodings::clone(&settings.encodings);
        own.forget_choices();
        for pair in self.list("encoding") {
            let (key, value) = Encodings::split_pair(pair)?;
            own.choose(key, value)?;
        }
        completed.encodings.fill_choices_from(&own);

        let is_for_sat = own.chosen_keys().any(|key| key != View::KEY);
        let engine = match self.engine()? {
            Some(engine @ (Engine::Search | Engine::Frontier)) if is_for_sat => {
                refuse!("--encoding belongs to the sat engine, not to --engine {}", engine.name())
            }
            Some(engine) if !is_for_sat => engine,
            _ if self.has("encoding") => Engine::Sat,
            _ => Engine::Auto,
        };
        if settings.engine == Engine::Auto {
            completed.engine = engine;
        }
        Ok(completed)
    }

    pub(crate) fn engine(&self) -> Result<Option<Engine>> {
        self.text("engine").map(|name| text::choose("engine", name, &Engine::NAMES)).transpose()
    }

    /// Compares the lines of a count with the key `expect`. With a `size`, they are one board's of a range.
    pub(crate) fn check_expected(&self, lines: &[String], size: Option<usize>) -> Result<()> {
        let Some(expected) = self.text("expect") else { return Ok(()) };
        let start = size.map_or(String::new(), |size| format!("{size} "));
        let expected = expected.split([';', '\n']).map(|line| line.split_whitespace().join(" "));
        let expected = expected.filter(|line| !line.is_empty() && line.starts_with(&start)).collect_vec();
        if expected == lines {
            return Ok(());
        }
        let show = |lines: &[String]| if lines.is_empty() { "no line".into() } else { lines.join("; ") };
        let (expected, found) = (show(&expected), show(lines));
        Err(Error::Disagreement(format!("the model expects {expected}, but the count is {found}")))
    }
}
