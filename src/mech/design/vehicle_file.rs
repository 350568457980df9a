//! The design files of vehicles, and what a vehicle's parts weigh.

use super::Design;
use super::blueprint::{Blueprint, Engine, Listing, TechBase, counted};
use super::construction::named;
use super::file::{ArmourType, File, at, entries};
use super::weight::{bulk, engine_of_rating, half_tons_up};
use crate::base::problem::Problem;
use crate::mech::board::Motive;
use crate::mech::equipment::{Harm, Part, Role, spelling};
use crate::mech::rules::Location;

const STEALTH: &str = "Vehicular Stealth Armour";

/// Finishes `plan`, which has the file's chassis and armour, and its base's equipment.
pub(super) fn design(mut plan: Blueprint, file: &File, text: &str) -> Result<Design, Problem> {
    let clan = plan.tech == TechBase::Clan;
    (plan.slots.1, plan.heat_sinks) = (Listing::ByItem, 0);
    plan.free_case.clear();
    for &location in file.equipment.keys() {
        plan.slots.0[location].clear();
    }
    for (location, entry) in entries(&file.remove) {
        let (count, name) = counted(entry.get_ref());
        let part = spelling::find_or_suggest(name, clan).map_err(at(text, entry))?;
        for _ in 0..count {
            let missing = || {
                at(text, entry)(Problem::new(format!(
                    "its {location} has no {part} to remove"
                )))
            };
            let place = plan.slots.0[location]
                .iter()
                .position(|&it| it == part)
                .ok_or_else(missing)?;
            plan.slots.0[location].remove(place);
        }
    }
    for (location, entry) in entries(&file.equipment).chain(entries(&file.add)) {
        let (count, name) = counted(entry.get_ref());
        let part = spelling::find_or_suggest(name, clan).map_err(at(text, entry))?;
        if matches!(part, Part::Weapon { rear: true, .. }) {
            return Err(at(text, entry)(Problem::new(
                "a vehicle's weapon that faces the rear goes in `rear`",
            )));
        }
        plan.slots.0[location].extend(std::iter::repeat_n(part, count));
    }
    if let Some(kind) = file.armour_type {
        let body = &mut plan.slots.0[Location::Body];
        body.retain(|it| it.role() != Some(Role::Stealth));
        body.extend((kind == ArmourType::Stealth).then(|| named(STEALTH, false)));
    }
    let design = Design::new(plan)?;
    // A base may carry troops or cargo, which a design does not record.
    if file.base.is_none() {
        design.check_weight(kilos(&design, file.armour_type)?)?;
    }
    Ok(design)
}

/// What its suspension takes off the rating that its engine needs.
fn suspension(motive: Motive, tons: u8) -> u32 {
    let band = usize::from(tons.div_ceil(10).clamp(1, 5) - 1);
    match motive {
        Motive::Wheeled => 20,
        Motive::Hover => [40, 85, 130, 175, 235][band],
        Motive::Vtol => [50, 95, 140][band.min(2)],
        _ => 0,
    }
}

fn kilos(design: &Design, armour: Option<ArmourType>) -> Result<u32, Problem> {
    let (plan, tons) = (&design.blueprint, u32::from(design.tons()));
    let rating = (tons * u32::from(plan.walk)).saturating_sub(suspension(plan.motive, plan.tons));
    let unrated = || {
        Problem::new(format!(
            "no engine gives {tons} tons {} cruising MP",
            plan.walk
        ))
    };
    let engine =
        engine_of_rating(plan.engine, rating.max(10).next_multiple_of(5)).ok_or_else(unrated)?;
    let is_reactor = !matches!(plan.engine, Engine::Ice | Engine::FuelCell);
    let engine = if is_reactor {
        half_tons_up(3 * engine / 2)
    } else {
        engine
    };
    let item = |part: Part| match part {
        Part::Weapon { weapon, .. } => weapon.kilos.into(),
        Part::Ammunition(bin) => 1000 >> u8::from(bin.half),
        Part::Gear(gear) => bulk(gear, plan).1 + half_tons_up(u32::from(gear.share) * tons),
    };
    let in_turret =
        |at| half_tons_up(plan.slots.0[at].iter().map(|&it| item(it)).sum::<u32>() / 10);
    let beams = design
        .mounts
        .iter()
        .map(|it| it.weapon)
        .filter(|it| it.shots == 0 && it.family.harm() == Harm::Energy);
    // Its sinks must take all the heat of its energy weapons.
    let heat: u32 = beams.clone().map(|it| u32::from(it.heat)).sum();
    let amplifiers = half_tons_up(beams.map(|it| u32::from(it.kilos)).sum::<u32>() / 10)
        * u32::from(!is_reactor);
    let lightness = match (armour, plan.tech) {
        (Some(ArmourType::FerroFibrous), TechBase::Clan) => 9600,
        (Some(ArmourType::FerroFibrous), _) => 8960,
        (Some(ArmourType::LightFerroFibrous), _) => 8480,
        (Some(ArmourType::HeavyFerroFibrous), _) => 9920,
        _ => plan.plating[0].lightness(),
    };
    let (structure, controls) = (half_tons_up(100 * tons), half_tons_up(50 * tons));
    Ok(structure * (1 + u32::from(plan.motive.slips()))
        + controls
        + engine
        + amplifiers
        + 1000 * heat.saturating_sub(plan.engine.free_heat_sinks().into())
        + in_turret(Location::Turret)
        + in_turret(Location::FrontTurret)
        + 500 * (1000 * u32::from(plan.armour.total())).div_ceil(lightness)
        + design.items.iter().map(|it| item(it.part)).sum::<u32>())
}
