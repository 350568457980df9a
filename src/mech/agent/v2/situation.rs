//! What a unit that is about to move knows of its nearest enemies, whichever hex it picks.

use std::borrow::Cow;
use std::rc::Rc;

use arrayvec::ArrayVec;

use super::Seat;
use super::context::reach;
use super::firepower::{Firepower, RANGES, USUAL_NUMBER};
use super::melee::{Kick, Pose};
use super::network::Context;
use super::params::Goal;
use super::profile::Profile;
use super::reply::Replies;
use crate::mech::board::{Bearing, Gait, Line, movement_modifier};
use crate::mech::combat::gunnery;
use crate::mech::unit::Mech;

/// The nearest enemies are enough to choose a hex by.
const MAX_ENEMIES: usize = 4;
/// About how many moves are weighed of the main enemy, and of each other one.
const MAIN_REPLIES: usize = 18;
const OTHER_REPLIES: usize = 8;
/// The score lost for each hex from the range that a tactic makes for.
const PULL: f32 = 2.0;

pub struct Enemy<'a> {
    pub pose: Pose<'a>,
    pub profile: Profile,
    pub fire: Rc<Firepower>,
    pub lines: Cow<'a, [Line]>,
    /// It will fight this turn from where it is.
    pub is_settled: bool,
    pub reach: u8,
    pub kick: Kick,
    /// What a point of damage on it counts for.
    pub dealt: f32,
    /// Target numbers before the terrain: its own without our movement, and ours without either's.
    pub its_number: i8,
    pub our_number: i8,
    /// The most that it could do to one of our friends instead.
    pub alternative: f32,
    /// What our friends can do to it.
    pub support: f32,
    /// If it has yet to move: the moves that it might make.
    pub replies: Option<Box<Replies<'a>>>,
}

/// The part of a move's score that the parameters give, beside what the network judges.
pub struct Leaning {
    /// For each unit of damage dealt or taken: a bold unit gains by both.
    pub exchange: f32,
    /// For each turn's march towards the main enemy.
    pub advance: f32,
    /// The range to make for, and the score lost for each hex from it.
    pub goal: f32,
    pub pull: f32,
}

pub struct Situation<'a> {
    pub seat: Seat<'a>,
    pub own: Profile,
    /// The main one first.
    pub enemies: ArrayVec<Enemy<'a>, MAX_ENEMIES>,
    pub context: Context,
    /// What a point of damage on us counts for.
    pub taken: f32,
    /// The same by its bearing from our nose, twice round.
    pub exposure: [f32; 64],
    pub kick: Kick,
    /// By range from the main enemy, our usual fire less its own.
    pub balance: [f32; RANGES],
    /// The hexes that we can cover in a turn, and our walking MP.
    pub reach: u8,
    pub walk_mp: u8,
    /// From each place to the main enemy, in MP.
    pub distances: Cow<'a, [u16]>,
    /// That from our own place.
    pub distance: u16,
    /// The level that the main enemy stands on.
    pub enemy_level: i8,
    /// What one MP of that is of a turn's march.
    pub per_mp: f32,
    /// Our heat at the end of the turn, if we do no more.
    pub forecast: i32,
    /// The mean range from our friends to the main enemy, if we have any.
    pub front_line: Option<f32>,
    pub leaning: Leaning,
}

