//! The loop that fires one shot in every lane, and gives a finished game's lane to the next game.
//!
//! A shot is taken in stages, each over all the groups, so that the CPU always has independent
//! work in reach.

use super::dock::Dock;
use super::group::{COUNT_BITS, Group};
use super::picks::Picks;
use super::{Detail, GROUPS, Log, Sweep};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::naval::ai::{Density, Glance, Method, Simple};
use crate::naval::bitboard::{Bitboard, SMALL};
use crate::naval::cpu::LaneWork;
use crate::naval::ship::Heading;
use crate::naval::word::{Chance, Draws, Lanes};
use crate::naval::wrecks::Wrecks;

pub(super) struct Batch<'a> {
    pub sweep: Sweep<'a>,
    pub seeds: &'a [Seed],
    pub detail: Detail,
}

/// What a lane's game needs outside the words.
struct Seat {
    game: usize,
    first_round: u64,
    wrecks: Wrecks<SMALL>,
}

impl LaneWork for Batch<'_> {
    type Output = Result<Vec<Log>, Problem>;

    #[inline(always)]
    fn run<W: Lanes>(self) -> Self::Output {
        let Batch { sweep, seeds, .. } = self;
        let mut logs = vec![Log::default(); seeds.len()];
        let mut dock = Dock::<W>::new(sweep);
        dock.fill(seeds)?;
        let mut groups = dock.groups;
        let mut started = seeds.len().min(Dock::<W>::GAMES);
        let seat = |game| Seat {
            game,
            first_round: 0,
            wrecks: Wrecks::new(sweep.ai.deduction(), 0),
        };
        let mut seats: Vec<Seat> = (0..started).map(seat).collect();
        let mut density = Density::new(sweep.rules);
        let mut picks = Picks::new();
        let is_focused = sweep.is_focused();
        // Idle lanes go on firing at nothing; only the busy ones are looked at.
        let (mut busy, mut round) = (u64::MAX >> (64 - started), 0);
        while busy != 0 {
            aim(sweep, &mut groups, &mut density, &mut picks);
            let mut finished = busy
                & match is_focused {
                    true => self.fire_focused(&mut groups, &picks),
                    false => self.fire(&mut groups, &picks, &mut seats, busy),
                };
            round += 1;
            while finished != 0 {
                let place = finished.trailing_zeros() as usize;
                finished &= finished - 1;
                let (group, lane) = (&mut groups[place / W::LANES], place % W::LANES);
                let seat = &mut seats[place];
                let [low, high] = &group.misses;
                logs[seat.game] = Log {
                    shots: (round - seat.first_round) as u16,
                    misses: u128::from(high.lanes()[lane]) << 64 | u128::from(low.lanes()[lane]),
                };
                if started == seeds.len() {
                    busy ^= 1 << place;
                    continue;
                }
                let waiting = started % Dock::<W>::GAMES;
                if waiting == 0 {
                    dock.fill(&seeds[started..])?;
                }
                group.adopt(lane, &dock.groups[waiting / W::LANES], waiting % W::LANES);
                (seat.game, seat.first_round) = (started, round);
                seat.wrecks.clear();
                started += 1;
            }
        }
        Ok(logs)
    }
}

