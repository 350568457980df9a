//! Converts a version 1 MegaMek scenario (`.mms`) to one of ours.

mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Value;

use self::settings::Setting;
use super::{maps, mech_values};
use crate::base::problem::{Problem, excerpt};
use crate::mech::Facing;
use crate::scenario::{Source, files, values};

const MAX_SHEETS_A_SIDE: u64 = 8;

#[derive(Default)]
pub struct Options {
    /// Where the boards are; by default the nearest folder `boards` above the scenario.
    pub boards: Option<PathBuf>,
    pub unit_paths: Vec<PathBuf>,
    /// Whether deployment zones and terrain that we lack may be played as the nearest we have.
    pub approximate: bool,
}

struct Converter<'a> {
    /// By key in lower case. What is left at the end has no counterpart here.
    unread: BTreeMap<String, Setting>,
    options: &'a Options,
    /// Each line of the result, with the line that it came from.
    lines: Vec<(String, usize)>,
    warnings: Vec<String>,
    /// Kept until the end, so that one message names them all.
    faults: Vec<Problem>,
}

/// Converts the scenario in `text`, whose boards are looked for from `path`.
pub fn convert(path: &Path, text: &str, options: &Options) -> Result<Source, Problem> {
    let convert = || {
        let mut converter = Converter {
            unread: settings::read(text)?,
            options,
            lines: Vec::new(),
            warnings: Vec::new(),
            faults: Vec::new(),
        };
        converter.header()?;
        let (map, sides) = (converter.map(path), converter.sides());
        converter.faults.extend(map.err());
        // Without the sides, the keys of their units would all be left over.
        let rest = sides.and_then(|()| converter.refuse_the_rest());
        converter.faults.extend(rest.err());
        converter.faults.sort_by_key(|fault| fault.line);
        Problem::all(converter.faults)?;
        let (lines, original_lines): (Vec<String>, Vec<usize>) =
            converter.lines.into_iter().unzip();
        Ok(Source {
            original_lines: Some(original_lines),
            warnings: converter.warnings,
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

impl Converter<'_> {
    fn take(&mut self, key: &str) -> Option<Setting> {
        self.unread.remove(&key.to_lowercase())
    }

    fn require(&mut self, key: &str) -> Result<Setting, Problem> {
        self.take(key)
            .ok_or_else(|| Problem::new(format!("`{key}` is missing")))
    }

    fn write(&mut self, line: usize, text: impl Into<String>) {
        self.lines.push((text.into(), line));
    }

    fn header(&mut self) -> Result<(), Problem> {
        let Setting { value, line, .. } = self.require("MMSVersion")?;
        if value != "1" {
            let message = format!(
                "version `{}` is not supported, only version 1",
                excerpt(&value)
            );
            return Err(Problem::unsupported(message).at_line(line));
        }
        for setting in ["Name", "Description"]
            .map(|key| self.take(key))
            .into_iter()
            .flatten()
        {
            self.write(
                setting.line,
                format!("# {}", setting.value.replace(char::is_control, " ")),
            );
        }
        self.write(line, "game = \"mech\"");
        self.write(line, "rules = \"standard\"");
        if self.options.approximate {
            self.write(line, "approximate = true");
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
        Ok(())
    }

    fn map(&mut self, scenario: &Path) -> Result<(), Problem> {
        let mut sheets = |key| match self.take(key) {
            Some(it) => {
                values::whole(&it.value, 1..=MAX_SHEETS_A_SIDE).map_err(|p| p.at_line(it.line))
            }
            None => Ok(1_usize),
        };
        let (width, height) = (sheets("BoardWidth")?, sheets("BoardHeight")?);
        let maps = self.require("Maps")?;
        let mut names = maps.items();
        if names.len() > width * height {
            names.truncate(width * height);
            self.warnings.push(format!(
                "`Maps` names more boards than the {width} by {height} that are used"
            ));
        }
        if names.len() < width * height || names.iter().any(|it| it.eq_ignore_ascii_case("random"))
        {
            let message = format!(
                "boards picked at random are not supported: name all {}",
                width * height
            );
            return Err(Problem::unsupported(message).at_line(maps.line));
        }
        let sheet = |name: &&str| {
            let unrotated = maps::strip_rotate(name);
            let board = self.board(scenario, unrotated.unwrap_or(name));
            let board = absolute(&board.map_err(|problem| problem.at_line(maps.line))?);
            Ok(quoted(&format!(
                "{}{board}",
                unrotated.map_or("", |_| "rotate:")
            )))
        };
        let sheets: Vec<Result<String, Problem>> = names.iter().map(sheet).collect();
        Problem::all(sheets.iter().filter_map(|it| it.clone().err()))?;
        self.write(maps.line, "map = [");
        // MegaMek fills the sheets column by column.
        for row in 0..height {
            let row = sheets.iter().flatten().skip(row).step_by(height);
            let row: Vec<&str> = row.map(String::as_str).collect();
            self.write(maps.line, format!("    [{}],", row.join(", ")));
        }
        self.write(maps.line, "]");
        Ok(())
    }

    /// MegaMek has renamed its folders (`MapSet2` to `Map Set 2`), so blanks do not count.
    fn board(&self, scenario: &Path, name: &str) -> Result<PathBuf, Problem> {
        let squeezed = |name: &str| name.replace(' ', "").to_lowercase();
        let inside = |folder: PathBuf| {
            let file = format!("{name}.board");
            let step = |folder: PathBuf, part| {
                files::only_entry(&folder, |it| squeezed(it) == squeezed(part))
            };
            file.split(['/', '\\']).try_fold(folder, step)
        };
        let scenario = PathBuf::from(absolute(scenario));
        let found = match &self.options.boards {
            Some(folder) => inside(folder.clone()),
            None => scenario
                .ancestors()
                .find_map(|folder| inside(folder.join("boards"))),
        };
        found.ok_or_else(|| {
            Problem::new(format!(
                "the board `{}` was not found; `cannonade convert --boards DIR` says where to look",
                excerpt(name)
            ))
        })
    }

    fn sides(&mut self) -> Result<(), Problem> {
        let factions = self.require("Factions")?;
        let mut teams: Vec<(String, Vec<&str>)> = Vec::new();
        for faction in factions.items() {
            let team = self
                .take(&format!("Team_{faction}"))
                .filter(|team| team.value != "0");
            let team = team.map_or(format!("of {faction}"), |team| team.value);
            match teams.iter_mut().find(|(known, _)| *known == team) {
                Some((_, members)) => members.push(faction),
                None => teams.push((team, vec![faction])),
            }
            if teams.len() > 2 {
                let message = "a battle of more than two teams is not supported";
                return Err(Problem::unsupported(message).at_line(factions.line));
            }
        }
        for (_, members) in teams {
            self.write(factions.line, "");
            self.write(factions.line, "[[side]]");
            self.write(
                factions.line,
                format!("name = {}", quoted(&members.join(" + "))),
            );
            self.write(factions.line, "units = [");
            for faction in members {
                self.faction(faction);
            }
            self.write(factions.line, "]");
        }
        Ok(())
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn faction(&mut self, faction: &str) {
        if let Some(Setting { key, value, line }) = self.take(&format!("Location_{faction}")) {
            let is_near = ["n", "s", "any", "edg"].contains(&value.to_lowercase().as_str());
            let note = "sides start on the north and south edges, and swap every game";
            if !is_near && !self.options.approximate {
                let advice = "`cannonade convert --approximate` accepts that";
                let message = format!("`{}={}`: {note}; {advice}", excerpt(&key), excerpt(&value));
                self.faults
                    .push(Problem::unsupported(message).at_line(line));
            }
            self.warn(format!("deployment zones are not played: {note}"));
        }
        for number in 1.. {
            let Some(unit) = self.take(&format!("Unit_{faction}_{number}")) else {
                break;
            };
            if self
                .take(&format!("Unit_{faction}_{number}_Advantages"))
                .is_some()
            {
                self.warn("optional rules are not played: advantages".to_owned());
            }
            match unit_table(&unit.value) {
                Ok(table) => self.write(unit.line, format!("    {table},")),
                Err(problem) => self.faults.push(problem.at_line(unit.line)),
            }
        }
    }

    fn refuse_the_rest(&self) -> Result<(), Problem> {
        let mut rest: Vec<&Setting> = self
            .unread
            .values()
            .filter(|it| !it.has_no_bearing())
            .collect();
        rest.sort_by_key(|setting| setting.line);
        let refusal = |setting: &Setting| {
            let message = format!("not supported: {}", excerpt(&setting.key));
            Problem::unsupported(message).at_line(setting.line)
        };
        Problem::all(rest.into_iter().map(refusal))
    }
}

/// From `Chassis Model,pilot,gunnery,piloting[,gender[,is a Clan pilot]][,facing,column,row]`.
fn unit_table(text: &str) -> Result<String, Problem> {
    let fields: Vec<&str> = text
        .trim_end_matches(',')
        .split(',')
        .map(str::trim)
        .collect();
    let [unit, _pilot, gunnery, piloting, ref rest @ ..] = fields[..] else {
        return Err(Problem::new(
            "a unit is written Chassis Model,pilot,gunnery,piloting",
        ));
    };
    let start = match *rest {
        [] | [_] => String::new(),
        [_, clan] if clan.to_lowercase().parse::<bool>().is_ok() => String::new(),
        [facing, column, row] | [_, facing, column, row] | [_, _, facing, column, row] => {
            let [column, row] = [column, row].map(|it| values::whole::<u8>(it, 1..=99));
            format!(
                ", at = \"{:02}{:02}\", facing = \"{}\"",
                column?,
                row?,
                facing.parse::<Facing>()?
            )
        }
        _ => return Err(Problem::new("a unit's start is written facing,column,row")),
    };
    let (gunnery, piloting) = (
        mech_values::skill_level(gunnery)?,
        mech_values::skill_level(piloting)?,
    );
    Ok(format!(
        "{{ unit = {}, gunnery = {gunnery}, piloting = {piloting}{start} }}",
        quoted(unit)
    ))
}
