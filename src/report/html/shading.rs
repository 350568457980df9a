//! Grids whose cells are shaded by their values.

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
