//! Every weapon that plays. A new one of a known family is one more row.

use Family::*;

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
}

impl Family {
    pub fn is_missile(self) -> bool {
        matches!(self, Lrm | Srm | Streak | Mrm | Rocket | Mml | Atm | Narc)
    }

    pub fn is_autocannon(self) -> bool {
        matches!(self, Autocannon | Ultra | Rotary | Lbx)
    }

    /// Whether Artemis IV and Narc pods can guide it.
    pub fn is_guidable(self) -> bool {
        matches!(self, Lrm | Srm | Mml)
    }

    pub fn takes_computer(self) -> bool {
        !self.is_missile() && !matches!(self, Flamer | MachineGun | AntiMissile)
    }

    pub fn has_inert_ammunition(self) -> bool {
        matches!(self, Gauss | HeavyGauss | Hag | PlasmaRifle | PlasmaCannon)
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
    /// No weapon reaches further.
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
}

const fn sphere(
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
    }
}

const fn clan(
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
    const fn ton(mut self, shots: u8, value: u8) -> Weapon {
        (self.shots, self.ammunition_value) = (shots, value);
        self
    }

    const fn wet(mut self, brackets: [u8; 3]) -> Weapon {
        self.under_water = Some(brackets);
        self
    }

    const fn fades(mut self, medium: u8, long: u8) -> Weapon {
        self.damage = [self.damage[0], medium, long];
        self
    }

    const fn explodes(mut self, blast: u8) -> Weapon {
        self.blast = blast;
        self
    }

    const fn clumsy(mut self) -> Weapon {
        self.to_hit = 1;
        self
    }
}

