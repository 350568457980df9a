//! Which weapons can fire at a target, and at what target number.

use super::electronics::spotted_ranges;
use crate::mech::board::{
    Bearing, Cover, FiringArc, Flank, Hex, MAX_EXTENDED_RANGE, MAX_RANGE, Map, MapTables, sight,
};
use crate::mech::design::Mode;
use crate::mech::equipment::{Family, Ranges, Trait};
use crate::mech::rules::{
    Location, Locations, Reason, RuleSet, Table, TargetNumber, chance, heat_penalty,
};
use crate::mech::unit::{Mech, Stance};

pub(crate) const IMMOBILE: i8 = -4;
pub(crate) const STUCK: i8 = -2;

/// One mech's view of another, with what all its weapons have in common.
pub(crate) struct LineOfFire<'a> {
    pub(super) attacker: &'a Mech<'a>,
    pub target: &'a Mech<'a>,
    pub(super) set: RuleSet,
    pub range: u8,
    /// From the attacker's legs.
    pub bearing: Bearing,
    pub flank: Flank,
    pub(super) air: Cover,
    pub(super) water: Cover,
    /// The mounts that are under water.
    pub(super) wet: u32,
    /// The weapons that have a line of fire, whatever their arcs.
    pub clear: u32,
    pub(super) shared: TargetNumber,
    /// From the nearest unit of the attacker's network, and from the nearest that ECM half cuts off.
    pub(super) spotted: [u8; 2],
    /// For indirect fire, the friend who sees the target.
    pub spotter: Option<&'a Mech<'a>>,
    /// What the target's own hex adds, and whether there is water in it.
    pub(super) concealment: u8,
    pub(super) is_in_water: bool,
    /// No network, spotter, concealment, flight or damaged stabiliser bears on it.
    pub(super) is_plain: bool,
}

/// One weapon's attack, ready to roll.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FiringSolution {
    pub target_number: TargetNumber,
    pub bracket: usize,
    /// The locations that cover shields.
    pub covered: Locations,
    pub table: Table,
}

impl FiringSolution {
    /// Over hits and misses.
    #[inline]
    pub fn mean_damage(&self, mode: &Mode, set: RuleSet) -> f32 {
        chance(set.to_hit(self.target_number.total())) * mode.mean_damage[self.bracket]
    }
}

/// What the attacker's own state adds to all its fire, movement aside.
#[inline(always)]
pub(crate) fn gunnery(attacker: &Mech) -> TargetNumber {
    TargetNumber::new(Reason::Gunnery, attacker.skill.gunnery as i8)
        .and(Reason::Heat, heat_penalty(attacker.heat))
        .and(Reason::Sensors, 2 * attacker.condition.sensor_hits as i8)
        .and(Reason::Prone, attacker.prone_penalty())
        .and(Reason::Equipment, attacker.condition.fire_control)
        .and(
            Reason::Interference,
            2 * i8::from(attacker.gear.interference > 0),
        )
}

/// What lying down adds to attacks on a mech.
#[inline]
pub(crate) fn prone_modifier(range: u8) -> i8 {
    if range <= 1 { -2 } else { 1 }
}

impl<'a> Mech<'a> {
    /// Stands for a hex as the target of this unit's fire: immobile, and as high as what is built there.
    pub(crate) fn marker(&self, map: &Map, hex: Hex) -> Mech<'a> {
        let tile = map.tile(hex);
        let elevation = tile.structure.map_or(0, |it| it.height + tile.depth);
        Mech {
            hex,
            elevation,
            prone: true,
            shut_down: true,
            stealth_on: false,
            stuck: None,
            vehicle: Default::default(),
            turn: Default::default(),
            ..*self
        }
    }
}

impl<'a> LineOfFire<'a> {
    #[inline]
    pub fn new(
        ground: &MapTables,
        mechs: &[Mech],
        attacker: &'a Mech<'a>,
        target: &'a Mech<'a>,
    ) -> Self {
        let (from, to) = (attacker.silhouette(), target.silhouette());
        let (range, bearing, mut air) = ground.of(attacker.motive()).line_of_fire(from, to);
        if range > MAX_RANGE && attacker.design.groups.extended != 0 {
            air = sight::cover_within(&ground.map, from, to, MAX_EXTENDED_RANGE);
        }
        let (set, is_networked) = (attacker.design.set, attacker.network.is_some());
        let legs = attacker.design.groups.legs;
        let wet = match attacker.submerged(&ground.map) {
            Locations::NONE => 0,
            Locations::ALL => u32::MAX,
            _ => legs,
        };
        let water = match wet {
            0 => Cover::BLOCKED,
            _ => sight::cover_under_water(&ground.map, from, to),
        };
        let open = |cover: Cover, mounts| if cover.is_blocked() { 0 } else { mounts };
        let dry = if air.masks_legs() { !wet & !legs } else { !wet };
        LineOfFire {
            attacker,
            target,
            set,
            range,
            bearing: bearing.reversed().seen_from(attacker.facing),
            flank: target.flank_towards(bearing.shifted(air.lean())),
            air,
            water,
            wet,
            clear: attacker.usable() & (open(air, dry) | open(water, wet)),
            spotted: if is_networked {
                spotted_ranges(ground, mechs, attacker, target)
            } else {
                [range; 2]
            },
            spotter: None,
            concealment: to.concealment(&ground.map),
            is_in_water: target.depth(&ground.map) > 0,
            is_plain: !(is_networked
                | target.stealth_on
                | attacker.stealth_on
                | target.vehicle.is_flying
                | (attacker.vehicle.unstable != 0)),
            shared: gunnery(attacker)
                .and(Reason::OwnMovement, attacker.attacker_movement_modifier())
                .and(Reason::TargetMovement, target.evasion())
                .and(
                    Reason::TargetProne,
                    prone_modifier(range) * i8::from(target.prone),
                )
                .and(Reason::Stuck, STUCK * i8::from(target.stuck.is_some()))
                .and(
                    Reason::TargetImmobile,
                    IMMOBILE * i8::from(target.is_sitting_target()),
                ),
        }
    }

