//! What a mech's parts weigh, and how large those are that grow with the mech.

use super::Design;
use super::blueprint::{Blueprint, Cockpit, Engine, Gyro};
use super::construction::{count, named, rating, sinks_in_engine};
use crate::mech::equipment::{ClubRule, Frame, Gear, Harm, Part, Plating, Role, Weapon};

pub(super) fn half_tons_up(kilos: u32) -> u32 {
    kilos.next_multiple_of(500)
}

/// The kilos of the weapons that pass a test, which is also told whether one is in a turret.
fn weapon_kilos(plan: &Blueprint, counts: impl Fn(&Weapon, bool) -> bool) -> u32 {
    let kilos_a_slot = |part: &Part| match *part {
        Part::Weapon { weapon, turret, .. } if counts(weapon, turret) => {
            f64::from(weapon.kilos) / f64::from(weapon.slots)
        }
        _ => 0.0,
    };
    plan.slots
        .0
        .0
        .iter()
        .flatten()
        .map(kilos_a_slot)
        .sum::<f64>()
        .round() as u32
}

/// The slots and kilos of one piece of gear on this mech.
pub fn bulk(gear: &Gear, plan: &Blueprint) -> (usize, u32) {
    let tons = u32::from(plan.tons);
    let whole_tons = |tons: u32| (tons.max(1) as usize, 1000 * tons.max(1));
    let jet = 500 << (u8::from(tons > 55) + u8::from(tons > 85));
    let computed = || weapon_kilos(plan, |weapon, _| weapon.family.takes_computer());
    match (gear.role, gear.clan) {
        (Role::JumpJet | Role::PrototypeJumpJet, _) => (1, jet),
        (Role::ImprovedJumpJet, _) => (2, 2 * jet),
        (Role::Hatchet | Role::Claw, _) => whole_tons(tons.div_ceil(15)),
        (Role::Sword, _) => (tons.div_ceil(15) as usize, half_tons_up(50 * tons)),
        (Role::Club(club), _) if gear.slots == 0 => match club.rule {
            ClubRule::Unbalances => whole_tons(tons.div_ceil(10)),
            ClubRule::Pierces => whole_tons(tons.div_ceil(20)),
            _ => (
                tons.div_ceil(20) as usize + 1,
                half_tons_up(50 * tons) + 500,
            ),
        },
        (Role::Talons, _) => (2, 1000 * tons.div_ceil(15) / if plan.quad { 4 } else { 2 }),
        (Role::Masc, false) => whole_tons((tons + 10) / 20),
        (Role::Masc, true) => whole_tons((2 * tons + 25) / 50),
        (Role::Supercharger, _) => (1, half_tons_up(engine_kilos(plan) / 10)),
        (Role::Enhancement, _) => {
            let tons_a_ton = if plan.quad { 50 } else { 35 };
            (
                tons.div_ceil(tons_a_ton) as usize,
                half_tons_up((1000 * tons).div_ceil(tons_a_ton)),
            )
        }
        (Role::Turret(_), _) => {
            let turrets = count(plan, |role| matches!(role, Role::Turret(_))).max(1) as u32;
            (
                1,
                half_tons_up(weapon_kilos(plan, |_, turret| turret) / 10 / turrets),
            )
        }
        (Role::DroneSystem, _) => (1, half_tons_up(100 * tons) + 500),
        (Role::Computer, false) => whole_tons(computed().div_ceil(4000)),
        (Role::Computer, true) => whole_tons(computed().div_ceil(5000)),
        _ => (gear.slots.max(1).into(), gear.kilos.into()),
    }
}

fn engine_kilos(plan: &Blueprint) -> u32 {
    engine_of_rating(plan.engine, rating(plan)).unwrap_or(0)
}

/// `None` if no engine has that rating.
pub(super) fn engine_of_rating(engine: Engine, rating: u32) -> Option<u32> {
    /// Of a standard fusion engine, for ratings from 10 to 500 in fives.
    #[rustfmt::skip]
    const HALF_TONS: [u16; 99] = [
        1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6,
        7, 7, 8, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 12, 14, 14, 15, 15, 16, 17,
        17, 18, 19, 20, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 31, 32, 33, 35, 36, 38,
        39, 41, 43, 45, 47, 49, 51, 54, 57, 59, 63, 66, 69, 73, 77, 82, 87, 92, 98, 105,
        113, 122, 133, 145, 159, 175, 194, 215, 239, 267, 300, 337, 380, 429, 486, 551, 626, 712, 811, 925,
    ];
    let (sixtieths, least) = match engine {
        Engine::Ice => (120, 0),
        Engine::Fission => (105, 5000),
        Engine::Compact => (90, 0),
        Engine::FuelCell => (72, 0),
        Engine::Standard => (60, 0),
        Engine::Light => (45, 0),
        Engine::Xl | Engine::ClanXl => (30, 0),
        Engine::Xxl | Engine::ClanXxl => (20, 0),
    };
    let standard = 500 * u32::from(*HALF_TONS.get((rating as usize / 5).checked_sub(2)?)?);
    Some(half_tons_up(standard * sixtieths / 60).max(least))
}

