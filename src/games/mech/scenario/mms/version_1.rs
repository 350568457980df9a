//! Version 1 scenarios, which are lines of `Key=value`.

use std::collections::BTreeMap;

use super::settings::{self, Setting};
use super::{Faction, MAX_SHEETS_A_SIDE, Output, Sheet, unsupported};
use crate::base::problem::{Problem, excerpt};
use crate::games::mech::scenario::draft::UnitDraft;
use crate::games::mech::scenario::{maps, mech_values};
use crate::mech::{Load, Mark, Part, Slot, Wear, Zone, numbered_location, spelling};
use crate::scenario::{Given, values};

/// How far from its edge MegaMek lets a side start.
const ZONE_DEPTH: u8 = 3;

struct Converter<'a, 'b> {
    /// By key in lower case. What is left at the end has no counterpart here.
    unread: BTreeMap<String, Setting>,
    output: &'a mut Output<'b>,
}

pub fn convert(text: &str, output: &mut Output) -> Result<(), Problem> {
    let mut it = Converter {
        unread: settings::read(text)?,
        output,
    };
    let Setting { value, line, .. } = it.require("MMSVersion")?;
    if value != "1" {
        let message = format!(
            "version `{}` is not supported: write `MMSVersion=1`, or `MMSVersion: 2` in YAML",
            excerpt(&value)
        );
        return Err(Problem::unsupported(message).at_line(line));
    }
    for setting in ["Name", "Description"]
        .map(|key| it.take(key))
        .into_iter()
        .flatten()
    {
        it.output.comment(setting.line, &setting.value);
    }
    it.output.header(line);
    let map = it.map();
    it.output.take(map);
    // Without the factions, the keys of their units would all be left over.
    let factions = it.require("Factions")?;
    let read = factions
        .items()
        .into_iter()
        .map(|name| it.faction(name))
        .collect();
    it.output.sides(factions.line, read);
    let rest = it.unread.values().filter(|it| !it.has_no_bearing());
    it.output
        .faults
        .extend(rest.map(|setting| unsupported(excerpt(&setting.key), setting.line)));
    Ok(())
}

impl Converter<'_, '_> {
    fn take(&mut self, key: &str) -> Option<Setting> {
        self.unread.remove(&key.to_lowercase())
    }

    fn require(&mut self, key: &str) -> Result<Setting, Problem> {
        self.take(key)
            .ok_or_else(|| Problem::new(format!("`{key}` is missing")))
    }

