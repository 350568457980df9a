//! `veteran`, and `brawler` and `sniper`, which are veterans with a fixed idea about range.

use std::sync::LazyLock;

use super::move_scorer::MoveScorer;
use super::weights::Weights;
use super::{View, gunnery, physical};
use crate::base::spec::Spec;
use crate::mech::agent::TACTICS;
use crate::mech::board::Gait;
use crate::mech::game::{DecisionKind, Move, Order, Volley};
use crate::mech::rules::{chance, heat_penalty};
use crate::mech::unit::{Mech, STEALTH_HEAT};

/// How it picks the range to fight at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangePreference {
    /// Where its weapons do best against the enemy's.
    Adaptive,
    /// Where its own weapons do most.
    Close,
    /// As far out as its weapons do well.
    Far,
}

/// The parameters are those of the catalogue.
#[derive(Clone, Debug)]
pub struct Veteran {
    pub preference: RangePreference,
    pub heat_limit: i32,
    pub heat_price: f32,
    pub aggression: f32,
    pub range: Option<u8>,
    pub worst_shot: i8,
    pub patience: f32,
    pub weights: Weights,
}

impl Veteran {
    /// The first revision with its defaults.
    pub fn usual() -> &'static Veteran {
        static USUAL: LazyLock<Veteran> = LazyLock::new(|| {
            let spec = TACTICS.parse("veteran@1").expect("it is listed");
            Veteran::new(&spec, RangePreference::Adaptive)
        });
        &USUAL
    }

    pub fn new(spec: &Spec, preference: RangePreference) -> Veteran {
        Veteran {
            preference,
            heat_limit: spec.number("heat_limit") as i32,
            heat_price: spec.number("heat_price") as f32,
            aggression: spec.number("aggression") as f32,
            range: Some(spec.number("range") as u8).filter(|&range| range > 0),
            worst_shot: spec.number("worst_shot") as i8,
            patience: spec.number("patience") as f32,
            weights: Weights::VETERAN,
        }
    }

    /// The score lost by ending a turn on this heat: a little for each point, which cannot be
    /// spent again, and more at each line of the scale that slows it or spoils its aim.
    #[inline]
    pub fn heat_cost(&self, heat: i32) -> f32 {
        let (heat, weights) = (heat.max(0) as u16, &self.weights);
        self.heat_price
            * (weights.carried_heat * f32::from(heat)
                + weights.slowness * f32::from(heat / 5)
                + weights.poor_aim * f32::from(heat_penalty(heat)))
    }

    pub fn best_move(&self, view: &View) -> Move {
        match view.nearest_enemy() {
            None => view.me.halt(),
            Some(enemy) if view.me.prone => self.get_up(view, enemy),
            Some(_) => MoveScorer::new(view, self).best_move().1,
        }
    }

    /// The order for a mech that lies on the ground.
    fn get_up<'a>(&self, view: &View<'a>, enemy: &'a Mech<'a>) -> Move {
        let (me, map) = (view.me, &view.ground.map);
        let odds = if me.is_four_footed() {
            1.0
        } else {
            chance(me.piloting().total())
        };
        let can_fight = view.sight(enemy).clear != 0
            && me.hex.distance(enemy.hex) <= view.tables.firepower(me, 30).reach;
        // Each failure is another fall, so long odds are for a mech that is no use where it lies.
        let least_odds = if can_fight {
            self.weights.rising_odds
        } else {
            0.05
        };
        let is_cool = |gait| {
            let heat = 1 + if me.turn.gait == Gait::Still {
                gait as i32
            } else {
                0
            };
            view.heat_forecast() + heat <= self.heat_limit
        };
        // A slow mech needs a run's MP, unless a run would call for one more roll.
        let gaits = if me.walk_mp() >= 4 || me.must_roll_after(Gait::Run) {
            [Gait::Walk, Gait::Run]
        } else {
            [Gait::Run, Gait::Walk]
        };
        let gait = gaits
            .into_iter()
            .find(|&gait| me.can_rise(gait, map) && is_cool(gait));
        let bearing = me.hex.bearing_to(enemy.hex);
        match gait.filter(|_| odds >= least_odds) {
            Some(gait) => me.rise(gait),
            None if bearing.seen_from(me.facing).off_the_nose() <= 4
                || view.heat_forecast() >= self.heat_limit =>
            {
                me.halt()
            }
            None => view.crawl_towards(bearing.nearest_facing()),
        }
    }

    pub fn decide(&self, view: &View) -> Order {
        match view.kind {
            DecisionKind::Stealth => Order::Stealth(self.wants_stealth(view)),
            DecisionKind::NextMover => {
                let next = view
                    .unmoved()
                    .min_by_key(|mech| move_priority(&view.seat_of(mech)));
                Order::NextMover(next.unwrap_or(view.me).id.into())
            }
            DecisionKind::Movement => Order::Movement(self.best_move(view)),
            DecisionKind::Stance => Order::Stance(gunnery::stance(view)),
            DecisionKind::Fire => Order::Fire(self.volley(view)),
            DecisionKind::Strike => {
                let best = physical::best_strike(view, &self.weights, Default::default());
                Order::Strike(best.map(|(strike, _)| strike))
            }
        }
    }

    pub fn volley(&self, view: &View) -> Volley {
        let mut volley = Volley::default();
        gunnery::plan(view, self, &mut volley);
        volley
    }

    /// Stealth helps only beyond short range, and its heat would otherwise feed the guns.
    fn wants_stealth(&self, view: &View) -> bool {
        let me = view.me;
        let range = view
            .nearest_enemy()
            .map_or(0, |enemy| me.hex.distance(enemy.hex));
        let forecast =
            view.heat_forecast() - i32::from(me.stealth_heat()) + i32::from(STEALTH_HEAT);
        range > 5 && forecast + 8 <= self.heat_limit.min(4)
    }
}

/// Those with the least to gain from seeing the enemy's moves go first.
fn move_priority(view: &crate::mech::game::View) -> u16 {
    let me = view.me;
    let range = view
        .nearest_enemy()
        .map_or(0, |enemy| me.hex.distance(enemy.hex));
    let agility = u16::from(me.walk_mp() + me.condition.jets / 2);
    match me.is_immobile() || me.prone {
        true => 0,
        false => 200 + 2 * agility - u16::from(range),
    }
}
