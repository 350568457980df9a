//! Random vehicles that keep the construction rules.

use std::fmt::Write;

use super::designs::{Era, armoury, bins, random_era};
use super::pick;
use crate::base::rng::Random;
use crate::mech::Design;

fn design(chassis: &str, equipment: &[(&str, String)]) -> Option<Design> {
    let mut text = format!("{chassis}[equipment]\n");
    for location in ["front", "turret", "left", "right", "body"] {
        let here = equipment.iter().filter(|(at, _)| *at == location);
        let _ = writeln!(
            text,
            "{location} = {:?}",
            Vec::from_iter(here.map(|(_, name)| name))
        );
    }
    Design::from_toml(&text, &mut |_| unreachable!("it has no base")).ok()
}

/// The keys of a chassis, and whether it has a turret.
fn chassis(number: usize, era: Era, random: &mut Random) -> (String, bool) {
    let (motive, [least_tons, more_tons], [least_mp, more_mp]) = pick(
        &[
            ("tracked", [25, 16], [3, 3]),
            ("tracked", [25, 16], [3, 4]),
            ("wheeled", [15, 13], [3, 5]),
            ("hover", [10, 9], [7, 6]),
            ("hover", [25, 6], [6, 5]),
            ("vtol", [15, 4], [6, 7]),
        ],
        random,
    );
    let (tons, cruise) = (
        least_tons + 5 * random.below(more_tons),
        least_mp + random.below(more_mp),
    );
    let engine = pick(
        if era == Era::Introductory {
            &["ice", "standard"]
        } else {
            &["ice", "standard", "fuel_cell", "xl", "xl"][..]
        },
        random,
    );
    let has_turret = motive != "vtol" && random.chance(0.8);
    let front = 3 + tons * (30 + random.below(55)) / 100;
    let (side, rear) = (
        front * (65 + random.below(30)) / 100,
        front * (45 + random.below(35)) / 100,
    );
    let top = match motive {
        "vtol" => ", rotor = 2".to_owned(),
        _ if has_turret => format!(", turret = {}", front * (70 + random.below(31)) / 100),
        _ => String::new(),
    };
    let tech = if era == Era::Clan {
        "clan"
    } else {
        "inner_sphere"
    };
    let text = format!(
        "chassis = 'Random vehicle {number}'\nmotive = '{motive}'\ntech = '{tech}'\ntons = {tons}\ncruise = {cruise}\n\
         engine = '{engine}'\narmour = {{ front = {front}, left = {side}, right = {side}, rear = {rear}{top} }}\n"
    );
    (text, has_turret)
}

pub fn random_vehicle(number: usize, random: &mut Random) -> Design {
    loop {
        let era = random_era(random);
        let ((chassis, has_turret), choices) = (chassis(number, era, random), armoury(era));
        let (mut equipment, mut best) = (Vec::new(), None);
        for attempt in 0..8 {
            // The main weapons come first, and light ones fill the room that is left.
            let (first, second) = (pick(&choices, random), pick(&choices, random));
            let weapon = if (first.value > second.value) == (attempt < 4) {
                first
            } else {
                second
            };
            let location = match random.below(12) {
                0 if attempt > 3 => pick(&["left", "right"], random),
                3.. if has_turret => "turret",
                _ => "front",
            };
            let mut more = equipment.clone();
            more.push((location, weapon.name.to_owned()));
            more.extend(bins(weapon).into_iter().map(|name| ("body", name)));
            if let Some(design) =
                design(&chassis, &more).filter(|_| weapon.damage[0] > 1 || weapon.rack > 1)
            {
                (equipment, best) = (more, Some(design));
            }
        }
        if let Some(design) = best {
            return design;
        }
    }
}
