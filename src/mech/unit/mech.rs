//! One unit in play: a small value that can be copied, and what follows from its damage.

use super::gear::GearState;
use super::loss::Loss;
use super::stance::Stance;
use super::vehicle::VehicleState;
use crate::base::game::Side;
use crate::mech::board::{
    Bearing, Edge, Facing, Flank, Gait, Hex, Map, Motive, Place, Silhouette, Tile,
};
use crate::mech::design::{Armour, Cockpit, Condition, Design, MAX_MOUNTS, SlotSet};
use crate::mech::rules::{ByLocation, Locations, Reason, Skill, TargetNumber, members};

/// From this heat on, triple strength myomer works.
pub(crate) const MYOMER_HEAT: u16 = 9;

/// A mech or a vehicle as it stands in a game. Nothing in BattleTech is hidden, so enemies show as much as friends.
#[derive(Clone, Copy)]
pub struct Mech<'a> {
    pub(crate) design: &'a Design,
    pub(crate) skill: Skill,
    pub(crate) side: Side,
    /// Its place among all the game's mechs, and among those of its side.
    pub(crate) id: u8,
    pub(crate) rank: u8,
    pub(crate) hex: Hex,
    /// The levels above the floor of its hex.
    pub(crate) elevation: u8,
    pub(crate) stuck: Option<Stuck>,
    pub(crate) facing: Facing,
    pub(crate) prone: bool,
    pub(crate) armour: Armour,
    pub(crate) structure: ByLocation<u8>,
    /// The slots that critical hits have struck.
    pub(crate) struck: SlotSet,
    pub(crate) destroyed: Locations,
    pub(crate) flooded: Locations,
    pub(crate) condition: Condition,
    pub(crate) shots: [u8; MAX_MOUNTS],
    /// The bins that can still feed a weapon.
    pub(crate) loaded: u32,
    /// The mounts that could fire now: working, loaded, and neither spent nor jammed.
    pub(crate) ready: u32,
    /// Fired rockets and jammed ultra cannon.
    pub(crate) spent: u32,
    /// Rotary cannon, which can be cleared.
    pub(crate) jammed: u32,
    /// Autocannon of one slot that have taken their first hit.
    pub(crate) grazed: u32,
    /// It passed its roll for the loss of a side torso.
    pub(crate) outlasts_its_torso: bool,
    pub(crate) heat: u16,
    pub(crate) wounds: u8,
    /// The turn in which the pilot passed out.
    pub(crate) unconscious_since: Option<u16>,
    pub(crate) shut_down: bool,
    /// Its stealth armour or its signature systems.
    pub(crate) stealth_on: bool,
    pub(crate) masc_step: u8,
    pub(crate) masc_rested: bool,
    /// Where Narc pods are attached.
    pub(crate) pods: Locations,
    pub(crate) gear: GearState,
    pub(crate) vehicle: VehicleState,
    /// The number of its C3 network, and the `id` of its master.
    pub(crate) network: Option<u8>,
    pub(crate) master: Option<u8>,
    /// The turn in which it will enter; 0 once it is on the map.
    pub(crate) arrives: u16,
    /// Under forced withdrawal: the edge by which it leaves, and whether it is on its way.
    pub(crate) home: Option<Edge>,
    pub(crate) is_withdrawing: bool,
    pub(crate) loss: Option<Loss>,
    pub(crate) turn: ThisTurn,
    pub(crate) phase: ThisPhase,
}

