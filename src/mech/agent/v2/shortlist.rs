//! A quick score for every hex in reach, which leaves a few to be judged in full.
//!
//! The quick score is a sum of a few terms. The network sets their weights for each decision, and
//! was trained to rank hexes as its full score does.

use std::rc::Rc;

use arrayvec::ArrayVec;

use super::choice::{Effort, MAX_HEXES_A_GAIT};
use super::firepower::{Firepower, RANGES};
use super::situation::{Situation, number};
use crate::base::layer::greater;
use crate::mech::board::{Bearing, Departure, Destination, Facing, Line};

/// Places among the weights: first those of figures, and then the first of each group of classes.
pub const DEALT: usize = 0;
pub const TAKEN: usize = 1;
pub const DISTANCE: usize = 2;
pub const BALANCE: usize = 3;
const RANGE: usize = 4;
const ANGLE: usize = 20;
const COVER: usize = 24;
const GROUND: usize = 28;
const EVASION: usize = 36;
/// The weights of a way that calls for a piloting roll come this much later.
const RISKY: usize = 6;
pub const WEIGHTS: usize = 48;

static RANGE_CLASSES: [u8; RANGES] = [
    0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 10, 10, 11, 12, 12, 12, 13, 13, 13, 14, 14, 14, 14, 15,
    15, 15, 15, 15, 15,
];
/// By the modifier: none, 1, more, and no line of sight.
static COVER_CLASSES: [u8; 16] = [0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3];

/// For each set of facings, and each bearing from an enemy: the facing of the set that looks most
/// squarely back at it. Above those three bits is where it then lies: ahead, within a twist, to the
/// side, or behind.
pub static NEAREST_FACING: [[u8; 32]; 64] = {
    let (mut table, mut case) = ([[0; 32]; 64], 0);
    while case < 64 * 24 {
        let (facings, bearing) = (case / 24, case % 24);
        let (mut facing, mut least) = (0, usize::MAX);
        while facing < 6 {
            let clockwise = (bearing + 36 - 4 * facing) % 24;
            let angle = if clockwise > 12 {
                24 - clockwise
            } else {
                clockwise
            };
            if facings >> facing & 1 == 1 && angle < least {
                let class = (angle > 4) as usize + (angle > 8) as usize + (angle > 10) as usize;
                (least, table[facings][bearing]) = (angle, (class << 3 | facing) as u8);
            }
            facing += 1;
        }
        case += 1;
    }
    table
};

/// One way to move, wherever it ends.
pub struct GaitOption {
    pub from: Departure,
    /// Our fire after the heat of the move.
    pub fire: Rc<Firepower>,
    /// The chance of a mishap that it brings.
    pub risk: f32,
}

/// The terms of one hex's quick score.
#[derive(Clone, Copy)]
pub struct Terms {
    pub facing: Facing,
    pub dealt: f32,
    pub taken: f32,
    pub distance: f32,
    pub range: usize,
    /// Places among the weights.
    pub classes: [usize; 4],
}

/// One enemy in the quick score. An enemy that has yet to move is taken to go as near as it can to
/// the range that suits it, and to get round most cover.
struct QuickEnemy<'a> {
    lines: &'a [Line],
    fire: &'a Firepower,
    /// The range that the fight is taken to be at, by the range now.
    ranges: [u8; 64],
    /// The cover that is taken to be left, by its modifier now.
    covers: [u8; 16],
    our_number: i8,
    its_number: u8,
    /// What a point of our fire counts for, and one of its own, by our bearing from it.
    dealt: [f32; 32],
    taken: [f32; 32],
}

pub struct QuickScorer<'a> {
    enemies: ArrayVec<QuickEnemy<'a>, 3>,
    distances: &'a [u16],
    ground_classes: &'a [u8],
    weights: [f32; WEIGHTS],
    by_range: [f32; RANGES],
}

