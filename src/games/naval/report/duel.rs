//! How runs of duels are shown.

use maud::{Markup, html};

use super::rules::naval_rules_in_words;
use super::{narration, sections, viewer};
use crate::arena::plan::Plan;
use crate::arena::tally::Histogram;
use crate::games::naval::setting::NavalSetting;
use crate::report::csv::Seat;
use crate::report::html::duels;
use crate::report::html::viewer::Frames;
use crate::report::text::figures::percent;
use crate::report::text::finding::strongest;
use crate::report::text::grid::Grid;
use crate::report::text::overview;
use crate::report::{Presentation, ReplayedGame, Results, Row};

pub struct DuelPresentation;

impl Presentation for DuelPresentation {
    fn describe(&self, plan: &Plan) -> String {
        format!(
            "Battleship duels, {}",
            naval_rules_in_words(&plan.setting::<NavalSetting>().rules)
        )
    }

    fn strategy_noun(&self) -> &'static str {
        "AI"
    }

    fn length_noun(&self) -> &'static str {
        "shot"
    }

    fn summary_row(&self, seat: Seat) -> Row {
        let side = &seat.tally.sides[seat.side];
        seat.key()
            .name("opponent", &seat.opponent().name)
            .name("ai", &seat.player().strategy.label)
            .name("placement", seat.player().placement_label())
            .count("games", seat.tally.games)
            .count("wins", side.wins)
            .estimate("win_rate", seat.tally.win_rate(seat.side))
            .count("games_opening", side.games_opening)
            .count("wins_opening", side.wins_opening)
            .estimate("shots_to_win_mean", seat.tally.mean_shots_to_win(seat.side))
            .estimate("accuracy", seat.tally.accuracy(seat.side))
            .count("forfeits", side.forfeits)
    }

    fn histograms<'a>(&self, seat: Seat<'a>) -> Vec<(&'static str, &'a Histogram)> {
        vec![("shots_to_win", &seat.own().shots_to_win)]
    }

    fn overview(&self, grid: Grid, run: &Results, seats: &[Seat]) -> Grid {
        let opening = |seat: &Seat| percent(seat.tally.win_rate_opening(seat.side));
        let grid = overview::win_columns(overview::player_column(grid, run, seats), run, seats);
        overview::shot_columns(grid.numbers("when opening", seats, opening), seats)
    }

    fn finding(&self, run: &Results) -> Option<Vec<String>> {
        let opener = run.pooled().opener_win_rate()?;
        let opener = percent(Some(opener.over_shared_seeds(run.tallies.len())));
        Some(vec![
            strongest(run)?,
            format!("Whoever opens wins {opener} of the games."),
        ])
    }

    fn sections(&self, run: &Results) -> Markup {
        html! { (duels::sections(run)) (sections::sections(run)) }
    }

    fn narrate(&self, replayed: &ReplayedGame) -> String {
        narration::tell(replayed)
    }

    fn frames(&self, replayed: &ReplayedGame) -> Frames {
        viewer::frames(replayed)
    }
}