impl<'a> Situation<'a> {
    /// An enemy must be left.
    pub fn new(seat: Seat<'a>) -> Situation<'a> {
        let (view, me) = (seat.view, seat.view.me);
        let (own, forecast) = (seat.tables.profile(me), view.heat_forecast());
        let nearest = view.nearest_enemies::<MAX_ENEMIES>();
        let mut enemies: ArrayVec<Enemy, MAX_ENEMIES> =
            nearest.iter().map(|it| Enemy::new(seat, it)).collect();
        let top_urgency = enemies
            .iter()
            .map(|it| it.profile.urgency())
            .fold(0.0, f32::max);
        let taken = enemies.len() as f32 / enemies.iter().map(|it| it.profile.power).sum::<f32>();
        let mut main = (0, f32::MIN);
        for (place, enemy) in enemies.iter_mut().enumerate() {
            let appeal = (enemy.profile.urgency() / top_urgency).sqrt();
            enemy.dealt = appeal / own.power;
            enemy.weigh_friends(seat, &own, taken);
            let appeal = appeal - 0.08 * f32::from(me.hex.distance(enemy.pose.hex));
            if appeal > main.1 {
                main = (place, appeal);
            }
        }
        if main.0 > 0 {
            enemies.swap(0, main.0);
        }
        for (place, enemy) in enemies
            .iter_mut()
            .enumerate()
            .filter(|(_, enemy)| !enemy.is_settled)
        {
            let count = if place == 0 {
                MAIN_REPLIES
            } else {
                OTHER_REPLIES
            };
            enemy.replies = Some(Replies::new(seat.view, enemy.pose.mech, count));
        }
        let (main, fire) = (&enemies[0], seat.tables.firepower(me, forecast + 1));
        let usual = |fire: &Firepower, range| fire.at(range as u8, USUAL_NUMBER - 1);
        let mut balance: [f32; RANGES] = std::array::from_fn(|range| {
            usual(&fire, range) * main.dealt - usual(&main.fire, range) * taken
        });
        let kick = seat.kick(me);
        balance[1] += 0.6 * (kick.damage * main.dealt - main.kick.damage * taken);
        let mut exposure = [0.0; 64];
        for bearing in Bearing::all() {
            exposure[usize::from(bearing.0)] = taken * own.weakness_from(bearing);
        }
        exposure.copy_within(..24, 24);
        let ranges = view
            .friends()
            .map(|friend| f32::from(friend.hex.distance(main.pose.hex)));
        let (count, sum) =
            ranges.fold((0.0, 0.0), |(count, sum), range| (count + 1.0, sum + range));
        let reach = reach(me);
        let distances = view.ground.distances(main.pose.hex, me.condition.jets);
        Situation {
            context: seat.context(
                &fire,
                main.pose.mech,
                &main.fire,
                f32::from(main.pose.evasion) / 3.0,
            ),
            exposure,
            kick,
            balance: balance.map(|it| it.clamp(-3.0, 3.0)),
            distance: distances[view.ground.ways.index(me.place())],
            distances,
            enemy_level: view.ground.map.tile_at(main.pose.place()).floor(),
            reach,
            walk_mp: me.walk_mp(),
            per_mp: 1.0 / f32::from(reach.max(2)),
            front_line: (count > 0.0).then(|| sum / count),
            leaning: Leaning::new(seat, &fire),
            seat,
            own,
            enemies,
            taken,
            forecast,
        }
    }
}

impl Leaning {
    fn new(seat: Seat, fire: &Firepower) -> Leaning {
        let (view, params) = (seat.view, seat.params);
        let outnumbers = view.friends().count() + 1 >= 2 * view.enemies().count();
        let pace = if outnumbers {
            params.haste_in_numbers
        } else {
            1.0
        };
        let stalled = pace * f32::from(view.quiet_turns) / params.patience;
        let lateness = (f32::from(view.turn) - params.late_turn).max(0.0) / params.haste;
        let impatience = (stalled * stalled + lateness).min(50.0);
        // A cautious unit gains boldness as fast as a bold one, or it could simply outwait it.
        let aggression = params.aggression + impatience * params.aggression.max(1.0);
        let it = &view.me.condition;
        let has_blade = (it.hatchets | it.swords | it.clubs | it.claws).any();
        let goal = match params.goal {
            Goal::Free => None,
            Goal::Close if has_blade && view.set.all_physical_attacks => Some(1),
            Goal::Close => Some(fire.last_good_range(0.99)),
            Goal::Far => Some(fire.last_good_range(0.3)),
            Goal::Range(range) => Some(range),
        };
        Leaning {
            exchange: params.fire_score * (aggression - 1.0) / (aggression + 1.0),
            advance: params.fire_score * (impatience - 1.0).max(0.0),
            goal: goal.map_or(0.0, f32::from),
            // Where the terrain lets no shot through, holding the range gets nowhere.
            pull: goal.map_or(0.0, |_| PULL / (1.0 + impatience)),
        }
    }

    #[inline(always)]
    pub fn at_range(&self, range: u8) -> f32 {
        -self.pull * (f32::from(range) - self.goal).abs()
    }
}

impl<'a> Enemy<'a> {
    fn new(seat: Seat<'a>, mech: &'a Mech<'a>) -> Enemy<'a> {
        let (view, map) = (seat.view, &seat.view.ground.map);
        let is_settled = mech.turn.moved
            || mech.is_immobile()
            || mech.vehicle.is_immobilised
            || mech.prone && !mech.can_rise(Gait::Run, map);
        let heat = mech.heat_forecast(map) + 2 * i32::from(!is_settled);
        let pose = Pose::of(mech);
        let mut enemy = Enemy {
            pose,
            profile: seat.tables.profile(mech),
            fire: seat.tables.firepower(mech, heat),
            lines: view.ground.lines(mech.silhouette()),
            is_settled,
            reach: reach(mech),
            kick: seat.kick(mech),
            dealt: 0.0,
            its_number: gunnery(mech).total() + pose.movement + i8::from(view.me.stealth_on),
            our_number: gunnery(view.me).total() + i8::from(mech.stealth_on),
            alternative: 0.0,
            support: 0.0,
            replies: None,
        };
        if !mech.can_attack() || mech.turn.rams.is_some() {
            enemy.its_number = 20;
        }
        enemy
    }

    fn weigh_friends(&mut self, seat: Seat, own: &Profile, taken: f32) {
        let ways = &seat.view.ground.ways;
        for friend in seat.view.friends() {
            let (line, its) = (
                self.lines[ways.index(friend.place())],
                seat.tables.profile(friend),
            );
            let (evasion, movement) = match friend.turn.moved {
                true => (friend.evasion(), friend.attacker_movement_modifier()),
                false => (2, 2),
            };
            let exposed = self.fire.at(
                line.range,
                number(self.its_number + evasion) + line.there.modifier(),
            );
            let appeal = (its.urgency() / own.urgency()).sqrt();
            self.alternative = self.alternative.max(exposed * appeal * taken);
            let aim = number(gunnery(friend).total() + movement + self.likely_evasion());
            let fire = seat
                .tables
                .sustained(friend)
                .at(line.range, aim + line.back.modifier());
            self.support += fire / self.profile.toughness;
        }
    }

    #[inline]
    pub fn likely_evasion(&self) -> i8 {
        match self.is_settled {
            true => self.pose.evasion,
            false => {
                movement_modifier(self.reach.saturating_sub(1))
                    + i8::from(self.pose.mech.vehicle.is_flying)
            }
        }
    }
}

/// A target number as a column of a damage table.
#[inline(always)]
pub fn number(total: i8) -> u8 {
    total.max(0) as u8
}
