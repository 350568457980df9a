//! Which physical attacks a mech can make, at what target number and for what damage.
//! A club is one that the mech was built with: nothing on our maps can be picked up.

use serde::Serialize;

use super::ranged::{IMMOBILE, STUCK, prone_modifier};
use crate::mech::board::{FiringArc, Flank, Map, movement_modifier};
use crate::mech::equipment::{Club, ClubRule, Joint};
use crate::mech::rules::{Location, Locations, Reason, RuleSet, Table, TargetNumber};
use crate::mech::unit::{Mech, Stance};

/// A kind of physical attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Blow {
    Punch,
    Kick,
    Hatchet,
    Sword,
    Push,
    Charge,
    DeathFromAbove,
    /// Any other melee weapon, a tool or a shield.
    Club,
}

/// One blow, ready to roll.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MeleeAttack {
    pub blow: Blow,
    pub limb: Option<Location>,
    pub target_number: TargetNumber,
    pub damage: u16,
    pub table: Table,
    pub flank: Flank,
    /// With its name.
    pub club: Option<(&'static str, &'static Club)>,
}

/// Why a blow cannot be struck.
type Refusal = &'static str;

/// Two mechs that may come to blows.
pub(crate) struct MeleePair<'a> {
    attacker: &'a Mech<'a>,
    target: &'a Mech<'a>,
    set: RuleSet,
    /// The target's floor above the attacker's.
    rise: i8,
    legs_arc: FiringArc,
    torso_arc: FiringArc,
    is_dead_ahead: bool,
    flank: Flank,
    /// Movement and the target's state.
    shared: TargetNumber,
    woods: i8,
    wades: bool,
    /// The attacker's limbs that water slows.
    slowed: Locations,
}

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// A quad's front legs, or any mech's other two.
fn pair_of(leg: Location) -> Locations {
    match Locations::ARMS.has(leg) {
        true => Locations::ARMS,
        false => Locations::legs(false),
    }
}

impl<'a> MeleePair<'a> {
    pub fn new(
        map: &Map,
        set: RuleSet,
        attacker: &'a Mech<'a>,
        target: &'a Mech<'a>,
    ) -> Result<Self, Refusal> {
        require(
            attacker.hex.distance(target.hex) == 1,
            "the target is not adjacent",
        )?;
        require(
            target.is_alive() && target.side != attacker.side,
            "the target is not an enemy",
        )?;
        require(
            target.death_from_above_target().is_none(),
            "the target is in the air",
        )?;
        require(
            !attacker.prone && !attacker.turn.unjams,
            "it is prone or busy",
        )?;
        let (bearing, tile) = (attacker.hex.bearing_to(target.hex), target.tile(map));
        require(
            target.silhouette().building(map).is_none() || attacker.tile(map).building().is_some(),
            "the target is inside a building",
        )?;
        require(
            !attacker.vehicle.is_flying,
            "a VTOL makes no physical attacks",
        )?;
        let ahead = bearing.seen_from(attacker.facing);
        let is_free = attacker.turn.stance == Stance::default() && attacker.can_twist();
        // A twist can only help, and nothing else depends on it, so it is made without an order.
        let twist = match ahead.0 {
            5..=12 if set.twists_to_strike && is_free => 1,
            13..=19 if set.twists_to_strike && is_free => -1,
            _ => attacker.turn.stance.twist,
        };
        Ok(MeleePair {
            attacker,
            target,
            set,
            rise: tile.floor() - attacker.tile(map).floor(),
            legs_arc: ahead.arc(),
            torso_arc: ahead.shifted(-4 * twist).arc(),
            is_dead_ahead: ahead.off_the_nose() == 0,
            flank: target.flank_towards(bearing.reversed()),
            shared: TargetNumber::new(Reason::OwnMovement, attacker.attacker_movement_modifier())
                .and(Reason::TargetMovement, target.evasion())
                .and(Reason::Stuck, STUCK * i8::from(target.stuck.is_some()))
                .and(
                    Reason::TargetProne,
                    prone_modifier(1) * i8::from(target.prone),
                )
                .and(
                    Reason::TargetImmobile,
                    IMMOBILE * i8::from(target.is_sitting_target()),
                ),
            woods: tile.concealment(target.is_low()) as i8,
            wades: tile.depth == 1 && !target.prone,
            slowed: if set.water_halves_blows {
                attacker.submerged(map)
            } else {
                Locations::NONE
            },
        })
    }