impl Design {
    /// The tonnage that its parts leave unused; negative if it is overweight. `None` if the slots do
    /// not tell what they weigh.
    pub fn free_tons(&self) -> Option<f64> {
        let plan = &self.blueprint;
        let is_known = !self.is_vehicle()
            && self.gear().all(|gear| !gear.is_unweighed)
            && plan.plating.iter().all(|&it| it == plan.plating[0]);
        is_known.then(|| f64::from(self.tons()) - f64::from(self.kilos()) / 1000.0)
    }

    /// How many heat sinks its engine can hold, and how many fill slots.
    pub(in crate::mech) fn room_for_heat_sinks(&self) -> (usize, usize) {
        let sinks = |gear: &Gear| match gear.role {
            Role::HeatSink(_) | Role::PrototypeHeatSink => 1,
            Role::CompactHeatSinks(sinks) => usize::from(sinks),
            _ => 0,
        };
        (
            sinks_in_engine(&self.blueprint) << u8::from(self.has_compact_sinks()),
            self.gear().map(sinks).sum(),
        )
    }

    fn has_compact_sinks(&self) -> bool {
        self.gear()
            .any(|gear| matches!(gear.role, Role::CompactHeatSinks(_)))
    }

    fn slots_of_bulk(&self, name: &str) -> usize {
        let part = named(name, false);
        self.items.iter().filter(|item| item.part == part).count()
    }

    fn structure_kilos(&self) -> u32 {
        let has = |name| self.slots_of_bulk(name) > 0;
        half_tons_up(
            u32::from(self.tons())
                * match self.blueprint.frame {
                    Frame::Reinforced | Frame::Industrial => 200,
                    Frame::Composite => 50,
                    Frame::Standard if has("Endo Steel") || has("Prototype Endo Steel") => 50,
                    Frame::Standard if has("Endo-Composite") => 75,
                    Frame::Standard => 100,
                },
        )
    }

    fn armour_kilos(&self) -> u32 {
        let (plan, slots_of) = (&self.blueprint, |name| self.slots_of_bulk(name));
        let lightness = match slots_of("Ferro-Fibrous") + slots_of("Prototype Ferro-Fibrous") {
            8.. => 8960,
            1.. => 9600,
            0 if slots_of("Light Ferro-Fibrous") > 0 => 8480,
            0 if slots_of("Heavy Ferro-Fibrous") > 0 => 9920,
            0 => Plating::lightness(plan.plating[0]),
        };
        500 * (1000 * u32::from(plan.armour.total())).div_ceil(lightness)
    }

    /// What all its parts weigh.
    pub(crate) fn kilos(&self) -> u32 {
        let plan = &self.blueprint;
        let gyro = rating(plan).div_ceil(100)
            * match plan.gyro {
                Gyro::None => 0,
                Gyro::Xl => 500,
                Gyro::Standard => 1000,
                Gyro::Compact => 1500,
                Gyro::HeavyDuty => 2000,
            };
        let cockpit = 1000
            * match plan.cockpit {
                Cockpit::Small => 2,
                Cockpit::Standard | Cockpit::Industrial => 3,
                Cockpit::TorsoMounted | Cockpit::Interface | Cockpit::QuadVee => 4,
                Cockpit::Primitive | Cockpit::PrimitiveIndustrial => 5,
                Cockpit::CommandConsole => 6,
            };
        let each_sink = if self.has_compact_sinks() { 1500 } else { 1000 };
        let sinks = each_sink
            * u32::from(
                plan.heat_sinks
                    .saturating_sub(plan.engine.free_heat_sinks()),
            );
        let amplifiers = match plan.engine {
            Engine::Ice | Engine::FuelCell => half_tons_up(
                weapon_kilos(plan, |it, _| {
                    it.shots == 0 && it.family.harm() == Harm::Energy
                }) / 10,
            ),
            _ => 0,
        };
        let items = self.items.iter().map(|item| match item.part {
            Part::Weapon { weapon, .. } => weapon.kilos.into(),
            Part::Ammunition(bin) => 1000 >> u8::from(bin.half),
            Part::Gear(gear) => bulk(gear, plan).1,
        });
        let mut spread: Vec<&Gear> = self.gear().filter(|gear| gear.share > 0).collect();
        spread.sort_by_key(|gear| gear.name);
        spread.dedup();
        let spread = spread
            .iter()
            .map(|gear| half_tons_up(u32::from(gear.share) * u32::from(plan.tons)));
        let armoured = plan.armoured.0.0.iter().flatten();
        let armoured = armoured.map(|part| {
            if part.role() == Some(Role::Cockpit) {
                1000
            } else {
                500
            }
        });
        let chassis =
            self.structure_kilos() + engine_kilos(plan) + gyro + cockpit + self.armour_kilos();
        chassis + sinks + amplifiers + items.chain(spread).chain(armoured).sum::<u32>()
    }
}
