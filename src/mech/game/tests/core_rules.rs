//! Each point in which `core` differs from `standard`, under both.

use super::*;
use crate::mech::design::Gyro;
use crate::mech::rules::{Locations, Victory};
use crate::mech::tests::{CORE, quad_rig, refitted};

impl Scene {
    pub(super) fn core(&self) -> Scene {
        let mut scene = self.clone();
        scene.rules.set = CORE.set;
        for mech in &mut scene.mechs {
            mech.design = mech.design.interned(CORE.set);
            mech.reassess();
        }
        scene
    }

    fn without(&self, lost: &[Location]) -> Scene {
        self.with(0, |it| {
            for &at in lost {
                (it.structure[at], it.destroyed) = (0, it.destroyed | at);
            }
        })
    }

    fn fallen(&self) -> Scene {
        self.with(0, |it| it.prone = true)
    }
}

/// What `observe` finds under `standard` and under `core`.
pub(super) fn both<T>(scene: &Scene, observe: impl Fn(&Scene) -> T) -> [T; 2] {
    [observe(scene), observe(&scene.core())]
}

pub(super) fn armed(equipment: &str, enemy_at: &str) -> Scene {
    Scene::new(&rig(55, 5, equipment), enemy_at)
}

fn alone(equipment: &str) -> Scene {
    armed(equipment, "1616")
}

fn is_legal(scene: &Scene) -> bool {
    scene.try_to_play().is_ok()
}

fn number(scene: &Scene) -> Option<i8> {
    Some(scene.try_to_play().ok()?.attacks()[0].target_number)
}

/// Mech 0's piloting rolls, in a turn in which it keeps its feet.
fn rolls(scene: &Scene) -> Vec<i8> {
    scene
        .when(Aftermath::nobody_fell)
        .checks(0, Check::Piloting)
}

fn mp_spent(scene: &Scene) -> u8 {
    let turn = scene.when(Aftermath::nobody_fell);
    told!(turn, Event::Move { unit: 0, cost, .. } => cost)
        .iter()
        .sum()
}

fn walk_and_piloting(scene: &Scene) -> (u8, i8) {
    (scene.mechs[0].walk_mp(), scene.mechs[0].piloting().total())
}

/// The first of many results of `act` that goes a certain way.
fn after(
    scene: &Scene,
    act: impl Fn(&mut Stage),
    wanted: impl Fn(&Aftermath) -> bool,
) -> Aftermath {
    let mut results = (0..2000).map(|seed| scene.after(seed, &act));
    results.find(wanted).expect("nothing went that way")
}

/// A critical hit on a slot of this part of mech 0.
fn strike(referee: &mut Stage, at: Location, name: &str) {
    let mech = &mut referee.mechs[0];
    let named = mech
        .design
        .items
        .iter()
        .filter(|it| it.part.to_string() == name);
    let others = mech.design.hittable & slots_of(at) & !named.fold(0, |slots, it| slots | it.slots);
    let mut design = mech.design.clone();
    design.hittable &= !others;
    let whole = std::mem::replace(&mut mech.design, Box::leak(Box::new(design)));
    referee.strike_slots(0, at, 1);
    referee.mechs[0].design = whole;
}

fn has_no_criticals(turn: &Aftermath) -> bool {
    told!(turn, Event::CriticalRoll { slots, .. } => slots)
        .iter()
        .all(|&slots| slots == 0)
}

#[test]
fn water_is_cheaper_and_only_a_run_or_a_jump_into_it_is_risky() {
    let deep = Scene::new(&rig(40, 7, ""), "1616").on("0506:~2");
    let walk = deep.going(Gait::Walk, "F");
    assert_eq!(both(&walk, mp_spent), [6, 5]);
    assert_eq!(both(&walk, rolls), [vec![5], vec![]]);
    let run = deep.on("0506:~1 0507:~1").going(Gait::Run, "FF");
    assert_eq!(both(&run, is_legal), [false, true]);
    assert_eq!(rolls(&run.core()), [5, 5]);
    let jump = alone("LT: Jump Jet, Jump Jet")
        .on("0507:~3")
        .jumping("0507");
    assert_eq!(both(&jump, rolls), [[6], [5]]);
}