    /// A punch, a kick, or a blow with a hatchet, a sword or a club, which may call a table.
    pub fn swing(
        &self,
        blow: Blow,
        limb: Location,
        called: Option<Table>,
    ) -> Result<MeleeAttack, Refusal> {
        let attacker = self.attacker;
        require(
            !attacker.design.is_vehicle() && !limb.is_of_a_vehicle(),
            "a vehicle can only charge",
        )?;
        require(
            !(attacker.gone() | attacker.turn.fired_from).has(limb),
            "the limb is lost or has fired",
        )?;
        let tons = u16::from(attacker.tons());
        // An arm that never had an actuator does without it, as if it were damaged.
        let lacks = |joint| {
            attacker.condition.is_hit(limb, joint) || !attacker.design.has_joint(limb, joint)
        };
        let mut weakness = u8::from(lacks(Joint::Upper)) + u8::from(lacks(Joint::Lower));
        // An arm that ends at the elbow is not penalised again for the hand.
        let mut missing_tips =
            i8::from(lacks(Joint::Tip) && attacker.design.has_joint(limb, Joint::Lower));
        if blow == Blow::Kick && self.set.kicks_by_pair_of_legs {
            for other in pair_of(limb).without(limb.into()).iter() {
                let is_hit = |joint| attacker.condition.is_hit(other, joint);
                weakness += u8::from(is_hit(Joint::Upper)) + u8::from(is_hit(Joint::Lower));
                missing_tips += i8::from(is_hit(Joint::Tip));
            }
        }
        let it = &attacker.condition;
        let club = (it.clubs | it.shields)
            .has(limb)
            .then(|| attacker.club(limb))
            .flatten();
        let is_vibroblade =
            club.is_some_and(|(_, club)| matches!(club.rule, ClubRule::Vibrates(_)));
        let club = club.filter(|_| blow == Blow::Club);
        let (has_claw, is_in_torso) = (blow == Blow::Punch && it.claws.has(limb), limb.is_torso());
        let needs_hand = club.map_or(!has_claw, |(_, club)| club.needs_hand);
        let clumsiness =
            (2 * weakness as i8 + missing_tips * i8::from(needs_hand)) * i8::from(!is_in_torso);
        let (ease, whole, halvings) = match blow {
            Blow::Kick => (
                self.set.kick_modifier + self.leg_reach(limb)?,
                tons / 5,
                weakness,
            ),
            Blow::Punch if has_claw => (
                self.set.claw_modifier + self.arm_reach(limb)?,
                tons.div_ceil(7),
                weakness,
            ),
            Blow::Punch => (
                self.set.punch_modifier + self.arm_reach(limb)?,
                tons.div_ceil(10),
                weakness,
            ),
            Blow::Hatchet if attacker.condition.hatchets.has(limb) => {
                (-1 + self.arm_reach(limb)?, tons / 5, 0)
            }
            Blow::Sword if attacker.condition.swords.has(limb) || is_vibroblade => {
                (-2 + self.arm_reach(limb)?, tons.div_ceil(10) + 1, 0)
            }
            _ => {
                let (_, club) = club.ok_or("the limb has no such weapon")?;
                match is_in_torso {
                    true => require(
                        self.torso_arc == FiringArc::Front,
                        "the target is not in front",
                    )?,
                    false => drop(self.arm_reach(limb)?),
                }
                (club.to_hit, club.damage(attacker.tons()).into(), 0)
            }
        };
        let is_blade = matches!(blow, Blow::Hatchet | Blow::Sword | Blow::Club);
        require(
            !is_blade || !needs_hand || !lacks(Joint::Tip),
            "the arm has no working hand",
        )?;
        let natural = self.table_for(blow)?;
        require(
            called.is_none()
                || is_blade && natural == Table::Full && !self.target.design.is_vehicle(),
            "no table can be called",
        )?;
        let is_strong = attacker.has_triple_strength() || attacker.design.industrial_strength;
        let doublings = u8::from(is_strong && club.is_none_or(|(_, club)| club.is_swung));
        let damage = match self.set.doubles_before_halving {
            true => whole << doublings >> halvings,
            false => whole >> halvings << doublings,
        };
        let damage = match blow {
            Blow::Kick if it.talons.has(limb) => (3 * damage).div_ceil(2),
            Blow::Punch if self.set.simple_shields => {
                damage
                    + attacker
                        .shield_size(limb)
                        .map_or(0, |size| u16::from(size) + 1)
            }
            _ => damage,
        };
        let damage = if self.slowed.has(limb) {
            damage.div_ceil(2)
        } else {
            damage
        };
        let mut swing = self.finish(blow, ease, damage, called.unwrap_or(natural))?;
        (swing.limb, swing.club) = (Some(limb), club);
        swing
            .target_number
            .add(Reason::Equipment, -i8::from(it.enhanced.has(limb)));
        swing.target_number.add(Reason::Actuators, clumsiness);
        swing
            .target_number
            .add(Reason::Aim, 4 * i8::from(called.is_some()));
        Ok(swing)
    }

