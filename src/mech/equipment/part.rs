//! What a critical slot can hold: gear, a weapon or a bin of ammunition.

use std::fmt;

use super::weapon::{Family, Ranges, Weapon};

/// What a piece of gear does in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Engine,
    Gyro,
    Cockpit,
    Sensors,
    LifeSupport,
    Actuator(Joint),
    /// With the heat that it sheds in a turn.
    HeatSink(u8),
    JumpJet,
    ImprovedJumpJet,
    /// The bulk of light structure or armour.
    Filler,
    Stealth,
    TripleStrength,
    Case,
    CaseII,
    Artemis,
    Computer,
    Ecm,
    Masc,
    Hatchet,
    Sword,
    /// It serves rules that are not played, and only soaks critical hits.
    Idle,
}

/// The actuators of a limb, from the torso outwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// A shoulder or hip.
    Root,
    Upper,
    Lower,
    /// A hand or foot.
    Tip,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Gear {
    pub name: &'static str,
    pub clan: bool,
    pub role: Role,
    /// 0 if its size depends on the mech: then all its slots in a location are one item.
    pub slots: u8,
    /// 0 if its weight depends on the mech, or is counted with the chassis.
    pub kilos: u16,
    /// What it adds to the defensive Battle Value.
    pub value: u8,
    /// Further spellings, as `spelling::key` writes them.
    pub also: &'static [&'static str],
}

const fn gear(role: Role, name: &'static str, also: &'static [&'static str]) -> Gear {
    Gear {
        name,
        clan: false,
        role,
        slots: 1,
        kilos: 0,
        value: 0,
        also,
    }
}

impl Gear {
    const fn takes(mut self, slots: u8, kilos: u16) -> Gear {
        (self.slots, self.kilos) = (slots, kilos);
        self
    }

    const fn worth(mut self, value: u8) -> Gear {
        self.value = value;
        self
    }

    const fn clan(mut self) -> Gear {
        self.clan = true;
        self
    }
}

#[rustfmt::skip]
pub static GEAR: &[Gear] = {
    use Joint::*;
    use Role::*;
    &[
        gear(Engine, "Engine", &["fusionengine"]),
        gear(Gyro, "Gyro", &[]),
        gear(Cockpit, "Cockpit", &[]),
        gear(Sensors, "Sensors", &[]),
        gear(LifeSupport, "Life Support", &[]),
        gear(Actuator(Root), "Shoulder", &[]),
        gear(Actuator(Upper), "Upper Arm", &["upperarmactuator"]),
        gear(Actuator(Lower), "Lower Arm", &["lowerarmactuator"]),
        gear(Actuator(Tip), "Hand", &["handactuator"]),
        gear(Actuator(Root), "Hip", &[]),
        gear(Actuator(Upper), "Upper Leg", &["upperlegactuator"]),
        gear(Actuator(Lower), "Lower Leg", &["lowerlegactuator"]),
        gear(Actuator(Tip), "Foot", &["footactuator"]),
        gear(HeatSink(1), "Heat Sink", &["singleheatsink"]),
        gear(HeatSink(2), "Double Heat Sink", &[]).takes(3, 0),
        gear(HeatSink(2), "Double Heat Sink", &[]).takes(2, 0).clan(),
        gear(JumpJet, "Jump Jet", &[]),
        gear(ImprovedJumpJet, "Improved Jump Jet", &[]).takes(2, 0),
        gear(Filler, "Endo Steel", &[]),
        gear(Filler, "Ferro-Fibrous", &["ferrofibrousarmor"]),
        gear(Filler, "Light Ferro-Fibrous", &["lightferrofibrousarmor"]),
        gear(Filler, "Heavy Ferro-Fibrous", &["heavyferrofibrousarmor"]),
        gear(Stealth, "Stealth Armour", &["stealth", "stealtharmor"]),
        gear(TripleStrength, "TSM", &["triplestrengthmyomer"]),
        gear(Case, "CASE", &[]).takes(1, 500),
        gear(Case, "CASE", &[]).clan(),
        gear(CaseII, "CASE II", &[]).takes(1, 1000),
        gear(CaseII, "CASE II", &[]).takes(1, 500).clan(),
        gear(Artemis, "Artemis IV", &["artemisivfcs"]).takes(1, 1000),
        gear(Computer, "Targeting Computer", &[]).takes(0, 0),
        gear(Computer, "Targeting Computer", &[]).takes(0, 0).clan(),
        gear(Ecm, "ECM Suite", &["guardianecm", "guardianecmsuite"]).takes(2, 1500).worth(61),
        gear(Ecm, "ECM Suite", &[]).takes(1, 1000).worth(61).clan(),
        gear(Masc, "MASC", &[]).takes(0, 0),
        gear(Masc, "MASC", &[]).takes(0, 0).clan(),
        gear(Hatchet, "Hatchet", &[]).takes(0, 0),
        gear(Sword, "Sword", &[]).takes(0, 0),
        gear(Idle, "Beagle Active Probe", &[]).takes(2, 1500).worth(10),
        gear(Idle, "Bloodhound Active Probe", &[]).takes(3, 2000).worth(25),
        gear(Idle, "Active Probe", &[]).takes(1, 1000).worth(12).clan(),
        gear(Idle, "Light Active Probe", &[]).takes(1, 500).worth(7).clan(),
        gear(Idle, "TAG", &[]).takes(1, 1000),
        gear(Idle, "Light TAG", &[]).takes(1, 500).clan(),
        gear(Idle, "C3 Slave", &["c3slaveunit"]).takes(1, 1000),
        gear(Idle, "C3 Master", &["c3masterunit", "c3mastercomputer"]).takes(5, 5000),
        gear(Idle, "C3i", &["c3iunit", "improvedc3cpu"]).takes(2, 2500),
        gear(Idle, "A-Pod", &["antipersonnelpod"]).takes(1, 500).worth(1),
        gear(Idle, "Communications Equipment", &[]).takes(1, 1000),
    ]
};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    None,
    Artemis,
    Narc,
}

