//! What a critical slot can hold: gear, a weapon or a bin of ammunition.

use std::fmt;

use super::ammunition::Ammunition;
use super::gear::{Gear, Role};
use super::weapon::Weapon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Gear(&'static Gear),
    Weapon {
        weapon: &'static Weapon,
        rear: bool,
        turret: bool,
    },
    Ammunition(Ammunition),
}

impl Part {
    pub fn role(self) -> Option<Role> {
        match self {
            Part::Gear(gear) => Some(gear.role),
            _ => None,
        }
    }

    /// The slots of one item; `None` if that depends on the mech.
    pub fn slots(self) -> Option<u8> {
        match self {
            Part::Gear(gear) => (gear.slots > 0).then_some(gear.slots),
            Part::Weapon { weapon, .. } => Some(weapon.slots),
            Part::Ammunition(_) => Some(1),
        }
    }

    /// Whether it is large enough to run on into the next location inward.
    pub fn may_split(self) -> bool {
        matches!(self, Part::Weapon { weapon, .. } if weapon.slots >= 8)
    }

    pub fn is_hittable(self) -> bool {
        use Role::{Case, CaseII, Filler, IndustrialStrength, Reactive, Stealth, TripleStrength};
        !matches!(
            self.role(),
            Some(Filler | Reactive | Stealth | TripleStrength | IndustrialStrength | Case | CaseII)
        )
    }

    pub fn is_explosive(self) -> bool {
        match self {
            Part::Gear(gear) => matches!(
                gear.role,
                Role::Capacitor | Role::CoolantPod | Role::FuelTank | Role::PrototypeJumpJet
            ),
            Part::Weapon { weapon, .. } => weapon.blast > 0,
            Part::Ammunition(ammunition) => ammunition.blast() > 0,
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = |condition, text| if condition { text } else { "" };
        match *self {
            Part::Gear(gear) => write!(f, "{}{}", when(gear.clan, "Clan "), gear.name),
            Part::Weapon {
                weapon,
                rear,
                turret,
            } => {
                let clan = when(weapon.clan, "Clan ");
                let marks = [when(rear, " (R)"), when(turret, " (T)")].concat();
                write!(f, "{clan}{}{marks}", weapon.name)
            }
            Part::Ammunition(bin) => write!(
                f,
                "{}{}{}{}{} ammo",
                when(bin.weapon.clan, "Clan "),
                bin.weapon.name,
                bin.round.suffix(),
                ["", " Artemis", " Narc", " Artemis V"][bin.guidance as usize],
                when(bin.half, " half")
            ),
        }
    }
}
