//! Torso twists and arm flips.

/// Where the torso and the arms point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stance {
    /// In hexsides clockwise: -1, 0 or 1.
    pub twist: i8,
    pub flipped: bool,
}
