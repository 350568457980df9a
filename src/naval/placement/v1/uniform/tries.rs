//! Tries at a layout, made a ship at a time for several games together.
//!
//! One long list of tries fills the SIMD words, and keeps the CPU from waiting for memory. A game's
//! draws are the same whichever games are drawn with it.

use super::block::{Block, ROUND, Step, Ticket};
use super::{Opening, Uniform, first_bound};
use crate::base::rng::Random;
use crate::naval::board::Spots;
use crate::naval::placement::v1::alias::Throw;
use crate::naval::rules::{Layout, Rules};
use crate::naval::simd::{Draws, cpu};

/// The buffers, which serve draw after draw.
#[derive(Default)]
pub(crate) struct Tries<const N: usize> {
    /// The games that have no layout yet, and the luck of their next openings.
    waiting: Vec<usize>,
    throws: Vec<[Throw; ROUND]>,
    /// The first `live` tries of the blocks have not failed. They are in order of their slots.
    blocks: Vec<Block<N>>,
    live: usize,
    /// The live tries as they were opened, for their bounds.
    opened: Vec<Block<N>>,
    /// For each game.
    openings: Vec<[Opening; ROUND]>,
    /// For each ship after the opening and each slot, the number of the spot.
    numbers: Vec<u16>,
}

impl<const N: usize> Tries<N> {
    /// Draws a layout from each of `randoms`, unless the `rounds` of tries run out first.
    pub(super) fn draw(
        &mut self,
        table: &Uniform,
        rules: &Rules,
        rounds: &mut u32,
        randoms: &mut [Random],
        layout: &mut Layout,
        each: &mut dyn FnMut(usize, &Layout),
    ) -> bool {
        let games = randoms.len();
        self.waiting.clear();
        self.waiting.extend(0..games);
        self.throws.resize(games, Default::default());
        // The idle end of a block is worked out too, so it must name no slot of a longer draw.
        self.blocks.clear();
        self.blocks.resize(games, Block::EMPTY);
        self.opened.resize(games, Block::EMPTY);
        self.openings.resize(games, Default::default());
        self.numbers.resize(ROUND * games * rules.fleet().len(), 0);
        while !self.waiting.is_empty() && *rounds > 0 {
            *rounds -= 1;
            self.open(table, randoms);
            self.place_the_rest(table, rules, randoms);
            let (mut waiting, mut index) = (std::mem::take(&mut self.waiting), 0);
            waiting.retain(|&game| {
                while index < self.live && self.ticket(index).game() < game {
                    index += 1;
                }
                let has_won = index < self.live && self.ticket(index).game() == game;
                if has_won {
                    self.lay_out(self.ticket(index).slot as usize, table, rules, layout);
                    if table.depth > 0 {
                        layout.reorient(rules, &mut randoms[game]);
                    }
                    each(game, layout);
                }
                !has_won
            });
            self.waiting = waiting;
        }
        self.waiting.is_empty()
    }

    #[inline(always)]
    fn ticket(&self, index: usize) -> Ticket {
        self.blocks[index / ROUND].tickets[index % ROUND]
    }

    /// Starts a round for each waiting game.
    fn open(&mut self, table: &Uniform, randoms: &mut [Random]) {
        for (&game, throws) in self.waiting.iter().zip(&mut self.throws) {
            let mut random = randoms[game].clone();
            throws.fill_with(|| table.alias.throw(&mut random));
            randoms[game] = random;
        }
        for (&game, throws) in self.waiting.iter().zip(&self.throws) {
            for (opening, &throw) in self.openings[game].iter_mut().zip(throws) {
                *opening = table.alias.choice(throw);
            }
        }
        for (&game, block) in self.waiting.iter().zip(&mut self.blocks) {
            for (place, &opening) in self.openings[game].iter().enumerate() {
                block.set_free(place, table.free(opening));
                block.tickets[place].slot = (ROUND * game + place) as u32;
            }
        }
        self.live = ROUND * self.waiting.len();
    }

    /// Leaves the tries that place every ship.
    fn place_the_rest(&mut self, table: &Uniform, rules: &Rules, randoms: &mut [Random]) {
        let (later, touching) = (&rules.fleet()[table.depth..], rules.touching());
        let mut taken = 0;
        for (ship, &length) in later.iter().enumerate() {
            Step::Count.take(&mut self.blocks[..self.live.div_ceil(ROUND)], length);
            taken += 1;
            if ship == 0 || later[ship - 1] != length {
                self.set_bounds(table, length, ship);
                taken = 0;
            }
            self.draw_spots(randoms, ship, taken);
            if self.live == 0 || ship + 1 == later.len() {
                return;
            }
            Step::Place { touching }.take(&mut self.blocks[..self.live.div_ceil(ROUND)], length);
        }
    }

    fn set_bounds(&mut self, table: &Uniform, length: u8, longer_ships: usize) {
        let blocks = &mut self.blocks[..self.live.div_ceil(ROUND)];
        let opened = &mut self.opened[..blocks.len()];
        if longer_ships > 0 {
            let openings = self.openings.as_flattened();
            for (block, opened) in blocks.iter().zip(opened.iter_mut()) {
                for (place, ticket) in block.tickets.iter().enumerate() {
                    opened.set_free(place, table.free(openings[ticket.slot as usize]));
                }
            }
            Step::Count.take(opened, length);
        }
        for (block, opened) in blocks.iter_mut().zip(opened) {
            let counts = if longer_ships > 0 {
                opened.numbers
            } else {
                block.numbers
            };
            for (ticket, spots) in block.tickets.iter_mut().zip(counts) {
                ticket.bound = first_bound(spots as u32, longer_ships);
            }
        }
    }

    /// Drops each try that draws a number that no spot has.
    fn draw_spots(&mut self, randoms: &mut [Random], ship: usize, equal_ships: u32) {
        let slots = ROUND * randoms.len();
        let (numbers, blocks) = (&mut self.numbers[ship * slots..], &mut self.blocks[..]);
        let mut kept = 0;
        // A failed try is copied too and then overwritten: that is cheaper than a branch.
        for index in 0..self.live {
            let (block, place) = (&blocks[index / ROUND], index % ROUND);
            let (free, spots, ticket) = (
                block.free::<u64>(place),
                block.numbers[place],
                block.tickets[place],
            );
            let bound = ticket.bound.saturating_sub(equal_ships);
            let number = randoms[ticket.game()].index(bound.into());
            numbers[ticket.slot as usize] = number as u16;
            let (block, place) = (&mut blocks[kept / ROUND], kept % ROUND);
            block.set_free(place, free);
            (block.numbers[place], block.tickets[place]) = (number, ticket);
            kept += usize::from(number < spots);
        }
        self.live = kept;
    }

    /// The ships of a try that placed them all.
    fn lay_out(&self, slot: usize, table: &Uniform, rules: &Rules, layout: &mut Layout) {
        let openings = self.openings.as_flattened();
        layout.ships.clear();
        layout.ships.extend(table.ships(openings[slot]));
        let mut free = table.free::<N>(openings[slot]);
        cpu::accelerated(
            #[inline(always)]
            || {
                for (ship, &length) in rules.fleet()[table.depth..].iter().enumerate() {
                    let number = self.numbers[ship * openings.len() + slot];
                    let spot = Spots::within(free, length).nth(number.into());
                    free -= spot.covered().exclusion_zone(rules.touching());
                    layout.ships.push(spot.ship());
                }
            },
        );
    }
}