impl<'a> QuickScorer<'a> {
    pub fn new(situation: &'a Situation, mut weights: [f32; WEIGHTS]) -> QuickScorer<'a> {
        let leaning = &situation.leaning;
        weights[DEALT] += leaning.exchange;
        weights[TAKEN] += leaning.exchange;
        weights[DISTANCE] = (weights[DISTANCE] - leaning.advance) * situation.per_mp;
        let mut by_range: [f32; RANGES] = std::array::from_fn(|range| {
            weights[range_class(range)]
                + weights[BALANCE] * situation.balance[range]
                + leaning.at_range(range as u8)
        });
        by_range[0] = -1e9;
        let mut wish = (1, f32::MAX);
        for range in 1..=20 {
            let balance = situation.balance[usize::from(range)];
            wish = if balance < wish.1 {
                (range, balance)
            } else {
                wish
            };
        }
        let mut enemies = ArrayVec::new();
        for enemy in situation.enemies.iter().take(enemies.capacity()) {
            let (slack, most_cover) = match enemy.is_settled {
                true => (0, u8::MAX),
                false => (enemy.reach - enemy.reach / 3, 3),
            };
            let mut quick = QuickEnemy {
                lines: &enemy.lines,
                fire: &enemy.fire,
                ranges: std::array::from_fn(|range| {
                    let range = range as u8;
                    wish.0.clamp(range.saturating_sub(slack), range + slack)
                }),
                covers: std::array::from_fn(|modifier| most_cover.min(modifier as u8)),
                our_number: enemy.our_number + enemy.likely_evasion(),
                its_number: number(enemy.its_number),
                dealt: [enemy.dealt; 32],
                taken: [situation.taken; 32],
            };
            if enemy.is_settled {
                for bearing in Bearing::all() {
                    let (place, seen) =
                        (usize::from(bearing.0), bearing.seen_from(enemy.pose.facing));
                    quick.dealt[place] *= enemy.profile.weakness_from(seen);
                    quick.taken[place] *= enemy.fire.share[usize::from(seen.0)];
                }
            } else {
                quick.its_number += 1;
            }
            enemies.push(quick);
        }
        QuickScorer {
            enemies,
            distances: &situation.distances,
            ground_classes: &situation.seat.view.ground.classes,
            weights,
            by_range,
        }
    }

    #[inline(always)]
    pub fn terms(&self, gait: &GaitOption, destination: Destination) -> Terms {
        let index = destination.index();
        let line = self.enemies[0].lines[index];
        let bearing = usize::from(line.bearing.0) % 32;
        let nearest = NEAREST_FACING[usize::from(destination.facing_set()) % 64][bearing];
        let facing = usize::from(nearest & 7);
        let arrival = destination.arrival(facing);
        let exchange = |enemy: &QuickEnemy, line: Line| {
            let range = enemy.ranges[usize::from(line.range).min(63)];
            let [there, back] =
                [line.there, line.back].map(|it| enemy.covers[usize::from(it.modifier())]);
            let (ours, from) = (
                number(enemy.our_number + gait.from.gait as i8),
                usize::from(line.bearing.0) % 32,
            );
            (
                gait.fire.at(range, ours + back) * enemy.dealt[from],
                enemy
                    .fire
                    .at(range, enemy.its_number + arrival.evasion() + there)
                    * enemy.taken[from],
            )
        };
        let (mut dealt, mut taken) = exchange(&self.enemies[0], line);
        for enemy in &self.enemies[1..] {
            let other = exchange(enemy, enemy.lines[index]);
            (dealt, taken) = (greater(dealt, other.0), taken + other.1);
        }
        Terms {
            facing: Facing::ALL[facing.min(5)],
            dealt,
            taken,
            distance: f32::from(self.distances[index]),
            range: usize::from(line.range).min(RANGES - 1),
            classes: [
                ANGLE + usize::from(nearest >> 3 & 3),
                COVER + usize::from(COVER_CLASSES[usize::from(line.there.modifier())] & 3),
                GROUND + usize::from(self.ground_classes[index] & 7),
                EVASION
                    + usize::from(arrival.evasion()).min(RISKY - 1)
                    + RISKY * usize::from(arrival.is_risky()),
            ],
        }
    }

    #[inline(always)]
    pub fn score(&self, terms: &Terms) -> f32 {
        let (weights, [angle, cover, woods, evasion]) = (&self.weights, terms.classes);
        let figures = weights[DEALT] * terms.dealt
            + weights[TAKEN] * terms.taken
            + weights[DISTANCE] * terms.distance;
        let classes = (weights[angle] + weights[cover]) + (weights[woods] + weights[evasion]);
        figures + (classes + self.by_range[terms.range])
    }

    /// Deals the destinations round into heaps, so that neighbours fall into different ones, and
    /// gives the best of each heap that comes near the best of all.
    pub fn shortlist(
        &self,
        gait: &GaitOption,
        destinations: &[Destination],
        Effort {
            hexes_a_gait,
            margin,
        }: Effort,
        mut noise: impl FnMut() -> f32,
    ) -> impl Iterator<Item = Destination> {
        // With this known, one check of a hex's index serves all three tables.
        let hexes = self.enemies[0].lines.len();
        assert!(self.distances.len() == hexes && self.ground_classes.len() == hexes);
        let (mut bests, mut top) = (ArrayVec::<_, MAX_HEXES_A_GAIT>::new(), f32::MIN);
        for heap in 0..hexes_a_gait.min(destinations.len()) {
            let (mut best, mut best_score, mut place) = (heap, f32::MIN, heap);
            while let Some(&destination) = destinations.get(place) {
                let score = self.score(&self.terms(gait, destination)) + noise();
                best = std::hint::select_unpredictable(score > best_score, place, best);
                (best_score, place) = (greater(best_score, score), place + hexes_a_gait);
            }
            bests.push((destinations[best], best_score));
            top = greater(top, best_score);
        }
        let near_the_top = bests.into_iter().filter(move |it| it.1 >= top - margin);
        near_the_top.map(|it| it.0)
    }
}

/// The place among the weights for a range.
#[inline(always)]
pub fn range_class(range: usize) -> usize {
    RANGE + usize::from(RANGE_CLASSES[range])
}
