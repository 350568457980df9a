//! Each event in words.

use std::cmp::Ordering;

use super::Narrator;
use super::rolls::{checked, rolled, sum};
use crate::base::text::one_line;
use crate::mech::board::{Gait, Step};
use crate::mech::combat::Blow;
use crate::mech::game::{Event, PathStep, Status};
use crate::mech::rules::{Roll, Table};
use crate::mech::unit::Loss;

impl Narrator {
    /// How deep to indent, and the text.
    pub(super) fn words(&self, event: &Event) -> (usize, String) {
        let parts = [
            Self::course,
            Self::terrain,
            Self::vehicles,
            Self::movement,
            Self::attacks,
            Self::support,
            Self::damage,
            Self::state,
        ];
        let told = parts.into_iter().find_map(|part| part(self, event));
        told.unwrap_or_default()
    }

    pub(super) fn tag(&self, unit: usize) -> &str {
        &self.units[unit].tag
    }

    fn course(&self, event: &Event) -> Option<(usize, String)> {
        Some(match *event {
            Event::Start { rules, ref map, .. } => (0, self.introduce(rules, map)),
            Event::Turn { turn } => (0, format!("Turn {turn}")),
            Event::Arrive { unit, hex, facing } => (
                1,
                format!("{} arrives at {hex}, facing {facing}", self.name(unit)),
            ),
            Event::Initiative { a, b } => {
                let result = match a.cmp(&b) {
                    Ordering::Less => "B wins",
                    Ordering::Equal => "a tie",
                    Ordering::Greater => "A wins",
                };
                (1, format!("Initiative: A rolls {a}, B rolls {b}: {result}"))
            }
            Event::Forfeit { side, ref reason } => {
                let (side, reason) = (side.letter().to_uppercase(), one_line(reason));
                (1, format!("Side {side} forfeits: {reason}"))
            }
            Event::Outcome {
                winner,
                timeout,
                turns,
            } => {
                let result = match winner {
                    Some(side) => &format!("Side {} wins", side.letter().to_uppercase()),
                    None if timeout => "A draw: time runs out",
                    None => "A draw: both sides are lost",
                };
                (
                    0,
                    format!("{result} after {}.", count(turns, "turn", "turns")),
                )
            }
            _ => return None,
        })
    }

    fn movement(&self, event: &Event) -> Option<(usize, String)> {
        Some(match *event {
            Event::Move {
                unit,
                gait: Gait::Still,
                to,
                facing,
                ..
            } => (
                2,
                format!("{} stays at {to}, facing {facing}", self.name(unit)),
            ),
            Event::Move {
                unit,
                gait,
                mp,
                from,
                ref path,
                cost,
                to,
                facing,
                hexes,
            } => {
                let (name, verb) = (
                    self.name(unit),
                    match self.units[unit].entrant.motive.is_vehicle() {
                        true => ["", "cruises", "flanks", ""][gait as usize],
                        false => ["", "walks", "runs", "jumps"][gait as usize],
                    },
                );
                let way = steps(if gait == Gait::Jump { &[] } else { path });
                let moved = count(hexes.into(), "hex", "hexes");
                let height = some(path.last().filter(|it| it.elevation > 0), |it| {
                    format!(", at elevation {}", it.elevation)
                });
                let spent = match cost > mp && path.len() > 1 {
                    true => format!("{cost} of {mp} MP and 1 for the pavement"),
                    false => mp_spent(cost, mp),
                };
                let spent = format!("{spent}, {moved}{way}{height}");
                (
                    2,
                    format!("{name} {verb} {from} to {to}, facing {facing}: {spent}"),
                )
            }
            Event::Rise { unit, cost, mp, .. } => (
                2,
                format!(
                    "{} tries to get up: {}",
                    self.name(unit),
                    mp_spent(cost, mp)
                ),
            ),
            Event::Ram { unit, target, blow } => {
                let (unit, target) = (self.tag(unit), self.tag(target));
                (
                    3,
                    format!("{unit} declares a {} on {target}", blow_name(blow)),
                )
            }
            Event::Displaced { unit, from, to } => match (self.tag(unit), to) {
                (tag, Some(to)) => (3, format!("{tag} is carried from {from} to {to}")),
                (tag, None) => (3, format!("{tag} leaves the map at {from}")),
            },
            Event::Fall {
                unit,
                levels,
                roll,
                facing,
                damage,
            } => {
                let height = when(
                    levels > 0,
                    format!(" {}", count(levels.into(), "level", "levels")),
                );
                let (tag, roll) = (self.tag(unit), some(roll, |roll| format!(" (roll {roll})")));
                (
                    3,
                    format!("{tag} falls{height}, facing {facing}{roll}, for {damage} damage"),
                )
            }
            _ => return None,
        })
    }

