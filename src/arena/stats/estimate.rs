//! Means, shares and ratios with their 95% intervals.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The 97.5% point of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A figure and its 95% interval. The interval is absent where the games are too few, or too
/// alike, to give one: a zero width would claim a certainty that nobody has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    pub fn around(value: f64, half_width: f64) -> Estimate {
        let usable = half_width > 0.0 && half_width.is_finite();
        Estimate {
            value,
            interval: usable.then_some((value - half_width, value + half_width)),
        }
    }

    /// A figure that is close to normal, with its own variance as estimated from `games` games.
    pub fn sampled(value: f64, variance: f64, games: u64) -> Estimate {
        match games {
            0 | 1 => Estimate::around(value, 0.0),
            _ => Estimate::around(value, students_t(games - 1) * variance.sqrt()),
        }
    }

    /// `count` out of `games`, with Wilson's interval.
    pub fn share(count: u64, games: u64) -> Option<Estimate> {
        (games > 0).then(|| wilson(count as f64 / games as f64, games as f64))
    }

    /// The score, a draw counting half. Draws vary less than wins and losses, so this is Wilson's
    /// interval for the number of decided games that would have the same variance.
    pub fn score(wins: u64, draws: u64, games: u64) -> Option<Estimate> {
        let all_alike = draws == games;
        let (wins, draws, n) = (wins as f64, draws as f64, games as f64);
        let score = (wins + draws / 2.0) / n;
        let if_decided = score * (1.0 - score);
        let variance = if_decided - draws / n / 4.0;
        let weight = if all_alike || variance <= 0.0 {
            1.0
        } else {
            if_decided / variance
        };
        (games > 0).then(|| wilson(score, n * weight))
    }

    /// For a share of `games` that come in `series`: Wilson's interval for the number of independent
    /// games that would be as certain (Korn and Graubard's effective sample size). Series that
    /// show no spread count as one game each.
    #[must_use]
    pub fn as_share(self, series: u64, games: u64) -> Estimate {
        let spread = self.value * (1.0 - self.value);
        let effective = match self.margin() {
            Some(margin) => (spread * Z * Z / (margin * margin)).min(games as f64),
            None => series as f64,
        };
        wilson(self.value, effective)
    }

    /// The figure and its interval under a function that rises.
    #[must_use]
    pub fn map(self, rising: impl Fn(f64) -> f64) -> Estimate {
        Estimate {
            value: rising(self.value),
            interval: self.interval.map(|(lo, hi)| (rising(lo), rising(hi))),
        }
    }

    /// Keeps the interval within what the figure can be.
    #[must_use]
    pub fn within(self, least: f64, most: f64) -> Estimate {
        let interval = self.interval.map(|(lo, hi)| (lo.max(least), hi.min(most)));
        Estimate { interval, ..self }
    }

    /// For a figure pooled over this many matchups on the same seeds. Their luck may be all the
    /// same, so the interval is widened to what one matchup's games would give.
    #[must_use]
    pub fn over_shared_seeds(self, matchups: usize) -> Estimate {
        let widen = |end: f64| self.value + (end - self.value) * (matchups as f64).sqrt();
        let interval = self.interval.map(|(lo, hi)| (widen(lo), widen(hi)));
        Estimate { interval, ..self }
    }

    /// The distance from the figure to the farther end of its interval.
    pub fn margin(&self) -> Option<f64> {
        let (lo, hi) = self.interval?;
        Some((self.value - lo).max(hi - self.value))
    }

    /// The ends of the interval, or the value twice.
    pub fn ends(self) -> [f64; 2] {
        self.interval.unwrap_or((self.value, self.value)).into()
    }

    /// Whether this figure is below `other` with no overlap of their intervals. A figure that was
    /// the same in every game counts as exact, so the caller must have seen enough games.
    pub fn clearly_below(&self, other: &Estimate) -> bool {
        self.ends()[1] < other.ends()[0]
    }
}

/// The 97.5% point of Student's t.
pub fn students_t(degrees_of_freedom: u64) -> f64 {
    let degrees = degrees_of_freedom as f64;
    match StudentsT::new(0.0, 1.0, degrees) {
        Ok(t) if degrees < 100.0 => t.inverse_cdf(0.975),
        // The series of Abramowitz and Stegun 26.7.5 is good to eight decimals here, where a
        // numerical inverse is slow and loses precision.
        _ => {
            let square = Z * Z;
            let terms = [
                (square + 1.0) / 4.0,
                ((5.0 * square + 16.0) * square + 3.0) / 96.0,
                (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
                ((((79.0 * square + 776.0) * square + 1482.0) * square - 1920.0) * square - 945.0)
                    / 92160.0,
            ];
            Z * (1.0
                + terms
                    .iter()
                    .rev()
                    .fold(0.0, |sum, term| (sum + term) / degrees))
        }
    }
}

fn wilson(share: f64, games: f64) -> Estimate {
    let pull = Z * Z / games;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = Z * ((share * (1.0 - share) + pull / 4.0) / games).sqrt() / (1.0 + pull);
    Estimate {
        value: share,
        interval: Some((
            (centre - reach).clamp(0.0, share),
            (centre + reach).clamp(share, 1.0),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Option<Estimate>) -> (f64, f64) {
        let (lo, hi) = estimate.unwrap().interval.unwrap();
        ((lo * 1e4).round() / 1e4, (hi * 1e4).round() / 1e4)
    }

    /// The worked examples of Newcombe, Statistics in Medicine 17 (1998), 857-872.
    #[test]
    fn shares_have_wilsons_interval() {
        assert_eq!(rounded(Estimate::share(81, 263)), (0.2553, 0.3662));
        assert_eq!(rounded(Estimate::share(0, 20)), (0.0, 0.1611));
        assert_eq!(Estimate::share(0, 0), None);
    }

    #[test]
    fn a_score_without_draws_is_a_share_and_draws_narrow_it() {
        assert_eq!(Estimate::score(81, 0, 263), Estimate::share(81, 263));
        let margin = |wins, draws| Estimate::score(wins, draws, 1000).unwrap().margin();
        assert!(margin(100, 800) < margin(500, 0));
        assert!(margin(0, 1000) > Some(0.0));
    }

    #[test]
    fn copies_of_one_matchup_are_no_more_certain_than_one() {
        let pooled = Estimate::share(4 * 4000, 4 * 10_000).map(|it| it.over_shared_seeds(4));
        let margins =
            [pooled, Estimate::share(4000, 10_000)].map(|it| it.unwrap().margin().unwrap());
        assert!((margins[0] / margins[1] - 1.0).abs() < 0.01, "{margins:?}");
    }

    #[test]
    fn students_t_matches_its_table() {
        for (degrees, t) in [
            (1, 12.706_205),
            (3, 3.182_446),
            (99, 1.984_217),
            (100, 1.983_972),
            (1000, 1.962_339),
            (u64::MAX, Z),
        ] {
            assert!((students_t(degrees) - t).abs() < 1e-6, "{degrees}");
        }
    }

    #[test]
    fn a_figure_with_no_spread_is_compared_like_any_other() {
        let (spread, exact) = (Estimate::around(55.0, 1.0), Estimate::around(100.0, 0.0));
        assert!(spread.clearly_below(&exact) && !exact.clearly_below(&exact));
    }

    #[test]
    fn no_spread_gives_no_interval() {
        assert_eq!(Estimate::sampled(5.0, 0.0, 9).interval, None);
        assert_eq!(Estimate::sampled(5.0, f64::NAN, 9).interval, None);
    }
}
