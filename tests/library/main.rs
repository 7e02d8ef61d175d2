//! Tests of the library through its public interface.

mod agreement;
mod encodings;
mod known_values;
mod naive;
mod parsers;
mod problems;
mod random;
mod release;

use boardsat::{Engine, Model, Settings};

/// The model that these command-line words state.
fn model(arguments: &str) -> Model {
    let mut words = arguments.split_whitespace().peekable();
    let mut model = Model::new(words.next().unwrap(), words.next().unwrap());
    while let Some(option) = words.next() {
        let value = words.next_if(|word| !word.starts_with("--")).unwrap_or("true");
        model = model.with(option.trim_start_matches("--"), value).unwrap();
    }
    model
}

fn settings(engine: Engine, threads: usize) -> Settings {
    let mut settings = Settings::default();
    (settings.engine, settings.threads) = (engine, threads);
    settings
}

/// The count as `boardsat count` prints it, with `;` for a line break.
fn count(arguments: &str, settings: &Settings) -> boardsat::Result<String> {
    let count = model(arguments).question()?.count(settings)?;
    let lines: Vec<String> = count.lines().iter().map(|(key, count)| format!("{key} {count}")).collect();
    Ok(if arguments.contains("--by") { lines.join(";") } else { count.total().to_string() })
}
