//! Forces as `.mul` files give them.

use super::*;

#[test]
fn sample_forces_load_with_their_pilots() {
    let (Some(forces), Some(designs)) = (samples("forces"), sample_designs(&PLAYABLE)) else {
        return;
    };
    let mut find = |name: &str| {
        let found = designs
            .iter()
            .find(|it| it.names().iter().any(|it| it == name));
        found.cloned().ok_or_else(|| crate::Problem::new("unknown"))
    };
    let read: Vec<_> = forces
        .iter()
        .map(|(_, text)| read_force(text, &mut find))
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
        force_warnings(&forces[3].1)[0],
        "optional rules are not played: advantages, edge"
    );
}

fn atlas(inside: &str) -> Result<Unit, crate::Problem> {
    let text = format!("<unit>\n<entity chassis='Atlas' model='AS7-D'>\n{inside}</entity></unit>");
    Ok(read_force(&text, &mut |name| Ok(built_in(name)))?.remove(0))
}

/// The unit as a game under `standard` starts it.
fn entrant(unit: &Unit) -> Entrant {
    let side = Force {
        units: vec![unit.clone()],
        agent: agent("dummy"),
    };
    let battle = battle(
        STANDARD,
        &field("open"),
        side,
        solo(&built_in("Locust"), "dummy"),
    );
    let Event::Start { units, .. } = events(&battle, Seed(1)).swap_remove(0) else {
        panic!("no start")
    };
    units[0].clone()
}

