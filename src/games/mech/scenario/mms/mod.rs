//! Converts a MegaMek scenario (`.mms`), of either version, to one of ours.

mod areas;
mod settings;
mod version_1;
mod version_2;
mod yaml;

use std::path::{Path, PathBuf};

use toml::Value;

use super::draft::{UnitDraft, Withdrawal};
use super::write;
use crate::base::problem::{Problem, excerpt};
use crate::mech::{Hex, Zone};
use crate::scenario::{Source, files, values};

const MAX_SHEETS_A_SIDE: u64 = 8;

#[derive(Default)]
pub struct Options {
    /// Where the boards are; by default beside the scenario, or in the nearest folder `boards` above it.
    pub boards: Option<PathBuf>,
    pub unit_paths: Vec<PathBuf>,
    pub approximate: bool,
    pub skip_unsupported: bool,
}

/// The scenario in the making, which both versions write.
struct Output<'a> {
    path: &'a Path,
    options: &'a Options,
    /// Each line of the result, with the line that it came from.
    lines: Vec<(String, usize)>,
    warnings: Vec<String>,
    /// Kept until the end, so that one message names them all.
    faults: Vec<Problem>,
}

struct Faction {
    name: String,
    /// Without one, it fights alone.
    team: Option<String>,
    zone: Option<Zone>,
    withdraw: Option<Withdrawal>,
    /// Each with its line.
    units: Vec<(UnitDraft, usize)>,
}

/// A board's file, and whether it is turned half round.
type Sheet = (PathBuf, bool);

/// Converts the scenario in `text`, whose boards are looked for from `path`.
pub fn convert(path: &Path, text: &str, options: &Options) -> Result<Source, Problem> {
    let convert = || {
        let mut output = Output {
            path,
            options,
            lines: Vec::new(),
            warnings: Vec::new(),
            faults: Vec::new(),
        };
        let after_key = |line: &str| {
            Some(
                line.trim()
                    .to_lowercase()
                    .strip_prefix("mmsversion")?
                    .trim_start()
                    .starts_with(':'),
            )
        };
        match text.lines().find_map(after_key) {
            Some(true) => version_2::convert(text, &mut output)?,
            _ => version_1::convert(text, &mut output)?,
        }
        output.faults.sort_by_key(|fault| fault.line);
        Problem::all(output.faults)?;
        let (lines, original_lines): (Vec<String>, Vec<usize>) = output.lines.into_iter().unzip();
        Ok(Source {
            original_lines: Some(original_lines),
            warnings: output.warnings,
            ..Source::new(path.to_owned(), lines.join("\n") + "\n")
        })
    };
    convert().map_err(|problem: Problem| problem.in_file(path.display()))
}

fn quoted(text: &str) -> String {
    // A value with a line break would be printed over several lines.
    Value::from(text.replace(char::is_control, " ")).to_string()
}

fn absolute(path: &Path) -> String {
    std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .display()
        .to_string()
}

/// From a column and a row that count from 1.
fn hex(column: &str, row: &str) -> Result<Hex, Problem> {
    let [column, row] = [column, row].map(|it| values::whole::<u8>(it, 1..=99));
    Ok(Hex::new(column? - 1, row? - 1))
}

fn unsupported(what: impl std::fmt::Display, line: usize) -> Problem {
    Problem::unsupported(format!("not supported: {what}")).at_line(line)
}

