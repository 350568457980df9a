//! Side `a` shoots at side `b`'s fleet until it is sunk.

use super::plain::Games;
use super::player::Strategies;
use super::{DuelRecord, Forfeit};
use crate::base::game::{BySide, Game, Observer, Side};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::naval::ai::Ai;
use crate::naval::game::Event;
use crate::naval::lanes::{Attack, Detail};
use crate::naval::placement::Placement;
use crate::naval::rules::Rules;

#[derive(Clone)]
pub(crate) struct Solo {
    rules: Rules,
    ai: Ai,
    placement: Placement,
}

/// A forfeit scores the worst for the side that forfeits: a shot at every cell for the shooter,
/// and not one miss for the placer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SoloRecord {
    pub shots: u16,
    pub hits: u16,
    /// 0 unless the rules have salvos.
    pub salvos: u16,
    pub forfeit: Option<Box<Forfeit>>,
}

impl Solo {
    pub fn new(rules: &Rules, ai: Ai, placement: Placement) -> Solo {
        Solo {
            rules: rules.clone(),
            ai,
            placement,
        }
    }

    fn plain(&self) -> Games<'_> {
        let a = Strategies {
            ai: Some(&self.ai),
            placement: None,
        };
        let b = Strategies {
            ai: None,
            placement: Some(&self.placement),
        };
        Games {
            rules: &self.rules,
            sides: BySide { a, b },
            series: None,
        }
    }

    fn score(&self, game: DuelRecord) -> SoloRecord {
        let fewest = self.rules.ship_cell_count();
        let (shots, hits) = match game.forfeit.as_ref().map(|forfeit| forfeit.side) {
            None => (game.shots.a, game.hits.a),
            Some(Side::A) => (self.rules.cell_count(), game.hits.a),
            Some(Side::B) => (fewest, fewest),
        };
        let size = self.rules.salvo_size(self.rules.fleet().len()) as u16;
        let salvos = match game.forfeit {
            Some(_) if self.rules.has_salvos() => shots.div_ceil(size),
            _ => game.salvos.a,
        };
        SoloRecord {
            shots,
            salvos,
            hits,
            forfeit: game.forfeit,
        }
    }
}

impl Game for Solo {
    type Event = Event;
    type Record = SoloRecord;

    fn play(&self, seed: Seed, observer: &mut impl Observer<Event>) -> Result<SoloRecord, Problem> {
        Ok(self.score(self.plain().play_one(seed, observer)?))
    }

    fn play_series(
        &self,
        seeds: &[Seed],
        length: u64,
        observer: &mut impl Observer<Event>,
        mut each: impl FnMut(&SoloRecord),
    ) -> Result<(), Problem> {
        let games = Games {
            series: Some(length),
            ..self.plain()
        };
        games.play_watching_last(seeds, observer, &mut |game| each(&self.score(game)))
    }

    fn play_each(&self, seeds: &[Seed], mut each: impl FnMut(&SoloRecord)) -> Result<(), Problem> {
        let attack = Attack::new(Side::A, &self.ai, &self.placement, &self.rules);
        let Some(logs) = attack.and_then(|attack| attack.play(seeds, Detail::Count)) else {
            return (self.plain()).play_each(seeds, &mut |game| each(&self.score(game)));
        };
        let hits = self.rules.ship_cell_count();
        for log in logs? {
            each(&SoloRecord {
                shots: log.shots,
                salvos: 0,
                hits,
                forfeit: None,
            });
        }
        Ok(())
    }
}
