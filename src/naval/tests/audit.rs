//! A second referee, which checks whole games from their events with sets and no bitboards.

use std::collections::BTreeSet;

use super::*;
use crate::base::game::Side;

/// One side's fleet, and what the other has done to it.
#[derive(Default)]
struct Target {
    ships: Vec<Ship>,
    shot: BTreeSet<Cell>,
    marked: BTreeSet<Cell>,
    hits: u16,
    salvos: u16,
}

impl Target {
    fn has_sunk(&self, ship: Ship) -> bool {
        ship.cells().all(|cell| self.shot.contains(&cell))
    }

    fn is_lost(&self) -> bool {
        self.ships.iter().all(|&ship| self.has_sunk(ship))
    }

    fn check_fleet(&self, rules: &Rules) {
        let lengths: Vec<u8> = self.ships.iter().map(|ship| ship.length()).collect();
        assert_eq!(lengths, rules.fleet());
        for (index, &ship) in self.ships.iter().enumerate() {
            assert!(ship.cells().all(|cell| rules.holds(cell)));
            assert!(
                self.ships[..index]
                    .iter()
                    .all(|&other| are_apart(ship, other, rules))
            );
        }
    }

    /// Checks a shot's result, and returns the water that it must mark.
    fn check_shot(
        &mut self,
        cell: Cell,
        result: ShotResult,
        named: &[Cell],
        rules: &Rules,
    ) -> Vec<Cell> {
        assert!(!self.is_lost() && rules.holds(cell) && !self.marked.contains(&cell));
        assert!(self.shot.insert(cell), "{cell} was shot twice");
        let ship = self
            .ships
            .iter()
            .find(|ship| ship.cells().any(|it| it == cell));
        self.hits += u16::from(ship.is_some());
        let expected = match ship {
            None => ShotResult::Miss,
            Some(&ship) if self.has_sunk(ship) && rules.settings().sunk != Sunk::None => {
                ShotResult::Sunk
            }
            Some(_) => ShotResult::Hit,
        };
        assert_eq!(result, expected);
        let Some(ship) = ship.filter(|_| result == ShotResult::Sunk && !rules.touching()) else {
            return Vec::new();
        };
        let round = rules
            .cells()
            .filter(|&water| ship.cells().any(|cell| steps_between(cell, water) == 1));
        round
            .filter(|water| {
                !self.shot.contains(water) && !named.contains(water) && self.marked.insert(*water)
            })
            .collect()
    }
}

/// `first` is the opener of a duel, or `None` in a solo game.
fn audit(events: &[Event], rules: &Rules, first: Option<Side>) -> BySide<Target> {
    let (mut targets, mut turn) = (BySide::<Target>::default(), first.unwrap_or(Side::A));
    let mut events = events.iter().peekable();
    while let Some(Event::Place { side, cells }) =
        events.next_if(|it| matches!(it, Event::Place { .. }))
    {
        let ship = Ship::between(cells[0], cells[cells.len() - 1]).unwrap();
        assert!(ship.cells().eq(cells.iter().copied()));
        targets[*side].ships.push(ship);
    }
    targets.b.check_fleet(rules);
    if first.is_some() {
        targets.a.check_fleet(rules);
    }
    while events.peek().is_some() {
        assert!(
            first.is_none() || !targets[turn].is_lost(),
            "the loser fired again"
        );
        let own = &targets[turn];
        let afloat = own.ships.iter().filter(|&&it| !own.has_sunk(it)).count();
        let target = &mut targets[turn.other()];
        let named = match (rules.settings().salvo, events.peek().unwrap()) {
            (None, Event::Shot { cell, .. }) => vec![*cell],
            (Some(salvo), Event::Salvo { side, cells }) if *side == turn => {
                let size = match salvo {
                    Salvo::Shots(shots) => shots.get().into(),
                    Salvo::Ships if first.is_some() => afloat,
                    Salvo::Ships => rules.fleet().len(),
                };
                let open = rules.cells().count() - target.shot.len() - target.marked.len();
                assert_eq!(cells.len(), size.min(open));
                target.salvos += 1;
                events.next();
                cells.clone()
            }
            (_, event) => panic!("{event:?} was not due"),
        };
        let hits_before = target.hits;
        for &due in &named {
            let Some(&Event::Shot { side, cell, result }) = events.next() else {
                panic!("the shot at {due} is missing");
            };
            assert_eq!((side, cell), (turn, due));
            let cells = target.check_shot(cell, result, &named, rules);
            if !cells.is_empty() {
                assert_eq!(events.next(), Some(&Event::Mark { side, cells }));
            }
            if target.is_lost() {
                break;
            }
        }
        if first.is_some() && (target.hits == hits_before || !rules.extra_shot()) {
            turn = turn.other();
        }
    }
    targets
}

fn audit_random_games(run: u64, matchups: u64, games_each: u64) {
    const AIS: &[&str] = &[
        "random",
        "sailor",
        "sailor:focus=1",
        "captain",
        "admiral",
        "admiral:blunder=0.3",
        "density",
        "density:blunder=0.5",
        "bayes",
        "bayes:effort=1:blunder=0.7",
        "grand-admiral",
        "grand-admiral:blunder=0.2",
        "adaptive",
    ];
    let random = &mut random_stream(run);
    for matchup in 0..matchups {
        let mut rules = any_rules(if matchup % 16 == 0 { 26 } else { 11 }, random);
        if random.chance(0.3) {
            rules = with_salvo(&rules, random.below(7) as u16);
        }
        if random.chance(0.25) && rules.fleet().len() < 8 {
            rules = unannounced(&rules);
        }
        let [a, b] = [(); 2].map(|()| [any(AIS, random), any_placement(&rules, random)]);
        println!("{:?}: {a:?} against {b:?}", rules.settings());
        let (solo, duel) = (solo(&rules, a[0], b[1]), duel(&rules, a, b));
        for seed in seeds(run + matchup, games_each / 2) {
            let mut events = Vec::new();
            let record = solo.play(seed, &mut events).unwrap();
            let target = audit(&events, &rules, None).b;
            assert!(target.is_lost());
            assert_eq!(
                (record.shots, record.hits, record.salvos),
                (target.shot.len() as u16, target.hits, target.salvos)
            );
            events.clear();
            let record = duel.play(seed, &mut events).unwrap();
            let targets = audit(&events, &rules, Some(record.first));
            for side in Side::BOTH {
                let target = &targets[side.other()];
                assert_eq!(target.is_lost(), record.winner == side);
                assert_eq!(
                    (record.shots[side], record.hits[side]),
                    (target.shot.len() as u16, target.hits)
                );
            }
        }
    }
}

#[test]
fn random_games_under_random_rules_break_no_rule() {
    audit_random_games(1, 200, 6);
}

#[test]
#[ignore = "takes minutes; CANNONADE_AUDIT_GAMES sets the number of games"]
fn a_million_random_games_break_no_rule() {
    const GAMES_EACH: u64 = 100;
    let games =
        std::env::var("CANNONADE_AUDIT_GAMES").map_or(1_000_000, |games| games.parse().unwrap());
    audit_random_games(1_000_000, games / GAMES_EACH, GAMES_EACH);
}

#[test]
#[should_panic(expected = "shot twice")]
fn the_audit_catches_a_repeated_shot() {
    let rules = preset("hasbro");
    let mut events = events(&solo(&rules, "random", "random"), Seed(1));
    events.insert(6, events[5].clone());
    audit(&events, &rules, None);
}
