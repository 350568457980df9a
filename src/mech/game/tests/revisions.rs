//! Each rule that the second revision corrects, under both revisions.

use super::*;
use crate::mech::design::Gyro;
use crate::mech::tests::{STANDARD_1, refitted};

/// What `observe` finds under `standard@1` and under `standard@2`.
fn by_revision<T>(scene: &Scene, observe: impl Fn(&Scene) -> T) -> [T; 2] {
    [STANDARD_1, STANDARD].map(|rules| {
        observe(&Scene {
            rules,
            ..scene.clone()
        })
    })
}

fn armed(equipment: &str, enemy_at: &str) -> Scene {
    Scene::new(&rig(55, 5, equipment), enemy_at)
}

fn damage(scene: &Scene) -> u8 {
    scene.when_it_hits().hits(1)[0]
}

#[test]
fn a_jump_into_rubble_calls_for_a_roll() {
    let jets = "LT: Jump Jet, Jump Jet, Jump Jet";
    let jump = armed(jets, "1616").on("0507:b").jumping("0507");
    let rolls = by_revision(&jump, |scene| scene.play().checks(0, Check::Piloting));
    assert_eq!(rolls, [vec![], vec![5]]);
    let onto_enemy = armed(jets, "0508").on("0508:b").jumping("0507").ramming();
    let rolls_for_rubble = |scene: &Scene| {
        let turn = scene.when_it_hits();
        told!(turn, Event::Check { unit: 0, cause, .. } => cause).contains(&"entering rubble")
    };
    assert_eq!(by_revision(&onto_enemy, rolls_for_rubble), [false, true]);
}

#[test]
fn a_limb_under_water_strikes_for_half_rounded_up() {
    let scene = armed("RA: Hatchet", "0506");
    let (shallow, deep) = (scene.on("0505:~1 0506:~1"), scene.on("0505:~2 0506:~2"));
    for (scene, expected) in [
        (shallow.striking(Blow::Kick, &[LL]), [11, 6]),
        (shallow.striking(Blow::Punch, &[LA]), [6, 6]),
        (deep.striking(Blow::Punch, &[LA]), [6, 3]),
        (deep.striking(Blow::Hatchet, &[RA]), [11, 6]),
    ] {
        assert_eq!(by_revision(&scene, damage), expected);
    }
}

#[test]
fn a_flooded_leg_has_its_actuators_hit_and_still_stands() {
    let scene = armed("", "1616")
        .on("0505:~1")
        .with(0, |it| *it.armour.at_mut(LL, false) = 0);
    let outcome = |scene: &Scene| {
        let turn = scene.after(0, |referee| {
            referee.flood_bare_locations(0);
            referee.end_phase_rolls(&[0]);
        });
        let mech = &turn.mechs[0];
        (
            mech.walk_mp(),
            mech.piloting().total(),
            turn.checks(0, Check::Piloting),
        )
    };
    assert_eq!(
        by_revision(&scene, outcome),
        [(1, 10, vec![]), (3, 7, vec![7])]
    );
}

#[test]
fn the_first_hit_on_a_heavy_duty_gyro_calls_for_no_roll() {
    let mut plan = rig(55, 5, "").blueprint;
    plan.gyro = Gyro::HeavyDuty;
    let scene = Scene::new(&refitted(plan, ""), "1616");
    let rolls = |scene: &Scene| {
        let hit = |seed| {
            scene.after(seed, |referee| {
                referee.strike_slots(0, CT, 1);
                referee.end_phase_rolls(&[0]);
            })
        };
        let hits = scene.mechs[0].condition.gyro_hits + 1;
        let turn = (0..40)
            .map(hit)
            .find(|turn| turn.mechs[0].condition.gyro_hits == hits)
            .unwrap();
        (
            turn.checks(0, Check::Piloting),
            turn.mechs[0].piloting().total(),
        )
    };
    assert_eq!(by_revision(&scene, rolls), [(vec![6], 6), (vec![], 6)]);
    assert_eq!(rolls(&scene.broken(&[(CT, "Gyro")])), (vec![8], 8));
}

#[test]
fn a_mechs_own_stealth_armour_jams_its_guidance() {
    for (equipment, weapon) in [
        ("LRM 10, Artemis IV, LRM 10 Artemis ammo", "LRM 10"),
        ("Clan ATM 6, Clan ATM 6 ammo", "ATM 6"),
    ] {
        let scene = armed(
            &format!("RT: {equipment}; LT: Stealth Armour, ECM Suite"),
            "0512",
        );
        let bonuses = |scene: &Scene| {
            let turn = scene.when_it_hits();
            told!(turn, Event::Cluster { ref modifiers, .. } => modifiers.len())[0]
        };
        let scene = scene.fires(weapon);
        assert_eq!(by_revision(&scene, bonuses), [1, 1]);
        assert_eq!(
            by_revision(&scene.with(0, |it| it.stealth_on = true), bonuses),
            [1, 0]
        );
    }
}

#[test]
fn triple_strength_and_a_damaged_actuator_round_once() {
    let scene = armed("RT: TSM", "0506").with(0, |it| it.heat = 9);
    let kick = scene
        .broken(&[(LL, "Upper Leg")])
        .striking(Blow::Kick, &[LL]);
    let punch = scene
        .broken(&[(LA, "Upper Arm"), (LA, "Lower Arm")])
        .striking(Blow::Punch, &[LA]);
    assert_eq!(
        [kick, punch].map(|it| by_revision(&it, damage)),
        [[10, 11], [2, 3]]
    );
}

#[test]
fn a_blade_does_not_reach_a_prone_mech_on_the_same_level() {
    let scene = armed("RA: Sword", "0506").with(1, |it| it.prone = true);
    let is_legal = |scene: &Scene| scene.try_to_play().is_ok();
    assert_eq!(
        by_revision(&scene.striking(Blow::Sword, &[RA]), is_legal),
        [true, false]
    );
}

#[test]
fn a_blast_that_strips_armour_under_water_floods_the_location() {
    let scene = armed("RT: SRM 6; LT: SRM 6 ammo, CASE II", "1616").on("0505:~2");
    let floods = |scene: &Scene| {
        scene.after(0, |it| it.cook_off(0, 0)).mechs[0]
            .flooded
            .has(LT)
    };
    assert_eq!(by_revision(&scene, floods), [false, true]);
}
