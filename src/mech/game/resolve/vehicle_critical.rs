//! A vehicle's critical hits.

use crate::base::game::Observer;
use crate::mech::board::Motive;
use crate::mech::design::Item;
use crate::mech::equipment::{Part, Role};
use crate::mech::game::event::{Check, Event, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::vehicle_tables::{MotiveDamage, VehicleCritical};
use crate::mech::rules::{Location, members};
use crate::mech::unit::{Loss, Mech, TurretState, VehicleState};

impl Mech<'_> {
    /// What a result of the table comes to for this vehicle; `None` if it cannot apply.
    fn critical_effect(&self, result: VehicleCritical, at: Location) -> Option<VehicleCritical> {
        use VehicleCritical::*;
        let (it, is_vtol) = (&self.vehicle, self.motive() == Motive::Vtol);
        let weapons = self.design.mounts_in(at) & self.condition.mounts;
        let is_repeated = match result {
            Driver => it.driver_hit,
            Commander | CoPilot => it.commander_hit,
            _ => result == CrewStunned,
        };
        let applies = match result {
            _ if is_repeated && (is_vtol || it.driver_hit && it.commander_hit) => {
                return Some(CrewKilled);
            }
            _ if is_repeated => return Some(CrewStunned),
            FuelTank if self.design.blueprint.engine.is_fusion() => {
                return self.critical_effect(Engine, at);
            }
            TurretJam if it.turret == TurretState::Cleared || it.turret == TurretState::Jammed => {
                return Some(TurretLock);
            }
            // No vehicle carries another unit yet.
            Cargo => false,
            WeaponJam => weapons & !self.jammed != 0,
            WeaponDestroyed => weapons != 0,
            Stabiliser => weapons & !it.unstable != 0,
            Sensors => it.sensor_hits < VehicleState::BLINDING_SENSOR_HITS,
            Engine => !it.engine_hit,
            Ammunition => self.loaded != 0,
            TurretJam | TurretLock => it.turret != TurretState::Locked,
            RotorDamage => self.cruising_mp() > 0,
            FlightStabiliser => !it.flight_stabiliser_hit,
            _ => true,
        };
        applies.then_some(result)
    }
}