    fn attacks(&self, event: &Event) -> Option<(usize, String)> {
        Some(match *event {
            Event::Stance {
                unit,
                twist,
                flipped,
            } => {
                let twist = [Some("twists left"), None, Some("twists right")][(twist + 1) as usize];
                let deeds = [twist, flipped.then_some("flips its arms")];
                let deeds: Vec<&str> = deeds.into_iter().flatten().collect();
                (2, format!("{} {}", self.tag(unit), deeds.join(" and ")))
            }
            Event::Ammunition {
                unit, bin, left: 0, ..
            } => {
                let (tag, bin) = (self.tag(unit), &self.units[unit].entrant.bins[bin]);
                let location = self.label(unit, bin.location);
                (2, format!("{tag} empties its {} in {location}", bin.name))
            }
            Event::Fire {
                unit,
                target,
                weapon,
                ref mode,
                aim,
                range,
                spotter,
                guns,
                ref roll,
                ..
            } => {
                let weapon = &self.units[unit].entrant.weapons[weapon];
                let mode = when(!mode.is_empty(), format!(", {mode}"))
                    + &some(guns, |guns| format!(", an array of {guns}"));
                let weapon = format!(
                    "{} ({}{mode})",
                    weapon.name,
                    self.label(unit, weapon.location)
                );
                let aim = some(aim, |at| format!(", aimed at {}", self.label(target, at)))
                    + &some(spotter, |it| format!(", spotted by {}", self.tag(it)));
                let (unit, target, roll) = (self.tag(unit), self.tag(target), self.attack(roll));
                (
                    2,
                    format!("{unit} fires {weapon} at {target}, range {range}{aim}: {roll}"),
                )
            }
            Event::Strike {
                unit,
                target,
                blow,
                limb,
                club,
                ref roll,
            } => {
                let blow = club.map_or(blow_name(blow).to_owned(), |name| {
                    format!("blow with its {name}")
                });
                let limb = some(limb, |limb| format!(" ({})", self.label(unit, limb)));
                let (unit, target, roll) = (self.tag(unit), self.tag(target), self.attack(roll));
                (
                    2,
                    format!("{unit} tries a {blow}{limb} on {target}: {roll}"),
                )
            }
            Event::Intercept { unit, roll, .. } => {
                let is_stronger = self
                    .setting
                    .as_ref()
                    .is_some_and(|it| it.0.set.stronger_anti_missile);
                let need = if is_stronger {
                    "4 or more"
                } else {
                    "3 or less"
                };
                let result = some(roll, |roll| format!(": needs {need}, rolls {roll}"));
                (
                    3,
                    format!("{}'s anti-missile system fires{result}", self.tag(unit)),
                )
            }
            Event::Cluster {
                size,
                roll,
                ref modifiers,
                hits,
                ..
            } => {
                let modifiers = when(
                    !modifiers.is_empty(),
                    format!(" ({})", sum(modifiers, true)),
                );
                (
                    3,
                    format!("cluster roll {roll}{modifiers}: {hits} of {size} land"),
                )
            }
            _ => return None,
        })
    }

    fn support(&self, event: &Event) -> Option<(usize, String)> {
        Some(match *event {
            Event::Tag {
                unit,
                target,
                range,
                ref roll,
            } => (
                2,
                format!(
                    "{} points its TAG at {}, range {range}: {}",
                    self.tag(unit),
                    self.tag(target),
                    self.attack(roll)
                ),
            ),
            Event::Swarm {
                target,
                missiles,
                ref roll,
                ..
            } => (
                3,
                format!(
                    "{} on to {}: {}",
                    count(missiles.into(), "missile swarms", "missiles swarm"),
                    self.tag(target),
                    self.attack(roll)
                ),
            ),
            Event::Shell { hex: Some(hex), .. } => (3, format!("the shell lands in {hex}")),
            Event::Shell { .. } => (3, "the shell lands off the map".to_owned()),
            Event::Struck {
                unit,
                cause,
                damage,
            } => (3, format!("{} takes {damage} from {cause}", self.tag(unit))),
            Event::Shielded { damage, .. } => (4, format!("its shield takes {damage}")),
            _ => return None,
        })
    }

    fn damage(&self, event: &Event) -> Option<(usize, String)> {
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

    fn state(&self, event: &Event) -> Option<(usize, String)> {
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

    pub(super) fn attack(&self, roll: &Roll) -> String {
        let is_primer = self
            .setting
            .as_ref()
            .is_some_and(|(rules, _)| rules.set.must_beat_target_number);
        let need = if is_primer { "must beat" } else { "needs" };
        format!(
            "{}: {}",
            rolled(need, roll),
            if roll.success { "hit" } else { "miss" }
        )
    }
}

fn when(condition: bool, text: String) -> String {
    if condition { text } else { String::new() }
}

fn some<T>(value: Option<T>, text: impl FnOnce(T) -> String) -> String {
    value.map(text).unwrap_or_default()
}

/// A mech may always make one step or one try to stand, whatever that costs.
fn mp_spent(cost: u8, mp: u8) -> String {
    match cost > mp {
        true => "its minimum move, which takes all its MP".to_owned(),
        false => format!("{cost} of {mp} MP"),
    }
}

fn count(number: u16, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// ` (0815, left, 0714 for 2)`.
fn steps(path: &[PathStep]) -> String {
    let word = |stride: &PathStep| {
        let cost = if stride.cost > 1 {
            format!(" for {}", stride.cost)
        } else {
            String::new()
        };
        match stride.step {
            Step::TurnLeft => "left".to_owned(),
            Step::TurnRight => "right".to_owned(),
            Step::DropProne => "drops prone".to_owned(),
            step if step.is_backward() => format!("back {}{cost}", stride.hex),
            _ => format!("{}{cost}", stride.hex),
        }
    };
    let words: Vec<String> = path.iter().map(word).collect();
    if words.is_empty() {
        String::new()
    } else {
        format!(" ({})", words.join(", "))
    }
}

fn blow_name(blow: Blow) -> &'static str {
    match blow {
        Blow::Punch => "punch",
        Blow::Kick => "kick",
        Blow::Hatchet => "hatchet blow",
        Blow::Sword => "sword blow",
        Blow::Push => "push",
        Blow::Club => "club blow",
        Blow::Charge => "charge",
        Blow::DeathFromAbove => "death from above",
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_cost_beyond_the_mp_is_told_as_the_minimum_move() {
        assert_eq!(super::mp_spent(2, 4), "2 of 4 MP");
        assert!(super::mp_spent(2, 0).starts_with("its minimum move"));
    }
}
