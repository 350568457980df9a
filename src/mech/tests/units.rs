//! Weapons and mech files, against real files and published figures.

use super::*;
use crate::mech::equipment::{Family, Part, Role, Round, WEAPONS, spelling};

#[test]
fn every_weapon_has_the_published_numbers() {
    let Some(rows) = table("weapons.csv") else {
        return;
    };
    for row in &rows {
        let is_it =
            |it: &&equipment::Weapon| it.name == row["name"] && it.clan == (row["tech"] == "Clan");
        let weapon = WEAPONS
            .iter()
            .find(is_it)
            .unwrap_or_else(|| panic!("{row:?}"));
        let [short, medium, long] = weapon.ranges.brackets.map(f64::from);
        for (column, value) in [
            ("heat", weapon.heat.into()),
            ("damage", weapon.damage[0].into()),
            ("rack", weapon.rack.into()),
            ("min_range", weapon.ranges.minimum.into()),
            ("short", short),
            ("medium", medium),
            ("long", long),
            ("to_hit", weapon.to_hit.into()),
            ("tons", f64::from(weapon.kilos) / 1000.0),
            ("slots", weapon.slots.into()),
            ("shots_per_ton", weapon.shots.into()),
            ("bv", weapon.value.into()),
            ("ammo_bv", weapon.ammunition_value.into()),
        ] {
            assert_eq!(
                row[column].parse(),
                Ok(value),
                "{column} of {}",
                weapon.name
            );
        }
        let family = weapon.family;
        let mut special = vec![match family {
            Family::Beam | Family::MachineGun | Family::Autocannon | Family::Gauss => String::new(),
            Family::PlasmaRifle => "plasma".to_owned(),
            Family::HeavyGauss => "recoil".to_owned(),
            Family::AntiMissile => "ams".to_owned(),
            _ => format!("{family:?}").to_lowercase(),
        }];
        let short_shots = spelling::find(&format!("{} SRM ammo", weapon.name), false);
        for (applies, word) in [
            (weapon.blast > 0, format!("explodes={}", weapon.blast)),
            (family.has_inert_ammunition(), "inert_ammo".to_owned()),
            (
                matches!(family, Family::Flamer | Family::MachineGun),
                "no_tc".to_owned(),
            ),
            (
                weapon.damage[1] != weapon.damage[0],
                format!("dmg_medium={}", weapon.damage[1]),
            ),
            (
                weapon.damage[2] != weapon.damage[0],
                format!("dmg_long={}", weapon.damage[2]),
            ),
        ] {
            special.extend(applies.then_some(word));
        }
        if let Some(Part::Ammunition(bin)) = short_shots {
            special.push(format!("srm_shots={}", bin.shots(RuleSet::STANDARD)));
        }
        let mut expected: Vec<&str> = row["special"]
            .split(';')
            .filter(|word| !["", "intro"].contains(word))
            .collect();
        special.retain(|word| !word.is_empty());
        special.sort();
        expected.sort();
        assert_eq!(special, expected, "{}", weapon.name);
    }
}

