use super::*;
use crate::mech::tests::quad_rig;

fn brawler(equipment: &str) -> Scene {
    Scene::new(&rig(55, 5, equipment), "0506")
}

/// The target number, and the damage and table of a hit.
fn blow(scene: &Scene) -> (i8, u8, Table) {
    let turn = scene.when_it_hits();
    let (damage, table) = told!(turn, Event::Hit { damage, table, .. } => (damage, table))[0];
    (turn.attacks()[0].target_number, damage, table)
}

#[test]
fn blows_and_what_damaged_actuators_do_to_them() {
    let scene = brawler("LA: Sword; RA: Hatchet, Flamer");
    let (punch, kick) = (
        scene.striking(Blow::Punch, &[RA]),
        scene.striking(Blow::Kick, &[RL]),
    );
    let hatchet = scene.striking(Blow::Hatchet, &[RA]);
    let call = |it: &mut Orders| it.strike.as_mut().unwrap().called = Some(Table::Punch);
    for (scene, expected) in [
        (punch.broken(&[(RA, "Hand")]), (6, 6, Table::Punch)),
        (punch.broken(&[(RA, "Upper Arm")]), (7, 3, Table::Punch)),
        (
            punch.broken(&[(RA, "Upper Arm"), (RA, "Lower Arm")]),
            (9, 1, Table::Punch),
        ),
        (
            punch.broken(&[(HD, "Sensors")]).with(0, |it| it.heat = 13),
            (5, 6, Table::Punch),
        ),
        (
            kick.broken(&[(RL, "Foot"), (RL, "Lower Leg")]),
            (6, 5, Table::Kick),
        ),
        (kick.on("0506:W"), (5, 11, Table::Kick)),
        (kick, (3, 11, Table::Kick)),
        (scene.striking(Blow::Sword, &[LA]), (3, 7, Table::Full)),
        (hatchet.broken(&[(RA, "Lower Arm")]), (6, 11, Table::Full)),
        (hatchet.ordered(0, call), (8, 11, Table::Punch)),
    ] {
        assert_eq!(blow(&scene), expected);
    }
    punch.broken(&[(RA, "Shoulder")]).is_refused("shoulder");
    punch.fires("Flamer").is_refused("has fired");
    hatchet.broken(&[(RA, "Hand")]).is_refused("hand");
    hatchet.primer().is_refused("only punches and kicks");
    scene.striking(Blow::Kick, &[LL, RL]).is_refused("in twos");
    scene
        .broken(&[(LL, "Hip")])
        .striking(Blow::Kick, &[RL])
        .is_refused("hips");
}

#[test]
fn an_arm_built_without_its_lower_arm_is_not_penalised_again_for_the_hand() {
    let punch = |name| blow(&Scene::new(&built_in(name), "0506").striking(Blow::Punch, &[RA]));
    assert_eq!(punch("Rifleman"), (7, 3, Table::Punch));
    assert_eq!(punch("Marauder"), (6, 8, Table::Punch));
}

#[test]
fn movement_counts_and_the_primer_has_one_base_number() {
    let scene = brawler("")
        .with(1, |it| it.turn.hexes = 3)
        .going(Gait::Walk, "LR");
    let numbers = |scene: &Scene| {
        [(Blow::Punch, LA), (Blow::Kick, LL)]
            .map(|(blow, limb)| scene.striking(blow, &[limb]).number())
    };
    assert_eq!(
        [numbers(&scene), numbers(&scene.primer())],
        [[7, 5], [6, 6]]
    );
}

