//! Version 2 scenarios, which are YAML.

use super::yaml::{self, Yaml};
use super::{Faction, MAX_SHEETS_A_SIDE, Output, Sheet, areas, unsupported};
use crate::base::problem::{Problem, excerpt};
use crate::games::mech::scenario::draft::{UnitDraft, Withdrawal};
use crate::games::mech::scenario::{mech_values, unit_state};
use crate::mech::{Battle, Facing, Load, Location, Map, Mark, Slot, Wear, Zone};
use crate::scenario::{Given, files, values};

/// For each kind of entry: the keys that are read or have no bearing on the fight. Others are refused.
const TOP_KEYS: &str = "mmsversion name description planet singleplayer messages events gametype map factions end victory c3 options planetaryconditions";
const FACTION_KEYS: &str = "name team deploy home bot units camo victory";
const UNIT_KEYS: &str = "fullname file id name type at x y facing deploymentround status crew remaining crits ammo force camo commander externalid";
const CREW_KEYS: &str = "gunnery piloting hits name callsign portrait gender clan";

pub fn convert(text: &str, output: &mut Output) -> Result<(), Problem> {
    let root = yaml::parse(text)?;
    let version = root.require("MMSVersion")?;
    if version.as_text() != Some("2") {
        return Err(unsupported(
            format!(
                "version `{}` in YAML",
                excerpt(version.as_text().unwrap_or(""))
            ),
            version.line,
        ));
    }
    for node in ["name", "description"]
        .into_iter()
        .filter_map(|key| root.get(key))
    {
        output.comment(node.line, node.as_text().unwrap_or(""));
    }
    output.header(version.line);
    let mut it = Converter {
        output,
        sheets: Vec::new(),
    };
    it.refuse_others(&root, TOP_KEYS);
    it.conditions(&root);
    it.endings(&root);
    let map = root.require("map").and_then(|map| it.map(map));
    it.output.take(map);
    let list = root.require("factions")?;
    let networks = root.get("c3").map_or(&[][..], Yaml::items);
    // A faction with no units only watches.
    let fighting = list.items().iter().filter(|it| {
        it.get("units")
            .is_some_and(|units| !units.items().is_empty())
    });
    let factions = fighting
        .take(2 * Battle::MAX_UNITS + 1)
        .filter_map(|faction| {
            let faction = it.faction(faction, networks);
            it.output.take(faction)
        });
    let factions = factions.collect();
    it.output.sides(list.line, factions);
    Ok(())
}

struct Converter<'a, 'b> {
    output: &'a mut Output<'b>,
    sheets: Vec<Vec<Sheet>>,
}

fn whole<T: TryFrom<u64>>(most: u64) -> impl Fn(&str) -> Result<T, Problem> {
    move |text| values::whole(text, 0..=most)
}

fn word_of(node: Option<&Yaml>) -> String {
    node.and_then(Yaml::as_text).unwrap_or("").to_lowercase()
}

impl Converter<'_, '_> {
    fn refuse(&mut self, what: impl std::fmt::Display, node: &Yaml) {
        if self.output.faults.len() <= Problem::MAX_TOLD {
            self.output.faults.push(unsupported(what, node.line));
        }
    }

    fn refuse_others(&mut self, node: &Yaml, known: &str) {
        for (key, value) in node.entries() {
            if !known.split(' ').any(|it| it.eq_ignore_ascii_case(key)) && !value.items().is_empty()
            {
                self.refuse(excerpt(key), value);
            }
        }
    }

