//! All that a shooter knows of the enemy's board. It is built from the answers to its shots
//! alone, so nothing that reads it can cheat.

use super::{AmbiguousSinking, Deduction, Shot, ShotResult, Sinkings};
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::naval::board::{Bitboard, Cell, Heading, MAX_SIDE, Ship, Spots};
use crate::naval::rules::Rules;

#[derive(Clone, Debug)]
pub(crate) struct Knowledge<const N: usize> {
    pub rules: Rules,
    pub board: Bitboard<N>,
    /// The cells neither shot nor marked.
    pub open: Bitboard<N>,
    /// The hits not known to belong to a sunk ship.
    pub wounded: Bitboard<N>,
    pub hits: Bitboard<N>,
    pub shots: u16,
    pub sinkings: Sinkings<N>,
    pub last: Option<Shot>,
    /// How many salvos were fired, and the shots of the last.
    pub salvos: u16,
    pub last_salvo: Vec<Shot>,
    /// How many ships of each length are afloat.
    afloat: [u16; MAX_SIDE as usize + 1],
    long_afloat: u16,
}

impl<const N: usize> Knowledge<N> {
    pub fn new(rules: &Rules, deduction: Deduction) -> Self {
        let mut known = Knowledge {
            rules: rules.clone(),
            board: rules.board(),
            open: Bitboard::EMPTY,
            wounded: Bitboard::EMPTY,
            hits: Bitboard::EMPTY,
            shots: 0,
            sinkings: Sinkings::new(deduction),
            last: None,
            salvos: 0,
            last_salvo: Vec::new(),
            afloat: Default::default(),
            long_afloat: 0,
        };
        known.reset();
        known
    }

    /// Forgets the last game.
    #[inline(always)]
    pub fn reset(&mut self) {
        (self.open, self.wounded, self.last) = (self.board, Bitboard::EMPTY, None);
        (self.hits, self.shots, self.salvos) = (Bitboard::EMPTY, 0, 0);
        self.last_salvo.clear();
        self.sinkings.clear();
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
        let clear = Spots::within(open - wounded.exclusion_zone(touching), length);
        if wounded.is_empty() {
            return [clear, clear.without(clear)];
        }
        let free = if touching {
            open | wounded
        } else {
            (open | wounded) - wounded.corners()
        };
        let mut wounding = Spots::within(free, length).through(wounded);
        if self.rules.announces_sinkings() {
            // A ship that was hit on every cell would have been told as sunk.
            wounding = wounding.through(open);
        } else if length == 1 && !touching {
            wounding.across -= wounded.sides();
        }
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

    /// Says why `cell` may not be shot, if it may not.
    #[inline(always)]
    pub fn check_shot(&self, cell: Cell) -> Result<(), Problem> {
        match self.open.contains(cell) {
            true => Ok(()),
            false => Err(illegal_shot(cell, &self.rules)),
        }
    }

    /// Says why these cells may not be a salvo of so many shots, if they may not.
    pub fn check_salvo(&self, cells: &[Cell], shots: usize) -> Result<(), Problem> {
        let mut named = Bitboard::<N>::EMPTY;
        for &cell in cells {
            self.check_shot(cell)?;
            if named.contains(cell) {
                return Err(Problem::new(format!("named {cell} twice in one salvo")));
            }
            named.insert(cell);
        }
        match cells.len() {
            count if count == shots => Ok(()),
            count => Err(Problem::new(format!(
                "named {} for a salvo of {shots}",
                counted(count as u64, "cell")
            ))),
        }
    }

    /// Whether a legal fleet of these ships agrees with all that is known.
    pub fn admits(&self, ships: &[Ship]) -> bool {
        let mut afloat = [0; MAX_SIDE as usize + 1];
        for &ship in ships {
            let cells = Bitboard::of_ship(ship);
            if !(cells - self.hits).is_empty() {
                afloat[usize::from(ship.length)] += 1;
                if !(cells - self.open - self.wounded).is_empty() {
                    return false;
                }
            }
        }
        let is_explained = |sinking: &AmbiguousSinking<N>| {
            (sinking.candidates.each()).any(|spot| ships.contains(&spot.ship()))
        };
        (afloat == self.afloat || !self.rules.announces_sinkings())
            && (self.hits - Bitboard::of_ships(ships)).is_empty()
            && self.sinkings.ambiguous().iter().all(is_explained)
    }

    /// Enters the answer to a shot. Returns the water that it marks for free.
    #[inline(always)]
    pub fn record(&mut self, shot: Shot) -> Bitboard<N> {
        self.last = Some(shot);
        self.shots += 1;
        self.open.remove(shot.cell);
        if shot.result != ShotResult::Miss {
            self.wounded.insert(shot.cell);
            self.hits.insert(shot.cell);
        }
        let Some(length) = shot.sunk_length else {
            return Bitboard::EMPTY;
        };
        self.strike_off(length);
        let Some(ship) = shot.sunk_ship.map(Bitboard::of_ship) else {
            let cell = Bitboard::of_cell(shot.cell);
            self.wounded = self.sinkings.sink(cell, length, self.wounded);
            return Bitboard::EMPTY;
        };
        self.add_wreck(ship)
    }

    /// Takes the ship on these wounds as sunk, though that was not announced.
    pub fn take_as_sunk(&mut self, ship: Bitboard<N>) {
        self.strike_off(ship.len() as u8);
        self.add_wreck(ship);
    }

    #[inline(always)]
    fn strike_off(&mut self, length: u8) {
        self.afloat[usize::from(length)] -= 1;
        self.long_afloat -= u16::from(length > 1);
    }

    #[inline(always)]
    fn add_wreck(&mut self, ship: Bitboard<N>) -> Bitboard<N> {
        let marked = self.open & ship.exclusion_zone(self.rules.touching());
        self.wounded -= ship;
        self.open -= marked;
        marked
    }
}

#[cold]
fn illegal_shot(cell: Cell, rules: &Rules) -> Problem {
    Problem::new(if rules.holds(cell) {
        format!("shot at {cell}, which was already shot or marked as water")
    } else {
        format!("shot at {cell}, which is off the board")
    })
}
