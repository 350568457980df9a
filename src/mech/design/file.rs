//! Our own design files: short TOML, from which the critical slots are laid out.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::blueprint::{Blueprint, Cockpit, Engine, Gyro, TechBase};

use super::{Design, construction, layout, vehicle_file};
use crate::base::problem::Problem;
use crate::mech::board::Motive;
use crate::mech::equipment::{Frame, Plating};
use crate::mech::rules::Location;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub base: Option<Spanned<String>>,
    chassis: Option<String>,
    model: Option<String>,
    year: Option<u16>,
    tech: Option<TechBase>,
    quad: Option<bool>,
    motive: Option<Motive>,
    tons: Option<Spanned<u8>>,
    #[serde(alias = "cruise")]
    walk: Option<Spanned<u8>>,
    pub jump: Option<Spanned<u8>>,
    pub improved_jump_jets: Option<bool>,
    engine: Option<Engine>,
    gyro: Option<Gyro>,
    cockpit: Option<Cockpit>,
    pub heat_sinks: Option<Spanned<u8>>,
    double_heat_sinks: Option<bool>,
    pub endo_steel: Option<bool>,
    pub structure: Option<StructureType>,
    pub triple_strength: Option<bool>,
    #[serde(alias = "armor_type")]
    pub armour_type: Option<ArmourType>,
    pub no_hand: Option<Vec<Location>>,
    pub no_lower_arm: Option<Vec<Location>>,
    #[serde(default, alias = "armor")]
    armour: BTreeMap<Location, Spanned<Points>>,
    #[serde(default)]
    pub equipment: Lists,
    #[serde(default)]
    pub remove: Lists,
    #[serde(default)]
    pub add: Lists,
}

pub type Lists = BTreeMap<Location, Vec<Spanned<String>>>;

pub fn entries(lists: &Lists) -> impl Iterator<Item = (Location, &Spanned<String>)> {
    let lists = lists.iter();
    lists.flat_map(|(&location, list)| list.iter().map(move |entry| (location, entry)))
}

