//! Torso twists, arm flips and turrets.

/// Where the torso and the arms point. A turret is turned by `twist` from ahead, or if `flipped`
/// from astern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stance {
    /// In hexsides clockwise: -1, 0 or 1.
    pub twist: i8,
    pub flipped: bool,
}

impl Stance {
    /// In hexsides clockwise, from -1 to 4.
    #[inline]
    pub fn turret_turn(self) -> i8 {
        self.twist + 3 * i8::from(self.flipped)
    }
}
