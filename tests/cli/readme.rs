//! The README's commands work, and print what it shows.

use std::fs;

use crate::sandbox::{PROGRAM, Sandbox, in_project, portable};

/// The text of each fenced block of this language.
fn blocks(language: &str) -> Vec<String> {
    let readme = fs::read_to_string(in_project("README.md")).unwrap();
    let fenced = readme.split("```").skip(1).step_by(2);
    let blocks = fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(str::to_owned).collect()
}

#[test]
fn its_commands_run() {
    let (sandbox, blocks) = (Sandbox::new(), blocks("sh"));
    sandbox.copy_in("examples", "examples");
    let mut count = 0;
    for line in blocks.iter().flat_map(|block| block.lines()) {
        let line = line
            .split(" # ")
            .next()
            .unwrap()
            .split(" > ")
            .next()
            .unwrap();
        let Some(arguments) = ["cargo run --release -- ", "cannonade "]
            .iter()
            .find_map(|it| line.strip_prefix(it))
        else {
            assert!(
                [
                    "cargo test",
                    "cargo install --locked --path .",
                    "pip install \"./python[all]\""
                ]
                .contains(&line.trim()),
                "{line}"
            );
            continue;
        };
        // Fewer games, so that the tests stay quick.
        let arguments = arguments
            .replace(" --games 1M", "")
            .replace(" --games 100k", "");
        let plays_games = ["naval", "mech", "run", "compare", "tune", "exploit"]
            .contains(&arguments.split(' ').next().unwrap());
        sandbox.ok(&format!(
            "{arguments}{}",
            if plays_games { " --games 20" } else { "" }
        ));
        count += 1;
    }
    assert!(count >= 8);
}

#[test]
fn its_output_is_real() {
    let blocks = blocks("console");
    assert_eq!(blocks.len(), 6);
    for block in blocks {
        let (command, shown) = block.split_once('\n').unwrap();
        let output = Sandbox::new().ok(command.strip_prefix("$ cannonade ").unwrap());
        let output = portable(&output).replace(&portable(PROGRAM), "cannonade");
        // Windows quotes an argument with the other mark.
        let output = output.replace('"', if cfg!(windows) { "'" } else { "\"" });
        let timeless = |text: &str| -> Vec<String> {
            let lines = text.lines().filter(|line| !line.starts_with("Played:"));
            lines.map(|line| line.trim_end().to_owned()).collect()
        };
        let (shown, output) = (timeless(shown), timeless(&output));
        // A line of dots stands for any that are left out.
        if !shown.iter().any(|line| line == "...") {
            assert_eq!(shown, output);
        }
        for part in shown
            .split(|line| line == "...")
            .filter(|it| !it.is_empty())
        {
            assert!(
                output.windows(part.len()).any(|it| it == part),
                "{part:#?} is not in {output:#?}"
            );
        }
    }
}

#[test]
fn every_link_of_the_manual_leads_to_a_file() {
    let docs = fs::read_dir(in_project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in docs
        .chain([in_project("README.md")])
        .filter(|path| path.is_file())
    {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1) {
            let file = link.split([')', '#']).next().unwrap();
            let is_there = file.starts_with("https://") || page.with_file_name(file).exists();
            assert!(file.is_empty() || is_there, "{}: {file}", page.display());
        }
    }
}
