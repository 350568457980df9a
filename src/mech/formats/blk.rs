//! `.blk` files: blocks of `<Tag>`, one value a line, and `</Tag>`.

use super::{Refusals, item_names, lines, number};
use crate::base::problem::{Problem, excerpt};
use crate::mech::board::Motive;
use crate::mech::design::{
    Blueprint, Design, Engine, Listing, TechBase, most_tons, names, suits_a_vehicle,
};
use crate::mech::equipment::{Part, Plating, Role, spelling};
use crate::mech::rules::Location;

/// A piece of the file with its line number.
type Placed<'a> = (usize, &'a str);

struct Block<'a> {
    /// As `spelling::key` writes it.
    tag: String,
    line: usize,
    values: Vec<Placed<'a>>,
}

struct Blocks<'a>(Vec<Block<'a>>);

pub(super) fn is_blk(text: &str) -> bool {
    let first = lines(text).find(|(_, line)| !line.is_empty());
    let is_a_tag = |line: &str| {
        ["<unittype>", "<blockversion>"]
            .iter()
            .any(|it| line.eq_ignore_ascii_case(it))
    };
    first.is_some_and(|(_, line)| line.starts_with('<'))
        && lines(text).any(|(_, line)| is_a_tag(line))
}

pub(super) fn blk_names(text: &str) -> Vec<String> {
    let plan = Blocks::read(text).identity();
    plan.map_or(Vec::new(), |it| names(&it.chassis, None, &it.model))
}

impl Design {
    pub(crate) fn from_blk(text: &str) -> Result<Design, Problem> {
        let (blocks, mut refusals) = (Blocks::read(text), Refusals::default());
        let mut plan = blocks.identity()?;
        blocks.read_chassis(&mut plan)?;
        blocks.read_systems(&mut plan, &mut refusals)?;
        blocks.read_armour(&mut plan)?;
        blocks.read_equipment(&mut plan, &mut refusals)?;
        refusals.check("")?;
        let written = plan.slots.0.clone();
        Ok(Design::try_from(plan)?.written_as(written))
    }
}

fn refusal(what: &str, line: usize) -> Problem {
    Problem::unsupported(format!("not supported: {what}")).at_line(line)
}

/// What a value of `UnitType` stands for, if it is not a combat vehicle.
fn other_kind(unit_type: &str) -> Option<String> {
    let kind = match spelling::key(unit_type).as_str() {
        "tank" | "vtol" => return None,
        "supporttank" | "largesupporttank" | "supportvtol" | "fixedwingsupport" => {
            "a support vehicle"
        }
        "infantry" => "infantry",
        "battlearmor" => "battle armour",
        "protomech" | "protomek" => "a ProtoMech",
        "aero" | "aerospacefighter" | "convfighter" => "a fighter",
        _ => return Some(format!("a unit of the type {}", excerpt(unit_type))),
    };
    Some(kind.to_owned())
}

/// The part on one line of a block of equipment.
fn part(line: &str) -> Option<Part> {
    let line = line
        .to_ascii_lowercase()
        .replace(":omni", "")
        .replace("(st)", "(t)");
    // A name with no tech base is the Inner Sphere's, even on a Clan chassis.
    spelling::find(&line, false)
}

impl<'a> Blocks<'a> {
    fn read(text: &'a str) -> Blocks<'a> {
        let (mut blocks, mut is_open) = (Vec::<Block>::new(), false);
        for (number, line) in lines(text).filter(|(_, line)| !line.is_empty()) {
            let tag = line
                .strip_prefix('<')
                .and_then(|it| it.strip_suffix('>'))
                .filter(|it| !it.contains('>'));
            match (tag, blocks.last_mut()) {
                (Some(tag), _) if tag.starts_with('/') => is_open = false,
                (Some(tag), _) => {
                    blocks.push(Block {
                        tag: spelling::key(tag),
                        line: number,
                        values: Vec::new(),
                    });
                    is_open = true;
                }
                (None, Some(block)) if is_open => block.values.push((number, line)),
                (None, _) => {}
            }
        }
        Blocks(blocks)
    }

    fn block(&self, tag: &str) -> Option<&Block<'a>> {
        let tag = spelling::key(tag);
        self.0.iter().find(|it| it.tag == tag)
    }

