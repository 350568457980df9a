//! The totals that only a BattleTech side has: its units, their weapons and their heat.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::arena::stats::Estimate;
use crate::arena::tally::{Histogram, Ratio, SideTally, Tally, grown_to, merge_fields};
use crate::base::game::Side;
use crate::mech::{Loss, SideRecord, UnitRecord, WeaponRecord};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ForceTally {
    /// The highest heat that any unit ended a turn on, in each game.
    pub heat_peaks: Histogram,
    pub heat_failure_games: u64,
    pub units: Vec<UnitTally>,
    /// From turn 1.
    pub turns: Vec<TurnTally>,
}
merge_fields!(ForceTally {
    heat_peaks,
    heat_failure_games,
    units,
    turns
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnitTally {
    /// Games lost to each cause, in the order of `Loss`.
    losses: Vec<u64>,
    pub weapons: Vec<WeaponTally>,
    pub physical: WeaponTally,
    pub damage_taken: u64,
    pub heat_peak_total: u64,
    pub shutdowns: u64,
    pub heat_ammo_explosions: u64,
    pub heat_pilot_hits: u64,
    pub falls: u64,
    /// In hundredths of a point, over `withheld_games`: the first release did not count it.
    withheld: u64,
    withheld_games: u64,
    /// Over `kills_games`: earlier releases did not count them.
    kills: u64,
    kills_games: u64,
}
merge_fields!(UnitTally {
    losses,
    weapons,
    physical,
    damage_taken,
    heat_peak_total,
    shutdowns,
    heat_ammo_explosions,
    heat_pilot_hits,
    falls,
    withheld,
    withheld_games,
    kills,
    kills_games
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WeaponTally {
    pub accuracy: Ratio,
    pub damage: u64,
}
merge_fields!(WeaponTally { accuracy, damage });

/// The heat phase of one turn, over the games that lasted that long. It is stored as an array,
/// since a large round robin has millions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[u64; 6]", into = "[u64; 6]")]
pub struct TurnTally {
    pub games: u64,
    pub units: u64,
    pub heat: u64,
    pub shutdowns: u64,
    pub ammo_explosions: u64,
    pub pilot_hits: u64,
}
merge_fields!(TurnTally {
    games,
    units,
    heat,
    shutdowns,
    ammo_explosions,
    pilot_hits
});

impl From<[u64; 6]> for TurnTally {
    fn from([games, units, heat, shutdowns, ammo_explosions, pilot_hits]: [u64; 6]) -> Self {
        TurnTally {
            games,
            units,
            heat,
            shutdowns,
            ammo_explosions,
            pilot_hits,
        }
    }
}

impl From<TurnTally> for [u64; 6] {
    fn from(it: TurnTally) -> Self {
        [
            it.games,
            it.units,
            it.heat,
            it.shutdowns,
            it.ammo_explosions,
            it.pilot_hits,
        ]
    }
}

impl TurnTally {
    pub fn mean_heat(&self) -> Option<f64> {
        (self.units > 0).then(|| self.heat as f64 / self.units as f64)
    }
}

impl ForceTally {
    /// The totals of a side, which are empty until it has played.
    pub fn of(side: &SideTally) -> &ForceTally {
        static EMPTY: LazyLock<ForceTally> = LazyLock::new(ForceTally::default);
        side.details.get().unwrap_or(&EMPTY)
    }

    pub fn add(&mut self, side: &SideRecord, heat_failures: u32) {
        let peak = side.units.iter().map(|unit| unit.heat_peak).max();
        self.heat_peaks.add(peak.unwrap_or(0).into());
        self.heat_failure_games += u64::from(heat_failures > 0);
        for (index, unit) in side.units.iter().enumerate() {
            grown_to(&mut self.units, index).add(unit);
        }
        for (index, turn) in side.turns.iter().enumerate() {
            let total = grown_to(&mut self.turns, index);
            total.games += 1;
            total.units += u64::from(turn.units);
            total.heat += u64::from(turn.heat);
            total.shutdowns += u64::from(turn.shutdowns);
            total.ammo_explosions += u64::from(turn.ammo_explosions);
            total.pilot_hits += u64::from(turn.pilot_hits);
        }
    }

    pub fn withheld_mean(&self) -> Option<f64> {
        let means = self.units.iter().filter_map(UnitTally::withheld_mean);
        means.reduce(|sum, mean| sum + mean)
    }

    /// The sum of one count over the units.
    pub fn total(&self, count: impl Fn(&UnitTally) -> u64) -> u64 {
        self.units.iter().map(count).sum()
    }
}

impl UnitTally {
    fn add(&mut self, unit: &UnitRecord) {
        if let Some(loss) = unit.loss {
            *grown_to(&mut self.losses, loss as usize) += 1;
        }
        for (index, weapon) in unit.weapons.iter().enumerate() {
            grown_to(&mut self.weapons, index).add(weapon);
        }
        self.physical.add(&unit.physical);
        self.damage_taken += u64::from(unit.damage_taken);
        self.heat_peak_total += u64::from(unit.heat_peak);
        self.shutdowns += u64::from(unit.shutdowns);
        self.heat_ammo_explosions += u64::from(unit.heat_ammo_explosions);
        self.heat_pilot_hits += u64::from(unit.heat_pilot_hits);
        self.falls += u64::from(unit.falls);
        self.withheld += u64::from(unit.damage_withheld);
        self.withheld_games += 1;
        self.kills += u64::from(unit.kills);
        self.kills_games += 1;
    }

    /// The damage a game that it left unfired for heat.
    pub fn withheld_mean(&self) -> Option<f64> {
        (self.withheld_games > 0).then(|| self.withheld as f64 / 100.0 / self.withheld_games as f64)
    }

    pub fn kills_mean(&self) -> Option<f64> {
        (self.kills_games > 0).then(|| self.kills as f64 / self.kills_games as f64)
    }

    pub fn lost_to(&self, loss: Loss) -> u64 {
        self.losses.get(loss as usize).copied().unwrap_or(0)
    }

    /// A unit that withdraws is not lost.
    pub fn lost(&self) -> u64 {
        Loss::ALL.iter().map(|&loss| self.lost_to(loss)).sum()
    }

    /// By weapons and by physical attacks.
    pub fn damage_dealt(&self) -> u64 {
        let attacks = self.weapons.iter().chain([&self.physical]);
        attacks.map(|attack| attack.damage).sum()
    }
}

impl WeaponTally {
    fn add(&mut self, weapon: &WeaponRecord) {
        self.accuracy.add(weapon.hits, weapon.shots);
        self.damage += u64::from(weapon.damage);
    }
}

/// The share of games in which heat did a side any harm.
pub fn heat_failure_rate(tally: &Tally, side: Side) -> Option<Estimate> {
    let failures = ForceTally::of(&tally.sides[side]).heat_failure_games;
    tally.widened(Estimate::share(failures, tally.games))
}
