//! Ratings against Battle Value, and who is furthest from what its value promises.

use maud::{Markup, html};

use crate::arena::Standing;
use crate::arena::stats::rank_correlation;
use crate::base::text::thousands;
use crate::games::mech::setting::battle_value_of;
use crate::report::Results;
use crate::report::html::plot::{Marks, Plot, Point, Series};
use crate::report::html::{Colour, figure, table};
use crate::report::text::figures::{elo, fixed};
use crate::report::text::grid::Grid;

/// In a larger field, half of these are from each end.
const MAX_NAMED: usize = 24;
const PAR_POINTS: u8 = 24;

struct Rated<'a> {
    rank: usize,
    standing: &'a Standing,
    value: u32,
}

/// The rating to expect of a Battle Value: the least-squares line of ratings on its logarithm.
fn fit_par(pairs: &[(f64, f64)]) -> impl Fn(f64) -> f64 + use<> {
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        pairs
            .iter()
            .map(|it| of(libm::log(it.0), it.1))
            .sum::<f64>()
            / pairs.len() as f64
    };
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope =
        mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x) * (x - mean_x));
    move |value| mean_y + slope * (libm::log(value) - mean_x)
}

/// `None` unless both the ratings and the values differ.
pub fn section(run: &Results) -> Option<Markup> {
    let mut all: Vec<Rated> = (1..)
        .zip(&run.standings)
        .map(|(rank, standing)| Rated {
            rank,
            standing,
            value: battle_value_of(&run.plan, &run.plan.players[standing.player]).max(1),
        })
        .collect();
    let pairs = Vec::from_iter(
        all.iter()
            .map(|it| (f64::from(it.value), it.standing.elo.value)),
    );
    let (correlation, par) = (rank_correlation(&pairs)?, fit_par(&pairs));
    let above_par = |it: &Rated| it.standing.elo.value - par(it.value.into());
    all.sort_by(|x, y| above_par(y).total_cmp(&above_par(x)));
    let is_named = |place: usize| place < MAX_NAMED / 2 || place + MAX_NAMED / 2 >= all.len();
    let point = |(place, it): (usize, &Rated)| Point {
        x: it.value.into(),
        y: it.standing.elo,
        title: format!(
            "{}: BV {}, Elo {}",
            run.name(it.standing.player),
            it.value,
            elo(it.standing.elo)
        ),
        label: is_named(place).then_some(it.rank),
    };
    let plot = Plot {
        x_title: "Battle Value",
        y_title: "Elo",
        marks: Marks::Dots,
        series: vec![Series {
            name: String::new(),
            colour: Colour::Neutral,
            points: all.iter().enumerate().map(point).collect(),
        }],
        levels: Vec::new(),
    };
    let values = || pairs.iter().map(|it| it.0);
    let (least, most) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
    let along = (0..=PAR_POINTS)
        .map(|step| least + (most - least) * f64::from(step) / f64::from(PAR_POINTS));
    let line = Vec::from_iter(along.map(|value| Point::at(value, par(value))));
    let named = Vec::from_iter(
        all.iter()
            .enumerate()
            .filter(|it| is_named(it.0))
            .map(|it| it.1),
    );
    let grid = Grid::default()
        .numbers("rank", &named, |it| it.rank.to_string())
        .words("player", &named, |it| {
            run.name(it.standing.player).to_owned()
        })
        .numbers("above par", &named, |it| {
            format!("{:+}", above_par(it).round() as i64)
        })
        .numbers("BV", &named, |it| thousands(it.value.into()))
        .numbers("Elo", &named, |it| elo(it.standing.elo));
    let note = format!(
        "The dashed line is par: the rating that this field gives for each Battle Value. A dot above it beats its value. \
         Dots are numbered by rank, and the table names {}. The rank correlation is {}.",
        if named.len() < all.len() {
            "those furthest above and below"
        } else {
            "them"
        },
        fixed(correlation, 2)
    );
    let picture = html! { (plot.draw_with_trend(&line)) (table(&grid, MAX_NAMED)) };
    Some(figure(
        "value",
        "Rating against Battle Value",
        &note,
        &picture,
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn par_gains_the_same_for_each_doubling() {
        let par = super::fit_par(&[(500.0, -90.0), (1000.0, -20.0), (2000.0, 110.0)]);
        assert_eq!(
            [1000.0, 4000.0].map(|value| par(value).round() as i32),
            [0, 200]
        );
    }
}