#[test]
fn a_paved_slope_costs_less_and_nobody_skids() {
    let slope = alone("").on("0505:p 0506:1p").going(Gait::Walk, "F");
    assert_eq!(both(&slope, mp_spent), [2, 1]);
    let swerve = alone("").on("0506:p").going(Gait::Run, "FLF");
    assert_eq!(both(&swerve, rolls), [vec![4], vec![]]);
}

#[test]
fn backing_over_a_level_risks_a_fall_in_the_lower_hex() {
    for (terrain, lower) in [("0504:1", "0505"), ("0505:1", "0504")] {
        let back = alone("").on(terrain).going(Gait::Walk, "B");
        assert_eq!(both(&back, is_legal), [false, true]);
        assert_eq!(rolls(&back.core()), [5]);
        assert_eq!(back.core().when(|it| !it.nobody_fell()).places()[0], lower);
        assert!(!is_legal(&back.broken(&[(LL, "Hip")]).core()));
    }
    assert!(!is_legal(
        &alone("").on("0504:2").going(Gait::Walk, "B").core()
    ));
    let climb = alone("").on("0506:2").broken(&[(LL, "Hip")]);
    for gait in [Gait::Walk, Gait::Run] {
        assert_eq!(both(&climb.going(gait, "F"), is_legal), [true, false]);
    }
}

#[test]
fn leg_damage_costs_less() {
    let hip_and_foot = alone("").broken(&[(LL, "Hip"), (RL, "Foot")]);
    assert_eq!(both(&hip_and_foot, walk_and_piloting), [(2, 8), (3, 6)]);
    let wrecked = hip_and_foot.broken(&[
        (RL, "Hip"),
        (RL, "Upper Leg"),
        (LL, "Lower Leg"),
        (LL, "Foot"),
    ]);
    assert_eq!(both(&wrecked, walk_and_piloting), [(0, 9), (1, 9)]);
    let one_leg = alone("").without(&[LL]);
    assert_eq!(both(&one_leg, walk_and_piloting), [(1, 10), (1, 9)]);
    assert_eq!(
        both(&one_leg.going(Gait::Run, "FF"), is_legal),
        [false, true]
    );
    let rising = one_leg
        .fallen()
        .ordered(0, |it| it.moves.push(one_leg.mechs[0].rise(Gait::Run)));
    let seen = |scene: &Scene| {
        let turn = scene.play();
        (turn.checks(0, Check::Piloting)[0], turn.heat()[0])
    };
    assert_eq!(both(&rising, seen), [(10, 3), (8, 2)]);
}

#[test]
fn each_bad_leg_calls_for_its_own_roll() {
    let scene = alone("LT: Jump Jet").broken(&[(LL, "Hip"), (RL, "Foot"), (CT, "Gyro")]);
    assert_eq!(
        both(&scene.going(Gait::Run, "F"), rolls),
        [vec![11], vec![8; 2]]
    );
    assert_eq!(
        both(&scene.going(Gait::Run, "L"), rolls),
        [vec![11], vec![]]
    );
    assert_eq!(both(&scene.jumping("0506"), rolls), [vec![11], vec![8; 3]]);
    let hits = |referee: &mut Stage| {
        for (leg, name) in [(LL, "Upper Leg"), (LL, "Lower Leg"), (RL, "Foot")] {
            strike(referee, leg, name);
        }
        referee.end_phase_rolls(&[0]);
    };
    let rolled =
        |scene: &Scene| after(scene, hits, Aftermath::nobody_fell).checks(0, Check::Piloting);
    assert_eq!(both(&alone(""), rolled), [vec![8; 3], vec![7]]);
}

