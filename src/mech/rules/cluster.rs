//! The cluster hits table.

/// How many of `size` projectiles land on a modified roll. It lists the sizes of all racks, and
/// of what is left of a swarm.
#[inline]
pub(crate) fn cluster_hits(size: u8, roll: i8) -> u8 {
    let row: [u8; 11] = match size {
        1 => [1; 11],
        2 => [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2],
        3 => [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3],
        4 => [1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4],
        5 => [1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5],
        6 => [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6],
        7 => [2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7],
        8 => [2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8],
        9 => [3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9],
        10 => [3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10],
        11 => [4, 4, 5, 7, 7, 7, 7, 9, 9, 11, 11],
        12 => [4, 4, 5, 8, 8, 8, 8, 10, 10, 12, 12],
        13 => [4, 4, 5, 8, 8, 8, 8, 11, 11, 13, 13],
        14 => [5, 5, 6, 9, 9, 9, 9, 11, 11, 14, 14],
        15 => [5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15],
        16 => [5, 5, 7, 10, 10, 10, 10, 13, 13, 16, 16],
        17 => [5, 5, 7, 10, 10, 10, 10, 14, 14, 17, 17],
        18 => [6, 6, 8, 11, 11, 11, 11, 14, 14, 18, 18],
        19 => [6, 6, 8, 11, 11, 11, 11, 15, 15, 19, 19],
        20 => [6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20],
        30 => [10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30],
        40 => [12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40],
        _ => unreachable!("no weapon fires a cluster of {size}"),
    };
    row[(roll.clamp(2, 12) - 2) as usize]
}

/// The mean of [`cluster_hits`] over all rolls.
pub(crate) fn mean_cluster_hits(size: u8, modifier: i8) -> f32 {
    let ways = |roll: i8| (6 - (roll - 7).abs()) as u16;
    let hits = (2..=12).map(|roll| ways(roll) * u16::from(cluster_hits(size, roll + modifier)));
    f32::from(hits.sum::<u16>()) / 36.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mean_missiles() {
        let in_36 = |size, modifier| (mean_cluster_hits(size, modifier) * 36.0).round();
        assert_eq!([0, 2, -4].map(|by| in_36(20, by)), [457., 553., 291.]);
        let plain = [2, 4, 6, 5, 10, 15].map(|size| in_36(size, 0));
        assert_eq!(plain, [51., 95., 144., 114., 227., 342.]);
        assert_eq!((cluster_hits(20, 7), cluster_hits(6, 11 - 4)), (12, 4));
    }
}
