//! Games of random rules, mechs, maps and tactics, each of which must pass the audit.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::random_agent::{RandomAgent, RandomTactic, pick};
use super::{audit, forgery};
use crate::base::game::{BySide, Game};
use crate::base::rng::{Random, Seed, Stream};
use crate::mech::tests::*;
use crate::mech::*;

struct Stock {
    designs: Vec<Arc<Design>>,
    fields: Vec<Arc<Battlefield>>,
    agents: Vec<AgentFactory>,
}

struct Played {
    designs: Vec<Arc<Design>>,
    events: Vec<Event>,
    record: Record,
}

impl Stock {
    /// With the MegaMek samples, if they are there.
    fn new() -> Stock {
        let mut designs = sample_designs(&PLAYABLE).unwrap_or_default();
        for _ in 0..1 + designs.len() / 50 {
            designs.extend(
                built_in_designs()
                    .iter()
                    .cloned()
                    .chain(gadgets())
                    .chain(gadgets())
                    .chain(advanced_gadgets())
                    .chain(advanced_gadgets()),
            );
        }
        let boards = samples("boards").unwrap_or_default().into_iter();
        let boards =
            boards.map(|(_, text)| Map::from_board(&text, RuleSet::STANDARD_1, true).unwrap().0);
        let own = BASIC_MAPS
            .iter()
            .filter_map(|(name, _)| Map::built_in(name));
        let field = |map| Arc::new(Battlefield::new(vec![map]).unwrap());
        let mut fields: Vec<_> = boards.chain(own).map(field).collect();
        fields.extend(vec![field(pit()); fields.len() / 2]);
        let tactics = "dummy turret cadet cadet brawler sniper veteran veteran veteran:heat_limit=30:heat_price=0 \
            veteran:heat_limit=0:range=20 ace:breadth=2 veteran@1 veteran@1 ace@1:breadth=2";
        let mut agents: Vec<_> = tactics.split_whitespace().map(agent).collect();
        agents.extend(vec![AgentFactory::of(RandomAgent); 6]);
        agents.push(AgentFactory::custom(|| RandomTactic));
        Stock {
            designs,
            fields,
            agents,
        }
    }

    fn force(&self, random: &mut Random) -> Force {
        let size = pick(&[1, 1, 1, 1, 1, 2, 2, 4], random);
        let designs: Vec<_> = (0..size).map(|_| pick(&self.designs, random)).collect();
        let mut force = force(&designs, pick(&self.agents, random));
        for Unit { skill, .. } in &mut force.units {
            [skill.gunnery, skill.piloting] = [0; 2].map(|_| random.below(9) as u8);
        }
        if random.chance(0.25) {
            Stock::muster(&mut force.units, random);
        }
        let is_linkable = |&it: &usize| {
            force.units[it]
                .computer()
                .is_some_and(|it| it.peers().is_none())
        };
        let members: Vec<usize> = (0..size).filter(is_linkable).collect();
        let mut linked = force.units.clone();
        if link_network(&mut linked, &members).is_ok() {
            force.units = linked;
        }
        force
    }

    /// Gives a force the damage of an earlier battle, and orders of its own.
    fn muster(units: &mut [Unit], random: &mut Random) {
        let (zone, withdraws) = (
            pick(&["W", "NE", "any", "edge"], random).parse().ok(),
            random.chance(0.7),
        );
        for unit in units {
            let at = pick(&Location::ALL, random);
            let marks = [
                Mark::Heat(random.below(12) as u8),
                Mark::Wounds(random.below(3) as u8),
                Mark::Armour {
                    at,
                    rear: false,
                    points: 1,
                },
                Mark::Structure {
                    at: pick(&[Location::LeftArm, Location::RightTorso], random),
                    points: random.below(4) as u8,
                },
                Mark::Hit(
                    Location::RightLeg,
                    Slot {
                        number: Some(2 + random.below(3) as usize),
                        part: None,
                    },
                ),
            ];
            let mut worn = unit.clone();
            if random.chance(0.5) && worn.mark(&marks).is_empty() {
                *unit = worn;
            }
            unit.posting = Posting {
                zone: zone.clone(),
                withdraws,
                arrives: pick(&[0, 0, 0, 2, 3], random),
                ..Posting::default()
            };
        }
    }

