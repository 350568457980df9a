//! Sets up games, several words at a time, to wait for a free lane.

use arrayvec::ArrayVec;

use super::group::{COUNT_BITS, Fleet, Group};
use super::picks::Picks;
use super::streams::Streams;
use super::{Attack, GROUPS};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::ai::Method;
use crate::naval::board::{Bitboard, LARGE, SMALL, Spots};
use crate::naval::game::{BySize, either_size};
use crate::naval::placement::RunningPlacement;
use crate::naval::rules::Layout;
use crate::naval::simd::{Draws, Lanes};

pub(super) struct Loader<'a, const N: usize, W> {
    attack: Attack<'a>,
    placer: BySize<RunningPlacement<'a, SMALL>, RunningPlacement<'a, LARGE>>,
    layout: Layout,
    board: Bitboard<N>,
    chequer: Bitboard<N>,
    pub groups: [Group<N, W>; GROUPS],
}

impl<'a, const N: usize, W: Lanes> Loader<'a, N, W> {
    pub const GAMES: usize = GROUPS * W::LANES;

    #[inline(always)]
    pub fn new(attack: Attack<'a>) -> Self {
        let rules = attack.rules;
        let count = |&length: &u8| 1 << (COUNT_BITS * u32::from(length));
        let blank = Group {
            fleet: Fleet::empty(),
            open: Bitboard::splat(rules.board()),
            wounded: Bitboard::empty(),
            colour: Bitboard::empty(),
            targets: Bitboard::empty(),
            afloat: W::splat(rules.fleet().iter().map(count).sum()),
            shots: W::splat(0),
            misses: [W::splat(0); N],
            draws: Streams::new(&[], Stream::Dice),
            ahead: [W::splat(0); 2],
        };
        Loader {
            attack,
            placer: match rules.is_small() {
                true => BySize::Small(RunningPlacement::new(attack.target, rules)),
                false => BySize::Large(RunningPlacement::new(attack.target, rules)),
            },
            layout: rules.example_layout().clone(),
            board: rules.board(),
            chequer: Bitboard::chequer(),
            groups: [blank; GROUPS],
        }
    }

    /// Sets up the games of the first [`Loader::GAMES`] seeds.
    #[inline(always)]
    pub fn fill(&mut self, seeds: &[Seed]) -> Result<(), Problem> {
        let seeds = &seeds[..seeds.len().min(Self::GAMES)];
        for (group, seeds) in self.groups.iter_mut().zip(seeds.chunks(W::LANES)) {
            group.draws = Streams::new(seeds, Stream::Decisions(self.attack.side));
            if let Method::Simple(rule) = self.attack.ai.method {
                group.colour = rule.colour(self.chequer, &mut group.draws);
            }
        }
        let mut unplaced = u64::MAX >> (64 - seeds.len());
        if self.attack.target.is_random() {
            unplaced &= self.place_at_random(seeds);
        }
        if unplaced != 0 {
            self.place_each(seeds, unplaced)?;
        }
        if let Some(focus) = self.attack.focus() {
            for group in &mut self.groups {
                group.targets = group.open & group.hunted(focus);
                group.draws.look_ahead(&mut group.ahead);
            }
        }
        Ok(())
    }

    /// Has the placement itself draw the fleets of the games that have a bit in `unplaced`.
    fn place_each(&mut self, seeds: &[Seed], unplaced: u64) -> Result<(), Problem> {
        let games = (0..seeds.len()).filter(|game| unplaced >> game & 1 == 1);
        let games: ArrayVec<usize, 64> = games.collect();
        let stream = Stream::Placement(self.attack.side.other());
        let mut randoms: ArrayVec<Random, 64> = games
            .iter()
            .map(|&game| seeds[game].stream(stream))
            .collect();
        let mut load = |drawn: usize, layout: &Layout| {
            let (game, mut fleet) = (games[drawn], Fleet::empty());
            for (index, &ship) in layout.ships().iter().enumerate() {
                fleet.add(index, ship.length, Spots::of_ship(ship).covered());
            }
            let group = &mut self.groups[game / W::LANES];
            group.fleet.set_lane(game % W::LANES, &fleet);
        };
        either_size!(&mut self.placer, placer => placer.place_each(&mut randoms, &mut self.layout, &mut load))
    }

    /// The first attempt of the `random` placement. Returns a bit for each game at a dead end.
    #[inline(always)]
    fn place_at_random(&mut self, seeds: &[Seed]) -> u64 {
        let rules = self.attack.rules;
        let mut attempt = Attempt {
            draws: [self.groups[0].draws; GROUPS],
            free: [Bitboard::splat(self.board); GROUPS],
            is_stuck: [W::splat(0); GROUPS],
            picks: Picks::new(),
        };
        for (group, seeds) in seeds.chunks(W::LANES).enumerate() {
            attempt.draws[group] = Streams::new(seeds, Stream::Placement(self.attack.side.other()));
            self.groups[group].fleet = Fleet::empty();
        }
        let (groups, touching) = (&mut self.groups, rules.touching());
        for (index, &length) in rules.fleet().iter().enumerate() {
            // The shortest ships are the most, and a constant length saves them their loops.
            match length {
                1 => attempt.place(groups, index, 1, touching),
                2 if N == SMALL => attempt.place(groups, index, 2, touching),
                3 if N == SMALL => attempt.place(groups, index, 3, touching),
                _ => attempt.place(groups, index, length, touching),
            }
        }
        let mut stuck = 0;
        for (group, is_stuck) in attempt.is_stuck.iter().enumerate() {
            stuck |= u64::from(is_stuck.lane_bits()) << (group * W::LANES);
        }
        stuck
    }
}

/// The `random` placement at work in every lane of the groups.
struct Attempt<const N: usize, W> {
    draws: [Streams<W>; GROUPS],
    free: [Bitboard<N, W>; GROUPS],
    /// Masks: a ship has found no spot.
    is_stuck: [W; GROUPS],
    picks: Picks<N, W>,
}

impl<const N: usize, W: Lanes> Attempt<N, W> {
    /// Places each fleet's ship of this index.
    #[inline(always)]
    fn place(
        &mut self,
        groups: &mut [Group<N, W>; GROUPS],
        index: usize,
        length: u8,
        touching: bool,
    ) {
        let mut is_across = [W::splat(0); GROUPS];
        for (group, is_across) in is_across.iter_mut().enumerate() {
            let spots = Spots::within(self.free[group], length);
            let size = if length == 1 {
                self.free[group].size()
            } else {
                spots.size()
            };
            self.is_stuck[group] = self.is_stuck[group] | size.is_zero();
            let (bows, rank);
            (*is_across, bows, rank) = spots.rank(self.draws[group].index(size));
            self.picks.ask(group, bows, rank);
        }
        self.picks.find();
        for (group, Group { fleet, .. }) in groups.iter_mut().enumerate() {
            let cells = match (self.picks.cell(group), length) {
                (cell, 1) => cell,
                (bow, _) => Spots::of_bow(bow, is_across[group], length).covered(),
            };
            self.free[group] -= cells.exclusion_zone(touching);
            fleet.add(index, length, cells);
        }
    }
}
