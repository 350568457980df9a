//! Hits on a vehicle, its motive damage, and its falls, landings and crashes.

use super::damage::HitDirection;
use super::hazards::Entry;
use super::piloting::{FALL_FLANKS, PilotingTrigger};
use crate::base::game::Observer;
use crate::mech::board::{Flank, Ground, Motive, Place};
use crate::mech::equipment::{Harm, Role};
use crate::mech::game::event::{Check, Event, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::vehicle_tables::{MotiveDamage, VehicleHit};
use crate::mech::rules::{Location, Reason, Table};
use crate::mech::unit::Loss;

/// What a VTOL without power adds to its roll to land.
const LANDING_MODIFIER: i8 = 4;

impl<O: Observer<Event>> Referee<'_, O> {
    /// Whichever table the attack would use on a mech.
    pub(super) fn roll_vehicle_location(
        &mut self,
        unit: usize,
        direction: HitDirection,
    ) -> (u8, Location) {
        let plan = &self.mechs[unit].design.blueprint;
        loop {
            let roll = self.dice.two();
            let hit = VehicleHit::of(
                plan.motive == Motive::Vtol,
                plan.turrets > 0,
                direction.flank,
                roll,
            );
            let lean = [-2, 0, 2, 0][direction.flank as usize];
            match hit.location {
                Location::Rotor if direction.harm == Harm::Fall => {}
                Location::Turret if plan.turrets == 2 && self.dice.one() as i8 + lean <= 3 => {
                    return (roll, Location::FrontTurret);
                }
                location => return (roll, location),
            }
        }
    }

    /// The hit has been told.
    pub(super) fn land_on_vehicle(
        &mut self,
        unit: usize,
        (roll, location): (Option<u8>, Location),
        damage: u8,
        direction: HitDirection,
    ) {
        if damage == 0 {
            return;
        }
        let is_vtol = self.mechs[unit].motive() == Motive::Vtol;
        let hit = roll.map(|roll| VehicleHit::of(is_vtol, false, direction.flank, roll));
        let is_glancing =
            location == Location::Rotor && !matches!(direction.harm, Harm::Physical | Harm::Fall);
        let damage = if is_glancing {
            damage.div_ceil(10)
        } else {
            damage
        };
        self.land_on_special_armour(
            unit,
            location,
            damage,
            direction,
            hit.is_some_and(|it| it.is_critical),
        );
        if location == Location::Rotor {
            self.slow(unit, 1);
        } else if hit.is_some_and(|it| it.harms_motive_system) {
            self.roll_for_motive_damage(unit, direction.flank);
        }
    }

    pub fn roll_for_motive_damage(&mut self, unit: usize, flank: Flank) {
        let mech = &self.mechs[unit];
        if !mech.is_alive() || matches!(mech.motive(), Motive::Legs | Motive::Vtol) {
            return;
        }
        let is_armoured = mech.design.with_role(Role::ArmouredMotive).next().is_some();
        let modifier = MotiveDamage::modifier(mech.motive(), flank) - 2 * i8::from(is_armoured);
        let roll = self.dice.two();
        self.take_motive_damage(
            unit,
            Some(roll),
            modifier,
            MotiveDamage::of(roll as i8 + modifier),
        );
    }

    pub fn take_motive_damage(
        &mut self,
        unit: usize,
        roll: Option<u8>,
        modifier: i8,
        result: MotiveDamage,
    ) {
        self.emit(|| Event::MotiveDamage {
            unit,
            roll,
            modifier,
            result,
        });
        let mech = &mut self.mechs[unit];
        let lost = match result {
            MotiveDamage::None => return,
            MotiveDamage::Immobile => return self.immobilise(unit),
            MotiveDamage::Minor => 0,
            MotiveDamage::Moderate => 1,
            MotiveDamage::Heavy => mech.cruising_mp() / 2,
        };
        mech.vehicle.motive_hits |= 1 << (result as u8 - 1);
        self.slow(unit, lost);
    }

    pub(super) fn slow(&mut self, unit: usize, mp: u8) {
        let mech = &mut self.mechs[unit];
        mech.vehicle.lost_mp += mp.min(mech.cruising_mp());
        mech.reassess();
        self.trigger_roll(unit, PilotingTrigger::Vehicle);
    }

    /// It moves no more, and is an immobile target from the end of the phase.
    pub(super) fn immobilise(&mut self, unit: usize) {
        self.mechs[unit].vehicle.is_stopping = true;
        self.slow(unit, 0);
    }

    /// What a phase's damage leads to at its end.
    pub(super) fn settle_vehicle(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        if mech.is_alive() && mech.vehicle.is_flying && (mech.is_powerless() || mech.shut_down) {
            self.force_landing(unit);
        }
        let mech = &mut self.mechs[unit];
        if mech.is_alive()
            && mech.vehicle.is_stopping
            && !std::mem::replace(&mut mech.vehicle.is_immobilised, true)
        {
            mech.reassess();
            self.announce(unit, Status::Immobilised);
        }
        self.sink_if_powerless(unit);
    }

    /// A hovercraft needs its engine to stay on the water.
    pub(super) fn sink_if_powerless(&mut self, unit: usize) {
        let (mech, map) = (&self.mechs[unit], &self.ground.map);
        let is_afloat = mech.elevation > 0
            && mech.elevation == map.tile(mech.hex).depth
            && map.tile(mech.hex).top() != Some(mech.elevation);
        if mech.is_powerless()
            && is_afloat
            && mech.design.with_role(Role::Flotation).next().is_none()
        {
            self.lose(unit, Loss::Flooded);
        }
    }

    fn force_landing(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        let (site, number) = (
            self.ground.map.tile_at(self.site_below(unit)),
            mech.piloting().and(Reason::Landing, LANDING_MODIFIER),
        );
        let is_clear = site.woods + site.depth == 0
            && !site.rubble
            && !site.impassable
            && !site.ground.has(Ground::Mud)
            && site.structure.is_none();
        match is_clear && self.roll_if_able(unit, Check::Driving, "a forced landing", number) {
            true => {
                self.touch_down(unit);
                self.meet_hazards(unit, Entry::Displaced);
            }
            false => self.fall_from_the_air(unit),
        }
    }

    /// The roof, the deck or the ground under a VTOL.
    fn site_below(&self, unit: usize) -> Place {
        let Place { hex, elevation } = self.mechs[unit].place();
        let top = self
            .ground
            .map
            .tile(hex)
            .top()
            .filter(|&top| top <= elevation);
        Place {
            hex,
            elevation: top.unwrap_or(0),
        }
    }

    fn touch_down(&mut self, unit: usize) {
        self.put(unit, self.site_below(unit));
        self.mechs[unit].vehicle.is_flying = false;
        self.announce(unit, Status::Grounded);
        self.immobilise(unit);
    }

    pub(super) fn fall_from_the_air(&mut self, unit: usize) {
        let levels = self.mechs[unit].elevation - self.site_below(unit).elevation;
        self.crash(unit, levels, None);
        self.meet_hazards(unit, Entry::Displaced);
    }

    /// A VTOL comes down where it is, as from this many levels.
    pub(super) fn crash(&mut self, unit: usize, levels: u8, flank: Option<Flank>) {
        let structure = self.mechs[unit].structure;
        self.touch_down(unit);
        self.hit_the_ground(unit, "the crash", levels, flank);
        let mech = &self.mechs[unit];
        if mech.structure != structure && !mech.design.blueprint.engine.is_fusion() {
            self.lose(unit, Loss::Engine);
        }
    }

    /// The damage of a vehicle's fall or crash. Water destroys any but a hovercraft, which stays on it,
    /// and so does a hex that nothing can be in.
    pub(super) fn hit_the_ground(
        &mut self,
        unit: usize,
        cause: &'static str,
        levels: u8,
        flank: Option<Flank>,
    ) {
        let mech = &self.mechs[unit];
        if mech.depth(&self.ground.map) > 0 {
            return self.lose(unit, Loss::Flooded);
        }
        if mech.tile(&self.ground.map).is_solid() {
            return self.lose(unit, Loss::Crushed);
        }
        let damage = (u16::from(mech.tons()) + 5) / 10 * (u16::from(levels) + 1);
        let flank = flank.unwrap_or_else(|| FALL_FLANKS[usize::from(self.dice.one() - 1)]);
        self.count(unit, |record| record.falls += 1);
        self.strike(
            unit,
            cause,
            damage,
            HitDirection::open(Table::Full, flank, Harm::Fall),
        );
    }

    /// What a weapon that would heat a mech does to a vehicle instead. Gives the damage.
    pub(super) fn scorch_vehicle(
        &mut self,
        unit: usize,
        infernos: u8,
        damage: u16,
        direction: HitDirection,
    ) -> u16 {
        for _ in 0..infernos {
            if self.mechs[unit].is_alive()
                && let Some(location) = self.hit(unit, 0, direction)
            {
                self.roll_critical(unit, location, -2);
            }
        }
        if damage > 0 {
            self.emit(|| Event::Scorched { unit, damage });
        }
        self.damage_in_groups(unit, damage, 5, direction)
    }
}