#[test]
fn a_force_starts_with_its_damage_its_wounds_and_its_rounds() {
    let unit = atlas("<pilot hits='2'/>
        <location index='1'><armor points='12'/><armor points='Destroyed' type='Rear'/><armor points='14' type='Internal'/>
            <slot index='4' type='System' isHit='true'/><slot index='8' type='System' isDestroyed='true'/></location>
        <location index='0'><slot index='2' type='System' isHit='true'/></location>
        <location index='2' isDestroyed='true'/><location index='7'><breached/></location>
        <location index='3'><slot index='2' type='LRM 20' isHit='true'/><slot index='9' type='IS Ammo LRM-20 Narc-capable' shots='2'/>
            <slot index='11' type='IS Ammo SRM-6 Inferno' shots='15'/><slot index='10' type='IS Ammo LRM-20' shots='0'/></location>").unwrap();
    let it = entrant(&serde_json::from_str(&serde_json::to_string(&unit).unwrap()).unwrap());
    let centre = Location::CentreTorso;
    assert_eq!(
        [
            it.armour[centre],
            it.rear_armour[centre],
            it.structure[centre],
            it.wounds
        ],
        [12, 0, 14, 2]
    );
    assert_eq!(
        [
            it.structure[Location::RightTorso],
            it.armour[Location::RightArm]
        ],
        [0, 0]
    );
    assert_eq!(it.flooded, [Location::LeftLeg]);
    assert_eq!(
        Vec::from_iter(it.hits.iter().map(|it| it.name.as_str())),
        ["Sensors", "Engine", "Gyro", "LRM 20"]
    );
    let bins = it
        .bins
        .iter()
        .filter(|it| it.location == Location::LeftTorso)
        .map(|it| (it.name.as_str(), it.shots.unwrap()));
    assert_eq!(
        Vec::from_iter(bins),
        [
            ("LRM 20 Narc ammo", 2),
            ("LRM 20 ammo", 0),
            ("SRM 6 inferno ammo", 15)
        ]
    );
    assert_eq!(
        atlas("<location index='3'><armor points='10' type='Rear'/></location>")
            .unwrap()
            .wear,
        Wear::default()
    );
}

#[test]
fn what_does_not_fit_a_unit_is_refused_on_its_line() {
    let left_torso = |inside| format!("<location index='3'>{inside}</location>");
    for (inside, expected) in [
        (
            left_torso("<armor points='33'/>"),
            "line 3: Atlas AS7-D has at most 32 armour, not 33, in its LT",
        ),
        (
            left_torso("<slot index='2' type='PPC' isHit='true'/>"),
            "no PPC left to hit",
        ),
        (
            left_torso("<slot index='2' type='System' isHit='true'/>"),
            "only the .mtf file",
        ),
        (
            left_torso("<slot index='9' type='IS Ammo LRM-20 Thunder' shots='6'/>"),
            "not supported: Atlas AS7-D has LRM-20 Thunder ammo",
        ),
        (
            left_torso("<slot index='9' type='IS Ammo AC/5' shots='20'/>"),
            "no bin for",
        ),
        (
            "<location index='0' isDestroyed='true'/>".to_owned(),
            "Atlas AS7-D is already destroyed",
        ),
        ("<pilot gunnery='4' hits='6'/>".to_owned(), "is dead"),
        (
            "<pilot gunnery='9'/>".to_owned(),
            "line 3: gunnery and piloting must be",
        ),
        ("<pilot>".to_owned(), "not well-formed"),
    ] {
        let message = message(atlas(&inside));
        assert!(message.contains(expected), "{message}");
    }
    assert!(message(read_force("<unit/>", &mut |name| Ok(built_in(name)))).contains("no units"));
}

#[test]
fn a_battles_record_gives_its_survivors() {
    let record = "<record><survivors><entity chassis='Atlas' deployment='3'/><entity chassis='Pilot' type='Leg'/></survivors>
        <salvage><entity chassis='Locust'/></salvage></record>";
    let units = read_force(record, &mut |name| Ok(built_in(name))).unwrap();
    assert_eq!(
        Vec::from_iter(
            units
                .iter()
                .map(|it| (it.design.name(), it.posting.arrives))
        ),
        [("Atlas AS7-D", 3)]
    );
    assert!(force_warnings(record)[0].starts_with("only the survivors"));
}

#[test]
fn networks_and_tags_add_to_the_value_of_a_force() {
    let force = "<unit><entity chassis='RT: C3 Master' c3UUID='m'/><entity chassis='RT: C3 Slave, LRM 20, LRM 20 semi-guided ammo' c3MasterIs='m'/>
        <entity chassis='RT: C3 Slave' c3MasterIs='elsewhere'/></unit>";
    let units = read_force(force, &mut |name| Ok(Arc::new(rig(50, 4, name)))).unwrap();
    assert_eq!(
        Vec::from_iter(
            units
                .iter()
                .map(|it| (it.posting.network, it.posting.master))
        ),
        [(Some(0), None), (Some(0), Some(0)), (None, None)]
    );
    let [master, slave, alone] = battle_values(&units, RuleSet::STANDARD_1)[..] else {
        panic!("three units")
    };
    let share = (f64::from(master + slave) / 20.0).round() as u32;
    assert_eq!(
        battle_values(&units, RuleSet::STANDARD),
        [master + share, slave + share + 23, alone]
    );
    let tenth_more = |value: u32| (11 * value + 5) / 10;
    assert_eq!(
        battle_values(&units, RuleSet::CORE),
        [tenth_more(master), tenth_more(slave), alone]
    );
    let mut five = vec![units[0].clone()];
    five.resize(5, units[2].clone());
    assert!(message(link_network(&mut five, &[0, 1, 2, 3, 4])).contains("one too many"));
}

fn lances(change: impl Fn(&mut Unit), tactic: &str) -> Battle {
    let [mut a, b] =
        [0, 4].map(|first| force(&built_in_designs()[first..first + 4], agent(tactic)));
    a.units.iter_mut().for_each(change);
    battle(STANDARD, &field("woods"), a, b)
}

#[test]
fn a_side_starts_together_in_its_zone_and_its_enemy_across_from_it() {
    for seed in seeds(1, 20) {
        let starts = |zone: Option<&str>| {
            let battle = lances(
                |unit| unit.posting.zone = zone.map(|it| it.parse().unwrap()),
                "dummy",
            );
            let Event::Start { units, .. } = events(&battle, seed).swap_remove(0) else {
                panic!("no start")
            };
            assert!(
                units[..4]
                    .iter()
                    .all(|it| it.hex.distance(units[0].hex) <= 6),
                "{units:?}"
            );
            Vec::from_iter(units.iter().map(|it| (it.hex.x, it.hex.y)))
        };
        assert!(starts(None).iter().all(|it| [0, 16].contains(&it.1)));
        assert_eq!(
            Vec::from_iter(starts(Some("W")).iter().map(|it| it.0)),
            [0, 0, 0, 0, 15, 15, 15, 15]
        );
        assert!(
            starts(Some("NE"))[..4]
                .iter()
                .all(|&(x, y)| x >= 8 && y <= 8 && (x == 15 || y == 0))
        );
        assert!(
            starts(Some("centre"))[..4]
                .iter()
                .all(|(x, y)| (5..11).contains(x) && (5..12).contains(y))
        );
    }
}

#[test]
fn a_late_unit_does_nothing_until_its_turn_and_its_side_waits_for_it() {
    let events = events(&lances(|unit| unit.posting.arrives = 3, "veteran"), Seed(1));
    let first = |is_it: fn(&Event) -> bool| events.iter().position(is_it).unwrap();
    assert_eq!(
        first(|it| matches!(it, Event::Arrive { .. })),
        first(|it| matches!(it, Event::Turn { turn: 3 })) + 1
    );
    assert!(
        first(|it| matches!(it, Event::Arrive { .. }))
            < first(|it| matches!(it, Event::Move { unit: 0..4, .. } | Event::Fire { .. }))
    );
}

#[test]
fn a_crippled_unit_walks_to_its_edge_and_leaves_whatever_its_tactic() {
    let battle = lances(
        |unit| {
            (unit.wear.wounds, unit.posting.withdraws, unit.posting.home) =
                (4, true, "E".parse().ok());
        },
        "dummy",
    );
    for seed in seeds(1, 10) {
        let (mut told, mut exits) = (Vec::new(), Vec::new());
        let record = battle.play(seed, &mut told).unwrap();
        exits.extend(told.iter().filter_map(|it| match it {
            Event::Displaced { from, to: None, .. } => Some(from.x),
            _ => None,
        }));
        assert_eq!(
            (exits, record.winner),
            (vec![15; 4], Some(crate::base::game::Side::B))
        );
        assert!(
            record.turns < 10
                && record
                    .sides
                    .a
                    .units
                    .iter()
                    .all(|it| it.loss == Some(Loss::Withdrawn))
        );
    }
}

#[test]
fn damage_at_random_is_placed_anew_in_each_game_and_is_not_counted() {
    let battle = lances(|unit| unit.wear.random_damage = 10, "dummy");
    let places = |seed| {
        Vec::from_iter(events(&battle, seed).into_iter().filter_map(|it| match it {
            Event::Hit {
                location,
                damage: 5,
                ..
            } => Some(location),
            _ => None,
        }))
    };
    assert!(places(Seed(1)).len() == 8 && places(Seed(1)) != places(Seed(2)));
    assert_eq!(
        battle.play(Seed(1), &mut Vec::new()).unwrap().sides.a.units[3].damage_taken,
        0
    );
}

#[test]
fn a_full_bin_that_has_moved_since_the_force_was_saved_changes_nothing() {
    let in_the_left_torso = |shots| {
        atlas(&format!(
            "<location index='3'><slot index='9' type='IS Ammo AC/20' shots='{shots}'/></location>"
        ))
    };
    assert_eq!(in_the_left_torso(5).unwrap().wear, atlas("").unwrap().wear);
    assert!(message(in_the_left_torso(4)).contains("no bin for AC/20 ammo in its LT"));
}

#[test]
fn bins_that_are_listed_twice_are_loaded_once() {
    let bin = |index| format!("<slot index='{index}' type='IS Ammo SRM-6' shots='4'/>");
    let tank = |bins: String| {
        let text = format!(
            "<unit><entity chassis='Manticore Heavy Tank' type='Tracked'><location index='0'>{bins}</location></entity></unit>"
        );
        read_force(&text, &mut |name| Ok(built_in(name)))
            .unwrap()
            .remove(0)
            .wear
    };
    assert_eq!(tank(bin("2") + &bin("N/A")), tank(bin("N/A")));
    assert_eq!(tank(bin("N/A")).rounds.len(), 1);
}
