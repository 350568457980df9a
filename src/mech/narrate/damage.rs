//! The words for damage, and for what it leaves of a unit.

use super::Narrator;
use super::rolls::checked;
use super::words::{count, when};
use crate::mech::game::{Event, Status};
use crate::mech::rules::Table;
use crate::mech::unit::Loss;

impl Narrator {
    pub(super) fn damage(&self, event: &Event) -> Option<(usize, String)> {
        Some(match *event {
            Event::Hit {
                unit,
                table,
                flank,
                roll,
                location,
                damage,
                covered,
            } => {
                let table = match table {
                    Table::Full => "",
                    Table::Punch => " punch",
                    Table::Kick => " kick",
                };
                let roll = roll.map(|roll| format!("{}{table} roll {roll}", flank.name()));
                let (roll, tag) = (roll.as_deref().unwrap_or("aimed"), self.tag(unit));
                let cover = if covered {
                    ", which is behind cover"
                } else {
                    ""
                };
                (
                    3,
                    format!(
                        "{roll}: {damage} to {tag}'s {}{cover}",
                        self.label(unit, location)
                    ),
                )
            }
            Event::Damage {
                armour: 0,
                structure: 0,
                ..
            } => return None,
            Event::Damage {
                unit,
                location,
                rear,
                armour,
                structure,
                armour_left,
                structure_left,
            } => {
                let loss = |what, lost, left| {
                    (lost > 0).then(|| format!("{what} {} to {left}", lost + left))
                };
                let losses = [
                    loss("armour", armour, armour_left),
                    loss("structure", structure, structure_left),
                ];
                let losses: Vec<String> = losses.into_iter().flatten().collect();
                let (label, rear) = (self.label(unit, location), if rear { " rear" } else { "" });
                (4, format!("{label}{rear} {}", losses.join(", ")))
            }
            Event::CriticalRoll {
                unit,
                location,
                roll,
                slots,
                blown_off,
            } => {
                let (label, slots) = (
                    self.label(unit, location),
                    count(slots.into(), "slot", "slots"),
                );
                let result = if blown_off { "blown off" } else { &slots };
                (
                    4,
                    format!("critical roll on {label}: needs 8, rolls {roll}: {result}"),
                )
            }
            Event::Critical {
                unit,
                location,
                ref part,
            } => (
                5,
                format!("{part} in {} is hit", self.label(unit, location)),
            ),
            Event::Explosion {
                unit,
                ref part,
                damage,
                ..
            } => (
                4,
                format!("{}'s {part} explodes for {damage}", self.tag(unit)),
            ),
            Event::LocationLost {
                unit,
                location,
                flooded,
            } => {
                let (tag, label) = (self.tag(unit), self.label(unit, location));
                let fate = if flooded { "floods" } else { "is destroyed" };
                (4, format!("{tag}'s {label} {fate}"))
            }
            _ => return None,
        })
    }

    pub(super) fn state(&self, event: &Event) -> Option<(usize, String)> {
        Some(match *event {
            Event::Check {
                unit,
                check,
                cause,
                ref roll,
            } => (
                3,
                format!("{} {}", self.tag(unit), checked(check, cause, roll)),
            ),
            Event::Wound {
                unit,
                cause,
                wounds,
            } => (
                3,
                format!(
                    "{}'s pilot takes wound {wounds} from {cause}",
                    self.tag(unit)
                ),
            ),
            Event::Status {
                unit,
                status: status @ (Status::StealthOn | Status::StealthOff),
            } if !self.units[unit].entrant.has_stealth_armour => {
                let state = if status == Status::StealthOn {
                    "on"
                } else {
                    "off"
                };
                (
                    3,
                    format!("{} switches its signature system {state}", self.tag(unit)),
                )
            }
            Event::Status { unit, status } => {
                (3, format!("{}{}", self.tag(unit), status_text(status)))
            }
            Event::Heated { unit, heat } => (3, format!("{} takes {heat} heat", self.tag(unit))),
            Event::Heat {
                unit,
                before,
                movement,
                weapons,
                engine,
                stealth,
                gear,
                outside,
                sinks,
                heat,
            } => {
                let points = [movement, weapons, engine, stealth, gear, outside].into_iter();
                let sources =
                    points.zip(["movement", "weapons", "engine", "stealth", "gear", "enemy"]);
                let term = |(points, name)| when(points > 0, format!(" + {points} {name}"));
                let (tag, sources) = (self.tag(unit), sources.map(term).collect::<String>());
                (
                    2,
                    format!("{tag} is at heat {heat}: {before}{sources} - {sinks} sinks"),
                )
            }
            Event::Lost {
                unit,
                cause: Loss::Withdrawn,
            } => (3, format!("{} has withdrawn", self.name(unit))),
            Event::Lost {
                unit,
                cause: Loss::Pilot,
            } if self.units[unit].entrant.motive.is_vehicle() => {
                (3, format!("{} is lost: its crew is dead", self.name(unit)))
            }
            Event::Lost { unit, cause } => (
                3,
                format!("{} is lost: {}", self.name(unit), loss_text(cause)),
            ),
            _ => return None,
        })
    }
}

fn status_text(status: Status) -> &'static str {
    match status {
        Status::ShutDown => " shuts down",
        Status::Restarted => " restarts",
        Status::Unconscious => "'s pilot passes out",
        Status::Awake => "'s pilot wakes",
        Status::Jammed => "'s weapon jams",
        Status::NarcAttached => " has a Narc pod attached",
        Status::StealthOn => " switches its stealth armour on",
        Status::StealthOff => " switches its stealth armour off",
        Status::ComponentArmour => "'s component armour takes the hit",
        Status::SecondPilotTakesOver => "'s other pilot carries on alone",
        Status::CapacitorCharged => " charges a PPC capacitor",
        Status::CoolantPod => " empties a coolant pod",
        Status::Interference => " suffers interference",
        Status::Stalled => " loses power",
        Status::Withdrawing => " is crippled, and must withdraw",
        Status::Stuck => " is stuck",
        Status::Freed => " is no longer stuck",
        Status::Immobilised => " is immobile",
        Status::Grounded => " is on the ground, and flies no more",
        Status::Unjammed => "'s crew clears a jam",
    }
}

pub(crate) fn loss_text(loss: Loss) -> &'static str {
    match loss {
        Loss::Head => "its head or cockpit is destroyed",
        Loss::CentreTorso => "its centre torso is destroyed",
        Loss::Engine => "its engine is destroyed",
        Loss::Ammunition => "an explosion tears it apart",
        Loss::Pilot => "its pilot is dead",
        Loss::Flooded => "it is flooded",
        Loss::OffMap => "it is forced off the map",
        Loss::Crushed => "it is crushed or buried",
        Loss::Crippled => "it is crippled",
        Loss::Withdrawn => "it has left the map",
        Loss::Hull => "its hull is destroyed",
    }
}
