//! The loop that fires in every lane, and gives a finished game's lane to the next game.
//!
//! A shot is taken in stages, each over all the groups, so that the CPU always has independent
//! instructions to run.

use super::focused::Shots;
use super::group::{COUNT_BITS, Group};
use super::loader::Loader;
use super::picks::Picks;
use super::{Attack, Detail, Focus, GROUPS, Log};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::naval::ai::Method;
use crate::naval::ai::v1::{Density, Simple, SimpleInput};

use crate::naval::game::Sinkings;
use crate::naval::simd::cpu::LaneWork;
use crate::naval::simd::{Chance, Draws, Lanes};

pub(super) struct Batch<'a, const N: usize> {
    pub attack: Attack<'a>,
    pub seeds: &'a [Seed],
    pub detail: Detail,
}

/// What a lane's game needs outside the words.
struct LaneGame<const N: usize> {
    game: usize,
    sinkings: Sinkings<N>,
}

impl<const N: usize> LaneWork for Batch<'_, N> {
    type Output = Result<Vec<Log>, Problem>;

    #[inline(always)]
    fn run<W: Lanes>(self) -> Self::Output {
        let Batch { attack, seeds, .. } = self;
        let mut logs = vec![Log::default(); seeds.len()];
        let mut loader = Loader::<N, W>::new(attack);
        loader.fill(seeds)?;
        let mut groups = loader.groups;
        let mut started = seeds.len().min(Loader::<N, W>::GAMES);
        let lane_game = |game| LaneGame {
            game,

            sinkings: Sinkings::new(attack.ai.deduction()),
        };
        let mut lane_games: Vec<LaneGame<N>> = (0..started).map(lane_game).collect();
        let mut density = Density::new(attack.rules);
        let (mut picks, mut shots) = (Picks::new(), Shots::new());
        let focus = attack.focus();
        // Idle lanes go on firing at nothing; only the busy ones are looked at.
        let mut busy = u64::MAX >> (64 - started);
        while busy != 0 {
            let mut finished = busy
                & match focus {
                    Some(focus) => {
                        shots.draw(&groups);
                        // The commonest run gets a loop of its own, with no choice left in it.
                        match (focus, self.detail) {
                            (Focus::Line, Detail::Count) => {
                                shots.fire(&mut groups, Focus::Line, Detail::Count)
                            }
                            (focus, detail) => shots.fire(&mut groups, focus, detail),
                        }
                    }
                    None => {
                        aim(attack, &mut groups, &mut density, &mut picks);
                        self.fire(&mut groups, &picks, &mut lane_games, busy)
                    }
                };
            while finished != 0 {
                let place = finished.trailing_zeros() as usize;
                finished &= finished - 1;
                let (group, lane) = (&mut groups[place / W::LANES], place % W::LANES);
                let lane_game = &mut lane_games[place];
                let log = &mut logs[lane_game.game];
                log.shots = group.shots.lanes()[lane] as u16;
                if self.detail == Detail::Order {
                    for (bits, word) in log.misses.iter_mut().zip(&group.misses) {
                        *bits = word.lanes()[lane];
                    }
                }
                if started == seeds.len() {
                    busy ^= 1 << place;
                    continue;
                }
                let waiting = started % Loader::<N, W>::GAMES;
                if waiting == 0 {
                    loader.fill(&seeds[started..])?;
                }
                let (source, from) = (&loader.groups[waiting / W::LANES], waiting % W::LANES);
                match focus {
                    Some(_) => group.adopt_focused(lane, source, from),
                    None => group.adopt(lane, source, from),
                }
                lane_game.game = started;
                lane_game.sinkings.clear();
                started += 1;
            }
        }
        Ok(logs)
    }
}

/// Leaves each game's next shot in `picks`.
#[inline(always)]
fn aim<const N: usize, W: Lanes>(
    attack: Attack,
    groups: &mut [Group<N, W>; GROUPS],
    density: &mut Density<N, W>,
    picks: &mut Picks<N, W>,
) {
    match attack.ai.method {
        Method::Simple(rule) => groups.iter_mut().for_each(
            #[inline(always)]
            |group| aim_simply(rule, group),
        ),
        _ => {
            for group in groups.iter_mut() {
                for (length, afloat) in density.afloat() {
                    let counts = group.afloat >> (COUNT_BITS * u32::from(length));
                    *afloat = counts & W::splat((1 << COUNT_BITS) - 1);
                }
                group.targets = density.targets(group.open, group.wounded);
            }
        }
    }
    if attack.ai.blunder != Chance::NEVER {
        for group in groups.iter_mut() {
            group.targets = (attack.ai).with_blunders(group.targets, group.open, &mut group.draws);
        }
    }
    for (index, group) in groups.iter_mut().enumerate() {
        let rank = group.draws.index(group.targets.size());
        picks.ask(index, group.targets, rank);
    }
    picks.find();
}

#[inline(always)]
fn aim_simply<const N: usize, W: Lanes>(rule: Simple, group: &mut Group<N, W>) {
    let input = SimpleInput {
        open: group.open,
        wounded: group.wounded,
        colour: group.colour.when(group.fleet.has_long_ship()),
    };
    group.targets = rule.targets(input, &mut group.draws);
}

impl<const N: usize> Batch<'_, N> {
    /// Answers and notes each game's shot. Returns a bit for each game whose fleet is sunk.
    #[inline(always)]
    fn fire<W: Lanes>(
        &self,
        groups: &mut [Group<N, W>; GROUPS],
        picks: &Picks<N, W>,
        lane_games: &mut [LaneGame<N>],
        busy: u64,
    ) -> u64 {
        let rules = self.attack.rules;
        let (touching, hides_sunk_cells) = (rules.touching(), rules.hides_sunk_cells());
        let counts_ships = matches!(self.attack.ai.method, Method::Density);
        let (mut finished, mut ambiguous) = (0, 0);
        for (index, group) in groups.iter_mut().enumerate() {
            let cell = picks.cell(index);
            group.log(
                W::splat(u64::MAX),
                (cell & group.fleet.unhit).none(),
                self.detail,
            );
            group.strike(cell);
            let ship = group.fleet.ship_on(cell);
            let mut sunk = (ship & group.wounded).when((ship & group.fleet.unhit).none());
            if counts_ships {
                let count =
                    W::splat(1).shifted_left(sunk.size().times(W::splat(COUNT_BITS.into())));
                group.afloat = group.afloat.minus(count & !sunk.none());
            }
            if hides_sunk_cells {
                // With no other wound on the board, the length gives the ship away.
                let is_plain = (group.wounded - sunk).none();
                ambiguous |=
                    u64::from((!sunk.none() & !is_plain).lane_bits()) << (index * W::LANES);
                sunk = sunk.when(is_plain);
            }
            group.wounded -= sunk;
            group.open -= cell | sunk.exclusion_zone(touching);
            finished |= u64::from(group.fleet.unhit.none().lane_bits()) << (index * W::LANES);
        }
        ambiguous &= busy;
        while ambiguous != 0 {
            let place = ambiguous.trailing_zeros() as usize;
            ambiguous &= ambiguous - 1;
            let (index, lane) = (place / W::LANES, place % W::LANES);
            let (group, cell) = (&mut groups[index], picks.cell(index));
            let length = group.fleet.ship_on(cell).lane(lane).len() as u8;
            let wounded = (lane_games[place].sinkings).sink(
                cell.lane(lane),
                length,
                group.wounded.lane(lane),
            );
            group.wounded.set_lane(lane, wounded);
        }
        finished
    }
}
