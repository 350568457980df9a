//! Vehicles. The numbered cases are the test vectors of their rules.

use super::*;
use crate::mech::rules::vehicle_tables::{MotiveDamage, VehicleCritical, VehicleHit};
use crate::mech::tests::designed;

fn scene(name: &str) -> Scene {
    Scene::new(&built_in(name), "1515")
        .with(0, |it| it.elevation = 3 * u8::from(it.vehicle.is_flying))
}

/// The effect of a critical roll on a vehicle as it is.
fn effect(scene: &Scene, at: Location, wanted: u8) -> Option<VehicleCritical> {
    let rolls = (0..600).map(|seed| scene.after(seed, |it| it.roll_critical(0, at, 0)));
    let mut rolls =
        rolls.map(|it| told!(it, Event::VehicleCritical { roll, effect, .. } => (roll, effect))[0]);
    rolls.find(|it| it.0 == Some(wanted)).unwrap().1
}

#[test]
fn case_1_a_level_costs_two_and_two_are_too_many() {
    assert_eq!(
        scene("Manticore")
            .on("0506:1w")
            .going(Gait::Walk, "F")
            .play()
            .costs(),
        [4]
    );
    scene("Manticore")
        .on("0506:2w")
        .going(Gait::Run, "F")
        .is_refused("impassable");
    scene("Pegasus")
        .on("0506:w")
        .going(Gait::Run, "F")
        .is_refused("impassable");
}

#[test]
fn case_2_the_side_that_an_attack_strikes() {
    let tank = Mech {
        facing: Facing::North,
        ..scene("Manticore").mechs[0]
    };
    let flanks = ["0504", "0603", "0604", "0605", "0506", "0404"]
        .map(|it| tank.flank_towards(tank.hex.bearing_to(hex(it))).name());
    assert_eq!(flanks, ["front", "front", "right", "right", "rear", "left"]);
}

#[test]
fn case_3_the_odds_of_motive_damage_and_of_a_critical_hit() {
    let ways = |flank, counts: fn(VehicleHit) -> bool| -> u8 {
        let rolls = (2..=12_u8).filter(|&roll| counts(VehicleHit::of(false, true, flank, roll)));
        rolls.map(|roll| 6 - roll.abs_diff(7)).sum()
    };
    let odds = [Flank::Front, Flank::Left].map(|it| {
        [
            ways(it, |it| it.harms_motive_system),
            ways(it, |it| it.is_critical),
        ]
    });
    assert_eq!(odds, [[13, 2], [13, 7]]);
}

#[test]
fn case_4_motive_damage_by_kind_and_side() {
    let result = |name, flank| {
        let rolls =
            (0..600).map(|seed| scene(name).after(seed, |it| it.roll_for_motive_damage(0, flank)));
        let mut rolls = rolls
            .map(|it| told!(it, Event::MotiveDamage { roll, result, .. } => (roll, result))[0]);
        rolls.find(|it| it.0 == Some(7)).unwrap().1
    };
    assert_eq!(result("Pegasus", Flank::Left), MotiveDamage::Immobile);
    assert_eq!(result("Manticore", Flank::Front), MotiveDamage::Minor);
}

#[test]
fn case_5_lost_mp_repeat_and_driving_modifiers_do_not() {
    let mut cruise = Vec::new();
    let turn = scene("Pegasus").after(0, |it| {
        for roll in [8, 10, 8] {
            it.take_motive_damage(0, None, 0, MotiveDamage::of(roll));
            cruise.push(it.mechs[0].walk_mp());
        }
    });
    assert_eq!(
        (
            cruise,
            turn.mechs[0].boosted_mp(0),
            turn.mechs[0].piloting().total()
        ),
        (vec![7, 4, 3], 5, 10)
    );
}

#[test]
fn cases_6_and_7_a_result_that_cannot_apply_gives_way() {
    assert_eq!(
        effect(&scene("Manticore"), Location::Rear, 6),
        Some(VehicleCritical::Engine)
    );
    assert_eq!(
        effect(&scene("Pegasus"), Location::Left, 12),
        Some(VehicleCritical::FuelTank)
    );
    assert_eq!(
        effect(&scene("Manticore"), Location::Left, 12),
        Some(VehicleCritical::Engine)
    );
    assert_eq!(effect(&scene("Manticore"), Location::Left, 5), None);
}

