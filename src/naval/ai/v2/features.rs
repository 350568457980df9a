//! The cells that the first revision scores best, and what the network is told of them.
//!
//! Every figure is the same in each of the board's mirror images, and is scaled to lie near 1.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::soft_cover::SoftCover;
use crate::base::layer::{greater, lesser};
use crate::naval::ai::v1::posterior::{ClassState, Posterior};
use crate::naval::ai::v1::{GrandAdmiral, Matching};
use crate::naval::board::{Bitboard, Cell, Grid, Heading, SpotGrid, offsets};
use crate::naval::game::Knowledge;
use crate::naval::rules::Rules;

/// The lengths of ship in a fleet that a network plays against.
const CLASSES: usize = 4;
pub const SHORTLIST: usize = 20;
/// Those of a cell come first, and then those of each class on it.
const OF_CELL: usize = 26;
const OF_CLASS: usize = 12;
pub const FEATURES: usize = OF_CELL + CLASSES * OF_CLASS;
const OF_POSITION: usize = 16;
const OF_CLASS_IN_POSITION: usize = 9;
/// It ends with the features of the first candidate.
pub const CONTEXT: usize = OF_POSITION + CLASSES * OF_CLASS_IN_POSITION + FEATURES;
/// The misses that a cell saves for each unit of the first revision's score, and of the network's output.
const FIRST_SCORE_WEIGHT: f32 = 0.3;
const OUTPUT_WEIGHT: f32 = 0.02;
const COVER_ROUNDS: usize = 6;
/// No figure is larger, even where the posterior is far off.
const MOST: f32 = 8.0;
/// Keeps quotients finite.
const TINY: f32 = 1e-6;

/// The neighbours at the sides, at the corners, and two rows or columns away.
const RINGS: [[[i8; 2]; 4]; 3] = [
    [[1, 0], [-1, 0], [0, 1], [0, -1]],
    [[1, 1], [-1, -1], [-1, 1], [1, -1]],
    [[2, 0], [-2, 0], [0, 2], [0, -2]],
];

pub type Features = [f32; FEATURES];
pub type Context = [f32; CONTEXT];

#[derive(Clone)]
pub struct Candidate {
    pub cell: Cell,
    base: f32,
    /// That the shot hits, and that it sinks a ship.
    pub chances: [f32; 2],
    pub features: Features,
}

impl Candidate {
    /// The misses that it saves, given the network's output for it. Only differences mean anything.
    #[inline(always)]
    pub fn gain(&self, output: f32) -> f32 {
        self.base + OUTPUT_WEIGHT * output
    }
}

/// The first revision's best cell comes first.
#[derive(Clone)]
pub struct Shortlist {
    pub context: Context,
    pub candidates: ArrayVec<Candidate, SHORTLIST>,
}

impl Shortlist {
    /// Leaves each candidate only what sets it apart from the first.
    #[inline(always)]
    fn centre(&mut self) {
        let first = self.candidates[0].features;
        self.context[CONTEXT - FEATURES..].copy_from_slice(&first);
        let bounded = |value| lesser(greater(value, -MOST), MOST);
        for value in &mut self.context {
            *value = bounded(*value);
        }
        for candidate in &mut self.candidates {
            candidate.chances = candidate.chances.map(|it| lesser(greater(it, 0.0), 1.0));
            for (value, first) in candidate.features.iter_mut().zip(first) {
                *value = bounded(*value - first);
            }
        }
    }

    /// Sets one feature of every candidate, from its grid index.
    #[inline(always)]
    fn set<const N: usize>(&mut self, feature: usize, value: impl Fn(usize) -> f32) {
        for candidate in &mut self.candidates {
            candidate.features[feature] = value(Grid::<N>::index(candidate.cell));
        }
    }
}

pub struct Surveyor<const N: usize> {
    pub shortlist: Shortlist,
    /// By class, each set of diagonals that crosses every spot once.
    diagonals: Vec<Vec<Bitboard<N>>>,
    ranked: Vec<(Reverse<u32>, Cell)>,
    matching: Matching<N>,
    cover: SoftCover<N>,
    chances: Grid<N>,
    /// 1 on each open cell.
    open: Grid<N>,
    /// A class's chance on each cell.
    on: Grid<N>,
    /// The sum of those, each as a share of its highest.
    on_any: Grid<N>,
    /// The ships that border each cell: all those unwounded, and those of them that are longer than 1.
    bordering: [Grid<N>; 2],
    sums: Grid<N>,
    spots: SpotGrid<N>,
    scratch: Grid<N>,
}

