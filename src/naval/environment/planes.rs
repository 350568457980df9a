//! What a shooter knows, as the numbers that a learner is shown.

use crate::naval::board::{Bitboard, Cell};
use crate::naval::game::{Knowledge, ShotResult};
use crate::naval::rules::Rules;

/// Water, wounded cells, cells of sunk ships, and then a cell for each ship of the fleet.
pub const PLANES: usize = 4;

/// One game's observation and its mask of open cells, both in reading order.
pub struct Planes<'a> {
    pub observation: &'a mut [u8],
    pub mask: &'a mut [u8],
}

/// What some [`Planes`] show, so that a step writes only the cells that changed.
#[derive(Clone, Copy)]
pub struct Shown<const N: usize>([Bitboard<N>; 3]);

impl Planes<'_> {
    /// Shows a game before its first shot.
    pub fn clear<const N: usize>(&mut self, rules: &Rules) -> Shown<N> {
        self.observation.fill(0);
        self.observation[3 * self.mask.len()..][..rules.fleet().len()].fill(1);
        self.mask.fill(1);
        Shown([Bitboard::EMPTY; 3])
    }

    /// Adds the last shot, which was this action. Unless it sank a ship, only its own cell changed.
    #[inline(always)]
    pub fn show_shot<const N: usize>(
        &mut self,
        action: usize,
        shown: &mut Shown<N>,
        known: &Knowledge<N>,
    ) {
        let Some(shot) = known.last.filter(|shot| shot.sunk_length.is_none()) else {
            return self.update(shown, known);
        };
        let plane = usize::from(shot.result == ShotResult::Hit);
        self.observation[plane * self.mask.len() + action] = 1;
        self.mask[action] = 0;
        shown.0[plane].insert(shot.cell);
    }

    #[inline(always)]
    pub fn update<const N: usize>(&mut self, shown: &mut Shown<N>, known: &Knowledge<N>) {
        let (cells, width) = (self.mask.len(), usize::from(known.rules.width()));
        let water = known.board - known.open - known.hits;
        let now = [water, known.wounded, known.hits - known.wounded];
        for (plane, (now, before)) in now.into_iter().zip(shown.0).enumerate() {
            for cell in (now ^ before).cells() {
                let index = usize::from(cell.row()) * width + usize::from(cell.column());
                self.observation[plane * cells + index] ^= 1;
                self.mask[index] = 0;
            }
        }
        shown.0 = now;
        self.show_fleet(known);
    }

    /// Of the ships of one length, those that are afloat come first.
    fn show_fleet<const N: usize>(&mut self, known: &Knowledge<N>) {
        let mut ships = self.observation[3 * self.mask.len()..].iter_mut();
        for class in known.rules.classes() {
            for (place, ship) in (0..class.ships).zip(&mut ships) {
                *ship = u8::from(place < known.afloat(class.length));
            }
        }
    }
}

pub fn shape(rules: &Rules) -> [usize; 3] {
    [PLANES, rules.height().into(), rules.width().into()]
}

/// The cell of an action, which counts the cells in reading order.
pub fn cell_of(action: usize, rules: &Rules) -> Option<Cell> {
    let width = usize::from(rules.width());
    let cell = Cell::new((action % width) as u8, (action / width).try_into().ok()?)?;
    rules.holds(cell).then_some(cell)
}