    /// The kind of game, its options and its weather, all of which must be the usual ones.
    fn conditions(&mut self, root: &Yaml) {
        if let Some(node) = root.get("gametype").filter(|&it| word_of(Some(it)) != "tw") {
            self.refuse(
                format!("the game type `{}`", excerpt(node.as_text().unwrap_or(""))),
                node,
            );
        }
        for (key, value) in root.get("options").iter().flat_map(|it| it.entries()) {
            match key.to_lowercase().as_str() {
                "off" | "fixed" => {}
                "on" => value.items().iter().for_each(|it| {
                    self.refuse(format!("the option `{}`", excerpt(&word_of(Some(it)))), it)
                }),
                _ => self.refuse(format!("options: {}", excerpt(key)), value),
            }
        }
        for (key, value) in root
            .get("planetaryconditions")
            .iter()
            .flat_map(|it| it.entries())
        {
            let word = word_of(value.get("strength").or(Some(value)));
            let number = word.parse().unwrap_or(f64::NAN);
            let is_usual = match key.to_lowercase().as_str() {
                "temperature" => (-30.0..=50.0).contains(&number),
                "gravity" => number == 1.0,
                "fixed" | "terrainchanges" => true,
                _ => [
                    "none", "no", "false", "day", "daylight", "clear", "calm", "standard",
                ]
                .contains(&word.as_str()),
            };
            if !is_usual {
                self.refuse(format!("planetaryconditions: {}", excerpt(key)), value);
            }
        }
        for event in root
            .get("events")
            .iter()
            .flat_map(|it| it.items())
            .filter(|it| word_of(it.get("type")) != "message")
        {
            self.refuse("an event that is no message", event);
        }
    }

    /// A game ends when one side holds the field, or after a given round.
    fn endings(&mut self, root: &Yaml) {
        let factions = root.get("factions").map_or(&[][..], Yaml::items);
        let lists = [root.get("end"), root.get("victory")]
            .into_iter()
            .chain(factions.iter().map(|it| it.get("victory")));
        let mut pending: Vec<&Yaml> = lists
            .flatten()
            .flat_map(Yaml::items)
            .map(|it| it.get("trigger").unwrap_or(it))
            .collect();
        let mut last_round = None;
        while let Some(trigger) = pending.pop() {
            let round = self
                .output
                .take(trigger.optional("round", mech_values::max_turns))
                .flatten();
            match (word_of(trigger.get("type")).as_str(), round) {
                ("battlefieldcontrol", _) => {}
                ("or", _) => {
                    pending.extend(trigger.get("triggers").iter().flat_map(|it| it.items()))
                }
                ("roundend", Some(round)) => {
                    last_round = Some(
                        last_round.map_or((round, trigger.line), |it: (u16, usize)| {
                            it.min((round, trigger.line))
                        }),
                    )
                }
                (kind, _) => self.refuse(format!("the trigger `{}`", excerpt(kind)), trigger),
            }
        }
        if let Some((round, line)) = last_round {
            self.output.write(line, format!("max_turns = {round}"));
        }
    }

    fn map(&mut self, map: &Yaml) -> Result<(), Problem> {
        if map.is_list() {
            return Err(unsupported("several separate boards", map.line));
        }
        let most = MAX_SHEETS_A_SIDE as usize;
        let boards = map
            .get("boards")
            .map_or(std::slice::from_ref(map), Yaml::items);
        let columns = map
            .optional("cols", |it| values::whole(it, 1..=MAX_SHEETS_A_SIDE))?
            .unwrap_or(1);
        if boards.is_empty() || boards.len() > most * columns {
            return Err(
                Problem::new(format!("a map has from 1 to {most} rows of boards"))
                    .at_line(map.line),
            );
        }
        if map.get("boards").is_some() {
            self.refuse_others(map, "cols boards");
        }
        let sheets: Vec<Sheet> = boards
            .iter()
            .map(|it| self.sheet(it))
            .collect::<Result<_, _>>()?;
        self.sheets = sheets.chunks(columns).map(<[Sheet]>::to_vec).collect();
        self.output.map(map.line, &self.sheets);
        Ok(())
    }

    fn sheet(&mut self, board: &Yaml) -> Result<Sheet, Problem> {
        self.refuse_others(board, "file modify surprise");
        if let Some(choice) = board.get("surprise") {
            return Err(unsupported("a board that is picked at random", choice.line));
        }
        let mut is_turned = false;
        for change in board.get("modify").iter().flat_map(|it| it.items()) {
            match word_of(Some(change)).as_str() {
                "rotate" => is_turned = true,
                other => self.refuse(format!("modify: {}", excerpt(other)), change),
            }
        }
        Ok((
            board
                .get("file")
                .unwrap_or(board)
                .read("map", |file| self.output.board(file))?,
            is_turned,
        ))
    }

