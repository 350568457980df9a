//! Designs, maps and forces as they are read, against real files and published figures.

use std::collections::BTreeMap;

use super::*;
use crate::mech::design::{Family, Part, Role, Round, WEAPONS, spelling};
use crate::mech::location::Location;

pub type Row = BTreeMap<String, String>;

pub fn table(name: &str) -> Option<Vec<Row>> {
    let mut reader = csv::Reader::from_path(shared("mech")?.join(name)).unwrap();
    Some(reader.deserialize().map(Result::unwrap).collect())
}

const PLAYABLE: [&str; 3] = ["introductory", "standard", "quads"];

fn sample(path: &str) -> Option<String> {
    Some(samples(path)?.swap_remove(0).1)
}

fn message<T>(result: Result<T, crate::Problem>) -> String {
    result.err().expect("it is refused").to_string()
}

#[test]
fn every_weapon_has_the_published_numbers() {
    let Some(rows) = table("weapons.csv") else {
        return;
    };
    for row in &rows {
        let is_it =
            |it: &&design::Weapon| it.name == row["name"] && it.clan == (row["tech"] == "Clan");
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
            special.push(format!("srm_shots={}", bin.shots()));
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
    let mut refused = Vec::new();
    for row in &rows {
        let (name, item) = (&row["spelling"], &row["item"]);
        let Some(part) = spelling::find(name, false) else {
            let is_alike =
                |other: &&&Row| other["item"] == *item && other["munition"] == row["munition"];
            assert!(
                rows.iter()
                    .filter(is_alike)
                    .all(|other| spelling::find(&other["spelling"], false).is_none()),
                "{name}"
            );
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
                assert_eq!(guidance, row["munition"], "{name}");
                let word =
                    ["", "Cluster", "Extended-Range", "High-Explosive", "SRM"][bin.round as usize];
                assert!(
                    item.contains(word)
                        && (bin.round != Round::Standard || !item.contains("Cluster")),
                    "{name}"
                );
                vec![
                    ("shots", f64::from(bin.shots())),
                    (
                        "bv2",
                        f64::from(bin.weapon.ammunition_value) / if bin.half { 2.0 } else { 1.0 },
                    ),
                ]
            }
            Part::Gear(gear) => {
                assert!(
                    row["kind"] != "ammo" && (row["kind"] != "weapon" || gear.role == Role::Idle),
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
fn unusual_mechs_are_refused_by_feature() {
    let Some(files) = samples("units/unusual") else {
        return;
    };
    let features = [
        "Interface Cockpit",
        "Tripod",
        "Torso-Mounted Cockpit",
        "QuadVee",
        "Industrial structure",
        "Primitive Cockpit",
        "superheavy chassis",
        "LAM",
        "Patchwork armor",
        "Tripod",
    ];
    assert_eq!(files.len(), features.len());
    for ((path, text), feature) in files.iter().zip(features) {
        let problem = Design::from_mtf(text).unwrap_err();
        assert!(
            problem.unsupported && problem.message.contains(feature),
            "{path:?}: {problem}"
        );
        assert!(!mtf_names(text).is_empty());
    }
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
fn a_mech_file_reads_alike_in_any_case_and_line_ending() {
    let Some(text) = sample("units/standard/Mad Cat (Timber Wolf) Prime.mtf") else {
        return;
    };
    let clean = Design::from_mtf(&text).unwrap();
    assert!(clean.names().contains(&"Timber Wolf Prime".to_owned()));
    assert_eq!(mtf_names(&text), clean.names());
    for messy in [
        text.replace('\n', " \r\n\r\n"),
        text.to_uppercase(),
        format!("\u{feff}{}", text.to_lowercase()),
    ] {
        let design = Design::from_mtf(&messy).unwrap();
        assert_eq!(
            (&design.blueprint.slots, design.describe()),
            (&clean.blueprint.slots, clean.describe())
        );
    }
}

#[test]
fn a_faulty_mech_file_is_named_by_line_and_cause() {
    let Some(text) = sample("units/introductory/Atlas AS7-D.mtf") else {
        return;
    };
    for (good, bad, expected) in [
        (
            "engine:300 Fusion",
            "engine:Fusion",
            "line 36: the engine `Fusion Engine(IS)` has no rating",
        ),
        (
            "Hand Actuator\nHeat Sink",
            "Hand Actuator\nFrobnicator",
            "line 71: not supported: Frobnicator",
        ),
        ("walk mp:3", "walk mp:4", "line 41: an engine rated 300"),
        ("mass:100", "mass:heavy", "line 35: `heavy` cannot be"),
        ("HD armor:9", "HD armor:10", "HD has 10 points"),
        (
            "SRM 6\nSRM 6",
            "SRM 6\n-Empty-",
            "SRM 6 in LT has only 1 of its 2 slots",
        ),
        ("Cockpit\n", "-Empty-\n", "HD has 0 slots of Cockpit"),
        ("20 Single", "2 Single", "2 heat sinks cannot be right"),
        ("Head:", "Hat:", "no slots for HD"),
        ("chassis:Atlas", "", "gives no `chassis`"),
    ] {
        let message = message(Design::from_mtf(&text.replacen(good, bad, 1)));
        assert!(message.contains(expected), "{message}");
    }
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
    insta::assert_snapshot!(stored);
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

#[test]
fn a_variant_changes_only_what_it_names() {
    let variant = designed(
        r#"base = "Hunchback"
        model = "HBK-4P"
        heat_sinks = 23
        remove = { RT = ["AC/20"], LT = ["2 AC/20 ammo"] }
        add = { RT = ["6 Medium Laser"] }"#,
    )
    .unwrap();
    assert_eq!(variant.name(), "Hunchback HBK-4P");
    assert_eq!(
        variant.describe(),
        "4/6/0, 160 armour, 23 heat sinks; Small Laser, 8 Medium Laser"
    );
    assert_eq!(
        (
            variant.with_role(Role::HeatSink(1)).count(),
            variant.battle_value(Skill::default())
        ),
        (15, 1138)
    );
}

#[test]
fn a_variant_with_no_changes_is_its_base() {
    for base in sample_designs(&PLAYABLE)
        .unwrap_or_default()
        .iter()
        .chain(built_in_designs())
    {
        let same = Design::from_toml("base = 'it'\nmodel = 'X'", &mut |_| Ok((**base).clone()));
        let same = same.unwrap_or_else(|problem| panic!("{}: {problem}", base.name()));
        let facts = |it: &Design| {
            (
                it.describe(),
                it.kilos(),
                it.battle_value(Skill::default()),
                it.intact.cooling,
            )
        };
        assert_eq!(facts(&same), facts(base), "{}", base.name());
    }
}

#[test]
fn slots_are_laid_out_for_a_clan_design() {
    let design = designed(
        r#"chassis = "Mad Cat"
        tech = "clan"
        tons = 75
        walk = 5
        engine = "xl"
        endo_steel = true
        armour_type = "ferro_fibrous"
        heat_sinks = 17
        double_heat_sinks = true
        no_hand = ["LA", "RA"]
        armour = { HD = 9, CT = [36, 9], LT = [25, 7], RT = [25, 7], LA = 24, RA = 24, LL = 32, RL = 32 }
        [equipment]
        CT = ["Machine Gun"]
        LT = ["LRM 20", "LRM 20 ammo", "Medium Pulse Laser"]
        RT = ["LRM 20", "LRM 20 ammo", "Machine Gun", "Machine Gun ammo"]
        LA = ["ER Large Laser", "ER Medium Laser"]
        RA = ["ER Large Laser", "ER Medium Laser"]"#,
    )
    .unwrap();
    assert_eq!(
        (design.kilos(), design.battle_value(Skill::default())),
        (75_000, 2737)
    );
    assert!(design.case.has(Location::LeftTorso) && !design.case.has(Location::LeftArm));
}

#[test]
fn an_impossible_design_is_an_error() {
    for (change, expected) in [
        (
            "add = { LA = ['PPC'] }",
            "is overweight: its parts weigh 57 tons",
        ),
        ("add = { HD = ['Medium Laser'] }", "line 3: no room in HD"),
        (
            "add = { LA = ['Medum Laser'] }",
            "line 3: unknown weapon or equipment `Medum Laser`; did you mean `Medium Laser`?",
        ),
        ("add = { LA = ['Jump Jet'] }", "jump jets go in"),
        ("add = { LT = ['Hatchet'] }", "must be in an arm"),
        ("add = { LT = ['Gyro'] }", "not listed as equipment"),
        (
            "add = { LT = ['Artemis IV'] }",
            "no LRM, SRM or MML launcher",
        ),
        ("remove = { LA = ['PPC'] }", "line 3: LA has no PPC"),
        (
            "armour = { LA = 17 }",
            "line 3: LA has 17 points of armour, and can carry 16",
        ),
        ("armour = { CT = 17 }", "is [front, rear]"),
        ("armour = { XX = 1 }", "unknown location `XX`"),
        ("tons = 52", "line 3: a mech weighs"),
        ("walk = 9", "line 3: a mech of 50 tons can have from 1 to 8"),
        ("jump = 5", "line 3: it can jump 4 hexes at most"),
        ("heat_sinks = 9", "at least 10"),
        ("heat_sinks = 90", "no room for"),
        ("armour_type = 'stealth'", "no room for"),
        ("wakl = 4", "did you mean `walk`?"),
    ] {
        let message = message(designed(&format!(
            "base = 'Hunchback'\nmodel = 'X'\n{change}"
        )));
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(
        message(designed("chassis = 'X'\ntons = 20")),
        "missing key `walk`"
    );
}

#[test]
fn boards_load_or_are_refused_by_terrain() {
    let Some(boards) = samples("boards") else {
        return;
    };
    assert_eq!(boards.len(), 13);
    for (path, text) in &boards {
        let unmodelled = ["bridge", "building"]
            .into_iter()
            .find(|name| text.contains(&format!("{name}:")));
        let (map, warnings) = Map::from_board(text, true).unwrap();
        assert_eq!(
            (map.width(), map.height(), warnings.len()),
            (16, 17, unmodelled.iter().len()),
            "{path:?}"
        );
        match (Map::from_board(&text.to_uppercase(), false), unmodelled) {
            (Ok(exact), None) => assert_eq!(exact.0, map),
            (Err(problem), Some(name)) => {
                assert!(problem.unsupported && problem.message.contains(name))
            }
            _ => panic!("{path:?}"),
        }
    }
}

#[test]
fn a_board_is_read_hex_by_hex() {
    let board = "# note\nsize 2 2\nhex 0101 1 \"woods:2;foliage_elev:2\" \"\"\nhex 0201 0 \"road:1\" \"\"\n\
        hex 0102 -1 \"water:2\" \"\"\nhex 0202 0 \"rough:1;road:1:1;fluff:3\" \"\"\nend";
    let (map, _) = Map::from_board(board, false).unwrap();
    assert_eq!(Vec::<String>::from(map), ["1W =15", "-1~2 r=1"]);
    for (good, bad, expected) in [
        ("size 2 2", "size 2 1", "line 5: more hexes"),
        ("size 2 2", "size 2 3", "needs 6 hexes"),
        (
            "size 2 2",
            "size 9999 9999",
            "line 2: a map has from 1 to 99",
        ),
        ("size 2 2", "", "line 3: a hex comes before"),
        ("0101 1", "0101 high", "line 3: `high` cannot be"),
        ("water:2", "water:200", "line 5: a hex's level and depth"),
        (
            "water:2",
            "swamp:1;woods:3",
            "line 5: not supported: swamp, woods:3",
        ),
    ] {
        let message = message(Map::from_board(&board.replace(good, bad), false));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn maps_turn_and_join() {
    let [hills, ruins] = ["hills", "ruins"].map(|name| Map::built_in(name).unwrap());
    let turned = ruins.rotated();
    let opposite = |hex: Hex| Hex::new(15 - hex.x, 16 - hex.y);
    for (hex, facing) in ruins
        .hexes()
        .flat_map(|hex| Facing::ALL.map(|facing| (hex, facing)))
    {
        let there = turned.crossing(opposite(hex), facing.opposite());
        assert_eq!(
            ruins
                .crossing(hex, facing)
                .map(|it| (opposite(it.to), it.cost)),
            there.map(|it| (it.to, it.cost))
        );
    }
    let joined = Map::join(&[
        vec![hills.clone(), ruins.clone()],
        vec![turned, hills.clone()],
    ])
    .unwrap();
    assert_eq!((joined.width(), joined.height()), (32, 34));
    assert_eq!(joined.tile(hex("2104")), ruins.tile(hex("0504")));
    assert_eq!(joined.tile(hex("1922")), hills.tile(hex("0305")));
    assert!(message(Map::join(&[vec![hills.clone(), joined]])).contains("of one size"));
    assert!(message(Map::join(&[vec![hills; 7]])).contains("99 hexes a side"));
}

#[test]
fn random_maps_have_the_shares_asked_for_and_no_cliffs() {
    let recipe = RandomMap {
        width: 20,
        height: 20,
        woods: 0.25,
        hills: 0.3,
        water: 0.1,
    };
    let maps: Vec<Map> = seeds(1, 20)
        .into_iter()
        .map(|seed| Map::random(&recipe, seed).unwrap())
        .collect();
    for map in &maps {
        let count =
            |has: fn(&map::Tile) -> bool| map.tiles().iter().filter(|tile| has(tile)).count();
        assert_eq!(
            [
                count(|it| it.woods > 0),
                count(|it| it.level > 0),
                count(|it| it.depth > 0)
            ],
            [100, 120, 40]
        );
        for (hex, facing) in map
            .hexes()
            .flat_map(|hex| Facing::ALL.map(|facing| (hex, facing)))
        {
            assert_eq!(
                map.neighbour(hex, facing).is_some(),
                map.crossing(hex, facing).is_some()
            );
        }
    }
    assert_ne!(maps[0], maps[1]);
    insta::assert_snapshot!(Vec::<String>::from(maps[0].clone()).join("\n"));
    for woods in [0.95, -0.1, f64::NAN] {
        assert!(Map::random(&RandomMap { woods, ..recipe }, Seed(1)).is_err());
    }
}

#[test]
fn sample_forces_load_with_their_pilots() {
    let (Some(forces), Some(designs)) = (samples("forces"), sample_designs(&PLAYABLE)) else {
        return;
    };
    let mut find = |name: &str| {
        Ok(Arc::clone(
            designs
                .iter()
                .find(|it| it.names().iter().any(|it| it == name))
                .unwrap(),
        ))
    };
    let read: Vec<_> = forces
        .iter()
        .map(|(_, text)| read_mul(text, &mut find))
        .collect();
    let [clan, terra, goblin, brawl] = read.try_into().unwrap();
    assert_eq!((clan.unwrap().len(), terra.unwrap().len()), (24, 6));
    assert!(message(goblin).contains("line 4: not supported: Foot Squad (Rifle) is a Leg unit"));
    let orion = &brawl.unwrap()[0];
    assert_eq!(
        (orion.design.name(), orion.skill.to_string()),
        ("Orion ON1-VA", "3/4".to_owned())
    );
    assert_eq!(
        mul_warnings(&forces[3].1),
        ["optional rules are not played: advantages, edge"]
    );
}

#[test]
fn what_a_force_records_is_applied_or_refused() {
    let read = |inside: &str| {
        let text =
            format!("<unit>\n<entity chassis='Atlas' model='AS7-D'>\n{inside}</entity></unit>");
        read_mul(&text, &mut |name| Ok(built_in(name)))
    };
    let left_torso = |inside| format!("<location index='3'>{inside}</location>");
    let narc = read(&left_torso(
        "<slot index='9' type='IS Ammo LRM-20 Narc-capable' shots='6'/>",
    ))
    .unwrap();
    let bins = narc[0]
        .design
        .bins
        .iter()
        .map(|bin| Part::Ammunition(bin.ammunition).to_string());
    assert_eq!(
        bins.filter(|name| name.starts_with("LRM"))
            .collect::<Vec<_>>(),
        ["LRM 20 Narc ammo", "LRM 20 ammo"]
    );
    assert!(read(&left_torso("<armor points='10' type='Rear'/>")).is_ok());
    for (inside, expected) in [
        (
            left_torso("<armor points='31'/>"),
            "line 3: not supported: Atlas AS7-D has recorded damage in its LT",
        ),
        (
            left_torso("<slot index='2' type='LRM 20' isHit='true'/>"),
            "recorded damage",
        ),
        (
            "<location index='4' isDestroyed='true'/>".to_owned(),
            "recorded damage in its RA",
        ),
        (
            left_torso("<slot index='9' type='IS Ammo LRM-20' shots='2'/>"),
            "a bin that is not full",
        ),
        (
            left_torso("<slot index='9' type='IS Ammo SRM-6 Inferno' shots='15'/>"),
            "Inferno",
        ),
        (
            left_torso("<slot index='9' type='IS Ammo AC/5' shots='20'/>"),
            "no bin for",
        ),
        ("<pilot gunnery='4' hits='2'/>".to_owned(), "wounded"),
        (
            "<pilot gunnery='9'/>".to_owned(),
            "line 3: gunnery and piloting must be",
        ),
        ("<pilot>".to_owned(), "not well-formed"),
    ] {
        let message = message(read(&inside));
        assert!(message.contains(expected), "{message}");
    }
    assert!(message(read_mul("<unit/>", &mut |name| Ok(built_in(name)))).contains("no units"));
}