#[test]
fn every_spelling_finds_its_own_item_or_none() {
    let Some(rows) = table("equipment-names.csv") else {
        return;
    };
    let rows: Vec<&Row> = rows
        .iter()
        .filter(|row| !["weapon list only", "empty"].contains(&&*row["kind"]))
        .collect();
    let (mut refused, mut missed) = (Vec::new(), Vec::new());
    for row in &rows {
        let (name, item) = (&row["spelling"], &row["item"]);
        let Some(part) = spelling::find(name, false) else {
            let is_alike =
                |other: &&&Row| other["item"] == *item && other["munition"] == row["munition"];
            let mut alike = rows.iter().filter(is_alike);
            if alike.any(|other| spelling::find(&other["spelling"], false).is_some()) {
                missed.push(name);
            }
            refused.push(format!("{item} {}", row["munition"]));
            continue;
        };
        let facts = match part {
            Part::Weapon { weapon, .. } => vec![
                ("bv2", weapon.value.into()),
                ("heat", weapon.heat.into()),
                ("slots", weapon.slots.into()),
            ],
            Part::Ammunition(bin) => {
                let guidance = format!("{:?}", bin.guidance).replace("None", "");
                assert_eq!(guidance, row["munition"].replace(' ', ""), "{name}");
                let word = ["", "Cluster", "Extended-Range", "High-Explosive", "SRM"]
                    .get(bin.round as usize)
                    .unwrap_or(&"");
                assert!(
                    item.contains(word)
                        && (bin.round != Round::Standard || !item.contains("Cluster")),
                    "{name}"
                );
                vec![
                    ("shots", f64::from(bin.shots(RuleSet::STANDARD))),
                    (
                        "bv2",
                        f64::from(bin.weapon.ammunition_value) / if bin.half { 2.0 } else { 1.0 },
                    ),
                ]
            }
            Part::Gear(gear) => {
                assert!(
                    (row["kind"] != "ammo" || gear.role == Role::CoolantPod)
                        && (row["kind"] != "weapon"
                            || matches!(
                                gear.role,
                                Role::Idle
                                    | Role::CoolantPod
                                    | Role::Tag(_)
                                    | Role::Network(_)
                                    | Role::Array(_)
                            )),
                    "{name}"
                );
                Vec::new()
            }
        };
        for (column, value) in facts
            .into_iter()
            .filter(|(column, _)| !row[*column].is_empty())
        {
            assert_eq!(row[column].parse(), Ok(value), "{column} of {name}");
        }
        assert_eq!(
            spelling::find(&part.to_string(), false),
            Some(part),
            "{name}"
        );
    }
    assert_eq!(missed, [""; 0], "other spellings of these are known");
    let promised = [
        "CASE",
        "Endo Steel ",
        "Ferro-Fibrous",
        "Artemis IV",
        "C3 Computer",
        "TAG",
        "Probe",
        "Targeting",
        "Improved Heavy M",
        "Plasma",
        "Jump Jet",
        "MML",
        "ATM",
        "HAG",
        "LB ",
        "Ultra",
    ];
    refused.retain(|item| {
        promised.iter().any(|word| item.contains(word)) && !item.contains("Prototype")
    });
    assert_eq!(refused, [""; 0]);
}

#[test]
fn battle_value_is_the_published_figure() {
    let Some(rows) = table("battle-value.csv") else {
        return;
    };
    let playable: Vec<&Row> = rows
        .iter()
        .filter(|row| !row["file"].contains("unusual"))
        .collect();
    assert_eq!(playable.len(), 154);
    for row in playable {
        let design = Design::from_mtf(&sample(&row["file"]).unwrap()).unwrap();
        assert_eq!(
            design.name(),
            format!("{} {}", row["chassis"], row["model"]).trim()
        );
        assert_eq!(
            design.battle_value(Skill::default()).to_string(),
            row["bv2_megamek"],
            "{}",
            design.name()
        );
    }
}

#[test]
fn battle_value_follows_the_pilot() {
    let value = |gunnery, piloting| built_in("Atlas").battle_value(Skill { gunnery, piloting });
    assert_eq!(
        [value(4, 5), value(3, 4), value(0, 0), value(8, 8)],
        [1897, 2504, 4591, 1214]
    );
}

#[test]
fn built_in_mechs_are_their_files() {
    let Some(files) = sample_designs(&["introductory"]) else {
        return;
    };
    assert_eq!(files.len(), 97);
    for design in built_in_designs() {
        let file = files
            .iter()
            .find(|file| file.name() == design.name())
            .unwrap();
        assert_eq!(file.blueprint, design.blueprint);
    }
}

#[test]
fn published_mechs_weigh_what_they_should() {
    let Some(designs) = sample_designs(&PLAYABLE) else {
        return;
    };
    let excess = |design: &Arc<Design>| i64::from(design.kilos()) - 1000 * i64::from(design.tons());
    let odd: Vec<_> = designs
        .iter()
        .map(|it| (it.name(), excess(it)))
        .filter(|&(_, kilos)| kilos != 0)
        .collect();
    assert!(
        odd.len() <= 5 && odd.iter().all(|&(_, kilos)| (-1000..0).contains(&kilos)),
        "{odd:?}"
    );
}

#[test]
fn old_dialects_equal_their_current_twins() {
    let (Some(old), Some(current)) = (sample_designs(&["old-dialects"]), sample_designs(&PLAYABLE))
    else {
        return;
    };
    assert_eq!(old.len(), 11);
    let essentials = |design: &Design| {
        let mut parts: Vec<String> = design
            .items
            .iter()
            .filter(|item| !matches!(item.part.role(), Some(Role::Actuator(_) | Role::Filler)))
            .map(|item| item.part.to_string())
            .collect();
        parts.sort();
        (
            design.blueprint.armour.total(),
            design.battle_value(Skill::default()),
            parts,
            design.names(),
        )
    };
    for design in &old {
        let twin = current
            .iter()
            .find(|twin| twin.name() == design.name())
            .unwrap();
        assert_eq!(
            essentials(design) == essentials(twin),
            design.name() != "King Crab KGC-000",
            "{:?}",
            (essentials(design), essentials(twin))
        );
    }
}