    /// Only its size matters here.
    fn whole_map(&self) -> Result<Map, Problem> {
        let load = |(file, _): &Sheet| {
            files::parse(file, |text| {
                Ok(Map::from_board(text, Default::default(), true)?.0)
            })
        };
        let rows = self.sheets.iter().map(|row| row.iter().map(load).collect());
        Map::join(&rows.collect::<Result<Vec<_>, _>>()?)
    }

    fn zone(&mut self, deploy: &Yaml) -> Result<Zone, Problem> {
        self.refuse_others(deploy, "edge offset width area");
        if let Some(area) = deploy.get("area") {
            let hexes = areas::hexes(area, &self.whole_map().map_err(|it| it.at_line(area.line))?)?;
            return Some(hexes)
                .filter(|it| !it.is_empty())
                .map(Zone::Hexes)
                .ok_or_else(|| {
                    Problem::new("the area holds no hex of the map").at_line(area.line)
                });
        }
        let (depth, offset) = (
            deploy.optional("width", |it| values::whole(it, 1..=99))?,
            deploy.optional("offset", whole(98))?,
        );
        Ok(
            match deploy
                .get("edge")
                .unwrap_or(deploy)
                .read("deploy", str::parse)?
            {
                Zone::Edge { edge, .. } => Zone::Edge {
                    edge,
                    depth: depth.unwrap_or(3),
                    offset: offset.unwrap_or(0),
                },
                zone => zone,
            },
        )
    }

    /// A faction that a bot leads withdraws its crippled units unless it says otherwise.
    fn withdrawal(&mut self, faction: &Yaml) -> Result<Option<Withdrawal>, Problem> {
        let Some(bot) = faction.get("bot") else {
            return Ok(None);
        };
        let is_read = |key: &str| {
            ["type", "forcedwithdrawal", "forcedwithdraw", "withdrawto"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(key))
        };
        for (key, value) in bot.entries().into_iter().filter(|it| !is_read(it.0)) {
            match key.eq_ignore_ascii_case("flee")
                && !["false", "no"].contains(&word_of(Some(value)).as_str())
            {
                true => self.refuse("a bot that flees", value),
                false => self.output.warn(
                    "the settings of MegaMek's bot are not played: `tactic` chooses ours"
                        .to_owned(),
                ),
            }
        }
        let withdraws = bot
            .optional("forcedwithdrawal", values::truth)?
            .or(bot.optional("forcedwithdraw", values::truth)?);
        let edge = bot
            .get("withdrawto")
            .or(faction.get("home"))
            .filter(|&it| !["nearest", "none"].contains(&word_of(Some(it)).as_str()));
        let edge = edge.map(|it| it.read("home", str::parse)).transpose()?;
        Ok(withdraws
            .unwrap_or(true)
            .then(|| edge.map_or(Withdrawal::ToOwnEdge, Withdrawal::To)))
    }

    fn faction(&mut self, faction: &Yaml, networks: &[Yaml]) -> Result<Faction, Problem> {
        self.refuse_others(faction, FACTION_KEYS);
        let listed = faction.require("units")?;
        if listed.items().len() > Battle::MAX_UNITS {
            return Err(
                Problem::new(format!("a side has at most {} units", Battle::MAX_UNITS))
                    .at_line(listed.line),
            );
        }
        let mut units = Vec::new();
        for node in listed.items() {
            let unit = self.unit(node, networks);
            units.extend(self.output.take(unit).map(|unit| (unit, node.line)));
        }
        Ok(Faction {
            name: faction
                .require("name")?
                .read("name", |it| Ok(it.to_owned()))?,
            team: faction
                .optional("team", |it| Ok(it.to_owned()))?
                .filter(|team| team != "0"),
            zone: faction.get("deploy").map(|it| self.zone(it)).transpose()?,
            withdraw: self.withdrawal(faction)?,
            units,
        })
    }

