//! The columns that only BattleTech runs have: they say why a side lost.

use crate::arena::Run;
use crate::arena::plan::{Plan, Player};
use crate::arena::stats::Estimate;
use crate::games::mech::setting::{battle_value_of, battle_values_of, tons_of, units_of};
use crate::games::mech::tally::{ForceTally, TurnTally, UnitTally, WeaponTally, heat_failure_rate};
use crate::mech::{Loss, Unit};
use crate::report::csv::{Row, Seat, Table};
use crate::store::OutputFile;

pub const FILES: [OutputFile; 3] = [
    OutputFile {
        name: "units.csv",
        marks: &["matchup,side,player,unit_number,"],
    },
    OutputFile {
        name: "weapons.csv",
        marks: &["matchup,side,player,unit_number,"],
    },
    OutputFile {
        name: "heat.csv",
        marks: &["matchup,side,player,turn,"],
    },
];

/// In the order of [`FILES`].
pub fn tables(run: &Run) -> [Table<'_>; 3] {
    let first = Seat::all(run).next().expect("a plan has a matchup");
    [
        Table::never_empty(units(run).map(|it| it.row())),
        Table::never_empty(units(run).flat_map(|it| it.weapon_rows())),
        Table::new(
            heat(first, 0, &TurnTally::default()),
            Seat::all(run).flat_map(heat_rows),
        ),
    ]
}

pub fn summary(seat: Seat) -> Row {
    let (tally, side) = (seat.tally, &seat.tally.sides[seat.side]);
    let force = ForceTally::of(side);
    let row = seat
        .key()
        .name("opponent", &seat.opponent().name)
        .count("games", tally.games)
        .count("wins", side.wins)
        .count("draws", tally.draws())
        .count("timeouts", tally.timeouts)
        .estimate("win_rate", tally.win_rate(seat.side))
        .estimate("score", tally.score(seat.side))
        .real("turns_mean", tally.lengths.mean().map(|mean| mean.value))
        .count("shots", side.accuracy.shots)
        .count("hits", side.accuracy.hits)
        .estimate("accuracy", tally.accuracy(seat.side))
        .estimate("shots_to_win_mean", tally.mean_shots_to_win(seat.side))
        .real(
            "damage_mean",
            tally.per_game(force.total(UnitTally::damage_dealt)),
        )
        .real(
            "heat_peak_mean",
            force.heat_peaks.mean().map(|mean| mean.value),
        )
        .count("shutdowns", force.total(|unit| unit.shutdowns))
        .count(
            "heat_ammo_explosions",
            force.total(|unit| unit.heat_ammo_explosions),
        )
        .count("heat_pilot_hits", force.total(|unit| unit.heat_pilot_hits))
        .estimate("heat_failure_rate", heat_failure_rate(tally, seat.side))
        .name("tactic", &seat.player().strategy.label);
    with_weight(row, seat.plan, seat.player())
}

pub fn with_weight(row: Row, plan: &Plan, player: &Player) -> Row {
    row.count("tons", u64::from(tons_of(player)))
        .count("bv", u64::from(battle_value_of(plan, player)))
}

/// One unit of one side of one matchup.
struct UnitSeat<'a> {
    seat: Seat<'a>,
    number: u64,
    unit: &'a Unit,
    tally: UnitTally,
}

fn units(run: &Run) -> impl Iterator<Item = UnitSeat<'_>> {
    Seat::all(run).flat_map(|seat| {
        let tallies = &ForceTally::of(seat.own()).units;
        units_of(seat.player())
            .iter()
            .enumerate()
            .map(move |(index, unit)| UnitSeat {
                seat,
                number: index as u64 + 1,
                unit,
                tally: tallies.get(index).cloned().unwrap_or_default(),
            })
    })
}

impl UnitSeat<'_> {
    fn key(&self) -> Row {
        self.seat
            .key()
            .count("unit_number", self.number)
            .name("unit", self.unit.design.name())
    }

    fn row(&self) -> Row {
        let (all, own, Unit { design, skill, .. }) = (self.seat.tally, &self.tally, self.unit);
        let (survived, player) = (all.games - own.lost(), self.seat.player());
        let own_tactic = player.unit_strategy(self.number as usize - 1);
        let row = self
            .key()
            .count("tons", u64::from(design.tons()))
            .count(
                "bv",
                u64::from(battle_values_of(self.seat.plan, player)[self.number as usize - 1]),
            )
            .count("gunnery", u64::from(skill.gunnery))
            .count("piloting", u64::from(skill.piloting))
            .count("games", all.games)
            .count("survived", survived)
            .estimate(
                "survival_rate",
                all.widened(Estimate::share(survived, all.games)),
            );
        let with_loss =
            |row: Row, &loss: &Loss| row.count(format!("lost_{}", loss.name()), own.lost_to(loss));
        // A column that is newer than its like goes at the end.
        (Loss::ALL
            .iter()
            .filter(|&&it| it != Loss::Hull)
            .fold(row, with_loss))
        .real("damage_dealt_mean", all.per_game(own.damage_dealt()))
        .real("damage_taken_mean", all.per_game(own.damage_taken))
        .real("heat_peak_mean", all.per_game(own.heat_peak_total))
        .count("shutdowns", own.shutdowns)
        .count("heat_ammo_explosions", own.heat_ammo_explosions)
        .count("heat_pilot_hits", own.heat_pilot_hits)
        .count("falls", own.falls)
        .real("damage_withheld_mean", own.withheld_mean())
        .name("tactic", &own_tactic.unwrap_or(&player.strategy).label)
        .count("withdrew", own.lost_to(Loss::Withdrawn))
        .real("kills_mean", own.kills_mean())
        .count("lost_hull", own.lost_to(Loss::Hull))
        .literal("kind", design.kind())
    }

    fn weapon_rows(&self) -> Vec<Row> {
        let all = self.seat.tally;
        let row = |kind: &str, name: &str, location: &str, weapon: &WeaponTally| {
            self.key()
                .literal("kind", kind)
                .literal("weapon", name)
                .literal("location", location)
                .count("games", all.games)
                .count("shots", weapon.accuracy.shots)
                .count("hits", weapon.accuracy.hits)
                .estimate("accuracy", all.widened(weapon.accuracy.estimate()))
                .count("damage", weapon.damage)
                .real("damage_mean", all.per_game(weapon.damage))
        };
        let unfired = WeaponTally::default();
        let weapon = |(index, (name, location)): (usize, (String, String))| {
            row(
                "weapon",
                &name,
                &location,
                self.tally.weapons.get(index).unwrap_or(&unfired),
            )
        };
        let weapons = self
            .unit
            .design
            .weapon_labels()
            .into_iter()
            .enumerate()
            .map(weapon);
        weapons
            .chain([row(
                "physical",
                "Physical attacks",
                "",
                &self.tally.physical,
            )])
            .collect()
    }
}

fn heat_rows(seat: Seat<'_>) -> impl Iterator<Item = Row> {
    let turns = &ForceTally::of(seat.own()).turns;
    (1..)
        .zip(turns)
        .map(move |(turn, tally)| heat(seat, turn, tally))
}

fn heat(seat: Seat, turn: u64, tally: &TurnTally) -> Row {
    seat.key()
        .count("turn", turn)
        .count("games", tally.games)
        .count("units", tally.units)
        .real("heat_mean", tally.mean_heat())
        .count("shutdowns", tally.shutdowns)
        .count("heat_ammo_explosions", tally.ammo_explosions)
        .count("heat_pilot_hits", tally.pilot_hits)
}
