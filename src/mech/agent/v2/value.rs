//! The value of a position: how much better a side can expect to do than its enemy in the exchanges
//! of the next few turns. A value of 1 is about a good turn's fire of one unit.
//!
//! Each unit's figures go through one layer. The results are averaged for each side, by the units'
//! strength, so that one network serves forces of any size.

use super::Seat;
use super::context::{ABILITIES, abilities, lead, reach};
use super::firepower::USUAL_NUMBER;
use super::melee::Pose;
use super::network::HIDDEN;
use super::situation::number;
use crate::base::cpu::widely_accelerated;
use crate::base::game::{BySide, Side};
use crate::base::layer::{Layer, dot, lesser, rectified};
use crate::mech::board::running_mp;
use crate::mech::combat::{gunnery, prone_modifier};
use crate::mech::game::DecisionKind;
use crate::mech::unit::Mech;

pub const UNIT_FEATURES: usize = ABILITIES + 30;
pub const OVERALL_FEATURES: usize = 8;
pub const INPUTS: usize = 2 * HIDDEN + OVERALL_FEATURES;
/// The places of the overall features that the search and training refer to.
pub const DEALT: usize = 0;
pub const TAKEN: usize = 1;
#[cfg(any(test, feature = "training"))]
pub const MOVES_NEXT: usize = 2;
pub const WIDTH: usize = 48;

#[derive(Clone, Default)]
pub struct ValueNetwork {
    pub unit: Layer<UNIT_FEATURES, HIDDEN>,
    pub sides: Layer<INPUTS, WIDTH>,
    /// Rows for the hidden layer, and for the overall features directly.
    pub output: Layer<0, WIDTH>,
    pub direct: Layer<0, OVERALL_FEATURES>,
}

pub struct UnitFigures {
    pub side: Side,
    /// Its share of its side's strength.
    pub weight: f32,
    pub features: [f32; UNIT_FEATURES],
}

/// A position as the network reads it.
pub struct Position {
    pub units: Vec<UnitFigures>,
    pub overall: BySide<[f32; OVERALL_FEATURES]>,
    /// The units of a side, on average. The network's output is for one of them.
    pub scale: f32,
    /// For each unit of the game, what a point of damage on it counts for.
    #[cfg(any(test, feature = "training"))]
    pub prices: Vec<f32>,
    /// From -1 to 1: how far side `a` leads in strength, and in power alone.
    #[cfg(any(test, feature = "training"))]
    pub leads: [f32; 2],
}

impl ValueNetwork {
    /// Each side's units, averaged.
    #[inline(always)]
    pub fn pooled(&self, position: &Position) -> BySide<[f32; HIDDEN]> {
        let mut pooled = BySide {
            a: [0.0; HIDDEN],
            b: [0.0; HIDDEN],
        };
        for unit in &position.units {
            for (sum, value) in pooled[unit.side]
                .iter_mut()
                .zip(rectified(self.unit.apply(&unit.features)))
            {
                *sum += unit.weight * value;
            }
        }
        pooled
    }

    #[inline(always)]
    pub fn inputs(
        pooled: &BySide<[f32; HIDDEN]>,
        position: &Position,
        side: Side,
    ) -> [f32; INPUTS] {
        let mut inputs = [0.0; INPUTS];
        inputs[..HIDDEN].copy_from_slice(&pooled[side]);
        inputs[HIDDEN..2 * HIDDEN].copy_from_slice(&pooled[side.other()]);
        inputs[2 * HIDDEN..].copy_from_slice(&position.overall[side]);
        inputs
    }

    pub fn values(&self, position: &Position) -> BySide<f32> {
        widely_accelerated(
            #[inline(always)]
            || {
                let (pooled, mut values) = (self.pooled(position), BySide::default());
                for side in Side::BOTH {
                    let hidden = rectified(
                        self.sides
                            .apply(&ValueNetwork::inputs(&pooled, position, side)),
                    );
                    values[side] = position.scale
                        * (dot(&hidden, &self.output.bias)
                            + dot(&position.overall[side], &self.direct.bias));
                }
                values
            },
        )
    }

    pub fn weights(&mut self) -> [[&mut [f32]; 2]; 4] {
        [
            self.unit.weights(),
            self.sides.weights(),
            self.output.weights(),
            self.direct.weights(),
        ]
    }
}

/// No damage to one unit in one turn counts for more.
pub const MAX_EXCHANGE: f32 = 8.0;

