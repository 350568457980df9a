//! Foretells the score of a matchup from those of others that share some of its parts, so that a
//! search need not play everything that it considers.
//!
//! The log-odds of a score are a weighted sum of factors. Each weight has a normal prior, and is
//! fitted to its most probable value.

use crate::arena::stats::rating::Points;

const MAX_SWEEPS: usize = 300;
/// A fit ends once no weight moves by this share of its doubt.
const TOLERANCE: f64 = 0.003;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Factor(usize);

/// How much of each factor a matchup has.
pub type Terms = Vec<(Factor, f64)>;

#[derive(Default)]
pub struct Forecast {
    weights: Vec<Weight>,
    /// Each result so far, with its log-odds as fitted.
    results: Vec<(Points, f64)>,
}

struct Weight {
    prior: f64,
    prior_precision: f64,
    value: f64,
    precision: f64,
    /// The results that it has a part in, and how large a part.
    uses: Vec<(usize, f64)>,
}

pub fn score_of(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

impl Forecast {
    /// A new factor, whose weight is taken to be `guess`, give or take `doubt`, until games say more.
    pub fn factor(&mut self, guess: f64, doubt: f64) -> Factor {
        let precision = 1.0 / (doubt * doubt);
        self.weights.push(Weight {
            prior: guess,
            prior_precision: precision,
            value: guess,
            precision,
            uses: Vec::new(),
        });
        Factor(self.weights.len() - 1)
    }

    pub fn weight(&self, factor: Factor) -> f64 {
        self.weights[factor.0].value
    }

    /// The standard deviation of one weight, were all the others known.
    pub fn doubt(&self, factor: Factor) -> f64 {
        self.weights[factor.0].precision.sqrt().recip()
    }

    pub fn log_odds(&self, terms: &[(Factor, f64)]) -> f64 {
        terms
            .iter()
            .map(|&(factor, amount)| amount * self.weight(factor))
            .sum()
    }

    /// Notes a result, which counts from the next [`fit`](Forecast::fit).
    pub fn observe(&mut self, terms: &[(Factor, f64)], points: Points) {
        let result = self.results.len();
        self.results.push((points, self.log_odds(terms)));
        for &(factor, amount) in terms {
            let uses = &mut self.weights[factor.0].uses;
            match uses.last_mut() {
                Some((last, sum)) if *last == result => *sum += amount,
                _ => uses.push((result, amount)),
            }
        }
    }

    /// Newton's method on one weight at a time, which takes time in step with the results.
    pub fn fit(&mut self) {
        for _ in 0..MAX_SWEEPS {
            let steps = self
                .weights
                .iter_mut()
                .map(|it| it.improve(&mut self.results));
            if steps.fold(0.0, f64::max) < TOLERANCE {
                break;
            }
        }
    }
}

impl Weight {
    /// Takes one step, and gives its length in standard deviations.
    fn improve(&mut self, results: &mut [(Points, f64)]) -> f64 {
        let mut slope = (self.prior - self.value) * self.prior_precision;
        let mut largest = 0.0_f64;
        self.precision = self.prior_precision;
        for &(result, amount) in &self.uses {
            let (Points { games, halves }, log_odds) = results[result];
            let (games, score) = (games as f64, score_of(log_odds));
            slope += amount * (halves as f64 / 2.0 - games * score);
            self.precision += amount * amount * games * score * (1.0 - score);
            largest = largest.max(amount.abs());
        }
        let step = slope / self.precision;
        // Within one unit of log-odds the curvature changes too little for a step to overshoot.
        let step = step / (step.abs() * largest).max(1.0);
        self.value += step;
        for &(result, amount) in &self.uses {
            results[result].1 += step * amount;
        }
        step.abs() * self.precision.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_that_were_played_apart_foretell_their_sum() {
        let mut forecast = Forecast::default();
        let [start, one, other, unplayed] = [0.0, 0.0, 0.0, 0.7].map(|it| forecast.factor(it, 2.0));
        let played = |log_odds| Points {
            games: 10_000,
            halves: (20_000.0 * score_of(log_odds)) as u64,
        };
        forecast.observe(&[(start, 1.0)], played(-1.5));
        forecast.observe(&[(start, 1.0), (one, 1.0), (one, 1.0)], played(-0.5));
        forecast.observe(&[(start, 1.0), (other, -1.0)], played(-2.5));
        forecast.fit();
        assert!(
            forecast
                .log_odds(&[(start, 1.0), (one, 1.0), (other, 1.0)])
                .abs()
                < 0.02
        );
        assert!(forecast.doubt(one) < 0.02);
        assert_eq!(
            (forecast.weight(unplayed), forecast.doubt(unplayed)),
            (0.7, 2.0)
        );
    }

    #[test]
    fn a_perfect_score_gives_a_finite_weight() {
        let mut forecast = Forecast::default();
        let factor = forecast.factor(-9.0, 3.0);
        forecast.observe(
            &[(factor, 1.0)],
            Points {
                games: 500,
                halves: 1000,
            },
        );
        forecast.fit();
        assert!((4.0..9.0).contains(&forecast.weight(factor)));
    }
}
