//! The keys of a scenario file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::built_in::EXAMPLES;
use super::draft::{
    Draft, Filter, GameDraft, Given, MechDraft, NavalDraft, NavalPlayerDraft, Place, Roster,
    SideDraft, UnitDraft,
};
use super::toml_tree::{Node, Table, same_key};
use super::values::{self, Sweep};
use super::{files, mms};
use crate::base::problem::{Problem, excerpt};
use crate::naval::Settings;

const COMMON_KEYS: &[&str] = &[
    "game",
    "games",
    "seed",
    "precision",
    "per_game",
    "against",
    "sweep",
    "rules",
    "root",
];
const NAVAL_KEYS: &[&str] = &["mode", "ais", "placements", "player"];
const PLAYER_KEYS: &[&str] = &["name", "ai", "placement"];
const RULES_KEYS: &[&str] = &[
    "preset",
    "width",
    "height",
    "fleet",
    "touching",
    "extra_shot",
    "sunk",
];
const MECH_KEYS: &[&str] = &[
    "map",
    "approximate",
    "max_turns",
    "victory",
    "unit_paths",
    "filter",
    "tactic",
    "skill",
    "side",
];
const FILTER_KEYS: &[&str] = &["tons", "bv", "year", "tech"];
const SIDE_KEYS: &[&str] = &["name", "tactic", "skill", "units", "force", "each"];
const UNIT_KEYS: &[&str] = &["unit", "gunnery", "piloting", "at", "facing"];

/// The text of a scenario, and where it came from.
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// For converted text, the line of the original that each line came from.
    pub original_lines: Option<Vec<usize>>,
    pub warnings: Vec<String>,
}

/// Whether a TOML file is a scenario rather than a mech design.
pub fn is_scenario(text: &str) -> bool {
    let (table, _) = DeTable::parse_recoverable(text);
    let is_telling = |key: &str| {
        ["game", "games", "ais", "player", "side"]
            .iter()
            .any(|it| same_key(it, key))
    };
    table.get_ref().keys().any(|key| is_telling(key.get_ref()))
}

impl Source {
    /// Opens a scenario file, a MegaMek scenario, or a built-in example by its name.
    pub fn open(written: &str) -> Result<Source, Problem> {
        let path = Place::CommandLine.locate(written);
        if files::has_extension(&path, "mms") {
            return mms::convert(&path, &mms::Options::default());
        }
        let text = if path.is_file() || path.extension().is_some() || written.contains(['/', '\\'])
        {
            files::read_text(&path)?
        } else {
            let examples: Vec<_> = EXAMPLES.iter().map(|it| (it.name, it.text)).collect();
            values::word("file or example scenario", written, &examples)?.to_owned()
        };
        Ok(Source::new(path, text))
    }

    pub fn new(path: PathBuf, text: String) -> Source {
        Source {
            path,
            text,
            original_lines: None,
            warnings: Vec::new(),
        }
    }