#[derive(Clone, Copy, Default)]
struct Totals {
    count: f32,
    strength: f32,
    power: f32,
    appeal: f32,
}

/// What a unit can expect to do this turn, in shares of its targets' toughness.
#[derive(Clone, Copy, Default)]
struct Attacks {
    fire: f32,
    blow: f32,
    fire_taken: f32,
    blows_taken: f32,
}

impl<'a> Seat<'a> {
    /// Both sides must have a unit left.
    pub fn position(&self) -> Position {
        let view = self.view;
        let alive = || view.mechs.iter().filter(|mech| mech.is_alive());
        let mut attacks = vec![Attacks::default(); view.mechs.len()];
        alive().for_each(|mech| self.add_attacks(mech, &mut attacks));
        // Damage is worth most on a unit that deals much and can stand little.
        let appeal = |mech: &Mech| {
            let root = self.tables.profile(mech).urgency().sqrt();
            root * root.sqrt()
        };
        let mut totals = BySide::<Totals>::default();
        for mech in alive() {
            let (its, totals) = (self.tables.profile(mech), &mut totals[mech.side]);
            totals.count += 1.0;
            totals.strength += its.strength();
            totals.power += its.power;
            totals.appeal += appeal(mech);
        }
        let scale = (totals.a.count + totals.b.count) / 2.0;
        let (mut prices, mut taken) = (vec![0.0; view.mechs.len()], BySide::<f32>::default());
        for mech in alive() {
            // Each side's damage is measured against its own power, so that a weak side, too, seeks
            // its best exchange rather than none.
            let (id, ours) = (usize::from(mech.id), totals[mech.side]);
            prices[id] =
                scale * appeal(mech) * ours.count / ours.appeal / totals[mech.side.other()].power;
            let damage = (attacks[id].fire_taken + attacks[id].blows_taken)
                * self.tables.profile(mech).toughness;
            taken[mech.side] += (damage * prices[id]).min(MAX_EXCHANGE) / scale;
        }
        let unit = |mech: &'a Mech<'a>| UnitFigures {
            side: mech.side,
            weight: self.tables.profile(mech).strength() / totals[mech.side].strength,
            features: self.unit_features(mech, attacks[usize::from(mech.id)]),
        };
        let is_moving = matches!(view.kind, DecisionKind::NextMover | DecisionKind::Movement);
        let overall = |side: Side| {
            let (ours, theirs, has_moved) =
                (totals[side], totals[side.other()], f32::from(!is_moving));
            [
                has_moved * taken[side.other()],
                has_moved * taken[side],
                f32::from(is_moving) * if view.me.side == side { 1.0 } else { -1.0 },
                3.0 * lead(ours.strength, theirs.strength),
                2.0 * lead(ours.count, theirs.count),
                2.0 - 2.0 / scale,
                f32::from(view.turn.min(40)) / 20.0,
                f32::from(view.quiet_turns.min(10)) / 5.0,
            ]
        };
        Position {
            units: alive().map(unit).collect(),
            overall: BySide::from_fn(overall),
            scale,
            #[cfg(any(test, feature = "training"))]
            prices,
            #[cfg(any(test, feature = "training"))]
            leads: [
                lead(totals.a.strength, totals.b.strength),
                lead(totals.a.power, totals.b.power),
            ],
        }
    }

