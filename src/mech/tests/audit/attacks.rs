//! Who may attack whom, at what number, for what ammunition, heat and damage.

use super::sheet::Sheet;
use super::{Auditor, Verdict, adds_up, ensure};
use crate::mech::board::{FiringArc, Gait, Hex, Silhouette, sight};
use crate::mech::combat::Blow;
use crate::mech::design::{Mode, Mount};
use crate::mech::equipment::{Family, Harm, Part, Round, Trait};
use crate::mech::game::{Event, Phase};
use crate::mech::rules::{Location, Locations, Roll, cluster_hits};

/// The shot whose hits are being placed.
#[derive(Default)]
pub struct Blows {
    /// The attacker and its weapon.
    pub source: Option<(usize, usize)>,
    /// Of one projectile.
    pub damage: u16,
    pub harm: Option<Harm>,
    pub is_array: bool,
    /// For a shell or a swarm: the attacker, its weapon, its last target and whether it hit.
    pub area: Option<(usize, usize, usize, bool)>,
    pub centre: Option<Hex>,
}

pub fn modifier(roll: &Roll, reason: &str) -> i8 {
    let found = roll.modifiers.iter().find(|it| it.reason == reason);
    found.map_or(0, |it| it.value)
}

fn steps_reached(value: u16, steps: &[u16]) -> i8 {
    steps.iter().filter(|&&step| value >= step).count() as i8
}

fn bears(it: &Sheet, stance: crate::mech::unit::Stance, mount: &Mount, target: &Sheet) -> bool {
    let in_leg = it.design.legs.has(mount.location);
    let in_arm = !in_leg && Locations::ARMS.has(mount.location);
    let facing = it.facing.turned(if in_leg { 0 } else { stance.twist });
    let points_back = mount.rear != (in_arm && stance.flipped);
    match it.hex.bearing_to(target.hex).seen_from(facing).arc() {
        _ if mount.turret && it.is_left("Quad Turret") => true,
        FiringArc::Rear => points_back,
        _ if points_back => false,
        FiringArc::Front => true,
        FiringArc::Left => in_arm && mount.location == Location::LeftArm,
        FiringArc::Right => in_arm && mount.location == Location::RightArm,
    }
}

