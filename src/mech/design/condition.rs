//! What still works in a mech, which follows from the slots and locations that are out.

use super::legs::Balance;
use super::{Cockpit, Design, Item, SlotSet, slots_of};
use crate::mech::equipment::{
    Frame, Joint, Network, Part, Plating, Role, Signature, TAG_RANGES, Turret,
};
use crate::mech::rules::{ByLocation, Location, Locations, members};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Condition {
    pub mounts: u32,
    pub bins: u32,
    /// The mounts whose Artemis, Apollo or capacitor works.
    pub attachments: u32,
    /// The mounts in turrets that can turn to the left, and to the right.
    pub turrets: [u32; 2],
    /// A bit for each machine gun array.
    pub arrays: u8,
    pub engine_hits: u8,
    pub gyro_hits: u8,
    /// 0 sound, 1 damaged, 2 destroyed. A heavy-duty gyro takes more hits.
    pub gyro_damage: u8,
    pub sensor_hits: u8,
    /// Its sensors are too damaged for any fire.
    pub is_blind: bool,
    pub life_support_hit: bool,
    /// A bit for each damaged [`Joint`].
    pub joints: ByLocation<u8>,
    /// What the left and right arms' actuators add to their weapons' target numbers.
    pub arm_penalty: [i8; 2],
    /// What its cockpit adds to all its fire, and its gear to its piloting rolls.
    pub fire_control: i8,
    pub handling: i8,
    pub lost_legs: u8,
    pub hip_hits: u8,
    /// Other leg actuators, of legs that have their hip.
    pub leg_hits: u8,
    /// Heat aside.
    pub walk: u8,
    pub balance: Balance,
    pub heat_sinks: u8,
    pub cooling: u8,
    pub leg_cooling: u8,
    /// Its jumping MP, and the part of that which needs dry legs.
    pub jets: u8,
    pub leg_jets: u8,
    /// The hexes of a jump that a partial wing gives.
    pub glide: u8,
    pub computer: bool,
    /// 0 with no ECM.
    pub ecm_radius: u8,
    pub has_angel_ecm: bool,
    pub network: Option<Network>,
    /// Where its TAG is, and the last hex of each range bracket.
    pub tag: Option<(Location, [u8; 3])>,
    pub concealment: Concealment,
    pub masc: bool,
    pub supercharger: bool,
    pub radical_heat_sinks: bool,
    pub is_sealed: bool,
    pub hatchets: Locations,
    pub swords: Locations,
    pub clubs: Locations,
    pub claws: Locations,
    pub talons: Locations,
    pub shields: Locations,
    /// The limbs whose actuator enhancement works. Legs have it only all together.
    pub enhanced: Locations,
}

/// The systems that make a mech hard to hit. They are switched together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Concealment {
    pub stealth_armour: bool,
    /// A null signature and a chameleon shield each add 1 for each range bracket.
    pub signatures: u8,
    pub void: bool,
    /// 0 if it has none that works.
    pub heat: u8,
}

/// The gear whose effect is known only once all its pieces have been seen.
#[derive(Default)]
struct Spread {
    fitted: [bool; 3],
    broken: [bool; 3],
    wing_slots: u8,
    wing_hits: u8,
    is_unsealed: bool,
    /// What shields take off its walking and its jumping MP.
    drag: [u8; 2],
}

