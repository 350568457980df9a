//! The weapons and rounds of the advanced rules.

use super::core_rules::{armed, both};
use super::*;
use crate::mech::equipment::{Part, spelling};
use crate::mech::rules::RuleSet;
use crate::mech::tests::STANDARD_1;

fn shooting(weapon: &str, round: &str, at: &str) -> Scene {
    let is_fed = spelling::find(&format!("{weapon} ammo"), false).is_some();
    let bin = if is_fed {
        format!("{weapon} {round} ammo")
    } else {
        String::new()
    };
    armed(&format!("RT: {weapon}; LT: {bin}"), at).fires(weapon.trim_start_matches("Clan "))
}

fn clusters(turn: &Aftermath) -> Vec<(u8, i8, u8)> {
    told!(turn, Event::Cluster { size, ref modifiers, hits, .. } => (size, modifiers.iter().map(|it| it.value).sum(), hits))
}

fn heated(turn: &Aftermath) -> Vec<u8> {
    told!(turn, Event::Heated { heat, .. } => heat)
}

#[test]
fn a_variable_speed_laser_fades_with_range() {
    let shot = |at| shooting("Medium VSP Laser", "", at);
    assert_eq!(
        ["0507", "0510", "0514"].map(|at| (shot(at).number(), shot(at).when_it_hits().hits(1)[0])),
        [(1, 9), (4, 7), (7, 5)]
    );
}

#[test]
fn thunderbolts_and_extended_lrms_need_room_to_arm_except_under_core() {
    let bolt = shooting("Thunderbolt 15", "", "0509");
    assert_eq!(
        both(&bolt, |it| (it.number(), it.when_it_hits().hits(1)[0])),
        [(6, 7), (6, 15)]
    );
    let extended = shooting("Extended LRM 15", "", "0513");
    assert_eq!(
        both(&extended, |it| (
            it.number(),
            clusters(&it.when_it_hits())[0].0
        )),
        [(7, 8), (7, 15)]
    );
}

#[test]
fn a_laser_anti_missile_system_needs_no_rounds_and_stops_half_of_all_thunderbolts() {
    let scene = shooting("Thunderbolt 10", "", "0511").against(&rig(50, 4, "RT: Laser AMS"));
    let hits: Vec<Aftermath> = scene.turns().filter(|it| it.attacks()[0].success).collect();
    let stopped = hits.iter().filter(|it| it.hits(1).is_empty()).count() as f64 / hits.len() as f64;
    assert!((0.4..0.6).contains(&stopped), "{stopped}");
    assert_eq!(told!(hits[0], Event::Intercept { heat, .. } => heat), [7]);
}

#[test]
fn streak_lrms_all_hit_in_fives_unless_an_angel_ecm_jams_them() {
    let scene = shooting("Clan Streak LRM 15", "", "0510");
    assert_eq!(scene.when_it_hits().hits(1)[..3], [5, 5, 5]);
    assert_eq!(scene.when(|it| !it.attacks()[0].success).heat()[1], 0);
    let jammed =
        |ecm: &str| clusters(&scene.clone().against(&rig(80, 3, ecm)).when_it_hits()).len();
    assert_eq!(
        [jammed("RT: ECM Suite"), jammed("RT: Angel ECM Suite")],
        [0, 1]
    );
    assert_eq!(
        shooting("Clan Improved ATM 3", "", "0510")
            .when_it_hits()
            .hits(1),
        [5, 1]
    );
}

#[test]
fn prototypes_jam_scatter_and_run_hot() {
    let cannon = armed(
        "RT: Prototype LB 10-X AC; LT: LB 10-X AC cluster ammo",
        "0508",
    )
    .fires("Prototype LB 10-X AC");
    assert_eq!(clusters(&cannon.when_it_hits())[0].1, -1);
    assert!(
        cannon
            .turns()
            .all(|it| it.has(Status::Jammed) == (it.attacks()[0].roll == Some(2)))
    );
    let heats: Vec<u16> = shooting("Prototype ER Large Laser", "", "0508")
        .turns()
        .map(|it| it.heat()[1])
        .collect();
    assert_eq!(
        (heats.iter().min(), heats.iter().max()),
        (Some(&13), Some(&18))
    );
}

#[test]
fn one_shot_launchers_and_pods_fire_once() {
    assert_eq!(
        shooting("SRM 4 (OS)", "", "0508").play().mechs[0].usable(),
        0
    );
    let streak = shooting("Streak SRM 2 (OS)", "", "0511");
    assert!(
        streak
            .turns()
            .all(|it| (it.mechs[0].usable() == 0) == it.attacks()[0].success)
    );
    assert_eq!(
        ["0506", "0507", "0508"].map(|at| clusters(&shooting("M-Pod", "", at).when_it_hits())[0].0),
        [15, 10, 5]
    );
    assert!(
        shooting("Silver Bullet Gauss Rifle", "", "0510")
            .when_it_hits()
            .hits(1)
            .iter()
            .all(|&it| it == 1)
    );
}

