//! What the statistics keep of a finished game.

use serde::Serialize;

use super::state::Mech;
use crate::base::game::{BySide, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub winner: Option<Side>,
    /// It was drawn at the turn limit.
    pub timeout: bool,
    pub turns: u16,
    pub sides: BySide<SideRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SideRecord {
    pub units: Vec<UnitRecord>,
    /// One for each turn played.
    pub turns: Vec<TurnHeat>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct UnitRecord {
    pub loss: Option<Loss>,
    /// In the order of the design's `weapon_labels`.
    pub weapons: Vec<WeaponRecord>,
    pub physical: WeaponRecord,
    /// The armour and structure that damage of any kind took off.
    pub damage_taken: u32,
    pub heat_peak: u16,
    pub shutdowns: u16,
    pub heat_ammo_explosions: u16,
    pub heat_pilot_hits: u16,
    pub falls: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WeaponRecord {
    pub shots: u32,
    pub hits: u32,
    /// What its hits delivered, less what struck cover.
    pub damage: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TurnHeat {
    /// Those that went through this heat phase.
    pub units: u8,
    /// The sum of their heat after it.
    pub heat: u32,
    pub shutdowns: u8,
    pub ammo_explosions: u8,
    pub pilot_hits: u8,
}

/// The first thing that put a mech out of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Loss {
    /// The head destroyed, or the cockpit hit.
    Head,
    CentreTorso,
    Engine,
    /// Whatever an exploding bin or weapon did to it.
    Ammunition,
    /// Six wounds.
    Pilot,
    Flooded,
    OffMap,
    /// Death from above, with no hex to be driven into.
    Crushed,
    Crippled,
}

impl Loss {
    pub const ALL: [Loss; 9] = [
        Loss::Head,
        Loss::CentreTorso,
        Loss::Engine,
        Loss::Ammunition,
        Loss::Pilot,
        Loss::Flooded,
        Loss::OffMap,
        Loss::Crushed,
        Loss::Crippled,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Loss::Head => "head",
            Loss::CentreTorso => "centre_torso",
            Loss::Engine => "engine",
            Loss::Ammunition => "ammunition",
            Loss::Pilot => "pilot",
            Loss::Flooded => "flooded",
            Loss::OffMap => "off_map",
            Loss::Crushed => "crushed",
            Loss::Crippled => "crippled",
        }
    }
}

impl Record {
    pub(super) fn blank(mechs: &[Mech]) -> Record {
        let mut record = Record::default();
        for mech in mechs {
            record.sides[mech.side].units.push(UnitRecord {
                weapons: vec![WeaponRecord::default(); mech.design.weapons().len()],
                ..UnitRecord::default()
            });
        }
        record
    }

    /// Empties it for another game of the same battle, keeping its memory.
    pub(super) fn clear(&mut self) {
        (self.winner, self.timeout, self.turns) = (None, false, 0);
        for side in Side::BOTH {
            self.sides[side].turns.clear();
            for unit in &mut self.sides[side].units {
                let mut weapons = std::mem::take(&mut unit.weapons);
                weapons.fill(WeaponRecord::default());
                *unit = UnitRecord {
                    weapons,
                    ..UnitRecord::default()
                };
            }
        }
    }
}
