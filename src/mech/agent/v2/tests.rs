//! What the second revisions do, over many games.

use std::sync::Arc;

use super::weights::Networks;
use crate::base::cpu::{LIMIT, Level};
use crate::base::game::Game;
use crate::mech::tests::*;
use crate::mech::{Battle, Battlefield, Event, Map, Record, Rules, built_in_designs};

fn duel(name: &str, tactic: &str, enemy: &str) -> Battle {
    let [a, b] =
        [(name, tactic), (enemy, "veteran@1")].map(|(it, tactic)| solo(&built_in(it), tactic));
    battle(STANDARD, &field("woods"), a, b)
}

fn mean(battle: &Battle, figure: impl Fn(&Record) -> u32) -> f64 {
    let mut sum = 0;
    battle
        .play_each(&seeds(1, 60), |record| sum += figure(record))
        .unwrap();
    f64::from(sum) / 60.0
}

/// The range and the least roll of each of the first unit's shots.
fn shots(battle: &Battle) -> Vec<(u8, i8)> {
    let events = seeds(1, 30)
        .into_iter()
        .flat_map(|seed| events(battle, seed));
    let shots = events.filter_map(|event| match event {
        Event::Fire {
            unit: 0,
            range,
            roll,
            ..
        } => Some((range, roll.target_number)),
        _ => None,
    });
    shots.collect()
}

#[test]
fn the_stored_weights_fit_the_networks_exactly() {
    let bytes = include_bytes!("weights.bin");
    assert!(Networks::from_bytes(bytes).is_some());
    assert!(Networks::from_bytes(&bytes[2..]).is_none());
    assert!(Networks::from_bytes(&[bytes, &[0, 0][..]].concat()).is_none());
}

#[test]
fn a_game_is_the_same_without_vector_instructions() {
    let a = force(&gadgets()[..2], agent("veteran@2"));
    let b = force(&built_in_designs()[7..9], agent("ace@2:breadth=2"));
    let lances = battle(STANDARD, &field("hills"), a, b);
    let [portable, fast, fastest] = [Level::Portable, Level::Vectors, Level::Avx512].map(|limit| {
        LIMIT.set(limit);
        Vec::from_iter(seeds(1, 4).into_iter().map(|seed| events(&lances, seed)))
    });
    assert!(portable == fast && fast == fastest);
}

#[test]
fn each_style_fights_at_its_range() {
    let range = |tactic: &str| {
        let (a, b) = (
            solo(&built_in("Phoenix Hawk"), tactic),
            solo(&built_in("Atlas"), "dummy"),
        );
        let shots = shots(&battle(
            Rules {
                max_turns: 10,
                ..STANDARD
            },
            &field("open"),
            a,
            b,
        ));
        shots.iter().map(|it| f64::from(it.0)).sum::<f64>() / shots.len() as f64
    };
    assert!(range("brawler@2") + 2.0 < range("sniper@2"));
    assert!(range("veteran@2:range=2") + 3.0 < range("veteran@2:range=9"));
}

#[test]
fn the_heat_limit_and_the_price_of_heat_hold_its_fire() {
    let peak = |settings: &str| {
        let battle = duel("Marauder", &format!("veteran@2:{settings}"), "Awesome");
        mean(&battle, |record| record.sides.a.units[0].heat_peak.into())
    };
    let peaks = [
        "heat_limit=0",
        "heat_limit=8:heat_price=0",
        "heat_limit=25:heat_price=0",
    ]
    .map(peak);
    assert!(
        peaks[0] < 4.0 && peaks[0] + 3.0 < peaks[1] && peaks[1] + 8.0 < peaks[2],
        "{peaks:?}"
    );
    assert!(peak("heat_price=10") + 2.0 < peak("heat_price=1"));
}