#[test]
fn case_8_two_stuns_last_two_turns() {
    let mut can_attack = Vec::new();
    scene("Manticore").after(0, |it| {
        (0..2).for_each(|_| it.suffer(0, Location::Left, None, Some(VehicleCritical::CrewStunned)));
        for _ in 0..3 {
            it.end_phase(&[0]);
            can_attack.push((it.may_fire(0), it.mechs[0].mp(Gait::Run, &it.ground.map)));
        }
    });
    assert_eq!(can_attack, [(false, 0), (false, 0), (true, 6)]);
}

#[test]
fn case_9_a_rotor_takes_a_tenth() {
    let direction =
        super::super::resolve::HitDirection::open(Table::Full, Flank::Front, Harm::Ballistic);
    let hits = (0..600).map(|seed| scene("Warrior").after(seed, |it| _ = it.hit(0, 20, direction)));
    let it = { hits }
        .find(|it| told!(it, Event::Hit { roll, .. } => roll) == [Some(10)])
        .unwrap()
        .mechs[0];
    assert_eq!(
        (
            it.armour.at(Location::Rotor, false),
            it.structure[Location::Rotor],
            it.walk_mp()
        ),
        (0, 3, 8)
    );
}

#[test]
fn case_10_a_sideslip_goes_by_the_margin_of_failure() {
    let turn = scene("Pegasus").going(Gait::Run, "FFFFFLF").when(|it| {
        told!(it, Event::Check { check: Check::Driving, ref roll, .. } => (roll.target_number, roll.roll)) == [(5, Some(3))]
    });
    assert_eq!(
        (turn.places()[0].as_str(), turn.mechs[0].facing),
        ("0512", Facing::SouthEast)
    );
}

#[test]
fn case_11_a_crash() {
    let turn = scene("Warrior").after(0, |it| {
        it.suffer(
            0,
            Location::Rotor,
            None,
            Some(VehicleCritical::RotorDestroyed),
        )
    });
    assert_eq!(
        (turn.struck(), turn.hits(0)),
        (vec![("the crash", 8)], vec![5, 3])
    );
}

#[test]
fn a_whole_move_on_pavement_gains_a_hex() {
    let road = "0505:=9 0506:=9 0507:w=9 0508:=9 0509:=9 0510:=9";
    assert_eq!(
        scene("Manticore")
            .on(road)
            .going(Gait::Walk, "FFFFF")
            .play()
            .costs(),
        [1; 5]
    );
    scene("Manticore")
        .on(&road.replace("0508:=9", ""))
        .going(Gait::Walk, "FFFFF")
        .is_refused("too few MP");
}

#[test]
fn a_turret_turns_right_round_and_a_fixed_weapon_does_not() {
    let behind =
        Scene::new(&built_in("Manticore"), "0502").ordered(0, |it| it.stance.flipped = true);
    assert_eq!(behind.fires("SRM 6").number(), 4);
    behind.fires("Medium Laser").is_refused("does not bear");
}

#[test]
fn case_keeps_an_explosion_out_of_the_structure() {
    let explode = |design: &Design| {
        Scene::new(design, "1515")
            .after(0, |it| {
                it.suffer(0, Location::Turret, None, Some(VehicleCritical::Ammunition))
            })
            .mechs[0]
    };
    assert_eq!(explode(&built_in("Manticore")).loss, Some(Loss::Ammunition));
    let it =
        explode(&designed("base = 'Manticore'\nmodel = 'C'\nadd = { body = ['CASE'] }").unwrap());
    assert_eq!(
        (
            it.loss,
            it.armour.at(Location::Rear, false),
            it.vehicle.stunned,
            it.ready.count_ones()
        ),
        (None, 0, 2, 2)
    );
}

#[test]
fn a_mech_kicks_a_tank_but_neither_punches_nor_charges_it() {
    let scene = Scene::new(&rig(50, 4, ""), "0506").against(&built_in("Manticore"));
    assert_eq!(scene.striking(Blow::Kick, &[LL]).number(), 3);
    scene
        .striking(Blow::Punch, &[LA])
        .is_refused("too high or too low");
    scene
        .striking(Blow::Push, &[LA, RA])
        .is_refused("only mechs");
}