impl Condition {
    /// Nothing works in the `gone` locations, and the legs among `lost` bear no weight.
    pub fn of(design: &Design, struck: SlotSet, gone: Locations, lost: Locations) -> Condition {
        let ruined = gone.iter().fold(0, |slots, at| slots | slots_of(at));
        let dead = struck | ruined;
        let plan = &design.blueprint;
        let mut it = Condition {
            heat_sinks: plan.heat_sinks,
            cooling: plan.heat_sinks << u8::from(plan.double_heat_sinks),
            ..Condition::default()
        };
        let mut spread = Spread::default();
        for item in &design.items {
            let (works, in_leg) = (item.slots & dead == 0, design.legs.has(item.location));
            let role = match item.part {
                Part::Gear(gear) => gear.role,
                Part::Weapon { weapon, .. } => {
                    // The first hit on one that fills a single slot does not use that slot up.
                    let is_grazed = design.survives_a_hit(weapon)
                        && item.slots & ruined == 0
                        && (item.slots & struck).count_ones() < item.slots.count_ones().min(2);
                    let works = works || is_grazed;
                    it.mounts |= u32::from(works) << item.index;
                    continue;
                }
                Part::Ammunition(_) => {
                    it.bins |= u32::from(works) << item.index;
                    continue;
                }
            };
            match (role, works) {
                (Role::Engine, false) => it.engine_hits += 1,
                (Role::Gyro, false) => it.gyro_hits += 1,
                (Role::Sensors, false) => it.sensor_hits += 1,
                (Role::LifeSupport, false) => it.life_support_hit = true,
                (Role::Actuator(joint), false) => it.joints[item.location] |= 1 << joint as u8,
                (
                    Role::Engine
                    | Role::Gyro
                    | Role::Sensors
                    | Role::LifeSupport
                    | Role::Actuator(_)
                    | Role::Filler,
                    _,
                ) => {}
                (Role::HeatSink(size), false) => it.lose_sinks(1, size),
                (Role::HeatSink(size), true) => it.leg_cooling += size * u8::from(in_leg),
                (Role::JumpJet | Role::ImprovedJumpJet | Role::PrototypeJumpJet, true) => {
                    it.jets += 1;
                    it.leg_jets += u8::from(in_leg);
                }
                (Role::Shield(size), _) if item.slots & !dead != 0 => {
                    it.shields |= item.location;
                    spread.drag[0] += u8::from(size > 0);
                    spread.drag[1] =
                        spread.drag[1].saturating_add([0, 1, u8::MAX][usize::from(size)]);
                }
                _ => it.add_gear(design, item, role, works, &mut spread),
            }
        }
        it.arm_penalty = [Location::LeftArm, Location::RightArm].map(|arm| {
            let hit = |joint| i8::from(it.is_hit(arm, joint));
            if hit(Joint::Root) == 1 {
                4
            } else {
                hit(Joint::Upper) + hit(Joint::Lower) * i8::from(design.set.lower_arm_spoils_aim)
            }
        });
        it.add_spread_gear(design, &spread);
        it.assess_controls(design, dead);
        match design.is_vehicle() {
            true => it.walk = plan.walk,
            false => it.assess_legs(
                design,
                plan.walk.saturating_sub(spread.drag[0]).max(1),
                lost,
            ),
        }
        it
    }

    fn lose_sinks(&mut self, sinks: u8, cooling: u8) {
        self.heat_sinks = self.heat_sinks.saturating_sub(sinks);
        self.cooling = self.cooling.saturating_sub(cooling);
    }

    fn add_gear(
        &mut self,
        design: &Design,
        item: &Item,
        role: Role,
        works: bool,
        spread: &mut Spread,
    ) {
        let (at, in_leg) = (item.location, u8::from(design.legs.has(item.location)));
        let counted = 1 + u8::from(design.blueprint.double_heat_sinks);
        match (role, works) {
            (Role::PrototypeHeatSink, false) => self.lose_sinks(1, counted),
            (Role::PrototypeHeatSink, true) => {
                self.cooling += 2 - counted;
                self.leg_cooling += 2 * in_leg;
            }
            (Role::CompactHeatSinks(sinks), false) => self.lose_sinks(sinks, sinks),
            (Role::CompactHeatSinks(sinks), true) => self.leg_cooling += sinks * in_leg,
            (Role::PartialWing, _) => {
                spread.wing_slots += 1;
                spread.wing_hits += u8::from(!works);
            }
            (Role::Signature(kind), _) => {
                spread.fitted[kind as usize] = true;
                spread.broken[kind as usize] |= !works;
            }
            (Role::Sealing, false) => spread.is_unsealed = true,
            (_, false) => {}
            (Role::Sealing, _) => self.is_sealed = true,
            (Role::Artemis | Role::ArtemisV | Role::Apollo | Role::Capacitor, _) => {
                self.attachments |= 1 << item.index
            }
            (Role::Array(_), _) => self.arrays |= 1_u8.checked_shl(item.index as u32).unwrap_or(0),
            (Role::Turret(kind), _) => {
                let holds = if kind == Turret::Head {
                    Location::Head
                } else {
                    at
                };
                let is_in_it = |&index: &usize| {
                    design.mounts[index].turret
                        && (kind == Turret::Quad || design.mounts[index].location == holds)
                };
                let mounts = members(design.groups.weapons)
                    .filter(is_in_it)
                    .fold(0, |all, it| all | 1 << it);
                // One on a shoulder cannot fire across the body.
                for (reach, barred) in self
                    .turrets
                    .iter_mut()
                    .zip([Location::RightTorso, Location::LeftTorso])
                {
                    *reach |= mounts * u32::from(kind != Turret::Shoulder || at != barred);
                }
            }
            (Role::Computer, _) => self.computer = true,
            (Role::Ecm(radius), _) => self.ecm_radius = self.ecm_radius.max(radius),
            (Role::AngelEcm, _) => (self.ecm_radius, self.has_angel_ecm) = (6, true),
            (Role::Watchdog, _) => {
                self.ecm_radius = self.ecm_radius.max(design.set.watchdog_radius)
            }
            (Role::Tag(ranges), _) => self.tag = Some((at, ranges)),
            (Role::Network(kind), _) => {
                self.tag = self.tag.or(kind.is_master().then_some((at, TAG_RANGES)));
                self.network = self.network.filter(|it| it.is_master()).or(Some(kind));
                self.ecm_radius = self.ecm_radius.max(3 * u8::from(kind == Network::Nova));
            }
            (Role::Masc, _) => self.masc = true,
            (Role::Supercharger, _) => self.supercharger = true,
            (Role::RadicalHeatSinks, _) => self.radical_heat_sinks = true,
            (Role::Enhancement, _) => self.enhanced |= at,
            (Role::Hatchet, _) => self.hatchets |= at,
            (Role::Sword, _) => self.swords |= at,
            (Role::Club(_), _) if !design.is_vehicle() => self.clubs |= at,
            (Role::Claw, _) => self.claws |= at,
            (Role::Talons, _) => self.talons |= at,
            _ => {}
        }
    }