#[test]
fn a_gyro_hit_adds_two_and_a_heavy_duty_gyro_takes_four() {
    let battering = |referee: &mut Stage| {
        referee.mechs[0].phase.damage = 45;
        strike(referee, CT, "Gyro");
        referee.end_phase_rolls(&[0]);
    };
    let rolled =
        |scene: &Scene| after(scene, battering, Aftermath::nobody_fell).checks(0, Check::Piloting);
    assert_eq!(both(&alone(""), rolled), [[9, 9], [8, 8]]);
    let mut plan = rig(55, 5, "").blueprint;
    plan.gyro = Gyro::HeavyDuty;
    let sturdy = Scene::new(&refitted(plan, "LT: Jump Jet"), "1616")
        .broken(&[(CT, "Gyro"); 3])
        .core();
    assert_eq!(walk_and_piloting(&sturdy), (5, 8));
    assert_eq!(rolls(&sturdy.going(Gait::Run, "F")), [0; 0]);
    assert_eq!(rolls(&sturdy.jumping("0506")), [7]);
    assert_eq!(
        sturdy.broken(&[(CT, "Gyro")]).mechs[0]
            .condition
            .gyro_damage,
        2
    );
}

#[test]
fn a_quad_loses_its_legs_by_degrees() {
    let quad = Scene::new(&quad_rig(55, 5, ""), "0506").core();
    let lost = [1, 2, 3].map(|count| walk_and_piloting(&quad.without(&[LL, RL, LA][..count])));
    assert_eq!(lost, [(4, 6), (3, 7), (1, 9)]);
    let hips =
        [1, 2].map(|count| walk_and_piloting(&quad.broken(&[(LL, "Hip"), (RL, "Hip")][..count])));
    assert_eq!(hips, [(5, 3), (4, 4)]);
    let on_one_leg = quad.without(&[LL, RL, LA]).fallen();
    assert!(on_one_leg.mechs[0].can_rise(Gait::Run, &map_with("")));
    let kick = Scene::new(&quad_rig(55, 5, ""), "0506")
        .broken(&[(LL, "Hip")])
        .striking(Blow::Kick, &[LA]);
    assert_eq!(both(&kick, number), [None, Some(4)]);
    let mule_kick = Scene::new(&quad_rig(55, 5, ""), "0504").striking(Blow::Kick, &[LL]);
    assert_eq!(both(&mule_kick, number), [Some(4), Some(4)]);
}

#[test]
fn an_immobile_mech_gets_no_move_and_can_be_passed() {
    let asleep = armed("", "0506").with(1, |it| it.shut_down = true);
    assert_eq!(
        both(&asleep.going(Gait::Walk, "FF"), is_legal),
        [false, true]
    );
    assert!(!is_legal(&asleep.going(Gait::Walk, "F").core()));
    let movers = |scene: &Scene| {
        let mut sides = Vec::new();
        scene.after(0, |referee| referee.roll_initiative(&mut sides));
        sides.len()
    };
    assert_eq!(both(&asleep, movers), [2, 1]);
}

#[test]
fn a_mech_with_no_legs_is_immobile_and_is_lost_with_its_last_weapon() {
    let legless = armed("RT: Medium Laser", "0507")
        .without(&[LL, RL])
        .fallen();
    assert_eq!(
        both(&legless.firing(1, "PPC", 0, 0), number),
        [Some(7), Some(3)]
    );
    assert_eq!(number(&legless.core().fires("Medium Laser")), Some(6));
    let loss = |scene: &Scene| scene.play().mechs[0].loss;
    assert_eq!(both(&legless, loss), [None; 2]);
    assert_eq!(
        both(&legless.broken(&[(RT, "Medium Laser")]), loss),
        [None, Some(Loss::Crippled)]
    );
}

#[test]
fn under_water_a_laser_has_its_land_ranges_one_bracket_worse() {
    let lake: String = (5..=15).map(|row| format!("05{row:02}:~2 ")).collect();
    let shot = |at| armed("RT: Large Laser", at).on(&lake).fires("Large Laser");
    let numbers = ["0508", "0510", "0515"].map(|at| both(&shot(at), number));
    assert_eq!(numbers, [[Some(4), Some(6)], [Some(6); 2], [None, Some(8)]]);
    let wading = armed("RT: Large Laser", "0506")
        .on("0505:~2 0506:~1")
        .fires("Large Laser");
    assert_eq!(both(&wading, number), [Some(5), Some(6)]);
    let table = |scene: &Scene| told!(scene.when_it_hits(), Event::Hit { table, .. } => table)[0];
    assert_eq!(both(&wading, table), [Table::Full, Table::Kick]);
}

