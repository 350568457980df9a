//! The construction rules: what any mech must have, and what its parts weigh.

use super::Design;
use super::blueprint::{Blueprint, Cockpit, Engine, Gyro};
use crate::base::problem::Problem;
use crate::mech::equipment::{Gear, Joint, Part, Role, spelling};
use crate::mech::rules::{ByLocation, Location, Locations};

const TOP_RATING: u32 = 400;
const MAX_WALK_MP: u8 = 20;
/// What improved jets give the fastest mech.
const MAX_JUMP_MP: usize = 30;
pub const FREE_HEAT_SINKS: u8 = 10;

/// The gear that code names.
pub fn named(name: &str, clan: bool) -> Part {
    spelling::find(name, clan).expect("code asks for listed gear")
}

pub fn rating(plan: &Blueprint) -> u32 {
    u32::from(plan.tons) * u32::from(plan.walk)
}

/// The slots that the chassis itself fills, with arms that end at the elbow.
pub fn frame(plan: &Blueprint) -> ByLocation<Vec<Part>> {
    let (centre, side) = plan.engine.slots();
    let life_support = if plan.cockpit == Cockpit::Small { 1 } else { 2 };
    ByLocation::from_fn(|location| {
        let parts: &[(&str, usize)] = match location {
            Location::Head => &[
                ("Life Support", life_support),
                ("Sensors", 2),
                ("Cockpit", 1),
            ],
            Location::CentreTorso => &[("Engine", centre), ("Gyro", plan.gyro.slots())],
            Location::LeftTorso | Location::RightTorso => &[("Engine", side)],
            Location::LeftArm | Location::RightArm if !plan.quad => {
                &[("Shoulder", 1), ("Upper Arm", 1)]
            }
            _ => &[("Hip", 1), ("Upper Leg", 1), ("Lower Leg", 1), ("Foot", 1)],
        };
        let slots = |&(name, count)| std::iter::repeat_n(named(name, false), count);
        parts.iter().flat_map(slots).collect()
    })
}

pub fn is_frame(part: Part) -> bool {
    use Role::{Actuator, Cockpit, Engine, Gyro, LifeSupport, Sensors};
    matches!(
        part.role(),
        Some(Engine | Gyro | Cockpit | Sensors | LifeSupport | Actuator(_))
    )
}

/// How many whole items of a role there are.
pub fn count(plan: &Blueprint, wanted: impl Fn(Role) -> bool) -> usize {
    let slots = plan.slots.0.0.iter().flatten();
    let sixths = slots.filter(|part| part.role().is_some_and(&wanted));
    // Every size of heat sink and jump jet divides six.
    let sixths = sixths.map(|part| 6 / usize::from(part.slots().unwrap_or(1)));
    sixths.sum::<usize>() / 6
}

pub fn check_chassis(plan: &Blueprint) -> Result<(), Problem> {
    let Blueprint { tons, walk, .. } = *plan;
    if plan.chassis.trim().is_empty() {
        return Err(Problem::new("the mech has no chassis name"));
    }
    if !(10..=100).contains(&tons) || tons % 5 != 0 {
        return Err(Problem::new(format!(
            "a mech weighs from 10 to 100 tons, in fives, not {tons}"
        )));
    }
    if !(1..=MAX_WALK_MP).contains(&walk) || rating(plan) > TOP_RATING {
        let most = (TOP_RATING / u32::from(tons)).min(MAX_WALK_MP.into());
        return Err(Problem::new(format!(
            "a mech of {tons} tons can have from 1 to {most} walking MP, not {walk}"
        )));
    }
    Ok(())
}

pub fn check_armour(plan: &Blueprint, location: Location) -> Result<(), Problem> {
    let front = u16::from(plan.armour.at(location, false));
    let rear = u16::from(plan.armour.at(location, true)) * u16::from(location.is_torso());
    let most = match location {
        Location::Head => 9,
        _ => 2 * u16::from(location.structure(plan.tons, plan.quad)),
    };
    match front + rear > most {
        true => Err(Problem::new(format!(
            "{} has {} points of armour, and can carry {most}",
            location.label(plan.quad),
            front + rear
        ))),
        false => Ok(()),
    }
}

/// Refuses what cannot be played. Weight is not checked here: some published mechs break it.
pub fn check(plan: &Blueprint) -> Result<(), Problem> {
    check_chassis(plan)?;
    for (location, frame) in frame(plan).iter() {
        check_armour(plan, location)?;
        check_location(plan, location, frame)?;
    }
    let size = 1 + u8::from(plan.double_heat_sinks);
    if count(plan, |role| role == Role::HeatSink(3 - size)) > 0 {
        return Err(Problem::new("single and double heat sinks cannot be mixed"));
    }
    let (in_slots, all) = (
        count(plan, |role| role == Role::HeatSink(size)),
        plan.heat_sinks,
    );
    if in_slots > all.into() || all > 100 {
        return Err(Problem::new(format!(
            "{all} heat sinks cannot be right: {in_slots} fill slots, and 100 is the limit"
        )));
    }
    let jets = [Role::JumpJet, Role::ImprovedJumpJet].map(|jet| count(plan, |role| role == jet));
    match jets {
        [standard, improved] if standard.min(improved) > 0 => Err(Problem::new(
            "standard and improved jump jets cannot be mixed",
        )),
        [standard, improved] if standard + improved > MAX_JUMP_MP => Err(Problem::new(format!(
            "a mech has at most {MAX_JUMP_MP} jump jets, not {}",
            standard + improved
        ))),
        _ => Ok(()),
    }
}

