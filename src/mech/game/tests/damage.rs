use super::*;
use crate::mech::design::{Blueprint, Engine};
use crate::mech::game::resolve::{HitDirection, PilotingTrigger};
use crate::mech::tests::refitted;

fn target(equipment: &str) -> Scene {
    Scene::new(&rig(50, 4, equipment), "1616")
}

fn critical_rolls(turn: &Aftermath) -> Vec<Location> {
    told!(turn, Event::CriticalRoll { location, .. } => location)
}

/// Mech 0 with the armour of one location set.
fn plated(scene: &Scene, location: Location, points: u8) -> Scene {
    scene.with(0, |it| *it.armour.at_mut(location, false) = points)
}

#[test]
fn what_is_left_of_a_hit_moves_inward_onto_armour() {
    let scene = plated(&plated(&target(""), LA, 4), LT, 10);
    let turn = scene.after(0, |play| play.damage(0, LA, false, 20, Harm::Ballistic));
    let mech = &turn.mechs[0];
    assert_eq!((mech.destroyed, mech.armour.at(LT, false)), (LA.into(), 2));
    assert!(!critical_rolls(&turn).contains(&LT));
    let turn = scene.after(0, |play| play.damage(0, LA, true, 14, Harm::Ballistic));
    let rear = |mech: &Mech| mech.armour.at(LT, true);
    assert_eq!(rear(&scene.mechs[0]) - rear(&turn.mechs[0]), 2);
}

#[test]
fn a_side_torso_takes_its_arm_and_leaves_its_leg() {
    let scene = plated(&target("LA: AC/2, AC/2 ammo"), LT, 0);
    let turn = scene.after(0, |play| play.damage(0, LT, false, 12, Harm::Ballistic));
    let mech = &turn.mechs[0];
    assert_eq!(mech.destroyed.iter().collect::<Vec<_>>(), [LT, LA]);
    assert_eq!((mech.structure[CT], mech.wounds), (16, 0));
    assert!(mech.is_crippled() && mech.is_alive());
}

#[test]
fn an_engine_dies_on_its_third_hit_in_any_torso() {
    let outcome = |engine: Engine| {
        let slots = vec!["Engine"; engine.slots().1.min(3)].join(", ");
        let plan = Blueprint {
            engine,
            ..rig(50, 4, "").blueprint
        };
        let scene = Scene::new(
            &refitted(plan, &format!("LT: {slots}; RT: {slots}")),
            "1616",
        );
        let mech = scene
            .after(0, |play| play.damage(0, LT, true, 18, Harm::Ballistic))
            .mechs[0];
        (mech.loss, mech.engine_heat())
    };
    assert_eq!(outcome(Engine::Standard), (None, 0));
    assert_eq!(
        [Engine::Light, Engine::ClanXl].map(outcome),
        [(None, 10); 2]
    );
    assert_eq!(outcome(Engine::Xl).0, Some(Loss::Engine));
}

#[test]
fn the_critical_roll_follows_its_table() {
    for location in [CT, LA] {
        let scene = plated(&target(""), location, 0);
        let mut table = std::collections::BTreeMap::new();
        for seed in 0..200 {
            let turn = scene.after(seed, |play| {
                play.damage(0, location, false, 1, Harm::Ballistic)
            });
            let rolls = told!(turn, Event::CriticalRoll { roll, .. } => roll);
            let slots = told!(turn, Event::Critical { .. } => ()).len();
            assert_eq!(rolls.len(), 1);
            table.insert(rolls[0], (slots, turn.mechs[0].destroyed.any()));
        }
        let twelve = if location == CT {
            (3, false)
        } else {
            (0, true)
        };
        assert_eq!(table.remove(&12), Some(twelve));
        assert!(
            table
                .values()
                .map(|it| it.0)
                .eq([0, 0, 0, 0, 0, 0, 1, 1, 2, 2])
        );
    }
}

#[test]
fn critical_hits_move_inward_only_from_a_location_that_began_the_phase_empty() {
    let struck = |equipment| -> Vec<Location> {
        let scene = plated(&target(equipment), LT, 0);
        let turn = |seed| {
            scene.after(seed, |play| {
                (0..3).for_each(|_| play.damage(0, LT, false, 1, Harm::Ballistic))
            })
        };
        let hits = |seed| told!(turn(seed), Event::Critical { location, .. } => location);
        let mut all: Vec<Location> = (0..40).flat_map(hits).collect();
        all.dedup();
        all
    };
    assert_eq!(struck("LT: CASE, Endo Steel"), [CT]);
    assert_eq!(struck("LT: Small Laser"), [LT]);
}

