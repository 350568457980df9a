//! Vehicles' files, their Battle Values, and the battles that refuse them.

use super::*;

const SCOUT: &str = "<BlockVersion>\n1\n</BlockVersion>\n<UnitType>\nTank\n</UnitType>\n<Name>\nScout\n</Name>\n<model>\n</model>\n\
    <mul id:>\n7\n</mul id:>\n<motion_type>\nWheeled\n</motion_type>\n<cruiseMP>\n5\n</cruiseMP>\n<engine_type>\n1\n</engine_type>\n\
    <armor>\n20\n11\n12\n9\n14\n</armor>\n<Body Equipment>\nIS Ammo SRM-4:OMNI\n</Body Equipment>\n<Right Equipment>\nSmall Laser(ST)\n\
    </Right Equipment>\n<Turret Equipment>\nSRM 4\nSRM 4\n</Turret Equipment>\n<tonnage>\n25.0\n</tonnage>\n";

#[test]
fn a_blk_file_is_read_however_it_was_saved() {
    let design = Design::from_unit_file(SCOUT).unwrap();
    assert_eq!(
        design.describe(),
        "5/8 wheeled with a turret, 66 armour; Small Laser (T), 2 SRM 4"
    );
    assert_eq!(
        [Location::Right, Location::Left]
            .map(|at| (design.blueprint.armour.at(at, false), design.structure[at])),
        [(11, 3), (12, 3)]
    );
    let saved = format!(
        "\u{feff}# note\r\n\r\n{}",
        SCOUT
            .to_uppercase()
            .replace("SCOUT", "Scout")
            .replace('\n', " \r\n\r\n")
    );
    assert_eq!(Design::from_unit_file(&saved).unwrap(), design);
}

#[test]
fn what_is_not_played_is_refused_by_name() {
    for (good, bad, expected) in [
        (
            "\nTank",
            "\nBattleArmor",
            "line 5: not supported: battle armour",
        ),
        (
            "\nTank",
            "\nSupportTank",
            "not supported: a support vehicle",
        ),
        (
            "Wheeled",
            "Submarine",
            "line 16: not supported: submarine movement",
        ),
        ("25.0", "90", "not supported: a superheavy vehicle"),
        ("25.0", "NaN", "a vehicle weighs whole tons"),
        (
            "Small Laser(ST)",
            "Jump Jet\nBombast Laser",
            "not supported: Jump Jet on a vehicle, Bombast Laser",
        ),
        ("\n9\n14\n", "\n9\n", "the vehicle has no `turret`"),
        (
            "\n9\n14\n",
            "\n",
            "line 25: a wheeled vehicle does not have 3 armoured locations",
        ),
        (
            "\n11\n",
            "\nmany\n",
            "line 26: `many` cannot be points of armour",
        ),
        ("cruiseMP", "speed", "gives no `<cruiseMP>`"),
    ] {
        let message = message(Design::from_unit_file(&SCOUT.replace(good, bad)));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_design_file_keeps_to_its_kind_and_its_weight() {
    let tank = "chassis = 'T'\nmotive = 'tracked'\ntons = 20\ncruise = 4\narmour = { front = 8 }\n";
    for (text, expected) in [
        (format!("{tank}jump = 2"), "a vehicle has no `jump`"),
        (
            format!("{tank}[equipment]\nLA = ['PPC']"),
            "line 7: a vehicle has no LA",
        ),
        (
            format!("{tank}[equipment]\nturret = ['PPC']"),
            "no armour is given",
        ),
        (
            format!("{tank}[equipment]\nfront = ['2 AC/20']"),
            "overweight",
        ),
        (
            "base = 'Atlas'\nmodel = 'X'\narmour = { front = 3 }".to_owned(),
            "a mech has no front",
        ),
    ] {
        let message = message(designed(&text));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_built_in_vehicles_have_megameks_values() {
    let values =
        ["Manticore", "Pegasus", "Warrior"].map(|it| built_in(it).battle_value(Skill::default()));
    assert_eq!(values, [993, 640, 295]);
}

#[test]
fn old_rules_and_tactics_refuse_a_vehicle_before_the_first_game() {
    let refusal = |rules, map: &str, name, tactic| {
        let forces = BySide {
            a: solo(&built_in(name), "veteran"),
            b: solo(&built_in("Atlas"), tactic),
        };
        Battle::new(rules, field(map), forces)
            .err()
            .map(|it| it.message)
    };
    assert!(
        refusal(STANDARD_1, "open", "Pegasus", "veteran")
            .unwrap()
            .contains("standard@1 has only mechs")
    );
    assert!(
        refusal(STANDARD, "open", "Pegasus", "ace@1")
            .unwrap()
            .contains("side b knows only mechs")
    );
    assert!(
        refusal(PRIMER_1, "town", "Jenner", "veteran")
            .unwrap()
            .contains("terrain that primer@1 does not")
    );
    assert_eq!(refusal(STANDARD, "town", "Jenner", "veteran@1"), None);
}

#[test]
fn most_sample_vehicles_play_at_their_published_values() {
    let (Some(files), Some(values)) = (zipped("units.zip", ".blk"), published_values()) else {
        return;
    };

    let (mut playing, mut valued, mut right, mut vectors) = (0, 0, 0, Vec::new());
    for (name, text) in &files {
        let design = match Design::from_unit_file(text) {
            Ok(design) if design.approximations().is_empty() => design,
            other => {
                println!(
                    "refused {name}: {:?}",
                    other.map(|it| it.approximations()).map_err(|it| it.message)
                );
                continue;
            }
        };
        assert_eq!(
            serde_json::from_str::<Design>(&serde_json::to_string(&design).unwrap()).unwrap(),
            design
        );
        let value = design.battle_value(Skill::default());
        playing += 1;
        if let Some(published) = values.get(name.as_str()) {
            (valued, right) = (
                valued + 1,
                right + usize::from(value.to_string() == *published),
            );
            if value.to_string() != *published {
                println!("value {name}: {value}, not {published}");
            }
        }
        let cases = [
            ("Vedette Medium Tank", 475),
            ("Striker Light Tank", 564),
            ("Savannah Master Hovercraft", 215),
        ];
        vectors.extend(
            cases
                .iter()
                .filter(|it| it.0 == design.name())
                .map(|it| (it.1, value)),
        );
    }
    println!(
        "{playing} of {} play; {right} of {valued} values agree",
        files.len()
    );
    assert!(
        !vectors.is_empty() && vectors.iter().all(|it| it.0 == it.1),
        "{vectors:?}"
    );
    assert!(100 * playing >= 65 * files.len() && 100 * right >= 90 * valued);
}
