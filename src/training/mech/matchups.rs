//! The fights that training plays. It reads Battle Value to make them even; no tactic does.

use std::sync::Arc;

use super::designs::random_design;
use super::maps::{mixed_map, random_map};
use super::pick;
use super::vehicles::random_vehicle;
use crate::base::game::BySide;
use crate::base::rng::Random;
use crate::mech::learning::Dummy;
use crate::mech::{
    AgentFactory, Battle, Battlefield, Design, Force, RuleSet, Rules, Skill, TACTICS, Unit, Victory,
};

const DESIGNS: usize = 1500;
const MAPS: usize = 17;
/// One map is replaced this often. Its lines of sight and routes have to be worked out anew.
const ROUNDS_A_MAP: u64 = 40;

/// Some games are against other tactics, so that it also learns to meet play unlike its own.
const SPARRING_PARTNERS: [&str; 5] = [
    "veteran@1",
    "veteran@1",
    "veteran@1:aggression=0.6",
    "sniper@1",
    "brawler@1",
];
const SPARRING_SHARE: f32 = 0.5;

pub struct Stock {
    /// By rising Battle Value.
    designs: Vec<(u32, Arc<Design>)>,
    fields: Vec<Arc<Battlefield>>,
    partners: Vec<AgentFactory>,
    /// Whether it has vehicles and every terrain.
    is_mixed: bool,
}

pub struct Matchup {
    pub battle: Battle,
    pub games: u32,
    /// Who plays side `b`, if the learner does not.
    pub partner: Option<AgentFactory>,
}

fn field(is_mixed: bool, random: &mut Random) -> Arc<Battlefield> {
    let map = if is_mixed {
        mixed_map(random)
    } else {
        random_map(random)
    };
    Arc::new(Battlefield::new(vec![map]).expect("one map is a pool"))
}

impl Stock {
    pub fn new(is_mixed: bool, random: &mut Random) -> Stock {
        let valued = |design: Design| (design.battle_value(Skill::default()), Arc::new(design));
        let count = if cfg!(test) { DESIGNS / 30 } else { DESIGNS };
        let mut designs: Vec<_> = (0..count)
            .map(|number| {
                valued(if is_mixed && number % 5 < 3 {
                    random_vehicle(number, random)
                } else {
                    random_design(number, random)
                })
            })
            .collect();
        designs.sort_by_key(|(value, _)| *value);
        let partner = |spec| AgentFactory::new(&TACTICS.parse(spec)?);
        Stock {
            designs,
            fields: (0..MAPS).map(|_| field(is_mixed, random)).collect(),
            is_mixed,
            partners: SPARRING_PARTNERS
                .map(|spec| partner(spec).expect("it is built in"))
                .into(),
        }
    }

    pub fn renew(&mut self, round: u64, random: &mut Random) {
        if round.is_multiple_of(ROUNDS_A_MAP) {
            self.fields[(round / ROUNDS_A_MAP) as usize % MAPS] = field(self.is_mixed, random);
        }
    }

    pub fn matchup(&self, map: usize, random: &mut Random) -> Matchup {
        let mut tries = std::iter::repeat_with(|| self.try_matchup(map, random));
        tries.find_map(|it| it).expect("the tries go on")
    }

    /// `None` if its vehicles have no room on the map.
    fn try_matchup(&self, map: usize, random: &mut Random) -> Option<Matchup> {
        let size = pick(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5], random);
        let ours: Vec<Unit> = (0..size)
            .map(|_| self.unit(random.below(self.designs.len() as u32), random))
            .collect();
        let value: u32 = ours
            .iter()
            .map(|unit| unit.design.battle_value(unit.skill))
            .sum();
        let their_size = if random.chance(0.12) {
            (size + 1).min(2 * size)
        } else {
            size
        };
        let mut left = value * (85 + random.below(31)) / 100;
        let theirs = (1..=their_size).rev().map(|to_pick| {
            let wanted = left / to_pick
                * if to_pick == 1 {
                    100
                } else {
                    60 + random.below(81)
                }
                / 100;
            let place = self.designs.partition_point(|(value, _)| *value < wanted) as u32;
            let unit = self.unit(place.saturating_sub(random.below(20)), random);
            left = left.saturating_sub(unit.design.battle_value(unit.skill));
            unit
        });
        let mut units = [ours, theirs.collect()];
        units.rotate_left(random.below(2) as usize);
        let has_vehicles = units.iter().flatten().any(|it| it.design.is_vehicle());
        // The learner gives the orders, so a side's own tactic is never asked.
        let [a, b] = units.map(|units| Force {
            units,
            agent: AgentFactory::of(Dummy),
        });
        let rules = Rules {
            set: if random.chance(0.25) {
                RuleSet::PRIMER
            } else {
                RuleSet::STANDARD
            },
            victory: Victory::Destroyed,
            max_turns: 40,
        };
        Some(Matchup {
            battle: Battle::new(rules, Arc::clone(&self.fields[map % MAPS]), BySide { a, b })
                .ok()?
                .scattered(),
            games: if size == 1 { 4 } else { 1 },
            partner: random
                .chance(SPARRING_SHARE.into())
                .then(|| pick(&self.partners, random))
                .filter(|_| !has_vehicles),
        })
    }

    fn unit(&self, place: u32, random: &mut Random) -> Unit {
        let gunnery = pick(&[2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5], random);
        let (_, design) = &self.designs[(place as usize).min(self.designs.len() - 1)];
        let piloting = gunnery + pick(&[0, 1, 1, 1, 1, 2], random);
        Unit::new(Arc::clone(design), Skill { gunnery, piloting })
    }
}
