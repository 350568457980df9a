//! The two kinds of game: one AI sinks a fleet, or two players take turns until one has.

use super::ai::Ai;
use super::battle::{Attack, Halt};
use super::bitboard::{LARGE, SMALL};
use super::cpu;
use super::event::{Event, ShotResult};
use super::lanes::{self, Detail, Log, Sweep};
use super::placement::Placement;
use super::rules::Rules;
use super::script::Forfeit;
use crate::base::game::{BySide, Game, Observer, Side, Unobserved};
use crate::base::problem::Problem;
use crate::base::rng::Seed;

/// Side `a` shoots at side `b`'s fleet until it is sunk.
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
    pub forfeit: Option<Box<Forfeit>>,
}

#[derive(Clone)]
pub(crate) struct Player {
    pub ai: Ai,
    pub placement: Placement,
}

/// Two players take turns, and the first to sink the other's fleet wins.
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
}

impl Duel {
    pub fn new(rules: &Rules, players: BySide<Player>) -> Duel {
        Duel {
            rules: rules.clone(),
            players,
        }
    }

    /// Each side's shots, played to the end on their own, if lanes can play both.
    fn play_in_lanes(&self, seeds: &[Seed]) -> Option<[Result<Vec<Log>, Problem>; 2]> {
        let sweep = |side: Side| {
            let target = &self.players[side.other()].placement;
            Sweep::new(side, &self.players[side].ai, target, &self.rules)
        };
        let (a, b) = (sweep(Side::A)?, sweep(Side::B)?);
        Some([a.play(seeds, Detail::Order)?, b.play(seeds, Detail::Order)?])
    }
}

/// A kind of game, as the plain loop plays it on a board of `N` words.
trait Plain {
    type Record;
    /// The buffers that serve one game after another.
    type Table<'a, const N: usize>
    where
        Self: 'a;

    fn rules(&self) -> &Rules;
    fn set_table<const N: usize>(&self) -> Self::Table<'_, N>;
    fn play_at<const N: usize>(
        &self,
        table: &mut Self::Table<'_, N>,
        seed: Seed,
        observer: &mut impl Observer<Event>,
    ) -> Result<Self::Record, Problem>;

    fn play_one(
        &self,
        seed: Seed,
        observer: &mut impl Observer<Event>,
    ) -> Result<Self::Record, Problem> {
        if self.rules().is_small() {
            self.play_at::<SMALL>(&mut self.set_table(), seed, observer)
        } else {
            self.play_at::<LARGE>(&mut self.set_table(), seed, observer)
        }
    }

    fn play_many(
        &self,
        seeds: &[Seed],
        each: &mut dyn FnMut(&Self::Record),
    ) -> Result<(), Problem> {
        if self.rules().is_small() {
            self.play_many_on::<SMALL>(seeds, each)
        } else {
            self.play_many_on::<LARGE>(seeds, each)
        }
    }

    fn play_many_on<const N: usize>(
        &self,
        seeds: &[Seed],
        each: &mut dyn FnMut(&Self::Record),
    ) -> Result<(), Problem> {
        let mut table = self.set_table::<N>();
        cpu::accelerated(
            #[inline(always)]
            || {
                for &seed in seeds {
                    each(&self.play_at(&mut table, seed, &mut Unobserved)?);
                }
                Ok(())
            },
        )
    }
}

impl Plain for Solo {
    type Record = SoloRecord;
    type Table<'a, const N: usize> = Attack<'a, N>;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn set_table<const N: usize>(&self) -> Attack<'_, N> {
        Attack::new(Side::A, &self.ai, &self.placement, &self.rules)
    }

    #[inline(always)]
    fn play_at<const N: usize>(
        &self,
        attack: &mut Attack<'_, N>,
        seed: Seed,
        observer: &mut impl Observer<Event>,
    ) -> Result<SoloRecord, Problem> {
        let (shots, hits, mut forfeit) = match sink_fleet(attack, seed, observer) {
            Ok(()) => (attack.shots, attack.hits, None),
            Err(Halt::Forfeit(forfeit)) if forfeit.side == Side::A => {
                (self.rules.cell_count(), attack.hits, Some(forfeit))
            }
            Err(Halt::Forfeit(forfeit)) => {
                let fewest = self.rules.ship_cell_count();
                (fewest, fewest, Some(forfeit))
            }
            Err(Halt::Failure(problem)) => return Err(problem),
        };
        attack.finish(forfeit.as_mut());
        Ok(SoloRecord {
            shots,
            hits,
            forfeit,
        })
    }
}

