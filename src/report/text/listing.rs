//! Tables of what is built in.

use super::grid::{Grid, render};
use crate::base::spec::{Catalogue, Entry};

/// Names with a line about each.
pub fn described(heading: &'static str, entries: &[(&str, &str)]) -> String {
    let grid = Grid::default().words(heading, entries, |entry| entry.0.to_owned());
    render(&grid.words("", entries, |entry| entry.1.to_owned()))
}

/// Each strategy, and under it its parameters with their ranges and defaults.
pub fn catalogue(heading: &'static str, catalogue: &Catalogue, external: &[&str]) -> String {
    let mut rows: Vec<(String, String)> = Vec::new();
    for entry in catalogue.entries {
        rows.push((entry_name(catalogue, entry), entry_about(entry)));
        for param in entry.params {
            let setting = format!("  :{}={}", param.name, param.kind.default_text());
            rows.push((setting, format!("  {} ({})", param.about, param.kind)));
        }
    }
    rows.extend(
        external
            .iter()
            .map(|&name| (name.to_owned(), "added by this program".to_owned())),
    );
    let rows: Vec<(&str, &str)> = rows
        .iter()
        .map(|(name, about)| (&name[..], &about[..]))
        .collect();
    described(heading, &rows)
}

fn entry_name(catalogue: &Catalogue, entry: &Entry) -> String {
    match catalogue
        .entries
        .iter()
        .filter(|it| it.name == entry.name)
        .count()
    {
        1 => entry.name.to_owned(),
        _ => format!("{}@{}", entry.name, entry.revision),
    }
}

fn entry_about(entry: &Entry) -> String {
    match entry.aliases {
        [] => entry.about.to_owned(),
        aliases => format!("{} (also: {})", entry.about, aliases.join(", ")),
    }
}
