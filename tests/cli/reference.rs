//! The committed reference results are what the program gives today.

use std::fs;

use crate::sandbox::{Sandbox, in_project};

/// The other files are large, or hold a time.
const KEPT: [&str; 3] = ["summary.csv", "ratings.csv", "equilibrium.csv"];

fn check(scenario: &str, games: &str) {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("run {scenario} --games {games} --out fresh"));
    let folder = in_project("results/reference").join(scenario);
    for name in sandbox
        .files("fresh")
        .iter()
        .filter(|name| KEPT.contains(&name.as_str()))
    {
        let (path, fresh) = (folder.join(name), sandbox.read(&format!("fresh/{name}")));
        if std::env::var_os("CANNONADE_REGENERATE").is_some() {
            fs::create_dir_all(&folder).unwrap();
            fs::write(&path, &fresh).unwrap();
        }
        let is_current = fs::read_to_string(&path).is_ok_and(|kept| kept == fresh);
        assert!(
            is_current,
            "{} is out of date: see results/README.md",
            path.display()
        );
    }
}

#[test]
fn the_naval_levels() {
    check("naval-levels", "200k");
}

#[test]
fn the_placements() {
    check("naval-placements", "5k");
}

#[test]
fn the_built_in_mechs() {
    check("mech-round-robin", "200");
}

#[test]
fn the_heat_study() {
    check("mech-heat-study", "2k");
}