#[test]
fn er_and_heavy_flamers_give_their_own_heat() {
    let burning = |name: &str, bin: &str| {
        heated(
            &armed(&format!("RT: {name}, {bin}"), "0506")
                .firing(0, name, 1, 1)
                .when_it_hits(),
        )
    };
    assert_eq!(
        [
            burning("ER Flamer", ""),
            burning("Heavy Flamer", "Heavy Flamer ammo")
        ],
        [[1], [4]]
    );
}

#[test]
fn torpedoes_fire_only_under_water() {
    shooting("SRT 4", "", "0508").is_refused("out of range");
    assert_eq!(
        shooting("SRT 4", "", "0507")
            .on("0505:~2 0506:~2 0507:~2")
            .number(),
        4
    );
}

#[test]
fn an_array_makes_one_attack_whose_hits_all_strike_one_place() {
    let guns = armed(
        "RT: Machine Gun, Machine Gun, Machine Gun, Machine Gun Array, Machine Gun ammo",
        "0506",
    );
    let fire = |scene: &Scene| {
        scene
            .fires("Machine Gun")
            .fires("Machine Gun")
            .fires("Machine Gun")
    };
    let turn = fire(&guns).when(|it| it.hits(1).len() == 3);
    let places = told!(turn, Event::Hit { location, .. } => location);
    assert_eq!(
        (turn.attacks().len(), turn.mechs[0].shots[0], &places[1..]),
        (1, 197, &places[..2])
    );
    assert_eq!(
        both(&fire(&guns), |it| clusters(&it.when_it_hits())[0].1),
        [0, 2]
    );
    assert_eq!(
        fire(&guns.broken(&[(RT, "Machine Gun Array")]))
            .play()
            .attacks()
            .len(),
        3
    );
}

#[test]
fn artemis_v_apollo_and_inarc_guide_their_missiles() {
    let guided = |scene: &Scene| (scene.number(), clusters(&scene.when_it_hits())[0].1);
    let artemis = armed("RT: SRM 6, Artemis V, SRM 6 Artemis V ammo", "0508").fires("SRM 6");
    assert_eq!(
        [
            guided(&artemis),
            guided(&artemis.clone().against(&rig(50, 4, "RT: Watchdog")))
        ],
        [(3, 3), (4, 0)]
    );
    assert_eq!(
        both(
            &armed("RT: MRM 20, Apollo, MRM 20 ammo", "0508").fires("MRM 20"),
            guided
        ),
        [(4, -1), (4, 0)]
    );
    let podded = shooting("iNarc", "", "0508").when_it_hits().mechs[1];
    let homing = armed("RT: SRM 6, SRM 6 Narc ammo", "0508")
        .with(1, |it| (it.pods, it.gear) = (podded.pods, podded.gear));
    assert_eq!(guided(&homing.fires("SRM 6")), (3, 2));
    assert_eq!(
        shooting("iNarc", "explosive", "0508")
            .when_it_hits()
            .hits(1),
        [6]
    );
}

#[test]
fn a_capacitor_costs_heat_to_charge_adds_to_the_shot_and_explodes() {
    let scene = armed("RT: PPC, PPC Capacitor", "0510");
    let charging = scene.ordered(0, |it| it.volley.charges = 1);
    assert_eq!(
        told!(charging.play(), Event::Heat { unit: 0, gear, .. } => gear),
        [5]
    );
    charging.fires("PPC").is_refused("does not fire");
    scene.firing(0, "PPC", 1, 1).is_refused("out of range");
    let charged = scene.with(0, |it| it.gear.charged = 1);
    let turn = charged.firing(0, "PPC", 1, 1).when_it_hits();
    assert_eq!(
        (turn.hits(1)[0], turn.heat()[1], turn.mechs[0].gear.charged),
        (15, 15, 0)
    );
    let blast = |scene: &Scene| told!(scene.after(0, |it| it.strike_slots(0, RT, 1)), Event::Explosion { damage, .. } => damage);
    assert_eq!(
        (both(&charged, blast), blast(&scene)),
        ([vec![15], vec![8]], vec![])
    );
}

