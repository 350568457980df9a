//! What describes a weapon: its family, its numbers and its traits.

use Family::*;

use super::protection::Harm;
use crate::mech::board::MAX_RANGE;

/// Weapons of one family follow the same rules and differ only in their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Lasers and particle cannon.
    Beam,
    Pulse,
    Flamer,
    PlasmaRifle,
    PlasmaCannon,
    MachineGun,
    Autocannon,
    Ultra,
    Rotary,
    Lbx,
    Gauss,
    HeavyGauss,
    Hag,
    Lrm,
    Srm,
    Streak,
    Mrm,
    Rocket,
    Mml,
    Atm,
    Narc,
    AntiMissile,
    /// Improved ATMs, which lock on like a Streak.
    Iatm,
    Thunderbolt,
    SilverBullet,
    MPod,
    Tsemp,
    Artillery,
    /// It does nothing to a mech, so it is never fired.
    Idle,
}

/// A rule that sets a weapon apart from the rest of its family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    OneShot,
    /// Each shot makes one die of further heat.
    ErraticHeat,
    /// Its target number is 1 worse at medium range and 2 at long.
    VariableSpeed,
    /// It does full damage to ferro-lamellor, reflective and hardened armour.
    Reengineered,
    /// Within its minimum range only half its missiles arm.
    Extended,
    /// It fires only under water.
    Torpedo,
    /// Missiles that home on its pod also hit more easily.
    Homing,
    /// A design file means it only by its name with `Clan`. Released files got its namesake.
    NamedInFull,
}

impl Family {
    pub fn is_missile(self) -> bool {
        matches!(
            self,
            Lrm | Srm | Streak | Mrm | Rocket | Mml | Atm | Narc | Iatm | Thunderbolt
        )
    }

    /// Whether it is fired at a target.
    pub fn attacks(self) -> bool {
        !matches!(self, AntiMissile | Idle)
    }

    /// Whether it fires only once it is sure to hit, and then hits with every missile.
    #[inline]
    pub fn locks_on(self) -> bool {
        matches!(self, Streak | Iatm)
    }

    pub fn harm(self) -> Harm {
        match self {
            Beam | Pulse | Flamer | PlasmaRifle | PlasmaCannon | Tsemp => Harm::Energy,
            Artillery => Harm::Artillery,
            _ if self.is_missile() => Harm::Missile,
            _ => Harm::Ballistic,
        }
    }

    pub fn is_autocannon(self) -> bool {
        matches!(self, Autocannon | Ultra | Rotary | Lbx)
    }

    /// Whether Artemis IV and Narc pods can guide it.
    pub fn is_guidable(self) -> bool {
        matches!(self, Lrm | Srm | Mml)
    }

    pub fn takes_computer(self) -> bool {
        !self.is_missile()
            && self.attacks()
            && !matches!(self, Flamer | MachineGun | SilverBullet | MPod | Artillery)
    }

    pub fn has_inert_ammunition(self) -> bool {
        matches!(
            self,
            Gauss | HeavyGauss | Hag | PlasmaRifle | PlasmaCannon | SilverBullet | Idle
        )
    }

    /// The most shells that it fires in a turn.
    pub fn top_rate(self) -> u8 {
        match self {
            Ultra => 2,
            Rotary => 6,
            _ => 1,
        }
    }
}

/// The minimum range, and the last hex of the short, medium and long brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranges {
    pub minimum: u8,
    pub brackets: [u8; 3],
}

impl Ranges {
    /// The tables of the tactics reach no further.
    pub const LONGEST: u8 = MAX_RANGE;

    pub const fn new([minimum, short, medium, long]: [u8; 4]) -> Ranges {
        let brackets = [short, medium, long];
        Ranges { minimum, brackets }
    }

    pub const fn long(self) -> u8 {
        self.brackets[2]
    }

    /// 0 for short range, 1 for medium, 2 for long.
    #[inline]
    pub fn bracket(self, range: u8) -> Option<usize> {
        let [short, medium, long] = self.brackets;
        (range <= long).then(|| usize::from(range > short) + usize::from(range > medium))
    }