/// Leaves each game's next shot in `picks`.
#[inline(always)]
fn aim<W: Lanes>(
    sweep: Sweep,
    groups: &mut [Group<W>; GROUPS],
    density: &mut Density<SMALL, W>,
    picks: &mut Picks<W>,
) {
    match sweep.ai.method {
        Method::Simple(Simple::Admiral) if sweep.is_focused() => groups.iter_mut().for_each(
            #[inline(always)]
            |group| aim_focused_admiral(group),
        ),
        Method::Simple(rule) => groups.iter_mut().for_each(
            #[inline(always)]
            |group| glance(rule, group),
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
    if sweep.ai.blunder != Chance::NEVER {
        for group in groups.iter_mut() {
            group.targets = (sweep.ai).with_blunders(group.targets, group.open, &mut group.draws);
        }
    }
    for (index, group) in groups.iter_mut().enumerate() {
        picks.ask(
            index,
            group.targets,
            group.draws.index(group.targets.size()),
        );
    }
    picks.find();
}

#[inline(always)]
fn glance<W: Lanes>(rule: Simple, group: &mut Group<W>) {
    let glance = Glance {
        open: group.open,
        wounded: group.wounded,
        colour: group.colour.when(group.fleet.has_long_ship()),
    };
    group.targets = rule.targets(glance, &mut group.draws);
}

/// The admiral's rule, shortened by what a focused game makes sure of: the wounds are one line with
/// an open end, and the colour lasts as long as a long ship does.
#[inline(always)]
fn aim_focused_admiral<W: Lanes>(group: &mut Group<W>) {
    let wounded = group.wounded;
    let (across, down) = (
        wounded.beside(Heading::Across),
        wounded.beside(Heading::Down),
    );
    let ends = across.when((down & wounded).none()) | down.when((across & wounded).none());
    let hunted = group.colour | Bitboard([!group.fleet.has_long_ship(); SMALL]);
    group.targets = group.open & (ends | hunted.when(wounded.none()));
}

impl Batch<'_> {
    /// [`Batch::fire`] for a focused game: the wounded ship has sunk once no unhit cell touches it.
    #[inline(always)]
    fn fire_focused<W: Lanes>(&self, groups: &mut [Group<W>; GROUPS], picks: &Picks<W>) -> u64 {
        let mut finished = 0;
        for (index, group) in groups.iter_mut().enumerate() {
            let cell = picks.cell(index);
            group.strike(cell, self.detail);
            let halo = group.wounded.halo();
            let has_sunk = (halo & group.fleet.unhit).none();
            group.wounded = group.wounded.when(!has_sunk);
            group.open -= cell | halo.when(has_sunk);
            finished |= u64::from(group.fleet.unhit.none().verdicts()) << (index * W::LANES);
        }
        finished
    }

    /// Answers and notes each game's shot. Returns a bit for each game whose fleet is sunk.
    #[inline(always)]
    fn fire<W: Lanes>(
        &self,
        groups: &mut [Group<W>; GROUPS],
        picks: &Picks<W>,
        seats: &mut [Seat],
        busy: u64,
    ) -> u64 {
        let rules = self.sweep.rules;
        let (touching, hides_wrecks) = (rules.touching(), rules.hides_wrecks());
        let counts_ships = matches!(self.sweep.ai.method, Method::Density);
        let (mut finished, mut puzzled) = (0, 0);
        for (index, group) in groups.iter_mut().enumerate() {
            let cell = picks.cell(index);
            group.strike(cell, self.detail);
            let body = group.fleet.body(cell);
            let mut wreck = (body & group.wounded).when((body & group.fleet.unhit).none());
            if counts_ships {
                let count =
                    W::splat(1).shifted_left(wreck.size().times(W::splat(COUNT_BITS.into())));
                group.afloat = group.afloat.minus(count & !wreck.none());
            }
            if hides_wrecks {
                // With no other wound on the board, the length gives the ship away.
                let is_plain = (group.wounded - wreck).none();
                puzzled |= u64::from((!wreck.none() & !is_plain).verdicts()) << (index * W::LANES);
                wreck = wreck.when(is_plain);
            }
            group.wounded -= wreck;
            group.open -= cell | wreck.berth(touching);
            finished |= u64::from(group.fleet.unhit.none().verdicts()) << (index * W::LANES);
        }
        puzzled &= busy;
        while puzzled != 0 {
            let place = puzzled.trailing_zeros() as usize;
            puzzled &= puzzled - 1;
            let (index, lane) = (place / W::LANES, place % W::LANES);
            let (group, cell) = (&mut groups[index], picks.cell(index));
            let length = group.fleet.body(cell).lane(lane).len() as u8;
            let wounded =
                (seats[place].wrecks).sink(cell.lane(lane), length, group.wounded.lane(lane));
            group.wounded.set_lane(lane, wounded);
        }
        finished
    }
}