#[test]
fn a_two_is_critical_through_armour_and_a_twelve_wounds() {
    let scene = target("");
    let hit = |seed| {
        scene.after(seed, |play| {
            play.hit(
                0,
                1,
                HitDirection::open(Table::Full, Flank::Left, Harm::Ballistic),
            );
        })
    };
    let rolling = |wanted| {
        let is_it =
            |turn: &Aftermath| told!(turn, Event::Hit { roll, .. } => roll) == [Some(wanted)];
        (0..500).map(hit).find(is_it).unwrap()
    };
    assert_eq!(
        [critical_rolls(&rolling(2)), critical_rolls(&rolling(7))],
        [vec![LT], vec![]]
    );
    assert_eq!([12, 7].map(|roll| rolling(roll).mechs[0].wounds), [1, 0]);
}

/// A critical hit on the only thing in mech 0's left torso that can take one.
fn struck(scene: &Scene) -> Aftermath {
    scene.after(0, |play| play.strike_slots(0, LT, 1))
}

#[test]
fn bins_and_gauss_rifles_explode() {
    let blast = |scene: Scene| told!(struck(&scene), Event::Explosion { damage, .. } => damage);
    let with_shots = |shots| target("LT: SRM 6 ammo").with(0, |it| it.shots[0] = shots);
    assert_eq!(blast(with_shots(10)), [120]);
    assert_eq!(blast(with_shots(0)), [0; 0]);
    assert_eq!(blast(target("LT: Machine Gun ammo")), [400]);
    assert_eq!(blast(target("LT: Gauss Rifle")), [20]);
    assert_eq!(
        blast(target("LT: Gauss Rifle").broken(&[(LT, "Gauss Rifle")])),
        [0; 0]
    );
    assert_eq!(blast(target("LT: Gauss Rifle ammo")), [0; 0]);
    assert_eq!(blast(target("LT: Narc ammo")), [12]);
}

#[test]
fn an_explosion_skips_armour_and_case_stops_it_at_the_torso() {
    let outcome = |equipment| {
        let mech = struck(&target(equipment)).mechs[0];
        (mech.loss, mech.structure[LT], mech.structure[CT])
    };
    assert_eq!(outcome("LT: AC/5 ammo"), (Some(Loss::Ammunition), 0, 0));
    assert_eq!(outcome("LT: AC/5 ammo, CASE"), (None, 0, 16));
    assert_eq!(outcome("LT: AC/5 ammo, CASE II"), (None, 11, 16));
    let turn = struck(&target("LT: AC/5 ammo, CASE II"));
    assert_eq!(
        (turn.mechs[0].wounds, turn.mechs[0].armour.at(LT, true)),
        (2, 0)
    );
    let from_the_leg = target("LL: AC/5 ammo; LT: CASE").after(0, |play| play.cook_off(0, 0));
    assert_eq!(
        from_the_leg.mechs[0].destroyed.iter().collect::<Vec<_>>(),
        [LT, LA, LL]
    );
}

#[test]
fn each_event_of_a_phase_is_a_roll_with_the_modifiers_of_all() {
    let scene = target("").broken(&[(CT, "Gyro")]);
    let shaken = |seed| {
        scene.after(seed, |play| {
            play.mechs[0].phase.damage = 45;
            play.trigger_roll(0, PilotingTrigger::Gyro);
            play.end_phase_rolls(&[0]);
        })
    };
    let rolls = |turn: Aftermath| turn.checks(0, Check::Piloting);
    let mut seen: Vec<_> = (0..40).map(shaken).map(rolls).collect();
    seen.sort();
    seen.dedup();
    assert_eq!(seen, [vec![9], vec![9, 9]]);
}

#[test]
fn a_lost_leg_or_gyro_is_a_fall_with_no_roll() {
    let legless = plated(&target(""), LL, 0).after(0, |play| {
        play.damage(0, LL, false, 12, Harm::Ballistic);
        play.end_phase_rolls(&[0]);
    });
    assert!(legless.mechs[0].prone && legless.checks(0, Check::Piloting).is_empty());
    assert_eq!(legless.checks(0, Check::Brace), [10]);
    let only_gyro = target("").broken(&[(CT, "Gyro")]);
    let second_hit = |seed| {
        only_gyro.after(seed, |play| {
            play.strike_slots(0, CT, 1);
            play.end_phase_rolls(&[0]);
        })
    };
    let turn = (0..40)
        .map(second_hit)
        .find(|turn| turn.mechs[0].condition.gyro_hits == 2);
    assert_eq!(turn.unwrap().checks(0, Check::Brace), [11]);
}

