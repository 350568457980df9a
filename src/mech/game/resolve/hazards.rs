//! What a hex does to a unit that enters it or stays in it: walls, thin ice, magma, fire and bogs.

use super::damage::HitDirection;
use crate::base::game::Observer;
use crate::mech::board::{Flank, Ground, Structure, movement_modifier};
use crate::mech::equipment::Harm;
use crate::mech::game::event::{Check, Event, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Locations, Reason, Table, TargetNumber};
use crate::mech::unit::{Loss, Stuck};

/// How a unit has come into its hex.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Step { by_road: bool, is_backward: bool },
    Jump,
    Displaced,
}

/// What a vehicle must roll to come through a fire.
const FIRE_NUMBER: i8 = 8;
/// What quicksand adds to the roll to get free, and again for each level that the unit has sunk.
const QUICKSAND_MODIFIER: i8 = 3;

impl<O: Observer<Event>> Referee<'_, O> {
    #[inline]
    pub fn meet_hazards(&mut self, unit: usize, entry: Entry) {
        if !self.ground.is_basic {
            self.meet_each_hazard(unit, entry);
        }
    }

    fn meet_each_hazard(&mut self, unit: usize, entry: Entry) {
        let hex = self.mechs[unit].hex;
        let is_there = |it: &Self| {
            it.mechs[unit].is_alive()
                && it.mechs[unit].hex == hex
                && !it.mechs[unit].vehicle.is_flying
        };
        let tile = |it: &Self| it.mechs[unit].tile(&it.ground.map);
        if let Some(building) = tile(self).building().filter(|_| is_there(self)) {
            self.pass_wall(unit, building, entry);
        }
        if is_there(self) && self.ground.map.tile(hex).structure.is_some() {
            self.settle_hex(hex);
        }
        if is_there(self)
            && (tile(self).frozen_depth > 0 || tile(self).ground.has(Ground::MagmaCrust))
        {
            self.test_crust(unit, entry);
        }
        if is_there(self) {
            self.burn(unit);
        }
        let bog = tile(self).bog_modifier(self.mechs[unit].motive());
        if let Some(modifier) =
            bog.filter(|_| is_there(self) && !matches!(entry, Entry::Step { by_road: true, .. }))
        {
            self.test_bog(unit, modifier, entry);
        }
    }

    /// The piloting target number of a unit, with what the ground under it adds.
    pub fn on_this_ground(&self, unit: usize, number: TargetNumber) -> TargetNumber {
        if self.ground.is_basic {
            return number;
        }
        let mech = &self.mechs[unit];
        number.and(
            Reason::Terrain,
            mech.tile(&self.ground.map).piloting_modifier(mech.motive()),
        )
    }

    fn pass_wall(&mut self, unit: usize, building: Structure, entry: Entry) {
        let mech = &self.mechs[unit];
        let (hex, tons) = (mech.hex, u16::from(mech.tons()));
        let hexes = if entry == Entry::Displaced {
            0
        } else {
            mech.turn.hexes
        };
        let number = mech
            .piloting()
            .and(Reason::Building, building.entry_modifier())
            .and(Reason::Speed, movement_modifier(hexes));
        if !self.roll_if_able(unit, Check::Wall, "entering a building", number) {
            let [strength, _] = self.ground_damage.strength(&self.ground.map, hex);
            let damage = building.harm_of(strength.div_ceil(10));
            let flank = if matches!(
                entry,
                Entry::Step {
                    is_backward: true,
                    ..
                }
            ) {
                Flank::Rear
            } else {
                Flank::Front
            };
            self.emit(|| Event::Struck {
                unit,
                cause: "the wall",
                damage,
            });
            self.damage_in_groups(
                unit,
                damage,
                u8::MAX,
                HitDirection::open(Table::Full, flank, Harm::Fall),
            );
        }
        self.damage_hex(hex, tons.div_ceil(10));
    }

    /// Ice over water, or the crust of magma, may break.
    fn test_crust(&mut self, unit: usize, entry: Entry) {
        let (hex, roll) = (self.mechs[unit].hex, self.dice.one());
        let (mut tile, least) = (
            self.ground.map.tile(hex),
            if entry == Entry::Jump { 4 } else { 6 },
        );
        let cause = if tile.frozen_depth > 0 {
            "the ice"
        } else {
            "the crust"
        };
        if self.emit_check(
            unit,
            Check::Crust,
            cause,
            TargetNumber::flat(least),
            Some(roll),
            (roll as i8) < least,
        ) {
            return;
        }
        if tile.frozen_depth > 0 {
            return self.break_ice(hex);
        }
        tile.ground.remove(Ground::MagmaCrust);
        tile.ground.add(Ground::Magma);
        self.change_tile(hex, tile, "its crust breaks");
    }

    /// Magma eats a mech's legs and destroys a vehicle, which a fire may too.
    fn burn(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        let ground = mech.tile(&self.ground.map).ground;
        if mech.design.is_vehicle() {
            if ground.has(Ground::Magma)
                || ground.has(Ground::Fire)
                    && !self.check(unit, Check::Fire, "a fire", TargetNumber::flat(FIRE_NUMBER))
            {
                self.lose(unit, Loss::Hull);
            }
        } else if ground.has(Ground::Magma) {
            let touched = if mech.prone {
                Locations::ALL
            } else {
                mech.design.legs
            };
            for location in touched.without(mech.destroyed).iter() {
                if self.mechs[unit].is_alive() {
                    let damage = self.dice.two();
                    self.emit(|| Event::Struck {
                        unit,
                        cause: "the magma",
                        damage: damage.into(),
                    });
                    self.hit_at(
                        unit,
                        (None, location),
                        damage,
                        HitDirection::open(Table::Full, Flank::Front, Harm::Fall),
                    );
                }
            }
        }
    }

    fn test_bog(&mut self, unit: usize, modifier: i8, entry: Entry) {
        let (hex, mech) = (self.mechs[unit].hex, &self.mechs[unit]);
        let mut tile = self.ground.map.tile(hex);
        let number = self.on_this_ground(unit, mech.piloting().and(Reason::Terrain, modifier));
        let may_roll = entry != Entry::Jump && !tile.ground.has(Ground::Quicksand);
        if may_roll && self.roll_if_able(unit, Check::Bog, "soft ground", number) {
            return;
        }
        self.announce(unit, Status::Stuck);
        let turns_to_quicksand = tile.ground.has(Ground::Swamp) && self.dice.two() == 12;
        self.mechs[unit].stuck = Some(Stuck {
            has_jumped_in: entry == Entry::Jump,
            sunk: -i8::from(turns_to_quicksand),
        });
        self.mechs[unit].reassess();
        if turns_to_quicksand {
            tile.ground.remove(Ground::Swamp);
            tile.ground.add(Ground::Quicksand);
            self.change_tile(hex, tile, "it turns to quicksand");
        }
    }

    /// As a movement phase begins.
    pub fn try_to_get_free(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        let Some(stuck) = mech.stuck.filter(|_| mech.is_active()) else {
            return;
        };
        let tile = mech.tile(&self.ground.map);
        let modifier = tile.bog_modifier(mech.motive()).unwrap_or(0)
            + QUICKSAND_MODIFIER
                * (1 + stuck.sunk.max(0))
                * i8::from(tile.ground.has(Ground::Quicksand));
        let number = self.on_this_ground(unit, mech.piloting().and(Reason::Terrain, modifier));
        if self.roll_if_able(unit, Check::Bog, "getting free", number) {
            self.free(unit);
        }
    }

    pub fn free(&mut self, unit: usize) {
        if self.mechs[unit].stuck.take().is_some() {
            self.mechs[unit].reassess();
            self.announce(unit, Status::Freed);
        }
    }

    /// What the ground does to a unit that ends a turn on it.
    pub fn endure_ground(&mut self, unit: usize) {
        let mech = &mut self.mechs[unit];
        if !mech.is_alive() {
            return;
        }
        let (is_low, ground) = (mech.is_low(), mech.tile(&self.ground.map).ground);
        if let Some(stuck) = mech
            .stuck
            .as_mut()
            .filter(|_| ground.has(Ground::Quicksand))
        {
            stuck.sunk += 1;
            if stuck.sunk > i8::from(!is_low) {
                return self.lose(unit, Loss::Crushed);
            }
        }
        // One that has moved in was burnt as it came.
        if mech.turn.hexes == 0 {
            self.burn(unit);
        }
    }
}
