//! The engines, cockpits, gear and melee weapons of the advanced rules.

use super::core_rules::{armed, both};
use super::*;
use crate::mech::design::{Blueprint, Cockpit, Engine};
use crate::mech::equipment::Frame;
use crate::mech::tests::quad_rig;
use crate::mech::unit::SecondPilot;

fn built(equipment: &str, change: impl FnOnce(&mut Blueprint)) -> Scene {
    Scene::new(&custom_rig(60, 5, equipment, change), "0508")
}

fn carrying(equipment: &str) -> Scene {
    built(equipment, |_| {})
}

#[test]
fn a_supercharger_runs_like_masc_further_with_it_and_risks_the_engine() {
    let clear = |equipment| {
        carrying(equipment)
            .with(1, |it| it.hex = hex("1515"))
            .with(0, |it| it.hex = hex("0501"))
    };
    let (alone, with_masc) = (
        clear("CT: Supercharger"),
        clear("CT: Supercharger; RT: MASC"),
    );
    alone
        .going(Gait::Run, &"F".repeat(11))
        .is_refused("too few MP");
    with_masc
        .going(Gait::Run, &"F".repeat(14))
        .is_refused("too few MP");
    let rolls = |hexes| {
        let turn = with_masc.going(Gait::Run, &"F".repeat(hexes)).play();
        [Check::Masc, Check::Supercharger].map(|it| turn.checks(0, it).len())
    };
    assert_eq!([8, 10, 13].map(rolls), [[0, 0], [1, 0], [1, 1]]);
    let failed = alone
        .going(Gait::Run, &"F".repeat(10))
        .when(|it| it.mechs[0].condition.engine_hits > 0);
    assert!(!failed.mechs[0].condition.supercharger && failed.places()[0] == "0501");
}

#[test]
fn each_engine_and_jet_makes_its_own_heat() {
    let moves = [
        (Gait::Still, 0),
        (Gait::Walk, 3),
        (Gait::Run, 6),
        (Gait::Jump, 2),
        (Gait::Jump, 5),
    ];
    let heats = |scene: Scene| moves.map(|(gait, hexes)| scene.mechs[0].gait_heat(gait, hexes));
    assert_eq!(
        heats(built("", |it| it.engine = Engine::Xxl)),
        [2, 4, 6, 6, 10]
    );
    assert_eq!(
        heats(built("", |it| it.engine = Engine::FuelCell)),
        [0, 0, 0, 3, 5]
    );
    assert_eq!(
        heats(carrying("RT: Prototype Improved Jump Jet")),
        [0, 1, 2, 6, 10]
    );
    let winged = Scene::new(
        &rig(
            35,
            5,
            "RT: Partial Wing, Jump Jet, Jump Jet, Jump Jet; LT: Partial Wing, Jump Jet, Jump Jet",
        ),
        "1515",
    );
    assert_eq!(winged.jumping("0512").play().heat(), [5, 0, 13]);
    winged
        .broken(&[(RT, "Partial Wing")])
        .jumping("0512")
        .is_refused("cannot jump");
}

#[test]
fn a_combustion_engine_may_burst_stall_or_drown() {
    let scene = built("", |it| it.engine = Engine::Ice);
    let hit =
        Vec::from_iter((0..200).map(|seed| scene.after(seed, |it| it.strike_slots(0, CT, 1))));
    assert!(hit.iter().any(|it| it.checks(0, Check::Engine) == [10] && it.mechs[0].loss == Some(Loss::Engine)));
    assert!(hit.iter().all(|it| it.mechs[0].engine_heat() == 0));
    let stalled = scene
        .with(0, |it| it.phase.falls_automatically = true)
        .when(|it| it.has(Status::Stalled))
        .mechs[0];
    assert!(stalled.shut_down);
    assert_eq!(
        scene
            .with(0, |it| (it.gear, it.shut_down, it.prone) =
                (stalled.gear, true, true))
            .when(|it| it.has(Status::Restarted))
            .checks(0, Check::Stall),
        [5]
    );
    let under = |equipment| {
        built(equipment, |it| it.engine = Engine::Ice)
            .on("0505:~2")
            .with(0, |it| it.gear.was_submerged = true)
            .play()
            .mechs[0]
            .loss
    };
    assert_eq!(
        [under(""), under("RT: Environmental Sealing")],
        [Some(Loss::Flooded), None]
    );
}