#[test]
fn unusual_mechs_play_or_are_refused_by_feature() {
    let Some(files) = samples("units/unusual") else {
        return;
    };
    let features = [
        "",
        "Tripod",
        "Taser",
        "QuadVee",
        "",
        "",
        "superheavy chassis",
        "land-air",
        "HarJel",
        "Tripod",
    ];
    assert_eq!(files.len(), features.len());
    for ((path, text), feature) in files.iter().zip(features) {
        let said = Design::from_mtf(text)
            .map_or_else(|problem| problem.message, |it| it.approximations().concat());
        assert!(
            said.contains(feature) && said.is_empty() == feature.is_empty(),
            "{path:?}: {said}"
        );
        assert!(!unit_names(text).is_empty());
    }
}

#[test]
fn every_further_weapon_is_found_by_its_spellings_with_the_published_numbers() {
    let Some(rows) = table("weapons-more.csv") else {
        return;
    };
    let mut found = 0;
    for row in &rows {
        let spellings = row["spellings"]
            .split(';')
            .filter_map(|it| spelling::find(it, row["tech"] == "Clan"));
        let weapons: Vec<_> = spellings
            .filter_map(|it| match it {
                Part::Weapon { weapon, .. } => Some(weapon),
                _ => None,
            })
            .collect();
        let Some(weapon) = weapons.first() else {
            continue;
        };
        assert_eq!(
            weapons.len(),
            row["spellings"].split(';').count(),
            "{}",
            weapon.name
        );
        let ([short, medium, long], number) = (weapon.ranges.brackets, |column: &str| {
            row[column].parse::<f64>().unwrap()
        });
        let ours = [
            weapon.heat,
            weapon.ranges.minimum,
            short,
            medium,
            long,
            weapon.slots,
        ]
        .map(f64::from);
        assert_eq!(
            ours,
            ["heat", "min_range", "short", "medium", "long", "slots"].map(number),
            "{}",
            weapon.name
        );
        assert_eq!(
            f64::from(weapon.damage[0] * weapon.rack),
            number("damage") * number("rack"),
            "{}",
            weapon.name
        );
        assert_eq!(
            [f64::from(weapon.to_hit), f64::from(weapon.value)],
            ["to_hit", "bv"].map(number),
            "{}",
            weapon.name
        );
        for name in row["ammo_spellings"]
            .split(';')
            .filter(|it| !it.is_empty() && !it.ends_with("IVClusterAmmo"))
        {
            assert!(
                matches!(spelling::find(name, false), Some(Part::Ammunition(bin)) if bin.feeds(weapon)),
                "{name}"
            );
        }
        found += 1;
    }
    assert_eq!(found, 110);
}

#[test]
fn a_split_weapon_is_one_weapon_in_the_narrower_arc() {
    let Some(text) = sample("units/introductory/King Crab KGC-0000.mtf") else {
        return;
    };
    let mut labels = Design::from_mtf(&text).unwrap().weapon_labels();
    labels.retain(|(name, _)| name == "AC/20");
    assert_eq!(
        labels.iter().map(|label| &*label.1).collect::<Vec<_>>(),
        ["LT", "RT"]
    );
}

#[test]
fn designs_and_maps_are_stored_and_read_back() {
    let mut designs = sample_designs(&PLAYABLE).unwrap_or_default();
    designs.extend_from_slice(built_in_designs());
    for design in designs {
        let text = serde_json::to_string(&design).unwrap();
        assert_eq!(serde_json::from_str::<Design>(&text).unwrap(), *design);
    }
    for (name, _) in MAPS {
        let map = Map::built_in(name).unwrap();
        assert_eq!((map.width(), map.height()), (16, 17));
        assert_eq!(
            serde_json::from_str::<Map>(&serde_json::to_string(&map).unwrap()).unwrap(),
            map
        );
    }
    let stored = serde_json::to_string(&built_in("Hunchback")).unwrap();
    for (good, bad) in [
        ("10 AC/20", "9 AC/20"),
        ("\"tons\":50", "\"tons\":0"),
        ("Small Laser", "Big Laser"),
        ("6 Engine", "200 Engine"),
    ] {
        assert!(
            serde_json::from_str::<Design>(&stored.replace(good, bad)).is_err(),
            "{bad}"
        );
    }
    for bad in [
        r#"[". .", "."]"#,
        r#"["x"]"#,
        r#"["99"]"#,
        "[]",
        r#"["~x"]"#,
    ] {
        assert!(serde_json::from_str::<Map>(bad).is_err(), "{bad}");
    }
}
