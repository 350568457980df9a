//! The situation of a decision as the networks read it: one unit, its main enemy, and the two forces.

use super::Seat;
use super::firepower::{Firepower, USUAL_NUMBER};
use super::melee::heaviest_blow;
use super::network::Context;
use super::profile::Profile;
use crate::mech::board::running_mp;
use crate::mech::rules::chance;
use crate::mech::unit::Mech;

/// The ranges at which a unit's fire is sampled.
const SAMPLED_RANGES: [u8; 4] = [2, 5, 9, 15];
/// The figures that describe one unit.
pub const ABILITIES: usize = 14;
/// Those of a usual mech. Networks learn faster from figures that lie round zero.
const USUAL_ABILITIES: [f32; ABILITIES] = [
    0.8, 0.3, 0.2, 1.0, 0.7, 0.4, 0.15, 0.4, 0.1, 0.2, 0.05, 0.8, 0.7, 0.0,
];

/// From -1 to 1: how far `a` exceeds `b`.
#[inline]
pub fn lead(a: f32, b: f32) -> f32 {
    (a - b) / (a + b + 1e-3)
}

/// The hexes that it can cover in a turn.
#[inline]
pub fn reach(mech: &Mech) -> u8 {
    match mech.prone {
        _ if mech.is_immobile() => 0,
        true => mech.walk_mp() / 2,
        false => running_mp(mech.walk_mp()).max(mech.condition.jets),
    }
}

#[inline]
pub fn fall_chance(mech: &Mech) -> f32 {
    1.0 - chance(mech.piloting().total())
}

/// What a unit can do, in figures of about -1 to 1.
#[inline]
pub fn abilities(mech: &Mech, profile: &Profile, fire: &Firepower) -> [f32; ABILITIES] {
    let per_power = 1.0 / profile.power;
    let [close, short, medium, long] =
        SAMPLED_RANGES.map(|range| (fire.at(range, USUAL_NUMBER - 1) * per_power).min(2.5));
    let shots = f32::from(mech.shots_in(u32::MAX)) / (mech.loaded.count_ones() as f32 + 0.01);
    let figures = [
        f32::from(mech.walk_mp()) / 6.0,
        f32::from(mech.condition.jets) / 6.0 + f32::from(mech.vehicle.is_flying),
        // A vehicle has no heat, so that figure tells its kind.
        f32::from(mech.heat.min(30)) / 10.0 - [0.0, 0.4, 0.5, 0.8, 0.8][mech.motive() as usize],
        close,
        short,
        medium,
        long,
        (0.5 * heaviest_blow(mech) * per_power).min(2.0),
        fire.ammunition_share * (1.0 - shots / 10.0).max(0.0),
        fall_chance(mech),
        f32::from(mech.prone),
        profile.weakness[2] / 2.0,
        (f32::from(mech.design.most_heat) / (f32::from(mech.condition.cooling) + 1.0)).min(4.0)
            / 2.0,
        f32::from(mech.skill.gunnery + 2 * mech.condition.sensor_hits) / 2.0 - 2.0,
    ];
    std::array::from_fn(|place| 1.5 * (figures[place] - USUAL_ABILITIES[place]))
}

impl Seat<'_> {
    /// `last` is a figure that only one kind of decision has. The turn is left out, or the networks
    /// would learn to undo the impatience that ends games.
    pub fn context(
        &self,
        own_fire: &Firepower,
        enemy: &Mech,
        its_fire: &Firepower,
        last: f32,
    ) -> Context {
        let (view, me) = (self.view, self.view.me);
        let (own, its) = (self.tables.profile(me), self.tables.profile(enemy));
        let (mut ours, mut theirs) = (own.strength(), its.strength());
        let (mut friends, mut enemies, mut unmoved) = (0.0, 1.0, f32::from(!enemy.turn.moved));
        for other in view
            .mechs
            .iter()
            .filter(|it| it.is_alive() && it.id != me.id && it.id != enemy.id)
        {
            let strength = self.tables.profile(other).strength();
            if other.side == me.side {
                (ours, friends) = (ours + strength, friends + 1.0);
            } else {
                (theirs, enemies) = (theirs + strength, enemies + 1.0);
                unmoved += f32::from(!other.turn.moved);
            }
        }
        let mut context: Context = [0.0; _];
        context[..ABILITIES].copy_from_slice(&abilities(me, &own, own_fire));
        context[ABILITIES..2 * ABILITIES].copy_from_slice(&abilities(enemy, &its, its_fire));
        context[2 * ABILITIES..].copy_from_slice(&[
            2.0 * lead(own.power, its.power),
            2.0 * lead(own.toughness, its.toughness),
            3.0 * lead(ours, theirs),
            (2.0 * (own.power / its.toughness + its.power / own.toughness)).min(3.0) - 1.0,
            f32::from(me.hex.distance(enemy.hex).min(30)) / 8.0 - 1.0,
            3.0 * lead(reach(me).into(), reach(enemy).into()),
            lead(own_fire.at(12, USUAL_NUMBER), its_fire.at(12, USUAL_NUMBER)),
            2.0 * friends / (friends + 2.0),
            2.0 * (enemies - 1.0) / (enemies + 1.0),
            unmoved / enemies,
            f32::from(!view.set.all_physical_attacks),
            last,
        ]);
        context
    }
}
