//! The ways in which a unit leaves the game.

use serde::Serialize;

/// The first thing that put a unit out of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Loss {
    /// The head destroyed, or the cockpit hit.
    Head,
    CentreTorso,
    /// Three engine hits, or a vehicle's fuel.
    Engine,
    /// Whatever an exploding bin or weapon did to it.
    Ammunition,
    /// Six wounds, or a crew killed.
    Pilot,
    Flooded,
    OffMap,
    /// Death from above with no hex to be driven into, a building that falls on a basement, or quicksand.
    Crushed,
    Crippled,
    /// It left by its home edge, and is not destroyed.
    Withdrawn,
    /// A location of a vehicle destroyed.
    Hull,
}

impl Loss {
    /// All but `Withdrawn`, which a unit survives. `Hull` comes last.
    pub const ALL: [Loss; 10] = [
        Loss::Head,
        Loss::CentreTorso,
        Loss::Engine,
        Loss::Ammunition,
        Loss::Pilot,
        Loss::Flooded,
        Loss::OffMap,
        Loss::Crushed,
        Loss::Crippled,
        Loss::Hull,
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
            Loss::Hull => "hull",
        }
    }
}