/// How a unit is bogged down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stuck {
    /// One that did not jump in may jump out.
    pub has_jumped_in: bool,
    /// The levels that it has sunk in quicksand. It is -1 in the turn in which a swamp turns to that.
    pub sunk: i8,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ThisTurn {
    pub moved: bool,
    pub gait: Gait,
    pub mp_spent: u8,
    /// Those that count for the target movement modifier.
    pub hexes: u8,
    pub backward: bool,
    pub skidded: bool,
    pub tries_to_stand: u8,
    /// It has just stood up, and may choose its facing.
    pub has_risen: bool,
    /// How many of MASC and a supercharger held, once they were used; 0 if one failed.
    pub boosters: Option<u8>,
    /// The target of its charge or death from above.
    pub rams: Option<u8>,
    /// It is the target of a push, a charge or death from above.
    pub is_rammed: bool,
    pub stance: Stance,
    pub fired_from: Locations,
    pub unjams: bool,
    pub owes_consciousness_roll: bool,
    pub weapon_heat: u16,
    pub outside_heat: u16,
    pub blade_heat: u8,
    /// What its own inferno rounds give when they explode.
    pub inferno_heat: u16,
    /// What a coolant pod and radical heat sinks shed.
    pub extra_cooling: u8,
    pub uses_radical_sinks: bool,
    /// The TSEMP cannon that it has fired, and the hits that it has taken from any.
    pub pulsed: u32,
    pub pulses: u8,
    /// The enemy whose TAG has hit it.
    pub tagged_by: Option<u8>,
    /// The target of the indirect fire that it directs.
    pub spots: Option<u8>,
    /// What a fall or a blow adds to the critical roll that an IndustrialMech then owes.
    pub shaken: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ThisPhase {
    pub damage: u16,
    /// The locations that had slots to hit when the phase began, and have since been struck.
    pub opened: Locations,
    /// The piloting rolls that wait for the end of the phase, for each `PilotingTrigger`.
    pub triggers: [u8; 12],
    /// It falls at the end of the phase, with no roll.
    pub falls_automatically: bool,
    /// The legs for whose actuators a roll already waits.
    pub shaken_legs: Locations,
    /// The anti-missile systems that can still engage, and those that can do so twice.
    pub anti_missile: u32,
    pub anti_missile_twice: u32,
}

impl ThisPhase {
    /// Damage in one phase that calls for a piloting roll.
    pub const HEAVY_DAMAGE: u16 = 20;

    /// Whether anything waits for the end of the phase.
    #[inline]
    pub fn must_roll(&self) -> bool {
        self.falls_automatically
            || self.damage >= ThisPhase::HEAVY_DAMAGE
            || self.triggers != [0; 12]
    }
}

impl<'a> Mech<'a> {
    /// Its chassis and model.
    pub fn name(&self) -> &'a str {
        self.design.name()
    }

    /// What it weighs.
    pub fn tons(&self) -> u8 {
        self.design.tons()
    }

    /// Where it is.
    pub fn hex(&self) -> Hex {
        self.hex
    }

    /// The way that its legs face.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// Its level on the heat scale, as the last heat phase left it.
    pub fn heat(&self) -> u16 {
        self.heat
    }

    /// The armour that it has left, in all.
    pub fn armour(&self) -> u16 {
        self.armour.total()
    }

    /// Whether it lies on the ground.
    pub fn is_prone(&self) -> bool {
        self.prone
    }

    /// Whether it has had its move this turn.
    pub fn has_moved(&self) -> bool {
        self.turn.moved
    }

    pub(crate) fn new(design: &'a Design, skill: Skill, side: Side, id: u8, rank: u8) -> Mech<'a> {
        let mut shots = [0; MAX_MOUNTS];
        for (shots, bin) in shots.iter_mut().zip(&design.bins) {
            *shots = bin.ammunition.shots(design.set);
        }
        let mut mech = Mech {
            design,
            skill,
            side,
            id,
            rank,
            hex: Hex::new(0, 0),
            elevation: 0,
            stuck: None,
            facing: Facing::North,
            prone: false,
            armour: design.whole_armour(),
            structure: design.structure,
            struck: 0,
            destroyed: Locations::NONE,
            flooded: Locations::NONE,
            condition: design.intact,
            shots,
            loaded: design.intact.bins,
            ready: 0,
            spent: 0,
            jammed: 0,
            grazed: 0,
            outlasts_its_torso: false,
            heat: 0,
            wounds: 0,
            unconscious_since: None,
            shut_down: false,
            stealth_on: false,
            masc_step: 0,
            masc_rested: true,
            pods: Locations::NONE,
            gear: GearState::default(),
            vehicle: VehicleState {
                is_flying: design.motive() == Motive::Vtol,
                ..VehicleState::default()
            },
            network: None,
            master: None,
            arrives: 0,
            home: None,
            is_withdrawing: false,
            loss: None,
            turn: ThisTurn::default(),
            phase: ThisPhase::default(),
        };
        mech.gear.second_pilot = mech.second_seat();
        mech.count_ready();
        mech
    }

    /// Brings all that follows from damage up to date.
    pub(crate) fn reassess(&mut self) {
        let lost = if self.design.set.flooded_leg_is_lost {
            self.gone()
        } else {
            self.destroyed
        };
        self.condition = Condition::of(self.design, self.struck, self.gone(), lost);
        if self.design.is_vehicle() {
            self.assess_vehicle();
        }
        if let Some(stuck) = self.stuck {
            self.condition.walk = 0;
            if stuck.has_jumped_in {
                (self.condition.jets, self.condition.leg_jets) = (0, 0);
            }
        }
        self.stealth_on &= self.condition.concealment.heat > 0;
        self.gear.charged &= self.condition.attachments & self.condition.mounts;
        self.count_ready();
    }

    pub(crate) fn count_ready(&mut self) {
        self.loaded &= self.condition.bins;
        self.ready = self.condition.mounts & !self.spent & !self.jammed & !self.gear.resting;
        for index in members(self.ready) {
            let mount = &self.design.mounts[index];
            if mount.weapon.shots > 0 && mount.bins & self.loaded == 0 {
                self.ready &= !(1 << index);
            }
        }
    }

    /// Whether it is in play: it has arrived, and is not lost.
    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.loss.is_none() & (self.arrives == 0)
    }

    #[inline]
    pub(crate) fn is_immobile(&self) -> bool {
        self.shut_down || self.unconscious_since.is_some()
    }

    /// Whether it is as easy to hit as an immobile mech. It may still be able to fire.
    #[inline]
    pub(crate) fn is_sitting_target(&self) -> bool {
        self.is_immobile() || self.condition.balance.is_legless
    }

    /// Whether it must go round this enemy.
    #[inline]
    pub(crate) fn is_barred_by(&self, enemy: &Mech) -> bool {
        !(self.design.set.passes_immobile_enemies && enemy.is_sitting_target()
            || self.vehicle.is_flying
            || enemy.vehicle.is_flying)
    }

    #[inline]
    pub(crate) fn has_yet_to_move(&self) -> bool {
        self.is_alive() && !self.turn.moved
    }

    /// Whether it can be given orders.
    #[inline]
    pub(crate) fn is_active(&self) -> bool {
        self.is_alive() && !self.is_immobile()
    }

    /// The locations in which nothing works.
    #[inline]
    pub(crate) fn gone(&self) -> Locations {
        self.destroyed | self.flooded
    }

    #[inline]
    pub(crate) fn silhouette(&self) -> Silhouette {
        Silhouette {
            hex: self.hex,
            elevation: self.elevation,
            is_low: self.is_low(),
        }
    }

    /// Whether it is only one level tall.
    #[inline]
    pub(crate) fn is_low(&self) -> bool {
        self.prone | self.design.is_vehicle()
    }

    #[inline]
    pub(crate) fn place(&self) -> Place {
        Place {
            hex: self.hex,
            elevation: self.elevation,
        }
    }

    /// What it has round it.
    #[inline]
    pub(crate) fn tile(&self, map: &Map) -> Tile {
        map.tile_at(self.place())
    }

    /// Of the water that it stands in.
    #[inline]
    pub(crate) fn depth(&self, map: &Map) -> u8 {
        map.tile(self.hex).depth * u8::from(self.elevation == 0)
    }

    /// The side that it shows to this bearing from north.
    #[inline]
    pub(crate) fn flank_towards(&self, bearing: Bearing) -> Flank {
        match self.design.is_vehicle() {
            true => bearing.seen_from(self.facing).vehicle_flank(),
            false => bearing.flank_of(self.facing),
        }
    }

    /// The hexsides clockwise from its facing to that of its torso or its turret.
    #[inline]
    pub(crate) fn front(&self) -> i8 {
        let stance = self.turn.stance;
        if self.design.is_vehicle() {
            stance.turret_turn()
        } else {
            stance.twist
        }
    }

    /// Whether it is fit to fire or to charge.
    #[inline]
    pub(crate) fn can_attack(&self) -> bool {
        self.is_active() && self.vehicle.stunned == 0
    }

    /// Whether it may spend this turn's fire phase on a jam.
    pub(crate) fn may_unjam(&self) -> bool {
        self.jammed != 0 && matches!(self.turn.gait, Gait::Still | Gait::Walk)
            || self.vehicle.has_malfunction()
    }

    pub(crate) fn fires_while_unjamming(&self) -> bool {
        self.design.set.jams_are_harmless && !self.vehicle.has_malfunction()
    }

    /// The locations that are under water.
    #[inline]
    pub(crate) fn submerged(&self, map: &Map) -> Locations {
        match self.depth(map) {
            0 => Locations::NONE,
            _ if self.silhouette().is_submerged(map) => Locations::ALL,
            _ => self.design.legs,
        }
    }

    #[inline]
    pub(crate) fn has_triple_strength(&self) -> bool {
        self.design.triple_strength && self.heat >= MYOMER_HEAT
    }

    /// The target of the death from above for which it hangs in the air.
    pub(crate) fn death_from_above_target(&self) -> Option<usize> {
        let target = self.turn.rams.filter(|_| self.turn.gait == Gait::Jump);
        target.map(usize::from)
    }

    /// The piloting target number with its lasting modifiers.
    #[inline]
    pub(crate) fn piloting(&self) -> TargetNumber {
        let it = &self.condition.balance;
        TargetNumber::new(Reason::Piloting, self.skill.piloting as i8)
            .and(Reason::Gyro, it.gyro)
            .and(Reason::LostLegs, it.lost_legs)
            .and(Reason::Actuators, it.actuators)
            .and(Reason::FourLegs, -2 * i8::from(self.is_four_footed()))
            .and(
                Reason::SmallCockpit,
                (self.design.blueprint.cockpit == Cockpit::Small).into(),
            )
            .and(Reason::Equipment, self.condition.handling)
    }

    /// What its own movement adds to its attacks.
    #[inline]
    pub(crate) fn attacker_movement_modifier(&self) -> i8 {
        if self.turn.skidded {
            3
        } else {
            self.turn.gait as i8
        }
    }

    /// What its movement adds to attacks on it.
    #[inline]
    pub(crate) fn evasion(&self) -> i8 {
        self.turn.gait.evasion(self.turn.hexes)
            + 2 * i8::from(self.turn.skidded)
            + i8::from(self.vehicle.is_flying && self.turn.mp_spent > 0)
    }
}
