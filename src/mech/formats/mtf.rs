//! `.mtf` files: lines of `key:value`, and a block of critical slots for each location.
//!
//! The mech is built from its slots. The weapon list is only a summary, and is often wrong.

use super::{Refusals, lines, number};
use super::{foreign_by_content, item_names};
use crate::base::problem::{Problem, excerpt};
use crate::mech::design::{Blueprint, Cockpit, Design, Engine, Gyro, TechBase, names, rating};
use crate::mech::equipment::{Frame, Plating, Role, spelling};
use crate::mech::rules::{ByLocation, Location};

/// A piece of the file with its line number.
type Placed<'a> = (usize, &'a str);

/// The file cut into keys and blocks, none of them yet understood.
#[derive(Default)]
struct Sheet<'a> {
    /// Each key as `spelling::key` writes it.
    values: Vec<(String, Placed<'a>)>,
    blocks: ByLocation<Option<Vec<Placed<'a>>>>,
}

pub(super) fn mtf_names(text: &str) -> Vec<String> {
    match Sheet::read(text).identity() {
        Ok(plan) => names(&plan.chassis, plan.clan_name.as_deref(), &plan.model),
        Err(_) => Vec::new(),
    }
}

/// What the file's summary lines claim and its slots contradict. It is played as MegaMek plays it.
pub(super) fn mtf_warnings(text: &str, design: &Design) -> Vec<Problem> {
    let (sheet, mut warnings) = (Sheet::read(text), Vec::new());
    let mut warn = |key, message: &dyn Fn(&str) -> Option<String>| {
        let warning = |(line, value)| Some(Problem::new(message(value)?).at_line(line));
        warnings.extend(sheet.get(key).and_then(warning));
    };
    warn("heat sinks", &|_| {
        let (claimed, (in_engine, in_slots)) =
            (design.blueprint.heat_sinks, design.room_for_heat_sinks());
        let mounted = in_engine + in_slots;
        (usize::from(claimed) > mounted).then(|| {
            format!(
                "`heat sinks` says {claimed}, but only {mounted} are mounted ({in_engine} in the \
                 engine and {in_slots} in slots); all {claimed} are played"
            )
        })
    });
    warn("jump mp", &|claimed| {
        let (claimed, jets) = (excerpt(claimed), design.intact.jets);
        (claimed.parse() != Ok(jets)).then(|| {
            format!(
                "`jump mp` says {claimed}, but the slots hold {jets} jump jets, so it jumps {jets}"
            )
        })
    });
    for (key, claim, has_slots) in [
        ("armor", "stealth", design.stealth),
        ("myomer", "triplestrength", design.triple_strength),
    ] {
        warn(key, &|value| {
            (kind(value, key) == claim && !has_slots).then(|| {
                format!(
                    "`{key}` says {}, but no slot holds it, so it is not played",
                    excerpt(value)
                )
            })
        });
    }
    warnings
}

impl Design {
    pub(crate) fn from_mtf(text: &str) -> Result<Design, Problem> {
        let sheet = Sheet::read(text);
        let mut plan =
            (sheet.identity()).map_err(|problem| foreign_by_content(text).unwrap_or(problem))?;
        let mut refusals = Refusals::default();
        sheet.read_chassis(&mut plan, &mut refusals)?;
        sheet.read_systems(&mut plan, &mut refusals)?;
        sheet.read_slots(&mut plan, &mut refusals)?;
        let rated = sheet.read_engine(&mut plan, &mut refusals)?;
        refusals.check("")?;
        sheet.read_armour(&mut plan)?;
        let (line, walk) = sheet.required("walk mp")?;
        plan.walk = number("the walking MP", walk).map_err(|problem| problem.at_line(line))?;
        let faster = Blueprint {
            walk: plan.walk.saturating_add(1),
            ..plan.clone()
        };
        if !(rating(&plan)..rating(&faster)).contains(&rated.into()) {
            let message = format!(
                "an engine rated {rated} does not give {} tons {} walking MP",
                plan.tons, plan.walk
            );
            return Err(Problem::new(message).at_line(line));
        }
        let written = plan.slots.0.clone();
        Ok(Design::try_from(plan)?.written_as(written))
    }
}

