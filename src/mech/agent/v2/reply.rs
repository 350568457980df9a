//! The best answer of an enemy that has yet to move, to one move of ours.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::firepower::Firepower;
use super::melee::Pose;
use super::shortlist::NEAREST_FACING;
use super::situation::{Enemy, Situation, number};
use crate::base::layer::greater;
use crate::mech::board::{Destination, FiringArc, Gait, Line, MapTables};
use crate::mech::game::View;
use crate::mech::rules::chance;
use crate::mech::unit::Mech;

const GAITS: [Gait; 3] = [Gait::Walk, Gait::Run, Gait::Jump];
const MAX_SAMPLE: usize = 32;
const PLACES: usize = 256;
/// How an enemy is taken to weigh the damage that it deals against the damage that it takes.
const ENEMY_AGGRESSION: f32 = 1.2;
/// About what punches are worth beside a kick.
const PUNCH_SHARE: f32 = 0.3;

/// For each set of facings that a unit can end with, and its bearing from us: the share of its fire
/// that bears, and what ours on it is worth.
static BY_ANGLE: [[[f32; 2]; 32]; 64] = {
    let (mut table, mut case) = ([[[0.0; 2]; 32]; 64], 0);
    while case < 64 * 24 {
        let (facings, bearing) = (case / 24, case % 24);
        let class = NEAREST_FACING[facings][bearing] as usize >> 3;
        table[facings][bearing] = [[1.0, 1.0], [1.0, 1.0], [0.5, 1.1], [0.3, 1.5]][class];
        case += 1;
    }
    table
};

/// One move of an enemy.
#[derive(Clone, Copy)]
struct Reply {
    index: u16,
    /// A bit for each facing that it can end with.
    facings: u8,
    movement: u8,
    evasion: u8,
}

/// The moves of one enemy.
pub struct Replies<'a> {
    /// The tables for its kind of unit.
    ground: &'a MapTables,
    /// Staying put, and the move that is hardest to hit in each run of neighbouring hexes: these
    /// are both good and spread out.
    sample: ArrayVec<Reply, MAX_SAMPLE>,
    by_gait: [Cow<'a, [Destination]>; 3],
    /// Each hex's place in those lists. Hexes that lie far apart share an entry.
    places: [[u16; PLACES]; 3],
}

/// This turn's attacks between us and one enemy.
#[derive(Clone, Copy, Default)]
pub struct Exchange {
    pub dealt: f32,
    pub taken: f32,
    pub blow_dealt: f32,
    pub blow_taken: f32,
    /// The most that it could deal, whatever that cost it.
    pub most_taken: f32,
    /// Over all its moves, for an enemy that has other things in mind.
    pub mean_dealt: f32,
    pub mean_taken: f32,
    pub range: u8,
    pub is_hidden: bool,
    pub is_flanked: bool,
}

impl Reply {
    #[inline(always)]
    fn to(destination: Destination, gait: Gait) -> Reply {
        Reply {
            index: destination.index() as u16,
            facings: destination.facing_set(),
            movement: gait as u8,
            evasion: destination.evasion(),
        }
    }
}