#[inline(always)]
fn sink_fleet<const N: usize>(
    attack: &mut Attack<'_, N>,
    seed: Seed,
    observer: &mut impl Observer<Event>,
) -> Result<(), Halt> {
    attack.reset(seed);
    attack.deploy(seed, observer)?;
    while !attack.waters.all_sunk() {
        attack.fire(observer)?;
    }
    Ok(())
}

impl Plain for Duel {
    type Record = DuelRecord;
    type Table<'a, const N: usize> = BySide<Attack<'a, N>>;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn set_table<const N: usize>(&self) -> BySide<Attack<'_, N>> {
        BySide::from_fn(|side| {
            let target = &self.players[side.other()].placement;
            Attack::new(side, &self.players[side].ai, target, &self.rules)
        })
    }

    #[inline(always)]
    fn play_at<const N: usize>(
        &self,
        attacks: &mut BySide<Attack<'_, N>>,
        seed: Seed,
        observer: &mut impl Observer<Event>,
    ) -> Result<DuelRecord, Problem> {
        let (winner, mut forfeit) = match take_turns(attacks, &self.rules, seed, observer) {
            Ok(winner) => (winner, None),
            Err(Halt::Forfeit(forfeit)) => (forfeit.side.other(), Some(forfeit)),
            Err(Halt::Failure(problem)) => return Err(problem),
        };
        for side in Side::BOTH {
            attacks[side].finish(forfeit.as_mut());
        }
        Ok(DuelRecord {
            winner,
            first: seed.first_side(),
            shots: BySide::from_fn(|side| attacks[side].shots),
            hits: BySide::from_fn(|side| attacks[side].hits),
            forfeit,
        })
    }
}

/// Plays a duel and returns the winner.
#[inline(always)]
fn take_turns<const N: usize>(
    attacks: &mut BySide<Attack<'_, N>>,
    rules: &Rules,
    seed: Seed,
    observer: &mut impl Observer<Event>,
) -> Result<Side, Halt> {
    let mut side = seed.first_side();
    for attacker in Side::BOTH {
        attacks[attacker].reset(seed);
    }
    // The opener places first, so that two players who both forfeit share the losses.
    for attacker in [side.other(), side] {
        attacks[attacker].deploy(seed, observer)?;
    }
    loop {
        let result = attacks[side].fire(observer)?;
        if attacks[side].waters.all_sunk() {
            return Ok(side);
        } else if result == ShotResult::Miss || !rules.extra_shot() {
            side = side.other();
        }
    }
}

impl Game for Solo {
    type Event = Event;
    type Record = SoloRecord;

    fn play(&self, seed: Seed, observer: &mut impl Observer<Event>) -> Result<SoloRecord, Problem> {
        self.play_one(seed, observer)
    }

    fn play_each(&self, seeds: &[Seed], mut each: impl FnMut(&SoloRecord)) -> Result<(), Problem> {
        let Some(sweep) = Sweep::new(Side::A, &self.ai, &self.placement, &self.rules) else {
            return self.play_many(seeds, &mut each);
        };
        let Some(logs) = sweep.play(seeds, Detail::Count) else {
            return self.play_many(seeds, &mut each);
        };
        let hits = self.rules.ship_cell_count();
        for log in logs? {
            each(&SoloRecord {
                shots: log.shots,
                hits,
                forfeit: None,
            });
        }
        Ok(())
    }
}

impl Game for Duel {
    type Event = Event;
    type Record = DuelRecord;

    fn play(&self, seed: Seed, observer: &mut impl Observer<Event>) -> Result<DuelRecord, Problem> {
        self.play_one(seed, observer)
    }

    fn play_each(&self, seeds: &[Seed], mut each: impl FnMut(&DuelRecord)) -> Result<(), Problem> {
        let Some([a, b]) = self.play_in_lanes(seeds) else {
            return self.play_many(seeds, &mut each);
        };
        for ((a, b), seed) in a?.into_iter().zip(b?).zip(seeds) {
            let logs = BySide { a, b };
            each(&lanes::interleave(
                logs,
                seed.first_side(),
                self.rules.extra_shot(),
            ));
        }
        Ok(())
    }
}
