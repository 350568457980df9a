//! The integer building blocks of a tally. Each merges exactly, in any order.

use serde::{Deserialize, Serialize};

use crate::arena::stats::Estimate;
use crate::arena::stats::rating::Points;

/// Adds another tally of the same thing, over other games, to this one.
pub trait Merge {
    fn merge(&mut self, other: &Self);
}

impl Merge for u64 {
    #[inline]
    fn merge(&mut self, other: &u64) {
        *self += other;
    }
}

/// Element by element; the shorter list is taken to end in empty tallies.
impl<T: Merge + Default> Merge for Vec<T> {
    fn merge(&mut self, other: &Vec<T>) {
        for (index, theirs) in other.iter().enumerate().rev() {
            grown_to(self, index).merge(theirs);
        }
    }
}

/// Implements [`Merge`] field by field. Naming every field in a pattern makes it a compile error
/// to add one and forget it here.
macro_rules! merge_fields {
    ($tally:ident { $($field:ident),+ }) => {
        impl $crate::arena::tally::Merge for $tally {
            #[inline]
            fn merge(&mut self, other: &Self) {
                let $tally { $($field),+ } = other;
                $($crate::arena::tally::Merge::merge(&mut self.$field, $field);)+
            }
        }
    };
}

pub(crate) use merge_fields;

#[inline]
pub fn grown_to<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if index >= list.len() {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}

/// How many games had each value, from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram(Vec<u64>);

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u32) {
        *grown_to(&mut self.0, value as usize) += 1;
    }

    /// Each value that occurred, rising, with its number of games.
    pub fn bars(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + '_ {
        let counts = self.0.iter().enumerate().filter(|(_, games)| **games > 0);
        counts.map(|(value, &games)| (value as u64, games))
    }

    pub fn games(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The sum of the values.
    pub fn total(&self) -> u64 {
        self.bars().map(|(value, games)| value * games).sum()
    }

    pub fn count(&self, value: u64) -> u64 {
        self.0.get(value as usize).copied().unwrap_or(0)
    }

    pub fn min(&self) -> Option<u64> {
        Some(self.bars().next()?.0)
    }

    pub fn max(&self) -> Option<u64> {
        Some(self.bars().next_back()?.0)
    }

    /// The smallest value that at least `percent` of the games did not exceed.
    pub fn percentile(&self, percent: u64) -> Option<u64> {
        let needed = (self.games() * percent).div_ceil(100);
        let mut seen = 0;
        let reached = self.bars().find(|&(_, games)| {
            seen += games;
            seen >= needed
        });
        Some(reached?.0)
    }

    pub fn mean(&self) -> Option<Estimate> {
        let variance = self.variance().unwrap_or(0.0) / self.games() as f64;
        Some(Estimate::sampled(self.average()?, variance, self.games()).within(0.0, f64::INFINITY))
    }

    pub fn standard_deviation(&self) -> Option<f64> {
        self.variance().map(f64::sqrt)
    }

    fn average(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.total() as f64 / self.games() as f64)
    }

    fn variance(&self) -> Option<f64> {
        let average = self.average()?;
        let squares = self.bars().map(|(value, games)| {
            let gap = value as f64 - average;
            gap * gap * games as f64
        });
        (self.games() > 1).then(|| squares.sum::<f64>() / (self.games() - 1) as f64)
    }
}

impl Merge for Histogram {
    fn merge(&mut self, other: &Histogram) {
        self.0.merge(&other.0);
    }
}

/// All hits over all shots. Shots within a game are not independent, so the interval treats each
/// game as one observation, which takes these sums of squares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub games: u64,
    pub hits: u64,
    pub shots: u64,
    hits_squared: u64,
    shots_squared: u64,
    hits_by_shots: u64,
}
merge_fields!(Ratio {
    games,
    hits,
    shots,
    hits_squared,
    shots_squared,
    hits_by_shots
});

impl Ratio {
    /// One observation.
    #[inline]
    pub fn of(hits: u64, shots: u64) -> Ratio {
        Ratio {
            games: 1,
            hits,
            shots,
            hits_squared: hits * hits,
            shots_squared: shots * shots,
            hits_by_shots: hits * shots,
        }
    }

    #[inline]
    pub fn add(&mut self, hits: u32, shots: u32) {
        self.merge(&Ratio::of(hits.into(), shots.into()));
    }

    /// The delta-method estimate; `None` if there were no shots.
    pub fn estimate(&self) -> Option<Estimate> {
        Some(self.unbounded()?.within(0.0, 1.0))
    }

    /// For a share of `games`, where each observation is a series of them.
    pub fn share_of_series(&self, games: u64) -> Option<Estimate> {
        Some(self.unbounded()?.as_share(self.games, games))
    }

    /// For a ratio that may be above 1.
    pub fn unbounded(&self) -> Option<Estimate> {
        let (games, shots) = (self.games as f64, self.shots as f64);
        let ratio = self.hits as f64 / shots;
        let hits_squared = self.hits_squared as f64;
        let residue = hits_squared - 2.0 * ratio * self.hits_by_shots as f64
            + ratio * ratio * self.shots_squared as f64;
        // What is left when every game has the same ratio is rounding, not spread.
        let has_spread = residue > hits_squared * 1e-12;
        let residue = if has_spread { residue } else { 0.0 };
        let variance = residue * games / (games - 1.0) / (shots * shots);
        (self.shots > 0).then(|| Estimate::sampled(ratio, variance, self.games))
    }
}

merge_fields!(Points { games, halves });

#[cfg(test)]
mod tests {
    use super::*;

    fn histogram(values: &[u32]) -> Histogram {
        let mut histogram = Histogram::default();
        values.iter().for_each(|&value| histogram.add(value));
        histogram
    }

    #[test]
    fn a_histogram_gives_mean_spread_and_percentiles() {
        let mut all = histogram(&[2, 4, 4, 4]);
        all.merge(&histogram(&[5, 5, 7, 9]));
        assert_eq!(all.mean().unwrap().value, 5.0);
        assert_eq!(all.standard_deviation(), Some((32.0_f64 / 7.0).sqrt()));
        let percentiles = [50, 51, 90].map(|percent| all.percentile(percent).unwrap());
        assert_eq!(percentiles, [4, 5, 9]);
        assert_eq!((all.min(), all.max()), (Some(2), Some(9)));
    }

    #[test]
    fn too_few_games_give_no_figure_or_no_interval() {
        assert_eq!(histogram(&[]).mean(), None);
        assert_eq!(histogram(&[7]).mean().unwrap().interval, None);
        assert_eq!(histogram(&[7, 7]).mean().unwrap().interval, None);
        let mut accuracy = Ratio::default();
        accuracy.add(0, 0);
        assert_eq!(accuracy.estimate(), None);
        accuracy.add(20, 57);
        assert_eq!(accuracy.estimate().unwrap().interval, None);
    }
}
