//! Values that depend on a bearing off a mech's nose, laid out to be read for all facings at once.

use crate::mech::board::{Bearing, Facing};

/// A value for each [`Facing`], and two spare that round it up to whole vector registers.
pub type ByFacing = [f32; 8];

#[inline(always)]
pub fn by_facing(value: impl FnMut(usize) -> f32) -> ByFacing {
    std::array::from_fn(value)
}

/// A row holds the bearings that are whole hexsides apart, anticlockwise and twice over, so that
/// what a mech sees as it turns clockwise is one run of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByBearing([[f32; 13]; 4]);

impl ByBearing {
    #[inline(always)]
    pub fn new(values: &[f32; Bearing::COUNT]) -> ByBearing {
        let mut rows = [[0.0; 13]; 4];
        for (part, row) in rows.iter_mut().enumerate() {
            for (place, value) in row.iter_mut().enumerate() {
                *value = values[4 * (5 - place % 6) + part];
            }
        }
        ByBearing(rows)
    }

    /// The value of a bearing from north, for a mech with each facing.
    #[inline(always)]
    pub fn turning(&self, bearing: Bearing) -> ByFacing {
        let row = &self.0[usize::from(bearing.0 % 4)];
        let first = 5 - usize::from(bearing.0 / 4).min(5);
        by_facing(|facing| row[first + facing])
    }

    /// The same for a bearing that may be out by `swing` either way.
    #[inline(always)]
    pub fn blurred(&self, bearing: Bearing, swing: i8) -> ByFacing {
        let middle = self.turning(bearing);
        if swing == 0 {
            return middle;
        }
        let left = self.turning(bearing.shifted(-swing));
        let right = self.turning(bearing.shifted(swing));
        by_facing(|facing| 0.5 * middle[facing] + 0.25 * (left[facing] + right[facing]))
    }

    /// The value of a bearing from north, for a mech with this facing.
    #[inline(always)]
    pub fn at(&self, bearing: Bearing, facing: Facing) -> f32 {
        self.0[usize::from(bearing.0 % 4)][5 - usize::from(bearing.0 / 4) + facing as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_turning_the_bearing_gives() {
        let by_bearing = ByBearing::new(&std::array::from_fn(|bearing| bearing as f32));
        for bearing in Bearing::all() {
            for facing in Facing::ALL {
                let seen = f32::from(bearing.seen_from(facing).0);
                assert_eq!(by_bearing.at(bearing, facing), seen);
                assert_eq!(by_bearing.turning(bearing)[facing as usize], seen);
            }
        }
    }
}