#[test]
fn a_fall_does_damage_by_weight_and_height() {
    let fall = |terrain, levels, seed| {
        let scene = Scene::new(&rig(55, 5, ""), "1616").on(terrain);
        scene.after(seed, |play| {
            play.fall(0, levels, play.mechs[0].piloting(), None)
        })
    };
    let outcome = |turn: Aftermath| (turn.hits(0), turn.checks(0, Check::Brace)[0]);
    assert_eq!(outcome(fall("", 0, 0)), (vec![5, 1], 5));
    assert_eq!(outcome(fall("", 2, 0)), (vec![5, 5, 5, 3], 6));
    assert_eq!(fall("0505:~1", 0, 0).hits(0), [3]);
    assert_eq!(fall("0505:~1", 3, 0).hits(0), [5, 5, 5]);
    for turn in (0..30).map(|seed| fall("", 0, seed)) {
        let roll = told!(turn, Event::Fall { roll, .. } => roll.unwrap())[0];
        let side = ["front", "right", "right", "rear", "left", "left"][usize::from(roll) - 1];
        assert_eq!(
            told!(turn, Event::Hit { flank, .. } => flank.name()),
            [side; 2]
        );
        assert_eq!(turn.mechs[0].facing, Facing::South.turned(roll as i8 - 1));
    }
}

#[test]
fn wounds_knock_the_pilot_out_and_the_sixth_kills() {
    let wounded = |wounds| {
        target("")
            .with(0, |it| it.wounds = wounds)
            .after(0, |play| play.wound(0, ""))
    };
    let numbers = [0, 1, 2, 3, 4].map(|wounds| wounded(wounds).checks(0, Check::Consciousness)[0]);
    assert_eq!(
        (numbers, wounded(5).mechs[0].loss),
        ([3, 5, 7, 10, 11], Some(Loss::Pilot))
    );
    let out_since = |turn| {
        let scene = target("").with(0, |it| (it.wounds, it.unconscious_since) = (3, Some(turn)));
        scene.going(Gait::Walk, "F").play()
    };
    assert_eq!(out_since(1).checks(0, Check::Consciousness), [0; 0]);
    assert_eq!(out_since(0).checks(0, Check::Consciousness), [7]);
    assert_eq!(out_since(0).places()[0], "0505");
}

#[test]
fn water_floods_what_has_no_armour() {
    let flooded = |location, terrain| {
        let scene = plated(&target("LT: Jump Jet"), location, 0)
            .on(terrain)
            .jumping("0506");
        let turn = scene.when(|turn| {
            told!(turn, Event::Check { ref roll, .. } => roll.success)
                .iter()
                .all(|&it| it)
        });
        (
            turn.mechs[0].flooded.iter().collect::<Vec<_>>(),
            turn.mechs[0].loss,
        )
    };
    assert_eq!(flooded(LT, "0506:~1"), (vec![], None));
    assert_eq!(flooded(LT, "0506:~2"), (vec![LT, LA], None));
    assert_eq!(flooded(CT, "0506:~2"), (vec![CT], Some(Loss::Flooded)));
    assert_eq!(flooded(LL, "0506:~1").0[0], LL);
}

#[test]
fn what_cripples_a_mech() {
    let scene = target("CT: Medium Laser; HD: Small Laser");
    let opened = |locations: &[Location]| {
        scene.with(0, |it| {
            for &at in locations {
                it.structure[at] -= 1;
                *it.armour.at_mut(at, false) = 0;
            }
        })
    };
    for (scene, is_crippled) in [
        (opened(&[LA, RL, CT]), false),
        (opened(&[LA, RL, LL]), true),
        (opened(&[LT, CT]), true),
        (plated(&opened(&[LT, CT]), CT, 1), false),
        (scene.broken(&[(CT, "Engine"); 2]), true),
        (scene.broken(&[(CT, "Engine"), (CT, "Gyro")]), true),
        (scene.broken(&[(CT, "Gyro"); 2]), false),
        (scene.broken(&[(HD, "Sensors"); 2]), true),
        (scene.broken(&[(CT, "Medium Laser")]), true),
        (scene.broken(&[(HD, "Small Laser")]), false),
        (scene.with(0, |it| it.wounds = 3), false),
        (scene.with(0, |it| it.wounds = 4), true),
    ] {
        assert_eq!(scene.mechs[0].is_crippled(), is_crippled);
    }
}