impl<const N: usize> Surveyor<N> {
    pub fn new(rules: &Rules) -> Self {
        assert_eq!(rules.classes().len(), CLASSES);
        Surveyor {
            shortlist: Shortlist {
                context: [0.0; CONTEXT],
                candidates: ArrayVec::new(),
            },
            diagonals: rules
                .classes()
                .iter()
                .map(|it| rules.diagonals(it.length))
                .collect(),
            ranked: Vec::with_capacity(rules.cell_count().into()),
            matching: Matching::new(),
            cover: SoftCover::new(),
            chances: Grid::filled(0.0),
            open: Grid::filled(0.0),
            on: Grid::filled(0.0),
            on_any: Grid::filled(0.0),
            bordering: Grid::pair(0.0),
            sums: Grid::filled(0.0),
            spots: Grid::pair(0.0),
            scratch: Grid::filled(0.0),
        }
    }

    /// Makes the shortlist from the `possible` cells, which `first` has just scored.
    #[inline(always)]
    pub fn survey(
        &mut self,
        known: &Knowledge<N>,
        first: &mut GrandAdmiral<N>,
        possible: Bitboard<N>,
    ) {
        self.chances.set_masked(first.posterior.chances(), possible);
        self.open.clear();
        self.open.add_on(known.open, 1.0);
        self.list(known, &first.scores, possible);
        let posterior = &first.posterior;
        let round_wounds = self.describe_wounds(known, posterior);
        self.bordering.iter_mut().for_each(Grid::clear);
        self.on_any.clear();
        let mut scales = [0.0; CLASSES];
        for (index, class) in posterior.classes().iter().enumerate() {
            if class.afloat > 0 {
                scales[index] = self.describe_class(index, class);
            }
        }
        let shots_to_cover = self.describe_joint_cover(posterior, scales);
        self.sums
            .set_merged(&self.chances, &self.chances, |one, other| one * other);
        let collisions = self.sums.total();
        let unbordered = [0, 1].map(
            #[inline(always)]
            |which| self.describe_borders(which),
        );
        self.sums.set_masked(&posterior.wounded, known.open);
        self.shortlist.context[..OF_POSITION].copy_from_slice(&[
            self.chances.top(),
            self.sums.top(),
            self.sums.total() / 2.0,
            known.wounded.len().min(6) as f32 / 3.0,
            f32::from(known.wounded.is_empty()),
            known.open.len() as f32 / 50.0 - 1.0,
            possible.len() as f32 / 50.0 - 1.0,
            known.hits.len() as f32 / 10.0 - 1.0,
            f32::from(posterior.layouts.is_some()),
            known.sinkings.ambiguous().len() as f32,
            collisions / 3.0,
            shots_to_cover / 20.0,
            round_wounds / 4.0,
            (known.open - possible).len() as f32 / 4.0,
            unbordered[0] / 10.0 - 1.0,
            unbordered[1] / 10.0 - 1.5,
        ]);
        self.shortlist.centre();
    }

    /// Picks the candidates, and sets what depends on no one class.
    #[inline(always)]
    fn list(&mut self, known: &Knowledge<N>, scores: &Grid<N>, possible: Bitboard<N>) {
        // Positive numbers are in the order of their bits.
        let ranked = |cell| (Reverse(scores.at(cell).max(0.0).to_bits()), cell);
        self.ranked.clear();
        self.ranked.extend(possible.cells().map(ranked));
        self.ranked.sort_unstable();
        let (best, top) = (scores.at(self.ranked[0].1), self.chances.top() + TINY);
        let (width, height) = (known.rules.width(), known.rules.height());
        self.shortlist.context = [0.0; CONTEXT];
        self.shortlist.candidates.clear();
        for &(_, cell) in self.ranked.iter().take(SHORTLIST) {
            let (at, chance) = (Grid::<N>::index(cell), self.chances.at(cell));
            let behind = lesser(greater((scores.at(cell) - best) / top, -1.0), 0.0);
            let to_rim = [
                cell.column().min(width - 1 - cell.column()),
                cell.row().min(height - 1 - cell.row()),
            ];
            let mut features = [0.0; FEATURES];
            features[..5].copy_from_slice(&[
                2.0 * chance,
                3.0 * (chance / top - 0.8),
                3.0 * behind,
                f32::from(to_rim[0].min(to_rim[1])) / 2.0 - 1.0,
                f32::from(to_rim[0].max(to_rim[1])) / 2.0 - 1.0,
            ]);
            for (index, ring) in RINGS.iter().enumerate() {
                let (mut open, mut chances) = (0.0, 0.0);
                for &[columns, rows] in ring {
                    if cell.column().wrapping_add_signed(columns) < width {
                        open += self.open.beside(at, [columns, rows]);
                        chances += self.chances.beside(at, [columns, rows]);
                    }
                }
                features[5 + index] = open / 2.0 - 1.0;
                features[8 + index] = chances / top - 2.0;
            }
            self.shortlist.candidates.push(Candidate {
                cell,
                base: FIRST_SCORE_WEIGHT * behind,
                chances: [chance, 0.0],
                features,
            });
        }
    }