/// What one shot is: projectiles, the damage of each by range bracket, and how far they fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ballistics {
    pub rack: u8,
    pub damage: [u8; 3],
    pub ranges: Ranges,
}

impl Round {
    pub fn fits(self, family: Family) -> bool {
        match self {
            Round::Standard => true,
            Round::Cluster => family == Family::Lbx,
            Round::Extended | Round::Explosive => family == Family::Atm,
            Round::Short => family == Family::Mml,
        }
    }

    pub fn ballistics(self, weapon: &Weapon) -> Ballistics {
        let (rack, damage, ranges) = match self {
            Round::Standard => (weapon.rack, weapon.damage, weapon.ranges),
            Round::Cluster => (weapon.damage[0], [1; 3], weapon.ranges),
            Round::Extended => (weapon.rack, [1; 3], Ranges::new([4, 9, 18, 27])),
            Round::Explosive => (weapon.rack, [3; 3], Ranges::new([0, 3, 6, 9])),
            Round::Short => (weapon.rack, [2; 3], Ranges::new([0, 3, 6, 9])),
        };
        Ballistics {
            rack,
            damage,
            ranges,
        }
    }

    /// What follows the weapon's name.
    pub const fn suffix(self) -> &'static str {
        ["", " cluster", " ER", " HE", " SRM"][self as usize]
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
    pub fn shots(self) -> u8 {
        const SHORT_MISSILES_A_TON: u8 = 100;
        match self.round {
            Round::Short => SHORT_MISSILES_A_TON / self.weapon.rack,
            _ if self.half => self.weapon.shots / 2,
            _ => self.weapon.shots,
        }
    }

    /// The damage that each shot adds to an explosion.
    pub fn blast(self) -> u8 {
        let shot = self.round.ballistics(self.weapon);
        match self.weapon.family {
            Family::Narc | Family::AntiMissile => 2,
            family if family.has_inert_ammunition() => 0,
            _ => shot.damage[0] * shot.rack,
        }
    }

    /// Ammunition of either tech base feeds a weapon of the same name.
    pub fn feeds(self, weapon: &Weapon) -> bool {
        self.weapon.name == weapon.name
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Gear(&'static Gear),
    Weapon { weapon: &'static Weapon, rear: bool },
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
        use Role::{Case, CaseII, Filler, Stealth, TripleStrength};
        !matches!(
            self.role(),
            Some(Filler | Stealth | TripleStrength | Case | CaseII)
        )
    }

    pub fn is_explosive(self) -> bool {
        match self {
            Part::Gear(_) => false,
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
            Part::Weapon { weapon, rear } => {
                let clan = when(weapon.clan, "Clan ");
                write!(f, "{clan}{}{}", weapon.name, when(rear, " (R)"))
            }
            Part::Ammunition(bin) => write!(
                f,
                "{}{}{}{}{} ammo",
                when(bin.weapon.clan, "Clan "),
                bin.weapon.name,
                bin.round.suffix(),
                ["", " Artemis", " Narc"][bin.guidance as usize],
                when(bin.half, " half")
            ),
        }
    }
}
