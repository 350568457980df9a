//! What the statistics keep of a finished game.

use super::forfeit::Forfeit;
use crate::base::game::{BySide, Side};
use crate::mech::unit::{Loss, Mech};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub winner: Option<Side>,
    /// It was drawn at the turn limit.
    pub timeout: bool,
    pub turns: u16,
    pub sides: BySide<SideRecord>,
    pub forfeit: Option<Box<Forfeit>>,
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
    /// In hundredths of a point: the mean damage of the weapons that could have fired at its target,
    /// but were held back when they would have left it with heat.
    pub damage_withheld: u32,
    pub heat_peak: u16,
    pub shutdowns: u16,
    pub heat_ammo_explosions: u16,
    pub heat_pilot_hits: u16,
    pub falls: u16,
    /// The enemies that were lost, of any cause, with this unit the last to have hit them.
    pub kills: u8,
    /// By its place in the game.
    pub last_hit_by: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WeaponRecord {
    pub shots: u32,
    pub hits: u32,
    /// What its hits delivered, less what struck cover.
    pub damage: u32,
}

impl WeaponRecord {
    #[inline]
    pub fn add(&mut self, hits: bool, damage: u16) {
        self.shots += 1;
        self.hits += u32::from(hits);
        self.damage += u32::from(damage);
    }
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

impl Record {
    pub(crate) fn blank(mechs: &[Mech]) -> Record {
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
    pub(crate) fn clear(&mut self) {
        (self.winner, self.timeout, self.turns) = (None, false, 0);
        self.forfeit = None;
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