#[test]
fn a_tsemp_upsets_its_target_and_its_owner_and_then_rests() {
    let scene = shooting("TSEMP Cannon", "", "0508");
    let off = scene.when(|it| it.has(Status::Stalled));
    assert!(off.mechs[1].shut_down && off.hits(1).is_empty() && off.checks(1, Check::Pulse) == [7]);
    assert_eq!(
        (off.mechs[0].usable(), off.mechs[0].gear.interference),
        (0, 1)
    );
    let upset = scene.when(|it| it.has(Status::Interference)).mechs[1].gear;
    assert_eq!(
        shooting("Medium Laser", "", "0508")
            .with(0, |it| it.gear = upset)
            .number(),
        6
    );
    assert!(
        !scene
            .with(1, |it| (it.gear, it.shut_down) = (off.mechs[1].gear, true))
            .ordered(0, |it| it.volley.shots.clear())
            .play()
            .mechs[1]
            .shut_down
    );
}

#[test]
fn a_shell_scatters_by_its_miss_and_blasts_the_hexes_around() {
    let battery = |at| {
        armed(
            "RA: Medium Laser; RT: Clan Arrow IV; LT: Clan Arrow IV ammo, Clan Arrow IV homing ammo, TAG",
            at,
        )
    };
    let scene = battery("0515").fires("Arrow IV");
    battery("0511").fires("Arrow IV").is_refused("out of range");
    assert_eq!(scene.number(), 8);
    let blast = |roll| told!(scene.when(|it| it.attacks()[0].roll == Some(roll)), Event::Struck { damage, .. } => damage);
    assert_eq!([8, 7, 6].map(blast), [vec![20], vec![10], vec![]]);
    let homing = battery("0513").firing(0, "Arrow IV", 1, 1);
    let field = homing.field();
    let turn = (0..99)
        .filter_map(|seed| homing.play_on(&field, seed).ok())
        .find(|it| it.attacks()[0].success)
        .unwrap();
    assert_eq!((turn.attacks()[0].target_number, turn.hits(1)[0]), (4, 20));
}

#[test]
fn infernos_heat_their_target_and_endanger_their_carrier() {
    let turn = shooting("SRM 6", "inferno", "0508").when_it_hits();
    assert_eq!(
        (heated(&turn), turn.hits(1)),
        (vec![2 * clusters(&turn)[0].2], vec![])
    );
    let hot = armed("RT: SRM 6; LT: SRM 6 inferno ammo, CASE", "0508").with(0, |it| it.heat = 24);
    let turn = hot.when(|it| it.mechs[0].destroyed.any());
    assert_eq!(
        (
            turn.checks(0, Check::Inferno),
            turn.checks(0, Check::Ammunition)
        ),
        (vec![6], vec![])
    );
    assert!(turn.mechs[0].heat == 14 + 30, "{}", turn.mechs[0].heat);
}

#[test]
fn precision_and_piercing_rounds_trade_shots_for_their_effect() {
    let shots = |name| {
        [RuleSet::STANDARD, RuleSet::CORE].map(|set| match spelling::find(name, false) {
            Some(Part::Ammunition(bin)) => bin.shots(set),
            _ => 0,
        })
    };
    assert_eq!(
        [
            "IS Precision Ammo AC/20",
            "IS Armor-Piercing Ammo AC/20",
            "IS Ammo SRM-6 Tandem-Charge"
        ]
        .map(shots),
        [[2, 3], [2, 4], [7, 7]]
    );
    let at_a_runner = |round| {
        shooting("AC/20", round, "0508")
            .with(1, |it| (it.turn.gait, it.turn.hexes) = (Gait::Run, 7))
            .number()
    };
    assert_eq!(["", "precision"].map(at_a_runner), [7, 5]);
    let piercing = shooting("AC/10", "armour-piercing", "0508");
    assert_eq!(both(&piercing, Scene::number), [5, 4]);
    let best_roll = |scene: &Scene| {
        let clean = scene.turns().filter(|it| {
            told!(it, Event::Hit { roll, location, .. } => roll != Some(2) && location != HD)
                .iter()
                .all(|&it| it)
        });
        clean
            .flat_map(|it| told!(it, Event::CriticalRoll { roll, .. } => roll))
            .max()
    };
    assert_eq!(both(&piercing, best_roll), [Some(10), Some(11)]);
    assert_eq!(
        [
            best_roll(&shooting("SRM 2", "tandem-charge", "0508")),
            best_roll(&shooting("SRM 2", "", "0508"))
        ],
        [Some(10), None]
    );
}