    /// Where a blow lands on the target, by how high that stands or lies.
    fn table_for(&self, blow: Blow) -> Result<Table, Refusal> {
        let is_blade = matches!(blow, Blow::Hatchet | Blow::Sword | Blow::Club);
        if self.target.design.is_vehicle() {
            let reach = match blow {
                Blow::Kick => 0..=0,
                Blow::Punch => 1..=1,
                _ => 0..=if self.target.vehicle.is_flying { 3 } else { 1 },
            };
            return require(
                reach.contains(&self.rise),
                "the target is too high or too low",
            )
            .map(|()| Table::Full);
        }
        Ok(match (self.rise, self.target.prone, blow) {
            (0, false, Blow::Punch) | (-1, false, Blow::Kick) => Table::Punch,
            (0, false, Blow::Kick) | (1, false, Blow::Punch) => Table::Kick,
            (0, true, Blow::Kick) | (1, true, Blow::Punch) => Table::Full,
            (-1, false, _) if is_blade => Table::Punch,
            (1, false, _) if is_blade => Table::Kick,
            (0, false, _) | (1, true, _) if is_blade => Table::Full,
            (0, true, _) if is_blade && self.set.blades_reach_prone => Table::Full,
            _ => return Err("the target is too high or too low"),
        })
    }

    /// What the target's place adds to a kick with this leg.
    fn leg_reach(&self, leg: Location) -> Result<i8, Refusal> {
        let (design, it) = (self.attacker.design, &self.attacker.condition);
        // The hip of a lost leg counts as hit.
        let by_pair = self.set.kicks_by_pair_of_legs;
        let needed = if by_pair { pair_of(leg) } else { design.legs };
        require(
            design.legs.has(leg) && needed.iter().all(|leg| !it.is_hit(leg, Joint::Root)),
            "a kick needs all legs and hips",
        )?;
        let is_hind = design.is_quad() && !Locations::ARMS.has(leg);
        let arc = if is_hind {
            FiringArc::Rear
        } else {
            FiringArc::Front
        };
        require(self.legs_arc == arc, "the target is out of the leg's arc")?;
        Ok((is_hind && !by_pair).into())
    }

    fn arm_reach(&self, arm: Location) -> Result<i8, Refusal> {
        let attacker = self.attacker;
        require(
            Locations::ARMS.without(attacker.design.legs).has(arm),
            "that is not an arm",
        )?;
        require(
            !attacker.condition.is_hit(arm, Joint::Root),
            "the shoulder is damaged",
        )?;
        let side = if arm == Location::LeftArm {
            FiringArc::Left
        } else {
            FiringArc::Right
        };
        let bears =
            [FiringArc::Front, side].contains(&self.torso_arc) && !attacker.turn.stance.flipped;
        require(bears, "the target is out of the arm's arc")?;
        Ok(0)
    }