    fn map(&mut self) -> Result<(), Problem> {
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
            self.output.warn(format!(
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
            let board = self
                .output
                .board(&format!("{}.board", unrotated.unwrap_or(name)));
            Ok((
                board.map_err(|problem| problem.at_line(maps.line))?,
                unrotated.is_some(),
            ))
        };
        let sheets: Vec<Result<Sheet, Problem>> = names.iter().map(sheet).collect();
        Problem::all(sheets.iter().filter_map(|it| it.clone().err()))?;
        // MegaMek fills the sheets column by column.
        let row = |row| {
            sheets
                .iter()
                .flatten()
                .skip(row)
                .step_by(height)
                .cloned()
                .collect()
        };
        self.output
            .map(maps.line, &(0..height).map(row).collect::<Vec<_>>());
        Ok(())
    }

    /// The value of a key, as `read` takes it.
    fn read<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Setting) -> Result<T, Problem>,
    ) -> Option<T> {
        let setting = self.take(key)?;
        self.output.take(
            read(&setting)
                .map_err(|problem| problem.about(excerpt(&setting.key)).at_line(setting.line)),
        )
    }

    fn faction(&mut self, name: &str) -> Faction {
        let zone = |it: &Setting| match (it.value.parse(), it.value.eq_ignore_ascii_case("R")) {
            (_, true) => Err(Problem::unsupported(
                "an edge that is picked at random is not supported",
            )),
            (Ok(Zone::Edge { edge, .. }), _) => Ok(Zone::Edge {
                edge,
                depth: ZONE_DEPTH,
                offset: 0,
            }),
            (zone, _) => zone,
        };
        let mut units = Vec::new();
        for number in 1.. {
            let key = format!("Unit_{name}_{number}");
            let Some(unit) = self.take(&key) else { break };
            let draft = self
                .output
                .take(unit_draft(&unit.value).map_err(|problem| problem.at_line(unit.line)));
            let (arrives, marks) = (
                self.read(&format!("{key}_DeploymentRound"), |it| {
                    values::whole(&it.value, 0..=1000)
                }),
                self.marks(&key),
            );
            units.extend(draft.map(|draft| {
                (
                    UnitDraft {
                        arrives: arrives.filter(|&it| it > 1),
                        marks,
                        ..draft
                    },
                    unit.line,
                )
            }));
        }
        Faction {
            name: name.to_owned(),
            team: self
                .take(&format!("Team_{name}"))
                .map(|it| it.value)
                .filter(|team| team != "0"),
            zone: self.read(&format!("Location_{name}"), zone),
            withdraw: None,
            units,
        }
    }

    fn marks(&mut self, unit: &str) -> Vec<Given<Mark>> {
        if self.take(&format!("{unit}_Advantages")).is_some() {
            self.output
                .warn("optional rules are not played: advantages".to_owned());
        }
        type Reader = fn(&str) -> Result<Mark, Problem>;
        let readers: [(&str, Reader); 6] = [
            ("PilotHits", |it| {
                Ok(Mark::Wounds(values::whole(
                    it,
                    0..=Wear::MAX_WOUNDS.into(),
                )?))
            }),
            ("Damage", |it| {
                Ok(Mark::RandomDamage(
                    5 * values::whole::<u16>(it, 0..=(Wear::MAX_RANDOM_DAMAGE / 5).into())?,
                ))
            }),
            ("DamageSpecific", points_left),
            ("CritHit", |it| {
                let (at, number) = pair(it, ':', "1:3")?;
                Ok(Mark::Hit(
                    numbered_location(at)?,
                    Slot {
                        number: Some(values::whole(number, 1..=12)?),
                        part: None,
                    },
                ))
            }),
            ("SetAmmoTo", |it| {
                load(it, |rounds| {
                    Ok(Load {
                        rounds: Some(values::whole(rounds, 0..=9999)?),
                        ..Load::default()
                    })
                })
            }),
            ("SetAmmoType", |it| {
                load(it, |kind| match spelling::find(kind, false) {
                    Some(Part::Ammunition(kind)) => Ok(Load {
                        kind: Some(kind),
                        ..Load::default()
                    }),
                    _ => Err(Problem::unsupported(format!(
                        "not supported: {}",
                        excerpt(kind)
                    ))),
                })
            }),
        ];
        let lists = readers.map(|(key, read)| {
            self.read(&format!("{unit}_{key}"), |it| {
                it.items()
                    .into_iter()
                    .map(read)
                    .collect::<Result<Vec<_>, _>>()
            })
        });
        let marks = lists.into_iter().flatten().flatten();
        marks
            .filter(|it| !matches!(it, Mark::Wounds(0) | Mark::RandomDamage(0)))
            .map(Given::typed)
            .collect()
    }
}

fn pair<'a>(text: &'a str, joint: char, example: &str) -> Result<(&'a str, &'a str), Problem> {
    text.split_once(joint)
        .ok_or_else(|| values::not(text, format!("written as `{example}` is")))
}

/// `N2:10` is the armour that is left in location 2; `R` is its rear, and `I` its structure.
fn points_left(text: &str) -> Result<Mark, Problem> {
    let (place, points) = pair(text, ':', "N2:10")?;
    let (kind, at) = place.split_at_checked(1).unwrap_or(("", ""));
    let (at, points) = (numbered_location(at)?, values::whole(points, 0..=255)?);
    match kind {
        "N" | "n" | "R" | "r" => Ok(Mark::Armour {
            at,
            rear: kind.eq_ignore_ascii_case("r"),
            points,
        }),
        "I" | "i" => Ok(Mark::Structure { at, points }),
        _ => Err(values::not(
            text,
            "armour (N), rear armour (R) or structure (I)",
        )),
    }
}

/// From `location:slot-value`.
fn load(text: &str, read: impl FnOnce(&str) -> Result<Load, Problem>) -> Result<Mark, Problem> {
    let (at, rest) = pair(text, ':', "2:11-3")?;
    let (slot, value) = pair(rest, '-', "2:11-3")?;
    Ok(Mark::Load(
        numbered_location(at)?,
        Load {
            slot: Some(values::whole(slot, 1..=12)?),
            ..read(value.trim())?
        },
    ))
}

/// From `Chassis Model,pilot,gunnery,piloting[,gender[,is a Clan pilot]][,facing,column,row]`.
fn unit_draft(text: &str) -> Result<UnitDraft, Problem> {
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

    let (at, facing) = match *rest {
        [] | [_] => (None, None),
        [_, clan] if clan.to_lowercase().parse::<bool>().is_ok() => (None, None),
        [facing, column, row] | [_, facing, column, row] | [_, _, facing, column, row] => {
            (Some(super::hex(column, row)?), Some(facing.parse()?))
        }
        _ => return Err(Problem::new("a unit's start is written facing,column,row")),
    };
    Ok(UnitDraft {
        gunnery: Some(mech_values::skill_level(gunnery)?),
        piloting: Some(mech_values::skill_level(piloting)?),
        at,
        facing,
        ..UnitDraft::named(Given::typed(unit))
    })
}
