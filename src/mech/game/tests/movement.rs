use Gait::{Jump, Run, Walk};

use super::*;
use crate::mech::tests::quad_rig;

/// Walk 5, with jets in its legs and centre torso.
fn runner() -> Scene {
    let jets = "LL: Jump Jet, Jump Jet; RL: Jump Jet, Jump Jet; CT: Jump Jet";
    Scene::new(&rig(55, 5, jets), "1616")
}

fn cost(scene: &Scene) -> u8 {
    told!(scene.play(), Event::Move { unit: 0, cost, .. } => cost)[0]
}

fn speeds(scene: &Scene) -> [u8; 3] {
    [Walk, Run, Jump].map(|gait| scene.mechs[0].mp(gait, &map_with(&scene.terrain)))
}

#[test]
fn terrain_and_levels_cost_mp() {
    let fast = Scene::new(&rig(50, 8, ""), "1616").going(Walk, "F");
    for (terrain, mp) in [
        ("0506:p", 1),
        ("0506:r", 2),
        ("0506:b", 2),
        ("0506:w", 2),
        ("0506:1W", 4),
        ("0506:~1", 3),
        ("0506:~2", 6),
        ("0505:2", 3),
        ("0505:=9 0506:1W=9", 2),
        ("0505:=9 0506:W=8", 3),
    ] {
        assert_eq!(cost(&fast.on(terrain)), mp, "{terrain}");
        assert_eq!(cost(&fast.on(terrain).primer()), mp, "{terrain}");
    }
    assert_eq!(cost(&runner().going(Walk, "LFRD")), 4);
}

#[test]
fn damage_and_heat_slow_a_mech() {
    let scene = runner();
    assert_eq!(speeds(&scene), [5, 8, 5]);
    assert_eq!(speeds(&scene.with(0, |it| it.heat = 10)), [3, 5, 5]);
    let lame = scene.broken(&[(LL, "Hip"), (RL, "Foot")]);
    assert_eq!(speeds(&lame), [2, 3, 5]);
    assert_eq!(speeds(&lame.broken(&[(LL, "Foot")])), [2, 3, 5]);
    assert_eq!(speeds(&lame.broken(&[(RL, "Hip")])), [0, 0, 5]);
    assert_eq!(speeds(&lame.with(0, |it| it.destroyed |= LL)), [1, 0, 3]);
    assert_eq!(speeds(&scene.on("0505:~1"))[2], 1);
    assert_eq!(speeds(&scene.on("0505:~2"))[2], 0);
}

#[test]
fn a_move_that_breaks_a_rule_is_refused() {
    let scene = runner();
    scene.going(Walk, "FFFFFF").is_refused("too few MP");
    scene.going(Run, "B").is_refused("gait");
    scene.on("0504:1").going(Walk, "B").is_refused("gait");
    scene.on("0507:~1").going(Run, "FF").is_refused("gait");
    scene.on("0506:3").going(Walk, "F").is_refused("impassable");
    scene.going(Walk, "S").is_refused("only a quad");
    scene.going(Walk, "DF").is_refused("can only turn");
    scene.jumping("0511").is_refused("cannot jump");
    scene.on("0507:6").jumping("0509").is_refused("cannot jump");
    let prone = scene.with(0, |it| it.prone = true);
    prone.jumping("0507").is_refused("gait");
    assert_eq!(
        scene.on("0507:5").jumping("0509").play().places()[0],
        "0509"
    );
}

#[test]
fn a_mech_passes_through_friends_only_and_stops_on_nobody() {
    let beside = |side| runner().and(side, &built_in("Locust"), "0506", Facing::North);
    assert_eq!(beside(Side::A).going(Walk, "FF").play().places()[0], "0507");
    beside(Side::A).going(Walk, "F").is_refused("free hex");
    beside(Side::A).jumping("0506").is_refused("free hex");
    beside(Side::B).going(Walk, "FF").is_refused("an enemy");
}