    fn add_spread_gear(&mut self, design: &Design, spread: &Spread) {
        if spread.wing_hits < spread.wing_slots {
            let whole: u8 = if design.tons() <= 55 { 2 } else { 1 };
            self.glide = whole.saturating_sub(spread.wing_hits) * u8::from(self.jets > 0);
            self.leg_jets += self.glide * u8::from(self.leg_jets == self.jets);
            self.jets += self.glide;
            self.cooling += 3;
        }
        self.jets = self.jets.saturating_sub(spread.drag[1]);
        self.leg_jets = self.leg_jets.min(self.jets);
        self.is_sealed &= !spread.is_unsealed;
        if design.legs.without(self.enhanced).any() {
            self.enhanced = self.enhanced.without(design.legs);
        }
        let works = |kind: Signature| spread.fitted[kind as usize] && !spread.broken[kind as usize];
        let [null, chameleon] =
            [Signature::Null, Signature::Chameleon].map(|it| u8::from(works(it)));
        let [stealth_armour, void] =
            [design.stealth, works(Signature::Void)].map(|it| it && self.ecm_radius > 0);
        self.concealment = Concealment {
            stealth_armour,
            signatures: null + chameleon,
            void,
            heat: 10 * (u8::from(stealth_armour) + null + u8::from(void)) + 6 * chameleon,
        };
    }

    /// What its cockpit, its sensors and its myomer do to its fire and its piloting.
    fn assess_controls(&mut self, design: &Design, dead: SlotSet) {
        let plan = &design.blueprint;
        let (is_industrial, in_torso) = (
            plan.frame == Frame::Industrial,
            plan.cockpit == Cockpit::TorsoMounted,
        );
        self.is_blind = self.sensor_hits >= 2 + u8::from(in_torso) - u8::from(is_industrial);
        self.fire_control = match plan.cockpit {
            Cockpit::Industrial => 1,
            Cockpit::PrimitiveIndustrial => 2,
            Cockpit::Primitive => is_industrial.into(),
            _ => 0,
        };
        let mut head_sensors = design
            .with_role(Role::Sensors)
            .filter(|it| it.location == Location::Head);
        self.handling = i8::from(plan.plating.contains(&Plating::Hardened))
            + i8::from(design.industrial_strength)
            + i8::from(in_torso)
            + 4 * i8::from(in_torso && head_sensors.all(|it| it.slots & dead != 0))
            - 2 * i8::from((self.enhanced & design.legs).any());
        if plan.cockpit == Cockpit::QuadVee {
            self.turrets = [design.groups.weapons & !design.groups.legs; 2];
        }
    }

    #[inline]
    pub fn is_hit(&self, limb: Location, joint: Joint) -> bool {
        self.joints[limb] >> joint as u8 & 1 == 1
    }
}