#[test]
fn the_modifiers_of_fire() {
    let laser = armed("RA: Medium Laser", "0507").fires("Medium Laser");
    assert_eq!(
        both(&laser.broken(&[(RA, "Lower Arm")]), number),
        [Some(5), Some(4)]
    );
    let propped = armed("RT: Medium Laser; RA: Small Laser", "0506")
        .without(&[LA])
        .fallen();
    assert_eq!(
        both(&propped.fires("Medium Laser"), number),
        [None, Some(6)]
    );
    assert_eq!(number(&propped.fires("Small Laser").core()), None);
    let two_targets = armed("RT: Medium Laser; RA: Small Laser", "0507")
        .and(Side::B, &built_in("Atlas"), "0404", Facing::North)
        .fires("Medium Laser")
        .firing(0, "Small Laser", 0, 2);
    assert_eq!(
        both(&two_targets, |it| it.play().attacks()[1].target_number),
        [6, 5]
    );
    let homing = armed("RT: SRM 6, SRM 6 Narc ammo", "0507").with(1, |it| it.pods = CT.into());
    assert_eq!(both(&homing.fires("SRM 6"), number), [Some(4), Some(3)]);
}

#[test]
fn an_aimed_shot_finds_its_mark_on_one_die() {
    let aimed = armed("RT: Medium Laser", "0507")
        .with(1, |it| it.shut_down = true)
        .fires("Medium Laser")
        .ordered(0, |it| it.volley.shots[0].aim = Some(LL))
        .core();
    let marks = aimed.turns().flat_map(|turn| told!(turn, Event::Check { check: Check::Aim, ref roll, .. } => (roll.roll, roll.success)));
    let marks: std::collections::BTreeSet<_> = marks.collect();
    assert!(
        marks
            .into_iter()
            .eq((1..=6).map(|roll| (Some(roll), roll >= 4)))
    );
}

#[test]
fn missiles_against_the_cluster_table() {
    let mean_in_36 = |scene: &Scene| {
        let clusters = scene
            .turns()
            .flat_map(|turn| told!(turn, Event::Cluster { roll, hits, .. } => (roll, hits)));
        let by_roll: std::collections::BTreeMap<u8, u8> = clusters.collect();
        assert_eq!(by_roll.len(), 11);
        by_roll
            .into_iter()
            .map(|(roll, hits)| u32::from(6 - roll.abs_diff(7)) * u32::from(hits))
            .sum::<u32>()
    };
    let guarded = rig(55, 5, "RT: Anti-Missile System, Anti-Missile System ammo");
    let lrm = armed("RT: LRM 20, LRM 20 ammo", "0512")
        .against(&guarded)
        .fires("LRM 20");
    assert_eq!(both(&lrm, mean_in_36), [291, 231]);
    let mrm = armed("RT: MRM 20, MRM 20 ammo", "0508").fires("MRM 20");
    assert_eq!(both(&mrm, mean_in_36), [457, 412]);
    assert_eq!(both(&mrm, number), [Some(5), Some(4)]);
    let salvos = armed("RT: SRM 2, SRM 2, SRM 2, SRM 2 ammo", "0507").against(&guarded);
    let salvos = salvos.fires("SRM 2").fires("SRM 2").fires("SRM 2");
    let engaged = |scene: &Scene| {
        let turn = scene.when(|turn| turn.attacks().iter().all(|roll| roll.success));
        told!(turn, Event::Intercept { .. } => ()).len()
    };
    assert_eq!(both(&salvos, engaged), [1, 2]);
    let atm = armed("RT: Clan ATM 6, Clan ATM 6 HE ammo", "0507").fires("ATM 6");
    assert_eq!(both(&atm, |it| it.when_it_hits().hits(1)[0]), [5, 6]);
}