impl File {
    /// Refuses the keys and the locations of the other kind of unit.
    fn check_kind(&self, motive: Motive, text: &str) -> Result<(), Problem> {
        let of_mechs = [
            ("quad", self.quad.is_some()),
            ("jump", self.jump.is_some()),
            ("improved_jump_jets", self.improved_jump_jets.is_some()),
            ("gyro", self.gyro.is_some()),
            ("cockpit", self.cockpit.is_some()),
            ("heat_sinks", self.heat_sinks.is_some()),
            ("double_heat_sinks", self.double_heat_sinks.is_some()),
            ("endo_steel", self.endo_steel.is_some()),
            ("structure", self.structure.is_some()),
            ("triple_strength", self.triple_strength.is_some()),
            ("no_hand", self.no_hand.is_some()),
            ("no_lower_arm", self.no_lower_arm.is_some()),
        ];
        if let Some((key, _)) = of_mechs.iter().find(|it| it.1 && motive.is_vehicle()) {
            return Err(Problem::new(format!("a vehicle has no `{key}`")));
        }
        let lists = [&self.equipment, &self.remove, &self.add]
            .into_iter()
            .flatten();
        let mut places = (self
            .armour
            .iter()
            .map(|(&at, points)| (at, Some(points.span()))))
        .chain(lists.map(|(&at, list)| (at, list.first().map(Spanned::span))));
        let Some((at, span)) = places.find(|(at, _)| at.is_of_a_vehicle() != motive.is_vehicle())
        else {
            return Ok(());
        };
        let problem = Problem::new(match motive {
            Motive::Legs => format!("a mech has no {at}; a vehicle needs `motive`"),
            _ => format!("a vehicle has no {at}"),
        });
        Err(span.map_or(problem.clone(), |it| problem.at_offset(text, it.start)))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(
    untagged,
    expecting = "armour must be a number of points, or [front, rear] for a torso"
)]
enum Points {
    Front(u8),
    Both([u8; 2]),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArmourType {
    Standard,
    FerroFibrous,
    LightFerroFibrous,
    HeavyFerroFibrous,
    Stealth,
    FerroLamellor,
    Reflective,
    Reactive,
    BallisticReinforced,
    Hardened,
    HeatDissipating,
    ImpactResistant,
    AntiPenetrative,
    Commercial,
    Industrial,
    Primitive,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StructureType {
    Standard,
    EndoSteel,
    EndoComposite,
    Composite,
    Reinforced,
    Industrial,
}

impl ArmourType {
    fn plating(self) -> Plating {
        match self {
            ArmourType::FerroLamellor => Plating::FerroLamellor,
            ArmourType::Reflective => Plating::Reflective,
            ArmourType::Reactive => Plating::Reactive,
            ArmourType::BallisticReinforced => Plating::BallisticReinforced,
            ArmourType::Hardened => Plating::Hardened,
            ArmourType::HeatDissipating => Plating::HeatDissipating,
            ArmourType::ImpactResistant => Plating::ImpactResistant,
            ArmourType::AntiPenetrative => Plating::AntiPenetrative,
            ArmourType::Commercial => Plating::Commercial,
            ArmourType::Industrial => Plating::Industrial,
            ArmourType::Primitive => Plating::Primitive,
            _ => Plating::Standard,
        }
    }
}

impl Design {
    /// Reads a design file. `base` finds the unit that a variant derives from.
    pub(crate) fn from_toml(
        text: &str,
        base: &mut dyn FnMut(&str) -> Result<Design, Problem>,
    ) -> Result<Design, Problem> {
        let file: File = toml::from_str(text).map_err(|error| {
            let mut problem = Problem::from_toml(&error, text);
            for (jargon, words) in [("u8", "a whole number up to 255"), ("u16", "a year")] {
                let [jargon, words] = [jargon, words].map(|it| format!("expected {it}"));
                problem.message = problem.message.replace(&jargon, &words);
            }
            problem
        })?;
        let base = match &file.base {
            Some(name) => Some(base(name.get_ref()).map_err(at(text, name))?),
            None => None,
        };
        let plan = chassis(&file, base.as_ref(), text)?;
        let design = match plan.motive {
            Motive::Legs => Design::new(layout::lay_out(plan, base, &file, text)?)?,
            _ => vehicle_file::design(plan, &file, text)?,
        };
        if design.stealth && design.intact.ecm_radius == 0 {
            return Err(Problem::new("stealth armour needs an ECM Suite"));
        }
        if design.is_vehicle() {
            return Ok(design);
        }
        if design.triple_strength && design.intact.masc {
            return Err(Problem::new(
                "MASC and triple strength myomer cannot be combined",
            ));
        }
        for gear in design.gear() {
            let pieces = design.gear().filter(|&other| other == gear).count();
            if gear.pieces > 0 && pieces != usize::from(gear.pieces) {
                return Err(Problem::new(format!(
                    "{} fills {} slots, each listed in its own location, not {pieces}",
                    gear.name, gear.pieces
                )));
            }
        }
        design.check_weight(design.kilos()).map(|()| design)
    }

    pub(super) fn check_weight(&self, kilos: u32) -> Result<(), Problem> {
        match kilos > 1000 * u32::from(self.tons()) {
            true => Err(Problem::new(format!(
                "{} is overweight: its parts weigh {} tons, and it can carry {}",
                self.name,
                f64::from(kilos) / 1000.0,
                self.tons()
            ))),
            false => Ok(()),
        }
    }
}

/// Puts a problem on the line of a value.
pub fn at<T>(text: &str, value: &Spanned<T>) -> impl FnOnce(Problem) -> Problem {
    let start = value.span().start;
    move |problem| problem.at_offset(text, start)
}

/// Everything but the slots.
fn chassis(file: &File, base: Option<&Design>, text: &str) -> Result<Blueprint, Problem> {
    let required = [
        ("chassis", base.is_some() || file.chassis.is_some()),
        ("tons", base.is_some() || file.tons.is_some()),
        ("walk", base.is_some() || file.walk.is_some()),
        ("armour", base.is_some() || !file.armour.is_empty()),
        // A variant needs a name of its own, or results could not tell it from its base.
        ("model", base.is_none() || file.model.is_some()),
    ];
    if let Some((key, _)) = required.iter().find(|(_, is_given)| !is_given) {
        return Err(Problem::new(format!("missing key `{key}`")));
    }
    let fresh = || Blueprint {
        heat_sinks: file.engine.unwrap_or_default().free_heat_sinks(),
        ..Blueprint::default()
    };
    let mut plan = base.map_or_else(fresh, |base| base.blueprint.clone());
    let number = |value: &Option<Spanned<u8>>, old| value.as_ref().map_or(old, |n| *n.get_ref());
    if let Some(chassis) = &file.chassis {
        (plan.chassis, plan.clan_name) = (chassis.trim().to_owned(), None);
    }
    if let Some(model) = &file.model {
        model.trim().clone_into(&mut plan.model);
    }
    if let Some(tech) = file.tech {
        plan.tech = tech;
        match tech {
            TechBase::Clan => plan.free_case = Location::ALL.to_vec(),
            TechBase::InnerSphere => plan.free_case.clear(),
            TechBase::Mixed => {}
        }
    }
    plan.motive = file.motive.unwrap_or(plan.motive);
    if base.is_some_and(|it| it.is_vehicle() != plan.motive.is_vehicle()) {
        return Err(Problem::new(
            "a mech and a vehicle cannot derive from each other",
        ));
    }
    file.check_kind(plan.motive, text)?;
    plan.year = file.year.or(plan.year);
    plan.quad = file.quad.unwrap_or(plan.quad);
    plan.tons = number(&file.tons, plan.tons);
    plan.walk = number(&file.walk, plan.walk);
    plan.engine = match file.engine {
        Some(Engine::Xl) if plan.tech == TechBase::Clan => Engine::ClanXl,
        Some(Engine::Xxl) if plan.tech == TechBase::Clan => Engine::ClanXxl,
        engine => engine.unwrap_or(plan.engine),
    };
    plan.gyro = file.gyro.unwrap_or(plan.gyro);
    plan.plating = file
        .armour_type
        .map_or(plan.plating, |kind| [kind.plating(); 8]);
    plan.frame = match file.structure {
        Some(_) if file.endo_steel.is_some() => {
            return Err(Problem::new("give `structure` or `endo_steel`, not both"));
        }
        None if file.endo_steel != Some(true) => plan.frame,
        Some(StructureType::Composite) => Frame::Composite,
        Some(StructureType::Reinforced) => Frame::Reinforced,
        Some(StructureType::Industrial) => Frame::Industrial,
        _ => Frame::Standard,
    };
    plan.cockpit = file.cockpit.unwrap_or(plan.cockpit);
    plan.heat_sinks = number(&file.heat_sinks, plan.heat_sinks);
    plan.double_heat_sinks = file.double_heat_sinks.unwrap_or(plan.double_heat_sinks);
    plan.laser_heat_sinks &= plan.double_heat_sinks;
    let at_a_crawl = Blueprint {
        walk: 1,
        ..plan.clone()
    };
    if !plan.motive.is_vehicle() {
        construction::check_chassis(&at_a_crawl)
            .map_err(|problem| on(text, &file.tons, problem))?;
        construction::check_chassis(&plan).map_err(|problem| on(text, &file.walk, problem))?;
    }
    for (&location, points) in &file.armour {
        match (*points.get_ref(), location.is_torso()) {
            (Points::Front(front), false) => *plan.armour.at_mut(location, false) = front,
            (Points::Both([front, rear]), true) => {
                *plan.armour.at_mut(location, false) = front;
                *plan.armour.at_mut(location, true) = rear;
            }
            (_, torso) => {
                let form = if torso { "[front, rear]" } else { "one number" };
                let problem = Problem::new(format!("the armour of {location} is {form}"));
                return Err(at(text, points)(problem));
            }
        }
        match location {
            Location::Turret => plan.turrets = plan.turrets.max(1),
            Location::FrontTurret => plan.turrets = 2,
            Location::Body => return Err(at(text, points)(Problem::new("the body has no armour"))),
            _ if location.is_of_a_vehicle() => {}
            _ => construction::check_armour(&plan, location).map_err(at(text, points))?,
        }
    }
    Ok(plan)
}

/// Puts a problem on the line of a key, if the file has it.
pub fn on(text: &str, key: &Option<Spanned<u8>>, problem: Problem) -> Problem {
    match key {
        Some(value) => at(text, value)(problem),
        None => problem,
    }
}
