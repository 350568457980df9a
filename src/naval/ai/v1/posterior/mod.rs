//! Where the ships afloat are likely to be, over all whole fleets that fit what was seen.
//!
//! Where that is affordable, the layouts are counted (`enumeration`). Where it is not, the unwounded
//! ships are estimated (`beliefs`), and the ways to explain the wounds weighed or sampled
//! (`explanations`).

mod beliefs;
mod enumeration;
mod explanations;
mod prior;

pub(crate) use enumeration::LayoutVisitor;
pub(crate) use prior::Prior;

use self::beliefs::Beliefs;
use self::explanations::Explanations;
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, Grid, Heading, SpotGrid, Spots};
use crate::naval::game::Knowledge;
use crate::naval::rules::{Rules, ShipClass};
use crate::naval::simd::cpu;

/// Enough for the wounds of any usual game, so that none allocates.
const ROOM: usize = 256;

/// The ships afloat of one length.
pub(crate) struct ClassState<const N: usize> {
    pub length: u8,
    pub afloat: u16,
    /// The legal spots that cover no wound, and those that do.
    pub clear: Spots<N>,
    pub wounding: Spots<N>,
    /// The expected number of ships on each clear spot.
    pub untouched: SpotGrid<N>,
    /// How much the prior favours each spot.
    prior: SpotGrid<N>,
    /// The cells of each spot, by heading and by the grid index of its bow.
    spot_cells: [Vec<Bitboard<N>>; 2],
}

impl<const N: usize> ClassState<N> {
    fn new(rules: &Rules, class: ShipClass, prior: SpotGrid<N>) -> Self {
        let clear = Spots::within(rules.board(), class.length);
        let mut spot_cells = [(); 2].map(|()| vec![Bitboard::EMPTY; Grid::<N>::LEN]);
        for spot in clear.each() {
            spot_cells[spot.heading() as usize][spot.bows().first_index()] = spot.covered();
        }
        ClassState {
            length: class.length,
            afloat: class.ships,
            clear,
            wounding: clear.without(clear),
            untouched: Grid::pair(0.0),
            prior,
            spot_cells,
        }
    }

    fn position(classes: &[Self], length: u8) -> usize {
        classes.partition_point(|class| class.length > length)
    }
}

/// A spot that covers a wound, and the chance that a ship afloat lies on it.
#[derive(Clone, Copy)]
pub(crate) struct WoundedSpot {
    pub class: usize,
    pub heading: Heading,
    /// The grid index of its bow.
    pub at: usize,
    pub chance: f32,
}

pub(crate) struct Posterior<const N: usize> {
    /// The most layouts that are counted for one shot.
    effort: u32,
    /// Whether every class sends its messages after every shot.
    pub is_thorough: bool,
    /// Longest first.
    classes: Vec<ClassState<N>>,
    /// For each open cell, the chance that a wounded ship lies on it.
    pub wounded: Grid<N>,
    /// What makes up those chances.
    wounded_spots: Vec<WoundedSpot>,
    /// The number of layouts, weighed by the prior, if they were counted.
    pub layouts: Option<f32>,
    beliefs: Beliefs<N>,
    explanations: Explanations<N>,
    placed: Vec<Spots<N>>,
    chances: Grid<N>,
    scratch: Grid<N>,
}

impl<const N: usize> Posterior<N> {
    pub fn new(rules: &Rules, prior: Option<&Prior>, effort: u32) -> Self {
        let weights = |index| prior.map_or_else(|| Grid::pair(1.0), |prior| prior.of_class(index));
        let state = |(index, &class)| ClassState::new(rules, class, weights(index));
        let mut classes: Vec<_> = rules.classes().iter().enumerate().map(state).collect();
        Posterior {
            effort,
            is_thorough: !rules.tells_as_usual(),
            beliefs: Beliefs::new(rules, &mut classes),
            classes,
            wounded: Grid::filled(0.0),
            wounded_spots: Vec::with_capacity(ROOM),
            layouts: None,
            explanations: Explanations::new(rules),
            placed: Vec::with_capacity(rules.fleet().len()),
            chances: Grid::filled(0.0),
            scratch: Grid::filled(0.0),
        }
    }