impl<'a> Replies<'a> {
    /// With about `count` moves in the sample.
    pub fn new(view: &View<'a>, mech: &'a Mech<'a>, count: usize) -> Box<Replies<'a>> {
        let seat = view.seat_of(mech);
        let ground = seat.ground;
        let mut replies = Box::new(Replies {
            ground,
            sample: ArrayVec::new(),
            by_gait: GAITS.map(|gait| {
                seat.departure(gait)
                    .map_or(Cow::Borrowed(&[][..]), |from| ground.destinations(from))
            }),
            places: [[0; PLACES]; 3],
        });
        let Replies {
            sample,
            by_gait,
            places,
            ..
        } = &mut *replies;
        sample.push(Reply {
            index: ground.ways.index(mech.place()) as u16,
            facings: if mech.prone {
                0x3f
            } else {
                1 << mech.facing as u8
            },
            movement: mech.prone.into(),
            evasion: 0,
        });
        let total: usize = by_gait.iter().map(|it| it.len()).sum();
        let (run, tiles) = (total.div_ceil(count).max(1), &ground.ways.tiles[..]);
        for ((gait, destinations), places) in GAITS.into_iter().zip(by_gait).zip(places) {
            for start in (0..destinations.len()).step_by(run) {
                let mut best = 0;
                for (place, it) in (start..start + run).zip(&destinations[start..]) {
                    places[it.index() % PLACES] = place as u16;
                    let cover = it.evasion() + tiles[it.index()].woods;
                    best = best.max(usize::from(cover) << 16 | place);
                }
                sample.push(Reply::to(destinations[best & 0xffff], gait));
            }
        }
        replies
    }

    /// The moves that end in one hex.
    #[inline(always)]
    fn ending_in(&self, index: usize, mut each: impl FnMut(Reply)) {
        if usize::from(self.sample[0].index) == index {
            each(self.sample[0]);
        }
        for (place, gait) in GAITS.into_iter().enumerate() {
            let found = self.by_gait[place].get(usize::from(self.places[place][index % PLACES]));
            if let Some(&destination) = found.filter(|it| it.index() == index) {
                each(Reply::to(destination, gait));
            }
        }
    }
}

impl Situation<'_> {
    pub fn best_reply(
        &self,
        fire: &Firepower,
        us: &Pose,
        enemy: &Enemy,
        replies: &Replies,
    ) -> Exchange {
        let ground = replies.ground;
        let lines = &*ground.lines(self.seat.view.ground.silhouette(us.place()));
        let ours = number(enemy.our_number + us.movement);
        let its = number(enemy.its_number + us.evasion);
        let nose = 24 - 4 * us.facing as usize;
        let (mut best, mut best_gain, mut most_taken) = (0, f32::MIN, 0.0);
        let shots = |reply: &Reply, line: Line| {
            let bearing = usize::from(line.bearing.0) % 32;
            let [bears, exposed] = BY_ANGLE[usize::from(reply.facings) % 64][bearing];
            let dealt = fire.at(line.range, ours + reply.evasion + line.there.modifier());
            let taken = (enemy.fire).at(line.range, its + reply.movement + line.back.modifier());
            let seen = (bearing + nose) % 64;
            [
                dealt * fire.share[seen] * exposed * enemy.dealt,
                taken * self.exposure[seen] * bears,
            ]
        };
        let kicks = |reply: &Reply, line: Line| {
            let tile = ground.map.tile_at(us.place());
            let we_face_it = line.bearing.seen_from(us.facing).arc() == FiringArc::Front;
            let nearest =
                NEAREST_FACING[usize::from(reply.facings) % 64][usize::from(line.bearing.0) % 32];
            // A unit cannot kick one that stands above it, and its punches do less.
            let rise = ground.ways.tiles[usize::from(reply.index)].floor() - tile.floor();
            let [given, received] = match rise {
                0 => [enemy.profile.leg_weakness, self.own.leg_weakness],
                1 => [PUNCH_SHARE, self.own.upper_weakness],
                -1 => [enemy.profile.upper_weakness, PUNCH_SHARE],
                _ => [0.0; 2],
            };
            let ours = self.kick.number + us.movement + (reply.evasion + line.woods) as i8;
            let its = enemy.kick.number + us.evasion + (tile.woods + reply.movement) as i8;
            [
                chance(ours) * self.kick.damage * given * enemy.dealt * f32::from(we_face_it),
                chance(its)
                    * enemy.kick.damage
                    * received
                    * self.taken
                    * f32::from(nearest >> 3 == 0),
            ]
        };
        let (mut all_dealt, mut all_taken) = (0.0, 0.0);
        for (place, reply) in replies.sample.iter().enumerate() {
            let [dealt, taken] = shots(reply, lines[usize::from(reply.index)]);
            let gain = ENEMY_AGGRESSION * taken - dealt;
            (all_dealt, all_taken) = (all_dealt + dealt, all_taken + taken);
            best = select_unpredictable(gain > best_gain, place, best);
            (best_gain, most_taken) = (greater(best_gain, gain), greater(most_taken, taken));
        }
        let (mut reply, mut blows) = (replies.sample[best], [0.0; 2]);
        // The hexes next to ours decide most, so every way to them is weighed.
        if us.hex.distance(enemy.pose.hex) <= enemy.reach + 1 {
            for step in ground.ways.exits(ground.ways.index(us.place())) {
                let index = usize::from(step.place);
                replies.ending_in(index, |close| {
                    let ([dealt, taken], kicks) =
                        (shots(&close, lines[index]), kicks(&close, lines[index]));
                    let gain = ENEMY_AGGRESSION * (taken + kicks[1]) - (dealt + kicks[0]);
                    if gain > best_gain {
                        (best_gain, reply, blows) = (gain, close, kicks);
                    }
                    most_taken = greater(most_taken, taken + kicks[1]);
                });
            }
        }
        let line = lines[usize::from(reply.index)];
        let ([dealt, taken], [blow_dealt, blow_taken]) = (shots(&reply, line), blows);
        Exchange {
            dealt,
            taken,
            blow_dealt,
            blow_taken,
            most_taken,
            mean_dealt: all_dealt / replies.sample.len() as f32,
            mean_taken: all_taken / replies.sample.len() as f32,
            range: line.range,
            is_hidden: line.there.is_blocked(),
            is_flanked: line.bearing.seen_from(us.facing).off_the_nose() > 8,
        }
    }
}
