//! The readers, on units and boards that were made up for the purpose.

use super::*;
use crate::mech::board::{Facing, Map};
use crate::mech::design::Design;
use crate::mech::rules::RuleSet;
use crate::mech::rules::Skill;
use crate::mech::tests::{force_warnings, hex, message, read_force};

const DRAYMAN: &str = include_str!("../../../tests/fixtures/units/Drayman DRM-1.mtf");
const BOLLARD: &str = include_str!("../../../tests/fixtures/units/old/bollard.MTF");
const TERN: &str = include_str!("../../../tests/fixtures/units/Tern Prime.mtf");
const CROSSING: &str = include_str!("../../../tests/fixtures/boards/Set 1/crossing.board");
const PATROL: &str = include_str!("../../../tests/fixtures/forces/patrol.mul");

#[test]
fn a_mech_file_gives_the_mech_that_a_design_file_gives() {
    let toml = "chassis = 'Drayman'\nmodel = 'DRM-1'\nyear = 3020\ntons = 50\nwalk = 4\nheat_sinks = 12
        armour = { HD = 9, CT = [23, 6], LT = [18, 6], RT = [18, 6], LA = 16, RA = 16, LL = 21, RL = 21 }
        [equipment]
        RA = ['Large Laser']
        LT = ['LRM 10', 'LRM 10 ammo']
        RT = ['4 Heat Sink']
        CT = ['Medium Laser (R)']
        LL = ['Jump Jet']
        RL = ['Jump Jet']";
    let design = Design::from_toml(toml, &mut |_| unreachable!("it has no base")).unwrap();
    assert_eq!(Design::from_mtf(DRAYMAN).unwrap(), design);
    // Structure 5, engine 8.5, gyro 2, cockpit 3, sinks 2, armour 10, jets 1, weapons 11, rounds 1.
    assert_eq!(design.free_tons(), Some(6.5));
}

#[test]
fn each_dialect_reads_alike_in_any_case_and_line_ending() {
    for (text, name, description) in [
        (
            DRAYMAN,
            "Drayman DRM-1",
            "4/6/2, 160 armour, 12 heat sinks; Medium Laser (R), LRM 10, Large Laser",
        ),
        (
            BOLLARD,
            "Bollard",
            "3/5/0, 200 armour, 10 heat sinks; AC/20",
        ),
        (
            TERN,
            "Sea Swallow Prime",
            "7/11/0, 128 armour, 12 double heat sinks; Clan ER PPC, Clan Streak SRM 4",
        ),
    ] {
        let clean = Design::from_mtf(text).unwrap();
        assert_eq!(
            (clean.describe().as_str(), unit_names(text)),
            (description, clean.names())
        );
        assert!(clean.names().contains(&name.to_owned()));
        assert_eq!(unit_warnings(text, &clean), []);
        for messy in [
            text.replace('\n', " \r\n\r\n"),
            text.to_uppercase(),
            format!("\u{feff}{}", text.to_lowercase()),
        ] {
            let design = Design::from_mtf(&messy).unwrap();
            assert_eq!(design.blueprint.slots, clean.blueprint.slots);
            assert_eq!(design.describe(), description);
        }
    }
    let split = Design::from_mtf(BOLLARD).unwrap().weapon_labels();
    assert_eq!(split, [("AC/20".to_owned(), "RT".to_owned())]);
}

