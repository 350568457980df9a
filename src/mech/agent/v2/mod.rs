//! The second revisions of `veteran`, `brawler`, `sniper` and `ace`.
//!
//! The code here lists a decision's candidates and describes each by what the units can do. Small
//! networks score them, with weights that `training` learns from games between random forces.

mod ace;
pub(crate) mod choice;
mod context;
pub(crate) mod fire;
mod firepower;
mod gear;
pub(crate) mod melee;
pub(crate) mod move_features;
pub(crate) mod move_order;
mod movement;
pub(crate) mod network;
pub(crate) mod params;
mod profile;
mod reply;
pub(crate) mod shortlist;
mod shots;
pub(crate) mod situation;
mod tables;
mod terrain;
#[cfg(test)]
mod tests;
pub(crate) mod value;
pub(crate) mod weights;

use std::rc::Rc;

use self::choice::{Best, Chooser};
use self::params::Params;
pub use self::params::{ACE_PARAMS, Goal, VETERAN_PARAMS};
pub use self::tables::Tables;
use self::weights::Networks;
use super::{Agent, AgentFactory};
use crate::base::rng::Random;
use crate::base::spec::Spec;
use crate::mech::game::{DecisionKind, Order, View};
use crate::mech::rules::Locations;

/// All that one decision is made from.
#[derive(Clone, Copy)]
pub(crate) struct Seat<'a> {
    pub view: &'a View<'a>,
    pub tables: &'a Tables,
    pub networks: &'a Networks,
    pub params: &'a Params,
}

impl Seat<'_> {
    pub fn decide(self, chooser: &mut impl Chooser) -> Order {
        match self.view.kind {
            DecisionKind::Stealth => Order::Stealth(self.wants_stealth()),
            DecisionKind::NextMover => Order::NextMover(self.next_mover(chooser)),
            DecisionKind::Movement => Order::Movement(self.best_move(chooser)),
            DecisionKind::Stance => Order::Stance(self.stance()),
            DecisionKind::Fire => Order::Fire(self.volley(chooser)),
            DecisionKind::Strike => {
                Order::Strike(self.best_strike(Locations::NONE).map(|(strike, _)| strike))
            }
        }
    }

    /// Concealment is worth its heat when it spoils more of the enemy's fire than of our own.
    fn wants_stealth(&self) -> bool {
        let (view, me) = (self.view, self.view.me);
        if me.design.is_vehicle() {
            return true;
        }
        let cool = view.heat_forecast() - i32::from(me.stealth_heat()) + 2;
        let warm = cool + i32::from(me.condition.concealment.heat);
        view.nearest_enemy().is_some_and(|enemy| {
            let range = me.hex.distance(enemy.hex).saturating_sub(2).max(1);
            let [ours_cool, ours_warm] =
                [(cool, 0), (warm, u8::from(me.condition.concealment.void))]
                    .map(|(heat, blur)| self.tables.firepower(me, heat).at(range, 6 + blur));
            let theirs = self.tables.sustained(enemy);
            let hidden = me.condition.concealment;
            let modifier = (range / 5).min(2)
                * (u8::from(hidden.stealth_armour) + hidden.signatures)
                + 2 * u8::from(hidden.void);
            let spoilt = theirs.at(range, 6) - theirs.at(range, 6 + modifier);
            warm <= self.params.heat_limit.min(4) && spoilt > ours_cool - ours_warm
        })
    }
}

struct Veteran {
    params: Params,
    /// How many moves it plays ahead; none for a plain veteran.
    breadth: Option<usize>,
    tables: Rc<Tables>,
}

impl Agent for Veteran {
    fn decide(&mut self, view: &View, random: &mut Random) -> Order {
        let seat = Seat {
            view,
            tables: &self.tables,
            networks: Networks::trained(self.tables.is_mixed),
            params: &self.params,
        };
        match (self.breadth, view.kind) {
            (Some(breadth), DecisionKind::Movement) => {
                Order::Movement(ace::best_move(seat, breadth, random))
            }
            _ => seat.decide(&mut Best::quick()),
        }
    }
}

fn factory(params: Params, breadth: Option<usize>) -> AgentFactory {
    AgentFactory::with(move |caches| Veteran {
        params,
        breadth,
        tables: caches.v2(),
    })
}

pub fn veteran(spec: &Spec, goal: Goal) -> AgentFactory {
    factory(Params::new(spec, goal), None)
}

pub fn ace(spec: &Spec) -> AgentFactory {
    factory(
        Params::new(spec, Goal::Free),
        Some(spec.number("breadth") as usize),
    )
}
