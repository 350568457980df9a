use super::*;

const ARMS: &str = "RA: PPC, Medium Laser; LA: Small Laser; RT: LRM 20, LRM 20 ammo; \
    CT: Large Laser (R); LL: Flamer; LT: Jump Jet, Jump Jet, Medium Pulse Laser";

fn at(enemy: &str) -> Scene {
    Scene::new(&rig(55, 5, ARMS), enemy)
}

#[test]
fn every_modifier_adds_up() {
    let jets = "LT: Jump Jet, Jump Jet, Jump Jet, Jump Jet, Jump Jet";
    let jumper = Scene::new(&rig(55, 5, jets), "0516").against(&rig(55, 5, ARMS));
    let run = Move {
        gait: Gait::Run,
        travel: Travel::Ground(Facing::North, [Step::Forward].into_iter().collect()),
        to: hex("0515"),
        ..jumper.mechs[1].halt()
    };
    let scene = jumper.jumping("0510").ordered(1, |it| it.moves.push(run));
    let turn = scene.on("0512:w").firing(1, "Medium Laser", 0, 0).play();
    let roll = turn.attacks()[0];
    let parts: Vec<i8> = roll.modifiers.iter().map(|it| it.value).collect();
    assert_eq!((roll.target_number, &*parts), (12, &[4, 2, 2, 3, 1][..]));
}

#[test]
fn minimum_range_is_not_in_the_primer() {
    for (weapon, enemy, number) in [
        ("PPC", "0509", 4),
        ("PPC", "0508", 5),
        ("PPC", "0507", 6),
        ("PPC", "0506", 7),
        ("LRM 20", "0508", 8),
    ] {
        let scene = at(enemy).fires(weapon);
        assert_eq!([scene.number(), scene.primer().number()], [number, 4]);
    }
}

#[test]
fn an_attack_meets_its_number_or_in_the_primer_beats_it() {
    for (number, standard, primer) in [(2, 36, 35), (7, 21, 15), (12, 1, 0)] {
        let ways =
            |rules: Rules| (36.0 * crate::mech::rules::chance(rules.set.to_hit(number))).round();
        assert_eq!(
            [ways(STANDARD), ways(PRIMER)],
            [standard, primer].map(|it| it as f32)
        );
    }
    let scene = at("0510").fires("Medium Laser");
    let on_the_number = |scene: Scene| {
        let turn = scene.when(|turn| turn.attacks()[0].roll == Some(6));
        (turn.attacks()[0].target_number, turn.attacks()[0].success)
    };
    assert_eq!(on_the_number(scene.primer()), (6, false));
    assert_eq!(on_the_number(scene), (6, true));
}

#[test]
fn the_state_of_both_mechs_counts() {
    let scene = at("0508").fires("Medium Laser");
    let hot = [7, 8, 12, 13, 17, 23, 24].map(|heat| scene.with(0, |it| it.heat = heat).number());
    assert_eq!(hot, [4, 5, 5, 6, 7, 7, 8]);
    let arm = scene.broken(&[(RA, "Upper Arm"), (RA, "Lower Arm"), (RA, "Hand")]);
    let prone = scene.with(1, |it| it.prone = true);
    for (scene, number) in [
        (scene.going(Gait::Walk, "LR"), 5),
        (scene.jumping("0506"), 7),
        (scene.broken(&[(HD, "Sensors")]), 6),
        (scene.broken(&[(LA, "Shoulder")]), 4),
        (arm.broken(&[(RA, "Shoulder")]), 8),
        (arm, 6),
        (scene.with(0, |it| it.prone = true), 6),
        (scene.with(0, |it| it.skill.gunnery = 2).primer(), 2),
        (prone.with(1, |it| it.hex = hex("0506")), 2),
        (prone, 5),
        (scene.with(1, |it| it.shut_down = true), 0),
        (scene.with(1, |it| it.heat = 25), 4),
        (scene.on("0505:W 0508:W"), 6),
    ] {
        assert_eq!(scene.number(), number);
    }
    assert_eq!(at("0507").fires("Medium Pulse Laser").number(), 2);
    let evasion = [2, 3, 4, 5, 6, 7, 9, 10, 17, 18, 24, 25].map(|hexes| Gait::Run.evasion(hexes));
    assert_eq!(evasion, [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]);
}

#[test]
fn a_shot_that_breaks_a_rule_is_refused() {
    let scene = at("0508");
    at("0515").fires("Medium Laser").is_refused("out of range");
    let prone = scene.with(0, |it| it.prone = true);
    for scene in [
        scene.on("0506:2").fires("PPC"),
        scene.on("0506:1").fires("Flamer"),
        scene.on("0508:~2").fires("PPC"),
        scene.broken(&[(RA, "PPC")]).fires("PPC"),
        scene.broken(&[(HD, "Sensors"); 2]).fires("PPC"),
        scene.broken(&[(RT, "LRM 20 ammo")]).fires("LRM 20"),
        scene
            .fires("PPC")
            .ordered(0, |it| it.volley.shots.push(it.volley.shots[0])),
        prone.fires("Flamer"),
        prone.with(0, |it| it.destroyed |= LA).fires("LRM 20"),
    ] {
        scene.is_refused("does not bear");
    }
    prone
        .fires("PPC")
        .fires("Small Laser")
        .is_refused("props itself");
    scene.firing(0, "PPC", 0, 0).is_refused("not an enemy");
}