#[test]
fn a_faulty_mech_file_is_named_by_line_and_cause() {
    for (good, bad, expected) in [
        (
            "engine:200 Fusion",
            "engine:Fusion",
            "line 11: the engine `Fusion Engine` has no rating",
        ),
        (
            "Heat Sink\nHeat Sink",
            "Frobnicator\nISBombastLaser (R)",
            "not supported: Frobnicator, Bombast Laser",
        ),
        ("walk mp:4", "walk mp:5", "line 16: an engine rated 200"),
        ("mass:50", "mass:heavy", "line 10: `heavy` cannot be"),
        ("HD armor:9", "HD armor:10", "HD has 10 points"),
        (
            "LRM 10\nLRM 10",
            "LRM 10\n-Empty-",
            "LRM 10 in LT has only 1 of its 2 slots",
        ),
        ("Cockpit\n", "-Empty-\n", "HD has 0 slots of Cockpit"),
        ("12 Single", "2 Single", "2 heat sinks cannot be right"),
        ("Head:", "Hat:", "no slots for HD"),
        ("chassis:Drayman", "", "gives no `chassis`"),
        (
            DRAYMAN,
            "<mech><ssw_savefile_version>3",
            "Solaris Skunk Werks design",
        ),
    ] {
        let message = message(Design::from_mtf(&DRAYMAN.replacen(good, bad, 1)));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_summary_that_the_slots_contradict_is_named() {
    for (good, bad, expected) in [
        (
            "12 Single",
            "13 Single",
            "line 15: `heat sinks` says 13, but only 12 are mounted (8 in the engine and 4 in slots)",
        ),
        (
            "jump mp:2",
            "jump mp:4",
            "line 17: `jump mp` says 4, but the slots hold 2 jump jets",
        ),
        ("jump mp:2", "jump mp:0", "line 17: `jump mp` says 0"),
        (
            "myomer:Standard",
            "myomer:Triple-Strength",
            "line 13: `myomer` says Triple-Strength, but no slot",
        ),
        (
            "armor:Standard",
            "armor:Stealth",
            "line 19: `armor` says Stealth",
        ),
    ] {
        let text = DRAYMAN.replacen(good, bad, 1);
        let warnings = unit_warnings(&text, &Design::from_mtf(&text).unwrap());
        assert!(
            warnings.len() == 1 && warnings[0].to_string().starts_with(expected),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_board_gives_its_terrain_and_follows_its_option_for_roads() {
    let read = |option: &str| {
        Map::from_board(
            &CROSSING.replace("end\n", &format!("{option}\nend")),
            RuleSet::STANDARD_1,
            false,
        )
    };
    let (map, warnings) = read("").unwrap();
    let tile = |label| map.tile(hex(label));
    assert_eq!(
        (tile("0201").woods, tile("0104").woods, tile("0104").level),
        (1, 2, 2)
    );
    assert_eq!(
        (tile("0402").depth, tile("0102").rough, tile("0403").rubble),
        (1, true, true)
    );
    assert_eq!(warnings, [""; 0]);
    let goes_south = |option| {
        let roads = read(option).unwrap().0.tile(hex("0302")).roads;
        assert_eq!(roads >> Facing::North as u8 & 1, 1);
        roads >> Facing::South as u8 & 1 == 1
    };
    assert!(goes_south("") && goes_south("option exit_roads_to_pavement true"));
    assert!(!goes_south("option exit_roads_to_pavement false"));
    assert!(!goes_south("OPTION\t\"Exit_Roads_To_Pavement\"  False"));
    assert!(message(read("option exit_roads_to_pavement no")).contains("line 19: `exit_roads"));
    assert_eq!(
        read("option fog on").unwrap().1,
        ["the option `fog on` is not played"]
    );
}

#[test]
fn a_force_gives_each_pilots_skill_and_prefers_the_file_inside_it() {
    let library = &mut |_: &str| Design::from_mtf(DRAYMAN).map(std::sync::Arc::new);
    let units = read_force(PATROL, library).unwrap();
    let skills: Vec<String> = units.iter().map(|it| it.skill.to_string()).collect();
    assert_eq!(skills, ["3/4", "1/2", "4/5", "4/5"]);
    assert!(units[3].design.describe().starts_with("4/6/2, 154 armour"));
    assert_eq!(
        force_warnings(PATROL),
        ["optional rules are not played: a gunnery for each kind of weapon"]
    );
    let with_plain_gunnery = PATROL.replace("gunneryL", "gunnery='6' gunneryL");
    assert_eq!(
        read_force(&with_plain_gunnery, library).unwrap()[1].skill,
        Skill {
            gunnery: 6,
            piloting: 2
        }
    );
    for (good, bad) in [("H4sI", "H4s!"), ("H4sI", "H5sI")] {
        let message = message(read_force(&PATROL.replace(good, bad), library));
        assert!(
            message.starts_with("line 14: Drayman DRM-1: its file inside the force: it is damaged"),
            "{message}"
        );
    }
}

#[test]
fn a_refused_force_names_every_obstacle() {
    let force = PATROL
        .replace("name=\"Ann\"", "hits='Dead'")
        .replace("shots=\"12\"/>", "shots='13'/><armor points='99'/>")
        .replace("model=\"Prime\" type=\"Biped\"", "hidden='true'")
        .replace("(Standard)\" type=\"Biped", "\" type=\"Naval");
    let library = &mut |_: &str| Design::from_mtf(DRAYMAN).map(std::sync::Arc::new);
    let problem = read_force(&force, library).err().unwrap();

    for obstacle in [
        "line 4: not supported: the pilot of Carter CRT-1 is dead",
        "line 6: Drayman DRM-1 has room for 12 rounds of LRM 10 ammo, not 13,",
        "at most 18 armour, not 99, in its LT",
        "line 9: not supported: Tern (Sea Swallow) is hidden",
        "line 12: not supported: Bollard is a Naval unit",
    ] {
        assert!(problem.to_string().contains(obstacle), "{problem}");
    }
}
