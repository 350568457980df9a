//! Buildings, bridges, fuel tanks and the other ground. The numbered cases are the test vectors of
//! the terrain rules.

use super::*;
use crate::mech::board::{Silhouette, sight};
use crate::mech::tests::designed;

const MEDIUM: &str = ".+medium:2:40:0:1";

impl Aftermath {
    fn hex_points(&self) -> Vec<u16> {
        told!(self, Event::HexDamage { left, .. } => left)
    }

    pub(super) fn struck(&self) -> Vec<(&'static str, u16)> {
        told!(self, Event::Struck { cause, damage, .. } => (cause, damage))
    }

    pub(super) fn costs(&self) -> Vec<u8> {
        let paths = told!(self, Event::Move { unit: 0, ref path, .. } => path);
        paths.into_iter().flatten().map(|it| it.cost).collect()
    }

    fn changes(&self) -> Vec<String> {
        told!(self, Event::Ground { hex, tile, .. } => format!("{hex}:{tile}"))
    }
}

#[test]
fn case_1_entering_a_building() {
    let scene = Scene::new(&rig(55, 5, ""), "1515")
        .on(&format!("0508:{MEDIUM}"))
        .going(Gait::Walk, "FFF");
    let failed = scene.when(|it| !it.struck().is_empty());
    assert_eq!(
        (failed.costs(), failed.checks(0, Check::Wall)),
        (vec![1, 1, 3], vec![7])
    );
    assert_eq!((failed.hits(0), failed.hex_points()), (vec![4], vec![34]));
    assert!(failed.nobody_fell());
}

#[test]
fn case_2_a_building_takes_its_part_of_each_hit() {
    let scene = Scene::new(&rig(80, 3, "RT: PPC; LT: LRM 20, LRM 20 ammo"), "0512")
        .on("0512:.+medium:2:34:0:1");
    let turn = scene.fires("PPC").fires("LRM 20").when(|it| {
        it.attacks().iter().all(|it| it.success)
            && told!(it, Event::Cluster { hits, .. } => hits) == [12]
    });
    assert_eq!(
        (turn.hits(1), turn.hex_points()),
        (vec![6, 1, 1], vec![30, 26, 22, 20])
    );
}

#[test]
fn case_3_a_collapse_counts_the_strength_at_the_start_of_the_phase() {
    let turn = Scene::new(&rig(55, 5, ""), "1515")
        .on("0505:.+medium:2:34:0:1")
        .after(0, |it| {
            it.begin(crate::mech::game::Phase::Fire);
            it.damage_hex(hex("0505"), 14);
            it.damage_hex(hex("0505"), 20);
            assert!(it.ground.map.tile(hex("0505")).structure.is_some());
            it.settle_ground();
        });
    assert_eq!(
        (turn.hits(0), turn.changes()),
        (vec![5, 2], vec!["0505:b".to_owned()])
    );
    assert_eq!(
        told!(turn, Event::Hit { table, .. } => table),
        [Table::Punch; 2]
    );
}

#[test]
fn case_4_a_roof_bears_as_many_tons_as_its_strength() {
    let jumper = |tons| {
        Scene::new(&rig(tons, 5, "LL: Jump Jet, Jump Jet"), "1515")
            .on(&format!("0506:{MEDIUM}"))
            .jumping("0506")
            .play()
    };
    let heavy = jumper(45);
    assert_eq!(heavy.struck(), [("the collapse", 4)]);
    assert_eq!(
        told!(heavy, Event::Fall { levels, damage, .. } => (levels, damage))[0],
        (2, 15)
    );
    assert_eq!(
        (heavy.mechs[0].elevation, jumper(40).mechs[0].elevation),
        (0, 2)
    );
}

#[test]
fn case_5_a_low_building_covers_a_mech_and_hides_a_tank() {
    let (map, from) = (
        map_with("0509:.+light:1:15"),
        Silhouette::standing(hex("0505")),
    );
    let mech = Silhouette::standing(hex("0510"));
    assert!(sight::cover(&map, from, mech).is_partial());
    assert!(
        sight::cover(
            &map,
            from,
            Silhouette {
                is_low: true,
                ..mech
            }
        )
        .is_blocked()
    );
}

#[test]
fn cases_6_and_7_swamp_and_mud() {
    let (mech, tank) = (rig(55, 5, ""), built_in("Manticore"));
    for (design, ground, cost, numbers) in [
        (&mech, "swamp", 2, &[6][..]),
        (&tank, "swamp", 3, &[7]),
        (&tank, "mud", 2, &[5]),
        (&mech, "mud", 2, &[]),
    ] {
        let turn = Scene::new(design, "1515")
            .on(&format!("0506:.+{ground}"))
            .going(Gait::Walk, "F")
            .play();
        assert_eq!(
            (turn.costs(), &turn.checks(0, Check::Bog)[..]),
            (vec![cost], numbers),
            "{ground}"
        );
    }
    let stuck = Scene::new(&mech, "1515")
        .on("0506:.+swamp")
        .going(Gait::Walk, "FF")
        .when(|it| it.has(Status::Stuck));
    assert_eq!(
        (stuck.places()[0].as_str(), stuck.mechs[0].walk_mp()),
        ("0506", 0)
    );
}