fn heading(key: &str) -> Option<Location> {
    Some(match key {
        "head" => Location::Head,
        "centertorso" | "centretorso" => Location::CentreTorso,
        "lefttorso" => Location::LeftTorso,
        "righttorso" => Location::RightTorso,
        "leftarm" | "frontleftleg" => Location::LeftArm,
        "rightarm" | "frontrightleg" => Location::RightArm,
        "leftleg" | "rearleftleg" => Location::LeftLeg,
        "rightleg" | "rearrightleg" => Location::RightLeg,
        _ => return None,
    })
}

/// A kind of armour, structure or the like, without its tech base and the word `what`.
fn kind(value: &str, what: &str) -> String {
    let key = spelling::key(value.split('(').next().unwrap_or(value));
    let key = key.trim_start_matches("clan").trim_start_matches("is");
    key.trim_end_matches(what).to_owned()
}

fn plating(armour: &str) -> Option<Plating> {
    Some(match kind(armour, "armor").as_str() {
        "standard"
        | "ferrofibrous"
        | "lightferrofibrous"
        | "heavyferrofibrous"
        | "ferrofibrousprototype"
        | "stealth"
        | "heavyindustrial" => Plating::Standard,
        "ferrolamellor" => Plating::FerroLamellor,
        "reflective" => Plating::Reflective,
        "reactive" => Plating::Reactive,
        "ballisticreinforced" => Plating::BallisticReinforced,
        "hardened" => Plating::Hardened,
        "heatdissipating" => Plating::HeatDissipating,
        "impactresistant" => Plating::ImpactResistant,
        "antipenetrativeablation" => Plating::AntiPenetrative,
        "commercial" => Plating::Commercial,
        "industrial" => Plating::Industrial,
        "primitive" => Plating::Primitive,
        _ => return None,
    })
}

/// `value`, followed by the word `what` unless it says so itself.
fn feature(value: &str, what: &str) -> String {
    let value = value.split('(').next().unwrap_or(value).trim();
    let value = value.strip_prefix("IS ").unwrap_or(value);
    match value.to_ascii_lowercase().contains(what) {
        true => value.to_owned(),
        false => format!("{value} {what}"),
    }
}

impl<'a> Sheet<'a> {
    fn read(text: &'a str) -> Sheet<'a> {
        const LONGEST_KEY: usize = 32;
        let mut sheet = Sheet::default();
        let mut block: Option<Location> = None;
        // Old files give the chassis and the model as bare lines after the version.
        let mut bare_keys: &[&str] = &[];
        for (number, line) in lines(text).filter(|(_, line)| !line.is_empty()) {
            let keyed = line.split_once(':').filter(|(key, value)| {
                let is_sized_slot = value
                    .get(..5)
                    .is_some_and(|v| v.eq_ignore_ascii_case("size:"));
                key.len() <= LONGEST_KEY && !is_sized_slot
            });
            if let Some((key, value)) = keyed {
                let key = spelling::key(key);
                block = heading(&key).filter(|_| value.is_empty());
                match (block, key.as_str()) {
                    (Some(location), _) => sheet.blocks[location] = Some(Vec::new()),
                    (None, "version") => bare_keys = &["chassis", "model"],
                    (None, "generator") => {}
                    (None, _) => {
                        bare_keys = &[];
                        sheet.values.push((key, (number, value.trim())));
                    }
                }
            } else if let Some(slots) = block.and_then(|at| sheet.blocks[at].as_mut()) {
                if slots.len() < 12 {
                    slots.push((number, line));
                }
            } else if let [key, rest @ ..] = bare_keys {
                sheet.values.push(((*key).to_owned(), (number, line)));
                bare_keys = rest;
            }
        }
        sheet
    }

    fn all(&self, key: &str) -> impl Iterator<Item = Placed<'a>> {
        let key = spelling::key(key);
        let values = self.values.iter().filter(move |(known, _)| *known == key);
        values.map(|&(_, value)| value)
    }

