use super::*;

fn armed(equipment: &str, enemy: &str) -> Scene {
    Scene::new(&rig(55, 5, equipment), enemy)
}

/// The size and the modifier of the cluster roll of a hit.
fn cluster(scene: &Scene) -> (u8, i8) {
    told!(scene.when_it_hits(), Event::Cluster { size, ref modifiers, .. } => {
        (size, modifiers.iter().map(|it| it.value).sum())
    })[0]
}

#[test]
fn a_streak_spends_nothing_on_a_miss_and_lands_every_missile_on_a_hit() {
    let scene = armed("RT: Streak SRM 6, Streak SRM 6 ammo", "0510").fires("Streak SRM 6");
    let outcome = |turn: Aftermath| (turn.hits(1), turn.heat()[1], turn.mechs[0].shots[0]);
    assert_eq!(outcome(scene.when_it_hits()), (vec![2; 6], 4, 14));
    assert_eq!(
        outcome(scene.when(|turn| !turn.attacks()[0].success)),
        (vec![], 0, 15)
    );
}

#[test]
fn an_anti_missile_system_thins_one_salvo_a_turn_from_its_arc() {
    let guard = rig(80, 3, "CT: Anti-Missile System, Anti-Missile System ammo");
    let launchers = "RT: Streak SRM 6, Streak SRM 6 ammo, SRM 4, SRM 4, SRM 4 ammo";
    let scene = armed(launchers, "0507").against(&guard);
    assert_eq!(scene.fires("Streak SRM 6").when_it_hits().hits(1), [2; 4]);
    let salvoes = scene.fires("SRM 4").fires("SRM 4");
    let turn = salvoes.when(|turn| turn.attacks().iter().all(|roll| roll.success));
    assert_eq!(
        told!(turn, Event::Cluster { ref modifiers, .. } => modifiers.len()),
        [1, 0]
    );
    assert_eq!(
        told!(turn, Event::Heat { unit: 1, weapons, .. } => weapons),
        [1]
    );
    assert_eq!((cluster(&salvoes), turn.mechs[1].shots[0]), ((4, -4), 11));
    assert_eq!(
        cluster(&scene.fires("SRM 4").with(1, |it| it.facing = Facing::South)),
        (4, 0)
    );
}

#[test]
fn artemis_and_narc_guide_missiles_unless_ecm_is_near() {
    let jammer = rig(20, 8, "CT: ECM Suite");
    let jammed =
        |scene: &Scene, at| cluster(&scene.clone().and(Side::B, &jammer, at, Facing::North)).1;
    let artemis = armed("RT: LRM 10, Artemis IV, LRM 10 Artemis ammo", "0515").fires("LRM 10");
    assert_eq!(["1105", "1205"].map(|at| jammed(&artemis, at)), [0, 2]);
    assert_eq!(cluster(&artemis.broken(&[(RT, "Artemis IV")])), (10, 0));
    assert_eq!(
        cluster(&armed("RT: LRM 10, Artemis IV, LRM 10 ammo", "0515").fires("LRM 10")).1,
        0
    );
    let narc = armed("RT: LRM 10, LRM 10 Narc ammo, Narc, Narc ammo", "0514");
    let turn = narc.fires("Narc").when_it_hits();
    assert!(turn.mechs[1].pods.any() && turn.mechs[1].armour == narc.mechs[1].armour);
    assert_eq!(cluster(&narc.fires("LRM 10")).1, 0);
    let tagged = narc.fires("LRM 10").with(1, |it| it.pods |= CT);
    assert_eq!(["1114", "1105"].map(|at| jammed(&tagged, at)), [0, 2]);
}

