//! Grids whose cells are shaded by their values.

use maud::{Markup, html};

use crate::arena::survey::CellShares;
use crate::report::text::{counted, share};

/// The step, from 0 to 8, of a one-hue scale from `low` to `high`.
pub fn depth(value: f64, low: f64, high: f64) -> String {
    let share = if high > low {
        (value - low) / (high - low)
    } else {
        0.5
    };
    format!("d{}", (8.0 * share).round())
}

/// The step, from 0 to 10, of a two-hue scale on which 5 is an even score.
pub fn lean(score: f64) -> String {
    format!("l{}", (10.0 * score).round())
}

/// Boards side by side, on one scale so that they can be compared.
pub fn boards(maps: &[CellShares]) -> Markup {
    let shares = |map: &CellShares| -> Vec<f64> {
        map.counts
            .iter()
            .flatten()
            .map(|&count| count as f64 / map.games as f64)
            .collect()
    };
    let most = maps.iter().flat_map(shares).fold(0.0, f64::max);
    html! {
        .boards { @for map in maps {
            @let width = map.counts[0].len();
            figure {
                figcaption { (map.label) " " small { (counted(map.games, "game")) } }
                .board style={ "--columns:" (width) } {
                    span {}
                    @for letter in ('A'..='Z').take(width) { span { (letter) } }
                    @for (number, row) in (1..).zip(shares(map).chunks(width)) {
                        span { (number) }
                        @for &value in row { i class=(depth(value, 0.0, most)) title=(share(Some(value))) {} }
                    }
                }
            }
        } }
        .ramp { "0%" @for step in 0..=8 { i class={ "d" (step) } {} } (share(Some(most))) " of games" }
    }
}
