//! What mechs are worth: the Battle Value that a rating stands for in its field.

use maud::{Markup, html};

use crate::arena::Standing;
use crate::arena::plan::Schedule;
use crate::arena::stats::{Estimate, Line};
use crate::base::text::thousands;
use crate::games::mech::setting::battle_value_of;
use crate::report::html::{figure, sortable_table, table};
use crate::report::text::figures::{mean, whole};
use crate::report::text::grid::Grid;
use crate::report::text::overview;
use crate::report::{Results, Row};

/// How many of the most under- and overpriced are named.
const NAMED: usize = 5;
/// Keeps the page within a few megabytes.
const MAX_ROWS: usize = 10_000;

/// One player's price and worth.
#[derive(Clone, Copy)]
pub struct Worth {
    player: usize,
    price: u32,
    fair: Estimate,
}

/// Elo against the logarithm of Battle Value, if it clearly rises with it among these players.
pub fn exchange_rate<'a>(
    run: &Results,
    standings: impl Iterator<Item = &'a Standing>,
) -> Option<Line> {
    let point = |it: &Standing| (libm::log(price(run, it).into()), it.elo.value);
    Line::rising(&standings.map(point).collect::<Vec<_>>())
}

fn price(run: &Results, standing: &Standing) -> u32 {
    battle_value_of(&run.plan, &run.plan.players[standing.player]).max(1)
}

pub fn is_priced(run: &Results) -> bool {
    matches!(run.plan.schedule, Schedule::Opponents(_)) && !run.standings.is_empty()
}

/// In the order of the standings.
pub fn worths(run: &Results) -> Option<Vec<Worth>> {
    let line = exchange_rate(run, run.standings.iter().filter(|_| is_priced(run)))?;
    let worth = |it: &Standing| Worth {
        player: it.player,
        price: price(run, it),
        fair: it.elo.map(|elo| libm::exp(line.x_at(elo))),
    };
    Some(run.standings.iter().map(worth).collect())
}

impl Worth {
    fn value(&self) -> Estimate {
        self.fair.map(|fair| fair / f64::from(self.price))
    }
}

pub fn with_columns(row: Row, worth: Option<&Worth>) -> Row {
    row.estimate("fair_bv", worth.map(|it| it.fair))
        .real("value", worth.map(|it| it.value().value))
}

pub fn columns(grid: Grid, worths: &[Worth]) -> Grid {
    grid.numbers("fair BV", worths, |it| whole(it.fair))
        .numbers("value", worths, |it| mean(Some(it.value())))
}

/// The most underpriced and the most overpriced, each from its extreme.
fn extremes(run: &Results) -> Option<[Vec<Worth>; 2]> {
    let mut worths = worths(run)?;
    worths.sort_by(|x, y| y.value().value.total_cmp(&x.value().value));
    let named = NAMED.min(worths.len().div_ceil(4));
    let cheap = worths
        .iter()
        .take(named)
        .filter(|it| it.value().value > 1.0);
    let dear = worths
        .iter()
        .rev()
        .take(named)
        .filter(|it| it.value().value < 1.0);
    Some([cheap.copied().collect(), dear.copied().collect()])
}

pub fn tables(run: &Results) -> Vec<(String, Grid)> {
    let table = |(title, worths): (&str, Vec<Worth>)| {
        let grid = Grid::default()
            .words("player", &worths, |it| run.name(it.player).to_owned())
            .numbers("BV", &worths, |it| thousands(it.price.into()));
        (title.to_owned(), columns(grid, &worths))
    };
    let titled = ["The most underpriced", "The most overpriced"]
        .into_iter()
        .zip(extremes(run).into_iter().flatten());
    titled.filter(|it| !it.1.is_empty()).map(table).collect()
}

pub fn sentences(run: &Results) -> Vec<String> {
    let Some(extremes) = extremes(run) else {
        let reason = "There are no fair Battle Values: in this field the ratings do not clearly rise with the price.";
        return is_priced(run)
            .then(|| reason.to_owned())
            .into_iter()
            .collect();
    };
    let sentence = |(worths, word): (&Vec<Worth>, &str)| {
        let most = worths.first()?;
        let (low, high) = most.value().interval?;
        let doubt = if (low..=high).contains(&1.0) {
            ", though that may be luck"
        } else {
            ""
        };
        Some(format!(
            "{} is the most {word}{doubt}: it costs {} BV and fights like {}.",
            run.name(most.player),
            thousands(most.price.into()),
            whole(most.fair)
        ))
    };
    extremes
        .iter()
        .zip(["underpriced", "overpriced"])
        .filter_map(sentence)
        .collect()
}

pub fn sections(run: &Results) -> Markup {
    if !is_priced(run) {
        return html! {};
    }
    let note = "The fair Battle Value is what a player of that rating costs in this field, under these rules and on this map. \
        The value is that over its own price: above 1 is a bargain. Click a heading to sort.";
    let picture = html! {
        .pair { @for (title, grid) in tables(run) { div { h3 { (title) } (table(&grid, NAMED)) } } }
        h3 { "All players" }
        (sortable_table(&overview::ratings(run), MAX_ROWS))
    };
    figure("worth", "What each is worth", note, &picture)
}