    #[inline]
    pub fn too_close_by(self, range: u8) -> i8 {
        (self.minimum + 1).saturating_sub(range) as i8
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Weapon {
    pub name: &'static str,
    pub clan: bool,
    pub family: Family,
    pub heat: u8,
    /// Of one projectile, in each range bracket.
    pub damage: [u8; 3],
    /// Projectiles in a shot.
    pub rack: u8,
    pub ranges: Ranges,
    /// The range brackets under water, if it works there.
    pub under_water: Option<[u8; 3]>,
    pub to_hit: i8,
    /// The damage with which the weapon itself explodes.
    pub blast: u8,
    pub kilos: u16,
    pub slots: u8,
    pub value: u16,
    /// Shots in a ton; 0 if it needs no ammunition.
    pub shots: u8,
    /// Battle Value of a ton.
    pub ammunition_value: u8,
    /// What it adds to the cluster roll.
    pub cluster: i8,
    /// The highest natural attack roll that ruins a prototype; 0 for other weapons.
    pub jams: u8,
    /// The name of the weapon whose ammunition it fires.
    pub calibre: &'static str,
    /// Further spellings, as `spelling::key` writes them.
    pub also: &'static [&'static str],
    traits: u8,
}

pub(super) const fn sphere(
    family: Family,
    name: &'static str,
    [heat, damage, rack]: [u8; 3],
    ranges: [u8; 4],
    (kilos, slots, value): (u16, u8, u16),
) -> Weapon {
    Weapon {
        name,
        clan: false,
        family,
        heat,
        damage: [damage; 3],
        rack,
        ranges: Ranges::new(ranges),
        under_water: None,
        to_hit: match family {
            Pulse => -2,
            Mrm | Rocket => 1,
            _ => 0,
        },
        blast: 0,
        kilos,
        slots,
        value,
        shots: 0,
        ammunition_value: 0,
        cluster: 0,
        jams: 0,
        calibre: name,
        also: &[],
        traits: 0,
    }
}

pub(super) const fn clan(
    family: Family,
    name: &'static str,
    shot: [u8; 3],
    ranges: [u8; 4],
    bulk: (u16, u8, u16),
) -> Weapon {
    let mut weapon = sphere(family, name, shot, ranges, bulk);
    weapon.clan = true;
    weapon
}

impl Weapon {
    #[inline]
    pub const fn has(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u8 & 1 == 1
    }

    pub fn is_single_use(&self) -> bool {
        self.family == Rocket || self.family == MPod || self.has(Trait::OneShot)
    }

    /// The Battle Value that a capacitor adds to it, if it is a particle cannon.
    pub fn capacitor_value(&self) -> Option<u16> {
        Some(match (self.name, self.clan) {
            ("Light PPC", _) => 44,
            ("PPC", _) => 88,
            ("Heavy PPC", _) => 53,
            ("Snub-Nose PPC", _) => 87,
            ("ER PPC", false) => 114,
            ("ER PPC", true) => 136,
            _ => return None,
        })
    }

    pub(super) const fn ton(mut self, shots: u8, value: u8) -> Weapon {
        (self.shots, self.ammunition_value) = (shots, value);
        self
    }

    pub(super) const fn wet(mut self, brackets: [u8; 3]) -> Weapon {
        self.under_water = Some(brackets);
        self
    }

    pub(super) const fn fades(mut self, medium: u8, long: u8) -> Weapon {
        self.damage = [self.damage[0], medium, long];
        self
    }

    pub(super) const fn explodes(mut self, blast: u8) -> Weapon {
        self.blast = blast;
        self
    }

    pub(super) const fn aims(mut self, to_hit: i8) -> Weapon {
        self.to_hit = to_hit;
        self
    }

    pub(super) const fn clusters(mut self, modifier: i8) -> Weapon {
        self.cluster = modifier;
        self
    }

    pub(super) const fn jams(mut self, roll: u8) -> Weapon {
        self.jams = roll;
        self
    }

    pub(super) const fn with(mut self, added: Trait) -> Weapon {
        self.traits |= 1 << added as u8;
        self
    }

    pub(super) const fn loads(mut self, calibre: &'static str) -> Weapon {
        self.calibre = calibre;
        self
    }

    pub(super) const fn also(mut self, keys: &'static [&'static str]) -> Weapon {
        self.also = keys;
        self
    }
}
