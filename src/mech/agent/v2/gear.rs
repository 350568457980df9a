//! The use of what goes with a volley: coolant, capacitors, and a friend's eyes.

use super::Seat;
use super::situation::number;
use crate::mech::combat::LineOfFire;
use crate::mech::design::{CAPACITOR_CHARGE, MAX_MOUNTS};
use crate::mech::game::Volley;
use crate::mech::rules::members;
use crate::mech::unit::Stance;

/// The most heat that costs a unit nothing.
const FREE_HEAT: i32 = 4;
/// A coolant pod is for a turn that would end at least this hot.
const POD_HEAT: i32 = 10;
/// Radical heat sinks are used only while they fail on less than this.
const WORST_RADICAL_NUMBER: i8 = 3;
/// The share of its own fire that a spotter loses.
const SPOTTING_COST: f32 = 0.2;

impl<'a> Seat<'a> {
    fn trusts_radical_sinks(&self) -> bool {
        self.view
            .me
            .radical_number()
            .is_some_and(|it| it <= WORST_RADICAL_NUMBER)
    }

    /// The heat that a volley is planned from: it counts on one flush of coolant, if there is any.
    #[inline]
    pub fn forecast_with_coolant(&self) -> i32 {
        let me = self.view.me;
        let can_flush =
            me.design.has_coolant && (self.trusts_radical_sinks() || me.coolant_pod().is_some());
        self.view.heat_forecast() - i32::from(me.condition.heat_sinks) * i32::from(can_flush)
    }

    /// Flushes the coolant that the volley needs, and charges capacitors with the heat that is to spare.
    #[inline]
    pub fn add_gear_orders(&self, volley: &mut Volley) {
        let me = self.view.me;
        if !me.design.has_coolant && me.chargeable() == 0 {
            return;
        }
        let (sinks, limit) = (i32::from(me.condition.heat_sinks), self.params.heat_limit);
        let mut heat = self.view.heat_forecast()
            + volley
                .shots
                .iter()
                .map(|it| i32::from(it.heat))
                .sum::<i32>();
        volley.uses_radical_sinks = heat > FREE_HEAT.min(limit) && self.trusts_radical_sinks();
        heat -= sinks * i32::from(volley.uses_radical_sinks);
        volley.uses_coolant_pod = heat >= POD_HEAT.min(limit + 1) && me.coolant_pod().is_some();
        heat -= sinks * i32::from(volley.uses_coolant_pod);
        let fired = volley.shots.iter().fold(0, |all, it| {
            all | 1 << me.design.modes[usize::from(it.mode)].mount
        });
        for mount in members(me.chargeable() & !fired) {
            heat += i32::from(CAPACITOR_CHARGE);
            volley.charges |= u32::from(heat <= FREE_HEAT.min(limit)) << mount;
        }
    }

    /// The lines to the enemies that a friend spots, if the tactic fires indirectly.
    fn indirect_lines(&self) -> impl Iterator<Item = LineOfFire<'a>> {
        let view = self.view;
        let is_possible = self.params.fires_indirectly && view.friends().next().is_some();
        let enemies = view.enemies().take_while(move |_| is_possible);
        enemies.filter_map(|enemy| view.indirect_sight(enemy))
    }

    /// For a unit that sees no enemy: the twist that brings most missiles to bear on a spotted one.
    pub fn stance_for_indirect_fire(&self) -> Stance {
        let mut best = (Stance::default(), 0);
        for line in self.indirect_lines() {
            for stance in self.view.me.stances() {
                let bearing = line.weapons(stance).count_ones();
                if bearing > best.1 {
                    best = (stance, bearing);
                }
            }
        }
        best.0
    }

    /// For a unit with no shot of its own: missiles at the enemy that a friend spots best.
    pub fn add_indirect_shots(&self, volley: &mut Volley) {
        let (view, me) = (self.view, self.view.me);
        let plan = |line: LineOfFire| {
            let spotter = line.spotter?;
            let own = view.seat_of(spotter).sight(line.target);
            let forgone = SPOTTING_COST
                * self
                    .tables
                    .sustained(spotter)
                    .at(own.range, number(own.base()));
            let is_free = line.target.turn.tagged_by == Some(spotter.id);
            let weapons = me.without_propping_arm(line.weapons(me.turn.stance));
            let mut options = self.shot_options(
                &line,
                weapons,
                i8::from(!is_free && forgone > 0.0),
                &mut [0; MAX_MOUNTS],
            );
            let mut spare = FREE_HEAT.min(self.params.heat_limit) - view.heat_forecast();
            options.retain(|it| {
                let pays = it.worth >= 0.35 * it.ammunition && i32::from(it.shot.heat) <= spare;
                spare -= i32::from(it.shot.heat) * i32::from(pays);
                pays
            });
            let gain = options.iter().map(|it| it.worth).sum::<f32>()
                - if is_free { 0.0 } else { forgone };
            (gain > 0.0).then_some((gain, options))
        };
        let plans = self.indirect_lines().filter_map(plan);
        if let Some((_, options)) = plans.max_by(|a, b| a.0.total_cmp(&b.0)) {
            volley.shots.extend(options.iter().map(|it| it.shot));
        }
    }
}