#[test]
fn height_decides_which_blows_reach_and_where_they_land() {
    use Table::{Full, Kick, Punch};
    for (terrain, prone, tables) in [
        ("", false, [Some(Punch), Some(Kick), Some(Full)]),
        ("", true, [None, Some(Full), None]),
        ("0506:1", false, [Some(Kick), None, Some(Kick)]),
        ("0506:1", true, [Some(Full), None, Some(Full)]),
        ("0505:1", false, [None, Some(Punch), Some(Punch)]),
        ("0505:1", true, [None; 3]),
        ("0506:2", false, [None; 3]),
    ] {
        let scene = brawler("RA: Hatchet")
            .on(terrain)
            .with(1, |it| it.prone = prone);
        let table = |(kind, limb)| {
            let scene = scene.striking(kind, &[limb]);
            scene.try_to_play().ok().map(|_| blow(&scene).2)
        };
        assert_eq!(
            [(Blow::Punch, LA), (Blow::Kick, LL), (Blow::Hatchet, RA)].map(table),
            tables
        );
    }
}

#[test]
fn arms_follow_the_twist_and_legs_do_not() {
    let beside = brawler("").with(1, |it| it.hex = hex("0404"));
    let twisted = beside.ordered(0, |it| it.stance.twist = 1);
    assert_eq!(beside.striking(Blow::Punch, &[RA]).number(), 5);
    beside.striking(Blow::Punch, &[LA]).is_refused("arc");
    assert_eq!(
        twisted
            .striking(Blow::Punch, &[LA, RA])
            .play()
            .attacks()
            .len(),
        2
    );
    twisted.striking(Blow::Kick, &[RL]).is_refused("arc");
    let quad = Scene::new(&quad_rig(55, 5, ""), "0504");
    assert_eq!(quad.striking(Blow::Kick, &[RL]).number(), 4);
    quad.striking(Blow::Kick, &[RA]).is_refused("arc");
    quad.striking(Blow::Punch, &[RA]).is_refused("not an arm");
}

#[test]
fn a_kick_makes_its_target_roll_and_a_miss_its_attacker() {
    for turn in brawler("")
        .with(0, |it| it.skill.piloting = 8)
        .striking(Blow::Kick, &[LL])
        .turns()
        .take(30)
    {
        let rolls = [0, 1].map(|unit| turn.checks(unit, Check::Piloting));
        let hit = turn.attacks()[0].success;
        assert_eq!(
            rolls,
            if hit {
                [vec![], vec![5]]
            } else {
                [vec![8], vec![]]
            }
        );
    }
}

#[test]
fn a_push_moves_both_mechs_unless_it_is_answered_or_uphill() {
    let push = brawler("").striking(Blow::Push, &[LA, RA]);
    assert_eq!(
        [push.number(), push.broken(&[(LA, "Shoulder")]).number()],
        [4, 6]
    );
    let turn = push.when_it_hits();
    assert_eq!(turn.places(), ["0506", "0507"]);
    assert_eq!(turn.checks(1, Check::Piloting), [5]);
    assert_eq!(push.on("0507:3").when_it_hits().places(), ["0505", "0506"]);
    let cliff = push.on("0507:-2").when_it_hits();
    assert_eq!(
        told!(cliff, Event::Fall { unit, levels, .. } => (unit, levels)),
        [(1, 2)]
    );
    let queue = push
        .clone()
        .and(Side::B, &built_in("Locust"), "0507", Facing::North)
        .when_it_hits();
    assert_eq!(queue.places(), ["0506", "0507", "0508"]);
    assert_eq!(queue.checks(2, Check::Piloting), [5]);
    let edge = push
        .with(0, |it| it.hex = hex("0516"))
        .with(1, |it| it.hex = hex("0517"));
    assert_eq!(edge.when_it_hits().mechs[1].loss, Some(Loss::OffMap));
    let answer = push.orders[0].strike.map(|strike| Strike {
        target: 0,
        ..strike
    });
    let both = push.ordered(1, |it| it.strike = answer);
    let turn = both.when(|turn| turn.attacks().iter().all(|roll| roll.success));
    assert_eq!(turn.places(), ["0505", "0506"]);
    assert_eq!(
        [0, 1].map(|unit| turn.checks(unit, Check::Piloting)),
        [[5], [5]]
    );
}