#[test]
fn ecm_jams_only_the_ends_of_a_line() {
    let jammer = rig(55, 5, "RT: ECM Suite");
    let scene = armed("RT: LRM 10, Artemis IV, LRM 10 Artemis ammo", "0517")
        .with(0, |it| it.hex = hex("0501"))
        .and(Side::B, &jammer, "0509", Facing::North)
        .fires("LRM 10");
    let bonus = |scene: &Scene| told!(scene.when_it_hits(), Event::Cluster { ref modifiers, .. } => modifiers.len());
    assert_eq!(both(&scene, bonus), [[0], [1]]);
}

#[test]
fn cannon_jam_less_and_a_flamer_does_both() {
    let ultra = armed("RT: Ultra AC/5, Ultra AC/5 ammo", "0510").firing(0, "Ultra AC/5", 1, 1);
    assert_eq!(
        both(&ultra, |it| it.turns().any(|turn| turn.has(Status::Jammed))),
        [true, false]
    );
    let rotary = armed(
        "RT: Rotary AC/2, Rotary AC/2 ammo; LA: Medium Laser",
        "0507",
    );
    let jammed = rotary.with(0, |it| {
        it.jammed = it.design.groups.weapons & !it.design.groups.left_arm
    });
    let clearing = jammed
        .fires("Medium Laser")
        .ordered(0, |it| it.volley.unjams = true);
    assert_eq!(both(&clearing, is_legal), [false, true]);
    assert_eq!(clearing.core().play().checks(0, Check::Unjam), [7]);
    let blasts = |scene: &Scene| told!(scene.after(0, |it| strike(it, RT, "Rotary AC/2")), Event::Explosion { damage, .. } => damage);
    assert_eq!(both(&jammed, blasts), [vec![2], vec![]]);
    let flamer = armed("RT: Flamer", "0506").fires("Flamer");
    let effect = |scene: &Scene| {
        let turn = scene.when_it_hits();
        (
            turn.hits(1),
            told!(turn, Event::Heated { heat, .. } => heat),
        )
    };
    assert_eq!(
        both(&flamer, effect),
        [(vec![2], vec![]), (vec![2], vec![2])]
    );
    let gauss = Scene::new(
        &rig(90, 3, "RT: Heavy Gauss Rifle, Heavy Gauss Rifle ammo"),
        "0512",
    );
    let recoil = gauss.going(Gait::Walk, "F").fires("Heavy Gauss Rifle");
    assert_eq!(both(&recoil, rolls), [vec![4], vec![]]);
}

#[test]
fn an_autocannon_outlasts_one_hit() {
    for name in ["AC/20", "AC/2"] {
        let scene = alone(&format!("RT: {name}; LT: {name} ammo"));
        let works_after = |hits| {
            move |scene: &Scene| {
                scene
                    .after(0, |it| (0..hits).for_each(|_| strike(it, RT, name)))
                    .mechs[0]
                    .ready
                    != 0
            }
        };
        assert_eq!(both(&scene, works_after(1)), [false, true]);
        assert_eq!(both(&scene, works_after(2)), [false; 2]);
    }
}

