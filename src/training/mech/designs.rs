//! Random mechs that keep the construction rules, so that training needs no published design.

use std::fmt::Write;

use super::pick;
use crate::base::rng::Random;
use crate::mech::Design;
use crate::mech::Location;
use crate::mech::learning::{Family, WEAPONS, Weapon};

/// The weapons of the introductory game, some of them twice for being common.
const INTRODUCTORY: [&str; 22] = [
    "Small Laser",
    "Medium Laser",
    "Medium Laser",
    "Medium Laser",
    "Large Laser",
    "Large Laser",
    "PPC",
    "PPC",
    "Flamer",
    "Machine Gun",
    "AC/2",
    "AC/5",
    "AC/10",
    "AC/20",
    "LRM 5",
    "LRM 10",
    "LRM 15",
    "LRM 20",
    "SRM 2",
    "SRM 4",
    "SRM 6",
    "SRM 6",
];

/// The rows before those of the advanced rules, which the networks know only by their numbers.
static STANDARD_WEAPONS: &[Weapon] = WEAPONS.split_at(111).0;

#[derive(Clone, Copy, PartialEq)]
pub enum Era {
    Introductory,
    Advanced,
    Clan,
}

/// A design file in the making, which is kept legal at each step.
#[derive(Clone)]
struct Draft {
    chassis: String,
    heat_sinks: u32,
    equipment: Vec<(&'static str, String)>,
}

impl Draft {
    fn design(&self) -> Option<Design> {
        let mut text = format!(
            "{}heat_sinks = {}\n[equipment]\n",
            self.chassis, self.heat_sinks
        );
        for location in ["HD", "CT", "LT", "RT", "LA", "RA"] {
            let here = self.equipment.iter().filter(|(at, _)| *at == location);
            let _ = writeln!(
                text,
                "{location} = {:?}",
                Vec::from_iter(here.map(|(_, name)| name))
            );
        }
        Design::from_toml(&text, &mut |_| unreachable!("it has no base")).ok()
    }

    /// Makes a change if the result is legal.
    fn try_to(&mut self, change: impl FnOnce(&mut Draft)) -> bool {
        let mut changed = self.clone();
        change(&mut changed);
        changed.design().map(|_| *self = changed).is_some()
    }
}

pub fn random_era(random: &mut Random) -> Era {
    pick(&[Era::Introductory, Era::Advanced, Era::Clan], random)
}

pub fn armoury(era: Era) -> Vec<&'static Weapon> {
    match era {
        Era::Introductory => INTRODUCTORY
            .iter()
            .filter_map(|&name| WEAPONS.iter().find(|it| it.name == name))
            .collect(),
        _ => STANDARD_WEAPONS
            .iter()
            .filter(|weapon| weapon.clan == (era == Era::Clan))
            .collect(),
    }
}

pub fn random_design(number: usize, random: &mut Random) -> Design {
    loop {
        let era = random_era(random);
        let has_doubles = era == Era::Clan || era == Era::Advanced && random.chance(0.8);
        let chassis = format!(
            "chassis = 'Random {number}'\ndouble_heat_sinks = {has_doubles}\n{}",
            chassis(era, random)
        );
        let mut draft = Draft {
            chassis,
            heat_sinks: 10,
            equipment: Vec::new(),
        };
        if draft.design().is_some() && arm(&mut draft, era, 1 + u32::from(has_doubles), random) {
            return draft.design().expect("each change was checked");
        }
    }
}

