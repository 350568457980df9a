//! The ways in which units move, and what each kind of ground does to each.

use serde::{Deserialize, Serialize};

use super::crossing::Footing;
use super::ground::Ground::*;
use super::movement::Gait;
use super::structure::Structure;
use super::tile::Tile;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Motive {
    #[default]
    Legs,
    Tracked,
    Wheeled,
    Hover,
    Vtol,
}

impl Motive {
    pub const COUNT: usize = 5;

    pub fn name(self) -> &'static str {
        ["legs", "tracked", "wheeled", "hover", "VTOL"][self as usize]
    }

    #[inline]
    pub fn is_vehicle(self) -> bool {
        self != Motive::Legs
    }

    /// Whether it grips the ground, and so is faster on a road and skids there.
    #[inline]
    pub fn rolls(self) -> bool {
        matches!(self, Motive::Tracked | Motive::Wheeled)
    }

    /// Whether a turn at speed may make it slip sideways, on any ground.
    #[inline]
    pub fn slips(self) -> bool {
        matches!(self, Motive::Hover | Motive::Vtol)
    }

    /// The most levels that it climbs or descends in one step on the ground.
    pub fn max_climb(self) -> u8 {
        1 + u8::from(self == Motive::Legs)
    }

    /// Whether going on after a turn in this hex calls for a roll. `hexes` have been moved so far.
    #[inline]
    pub fn swerves_on(self, tile: &Tile, gait: Gait, footing: Footing, hexes: u8) -> bool {
        match self.slips() {
            true => gait == Gait::Run && hexes > 0,
            false => {
                gait == Gait::Run && footing.skids() && tile.is_slippery() || tile.ground.has(Ice)
            }
        }
    }
}

impl Tile {
    /// Whether its ground keeps such a unit out, unless that comes by road.
    pub fn bars(self, motive: Motive) -> bool {
        let has = |ground| self.ground.has(ground);
        let bars_tracks = self.woods > 1 || has(Jungle) || has(Ultra) || has(Magma);
        match motive {
            Motive::Legs => self.woods > 2,
            Motive::Tracked => bars_tracks || self.depth > 0,
            Motive::Wheeled => {
                self.bars(Motive::Tracked)
                    || self.woods > 0
                    || self.rough
                    || self.rubble
                    || has(DeepSnow)
            }
            Motive::Hover | Motive::Vtol => bars_tracks || self.woods > 0,
        }
    }

    /// Whether nothing can enter it at the level of the ground.
    pub fn is_solid(self) -> bool {
        self.impassable || self.structure.is_some_and(Structure::is_sealed)
    }

    /// The MP to enter it off the road, levels and walls aside.
    pub fn cost(self, motive: Motive) -> u8 {
        let (legs, wheels) = (motive == Motive::Legs, motive == Motive::Wheeled);
        let soft = [
            (Swamp, 2 - u8::from(legs)),
            (Quicksand, 2 - u8::from(legs)),
            (Mud, 1),
            (Sand, wheels.into()),
            (ThinSnow, wheels.into()),
            (DeepSnow, 1),
            (Ice, 1),
            (Rapids, 1),
            (Torrent, 2),
        ];
        1 + self.woods
            + u8::from(self.rough)
            + u8::from(self.rubble)
            + [0, 1, 3][usize::from(self.depth.min(2))]
            + u8::from(legs && self.industrial > 0)
            + self.ground.sum(&[(Jungle, 1), (Ultra, 1), (Magma, 1)])
            + self.ground.sum(&soft) * u8::from(motive != Motive::Hover)
    }

    /// What it adds to the piloting rolls that are made in it.
    #[inline]
    pub fn piloting_modifier(&self, motive: Motive) -> i8 {
        if !self.ground.any() && self.industrial == 0 {
            return 0;
        }
        let swamp = 1 + u8::from(motive.is_vehicle());
        let modifiers = [
            (Jungle, self.woods),
            (Ultra, self.rubble.into()),
            (Swamp, swamp),
            (Quicksand, swamp),
            (Mud, 1),
            (Sand, 1),
            (ThinSnow, (motive == Motive::Wheeled).into()),
            (DeepSnow, 1),
            (Tundra, 1),
            (Ice, 4),
            (Rapids, 2),
            (Torrent, 3),
            (MagmaCrust, 1),
            (Magma, 4),
        ];
        (self.ground.sum(&modifiers) + u8::from(self.industrial > 0)) as i8
    }

    /// What it adds to the roll against bogging down, if it calls for one.
    pub fn bog_modifier(self, motive: Motive) -> Option<i8> {
        let has = |ground| self.ground.has(ground) && !motive.slips();
        if has(Swamp) || has(Quicksand) || has(Magma) {
            Some(0)
        } else {
            (has(DeepSnow) || has(Tundra) || has(Mud) && motive.is_vehicle()).then_some(-1)
        }
    }

    /// Whether a unit that enters it is likely never to leave.
    pub fn is_deadly(self, motive: Motive) -> bool {
        let has = |ground| self.ground.has(ground);
        has(Magma)
            || has(Quicksand) && !motive.slips()
            || (has(Fire) || has(MagmaCrust)) && motive.is_vehicle()
            || self.frozen_depth > 0 && motive.rolls()
    }

    /// Whether it may give way under a unit, or burn it.
    pub fn is_treacherous(self) -> bool {
        self.frozen_depth > 0
            || [MagmaCrust, Magma, Fire]
                .iter()
                .any(|&it| self.ground.has(it))
    }

    /// The heat that it gives a mech that ends its turn there.
    #[inline]
    pub fn heat(&self) -> u16 {
        match self.ground.any() {
            true => self
                .ground
                .sum(&[(MagmaCrust, 5), (Magma, 10), (Fire, 5)])
                .into(),
            false => 0,
        }
    }
}
