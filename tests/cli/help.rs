//! What the program tells of itself.

use crate::sandbox::{Sandbox, assert_has, in_project};

/// The first word of each line of a listing.
fn names(listing: &str) -> Vec<&str> {
    let lines = listing.lines().skip(1).take_while(|line| !line.is_empty());
    lines
        .filter_map(|line| line.split_whitespace().next())
        .collect()
}

#[test]
fn every_command_has_an_example_a_completion_and_a_place_in_the_manual() {
    let sandbox = Sandbox::new();
    let (help, manual, completions) = (
        sandbox.ok("--help"),
        sandbox.ok("manual"),
        sandbox.ok("completions bash"),
    );
    let groups = help[..help.find("Options:").unwrap()].split("\n\n");
    let commands = Vec::from_iter(groups.flat_map(names));
    assert!(commands.contains(&"naval"));
    for command in commands {
        assert_has(
            &sandbox.ok(&format!("{command} --help")),
            &format!("\n  cannonade {command}"),
        );
        assert_has(&manual, &format!("\n.SH {}\n", command.to_uppercase()));
        assert_has(&completions, &format!("cannonade,{command})"));
    }
}

#[test]
fn list_gives_parameters_with_their_defaults_and_ranges() {
    let sandbox = Sandbox::new();
    let everything = sandbox.ok("list");
    for (topic, words) in [
        ("ais", ":focus=0.25"),
        ("ais", "a number from 0 to 1"),
        ("placements", "edge"),
        ("rules", "hasbro"),
        ("units", "Hunchback HBK-4G"),
        ("maps", "open"),
        ("tactics", ":heat_limit="),
        ("scenarios", "naval-levels"),
    ] {
        assert_has(&sandbox.ok(&format!("list {topic}")), words);
        assert_has(&everything, words);
    }
}

#[test]
fn every_example_scenario_is_built_in_and_runs_anywhere() {
    let sandbox = Sandbox::new();
    let listing = sandbox.ok("list scenarios");
    let folder = std::fs::read_dir(in_project("scenarios")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()) {
        if let Some(name) = path
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .strip_suffix(".toml")
        {
            assert!(
                names(&listing).contains(&name),
                "{name} is not in src/scenario/built_in.rs"
            );
        }
    }
    for name in names(&listing) {
        sandbox.write("copy.toml", sandbox.ok(&format!("list scenarios {name}")));
        // It need not be a good bot: its forfeits are results too.
        let bot = match name {
            "naval-bot" if cfg!(windows) => "--bot mine=exit",
            "naval-bot" => "--bot mine=true",
            _ => "",
        };
        sandbox.ok(&format!(
            "run {name} {bot} --games 2 --out built-in --force"
        ));
        sandbox.ok(&format!("run copy.toml {bot} --games 2 --out copy --force"));
        sandbox.assert_same_csv("built-in", "copy");
    }
}
