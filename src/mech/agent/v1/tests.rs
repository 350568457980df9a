//! What tactics decide, and their short cuts against the long way round.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::appraisal::Appraisal;
use super::firepower::FireTable;
use super::move_scorer::MoveScorer;
use super::veteran::RangePreference;
use super::*;
use crate::base::game::{Game, Side, Unobserved};
use crate::base::rng::{Seed, Stream};
use crate::mech::board::{Battlefield, Facing, Gait, Map};
use crate::mech::combat::Blow;
use crate::mech::design::{Design, built_in_designs};
use crate::mech::equipment::{Part, Role};
use crate::mech::game::{
    Check, DecisionKind, Event, Log, Move, Record, Shot, State, Status, Volley,
};
use crate::mech::rules::{Location, Skill};
use crate::mech::tests::*;
use crate::mech::unit::{Loss, Mech, Stance};
use crate::mech::{TACTICS, Tactic};

/// Shows `inspect` each view in which a veteran makes this kind of decision. It says whether the
/// view was of any use.
fn throughout_many_games(kind: DecisionKind, inspect: fn(&View) -> bool) {
    let inspections = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&inspections);
    let agent = factory(move |view| {
        if view.kind == kind && view.nearest_enemy().is_some() && inspect(view) {
            count.fetch_add(1, Ordering::Relaxed);
        }
        Veteran::usual().decide(view)
    });
    let designs = [built_in_designs(), &gadgets()].concat();
    let maps = ["woods", "river", "hills"].map(|name| Map::built_in(name).unwrap());
    let field = Arc::new(Battlefield::new([&maps[..], &[pit()]].concat()).unwrap());
    for (run, designs) in (0..).zip(designs.windows(4)) {
        let size = 1 + run as usize % 2;
        let [a, b] = [0, 2].map(|first| force(&designs[first..][..size], agent.clone()));
        let rules = [STANDARD, STANDARD, PRIMER][run as usize % 3];
        results(&battle(rules, &field, a, b), &seeds(run, 8));
    }
    assert!(inspections.load(Ordering::Relaxed) > 500);
}

#[test]
fn bounds_rule_out_no_hex_that_would_have_won() {
    throughout_many_games(DecisionKind::Movement, |view| {
        let scorer = MoveScorer::new(view, Veteran::usual());
        for gait_option in &scorer.gait_options()[1..] {
            let destinations = view.ground.destinations(gait_option.from);
            let all = destinations
                .iter()
                .filter_map(|&destination| scorer.choice(gait_option, destination, f32::MIN));
            let best = all.map(|choice| choice.score).reduce(f32::max);
            let found = scorer
                .search(gait_option, &destinations, f32::MIN)
                .map(|choice| choice.score);
            assert_eq!(best.is_some(), found.is_some());
            assert!(
                best.zip(found)
                    .is_none_or(|(best, found)| best - found < 1e-5)
            );
        }
        true
    });
}

#[test]
fn kept_figures_are_those_that_would_be_worked_out_afresh() {
    throughout_many_games(DecisionKind::Movement, |view| {
        let (me, fire_table) = (view.me, FireTable::new(view.me.design, view.set));
        assert_eq!(view.tables.appraisal(me), Appraisal::new(me, &fire_table));
        let budget = me.design.most_heat.min(10);
        assert_eq!(
            *view.tables.firepower(me, budget.into()),
            fire_table.tabulate(me, budget)
        );
        true
    });
}

#[test]
fn expected_damage_is_the_sum_of_the_shots_that_the_rules_allow() {
    throughout_many_games(DecisionKind::Fire, |view| {
        let (me, seen) = (view.me, view.sight(view.nearest_enemy().unwrap()));
        let is_plain = me.design.modes.len() == me.design.mounts.len() && me.design.name() != "Rig";
        let all_bear = seen.weapons(Stance::default()) == me.ready && !me.prone;
        let is_dry = view.ground.map.tile(me.hex).depth == 0;
        if !(is_plain && all_bear && is_dry && (0..15).contains(&seen.base())) {
            return false;
        }
        let shots = (0..me.design.modes.len()).filter_map(|place| {
            let mode = &me.design.modes[place];
            let solution = seen
                .solve(mode)
                .filter(|_| me.ready >> mode.mount & 1 == 1)?;
            Some(view.shot(place, &seen, &solution))
        });
        let sum: f32 = shots.map(|shot| shot.chance() * shot.damage()).sum();
        let expected = view
            .tables
            .firepower(me, 200)
            .expect(seen.range, seen.base() as u8);
        assert!((sum - expected).abs() < 1e-3, "{sum} {expected}");
        true
    });
}

