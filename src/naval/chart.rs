//! All that a shooter knows of the enemy's waters. It is built from the answers to its shots
//! alone, so nothing that reads it can cheat.

use super::bitboard::Bitboard;
use super::cell::MOST_SIDE;
use super::event::ShotResult;
use super::rules::Rules;
use super::ship::Heading;
use super::spots::Spots;
use super::view::Shot;
use super::wrecks::{Deduction, Wrecks};

#[derive(Clone, Debug)]
pub(super) struct Chart<const N: usize> {
    pub rules: Rules,
    pub board: Bitboard<N>,
    /// The cells neither shot nor marked.
    pub open: Bitboard<N>,
    /// The hits not known to belong to a sunk ship.
    pub wounded: Bitboard<N>,
    pub wrecks: Wrecks<N>,
    pub last: Option<Shot>,
    /// How many ships of each length are afloat.
    afloat: [u16; MOST_SIDE as usize + 1],
    long_afloat: u16,
}

impl<const N: usize> Chart<N> {
    pub fn new(rules: &Rules, deduction: Deduction) -> Self {
        let mut chart = Chart {
            rules: rules.clone(),
            board: rules.board(),
            open: Bitboard::EMPTY,
            wounded: Bitboard::EMPTY,
            wrecks: Wrecks::new(deduction, rules.fleet().len()),
            last: None,
            afloat: Default::default(),
            long_afloat: 0,
        };
        chart.wipe();
        chart
    }

    /// Forgets the last game.
    #[inline(always)]
    pub fn wipe(&mut self) {
        (self.open, self.wounded, self.last) = (self.board, Bitboard::EMPTY, None);
        self.wrecks.clear();
        for class in self.rules.classes() {
            self.afloat[usize::from(class.length)] = class.ships;
        }
        self.long_afloat = self.rules.fleet().len() as u16 - self.afloat[1];
    }

    #[inline(always)]
    pub fn afloat(&self, length: u8) -> u16 {
        self.afloat[usize::from(length)]
    }

    /// Whether a ship longer than one cell is afloat.
    #[inline(always)]
    pub fn has_long_ship(&self) -> bool {
        self.long_afloat > 0
    }

    /// Where a ship afloat of this length could lie: the spots that cover no wound, and the rest.
    #[inline(always)]
    pub fn legal_spots(&self, length: u8) -> [Spots<N>; 2] {
        let (open, wounded, touching) = (self.open, self.wounded, self.rules.touching());
        let clear = Spots::within(open - wounded.berth(touching), length);
        if wounded.is_empty() {
            return [clear, clear.without(clear)];
        }
        let free = if touching {
            open | wounded
        } else {
            (open | wounded) - wounded.corners()
        };
        // A ship that was hit on every cell would have sunk.
        let mut wounding = Spots::within(free, length).through(wounded).through(open);
        if !touching {
            for (bows, heading) in [
                (&mut wounding.across, Heading::Across),
                (&mut wounding.down, Heading::Down),
            ] {
                let past_the_stern = (0..length).fold(wounded, |cells, _| cells.back(heading));
                *bows -= past_the_stern | wounded.ahead(heading);
            }
        }
        [clear, wounding]
    }

    /// Enters the answer to a shot. Returns the water that it marks for free.
    #[inline(always)]
    pub fn note(&mut self, shot: Shot) -> Bitboard<N> {
        let cell = Bitboard::of_cell(shot.cell);
        self.last = Some(shot);
        self.open -= cell;
        if shot.result != ShotResult::Miss {
            self.wounded |= cell;
        }
        let Some(length) = shot.sunk_length else {
            return Bitboard::EMPTY;
        };
        self.afloat[usize::from(length)] -= 1;
        self.long_afloat -= u16::from(length > 1);
        let Some(ship) = shot.sunk_ship.map(Bitboard::of_ship) else {
            self.wounded = self.wrecks.sink(cell, length, self.wounded);
            return Bitboard::EMPTY;
        };
        let marked = self.open & ship.berth(self.rules.touching());
        self.wounded -= ship;
        self.open -= marked;
        marked
    }
}