impl<O: Observer<Event>> Referee<'_, O> {
    /// `roll` has its modifiers.
    pub(super) fn vehicle_critical(&mut self, unit: usize, location: Location, roll: u8) {
        let mech = &self.mechs[unit];
        let mut results = VehicleCritical::results(mech.motive() == Motive::Vtol, location, roll);
        let effect = results.find_map(|result| mech.critical_effect(result, location));
        self.suffer(unit, location, Some(roll), effect);
    }

    pub fn suffer(
        &mut self,
        unit: usize,
        location: Location,
        roll: Option<u8>,
        effect: Option<VehicleCritical>,
    ) {
        use VehicleCritical::*;
        self.emit(|| Event::VehicleCritical {
            unit,
            location,
            roll,
            effect,
        });
        let Some(effect) = effect else { return };
        let mech = &mut self.mechs[unit];
        let weapons = mech.design.mounts_in(location) & mech.condition.mounts;
        let it = &mut mech.vehicle;
        match effect {
            Driver => it.driver_hit = true,
            Commander | CoPilot => it.commander_hit = true,
            Stabiliser => it.unstable |= weapons,
            Sensors => it.sensor_hits += 1,
            TurretJam => it.turret = TurretState::Jammed,
            TurretLock => it.turret = TurretState::Locked,
            FlightStabiliser => it.flight_stabiliser_hit = true,
            Engine => (it.engine_hit, it.turret) = (true, TurretState::Locked),
            _ => {}
        }
        self.mechs[unit].reassess();
        let is_flying = self.mechs[unit].vehicle.is_flying;
        match effect {
            Commander | CrewStunned => self.stun(unit),
            Driver if is_flying => self.struggle_for_height(unit),
            CrewKilled => self.lose(unit, Loss::Pilot),
            FuelTank => self.lose(unit, Loss::Engine),
            TurretBlownOff => self.destroy(unit, location),
            RotorDestroyed if is_flying => self.fall_from_the_air(unit),
            Engine | RotorDestroyed => self.immobilise(unit),
            RotorDamage => self.slow(unit, 1),
            WeaponJam => self.jam_weapon(unit, location, weapons),
            WeaponDestroyed => self.destroy_weapon(unit, location, weapons),
            Ammunition => self.explode_ammunition(unit, location),
            _ => {}
        }
    }

    /// Through the next turn, and for one more with each further stun.
    fn stun(&mut self, unit: usize) {
        let mech = &mut self.mechs[unit];
        mech.vehicle.stunned = mech.vehicle.stunned.max(1).saturating_add(1);
        mech.reassess();
    }

    /// A VTOL whose pilot is hit drops a level unless it passes a roll.
    fn struggle_for_height(&mut self, unit: usize) {
        let (mech, map) = (&self.mechs[unit], &self.ground.map);
        let (mut place, clearance) = (
            mech.place(),
            mech.tile(map).floor() - map.tile(mech.hex).summit(),
        );
        match self.roll_if_able(unit, Check::Driving, "a hit on the pilot", mech.piloting()) {
            true => {}
            false if clearance <= 1 => self.fall_from_the_air(unit),
            false => {
                place.elevation -= 1;
                self.put(unit, place);
            }
        }
    }

    /// One of these mounts, at random, is hit.
    fn pick_weapon(&mut self, unit: usize, location: Location, mounts: u32) -> &'static Item {
        let mount = members(mounts).nth(self.dice.0.below(mounts.count_ones()) as usize);
        let mut items = self.mechs[unit].design.items.iter();
        let item =
            items.find(|it| matches!(it.part, Part::Weapon { .. }) && Some(it.index) == mount);
        let item = item.expect("a mount is an item");
        self.emit(|| Event::Critical {
            unit,
            location,
            part: item.part.to_string(),
        });
        item
    }

    fn jam_weapon(&mut self, unit: usize, location: Location, weapons: u32) {
        let item = self.pick_weapon(unit, location, weapons & !self.mechs[unit].jammed);
        let mech = &mut self.mechs[unit];
        mech.jammed |= 1 << item.index;
        mech.vehicle.malfunctions |= 1 << item.index;
        mech.count_ready();
    }

    fn destroy_weapon(&mut self, unit: usize, location: Location, weapons: u32) {
        let item = self.pick_weapon(unit, location, weapons);
        let mech = &mut self.mechs[unit];
        mech.jammed &= !(mech.vehicle.malfunctions & 1 << item.index);
        let blast = self.blast_of(unit, item);
        self.mechs[unit].struck |= item.slots;
        self.mechs[unit].reassess();
        if blast > 0 {
            self.blow_out(unit, location, item.part.to_string(), blast);
        }
    }

    /// All its bins are lost, and explode together.
    fn explode_ammunition(&mut self, unit: usize, location: Location) {
        let mech = &mut self.mechs[unit];
        let blast = |bin: usize| {
            u16::from(mech.design.bins[bin].ammunition.blast()) * u16::from(mech.shots[bin])
        };
        let blast = members(mech.loaded).map(blast).fold(0, u16::saturating_add);
        (mech.shots, mech.loaded) = ([0; _], 0);
        mech.count_ready();
        if blast > 0 {
            self.blow_out(unit, location, "ammunition".to_owned(), blast);
        }
    }

    /// An explosion strikes a location's structure. CASE leads it out through the rear armour.
    fn blow_out(&mut self, unit: usize, location: Location, part: String, damage: u16) {
        self.emit(|| Event::Explosion {
            unit,
            location,
            part,
            damage,
        });
        let (outer, mech) = (self.exploding.replace(unit), &self.mechs[unit]);
        let up_to = |points: u8| damage.min(points.into()) as u8;
        if (mech.design.case | mech.design.case_ii).any() {
            self.strip(
                unit,
                Location::Rear,
                false,
                up_to(mech.armour.at(Location::Rear, false)),
                0,
            );
            self.suffer(
                unit,
                location,
                None,
                self.mechs[unit].critical_effect(VehicleCritical::CrewStunned, location),
            );
        } else {
            self.strip(unit, location, false, 0, up_to(mech.structure[location]));
            self.breach(unit, location, Some(0));
        }
        self.exploding = outer;
    }

    /// A supercharger that fails is wrecked, and each of `hits` makes the damage to the drive worse.
    pub(super) fn strain_drive(&mut self, unit: usize, hits: u8) {
        let mech = &mut self.mechs[unit];
        mech.struck |= mech
            .design
            .with_role(Role::Supercharger)
            .fold(0, |all, it| all | it.slots);
        mech.reassess();
        for _ in 0..hits {
            let mech = &self.mechs[unit];
            let (worst, is_vtol) = (
                u8::BITS - mech.vehicle.motive_hits.leading_zeros(),
                mech.motive() == Motive::Vtol,
            );
            let next = [
                MotiveDamage::Minor,
                MotiveDamage::Moderate,
                MotiveDamage::Heavy,
            ]
            .get(worst as usize);
            match next {
                _ if is_vtol && !mech.vehicle.flight_stabiliser_hit => {
                    self.suffer(
                        unit,
                        Location::Rotor,
                        None,
                        Some(VehicleCritical::FlightStabiliser),
                    );
                }
                Some(&result) if !is_vtol => self.take_motive_damage(unit, None, 0, result),
                _ => self.suffer(
                    unit,
                    Location::Body,
                    None,
                    mech.critical_effect(VehicleCritical::Engine, Location::Body),
                ),
            }
        }
    }

    /// The crew has given up its fire to mend one thing: the turret, or else a weapon.
    pub fn clear_malfunction(&mut self, unit: usize) {
        let mech = &mut self.mechs[unit];
        let first = mech.vehicle.malfunctions & mech.vehicle.malfunctions.wrapping_neg();
        match mech.vehicle.turret {
            TurretState::Jammed => mech.vehicle.turret = TurretState::Cleared,
            _ => {
                (mech.jammed, mech.vehicle.malfunctions) =
                    (mech.jammed & !first, mech.vehicle.malfunctions & !first)
            }
        }
        mech.count_ready();
        self.announce(unit, Status::Unjammed);
    }
}
