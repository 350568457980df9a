//! Figures and their intervals as people read them.

use crate::arena::stats::Estimate;
use crate::base::text::thousands;

pub const TOO_FEW_GAMES: &str = "There are too few games to tell.";

const UNLIMITED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// A figure with its margin, to as many decimals as the margin needs and at least `decimals`.
/// Where a `±` would reach past the figure's `limits`, the ends of the interval are shown instead.
fn with_margin(
    estimate: Option<Estimate>,
    limits: [f64; 2],
    scale: f64,
    unit: &str,
    decimals: usize,
) -> String {
    let Some(estimate) = estimate.map(|it| it.within(limits[0], limits[1])) else {
        return "-".to_owned();
    };
    let Some(margin) = estimate.margin() else {
        return format!("{}{unit}", fixed(estimate.value * scale, decimals));
    };
    let decimals = decimals.max((-(margin * scale).log10()).ceil().min(6.0) as usize);
    let show = |value: f64| fixed(value * scale, decimals);
    let value = show(estimate.value);
    if limits
        .iter()
        .all(|limit| (limit - estimate.value).abs() > margin * (1.0 + 1e-9))
    {
        return format!("{value}{unit} ±{}", show(margin));
    }
    let [low, high] = estimate.ends().map(show);
    let dash = if low.starts_with('-') { " to " } else { "–" };
    format!("{value}{unit} ({low}{dash}{high})")
}

/// A number to so many decimals, never `-0`.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(unsigned) if unsigned.bytes().all(|it| b"0.".contains(&it)) => unsigned.to_owned(),
        _ => text,
    }
}

/// A small positive number to two significant digits.
pub fn two_digits(value: f64) -> String {
    fixed(
        value,
        (1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize,
    )
}

/// `57.00 ±0.01`.
pub fn mean(estimate: Option<Estimate>) -> String {
    with_margin(estimate, [0.0, f64::INFINITY], 1.0, "", 2)
}

/// A large positive figure: `1,520 ±85`.
pub fn whole(estimate: Estimate) -> String {
    let show = |value: f64| thousands(value.round() as u64);
    match (estimate.margin(), estimate.ends().map(show)) {
        (None, _) => show(estimate.value),
        (Some(margin), _) if margin < estimate.value => {
            format!("{} ±{}", show(estimate.value), show(margin.ceil()))
        }
        (_, [low, high]) => format!("{} ({low}–{high})", show(estimate.value)),
    }
}

/// `72.1% ±0.3`.
pub fn percent(estimate: Option<Estimate>) -> String {
    with_margin(estimate, [0.0, 1.0], 100.0, "%", 1)
}

/// A share as the CSV files have it: `0.7214 ±0.0031`.
pub fn fraction(estimate: Estimate) -> String {
    with_margin(Some(estimate), [0.0, 1.0], 1.0, "", 4)
}

/// A difference of two means: `-1.40 ±0.30`.
pub fn signed(estimate: Estimate) -> String {
    with_margin(Some(estimate), UNLIMITED, 1.0, "", 2)
}

/// A difference of two shares: `-1.4 ±0.3`.
pub fn points(estimate: Estimate) -> String {
    with_margin(Some(estimate), [-1.0, 1.0], 100.0, "", 1)
}

/// `72.1%`.
pub fn share(share: Option<f64>) -> String {
    percent(share.map(|value| Estimate {
        value,
        interval: None,
    }))
}

/// `+120 ±4`.
pub fn elo(estimate: Estimate) -> String {
    let text = with_margin(Some(estimate), UNLIMITED, 1.0, "", 0);
    if text.starts_with('-') {
        text
    } else {
        format!("+{text}")
    }
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.0} ms", (1e3 * seconds).ceil()),
        ..10.0 => format!("{seconds:.2} s"),
        ..120.0 => format!("{seconds:.1} s"),
        ..7200.0 => format!("{:.1} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_never_reaches_past_what_a_share_can_be() {
        assert_eq!(percent(Estimate::share(1, 1)), "100.0% (20.7–100.0)");
        assert_eq!(percent(Estimate::share(0, 20)), "0.0% (0.0–16.1)");
        assert_eq!(points(Estimate::around(-0.014, 0.03)), "-1.4 ±3.0");
        assert_eq!(points(Estimate::around(0.5, 0.9)), "50.0 (-40.0 to 100.0)");
        assert_eq!(
            mean(Some(Estimate::around(20.0, 63.0))),
            "20.00 (0.00–83.00)"
        );
    }

    #[test]
    fn a_margin_is_never_rounded_to_nothing() {
        assert_eq!(
            mean(Some(Estimate::around(57.0012, 0.0013))),
            "57.001 ±0.001"
        );
        assert_eq!(percent(Some(Estimate::around(0.7214, 0.031))), "72.1% ±3.1");
        assert_eq!(elo(Estimate::around(-0.01, 4.2)), "+0 ±4");
    }
}