#[test]
fn rapid_fire_spends_by_the_shell_and_jams() {
    let guns = "RT: Ultra AC/5, Ultra AC/5 ammo; LT: Rotary AC/5, Rotary AC/5 ammo";
    let scene = armed(guns, "0509");
    for (name, shells, jams_up_to) in [
        ("Ultra AC/5", 1, None),
        ("Ultra AC/5", 2, Some(2)),
        ("Rotary AC/5", 3, Some(2)),
        ("Rotary AC/5", 4, Some(3)),
        ("Rotary AC/5", 6, Some(4)),
    ] {
        let burst = scene.firing(0, name, usize::from(shells) - 1, 1);
        let jams = burst.turns().filter(|turn| turn.has(Status::Jammed));
        assert_eq!(
            jams.filter_map(|turn| turn.attacks()[0].roll).max(),
            jams_up_to
        );
        let turn = burst.play();
        assert_eq!(
            told!(turn, Event::Ammunition { spent, .. } => spent),
            [shells]
        );
        assert_eq!(turn.heat()[1], u16::from(shells));
    }
    let jammed = scene.with(0, |it| it.jammed = 1);
    jammed.fires("Rotary AC/5").is_refused("out of action");
    let clearing = jammed.ordered(0, |it| it.volley.unjams = true);
    let cleared = clearing.when(|turn| turn.mechs[0].jammed == 0);
    assert_eq!(cleared.checks(0, Check::Unjam), [7]);
    clearing.going(Gait::Run, "F").is_refused("clearing a jam");
}

#[test]
fn each_kind_of_round_has_its_own_range_and_damage() {
    let bins = "RT: LB 10-X AC, LB 10-X AC ammo, LB 10-X AC cluster ammo; \
        LT: MML 5, MML 5 SRM ammo, MML 5 ammo; \
        RA: Clan ATM 3, Clan ATM 3 ER ammo, Clan ATM 3 HE ammo, Clan ATM 3 ammo; \
        LA: Snub-Nose PPC, Rocket Launcher 10";
    // The number, and the damage of each hit when all projectiles land.
    let fire = |name, mode, enemy| {
        let scene = armed(bins, enemy).firing(0, name, mode, 1);
        let turn = scene.when(|turn| {
            let whole = told!(turn, Event::Cluster { size, hits, .. } => size == hits);
            turn.attacks()[0].success && whole != [false] && turn.nobody_fell()
        });
        (turn.attacks()[0].target_number, turn.hits(1))
    };
    assert_eq!(fire("LB 10-X AC", 0, "0509"), (4, vec![10]));
    assert_eq!(fire("LB 10-X AC", 1, "0509"), (3, vec![1; 10]));
    assert_eq!(fire("MML 5", 0, "0509"), (6, vec![2; 5]));
    assert_eq!(fire("MML 5", 1, "0509"), (7, vec![5]));
    assert_eq!(fire("ATM 3", 0, "0514"), (4, vec![3]));
    assert_eq!(fire("ATM 3", 1, "0514"), (8, vec![5, 4]));
    assert_eq!(fire("ATM 3", 2, "0514"), (6, vec![5, 1]));
    assert_eq!(fire("Snub-Nose PPC", 0, "0515"), (6, vec![8]));
    assert_eq!(fire("Rocket Launcher 10", 0, "0509"), (5, vec![5, 5]));
    assert_eq!(cluster(&armed(bins, "0509").fires("ATM 3")), (3, 2));
    let mut rockets = armed(bins, "0509").fires("Rocket Launcher 10");
    rockets.mechs[0] = rockets.play().mechs[0];
    rockets.is_refused("out of action");
    let hag = |enemy| cluster(&armed("RT: Clan HAG/20, Clan HAG/20 ammo", enemy).fires("HAG/20"));
    assert_eq!(["0509", "0515"].map(hag), [(20, 2), (20, 0)]);
}

#[test]
fn flamers_and_plasma_add_fifteen_heat_at_most() {
    let flamers = armed(&format!("RT: {}", ["Flamer"; 9].join(", ")), "0506");
    assert_eq!(flamers.fires("Flamer").when_it_hits().hits(1), [2]);
    let all = (0..9).fold(flamers, |scene, _| scene.firing(0, "Flamer", 1, 1));
    let turn = all.when(|turn| turn.attacks().iter().all(|roll| roll.success));
    assert_eq!(
        told!(turn, Event::Heat { unit: 1, outside, .. } => outside),
        [15]
    );
    assert_eq!(turn.hits(1), [0; 0]);
    let plasma = armed("RT: Plasma Rifle, Plasma Rifle ammo", "0506").fires("Plasma Rifle");
    let heats = plasma
        .turns()
        .take(100)
        .flat_map(|turn| told!(turn, Event::Heated { heat, .. } => heat));
    assert!(
        std::collections::BTreeSet::from_iter(heats)
            .into_iter()
            .eq(1..=6)
    );
}

