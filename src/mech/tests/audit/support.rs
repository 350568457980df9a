//! TAG, networks, spotters, artillery and swarms.

use super::attacks::{Blows, modifier};
use super::{Auditor, Verdict, adds_up, ensure};
use crate::mech::board::{Silhouette, sight};
use crate::mech::design::Mode;
use crate::mech::equipment::Harm;
use crate::mech::game::Event;
use crate::mech::rules::Roll;

impl Auditor<'_> {
    pub(super) fn support(&mut self, event: &Event) -> Verdict {
        let (area, harm) = (self.blows.area, self.blows.harm);
        self.all_damage_is_dealt()?;
        match *event {
            Event::Tag {
                unit,
                target,
                range,
                ref roll,
            } => {
                self.any_attack(unit, target, roll, None)?;
                let it = &self.sheets[unit];
                ensure!(
                    !it.is_uncorrected
                        && range <= 15
                        && (it.is_left("TAG") || it.is_left("C3 Master"))
                );
                self.sheets[target].turn.is_tagged = roll.success;
            }
            Event::Shell { unit, hex } => {
                let (_, _, target, hit) = area.ok_or("no shell was fired")?;
                ensure!(
                    self.sheets[unit].turn.fired != 0
                        && hit == (hex == Some(self.sheets[target].hex))
                );
                self.blows.centre = hex;
            }
            Event::Struck {
                unit,
                cause: "the blast",
                damage,
            } => {
                let ((attacker, weapon, ..), centre) =
                    area.zip(self.blows.centre).ok_or("no shell has landed")?;
                let whole = self.sheets[attacker].design.mounts[weapon].weapon.damage[0];
                ensure!(
                    damage + 10 * u16::from(centre.distance(self.sheets[unit].hex))
                        == u16::from(whole)
                );
                let is_enemy = self.sheets[unit].side != self.sheets[attacker].side;
                self.sheets[attacker].tally.weapons[weapon].damage +=
                    u32::from(damage) * u32::from(is_enemy);
                self.sheets[unit].phase.owed = damage;
            }
            Event::Struck { unit, damage, .. } => {
                (self.sheets[unit].phase.owed, self.blows.harm) = (damage, Some(Harm::Fall))
            }
            Event::Swarm {
                unit,
                target,
                missiles,
                ref roll,
            } => {
                adds_up(roll)?;
                let (_, weapon, last, _) = area.ok_or("no swarm was fired")?;
                ensure!(
                    target != last && self.sheets[target].hex.distance(self.sheets[last].hex) <= 1
                );
                let (damage, is_enemy) = (
                    u16::from(missiles) * u16::from(roll.success),
                    self.sheets[target].side != self.sheets[unit].side,
                );
                self.sheets[unit].tally.weapons[weapon].damage +=
                    u32::from(damage) * u32::from(is_enemy);
                self.sheets[target].phase.owed = damage;
                self.blows = Blows {
                    source: is_enemy.then_some((unit, weapon)),
                    damage: 1,
                    harm,
                    area: Some((unit, weapon, target, true)),
                    ..Blows::default()
                };
            }
            _ => {}
        }
        Ok(())
    }

    /// A network may give the range modifier of one of its units that has a computer left, or under
    /// `core` half the gain.
    pub(super) fn networked(
        &self,
        unit: usize,
        target: usize,
        mode: &Mode,
        roll: &Roll,
    ) -> Verdict {
        let (it, gain) = (&self.before[unit], -modifier(roll, "C3 network"));
        let helps = |friend: &super::Sheet| {
            let bracket = mode
                .shot
                .ranges
                .bracket(friend.hex.distance(self.before[target].hex));
            let whole = bracket.map_or(0, |it| modifier(roll, "range") - 2 * it as i8);
            let has_computer = ["C3 Master", "C3 Slave", "C3i"]
                .iter()
                .any(|name| friend.is_left(name));
            let is_linked = (friend.side, friend.network) == (it.side, it.network)
                && friend.is_alive()
                && has_computer;
            is_linked
                && (gain == whole
                    || self.is_core && 2 * gain == whole
                    || it.submerged(self.map).any())
        };
        ensure!(
            gain == 0
                || it.network.is_some() && !it.is_uncorrected && self.before.iter().any(helps)
        );
        Ok(())
    }

    pub(super) fn spotted(
        &self,
        unit: usize,
        target: usize,
        spotter: usize,
        mode: &Mode,
        roll: &Roll,
    ) -> Verdict {
        let [it, other, friend] = [unit, target, spotter].map(|it| &self.before[it]);
        let sees = |it: &super::Sheet| {
            !sight::cover(
                self.map,
                Silhouette {
                    hex: it.hex,
                    elevation: 0,
                    is_low: it.prone,
                },
                Silhouette {
                    hex: other.hex,
                    elevation: 0,
                    is_low: other.prone,
                },
            )
            .is_blocked()
        };
        ensure!(
            !it.is_uncorrected
                && !sees(it)
                && sees(friend)
                && friend.is_active()
                && friend.side == it.side
        );
        ensure!(
            ["LRM", "MML", "Thunderbolt"]
                .iter()
                .any(|name| mode.weapon.name.contains(name))
        );
        let is_guided =
            self.sheets[target].turn.is_tagged && !self.is_core && mode.describe() == "semi-guided";
        ensure!(modifier(roll, "indirect fire") == i8::from(!is_guided));
        ensure!(
            is_guided
                || (0..=2).contains(
                    &(modifier(roll, "spotting")
                        - friend.turn.gait as i8
                        - i8::from(friend.turn.skidded))
                )
        );
        Ok(())
    }
}