    pub fn draft(&self) -> Result<Draft, Problem> {
        let name: Arc<str> = self.path.display().to_string().into();
        let document = DeTable::parse(&self.text);
        let document = document.map_err(|error| self.syntax_fault(&error).in_file(&name))?;
        let root = Spanned::new(document.span(), DeValue::Table(document.into_inner()));
        let line_ends: Vec<usize> = self.text.match_indices('\n').map(|it| it.0).collect();
        let places_in = |folder: Arc<Path>| {
            let (name, line_ends) = (&name, &line_ends);
            move |offset: usize| {
                let index = line_ends.partition_point(|&end| end < offset);
                let original = self
                    .original_lines
                    .as_ref()
                    .and_then(|lines| lines.get(index));
                let line = original.copied().unwrap_or(index + 1);
                Place::File {
                    name: name.clone(),
                    line,
                    folder: folder.clone(),
                }
            }
        };
        let mut places = places_in(self.path.parent().unwrap_or(Path::new("")).into());
        if let Some(folder) = find(Node::root(&root, &places), "root")? {
            places = places_in(folder.path().into());
        }
        read_scenario(&files::stem(&self.path), Node::root(&root, &places))
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> Problem {
        let mut problem = Problem::from_toml(error, &self.text);
        let line = problem
            .line
            .and_then(|line| self.text.lines().nth(line - 1))
            .unwrap_or("");
        if !line.trim().is_empty() {
            problem.message += &format!(", in `{}`", excerpt(line.trim()));
        }
        if line.contains(['“', '”', '‘', '’']) {
            problem.message += " (use straight quotes, not curly ones)";
        } else if line.contains('\\') {
            problem.message += " (write a Windows path in 'single quotes', or with /)";
        }
        problem
    }
}

/// One top-level value, before it is known which keys are allowed.
fn find(root: Node, key: &str) -> Result<Option<Given>, Problem> {
    let found = root
        .entries()?
        .into_iter()
        .find(|entry| same_key(entry.key(), key));
    found.map(|node| node.text()).transpose()
}

fn read_scenario(name: &str, root: Node) -> Result<Draft, Problem> {
    type Reader = fn(&Table) -> Result<GameDraft, Problem>;
    let Some(game) = find(root, "game")? else {
        root.table(&[COMMON_KEYS, NAVAL_KEYS, MECH_KEYS].concat())?;
        return Err(root.fault("a scenario begins with `game = \"naval\"` or `game = \"mech\"`"));
    };
    let games = [
        ("naval", (NAVAL_KEYS, read_naval as Reader)),
        ("mech", (MECH_KEYS, read_mech as Reader)),
    ];
    let (keys, read_game) = game.read(|game| values::word("game", game, &games))?;
    let table = root.table(&[COMMON_KEYS, keys].concat())?;
    let sweeps = table
        .get("sweep")
        .map_or(Ok(Vec::new()), |node| node.entries())?;
    Ok(Draft {
        games: table.read("games", values::games)?,
        seed: table.read("seed", values::run_seed)?.unwrap_or_default(),
        precision: table.read("precision", values::positive)?,
        per_game: table.read("per_game", values::truth)?.unwrap_or(false),
        against: table.text("against")?,
        sweeps: sweeps
            .into_iter()
            .map(read_sweep)
            .collect::<Result<_, _>>()?,
        ..Draft::new(name, game.place, read_game(&table)?)
    })
}

fn read_sweep(node: Node) -> Result<Given<Sweep>, Problem> {
    let values = node.each(|item| item.read(values::sweep_values))?.concat();
    Ok(Given {
        value: Sweep {
            name: node.key().to_owned(),
            values,
        },
        place: node.place(),
    })
}

fn read_name(table: &Table) -> Result<Option<String>, Problem> {
    table.read("name", |name| match name.chars().count() {
        1..=200 => Ok(name.to_owned()),
        _ => Err(Problem::new("a name has from 1 to 200 characters")),
    })
}

fn read_naval(table: &Table) -> Result<GameDraft, Problem> {
    if let (Some(_), Some(list)) = (
        table.get("player"),
        table.get("ais").or(table.get("placements")),
    ) {
        return Err(list.fault(format!(
            "give either `player` or `{}`, not both",
            list.key()
        )));
    }
    let player = |node: Node| {
        let table = node.table(PLAYER_KEYS)?;
        Ok(NavalPlayerDraft {
            name: read_name(&table)?,
            ai: table.require("ai")?.text()?,
            placement: table.text("placement")?,
        })
    };
    Ok(GameDraft::Naval(NavalDraft {
        mode: table.read("mode", values::mode)?,
        rules: table.get("rules").map(read_naval_rules).transpose()?,
        ais: table.each("ais", |node| node.text())?,
        placements: table.each("placements", |node| node.text())?,
        players: table.each("player", player)?,
    }))
}

fn read_naval_rules(node: Node) -> Result<Given<Settings>, Problem> {
    let place = node.place();
    if !node.is_table() {
        return Ok(Given {
            value: node.read(Settings::preset)?,
            place,
        });
    }
    let table = node.table(RULES_KEYS)?;
    let preset = table.read("preset", Settings::preset)?;
    let preset = preset.map_or_else(|| Settings::preset(NavalDraft::DEFAULT_RULES), Ok)?;
    let fleet = table.each("fleet", |ship| ship.read(values::board_length))?;
    let value = Settings {
        width: table
            .read("width", values::board_length)?
            .unwrap_or(preset.width),
        height: table
            .read("height", values::board_length)?
            .unwrap_or(preset.height),
        touching: table
            .read("touching", values::truth)?
            .unwrap_or(preset.touching),
        extra_shot: table
            .read("extra_shot", values::truth)?
            .unwrap_or(preset.extra_shot),
        sunk: table.read("sunk", values::sunk)?.unwrap_or(preset.sunk),
        fleet: if fleet.is_empty() {
            preset.fleet
        } else {
            fleet
        },
    };
    Ok(Given { value, place })
}

fn read_mech(table: &Table) -> Result<GameDraft, Problem> {
    Ok(GameDraft::Mech(MechDraft {
        rules: table.read("rules", values::rule_set)?,
        victory: table.read("victory", values::victory)?,
        max_turns: table.read("max_turns", values::max_turns)?,
        map: table.get("map").map_or(Ok(Vec::new()), read_map)?,
        approximate: table.read("approximate", values::truth)?.unwrap_or(false),
        unit_paths: table.each("unit_paths", |node| node.text())?,
        filter: table
            .get("filter")
            .map_or(Ok(Filter::default()), read_filter)?,
        tactic: table.text("tactic")?,
        skill: table.read("skill", values::skill)?,
        sides: table.each("side", read_side)?,
    }))
}

/// One sheet, a list of sheets from west to east, or a list of such rows from north to south.
fn read_map(node: Node) -> Result<Vec<Vec<Given>>, Problem> {
    let rows = node.each(|row| row.each(|sheet| sheet.text()))?;
    let has_rows = node.each(|row| Ok(row.is_list()))?.contains(&true);
    Ok(if has_rows { rows } else { vec![rows.concat()] })
}

fn read_filter(node: Node) -> Result<Filter, Problem> {
    let table = node.table(FILTER_KEYS)?;
    Ok(Filter {
        tons: table.read("tons", values::bounds)?,
        battle_value: table.read("bv", values::bounds)?,
        year: table.read("year", values::bounds)?,
        tech: table.read("tech", values::tech_base)?,
    })
}

fn read_side(node: Node) -> Result<SideDraft, Problem> {
    let table = node.table(SIDE_KEYS)?;
    let name = read_name(&table)?;
    let roster = match (
        table.get("units"),
        table.text("force")?,
        table.text("each")?,
    ) {
        (Some(units), None, None) => Roster::Units(units.each(read_unit)?),
        (None, Some(force), None) => Roster::Force(force),
        (None, None, Some(each)) if name.is_none() => Roster::Each(each),
        (None, None, Some(_)) => {
            return Err(node.fault("the sides of `each` take their units' names: remove `name`"));
        }
        _ => return Err(node.fault("a side needs exactly one of `units`, `force` and `each`")),
    };
    Ok(SideDraft {
        name,
        tactic: table.text("tactic")?,
        skill: table.read("skill", values::skill)?,
        roster,
    })
}

fn read_unit(node: Node) -> Result<UnitDraft, Problem> {
    if !node.is_table() {
        return Ok(UnitDraft::named(node.text()?));
    }
    let table = node.table(UNIT_KEYS)?;
    Ok(UnitDraft {
        unit: table.require("unit")?.text()?,
        gunnery: table.read("gunnery", values::skill_level)?,
        piloting: table.read("piloting", values::skill_level)?,
        at: table.read("at", str::parse)?,
        facing: table.read("facing", str::parse)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_json_schema_lists_exactly_the_keys_that_are_read() {
        let schema = include_str!("../../scenarios/scenario.schema.json");
        let schema: serde_json::Value = serde_json::from_str(schema).unwrap();
        for (definition, mut keys) in [
            ("naval", [COMMON_KEYS, NAVAL_KEYS].concat()),
            ("mech", [COMMON_KEYS, MECH_KEYS].concat()),
            ("player", PLAYER_KEYS.to_vec()),
            ("naval_rules", RULES_KEYS.to_vec()),
            ("filter", FILTER_KEYS.to_vec()),
            ("side", SIDE_KEYS.to_vec()),
            ("unit", UNIT_KEYS.to_vec()),
        ] {
            let properties = schema["definitions"][definition]["properties"]
                .as_object()
                .unwrap();
            let mut listed: Vec<&str> = properties.keys().map(String::as_str).collect();
            listed.sort_unstable();
            keys.sort_unstable();
            assert_eq!(listed, keys, "{definition}");
        }
    }
}