    fn unit(&mut self, unit: &Yaml, networks: &[Yaml]) -> Result<UnitDraft, Problem> {
        self.refuse_others(unit, UNIT_KEYS);
        let name = match unit.get("file") {
            Some(file) => file.read("file", |it| {
                Ok(super::absolute(&files::locate(
                    self.output.path.parent().unwrap_or("".as_ref()),
                    it,
                )))
            })?,
            None => unit
                .require("fullname")?
                .read("fullname", |it| Ok(it.to_owned()))?,
        };
        let crew = unit.get("crew");
        crew.into_iter()
            .for_each(|crew| self.refuse_others(crew, CREW_KEYS));
        let of_crew =
            |key, most| crew.map_or(Ok(None), |crew| crew.optional(key, whole::<u8>(most)));
        let mut marks = Vec::from_iter(of_crew("hits", Wear::MAX_WOUNDS.into())?.map(Mark::Wounds));
        for status in unit.get("status").iter().flat_map(|it| it.items()) {
            match word_of(Some(status)).as_str() {
                "prone" => marks.push(Mark::Prone),
                other => self.refuse(format!("the status `{}`", excerpt(other)), status),
            }
        }
        unit.get("remaining")
            .into_iter()
            .for_each(|it| self.refuse_others(it, "armor internal"));
        marks.extend(damage(unit)?);
        let id = unit.get("id").and_then(Yaml::as_text);
        let network = networks
            .iter()
            .take(2 * Battle::MAX_UNITS)
            .position(|it| id.is_some_and(|id| lists(it, id)));
        Ok(UnitDraft {
            gunnery: of_crew("gunnery", 8)?,
            piloting: of_crew("piloting", 8)?,
            at: unit
                .get("at")
                .or(unit.get("x").and(Some(unit)))
                .map(areas::read_hex)
                .transpose()?,
            facing: unit
                .optional("facing", whole::<usize>(5))?
                .map(|it| Facing::ALL[it]),
            arrives: unit
                .optional("deploymentround", whole(1000))?
                .filter(|&it| it > 1),
            network: network.map(|it| Given::typed((it + 1).to_string())),
            marks: marks.into_iter().map(Given::typed).collect(),
            ..UnitDraft::named(Given::typed(name))
        })
    }
}

/// Whether a network names a unit, as its master or among those that it links.
fn lists(network: &Yaml, id: &str) -> bool {
    match network.as_text() {
        Some(text) => text == id,
        None if network.is_list() => network.items().iter().any(|it| lists(it, id)),
        None => network.entries().iter().any(|it| lists(it.1, id)),
    }
}

/// What `remaining`, `crits` and `ammo` mark.
fn damage(unit: &Yaml) -> Result<Vec<Mark>, Problem> {
    let (remaining, mut marks) = (unit.get("remaining"), Vec::new());
    let location = |key: &str, node: &Yaml| {
        key.parse::<Location>()
            .map_err(|problem| problem.at_line(node.line))
    };
    let slot = |node: &Yaml| node.read("slot", |it| values::whole::<usize>(it, 1..=12));
    for (key, value) in remaining
        .and_then(|it| it.get("armor"))
        .iter()
        .flat_map(|it| it.entries())
    {
        let rear = ["CTR", "LTR", "RTR"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(key));
        marks.push(Mark::Armour {
            at: location(if rear { &key[..2] } else { key }, value)?,
            rear,
            points: value.read(key, whole(255))?,
        });
    }
    for (key, value) in remaining
        .and_then(|it| it.get("internal"))
        .iter()
        .flat_map(|it| it.entries())
    {
        marks.push(Mark::Structure {
            at: location(key, value)?,
            points: value.read(key, whole(255))?,
        });
    }
    for (key, value) in unit.get("crits").iter().flat_map(|it| it.entries()) {
        for item in value.items() {
            marks.push(Mark::Hit(
                location(key, value)?,
                Slot {
                    number: Some(slot(item)?),
                    part: None,
                },
            ));
        }
    }
    for (key, value) in unit.get("ammo").iter().flat_map(|it| it.entries()) {
        for item in value.items() {
            let kind = item
                .optional("type", unit_state::bin)?
                .and_then(|it| it.kind);
            marks.push(Mark::Load(
                location(key, value)?,
                Load {
                    slot: Some(slot(item.require("slot")?)?),
                    kind,
                    rounds: item.optional("shots", whole(9999))?,
                },
            ));
        }
    }
    Ok(marks)
}
