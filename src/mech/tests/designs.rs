//! Our own design files, and the variants that they derive.

use super::*;
use crate::mech::equipment::Role;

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
fn no_file_gives_a_mech_more_jump_jets_than_routes_allow_for() {
    let mut plan = rig(50, 4, "").blueprint;
    for location in [Location::LeftTorso, Location::RightTorso, Location::LeftArm] {
        let jet = equipment::spelling::find("Jump Jet", false).unwrap();
        plan.slots.0[location].resize(12, jet);
    }
    assert_eq!(
        message(Design::try_from(plan)),
        "a mech has at most 30 jump jets, not 32"
    );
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
        (
            "walk = 11",
            "line 3: a mech of 50 tons can have from 1 to 10",
        ),
        ("jump = 5", "line 3: it can jump 4 hexes at most"),
        ("heat_sinks = 9", "at least 10"),
        ("heat_sinks = 90", "no room for"),
        ("armour_type = 'stealth'", "no room for"),
        (
            "walk = '4'",
            "line 3: invalid type: string \"4\", expected a whole number",
        ),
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
