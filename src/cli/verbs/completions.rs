//! `boardsat completions` and `boardsat man`, both made from the grammar.

use clap::{Arg, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Verb;
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::error::{Error, Result};

pub const COMPLETIONS: Verb = Verb {
    name: "completions",
    about: "Print completions for a shell",
    examples: &["boardsat completions bash > ~/.local/share/bash-completion/completions/boardsat"],
    arguments: || {
        vec![
            Arg::new("shell")
                .value_name("SHELL")
                .required(true)
                .ignore_case(true)
                .value_parser(value_parser!(Shell)),
        ]
    },
    run: completions,
};

pub const MAN: Verb = Verb {
    name: "man",
    about: "Print the manual page",
    examples: &["boardsat man | man -l -"],
    arguments: Vec::new,
    run: man,
};

fn completions(session: &Session) -> Result<Verdict> {
    let mut script = Vec::new();
    clap_complete::generate(
        session.get("shell").unwrap_or(Shell::Bash),
        &mut command::command(),
        "boardsat",
        &mut script,
    );
    print(session, &String::from_utf8_lossy(&script))
}

/// One page, with a section for each verb in place of pages of their own.
fn man(session: &Session) -> Result<Verdict> {
    let mut grammar = command::command().disable_help_subcommand(true);
    grammar.build();
    let mut page = Vec::new();
    let mut render = || {
        let main = Man::new(grammar.clone());
        main.render_title(&mut page)?;
        main.render_name_section(&mut page)?;
        main.render_synopsis_section(&mut page)?;
        main.render_extra_section(&mut page)?;
        for verb in grammar.get_subcommands() {
            let (man, mut section) = (Man::new(verb.clone()), Vec::new());
            man.render_description_section(&mut section)?;
            man.render_options_section(&mut section)?;
            man.render_extra_section(&mut section)?;
            let section = String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
            page.extend(format!(".SH \"BOARDSAT {}\"\n{section}", verb.get_name().to_uppercase()).bytes());
        }
        Ok(())
    };
    render().map_err(Error::output)?;
    print(session, &String::from_utf8_lossy(&page).replace(" EXTRA\n", " USAGE\n"))
}

fn print(session: &Session, text: &str) -> Result<Verdict> {
    let mut out = session.output(false)?;
    out.write(text)?;
    out.finish().map(|()| Verdict::Answered)
}
