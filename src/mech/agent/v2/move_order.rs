//! Which unit moves next. Those that gain most from seeing the enemy's moves should go last.

use arrayvec::ArrayVec;

use super::Seat;
use super::choice::{Chooser, Topic};
use super::context::reach;
use super::firepower::USUAL_NUMBER;
use super::melee::heaviest_blow;
use super::network::Context;
use crate::mech::unit::{MAX_UNITS, Mech};

pub const FEATURES: usize = 16;
/// The places of the features that the start of training refers to.
#[cfg(any(test, feature = "training"))]
pub const IS_DOWN: usize = 0;
#[cfg(any(test, feature = "training"))]
pub const RANGE: usize = 1;

impl<'a> Seat<'a> {
    pub fn next_mover(&self, chooser: &mut impl Chooser) -> usize {
        let view = self.view;
        let features: ArrayVec<_, MAX_UNITS> = view
            .unmoved()
            .map(|mech| self.order_features(mech))
            .collect();
        let mut context: Context = [0.0; _];
        context[0] = features.len().min(8) as f32 / 4.0;
        context[1] = view
            .enemies()
            .filter(|enemy| !enemy.turn.moved)
            .take(8)
            .count() as f32
            / 4.0;
        let scorer = self.networks.move_order.read(&context);
        let scored = features.iter().map(|it| (&it[..], scorer.score(it)));
        let next = view
            .unmoved()
            .nth(chooser.choose(Topic::MoveOrder, &context, scored));
        next.unwrap_or(view.me).id.into()
    }

    fn order_features(&self, mech: &'a Mech<'a>) -> [f32; FEATURES] {
        let Some(enemy) = self.view.seat_of(mech).nearest_enemy() else {
            return [0.0; FEATURES];
        };
        let (own, its) = (self.tables.profile(mech), self.tables.profile(enemy));
        let (range, fire) = (mech.hex.distance(enemy.hex), self.tables.sustained(mech));
        let usual = |range: u8| fire.at(range.max(1), USUAL_NUMBER) / own.power;
        let threat = self
            .tables
            .sustained(enemy)
            .at(range.saturating_sub(reach(enemy)).max(1), USUAL_NUMBER);
        [
            f32::from(mech.prone || reach(mech) == 0),
            f32::from(range.min(24)) / 8.0,
            f32::from(mech.is_immobile()),
            f32::from(mech.walk_mp()) / 6.0,
            f32::from(mech.condition.jets) / 6.0,
            f32::from(mech.heat) / 10.0,
            own.power / its.power,
            own.toughness / its.toughness,
            usual(range),
            usual(2) - usual(10),
            heaviest_blow(mech) / own.power,
            3.0 * threat / own.toughness,
            f32::from(enemy.turn.moved),
            f32::from(range <= reach(mech) + 1),
            f32::from(range <= reach(enemy) + 1 && !enemy.turn.moved),
            f32::from(range <= reach(mech) + 1 && enemy.turn.moved),
        ]
        .map(|figure| figure.min(3.0))
    }
}
