//! Several lines in one plot: how many fit, and histograms drawn as lines.

use maud::{Markup, html};

use super::Colour;
use super::plot::{Marks, Plot, Point, Series};
use crate::arena::tally::Histogram;

/// Named histograms to be drawn together.
pub type Curves<'a> = Vec<(String, Colour, &'a Histogram)>;

/// Evenly spaced items, the first and the last among them, if there are more than the palette has.
pub fn thinned<T>(items: Vec<T>) -> Vec<T> {
    let (last, most) = (items.len().saturating_sub(1), Colour::PLAYERS - 1);
    let is_kept = |index: usize| last <= most || (0..=most).any(|pick| pick * last / most == index);
    items
        .into_iter()
        .enumerate()
        .filter(|(index, _)| is_kept(*index))
        .map(|it| it.1)
        .collect()
}

/// Histograms as lines, on a common range.
pub fn spread(curves: &Curves, x_title: &str, cumulative: bool) -> Markup {
    let least = curves
        .iter()
        .filter_map(|curve| curve.2.min())
        .min()
        .unwrap_or(0);
    let most = curves
        .iter()
        .filter_map(|curve| curve.2.max())
        .max()
        .unwrap_or(0);
    if least == most {
        return html! { @if !cumulative { p { "Every one took the same number of " (x_title) ": " (least) "." } } };
    }
    let series = |(name, colour, histogram): &(String, Colour, &Histogram)| {
        let (games, mut so_far) = (histogram.games() as f64, 0);
        let point = |value: u64| {
            so_far += histogram.count(value);
            let count = if cumulative {
                so_far
            } else {
                histogram.count(value)
            };
            Point::at(value as f64, 100.0 * count as f64 / games)
        };
        (games > 0.0).then(|| Series {
            name: name.clone(),
            colour: *colour,
            points: (least..=most).map(point).collect(),
        })
    };
    let y_title = if cumulative {
        "% of games, cumulative"
    } else {
        "% of games"
    };
    let series = curves.iter().filter_map(series).collect();
    Plot {
        x_title,
        y_title,
        marks: Marks::Lines,
        series,
        levels: Vec::new(),
    }
    .draw()
}