    pub fn push(&self) -> Result<MeleeAttack, Refusal> {
        let attacker = self.attacker;
        require(
            !attacker.design.is_vehicle() && !self.target.design.is_vehicle(),
            "only mechs push, and are pushed",
        )?;
        let is_busy = (attacker.turn.fired_from & Locations::ARMS).any();
        require(
            attacker.has_both_arms() && !is_busy && !attacker.turn.stance.flipped,
            "a push needs both arms",
        )?;
        require(
            self.is_dead_ahead && self.rise == 0 && !self.target.prone,
            "the target must stand straight ahead",
        )?;
        require(
            !self.target.turn.is_rammed && self.target.turn.rams.is_none(),
            "the target is already in a collision",
        )?;
        let shoulders = Locations::ARMS
            .iter()
            .filter(|&arm| attacker.condition.is_hit(arm, Joint::Root));
        let mut swing = self.finish(Blow::Push, -1, 0, Table::Full)?;
        swing
            .target_number
            .add(Reason::Actuators, 2 * shoulders.count() as i8);
        Ok(swing)
    }

    /// A charge, for an attacker that has moved up to its target.
    pub fn charge(&self) -> Result<MeleeAttack, Refusal> {
        require(
            self.is_dead_ahead && self.rise.abs() <= 1 && !self.target.prone,
            "the target must stand straight ahead",
        )?;
        let [drives, is_at_a_vehicle] =
            [self.attacker, self.target].map(|it| it.design.is_vehicle());
        require(drives || !is_at_a_vehicle, "a mech cannot charge a vehicle")?;
        require(
            !self.target.vehicle.is_flying && self.attacker.vehicle.stunned == 0,
            "the target flies, or the crew is stunned",
        )?;
        let table = if drives && !is_at_a_vehicle {
            Table::Kick
        } else {
            Table::Full
        };
        let (tons, hexes) = (u16::from(self.attacker.tons()), self.attacker.turn.hexes);
        let damage = match self.set.charges_by_modifier {
            true => (tons * (movement_modifier(hexes + 1) as u16 + 1)).div_ceil(5),
            false => (tons * u16::from(hexes)).div_ceil(10),
        };
        self.finish(Blow::Charge, self.skill_gap(), damage, table)
    }

    pub fn death_from_above(&self) -> Result<MeleeAttack, Refusal> {
        require(!self.target.vehicle.is_flying, "the target flies")?;
        let damage = (3 * u16::from(self.attacker.tons())).div_ceil(10);
        let damage = if self.attacker.condition.talons.any() {
            (3 * damage).div_ceil(2)
        } else {
            damage
        };
        let swing = self.finish(Blow::DeathFromAbove, self.skill_gap(), damage, Table::Punch)?;
        Ok(match self.target.prone {
            _ if self.target.design.is_vehicle() => MeleeAttack {
                table: Table::Full,
                flank: Flank::Front,
                ..swing
            },
            true => MeleeAttack {
                table: Table::Full,
                flank: Flank::Rear,
                ..swing
            },
            false => swing,
        })
    }

    fn skill_gap(&self) -> i8 {
        let fixed = self
            .set
            .immobile_piloting
            .filter(|_| self.target.is_sitting_target());
        self.attacker.skill.piloting as i8 - fixed.unwrap_or(self.target.skill.piloting) as i8
    }

    #[inline]
    fn finish(
        &self,
        blow: Blow,
        ease: i8,
        damage: u16,
        table: Table,
    ) -> Result<MeleeAttack, Refusal> {
        let mut target_number = match (self.set.all_physical_attacks, blow) {
            (false, Blow::Punch) => self.shared.and(Reason::Base, 4),
            // The primer's kick is no easier than its punch.
            (false, Blow::Kick) => self
                .shared
                .and(Reason::Base, 4)
                .and(Reason::Attack, ease + 2),
            (false, _) => return Err("the primer has only punches and kicks"),
            (true, _) => {
                let piloting = self.attacker.skill.piloting as i8;
                self.shared
                    .and(Reason::Piloting, piloting)
                    .and(Reason::Attack, ease)
            }
        };
        target_number.add(
            Reason::Equipment,
            2 * i8::from(self.attacker.design.industrial_strength),
        );
        if blow != Blow::DeathFromAbove {
            target_number.add(Reason::Woods, self.woods);
            target_number.add(Reason::PartialCover, self.wades.into());
        }
        Ok(MeleeAttack {
            blow,
            limb: None,
            target_number,
            damage,
            table,
            flank: self.flank,
            club: None,
        })
    }
}
