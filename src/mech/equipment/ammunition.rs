//! Bins, and the kinds of round that they hold.

use super::weapon::{Family, Ranges, Trait, Weapon};
use crate::mech::rules::RuleSet;

/// What a bin holds, for the weapons that have a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Standard,
    /// LB-X pellets.
    Cluster,
    /// ATM extended range.
    Extended,
    /// ATM high explosive.
    Explosive,
    /// MML short-range missiles.
    Short,
    Inferno,
    TandemCharge,
    Fragmentation,
    SemiGuided,
    Swarm,
    Precision,
    ArmourPiercing,
    Flak,
    Flechette,
    /// An iNarc pod that explodes.
    ExplosivePod,
    /// An Arrow IV that flies to a TAG.
    Homing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    None,
    Artemis,
    Narc,
    ArtemisV,
}

/// What one shot is: projectiles, the damage of each by range bracket, and how far they fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ballistics {
    pub rack: u8,
    pub damage: [u8; 3],
    pub ranges: Ranges,
}

impl Round {
    /// Each round with what follows its weapon's name, and the spellings of that.
    pub const ALL: [(Round, &str, &[&str]); 16] = [
        (Round::Standard, "", &["", "lrm"]),
        (Round::Cluster, " cluster", &["cluster", "cl"]),
        (Round::Extended, " ER", &["er"]),
        (Round::Explosive, " HE", &["he"]),
        (Round::Short, " SRM", &["srm"]),
        (Round::Inferno, " inferno", &["inferno", "srminferno"]),
        (
            Round::TandemCharge,
            " tandem-charge",
            &["tandemcharge", "srmtandemcharge"],
        ),
        (
            Round::Fragmentation,
            " fragmentation",
            &["fragmentation", "lrmfragmentation"],
        ),
        (
            Round::SemiGuided,
            " semi-guided",
            &["semiguided", "lrmsemiguided"],
        ),
        (Round::Swarm, " swarm", &["swarm", "lrmswarm"]),
        (Round::Precision, " precision", &["precision"]),
        (
            Round::ArmourPiercing,
            " armour-piercing",
            &["armourpiercing", "armorpiercing"],
        ),
        (Round::Flak, " flak", &["flak"]),
        (Round::Flechette, " flechette", &["flechette"]),
        (Round::ExplosivePod, " explosive", &["explosive"]),
        (Round::Homing, " homing", &["homing"]),
    ];

    pub fn fits(self, weapon: &Weapon) -> bool {
        use Family::{Atm, Autocannon, Iatm, Lbx, Lrm, Mml, Srm};
        let family = weapon.family;
        let is_plain =
            !weapon.has(Trait::Torpedo) && !weapon.has(Trait::Extended) && weapon.cluster == 0;
        match self {
            Round::Standard => true,
            Round::Cluster => family == Lbx,
            Round::Extended | Round::Explosive => matches!(family, Atm | Iatm),
            Round::Short => family == Mml,
            Round::Inferno | Round::TandemCharge => is_plain && matches!(family, Srm | Mml),
            Round::SemiGuided | Round::Swarm => is_plain && matches!(family, Lrm | Mml),
            Round::Fragmentation => is_plain && matches!(family, Srm | Lrm | Mml),
            Round::Precision | Round::ArmourPiercing | Round::Flak | Round::Flechette => {
                family == Autocannon
            }
            Round::ExplosivePod => weapon.has(Trait::Homing),
            Round::Homing => weapon.name == "Arrow IV",
        }
    }

    /// Whether it is one of an MML's short-range missiles.
    pub fn is_short_for(self, weapon: &Weapon) -> bool {
        weapon.family == Family::Mml
            && matches!(self, Round::Short | Round::Inferno | Round::TandemCharge)
    }

    /// Against a mech.
    pub fn ballistics(self, weapon: &Weapon) -> Ballistics {
        let Weapon {
            rack,
            damage,
            ranges,
            ..
        } = *weapon;
        let (damage, ranges) = match self.is_short_for(weapon) {
            true => ([2; 3], Ranges::new([0, 3, 6, 9])),
            false => (damage, ranges),
        };
        let (rack, damage, ranges) = match self {
            Round::Cluster | Round::Flak => (damage[0], [1; 3], ranges),
            Round::Extended => (rack, [1; 3], Ranges::new([4, 9, 18, 27])),
            Round::Explosive => (rack, [3; 3], Ranges::new([0, 3, 6, 9])),
            Round::Inferno | Round::Fragmentation => (rack, [0; 3], ranges),
            Round::Flechette => (rack, damage.map(|points| points / 2), ranges),
            Round::ExplosivePod => (rack, [6; 3], ranges),
            _ => (rack, damage, ranges),
        };
        Ballistics {
            rack,
            damage,
            ranges,
        }
    }

    /// What follows the weapon's name.
    pub const fn suffix(self) -> &'static str {
        Round::ALL[self as usize].1
    }
}

/// One bin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ammunition {
    pub weapon: &'static Weapon,
    pub round: Round,
    pub guidance: Guidance,
    pub half: bool,
}

impl Ammunition {
    /// Those of a full bin.
    pub fn shots(self, set: RuleSet) -> u8 {
        const SHORT_MISSILES_A_TON: u8 = 100;
        let whole = match self.round.is_short_for(self.weapon) {
            true => SHORT_MISSILES_A_TON / self.weapon.rack,
            false => self.weapon.shots,
        };
        let tenths = match self.round {
            Round::Precision => set.precision_tenths,
            Round::ArmourPiercing => set.armour_piercing_tenths,
            Round::TandemCharge => 5,
            _ if self.half => 5,
            _ => 10,
        };
        (u16::from(whole) * tenths / 10) as u8
    }

    /// The damage that each shot adds to an explosion.
    pub fn blast(self) -> u8 {
        let weapon = self.weapon;
        let shot = match self.round {
            Round::Inferno if weapon.family == Family::Mml => Round::Short,
            Round::Inferno | Round::Fragmentation | Round::Flechette => Round::Standard,
            round => round,
        }
        .ballistics(weapon);
        match (weapon.family, self.round) {
            (_, Round::TandemCharge) => 3 * shot.rack,
            (Family::Narc, Round::Standard) => 2 + u8::from(weapon.has(Trait::Homing)),
            (Family::AntiMissile | Family::Flamer, _) => 2,
            (family, _) if family.has_inert_ammunition() => 0,
            _ => shot.damage[0] * shot.rack,
        }
    }

    /// Ammunition of either tech base feeds a weapon of the same name.
    pub fn feeds(self, weapon: &Weapon) -> bool {
        weapon.shots > 0 && self.weapon.calibre == weapon.calibre
    }
}