#[test]
fn the_minimum_move_enters_any_hex_ahead_at_a_run() {
    let slow = runner().on("0506:2W").with(0, |it| it.heat = 20);
    slow.going(Walk, "F").is_refused("too few MP");
    let turn = slow.going(Run, "F").play();
    assert_eq!((&*turn.places()[0], turn.heat()[0]), ("0506", 2));
    let stalled = slow.with(0, |it| it.heat = 25);
    stalled.going(Run, "F").is_refused("too few MP");
}

#[test]
fn hexes_moved_restart_when_it_changes_direction() {
    let hexes = |steps| told!(runner().going(Walk, steps).play(), Event::Move { unit: 0, hexes, .. } => hexes);
    assert_eq!(
        [hexes("FFLFF"), hexes("BBFFF"), hexes("FFFB")],
        [[4], [3], [1]]
    );
}

#[test]
fn water_rubble_and_damage_call_for_piloting_rolls() {
    let rolls = |scene: Scene| {
        scene
            .when(Aftermath::nobody_fell)
            .checks(0, Check::Piloting)
    };
    let scene = runner();
    assert_eq!(rolls(scene.on("0506:~1 0507:~1").going(Walk, "FF")), [4, 4]);
    assert_eq!(rolls(scene.on("0507:~2").jumping("0507")), [5]);
    assert_eq!(rolls(scene.on("0507:~3").jumping("0507")), [6]);
    assert_eq!(rolls(scene.on("0506:b").going(Walk, "FF")), [5]);
    let (gyro, foot) = (scene.broken(&[(CT, "Gyro")]), scene.broken(&[(LL, "Foot")]));
    assert_eq!(rolls(gyro.going(Walk, "FF")), [0; 0]);
    assert_eq!(rolls(gyro.going(Run, "FF")), [8]);
    assert_eq!(rolls(foot.going(Run, "FF")), [0; 0]);
    assert_eq!(rolls(foot.jumping("0507")), [6]);
    assert_eq!(rolls(foot.broken(&[(LL, "Hip")]).going(Run, "FF")), [7]);
}

fn rising(scene: &Scene, gait: Gait, tries: usize) -> Scene {
    let order = scene.mechs[0].rise(gait);
    let prone = scene.with(0, |it| it.prone = true);
    prone.ordered(0, |orders| orders.moves = vec![order; tries])
}

#[test]
fn each_try_to_stand_costs_two_mp_and_a_point_of_heat() {
    let turn = rising(&runner(), Walk, 1).when(Aftermath::nobody_fell);
    assert_eq!((turn.mechs[0].prone, turn.heat()[0]), (false, 2));
    let clumsy = runner().with(0, |it| it.skill.piloting = 8);
    let clumsy = clumsy.broken(&[(CT, "Gyro"), (LL, "Foot"), (LL, "Lower Leg")]);
    let turn = rising(&clumsy, Run, 2).when(|turn| turn.mechs[0].is_active());
    assert_eq!(turn.checks(0, Check::Piloting), [13, 13]);
    assert_eq!((turn.mechs[0].prone, turn.heat()[0]), (true, 4));
}

#[test]
fn some_mechs_cannot_stand() {
    let one_leg = runner().with(0, |it| it.destroyed |= LL);
    let turn = rising(&one_leg, Run, 1).play();
    assert_eq!(turn.checks(0, Check::Piloting), [10]);
    rising(&one_leg, Walk, 1).is_refused("cannot stand");
    let armless = one_leg.with(0, |it| it.destroyed = it.destroyed | LA | RA);
    rising(&armless, Run, 1).is_refused("cannot stand");
    let no_gyro = runner()
        .broken(&[(CT, "Gyro"); 2])
        .with(0, |it| it.prone = true);
    rising(&no_gyro, Walk, 1).is_refused("cannot stand");
    no_gyro.going(Walk, "LL").is_refused("one hexside");
    assert_eq!(cost(&no_gyro.going(Walk, "L")), 1);
}