#[test]
fn an_explosion_is_capped() {
    let blow_up = |equipment: &str| {
        let scene = Scene::new(&rig(50, 4, equipment), "1616").with(0, |it| {
            (it.shots[0], *it.armour.at_mut(LT, true)) = (10, 6);
        });
        both(&scene, |scene| {
            after(scene, |it| it.cook_off(0, 0), has_no_criticals).mechs[0]
        })
    };
    let [standard, core] = blow_up("RT: SRM 6; LT: SRM 6 ammo");
    assert!(standard.destroyed.has(CT) && core.destroyed.has(LT));
    assert_eq!(
        (core.structure[CT], core.armour.at(CT, true), core.wounds),
        (8, 0, 1)
    );
    let [standard, core] = blow_up("RT: SRM 6; LT: SRM 6 ammo, CASE");
    assert_eq!(
        (standard.destroyed, standard.wounds),
        (Locations::from(LT) | LA, 2)
    );
    assert_eq!(
        (core.structure[LT], core.armour.at(LT, true), core.wounds),
        (2, 0, 1)
    );
    assert_eq!(
        core.armour.at(LT, false),
        core.design.blueprint.armour.at(LT, false)
    );
    let [_, core] = blow_up("RT: SRM 6; LT: SRM 6 ammo, CASE II");
    assert_eq!((core.structure[LT], core.armour.at(LT, true)), (11, 0));
    for (name, expected) in [("Gauss Rifle", [20, 14]), ("Heavy Gauss Rifle", [25, 22])] {
        let scene = Scene::new(&rig(90, 3, &format!("RT: {name}")), "1616");
        let blast = |scene: &Scene| {
            told!(scene.after(0, |it| strike(it, RT, name)), Event::Explosion { damage, .. } => damage)
                [0]
        };
        assert_eq!(both(&scene, blast), expected);
    }
}

#[test]
fn a_pilot_rolls_once_a_phase_and_feels_heat_sooner() {
    let two_wounds = |referee: &mut Stage| {
        referee.begin(crate::mech::game::Phase::Fire);
        referee.wound(0, "a hit on the head");
        referee.wound(0, "a hit on the head");
        referee.close_phase(&[0]);
    };
    let numbers = |scene: &Scene| {
        after(scene, two_wounds, |it| !it.has(Status::Unconscious)).checks(0, Check::Consciousness)
    };
    assert_eq!(
        both(&alone("").with(0, |it| it.wounds = 1), numbers),
        [vec![5, 7], vec![7]]
    );
    let stifling = alone("")
        .broken(&[(HD, "Life Support")])
        .with(0, |it| it.heat = 10 + u16::from(it.condition.cooling));
    assert_eq!(both(&stifling, |it| it.play().mechs[0].wounds), [0, 1]);
}

#[test]
fn a_fall_keeps_the_facing() {
    let fall = |roll| {
        move |scene: &Scene| {
            let act = |it: &mut Stage| it.fall(0, 2, it.mechs[0].piloting(), None);
            let turn = after(scene, act, |it| {
                told!(it, Event::Fall { roll, .. } => roll) == [Some(roll)]
            });
            let (facing, damage) =
                told!(turn, Event::Fall { facing, damage, .. } => (facing, damage))[0];
            (
                damage,
                told!(turn, Event::Hit { flank, .. } => flank)[0],
                facing,
                turn.checks(0, Check::Brace)[0],
            )
        }
    };
    let scene = alone("").broken(&[(CT, "Gyro")]);
    assert_eq!(
        both(&scene, fall(4)),
        [
            (18, Flank::Rear, Facing::North, 9),
            (18, Flank::Front, Facing::South, 7)
        ]
    );
    assert_eq!(fall(1)(&scene.core()).1, Flank::Rear);
    assert_eq!(both(&scene.on("0505:~1"), |it| fall(4)(it).0), [12, 9]);
}

#[test]
fn punches_and_kicks() {
    let scene = armed("", "0507")
        .going(Gait::Walk, "F")
        .with(1, |it| it.turn.hexes = 3);
    let (punch, kick) = (
        scene.striking(Blow::Punch, &[LA]),
        scene.striking(Blow::Kick, &[LL]),
    );
    assert_eq!(
        [both(&punch, number), both(&kick, number)],
        [[7, 6].map(Some), [5, 6].map(Some)]
    );
    let on_a_one = |scene: &Scene| {
        let hits = scene
            .turns()
            .map(|turn| told!(turn, Event::Hit { roll: Some(1), location, .. } => location));
        hits.flatten().next()
    };
    assert_eq!(both(&punch, on_a_one), [Some(LA), Some(RA)]);
    let limping = armed("", "0506")
        .broken(&[(RL, "Upper Leg"), (RL, "Foot")])
        .striking(Blow::Kick, &[LL]);
    assert_eq!(both(&limping, number), [Some(3), Some(7)]);
    assert_eq!(both(&limping, |it| it.when_it_hits().hits(1)[0]), [11, 5]);
    let beside = armed("", "0404").striking(Blow::Punch, &[LA, RA]);
    assert_eq!(both(&beside, is_legal), [false, true]);
    assert!(!is_legal(
        &beside.ordered(0, |it| it.stance.twist = -1).core()
    ));
}