    /// Forgets the last game.
    pub fn reset(&mut self) {
        self.beliefs.reset();
    }

    /// The classes that have a ship afloat, longest first.
    #[inline(always)]
    pub fn afloat(&self) -> impl Iterator<Item = &ClassState<N>> {
        self.classes.iter().filter(|class| class.afloat > 0)
    }

    /// Longest first, with those that have sunk.
    #[inline(always)]
    pub fn classes(&self) -> &[ClassState<N>] {
        &self.classes
    }

    /// Each with its cells.
    #[inline(always)]
    pub fn wounded_spots(&self) -> impl Iterator<Item = (WoundedSpot, Bitboard<N>)> {
        let cells =
            |it: &WoundedSpot| self.classes[it.class].spot_cells[it.heading as usize][it.at];
        self.wounded_spots.iter().map(move |it| (*it, cells(it)))
    }

    /// Leaves out what a shot at `cell` will find, so that the rest of its salvo looks elsewhere.
    /// A wounded ship keeps its other cells, since each of them needs a shot.
    pub fn discount(&mut self, cell: Bitboard<N>) {
        self.wounded.values_mut()[cell.first_index()] = 0.0;
        for class in self.classes.iter_mut().filter(|it| it.afloat > 0) {
            let crossed = class.clear.through(cell);
            class.clear = class.clear.without(crossed);
            for heading in Heading::BOTH {
                let chances = class.untouched[heading as usize].values_mut();
                crossed
                    .along(heading)
                    .for_each_index(|at| chances[at] = 0.0);
            }
        }
    }

    pub fn update(&mut self, known: &Knowledge<N>, random: &mut Random) {
        cpu::accelerated(
            #[inline(always)]
            || self.compute(known, random),
        );
    }

    #[inline(always)]
    fn compute(&mut self, known: &Knowledge<N>, random: &mut Random) {
        for class in &mut self.classes {
            class.afloat = known.afloat(class.length);
            if class.afloat > 0 {
                [class.clear, class.wounding] = known.legal_spots(class.length);
            }
        }
        if self.is_affordable(known) {
            self.layouts = Some(self.count(known, &mut ()));
            return;
        }
        self.layouts = None;
        self.wounded.clear();
        self.wounded_spots.clear();
        let (beliefs, classes) = (&mut self.beliefs, &mut self.classes);
        beliefs.update(
            classes,
            known.last.is_some_and(|shot| shot.sunk_length.is_some()) || self.is_thorough,
        );
        let found = (&mut self.wounded, &mut self.wounded_spots);
        (self.explanations).add_chances(known, classes, beliefs, random, found);
        for (index, class) in classes.iter_mut().enumerate() {
            if class.afloat == 0 {
                continue;
            }
            let ships = f64::from(class.afloat) - self.explanations.wounded_ships[index];
            let scale = ships.max(0.0) as f32 * beliefs.share(index);
            for &heading in Heading::of_length(class.length) {
                class.untouched[heading as usize].update(|weight| weight * scale);
            }
        }
    }

    /// Each open cell's chance of holding a ship.
    #[inline(always)]
    pub fn chances(&mut self) -> &Grid<N> {
        self.chances.clear();
        for class in self.classes.iter().filter(|it| it.afloat > 0) {
            (self.chances).add_spots(&class.untouched, class.length, 0, &mut self.scratch);
        }
        // An estimate of the untouched ships knows nothing of where the wounded ones reach.
        let crowding = if self.layouts.is_some() { 0.0 } else { 1.0 };
        self.chances.merge(&self.wounded, |untouched, wounded| {
            untouched * (1.0 - crowding * wounded) + wounded
        });
        &self.chances
    }

    /// The likeliest of the `open` cells.
    pub fn likeliest(&mut self, open: Bitboard<N>) -> Bitboard<N> {
        cpu::accelerated(
            #[inline(always)]
            || {
                self.chances();
                self.chances.best(open, &mut self.scratch)
            },
        )
    }
}
