//! How closely two rankings agree.

/// Spearman's coefficient, with tied values sharing their mean rank. `None` if either value never
/// varies.
pub fn rank_correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    let (xs, ys): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let (xs, ys) = (centred_ranks(&xs), centred_ranks(&ys));
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(x, y)| x * y).sum::<f64>();
    let spread = (dot(&xs, &xs) * dot(&ys, &ys)).sqrt();
    (spread > 0.0).then(|| dot(&xs, &ys) / spread)
}

fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let below = sorted.partition_point(|it| it < value);
        let above = sorted.len() - sorted.partition_point(|it| it <= value);
        below as f64 - above as f64
    };
    values.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_order_counts() {
        assert_eq!(
            rank_correlation(&[(1.0, 5.0), (2.0, 6.0), (3.0, 900.0)]),
            Some(1.0)
        );
        assert_eq!(
            rank_correlation(&[(1.0, 2.0), (2.0, 1.0), (3.0, 3.0)]),
            Some(0.5)
        );
        assert_eq!(rank_correlation(&[(1.0, 2.0), (1.0, 1.0)]), None);
    }
}
