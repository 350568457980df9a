//! A side's `change`: other pilots, or a unit swapped, added or dropped. All else about its units
//! stays as it was, wherever they came from.

use toml::{Table, Value};

use super::mech_values;
use crate::arena::plan::Player;
use crate::arena::tally::GameData;
use crate::base::problem::Problem;
use crate::games::mech::setting::{force_name, units_of};
use crate::mech::{Battle, Posting, Unit};
use crate::scenario::{Given, Node, toml_table, values};

/// Places count from 0, and `U` is a unit or what names one.
#[derive(Clone, Debug)]
pub enum Change<U = Newcomer> {
    /// Of one unit, or of them all.
    Pilot {
        place: Option<usize>,
        gunnery: Option<u8>,
        piloting: Option<u8>,
    },
    /// The new unit takes over the pilot and the orders of the old.
    Swap(usize, U),
    /// The new unit has the skills and the orders of the side's first.
    Add(U),
    Drop(usize),
}

/// A unit by its name or path, or by its name in a pool.
#[derive(Clone, Debug)]
pub struct Newcomer {
    pub unit: Given,
    pub from: Option<Given>,
}

impl<U> Change<U> {
    pub fn with_unit<V>(
        &self,
        find: impl FnOnce(&U) -> Result<V, Problem>,
    ) -> Result<Change<V>, Problem> {
        Ok(match *self {
            Change::Pilot {
                place,
                gunnery,
                piloting,
            } => Change::Pilot {
                place,
                gunnery,
                piloting,
            },
            Change::Swap(place, ref unit) => Change::Swap(place, find(unit)?),
            Change::Add(ref unit) => Change::Add(find(unit)?),
            Change::Drop(place) => Change::Drop(place),
        })
    }

    fn place(&self) -> Option<usize> {
        match *self {
            Change::Pilot { place, .. } => place,
            Change::Swap(place, _) | Change::Drop(place) => Some(place),
            Change::Add(_) => None,
        }
    }
}

impl Change {
    pub fn read(node: Node) -> Option<Given<Change>> {
        let keys = node.keys()?;
        let number = keys.read("number", |it| {
            values::whole::<usize>(it, 1..=Battle::MAX_UNITS as u64)
        });
        let place = number.map(|it| it - 1);
        let [gunnery, piloting] =
            ["gunnery", "piloting"].map(|it| keys.read(it, mech_values::skill_level));
        let newcomer = keys.text("unit").map(|unit| Newcomer {
            unit,
            from: keys.text("from"),
        });
        let has = |key: &str| keys.get(key).is_some();
        let is_of_a_pilot = has("gunnery") || has("piloting");
        let value = match (place, newcomer, keys.read("drop", values::truth), is_of_a_pilot) {
            _ if has("number") && place.is_none() => return None,
            (_, None, ..) if has("from") => return node.fault("`from` needs the `unit` to take from that pool"),
            (_, None, None, true) => Change::Pilot { place, gunnery, piloting },
            (Some(place), Some(unit), None, false) => Change::Swap(place, unit),
            (None, Some(unit), None, false) => Change::Add(unit),
            (Some(place), None, Some(true), false) => Change::Drop(place),
            _ => return node.fault("a change does one thing: it sets `gunnery` and `piloting`, brings a `unit`, or has a `number` and `drop = true`"),
        };
        Some(Given {
            value,
            place: node.place(),
        })
    }

    pub fn keys(&self) -> Table {
        let mut table = toml_table([("number", self.place().map(|it| (it as i64 + 1).into()))]);
        table.extend(match self {
            Change::Pilot {
                gunnery, piloting, ..
            } => toml_table([
                ("gunnery", gunnery.map(Value::from)),
                ("piloting", piloting.map(Value::from)),
            ]),
            Change::Swap(_, Newcomer { unit, from }) | Change::Add(Newcomer { unit, from }) => {
                toml_table([
                    (
                        "unit",
                        Some(
                            if from.is_some() {
                                unit.value.clone()
                            } else {
                                unit.absolute()
                            }
                            .into(),
                        ),
                    ),
                    ("from", from.as_ref().map(|it| it.absolute().into())),
                ])
            }
            Change::Drop(_) => toml_table([("drop", Some(true.into()))]),
        });
        table
    }
}

impl Change<Unit> {
    /// A name that was made from the player's units follows them.
    pub fn apply(self, player: &mut Player) -> Result<(), Problem> {
        let mut units = units_of(player).to_vec();
        let (count, old_name) = (units.len(), force_name(&units));
        if let Some(place) = self.place().filter(|&place| place >= count) {
            return Err(Problem::new(format!(
                "the side has no unit number {}, only {count}",
                place + 1
            )));
        }
        match self {
            Change::Pilot {
                place,
                gunnery,
                piloting,
            } => {
                for Unit { skill, .. } in &mut units[place.map_or(0..count, |it| it..it + 1)] {
                    skill.gunnery = gunnery.unwrap_or(skill.gunnery);
                    skill.piloting = piloting.unwrap_or(skill.piloting);
                }
            }
            Change::Swap(place, new) => {
                unlink(&mut units, place);
                (units[place].design, units[place].wear) = (new.design, new.wear);
            }
            Change::Add(new) => {
                let first = units.first().unwrap_or(&new);
                let posting = Posting {
                    arrives: 0,
                    network: None,
                    master: None,
                    ..first.posting.clone()
                };
                units.push(Unit {
                    skill: first.skill,
                    posting,
                    ..new
                });
            }
            Change::Drop(_) if count == 1 => {
                return Err(Problem::new("a side cannot drop its only unit"));
            }
            Change::Drop(place) => {
                unlink(&mut units, place);
                units.remove(place);
                player
                    .unit_strategies
                    .retain(|it| usize::from(it.0) != place);
                let masters = units.iter_mut().filter_map(|it| it.posting.master.as_mut());
                for later in masters.chain(player.unit_strategies.iter_mut().map(|it| &mut it.0)) {
                    *later -= u8::from(usize::from(*later) > place);
                }
            }
        }
        if player.unnumbered_name() == old_name && force_name(&units) != old_name {
            player.name = force_name(&units);
        }
        player.units = GameData::new(units);
        Ok(())
    }
}

/// Takes a unit out of its C3 network, and with it those that were linked through it.
fn unlink(units: &mut [Unit], place: usize) {
    (units[place].posting.network, units[place].posting.master) = (None, None);
    while let Some(slave) = units
        .iter()
        .position(|it| it.posting.master == Some(place as u8))
    {
        unlink(units, slave);
    }
}
