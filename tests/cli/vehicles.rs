//! Vehicles wherever a mech goes.

use crate::sandbox::{Sandbox, assert_has, column};

const TANK: &str = "'Manticore Heavy Tank'";
const SCOUT: &str = "<UnitType>\nTank\n</UnitType>\n<Name>\nScout\n</Name>\n<motion_type>\nWheeled\n</motion_type>\n\
    <cruiseMP>\n5\n</cruiseMP>\n<armor>\n20\n11\n11\n9\n</armor>\n<Front Equipment>\nMedium Laser\n</Front Equipment>\n\
    <tonnage>\n25.0\n</tonnage>\n";

#[test]
fn a_blk_file_is_checked_listed_played_and_replayed_without_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("depot/scout.blk", SCOUT);
    assert_has(&sandbox.ok("check depot"), "5/8 wheeled");
    assert_has(
        &sandbox.ok("list units --units depot --kind vehicle"),
        "Scout",
    );
    sandbox.ok("mech 'Scout + Warrior Attack Helicopter H-7' 'Locust LCT-1V' --units depot --map town --games 4 --out out");
    assert_eq!(
        column(&sandbox.csv("out/units.csv"), "kind"),
        ["vehicle", "vtol", "mech"]
    );
    sandbox.write("depot/scout.blk", SCOUT.replace("\nTank", "\nBattleArmor"));
    sandbox.refuses(
        "mech depot/scout.blk 'Locust LCT-1V'",
        "scout.blk:2: not supported: battle armour",
    );
    sandbox.write("depot/scout.blk", "");
    sandbox.refuses(
        "mech depot/scout.blk 'Locust LCT-1V'",
        "the unit file is empty",
    );
    assert_has(&sandbox.ok("replay out --game 0"), "A1 Scout, 25 t");
}

#[test]
fn the_first_revisions_refuse_a_vehicle_before_the_first_game() {
    let sandbox = Sandbox::new();
    for (flags, words) in [
        ("--tactic veteran@1", "knows only mechs"),
        ("--rules standard@1", "vehicle"),
    ] {
        sandbox.refuses(&format!("mech {TANK} 'Locust LCT-1V' {flags}"), words);
    }
}

#[test]
fn a_picked_force_of_vehicles_is_read_back_and_balanced() {
    let sandbox = Sandbox::new();
    let quick = "--tactic cadet --games 8";
    sandbox.ok(&format!(
        "pick --bv 1400 --size 2 --from built-in --kind vehicle,vtol {quick} --out picked"
    ));
    sandbox.ok(&format!(
        "balance picked/best.mul 'Jenner JR7-D' --margin 0.3 {quick} --out even"
    ));
    let units = sandbox.csv("even/units.csv");
    let picked = units
        .iter()
        .filter(|it| &it["matchup"] == "1" && &it["kind"] != "mech");
    assert_eq!(picked.count(), 2);
}