fn view_of<T>(mechs: &[Mech], decide: impl FnOnce(&View) -> T) -> T {
    let log = &mut Log {
        observer: &mut Unobserved,
        record: None,
    };
    let lasting = |mech: &Mech| {
        let design = Arc::new(mech.design.clone()).interned(crate::mech::RuleSet::STANDARD_1);
        Mech::new(design, mech.skill, mech.side, mech.id, mech.rank)
    };
    let (start, dice) = (
        mechs.iter().map(lasting).collect(),
        Seed(1).stream(Stream::Dice),
    );
    let state = State::start(
        STANDARD,
        &field("open").pool[0],
        start,
        dice,
        std::iter::empty(),
        log,
    );
    let mut view = state.view(state.pending().unwrap());
    (view.mechs, view.me) = (mechs, &mechs[0]);
    decide(&View::new(&view, &Tables::new(STANDARD.set, mechs.len())))
}

/// Two mechs face to face, the first at 0801.
fn pair<'a>(ours: &'a Design, theirs: &'a Design, range: u8) -> [Mech<'a>; 2] {
    let mut mechs = [(ours, Side::A), (theirs, Side::B)]
        .map(|(design, side)| Mech::new(design, Skill::default(), side, side as u8, 0));
    (mechs[0].hex, mechs[0].facing, mechs[1].hex) = (hex("0801"), Facing::South, hex("0801"));
    mechs[1].hex.y += range;
    mechs
}

fn veteran(spec: &str) -> Veteran {
    Veteran::new(&TACTICS.parse(spec).unwrap(), RangePreference::Adaptive)
}

/// The weapons that it fires, each with its mode.
fn fired(mechs: &[Mech], spec: &str) -> Vec<String> {
    let (mut volley, design) = (Volley::default(), mechs[0].design);
    view_of(mechs, |view| {
        gunnery::plan(view, &veteran(spec), &mut volley)
    });
    let modes = volley
        .shots
        .iter()
        .map(|shot| &design.modes[usize::from(shot.mode)]);
    let name = |mount: u8| design.mounts[usize::from(mount)].weapon.name;
    modes
        .map(|mode| {
            format!("{} {}", name(mode.mount), mode.describe())
                .trim()
                .to_owned()
        })
        .collect()
}

#[test]
fn the_heat_budget_buys_the_most_damage_that_any_set_of_weapons_does() {
    let guns = rig(
        70,
        4,
        "RT: Large Laser, Medium Laser, Medium Laser, Small Laser; LT: Large Laser, Small Laser",
    );
    let target = built_in("Atlas");
    let mechs = pair(&guns, &target, 3);
    let shots = view_of(&mechs, |view| view.shots(&mechs[1]));
    let worth = |shots: &[Shot]| {
        shots
            .iter()
            .map(|it| it.chance() * it.damage())
            .sum::<f32>()
    };
    for limit in 0..16 {
        let sets = (0..1 << shots.len()).map(|set: u32| {
            let chosen = shots
                .iter()
                .enumerate()
                .filter(|(place, _)| set >> place & 1 == 1);
            chosen.map(|(_, &shot)| shot).collect::<Vec<_>>()
        });
        let affordable = sets.filter(|set| set.iter().map(Shot::heat).sum::<u8>() <= 10 + limit);
        let best = affordable.map(|set| worth(&set)).fold(0.0, f32::max);
        let (params, mut volley) = (
            veteran(&format!("veteran@1:heat_price=0:heat_limit={limit}")),
            Volley::default(),
        );
        view_of(&mechs, |view| gunnery::plan(view, &params, &mut volley));
        assert!((worth(&volley.shots) - best).abs() < 1e-4, "{limit}");
    }
}

#[test]
fn engine_hits_count_against_the_heat_limit() {
    let mut plan = rig(
        50,
        5,
        "RT: Medium Laser, Small Laser, Small Laser; LT: Jump Jet",
    )
    .blueprint;
    plan.heat_sinks = 11;
    let (design, target) = (refitted(plan, ""), built_in("Atlas"));
    let params = veteran("veteran@1:heat_limit=0");
    for range in 1..9 {
        let mut mechs = pair(&design, &target, range);
        let engine = design.with_role(Role::Engine).take(2);
        mechs[0].struck = engine.fold(0, |slots, item| slots | item.slots);
        mechs[0].reassess();
        let order = view_of(&mechs, |view| params.best_move(view));
        (mechs[0].hex, mechs[0].facing, mechs[0].turn.gait) = (order.to, order.facing, order.gait);
        let mut volley = Volley::default();
        view_of(&mechs, |view| gunnery::plan(view, &params, &mut volley));
        let fire: u8 = volley.shots.iter().map(Shot::heat).sum();
        assert!(order.gait as u8 + fire <= 1, "{range}");
    }
    assert_eq!(
        fired(&pair(&design, &target, 2), "veteran@1:heat_limit=0").len(),
        3
    );
}