    /// Returns about how many open cells are water that borders none of those ships.
    #[inline(always)]
    fn describe_borders(&mut self, which: usize) -> f32 {
        self.sums
            .set_merged(&self.bordering[which], &self.chances, |ships, chance| {
                (1.0 - chance) / (1.0 + ships * (1.0 + ships * (0.7 + 0.4 * ships)))
            });
        self.sums.merge(&self.open, |share, open| share * open);
        let shares = self.sums.values();
        self.shortlist
            .set::<N>(24 + which, |at| 5.0 * shares[at] - 1.5);
        self.sums.total()
    }

    /// Returns the open water that is expected round the wounded ships.
    #[inline(always)]
    fn describe_wounds(&mut self, known: &Knowledge<N>, posterior: &Posterior<N>) -> f32 {
        let mut all_water = 0.0;
        for (spot, cells) in posterior.wounded_spots() {
            let (halo, unhit) = (cells.halo() & known.open, (cells & known.open).len() as f32);
            let water = halo.len() as f32 - unhit;
            all_water += spot.chance * water;
            for Candidate {
                cell,
                chances,
                features,
                ..
            } in &mut self.shortlist.candidates
            {
                if cells.contains(*cell) {
                    chances[1] += spot.chance * f32::from(unhit == 1.0);
                    features[11] += 2.0 * spot.chance;
                    features[12] = 2.0 * chances[1];
                    features[13] += spot.chance * water / 4.0;
                    features[14] += spot.chance * unhit;
                    features[OF_CELL + spot.class * OF_CLASS] += 3.0 * spot.chance;
                } else if halo.contains(*cell) {
                    features[15] += spot.chance;
                }
            }
        }
        let beside = [
            known.wounded.sides(),
            known.wounded.corners(),
            (known.hits - known.wounded).sides(),
        ];
        for candidate in &mut self.shortlist.candidates {
            for (index, cells) in beside.iter().enumerate() {
                candidate.features[16 + index] = f32::from(cells.contains(candidate.cell));
            }
        }
        all_water
    }

    /// Of its unwounded ships. Returns what makes their highest chance on a cell 1, unless it is tiny.
    #[inline(always)]
    fn describe_class(&mut self, index: usize, class: &ClassState<N>) -> f32 {
        let (first, length) = (OF_CELL + index * OF_CLASS, class.length);
        let (list, scratch) = (&mut self.shortlist, &mut self.scratch);
        self.on.clear();
        self.on.add_spots(&class.untouched, length, 0, scratch);
        let (top, on) = (self.on.top(), self.on.values());
        let scale = 1.0 / (top + 0.002);
        self.on_any.merge(&self.on, |any, on| any + scale * on);
        list.set::<N>(first + 1, |at| 8.0 * on[at]);
        list.set::<N>(first + 2, |at| 2.0 * (scale * on[at] - 0.6));

        self.sums.clear();
        self.sums.add_spots(&class.untouched, length, 1, scratch);
        self.sums.merge(&self.on, |near, on| near - on);
        list.set::<N>(first + 3, |at| 4.0 * self.sums.values()[at] - 1.0);
        for all in &mut self.bordering[..1 + usize::from(length > 1)] {
            all.merge(&self.sums, |all, near| all + near);
        }
        self.sums.merge(&self.open, |near, open| near * open);
        let water = self.sums.total();
        self.sums
            .set_merged(&self.on, &self.on, |one, other| one * other);
        let focus = self.sums.total();
        self.sums.clear();
        let across = offsets([1, 1], Heading::Across.extent(length), 0);
        self.sums.add_box(&class.untouched[0], &across, scratch);
        list.set::<N>(first + 4, |at| {
            scale * (2.0 * self.sums.values()[at] - on[at]).abs()
        });

        // The means, over the spots on a cell, of the open cells round them, of the chances round
        // them, and of the chances on them.
        let chance_scale = 1.0 / (self.chances.top() + TINY);
        let around = 3.0 * (f32::from(length) + 2.0);
        for (feature, source, reach, scale) in [
            (5, &self.open, 1, 4.0 / around),
            (6, &self.chances, 1, 4.0 * chance_scale / around),
            (7, &self.chances, 0, 3.0 * chance_scale / f32::from(length)),
        ] {
            for &heading in Heading::of_length(length) {
                let spots = &mut self.spots[heading as usize];
                spots.clear();
                spots.add_box(
                    source,
                    &offsets(heading.extent(length), [1, 1], reach),
                    scratch,
                );
                spots.merge(&class.untouched[heading as usize], |sum, chance| {
                    sum * chance
                });
            }
            self.sums.clear();
            self.sums.add_spots(&self.spots, length, 0, scratch);
            let sums = self.sums.values();
            list.set::<N>(first + feature, |at| {
                (scale * sums[at] - 2.0 * on[at]) / (on[at] + 1e-4)
            });
        }

        for candidate in list.candidates.iter_mut().filter(|_| length == 1) {
            candidate.chances[1] += self.on.at(candidate.cell);
        }
        let ships = self.on.total() / f32::from(length);
        let (fewest, shots_to_cover) = match length {
            1 => (class.clear.len(), 0.0),
            _ => (
                self.describe_diagonals(index, class),
                self.describe_cover(index, class, scale),
            ),
        };
        let spots = class.clear.len() as f32;
        self.shortlist.context[OF_POSITION + index * OF_CLASS_IN_POSITION..]
            [..OF_CLASS_IN_POSITION]
            .copy_from_slice(&[
                f32::from(class.afloat) / 2.0,
                ships / 2.0,
                ships.min(1.0) * spots / 60.0,
                ships.min(1.0) * spots.sqrt() / 8.0,
                3.0 * top,
                water / 10.0,
                focus,
                ships.min(1.0) * fewest as f32 / 25.0,
                shots_to_cover / 20.0,
            ]);
        scale
    }