    fn get(&self, key: &str) -> Option<Placed<'a>> {
        self.all(key).next().filter(|(_, value)| !value.is_empty())
    }

    fn required(&self, key: &str) -> Result<Placed<'a>, Problem> {
        let missing = || Problem::new(format!("the mech file gives no `{key}`"));
        self.get(key).ok_or_else(missing)
    }

    /// A blueprint with only its names.
    fn identity(&self) -> Result<Blueprint, Problem> {
        let (_, chassis) = self.required("chassis")?;
        let bracketed = chassis
            .strip_suffix(')')
            .and_then(|name| name.split_once(" ("));
        let (chassis, clan_name) = match (self.get("clanname"), bracketed) {
            (Some((_, clan)), _) => (chassis, Some(clan)),
            (None, Some((chassis, clan))) => (chassis, Some(clan)),
            (None, None) => (chassis, None),
        };
        let model = self.get("model").map_or("", |(_, model)| model);
        Ok(Blueprint {
            chassis: chassis.to_owned(),
            clan_name: clan_name.map(str::to_owned),
            model: if model.eq_ignore_ascii_case("(Standard)") {
                ""
            } else {
                model
            }
            .to_owned(),
            ..Blueprint::default()
        })
    }

    fn read_chassis(&self, plan: &mut Blueprint, refusals: &mut Refusals) -> Result<(), Problem> {
        let (line, config) = self.required("config")?;
        for word in config.split_whitespace() {
            match word.to_ascii_lowercase().as_str() {
                "biped" | "omni" | "omnimech" | "omnimek" => {}
                "quad" => plan.quad = true,
                "quadvee" => (plan.quad, plan.cockpit) = (true, Cockpit::QuadVee),
                "lam" => {
                    plan.flies = self
                        .get("lam")
                        .is_none_or(|(_, kind)| !kind.eq_ignore_ascii_case("bimodal"))
                }
                _ => refusals.add(word, line),
            }
        }
        let (line, mass) = self.required("mass")?;
        plan.tons = number("a mech's tons", mass).map_err(|problem| problem.at_line(line))?;
        if plan.tons > 100 {
            refusals.add(&format!("a superheavy chassis of {} tons", plan.tons), line);
        }
        plan.year = self.get("era").and_then(|(_, year)| year.parse().ok());
        let (line, tech) = self.get("techbase").unwrap_or((0, "Inner Sphere"));
        let clan_chassis;
        (plan.tech, clan_chassis) = match spelling::key(tech).as_str() {
            "innersphere" | "is" => (TechBase::InnerSphere, false),
            "clan" => (TechBase::Clan, true),
            "mixedischassis" | "mixed" => (TechBase::Mixed, false),
            "mixedclanchassis" => (TechBase::Mixed, true),
            _ => {
                let known = [
                    "Inner Sphere",
                    "Clan",
                    "Mixed (IS Chassis)",
                    "Mixed (Clan Chassis)",
                ];
                return Err(Problem::unknown("tech base", tech, known).at_line(line));
            }
        };
        if clan_chassis {
            plan.free_case = Location::ALL.to_vec();
        }
        if let Some((line, codes)) = self.get("clancaseoptedoutlocs") {
            for code in codes.split(',') {
                let location: Location =
                    code.trim().parse().map_err(|p: Problem| p.at_line(line))?;
                plan.free_case.retain(|&other| other != location);
            }
        }
        Ok(())
    }

    fn read_systems(&self, plan: &mut Blueprint, refusals: &mut Refusals) -> Result<(), Problem> {
        for what in ["structure", "armor", "myomer", "gyro", "cockpit"] {
            let Some((line, value)) = self.get(what) else {
                continue;
            };
            // What these kinds do in play follows from the slots that they fill.
            match (what, kind(value, what).as_str()) {
                (_, "standard")
                | ("structure", "endosteel" | "endosteelprototype" | "endocomposite") => {}
                ("structure", "composite") => plan.frame = Frame::Composite,
                ("structure", "reinforced") => plan.frame = Frame::Reinforced,
                ("structure", "industrial") => plan.frame = Frame::Industrial,
                ("armor", "patchwork") => self.read_patchwork(plan, refusals)?,
                ("armor", _) => match plating(value) {
                    Some(kind) => plan.plating = [kind; 8],
                    None => refusals.add(&feature(value, what), line),
                },
                ("myomer", "triplestrength" | "industrialtriplestrength" | "masc" | "clmasc") => {}
                ("gyro", "xl") => plan.gyro = Gyro::Xl,
                ("gyro", "compact") => plan.gyro = Gyro::Compact,
                ("gyro", "heavyduty") => plan.gyro = Gyro::HeavyDuty,
                ("gyro", "none") => plan.gyro = Gyro::None,
                // With advanced fire control it is a standard one.
                ("cockpit", "industrial") if value.to_ascii_lowercase().contains("(afc)") => {}
                ("cockpit", "small") => plan.cockpit = Cockpit::Small,
                ("cockpit", "industrial") => plan.cockpit = Cockpit::Industrial,
                ("cockpit", "primitive") => plan.cockpit = Cockpit::Primitive,
                ("cockpit", "primitiveindustrial") => plan.cockpit = Cockpit::PrimitiveIndustrial,
                ("cockpit", "torsomounted") => plan.cockpit = Cockpit::TorsoMounted,
                ("cockpit", "commandconsole") => plan.cockpit = Cockpit::CommandConsole,
                ("cockpit", "interface") => plan.cockpit = Cockpit::Interface,
                ("cockpit", "quadvee") => plan.cockpit = Cockpit::QuadVee,
                _ => refusals.add(&feature(value, what), line),
            }
        }
        let (line, sinks) = self.required("heat sinks")?;
        let (count, sort) = sinks.split_once(' ').unwrap_or((sinks, "Single"));
        plan.heat_sinks = number("a count of heat sinks", count).map_err(|p| p.at_line(line))?;
        match kind(sort, "sinks").as_str() {
            "single" | "compact" => {}
            "laser" => (plan.double_heat_sinks, plan.laser_heat_sinks) = (true, true),
            "double" => plan.double_heat_sinks = true,
            _ => refusals.add(&feature(sort, "heat sinks"), line),
        }
        for (line, value) in self.all("nocrit") {
            let (name, place) = value.rsplit_once(':').unwrap_or((value, ""));
            match (kind(name, "").as_str(), place.trim().parse::<Location>()) {
                // Some files repeat their structure and their armour here.
                (
                    "standard" | "" | "industrial" | "primitive" | "commercial" | "composite"
                    | "reinforced",
                    _,
                ) => {}
                ("case" | "clcase", Ok(location)) => plan.free_case.push(location),
                _ => refusals.add(&item_names::plain_name(name), line),
            }
        }
        if let Some((line, kit)) = self.get("heat sink kit") {
            refusals.add(kit, line);
        }
        Ok(())
    }

    /// Each location's line names its own armour, as in `Reactive(Inner Sphere):8`.
    fn read_patchwork(&self, plan: &mut Blueprint, refusals: &mut Refusals) -> Result<(), Problem> {
        for at in Location::ALL {
            let (line, value) = self.armour_line(at.code(), at.label(true))?;
            let name = value.rsplit_once(':').map_or("Standard", |(name, _)| name);
            match plating(name).filter(|_| kind(name, "armor") != "stealth") {
                Some(plating) => plan.plating[at as usize] = plating,
                None => refusals.add(&format!("patchwork {}", feature(name, "armor")), line),
            }
        }
        Ok(())
    }

    fn armour_line(&self, code: &str, quad_code: &str) -> Result<Placed<'a>, Problem> {
        self.get(&format!("{quad_code} armor"))
            .map_or_else(|| self.required(&format!("{code} armor")), Ok)
    }

    fn read_slots(&self, plan: &mut Blueprint, refusals: &mut Refusals) -> Result<(), Problem> {
        for (location, block) in self.blocks.iter() {
            let Some(block) = block else {
                let label = location.label(plan.quad);
                return Err(Problem::new(format!(
                    "the mech file has no slots for {label}"
                )));
            };
            for run in block.chunk_by(|a, b| a.1 == b.1) {
                let (line, name) = run[0];
                let lower = name.to_ascii_lowercase();
                let bare = lower.replace("(armored)", "");
                match spelling::find(&bare, false) {
                    Some(part) => {
                        plan.slots.0[location].extend(run.iter().map(|_| part));
                        plan.armoured.0[location]
                            .extend(run.iter().map(|_| part).filter(|_| bare != lower));
                    }
                    None if spelling::key(name) == "empty" => {}
                    None => {
                        for obstacle in item_names::obstacles(name) {
                            refusals.add(&obstacle, line);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Sets the kind of engine, once the slots are read, and gives its rating.
    fn read_engine(&self, plan: &mut Blueprint, refusals: &mut Refusals) -> Result<u16, Problem> {
        let (line, engine) = self.required("engine")?;
        let (rating, sort) = engine.split_once(' ').unwrap_or((engine, ""));
        let rating: u16 = rating.parse().map_err(|_| {
            let engine = excerpt(engine);
            let message = format!("the engine `{engine}` has no rating, as in `200 Fusion Engine`");
            Problem::new(message).at_line(line)
        })?;
        let side_torso = plan.slots.0[Location::LeftTorso].iter();
        let side_slots = side_torso
            .filter(|part| part.role() == Some(Role::Engine))
            .count();
        let sort_key = [
            "innersphere",
            "clan",
            "fusion",
            "engine",
            "large",
            "primitive",
        ]
        .iter()
        .fold(spelling::key(sort), |key, word| key.replace(word, ""));
        match sort_key.trim_end_matches("is") {
            "" => {}
            // The text does not tell a Clan engine reliably; the slots do.
            "xl" if side_slots == 2 => plan.engine = Engine::ClanXl,
            "xl" => plan.engine = Engine::Xl,
            "xxl" if side_slots == 4 => plan.engine = Engine::ClanXxl,
            "xxl" => plan.engine = Engine::Xxl,
            "ice" => plan.engine = Engine::Ice,
            "fuelcell" => plan.engine = Engine::FuelCell,
            "fission" => plan.engine = Engine::Fission,
            "light" => plan.engine = Engine::Light,
            "compact" => plan.engine = Engine::Compact,
            _ => refusals.add(&feature(sort, "engine"), line),
        }
        Ok(rating)
    }

    fn read_armour(&self, plan: &mut Blueprint) -> Result<(), Problem> {
        let fronts = Location::ALL.map(|at| (at, false, at.code(), at.label(true)));
        let rears = [
            (Location::CentreTorso, "RTC"),
            (Location::LeftTorso, "RTL"),
            (Location::RightTorso, "RTR"),
        ];
        let rears = rears.map(|(at, code)| (at, true, code, code));
        for (location, rear, code, quad_code) in fronts.into_iter().chain(rears) {
            let (line, value) = self.armour_line(code, quad_code)?;
            let points = value.rsplit(':').next().unwrap_or(value);
            *plan.armour.at_mut(location, rear) =
                number("points of armour", points).map_err(|problem| problem.at_line(line))?;
        }
        Ok(())
    }
}
