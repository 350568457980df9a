//! The construction rules: what any mech must have.

use super::blueprint::{Blueprint, Cockpit, Gyro};
use crate::base::problem::Problem;
use crate::mech::equipment::{Joint, Part, Role, spelling};
use crate::mech::rules::{ByLocation, Location, Locations};

const TOP_RATING: u32 = 500;
/// An engine rated above this is large, and fills two more slots.
const TOP_USUAL_RATING: u32 = 400;
const MAX_WALK_MP: u8 = 20;
/// What improved jets give the fastest mech.
const MAX_JUMP_MP: usize = 30;

/// The gear that code names.
pub fn named(name: &str, clan: bool) -> Part {
    spelling::find(name, clan).expect("code asks for listed gear")
}

pub fn rating(plan: &Blueprint) -> u32 {
    let rating = u32::from(plan.tons) * u32::from(plan.walk);
    match plan.cockpit.is_primitive() {
        true => (6 * rating).div_ceil(5).next_multiple_of(5),
        false => rating,
    }
}

/// The heat sinks that need no slot.
pub fn sinks_in_engine(plan: &Blueprint) -> usize {
    rating(plan) as usize / 25
}

/// The slots that the chassis itself fills, with arms that end at the elbow.
pub fn frame(plan: &Blueprint) -> ByLocation<Vec<Part>> {
    let (centre, side) = plan.engine.slots();
    let centre = centre + 2 * usize::from(rating(plan) > TOP_USUAL_RATING);
    let (life_support, seats) = match plan.cockpit {
        Cockpit::TorsoMounted => (0, 0),
        Cockpit::Small => (1, 1),
        Cockpit::CommandConsole | Cockpit::Interface | Cockpit::QuadVee => (2, 2),
        _ => (2, 1),
    };
    let in_torso = usize::from(plan.cockpit == Cockpit::TorsoMounted);
    ByLocation::from_fn(|location| {
        let parts: &[(&str, usize)] = match location {
            Location::Head => &[
                ("Life Support", life_support),
                ("Sensors", 2),
                ("Cockpit", seats),
            ],
            Location::CentreTorso => &[
                ("Engine", centre),
                ("Gyro", plan.gyro.slots()),
                ("Cockpit", in_torso),
                ("Sensors", in_torso),
            ],
            Location::LeftTorso | Location::RightTorso => {
                &[("Engine", side), ("Life Support", in_torso)]
            }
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
        let is_possible = |&walk: &u8| {
            rating(&Blueprint {
                walk,
                ..plan.clone()
            }) <= TOP_RATING
        };
        let most = (1..=MAX_WALK_MP).rfind(is_possible).unwrap_or(1);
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
    let vehicle_gear =
        |part: &&Part| matches!(part.role(), Some(Role::ArmouredMotive | Role::Flotation));
    if let Some(part) = plan.slots.0.0.iter().flatten().find(vehicle_gear) {
        return Err(Problem::new(format!("only a vehicle can have the {part}")));
    }
    if plan.gyro == Gyro::None && plan.cockpit != Cockpit::Interface {
        return Err(Problem::new(
            "only a mech with an interface cockpit can do without a gyro",
        ));
    }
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
    let jets = [
        count(plan, |role| {
            matches!(role, Role::JumpJet | Role::PrototypeJumpJet)
        }),
        count(plan, |role| role == Role::ImprovedJumpJet),
    ];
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