#[test]
fn twenty_points_from_falls_call_for_a_roll_once_the_mech_is_up_again() {
    let battered = Scene::new(&rig(100, 4, ""), "1616").with(0, |it| it.phase.damage = 20);
    let turn = rising(&battered, Walk, 1).when(Aftermath::nobody_fell);
    assert_eq!(turn.checks(0, Check::Piloting), [5, 6]);
    let fallen = battered.after(0, |play| play.fall(0, 0, play.mechs[0].piloting(), None));
    assert_eq!(fallen.mechs[0].phase.damage, 30);
}

#[test]
fn a_running_turn_on_pavement_can_end_in_a_skid() {
    let paved = runner().on("0506:p 0507:p 0508:p 0509:p 0510:p");
    let rolls = |scene: Scene| scene.play().checks(0, Check::Piloting);
    assert_eq!(rolls(paved.going(Walk, "FFFLF")), [0; 0]);
    assert_eq!(rolls(paved.going(Run, "FFFL")), [0; 0]);
    assert_eq!(rolls(paved.going(Run, "FLF")), [4]);
    assert_eq!(rolls(paved.going(Run, "FFFFFLF")), [6]);
    let watched = paved
        .with(1, |it| it.hex = hex("0516"))
        .firing(1, "PPC", 0, 0);
    let skid = watched.going(Run, "FFFLF").when(|turn| {
        turn.places()[0] == "0510" && turn.mechs[0].wounds == 0 && !turn.attacks()[0].success
    });
    // The fall's 6, then 3 for each of the two hexes.
    assert_eq!(skid.hits(0), [5, 1, 5, 1]);
    // Three hexes, the skid, and a prone target.
    assert_eq!(skid.attacks()[0].target_number, 4 + 1 + 2 + 1);
}

#[test]
fn quads_step_sideways_and_bear_the_loss_of_legs() {
    let scene = Scene::new(&quad_rig(55, 6, "CT: Medium Laser"), "0508");
    let sidestep = scene.going(Walk, "S");
    assert_eq!(
        (cost(&sidestep), &*sidestep.play().places()[0]),
        (2, "0605")
    );
    let without =
        |legs: &[Location]| scene.with(0, |it| it.destroyed = legs.iter().copied().collect());
    let state = |scene: Scene| (speeds(&scene)[0], scene.mechs[0].piloting().total());
    assert_eq!(state(without(&[])), (6, 3));
    assert_eq!(state(without(&[LA])), (5, 5));
    assert_eq!(state(without(&[LA, RL])), (1, 10));
    assert_eq!(state(without(&[LA, RL, LL])).0, 0);
    assert_eq!(state(scene.broken(&[(LA, "Hip"), (RL, "Hip")])).0, 2);
    let turn = rising(&scene, Walk, 1).play();
    assert!(!turn.mechs[0].prone && turn.checks(0, Check::Piloting).is_empty());
    let prone = scene.with(0, |it| it.prone = true).fires("Medium Laser");
    assert_eq!(
        [prone.number(), prone.broken(&[(LL, "Hip")]).number()],
        [4, 6]
    );
    let turn = scene.ordered(0, |it| it.stance.twist = 1).play();
    assert_eq!(told!(turn, Event::Stance { twist, .. } => twist), [0; 0]);
}

#[test]
fn a_mech_that_falls_in_a_friends_hex_lies_in_the_last_free_one() {
    let crowded = runner().and(Side::A, &built_in("Locust"), "0506", Facing::North);
    let bare = crowded.with(0, |it| *it.armour.at_mut(LA, false) = 0);
    let scene = bare.on("0505:~1 0506:b").going(Walk, "FF");
    let turn = scene.when(|turn| !turn.nobody_fell() && !turn.mechs[0].destroyed.any());
    assert_eq!(
        (&*turn.places()[0], turn.mechs[0].flooded),
        ("0505", LA.into())
    );
}