impl Output<'_> {
    fn write(&mut self, line: usize, text: impl Into<String>) {
        self.lines.push((text.into(), line));
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) && self.warnings.len() < Problem::MAX_TOLD {
            self.warnings.push(warning);
        }
    }

    /// Keeps a fault for the end.
    fn take<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.faults.push(problem)).ok()
    }

    fn comment(&mut self, line: usize, text: &str) {
        self.write(
            line,
            format!("# {}", text.replace(char::is_control, " ").trim()),
        );
    }

    fn header(&mut self, line: usize) {
        self.write(line, "game = \"mech\"");
        self.write(line, "rules = \"standard\"");
        for (key, is_set) in [
            ("approximate", self.options.approximate),
            ("skip_unsupported", self.options.skip_unsupported),
        ] {
            if is_set {
                self.write(line, format!("{key} = true"));
            }
        }
        let paths: Vec<_> = self
            .options
            .unit_paths
            .iter()
            .map(|it| quoted(&absolute(it)))
            .collect();
        if !paths.is_empty() {
            self.write(line, format!("unit_paths = [{}]", paths.join(", ")));
        }
    }

    fn map(&mut self, line: usize, rows: &[Vec<Sheet>]) {
        let sheet = |(file, is_turned): &Sheet| {
            quoted(&format!(
                "{}{}",
                if *is_turned { "rotate:" } else { "" },
                absolute(file)
            ))
        };
        self.write(line, "map = [");
        for row in rows {
            self.write(
                line,
                format!(
                    "    [{}],",
                    row.iter().map(sheet).collect::<Vec<_>>().join(", ")
                ),
            );
        }
        self.write(line, "]");
    }

    /// MegaMek has renamed its folders (`MapSet2` to `Map Set 2`), so blanks do not count.
    fn board(&self, file: &str) -> Result<PathBuf, Problem> {
        if Path::new(file).is_absolute() && Path::new(file).is_file() {
            return Ok(file.into());
        }
        let squeezed = |name: &str| name.replace(' ', "").to_lowercase();
        let inside = |folder: PathBuf| {
            let step = |folder: PathBuf, part| match part {
                "." => Some(folder),
                ".." => folder.parent().map(Path::to_owned),
                _ => files::only_entry(&folder, |it| squeezed(it) == squeezed(part)),
            };
            file.split(['/', '\\']).try_fold(folder, step)
        };
        let scenario = PathBuf::from(absolute(self.path));
        let above = scenario
            .ancestors()
            .flat_map(|folder| ["boards", "data/boards"].map(|it| folder.join(it)));
        let beside = scenario.parent().map(Path::to_owned);
        let mut folders = self
            .options
            .boards
            .clone()
            .into_iter()
            .chain(beside)
            .chain(above.filter(|_| self.options.boards.is_none()));
        folders.find_map(inside).ok_or_else(|| {
            Problem::new(format!(
                "the board `{}` was not found; `cannonade convert --boards DIR` says where to look",
                excerpt(file.trim_end_matches(".board"))
            ))
        })
    }

    /// Factions of one team make one side. What they share is written once, for the side.
    fn sides(&mut self, line: usize, factions: Vec<Faction>) {
        let mut teams: Vec<Vec<Faction>> = Vec::new();
        for faction in factions {
            match teams
                .iter_mut()
                .find(|it| faction.team.is_some() && it[0].team == faction.team)
            {
                Some(team) => team.push(faction),
                None => teams.push(vec![faction]),
            }
        }
        if teams.len() > 2 {
            return self.faults.push(
                Problem::unsupported("a battle of more than two teams is not supported")
                    .at_line(line),
            );
        }
        for team in teams {
            let names: Vec<&str> = team.iter().map(|it| it.name.as_str()).collect();
            let zone = team[0]
                .zone
                .as_ref()
                .filter(|_| team.iter().all(|it| it.zone == team[0].zone));
            let withdraw = team[0]
                .withdraw
                .filter(|_| team.iter().all(|it| it.withdraw == team[0].withdraw));
            let shared = [
                zone.map(|it| format!("deploy = {}", write::zone(it))),
                withdraw.map(|it| format!("withdraw = {}", write::withdrawal(it))),
            ];
            let head = [
                String::new(),
                "[[side]]".to_owned(),
                format!("name = {}", quoted(&names.join(" + "))),
            ];
            for text in head
                .into_iter()
                .chain(shared.into_iter().flatten())
                .chain(["units = [".to_owned()])
            {
                self.write(line, text);
            }
            for (faction, (unit, line)) in team
                .iter()
                .flat_map(|it| it.units.iter().map(move |unit| (it, unit)))
            {
                let mut table = write::unit(&UnitDraft {
                    deploy: faction.zone.clone().filter(|_| zone.is_none()),
                    withdraw: faction.withdraw.filter(|_| withdraw.is_none()),
                    ..unit.clone()
                });
                table.remove("unit");
                let keys: String = table
                    .iter()
                    .map(|(key, value)| format!(", {key} = {value}"))
                    .collect();
                self.write(
                    *line,
                    format!("    {{ unit = {}{keys} }},", quoted(&unit.unit.value)),
                );
            }
            self.write(line, "]");
        }
    }
}