fn check_location(plan: &Blueprint, location: Location, frame: &[Part]) -> Result<(), Problem> {
    let (slots, label) = (&plan.slots.0[location], location.label(plan.quad));
    let room = location.slots(plan.quad);
    if slots.len() > room {
        return Err(Problem::new(format!(
            "{label} has {room} critical slots, and its contents fill {}",
            slots.len()
        )));
    }
    let is_arm = Locations::ARMS.has(location) && !plan.quad;
    for &part in frame.iter().chain(slots) {
        let count = |parts: &[Part]| parts.iter().filter(|&&other| other == part).count();
        let (found, wanted) = (count(slots), count(frame));
        let is_forearm = matches!(part.role(), Some(Role::Actuator(Joint::Lower | Joint::Tip)));
        if is_frame(part) && found != wanted && !(is_arm && is_forearm && found == 1) {
            return Err(Problem::new(format!(
                "{label} has {found} slots of {part}, and must have {wanted}"
            )));
        }
        if matches!(part.role(), Some(Role::Hatchet | Role::Sword)) && !is_arm {
            return Err(Problem::new(format!("a {part} must be in an arm")));
        }
    }
    Ok(())
}

/// The slots and kilos of gear whose size depends on the mech.
pub fn scaled(gear: &Gear, plan: &Blueprint, computed_kilos: u32) -> (usize, u32) {
    let tons = u32::from(plan.tons);
    let whole_tons = |tons: u32| (tons.max(1) as usize, 1000 * tons.max(1));
    match (gear.role, gear.clan) {
        (Role::Hatchet, _) => whole_tons(tons.div_ceil(15)),
        (Role::Sword, _) => (tons.div_ceil(15) as usize, half_tons_up(50 * tons)),
        (Role::Masc, false) => whole_tons((tons + 10) / 20),
        (Role::Masc, true) => whole_tons((2 * tons + 25) / 50),
        (_, false) => whole_tons(computed_kilos.div_ceil(4000)),
        (_, true) => whole_tons(computed_kilos.div_ceil(5000)),
    }
}

fn half_tons_up(kilos: u32) -> u32 {
    kilos.next_multiple_of(500)
}

fn engine_kilos(plan: &Blueprint) -> u32 {
    /// Of a standard fusion engine, for ratings from 10 to 400 in fives.
    #[rustfmt::skip]
    const HALF_TONS: [u8; 79] = [
        1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6,
        7, 7, 8, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 12, 14, 14, 15, 15, 16, 17,
        17, 18, 19, 20, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 31, 32, 33, 35, 36, 38,
        39, 41, 43, 45, 47, 49, 51, 54, 57, 59, 63, 66, 69, 73, 77, 82, 87, 92, 98, 105,
    ];
    let quarters = match plan.engine {
        Engine::Compact => 6,
        Engine::Standard => 4,
        Engine::Light => 3,
        Engine::Xl | Engine::ClanXl => 2,
    };
    half_tons_up(u32::from(HALF_TONS[rating(plan) as usize / 5 - 2]) * 125 * quarters)
}

impl Design {
    /// The tonnage that its parts leave unused; negative if it is overweight.
    pub fn free_tons(&self) -> f64 {
        f64::from(self.tons()) - f64::from(self.kilos()) / 1000.0
    }

    /// How many heat sinks its engine can hold, and how many fill slots.
    pub(in crate::mech) fn room_for_heat_sinks(&self) -> (usize, usize) {
        let in_slots = count(&self.blueprint, |role| matches!(role, Role::HeatSink(_)));
        (rating(&self.blueprint) as usize / 25, in_slots)
    }

    /// What all its parts weigh.
    pub(crate) fn kilos(&self) -> u32 {
        let plan = &self.blueprint;
        let tons = u32::from(plan.tons);
        let slots_of = |name| {
            let (part, items) = (named(name, false), self.items.iter());
            items.filter(|item| item.part == part).count()
        };
        let structure = half_tons_up(tons * if slots_of("Endo Steel") > 0 { 50 } else { 100 });
        let percent = match slots_of("Ferro-Fibrous") {
            8.. => 112,
            1.. => 120,
            0 if slots_of("Light Ferro-Fibrous") > 0 => 106,
            0 if slots_of("Heavy Ferro-Fibrous") > 0 => 124,
            0 => 100,
        };
        let armour = 500 * (100 * u32::from(plan.armour.total())).div_ceil(8 * percent);
        let gyro = rating(plan).div_ceil(100)
            * match plan.gyro {
                Gyro::Xl => 500,
                Gyro::Standard => 1000,
                Gyro::Compact => 1500,
                Gyro::HeavyDuty => 2000,
            };
        let cockpit = if plan.cockpit == Cockpit::Small {
            2000
        } else {
            3000
        };
        let sinks = 1000 * u32::from(plan.heat_sinks.saturating_sub(FREE_HEAT_SINKS));
        let jet = 500 << (u8::from(tons > 55) + u8::from(tons > 85));
        let weapons = self.mounts.iter().map(|mount| mount.weapon);
        let computed = weapons.filter(|weapon| weapon.family.takes_computer());
        let computed = computed.map(|weapon| u32::from(weapon.kilos)).sum();
        let items = self.items.iter().map(|item| match item.part {
            Part::Weapon { weapon, .. } => weapon.kilos.into(),
            Part::Ammunition(bin) => 1000 >> u8::from(bin.half),
            Part::Gear(gear) if gear.role == Role::JumpJet => jet,
            Part::Gear(gear) if gear.role == Role::ImprovedJumpJet => 2 * jet,
            Part::Gear(gear) if gear.slots == 0 => scaled(gear, plan, computed).1,
            Part::Gear(gear) => gear.kilos.into(),
        });
        structure + engine_kilos(plan) + gyro + cockpit + sinks + armour + items.sum::<u32>()
    }
}