#[test]
fn each_range_gets_the_round_that_suits_it() {
    let target = built_in("Atlas");
    let at = |equipment, range| fired(&pair(&rig(70, 4, equipment), &target, range), "veteran@1");
    let mml = "RT: MML 9, MML 9 ammo, MML 9 SRM ammo";
    assert_eq!([at(mml, 3), at(mml, 10)], [["MML 9 SRM"], ["MML 9 LRM"]]);
    let atm = "RT: Clan ATM 6, Clan ATM 6 ammo, Clan ATM 6 ER ammo, Clan ATM 6 HE ammo";
    assert_eq!(
        [2, 8, 16].map(|range| at(atm, range)),
        [["ATM 6 HE"], ["ATM 6"], ["ATM 6 ER"]]
    );
    assert_eq!(
        at("RT: Ultra AC/5, Ultra AC/5 ammo", 5),
        ["Ultra AC/5 2 shells"]
    );
    assert_eq!(
        at("RT: Rotary AC/5, Rotary AC/5 ammo", 5),
        ["Rotary AC/5 6 shells"]
    );
    let lbx = rig(
        70,
        4,
        "RT: LB 10-X AC, LB 10-X AC ammo, LB 10-X AC cluster ammo",
    );
    let mut mechs = pair(&lbx, &target, 5);
    assert_eq!(fired(&mechs, "veteran@1"), ["LB 10-X AC"]);
    mechs[1].armour = Default::default();
    assert_eq!(fired(&mechs, "veteran@1"), ["LB 10-X AC cluster"]);
}

#[test]
fn scarce_ammunition_is_kept_for_fair_odds() {
    let (hunchback, target) = (built_in("Hunchback"), built_in("Atlas"));
    let mut mechs = pair(&hunchback, &target, 8);
    mechs[1].turn.hexes = 7;
    assert_eq!(
        fired(&mechs, "veteran@1:worst_shot=10"),
        ["Medium Laser"; 2]
    );
    assert!(fired(&mechs, "veteran@1:worst_shot=11").contains(&"AC/20".to_owned()));
}

/// All the events of some games of a design against a Marauder.
fn games_of(design: &Arc<Design>, tactic: &str) -> Vec<Event> {
    let duel = battle(
        STANDARD,
        &field("woods"),
        solo(design, tactic),
        solo(&built_in("Marauder"), "veteran@1"),
    );
    seeds(1, 60)
        .into_iter()
        .flat_map(|seed| events(&duel, seed))
        .collect()
}

#[test]
fn a_veteran_uses_the_gear_that_it_carries() {
    let [masc, narc, myomer, ..] = gadgets().map(|design| games_of(&design, "veteran@1"));
    let mut shadow = rig(
        45,
        6,
        "RT: Stealth Armour, ECM Suite, Light Gauss Rifle, Light Gauss Rifle ammo",
    )
    .blueprint;
    shadow.double_heat_sinks = true;
    let shadow = games_of(&Arc::new(refitted(shadow, "")), "veteran@1");
    let [rifleman, hawk] =
        ["Rifleman", "Phoenix"].map(|name| games_of(&built_in(name), "veteran@1"));
    macro_rules! uses {
        ($events:expr, $pattern:pat) => {
            let uses = $events
                .iter()
                .filter(|event| matches!(event, $pattern))
                .count();
            assert!(uses >= 5, "{}: {uses}", stringify!($pattern));
        };
    }
    uses!(
        masc,
        Event::Check {
            check: Check::Masc,
            ..
        }
    );
    uses!(
        masc,
        Event::Check {
            check: Check::Unjam,
            ..
        }
    );
    uses!(
        narc,
        Event::Status {
            status: Status::NarcAttached,
            ..
        }
    );
    uses!(
        myomer,
        Event::Hit {
            unit: 1,
            damage: 34,
            ..
        }
    );
    uses!(
        myomer,
        Event::Strike {
            blow: Blow::Hatchet,
            ..
        }
    );
    uses!(
        shadow,
        Event::Status {
            status: Status::StealthOn,
            ..
        }
    );
    uses!(
        rifleman,
        Event::Stance {
            unit: 0,
            flipped: true,
            ..
        }
    );
    uses!(
        hawk,
        Event::Stance {
            unit: 0,
            twist: 1,
            ..
        }
    );
    uses!(
        hawk,
        Event::Move {
            unit: 0,
            gait: Gait::Jump,
            ..
        }
    );
    uses!(
        games_of(&Arc::new(rig(80, 5, "HD: Small Laser")), "veteran@1"),
        Event::Ram { unit: 0, .. }
    );
}

