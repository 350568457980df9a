//! The ways in which a unit leaves the game.

use serde::Serialize;

/// The first thing that put a mech out of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Loss {
    /// The head destroyed, or the cockpit hit.
    Head,
    CentreTorso,
    Engine,
    /// Whatever an exploding bin or weapon did to it.
    Ammunition,
    /// Six wounds.
    Pilot,
    Flooded,
    OffMap,
    /// Death from above, with no hex to be driven into.
    Crushed,
    Crippled,
    /// It left by its home edge, and is not destroyed.
    Withdrawn,
}

impl Loss {
    /// All but `Withdrawn`, which a unit survives.
    pub const ALL: [Loss; 9] = [
        Loss::Head,
        Loss::CentreTorso,
        Loss::Engine,
        Loss::Ammunition,
        Loss::Pilot,
        Loss::Flooded,
        Loss::OffMap,
        Loss::Crushed,
        Loss::Crippled,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Loss::Head => "head",
            Loss::CentreTorso => "centre_torso",
            Loss::Engine => "engine",
            Loss::Ammunition => "ammunition",
            Loss::Pilot => "pilot",
            Loss::Flooded => "flooded",
            Loss::OffMap => "off_map",
            Loss::Crushed => "crushed",
            Loss::Crippled => "crippled",
            Loss::Withdrawn => "withdrawn",
        }
    }
}
