//! `boardsat completions` and `boardsat man`, both made from the grammar.

use boardsat::{Error, Result};
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::output::Output;
use crate::cli::status::Status;

#[derive(Args)]
#[command(after_help = "Examples:
  boardsat completions bash > ~/.local/share/bash-completion/completions/boardsat")]
pub struct Options {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Options {
    pub fn run(self, mut grammar: Command) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "boardsat", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}

/// One page, with a section for each verb in place of pages of their own.
pub fn man(grammar: Command) -> Result<Status> {
    let mut grammar = grammar.disable_help_subcommand(true);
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
    print(&String::from_utf8_lossy(&page).replace(" EXTRA\n", " USAGE\n"))
}

fn print(text: &str) -> Result<Status> {
    let mut out = Output::open(None)?;
    out.write(text)?;
    out.finish()?;
    Ok(Status::Answered)
}