    /// The line to the [`Mech::marker`] of a hex. Its own trees do not hide it.
    pub fn at_hex(ground: &MapTables, attacker: &'a Mech<'a>, marker: &'a Mech<'a>) -> Self {
        let mut line = LineOfFire::new(ground, &[], attacker, marker);
        line.shared.drop(Reason::TargetProne);
        line.shared.add(Reason::Woods, -(line.concealment as i8));
        line
    }

    /// The weapons that can fire at the target in this stance, range aside.
    #[inline]
    pub fn weapons(&self, stance: Stance) -> u32 {
        let turrets = match self.attacker.condition.turrets {
            [0, 0] => 0,
            [left, right] => match self.bearing.shifted(-4 * stance.twist).arc() {
                FiringArc::Left => left,
                FiringArc::Right => right,
                _ => left | right,
            },
        };
        self.clear & (self.attacker.bearing_on(self.bearing, stance) | turrets)
    }

    #[inline]
    pub fn is_in_front(&self) -> bool {
        self.bearing.shifted(-4 * self.attacker.front()).arc() == FiringArc::Front
    }

    /// The target number before range and the weapon's own modifiers.
    #[inline]
    pub fn base(&self) -> i8 {
        self.shared.total() + self.air.modifier() as i8
    }

    /// What it costs to make this a secondary target; `None` if it cannot be one.
    #[inline]
    pub fn as_secondary(&self) -> Option<i8> {
        match self.set.secondary_targets {
            false => Some(0),
            true if self.target.stealth_on && self.target.condition.concealment.stealth_armour => {
                None
            }
            true if self.is_in_front() => Some(1),
            true => Some(self.set.flanking_secondary_modifier),
        }
    }

    /// The attack of a weapon that bears, or `None` if it is out of range.
    #[inline(always)]
    pub fn solve(&self, mode: &Mode) -> Option<FiringSolution> {
        let (attacker, legs) = (self.attacker, self.target.design.legs);
        let is_wet = self.wet >> mode.mount & 1 == 1;
        let (ranges, cover, shielded) = if !is_wet {
            (mode.shot.ranges, self.air, legs)
        } else {
            let mut brackets = mode.weapon.under_water?;
            if self.set.land_ranges_under_water && !mode.weapon.has(Trait::Torpedo) {
                let [short, medium, _] = mode.shot.ranges.brackets;
                brackets = [0, short, medium];
            }
            (
                Ranges {
                    brackets,
                    ..mode.shot.ranges
                },
                self.water,
                Locations::ALL.without(legs),
            )
        };
        let bracket = ranges.bracket(self.range)?;
        let too_close = ranges.too_close_by(self.range) * i8::from(self.set.minimum_range);
        let partial = i8::from(cover.is_partial());
        let meets_legs = is_wet && cover.is_partial() && self.set.land_ranges_under_water;
        let target_number = self
            .shared
            .and(Reason::Range, 2 * bracket as i8)
            .and(Reason::MinimumRange, too_close)
            .and(Reason::Woods, cover.modifier() as i8 - partial)
            .and(Reason::PartialCover, partial - i8::from(meets_legs))
            .and(Reason::Actuators, arm_penalty(attacker, mode))
            .and(Reason::Weapon, mode.to_hit)
            .and(Reason::Computer, -i8::from(is_computed(attacker, mode)));
        let covered = if cover.is_partial() {
            shielded
        } else {
            Locations::NONE
        };
        let solution = FiringSolution {
            target_number,
            bracket,
            covered,
            table: if meets_legs { Table::Kick } else { Table::Full },
        };
        match self.is_plain & !mode.is_special {
            true => Some(solution),
            false => self.refine(mode, ranges, solution),
        }
    }

    /// What aiming at a location adds to a solution; `None` if that shot cannot be aimed there.
    pub fn aiming(&self, mode: &Mode, solution: &FiringSolution, at: Location) -> Option<i8> {
        let is_allowed = self.set.aimed_shots
            && mode.is_aimable()
            && self.spotter.is_none()
            && !solution.covered.has(at)
            && match self.target.design.is_vehicle() {
                true => {
                    at == Location::facing(self.flank)
                        || at.is_turret() && self.target.design.blueprint.has_location(at)
                }
                false => !at.is_of_a_vehicle(),
            };
        let is_guided = is_computed(self.attacker, mode) && mode.family != Family::Pulse;
        match (self.target.is_sitting_target(), at) {
            _ if !is_allowed => None,
            (true, Location::Head) => Some(3 - IMMOBILE),
            (true, _) => Some(0),
            (false, Location::Head) => None,
            // +3, and the computer's -1 is given up.
            (false, _) => is_guided.then_some(4),
        }
    }
}

#[inline(always)]
pub(crate) fn is_computed(attacker: &Mech, mode: &Mode) -> bool {
    attacker.condition.computer & mode.takes_computer
}

#[inline(always)]
pub(crate) fn arm_penalty(attacker: &Mech, mode: &Mode) -> i8 {
    let groups = &attacker.design.groups;
    let [left, right] = attacker.condition.arm_penalty;
    let is_in = |arm: u32| (arm >> mode.mount & 1) as i8;
    left * is_in(groups.left_arm) + right * is_in(groups.right_arm)
}
