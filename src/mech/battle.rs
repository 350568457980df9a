//! A matchup: two forces on a battlefield, and where they start.

use std::sync::Arc;

use super::battlefield::{Battlefield, Ground};
use super::design::Design;
use super::event::Event;
use super::hex::{Facing, Hex};
use super::play::{self, Buffers};
use super::record::Record;
use super::rules::{Rules, Skill};
use super::state::Mech;
use super::tactic::{Commander, Tables};
use crate::base::game::{BySide, Game, Observer, Side, Unobserved};
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Unit {
    pub design: Arc<Design>,
    pub skill: Skill,
    /// Without it, the unit starts on its side's edge.
    pub at: Option<Hex>,
    /// Without it, the unit faces the enemy.
    pub facing: Option<Facing>,
}

#[derive(Clone)]
pub(crate) struct Force {
    pub units: Vec<Unit>,
    pub commander: Commander,
}

pub(crate) struct Battle {
    rules: Rules,
    battlefield: Arc<Battlefield>,
    forces: BySide<Force>,
}

/// All that games of one battle can share, so that only the first of them allocates.
struct Session<'a> {
    fresh: Vec<Mech<'a>>,
    mechs: Vec<Mech<'a>>,
    tables: Tables,
    buffers: Buffers,
    record: Record,
}

impl Battle {
    /// A battalion.
    pub const MOST_UNITS: usize = 36;

    pub fn new(
        rules: Rules,
        battlefield: Arc<Battlefield>,
        forces: BySide<Force>,
    ) -> Result<Battle, Problem> {
        if rules.max_turns == 0 {
            return Err(Problem::new("`max_turns` must be at least 1"));
        }
        for count in [&forces.a, &forces.b].map(|force| force.units.len()) {
            if !(1..=Battle::MOST_UNITS).contains(&count) {
                let most = Battle::MOST_UNITS;
                return Err(Problem::new(format!(
                    "a side has from 1 to {most} units, not {count}"
                )));
            }
        }
        let battle = Battle {
            rules,
            battlefield,
            forces,
        };
        for unit in battle.units() {
            unit.skill.checked()?;
        }
        for ground in &battle.battlefield.pool {
            battle.check_starts(ground)?;
        }
        Ok(battle)
    }

    fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.forces.a.units.iter().chain(&self.forces.b.units)
    }

    fn check_starts(&self, ground: &Ground) -> Result<(), Problem> {
        let map = &ground.map;
        let fixed = self
            .units()
            .filter_map(|unit| Some((unit.design.name(), unit.at?)));
        for (place, (name, hex)) in fixed.clone().enumerate() {
            let fault = if !map.contains(hex) {
                format!("the map is {} by {}", map.width(), map.height())
            } else if map.tile(hex).impassable {
                "it is impassable".to_owned()
            } else if fixed.clone().take(place).any(|(_, other)| other == hex) {
                "another unit starts there".to_owned()
            } else {
                continue;
            };
            return Err(Problem::new(format!(
                "{name} cannot start at {hex}: {fault}"
            )));
        }
        let (count, room) = (self.units().count(), ground.starts.len());
        match count > room && fixed.count() < count {
            true => Err(Problem::new(format!(
                "the map has room for {room} units to start, not {count}"
            ))),
            false => Ok(()),
        }
    }

    fn session(&self) -> Session<'_> {
        let mut fresh = Vec::new();
        for side in Side::BOTH {
            for (rank, unit) in (0..).zip(&self.forces[side].units) {
                fresh.push(Mech::new(
                    &unit.design,
                    unit.skill,
                    side,
                    fresh.len() as u8,
                    rank,
                ));
            }
        }
        Session {
            tables: Tables::new(self.rules.set, &fresh),
            record: Record::blank(&fresh),
            mechs: fresh.clone(),
            fresh,
            buffers: Buffers::default(),
        }
    }

    fn deploy(&self, ground: &Ground, seed: Seed, mechs: &mut [Mech]) {
        const NOWHERE: Hex = Hex::new(u8::MAX, u8::MAX);
        for (mech, unit) in mechs.iter_mut().zip(self.units()) {
            mech.hex = unit.at.unwrap_or(NOWHERE);
        }
        let (south, starts) = (seed.first_side(), &ground.starts);
        for side in [south, south.other()] {
            let inward = |steps: usize| {
                starts[if side == south {
                    starts.len() - 1 - steps
                } else {
                    steps
                }]
            };
            let mut random = seed.stream(Stream::Placement(side));
            for id in 0..mechs.len() {
                if mechs[id].side == side && mechs[id].hex == NOWHERE {
                    // The free hexes of the row nearest to its edge that has any.
                    let free = (0..starts.len()).map(inward);
                    let mut free = free
                        .filter(|&hex| mechs.iter().all(|mech| mech.hex != hex))
                        .peekable();
                    let row = free.peek().map(|hex| hex.y);
                    let mut free = free.take_while(|hex| Some(hex.y) == row);
                    let pick = random.below(free.clone().count() as u32);
                    mechs[id].hex = free.nth(pick as usize).expect("there is room for all");
                }
            }
        }
        for (id, unit) in self.units().enumerate() {
            let Mech { side, hex, .. } = mechs[id];
            let enemies = mechs.iter().filter(|mech| mech.side != side);
            let nearest = enemies
                .map(|enemy| enemy.hex)
                .min_by_key(|&other| hex.distance(other));
            mechs[id].facing = unit.facing.unwrap_or(match unit.at.and(nearest) {
                Some(enemy) => hex.bearing_to(enemy).nearest_facing(),
                None if side == south => Facing::North,
                None => Facing::South,
            });
        }
    }

    fn play_in(
        &self,
        session: &mut Session,
        seed: Seed,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), Problem> {
        let ground = self.battlefield.ground(seed);
        session.record.clear();
        session.mechs.copy_from_slice(&session.fresh);
        self.deploy(ground, seed, &mut session.mechs);
        let minds = BySide::from_fn(|side| {
            self.forces[side]
                .commander
                .mind(seed.stream(Stream::Decisions(side)))
        });
        let Session {
            mechs,
            tables,
            buffers,
            record,
            ..
        } = session;
        play::Play::new(self.rules, ground, tables, mechs, seed, record, observer)
            .run(minds, buffers)
    }
}

impl Game for Battle {
    type Event = Event;
    type Record = Record;

    fn play(&self, seed: Seed, observer: &mut impl Observer<Event>) -> Result<Record, Problem> {
        let mut session = self.session();
        self.play_in(&mut session, seed, observer)?;
        Ok(session.record)
    }

    fn play_each(&self, seeds: &[Seed], mut each: impl FnMut(&Record)) -> Result<(), Problem> {
        let mut session = self.session();
        for &seed in seeds {
            self.play_in(&mut session, seed, &mut Unobserved)?;
            each(&session.record);
        }
        Ok(())
    }
}