#[test]
fn a_sniper_fights_from_further_off_than_a_brawler() {
    let mean_range = |tactic| {
        let events = games_of(&built_in("Catapult"), tactic).into_iter();
        let ranges: Vec<f32> = events
            .filter_map(|event| match event {
                Event::Fire { unit: 0, range, .. } => Some(range.into()),
                _ => None,
            })
            .collect();
        ranges.iter().sum::<f32>() / ranges.len() as f32
    };
    let [close, usual, far] = ["veteran@1:range=1", "brawler@1", "sniper@1"].map(mean_range);
    assert!(close < usual && usual + 0.5 < far, "{close} {usual} {far}");
}

#[test]
fn a_veteran_neither_cooks_itself_nor_lets_itself_be_pushed_off_the_map() {
    let (rifleman, mut shutdowns, mut pushed_off) = (built_in("Rifleman"), [0, 0], 0);
    for (tactic, shutdowns) in ["veteran@1", "veteran@1:heat_limit=25:heat_price=0"]
        .into_iter()
        .zip(&mut shutdowns)
    {
        let duel = battle(
            STANDARD,
            &field("open"),
            solo(&rifleman, tactic),
            solo(&built_in("Awesome"), "veteran@1"),
        );
        let count = |record: &Record| {
            *shutdowns += record.sides.a.units[0].shutdowns;
            pushed_off += u16::from(record.sides.a.units[0].loss == Some(Loss::OffMap));
        };
        duel.play_each(&seeds(1, 300), count).unwrap();
    }
    assert!(
        shutdowns[0] < 6 && shutdowns[1] > 100 && pushed_off < 12,
        "{shutdowns:?} {pushed_off}"
    );
}

#[test]
fn a_lame_mech_gets_up_at_a_walk() {
    let (design, target) = (built_in("Jenner"), built_in("Atlas"));
    let mut mechs = pair(&design, &target, 5);
    let is_hip = |part: Part| part.to_string() == "Hip";
    let hip = design
        .items
        .iter()
        .find(|it| it.location == Location::LeftLeg && is_hip(it.part));
    (mechs[0].prone, mechs[0].heat, mechs[0].struck) = (true, 5, hip.unwrap().slots);
    mechs[0].reassess();
    let order = view_of(&mechs, |view| Veteran::usual().best_move(view));
    assert_eq!((order.stands_up(), order.gait), (true, Gait::Walk));
}

#[test]
fn an_offered_move_is_planned_as_it_was_offered_and_only_while_it_is_on_offer() {
    let (design, target) = (built_in("Jenner"), built_in("Atlas"));
    let mut mechs = pair(&design, &target, 2);
    let offers = view_of(&mechs, |view| {
        let offers = view.moves();
        for offer in &offers {
            let facts = |order: &Move| (order.hex(), order.facing(), order.gait(), order.evasion());
            let planned = view.planned(offer.clone());
            assert!(facts(&planned) == facts(offer) && !view.is_obstructed(&planned));
        }
        offers
    });
    assert_eq!(offers.iter().filter(|offer| offer.lies_down()).count(), 1);
    mechs[0].facing = Facing::North;
    assert_eq!(
        view_of(&mechs, |view| view.planned(offers[1].clone())),
        offers[1]
    );
}

#[test]
fn an_illegal_order_from_an_outside_tactic_ends_the_game_with_its_reason() {
    struct Cheat;
    impl Tactic for Cheat {
        fn fire(&mut self, view: &crate::mech::View, _: &mut Random) -> Vec<Shot> {
            view.enemies()
                .flat_map(|enemy| view.shots(enemy).repeat(40))
                .collect()
        }
    }
    let atlas = [built_in("Atlas")];
    let duel = battle(
        STANDARD,
        &field("open"),
        force(&atlas, AgentFactory::custom(|| Cheat)),
        solo(&atlas[0], "dummy"),
    );
    let refusal = message(duel.play(crate::base::rng::Seed(1), &mut Vec::new()));
    assert!(
        refusal.contains("side a gave Atlas AS7-D an illegal order: a weapon has fired"),
        "{refusal}"
    );
}