#[test]
fn an_industrial_mech_aims_worse_goes_blind_sooner_and_breaks_in_a_fall() {
    let scene = |cockpit| {
        built("RT: Medium Laser", |it| {
            (it.frame, it.cockpit) = (Frame::Industrial, cockpit)
        })
    };
    let cockpits = [
        Cockpit::Standard,
        Cockpit::Industrial,
        Cockpit::Primitive,
        Cockpit::PrimitiveIndustrial,
    ];
    assert_eq!(
        cockpits.map(|it| scene(it).fires("Medium Laser").number()),
        [4, 5, 5, 6]
    );
    assert_eq!(
        scene(Cockpit::Standard).broken(&[(HD, "Sensors")]).mechs[0].usable(),
        0
    );
    let turn = scene(Cockpit::Standard)
        .with(0, |it| it.phase.falls_automatically = true)
        .play();
    let end = turn
        .events
        .iter()
        .rposition(|it| matches!(it, Event::Phase { .. }))
        .unwrap();
    assert!(matches!(
        turn.events[end + 1],
        Event::CriticalRoll { roll: 5.., .. }
    ));
}

#[test]
fn a_torso_cockpit_outlives_its_head_and_a_console_its_first_pilot() {
    let scene = built("RT: Medium Laser", |it| it.cockpit = Cockpit::TorsoMounted);
    let headless = scene
        .after(0, |it| it.damage(0, HD, false, 15, Harm::Energy))
        .mechs[0];
    assert!(
        headless.is_alive()
            && headless.usable() == 1
            && headless.armour.at(CT, false) + 3 == scene.mechs[0].armour.at(CT, false)
    );
    assert_eq!(
        [scene.mechs[0], headless].map(|it| it.piloting().total()),
        [6, 10]
    );
    assert_eq!(
        scene
            .broken(&[(LT, "Life Support")])
            .with(0, |it| it.heat = 11)
            .play()
            .mechs[0]
            .wounds,
        1
    );
    let console = built("", |it| it.cockpit = Cockpit::CommandConsole);
    let struck = |hits| {
        (0..50)
            .map(|seed| console.after(seed, |it| it.strike_slots(0, HD, hits)).mechs[0])
            .collect::<Vec<_>>()
    };
    assert!(
        struck(1).iter().all(Mech::is_alive)
            && struck(1)
                .iter()
                .any(|it| it.gear.second_pilot == SecondPilot::None)
    );
    assert!(!struck(6)[0].is_alive());
    let initiative = |scene: &Scene| {
        told!(scene.after(1, |it| it.roll_initiative(&mut Vec::new())), Event::Initiative { a, .. } => a)
            [0]
    };
    let usual = initiative(&carrying(""));
    assert_eq!(both(&console, initiative), [usual + 2, usual]);
}

#[test]
fn coolant_and_special_sinks_shed_more() {
    let pod = carrying("RT: Coolant Pod").ordered(0, |it| it.volley.uses_coolant_pod = true);
    assert_eq!(pod.play().heat()[2], 20);
    let used = pod.play().mechs[0].gear;
    pod.with(0, |it| it.gear = used)
        .is_refused("no coolant pod");
    let blast = |scene: &Scene| told!(scene.after(0, |it| it.strike_slots(0, RT, 1)), Event::Explosion { damage, .. } => damage);
    assert_eq!(
        (both(&pod, blast), blast(&pod.with(0, |it| it.gear = used))),
        ([vec![10], vec![2]], vec![])
    );
    assert_eq!(
        [
            blast(&carrying("RT: Extended Fuel Tank")),
            blast(&carrying("RT: B-Pod"))
        ],
        [[20], [2]]
    );
    let radical = carrying("RT: Radical Heat Sink System")
        .ordered(0, |it| it.volley.uses_radical_sinks = true)
        .with(0, |it| it.gear.radical_step = 2);
    assert_eq!(
        both(&radical, |it| it.play().checks(0, Check::RadicalHeatSinks)),
        [[5], [7]]
    );
    let ruined = radical.when(|it| it.mechs[0].gear.radical_ruined);
    assert_eq!((ruined.heat()[2], ruined.mechs[0].gear_heat()), (20, 1));
    assert_eq!(
        carrying("RT: Prototype Double Heat Sink").play().heat()[2],
        11
    );
    assert_eq!(
        carrying("RT: Compact Heat Sink Pair")
            .broken(&[(RT, "Compact Heat Sink Pair")])
            .play()
            .heat()[2],
        8
    );
    let laser = built("RT: AC/5, AC/5 ammo", |it| {
        (it.double_heat_sinks, it.laser_heat_sinks) = (true, true)
    });
    assert_eq!(
        laser
            .with(0, |it| it.heat = 39)
            .play()
            .checks(0, Check::Ammunition),
        [3]
    );
}