#[test]
fn rounds_for_other_targets_do_little_to_a_mech() {
    assert_eq!(
        shooting("AC/5", "flechette", "0510").when_it_hits().hits(1),
        [2]
    );
    assert_eq!(
        shooting("LRM 10", "fragmentation", "0512")
            .when_it_hits()
            .hits(1),
        [0; 0]
    );
    assert_eq!(
        clusters(&shooting("AC/10", "flak", "0508").when_it_hits())[0].0,
        10
    );
}

#[test]
fn swarm_missiles_go_on_to_a_neighbour_unless_ecm_covers_the_target() {
    let scene = |ecm| {
        shooting("LRM 20", "swarm", "0512")
            .and(Side::B, &rig(50, 4, ecm), "0513", Facing::North)
            .when_it_hits()
    };
    let turn = scene("");
    assert_eq!(
        told!(turn, Event::Swarm { target, missiles, .. } => (target, missiles)),
        [(2, 20 - clusters(&turn)[0].2)]
    );
    assert!(told!(scene("RT: ECM Suite"), Event::Swarm { .. } => ()).is_empty());
}

fn with_friend(scene: Scene, equipment: &str, at: &str) -> Scene {
    scene.and(Side::A, &rig(50, 4, equipment), at, Facing::South)
}

#[test]
fn missiles_fire_over_a_hill_at_what_a_friend_sees() {
    let hidden = shooting("LRM 10", "", "0512").on("0506:3 0512:w");
    hidden.is_refused("does not bear");
    let spotted = with_friend(hidden, "RT: Medium Laser", "0510");
    assert_eq!(spotted.number(), 6);
    let numbers = Vec::from_iter(
        spotted
            .firing(2, "Medium Laser", 0, 1)
            .play()
            .attacks()
            .iter()
            .map(|it| it.target_number),
    );
    assert_eq!(numbers, [7, 6]);
    Scene {
        rules: STANDARD_1,
        ..spotted
    }
    .is_refused("does not bear");
    with_friend(shooting("SRM 6", "", "0508").on("0506:3"), "", "0608").is_refused("does not bear");
}

#[test]
fn semi_guided_missiles_follow_a_tag() {
    let scene = with_friend(
        shooting("LRM 10", "semi-guided", "0512").on("0512:w"),
        "RT: TAG",
        "0510",
    );
    let scene = scene.with(1, |it| (it.turn.gait, it.turn.hexes) = (Gait::Run, 5));
    let tagged = |scene: &Scene, hits: bool| {
        let turn = scene.when(|it| {
            told!(it, Event::Tag { ref roll, .. } => roll.success) == [hits]
                && it.attacks()[0].success
        });
        (turn.attacks()[0].target_number, clusters(&turn)[0].1)
    };
    assert_eq!(
        both(&scene, |it| [tagged(it, false), tagged(it, true)]),
        [[(7, 0), (5, 0)], [(7, -1), (6, 2)]]
    );
}

#[test]
fn a_network_shares_the_nearest_range_until_it_is_cut() {
    let lance = |own: &str, friend: &str, master| {
        let scene = with_friend(
            armed(&format!("RT: PPC; LT: {own}"), "0517").with(0, |it| it.hex = hex("0502")),
            friend,
            "0515",
        )
        .fires("PPC");
        scene
            .with(0, |it| (it.network, it.master) = (Some(0), master))
            .with(2, |it| it.network = Some(0))
    };
    let linked = lance("C3 Slave", "RT: C3 Master", Some(2));
    let jammed = |scene: &Scene, ecm| {
        both(
            &scene
                .clone()
                .and(Side::B, &rig(20, 6, ecm), "0617", Facing::North),
            Scene::number,
        )
    };
    assert_eq!(
        [
            linked.number(),
            linked.with(2, |it| it.shut_down = true).number()
        ],
        [4, 8]
    );
    assert_eq!(linked.broken(&[(LT, "C3 Slave")]).number(), 8);
    assert_eq!(jammed(&linked, "RT: ECM Suite"), [8, 6]);
    let boosted = lance("C3 Boosted Slave", "RT: C3 Boosted Master", Some(2));
    assert_eq!(
        [
            jammed(&boosted, "RT: ECM Suite")[0],
            jammed(&boosted, "RT: Angel ECM Suite")[0]
        ],
        [4, 8]
    );
    assert_eq!(
        [
            lance("C3i", "RT: C3i", None).number(),
            lance("Nova CEWS", "RT: Nova CEWS", None).number()
        ],
        [4, 4]
    );
    let orphaned = |kind| {
        lance("C3 Slave", kind, Some(9))
            .with(2, |it| it.master = Some(9))
            .number()
    };
    assert_eq!(
        [
            orphaned("RT: C3 Slave"),
            orphaned("RT: C3 Emergency Master")
        ],
        [8, 4]
    );
}