#[test]
fn a_heavy_gauss_rifle_recoils_on_the_move() {
    let scene =
        armed("RT: Heavy Gauss Rifle, Heavy Gauss Rifle ammo", "0512").fires("Heavy Gauss Rifle");
    let rolls =
        [scene.going(Gait::Walk, "F"), scene].map(|it| it.play().checks(0, Check::Piloting));
    assert_eq!(rolls, [vec![6], vec![]]);
}

#[test]
fn a_targeting_computer_helps_direct_fire_and_aims_it() {
    let guns =
        "RT: Targeting Computer, Medium Laser, Medium Pulse Laser, Flamer, SRM 2, SRM 2 ammo";
    let scene = armed(guns, "0506");
    let numbers = ["Medium Laser", "Medium Pulse Laser", "Flamer", "SRM 2"]
        .map(|it| scene.fires(it).number());
    assert_eq!(numbers, [3, 1, 4, 4]);
    let aimed = |weapon, at| {
        scene
            .fires(weapon)
            .ordered(0, |it| it.volley.shots[0].aim = Some(at))
    };
    assert_eq!(aimed("Medium Laser", CT).number(), 7);
    aimed("Medium Laser", HD).is_refused("cannot be aimed");
    aimed("Medium Pulse Laser", CT).is_refused("cannot be aimed");
}

#[test]
fn stealth_armour_spoils_longer_shots_for_ten_heat() {
    let shadow = rig(50, 4, "RT: Stealth Armour, ECM Suite");
    let scene = |at| {
        armed("RT: Medium Laser", at)
            .against(&shadow)
            .with(1, |it| it.stealth_on = true)
            .fires("Medium Laser")
    };
    assert_eq!(
        ["0508", "0511", "0514"].map(|at| scene(at).number()),
        [4, 7, 10]
    );
    assert_eq!(
        told!(scene("0514").play(), Event::Heat { unit: 1, stealth, .. } => stealth),
        [10]
    );
}

#[test]
fn masc_doubles_the_walk_at_a_rising_risk() {
    let still = armed("RT: MASC", "1616");
    assert_eq!(
        still
            .going(Gait::Run, &"F".repeat(8))
            .play()
            .checks(0, Check::Masc),
        [0; 0]
    );
    still
        .going(Gait::Run, &"F".repeat(11))
        .is_refused("too few MP");
    let sprint = still.going(Gait::Run, &"F".repeat(10));
    let (mut step, mut numbers) = ((0, true), Vec::new());
    for scene in [&sprint, &sprint, &sprint, &sprint, &still, &still, &sprint] {
        let scene = scene.with(0, |it| (it.masc_step, it.masc_rested) = step);
        let turn = scene.when(|turn| turn.mechs[0].struck == 0);
        numbers.extend(turn.checks(0, Check::Masc));
        step = (turn.mechs[0].masc_step, turn.mechs[0].masc_rested);
    }
    assert_eq!(numbers, [3, 5, 7, 11, 5]);
    let failure = sprint.when(|turn| turn.mechs[0].struck != 0);
    assert_eq!(
        told!(failure, Event::Critical { location, .. } => location),
        [LL, RL]
    );
}

#[test]
fn triple_strength_myomer_works_from_nine_heat() {
    let state = |heat| {
        let scene = armed("RT: TSM", "0506").with(0, |it| it.heat = heat);
        (
            scene.mechs[0].walk_mp(),
            scene.striking(Blow::Kick, &[LL]).when_it_hits().hits(1)[0],
        )
    };
    assert_eq!([8, 9, 10].map(state), [(4, 11), (6, 22), (5, 22)]);
}