fn chassis(era: Era, random: &mut Random) -> String {
    let (tons, is_advanced) = (20 + 5 * random.below(17), era != Era::Introductory);
    let light_engine = is_advanced && random.chance(0.55);
    let rating = 120 + 2 * tons + random.below(130) + 30 * u32::from(light_engine) - 40;
    let walk = (rating.min(400) / tons).max(3);
    let (quad, jump) = (
        random.chance(0.04),
        if random.chance(0.45) {
            walk.min(8) - random.below(5) / 4
        } else {
            0
        },
    );
    let mut text = format!("tons = {tons}\nwalk = {walk}\njump = {jump}\nquad = {quad}\n");
    for (key, holds) in [
        ("tech = 'clan'", era == Era::Clan),
        ("engine = 'xl'", light_engine),
        ("endo_steel = true", is_advanced && random.chance(0.5)),
        (
            "triple_strength = true",
            era == Era::Advanced && random.chance(0.06),
        ),
        ("no_lower_arm = ['LA', 'RA']", !quad && random.chance(0.25)),
    ] {
        text.extend(holds.then(|| format!("{key}\n")));
    }
    let (percent, rear) = (
        55 + random.below(46).max(random.below(46)),
        18 + random.below(14),
    );
    let armour = Location::ALL.map(|at| {
        let points = 2 * u32::from(at.structure(tons as u8, quad)) * percent / 100;
        match at {
            Location::Head => format!("HD = {}", (percent / 9).min(9)),
            _ if at.is_torso() => format!(
                "{at} = [{}, {}]",
                points - points * rear / 100,
                points * rear / 100
            ),
            _ => format!("{at} = {points}"),
        }
    });
    format!("{text}armour = {{ {} }}\n", armour.join(", "))
}

/// Adds weapons, gear and heat sinks until the mech is full. Says whether it got a weapon.
fn arm(draft: &mut Draft, era: Era, sink_size: u32, random: &mut Random) -> bool {
    const MOUNTS: [&str; 7] = ["LA", "RA", "LA", "RA", "LT", "RT", "CT"];
    let choices = armoury(era);
    for (gear, location, chance) in [
        ("Hatchet", "RA", 0.04),
        ("MASC", "LT", 0.06 * f64::from(era != Era::Introductory)),
        (
            "Targeting Computer",
            "RT",
            0.08 * f64::from(era != Era::Introductory),
        ),
        ("CASE", "LT", 0.4 * f64::from(era == Era::Advanced)),
    ] {
        if random.chance(chance) {
            draft.try_to(|draft| draft.equipment.push((location, gear.to_owned())));
        }
    }
    // Some designs can fire all that they carry, and some little more than half.
    let (cooled_percent, mut heat, mut weapons) = (45 + random.below(65), 0, 0);
    for attempt in 0..14 {
        // Most real designs lean on lasers and particle cannon.
        let is_beam = |weapon: &&Weapon| {
            matches!(weapon.family, Family::Beam | Family::Pulse) && weapon.damage[0] >= 5
        };
        let beams: Vec<&Weapon> = choices.iter().copied().filter(is_beam).collect();
        let choices = if random.chance(0.35) {
            &beams
        } else {
            &choices
        };
        let (first, second) = (pick(choices, random), pick(choices, random));
        // The main weapons come first, and light ones fill the room that is left.
        let weapon = if (first.value > second.value) == (attempt < 3) {
            first
        } else {
            second
        };
        for _ in 0..1 + random.below(2) {
            let (location, bin) = (pick(&MOUNTS, random), pick(&["LT", "RT"], random));
            let more_heat = heat + u32::from(weapon.heat * weapon.family.top_rate().min(4));
            let fits = draft.try_to(|draft| {
                draft.equipment.push((location, weapon.name.to_owned()));
                draft
                    .equipment
                    .extend(bins(weapon).into_iter().map(|name| (bin, name)));
                draft.heat_sinks = draft
                    .heat_sinks
                    .max(more_heat * cooled_percent / 100 / sink_size);
            });
            if fits {
                (heat, weapons) = (
                    more_heat,
                    weapons + u32::from(weapon.damage[0] > 1 || weapon.rack > 1),
                );
            }
        }
    }
    weapons > 0
}

pub fn bins(weapon: &Weapon) -> Vec<String> {
    let rounds: &[&str] = match weapon.family {
        _ if weapon.shots == 0 => &[],
        Family::Lbx => &["", " cluster"],
        Family::Mml => &["", " SRM"],
        Family::Atm => &["", " HE"],
        _ if weapon.shots < 8 * weapon.family.top_rate().min(4) => &["", ""],
        _ => &[""],
    };
    rounds
        .iter()
        .map(|round| format!("{}{round} ammo", weapon.name))
        .collect()
}