#[test]
fn a_charge_hurts_by_the_hexes_run() {
    let scene = Scene::new(&rig(65, 4, "CT: Medium Laser"), "0511").against(&rig(45, 4, ""));
    let charge = scene
        .going(Gait::Run, "FFFFF")
        .ramming()
        .fires("Medium Laser");
    let turn = charge.when(|turn| turn.attacks()[0].success && turn.nobody_fell());
    assert_eq!(
        (turn.attacks().len(), turn.attacks()[0].target_number),
        (1, 7)
    );
    assert_eq!(
        (turn.hits(1), turn.hits(0)),
        (vec![5, 5, 5, 5, 5, 5, 3], vec![5])
    );
    assert_eq!(turn.places(), ["0511", "0512"]);
    assert_eq!(turn.checks(0, Check::Piloting), [7]);
    assert_eq!(turn.checks(1, Check::Piloting)[..2], [8, 8]);
    let miss = charge.when(|turn| !turn.attacks()[0].success);
    assert!(["0410", "0610"].contains(&&*miss.places()[0]));
    assert_eq!(charge.with(0, |it| it.skill.piloting = 3).number(), 3);
    charge.on("0511:w").is_refused("too few MP");
    charge
        .with(1, |it| it.prone = true)
        .is_refused("must stand");
    charge.primer().is_refused("only punches and kicks");
}

#[test]
fn death_from_above_lands_on_its_target_or_on_its_back() {
    let scene = Scene::new(&rig(55, 5, "LT: Jump Jet, Jump Jet, Jump Jet"), "0508");
    let pounce = scene.on("0508:W").jumping("0507").ramming();
    let turn = pounce.when(|turn| turn.attacks()[0].success && turn.nobody_fell());
    assert_eq!(turn.attacks()[0].target_number, 8);
    assert_eq!(
        (turn.hits(1), turn.hits(0)),
        (vec![5, 5, 5, 2], vec![5, 5, 1])
    );
    assert_eq!(turn.places(), ["0508", "0509"]);
    assert_eq!(
        [0, 1].map(|unit| turn.checks(unit, Check::Piloting)[0]),
        [9, 7]
    );
    let miss = pounce.when(|turn| !turn.attacks()[0].success);
    assert_eq!(
        told!(miss, Event::Hit { unit: 0, flank: Flank::Rear, damage, .. } => damage),
        [5, 5, 5, 3]
    );
    assert!(miss.places()[0] == "0508" && miss.places()[1] != "0508");
    let kick = scene.striking(Blow::Kick, &[LL]).orders[0].strike;
    let answer = kick.map(|strike| Strike {
        target: 0,
        ..strike
    });
    pounce
        .ordered(1, |it| it.strike = answer)
        .is_refused("in the air");
}

#[test]
fn death_from_above_comes_down_short_of_a_hex_that_a_third_mech_was_pushed_into() {
    let frail = |mech: &mut Mech| (mech.armour, mech.structure.0) = (Default::default(), [1; 8]);
    let scene = Scene::new(&rig(55, 5, "LT: Jump Jet, Jump Jet, Jump Jet"), "0508")
        .and(Side::B, &built_in("Atlas"), "0510", Facing::North)
        .and(Side::A, &built_in("Locust"), "0509", Facing::South);
    let push = scene.striking(Blow::Push, &[LA, RA]).orders[0].strike;
    let push = push.map(|strike| Strike {
        target: 3,
        ..strike
    });
    let scene = scene.with(1, frail).ordered(2, |it| it.strike = push);
    let turn = scene
        .jumping("0507")
        .ramming()
        .when(|turn| !turn.mechs[1].is_alive() && turn.attacks().iter().all(|roll| roll.success));
    assert_eq!(turn.places(), ["0507", "0508", "0509", "0508"]);
}