    fn get(&self, tag: &str) -> Option<Placed<'a>> {
        self.block(tag)?.values.first().copied()
    }

    fn required(&self, tag: &str) -> Result<Placed<'a>, Problem> {
        self.get(tag)
            .ok_or_else(|| Problem::new(format!("the vehicle file gives no `<{tag}>`")))
    }

    /// A number that is 0 if it is left out, with its line.
    fn code(&self, tag: &str) -> Result<(usize, i32), Problem> {
        let (line, value) = self.get(tag).unwrap_or((0, "0"));
        Ok((
            line,
            number(&format!("the `<{tag}>`"), value).map_err(|it| it.at_line(line))?,
        ))
    }

    /// A blueprint with only its names.
    fn identity(&self) -> Result<Blueprint, Problem> {
        let model = self
            .get("Model")
            .map(|it| it.1)
            .filter(|it| !it.eq_ignore_ascii_case("(Standard)"));
        Ok(Blueprint {
            chassis: self.required("Name")?.1.to_owned(),
            model: model.unwrap_or("").to_owned(),
            ..Blueprint::default()
        })
    }

    fn read_chassis(&self, plan: &mut Blueprint) -> Result<(), Problem> {
        let (line, unit_type) = self.required("UnitType")?;
        if let Some(kind) = other_kind(unit_type) {
            return Err(refusal(&kind, line));
        }
        let (line, motion) = self.required("motion_type")?;
        plan.motive = match spelling::key(motion).as_str() {
            "tracked" => Motive::Tracked,
            "wheeled" => Motive::Wheeled,
            "hover" => Motive::Hover,
            "vtol" => Motive::Vtol,
            "wige" => return Err(refusal("WiGE movement", line)),
            _ => {
                return Err(refusal(
                    &format!("{} movement", excerpt(motion).to_lowercase()),
                    line,
                ));
            }
        };
        let (line, tons) = self.required("tonnage")?;
        plan.tons = match number::<f64>("a vehicle's tons", tons).map_err(|it| it.at_line(line))? {
            tons if tons > most_tons(plan.motive).into() => {
                return Err(refusal("a superheavy vehicle", line));
            }
            whole if whole >= 1.0 && whole.fract() == 0.0 => whole as u8,
            _ => {
                return Err(Problem::new(format!(
                    "a vehicle weighs whole tons, not `{}`",
                    excerpt(tons)
                ))
                .at_line(line));
            }
        };
        if let (line, 1..) = self.code("trailer")? {
            return Err(refusal("a trailer", line));
        }
        let (line, cruise) = self.required("cruiseMP")?;
        plan.walk = number("the cruising MP", cruise).map_err(|it| it.at_line(line))?;
        plan.year = self.get("year").and_then(|(_, year)| year.parse().ok());
        let tech = self
            .get("type")
            .map_or(String::new(), |it| spelling::key(it.1));
        plan.tech = match tech {
            _ if tech.starts_with("mixed") => TechBase::Mixed,
            _ if tech.starts_with("clan") => TechBase::Clan,
            _ => TechBase::InnerSphere,
        };
        Ok(())
    }

    fn read_systems(&self, plan: &mut Blueprint, refusals: &mut Refusals) -> Result<(), Problem> {
        use Engine::{Compact, Fission, FuelCell, Ice, Light, Standard, Xl, Xxl};
        let (line, code) = self.code("engine_type")?;
        let engines = [Standard, Ice, Xl, Xxl, Light, Compact, FuelCell, Fission];
        match usize::try_from(code).ok().and_then(|it| engines.get(it)) {
            Some(&engine) => plan.engine = engine,
            None => refusals.add(&format!("an engine of type {code}"), line),
        }
        let (line, code) = self.code("armor_type")?;
        plan.plating = [match code {
            0 | 1 | 5 | 6 | 8 | 22 => Plating::Standard,
            2 => Plating::Reactive,
            3 => Plating::Reflective,
            4 => Plating::Hardened,
            16 => Plating::FerroLamellor,
            26 => Plating::BallisticReinforced,
            _ => {
                refusals.add(&format!("armour of type {code}"), line);
                Plating::Standard
            }
        }; 8];
        if [8, 22].contains(&code) {
            plan.slots.0[Location::Body].extend(spelling::find("Vehicular Stealth", false));
        }
        if let (line, code @ 1..) = self.code("internal_type")? {
            refusals.add(&format!("structure of type {code}"), line);
        }
        Ok(())
    }

    fn read_armour(&self, plan: &mut Blueprint) -> Result<(), Problem> {
        let (line, _) = self.required("armor")?;
        let values = self.block("armor").map_or(&[][..], |it| &it.values);
        plan.turrets = values.len().saturating_sub(plan.locations().len()).min(2) as u8;
        if values.len() != plan.locations().len() {
            let message = format!(
                "a {} vehicle does not have {} armoured locations",
                plan.motive.name(),
                values.len()
            );
            return Err(Problem::new(message).at_line(line));
        }
        for (&at, &(line, points)) in plan.locations().iter().zip(values) {
            *plan.armour.at_mut(at, false) =
                number("points of armour", points).map_err(|it| it.at_line(line))?;
        }
        Ok(())
    }

    fn read_equipment(&self, plan: &mut Blueprint, refusals: &mut Refusals) -> Result<(), Problem> {
        plan.slots.1 = Listing::ByItem;
        for block in self.0.iter().filter(|it| !it.values.is_empty()) {
            let Some(place) = block.tag.strip_suffix("equipment") else {
                continue;
            };
            let place = if place == "rearturret" {
                "turret"
            } else {
                place
            };
            let is_it = |at: &Location| spelling::key(at.code()) == place && plan.has_location(*at);
            let Some(at) = Location::OF_VEHICLES.into_iter().find(is_it) else {
                let message = format!(
                    "the vehicle has no `{}` to hold this equipment",
                    excerpt(place)
                );
                return Err(Problem::new(message).at_line(block.line));
            };
            for &(line, name) in &block.values {
                match part(name) {
                    // The type of the armour has said so already.
                    Some(part)
                        if matches!(
                            part.role(),
                            Some(Role::Stealth | Role::Reactive | Role::Filler)
                        ) => {}
                    Some(part) if suits_a_vehicle(part) => plan.slots.0[at].push(part),
                    Some(part) => refusals.add(&format!("{part} on a vehicle"), line),
                    None => {
                        let name = name.replace(":OMNI", "").replace("(ST)", "");
                        item_names::obstacles(&name)
                            .iter()
                            .for_each(|it| refusals.add(it, line));
                    }
                }
            }
        }
        Ok(())
    }
}