    /// Adds a unit's attacks on the enemies that they would do most good on.
    fn add_attacks(&self, mech: &'a Mech<'a>, attacks: &mut [Attacks]) {
        let (view, pose) = (self.view.seat_of(mech), Pose::of(mech));
        let (mut shot_at, mut struck) = ((0, 0.0, 0.0), (0, 0.0));
        let fire = self.tables.firepower(mech, view.heat_forecast());
        for enemy in view.enemies().filter(|_| mech.can_attack()) {
            let (its, target) = (self.tables.profile(enemy), usize::from(enemy.id));
            let (range, bearing, cover) = view
                .ground
                .line_of_fire(mech.silhouette(), enemy.silhouette());
            let evasion = if enemy.turn.moved {
                Pose::of(enemy).evasion
            } else {
                2
            };
            let total = gunnery(mech).total()
                + pose.movement
                + evasion
                + prone_modifier(range) * i8::from(enemy.prone);
            let share = fire.share[usize::from(bearing.reversed().seen_from(mech.facing).0)];
            let mut damage = fire.at(range, number(total) + cover.modifier()) * share;
            damage *= its.weakness[enemy.flank_towards(bearing) as usize]
                * self.exposure_in(enemy, enemy.place());
            let blow = match mech.turn.rams.map(usize::from) {
                Some(rammed) => {
                    damage = 0.0;
                    self.collision(mech, enemy)
                        .filter(|_| rammed == target)
                        .map_or(0.0, |it| it.0 - it.1)
                }
                None if range == 1 && enemy.turn.moved => self.likely_blow(&pose, &Pose::of(enemy)),
                None => 0.0,
            };
            if damage * its.urgency() > shot_at.2 {
                shot_at = (target, damage / its.toughness, damage * its.urgency());
            }
            if blow / its.toughness > struck.1 {
                struck = (target, blow / its.toughness);
            }
        }
        (
            attacks[usize::from(mech.id)].fire,
            attacks[usize::from(mech.id)].blow,
        ) = (shot_at.1, struck.1);
        attacks[shot_at.0].fire_taken += shot_at.1;
        attacks[struck.0].blows_taken += struck.1;
    }

    fn unit_features(&self, mech: &'a Mech<'a>, attacks: Attacks) -> [f32; UNIT_FEATURES] {
        let (view, map) = (self.view.seat_of(mech), &self.view.ground.map);
        let enemy = view.nearest_enemy().expect("both sides have a unit");
        let (own, its) = (self.tables.profile(mech), self.tables.profile(enemy));
        let (fire, tile) = (self.tables.sustained(mech), mech.tile(map));
        let (range, bearing, cover) = view
            .seat_of(enemy)
            .ground
            .line_of_fire(enemy.silhouette(), mech.silhouette());
        let usual = |range: u8| 4.0 * fire.at(range.max(1), USUAL_NUMBER - 1) / its.toughness;
        let from_edge = [
            mech.hex.x,
            mech.hex.y,
            map.width() - 1 - mech.hex.x,
            map.height() - 1 - mech.hex.y,
        ];
        let from_edge = from_edge.into_iter().fold(4, u8::min);
        let around = &view.ground.surroundings()[view.ground.ways.index(mech.place())];
        let mut features = [0.0; UNIT_FEATURES];
        features[..ABILITIES].copy_from_slice(&abilities(mech, &own, &fire));
        let figures = [
            5.0 * attacks.fire,
            5.0 * attacks.blow,
            5.0 * attacks.fire_taken,
            5.0 * attacks.blows_taken,
            attacks.fire_taken * own.toughness / 15.0,
            f32::from(mech.turn.moved),
            f32::from(mech.is_immobile() || mech.vehicle.is_immobilised),
            f32::from(mech.evasion()) / 2.0,
            (view.heat_forecast() + 10).max(0) as f32 / 10.0,
            own.toughness / 80.0,
            own.leg_weakness / 2.0,
            f32::from(range) / 10.0,
            usual(range),
            usual(range.saturating_sub(reach(mech))),
            usual(range.saturating_add(reach(enemy))),
            (f32::from(range) - f32::from(reach(mech))).clamp(-3.0, 4.0) / 3.0,
            f32::from(bearing.seen_from(mech.facing).off_the_nose()) / 6.0,
            f32::from(cover.modifier().min(4)) / 3.0,
            f32::from(tile.woods) / 2.0,
            f32::from(tile.depth.min(2)),
            f32::from((tile.floor() - enemy.tile(map).floor()).clamp(-2, 2)) / 2.0,
            f32::from(from_edge) / 4.0,
            f32::from(from_edge == 0 && view.set.all_physical_attacks),
            f32::from(around.open_run[mech.facing as usize]) / 4.0 - 1.0,
            f32::from(around.woods) / 12.0,
            f32::from(around.protection(mech.facing, mech.walk_mp())) / 1.5 - 1.0,
            f32::from(around.protection(mech.facing, running_mp(mech.walk_mp()))) / 1.5 - 1.0,
            f32::from(range <= reach(mech) + 1),
            view.friends()
                .map(|it| it.hex.distance(mech.hex))
                .min()
                .map_or(0.0, |it| f32::from(it) / 6.0),
            f32::from(!view.set.all_physical_attacks),
        ];
        features[ABILITIES..].copy_from_slice(&figures.map(|figure| lesser(figure, 4.0)));
        features
    }
}
