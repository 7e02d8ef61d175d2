//! The keys that say how to count: `engine` and `encoding`.

use crate::base::{Result, refuse, text};
use crate::cnf::Encodings;
use crate::engine::{Engine, Settings};
use crate::input::model::Model;

pub struct Methods {
    pub engine: Option<Engine>,
    /// Keys and values. Which values there are depends on what the settings have registered.
    encodings: Vec<(String, String)>,
}

impl Methods {
    pub fn parse(model: &Model) -> Result<Methods> {
        let mut methods = Methods { engine: None, encodings: Vec::new() };
        for pair in model.list("encoding") {
            let (key, value) = Encodings::split_pair(pair)?;
            methods.encodings.push((key.to_owned(), value.to_owned()));
        }
        if let Some(name) = model.text("engine") {
            methods.engine = Some(text::choose("engine", name, &Engine::names())?);
        }
        Ok(methods)
    }

    /// The value of the key `view`, as it was typed.
    pub fn view(&self) -> Option<&str> {
        let is_view = |key: &str| text::look_up(key, &[(Encodings::VIEW, ())]).is_some();
        self.encodings.iter().rfind(|(key, _)| is_view(key)).map(|(_, value)| value.as_str())
    }

    pub fn complete(&self, settings: &Settings) -> Result<Settings> {
        let (mut completed, mut own) = (settings.clone(), settings.encodings.clone());
        own.forget_choices();
        for (key, value) in &self.encodings {
            own.choose(key, value)?;
        }
        completed.encodings.fill_choices_from(&own);

        // Every engine can read every view.
        let is_for_sat = own.chosen_pairs().any(|(key, _)| key != Encodings::VIEW);
        let engine = match self.engine {
            Some(engine) if is_for_sat && engine != Engine::Auto && engine != Engine::Sat => {
                refuse!("--encoding belongs to the sat engine, not to --engine {}", engine.name())
            }
            Some(engine) if !is_for_sat => engine,
            _ if self.encodings.is_empty() => Engine::Auto,
            _ => Engine::Sat,
        };
        if settings.engine == Engine::Auto {
            completed.engine = engine;
        }
        Ok(completed)
    }
}
