//! Each event in words.

use std::cmp::Ordering;

use super::Narrator;
use super::rolls::{rolled, sum};
use crate::base::text::one_line;
use crate::mech::board::{Gait, Step};
use crate::mech::combat::Blow;
use crate::mech::game::{Event, PathStep};
use crate::mech::rules::Roll;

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

pub(super) fn when(condition: bool, text: String) -> String {
    if condition { text } else { String::new() }
}

pub(super) fn some<T>(value: Option<T>, text: impl FnOnce(T) -> String) -> String {
    value.map(text).unwrap_or_default()
}

/// A mech may always make one step or one try to stand, whatever that costs.
fn mp_spent(cost: u8, mp: u8) -> String {
    match cost > mp {
        true => "its minimum move, which takes all its MP".to_owned(),
        false => format!("{cost} of {mp} MP"),
    }
}

pub(super) fn count(number: u16, one: &str, many: &str) -> String {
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_cost_beyond_the_mp_is_told_as_the_minimum_move() {
        assert_eq!(super::mp_spent(2, 4), "2 of 4 MP");
        assert!(super::mp_spent(2, 0).starts_with("its minimum move"));
    }
}
