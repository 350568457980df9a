//! `completions` and `manual`: help for shells and for `man`, made from the commands themselves.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::ui::console;
use crate::cli::{Arguments, Failure};

/// What is left of 80 columns after the indent that `man` adds.
const WIDTH: usize = 72;

/// Print a completion script for a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  cannonade completions bash > ~/.local/share/bash-completion/completions/cannonade"
)]
pub struct Completions {
    #[arg(value_enum)]
    shell: Shell,
}

/// Print the manual page, with every command in it
#[derive(Args)]
#[command(after_help = "Example:\n  cannonade manual > ~/.local/share/man/man1/cannonade.1")]
pub struct Manual {}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        // Into memory first: the generator panics if its reader goes away.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Arguments::command(),
            "cannonade",
            &mut script,
        );
        console::stream(|out| out.write_all(&script))
    }
}

impl Manual {
    pub fn run(self) -> Result<(), Failure> {
        let mut program = Arguments::command()
            .disable_help_subcommand(true)
            .term_width(WIDTH);
        program.build();
        console::stream(|out| {
            let page = Man::new(program.clone());
            page.render_title(out)?;
            page.render_name_section(out)?;
            page.render_synopsis_section(out)?;
            for command in program.get_subcommands_mut() {
                writeln!(out, ".SH {}\n.nf", command.get_name().to_uppercase())?;
                for line in command.render_help().to_string().lines() {
                    // The zero-width escape keeps a leading dot or quote from being a request.
                    writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
                }
                writeln!(out, ".fi")?;
            }
            Ok(())
        })
    }
}
