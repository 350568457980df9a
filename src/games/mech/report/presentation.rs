//! How BattleTech runs are shown.

use maud::{Markup, html};

use super::{choices, pilots, sections, tables, viewer, work, worth};
use crate::arena::plan::{Plan, Player};
use crate::arena::tally::Histogram;
use crate::base::game::Side;
use crate::base::text::{counted, thousands};
use crate::games::mech::setting::{MechSetting, battle_value_of, tons_of, units_of};
use crate::games::mech::tally::{ForceTally, heat_failure_rate};
use crate::mech::narrate;
use crate::mech::{Unit, Victory};
use crate::report::csv::Seat;
use crate::report::html::duels;
use crate::report::html::viewer::Frames;
use crate::report::text::figures::{fixed, percent, share};
use crate::report::text::grid::Grid;
use crate::report::text::{finding, overview};
use crate::report::{NamedFigure, Presentation, ReplayedGame, Results, Row, Table};
use crate::store::OutputFile;

/// Those of every run first, then that of a sweep of skills, and then the studies'.
pub const ALL_FILES: [OutputFile; 8] = {
    let [units, weapons, heat] = tables::FILES;
    [
        units,
        weapons,
        heat,
        pilots::PILOTS_CSV,
        choices::BALANCE,
        choices::BALANCED_TOML,
        choices::PICKS,
        choices::BEST_MUL,
    ]
};

pub struct MechPresentation;

impl Presentation for MechPresentation {
    fn describe(&self, plan: &Plan) -> String {
        let setting: &MechSetting = plan.setting();
        let (rules, map_name, maps) = (&setting.rules, &setting.map_name, setting.maps());
        let set = rules.set.label();
        let until = match rules.victory {
            Victory::Destroyed => "destroyed",
            Victory::Crippled => "crippled",
        };
        let size = maps
            .first()
            .map(|map| format!("{}x{}", map.width(), map.height()));
        let pool = if maps.len() > 1 {
            format!("{} of ", maps.len())
        } else {
            String::new()
        };
        format!(
            "BattleTech, {set} rules, map {map_name} ({pool}{}), until a side is {until} or {}",
            size.unwrap_or_default(),
            counted(rules.max_turns.into(), "turn")
        )
    }

