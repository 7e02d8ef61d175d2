//! A formula of the user's for each board: a file, or what a program prints, with what `--vars` says of it.

use std::cell::OnceCell;
use std::io::Read;
use std::path::Path;

use boardsat::{CnfFile, Error, Question, Result, Settings, Spec};

use super::method::split_command;
use super::session::Session;
use super::status::refuse;

/// In the name of a file, it stands for the side that varies.
const SIZE: &str = "{}";

pub struct Entry<'a> {
    /// As it was typed.
    pub word: &'a str,
    /// For an encoder, the program and its arguments.
    command: Option<(String, Vec<String>)>,
    vars: Option<&'a Vars>,
    session: &'a Session,
}

/// The word of `--vars`. If it is the same file for every board it is read once, since it may be a pipe.
pub struct Vars {
    word: String,
    text: OnceCell<String>,
}

impl Vars {
    pub fn new(word: String) -> Vars {
        Vars { word, text: OnceCell::new() }
    }

    fn name(&self, formula: CnfFile, question: &Question, session: &Session) -> Result<CnfFile> {
        let file = file_for(&self.word, question);
        let text = self.text.get().cloned().map_or_else(|| session.read(&file), Ok)?;
        if file == self.word {
            self.text.get_or_init(|| text.clone());
        }
        formula.named(&text, if file == "-" { "standard input" } else { &file })
    }
}

impl<'a> Entry<'a> {
    /// Those of `--cnf` and then those of `--encoder`. Their files go into the ledger before any run, so that no output
    /// can replace one.
    pub fn all(
        files: &'a [String],
        encoders: &'a [String],
        vars: Option<&'a Vars>,
        spec: &Spec,
        session: &'a Session,
    ) -> Result<Vec<Entry<'a>>> {
        let words = files.iter().map(|word| ("cnf", word)).chain(vars.map(|vars| ("vars", &vars.word)));
        if words.clone().filter(|(_, word)| *word == "-").count() > 1 {
            refuse!("only one of --cnf and --vars can come from standard input");
        }
        for (option, word) in words {
            if spec.questions().nth(1).is_some() && !word.contains(SIZE) {
                let what = if option == "cnf" { "the formula" } else { "the variables" };
                refuse!(
                    "--{option} {word} can be {what} of only one board; put {SIZE} in its name where the side goes"
                );
            }
            for question in spec.questions().flatten() {
                session.will_read(&file_for(word, &question))?;
            }
        }
        let mut entries =
            Vec::from_iter(files.iter().map(|word| Entry { word, command: None, vars, session }));
        for word in encoders {
            let (program, arguments) = split_command("encoder", word)?;
            session.will_run(&program)?;
            // One of them is mostly the script itself.
            for argument in arguments.iter().filter(|argument| Path::new(argument).is_file()) {
                session.will_read(argument)?;
            }
            entries.push(Entry { word, command: Some((program, arguments)), vars, session });
        }
        Ok(entries)
    }

    pub fn is_encoder(&self) -> bool {
        self.command.is_some()
    }

    pub fn formula(&self, question: &Question, settings: &Settings) -> Result<CnfFile> {
        let formula = match &self.command {
            Some((program, arguments)) => {
                question.ask(settings).encode_by(program.as_ref(), arguments)?.answer
            }
            None => self.session.read_formula(&file_for(self.word, question))?,
        };
        match self.vars {
            Some(vars) => vars.name(formula, question, self.session),
            None => Ok(formula),
        }
    }

    /// The same as one file, with a name for messages.
    pub fn bytes(&self, question: &Question, settings: &Settings) -> Result<(Vec<u8>, String)> {
        let file = file_for(self.word, question);
        if self.is_encoder() || self.vars.is_some() {
            return Ok((self.formula(question, settings)?.to_string().into(), file));
        }
        let (mut stream, name) = self.session.open(&file)?;
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).map_err(Error::reading(name))?;
        Ok((bytes, name.display().to_string()))
    }
}

fn file_for(word: &str, question: &Question) -> String {
    word.replace(SIZE, &question.size().unwrap_or(question.sides().0).to_string())
}
