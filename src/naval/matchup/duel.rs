//! Two players take turns, and the first to sink the other's fleet wins.

use super::plain::Games;
use super::player::Strategies;
use super::{Forfeit, Player};
use crate::base::game::{BySide, Game, Observer, Side};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::naval::game::Event;
use crate::naval::lanes::{self, Attack, Detail, Log};
use crate::naval::rules::Rules;

#[derive(Clone)]
pub(crate) struct Duel {
    rules: Rules,
    players: BySide<Player>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DuelRecord {
    pub winner: Side,
    pub first: Side,
    pub shots: BySide<u16>,
    pub hits: BySide<u16>,
    pub salvos: BySide<u16>,
    pub forfeit: Option<Box<Forfeit>>,
}

impl Duel {
    pub fn new(rules: &Rules, players: BySide<Player>) -> Duel {
        Duel {
            rules: rules.clone(),
            players,
        }
    }

    fn plain(&self) -> Games<'_> {
        Games {
            rules: &self.rules,
            sides: BySide::from_fn(|side| Strategies {
                ai: Some(&self.players[side].ai),
                placement: Some(&self.players[side].placement),
            }),
            series: None,
        }
    }

    /// Each side's shots, played to the end on their own, if lanes can play both.
    fn play_in_lanes(&self, seeds: &[Seed]) -> Option<[Result<Vec<Log>, Problem>; 2]> {
        let attack = |side: Side| {
            let target = &self.players[side.other()].placement;
            Attack::new(side, &self.players[side].ai, target, &self.rules)
        };
        let (a, b) = (attack(Side::A)?, attack(Side::B)?);
        Some([a.play(seeds, Detail::Order)?, b.play(seeds, Detail::Order)?])
    }
}

impl Game for Duel {
    type Event = Event;
    type Record = DuelRecord;

    fn play(&self, seed: Seed, observer: &mut impl Observer<Event>) -> Result<DuelRecord, Problem> {
        self.plain().play_one(seed, observer)
    }

    fn play_series(
        &self,
        seeds: &[Seed],
        length: u64,
        observer: &mut impl Observer<Event>,
        mut each: impl FnMut(&DuelRecord),
    ) -> Result<(), Problem> {
        let games = Games {
            series: Some(length),
            ..self.plain()
        };
        games.play_watching_last(seeds, observer, &mut |game| each(&game))
    }

    fn play_each(&self, seeds: &[Seed], mut each: impl FnMut(&DuelRecord)) -> Result<(), Problem> {
        let Some([a, b]) = self.play_in_lanes(seeds) else {
            return self.plain().play_each(seeds, &mut |game| each(&game));
        };
        for ((a, b), seed) in a?.into_iter().zip(b?).zip(seeds) {
            let first = seed.first_side();
            let turns = lanes::interleave(BySide { a, b }, first, self.rules.extra_shot());
            each(&DuelRecord {
                winner: turns.winner,
                first,
                shots: turns.shots,
                hits: turns.hits,
                salvos: BySide::default(),
                forfeit: None,
            });
        }
        Ok(())
    }
}