#[test]
fn collisions() {
    let target = rig(45, 4, "");
    let charge = Scene::new(&rig(65, 5, ""), "0510")
        .against(&target)
        .going(Gait::Run, "FFFF")
        .ramming();
    let damage = |scene: &Scene| {
        let turn = scene.when(|it| it.attacks()[0].success && it.nobody_fell());
        [1, 0].map(|unit| turn.hits(unit).iter().sum::<u8>())
    };
    assert_eq!(both(&charge, damage), [[26, 5], [39, 5]]);
    let stays = |scene: &Scene| scene.when(|it| !it.attacks()[0].success).places()[0] == "0509";
    assert_eq!(both(&charge, stays), [false, true]);
    assert_eq!(
        both(&charge.with(1, |it| it.shut_down = true), number),
        [Some(3), Some(4)]
    );
    let from_above = armed("LT: Jump Jet, Jump Jet", "0507")
        .jumping("0506")
        .ramming();
    let landing = |scene: &Scene| {
        scene
            .when(|it| it.attacks()[0].success && has_no_criticals(it))
            .checks(0, Check::Piloting)[0]
    };
    assert_eq!(both(&from_above, landing), [9, 7]);
}

#[test]
fn a_mech_in_the_way_may_step_aside_or_else_falls() {
    let scene = armed("", "0506")
        .and(Side::B, &built_in("Atlas"), "0507", Facing::NorthEast)
        .striking(Blow::Push, &[LA, RA]);
    assert_eq!(scene.when_it_hits().places(), ["0506", "0507", "0508"]);
    let dodge = |passes| {
        scene.core().when(|turn| {
            told!(turn, Event::Check { check: Check::Dodge, ref roll, .. } => roll.success)
                == [passes]
        })
    };
    assert_eq!(dodge(true).places(), ["0506", "0507", "0606"]);
    assert!(dodge(false).places()[2] == "0508" && dodge(false).mechs[2].prone);
}

#[test]
fn masc_is_safer_and_fails_on_one_leg() {
    let scene = alone("RT: MASC")
        .with(0, |it| it.masc_step = 3)
        .going(Gait::Run, "FFFFFFFFF");
    assert_eq!(
        both(&scene, |it| it.play().checks(0, Check::Masc)),
        [[11], [10]]
    );
    let most_legs = |scene: &Scene| {
        let legs = scene.turns().filter(Aftermath::nobody_fell).map(|turn| {
            Locations::from_iter(told!(turn, Event::Critical { location, .. } => location)).count()
        });
        legs.max()
    };
    assert_eq!(both(&scene, most_legs), [Some(2), Some(1)]);
    let resting = alone("RT: MASC").with(0, |it| (it.masc_step, it.masc_rested) = (3, false));
    assert_eq!(both(&resting, |it| it.play().mechs[0].masc_step), [1, 2]);
}

#[test]
fn only_lost_locations_and_engine_hits_cripple() {
    let mut scene = alone("CT: Large Laser");
    scene.rules.victory = Victory::Crippled;
    let lost = |scene: &Scene| {
        let count = scene
            .turns()
            .filter(|it| it.mechs[0].loss.is_some())
            .count();
        (count + 50) / 100
    };
    assert_eq!(both(&scene.with(0, |it| it.wounds = 4), lost), [6, 0]);
    assert_eq!(both(&scene.without(&[LL, LA]).fallen(), lost), [0, 6]);
    assert_eq!(both(&scene.broken(&[(CT, "Engine"); 2]), lost), [6, 6]);
    assert_eq!(both(&scene.without(&[LT, LA, RT, RA]), lost), [6, 6]);
    // The piloting roll fails one time in six.
    assert_eq!(both(&scene.without(&[LT, LA]), lost), [6, 1]);
}
