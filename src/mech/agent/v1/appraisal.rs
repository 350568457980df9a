//! How much a mech can do, how much it can stand, and from which side it is weakest.

use super::firepower::FireTable;
use crate::mech::board::Flank;
use crate::mech::rules::{ByLocation, Location, Locations, Table, members};
use crate::mech::unit::Mech;

/// A mech's worth as an enemy and as a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    /// About the damage that it deals in a good turn.
    pub power: f32,
    /// About the damage that will finish it.
    pub toughness: f32,
    /// What damage from each [`Flank`] is worth, beside damage from the front.
    pub weakness: [f32; 4],
    /// The share of hits from the front that find no armour.
    pub bare: f32,
}

impl Appraisal {
    /// How much of its side's fire a point of damage on it silences.
    pub fn urgency(&self) -> f32 {
        self.power / self.toughness
    }

    pub fn new(mech: &Mech, fire_table: &FireTable) -> Appraisal {
        let design = mech.design;
        let (mut strength, mut heat) = (0.0, 0.0);
        for mount in members(mech.ready & design.groups.weapons) {
            strength += fire_table.strength[mount];
            heat += f32::from(design.mounts[mount].weapon.heat);
        }
        let cooling =
            f32::from(mech.condition.cooling) - 5.0 * f32::from(mech.condition.engine_hits);
        let sustained = ((cooling.max(0.0) + 4.0) / (0.8 * heat + 1.0)).min(1.0);
        let explosive = members(mech.loaded).map(|bin| design.bins[bin]);
        let explosive: Locations = explosive
            .filter(|bin| bin.ammunition.blast() > 0)
            .map(|bin| bin.location)
            .collect();
        let explosive = explosive.without(design.case | design.case_ii);
        // What one point of damage does towards the mech's end, from the front and from the rear.
        let mut harm = ByLocation([[0.0; 2]; 8]);
        for at in Location::ALL {
            let stake = match at {
                Location::Head | Location::CentreTorso => 1.0,
                _ if design.legs.has(at) => 0.6,
                Location::LeftArm | Location::RightArm => 0.2,
                _ => [0.45, 0.0, 0.7, 1.0][design.blueprint.engine.slots().1.min(3)],
            };
            let inner = if explosive.has(at) { 0.6 } else { 0.15 * stake };
            harm[at] = match at.inward().filter(|_| mech.structure[at] == 0) {
                Some(inward) => harm[inward],
                None => [false, true].map(|rear| {
                    let armour = f32::from(mech.armour.at(at, rear));
                    stake / (armour + f32::from(mech.structure[at]) + 5.0) + inner / (armour + 8.0)
                }),
            };
        }
        let from = |flank: Flank| -> f32 {
            let ways = HIT_ODDS[flank as usize].iter().zip(harm.0);
            ways.map(|(odds, harm)| odds * harm[usize::from(flank == Flank::Rear)])
                .sum()
        };
        let harms = Flank::ALL.map(from);
        let bare = Location::ALL.map(|at| f32::from(u8::from(mech.armour.at(at, false) < 2)));
        Appraisal {
            power: strength * sustained + f32::from(design.tons()) / 25.0,
            toughness: 1.0 / harms[0],
            weakness: harms.map(|harm| (harm / harms[0]).clamp(0.6, 2.5)),
            bare: bare
                .iter()
                .zip(HIT_ODDS[0])
                .map(|(bare, odds)| bare * odds)
                .sum(),
        }
    }
}

/// The chance that a hit from each flank strikes each location.
static HIT_ODDS: [[f32; 8]; 4] = {
    let mut odds = [[0.0; 8]; 4];
    let mut case = 0;
    while case < 4 * 36 {
        let (flank, roll) = (case / 36, (case % 36 / 6 + case % 6 + 2) as u8);
        odds[flank][Table::Full.location(Flank::ALL[flank], roll, false) as usize] += 1.0 / 36.0;
        case += 1;
    }
    odds
};
