use super::*;
use crate::mech::rules::{Victory, explosion_number, heat_penalty, shutdown_number};

fn marauder() -> Scene {
    Scene::new(&built_in("Marauder"), "0511")
}

/// A scene whose mech 0 ends the turn on this heat.
fn ending_on(scene: &Scene, heat: u16) -> Scene {
    scene.with(0, |it| it.heat = heat + u16::from(it.condition.cooling))
}

#[test]
fn heat_carries_over_less_what_the_sinks_shed() {
    let warm = marauder().with(0, |it| it.heat = 4).going(Gait::Walk, "F");
    let turn = warm.fires("PPC").fires("PPC").play();
    let mech = &turn.mechs[0];
    assert_eq!((turn.heat(), mech.heat), ([1, 20, 16], 9));
    assert_eq!((mech.walk_mp(), heat_penalty(mech.heat)), (3, 1));
    let leaking = marauder()
        .broken(&[(CT, "Engine"); 2])
        .with(0, |it| it.heat = 10);
    assert_eq!(leaking.play().mechs[0].heat, 4);
    assert_eq!(
        leaking.with(0, |it| it.shut_down = true).play().mechs[0].heat,
        0
    );
}

#[test]
fn a_jump_makes_at_least_three_heat_but_not_in_the_primer() {
    let hawk = Scene::new(&built_in("Phoenix Hawk"), "1616");
    let heat = |to| [hawk.jumping(to), hawk.jumping(to).primer()].map(|it| it.play().heat()[0]);
    assert_eq!([heat("0507"), heat("0511")], [[3, 2], [6, 6]]);
}

#[test]
fn water_cools_by_six_more_at_most() {
    let hunchback = Scene::new(&built_in("Hunchback"), "1616");
    let sinks = ["", "0505:~1", "0505:~2"].map(|terrain| hunchback.on(terrain).play().heat()[2]);
    assert_eq!(sinks, [13, 17, 19]);
    assert_eq!(
        hunchback
            .broken(&[(LL, "Heat Sink")])
            .on("0505:~1")
            .play()
            .heat()[2],
        15
    );
}

#[test]
fn the_heat_scale() {
    let steps = |number: fn(u16) -> Option<i8>| -> Vec<(u16, i8)> {
        let changes = (1..50).filter(|&heat| number(heat) != number(heat - 1));
        changes
            .filter_map(|heat| Some((heat, number(heat)?)))
            .collect()
    };
    assert_eq!(
        steps(shutdown_number),
        [(14, 4), (18, 6), (22, 8), (26, 10), (30, 13)]
    );
    assert_eq!(steps(explosion_number), [(19, 4), (23, 6), (28, 8)]);
    let turn = ending_on(&marauder(), 23).when(Aftermath::nobody_fell);
    assert_eq!(
        [Check::Shutdown, Check::Ammunition].map(|it| turn.checks(0, it)),
        [[8], [6]]
    );
    assert_eq!((turn.mechs[0].walk_mp(), heat_penalty(23)), (0, 3));
}

#[test]
fn a_mech_that_shuts_down_may_fall_and_restarts_when_it_can() {
    let awesome = Scene::new(&built_in("Awesome"), "0511");
    let turn = ending_on(&awesome, 30).play();
    assert!(turn.has(Status::ShutDown));
    assert_eq!(turn.checks(0, Check::Piloting), [8]);
    let off = awesome.with(0, |it| it.shut_down = true).fires("PPC");
    let turn = ending_on(&off, 13).play();
    assert!(turn.has(Status::Restarted) && turn.attacks().is_empty());
    assert_eq!(ending_on(&off, 18).play().checks(0, Check::Restart), [6]);
    let asleep = |it: &mut Mech| (it.wounds, it.unconscious_since) = (1, Some(1));
    assert!(
        ending_on(&off.with(0, asleep), 14)
            .turns()
            .take(20)
            .all(|it| it.mechs[0].shut_down)
    );
    assert!(
        ending_on(&awesome.with(0, asleep), 14)
            .turns()
            .take(20)
            .all(|it| it.mechs[0].prone)
    );
}

#[test]
fn heat_sets_off_the_bin_with_the_most_damage_a_shot() {
    let bins = "LT: Machine Gun ammo, Gauss Rifle ammo; RT: AC/10 ammo; LA: SRM 6 ammo";
    let first_blast = |scene: &Scene| {
        let blasts = |turn: &Aftermath| told!(turn, Event::Explosion { damage, .. } => damage);
        blasts(&ending_on(scene, 28).when(|turn| !blasts(turn).is_empty() && turn.nobody_fell()))[0]
    };
    assert_eq!(first_blast(&Scene::new(&rig(50, 4, bins), "1616")), 180);
    let twins = Scene::new(&rig(50, 4, "LT: AC/10 ammo; RT: AC/10 ammo"), "1616");
    assert_eq!(
        first_blast(&twins.with(0, |it| it.shots[..2].copy_from_slice(&[7, 2]))),
        70
    );
}

#[test]
fn without_life_support_heat_and_water_wound_the_pilot() {
    let scene = Scene::new(&built_in("Awesome"), "1616").broken(&[(HD, "Life Support")]);
    let wounds = |scene: Scene| scene.when(Aftermath::nobody_fell).mechs[0].wounds;
    assert_eq!(
        [14, 15, 24, 25].map(|heat| wounds(ending_on(&scene, heat))),
        [0, 1, 1, 2]
    );
    assert_eq!(
        ["0505:~1", "0505:~2"].map(|terrain| wounds(scene.on(terrain))),
        [0, 1]
    );
}

#[test]
fn a_mech_that_heat_has_stopped_is_not_crippled_and_moves_again_once_cool() {
    let mut scene = ending_on(&Scene::new(&built_in("Awesome"), "1616"), 15);
    scene.rules.victory = Victory::Crippled;
    let stopped = scene.when(|turn| !turn.has(Status::ShutDown)).mechs[0];
    assert_eq!((stopped.walk_mp(), stopped.loss), (0, None));
    scene.mechs[0] = stopped;
    scene.going(Gait::Walk, "F").is_refused("too few MP");
    scene.mechs[0] = scene.play().mechs[0];
    assert_eq!(scene.going(Gait::Walk, "FFF").play().places()[0], "0508");
}
