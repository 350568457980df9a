//! Finds a part by any of the names that it goes by: ours, the rulebook's and MegaMek's.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::ammunition::{Ammunition, Guidance, Round};
use super::gear::GEAR;
use super::part::Part;
use super::weapon::{Family, Trait, Weapon};
use super::weapon_table::WEAPONS;
use crate::base::problem::Problem;
use crate::mech::rules::RuleSet;

/// Other ways to write a piece of a weapon's name. Each applies to what the earlier ones made.
const VARIANTS: &[(&str, &str)] = &[
    ("lightac", "lac"),
    ("ac", "autocannon"),
    ("machinegun", "mg"),
    ("gaussrifle", "gauss"),
    ("hag", "hyperassaultgaussrifle"),
    ("antimissilesystem", "ams"),
    ("rocketlauncher", "rl"),
    ("snubnoseppc", "snppc"),
    ("lightppc", "lppc"),
    ("ppc", "particlecannon"),
    ("narc", "narcbeacon"),
    ("vehicleflamer", "flamervehicle"),
    ("heavysmall", "smallheavy"),
    ("heavymedium", "mediumheavy"),
    ("heavylarge", "largeheavy"),
];

/// The Inner Sphere and the Clan part of each key.
static PARTS: LazyLock<HashMap<String, [Option<Part>; 2]>> = LazyLock::new(|| {
    let mut parts: HashMap<String, [Option<Part>; 2]> = HashMap::new();
    let mut enter = |key, clan, part| parts.entry(key).or_default()[usize::from(clan)] = Some(part);
    for gear in GEAR {
        let also = gear.also.iter().map(|&key| key.to_owned());
        for key in also.chain([key(gear.name)]) {
            enter(key, gear.clan, Part::Gear(gear));
        }
    }
    for weapon in WEAPONS {
        let (rear, turret) = (false, false);
        for key in weapon_keys(weapon) {
            enter(
                key,
                weapon.clan,
                Part::Weapon {
                    weapon,
                    rear,
                    turret,
                },
            );
        }
    }
    parts
});

fn weapon_keys(weapon: &Weapon) -> Vec<String> {
    let mut keys = vec![key(weapon.name)];
    if weapon.family == Family::Lbx && weapon.calibre == weapon.name {
        let calibre = weapon.damage[0];
        keys.extend([format!("lbxac{calibre}"), format!("lb{calibre}x")]);
    }
    for (piece, variant) in VARIANTS {
        let with_piece = keys.iter().filter(|key| key.contains(piece));
        let more: Vec<String> = with_piece.map(|key| key.replace(piece, variant)).collect();
        keys.extend(more);
    }
    keys.extend(weapon.also.iter().map(|&key| key.to_owned()));
    keys
}

/// A name without its case, blanks and punctuation, which no two parts differ by.
pub fn key(name: &str) -> String {
    let kept = name.chars().filter(|letter| letter.is_alphanumeric());
    kept.map(|letter| letter.to_ascii_lowercase()).collect()
}

/// The part of this name. Where the name fits both tech bases, `clan` decides.
pub fn find(name: &str, mut clan: bool) -> Option<Part> {
    let size = name.to_ascii_lowercase().find(":size:");
    let mut name = name[..size.unwrap_or(name.len())].trim();
    let (mut rear, mut turret, mut shots) = (false, false, None);
    while let Some((rest, mark)) = name.strip_suffix(')').and_then(|n| n.rsplit_once('(')) {
        match key(mark).as_str() {
            "r" => rear = true,
            "t" => turret = true,
            "omnipod" | "split" => {}
            "clan" => clan = true,
            mark if mark.ends_with("ton") || mark.ends_with("tons") => {}
            mark => match mark.parse::<u8>() {
                Ok(count) => shots = Some(count),
                Err(_) => break,
            },
        }
        name = rest.trim_end();
    }
    let key = key(name);
    let key = match &*key {
        "isc3sensors" => "c3remotesensorlauncherammo",
        "iseherppc" => "clanenhancedppc",
        key => key,
    };
    let mut readings = [("", None), ("is", Some(false)), ("clan", Some(true))]
        .into_iter()
        .chain([("cl", Some(true))]);
    let part = readings.find_map(|(prefix, named_clan)| {
        let key = key.strip_prefix(prefix)?;
        let look_up = |key: &str| look_up(key, named_clan, clan);
        look_up(key).or_else(|| ammunition(key, look_up).map(Part::Ammunition))
    })?;
    match (part, shots) {
        (Part::Weapon { weapon, .. }, None) => Some(Part::Weapon {
            weapon,
            rear,
            turret,
        }),
        (Part::Ammunition(bin), Some(shots)) => {
            let half =
                shots != bin.shots(RuleSet::STANDARD) && bin.weapon.family == Family::MachineGun;
            let bin = Ammunition { half, ..bin };
            (bin.shots(RuleSet::STANDARD) == shots).then_some(Part::Ammunition(bin))
        }
        (_, None) => Some(part),
        (_, Some(_)) => None,
    }
}