/// Family, name, [heat, damage, rack], [minimum, short, medium, long], (kilos, slots, Battle Value).
#[rustfmt::skip]
pub static WEAPONS: &[Weapon] = &[
    sphere(Beam, "Small Laser", [1, 3, 1], [0, 1, 2, 3], (500, 1, 9)).wet([1, 2, 2]),
    sphere(Beam, "Medium Laser", [3, 5, 1], [0, 3, 6, 9], (1000, 1, 46)).wet([2, 4, 6]),
    sphere(Beam, "Large Laser", [8, 8, 1], [0, 5, 10, 15], (5000, 2, 123)).wet([3, 6, 9]),
    sphere(Beam, "ER Small Laser", [2, 3, 1], [0, 2, 4, 5], (500, 1, 17)).wet([1, 2, 3]),
    sphere(Beam, "ER Medium Laser", [5, 5, 1], [0, 4, 8, 12], (1000, 1, 62)).wet([3, 5, 8]),
    sphere(Beam, "ER Large Laser", [12, 8, 1], [0, 7, 14, 19], (5000, 2, 163)).wet([3, 9, 12]),
    clan(Beam, "ER Micro Laser", [1, 2, 1], [0, 1, 2, 4], (250, 1, 7)).wet([1, 2, 2]),
    clan(Beam, "ER Small Laser", [2, 5, 1], [0, 2, 4, 6], (500, 1, 31)).wet([1, 2, 4]),
    clan(Beam, "ER Medium Laser", [5, 7, 1], [0, 5, 10, 15], (1000, 1, 108)).wet([3, 7, 10]),
    clan(Beam, "ER Large Laser", [12, 10, 1], [0, 8, 15, 25], (4000, 1, 248)).wet([5, 10, 16]),
    clan(Beam, "Heavy Small Laser", [3, 6, 1], [0, 1, 2, 3], (500, 1, 15)).wet([1, 2, 2]).clumsy(),
    clan(Beam, "Heavy Medium Laser", [7, 10, 1], [0, 3, 6, 9], (1000, 2, 76)).wet([2, 4, 6]).clumsy(),
    clan(Beam, "Heavy Large Laser", [18, 16, 1], [0, 5, 10, 15], (4000, 3, 244)).wet([3, 6, 9]).clumsy(),
    clan(Beam, "Improved Heavy Small Laser", [3, 6, 1], [0, 1, 2, 3], (500, 1, 19)).wet([1, 2, 2]).explodes(3),
    clan(Beam, "Improved Heavy Medium Laser", [7, 10, 1], [0, 3, 6, 9], (1000, 2, 93)).wet([2, 4, 6]).explodes(5),
    clan(Beam, "Improved Heavy Large Laser", [18, 16, 1], [0, 5, 10, 15], (4000, 3, 296)).wet([3, 6, 9]).explodes(8),

    sphere(Beam, "Light PPC", [5, 5, 1], [3, 6, 12, 18], (3000, 2, 88)).wet([4, 7, 10]),
    sphere(Beam, "PPC", [10, 10, 1], [3, 6, 12, 18], (7000, 3, 176)).wet([4, 7, 10]),
    sphere(Beam, "Heavy PPC", [15, 15, 1], [3, 6, 12, 18], (10000, 4, 317)).wet([4, 7, 10]),
    sphere(Beam, "Snub-Nose PPC", [10, 10, 1], [0, 9, 13, 15], (6000, 2, 165)).wet([6, 8, 9]).fades(8, 5),
    sphere(Beam, "ER PPC", [15, 10, 1], [0, 7, 14, 23], (7000, 3, 229)).wet([4, 10, 16]),
    clan(Beam, "ER PPC", [15, 15, 1], [0, 7, 14, 23], (6000, 2, 412)).wet([4, 10, 16]),

    sphere(Pulse, "Small Pulse Laser", [2, 3, 1], [0, 1, 2, 3], (1000, 1, 12)).wet([1, 2, 2]),
    sphere(Pulse, "Medium Pulse Laser", [4, 6, 1], [0, 2, 4, 6], (2000, 1, 48)).wet([2, 3, 4]),
    sphere(Pulse, "Large Pulse Laser", [10, 9, 1], [0, 3, 7, 10], (7000, 2, 119)).wet([2, 5, 7]),
    clan(Pulse, "Micro Pulse Laser", [1, 3, 1], [0, 1, 2, 3], (500, 1, 12)).wet([1, 2, 2]),
    clan(Pulse, "Small Pulse Laser", [2, 3, 1], [0, 2, 4, 6], (1000, 1, 24)).wet([1, 2, 4]),
    clan(Pulse, "Medium Pulse Laser", [4, 7, 1], [0, 4, 8, 12], (2000, 1, 111)).wet([3, 5, 8]),
    clan(Pulse, "Large Pulse Laser", [10, 10, 1], [0, 6, 14, 20], (6000, 2, 265)).wet([4, 10, 14]),

    sphere(Flamer, "Flamer", [3, 2, 1], [0, 1, 2, 3], (1000, 1, 6)),
    sphere(Flamer, "Vehicle Flamer", [3, 2, 1], [0, 1, 2, 3], (500, 1, 5)).ton(20, 1),
    clan(Flamer, "Flamer", [3, 2, 1], [0, 1, 2, 3], (500, 1, 6)),
    sphere(PlasmaRifle, "Plasma Rifle", [10, 10, 1], [0, 5, 10, 15], (6000, 2, 210)).ton(10, 26),
    clan(PlasmaCannon, "Plasma Cannon", [7, 0, 1], [0, 6, 12, 18], (3000, 1, 170)).ton(10, 21),

    sphere(MachineGun, "Light Machine Gun", [0, 1, 1], [0, 2, 4, 6], (500, 1, 5)).ton(200, 1),
    sphere(MachineGun, "Machine Gun", [0, 2, 1], [0, 1, 2, 3], (500, 1, 5)).ton(200, 1),
    sphere(MachineGun, "Heavy Machine Gun", [0, 3, 1], [0, 1, 2, 2], (1000, 1, 6)).ton(100, 1),
    clan(MachineGun, "Light Machine Gun", [0, 1, 1], [0, 2, 4, 6], (250, 1, 5)).ton(200, 1),
    clan(MachineGun, "Machine Gun", [0, 2, 1], [0, 1, 2, 3], (250, 1, 5)).ton(200, 1),
    clan(MachineGun, "Heavy Machine Gun", [0, 3, 1], [0, 1, 2, 2], (500, 1, 6)).ton(100, 1),

    sphere(Autocannon, "AC/2", [1, 2, 1], [4, 8, 16, 24], (6000, 1, 37)).ton(45, 5),
    sphere(Autocannon, "AC/5", [1, 5, 1], [3, 6, 12, 18], (8000, 4, 70)).ton(20, 9),
    sphere(Autocannon, "AC/10", [3, 10, 1], [0, 5, 10, 15], (12000, 7, 123)).ton(10, 15),
    sphere(Autocannon, "AC/20", [7, 20, 1], [0, 3, 6, 9], (14000, 10, 178)).ton(5, 22),
    sphere(Autocannon, "Light AC/2", [1, 2, 1], [0, 6, 12, 18], (4000, 1, 30)).ton(45, 4),
    sphere(Autocannon, "Light AC/5", [1, 5, 1], [0, 5, 10, 15], (5000, 2, 62)).ton(20, 8),

    sphere(Ultra, "Ultra AC/2", [1, 2, 1], [3, 8, 17, 25], (7000, 3, 56)).ton(45, 7),
    sphere(Ultra, "Ultra AC/5", [1, 5, 1], [2, 6, 13, 20], (9000, 5, 112)).ton(20, 14),
    sphere(Ultra, "Ultra AC/10", [4, 10, 1], [0, 6, 12, 18], (13000, 7, 210)).ton(10, 26),
    sphere(Ultra, "Ultra AC/20", [8, 20, 1], [0, 3, 7, 10], (15000, 10, 281)).ton(5, 35),
    clan(Ultra, "Ultra AC/2", [1, 2, 1], [2, 9, 18, 27], (5000, 2, 62)).ton(45, 8),
    clan(Ultra, "Ultra AC/5", [1, 5, 1], [0, 7, 14, 21], (7000, 3, 122)).ton(20, 15),
    clan(Ultra, "Ultra AC/10", [3, 10, 1], [0, 6, 12, 18], (10000, 4, 210)).ton(10, 26),
    clan(Ultra, "Ultra AC/20", [7, 20, 1], [0, 4, 8, 12], (12000, 8, 335)).ton(5, 42),
    sphere(Rotary, "Rotary AC/2", [1, 2, 1], [0, 6, 12, 18], (8000, 3, 118)).ton(45, 15),
    sphere(Rotary, "Rotary AC/5", [1, 5, 1], [0, 5, 10, 15], (10000, 6, 247)).ton(20, 31),

    sphere(Lbx, "LB 2-X AC", [1, 2, 1], [4, 9, 18, 27], (6000, 4, 42)).ton(45, 5),
    sphere(Lbx, "LB 5-X AC", [1, 5, 1], [3, 7, 14, 21], (8000, 5, 83)).ton(20, 10),
    sphere(Lbx, "LB 10-X AC", [2, 10, 1], [0, 6, 12, 18], (11000, 6, 148)).ton(10, 19),
    sphere(Lbx, "LB 20-X AC", [6, 20, 1], [0, 4, 8, 12], (14000, 11, 237)).ton(5, 30),
    clan(Lbx, "LB 2-X AC", [1, 2, 1], [4, 10, 20, 30], (5000, 3, 47)).ton(45, 6),
    clan(Lbx, "LB 5-X AC", [1, 5, 1], [3, 8, 15, 24], (7000, 4, 93)).ton(20, 12),
    clan(Lbx, "LB 10-X AC", [2, 10, 1], [0, 6, 12, 18], (10000, 5, 148)).ton(10, 19),
    clan(Lbx, "LB 20-X AC", [6, 20, 1], [0, 4, 8, 12], (12000, 9, 237)).ton(5, 30),

    sphere(Gauss, "Light Gauss Rifle", [1, 8, 1], [3, 8, 17, 25], (12000, 5, 159)).ton(16, 20).explodes(16),
    sphere(Gauss, "Gauss Rifle", [1, 15, 1], [2, 7, 15, 22], (15000, 7, 320)).ton(8, 40).explodes(20),
    sphere(HeavyGauss, "Heavy Gauss Rifle", [2, 25, 1], [4, 6, 13, 20], (18000, 11, 346)).ton(4, 43).explodes(25).fades(20, 10),
    clan(Gauss, "AP Gauss Rifle", [1, 3, 1], [0, 3, 6, 9], (500, 1, 21)).ton(40, 3).explodes(3),
    clan(Gauss, "Gauss Rifle", [1, 15, 1], [2, 7, 15, 22], (12000, 6, 320)).ton(8, 40).explodes(20),
    clan(Hag, "HAG/20", [4, 1, 20], [2, 8, 16, 24], (10000, 6, 267)).ton(6, 33).explodes(10),
    clan(Hag, "HAG/30", [6, 1, 30], [2, 8, 16, 24], (13000, 8, 401)).ton(4, 50).explodes(15),
    clan(Hag, "HAG/40", [8, 1, 40], [2, 8, 16, 24], (16000, 10, 535)).ton(3, 67).explodes(20),

    sphere(Lrm, "LRM 5", [2, 1, 5], [6, 7, 14, 21], (2000, 1, 45)).ton(24, 6),
    sphere(Lrm, "LRM 10", [4, 1, 10], [6, 7, 14, 21], (5000, 2, 90)).ton(12, 11),
    sphere(Lrm, "LRM 15", [5, 1, 15], [6, 7, 14, 21], (7000, 3, 136)).ton(8, 17),
    sphere(Lrm, "LRM 20", [6, 1, 20], [6, 7, 14, 21], (10000, 5, 181)).ton(6, 23),
    clan(Lrm, "LRM 5", [2, 1, 5], [0, 7, 14, 21], (1000, 1, 55)).ton(24, 7),
    clan(Lrm, "LRM 10", [4, 1, 10], [0, 7, 14, 21], (2500, 1, 109)).ton(12, 14),
    clan(Lrm, "LRM 15", [5, 1, 15], [0, 7, 14, 21], (3500, 2, 164)).ton(8, 21),
    clan(Lrm, "LRM 20", [6, 1, 20], [0, 7, 14, 21], (5000, 4, 220)).ton(6, 27),

    sphere(Srm, "SRM 2", [2, 2, 2], [0, 3, 6, 9], (1000, 1, 21)).ton(50, 3),
    sphere(Srm, "SRM 4", [3, 2, 4], [0, 3, 6, 9], (2000, 1, 39)).ton(25, 5),
    sphere(Srm, "SRM 6", [4, 2, 6], [0, 3, 6, 9], (3000, 2, 59)).ton(15, 7),
    clan(Srm, "SRM 2", [2, 2, 2], [0, 3, 6, 9], (500, 1, 21)).ton(50, 3),
    clan(Srm, "SRM 4", [3, 2, 4], [0, 3, 6, 9], (1000, 1, 39)).ton(25, 5),
    clan(Srm, "SRM 6", [4, 2, 6], [0, 3, 6, 9], (1500, 1, 59)).ton(15, 7),
    sphere(Streak, "Streak SRM 2", [2, 2, 2], [0, 3, 6, 9], (1500, 1, 30)).ton(50, 4),
    sphere(Streak, "Streak SRM 4", [3, 2, 4], [0, 3, 6, 9], (3000, 1, 59)).ton(25, 7),
    sphere(Streak, "Streak SRM 6", [4, 2, 6], [0, 3, 6, 9], (4500, 2, 89)).ton(15, 11),
    clan(Streak, "Streak SRM 2", [2, 2, 2], [0, 4, 8, 12], (1000, 1, 40)).ton(50, 5),
    clan(Streak, "Streak SRM 4", [3, 2, 4], [0, 4, 8, 12], (2000, 1, 79)).ton(25, 10),
    clan(Streak, "Streak SRM 6", [4, 2, 6], [0, 4, 8, 12], (3000, 2, 118)).ton(15, 15),

    sphere(Mrm, "MRM 10", [4, 1, 10], [0, 3, 8, 15], (3000, 2, 56)).ton(24, 7),
    sphere(Mrm, "MRM 20", [6, 1, 20], [0, 3, 8, 15], (7000, 3, 112)).ton(12, 14),
    sphere(Mrm, "MRM 30", [10, 1, 30], [0, 3, 8, 15], (10000, 5, 168)).ton(8, 21),
    sphere(Mrm, "MRM 40", [12, 1, 40], [0, 3, 8, 15], (12000, 7, 224)).ton(6, 28),
    sphere(Rocket, "Rocket Launcher 10", [3, 1, 10], [0, 5, 11, 18], (500, 1, 18)),
    sphere(Rocket, "Rocket Launcher 15", [4, 1, 15], [0, 4, 9, 15], (1000, 2, 23)),
    sphere(Rocket, "Rocket Launcher 20", [5, 1, 20], [0, 3, 7, 12], (1500, 3, 24)),

    sphere(Mml, "MML 3", [2, 1, 3], [6, 7, 14, 21], (1500, 2, 29)).ton(40, 4),
    sphere(Mml, "MML 5", [3, 1, 5], [6, 7, 14, 21], (3000, 3, 45)).ton(24, 6),
    sphere(Mml, "MML 7", [4, 1, 7], [6, 7, 14, 21], (4500, 4, 67)).ton(17, 8),
    sphere(Mml, "MML 9", [5, 1, 9], [6, 7, 14, 21], (6000, 5, 86)).ton(13, 11),
    clan(Atm, "ATM 3", [2, 2, 3], [4, 5, 10, 15], (1500, 2, 53)).ton(20, 14),
    clan(Atm, "ATM 6", [4, 2, 6], [4, 5, 10, 15], (3500, 3, 105)).ton(10, 26),
    clan(Atm, "ATM 9", [6, 2, 9], [4, 5, 10, 15], (5000, 4, 147)).ton(7, 36),
    clan(Atm, "ATM 12", [8, 2, 12], [4, 5, 10, 15], (7000, 5, 212)).ton(5, 52),

    sphere(Narc, "Narc", [0, 0, 1], [0, 3, 6, 9], (3000, 2, 30)).ton(6, 0),
    clan(Narc, "Narc", [0, 0, 1], [0, 4, 8, 12], (2000, 1, 30)).ton(6, 0),
    sphere(AntiMissile, "Anti-Missile System", [1, 0, 1], [0, 0, 0, 0], (500, 1, 32)).ton(12, 11),
    clan(AntiMissile, "Anti-Missile System", [1, 0, 1], [0, 0, 0, 0], (500, 1, 32)).ton(24, 22),
];