impl Auditor<'_> {
    pub(super) fn attack(&mut self, event: &Event) -> Verdict {
        match *event {
            Event::Stance {
                unit,
                twist,
                flipped,
            } => {
                let it = &mut self.sheets[unit];
                let is_primer = self.is_primer;
                ensure!(it.is_active() && !it.prone && !it.design.is_quad() && twist.abs() <= 1);
                ensure!(
                    self.phase
                        == if is_primer {
                            Phase::Reaction
                        } else {
                            Phase::Fire
                        }
                );
                ensure!(is_primer || !flipped || twist == 0);
                (it.turn.stance.twist, it.turn.stance.flipped) = (twist, flipped);
            }
            Event::Ammunition {
                unit,
                bin,
                spent,
                left,
            } => {
                let it = &mut self.sheets[unit];
                ensure!(spent > 0 && it.shots[bin].checked_sub(spent) == Some(left));
                ensure!(!it.gone().has(it.design.bins[bin].location));
                it.shots[bin] = left;
                it.turn.shots_spent += u16::from(spent);
            }
            Event::Intercept { unit, heat, roll } => {
                let it = &mut self.sheets[unit];
                ensure!(it.design.mounts.iter().any(|it| it.weapon.family == Family::AntiMissile && it.weapon.heat == heat));
                it.turn.weapon_heat += u16::from(heat);
                it.turn.shots_fired += u16::from(heat == 1);
                if let Some((attacker, weapon)) = self
                    .blows
                    .source
                    .filter(|_| roll.is_some_and(|roll| (roll >= 4) == self.is_core))
                {
                    let stopped = std::mem::take(&mut it.phase.owed);
                    self.sheets[attacker].tally.weapons[weapon].damage -= u32::from(stopped);
                }
            }
            Event::Cluster {
                unit,
                size,
                roll,
                ref modifiers,
                hits,
            } => {
                let roll = roll as i8 + modifiers.iter().map(|it| it.value).sum::<i8>();
                let (owed, each) = (&mut self.sheets[unit].phase.owed, self.blows.damage);
                let is_stopped = self.is_core
                    && roll < 2
                    && modifiers
                        .iter()
                        .any(|it| it.reason == "anti-missile system");
                ensure!(
                    hits == cluster_hits(size, roll) * u8::from(!is_stopped)
                        && *owed == u16::from(size) * each
                );
                *owed = u16::from(hits) * each;
                if let Some((attacker, weapon)) = self.blows.source {
                    let tally = &mut self.sheets[attacker].tally.weapons[weapon];
                    tally.damage -= u32::from(u16::from(size - hits) * each);
                }
            }
            Event::Fire {
                unit,
                target,
                weapon,
                ref mode,
                range,
                heat,
                spotter,
                guns,
                ref roll,
                ..
            } => {
                let design = self.sheets[unit].design;
                let mut modes = design.modes[design.mounts[weapon].modes.clone()].iter();
                let mode = modes
                    .find(|it| it.describe() == *mode)
                    .ok_or("no such mode")?;
                self.any_attack(unit, target, roll, Some(mode))?;
                self.networked(unit, target, mode, roll)?;
                spotter.map_or(Ok(()), |it| self.spotted(unit, target, it, mode, roll))?;
                ensure!(range == self.before[unit].hex.distance(self.before[target].hex));
                let bracket = self.shot(unit, target, spotter, mode, roll)?;
                let is_spent =
                    roll.success || !matches!(mode.family, Family::Streak | Family::Iatm);
                let shells = mode.shells * u8::from(is_spent) * guns.unwrap_or(1);
                let extra = heat
                    .checked_sub(mode.weapon.heat * shells + 5 * u8::from(mode.is_charged))
                    .ok_or("too little heat")?;
                ensure!(if mode.weapon.has(Trait::ErraticHeat) {
                    (1..=6).contains(&extra)
                } else {
                    extra == 0
                });
                let is_unarmed = !self.is_core && range <= mode.weapon.ranges.minimum;
                let (size, each) = match mode.family {
                    Family::Artillery if mode.round != Round::Homing => (0, 0),
                    Family::MPod => (20 - 5 * range, 1),
                    Family::Thunderbolt if is_unarmed => (1, mode.weapon.damage[0] / 2),
                    _ if is_unarmed && mode.weapon.has(Trait::Extended) => {
                        (mode.cluster().div_ceil(2), 1)
                    }
                    _ => (guns.unwrap_or(mode.cluster()), mode.shot.damage[bracket]),
                };
                let each = u16::from(each) * u16::from(roll.success);
                let damage = each * u16::from(size);
                let it = &mut self.sheets[unit];
                ensure!(!it.turn.rams && it.turn.fired >> weapon & 1 == 0);
                it.turn.fired |= 1 << weapon;
                it.turn.weapon_heat += u16::from(heat);
                it.turn.shots_fired += u16::from(shells) * u16::from(mode.needs_ammunition);
                let tally = &mut it.tally.weapons[weapon];
                tally.shots += 1;
                tally.hits += u32::from(roll.success);
                tally.damage += u32::from(damage);
                self.note_attack(unit, target, roll.success);
                self.sheets[target].phase.owed = damage;
                self.blows = Blows {
                    source: Some((unit, weapon)),
                    damage: each,
                    harm: Some(mode.harm),
                    is_array: guns.is_some(),
                    area: Some((unit, weapon, target, roll.success)),
                    centre: None,
                };
            }
            Event::Strike {
                unit,
                target,
                blow,
                limb,
                club,
                ref roll,
            } => {
                self.any_attack(unit, target, roll, None)?;
                let [dealt, suffered] = self.blow(unit, target, blow, limb, club)?;
                self.blows = Blows {
                    harm: Some(Harm::Physical),
                    ..Blows::default()
                };
                let hits = u16::from(roll.success);
                self.sheets[target].phase.owed = hits * dealt;
                let it = &mut self.sheets[unit];
                it.phase.owed = hits * suffered;
                it.tally.physical.shots += 1;
                it.tally.physical.hits += u32::from(hits);
                it.tally.physical.damage += u32::from(hits * dealt);
                self.note_attack(unit, target, roll.success);
            }
            _ => {}
        }
        Ok(())
    }

    fn note_attack(&mut self, unit: usize, target: usize, hits: bool) {
        let is_enemy = self.sheets[unit].side != self.sheets[target].side;
        let tally = &mut self.sheets[target].tally;
        if hits && is_enemy && tally.loss.is_none() {
            tally.last_hit_by = Some(unit as u8);
        }
    }

    pub(super) fn any_attack(
        &mut self,
        unit: usize,
        target: usize,
        roll: &Roll,
        mode: Option<&Mode>,
    ) -> Verdict {
        adds_up(roll)?;
        self.all_damage_is_dealt()?;
        let (it, other) = (&self.before[unit], &self.before[target]);
        ensure!(it.is_active() && other.is_alive() && it.side != other.side);
        let least = roll.target_number + i8::from(self.is_primer);
        ensure!(
            roll.roll
                .is_some_and(|dice| roll.success == (dice as i8 >= least))
        );
        let own = match it.turn.gait {
            Gait::Still => 0,
            Gait::Walk => 1,
            Gait::Run => 2 + i8::from(it.turn.skidded),
            Gait::Jump => 3,
        };
        let evasion = steps_reached(other.turn.hexes.into(), &[3, 5, 7, 10, 18, 25])
            + i8::from(other.turn.gait == Gait::Jump)
            + 2 * i8::from(other.turn.skidded);
        let lying = if it.hex.distance(other.hex) == 1 {
            -2
        } else {
            1
        };
        let is_tagged = self.sheets[target].turn.is_tagged;
        let evasion = match mode.map(|it| (it.family, it.round)) {
            Some((_, Round::Homing)) => {
                ensure!(is_tagged && roll.target_number == 4);
                return Ok(());
            }
            Some((Family::Artillery, _)) => {
                ensure!(modifier(roll, "weapon") == 4 && modifier(roll, "own movement") == own);
                ensure!(modifier(roll, "target movement") == 0);
                return Ok(());
            }
            Some((_, Round::Precision)) => (evasion - 2).max(0),
            Some((_, Round::SemiGuided)) if is_tagged && !self.is_core => 0,
            _ => evasion,
        };
        ensure!(modifier(roll, "own movement") == own);
        ensure!(modifier(roll, "target movement") == evasion);
        ensure!(modifier(roll, "target prone") == lying * i8::from(other.prone));
        ensure!(modifier(roll, "target immobile") == -4 * i8::from(other.is_immobile()));
        Ok(())
    }

    /// Gives the range bracket.
    fn shot(
        &self,
        unit: usize,
        target: usize,
        spotter: Option<usize>,
        mode: &Mode,
        roll: &Roll,
    ) -> Result<usize, String> {
        let (it, other) = (&self.before[unit], &self.before[target]);
        let mount = &it.design.mounts[usize::from(mode.mount)];
        let (weapon, at) = (mount.weapon, mount.location);
        let is_like_it = |part| part == mount.part();
        let alike = it.fitted(at, is_like_it).div_ceil(weapon.slots);
        ensure!(
            self.phase == Phase::Fire
                && it.out("Sensors") < 2 + u8::from(it.design.has_torso_cockpit())
        );
        // Each of its like may be wrecked. Under `core` an autocannon outlasts one hit.
        let spare = u8::from(self.is_core && weapon.name.contains("AC"));
        ensure!(!it.gone().has(at));
        ensure!(it.broken(at, is_like_it) <= (alike - 1) * weapon.slots.max(1 + spare) + spare);
        ensure!(bears(it, self.sheets[unit].turn.stance, mount, other));
        let [from, to] = [spotter.map_or(it, |it| &self.before[it]), other].map(|it| Silhouette {
            hex: it.hex,
            elevation: 0,
            is_low: it.prone,
        });
        let (cover, brackets) = match it.submerged(self.map).has(at) {
            true => (
                sight::cover_under_water(self.map, from, to),
                match (self.is_core, weapon.ranges.brackets) {
                    (true, _) if weapon.has(Trait::Torpedo) => weapon.under_water,
                    (true, [short, medium, _]) => weapon.under_water.and(Some([0, short, medium])),
                    (false, _) => weapon.under_water,
                },
            ),
            false => (
                sight::cover_within(self.map, from, to, 38),
                Some(mode.shot.ranges.brackets),
            ),
        };
        let range = it.hex.distance(other.hex);
        let bracket = brackets.and_then(|ends| ends.iter().position(|&end| range <= end));
        let bracket = bracket.ok_or("the target is out of range")?;
        let too_close = match self.is_primer {
            false => (mode.shot.ranges.minimum as i8 - range as i8 + 1).max(0),
            true => 0,
        };
        let actuators = match it.out_in(at, "Shoulder") {
            0 => it.out_in(at, "Upper Arm") + it.out_in(at, "Lower Arm") * u8::from(!self.is_core),
            _ => 4,
        };
        ensure!(!cover.is_blocked());
        if mode.family == Family::Artillery {
            ensure!((7..=17).contains(&range));
            return Ok(bracket);
        }
        let is_eased = mode.round == Round::SemiGuided && self.sheets[target].turn.is_tagged;
        let meets_legs = self.is_core && it.submerged(self.map).has(at) && cover.is_partial();
        ensure!(
            is_eased
                || modifier(roll, "woods") + modifier(roll, "partial cover")
                    == cover.modifier() as i8
                        - i8::from(meets_legs || spotter.is_some() && cover.is_partial())
        );
        ensure!(modifier(roll, "secondary target") <= 2 - i8::from(self.is_core));
        ensure!(modifier(roll, "gunnery") == it.skill.gunnery as i8);
        ensure!(modifier(roll, "range") == 2 * bracket as i8);
        ensure!(modifier(roll, "minimum range") == too_close);
        ensure!(modifier(roll, "heat") == steps_reached(it.heat, &[8, 13, 17, 24]));
        ensure!(modifier(roll, "sensors") == 2 * it.out("Sensors") as i8);
        ensure!(modifier(roll, "actuators") == actuators as i8);
        Ok(bracket)
    }

    /// Gives the damage of a hit to the target and to the attacker.
    fn blow(
        &self,
        unit: usize,
        target: usize,
        blow: Blow,
        limb: Option<Location>,
        club: Option<&str>,
    ) -> Result<[u16; 2], String> {
        let (it, other) = (&self.before[unit], &self.before[target]);
        let [tons, its_tons] = [it, other].map(|it| u16::from(it.design.tons()));
        let mounts = it.design.weapons().iter().enumerate();
        let mut fired = mounts.filter(|(weapon, _)| it.turn.fired >> weapon & 1 == 1);
        ensure!(self.phase == Phase::Physical && !it.prone && it.hex.distance(other.hex) == 1);
        ensure!(fired.all(|(_, mount)| Some(mount.location) != limb));
        ensure!(limb.is_none_or(|limb| !it.gone().has(limb)));
        ensure!(it.turn.rams || !matches!(blow, Blow::Charge | Blow::DeathFromAbove));
        ensure!(!self.is_primer || matches!(blow, Blow::Punch | Blow::Kick));
        let halvings = |names: [&str; 2]| {
            let is_used = |&at: &Location| {
                let is_partner =
                    limb.is_some_and(|limb| Locations::ARMS.has(limb) == Locations::ARMS.has(at));
                Some(at) == limb || self.is_core && blow == Blow::Kick && is_partner
            };
            let lacks = |at, name| {
                let is_it = |part| matches!(part, Part::Gear(gear) if gear.name == name);
                usize::from(it.fitted(at, is_it) <= it.broken(at, is_it))
            };
            let used = Locations::legs(true).iter().filter(is_used);
            used.map(|at| lacks(at, names[0]) + lacks(at, names[1]))
                .sum()
        };
        let strength = 1 + u16::from(
            (it.is_strong() || it.slots_of("Industrial TSM")[0] > 0)
                && club.is_none_or(|it| ["Mace", "Lance"].contains(&it)),
        );
        let has = |name| limb.is_some_and(|limb| it.has_whole(limb, name));
        let is_wet = limb.is_some_and(|limb| it.submerged(self.map).has(limb));
        let with_limb = |whole: u16, halvings: usize| match it.is_uncorrected {
            true => [strength * (whole >> halvings), 0],
            false => [
                ((strength * whole) >> halvings).div_ceil(1 + u16::from(is_wet)),
                0,
            ],
        };
        let is_level = self.map.tile(it.hex).floor() == self.map.tile(other.hex).floor();
        let is_blade = matches!(blow, Blow::Hatchet | Blow::Sword);
        ensure!(it.is_uncorrected || !(is_blade && is_level && other.prone));
        Ok(match blow {
            Blow::Punch => {
                let [damage, _] = with_limb(
                    tons.div_ceil(if has("Claw") { 7 } else { 10 }),
                    halvings(["Upper Arm", "Lower Arm"]),
                );
                let has_shield =
                    self.is_core && limb == Some(Location::LeftArm) && it.is_left("Medium Shield");
                [damage + 2 * u16::from(has_shield), 0]
            }
            Blow::Club => with_limb(
                match club {
                    Some("Mace") => tons.div_ceil(4),
                    Some("Lance") => tons / 5,
                    Some("Large Vibroblade") => 14,
                    Some("Wrecking Ball") => 8,
                    Some("Chainsaw" | "Medium Shield") => 5,
                    _ => return Err("no such club".to_owned()),
                },
                0,
            ),
            Blow::Kick => with_limb(tons / 5, halvings(["Upper Leg", "Lower Leg"])),
            Blow::Hatchet => with_limb(tons / 5, 0),
            Blow::Sword => with_limb(tons.div_ceil(10) + 1, 0),
            Blow::Push => [0, 0],
            Blow::Charge if self.is_core => {
                let speed = steps_reached(u16::from(it.turn.hexes) + 1, &[3, 5, 7, 10, 18, 25]);
                [
                    (tons * (speed as u16 + 1)).div_ceil(5),
                    its_tons.div_ceil(10),
                ]
            }
            Blow::Charge => [
                (tons * u16::from(it.turn.hexes)).div_ceil(10),
                its_tons.div_ceil(10),
            ],
            Blow::DeathFromAbove => [(3 * tons).div_ceil(10), tons / 5],
        })
    }
}