    /// Returns the shots that the cheapest diagonals need.
    #[inline(always)]
    fn describe_diagonals(&mut self, index: usize, class: &ClassState<N>) -> u32 {
        let (cells, diagonals) = (class.clear.covered(), &self.diagonals[index]);
        let fewest = diagonals
            .iter()
            .map(|&it| (it & cells).len())
            .min()
            .unwrap_or(0);
        for &diagonal in diagonals {
            let share = 1.0 / (1.0 + 0.5 * ((diagonal & cells).len() - fewest).pow(2) as f32);
            for candidate in &mut self.shortlist.candidates {
                let is_on = f32::from(diagonal.contains(candidate.cell));
                candidate.features[OF_CELL + index * OF_CLASS + 8] +=
                    share * (is_on - 1.0 / f32::from(class.length));
            }
        }
        if class.length == 2 {
            let smallest = self.matching.covers(cells);
            for candidate in &mut self.shortlist.candidates {
                candidate.features[19] = f32::from(smallest.in_every.contains(candidate.cell));
                candidate.features[20] = f32::from(smallest.in_none.contains(candidate.cell));
            }
        }
        fewest
    }

    /// Of a search for this class alone. Returns its shots.
    #[inline(always)]
    fn describe_cover(&mut self, index: usize, class: &ClassState<N>, scale: f32) -> f32 {
        let rate = 0.8 / f32::from(class.length);
        self.cover.start(&self.on, scale * rate);
        for round in 1..=COVER_ROUNDS {
            self.cover.weigh(class, scale);
            if let Some(which) = [2, COVER_ROUNDS].iter().position(|&it| it == round) {
                let gains = self.cover.gains.values();
                (self.shortlist).set::<N>(OF_CELL + index * OF_CLASS + 9 + which, |at| {
                    4.0 * gains[at] - 2.0
                });
            }
            self.cover.settle(rate);
        }
        Grid::<N>::LEN as f32 - self.cover.spared.total()
    }

    /// Of one search for all the ships, in which the short ones count for more. Returns its shots.
    #[inline(always)]
    fn describe_joint_cover(
        &mut self,
        posterior: &Posterior<N>,
        mut scales: [f32; CLASSES],
    ) -> f32 {
        const RATE: f32 = 0.3;
        let worth = |class: &ClassState<N>| {
            f32::from(class.afloat) / f32::from(class.length * class.length)
        };
        let whole: f32 = posterior.afloat().map(worth).sum();
        for (scale, class) in scales.iter_mut().zip(posterior.classes()) {
            *scale *= worth(class) / whole;
        }
        self.cover
            .start(&self.on_any, RATE / (self.on_any.top() + TINY));
        for round in 1..=COVER_ROUNDS {
            self.sums.clear();
            for (index, class) in posterior
                .classes()
                .iter()
                .enumerate()
                .filter(|it| it.1.afloat > 0)
            {
                self.cover.weigh(class, scales[index]);
                self.sums.merge(&self.cover.gains, |sum, gain| sum + gain);
                if round == COVER_ROUNDS {
                    let gains = self.cover.gains.values();
                    (self.shortlist)
                        .set::<N>(OF_CELL + index * OF_CLASS + 11, |at| 6.0 * gains[at]);
                }
            }
            std::mem::swap(&mut self.sums, &mut self.cover.gains);
            if round % 2 == 0 {
                let gains = self.cover.gains.values();
                self.shortlist
                    .set::<N>(20 + round / 2, |at| 4.0 * gains[at] - 2.0);
            }
            self.cover.settle(RATE);
        }
        Grid::<N>::LEN as f32 - self.cover.spared.total()
    }
}
