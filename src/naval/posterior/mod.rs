//! Where the ships afloat are likely to be, over all whole fleets that fit what was seen.
//!
//! Where that is affordable, the layouts are counted (`census`). Where it is not, the unwounded
//! ships are estimated (`beliefs`), and the ways to explain the wounds weighed or sampled
//! (`suspects`).

mod beliefs;
mod census;
mod prior;
mod suspects;

pub(super) use census::Clerk;
pub(super) use prior::Prior;

use self::beliefs::Beliefs;
use self::suspects::Suspects;
use super::bitboard::Bitboard;
use super::chart::Chart;
use super::cpu;
use super::field::{Field, SpotField};
use super::rules::{Class, Rules};
use super::ship::Heading;
use super::spots::Spots;
use crate::base::rng::Random;

/// The ships afloat of one length.
pub(super) struct Squadron<const N: usize> {
    pub length: u8,
    pub afloat: u16,
    /// The legal spots that cover no wound, and those that do.
    pub clear: Spots<N>,
    pub wounding: Spots<N>,
    /// The expected number of ships on each clear spot.
    pub untouched: SpotField<N>,
    /// How much the prior favours each spot.
    favour: SpotField<N>,
    /// The cells of each spot, by heading and by the place of its bow.
    hulls: [Vec<Bitboard<N>>; 2],
}

impl<const N: usize> Squadron<N> {
    fn new(rules: &Rules, class: Class, favour: SpotField<N>) -> Self {
        let clear = Spots::within(rules.board(), class.length);
        let mut hulls = [(); 2].map(|()| vec![Bitboard::EMPTY; Field::<N>::LEN]);
        for spot in clear.each() {
            hulls[spot.heading() as usize][spot.bows().first_place()] = spot.covered();
        }
        Squadron {
            length: class.length,
            afloat: class.ships,
            clear,
            wounding: clear.without(clear),
            untouched: Field::pair(0.0),
            favour,
            hulls,
        }
    }

    fn position(squadrons: &[Self], length: u8) -> usize {
        squadrons.partition_point(|squadron| squadron.length > length)
    }
}

pub(super) struct Posterior<const N: usize> {
    /// The most layouts that are counted for one shot.
    effort: u32,
    /// Longest first.
    squadrons: Vec<Squadron<N>>,
    /// For each open cell, the chance that a wounded ship lies on it.
    pub wounded: Field<N>,
    /// The number of layouts, weighed by the prior, if they were counted.
    pub layouts: Option<f32>,
    beliefs: Beliefs<N>,
    suspects: Suspects<N>,
    placed: Vec<Spots<N>>,
    chances: Field<N>,
    scratch: Field<N>,
}

impl<const N: usize> Posterior<N> {
    pub fn new(rules: &Rules, prior: Option<&Prior>, effort: u32) -> Self {
        let favour = |index| prior.map_or_else(|| Field::pair(1.0), |prior| prior.of_class(index));
        let squadron = |(index, &class)| Squadron::new(rules, class, favour(index));
        let mut squadrons: Vec<_> = rules.classes().iter().enumerate().map(squadron).collect();
        Posterior {
            effort,
            beliefs: Beliefs::new(rules, &mut squadrons),
            squadrons,
            wounded: Field::filled(0.0),
            layouts: None,
            suspects: Suspects::new(rules),
            placed: Vec::with_capacity(rules.fleet().len()),
            chances: Field::filled(0.0),
            scratch: Field::filled(0.0),
        }
    }

    /// Forgets the last game.
    pub fn reset(&mut self) {
        self.beliefs.reset();
    }

    /// The squadrons that have a ship afloat, longest first.
    #[inline(always)]
    pub fn afloat(&self) -> impl Iterator<Item = &Squadron<N>> {
        self.squadrons.iter().filter(|squadron| squadron.afloat > 0)
    }

    pub fn update(&mut self, chart: &Chart<N>, random: &mut Random) {
        cpu::accelerated(
            #[inline(always)]
            || self.work_out(chart, random),
        );
    }

    #[inline(always)]
    fn work_out(&mut self, chart: &Chart<N>, random: &mut Random) {
        for squadron in &mut self.squadrons {
            squadron.afloat = chart.afloat(squadron.length);
            if squadron.afloat > 0 {
                [squadron.clear, squadron.wounding] = chart.legal_spots(squadron.length);
            }
        }
        if self.is_affordable(chart) {
            self.layouts = Some(self.count(chart, &mut ()));
            return;
        }
        self.layouts = None;
        self.wounded.clear();
        let (beliefs, squadrons) = (&mut self.beliefs, &mut self.squadrons);
        beliefs.update(
            squadrons,
            chart.last.is_some_and(|shot| shot.sunk_length.is_some()),
        );
        (self.suspects).blame(chart, squadrons, beliefs, random, &mut self.wounded);
        for (index, squadron) in squadrons.iter_mut().enumerate() {
            if squadron.afloat == 0 {
                continue;
            }
            let ships = f64::from(squadron.afloat) - self.suspects.casualties[index];
            let scale = ships.max(0.0) as f32 * beliefs.share(index);
            for &heading in Heading::of_length(squadron.length) {
                squadron.untouched[heading as usize].update(|weight| weight * scale);
            }
        }
    }

    /// Each open cell's chance of holding a ship.
    #[inline(always)]
    pub fn chances(&mut self) -> &Field<N> {
        self.chances.clear();
        for squadron in self.squadrons.iter().filter(|it| it.afloat > 0) {
            (self.chances).add_spots(&squadron.untouched, squadron.length, 0, &mut self.scratch);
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