#[test]
fn twists_and_flips_turn_the_arcs() {
    let bears = |scene: &Scene, weapon, twist, flipped| {
        let posed = scene.ordered(0, |it| it.stance = Stance { twist, flipped });
        posed.fires(weapon).try_to_play().is_ok()
    };
    // Mech 0 faces south, so its right is the west.
    let (right, rear) = (at("0305"), at("0503"));
    let weapons = ["PPC", "Small Laser", "LRM 20", "Flamer", "Large Laser"];
    let all = |scene, twist| weapons.map(|it| u8::from(bears(scene, it, twist, false)));
    assert_eq!(all(&right, 0), [1, 0, 0, 0, 0]);
    assert_eq!(all(&right, 1), [1, 1, 1, 0, 0]);
    assert_eq!(all(&right, -1), [0, 0, 0, 0, 1]);
    assert_eq!(all(&rear, 0), [0, 0, 0, 0, 1]);
    assert_eq!(all(&rear, 1), [1, 0, 0, 0, 0]);
    assert!(!bears(&rear, "PPC", 0, true) && !bears(&right, "PPC", 2, false));
    assert!(bears(&rear.primer(), "PPC", 0, true));
    assert!(bears(&right.primer(), "PPC", -1, true));
    let rifleman = |enemy| Scene::new(&built_in("Rifleman"), enemy);
    assert!(bears(&rifleman("0503"), "AC/5", 0, true));
    assert!(!bears(&rifleman("0507"), "AC/5", 0, true));
    assert!(!bears(&rifleman("0305"), "AC/5", -1, true));
}

#[test]
fn a_secondary_target_costs_one_in_front_and_two_elsewhere() {
    let numbers = |scene: &Scene| -> Vec<i8> {
        scene
            .play()
            .attacks()
            .iter()
            .map(|it| it.target_number)
            .collect()
    };
    let split = |second| {
        let scene = at("0507").and(Side::B, &built_in("Locust"), second, Facing::North);
        scene
            .firing(0, "Medium Laser", 0, 2)
            .fires("Medium Pulse Laser")
    };
    assert_eq!(numbers(&split("0607")), [4, 3]);
    assert_eq!(numbers(&split("0305")), [6, 2]);
    assert_eq!(numbers(&split("0305").primer()), [4, 2]);
}

#[test]
fn fire_is_simultaneous_and_its_dead_strike_no_blow() {
    let frail = |mech: &mut Mech| (mech.armour, mech.structure.0) = (Default::default(), [1; 8]);
    let scene = Scene::new(&built_in("Awesome"), "0506")
        .with(0, frail)
        .with(1, frail);
    let scene = scene
        .fires("PPC")
        .firing(1, "PPC", 0, 0)
        .striking(Blow::Kick, &[LL]);
    let turn = scene.when(|turn| turn.mechs.iter().all(|mech| !mech.is_alive()));
    assert_eq!(told!(turn, Event::Fire { unit, .. } => unit), [1, 0]);
    assert_eq!(turn.attacks().len(), 2);
}

#[test]
fn partial_cover_takes_the_hits_on_the_legs() {
    let scene = at("0509").on("0508:1").fires("PPC");
    assert_eq!(scene.number(), 5);
    let hits = scene.turns().flat_map(|turn| {
        let harmed = turn.mechs[1].armour != scene.mechs[1].armour;
        told!(turn, Event::Hit { location, .. } => (location, harmed))
    });
    let (legs, rest): (Vec<_>, Vec<_>) = hits.partition(|hit| [LL, RL].contains(&hit.0));
    assert!(legs.len() > 50 && legs.iter().all(|hit| !hit.1) && rest.iter().all(|hit| hit.1));
}

#[test]
fn only_lasers_and_ppcs_work_under_water_and_less_far() {
    let pool = at("0510").on("0505:~2 0506:~2 0507:~2 0508:~2 0509:~2 0510:~2");
    assert_eq!(
        ["PPC", "Medium Laser"].map(|it| pool.fires(it).number()),
        [6, 8]
    );
    pool.fires("LRM 20").is_refused("out of range");
}

#[test]
fn missiles_land_in_groups_of_five() {
    let turn = at("0512")
        .fires("LRM 20")
        .when(|turn| told!(turn, Event::Cluster { roll, .. } => roll) == [7]);
    assert_eq!((turn.hits(1), turn.mechs[0].shots[0]), (vec![5, 5, 2], 5));
}

#[test]
fn an_immobile_target_can_be_aimed_at() {
    let aimed = |scene: &Scene, weapon, location| {
        scene
            .fires(weapon)
            .ordered(0, |it| it.volley.shots[0].aim = Some(location))
    };
    let helpless = at("0509").with(1, |it| it.shut_down = true);
    assert_eq!(
        [LT, HD].map(|it| aimed(&helpless, "PPC", it).number()),
        [0, 7]
    );
    aimed(&at("0509"), "PPC", LT).is_refused("cannot be aimed");
    aimed(&helpless, "LRM 20", LT).is_refused("cannot be aimed");
    aimed(&helpless.primer(), "PPC", LT).is_refused("cannot be aimed");
    for turn in aimed(&helpless, "PPC", LT).turns().take(50) {
        let roll = told!(turn, Event::Check { check: Check::Aim, ref roll, .. } => roll.roll)[0];
        let hit = told!(turn, Event::Hit { roll, location, .. } => (roll, location))[0];
        assert_eq!(hit == (None, LT), matches!(roll, Some(6..=8)));
    }
}
