//! Figures and their intervals as people read them.

use crate::arena::stats::Estimate;

pub const TOO_FEW_GAMES: &str = "There are too few games to tell.";

/// A figure with its margin, to as many decimals as the margin needs and at least `decimals`.
fn with_margin(estimate: Option<Estimate>, scale: f64, unit: &str, decimals: usize) -> String {
    let Some(estimate) = estimate else {
        return "-".to_owned();
    };
    let value = estimate.value * scale;
    let Some(margin) = estimate.margin().map(|margin| margin * scale) else {
        return format!("{}{unit}", fixed(value, decimals));
    };
    let decimals = decimals.max((-margin.log10()).ceil().min(6.0) as usize);
    let [low, high] = estimate.ends();
    let (reach, shown) = (margin / scale * (1.0 - 1e-9), fixed(value, decimals));
    // A `±` would reach past what the figure can be, so the interval itself is shown.
    let passes_zero = low >= 0.0 && estimate.value < reach;
    let passes_all = unit == "%" && high <= 1.0 && 1.0 - estimate.value < reach;
    if passes_zero || passes_all {
        let [low, high] = [low, high].map(|end| fixed(end * scale, decimals));
        return format!("{shown}{unit} ({low}–{high})");
    }
    format!("{shown}{unit} ±{margin:.decimals$}")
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
    with_margin(estimate, 1.0, "", 2)
}

/// `72.1% ±0.3`.
pub fn percent(estimate: Option<Estimate>) -> String {
    with_margin(estimate, 100.0, "%", 1)
}

/// A difference of two shares: `-1.4 ±0.3`.
pub fn points(estimate: Estimate) -> String {
    with_margin(Some(estimate), 100.0, "", 1)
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
    let text = with_margin(Some(estimate), 1.0, "", 0);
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
