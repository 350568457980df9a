//! The heat phase: the balance of heat, then shutdown, ammunition and life support.

use crate::base::game::{BySide, Observer, Side};
use crate::mech::game::event::{Check, Event, Phase, Status};
use crate::mech::game::record::TurnHeat;
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Reason, TargetNumber, explosion_number, members, shutdown_number};

/// The most that enemy flamers and plasma add in a turn.
const MAX_OUTSIDE_HEAT: u16 = 15;

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn heat_phase(&mut self, order: &[usize]) {
        self.begin(Phase::Heat);
        let mut sides = BySide::<TurnHeat>::default();
        for &unit in order {
            if !self.mechs[unit].is_alive() {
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
        let (before, movement, weapons) = (
            mech.heat,
            mech.movement_heat(self.rules.set),
            mech.turn.weapon_heat,
        );
        let (engine, stealth) = (mech.engine_heat(), mech.stealth_heat());
        let (outside, sinks) = (
            mech.turn.outside_heat.min(MAX_OUTSIDE_HEAT),
            mech.cooling(&self.ground.map),
        );
        let heat = (before + movement + weapons + engine + stealth + outside).saturating_sub(sinks);
        mech.heat = heat;
        self.emit(|| Event::Heat {
            unit,
            before,
            movement,
            weapons,
            engine,
            stealth,
            outside,
            sinks,
            heat,
        });
        heat
    }

    /// Says whether a running reactor shuts down.
    fn test_reactor(&mut self, unit: usize, heat: u16) -> bool {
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
                self.mechs[unit].stealth_on = false;
            }
            self.mechs[unit].shut_down = !runs;
        }
        !runs && !was_off
    }

    /// Says whether a bin explodes.
    fn test_ammunition(&mut self, unit: usize, heat: u16) -> bool {
        let mech = &self.mechs[unit];
        let Some(least) = explosion_number(heat).filter(|_| mech.is_alive()) else {
            return false;
        };
        let blast = |bin: usize| mech.design.bins[bin].ammunition.blast();
        let live = members(mech.loaded).filter(|&bin| blast(bin) > 0);
        let Some(bin) = live.max_by_key(|&bin| (blast(bin), mech.shots[bin])) else {
            return false;
        };
        let holds = self.check(unit, Check::Ammunition, "heat", TargetNumber::flat(least));
        if !holds {
            self.cook_off(unit, bin);
        }
        !holds
    }

    /// Gives the wounds that the pilot takes.
    fn test_life_support(&mut self, unit: usize, heat: u16) -> u8 {
        let before = self.mechs[unit].wounds;
        if self.mechs[unit].condition.life_support_hit {
            for _ in self
                .rules
                .set
                .life_support_heats
                .into_iter()
                .filter(|&level| heat >= level)
            {
                self.wound(unit, "heat, with no life support");
            }
        }
        self.mechs[unit].wounds - before
    }
}