/// Like [`find`], for a name that a user wrote.
pub fn find_or_suggest(name: &str, clan: bool) -> Result<Part, Problem> {
    find(name, clan).ok_or_else(|| {
        let fed = WEAPONS
            .iter()
            .filter(|it| it.shots > 0 && it.calibre == it.name);
        let bins: Vec<String> = fed.map(|weapon| format!("{} ammo", weapon.name)).collect();
        let known = (WEAPONS.iter().map(|weapon| weapon.name))
            .chain(GEAR.iter().map(|gear| gear.name))
            .chain(bins.iter().map(String::as_str));
        Problem::unknown("weapon or equipment", name, known)
    })
}

fn look_up(key: &str, named_clan: Option<bool>, prefer_clan: bool) -> Option<Part> {
    let both = PARTS.get(key)?;
    let wanted = usize::from(named_clan.unwrap_or(prefer_clan));
    // Most gear is the same for both tech bases; of weapons, only artillery is.
    let stands_in = |part: &Part| match part {
        Part::Weapon { weapon, .. } => named_clan.is_none() || weapon.family == Family::Artillery,
        _ => true,
    };
    let is_meant = |part: &Part| {
        named_clan.is_some()
            || !matches!(part, Part::Weapon { weapon, .. } if weapon.has(Trait::NamedInFull))
    };
    both[wanted]
        .filter(is_meant)
        .or(both[1 - wanted].filter(stands_in))
}

fn ammunition(key: &str, look_up: impl Fn(&str) -> Option<Part>) -> Option<Ammunition> {
    const GUIDANCES: [(&str, Guidance); 4] = [
        ("artemisv", Guidance::ArtemisV),
        ("", Guidance::None),
        ("artemis", Guidance::Artemis),
        ("narc", Guidance::Narc),
    ];

    let mut words = ["ammunition", "ammo", "pods"].iter();
    let (before, after) = words.find_map(|word| key.split_once(word))?;
    let key = format!("{before}{after}");
    let half = key.ends_with("half");
    let key = ["half", "full", "proto", "capable"]
        .iter()
        .fold(&*key, |key, end| key.trim_end_matches(end));
    GUIDANCES.into_iter().find_map(|(end, guidance)| {
        let key = key.strip_suffix(end)?.trim_end_matches("clan");
        let rounds = Round::ALL.into_iter();
        let mut spelt =
            rounds.flat_map(|(round, _, words)| words.iter().map(move |word| (word, round)));
        spelt.find_map(|(word, round)| {
            // An autocannon's round is named before it, and others after.
            let weapon = key
                .strip_suffix(word)
                .map(|it| it.trim_end_matches("clan"))
                .and_then(&look_up);
            let Part::Weapon { weapon, .. } =
                weapon.or_else(|| look_up(key.strip_prefix(word).filter(|_| word.len() > 3)?))?
            else {
                return None;
            };
            let exists = weapon.shots > 0
                && weapon.calibre == weapon.name
                && round.fits(weapon)
                && (guidance == Guidance::None
                    || weapon.family.is_guidable()
                        && matches!(round, Round::Standard | Round::Short))
                && (!half || weapon.family == Family::MachineGun);
            exists.then_some(Ammunition {
                weapon,
                round,
                guidance,
                half,
            })
        })
    })
}
