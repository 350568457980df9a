//! The first page of `--help`, with the commands grouped by what they are for.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Play many games", &["naval", "mech", "run"]),
    ("Ask about strategies", &["compare", "tune", "exploit"]),
    ("Ask about BattleTech forces", &["balance", "pick"]),
    ("Look at one game", &["replay", "analyse", "play"]),
    (
        "Check and convert files",
        &[
            "check",
            "check-bot",
            "convert",
            "layouts",
            "report",
            "merge",
        ],
    ),
    ("Find your way", &["list", "manual", "completions"]),
];

/// clap has no headings for commands, so the list is part of the template.
pub fn grouped(program: Command) -> Command {
    let styles = program.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS {
        let _ = writeln!(template, "\n{header}{heading}:{header:#}");
        for command in names
            .iter()
            .filter_map(|name| program.find_subcommand(name))
        {
            let (name, about) = (
                command.get_name(),
                command.get_about().cloned().unwrap_or_default(),
            );
            let _ = writeln!(template, "  {literal}{name:<13}{literal:#}{about}");
        }
    }
    let _ = write!(
        template,
        "\n{header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    program.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_in_one_group() {
        let program = crate::cli::Arguments::command();
        let mut commands = Vec::from_iter(program.get_subcommands().map(clap::Command::get_name));
        let mut grouped = super::GROUPS.map(|it| it.1).concat();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, commands);
    }
}