#[test]
fn signature_systems_hide_their_mech_for_heat() {
    let hidden = |equipment: &str, hexes| {
        let scene = armed("RT: Medium Laser", "0510")
            .against(&rig(50, 4, equipment))
            .with(1, |it| (it.stealth_on, it.turn.hexes) = (true, hexes));
        (
            scene.fires("Medium Laser").number() - 6,
            scene.mechs[1].stealth_heat(),
        )
    };
    assert_eq!(hidden("RT: Null Signature System", 0), (1, 10));
    assert_eq!(
        hidden("RT: Null Signature System, Chameleon Shield", 0),
        (2, 16)
    );
    assert_eq!(
        [0, 2].map(|hexes| hidden("RT: Void Signature System, ECM Suite", hexes).0),
        [3, 2]
    );
    assert_eq!(hidden("RT: Void Signature System", 0), (0, 0));
}

#[test]
fn enhanced_actuators_and_turrets_help_their_weapons() {
    assert_eq!(
        carrying("RA: AES, Medium Laser")
            .fires("Medium Laser")
            .number(),
        3
    );
    assert_eq!(
        ["LL: AES", "LL: AES; RL: AES"].map(|it| carrying(it).mechs[0].piloting().total()),
        [5, 3]
    );
    let behind = Scene::new(
        &quad_rig(60, 5, "RT: Quad Turret, Medium Laser (T)"),
        "0502",
    )
    .fires("Medium Laser");
    assert_eq!(behind.number(), 4);
    behind
        .broken(&[(RT, "Quad Turret")])
        .is_refused("does not bear");
    let shoulder = |at| {
        Scene::new(&rig(60, 5, "LT: Shoulder Turret, Medium Laser (T)"), at)
            .fires("Medium Laser")
            .try_to_play()
            .is_ok()
    };
    assert_eq!(["0705", "0305"].map(shoulder), [true, false]);
}

#[test]
fn each_melee_weapon_has_its_own_aim_and_damage() {
    let swung = |equipment: &str, blow, limb| {
        Scene::new(&rig(60, 5, equipment), "0506").striking(blow, &[limb])
    };
    let outcome = |scene: &Scene| (scene.number() - 5, scene.when_it_hits().hits(1)[0]);
    for (name, expected) in [
        ("Retractable Blade", (-2, 6)),
        ("Mace", (1, 15)),
        ("Lance", (1, 12)),
        ("Small Vibroblade", (-2, 7)),
        ("Medium Vibroblade", (-2, 10)),
        ("Large Vibroblade", (-2, 14)),
        ("Chainsaw", (0, 5)),
        ("Dual Saw", (0, 7)),
        ("Backhoe", (1, 6)),
        ("Rock Cutter", (1, 5)),
        ("Mining Drill", (-1, 4)),
        ("Spot Welder", (-1, 5)),
        ("Combine", (-2, 3)),
        ("Pile Driver", (2, 10)),
        ("Wrecking Ball", (1, 8)),
        ("Mace; RT: Industrial TSM", (3, 30)),
        ("Chainsaw; RT: Industrial TSM", (2, 5)),
    ] {
        assert_eq!(
            outcome(&swung(&format!("RA: {name}"), Blow::Club, RA)),
            expected,
            "{name}"
        );
    }
    assert_eq!(
        both(&swung("RA: Claw", Blow::Punch, RA), outcome),
        [(1, 9), (0, 9)]
    );
    assert_eq!(outcome(&swung("LL: Talons", Blow::Kick, LL)), (-2, 18));
    let warmth = |blow| {
        told!(swung("RA: Large Vibroblade", blow, RA).play(), Event::Heat { unit: 0, gear, .. } => gear)
            [0]
    };
    assert_eq!([Blow::Club, Blow::Sword].map(warmth), [7, 0]);
    let missed = |scene: &Scene| {
        scene
            .when(|it| !it.attacks()[0].success)
            .checks(0, Check::Piloting)
    };
    assert_eq!(
        both(&swung("RA: Mace", Blow::Club, RA), missed),
        [vec![7], vec![]]
    );
    assert_eq!(
        swung("RA: Wrecking Ball", Blow::Club, RA)
            .when(|it| it.attacks()[0].roll == Some(2))
            .hits(0)[0],
        4
    );
    let lance = swung("RA: Lance", Blow::Club, RA);
    let pierced = |scene: &Scene| {
        scene
            .when(|it| told!(it, Event::Damage { armour: 0, structure, .. } => structure) == [1])
            .checks(1, Check::Pierce)
    };
    assert_eq!(both(&lance, pierced), [[10], [9]]);
}