    fn play(&self, game: u64) -> Played {
        let seed = Seed(7).of_game(game);
        let random = &mut Seed(game).stream(Stream::Map);
        let rules = Rules {
            set: pick(
                &[
                    &RuleSet::ALL[..],
                    &[
                        RuleSet::STANDARD,
                        RuleSet::CORE,
                        RuleSet::STANDARD,
                        RuleSet::CORE,
                    ],
                ]
                .concat(),
                random,
            ),
            victory: pick(
                &[Victory::Crippled, Victory::Destroyed, Victory::Destroyed],
                random,
            ),
            max_turns: pick(&[4, 10, 15, 25], random),
        };
        let (forces, mut events) = (BySide::from_fn(|_| self.force(random)), Vec::new());
        let units = forces.a.units.iter().chain(&forces.b.units);
        let designs = units.map(|unit| Arc::clone(&unit.design)).collect();
        // Not every map has room in every zone.
        let fields = std::iter::repeat_with(|| pick(&self.fields, random));
        let mut battles = fields.filter_map(|field| Battle::new(rules, field, forces.clone()).ok());
        let played = battles.next().unwrap().play(seed, &mut events);
        let record =
            played.unwrap_or_else(|problem| panic!("{}\ngame {game}: {problem}", narrate(&events)));
        Played {
            designs,
            events,
            record,
        }
    }

    fn audited(&self, game: u64) -> Played {
        let played = self.play(game);
        if let Err(fault) = played.audit() {
            panic!("{}\ngame {game}: {fault}", narrate(&played.events));
        }
        played
    }
}

impl Played {
    fn audit(&self) -> super::Verdict {
        let designs: Vec<&Design> = self.designs.iter().map(Arc::as_ref).collect();
        audit(&designs, &self.events, &self.record)
    }
}

#[test]
fn random_games_keep_every_rule() {
    let (stock, mut seen) = (Stock::new(), BTreeSet::new());
    for game in 0..3000 {
        let events = stock.audited(game).events;
        if game % 20 == 0 {
            assert!(narrate(&events).ends_with(".\n"));
        }
        seen.extend(events.iter().filter_map(|event| match event {
            Event::Strike { blow, .. } => Some(format!("{blow:?}")),
            Event::Check { check, .. } => Some(format!("{check:?}")),
            Event::Status { status, .. } => Some(format!("{status:?}")),
            Event::Lost { cause, .. } => Some(format!("{cause:?}")),
            Event::Fire {
                spotter: Some(_), ..
            } => Some("Indirect".to_owned()),
            Event::Fire { guns: Some(_), .. } => Some("Array".to_owned()),
            Event::Fire { roll, .. }
                if roll.modifiers.iter().any(|it| it.reason == "C3 network") =>
            {
                Some("Network".to_owned())
            }
            Event::Tag { .. }
            | Event::Swarm { .. }
            | Event::Shell { .. }
            | Event::Shielded { .. }
            | Event::Arrive { .. } => format!("{event:?}").split(' ').next().map(str::to_owned),
            _ => None,
        }));
    }
    let rare = "Push Charge DeathFromAbove Hatchet Sword Restart Masc Unjam Aim Seal Vent Jammed Dodge FightOn \
        NarcAttached StealthOn Flooded OffMap Crippled Pilot Club Supercharger RadicalHeatSinks Inferno Stall Pierce Reactive Pulse \
ComponentArmour SecondPilotTakesOver CapacitorCharged CoolantPod Withdrawn Indirect Array Network Tag Swarm Shell Shielded Arrive";
    let missed: Vec<&str> = rare
        .split_whitespace()
        .filter(|&it| !seen.contains(it))
        .collect();
    assert_eq!(missed, [""; 0]);
}

/// `CANNONADE_AUDIT_GAMES` is a count of games, or a range such as `5000..6000`.
#[test]
#[ignore = "a million games take about twenty minutes"]
fn a_million_random_games_keep_every_rule() {
    let games = std::env::var("CANNONADE_AUDIT_GAMES").unwrap_or("1000000".to_owned());
    let (first, end) = games.split_once("..").unwrap_or(("0", &games));
    let stock = Stock::new();
    for game in first.parse().unwrap()..end.parse().unwrap() {
        stock.audited(game);
    }
}

#[test]
fn the_audit_notices_a_doctored_game() {
    let stock = Stock::new();
    let forgeries: [fn(&mut Event) -> bool; 9] = [
        forgery!(Event::Move { mp, gait: Gait::Run, .. } => *mp += 1),
        forgery!(Event::Fire { roll, .. } => roll.success ^= true),
        forgery!(Event::Hit { damage, .. } => *damage += 1),
        forgery!(Event::Damage { armour_left, .. } => *armour_left += 1),
        forgery!(Event::Ammunition { left, .. } => *left += 1),
        forgery!(Event::Heat { sinks, heat: 0, .. } => *sinks += 7),
        forgery!(Event::Cluster { hits, .. } => *hits -= 1),
        forgery!(Event::Fall { damage, .. } => *damage += 5),
        forgery!(Event::Outcome { timeout, .. } => *timeout ^= true),
    ];
    for (number, forge) in forgeries.into_iter().enumerate() {
        let doctored = |game| {
            let mut played = stock.audited(game);
            played.events.iter_mut().any(forge).then_some(played)
        };
        let played = (0..100).find_map(doctored).unwrap();
        assert!(played.audit().is_err(), "forgery {number}");
    }
}
