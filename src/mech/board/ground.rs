//! The kinds of ground beyond those of the introductory game.

/// What may cover a hex beside woods, rough, rubble, pavement and water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// Its woods are jungle.
    Jungle,
    /// Its trees are one level high.
    LowTrees,
    /// Its rough or its rubble is of the ultra kind.
    Ultra,
    Swamp,
    Quicksand,
    Mud,
    Sand,
    ThinSnow,
    DeepSnow,
    Tundra,
    Ice,
    Rapids,
    Torrent,
    Fields,
    MagmaCrust,
    Magma,
    Fire,
    LightSmoke,
    HeavySmoke,
}

impl Ground {
    /// With the word for each in a stored map, and to bots.
    pub const ALL: [(Ground, &str); 19] = [
        (Ground::Jungle, "jungle"),
        (Ground::LowTrees, "low_trees"),
        (Ground::Ultra, "ultra"),
        (Ground::Swamp, "swamp"),
        (Ground::Quicksand, "quicksand"),
        (Ground::Mud, "mud"),
        (Ground::Sand, "sand"),
        (Ground::ThinSnow, "thin_snow"),
        (Ground::DeepSnow, "deep_snow"),
        (Ground::Tundra, "tundra"),
        (Ground::Ice, "ice"),
        (Ground::Rapids, "rapids"),
        (Ground::Torrent, "torrent"),
        (Ground::Fields, "fields"),
        (Ground::MagmaCrust, "magma_crust"),
        (Ground::Magma, "magma"),
        (Ground::Fire, "fire"),
        (Ground::LightSmoke, "light_smoke"),
        (Ground::HeavySmoke, "heavy_smoke"),
    ];
}

/// A set of kinds of ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grounds(u32);

impl Grounds {
    #[inline]
    pub fn has(self, ground: Ground) -> bool {
        self.0 >> ground as u8 & 1 == 1
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    pub fn add(&mut self, ground: Ground) {
        self.0 |= 1 << ground as u8;
    }

    pub fn remove(&mut self, ground: Ground) {
        self.0 &= !(1 << ground as u8);
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let all = Ground::ALL.into_iter();
        all.filter(move |it| self.has(it.0)).map(|it| it.1)
    }

    /// The sum of the figures of the kinds that it holds.
    pub fn sum(self, figures: &[(Ground, u8)]) -> u8 {
        let held = figures.iter().filter(|it| self.has(it.0));
        held.map(|it| it.1).sum()
    }
}