#[test]
fn aggression_and_impatience_shorten_its_games() {
    let turns = |settings: &str| {
        let battle = duel(
            "Phoenix Hawk",
            &format!("veteran@2:{settings}"),
            "Hunchback",
        );
        mean(&battle, |record| record.turns.into())
    };
    assert!(turns("aggression=5") + 2.0 < turns("aggression=0.3"));
    assert!(turns("patience=0.5") + 1.0 < turns("patience=100"));
}

#[test]
fn scarce_ammunition_is_kept_for_fair_odds() {
    let fired = |worst: u8| {
        let battle = duel(
            "Catapult",
            &format!("veteran@2:worst_shot={worst}"),
            "Phoenix Hawk",
        );
        // Beyond 9 hexes it has only its missiles.
        let missiles = shots(&battle).into_iter().filter(|it| it.0 > 9);
        missiles.map(|it| it.1).max()
    };
    assert!(fired(8) <= Some(8) && fired(11) > Some(8));
}

#[test]
fn veterans_find_each_other_past_a_ridge_and_across_a_river() {
    let band = |tile: &str, gap: &str| [&[tile; 14][..], &[gap; 2]].concat().join(" ");
    for barrier in [
        vec![band("4", ".")],
        vec![band("~1", "~1"), band("~2", "~2"), band("~1", "~1")],
    ] {
        let open = vec![band(".", "."); 7];
        let map = Map::try_from([&open[..], &barrier, &open].concat()).unwrap();
        let field = Arc::new(Battlefield::new(vec![map]).unwrap());
        let rules = Rules {
            max_turns: 100,
            ..STANDARD
        };
        let mut timeouts = 0.0;
        for pair in built_in_designs().windows(2) {
            let [a, b] = [0, 1].map(|it| solo(&pair[it], "veteran@2"));
            timeouts += results(&battle(rules, &field, a, b), &seeds(1, 8))[3];
        }
        assert!(timeouts < 0.1 * 88.0, "{timeouts}");
    }
}

#[test]
fn it_uses_coolant_and_capacitors() {
    use crate::mech::game::Status;

    let hot = rig(
        70,
        4,
        "RT: ER PPC, PPC Capacitor, Coolant Pod, Large Laser; LT: Large Laser, LRM 20, LRM 20 ammo",
    );
    let ours = force(&[hot.into(), built_in("Locust")], agent("veteran"));
    let fight = battle(
        STANDARD,
        &field("hills"),
        ours,
        solo(&built_in("Atlas"), "veteran"),
    );
    let told: Vec<Event> = seeds(1, 20)
        .into_iter()
        .flat_map(|seed| events(&fight, seed))
        .collect();
    for wanted in [Status::CoolantPod, Status::CapacitorCharged] {
        assert!(
            told.iter()
                .any(|it| matches!(it, Event::Status { status, .. } if *status == wanted)),
            "{wanted:?}"
        );
    }
}

#[test]
fn it_fires_over_a_wall_at_what_a_friend_sees() {
    let wall = "0104:5 0204:5 0304:5 0404:5 0504:5 0604:5 0704:5 0804:5 0904:5 1004:5";
    let field = Arc::new(Battlefield::new(vec![map_with(wall)]).unwrap());
    let boat = rig(70, 2, "LT: LRM 20, LRM 20 ammo").into();
    let mut ours = force(&[boat, built_in("Locust")], agent("veteran"));
    ours.agent = ours.agent.with_unit_tactics(vec![(1, agent("dummy"))]);
    let mut theirs = solo(&built_in("Atlas"), "dummy");
    let units = ours.units.iter_mut().chain(&mut theirs.units);
    for (unit, at) in units.zip(hexes("0202 1510 0210")) {
        unit.at = Some(at);
    }
    let rules = Rules {
        max_turns: 3,
        ..STANDARD
    };
    let told = events(&battle(rules, &field, ours, theirs), seeds(1, 1)[0]);
    let is_spotted = |it: &Event| {
        matches!(
            it,
            Event::Fire {
                spotter: Some(1),
                ..
            }
        )
    };
    assert!(
        told.iter().any(is_spotted),
        "{}",
        crate::mech::narrate(&told)
    );
}
