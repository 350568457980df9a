//! The heat phase: the balance of heat, then shutdown, ammunition and life support.

use crate::base::game::{BySide, Observer, Side};
use crate::mech::equipment::Round;
use crate::mech::game::event::{Check, Event, Phase, Status};
use crate::mech::game::record::TurnHeat;
use crate::mech::game::referee::Referee;
use crate::mech::rules::{
    Reason, TargetNumber, explosion_number, inferno_number, members, shutdown_number,
};

/// The most that enemy flamers, plasma and the ground add in a turn.
const MAX_OUTSIDE_HEAT: u16 = 15;

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn heat_phase(&mut self, order: &[usize]) {
        self.begin(Phase::Heat);
        let mut sides = BySide::<TurnHeat>::default();
        for &unit in order {
            if !self.mechs[unit].is_alive() {
                continue;
            }
            if self.mechs[unit].design.is_vehicle() {
                // It has no heat, but may have a TSEMP's shutdown to come out of.
                self.test_reactor(unit, 0);
                continue;
            }
            let heat = self.balance_heat(unit);
            let shut_down = self.test_reactor(unit, heat);
            let exploded = self.test_ammunition(unit, heat);
            let wounds = self.test_life_support(unit, heat);
            let side = &mut sides[self.mechs[unit].side];
            side.units += 1;
            side.heat += u32::from(heat);
            side.shutdowns += u8::from(shut_down);
            side.ammo_explosions += u8::from(exploded);
            side.pilot_hits += wounds;
            self.count(unit, |record| {
                record.heat_peak = record.heat_peak.max(heat);
                record.shutdowns += u16::from(shut_down);
                record.heat_ammo_explosions += u16::from(exploded);
                record.heat_pilot_hits += u16::from(wounds);
            });
        }
        if let Some(record) = &mut self.record {
            for side in Side::BOTH {
                record.sides[side].turns.push(sides[side]);
            }
        }
        self.close_phase(order);
    }

    fn balance_heat(&mut self, unit: usize) -> u16 {
        let mech = &mut self.mechs[unit];
        let (before, movement, weapons) = (mech.heat, mech.movement_heat(), mech.turn.weapon_heat);
        let (engine, stealth, gear) = (
            mech.engine_heat(),
            mech.stealth_heat(),
            mech.gear_heat() + mech.capacitor_heat(),
        );
        let (outside, sinks) = (
            (mech.turn.outside_heat + mech.tile(&self.ground.map).heat()).min(MAX_OUTSIDE_HEAT),
            mech.cooling(&self.ground.map),
        );
        let heat =
            (before + movement + weapons + engine + stealth + gear + outside).saturating_sub(sinks);
        mech.heat = heat;
        self.emit(|| Event::Heat {
            unit,
            before,
            movement,
            weapons,
            engine,
            stealth,
            gear,
            outside,
            sinks,
            heat,
        });
        heat
    }

    /// Says whether a running reactor shuts down.
    fn test_reactor(&mut self, unit: usize, heat: u16) -> bool {
        let gear = &mut self.mechs[unit].gear;
        gear.held_off = gear.held_off.saturating_sub(1);
        if gear.held_off > 0 || gear.stalled {
            return false;
        }
        let mech = &self.mechs[unit];
        let (was_off, is_awake) = (mech.shut_down, mech.unconscious_since.is_none());
        let check = if was_off {
            Check::Restart
        } else {
            Check::Shutdown
        };
        let runs = shutdown_number(heat).is_none_or(|least| match is_awake && least <= 12 {
            true => self.check(unit, check, "heat", TargetNumber::flat(least)),
            false => self.emit_check(unit, check, "heat", TargetNumber::flat(least), None, false),
        });
        if runs == was_off {
            self.announce(
                unit,
                if runs {
                    Status::Restarted
                } else {
                    Status::ShutDown
                },
            );
            if !runs {
                // The pilot still has the controls for this roll, and for the fall.
                self.piloting_roll(
                    unit,
                    "the shutdown",
                    self.mechs[unit].piloting().and(Reason::Shutdown, 3),
                );
                self.mechs[unit].switch_off();
            }
            self.mechs[unit].shut_down = !runs;
        }
        !runs && !was_off
    }

    /// Says whether a bin explodes.
    fn test_ammunition(&mut self, unit: usize, heat: u16) -> bool {
        let is_inferno = |round: Round| round == Round::Inferno;
        heat >= 10
            && (self.test_bins(unit, Check::Inferno, inferno_number(heat), is_inferno)
                | self.test_bins(unit, Check::Ammunition, explosion_number(heat), |_| true))
    }

    /// Says whether the worst of the bins whose rounds are `at_risk` explodes.
    fn test_bins(
        &mut self,
        unit: usize,
        check: Check,
        least: Option<i8>,
        at_risk: fn(Round) -> bool,
    ) -> bool {
        let mech = &self.mechs[unit];
        let Some(least) = least.filter(|_| mech.is_alive()) else {
            return false;
        };
        let rounds = |bin: usize| mech.design.bins[bin].ammunition;
        let live = members(mech.loaded)
            .filter(|&bin| rounds(bin).blast() > 0 && at_risk(rounds(bin).round));
        let Some(bin) = live.max_by_key(|&bin| (rounds(bin).blast(), mech.shots[bin])) else {
            return false;
        };
        let number = TargetNumber::flat(least).and(
            Reason::Equipment,
            -i8::from(mech.design.blueprint.laser_heat_sinks),
        );
        let holds = self.check(unit, check, "heat", number);
        if !holds {
            self.mechs[unit].turn.inferno_heat = 0;
            self.cook_off(unit, bin);
            // The turn's heat is already balanced, so that of a burst inferno goes straight onto the scale.
            let heat = self.mechs[unit].turn.inferno_heat.min(u8::MAX.into());
            if heat > 0 {
                self.mechs[unit].heat += heat;
                self.emit(|| Event::Heated {
                    unit,
                    heat: heat as u8,
                });
            }
        }
        !holds
    }

    /// Gives the wounds that the pilot takes.
    fn test_life_support(&mut self, unit: usize, heat: u16) -> u8 {
        let before = self.mechs[unit].wounds;
        if self.mechs[unit].condition.life_support_hit {
            let set = self.rules.set;
            let levels = if self.mechs[unit].design.has_torso_cockpit() {
                set.torso_life_support_heats
            } else {
                &set.life_support_heats
            };
            for _ in levels.iter().filter(|&&level| heat >= level) {
                self.wound(unit, "heat, with no life support");
            }
        }
        self.mechs[unit].wounds - before
    }
}