    fn strategy_noun(&self) -> &'static str {
        "tactic"
    }

    fn length_noun(&self) -> &'static str {
        "turn"
    }

    fn summary_row(&self, seat: Seat) -> Row {
        tables::summary(seat)
    }

    fn summary_end(&self, row: Row, seat: Seat) -> Row {
        row.real(
            "damage_withheld_mean",
            ForceTally::of(seat.own()).withheld_mean(),
        )
        .count("forfeits", seat.own().forfeits)
    }

    fn histograms<'a>(&self, seat: Seat<'a>) -> Vec<(&'static str, &'a Histogram)> {
        vec![
            ("turns", &seat.tally.lengths),
            ("shots_to_win", &seat.own().shots_to_win),
            ("heat_peak", &ForceTally::of(seat.own()).heat_peaks),
        ]
    }

    fn rating_rows(&self, rows: Vec<Row>, run: &Results) -> Vec<Row> {
        let worths = worth::worths(run).unwrap_or_default();
        let row = |(rank, row): (usize, Row)| {
            let row = tables::with_weight(
                row,
                &run.plan,
                &run.plan.players[run.standings[rank].player],
            );
            if worth::is_priced(run) {
                worth::with_columns(row, worths.get(rank))
            } else {
                row
            }
        };
        rows.into_iter().enumerate().map(row).collect()
    }

    fn files(&self, plan: &Plan) -> &'static [OutputFile] {
        &ALL_FILES[..tables::FILES.len() + usize::from(pilots::is_swept(plan))]
    }

    fn tables<'a>(&self, run: &'a Results) -> Vec<(OutputFile, Table<'a>)> {
        let usual = tables::FILES.into_iter().zip(tables::tables(run));
        usual
            .chain(pilots::csv(run))
            .chain(choices::tables(run))
            .collect()
    }

    fn overview(&self, grid: Grid, run: &Results, seats: &[Seat]) -> Grid {
        let tactic = |seat: &Seat| seat.player().strategy.label.clone();
        // The name of a variant already tells what sets its tactic apart.
        let needs_tactic = |seat: &Seat| {
            let stands_out = seats.len() <= 2 || tactic(seat) != tactic(&seats[0]);
            stands_out
                && seat.player().swept.is_empty()
                && !run.name(seat.index()).contains(&tactic(seat))
        };
        let mut grid = overview::player_column(grid, run, seats);
        if seats.iter().any(needs_tactic) {
            grid = grid.words("tactic", seats, tactic);
        }
        let turns = |seat: &Seat| {
            seat.tally
                .lengths
                .mean()
                .map_or("-".to_owned(), |it| fixed(it.value, 1))
        };
        let grid = overview::win_columns(grid, run, seats)
            .numbers(
                "draws",
                seats,
                overview::once(|seat| share(seat.tally.per_game(seat.tally.draws()))),
            )
            .numbers("turns", seats, overview::once(turns));
        overview::shot_columns(grid, seats).numbers("heat failures", seats, |seat| {
            percent(heat_failure_rate(seat.tally, seat.side))
        })
    }

    fn rating_columns(&self, grid: Grid, run: &Results) -> Grid {
        let players: Vec<&Player> = run
            .standings
            .iter()
            .map(|it| &run.plan.players[it.player])
            .collect();
        let grid = grid
            .numbers("tons", &players, |player| thousands(tons_of(player).into()))
            .numbers("BV", &players, |player| {
                thousands(battle_value_of(&run.plan, player).into())
            });
        worth::columns(grid, &worth::worths(run).unwrap_or_default())
    }

    fn answer_table(&self, run: &Results) -> Option<Grid> {
        choices::grid(run).or_else(|| pilots::grid(run))
    }

    fn further_tables(&self, run: &Results) -> Vec<(String, Grid)> {
        worth::tables(run)
            .into_iter()
            .chain(work::short_table(run))
            .collect()
    }

    fn answer_sections(&self, run: &Results) -> Markup {
        html! { (choices::sections(run)) (worth::sections(run)) (pilots::sections(run)) }
    }

    fn finding(&self, run: &Results) -> Option<Vec<String>> {
        if let Some(answer) = choices::sentences(run).or_else(|| pilots::sentences(run)) {
            return Some(answer);
        }
        let caveat = match worth::is_priced(run) {
            true => {
                "This holds for these rules, this map and these tactics; others may rank them otherwise."
            }
            false => {
                "The intervals cover only the dice, not the choice of tactics and map: `--robust` tries others."
            }
        };
        let caveat = run.findings.robustness.is_none().then(|| caveat.to_owned());
        Some(
            [finding::strongest(run)?]
                .into_iter()
                .chain(worth::sentences(run))
                .chain(caveat)
                .collect(),
        )
    }

    fn sections(&self, run: &Results) -> Markup {
        html! { (work::section(run)) (duels::sections(run)) (sections::sections(run)) }
    }

    fn sweep_figures(&self) -> &'static [NamedFigure] {
        &[
            ("% of games won", |tally| tally.win_rate(Side::A)),
            ("% won, with a draw as half", |tally| tally.score(Side::A)),
            ("% of shots that hit", |tally| tally.accuracy(Side::A)),
            ("% of games with a heat failure", |tally| {
                heat_failure_rate(tally, Side::A)
            }),
        ]
    }

    fn units_in_words(&self, player: &Player) -> Vec<String> {
        let words = |(place, unit): (usize, &Unit)| {
            let tactic = player
                .unit_strategy(place)
                .map(|it| format!(", {}", it.with_revision()));
            format!(
                "{} {}{}",
                unit.design.name(),
                skill(unit),
                tactic.unwrap_or_default()
            )
        };
        units_of(player).iter().enumerate().map(words).collect()
    }

    fn traits(&self, player: &Player) -> Vec<Vec<String>> {
        let each = |phrase: fn(&Unit) -> Option<String>| {
            units_of(player)
                .iter()
                .filter_map(phrase)
                .collect::<Vec<_>>()
        };
        let mut skills = each(|unit| Some(skill(unit)));
        skills.dedup();
        vec![
            each(|unit| Some(unit.design.name().to_owned())),
            vec![skills.join(" ")],
            each(|unit| Some(format!("at {}", unit.at?))),
            each(|unit| Some(format!("facing {}", unit.facing?))),
            player
                .unit_strategies
                .iter()
                .map(|(place, it)| format!("unit {} {}", place + 1, it.label))
                .collect(),
            vec![format!(
                "BV {}",
                thousands(
                    units_of(player)
                        .iter()
                        .map(|it| u64::from(it.design.battle_value(it.skill)))
                        .sum()
                )
            )],
            units_of(player).iter().flat_map(Unit::remarks).collect(),
            each(|unit| Some(format!("from {}", unit.posting.zone.as_ref()?.edge()?)))
                .into_iter()
                .take(1)
                .collect(),
            Vec::from_iter(
                units_of(player)
                    .iter()
                    .any(|it| it.posting.withdraws)
                    .then(|| "withdrawing".to_owned()),
            ),
        ]
    }

    fn narrate(&self, replayed: &ReplayedGame) -> String {
        narrate(replayed.replay.events())
    }

    fn frames(&self, replayed: &ReplayedGame) -> Frames {
        viewer::frames(replayed)
    }
}

fn skill(unit: &Unit) -> String {
    format!("{}/{}", unit.skill.gunnery, unit.skill.piloting)
}