#[test]
fn case_8_clearing_woods() {
    let scene = Scene::new(
        &rig(
            100,
            3,
            "LT: LRM 20, LRM 20; RT: LRM 20, LRM 20; LA: LRM 20, LRM 20 ammo",
        ),
        "1515",
    )
    .on("0512:W");
    let volley = |count| {
        (0..count)
            .fold(scene.clone(), |it, _| it.fires("LRM 20"))
            .ordered(0, |it| it.volley.at_hex = Some(hex("0512")))
            .play()
    };
    assert_eq!(
        told!(volley(1), Event::FireAtHex { ref roll, .. } => roll.target_number),
        [0]
    );
    assert_eq!(volley(5).hex_points(), [70, 50, 30, 10, 0]);
    assert_eq!(
        [1, 2, 4, 5].map(|it| volley(it).changes().concat()),
        ["", "0512:w", "0512:w", "0512:r"]
    );
}

#[test]
fn case_9_a_fuel_tank_explodes() {
    let scene =
        Scene::new(&rig(55, 5, ""), "0508").and(Side::B, &built_in("Atlas"), "0509", Facing::North);
    let turn = scene
        .on("0506:.+fuel_tank:1:15:0:0:0:0:35 0606:w")
        .after(0, |it| it.damage_hex(hex("0506"), 15));
    assert_eq!(turn.struck(), [("a fuel tank", 25), ("a fuel tank", 15)]);
    assert_eq!(turn.hex_points(), [0, 25]);
}

#[test]
fn a_bridge_is_a_road_over_the_water_until_it_is_overloaded() {
    let over = |design: &Design, strength: u8| {
        let terrain = format!("0505:=9 0506:-1~1+bridge:1:{strength}:9 0507:=9");
        Scene::new(design, "1515")
            .on(&terrain)
            .going(Gait::Walk, "FF")
            .ordered(0, |it| it.moves[0].climbs = 1)
            .play()
    };
    let tank = built_in("Manticore");
    assert_eq!(
        (
            over(&tank, 60).costs(),
            over(&tank, 60).places()[0].as_str()
        ),
        (vec![1, 1], "0507")
    );
    assert_eq!(over(&tank, 59).mechs[0].loss, Some(Loss::Flooded));
    assert_eq!(
        told!(over(&rig(55, 5, ""), 40), Event::Fall { levels, .. } => levels)[0],
        2
    );
}

#[test]
fn the_rest_of_a_building_follows_more_than_half_of_it() {
    let scene = Scene::new(&rig(55, 5, ""), "1515")
        .on("0801:.+light:1:15:8 0802:.+light:1:15:9 0803:.+light:1:15:1 0804:.+light:1:15");
    let fallen = |hexes: &[&str]| {
        scene
            .after(0, |it| {
                hexes.iter().for_each(|at| it.damage_hex(hex(at), 15))
            })
            .changes()
            .len()
    };
    assert_eq!([fallen(&["0801"]), fallen(&["0801", "0803"])], [1, 3]);
}

#[test]
fn sight_through_the_other_ground() {
    let modifier = |terrain: &str| {
        let [from, to] = ["0501", "0509"].map(|it| Silhouette::standing(hex(it)));
        Some(sight::cover(&map_with(terrain), from, to))
            .filter(|it| !it.is_blocked())
            .map(|it| it.modifier())
    };
    for (terrain, expected) in [
        ("0504:U", None),
        ("0504:W+low_trees 0509:w+low_trees", Some(0)),
        ("0504:w+light_smoke 0509:.+heavy_smoke", Some(4)),
        ("0503:1+fields 0504:1+fields 0505:1+fields", Some(1)),
        ("0504:.+industrial:2 0509:.+industrial:1", Some(2)),
        ("0504:.+bridge:2:40:9", Some(0)),
        ("0504:.+fuel_tank:2:15", None),
    ] {
        assert_eq!(modifier(terrain), expected, "{terrain}");
    }
}

#[test]
fn ice_drops_a_tank_and_bears_a_hovercraft() {
    let onto = |design: &Design| {
        Scene::new(design, "1515")
            .on("0506:.+ice+frozen:2")
            .going(Gait::Walk, "F")
            .when(|it| !it.changes().is_empty())
    };
    assert_eq!(
        onto(&built_in("Manticore")).mechs[0].loss,
        Some(Loss::Flooded)
    );
    let hover = onto(&designed("base = 'Pegasus'\nmodel = 'A'").unwrap()).mechs[0];
    assert_eq!((hover.loss, hover.elevation), (None, 2));
}
