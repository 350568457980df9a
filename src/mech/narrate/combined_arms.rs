//! The events of terrain and of vehicles in words.

use super::Narrator;
use crate::mech::game::Event;
use crate::mech::rules::vehicle_tables::{MotiveDamage, VehicleCritical};

impl Narrator {
    pub(super) fn terrain(&self, event: &Event) -> Option<(usize, String)> {
        Some(match *event {
            Event::FireAtHex {
                unit,
                hex,
                weapon,
                range,
                ref roll,
                ..
            } => {
                let weapon = &self.units[unit].entrant.weapons[weapon];
                let is_built = self
                    .setting
                    .as_ref()
                    .is_some_and(|it| it.1.tile(hex).structure.is_some());
                let roll = if range == 1 && is_built {
                    "it cannot miss".to_owned()
                } else {
                    self.attack(roll)
                };
                let (tag, at) = (self.tag(unit), self.label(unit, weapon.location));
                (
                    2,
                    format!(
                        "{tag} fires {} ({at}) at hex {hex}, range {range}: {roll}",
                        weapon.name
                    ),
                )
            }
            Event::HexDamage { hex, damage, left } => {
                let tile = self.setting.as_ref()?.1.tile(hex);
                let what = tile
                    .structure
                    .map_or(if tile.woods > 0 { "forest" } else { "ice" }, |it| {
                        it.noun()
                    });
                (
                    4,
                    format!("the {what} in {hex} takes {damage}, and has {left} left"),
                )
            }
            Event::Ground { hex, cause, .. } => (3, format!("hex {hex}: {cause}")),
            Event::Basement { hex, roll, levels } => {
                let found =
                    ["no basement", "a basement", "a basement of two levels"][usize::from(levels)];
                (
                    3,
                    format!("the floor of {hex} is overloaded; roll {roll}: it has {found}"),
                )
            }
            Event::Sheltered { unit, damage } => (
                3,
                format!("the walls round {} stop {damage}", self.tag(unit)),
            ),
            Event::Elevation { unit, elevation } => {
                (3, format!("{} is at elevation {elevation}", self.tag(unit)))
            }
            _ => return None,
        })
    }

    pub(super) fn vehicles(&self, event: &Event) -> Option<(usize, String)> {
        Some(match *event {
            Event::Stance {
                unit,
                twist,
                flipped,
            } if self.units[unit].entrant.motive.is_vehicle() => {
                let way = [
                    "ahead",
                    "to the right",
                    "to the right rear",
                    "to the rear",
                    "to the left rear",
                    "to the left",
                ];
                let hexsides = (twist + 3 * i8::from(flipped)).rem_euclid(6);
                (
                    2,
                    format!(
                        "{} turns its turret {}",
                        self.tag(unit),
                        way[hexsides as usize]
                    ),
                )
            }
            Event::Scorched { unit, damage } => (
                3,
                format!("{} takes {damage} damage in place of heat", self.tag(unit)),
            ),
            Event::MotiveDamage {
                roll,
                modifier,
                result,
                ..
            } => {
                let roll =
                    roll.map_or(String::new(), |roll| format!(": rolls {roll} {modifier:+}"));
                (4, format!("motive damage{roll}: {}", motive_damage(result)))
            }
            Event::VehicleCritical {
                unit,
                location,
                roll,
                effect,
            } => {
                let effect = effect.map_or("no effect", critical_text);
                let at = self.label(unit, location);
                (
                    4,
                    roll.map_or(effect.to_owned(), |roll| {
                        format!("critical roll on {at}: needs 6, rolls {roll}: {effect}")
                    }),
                )
            }
            _ => return None,
        })
    }
}

fn motive_damage(result: MotiveDamage) -> &'static str {
    match result {
        MotiveDamage::None => "none",
        MotiveDamage::Minor => "+1 on driving rolls",
        MotiveDamage::Moderate => "1 MP less, and +2 on driving rolls",
        MotiveDamage::Heavy => "half its MP, and +3 on driving rolls",
        MotiveDamage::Immobile => "it cannot move",
    }
}

pub(crate) fn critical_text(effect: VehicleCritical) -> &'static str {
    match effect {
        VehicleCritical::Driver => "the driver is hit",
        VehicleCritical::Commander => "the commander is hit",
        VehicleCritical::CoPilot => "the co-pilot is hit",
        VehicleCritical::CrewStunned => "the crew is stunned",
        VehicleCritical::CrewKilled => "the crew is killed",
        VehicleCritical::Cargo => "the cargo is hit",
        VehicleCritical::WeaponJam => "a weapon jams",
        VehicleCritical::WeaponDestroyed => "a weapon is destroyed",
        VehicleCritical::Stabiliser => "a stabiliser is hit",
        VehicleCritical::Sensors => "the sensors are hit",
        VehicleCritical::Engine => "the engine is hit",
        VehicleCritical::FuelTank => "the fuel tank is hit",
        VehicleCritical::Ammunition => "the ammunition is hit",
        VehicleCritical::TurretJam => "the turret jams",
        VehicleCritical::TurretLock => "the turret is locked",
        VehicleCritical::TurretBlownOff => "the turret is blown off",
        VehicleCritical::RotorDamage => "the rotor is damaged",
        VehicleCritical::FlightStabiliser => "the flight stabiliser is hit",
        VehicleCritical::RotorDestroyed => "the rotor is destroyed",
    }
}
